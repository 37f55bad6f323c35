"""The form of a sentence in which values are looked for."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from synwmd_core.text.languages.english.values.units import SI_SYMBOL, SIMPLE_UNIT, marked
from synwmd_core.text.languages.records import Number
from synwmd_core.text.tokens import Token


def _is_symbol(token: Token, before: str) -> bool:
    """Whether it is a unit's symbol whose case matters: after a number, and not in the table of units."""
    symbol = _symbol_of(token)
    is_placed = before[-1:].isdigit() or before == "/"
    is_listed = symbol.islower() and re.fullmatch(SIMPLE_UNIT, symbol)
    return is_placed and bool(SI_SYMBOL.fullmatch(symbol)) and not is_listed and symbol != "pm"


def _symbol_of(token: Token) -> str:
    """The micro sign becomes the Greek letter."""
    return token.text.replace("µ", "μ").rstrip(".")


def _plain(token: Token, number: Number | None) -> str:
    """The token in lower case, or in digits the ``number`` that begins with it."""
    if number is None or isinstance(number.value, str):
        return token.norm
    # Digits stay as they are, since a date needs its zeros.
    if len(number.words) == 1 and token.norm.isdigit():
        return token.norm
    return f"{number.value:f}th" if number.is_ordinal else f"{number.value:f}"


class NumeralText:
    """A sentence in lower case with spaces between its tokens, and with every number in plain digits."""

    def __init__(self, tokens: Sequence[Token], numbers: Sequence[Number]) -> None:
        self.tokens = tokens
        opening = {number.words[0]: number for number in numbers}
        is_shouted = "".join(token.text for token in tokens).isupper() and len(tokens) > 3
        parts: list[str] = []
        self._words: list[tuple[int, ...]] = []
        for index, token in enumerate(tokens):
            is_inside_a_number = self._words and index <= self._words[-1][-1]
            if is_inside_a_number:
                continue
            number = opening.get(index)
            if parts and not is_shouted and _is_symbol(token, before=parts[-1]):
                parts.append(marked(_symbol_of(token)))
            else:
                parts.append(_plain(token, number))
            self._words.append(number.words if number else (index,))
        self._starts = [0, *accumulate(len(part) + 1 for part in parts)]
        # The tokenizer keeps the full stop of "1 g." with the letter.
        self.text = re.sub(r"(?<=\d [ghlms])\.", " ", " ".join(parts))

    def words_in(self, start: int, end: int) -> tuple[int, ...]:
        """The tokens that a stretch of ``text`` stands for."""
        parts = self._words[bisect_right(self._starts, start) - 1 : bisect_left(self._starts, end)]
        return tuple(word for words in parts for word in words)

    def find(self, pattern: re.Pattern[str]) -> Iterator[tuple[re.Match[str], tuple[int, ...]]]:
        return ((found, self.words_in(*found.span())) for found in pattern.finditer(self.text))

    def claim(self, found: re.Match[str]) -> None:
        """Hide the match from later patterns."""
        self.text = self.text[: found.start()] + "_" * len(found[0]) + self.text[found.end() :]


def whole_tokens(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{pattern})(?!\S)")
