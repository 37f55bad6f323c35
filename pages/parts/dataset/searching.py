"""The sentences of a scored file that are nearest to a query."""

from typing import NamedTuple

import streamlit as st

from pages.parts import show, state
from pages.parts.dataset import waiting
from synwmd_core.batch.jobs import Job
from synwmd_core.datasets.scored import ScoredDataset
from synwmd_core.datasets.search import Lookup
from synwmd_core.figures.dataset_summary import Headline, Line, pair_list
from synwmd_core.search.streaming import Neighbour

_TOP = 10


class Search(NamedTuple):
    lookup: Lookup
    query: str
    job: Job[list[Neighbour]]


def nearest_sentences(dataset: ScoredDataset) -> None:
    show.heading("Nearest sentences", f"Type any sentence to find the {_TOP} most like it in this file.")
    search: Search | None = st.session_state.get("dataset-search")
    with st.form("dataset-query", border=False):
        box, button = st.columns([5, 1], vertical_alignment="bottom")
        query = box.text_input("Query", key="dataset-query-text", persist_state="session")
        asked = button.form_submit_button("Search", width="stretch")
    if asked:
        if search:
            search.job.cancel()
        lookup = search.lookup if search else Lookup(dataset)
        job = Job(lambda runner: lookup.nearest(query, _TOP, runner))
        search = st.session_state["dataset-search"] = Search(lookup, query, job)
    if search is None or (found := waiting.result_of(search.job, "dataset-search")) is None:
        return
    settings = dataset.scorer.settings
    lines = [
        Line(
            search.lookup.lines[text],
            "",
            text,
            [Headline(f"{similarity:.3f}", state.compare_url(search.query, text, settings))],
        )
        for _, text, similarity, _ in found
    ]
    st.html(pair_list("Nearest sentences", [dataset.scorer.entry.title], lines, "Sentence"))
