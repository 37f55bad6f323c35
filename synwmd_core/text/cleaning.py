"""Evens out the ways of typing one text, and keeps the way back to the characters as typed."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

_PLAIN = str.maketrans("‘’‚ʼ´“”„‐‑", "'''''\"\"\"--")
_JOINER = "\u200d"


class Cleaned(NamedTuple):
    text: str
    starts: Sequence[int]
    """For each character of ``text``, where it starts in the original."""
    ends: Sequence[int]


def clean(text: str) -> Cleaned:
    """Plain quotes, composed accents, single spaces, and no invisible characters."""
    if text.isascii() and text.isprintable() and "  " not in text and text == text.strip():
        return Cleaned(text, range(len(text)), range(1, len(text) + 1))
    characters: list[str] = []
    starts: list[int] = []
    ends: list[int] = []
    for position, character in enumerate(text.translate(_PLAIN)):
        category = unicodedata.category(character)
        after_word = bool(characters) and characters[-1] != " "
        if character.isspace() or category == "Cc":
            if not after_word:
                continue
            character = " "
        elif category == "Cf" and not (character == _JOINER and after_word):
            continue
        elif category == "Mn" and after_word:
            composed = unicodedata.normalize("NFC", characters[-1] + character)
            if len(composed) == 1:
                characters[-1], ends[-1] = composed, position + 1
                continue
        characters.append(character)
        starts.append(position)
        ends.append(position + 1)
    return Cleaned("".join(characters).rstrip(" "), starts, ends)
