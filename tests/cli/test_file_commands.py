import csv
import io
import json
import subprocess
import sys

import pytest
from scipy import stats

from synwmd_core import compare
from synwmd_core.datasets.batch import pairs as batch_pairs
from synwmd_core.datasets.files.pairs import read_pairs
from synwmd_core.pairs.methods.flow_files import read_flow_table
from synwmd_core.pairs.methods.flow_table import FlowRecipe
from synwmd_core.support.paths import asset

RATED, LABELLED = asset("samples/everyday-pairs.csv"), asset("samples/support-questions.csv")
AWKWARD = [
    ("NA", "None"),
    ("=1+1 is two", "@home we count"),
    ("   ", "The bus is late"),
    ("It rained.\nWe left.", "🎉 We won"),
]


def records(output):
    return list(csv.DictReader(io.StringIO(output, newline="")))


@pytest.fixture
def awkward(tmp_path):
    with (path := tmp_path / "pairs.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("id", "sentence1", "sentence2", "rating"), (), *(("007", *p, 3) for p in AWKWARD)])
    return path


def test_score_keeps_rows_and_columns_and_adds_its_own(cli, awkward):
    status, output, errors = cli("score", awkward)
    rows = records(output)
    assert status == 0
    assert list(rows[0]) == [
        "id",
        "sentence1",
        "sentence2",
        "input_rating",
        "similarity",
        "distance",
        "rating",
        "error",
    ]
    assert list(rows[0].values())[:4] == ["007", "NA", "None", "3"]
    assert float(rows[0]["similarity"]) == pytest.approx(compare("NA", "None").similarity, abs=1e-5)
    assert (
        [bool(row["error"]) for row in rows] == [not row["similarity"] for row in rows] == [False, False, True, False]
    )
    assert "1 row of pairs.csv was kept without a score" in errors


@pytest.mark.parametrize("ending", ["csv", "xlsx", "jsonl"])
def test_an_export_reads_back_and_can_be_scored_again(cli, awkward, ending):
    out = awkward.with_name(f"out.{ending}")
    assert cli("score", awkward, "--out", out)[:2] == (0, "")
    assert [(pair.a, pair.b, pair.gold) for pair in read_pairs(out)] == [(*pair, 3) for pair in AWKWARD]
    again = records(cli("score", out)[1])[1]
    assert float(again["input_similarity"]) == pytest.approx(float(again["similarity"]))
    assert again["input_rating"] == "3"


def test_an_interrupted_run_leaves_the_output_as_it_was(cli, tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(batch_pairs, "score_prepared", interrupt)
    (out := tmp_path / "out.csv").write_text("before")
    assert cli("score", RATED, "--out", out)[0] == 130
    assert (out.read_text(), list(tmp_path.iterdir())) == ("before", [out])


def test_a_pipe_can_be_read_and_ambiguity_needs_no_model():
    command = [sys.executable, "-m", "synwmd_core", "score", "-"]
    done = subprocess.run(command, input="We go\tWe leave\tWe run\n", text=True, capture_output=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert "standard input has 3 columns of text" in done.stderr and "--columns" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("score", "absent.csv"), "cannot be read"),
        (("score", RATED, "--out", "absent/out.csv"), "does not exist"),
        (("score", RATED, "--out", "out.pdf"), "Use .csv"),
        (("score", RATED, "--workers", 0), "Use 1 to"),
        (("score", RATED, "--columns", 2, 2), "same column"),
        (("score", RATED, "--embedding", "absent"), "neither an embedding"),
        (("score", RATED, "--d", 0.5), "--flow dataset"),
        (("search", " ", RATED), "query is empty"),
        (("search", "Rain", RATED, "--top", 0), "at least 1"),
        (("evaluate", RATED, "--gold", "sentence1"), "not a number"),
        (("evaluate", RATED.parent), "everyday-pairs.csv"),
        (("flow", RATED, "--out", RATED), "overwrite"),
        (("flow", RATED, "--out", "x", "--power", "nan"), "from 0 to 4"),
        (("whiten", LABELLED, "--out", "x"), "at least 768 words"),
    ],
)
def test_bad_input_exits_2_with_one_message(cli, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    status, output, errors = cli(*arguments)
    assert (status, output) == (2, "")
    assert message in errors and errors.count("synwmd:") == 1
    assert not list(tmp_path.iterdir())


def test_evaluate_ratings(cli):
    rows = records(cli("score", RATED)[1])
    expected = stats.spearmanr(*([float(row[name]) for row in rows] for name in ("similarity", "score")))
    result = json.loads(cli("evaluate", RATED, "--json")[1])
    assert (result["n"], result["spearman"]) == (48, pytest.approx(expected.statistic))
    assert (
        "Spearman   {:.3f}  (95%: {:.3f} to".format(result["spearman"], *result["spearman_interval"])
        in cli("evaluate", RATED)[1]
    )


def test_evaluate_labels_and_count_what_is_left_out(cli, tmp_path):
    rows = ["a b,a b,1", "a b,a c,1", "a b,c d,0", "a b,a b,0", "a b,a b,", "a b,a b,maybe", "a b,,1"]
    (path := tmp_path / "labels.csv").write_text("\n".join(["sentence1,sentence2,label", *rows]))
    _, output, errors = cli("evaluate", path, "--json", "--method", "jaccard", "--threshold", 0.3)
    expected = {"n": 4, "unrated": 1, "errors": 2, "accuracy": 0.75, "precision": 2 / 3, "recall": 1, "roc_auc": 0.625}
    assert expected.items() <= json.loads(output).items()
    assert "Row 7: Its gold value “maybe”" in errors


def test_search_lists_the_nearest_with_their_rows(cli, tmp_path):
    (path := tmp_path / "lines.txt").write_text("Diesel prices rose\n\n?!\nWell, the bus is late\nThe train is slow\n")
    status, output, errors = cli("search", "The bus is delayed", path, "--top", 2)
    rows = records(output)
    assert [(row["row"], row["sentence"]) for row in rows] == [
        ("4", "Well, the bus is late"),
        ("5", "The train is slow"),
    ]
    assert float(rows[0]["similarity"]) == pytest.approx(compare("The bus is delayed", rows[0]["sentence"]).similarity)
    assert status == 0 and "Row 3" in errors


def test_a_saved_flow_table_scores_like_dataset_flow(cli, tmp_path):
    out = tmp_path / "flow.json.gz"
    assert cli("flow", RATED, "--out", out, "--n", 2, "--d", 0.3)[0] == 0
    assert cli("score", RATED, "--flow", out)[1] == cli("score", RATED, "--flow", "dataset", "--n", 2, "--d", 0.3)[1]
    cli("flow", RATED, LABELLED, "--out", out, "--power", 0.5, "--flow-context", "window")
    table = read_flow_table(out)
    assert (table.recipe, table.sentences) == (FlowRecipe(context="window", power=0.5), 160)
    assert table.source == "everyday-pairs.csv, support-questions.csv"


def test_a_saved_whitening_scores_like_dataset_whitening(cli, tmp_path):
    (pairs := tmp_path / "pairs.csv").write_text(RATED.read_text() + LABELLED.read_text().split("\n", 1)[1])
    out = tmp_path / "whitening.npz"
    assert cli("whiten", pairs, "--out", out)[0] == 0
    saved = cli("score", pairs, "--whitening", out)[1]
    assert saved == cli("score", pairs, "--whitening", "dataset")[1] != cli("score", pairs)[1]
