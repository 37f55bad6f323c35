"""Numbers read without knowing the language."""

import re
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from typing import NamedTuple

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
