"""Values compared outside English, each side read by its own conventions."""

import re
from collections.abc import Iterator
from itertools import product

from synwmd_core.pairs.differences.aligned_pair import in_order
from synwmd_core.pairs.differences.exact.numeral_certainty import NumeralPair, amounts_of, surely_differ
from synwmd_core.pairs.differences.exact.value_match import TWO_CODES, TWO_LENGTHS_OF_TIME, ValueMatch, match_of_amounts
from synwmd_core.pairs.differences.findings import SAYS_MORE, Finding
from synwmd_core.pairs.differences.sides import Sides, take_pairs
from synwmd_core.text.languages.cues import Cues
from synwmd_core.text.languages.numerals import Numeral
from synwmd_core.text.tokens import Span

_CALENDAR = ("month", "weekday")
_MOST_VALUES = 60
"""On one side. In a longer table of figures, units are not converted."""


def _is_one_family(one: Numeral, other: Numeral) -> bool:
    families = {one.family, other.family}
    return len(families) == 1 or families.isdisjoint(_CALENDAR) or families == {"month", "date part"}


def _are_in_digits(one: Numeral, other: Numeral) -> bool:
    return not (one.is_spelt or other.is_spelt)


def _count_in_digits(numerals: list[Numeral]) -> int:
    return len([numeral for numeral in numerals if not numeral.is_spelt])


def _is_surely_a_value(numeral: Numeral) -> bool:
    """A bare word for "one" is mostly an article."""
    return not numeral.is_spelt or bool(numeral.units) or numeral.family in _CALENDAR or max(numeral.values) > 1


def _is_equal(one: Numeral, other: Numeral) -> bool:
    """A unit that one side lacks, or gives only the first part of, may stand in words that are not known."""
    units_a, units_b = ({unit.partition("/")[0] for unit in numeral.units} for numeral in (one, other))
    is_one_unit = not units_a or not units_b or not units_a.isdisjoint(units_b)
    return _is_one_family(one, other) and not one.values.isdisjoint(other.values) and is_one_unit


def _converted(one: Numeral, other: Numeral) -> ValueMatch:
    """The best match among all the ways to read the two with their units."""
    matches = (match_of_amounts(first, second) for first, second in product(amounts_of(one), amounts_of(other)))
    return min(matches, default=ValueMatch.OTHER_UNIT)


def _may_be_one_hour(one: Numeral, other: Numeral) -> bool:
    """As "5 in the afternoon" and "17 Uhr" are."""
    low, high = sorted((min(one.values), min(other.values)))
    return high - low == 12 and 0 < low <= 12 and _is_one_family(one, other) and (one.units | other.units) <= {"hour"}


def _is_whole_tokens(cues: Cues, span: Span) -> bool:
    """Whether a span starts and ends where tokens do. The tokenizer may keep the last full stop with a unit."""
    words, parse = cues.words_in(span), cues.parse
    return parse.spans[words[0]][0] == span[0] and (
        parse.spans[words[-1]][1] == span[1] or parse.cleaned[span[1] :] == "."
    )


class _Comparison:
    """The numerals of a pair. ``unpaired`` has, for each side, those that have found no partner yet."""

    def __init__(self, sides: Sides) -> None:
        self.sides = sides
        self.unpaired = [
            [numeral for numeral in cues.numerals if sides.is_free(side, cues.words_in(numeral.span))]
            for side, cues in enumerate(sides.cues)
        ]

    def words(self, one: Numeral, other: Numeral) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The tokens of each, with those of its unit."""
        return self.sides.cues[0].words_in(one.whole), self.sides.cues[1].words_in(other.whole)

    def are_linked(self, one: Numeral, other: Numeral) -> bool:
        return self.sides.linked(*self.words(one, other))

    def text(self, side: int, numeral: Numeral) -> str:
        start, end = numeral.span
        return self.sides.cues[side].parse.cleaned[start:end]

    def take_agreeing(self) -> list[NumeralPair]:
        left, right = self.unpaired
        # Digits first, so that an article which also means "one" takes no number's partner.
        pairs = take_pairs(left, right, lambda x, y: _is_equal(x, y) and self.are_linked(x, y))
        pairs += take_pairs(left, right, lambda x, y: _is_equal(x, y) and _are_in_digits(x, y))
        pairs += take_pairs(left, right, _is_equal)
        if max(len(left), len(right)) <= _MOST_VALUES:
            pairs += take_pairs(left, right, lambda x, y: _converted(x, y) <= ValueMatch.LIKELY)
        return pairs

    def equality(self, one: Numeral, other: Numeral) -> Iterator[Finding]:
        """Two values are called equal only if one can stand in for the other, since the model then reads it twice."""
        is_plain = one.family == other.family == "number" and not (one.is_spelt and other.is_spelt)
        if not is_plain:
            return
        cues_a, cues_b = self.sides.cues
        span_a, span_b = (one.whole, other.whole) if one.units and other.units else (one.span, other.span)
        a, b = cues_a.words_in(span_a), cues_b.words_in(span_b)
        are_whole = _is_whole_tokens(cues_a, span_a) and _is_whole_tokens(cues_b, span_b)
        look_different = one.values.isdisjoint(other.values) or self.text(0, one) != self.text(1, other)
        if self.may_be_two_codes(one, other):
            yield self.sides.exact("quantity", "ambiguous", a, b, reason=TWO_CODES)
        elif are_whole and look_different and max(one.values | other.values) > 1:
            # 5 miles is only roughly 8 km.
            is_certain = not (one.units and other.units) or _converted(one, other) is ValueMatch.EQUAL
            yield self.sides.exact("quantity", "equal", a, b, is_certain=is_certain)

    def may_be_two_codes(self, one: Numeral, other: Numeral) -> bool:
        """Whether they are one bare number with different counts of digits, as "4.10" and "4.1" are."""
        if one.values != other.values or one.units or other.units:
            return False
        digits_a, digits_b = (re.sub("[ .,']", "", text) for text in (self.text(0, one), self.text(1, other)))
        shorter, longer = sorted((len(digits_a), len(digits_b)))
        return digits_a.isdigit() and digits_b.isdigit() and shorter != longer and longer > 2

    def disagreement(self, one: Numeral, other: Numeral, *, is_sure: bool, is_certain: bool) -> Finding:
        a, b = self.words(one, other)
        kind = "quantity" if one.family == other.family == "number" else "time"
        if self.text(0, one) == self.text(1, other) and one.values.isdisjoint(other.values):
            reason = "{a} and {b} are written alike, but the two languages read that mark differently"
            return self.sides.exact(kind, "ambiguous", a, b, reason=reason)
        if _converted(one, other) is ValueMatch.BY_THE_CALENDAR:
            return self.sides.exact(kind, "ambiguous", a, b, reason=TWO_LENGTHS_OF_TIME, is_certain=is_certain)
        # "Below zero" is a sign too.
        has_zero = any(0 in numeral.values for numerals in self.unpaired for numeral in numerals)
        differ_in_sign = max(one.values) == -max(other.values)
        may_agree = _may_be_one_hour(one, other) or (differ_in_sign and has_zero)
        return self.sides.exact(kind, "conflict", a, b, is_clear=is_sure and not may_agree, is_certain=is_certain)

    def disagreements(self) -> Iterator[Finding]:
        left, right = (list(filter(_is_surely_a_value, numerals)) for numerals in self.unpaired)
        are_the_only_ones = len(left) == len(right) == 1
        # Where one side has more in digits, the other may spell one of them in words that are not known.
        counts_agree = _count_in_digits(left) == _count_in_digits(right)
        linked = take_pairs(left, right, lambda x, y: _is_one_family(x, y) and self.are_linked(x, y))
        pairs = linked + take_pairs(left, right, lambda x, y: _are_in_digits(x, y) and _is_one_family(x, y))
        for one, other in pairs:
            is_sure = _are_in_digits(one, other) and counts_agree
            if (one, other) in linked:
                is_measure = bool(one.units and other.units) or one.family in _CALENDAR
                is_sure = is_sure or are_the_only_ones or is_measure
            is_certain = surely_differ(self.sides, one, other, pairs, unpaired=(left, right))
            yield self.disagreement(one, other, is_sure=is_sure, is_certain=is_certain)
        for side, unpaired in enumerate((left, right)):
            for numeral in unpaired:
                if not numeral.is_spelt:
                    a, b = in_order(side, self.sides.cues[side].words_in(numeral.span), ())
                    yield self.sides.finding("quantity", SAYS_MORE[side], a, b, is_clear=False)


def compare_numerals(sides: Sides) -> Iterator[Finding]:
    """What disagrees comes first, and so has the first claim on a token that holds several values."""
    comparison = _Comparison(sides)
    agreeing = comparison.take_agreeing()
    yield from comparison.disagreements()
    for one, other in agreeing:
        yield from comparison.equality(one, other)
