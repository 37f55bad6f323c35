"""Which tokens are words, and which of them take part in a score."""

import re
import unicodedata
from collections.abc import Set
from functools import lru_cache

from synwmd_core.text.tokens import Parse

_EMOTICON = re.compile(r"[:;]'?-?[()]+")


def is_word(text: str) -> bool:
    """Letters, digits and the symbols that carry meaning ($, %, <, emoji) make a word; punctuation does not."""
    if text.isalnum() or _EMOTICON.fullmatch(text):
        return True
    return any(
        character.isalnum()
        or character in "%&"
        or (unicodedata.category(character) in ("Sc", "Sm", "So") and character not in "~|©®™")
        for character in text
    )


@lru_cache(maxsize=100_000)
def zipf(word: str) -> float:
    """How common the word is in English: 0 if unknown, 3 for once in a million words, 6 for once in a thousand."""
    from wordfreq import zipf_frequency

    return float(zipf_frequency(word, "en"))


def taking_part(parse: Parse, drop_punctuation: bool, stops: Set[str] = frozenset()) -> list[int]:
    """Indices of the tokens that are scored. A sentence of nothing but ``stops`` keeps them."""
    kept = [index for index, token in enumerate(parse.tokens) if token.is_word or not drop_punctuation]
    if stops and not only_stop_words(parse, stops):
        return [index for index in kept if parse.tokens[index].norm not in stops]
    return kept


def only_stop_words(parse: Parse, stops: Set[str]) -> bool:
    return all(token.norm in stops for token in parse.tokens if token.is_word)
