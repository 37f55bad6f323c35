"""Numbers by value, so that "3" equals "three" and "2.5 million" equals "2,500,000"."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from synwmd_core.text.tokens import Token

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_CARDINALS = {word: value for value, word in enumerate(_SMALL.split())} | {
    word: 10 * value for value, word in enumerate(_TENS.split(), start=2)
}
_IRREGULAR_ORDINALS = {"first": 1, "second": 2, "third": 3, "fifth": 5, "eighth": 8, "ninth": 9, "twelfth": 12}
_ORDINALS = {re.sub("y$", "ie", word) + "th": value for word, value in _CARDINALS.items()} | _IRREGULAR_ORDINALS
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_SCALES |= {"mn": 10**6, "bn": 10**9}
_SUFFIXES = _SCALES | {"k": 10**3}
_DIGITS = re.compile(r"([-−+]?)(\d{1,3}(?:,\d{3})+|\d*)(\.\d+)?(?:-?(st|nd|rd|th|k|mn|bn|[mb]illion))?")


class Number(NamedTuple):
    words: tuple[int, ...]
    value: Decimal | str
    """The spelling, for what holds digits but is no plain number: a time, a date, a code."""


def _in_digits(word: str) -> Decimal | None:
    found = _DIGITS.fullmatch(word)
    if not found or not (found[2] or found[3]):
        return None
    value = Decimal(found[2].replace(",", "") + (found[3] or ""))
    if found[4] in _SUFFIXES:
        value *= _SUFFIXES[found[4]]
    return value.copy_negate() if found[1] in ("-", "−") else value


def _in_words(token: Token) -> int | None:
    """Not the pronoun "one", the noun "second" or the adverb "first"."""
    word = token.norm
    if word == "one":
        return 1 if token.dep in ("nummod", "compound", "quantmod") or token.pos == "NUM" else None
    if word in ("first", "second") and (token.pos in ("NOUN", "ADV") or token.dep in ("dobj", "npadvmod")):
        return None
    if "-" in word:
        tens, _, unit = word.partition("-")
        rest = _CARDINALS.get(unit) or _ORDINALS.get(unit)
        return _CARDINALS[tens] + rest if rest and rest < 10 and _CARDINALS.get(tens, 0) >= 20 else None
    return _CARDINALS.get(word, _ORDINALS.get(word))


def _read_on(tokens: Sequence[Token], start: int, first: Decimal) -> Number:
    """The number that opens at ``start``, with the words that continue it: "two hundred and forty-one"."""
    total, group, last, end = Decimal(0), first, tokens[start].norm, start + 1
    while end < len(tokens):
        joiner = tokens[end].norm == "-" or (tokens[end].norm == "and" and last in _SCALES)
        following = end + joiner
        if following == len(tokens):
            break
        word = tokens[following].norm
        small = _CARDINALS.get(word) or _ORDINALS.get(word)
        if word in _SCALES and tokens[end].norm != "and" and _SCALES[word] > _SCALES.get(last, 0):
            group *= _SCALES[word]
            if _SCALES[word] >= 1000:
                total, group = total + group, Decimal(0)
        elif small and (last in _SCALES or (small < 10 and _CARDINALS.get(last, 0) >= 20)):
            group += small
        else:
            break
        last, end = word, following + 1
    return Number(tuple(range(start, end)), first if end == start + 1 else total + group)


def find_numbers(tokens: Sequence[Token]) -> Iterator[Number]:
    index = 0
    while index < len(tokens):
        word = tokens[index].norm
        has_digits = not word.isalpha() and any(character.isdigit() for character in word)
        value = _in_digits(word) if has_digits else _SCALES.get(word, _in_words(tokens[index]))
        if word == "one" and index and tokens[index - 1].norm == "no":
            value = None
        if value is not None:
            number = _read_on(tokens, index, Decimal(value))
            yield number
            index = number.words[-1]
        elif has_digits:
            yield Number((index,), word)
        index += 1
