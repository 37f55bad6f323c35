"""Prices the terms, and writes the receipt."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from synwmd_core.pairs.analysis.sentence import Sentence
from synwmd_core.pairs.differences.analysis import PairAnalysis, analysis_of
from synwmd_core.pairs.differences.findings import Finding
from synwmd_core.pairs.explanation import FULL_MARKS, Charge, Match, WordValues
from synwmd_core.pairs.methods.base import Context, Score
from synwmd_core.pairs.methods.itemised.features import Prepared, read
from synwmd_core.pairs.methods.itemised.items import charge_for
from synwmd_core.pairs.methods.itemised.terms import Term, Terms
from synwmd_core.support.coefficients import Model, shipped_models

_PETTY = 0.05
_PLAIN_KINDS = ("meaning", "unmatched")


class _Bill(NamedTuple):
    pair: PairAnalysis
    differences: Sequence[Finding]
    terms: Sequence[Term]
    points: Sequence[float]
    """Of each term, after saturation."""

    @property
    def similarity(self) -> float:
        return max(0.0, 1 - math.fsum(self.points) / FULL_MARKS)


def saturation(total: float) -> float:
    """What all charges are multiplied by: their sum becomes T / √(1 + (T/5)²), which rises for ever towards 5."""
    return float((1 + (total / FULL_MARKS) ** 2) ** -0.5)


def terms_of(a: Prepared, b: Prepared) -> tuple[PairAnalysis, Terms]:
    pair = analysis_of(a.side, b.side, tuple(a.words), tuple(b.words))
    return pair, Terms(b, a, pair) if pair.swapped else Terms(a, b, pair)


def _price(term: Term, model: Model) -> float:
    weights = model[term.family]
    return math.exp(sum(weights.get(name, 0.0) * value for name, value in term.features.items()))


def _bill(a: Prepared, b: Prepared) -> _Bill:
    pair, found = terms_of(a, b)
    if a.side.sentence.words == b.side.sentence.words:
        # Their trees can still differ, by case or by a corrected head.
        return _Bill(pair, (), (), ())
    model = shipped_models("itemised")[a.model]
    prices = [_price(term, model) for term in found.terms]
    scale = saturation(math.fsum(prices))
    return _Bill(pair, found.differences, found.terms, [scale * price for price in prices])


def _receipt(bill: _Bill) -> tuple[Charge, ...]:
    """The largest charge first, and the petty ones together at the end."""
    points = [0.0] * len(bill.differences)
    for term, amount in zip(bill.terms, bill.points, strict=True):
        points[term.difference] += amount
    charges = [charge_for(bill.pair, *item) for item in zip(bill.differences, points, strict=True)]
    charges.sort(key=lambda charge: -charge.points)
    petty = [charge for charge in charges if charge.points < _PETTY and charge.kind in _PLAIN_KINDS]
    if len(petty) < 3:
        return tuple(charges)
    together = Charge(
        f"{len(petty)} small differences of wording",
        math.fsum(charge.points for charge in petty),
        tuple(sorted(i for charge in petty for i in charge.a)),
        tuple(sorted(j for charge in petty for j in charge.b)),
        "meaning",
    )
    return (*(charge for charge in charges if charge not in petty), together)


class ItemisedMethod:
    def prepare(self, sentence: Sentence, context: Context) -> Prepared:
        return read(sentence, context)

    def score(self, a: Prepared, b: Prepared, context: Context) -> Score:
        return Score(_bill(a, b).similarity)

    def match(self, a: Prepared, b: Prepared, context: Context) -> Match:
        bill = _bill(a, b)
        shares_a, shares_b = np.zeros(len(a.flow)), np.zeros(len(b.flow))
        first, second = (shares_b, shares_a) if bill.pair.swapped else (shares_a, shares_b)
        for term, amount in zip(bill.terms, bill.points, strict=True):
            first[list(term.a)] += amount / len(term.a + term.b)
            second[list(term.b)] += amount / len(term.a + term.b)
        return Match(
            bill.similarity,
            WordValues.of(a.words, a.flow[a.words], shares_a[a.words]),
            WordValues.of(b.words, b.flow[b.words], shares_b[b.words]),
            charges=_receipt(bill),
        )
