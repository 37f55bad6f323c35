"""A cheap guess at whether a text is English."""

import unicodedata

from wordfreq import zipf_frequency

from synwmd_core.languages.english.words import stop_words
from synwmd_core.text.tokens import Parse

_OTHER_LANGUAGES = ("de", "fr", "es", "it", "pt", "nl")
_COMMON_ZIPF = 5.0


def looks_english(parse: Parse) -> bool:
    """False for another script, and for text whose words are far commoner in another European language."""
    if not parse.cleaned.isascii():
        letters = [character for character in parse.cleaned if character.isalpha()]
        latin = sum("LATIN" in unicodedata.name(letter, "") for letter in letters)
        if latin < len(letters) / 2:
            return False
    words = [token.norm for token in parse.tokens if token.norm.isalpha()]
    stops = stop_words()
    # Most English stops here, before any other language's word list is loaded.
    if len(words) < 3 or sum(word in stops for word in words) > len(words) / 4:
        return True
    english = [zipf_frequency(word, "en") for word in words]
    if sum(english) / len(words) >= 4.2:
        return True
    for language in _OTHER_LANGUAGES:
        other = [zipf_frequency(word, language, wordlist="small") for word in words]
        if max(other) >= _COMMON_ZIPF and (sum(other) - sum(english)) / len(words) > 1:
            return False
    return True
