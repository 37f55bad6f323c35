from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from benchmarks.quality.charts import long_pairs, news_pairs, sankey_crossings
from synwmd_core import compare
from synwmd_core.figures.pair.bands import moves, spans
from synwmd_core.figures.pair.links import largest_moves, pairing_chart
from synwmd_core.figures.pair.phrase_plan import crossings, phrase_plan, untangled
from synwmd_core.figures.pair.words import sides
from synwmd_core.text.parser import parse_texts
from synwmd_core.text.phrases import phrases
from tests.long_pairs import PAIRS

AWKWARD = [("(Yes!) " * 16, "— “No,” she said… " * 6), ("go " * 30, "Stop."), ("One. Two. " * 9, PAIRS[25][0])]


@pytest.mark.parametrize("pair", [*PAIRS.values(), *AWKWARD])
def test_the_phrase_plan_sums_to_the_word_plan(pair):
    explanation = compare(*pair)
    plan, words = phrase_plan(explanation), explanation.match.transport.plan
    assert Counter(flow for flows in plan.flows.values() for flow in flows) == Counter(words)
    masses = plan.masses(with_pooled=True)
    for (i, in_a), (j, in_b) in ((x, y) for x in enumerate(plan.phrases[0]) for y in enumerate(plan.phrases[1])):
        assert masses[i, j] == pytest.approx(sum(flow.mass for flow in words if flow.a in in_a and flow.b in in_b))
    for side, runs, totals in zip(sides(explanation), plan.phrases, (masses.sum(1), masses.sum(0)), strict=True):
        assert totals == pytest.approx([sum(map(side.values.flow_of, run)) for run in runs])
    assert plan.masses(with_pooled=False).sum() + sum(map(plan.mass, plan.pooled)) == pytest.approx(1)
    assert [sorted(order) for order in plan.order] == [list(range(len(runs))) for runs in plan.phrases]


@pytest.mark.parametrize("text", [text for pair in (*PAIRS.values(), *AWKWARD) for text in pair])
def test_phrases_cover_the_text_once_and_in_order(text):
    [parse] = parse_texts([text])
    found = phrases(parse, 5)
    assert [token for run in found for token in run] == list(range(len(parse.tokens)))
    assert all(1 <= sum(parse.tokens[token].is_word for token in run) <= 6 for run in found)


def test_crossings_are_counted_by_mass_and_ordered_away():
    masses = np.random.default_rng(0).random((4, 5))
    ribbons = combinations(np.ndindex(masses.shape), 2)
    assert crossings(masses) == pytest.approx(
        sum(masses[x] * masses[y] for x, y in ribbons if x[0] < y[0] and x[1] > y[1])
    )
    shuffled = np.eye(6)[[3, 0, 5, 1, 4, 2]]
    assert crossings(shuffled, untangled(shuffled)) == 0


def test_the_sankey_diagram_opens_with_a_quarter_of_the_crossings(public_data):
    pairs = long_pairs(news_pairs(public_data))
    assert len(pairs) == 100
    assert sankey_crossings(pairs).as_opened <= 0.25


def test_words_that_moved_together_are_one_band_with_their_order_distance():
    rest = "the old bridge was closed to cars and lorries by the council of our small town"
    explanation = compare(f"After heavy winter storms {rest}", f"{rest} after heavy winter storms", "hybrid")
    _, move = largest_moves(explanation)
    assert sides(explanation)[0].stretch(spans(move.pairs)[0]) == "After heavy winter storms"
    assert move.order_distance == pytest.approx(16 / 20, abs=0.05)
    assert f"{move.order_distance:.2f}" in [band["label"] for band in pairing_chart(explanation).content["bands"]]
    assert sum(len(own.pairs) for own in moves(explanation.match.pairs)) == 20


def test_words_in_place_are_quiet():
    chart = pairing_chart(
        compare("It is refunded if you leave early.", "It is refunded unless you leave early.", "hybrid")
    )
    assert all(link["quiet"] for link in chart.content["links"])
    assert not any(band["loud"] for band in chart.content["bands"])
