"""Initials, and the words that they may stand for."""

import re
from collections.abc import Iterator, Sequence

from synwmd_core.text.languages.english.phrases import word_set
from synwmd_core.text.tokens import Token

_INITIALS = re.compile(r"(?:[A-Z]\.?&?){2,8}s?")
_SKIPPED = word_set("of the and for on in to a an & - 's ' de ,")
_PREFIXES = ("non", "anti", "intra", "inter", "sub", "tele", "electro", "cardio", "gastro", "hyper", "immuno", "multi")


def initials_of(token: Token) -> str:
    """The letters of "NDAs" or "U.S."; empty for an ordinary word."""
    return re.sub("[^A-Z]", "", token.text).lower() if _INITIALS.fullmatch(token.text) else ""


def _letters(word: str) -> Iterator[str]:
    """What a word may give: "nonsteroidal" gives "n" or "ns"."""
    yield word[:1]
    for prefix in _PREFIXES:
        if word.startswith(prefix) and len(word) > len(prefix) + 2:
            yield word[0] + word[len(prefix)]
    if "-" in word.strip("-"):
        yield "".join(part[:1] for part in word.split("-"))


def spelt_out(letters: str, tokens: Sequence[Token], start: int) -> tuple[int, ...]:
    """The words from ``start`` on that have these initials, or none."""
    if tokens[start].norm in _SKIPPED or tokens[start].norm[:1] != letters[0]:
        return ()
    # How many of the letters the words so far can account for.
    reached = {0}
    for index in range(start, min(start + 3 * len(letters), len(tokens))):
        word = tokens[index].norm
        gives = [part for part in _letters(word) if part.isalpha()]
        onward = {done + len(part) for done in reached for part in gives if letters.startswith(part, done)}
        if len(letters) in onward and word not in _SKIPPED:
            return tuple(range(start, index + 1))
        is_optional = word in _SKIPPED or tokens[index - 1].norm == "-"
        reached = onward | reached if is_optional and index > start else onward
        if not reached:
            break
    return ()
