"""A whole file of pairs: score it, and find the pairs worth looking at."""

from itertools import islice

import streamlit as st

from pages.parts import controls, kept, language, show, state
from pages.parts.dataset import choosing, results, running, searching
from pages.parts.dataset.work import PAGE, DatasetWork
from synwmd_core.methods.registry import METHODS

show.styles("dataset.css")
state.read_address()
linked = st.query_params.to_dict()
left_at = kept.resume(PAGE) | linked
show.title("Score a whole dataset", "Find where the score is wrong, and open any pair to see why.")
work, is_new_here = kept.current(PAGE, DatasetWork)
if work:
    running.share_settings(work, is_new_here)
    if work.finished:
        results.open_row(work, work.finished[1], linked.get("open", ""), linked.get("list", ""))
results.come_back_to(results.row_in(left_at))
controls.sidebar(METHODS[state.settings().method].parameters | METHODS[running.rival_method(work)].parameters)

with kept.deletable(PAGE):
    file = choosing.pair_file(work)
    if file is not None:
        opening = [pair for pair in islice(file, 10) if not pair.error]
        language.offer(" ".join(pair.a for pair in opening), " ".join(pair.b for pair in opening))
    if work:
        language.require_models(state.settings())
    if work and file is not None and (dataset := running.current_dataset(work, file)):
        judged = results.with_threshold(dataset)
        results.downloads(judged)
        results.summary(work, judged)
        results.all_pairs(work, judged)
    if work and work.table and not work.choices.get("documents"):
        searching.nearest_sentences(work)
