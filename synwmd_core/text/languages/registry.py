"""The languages by code. A further one needs only its entry here."""

from functools import cache

from synwmd_core.errors import InputError
from synwmd_core.settings import Settings
from synwmd_core.text.language import ENGLISH, Language, LayoutWords
from synwmd_core.text.languages.cues import Cues
from synwmd_core.text.languages.discourse import Discourse
from synwmd_core.text.languages.english import layout_words as english_layout
from synwmd_core.text.languages.english.cues import EnglishCues
from synwmd_core.text.languages.english.discourse import DISCOURSE
from synwmd_core.text.languages.english.negation import NEGATIONS

_SHARE_ALIKE, _NON_COMMERCIAL, _GPL = "CC BY-SA 4.0", "CC BY-NC-SA 3.0", "GNU GPL 3.0"
_TIGER = (("cc", "comparative complement"), ("nk", "part of a noun phrase"))
_ENTRIES = (
    ENGLISH,
    Language("ca", "Catalan", "ca_core_news_md", 43, _GPL, "no mai ni cap sense res ningú"),
    Language("zh", "Chinese", "zh_core_web_sm", 47, "MIT", "不 没 没有 无 未 非 别 不是 不能 不会 不得 不要"),
    Language("hr", "Croatian", "hr_core_news_md", 56, _SHARE_ALIKE, "ne nije nikad ni bez ništa", frequency_code="sh"),
    Language("da", "Danish", "da_core_news_md", 36, _SHARE_ALIKE, "ikke aldrig ingen intet uden"),
    Language("nl", "Dutch", "nl_core_news_md", 37, _SHARE_ALIKE, "niet geen nooit niemand niets zonder nergens"),
    Language("fi", "Finnish", "fi_core_news_md", 56, _SHARE_ALIKE, "ei en et emme ette eivät ilman koskaan"),
    Language("fr", "French", "fr_core_news_md", 40, "LGPL-LR", "ne n' pas non jamais rien aucun aucune sans ni"),
    Language(
        "de",
        "German",
        "de_core_news_sm",
        14,
        "MIT",
        "nicht nichts nie niemand ohne nein kein keine keinem keinen keiner",
        labels=_TIGER,
        capitalises_nouns=True,
    ),
    Language("el", "Greek", "el_core_news_md", 37, _NON_COMMERCIAL, "δεν μη μην όχι ποτέ χωρίς ούτε"),
    Language("it", "Italian", "it_core_news_md", 36, _NON_COMMERCIAL, "non no mai niente nulla nessuno senza né"),
    Language("ko", "Korean", "ko_core_news_md", 57, _SHARE_ALIKE, "안 못 않 없 아니"),
    Language("lt", "Lithuanian", "lt_core_news_md", 37, _SHARE_ALIKE, "ne nei be niekas niekada"),
    Language("mk", "Macedonian", "mk_core_news_md", 39, _SHARE_ALIKE, "не без никогаш ништо никој"),
    Language("nb", "Norwegian", "nb_core_news_md", 37, "MIT", "ikke aldri ingen uten"),
    Language("pl", "Polish", "pl_core_news_md", 43, _GPL, "nie nigdy bez nic nikt żaden żadna żadne ani"),
    Language("pt", "Portuguese", "pt_core_news_md", 37, _SHARE_ALIKE, "não nunca nada nem sem nenhum nenhuma ninguém"),
    Language("ro", "Romanian", "ro_core_news_md", 37, _SHARE_ALIKE, "nu nici niciodată fără nimic nimeni"),
    Language("sl", "Slovenian", "sl_core_news_md", 56, _SHARE_ALIKE, "ne ni nikoli brez nič nihče"),
    Language("es", "Spanish", "es_core_news_md", 36, _GPL, "no nunca ni sin nada nadie ningún ninguna ninguno tampoco"),
    Language("sv", "Swedish", "sv_core_news_md", 55, _SHARE_ALIKE, "inte ej icke aldrig ingen inget inga utan"),
)
LANGUAGES = {language.code: language for language in _ENTRIES}


def language_named(code: str) -> Language:
    """Any other language that spaCy knows has no parser."""
    if code in LANGUAGES:
        return LANGUAGES[code]
    from spacy.util import get_lang_class

    try:
        found = get_lang_class(code)
    except ImportError:
        raise InputError(
            f"There is no language {code!r}. Those with a parser are {', '.join(sorted(LANGUAGES))}; for one that "
            "has no code of its own, use xx."
        ) from None
    return LANGUAGES.get(found.lang) or Language(code, "Another language" if code == "xx" else found.__name__)


def languages_of(settings: Settings | str | None) -> tuple[Language, Language]:
    """Of A and of B, from the settings or from their ``language``."""
    codes = ((settings.language if isinstance(settings, Settings) else settings) or ENGLISH.code).split(",")
    return language_named(codes[0]), language_named(codes[-1])


def cue_reader(language: Language) -> type[Cues]:
    return EnglishCues if language == ENGLISH else Cues


def discourse(language: Language) -> Discourse:
    return DISCOURSE if language == ENGLISH else Discourse()


@cache
def stop_words(language: Language) -> frozenset[str]:
    """spaCy's list, less its numbers and the negations: both change what a sentence says."""
    from spacy.attrs import LIKE_NUM
    from spacy.util import get_lang_class

    defaults = get_lang_class(language.code).Defaults
    is_number = defaults.lex_attr_getters.get(LIKE_NUM, str.isdigit)
    negations = NEGATIONS if language == ENGLISH else set(language.negations.split())
    return frozenset(word for word in defaults.stop_words if not is_number(word)) - negations


@cache
def layout_words(language: Language) -> LayoutWords:
    """Outside English: the abbreviations that spaCy's tokenizer keeps whole, and names such as "Article"."""
    if language == ENGLISH:
        return english_layout.WORDS
    from spacy.util import get_lang_class

    exceptions = get_lang_class(language.code).Defaults.tokenizer_exceptions
    abbreviations = frozenset(word[:-1].lower() for word in exceptions if word.endswith("."))
    return LayoutWords(abbreviations, english_layout.WORDS.part_names)


def language_setting(a: str, b: str) -> str:
    return a if a == b else f"{a},{b}"
