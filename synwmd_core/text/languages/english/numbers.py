"""Numbers by value, so that "3" equals "three" and "2.5 million" equals "2,500,000"."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache

from text_to_num import alpha2digit

from synwmd_core.text.languages.records import Number
from synwmd_core.text.tokens import Token, norm_at

SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
SCALES |= {"mn": 10**6, "bn": 10**9}
_SUFFIXES = SCALES | {"k": 10**3}
_DIGITS = re.compile(r"([-−+]?)(\d{1,3}(?:,\d{3})+|\d*)(\.\d+)?(?:-?(st|nd|rd|th|k|mn|bn|[mb]illion))?")
_MOST_WORDS = 16


def _in_digits(word: str) -> tuple[Decimal, bool] | None:
    found = _DIGITS.fullmatch(word)
    if not found or not (found[2] or found[3]):
        return None
    value = Decimal(found[2].replace(",", "") + (found[3] or ""))
    if found[4] in _SUFFIXES:
        value *= _SUFFIXES[found[4]]
    return value.copy_negate() if found[1] in ("-", "−") else value, found[4] in ("st", "nd", "rd", "th")


@lru_cache(maxsize=50_000)
def _in_words(words: str) -> tuple[Decimal, bool] | None:
    """Not "hundreds", which is no amount."""
    return None if words.endswith("s") else _in_digits(alpha2digit(words, "en", 0))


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
    found, words = None, ""
    for end in range(start, min(start + _MOST_WORDS, len(tokens))):
        word = tokens[end].norm
        words += "" if word == "-" else f" {word}"
        if found and word in ("-", "and", "point"):
            continue
        is_unit = found is not None and word == "second" and tokens[end].pos == "NOUN"
        if is_unit or not word.replace("-", "").isalpha() or not (read := _in_words(words.strip())):
            break
        found = Number(tuple(range(start, end + 1)), *read)
    return found


def _scaled(tokens: Sequence[Token], number: Number) -> Number:
    """With the words that multiply it: "2.5 million", "two dozen"."""
    if (
        re.fullmatch(r"0[0-9]{2}", group := norm_at(tokens, number.words[-1] + 1))
        and isinstance(number.value, Decimal)
        and number.value == int(number.value) > 0
    ):
        # "880 000"
        return _scaled(tokens, Number((*number.words, number.words[-1] + 1), Decimal(f"{number.value}{group}")))
    following = number.words[-1] + 1 + (norm_at(tokens, number.words[-1] + 1) == "-")
    if isinstance(number.value, str) or number.is_ordinal or (scale := SCALES.get(norm_at(tokens, following))) is None:
        return number
    return _scaled(tokens, Number(tuple(range(number.words[0], following + 1)), number.value * scale))


def find_numbers(tokens: Sequence[Token]) -> Iterator[Number]:
    free = 0
    for index, token in enumerate(tokens):
        word = token.norm
        if index < free or _is_other_word(tokens, index):
            continue
        if not word.isalpha() and any(map(str.isdigit, word)):
            number: Number | None = Number((index,), *(_in_digits(word) or (word, False)))
        else:
            number = Number((index,), Decimal(12)) if word == "dozen" else _spelt(tokens, index)
        if number:
            yield (number := _scaled(tokens, number))
            free = number.words[-1] + 1
