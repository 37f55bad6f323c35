"""A whole file of pairs: score it, and find the pairs worth looking at."""

from itertools import islice

import streamlit as st

from pages.parts import controls, holdings, language, show, state
from pages.parts.dataset import arriving, choosing, results, running, searching
from synwmd_core.pairs.methods.registry import METHODS
from synwmd_core.serving.dataset_work import Choices, DatasetWork

show.styles("dataset.css")
show.title("Score a whole dataset", "Find where the score is wrong, and open any pair to see why.")
work = holdings.work_here(DatasetWork)
arriving.arrive_at(work)
arriving.scroll_to_opened_row()
rival = running.rival_method(work.choices if work else Choices())
controls.sidebar(METHODS[state.settings().method].parameters | METHODS[rival].parameters)

with holdings.listed_below():
    choosing.pickers(work)
    table = choosing.table_of(work)
    if work and table:
        # Each part has a container, so that the boxes below it keep their place however much it holds.
        with st.container():
            file = choosing.pair_file(work, table)
        with st.container():
            if file is not None:
                opening = [pair for pair in islice(file, 10) if not pair.error]
                language.offer(" ".join(pair.a for pair in opening), " ".join(pair.b for pair in opening))
        language.require_models(state.settings())
        with st.container():
            if file is not None:
                running.form(work, file)
            if file is not None and (dataset := running.current_dataset(work, file)):
                judged = results.with_threshold(dataset)
                results.downloads(work, judged)
                results.summary(work, judged)
                results.all_pairs(work.address, judged)
        if not work.choices.documents:
            searching.nearest_sentences(work, file)
