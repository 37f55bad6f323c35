import csv
import io
import json
import random
from pathlib import Path

import pandas
import pytest

from synwmd_core import SynWMDError, compare_documents
from synwmd_core.documents.answers.check import answer_outline
from synwmd_core.documents.answers.claims.statements import Statements
from synwmd_core.documents.support import sources
from synwmd_core.models.inference.entailment import EntailmentModel
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings

CASES = [json.loads(x) for x in (Path(__file__).parents[1] / "cases" / "answers.jsonl").read_text().splitlines()]
PASSAGES = ["Returns are accepted for 30 days.", "", "Fees vary. Sale items cannot be returned."]


def check(source, answer, question=None):
    return compare_documents(source, answer, one_way=True, question=question)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_each_case(case, large_model):
    found = check(case["source"], case["answer"], case.get("question"))
    assert (found.grounded >= 0.5, not found.may_differ) == (bool(case["label"]),) * 2


@pytest.mark.parametrize(
    ("question", "answer", "statements"),
    [
        ("When did the dam open?", "In 1988.", ["The dam did open in 1988."]),
        ("Who built the dam?", "The Romans", ["The Romans built the dam."]),
        ("Can I return a sale item?", "No, you can't.", ["You can return a sale item."]),
        ("Is the battery under warranty?", "Yes", ["The battery is under warranty."]),
        ("Who built the dam?", "I'm sorry, the passage does not name its builder.", []),
        (
            None,
            "Lovely question! The **dam** opened in 1988 [2].[3] It is tall.",
            ["The dam opened in 1988.", "The dam is tall."],
        ),
        (None, "Thanks for asking, the pool is heated.", ["the pool is heated."]),
        (None, "I'm glad to say that entry is free.", ["I'm glad to say that entry is free."]),
        (None, "Thank you for the 40 euros.", ["Thank you for the 40 euros."]),
        (None, "[The dam is shut.]", ["[The dam is shut.]"]),
        (None, "## Summary\n\nYou can bring:\n- a dog\n- a tent", ["You can bring: a dog", "You can bring: a tent"]),
        (None, "| Name | Opened |\n|---|---|\n| Harlow | 1961 |", ["Harlow, Opened: 1961."]),
    ],
)
def test_what_is_claimed(question, answer, statements):
    scorer = Scorer(Settings())
    _, segments = answer_outline(answer, scorer)
    found = Statements(segments, question, scorer)
    assert [x.text for index in range(len(segments)) for x in found.of(index) if x.text] == statements


def test_no_answer_raises_and_every_claim_has_its_place():
    pieces = [
        "Yes",
        "No,",
        "👍",
        "**",
        "`",
        "```",
        "[1]",
        "[a](b)",
        "|",
        "- ",
        "\n",
        "\n\n",
        "It",
        "is",
        "5",
        ".",
        "!",
        ":",
        "$",
    ]
    chance, scorer = random.Random(0), Scorer(Settings())
    for _ in range(60):
        answer = "".join(chance.choice(pieces) + chance.choice(("", " ")) for _ in range(chance.randint(1, 9)))
        _, segments = answer_outline(answer, scorer)
        found = Statements(segments, chance.choice((None, "Is it?", "Who?", "How many")), scorer)
        for index in range(len(segments)):
            spans = [x.span for x in found.of(index)]
            assert spans and all(0 <= start < end <= len(answer) for start, end in spans), answer


def test_the_unbacked_half_is_marked_and_evidence_names_its_passage():
    answer = "Returns are accepted for 30 days and include free pizza. Sale items can be returned. Hope this helps!"
    found = check(PASSAGES, answer).to_dict()
    claims = {answer[slice(*claim["b"])]: claim for claim in found["claims"]}
    assert {text: claim["verdict"] for text, claim in claims.items()} == {
        "include free pizza": "not_in_source",
        "Sale items can be returned.": "contradicted",
        "Hope this helps!": "no_claim",
    }
    first = claims["Sale items can be returned."]["evidence"][0]
    assert PASSAGES[first["passage"]][first["start"] : first["end"]] == "Sale items cannot be returned."
    assert found["grounded"] == found["claims"][0]["backed"] == min(claim["backed"] for claim in found["claims"])


def test_a_long_source_is_searched_whole_in_two_passes_and_says_so(monkeypatch):
    passes, run = [], EntailmentModel.run
    monkeypatch.setattr(EntailmentModel, "run", lambda model, asked: passes.extend(asked) or run(model, asked))
    filler = [f"Shelf {number} of the store holds boxes of spare parts." for number in range(60)]
    found = check(" ".join([*filler, "The owner keeps a parrot in the office."]), "The owner has a parrot.")
    assert (found.claims[0].verdict, len(passes)) == ("backed", 2)
    assert "All were searched" in found.warnings[0] and len(found.omitted) >= 58


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [
        ([], {"one_way": True}, "The source is empty"),
        ([1], {"one_way": True}, "neither text nor a list"),
        ("A text.", {"question": "Why?"}, "one_way=True"),
        (PASSAGES, {}, "one_way=True"),
    ],
)
def test_bad_input_names_its_cause(source, options, cause):
    with pytest.raises(SynWMDError, match=cause):
        compare_documents(source, "An answer.", **options)


def test_diff_prints_the_unbacked_claims_and_writes_them_as_text(cli, tmp_path):
    (source := tmp_path / "source.txt").write_text(PASSAGES[0])
    (answer := tmp_path / "answer.txt").write_text("=The <i>shop</i> gives away pizza.")
    out, report = tmp_path / "claims.csv", tmp_path / "report.html"
    status, output, _ = cli("diff", source, answer, "--one-way", "--exit-code", "--out", out, "--html", report)
    assert (status, output.splitlines()[0]) == (1, "Of 1 claim: 1 not in the source")
    assert "'=The" in out.read_text() and "<i>shop" not in report.read_text() and "pizza" in report.read_text()
    assert cli("diff", source, answer, "--question", "Why?")[0] == 2


def test_records_of_evaluation_tools_gate_and_are_evaluated(cli, tmp_path, monkeypatch):
    read, make = [], sources.IndexedSource.__init__
    monkeypatch.setattr(sources.IndexedSource, "__init__", lambda *given: read.append(given) or make(*given))
    contexts = ["Gift cards cannot be refunded.", "Delivery takes a week."]
    rows = [
        {"user_input": "Can I refund a gift card?", "retrieved_contexts": contexts, "response": x, "label": label}
        for x, label in (("No.", 1), ("Yes.", 0))
    ]
    pandas.DataFrame(rows).to_parquet(file := tmp_path / "runs.parquet")
    status, output, _ = cli("score", file, "--documents", "--one-way", "--fail-under", "0.5")
    assert [float(row["grounded"]) > 0.5 for row in csv.DictReader(io.StringIO(output))] == [True, False]
    assert (status, len(read)) == (1, 1)
    assert json.loads(cli("evaluate", file, "--documents", "--one-way", "--json")[1])["roc_auc"] == 1
    for records, wanted in (([rows[0]], 0), ([rows[0], rows[0] | {"retrieved_contexts": []}], 1)):
        (lines := tmp_path / "runs.jsonl").write_text("\n".join(map(json.dumps, records)))
        assert cli("score", lines, "--documents", "--one-way", "--fail-under", "0.5")[0] == wanted
