"""Two long texts: every edit, ordered by what it does to the meaning, and its review."""

import streamlit as st

from pages.parts import kept, meaning, show, state
from pages.parts.documents import entering, reading
from pages.parts.documents.work import PAGE, DocumentWork, restore, start_with
from pages.parts.examples import examples

show.styles("documents.css")
place = kept.resume(PAGE).get("match") or st.query_params.get("match")
heading, example = st.columns([3, 1.15], vertical_alignment="bottom")
with heading:
    show.title("What changed in meaning?", "Two versions of a document, or an answer and its source.")
if not meaning.is_ready() and state.settings().is_english:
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
with show.guarded():
    restore(st.query_params.get("run") or kept.address(PAGE))
work, is_new_here = kept.current(PAGE, DocumentWork)
if work and is_new_here:
    entering.take_choices_of(work)
reading.jump_to(place)
with example:
    entering.example_select(work)

with kept.deletable(PAGE):
    if entering.boxes(work) and work:
        reading.result(work)
