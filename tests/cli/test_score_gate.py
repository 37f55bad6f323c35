"""``score --fail-under``, and the same check of answers in a frame."""

import csv
import io
import json

import numpy as np
import pandas as pd
import pytest

from synwmd_core import score_frame
from synwmd_core.errors import InputError
from tests.paths import CASES

GATES = CASES / "gates"
ONE_WAY = ("--documents", "--one-way")
GERMAN = "Der Mieter zahlt die Reparatur nicht, und die Tür ist offen."


def lines_file(tmp_path, *records):
    (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, records)))
    return tmp_path / "rows.jsonl"


@pytest.mark.parametrize(
    ("name", "backed", "answer"),
    [
        ("deepeval.json", [False, True], "actual_output"),
        ("deepeval-run.json", [False], "actualOutput"),
        ("one-record.json", [False], "answer"),
        ("emoji.jsonl", [True, True], "answer"),
    ],
)
def test_files_of_answers_are_read_and_judged(cli, name, backed, answer):
    status, out, errors = cli("score", GATES / name, *ONE_WAY, "--fail-under", "0.5")
    assert [float(row["grounded"]) >= 0.5 for row in csv.DictReader(io.StringIO(out))] == backed
    assert status == (0 if all(backed) else 1)
    assert f"Checking the answer in “{answer}”" in errors


@pytest.mark.parametrize("flags", [(), ("--reasons",), ("--meaning",), ("--documents",), ONE_WAY])
def test_another_language_fails_every_kind_of_score_at_any_threshold(cli, flags):
    status, _, errors = cli("score", GATES / "not-judged.csv", *flags, "--fail-under", "0")
    [why] = [line for line in errors.splitlines() if "not judged, which fails --fail-under" in line]
    assert status == 1 and "2 rows" in why and "like English" in why and "language" in why


def test_an_added_sentence_in_another_language_fails(cli, tmp_path):
    file = lines_file(tmp_path, {"old": "The shop is open.", "new": f"The shop is open. {GERMAN}"})
    status, _, errors = cli("score", file, "--documents", "--fail-under", "0")
    assert status == 1 and "only B has does not look like English" in errors


@pytest.mark.release
def test_an_untested_language_fails(cli, tmp_path):
    file = lines_file(tmp_path, {"a": "A bérlő fizeti a javítást.", "b": "A bérbeadó fizeti a javítást."})
    status, _, errors = cli("score", file, "--meaning", "--language", "hu", "--fail-under", "0.5")
    assert status == 1 and "not judged, which fails --fail-under. Row 1: Nothing shows" in errors


def test_a_claim_that_cannot_be_checked_fails_a_low_threshold(cli, tmp_path):
    file = lines_file(tmp_path, {"context": "Sale items cannot be returned.", "answer": "Yes."})
    status, _, errors = cli("score", file, *ONE_WAY, "--fail-under", "0.1")
    assert status == 1 and "not judged" in errors and "with no question" in errors


def test_low_rows_and_errors_are_told_apart_and_identical_texts_pass(cli, tmp_path):
    same = {"a": GERMAN, "b": GERMAN}
    assert cli("score", lines_file(tmp_path, same), "--fail-under", "0.9")[0] == 0
    file = lines_file(tmp_path, same, {"a": "The bus is late.", "b": "Taxes rose."}, {"a": "It is late.", "b": ""})
    status, _, errors = cli("score", file, "--fail-under", "0.9")
    assert status == 1 and "1 row of rows.jsonl was under 0.9. Row 2: Its similarity" in errors
    assert "1 row of rows.jsonl was not judged, which fails --fail-under. Row 3: The second sentence is empty" in errors


def test_a_frame_of_answers_gets_the_columns_of_the_command(cli, tmp_path):
    passages = ["Gift cards cannot be refunded.", "Delivery takes a week."]
    records = [
        {"question": "Can I refund a gift card?", "contexts": passages, "answer": "No."},
        {"question": None, "contexts": [{"text": passages[1]}], "answer": "Delivery takes a year."},
        {"question": None, "contexts": passages, "answer": None},
    ]
    written = pd.read_csv(io.StringIO(cli("score", lines_file(tmp_path, *records), *ONE_WAY)[1]))
    frame = pd.DataFrame(records, index=[7, 7, 3]).astype({"answer": "string"})
    frame["contexts"] = [np.array(cell, dtype=object) for cell in frame["contexts"]]
    scored = score_frame(frame, documents=True, one_way=True)
    assert list(scored.columns) == list(written.columns) and list(scored.index) == [7, 7, 3]
    assert scored["grounded"].tolist() == pytest.approx(written["grounded"].tolist(), nan_ok=True)
    assert scored["error"].notna().tolist() == [False, False, True]
    assert "the question in “question”" in scored.attrs["columns_taken"]
    assert list(score_frame(frame[:0], documents=True, one_way=True).columns) == list(written.columns)


def test_a_frame_with_unclear_columns_gives_the_remedy_in_python():
    frame = pd.read_json(GATES / "answer-beside-prediction.jsonl", lines=True)[:1]
    with pytest.raises(InputError, match=r"“answer”, 4 “prediction”. Name them with columns="):
        score_frame(frame, documents=True, one_way=True)
    with pytest.raises(InputError, match="one_way=True"):
        score_frame(frame)
    with pytest.raises(InputError, match="Add documents=True"):
        score_frame(frame, one_way=True)
    with pytest.raises(InputError, match="question_column cannot be 'q'"):
        score_frame(frame, documents=True, one_way=True, question_column="q")
    assert score_frame(frame, ("context", "prediction"), documents=True, one_way=True)["grounded"][0] < 0.5


@pytest.mark.parametrize(
    ("name", "backed"),
    [
        ("wrong-yes-or-no", [False] * 5),
        ("code-as-substring", [False] * 3),
        ("value-of-another-case", [False]),
        ("refusal", [False, True]),
    ],
)
def test_no_answer_passes_that_its_source_does_not_back(cli, large_model, name, backed):
    status, out, _ = cli("score", GATES / f"{name}.jsonl", *ONE_WAY, "--fail-under", "0.5", "--allow-refusals")
    assert [float(row["grounded"]) >= 0.5 for row in csv.DictReader(io.StringIO(out))] == backed
    assert status == 1


def test_a_true_refusal_has_no_score_and_passes_only_if_allowed(cli, tmp_path):
    record = {
        "question": "Is there a café on the ferry?",
        "contexts": ["The ferry leaves the harbour at nine."],
        "answer": "The documents do not mention a café.",
    }
    file = lines_file(tmp_path, record)
    status, out, errors = cli("score", file, *ONE_WAY, "--fail-under", "0")
    [row] = csv.DictReader(io.StringIO(out))
    assert (status, row["grounded"], row["support"], row["refused"].lower()) == (1, "", "", "true")
    assert "--allow-refusals" in errors
    assert cli("score", file, *ONE_WAY, "--fail-under", "0.5", "--allow-refusals")[0] == 0
    assert cli("score", file, "--allow-refusals")[0] == 2
    frame = score_frame(pd.DataFrame([record]), documents=True, one_way=True)
    assert frame["grounded"].isna().all() and frame["refused"].tolist() == [True]
