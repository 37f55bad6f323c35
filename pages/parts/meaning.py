"""The meaning check on a page: its model, its options, and answers that were worked out before."""

import streamlit as st

from pages.parts import show, state
from synwmd_core.meaning.fetching import fetch
from synwmd_core.meaning.models import MODELS, is_downloaded
from synwmd_core.meaning.options import MeaningOptions, model_named
from synwmd_core.scoring.comparison import Comparison
from synwmd_core.scoring.glossaries import glossaries

NO_MODEL = "This needs a model that is not on the server yet."
_REMEMBERED = 8


def is_ready() -> bool:
    # Outside English the check uses no model.
    return is_downloaded(model_named()) or not state.settings().is_english


@st.fragment(run_every=1)
def _progress() -> None:
    if is_ready() or not fetch.is_running:
        st.rerun()
    size = MODELS[model_named()].megabytes
    st.progress(fetch.fraction, f"Downloading the meaning check: {fetch.fraction * size:,.0f} of {size:,} MB")


def download_status() -> None:
    """While the model is missing. The page starts again once it is there."""
    if fetch.is_running:
        _progress()
        return
    if fetch.error:
        show.message(fetch.error, "error")
    label = f"Download the meaning check ({MODELS[model_named()].megabytes} MB)"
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
