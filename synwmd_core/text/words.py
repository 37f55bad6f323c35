"""Which tokens are words, and which of them take part in a score."""

import unicodedata
from collections.abc import Set

from synwmd_core.text.tokens import Parse


def is_word(text: str) -> bool:
    """Letters, digits and the symbols that carry meaning ($, %, <, emoji) make a word; punctuation does not."""
    return text.isalnum() or any(
        character.isalnum()
        or character in "%&"
        or (unicodedata.category(character) in ("Sc", "Sm", "So") and character not in "~|")
        for character in text
    )


def taking_part(parse: Parse, drop_punctuation: bool, stops: Set[str] = frozenset()) -> list[int]:
    """Indices of the tokens that are scored. A sentence of nothing but ``stops`` keeps them."""
    kept = [index for index, token in enumerate(parse.tokens) if token.is_word or not drop_punctuation]
    if stops and not only_stop_words(parse, stops):
        return [index for index in kept if parse.tokens[index].norm not in stops]
    return kept


def only_stop_words(parse: Parse, stops: Set[str]) -> bool:
    return all(token.norm in stops for token in parse.tokens if token.is_word)
