"""Which language a word belongs to, by how common it is in each. Figures are on the scale of ``words.zipf``."""

import math
from collections.abc import Iterable
from functools import cache

from synwmd_core.text.language import Language
from synwmd_core.text.words import zipf

_RARE = {"small": 3.0, "large": 2.0}
"""For each of wordfreq's lists, how rare a word counts as at most. Below that the counts say little."""
_OTHER_SCRIPTS = (Language("ru", "Russian"), Language("ja", "Japanese"))
_NEARLY_AS_COMMON = 0.7


@cache
def _is_listed(language: Language, size: str) -> bool:
    from wordfreq import available_languages

    return (language.frequency_code or language.code) in available_languages(size)


def has_frequencies(language: Language) -> bool:
    return _is_listed(language, "small")


def zipf_in_detail(word: str, language: Language) -> float:
    """From the longest list that the language has, which takes a moment to load. 0 if the word is unknown."""
    from wordfreq import get_frequency_dict

    if not _is_listed(language, "large"):
        return zipf(word, language)
    frequencies = get_frequency_dict(language.frequency_code or language.code, "large")
    return 9 + math.log10(frequencies.get(word.casefold().replace("’", "'").strip("'"), 1e-9))


def lead_of(word: str, first: Language, second: Language, *, in_detail: bool = False) -> float:
    """How much more common the word is in the first language: 1 for ten times, and −1 for a tenth."""
    is_large = in_detail and _is_listed(first, "large") and _is_listed(second, "large")
    frequency, rare = (zipf_in_detail, _RARE["large"]) if is_large else (zipf, _RARE["small"])
    return max(rare, frequency(word, first)) - max(rare, frequency(word, second))


def is_international(word: str, languages: Iterable[Language]) -> bool:
    """Whether a word in Latin letters is nearly as common where other scripts are written as in these languages.

    Russian and Japanese spell the words that they borrow in their own letters, but leave the names of products alone.
    """
    abroad = max(zipf(word, language) for language in _OTHER_SCRIPTS)
    at_home = max(zipf(word, language) for language in languages)
    return abroad > 0 and at_home - abroad <= _NEARLY_AS_COMMON
