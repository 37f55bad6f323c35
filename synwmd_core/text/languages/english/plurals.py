"""The singular of a noun, by spelling alone, for words that come without a parse."""

import re

_SHORTEST_PLURAL = 4


def singular(word: str) -> str:
    """In lower case. A singular stays as it is, so that both forms of a noun meet."""
    if re.fullmatch(r"[A-Z]{2,}s", word):
        return word[:-1].casefold()
    word = word.casefold()
    if len(word) < _SHORTEST_PLURAL or not word.endswith("s") or word.endswith(("ss", "us", "is")):
        return word
    if word.endswith("ies") and len(word) > _SHORTEST_PLURAL:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes")) else word[:-1]
