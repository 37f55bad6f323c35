"""The sentences of a file that are nearest to a query."""

from collections.abc import Iterator

import streamlit as st

from pages.parts import show, state, unsent, waiting
from pages.parts.dataset.results import way_back
from pages.parts.dataset.work import PAGE, DatasetWork, SearchRun
from synwmd_core.batch.jobs import Job
from synwmd_core.datasets.search import Lookup
from synwmd_core.errors import InputError
from synwmd_core.figures.dataset_summary import Headline, Line, pair_list
from synwmd_core.figures.marking import Stretch
from synwmd_core.files.sentences import read_sentences
from synwmd_core.scoring.scorer import Scorer

_TOP = 10


def _sentences(work: DatasetWork) -> Iterator[tuple[int, str]]:
    if work.file:
        return ((pair.line, text) for pair in work.file if not pair.error for text in (pair.a, pair.b))
    file = read_sentences(work.source, None, work.header, work.sheet, work.encoding)
    return ((entry.line, entry.text) for entry in file if not entry.error)


def _start(work: DatasetWork, query: str) -> SearchRun:
    made_for = state.settings_for_a_pair(), work.readings, work.file and (work.file.first, work.file.second)
    if work.search:
        work.search.job.cancel()
    is_same = work.search and work.search.made_for == made_for
    lookup = work.search.lookup if work.search and is_same else Lookup.of(Scorer(made_for[0]), _sentences(work))
    if work.search and not is_same:
        work.search.lookup.forget_index()
    if not lookup.lines:
        raise InputError(f"{work.source.name} has no sentence that can be searched. Put one on each line.")
    return SearchRun(lookup, made_for, query, Job(lambda runner: lookup.nearest(query, _TOP, runner)))


def nearest_sentences(work: DatasetWork) -> None:
    show.heading("Nearest sentences", f"Type any sentence to find the {_TOP} most like it in this file.")
    with st.form("dataset-query", border=False):
        box, button = st.columns([5, 1], vertical_alignment="bottom")
        query = box.text_input("Query", work.search.query if work.search else "", key="dataset-query-text")
        asked = button.form_submit_button("Search", width="stretch")
    if asked:
        with show.guarded():
            work.search = _start(work, query)
    search = work.search
    unsent.keep("query", {"dataset-query-text": search.query if search else ""})
    if search is None or (found := waiting.result_of(search.job, PAGE, "dataset-search")) is None:
        return
    scorer = search.lookup.scorer
    lines = [
        Line(
            search.lookup.lines[text],
            {"": [Stretch(text)]},
            [Headline(f"{similarity:.3f}", state.compare_url(search.query, text, scorer.settings, way_back()))],
        )
        for _, text, similarity, _ in found
    ]
    st.html(pair_list("Nearest sentences", [scorer.entry.title], lines, "Sentence"))
