"""The meaning check's answer and working, drawn from records that are written out here."""

import re
from dataclasses import replace

import pytest

from synwmd_core.figures.pair import working
from synwmd_core.figures.pair.answers import answers_card
from synwmd_core.figures.pair.sankey import sankey_chart
from synwmd_core.figures.pair.steps import pair_report
from synwmd_core.figures.pair.trees import tree_charts
from synwmd_core.figures.tour.pair_slides import PAIR_SLIDES
from synwmd_core.figures.tour.slides import Question
from synwmd_core.pairs.explanation import Change, Meaning
from synwmd_core.pairs.scoring.comparison import compare_pair
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings

A, B = "We repair the boiler if it breaks.", "We fix the boiler, unless it breaks."


def change(in_a, in_b, material, weight=0.1, decided_by="model"):
    a, b = (re.search(re.escape(words), text).span() if words else None for words, text in ((in_a, A), (in_b, B)))
    brief = f"{in_a} → {in_b}" if in_a and in_b else f"{in_a} (only A)" if in_a else f"“{in_b}” (only B)"
    return Change("replaced", material, weight, a, b, f"{in_a} against {in_b}", decided_by, brief=brief)


REWORDED = (change("repair", "fix", False), change("", ",", False, 0.02))
UNLESS = change("if", "unless", True, 0.97)
CHANGED = Meaning("a_says_more", 0.027, (UNLESS, *REWORDED), "", 0.03, 0.9, same_from=0.8, before_rules=0.027)


@pytest.fixture(scope="module")
def compared():
    return compare_pair(Scorer(Settings()), A, B)


def marks(markup):
    return re.findall(r'<mark class="sw-(\w+)[^>]*>([^<]*)', markup)


def plain(markup):
    return " ".join(re.sub("<[^>]*>", "", markup).split())


def test_same_still_shows_every_word_that_differs(compared):
    same = compared.given(Meaning("same", 0.9, REWORDED, "", 0.99, 0.98))
    for markup in (answers_card(same.main), PAIR_SLIDES[-1](same, Question()).blocks[0]):
        assert marks(markup) == [("differs", "repair"), ("differs", "fix"), ("differs", ",")]
        assert "Reworded: repair → fix “,” (only B)" in plain(markup)
    assert "repair → fix" in pair_report(same)


def test_changes_are_strong_and_nothing_else_is_called_a_rewording(compared):
    card = answers_card(compared.given(CHANGED).main)
    assert [text for kind, text in marks(card) if kind == "change"] == ["if", "unless"]
    assert "Also differs: repair → fix" in plain(card)
    assert "Reworded" not in answers_card(compared.given(Meaning("unsure", 0.5, REWORDED)).main)


def test_a_change_inside_a_rewording_stays_strong_and_none_is_left_out(compared):
    inside = Meaning("conflict", 0, (change("if", "unless", True), change("boiler if it", "", False)))
    assert marks(answers_card(compared.given(inside).main))[:3] == [
        ("differs", "boiler "),
        ("change", "if"),
        ("differs", " it"),
    ]
    many = Meaning("different", 0, tuple(change(word, "", True) for word in A.split()))
    assert "Also changed: if (only A) it (only A)" in plain(answers_card(compared.given(many).main))


def rows_of(compared, meaning):
    [chart] = working.working_charts(compared.given(meaning).main)
    return chart.table.rows


def test_the_working_is_the_records_own_numbers(compared):
    assert rows_of(compared, CHANGED) == [
        ("Does B follow from A?", 0.9, "Yes", "Model"),
        ("Does A follow from B?", 0.03, "No", "Model"),
        ("The two multiplied", pytest.approx(0.027), "", "Model"),
        ("Is the meaning the same?", 0.027, "A says more than B", ""),
        ("if → unless", 0.97, "Changes the meaning", "Model"),
        ("repair → fix", 0.1, "Not found to change it", "Model"),
        ("“,” (only B)", 0.02, "Not found to change it", "Model"),
    ]
    assert working.working_charts(compared.main) == []
    assert working.working_charts(compared.given(Meaning("same", 1.0)).main) == []
    assert '"kind": "working"' in pair_report(compared.given(CHANGED))


def test_the_working_shows_where_a_rule_overrules_the_model(compared):
    by_rule = (UNLESS._replace(decided_by="rule", weight=0.99),)
    meaning = Meaning("conflict", 0.01, by_rule, "", 0.87, 0.9, same_from=0.8, before_rules=0.783)
    assert [row[:3] for row in rows_of(compared, meaning)[:4]] == [
        ("Does B follow from A?", 0.9, "Overruled"),
        ("Does A follow from B?", 0.87, "Overruled"),
        ("The two multiplied", pytest.approx(0.783), ""),
        ("An exact rule makes that", 0.01, ""),
    ]


def test_under_a_teams_standard_the_working_is_that_standards(compared):
    meaning = replace(CHANGED, relation="same", same=0.7, before_rules=0.7, calibration="1f", standard="firm.csv")
    assert rows_of(compared, meaning)[:3] == [
        ("The default check gives", pytest.approx(0.027), "", "Model"),
        ("The team's labels make that", 0.7, "", "Team"),
        ("Is the meaning the same?", 0.7, "The meaning is the same, by the standard of “firm.csv”", ""),
    ]


def test_a_change_of_meaning_is_never_shown_as_a_match(compared):
    checked = compared.given(replace(CHANGED, a_follows=None))
    kinds = {row[:2]: row[5] for row in sankey_chart(checked.main).table.rows}
    assert (kinds["if", "unless"], kinds["repair", "fix"]) == ("changed", "linked")
    assert "But the meaning changes (magenta). if against unless." in PAIR_SLIDES[3](checked, Question()).caption
    assert [chart.content["required"] for chart in tree_charts(checked.main)] == [[4], [5]]
