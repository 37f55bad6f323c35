"""Starting the scoring of a file, and keeping its result while the visitor looks round."""

from dataclasses import dataclass
from typing import NamedTuple

import streamlit as st

from pages.parts import controls, show, state
from pages.parts.dataset import waiting
from synwmd_core.batch.jobs import Job
from synwmd_core.batch.runner import Runner
from synwmd_core.datasets.scored import ScoredDataset, score_dataset
from synwmd_core.files.pairs import PairFile
from synwmd_core.methods.registry import METHODS
from synwmd_core.scoring.scorer import flow_tables, whitenings
from synwmd_core.settings import Settings

_RIVALS = ("mean-vector", "synwmd")


class Request(NamedTuple):
    settings: Settings
    rival: str
    own_flow: bool


@dataclass(frozen=True)
class Run:
    file: PairFile
    request: Request
    job: Job[ScoredDataset]


def rival_method() -> str:
    wanted = (st.session_state.get("dataset-rival-chosen"), *_RIVALS)
    return next(name for name in wanted if name and name != state.settings().method)


def restore_settings() -> None:
    """Opening a pair hands Compare this file's own flow table, which must not pass for a choice of the visitor."""
    run: Run | None = st.session_state.get("dataset-run")
    if run and (dataset := run.job.status.result) and _was_handed_over(dataset.scorer.settings):
        state.set_settings(run.request.settings)


def _was_handed_over(resolved: Settings) -> bool:
    return state.settings().updated({"threshold": resolved.threshold}) == resolved


def current_dataset(file: PairFile) -> ScoredDataset | None:
    run: Run | None = st.session_state.get("dataset-run")
    if run and run.file is not file:
        _drop(run)
        run = None
    request, start = _form(len(file))
    if start:
        _drop(run)
        run = st.session_state["dataset-run"] = Run(file, request, Job(lambda runner: _work(file, request, runner)))
    if run is None:
        return None
    dataset = waiting.result_of(run.job, "dataset")
    with st.container():
        if dataset and run.request != request:
            show.message(
                "The settings have changed. These results are from before; score again to update them.", "warning"
            )
    return dataset


def _drop(run: Run | None) -> None:
    if run:
        run.job.cancel()
    for key in ("dataset-run", "dataset-search"):
        st.session_state.pop(key, None)


def _form(count: int) -> tuple[Request, bool]:
    def keep(name: str) -> None:
        st.session_state[f"dataset-{name}-chosen"] = st.session_state[f"dataset-{name}"]

    method, second, flow, button = st.columns([1.2, 1.2, 1.15, 1], vertical_alignment="bottom")
    with method:
        controls.method_select()
    st.session_state["dataset-rival"] = rival = rival_method()
    second.selectbox(
        "Second method",
        [name for name in METHODS if name != state.settings().method],
        format_func=lambda name: METHODS[name].title,
        help="To find the pairs on which two methods disagree.",
        key="dataset-rival",
        on_change=keep,
        args=("rival",),
    )
    uses_flow = "flow" in METHODS[state.settings().method].parameters | METHODS[rival].parameters
    st.session_state["dataset-flow"] = st.session_state.get("dataset-flow-chosen", False)
    own_flow = flow.toggle(
        "Flow from this file",
        disabled=not uses_flow,
        help="Learn each word's importance from this file, as the paper does. It needs a few hundred pairs.",
        key="dataset-flow",
        on_change=keep,
        args=("flow",),
    )
    start = button.button(f"Score {count:,} pair{'s' * (count != 1)}", type="primary", width="stretch")
    return Request(state.settings(), rival, own_flow and uses_flow), start


def _work(file: PairFile, request: Request, runner: Runner) -> ScoredDataset:
    settings = request.settings.updated({"flow": "dataset"} if request.own_flow else {})
    dataset = score_dataset(file, settings, request.rival, runner)
    # So that a link to Compare finds what was fitted on this file.
    if settings.flow == "dataset":
        flow_tables.keep(dataset.scorer.table)
    if settings.whitening == "dataset" and dataset.scorer.whitening:
        whitenings.keep(dataset.scorer.whitening)
    return dataset
