"""Numbers compared without knowing the language: all that can be said exactly of text that has no rules."""

import re
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from itertools import zip_longest
from typing import NamedTuple

from synwmd_core.differences.findings import Finding
from synwmd_core.text.tokens import Parse

_NUMBER = re.compile(r"\d{1,3}(?:[ .,']\d{3})+(?!\d)(?:[.,]\d+)?|\d+(?:[.,]\d+)?")
_UNIT = re.compile(r" ?([^\W\d_]{1,3}|万|亿)(?![^\W\d_])")
_MYRIADS = {"万": 10**4, "亿": 10**8}


class Numeral(NamedTuple):
    values: frozenset[Decimal]
    """Each way in which it can be read."""
    words: tuple[int, ...]
    text: str
    unit: str = ""
    is_spelt: bool = False
    """A word such as "ein" or "un" may be no number at all, so it never makes a certain conflict."""


def _readings(digits: str, decimal_mark: str) -> Iterator[Decimal]:
    parts = re.split(r"[ .,']", digits)
    if len(parts) == 1 or (len(parts[-1]) == 3 and digits[-4] != decimal_mark):
        yield Decimal("".join(parts))
    else:
        yield Decimal(f"{''.join(parts[:-1])}.{parts[-1]}")


def numerals_in(parse: Parse) -> list[Numeral]:
    from text_to_num import text2num

    found = []
    for match in _NUMBER.finditer(parse.cleaned):
        words = tuple(i for i, (start, end) in enumerate(parse.spans) if start < match.end() and match.start() < end)
        values = set(_readings(match[0], parse.language.decimal_mark))
        values |= {value * _MYRIADS.get(parse.cleaned[match.end() : match.end() + 1], 1) for value in values}
        unit = _UNIT.match(parse.cleaned, match.end())
        found.append(Numeral(frozenset(values), words, match[0], unit[1].lower() if unit else ""))
    for index, token in enumerate(parse.tokens):
        # It knows a few languages, and refuses both other languages and other words.
        with suppress(ValueError):
            if token.norm.isalpha():
                value = Decimal(text2num(token.norm, parse.language.code))
                found.append(Numeral(frozenset({value}), (index,), token.text, is_spelt=True))
    return found


def _may_agree(one: Numeral, other: Numeral) -> bool:
    """Also 5 pm and 17 Uhr, or 1 g and 1000 mg: where the units differ, nothing here can tell."""
    if one.values & other.values:
        return True
    low, high = sorted((min(one.values), min(other.values)))
    is_scaled = low > 0 and (high / low).normalize().as_tuple().digits == (1,)
    is_hour = high - low == 12 and high <= 24 and bool({one.unit, other.unit} & {"pm", "p"})
    return is_hour or (is_scaled and one.unit != other.unit and bool(one.unit and other.unit))


def compare_numerals(a: Parse, b: Parse, names: tuple[str, str] = ("A", "B")) -> list[Finding]:
    """The numbers that the other text lacks, paired in their order. One in words counts only as the sole leftover."""
    left = [numerals_in(a), numerals_in(b)]
    for agree in (lambda x, y: x.values & y.values, _may_agree):
        for one in list(left[0]):
            if other := next((other for other in left[1] if agree(one, other)), None):
                left[0].remove(one)
                left[1].remove(other)
    found = []
    left = [[numeral for numeral in own if not numeral.is_spelt or min(numeral.values) > 1] for own in left]
    if list(map(len, left)) != [1, 1]:
        left = [[numeral for numeral in own if not numeral.is_spelt] for own in left]
    for x, y in zip_longest(*left):
        if x and y:
            said = sorted(zip(names, (x.text, y.text), strict=True))
            reason = " where ".join(f"{name} says “{text}”" for name, text in said)
            is_certain = not (x.is_spelt or y.is_spelt)
            found.append(
                Finding("quantity", "conflict" if is_certain else "ambiguous", x.words, y.words, reason, is_certain)
            )
        else:
            reason = f"Only {names[x is None]} has the number “{(x or y).text}”"
            found.append(Finding("quantity", "ambiguous", x.words if x else (), y.words if y else (), reason, False))
    return found
