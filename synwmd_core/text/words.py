"""Which tokens are words, and which of them take part in a score."""

import unicodedata
from functools import cache

from synwmd_core.text.tokens import Parse

NEGATIONS = frozenset(
    {
        "not",
        "no",
        "never",
        "nobody",
        "none",
        "nothing",
        "nowhere",
        "neither",
        "nor",
        "noone",
        "cannot",
        "without",
    }
)


def is_word(text: str) -> bool:
    """Letters, digits and the symbols that carry meaning ($, %, <, emoji) make a word; punctuation does not."""
    return text.isalnum() or any(
        character.isalnum()
        or character in "%&"
        or (unicodedata.category(character) in ("Sc", "Sm", "So") and character not in "~|")
        for character in text
    )


@cache
def stop_words() -> frozenset[str]:
    """spaCy's English list, less its numbers and the negations: both change what a sentence says."""
    from spacy.lang.en.lex_attrs import like_num
    from spacy.lang.en.stop_words import STOP_WORDS

    return frozenset(word for word in STOP_WORDS if not like_num(word)) - NEGATIONS


def taking_part(parse: Parse, drop_punctuation: bool, drop_stop_words: bool) -> list[int]:
    """Indices of the tokens that are scored. A sentence of nothing but stop words keeps them."""
    kept = [index for index, token in enumerate(parse.tokens) if token.is_word or not drop_punctuation]
    if drop_stop_words and not only_stop_words(parse):
        stops = stop_words()
        return [index for index in kept if parse.tokens[index].norm not in stops]
    return kept


def only_stop_words(parse: Parse) -> bool:
    stops = stop_words()
    return all(token.norm in stops for token in parse.tokens if token.is_word)
