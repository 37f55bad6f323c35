"""Values compared outside English, each side read by its own conventions."""

import re
from collections.abc import Iterator
from itertools import product

from synwmd_core.pairs.differences.exact.value_match import ValueMatch, match_of_amounts
from synwmd_core.pairs.differences.findings import SAYS_MORE, Finding
from synwmd_core.pairs.differences.sides import Sides, in_order, take_pairs
from synwmd_core.text.languages.cues import Cues
from synwmd_core.text.languages.numerals import Numeral
from synwmd_core.text.languages.records import Amount
from synwmd_core.text.tokens import Span

_CALENDAR = ("month", "weekday")
_MOST_VALUES = 60
"""A side. In a longer table of figures, units are not converted."""


def _is_one_family(x: Numeral, y: Numeral) -> bool:
    families = {x.family, y.family}
    return len(families) == 1 or families.isdisjoint(_CALENDAR) or families == {"month", "date part"}


def _is_equal(x: Numeral, y: Numeral) -> bool:
    """A unit that one side lacks, or gives only the first part of, may stand in words that are not known."""
    units = [{unit.partition("/")[0] for unit in own.units} for own in (x, y)]
    is_one_unit = not all(units) or not units[0].isdisjoint(units[1])
    return _is_one_family(x, y) and not x.values.isdisjoint(y.values) and is_one_unit


def _converted(x: Numeral, y: Numeral) -> ValueMatch:
    one, other = ([Amount((value,), unit) for value, unit in product(own.values, own.units)] for own in (x, y))
    return min((match_of_amounts(*pair) for pair in product(one, other)), default=ValueMatch.OTHER_UNIT)


def _is_hour(x: Numeral, y: Numeral) -> bool:
    """ "5 in the afternoon" and "17 Uhr"."""
    low, high = sorted((min(x.values), min(y.values)))
    return high - low == 12 and 0 < low <= 12 and _is_one_family(x, y) and (x.units | y.units) <= {"hour"}


def _is_whole_tokens(cues: Cues, span: Span) -> bool:
    """The tokenizer may keep the last full stop with a unit."""
    words, parse = cues.words_in(span), cues.parse
    return parse.spans[words[0]][0] == span[0] and (
        parse.spans[words[-1]][1] == span[1] or parse.cleaned[span[1] :] == "."
    )


class _Comparison:
    def __init__(self, sides: Sides) -> None:
        self.sides = sides
        self.left = [
            [x for x in cues.numerals if sides.is_free(side, cues.words_in(x.span))]
            for side, cues in enumerate(sides.cues)
        ]

    def words(self, x: Numeral, y: Numeral) -> tuple[tuple[int, ...], tuple[int, ...]]:
        return self.sides.cues[0].words_in(x.whole), self.sides.cues[1].words_in(y.whole)

    def are_linked(self, x: Numeral, y: Numeral) -> bool:
        return self.sides.linked(*self.words(x, y))

    def text(self, side: int, span: Span) -> str:
        return self.sides.cues[side].parse.cleaned[slice(*span)]

    def agreeing(self) -> list[tuple[Numeral, Numeral]]:
        left, right = self.left
        # Digits first, so that an article which also means "one" takes no number's partner.
        pairs = take_pairs(left, right, lambda x, y: _is_equal(x, y) and self.are_linked(x, y))
        pairs += take_pairs(left, right, lambda x, y: _is_equal(x, y) and not (x.is_spelt or y.is_spelt))
        pairs += take_pairs(left, right, _is_equal)
        if max(len(left), len(right)) <= _MOST_VALUES:
            pairs += take_pairs(left, right, lambda x, y: _converted(x, y) <= ValueMatch.LIKELY)
        return pairs

    def equality(self, x: Numeral, y: Numeral) -> Iterator[Finding]:
        """Only where one can stand in for the other, since the model then reads the same on both sides."""
        spans = (x.whole, y.whole) if x.units and y.units else (x.span, y.span)
        a, b = (cues.words_in(span) for cues, span in zip(self.sides.cues, spans, strict=True))
        is_whole = all(map(_is_whole_tokens, self.sides.cues, spans))
        is_plain = x.family == y.family == "number" and not (x.is_spelt and y.is_spelt)
        is_unlike = not x.values & y.values or self.text(0, x.span) != self.text(1, y.span)
        codes = [re.sub("[ .,']", "", self.text(side, own.span)) for side, own in enumerate((x, y))]
        are_codes = x.values == y.values and not (x.units or y.units) and all(map(str.isdigit, codes))
        if are_codes and is_plain and len(codes[0]) != len(codes[1]) and max(map(len, codes)) > 2:
            reason = "{a} and {b} are one number, but would be two different codes"
            yield self.sides.exact("quantity", "ambiguous", a, b, reason)
        elif is_whole and is_plain and is_unlike and max(x.values | y.values) > 1:
            yield self.sides.exact("quantity", "equal", a, b)

    def disagreement(self, x: Numeral, y: Numeral, is_sure: bool) -> Finding:
        sides, (a, b) = self.sides, self.words(x, y)
        kind = "quantity" if x.family == y.family == "number" else "time"
        if self.text(0, x.span) == self.text(1, y.span) and x.values.isdisjoint(y.values):
            reason = "{a} and {b} are written alike, but the two languages read that mark differently"
            return sides.exact(kind, "ambiguous", a, b, reason)
        if _converted(x, y) is ValueMatch.BY_THE_CALENDAR:
            return sides.exact(kind, "ambiguous", a, b, "{a} and {b} are not always the same length of time")
        # "Below zero" is a sign too.
        has_zero = any(0 in own.values for side in self.left for own in side)
        is_sign = max(x.values) == -max(y.values)
        return sides.exact(kind, "conflict", a, b, is_clear=is_sure and not (_is_hour(x, y) or (is_sign and has_zero)))

    def disagreements(self) -> Iterator[Finding]:
        # A word for "one" is mostly an article, and other number words may be no numbers either.
        left, right = (
            [x for x in own if not x.is_spelt or x.units or x.family in _CALENDAR or max(x.values) > 1]
            for own in self.left
        )
        is_sole = len(left) == len(right) == 1
        in_digits = [sum(not x.is_spelt for x in own) for own in (left, right)]
        for x, y in take_pairs(left, right, lambda x, y: _is_one_family(x, y) and self.are_linked(x, y)):
            is_measure = bool(x.units and y.units) or x.family in _CALENDAR
            are_digits = not (x.is_spelt or y.is_spelt) and in_digits[0] == in_digits[1]
            yield self.disagreement(x, y, is_sole or is_measure or are_digits)
        for x, y in take_pairs(left, right, lambda x, y: not (x.is_spelt or y.is_spelt) and _is_one_family(x, y)):
            yield self.disagreement(x, y, in_digits[0] == in_digits[1])
        for side, own in enumerate((left, right)):
            for words in (self.sides.cues[side].words_in(x.span) for x in own if not x.is_spelt):
                yield self.sides.finding("quantity", SAYS_MORE[side], *in_order(side, words, ()), is_clear=False)


def compare_numerals(sides: Sides) -> Iterator[Finding]:
    """What disagrees comes first, and so has the first claim on a token that holds several values."""
    comparison = _Comparison(sides)
    agreeing = comparison.agreeing()
    yield from comparison.disagreements()
    for x, y in agreeing:
        yield from comparison.equality(x, y)
