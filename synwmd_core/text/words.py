"""Which tokens are words, and which of them take part in a score."""

import math
import re
import unicodedata
from collections.abc import Set
from functools import lru_cache

from synwmd_core.text.language import ENGLISH, Language
from synwmd_core.text.tokens import Parse, Token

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


def is_name(token: Token) -> bool:
    return token.pos == "PROPN" and not token.text.islower()


@lru_cache(maxsize=100_000)
def zipf(word: str, language: Language = ENGLISH) -> float:
    """How common the word is: 0 if unknown, 3 for once in a million words, 6 for once in a thousand."""
    from wordfreq import available_languages, get_frequency_dict, zipf_frequency

    if language == ENGLISH:
        return float(zipf_frequency(word, "en"))
    # Looked up directly: the word is a token already, and wordfreq's tokenizers for some languages are extras.
    code = language.frequency_code or language.code
    frequencies = get_frequency_dict(code, "small") if code in available_languages("small") else {}
    frequency = frequencies.get(word.casefold().strip("'"), 1e-9)
    return 9 + math.log10(frequency)


def taking_part(parse: Parse, drop_punctuation: bool, stops: Set[str] = frozenset()) -> list[int]:
    """Indices of the tokens that are scored. A sentence of nothing but ``stops`` keeps them."""
    kept = [index for index, token in enumerate(parse.tokens) if token.is_word or not drop_punctuation]
    if stops and not only_stop_words(parse, stops):
        return [index for index in kept if parse.tokens[index].norm not in stops]
    return kept


def only_stop_words(parse: Parse, stops: Set[str]) -> bool:
    return all(token.norm in stops for token in parse.tokens if token.is_word)
