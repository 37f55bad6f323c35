"""The models that a language needs, which a visitor may fetch by asking for it, and never by a link alone."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from synwmd_core.errors import InputError
from synwmd_core.models.embeddings.registry import describe
from synwmd_core.models.inference.registry import MULTILINGUAL, is_downloaded
from synwmd_core.settings import Settings
from synwmd_core.support import downloads
from synwmd_core.text.languages.registry import languages_of


class MissingModel(NamedTuple):
    title: str
    """With its size and licence."""
    fetch: Callable[[], object]


def missing_models(settings: Settings) -> list[MissingModel]:
    missing = []
    for language in dict.fromkeys(languages_of(settings)):
        pipeline = language.pipeline
        if pipeline and pipeline != downloads.PARSER and downloads.find_spacy(pipeline) is None:
            title = f"the {language.title} parser ({language.megabytes} MB, {language.licence})"
            missing.append(MissingModel(title, fetch=partial(downloads.fetch_spacy, pipeline)))
    if "multilingual" in (settings.embedding, settings.default_embedding):
        entry = describe("multilingual")
        if not entry.is_ready():
            missing.append(MissingModel(f"the multilingual model ({entry.size}, Apache 2.0)", fetch=entry.repair))
    return missing


def require_models(settings: Settings, with_meaning: bool = False) -> Settings:
    if with_meaning and not settings.is_english and not is_downloaded(MULTILINGUAL):
        raise InputError(
            "This server lacks the meaning check for other languages. Download it on Compare, or run on the server: "
            "synwmd models download meaning-multilingual"
        )
    if missing := missing_models(settings):
        raise InputError(
            f"This server lacks {' and '.join(model.title for model in missing)}. Choose the language in the app to "
            "fetch that, or run on the server: synwmd models download CODE"
        )
    return settings
