"""The meaning check on a page: its model, its options, and answers that were worked out before."""

import streamlit as st

from pages.parts import jobs, runs, show, state
from synwmd_core.models.inference.fetching import ModelFetch, fetch_of
from synwmd_core.models.inference.registry import MODELS, is_downloaded, model_for
from synwmd_core.pairs.meaning.options import model_named
from synwmd_core.pairs.scoring.comparison import Comparison
from synwmd_core.serving.kept_work import meaning_options_with
from synwmd_core.settings import Settings

NO_MODEL = "This needs a model that is not on the server yet."


def _model(language: str | None) -> str:
    settings = Settings(language=language) if language else state.settings()
    return model_for(settings.is_english, model_named())


def is_ready(language: str | None = None) -> bool:
    """Whether the check's model is downloaded, by default that for the visitor's languages."""
    return is_downloaded(_model(language))


def _progress(fetch: ModelFetch) -> None:
    size = MODELS[fetch.model].megabytes
    st.progress(fetch.fraction, f"Downloading the meaning check: {fetch.fraction * size:,.0f} of {size:,} MB")


def download_status(language: str | None = None) -> None:
    """The button for the missing model, or its download's progress. The page starts again once it is there."""
    fetch = fetch_of(_model(language))
    if fetch.is_running:
        runs.poll(1, lambda: is_downloaded(fetch.model) or not fetch.is_running, lambda: _progress(fetch))
        return
    if fetch.error:
        show.message(fetch.error, "error")
    label = f"Download the meaning check ({MODELS[fetch.model].megabytes} MB, MIT)"
    st.button(label, icon=":material/download:", on_click=fetch.start)


def _key(comparison: Comparison, glossary: str) -> tuple[object, ...]:
    return comparison.a.parse, comparison.b.parse, glossary, comparison.scorer.settings.calibration


def known(comparison: Comparison, glossary: str) -> Comparison | None:
    """The comparison with an earlier answer of the check, if there is one. So a slider does not make it blink."""
    found = jobs.known(_key(comparison, glossary))
    return comparison.given(found[0], meaning_options_with(glossary)) if found else None


def checked(comparison: Comparison, glossary: str) -> Comparison:
    """The comparison with the meaning check's answer, which is worked out once for each pair and glossary."""
    scorer = comparison.scorer
    options = meaning_options_with(glossary)
    [found] = jobs.wait_for(
        _key(comparison, glossary), lambda: scorer.check_meaning([(comparison.a, comparison.b)], options)
    )
    return comparison.given(found, options)
