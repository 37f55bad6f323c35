"""Starting the scoring of a file, and keeping its last result until a newer one is whole."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from pages.parts import controls, meaning, show, state, terms, waiting
from pages.parts.dataset.work import PAGE, DatasetWork, Fitted, ScoringRequest, keep_fitted
from synwmd_core.batch.jobs import Job
from synwmd_core.batch.pairs import Wanted
from synwmd_core.batch.runner import Runner
from synwmd_core.datasets.scored import ScoredDataset, score_dataset
from synwmd_core.embeddings.registry import describe
from synwmd_core.files.pairs import PairFile
from synwmd_core.methods.registry import METHODS
from synwmd_core.scoring.scorer import flow_tables, whitenings
from synwmd_core.serving.permalinks import TABLE_SETTINGS
from synwmd_core.serving.policy import offered_embeddings

_RIVALS = ("mean-vector", "synwmd")
_FITTED = ("flow", "whitening")


def _rival_embedding(work: DatasetWork | None) -> str:
    name = work and work.choices.get("rival-embedding")
    return str(name) if name and name != state.settings().embedding else ""


def rival_method(work: DatasetWork | None) -> str:
    wanted = (work and work.choices.get("rival"), *_RIVALS)
    if _rival_embedding(work):
        return state.settings().method
    return str(next(name for name in wanted if name and name != state.settings().method))


def share_settings(work: DatasetWork, is_new_here: bool) -> None:
    """A new session takes the work's settings. A table that Compare knew by its id is "dataset" again."""
    if is_new_here and work.settings:
        state.set_view(replace(state.view(), settings=work.settings, glossary=work.glossary))
    if work.finished:
        request, dataset = work.finished
        ids = {
            name: getattr(dataset.scorer.settings, name)
            for name in _FITTED
            if getattr(request.settings, name) == "dataset"
        }
        st.session_state["fitted-on-dataset"] = ids
        own = {name: "dataset" for name, identifier in ids.items() if getattr(state.settings(), name) == identifier}
        state.set_settings(state.settings().updated(own))
    work.settings, work.glossary = state.settings(), state.view().glossary


def current_dataset(work: DatasetWork, file: PairFile) -> ScoredDataset | None:
    request, start = _form(work, file)
    if start:
        work.stop()
        with show.guarded():
            options = meaning.options() if request.meaning or request.documents else None
        wanted, rows = (
            Wanted(meaning=options, documents=request.documents),
            replace(file, holds_documents=request.documents),
        )
        work.running = request, Job(partial(_score, rows, request, wanted, work.fitted))
    with st.container():
        if work.running and (result := waiting.result_of(work.running[1], PAGE, "dataset")):
            work.finished, work.running = (work.running[0], result), None
            share_settings(work, is_new_here=False)
            if "dataset" in (getattr(state.settings(), name) for name in _FITTED):
                # The sidebar's settings file must name what was just fitted.
                state.draw_again()
    if work.finished is None:
        return None
    made_for, dataset = work.finished
    if made_for[:2] == request[:2] and _gold_name(file) != _gold_name(dataset.file):
        dataset = dataset.with_gold_of(replace(file, holds_documents=made_for.documents))
        work.finished = made_for, dataset
    with st.container():
        if made_for != request:
            what = "settings" if made_for[:2] == request[:2] else "columns"
            show.message(
                f"The {what} have changed. These results are from before; score again to update them.", "warning"
            )
    return dataset


def _gold_name(file: PairFile) -> tuple[int | None, int]:
    return file.gold, len(file.table.columns)


def _form(work: DatasetWork, file: PairFile) -> tuple[ScoringRequest, bool]:
    def flow_switched() -> None:
        flow = "dataset" if st.session_state["dataset-flow"] else "default"
        state.set_settings(state.settings().updated({"flow": flow, **dict.fromkeys(TABLE_SETTINGS)}))

    method, second, model, button = st.columns([1.2, 1.2, 1.2, 1], vertical_alignment="bottom")
    with method:
        controls.method_select()
    work.choices["rival"] = rival = rival_method(work)
    documents = bool(work.choices.get("documents"))
    second.selectbox(
        "Second method",
        [name for name in METHODS if name != state.settings().method or name == rival],
        format_func=lambda name: METHODS[name].title,
        help="To find the pairs on which two methods disagree.",
        disabled=documents or bool(_rival_embedding(work)),
        **work.bound("rival", rival),
    )
    work.choices["rival-embedding"] = _rival_embedding(work) or None
    model.selectbox(
        "Or a second model",
        [name for name in offered_embeddings() if name != state.settings().embedding],
        index=None,
        format_func=lambda name: describe(name).title,
        placeholder="None",
        help="The same method with other word vectors. Whoever runs the server adds models with --allow-embedding.",
        disabled=documents,
        **work.bound("rival-embedding", None),
    )
    start = button.button(f"Score {len(file):,} pair{'s' * (len(file) != 1)}", type="primary", width="stretch")
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        needs_model: dict[str, Any] = {"disabled": not meaning.is_ready()}
        tip = "Adds whether each pair means the same, and why not. About five pairs a second."
        checks = st.toggle("Check the meaning", help=tip, **needs_model | work.bound("meaning", False))
        tip = "Each row holds two long texts. Adds support and coverage."
        st.toggle("Rows are documents", help=tip, **needs_model | work.bound("documents", False))
        st.session_state["dataset-flow"] = state.settings().flow == "dataset"
        tip = "Learn each word's importance from this file, as the paper does. It needs a few hundred pairs."
        st.toggle("Flow from this file", help=tip, key="dataset-flow", on_change=flow_switched)
        if not meaning.is_ready():
            meaning.download_status()
        elif checks or documents:
            terms.glossary_box()
    sentences = file.table.columns[file.first], file.table.columns[file.second]
    settings = state.settings().updated({"threshold": None})
    glossary = state.view().glossary if checks or documents else ""
    return ScoringRequest(
        work.readings, sentences, settings, rival, checks, documents, glossary, _rival_embedding(work)
    ), start


def _score(file: PairFile, request: ScoringRequest, wanted: Wanted, fitted: Fitted, runner: Runner) -> ScoredDataset:
    dataset = score_dataset(file, request.settings, request.rival, runner, wanted, request.rival_embedding)
    # So that a link to Compare finds what was fitted on this file.
    if request.settings.flow == "dataset":
        keep_fitted(flow_tables, dataset.scorer.table, fitted)
    if request.settings.whitening == "dataset" and dataset.scorer.whitening:
        keep_fitted(whitenings, dataset.scorer.whitening, fitted)
    return dataset
