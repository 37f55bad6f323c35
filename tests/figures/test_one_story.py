"""What the charts, the pin and the lists say beside the verdict."""

from dataclasses import replace

import pytest

from synwmd_core import compare
from synwmd_core.datasets.batch.pairs import Wanted
from synwmd_core.datasets.batch.runner import InProcess
from synwmd_core.datasets.files.pairs import read_pairs
from synwmd_core.datasets.scored.disagreements import check_against_labels
from synwmd_core.datasets.scored.scoring import score_dataset
from synwmd_core.figures.dataset.summary import CHECK_LIST, dataset_report
from synwmd_core.figures.pair.links import largest_moves, pairing_chart
from synwmd_core.figures.pair.sankey import flow_kinds, sankey_chart
from synwmd_core.figures.pair.setting_words import TITLES
from synwmd_core.figures.pair.what_if import change_cards
from synwmd_core.pairs.explanation import Change, Meaning
from synwmd_core.pairs.meaning.options import MeaningOptions
from synwmd_core.pairs.scoring.comparison import compare_pair
from synwmd_core.pairs.scoring.misleading import Miss, misleading_words
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import PARAMETERS, Settings
from tests.long_pairs import PAIRS


def with_change(a, b, words_of_b, relation):
    start = b.index(words_of_b)
    change = Change("negation", True, 1.0, None, (start, start + len(words_of_b)), "B differs")
    return replace(compare(a, b), meaning=Meaning(relation, 0.4, (change,)))


@pytest.mark.parametrize(("relation", "said"), [("conflict", "meaning changes"), ("unsure", "meaning may change")])
def test_a_change_on_one_side_has_a_ribbon_and_is_told_as_surely_as_the_verdict(relation, said):
    result = with_change("He had been drinking.", "He had not been drinking.", "not", relation)
    assert {result.b.tokens[flow.b].text for flow, kind in flow_kinds(result).items() if kind == "changed"} == {"not"}
    assert f"Magenta: the {said}." in sankey_chart(result).note


def test_a_change_that_takes_no_part_in_the_score_is_named():
    note = sankey_chart(with_change("He left.", "He left?", "?", "different")).note
    assert "This score leaves out “?”, where the meaning changes." in note


def test_poor_matches_stay_in_the_pairing_but_in_no_strong_band():
    result = compare(*PAIRS[30], "hybrid")
    links = pairing_chart(result).content["links"]
    poor = {(link["a"], link["b"]) for link in links if link["poor"]}
    assert len(links) == len(result.match.pairs) and poor and poor.isdisjoint(result.alignment)
    assert all(link["quiet"] for link in links if link["poor"])
    assert largest_moves(result) and poor.isdisjoint(
        (own.a, own.b) for move in largest_moves(result) for own in move.pairs
    )


def test_the_pin_names_settings_as_the_controls_do():
    assert TITLES.keys() == PARAMETERS.keys()
    pair = ("The cat sleeps.", "A dog sleeps.")
    _, card = change_cards(compare(*pair), compare(*pair, "hybrid", drop_stop_words=True, kappa=0.5, positions="whole"))
    assert card.note.splitlines()[:4] == [
        "Method: now Hybrid, was SynWMD.",
        "Discount for moving: now 0.5, was 0.09611.",
        "Order distance: now Whole places, was Relative.",
        "Leave out stop words: now on, was off.",
    ]


@pytest.mark.parametrize(
    ("miss", "marked"), [(Miss("high"), {"not"}), (Miss("low", "replaced"), {"physician", "doctor"})]
)
def test_the_misleading_words_are_the_groups_own_or_else_what_was_overlooked(miss, marked):
    comparison = compare_pair(Scorer(Settings()), "The physician is here.", "The doctor is not here.")
    words, _ = misleading_words(comparison, miss)
    parses = comparison.main.a, comparison.main.b
    assert {parse.tokens[word].text for parse, own in zip(parses, words, strict=True) for word in own} == marked


def test_a_dataset_lists_where_the_check_contradicts_the_labels_and_says_each_verdict_once(tmp_path):
    rows = [
        "a,b,label",
        "It costs 5 euros.,It costs 7 euros.,yes",
        "It takes two days.,It takes 2 days.,no",
        "It weighs 1 kg.,It weighs 1000 g.,yes",
        "It costs 8 euros.,It costs 9 euros.,no",
    ]
    (tmp_path / "pairs.csv").write_text("\n".join(rows))
    file = read_pairs(tmp_path / "pairs.csv")
    dataset = score_dataset(file, Settings(), "jaccard", InProcess(), Wanted(meaning=MeaningOptions()))
    found = check_against_labels(dataset)
    assert ({row.pair.line for row in found.rows}, found.missed, found.flagged) == ({2, 3}, 1, 1)
    report = dataset_report(dataset)
    assert CHECK_LIST in report and "The meaning is the same. Reworded" in report
    assert "The meaning is the same. The meaning is the same" not in report


def test_of_swapped_roles_only_the_two_that_swap_are_drawn_as_changed():
    a, b = "The tenant pays the landlord.", "The landlord pays the tenant."
    change = Change.certain("roles", (0, len(a)), (0, len(b)), reason="They swap")
    result = replace(compare(a, b), meaning=Meaning("conflict", 0.0, (change,)))
    changed = {result.a.tokens[flow.a].text for flow, kind in flow_kinds(result).items() if kind == "changed"}
    assert changed == {"tenant", "landlord"}


def test_a_negation_that_was_only_put_in_is_not_paired_with_a_word_dropped_elsewhere(large_model):
    a = "The tenant must return the keys, and the deposit will then be paid."
    b = "The deposit will be paid, and the tenant must not return the keys."
    first = compare(a, b, meaning=True).meaning.material[0]
    assert (first.kind, first.a, b[slice(*first.b)]) == ("negation", None, "not")
