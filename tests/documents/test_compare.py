import base64
import json
import random
import textwrap
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from synwmd_core import SynWMDError, compare_documents
from synwmd_core.figures.documents.flow import flow_chart
from synwmd_core.models.inference import registry as models
from synwmd_core.pairs.scoring.scorer import Scorer
from tests.document_files import CLAUSES, word_file

CASES = {
    case["id"]: case
    for case in map(json.loads, (Path(__file__).parents[1] / "cases" / "paragraphs.jsonl").read_bytes().splitlines())
}
FAULTS = {
    "earn_wrong": ("b", "engineers"),
    "earn_num": ("b", "$13 million"),
    "earn_omit": ("a", "Net profit fell"),
    "earn_add": ("b", "tax fraud"),
    "earn_copywrong": ("b", "Net profit rose"),
    "rag_wrong": ("b", "store credit"),
    "rag_num": ("b", "60 days"),
    "rag_omit": ("a", "Gift cards"),
    "rag_add": ("b", "overnight"),
    "rag_copywrong": ("b", "can be returned"),
}
SENTENCES = [
    "The Tenant shall pay the rent on Monday.",
    "The Tenant may pay the rent on Monday.",
    "Rent is due from the Tenant on Monday.",
    "Dr. Lee approved 3.5 kg of samples 🎉.",
    "The garden is shared, and the roof is closed.",
    "The garden is shared.",
    "The roof is closed.",
    "Snow fell in the mountains.",
]
OPPOSITE = {"added": "removed", "removed": "added"}
LICENCES = Path("/usr/share/common-licenses")
sentence_lists = st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=5)


def flagged(found, side):
    text = found[side]["text"]
    material = (match for match in found["matches"] if match["status"] in ("changed", "added", "removed"))
    return [" ".join(" ".join(text[start:end] for start, end in match[side]).split()) for match in material]


def figures(comparison):
    return pytest.approx((comparison.similarity, comparison.support, comparison.coverage), abs=1e-5)


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_is_flagged_at_its_sentence_and_lowers_the_score(name):
    faulty, faithful = (compare_documents(CASES[x]["a"], CASES[x]["b"]) for x in (name, f"{name.split('_')[0]}_ok"))
    side, words = FAULTS[name]
    assert any(words in text for text in flagged(faulty.to_dict(), side))
    assert faithful.counts["added"] == faithful.counts["removed"] == 0
    assert min(faulty.support, faulty.coverage) < min(faithful.support, faithful.coverage)


@settings(max_examples=30, deadline=None, derandomize=True, database=None)
@given(sentence_lists, sentence_lists, st.sampled_from([" ", "\n\n", "\r\n"]))
def test_what_holds_for_any_two_documents(first, second, gap):
    a, b = gap.join(first), " ".join(second)
    comparison = compare_documents(a, b)
    found = comparison.to_dict()
    for side, text, sentences in (("a", a, first), ("b", b, second)):
        spans = sorted({tuple(span) for match in found["matches"] for span in match[side]})
        assert [text[start:end] for start, end in spans] == sentences
        assert len(spans) == sum(len(match[side]) for match in found["matches"])
        assert "".join(text[x["start"] : x["end"]] for x in found[side]["tokens"]) == "".join(text.split())
        assert all(0 <= token["difference"] <= 1 for token in found[side]["tokens"])
    assert found["similarity"] == pytest.approx(sum(x["mass"] * x["similarity"] for x in found["matches"]))

    swapped = compare_documents(b, a)
    assert (comparison.similarity, comparison.coverage, comparison.support) == figures(swapped)
    assert {(x.b, x.a, OPPOSITE.get(x.status, x.status)) for x in swapped.matches} == {
        (x.a, x.b, x.status) for x in comparison.matches
    }
    reordered = compare_documents(a, " ".join(second[::-1]))
    assert (comparison.similarity, comparison.support, comparison.coverage) == figures(reordered)
    assert compare_documents(a, a).summary == "No change of meaning: every sentence is identical"


def test_identical_sentences_need_no_model_wherever_they_moved(monkeypatch):
    monkeypatch.setattr(Scorer, "analyse", pytest.fail)
    monkeypatch.setattr(models, "load", None)
    found = compare_documents(" ".join(SENTENCES), " ".join([SENTENCES[-1], *SENTENCES[:-1]]))
    assert (found.similarity, found.support, found.coverage) == (1, 1, 1)
    assert [match.a for match in found.matches if match.moved] == [(7,)]


def test_paths_are_read_as_files_and_strings_stay_texts(cli, tmp_path):
    a = word_file(tmp_path / "a.docx")
    b = word_file(tmp_path / "b.docx", [*CLAUSES[:2], "Pets are not allowed in the garden."])
    assert compare_documents(a, b).to_dict() == json.loads(cli("diff", a, b, "--json")[1])
    assert compare_documents(a, CLAUSES[1], one_way=True).grounded > 0.9
    assert compare_documents(str(a), str(a)).a.text == str(a)
    with pytest.raises(SynWMDError, match=r"absent\.docx"):
        compare_documents(a, tmp_path / "absent.docx")


def test_a_split_sentence_is_one_match_and_copies_keep_their_order():
    (match,) = compare_documents(SENTENCES[4], " ".join(SENTENCES[5:7])).matches
    assert (match.a, match.b, match.status) == ((0,), (0, 1), "reworded")
    repeated = compare_documents("Stop. Look. Stop. Listen.", "Stop. Look. Stop.")
    assert [(x.a, x.b) for x in repeated.matches] == [((0,), (0,)), ((1,), (1,)), ((2,), (2,)), ((3,), ())]


def test_renumbering_is_no_change():
    a = "1. Rent is due monthly.\n2. Pets are allowed.\n3. Clause 2 does not cover snakes."
    b = "1. Smoking is banned.\n2. Rent is due monthly.\n3. Pets are allowed.\n4. Clause 3 does not cover snakes."
    assert [match.status for match in compare_documents(a, b).matches] == [
        "added",
        "identical",
        "identical",
        "reworded",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("word " * 50_001, "50,000 words"), ("", "is empty"), ("?!", "no words"), (None, "not text")],
    ids=lambda x: str(x)[:12],
)
def test_a_refusal_comes_before_any_model(text, cause, monkeypatch):
    monkeypatch.setattr(Scorer, "__init__", None)
    with pytest.raises(SynWMDError, match=f"Text B.*{cause}"):
        compare_documents("Rain.", text)


@pytest.mark.release
@pytest.mark.skipif(not (LICENCES / "GFDL-1.2").is_file(), reason="Debian's common-licenses are absent")
def test_two_versions_of_a_licence_however_they_are_wrapped():
    old, new = ((LICENCES / f"GFDL-{version}").read_text() for version in ("1.2", "1.3"))
    found = compare_documents(old, new).to_dict()
    start, end = new.index("RELICENSING"), new.index("ADDENDUM: How")
    assert {x["status"] for x in found["matches"] if x["b"] and start <= x["b"][0][0] < end} == {"added"}
    assert any("However, parties who have received copies" in text for text in flagged(found, "a"))
    assert any("reinstated" in text for text in flagged(found, "b"))
    body = new.index("0. PREAMBLE")
    paragraphs = (textwrap.fill(" ".join(part.split()), 50) for part in new[body:end].split("\n\n"))
    rewrapped = new[:body] + "\n\n".join(paragraphs) + "\n\n" + new[end:]
    # Filling runs the items of a list together.
    assert compare_documents(new, rewrapped).summary == "No change of meaning: 2 changes of formatting"
    assert compare_documents(old, rewrapped).counts == found["counts"]


def test_the_flow_chart_has_its_sentences_in_order_and_inside_the_frame():
    chart = flow_chart(compare_documents(" ".join(SENTENCES[5:]), " ".join([SENTENCES[7], SENTENCES[5]])))
    labels = chart.content["layout"]["annotations"]
    assert [x["text"] for x in sorted(labels, key=lambda x: (x["x"], -x["y"]))] == [
        "A1",
        "A2",
        "A3",
        "B1",
        "B2",
        "Only in A",
    ]
    assert all(0 < y < 1 for y in chart.content["data"][0]["node"]["y"])


def test_a_run_that_is_not_prose_is_compared_as_written(monkeypatch):
    monkeypatch.setattr(Scorer, "analyse", pytest.fail)
    keys = [base64.b64encode(random.Random(seed).randbytes(1500)).decode() for seed in (1, 2)]
    old, new, wrapped = (f"The key follows.\n\n{x}\n\nKeep it safe." for x in (*keys, textwrap.fill(keys[0], 76)))
    found = compare_documents(old, new).to_dict()
    assert keys[0] in flagged(found, "a") and keys[1] in flagged(found, "b")
    assert not compare_documents(old, wrapped).may_differ
