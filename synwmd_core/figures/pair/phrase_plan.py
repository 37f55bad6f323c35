"""The transport plan between phrases, and an order of them in which few of its ribbons cross."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from synwmd_core.figures.pair.words import ShownSentence, is_long, sides
from synwmd_core.pairs.explanation import Explanation, Flow
from synwmd_core.support.arrays import Floats
from synwmd_core.text.phrases import phrases

SMALL_MASS = 0.02
"""Less than this between two phrases is pooled, unless it is the most that one of them has."""
_SHORTEST_LIMIT = 5
_WORTH_MOVING_A = 0.7
"""A leaves its reading order only if no more than this share of the crossings then remains."""


@dataclass(frozen=True)
class PhrasePlan:
    phrases: tuple[list[range], list[range]]
    """The tokens of A's and of B's, in reading order. In a short pair, each word is a phrase."""
    flows: dict[tuple[int, int], list[Flow]]
    """Every flow of the word plan, under the two phrases that it joins."""
    pooled: frozenset[tuple[int, int]]
    order: tuple[list[int], list[int]]
    """The phrases from top to bottom."""

    def mass(self, link: tuple[int, int]) -> float:
        return sum(flow.mass for flow in self.flows[link])

    def masses(self, with_pooled: bool) -> Floats:
        """The mass between each phrase of A (rows) and each of B (columns), both in reading order."""
        found = np.zeros([len(own) for own in self.phrases])
        for link in self.flows:
            if with_pooled or link not in self.pooled:
                found[link] = self.mass(link)
        return found


def phrase_plan(explanation: Explanation, rows: int = 8) -> PhrasePlan:
    """The plan of an explanation that has one. ``rows`` sets the phrases' length: a sentence has a few more."""
    transport = explanation.match.transport
    assert transport is not None
    long = is_long(explanation)
    a, b = (_phrases_of(side, rows if long else None) for side in sides(explanation))
    in_a, in_b = _phrase_of_token(a), _phrase_of_token(b)
    flows = defaultdict(list)
    masses = np.zeros((len(a), len(b)))
    for flow in sorted(transport.plan):
        flows[in_a[flow.a], in_b[flow.b]].append(flow)
        masses[in_a[flow.a], in_b[flow.b]] += flow.mass
    largest_at_both_ends = np.minimum.outer(masses.max(axis=1), masses.max(axis=0))
    is_small = masses < np.minimum(largest_at_both_ends, SMALL_MASS)
    pooled = frozenset(link for link in flows if long and is_small[link])
    if len(pooled) == 1:
        # Pooling a single link would save nothing.
        pooled = frozenset()
    return PhrasePlan(phrases=(a, b), flows=dict(flows), pooled=pooled, order=untangled(masses))


def _phrase_of_token(runs: list[range]) -> dict[int, int]:
    return {token: place for place, run in enumerate(runs) for token in run}


def _phrases_of(side: ShownSentence, rows: int | None) -> list[range]:
    if rows is None:
        return [range(word, word + 1) for word in side.values.words]
    words = sum(token.is_word for token in side.parse.tokens)
    longest = max(_SHORTEST_LIMIT, math.ceil(words / rows))
    taking_part = set(side.values.words)
    return [run for run in phrases(side.parse, longest) if taking_part.intersection(run)]


def crossings(masses: Floats, order: tuple[Sequence[int], Sequence[int]] | None = None) -> float:
    """The product of the two masses, summed over all two ribbons that cross. Without ``order``, as they stand."""
    ordered = masses if order is None else masses[np.ix_(*order)]
    return float(np.triu(_when_above(ordered), k=1).sum())


def _when_above(masses: Floats) -> Floats:
    """[i, j]: the crossings between the ribbons of rows i and j, if i stands above j."""
    to_earlier_columns = masses.cumsum(axis=1) - masses
    return np.asarray(masses @ to_earlier_columns.T)


def untangled(masses: Floats) -> tuple[list[int], list[int]]:
    """An order of the rows and of the columns with few crossings. The rows keep theirs unless that costs much."""
    rows = list(range(masses.shape[0]))
    centres = np.arange(len(rows)) @ masses / np.maximum(masses.sum(axis=0), 1e-12)
    rows_kept = rows, _sifted(masses.T, np.argsort(centres, kind="stable").tolist())
    best = rows_kept
    while True:
        best_rows, best_columns = best
        new_rows = _sifted(masses[:, best_columns], best_rows)
        new_columns = _sifted(masses[new_rows].T, best_columns)
        if crossings(masses, (new_rows, new_columns)) >= crossings(masses, best) - 1e-12:
            break
        best = new_rows, new_columns
    is_worth_moving_a = crossings(masses, best) < _WORTH_MOVING_A * crossings(masses, rows_kept)
    return best if is_worth_moving_a else rows_kept


def _sifted(masses: Floats, order: Sequence[int]) -> list[int]:
    """In two rounds, each row in turn moves to the place where its ribbons cross least."""
    above = _when_above(masses)
    found = list(order)
    for row in (*order, *order):
        place = found.index(row)
        found.remove(row)
        costs = np.concatenate([[0], np.cumsum(above[found, row] - above[row, found])])
        if costs.min() < costs[place] - 1e-12:
            place = int(costs.argmin())
        found.insert(place, row)
    return found
