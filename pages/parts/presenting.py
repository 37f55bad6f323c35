"""The Tour's step, and the bar and keys that move it."""

from collections.abc import Sequence

import streamlit as st

from pages.parts import pair, state
from pages.parts.examples import Example
from synwmd_core.documents.comparing import compare_texts
from synwmd_core.documents.records import DocumentComparison
from synwmd_core.figures.markup import part
from synwmd_core.figures.scripts import web_text
from synwmd_core.scoring.comparison import Comparison


def current_step(count: int) -> int:
    """From 0. The address decides on arrival and after the browser's Back; another pair starts from the top."""
    texts = state.view().a, state.view().b
    linked = {str(step + 1): step for step in range(count)}.get(st.query_params.get("step", ""))
    shown, shown_texts = st.session_state.get("tour-shown", (None, None))
    step: int = st.session_state.get("tour-step", 0)
    is_followed = (st.query_params.get("a"), st.query_params.get("b")) == texts
    if linked is not None and (shown is None or (step == shown and is_followed)):
        step = linked
    elif texts != shown_texts:
        step = 0
    step = min(max(step, 0), count - 1)
    st.session_state.update({"tour-step": step, "tour-shown": (step, texts)})
    return step


def _move(by: int) -> None:
    st.session_state["tour-step"] += by


def control_bar(stories: Sequence[Example], step: int, count: int) -> None:
    with st.container(key="tour-bar", horizontal=True, vertical_alignment="center"):
        with st.container(key="tour-story"):
            pair.example_select("Story", stories, show_label=False)
        # A new key closes it once the pair is sent.
        with st.popover("Type a pair", key=f"tour-pair-{hash((state.view().a, state.view().b))}"):
            pair.pair_form("Use these")
        st.html(part("dots", step + 1, count))
        st.components.v2.component("presenter", js=web_text("presenter.js"), isolate_styles=False)(
            key="tour-keys", width="content"
        )
        st.button("Back", key="tour-back", disabled=step == 0, on_click=_move, args=(-1,))
        st.button("Next", key="tour-next", type="primary", disabled=step == count - 1, on_click=_move, args=(1,))


def compared_as_documents(comparison: Comparison) -> DocumentComparison:
    """Once for all its slides."""
    texts = state.view().a, state.view().b
    key = texts, comparison.scorer.settings
    if st.session_state.get("tour-documents", (None,))[0] != key:
        st.session_state["tour-documents"] = key, compare_texts(comparison.scorer, *texts)
    found: DocumentComparison = st.session_state["tour-documents"][1]
    return found
