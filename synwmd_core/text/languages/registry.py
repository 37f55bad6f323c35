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

_SHARE_ALIKE = "CC BY-SA 4.0"
_NON_COMMERCIAL = "CC BY-NC-SA 3.0"
_GPL = "GNU GPL 3.0"
_TIGER = (("cc", "comparative complement"), ("nk", "part of a noun phrase"))
_ENTRIES = (
    ENGLISH,
    Language(
        "ca",
        "Catalan",
        pipeline="ca_core_news_md",
        megabytes=43,
        licence=_GPL,
        negations="no mai ni cap sense res ningú",
    ),
    Language(
        "zh",
        "Chinese",
        pipeline="zh_core_web_sm",
        megabytes=47,
        licence="MIT",
        negations="不 没 没有 无 未 非 别 不是 不能 不会 不得 不要",
    ),
    Language(
        "hr",
        "Croatian",
        pipeline="hr_core_news_md",
        megabytes=56,
        licence=_SHARE_ALIKE,
        negations="ne nije nikad ni bez ništa",
        frequency_code="sh",
    ),
    Language(
        "da",
        "Danish",
        pipeline="da_core_news_md",
        megabytes=36,
        licence=_SHARE_ALIKE,
        negations="ikke aldrig ingen intet uden",
    ),
    Language(
        "nl",
        "Dutch",
        pipeline="nl_core_news_md",
        megabytes=37,
        licence=_SHARE_ALIKE,
        negations="niet geen nooit niemand niets zonder nergens",
    ),
    Language(
        "fi",
        "Finnish",
        pipeline="fi_core_news_md",
        megabytes=56,
        licence=_SHARE_ALIKE,
        negations="ei en et emme ette eivät ilman koskaan",
    ),
    Language(
        "fr",
        "French",
        pipeline="fr_core_news_md",
        megabytes=40,
        licence="LGPL-LR",
        negations="ne n' pas non jamais rien aucun aucune sans ni",
    ),
    Language(
        "de",
        "German",
        pipeline="de_core_news_sm",
        megabytes=14,
        licence="MIT",
        negations="nicht nichts nie niemand ohne nein kein keine keinem keinen keiner",
        labels=_TIGER,
        capitalises_nouns=True,
    ),
    Language(
        "el",
        "Greek",
        pipeline="el_core_news_md",
        megabytes=37,
        licence=_NON_COMMERCIAL,
        negations="δεν μη μην όχι ποτέ χωρίς ούτε",
    ),
    Language(
        "it",
        "Italian",
        pipeline="it_core_news_md",
        megabytes=36,
        licence=_NON_COMMERCIAL,
        negations="non no mai niente nulla nessuno senza né",
    ),
    Language(
        "ko", "Korean", pipeline="ko_core_news_md", megabytes=57, licence=_SHARE_ALIKE, negations="안 못 않 없 아니"
    ),
    Language(
        "lt",
        "Lithuanian",
        pipeline="lt_core_news_md",
        megabytes=37,
        licence=_SHARE_ALIKE,
        negations="ne nei be niekas niekada",
    ),
    Language(
        "mk",
        "Macedonian",
        pipeline="mk_core_news_md",
        megabytes=39,
        licence=_SHARE_ALIKE,
        negations="не без никогаш ништо никој",
    ),
    Language(
        "nb", "Norwegian", pipeline="nb_core_news_md", megabytes=37, licence="MIT", negations="ikke aldri ingen uten"
    ),
    Language(
        "pl",
        "Polish",
        pipeline="pl_core_news_md",
        megabytes=43,
        licence=_GPL,
        negations="nie nigdy bez nic nikt żaden żadna żadne ani",
    ),
    Language(
        "pt",
        "Portuguese",
        pipeline="pt_core_news_md",
        megabytes=37,
        licence=_SHARE_ALIKE,
        negations="não nunca nada nem sem nenhum nenhuma ninguém",
    ),
    Language(
        "ro",
        "Romanian",
        pipeline="ro_core_news_md",
        megabytes=37,
        licence=_SHARE_ALIKE,
        negations="nu nici niciodată fără nimic nimeni",
    ),
    Language(
        "sl",
        "Slovenian",
        pipeline="sl_core_news_md",
        megabytes=56,
        licence=_SHARE_ALIKE,
        negations="ne ni nikoli brez nič nihče",
    ),
    Language(
        "es",
        "Spanish",
        pipeline="es_core_news_md",
        megabytes=36,
        licence=_GPL,
        negations="no nunca ni sin nada nadie ningún ninguna ninguno tampoco",
    ),
    Language(
        "sv",
        "Swedish",
        pipeline="sv_core_news_md",
        megabytes=55,
        licence=_SHARE_ALIKE,
        negations="inte ej icke aldrig ingen inget inga utan",
    ),
)
LANGUAGES = {language.code: language for language in _ENTRIES}


def language_named(code: str) -> Language:
    """The language with this code. One that spaCy knows, but that is not listed here, has no parser."""
    if code in LANGUAGES:
        return LANGUAGES[code]
    import spacy

    try:
        found = spacy.util.get_lang_class(code)
    except ImportError:
        raise InputError(
            f"There is no language {code!r}. Those with a parser are {', '.join(sorted(LANGUAGES))}; for one that "
            "has no code of its own, use xx."
        ) from None
    return LANGUAGES.get(found.lang) or Language(code, "Another language" if code == "xx" else found.__name__)


def languages_of(settings: Settings | str | None) -> tuple[Language, Language]:
    """The languages of A and of B, from the settings or from their ``language``."""
    setting = settings.language if isinstance(settings, Settings) else settings
    codes = (setting or ENGLISH.code).split(",")
    return language_named(codes[0]), language_named(codes[-1])


def cue_reader(language: Language) -> type[Cues]:
    return EnglishCues if language == ENGLISH else Cues


def discourse(language: Language) -> Discourse:
    return DISCOURSE if language == ENGLISH else Discourse()


@cache
def stop_words(language: Language) -> frozenset[str]:
    """spaCy's list, less its numbers and the negations: both change what a sentence says."""
    import spacy

    defaults = spacy.util.get_lang_class(language.code).Defaults
    is_number = defaults.lex_attr_getters.get(spacy.attrs.LIKE_NUM, str.isdigit)
    negations = NEGATIONS if language == ENGLISH else set(language.negations.split())
    return frozenset(word for word in defaults.stop_words if not is_number(word)) - negations


@cache
def layout_words(language: Language) -> LayoutWords:
    """Outside English: the abbreviations that spaCy's tokenizer keeps whole, and names such as "Article"."""
    if language == ENGLISH:
        return english_layout.WORDS
    import spacy

    exceptions = spacy.util.get_lang_class(language.code).Defaults.tokenizer_exceptions
    abbreviations = frozenset(word[:-1].lower() for word in exceptions if word.endswith("."))
    return LayoutWords(abbreviations, english_layout.WORDS.part_names)


def language_setting(a: str, b: str) -> str:
    return a if a == b else f"{a},{b}"
