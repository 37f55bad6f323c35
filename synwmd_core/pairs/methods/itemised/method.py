"""``ItemisedMethod``: prices the terms of a pair, and lists the charges."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from synwmd_core.pairs.analysis.sentence import Sentence
from synwmd_core.pairs.differences.analysis import PairAnalysis
from synwmd_core.pairs.differences.findings import Finding
from synwmd_core.pairs.explanation import FULL_MARKS, Charge, Match, WordValues
from synwmd_core.pairs.methods.base import Context, Score
from synwmd_core.pairs.methods.itemised.features import Prepared, prepare
from synwmd_core.pairs.methods.itemised.items import charge_for
from synwmd_core.pairs.methods.itemised.terms import Term, Terms
from synwmd_core.support.coefficients import Model, shipped_models

_PETTY = 0.05
"""In points. Three or more charges of wording under this are listed as one."""
_PLAIN_KINDS = ("meaning", "unmatched")


class _PricedTerms(NamedTuple):
    pair: PairAnalysis
    differences: Sequence[Finding]
    terms: Sequence[Term]
    points: Sequence[float]
    """For each term, its price after saturation."""

    @property
    def similarity(self) -> float:
        return max(0.0, 1 - math.fsum(self.points) / FULL_MARKS)


def saturation(total: float) -> float:
    """What all charges are multiplied by: their sum becomes T / √(1 + (T/5)²), which rises for ever towards 5."""
    return float((1 + (total / FULL_MARKS) ** 2) ** -0.5)


def terms_of(a: Prepared, b: Prepared, context: Context) -> Terms:
    return Terms(a, b, context.analysis_of_inputs(a.side, b.side))


def _price(term: Term, model: Model) -> float:
    weights = model[term.family]
    return math.exp(sum(weights.get(name, 0.0) * value for name, value in term.features.items()))


def _priced(a: Prepared, b: Prepared, context: Context) -> _PricedTerms:
    found = terms_of(a, b, context)
    if a.side.sentence.words == b.side.sentence.words:
        # The same words cost nothing, although their trees can differ, by case or by a corrected head.
        return _PricedTerms(found.pair, differences=(), terms=(), points=())
    model = shipped_models("itemised")[a.model]
    prices = [_price(term, model) for term in found.terms]
    scale = saturation(math.fsum(prices))
    return _PricedTerms(found.pair, found.differences, found.terms, points=[scale * price for price in prices])


def _charges(priced: _PricedTerms) -> tuple[Charge, ...]:
    """One charge for each difference: the largest first, and the petty ones together at the end."""
    points = [0.0] * len(priced.differences)
    for term, amount in zip(priced.terms, priced.points, strict=True):
        points[term.difference] += amount
    charges = [charge_for(priced.pair, found, amount) for found, amount in zip(priced.differences, points, strict=True)]
    charges.sort(key=lambda charge: -charge.points)
    petty = [charge for charge in charges if charge.points < _PETTY and charge.kind in _PLAIN_KINDS]
    if len(petty) < 3:
        return tuple(charges)
    together = Charge(
        reason=f"{len(petty)} small differences of wording",
        points=math.fsum(charge.points for charge in petty),
        a=tuple(sorted(i for charge in petty for i in charge.a)),
        b=tuple(sorted(j for charge in petty for j in charge.b)),
        kind="meaning",
    )
    return (*(charge for charge in charges if charge not in petty), together)


class ItemisedMethod:
    """The similarity is 1 − (the sum of the charges) / 5."""

    def prepare(self, sentence: Sentence, context: Context) -> Prepared:
        return prepare(sentence, context)

    def score(self, a: Prepared, b: Prepared, context: Context) -> Score:
        return Score(_priced(a, b, context).similarity)

    def match(self, a: Prepared, b: Prepared, context: Context) -> Match:
        priced = _priced(a, b, context)
        shares_a, shares_b = np.zeros(len(a.flow)), np.zeros(len(b.flow))
        first_side, second_side = priced.pair.as_given(shares_a, shares_b)
        for term, amount in zip(priced.terms, priced.points, strict=True):
            each_word = amount / len(term.a + term.b)
            first_side[list(term.a)] += each_word
            second_side[list(term.b)] += each_word
        return Match(
            priced.similarity,
            WordValues.of(a.words, a.flow[a.words], shares_a[a.words]),
            WordValues.of(b.words, b.flow[b.words], shares_b[b.words]),
            charges=_charges(priced),
        )
