"""Whether a text is English, by a cheap test; and which language it is, by a model."""

import pkgutil
import unicodedata
from contextlib import suppress
from functools import cache
from typing import Any

from synwmd_core.errors import InputError
from synwmd_core.text.language import Language
from synwmd_core.text.languages.registry import language_named
from synwmd_core.text.tokens import Parse

_OTHER_LANGUAGES = ("de", "fr", "es", "it", "pt", "nl", "sv", "da", "pl", "cs", "ro", "tr", "fi", "hu", "id", "vi")
_ONLY_ENGLISH = frozenset({"the", "and", "with", "that", "this", "are", "from", "you", "which", "shall", "must", "it"})
_RARE = 2.5
"""On the Zipf scale. Rarer words count as this, since the small lists of the other languages lack them."""
_MOST_A_WORD = 2.5
"""So that one borrowed word does not outweigh the rest of a clause."""
_FAMILIAR = 3.5
_PLAINLY_ENGLISH = 5.2
"""The mean frequency of a text's words in English, on the Zipf scale, from which no other language is tried."""
_ENOUGH_WORDS = 60
_ENOUGH_CHARACTERS = 2000
_OUR_CODES = {"no": "nb"}
_LEAD = 1.5
"""How far another language must lead: the text is then about 30 times as likely in it."""


def looks_english(parse: Parse) -> bool:
    """False for another script, and for text whose words are much likelier in another language.

    Names count for less, and text with no evidence either way, such as a number, passes as English.
    """
    from wordfreq import zipf_frequency

    forms = [parse.cleaned[start:end] for start, end in parse.spans]
    if not parse.cleaned.isascii() and _is_other_script(forms):
        return False
    words = _weighted_words(parse, forms)[:_ENOUGH_WORDS]
    english = [max(_RARE, zipf_frequency(word, "en")) for word, _ in words]
    # Most English stops here, before any other language's word list is loaded.
    only_english = [word for word, _ in words if word in _ONLY_ENGLISH]
    if 6 * len(only_english) >= len(words) or sum(english) / len(english) >= _PLAINLY_ENGLISH:
        return True
    # "Bob met Ann" is likelier in Dutch, word by word.
    needed = _LEAD if min(english) < _FAMILIAR else 3 * _LEAD
    for language in _OTHER_LANGUAGES:
        lead = 0.0
        for (word, weight), in_english in zip(words, english, strict=True):
            other = max(_RARE, zipf_frequency(word, language, wordlist="small"))
            lead += weight * max(-_MOST_A_WORD, min(_MOST_A_WORD, other - in_english))
        if lead > needed:
            return False
    return True


def _weighted_words(parse: Parse, forms: list[str]) -> list[tuple[str, float]]:
    """The words of letters, without acronyms. One that may be a name counts half."""
    words = []
    for place, (token, form) in enumerate(zip(parse.tokens, forms, strict=True)):
        is_acronym = len(form) > 1 and form.isupper()
        if token.norm.replace("'", "").isalpha() and not is_acronym:
            may_be_name = place > 0 and form[0].isupper()
            words.append((token.norm, 0.5 if may_be_name else 1.0))
    return words


def _is_other_script(forms: list[str]) -> bool:
    """A Chinese character says as much as three Latin letters. A lone Greek letter is a symbol."""
    latin = other = 0
    for form in forms:
        for letter in filter(str.isalpha, form):
            script = unicodedata.name(letter, "").partition(" ")[0]
            if script == "LATIN":
                latin += 1
            elif script != "GREEK" or len(form) > 2:
                other += 3 if unicodedata.east_asian_width(letter) == "W" else 1
    return other > latin * 2 / 3


@cache
def _identifier() -> Any:
    """It chooses among the languages that spaCy knows."""
    import spacy
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    known = {module.name for module in pkgutil.iter_modules(spacy.lang.__path__)}
    identifier.set_languages([code for code in identifier.nb_classes if _OUR_CODES.get(code, code) in known])
    return identifier


def guess_language(text: str, least_chance: float = 0.0) -> Language | None:
    code, chance = _identifier().classify(text[:_ENOUGH_CHARACTERS])
    if chance >= least_chance:
        with suppress(InputError):
            return language_named(_OUR_CODES.get(code, code))
    return None
