"""The sentences of a file that are nearest to a query."""

from contextlib import suppress
from functools import partial

import streamlit as st

from pages.parts import boxes, jobs, show, state
from pages.parts.dataset import arriving
from pages.parts.dataset.names import QUERY_BOX
from synwmd_core.datasets.files.pairs import PairFile
from synwmd_core.errors import InputError
from synwmd_core.figures.dataset.pair_list import Line, ListedNumber, pair_list
from synwmd_core.figures.marking import Piece
from synwmd_core.pairs.methods.registry import METHODS
from synwmd_core.serving.dataset_requests import NEAREST, Hit, SearchRequest, SentenceCells, for_a_request
from synwmd_core.serving.dataset_work import DatasetWork, work_at


def _last_query(work: DatasetWork) -> str:
    newest = work.searches.newest()
    return newest[0].query if newest else ""


def _request(work: DatasetWork, file: PairFile | None, query: str) -> SearchRequest:
    """It names the sheet that the page shows. Otherwise a list of sentences could be taken from another."""
    reading = work.layout.reading
    if sheets := work.reader.table(reading).sheets:
        reading = reading._replace(sheet=sheets[0])
    return SearchRequest(SentenceCells.of(reading, file), for_a_request(state.settings_for_a_pair()), query)


def _start(address: str, form: boxes.Form) -> None:
    if (work := work_at(address)) is None:
        return
    file = None
    with suppress(InputError):
        file = work.reader.pairs(work.layout)
    # The sheet or the encoding may have been changed together with this click. The page says what is wrong with them.
    with suppress(InputError):
        request = _request(work, file, form.sent(QUERY_BOX, _last_query(work)))
        work.searches.start(request, partial(work.searcher.nearest, request, file))


def nearest_sentences(work: DatasetWork, file: PairFile | None) -> None:
    show.heading("Nearest sentences", f"Type any sentence to find the {NEAREST} most like it in this file.")
    newest = work.searches.newest()
    with boxes.form("dataset-search", {QUERY_BOX: _last_query(work)}) as form:
        box, button = st.columns([5, 1], vertical_alignment="bottom")
        box.text_input("Query", **form.box(QUERY_BOX))
        button.form_submit_button("Search", width="stretch", on_click=_start, args=(work.address, form))
        if newest:
            form.unsent_notice("The query has changed. Press Search for the new result.")
    with st.container(key="result-search"):
        if newest and (hits := jobs.result_of(newest[1], "dataset-search")) is not None:
            request, _ = newest
            wanted = _request(work, file, request.query)
            if request != wanted:
                what = "settings" if request.texts == wanted.texts else "columns"
                show.message(
                    f"The {what} have changed. These sentences are from before; search again to update them.", "warning"
                )
            _listing(work.address, request, hits)


def _listing(address: str, request: SearchRequest, hits: list[Hit]) -> None:
    back = arriving.way_back(address)
    lines = [
        Line(
            line,
            {"": [Piece(text)]},
            [ListedNumber(f"{similarity:.3f}", state.compare_url(request.query, text, request.settings, back))],
        )
        for line, text, similarity in hits
    ]
    st.html(pair_list("Nearest sentences", [METHODS[request.settings.method].title], lines, "Sentence"))
