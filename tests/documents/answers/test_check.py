"""An answer checked against its source, from Python and from the command."""

import csv
import io
import json
from pathlib import Path

import pandas
import pytest

from synwmd_core import SynWMDError, compare_documents
from synwmd_core.documents.support import sources
from synwmd_core.models.inference.entailment import EntailmentModel

CASES = [json.loads(line) for line in (Path(__file__).parents[2] / "cases" / "answers.jsonl").read_text().splitlines()]
PASSAGES = ["Returns are accepted for 30 days.", "", "Fees vary. Sale items cannot be returned."]


def check(source, answer, question=None):
    return compare_documents(source, answer, one_way=True, question=question)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_each_case(case, large_model, request):
    if case["kind"] == "several passages":
        reason = "The model does not take “your card” for “the original card”"
        request.applymarker(pytest.mark.xfail(reason=reason, strict=True))
    found = check(case["source"], case["answer"], case.get("question"))
    is_supported = bool(case["label"])
    assert (found.grounded is None or found.grounded >= 0.5) == is_supported
    assert found.may_differ != is_supported


def test_the_unbacked_half_is_marked_and_evidence_names_its_passage():
    answer = "Returns are accepted for 30 days and include free pizza. Sale items can be returned. Hope this helps!"
    found = check(PASSAGES, answer).to_dict()
    claims = {answer[slice(*claim["b"])]: claim for claim in found["claims"]}
    assert {text: claim["verdict"] for text, claim in claims.items()} == {
        "and include free pizza": "not_in_source",
        "can be": "contradicted",
        "Hope this helps!": "no_claim",
    }
    first = claims["can be"]["evidence"][0]
    assert PASSAGES[first["passage"]][first["start"] : first["end"]] == "Sale items cannot be returned."
    assert found["grounded"] == found["claims"][0]["backed"] == min(claim["backed"] for claim in found["claims"])


@pytest.fixture
def passes(monkeypatch):
    asked, answers = [], EntailmentModel.answers
    monkeypatch.setattr(EntailmentModel, "answers", lambda model, own: asked.extend(own) or answers(model, own))
    return asked


def test_an_answer_that_fits_is_read_once_as_typed(passes):
    answer = "Good question!\n\n- **Returns:** 30 days [1]\n- Sale items cannot be returned [3]."
    assert check(PASSAGES, answer, "Can I return it?").grounded >= 0.5
    assert [hypothesis for _, hypothesis in passes] == [answer]


FILLER = [f"Shelf {number} of the store holds boxes of spare parts." for number in range(200)]


@pytest.mark.parametrize(("pet", "verdict"), [("parrot", "backed"), ("tortoise", "contradicted")])
def test_a_long_source_is_searched_whole_in_at_most_two_passes_and_says_so(passes, pet, verdict):
    source = " ".join(["The store opened in 1994.", *FILLER, "The owner's only pet is a parrot."])
    found = check(source, f"It opened in 1994. The owner's pet is a {pet}.")
    assert found.claims[0].verdict == verdict and len(set(passes)) <= (1 if verdict == "backed" else 2)
    assert "All were searched" in found.warnings[0] and len(found.omitted) >= 195


def test_a_long_answer_is_judged_to_its_end():
    answer = "\n\n".join([*FILLER[:70], "Every customer gets a free bicycle."])
    found = check(" ".join(FILLER[:70]), answer)
    assert [answer[slice(*claim.sentence)] for claim in found.unbacked] == ["Every customer gets a free bicycle."]
    assert len(found.claims) == 71


def test_a_refusal_is_a_claim_only_if_the_source_does_tell(large_model):
    answer = "The documents don't say."
    true, false = (check(PASSAGES, answer, asked) for asked in ("Who owns the shop?", "Can I return a sale item?"))
    assert (true.grounded, true.refused, true.may_differ, true.to_dict()["refused"]) == (None, True, False, True)
    assert (false.claims[0].verdict, false.refused) == ("contradicted", True)
    assert "Sale items cannot be returned" in false.reason
    assert not check(PASSAGES, "You have 30 days. They don't say who pays.", "By when, and who pays?").refused


def test_a_bare_yes_is_not_judged_without_its_question():
    [claim] = check(PASSAGES, "Yes.").claims
    assert (claim.verdict, claim.is_judged) == ("unsure", False)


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
    source, answer = tmp_path / "source.txt", tmp_path / "answer.txt"
    source.write_text(PASSAGES[0])
    answer.write_text("=The <i>shop</i> gives away pizza.")
    out, report = tmp_path / "claims.csv", tmp_path / "report.html"
    status, output, _ = cli("diff", source, answer, "--one-way", "--exit-code", "--out", out, "--html", report)
    assert (status, output.splitlines()[0]) == (1, "Of 1 claim: 1 not in the source")
    assert "'=The" in out.read_text() and "<i>shop" not in report.read_text() and "pizza" in report.read_text()
    assert cli("diff", source, answer, "--question", "Why?")[0] == 2


def test_records_of_evaluation_tools_gate_and_are_evaluated(cli, tmp_path, monkeypatch):
    # Another test may have left this source in the cache.
    sources._sources.clear()
    read, make = [], sources.IndexedSource.__init__
    monkeypatch.setattr(sources.IndexedSource, "__init__", lambda *given: read.append(given) or make(*given))
    contexts = ["Gift cards cannot be refunded.", "Delivery takes a week."]
    rows = [
        {"user_input": "Can I refund a gift card?", "retrieved_contexts": contexts, "response": x, "label": label}
        for x, label in (("No.", 1), ("Yes.", 0))
    ]
    file = tmp_path / "runs.parquet"
    pandas.DataFrame(rows).to_parquet(file)
    status, output, _ = cli("score", file, "--documents", "--one-way", "--fail-under", "0.5")
    assert [float(row["grounded"]) > 0.5 for row in csv.DictReader(io.StringIO(output))] == [True, False]
    assert (status, len(read)) == (1, 1)
    assert json.loads(cli("evaluate", file, "--documents", "--one-way", "--json")[1])["roc_auc"] == 1
    for records, wanted in (([rows[0]], 0), ([rows[0], rows[0] | {"retrieved_contexts": []}], 1)):
        lines = tmp_path / "runs.jsonl"
        lines.write_text("\n".join(map(json.dumps, records)))
        assert cli("score", lines, "--documents", "--one-way", "--fail-under", "0.5")[0] == wanted
