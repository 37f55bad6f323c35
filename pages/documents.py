"""Two long texts: only the places where the meaning changed, with the reason."""

import streamlit as st

from pages.parts import kept, meaning, show, state, waiting
from pages.parts.documents import entering, reading
from pages.parts.documents.work import PAGE, DocumentWork, start_with
from pages.parts.examples import examples
from synwmd_core.languages.registry import languages_of

show.styles("documents.css")
place = kept.resume(PAGE).get("match") or st.query_params.get("match")
heading, example = st.columns([3, 1.15], vertical_alignment="bottom")
with heading:
    show.title("What changed in meaning?", "Two versions of a document, or an answer and its source.")
if not meaning.is_ready():
    show.message(meaning.NO_MODEL)
    meaning.download_status()
    show.stop()
if (
    f"{PAGE}-address" not in st.session_state
    and "run" not in st.query_params
    and f"{PAGE}-deleted" not in st.session_state
    and state.settings().is_english
):
    with show.guarded():
        start_with(examples("documents")[0].a, examples("documents")[0].b)
work, is_new_here = kept.current(PAGE, DocumentWork)
if work and is_new_here:
    state.set_languages(*(language.code for language in languages_of(work.settings)))
reading.jump_to(place)
with example:
    entering.example_select(work)

with kept.deletable(PAGE):
    entering.boxes(work)
    if work:
        if comparison := waiting.result_of(work.job, PAGE):
            work.earlier = None
            reading.result(work, comparison)
        elif work.job.cancelled and work.earlier and work.earlier.job.status.result:
            reading.result(work.earlier, work.earlier.job.status.result)
