"""Whether two unequal numerals certainly make the texts differ, where bounds and fractions cannot be read."""

from collections.abc import Sequence
from itertools import product

from synwmd_core.pairs.differences.exact import certainty
from synwmd_core.pairs.differences.exact.value_match import ValueMatch, match_of_amounts, ratio_of
from synwmd_core.pairs.differences.sides import Sides, Words
from synwmd_core.text.languages.numerals import Numeral
from synwmd_core.text.languages.records import Amount

NumeralPair = tuple[Numeral, Numeral]

_MOST_CHANGES = 12
"""Each change is set against every other, so where there are more, none is certain."""
_STEPS_ROUND = {"month": 11, "weekday": 6}
"""From the first to the last, which are neighbours too."""


def amounts_of(numeral: Numeral) -> list[Amount]:
    """Each way to read it with a unit."""
    return [Amount((value,), unit) for value, unit in product(numeral.values, numeral.units)]


def surely_differ(
    sides: Sides, one: Numeral, other: Numeral, pairs: Sequence[NumeralPair], unpaired: Sequence[Sequence[Numeral]]
) -> bool:
    """Both must be read whole and measure one thing, and nothing else may make up for their difference.

    ``pairs`` has all the unequal numerals that stand for each other, and ``unpaired`` each side's without a partner.
    """
    a, b = _words(sides, 0, one), _words(sides, 1, other)
    if len(pairs) > _MOST_CHANGES or not _are_comparable(sides, one, other):
        return False
    if certainty.is_all_else_the_same(sides, a, b):
        return True
    if _are_neighbours(one, other) and _may_have_bounds(sides, a, b):
        return False
    if one.family == "month":
        return True
    if certainty.have_other_modifiers(sides, a, b):
        return False
    for side, words in enumerate((a, b)):
        if any(certainty.is_beside(words, _words(sides, side, numeral)) for numeral in unpaired[side]):
            return False
    if any(_make_up_for(sides, (one, other), pair) for pair in pairs if pair != (one, other)):
        return False
    is_bare = one.family == "number" and not one.units
    return not _follow_from_a_third(sides, one, other) and (not is_bare or _count_one_thing(sides, a, b))


def _words(sides: Sides, side: int, numeral: Numeral) -> Words:
    return sides.cues[side].words_in(numeral.whole)


def _are_comparable(sides: Sides, one: Numeral, other: Numeral) -> bool:
    if one.family != other.family or bool(one.units) != bool(other.units):
        return False
    for cues, numeral in zip(sides.cues, (one, other), strict=True):
        # The word for minus has other uses: "au moins 16" is "at least 16".
        if min(numeral.values) < 0 and cues.parse.cleaned[numeral.span[0]].isalpha():
            return False
    if not one.units or not one.units.isdisjoint(other.units):
        return True
    readings = list(product(amounts_of(one), amounts_of(other)))
    if any(match_of_amounts(*reading) is ValueMatch.BY_THE_CALENDAR for reading in readings):
        return True
    if ratios := _ratios(one, other):
        return not any(certainty.are_roughly_equal(ratio, 1) for ratio in ratios)
    # No rate of exchange is known, so the unit alone must differ.
    return one.values == other.values


def _ratios(one: Numeral, other: Numeral) -> list[float]:
    """Of the first to the second, in each reading that has one."""
    first, second = (amounts_of(numeral) or [Amount((max(numeral.values),), "")] for numeral in (one, other))
    return [ratio for reading in product(first, second) if (ratio := ratio_of(*reading)) is not None]


def _are_neighbours(one: Numeral, other: Numeral) -> bool:
    steps = {abs(abs(first) - abs(second)) for first, second in product(one.values, other.values)}
    return 1 in steps or _STEPS_ROUND.get(one.family) in steps


def _may_have_bounds(sides: Sides, a: Words, b: Words) -> bool:
    """As "under 18" and "bis 17" have. Only a side with cues can show that there is none."""
    for cues, words in zip(sides.cues, (a, b), strict=True):
        for value in cues.values:
            if not set(value.core).isdisjoint(words):
                return value.bound is not None
    return not sides.same_surroundings(a, b, reach=2)


def _make_up_for(sides: Sides, pair: NumeralPair, further: NumeralPair) -> bool:
    """Whether the difference between two further numerals could undo that between these, or they are one value."""
    if any(certainty.is_beside(_words(sides, side, pair[side]), _words(sides, side, further[side])) for side in (0, 1)):
        return True
    return any(certainty.cancel_out(*ratios) for ratios in product(_ratios(*pair), _ratios(*further)))


def _follow_from_a_third(sides: Sides, one: Numeral, other: Numeral) -> bool:
    stated = [
        float(value)
        for cues, own in zip(sides.cues, (one, other), strict=True)
        for numeral in cues.numerals
        if numeral != own
        for value in numeral.values
        if value > 1
    ]
    if "percent" in one.units:
        stated.append(100)
    return certainty.follow_from_each_other(float(max(one.values)), float(max(other.values)), stated)


def _count_one_thing(sides: Sides, a: Words, b: Words) -> bool:
    noun_a, noun_b = certainty.counted(sides, 0, a), certainty.counted(sides, 1, b)
    if noun_a is None or noun_b is None:
        return noun_a is None and noun_b is None
    if sides.pair.is_across:
        # Links between languages are sparse, so only one that leads elsewhere speaks against it.
        return sides.linked([noun_a], [noun_b]) or not (sides.partners(0, [noun_a]) or sides.partners(1, [noun_b]))
    return sides.are_alike(noun_a, noun_b)
