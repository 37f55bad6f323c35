"""Two long texts: every edit, ordered by what it does to the meaning, and its review."""

import streamlit as st

from pages.parts import holdings, meaning, show, state, visit
from pages.parts.documents import entering, requests, results
from pages.parts.examples import examples
from synwmd_core.serving.document_work import DocumentWork, Texts

show.styles("documents.css")
heading, example = st.columns([3, 1.15], vertical_alignment="bottom")
with heading:
    show.title("What changed in meaning?", "Two versions of a document, or an answer and its source.")

with holdings.listed_below():
    if not meaning.is_ready() and state.settings().is_english:
        show.message(meaning.NO_MODEL)
        meaning.download_status()
        show.stop()
    with show.guarded():
        if not visit.place() and state.settings().is_english:
            requests.compare(Texts.typed(examples("documents")[0].a, examples("documents")[0].b))
        requests.find(visit.place().get("run", ""))
    work = holdings.work_here(DocumentWork)
    if visit.take_followed() and work:
        entering.take_choices_of(work)
    results.jump_to(state.take_way_back().get("match") or visit.place().get("match"))
    visit.move(match=None)
    with example:
        entering.example_select(work)
    entering.inputs(work)
    if work and entering.is_answered(work):
        with st.container(key=entering.result_key(work)):
            results.result(work)
