"""Numbers by value, so that "3" equals "three" and "2.5 million" equals "2,500,000"."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from text_to_num import alpha2digit

from synwmd_core.text.languages.records import Number
from synwmd_core.text.tokens import Token, norm_at

SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
SCALES |= {"mn": 10**6, "bn": 10**9}
_SUFFIXES = SCALES | {"k": 10**3}
_DIGITS = re.compile(
    r"(?P<sign>[-−+]?)(?P<whole>\d{1,3}(?:,\d{3})+|\d*)(?P<decimals>\.\d+)?"
    r"(?:-?(?P<suffix>st|nd|rd|th|k|mn|bn|[mb]illion))?"
)
_MOST_WORDS = 16


class _Value(NamedTuple):
    value: Decimal
    is_ordinal: bool


def _in_digits(word: str) -> _Value | None:
    found = _DIGITS.fullmatch(word)
    if not found or not (found["whole"] or found["decimals"]):
        return None
    value = Decimal(found["whole"].replace(",", "") + (found["decimals"] or ""))
    if found["suffix"] in _SUFFIXES:
        value *= _SUFFIXES[found["suffix"]]
    if found["sign"] in ("-", "−"):
        value = value.copy_negate()
    return _Value(value, is_ordinal=found["suffix"] in ("st", "nd", "rd", "th"))


@lru_cache(maxsize=50_000)
def _in_words(words: str) -> _Value | None:
    # "Hundreds" is no amount.
    if words.endswith("s"):
        return None
    return _in_digits(alpha2digit(words, "en", threshold=0))


def _is_other_word(tokens: Sequence[Token], index: int) -> bool:
    """The pronoun "one", the noun "second" and the adverb "first"."""
    token = tokens[index]
    if token.norm == "one":
        is_counting = token.dep in ("nummod", "compound", "quantmod") or token.pos == "NUM"
        return not is_counting or norm_at(tokens, index - 1) == "no"
    if token.norm in ("first", "second") and norm_at(tokens, index + 1) != "of":
        return token.pos in ("NOUN", "ADV") or token.dep in ("dobj", "npadvmod")
    return False


def _spelt(tokens: Sequence[Token], start: int) -> Number | None:
    """The longest run of words that is one number: "two hundred and forty-one"."""
    found = None
    words = ""
    for end in range(start, min(start + _MOST_WORDS, len(tokens))):
        word = tokens[end].norm
        if word != "-":
            words += f" {word}"
        if found and word in ("-", "and", "point"):
            continue
        is_unit = found is not None and word == "second" and tokens[end].pos == "NOUN"
        if is_unit or not word.replace("-", "").isalpha():
            break
        read = _in_words(words.strip())
        if read is None:
            break
        found = Number(tuple(range(start, end + 1)), read.value, read.is_ordinal)
    return found


def _scaled(tokens: Sequence[Token], number: Number) -> Number:
    """The number with the words that multiply it: "2.5 million", "two dozen"."""
    if isinstance(number.value, str):
        return number
    following = number.words[-1] + 1
    next_word = norm_at(tokens, following)
    if re.fullmatch(r"0[0-9]{2}", next_word) and number.value == int(number.value) > 0:
        # "880 000"
        return _scaled(tokens, Number((*number.words, following), Decimal(f"{number.value}{next_word}")))
    if next_word == "-":
        following += 1
    scale = SCALES.get(norm_at(tokens, following))
    if number.is_ordinal or scale is None:
        return number
    return _scaled(tokens, Number(tuple(range(number.words[0], following + 1)), number.value * scale))


def _number_at(tokens: Sequence[Token], index: int) -> Number | None:
    word = tokens[index].norm
    if not word.isalpha() and any(map(str.isdigit, word)):
        read = _in_digits(word)
        return Number((index,), read.value, read.is_ordinal) if read else Number((index,), word)
    if word == "dozen":
        return Number((index,), Decimal(12))
    return _spelt(tokens, index)


def find_numbers(tokens: Sequence[Token]) -> Iterator[Number]:
    first_free = 0
    for index in range(len(tokens)):
        if index < first_free or _is_other_word(tokens, index):
            continue
        if number := _number_at(tokens, index):
            number = _scaled(tokens, number)
            first_free = number.words[-1] + 1
            yield number
