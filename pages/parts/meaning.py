"""The meaning check on a page: its model, its options, and answers that were worked out before."""

import streamlit as st

from pages.parts import show, state
from synwmd_core.meaning.fetching import ModelFetch, fetch_of
from synwmd_core.meaning.models import MODELS, is_downloaded, model_for
from synwmd_core.meaning.options import MeaningOptions, model_named
from synwmd_core.scoring.comparison import Comparison
from synwmd_core.scoring.glossaries import glossaries
from synwmd_core.settings import Settings

NO_MODEL = "This needs a model that is not on the server yet."
_REMEMBERED = 8


def _model(language: str | None) -> str:
    settings = Settings(language=language) if language else state.settings()
    return model_for(settings.is_english, model_named())


def is_ready(language: str | None = None) -> bool:
    """By default for the visitor's languages."""
    return is_downloaded(_model(language))


@st.fragment(run_every=1)
def _progress(fetch: ModelFetch) -> None:
    if is_downloaded(fetch.model) or not fetch.is_running:
        st.rerun()
    size = MODELS[fetch.model].megabytes
    st.progress(fetch.fraction, f"Downloading the meaning check: {fetch.fraction * size:,.0f} of {size:,} MB")


def download_status(language: str | None = None) -> None:
    """While the model is missing. The page starts again once it is there."""
    if (fetch := fetch_of(_model(language))).is_running:
        _progress(fetch)
        return
    if fetch.error:
        show.message(fetch.error, "error")
    label = f"Download the meaning check ({MODELS[fetch.model].megabytes} MB, MIT)"
    st.button(label, icon=":material/download:", on_click=fetch.start)


def options(glossary: str | None = None) -> MeaningOptions:
    """By default with the visitor's glossary."""
    identifier = state.view().glossary if glossary is None else glossary
    return MeaningOptions(glossary=glossaries.find(identifier).terms) if identifier else MeaningOptions()


def _key(comparison: Comparison, glossary: str) -> tuple[object, ...]:
    return comparison.a.parse, comparison.b.parse, glossary, comparison.scorer.settings.calibration


def known(comparison: Comparison, glossary: str) -> Comparison | None:
    """Without running the check, so that a slider does not make the answer blink."""
    found = st.session_state.get("meanings", {}).get(_key(comparison, glossary))
    return comparison.given(found) if found else None


def checked(comparison: Comparison, glossary: str) -> Comparison:
    if (result := known(comparison, glossary)) is None:
        result = comparison.with_meaning(options(glossary))
        earlier = list(st.session_state.get("meanings", {}).items())[-_REMEMBERED:]
        st.session_state["meanings"] = dict([*earlier, (_key(comparison, glossary), result.main.meaning)])
    return result
