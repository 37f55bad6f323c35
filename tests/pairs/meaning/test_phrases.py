"""Differences are whole phrases, their reasons say what happened, and their weights add up to the verdict."""

import re
from statistics import fmean

import pytest

from benchmarks.quality.meaning_data import revisions, sample
from synwmd_core import compare
from synwmd_core.figures.pair.working import working_charts
from synwmd_core.pairs.explanation import CHANGED_BELOW


@pytest.fixture(scope="module")
def checked():
    return [compare(pair.a, pair.b, meaning=True) for pair in sample(revisions("dev"), 30)]


def test_a_pair_has_few_differences_and_every_new_word_is_in_one(checked):
    assert fmean(len(result.changes) for result in checked) <= 4
    for result in checked:
        for side, own, other in (("a", result.a, result.b), ("b", result.b, result.a)):
            spans = [span for change in result.changes if (span := getattr(change, side))]
            known = {token.norm for token in other.tokens}
            new = [token for token in own.tokens if token.is_word and token.norm not in known]
            assert [token.text for token in new if not any(start <= token.start < end for start, end in spans)] == []


def test_the_working_adds_up_to_the_verdict(checked):
    for result in checked:
        meaning = result.meaning
        assert meaning.changes[0].weight == pytest.approx(1 - meaning.same)
        if any(change.is_certain for change in meaning.changes):
            continue
        assert meaning.same == meaning.a_follows * meaning.b_follows
        [chart] = working_charts(result)
        b_follows, a_follows = (question["answer"] for question in chart.content["questions"])
        assert (meaning.relation == "same") == (a_follows == b_follows == "Yes")
        for answer, relation in ((a_follows, "a_says_more"), (b_follows, "b_says_more")):
            assert answer != "No" or meaning.relation in (relation, "conflict", "different")
            assert answer != "Yes" or meaning.relation not in (relation, "conflict", "different")


def test_a_lone_ambiguous_value_weighs_what_the_chance_says():
    meaning = compare("Pay within 30 days.", "Pay within one month.", meaning=True).meaning
    assert (meaning.relation, meaning.same, [change.weight for change in meaning.changes]) == (
        "unsure",
        CHANGED_BELOW,
        [CHANGED_BELOW],
    )


def test_an_ambiguous_value_is_worded_as_a_doubt_and_excuses_no_other_change():
    assert compare("Ask openAI.", "Ask OpenAI.", meaning=True).meaning.reason.startswith("This may change the meaning")
    result = compare("Pay within 30 days by cheque.", "Pay within one month.", meaning=True)
    [chart] = working_charts(result)
    assert result.meaning.same < CHANGED_BELOW and "by cheque" in result.meaning.reason
    assert "Overruled" not in [question["answer"] for question in chart.content["questions"]]
    assert [own["answer"] for own in chart.content["differences"]] == ["Changes the meaning", "May change the meaning"]


@pytest.mark.parametrize(
    ("a", "b", "brief"),
    [
        ("Notify the Supplier today.", "Notify the supplier today.", "Supplier → supplier"),
        ("Take 1 g with food every morning.", "With food every morning take 1000 mg.", "Take 1 g → take 1000 mg"),
    ],
)
def test_a_difference_is_neither_a_false_move_nor_half_a_value(a, b, brief):
    assert [change.brief for change in compare(a, b, meaning=True).changes] == [brief]


def test_a_comma_joins_its_phrase_unless_it_alone_is_the_edit():
    def briefs(a, b):
        return [change.brief for change in compare(a, b, meaning=True).changes]

    assert briefs("If it rains we stay in.", "If it rains, we stay in.") == ["“,” (only B)"]
    for brief in briefs("If it rains we remain indoors.", "If it is raining, we stay in."):
        assert re.search(r"\w{3}", brief.replace("only", ""))


@pytest.mark.parametrize(
    ("a", "b", "kind", "opening", "in_b"),
    [
        (
            "Surgery is offered to patients whose body mass index is 35 or above.",
            "A patient is offered surgery if he or she has a BMI higher than 35.",
            "bound",
            "The limit differs",
            "higher than",
        ),
        (
            "The company may reimburse staff for the fees of approved courses.",
            "Staff on approved courses will have their fees paid back by the company.",
            "modal",
            "B is firmer",
            "will",
        ),
        (
            "In teenagers, evening screen use was associated with shorter sleep.",
            "Using screens in the evening resulted in teenagers sleeping less.",
            "causation",
            "B claims more about cause",
            "resulted",
        ),
        (
            "The owner allegedly discharged solvent into the stream last May.",
            "Last May the owner released solvent into the stream.",
            "certainty",
            "B is more certain than A: “owner allegedly",
            "released",
        ),
    ],
)
def test_a_change_inside_a_rewording_is_named_by_its_kind(a, b, kind, opening, in_b, large_model):
    first = compare(a, b, meaning=True).changes[0]
    assert (first.material, first.kind) == (True, kind)
    assert first.reason.startswith(opening)
    assert in_b in b[slice(*first.b)]


def test_a_value_in_chinese_is_one_change():
    meaning = compare("每天服药三次。", "每天服药两次。", meaning=True, language="zh").meaning
    assert (meaning.relation, len(meaning.changes)) == ("conflict", 1)


def test_no_phrase_becomes_a_comma():
    results = [compare(pair.a, pair.b, meaning=True) for pair in revisions("dev") if "Older speakers" in pair.a]
    briefs = [change.brief for result in results for change in result.changes]
    assert len(briefs) > 1 and [brief for brief in briefs if "→" in brief and "“,”" in brief] == []


def test_spaces_around_marks_do_not_move_the_chance():
    a = "The plan ( as it stands ) covers the tenant 's costs , and ends in May ."
    b = "The plan ( as it stands ) covers the tenant 's costs , and ends in May , unless the board renews it ."
    tidy = [re.sub(r" (?=[,.')])|(?<=\() ", "", text) for text in (a, b)]
    spaced, usual = (compare(*pair, meaning=True).meaning for pair in ((a, b), tidy))
    assert spaced.same == usual.same < CHANGED_BELOW


def test_what_only_one_side_says_holds_no_word_that_the_other_has(large_model):
    result = compare("You can now export the file directly.", "You can export the file.", meaning=True)
    assert sorted(change.brief for change in result.changes) == ["directly (only A)", "now (only A)"]
