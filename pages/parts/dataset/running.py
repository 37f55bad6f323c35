"""Asking for a file's scores, and finding those that answer what the page shows."""

from contextlib import suppress
from functools import partial
from typing import Any

import streamlit as st

from pages.parts import choices, controls, jobs, meaning, show, state, terms, visit
from pages.parts.dataset import arriving
from pages.parts.dataset.names import widget_name
from synwmd_core.datasets.files.pairs import PairFile
from synwmd_core.datasets.scored.dataset import ScoredDataset
from synwmd_core.errors import InputError
from synwmd_core.models.embeddings.registry import describe
from synwmd_core.pairs.methods.registry import METHODS
from synwmd_core.serving import dataset_requests
from synwmd_core.serving.dataset_requests import ScoringRequest, SentenceCells
from synwmd_core.serving.dataset_work import Choices, DatasetWork, choose, work_at
from synwmd_core.serving.permalinks import TABLE_SETTINGS
from synwmd_core.serving.policy import offered_cross_encoders, offered_embeddings, offered_methods, with_offered_method
from synwmd_core.support.wording import counted

_RIVALS = ("mean-vector", "synwmd")


def _other_models() -> list[str]:
    """Those that the chosen method could run in place of the chosen model."""
    settings = state.settings()
    offered = offered_cross_encoders() if METHODS[settings.method].is_cross_encoder else offered_embeddings()
    return [name for name in offered if name != settings.embedding]


def _rival_embedding(chosen: Choices) -> str:
    return chosen.rival_embedding if chosen.rival_embedding in _other_models() else ""


def rival_method(chosen: Choices) -> str:
    method = state.settings().method
    if _rival_embedding(chosen):
        return method
    return next(name for name in (chosen.rival, *_RIVALS) if name and name != method)


def _request(work: DatasetWork, file: PairFile) -> ScoringRequest:
    chosen = work.choices
    rival = rival_method(chosen)
    return ScoringRequest(
        texts=SentenceCells.of(work.layout.reading, file),
        settings=dataset_requests.for_a_request(state.settings()),
        rival=rival,
        rival_embedding=_rival_embedding(chosen) or with_offered_method(state.settings(), rival).embedding,
        meaning=chosen.meaning,
        documents=chosen.documents,
        glossary=state.view().glossary if chosen.meaning or chosen.documents else "",
    )


def _start(address: str) -> None:
    # The columns may have been changed together with this click. The page says what is wrong with them.
    with suppress(InputError):
        if work := work_at(address):
            file = work.reader.pairs(work.layout)
            request = _request(work, file)
            work.scorings.start(request, partial(dataset_requests.score, work.record, file, request))


def _switch_flow(is_on: bool) -> None:
    flow = "dataset" if is_on else "default"
    state.set_settings(state.settings().updated({"flow": flow, **dict.fromkeys(TABLE_SETTINGS)}))


def form(work: DatasetWork, file: PairFile) -> None:
    address = work.address
    chosen = work.choices
    settings = state.settings()

    def select(name: str, options: list[str], value: str) -> dict[str, Any]:
        return choices.one_of(widget_name(work, name), options, value, lambda new: choose(address, **{name: new}))

    def switch(name: str) -> dict[str, Any]:
        bound = choices.plain(
            widget_name(work, name), getattr(chosen, name), lambda new: choose(address, **{name: new})
        )
        return bound | {"disabled": not meaning.is_ready()}

    method, second, model, button = st.columns([1.2, 1.2, 1.2, 1], vertical_alignment="bottom")
    with method:
        controls.method_select()
    rival = rival_method(chosen)
    second.selectbox(
        "Second method",
        format_func=lambda name: METHODS[name].title,
        help="To find the pairs on which two methods disagree.",
        disabled=chosen.documents or bool(_rival_embedding(chosen)),
        **select("rival", [name for name in offered_methods() if name != settings.method or name == rival], rival),
    )
    model.selectbox(
        "Or a second model",
        format_func=lambda name: describe(name).title if name else "None",
        help="The same method with other word vectors. Whoever runs the server adds models with --allow-embedding.",
        disabled=chosen.documents,
        **select("rival_embedding", ["", *_other_models()], _rival_embedding(chosen)),
    )
    label = f"Score {counted(len(file), 'pair')}"
    button.button(
        label, key=widget_name(work, "score"), on_click=_start, args=(address,), type="primary", width="stretch"
    )
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        tip = "Adds whether each pair means the same, and why not. It takes far longer than the score."
        st.toggle("Check the meaning", help=tip, **switch("meaning"))
        tip = "Each row holds two long texts. Adds support and coverage."
        st.toggle("Rows are documents", help=tip, **switch("documents"))
        tip = "Learn each word's importance from this file, as the paper does. It needs a few hundred pairs."
        st.toggle(
            "Flow from this file", help=tip, **choices.plain("dataset-flow", settings.flow == "dataset", _switch_flow)
        )
        if not meaning.is_ready():
            meaning.download_status()
        elif chosen.meaning or chosen.documents:
            terms.glossary_box()


def current_dataset(work: DatasetWork, file: PairFile) -> ScoredDataset | None:
    """The scores for what the page shows. Failing those, the last ones, under a warning."""
    request = _request(work, file)
    with st.container():
        # A failure is news only beside the inputs that failed.
        if newest := work.scorings.newest():
            newest_request, job = newest
            if newest_request == request or job.is_running:
                jobs.result_of(job, "dataset")
    result = work.result_for(request, file)
    work.shown = result
    if arriving.share_fitted(work):
        # The sidebar's settings file must name what was just fitted.
        visit.draw_again()
    with st.container():
        if result and result.request != request:
            what = "settings" if result.request.texts == request.texts else "columns"
            show.message(
                f"The {what} have changed. These results are from before; score again to update them.", "warning"
            )
    return result.dataset if result else None
