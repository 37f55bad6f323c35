"""The Tour's step, and the bar and keys that move it."""

from collections.abc import Sequence

import streamlit as st

from pages.parts import choices, jobs, pair, state, visit
from pages.parts.examples import Example
from synwmd_core.documents.compare import compare_texts
from synwmd_core.documents.records import DocumentComparison
from synwmd_core.figures.markup import part
from synwmd_core.figures.scripts import web_text
from synwmd_core.pairs.scoring.comparison import Comparison


def current_step(count: int) -> int:
    """The step that the address names, counted from 0; or else the first. The address counts from 1."""
    names = [str(number) for number in range(1, count + 1)]
    named = visit.place().get("step", "")
    step = names.index(named) if named in names else 0
    visit.move(step=str(step + 1))
    return step


def _move(by: int, count: int) -> None:
    step = min(max(current_step(count) + by, 0), count - 1)
    visit.move(step=str(step + 1))


def _close_form() -> None:
    choices.renew("tour-pair")
    visit.set_place("tour", {"step": "1"})


def control_bar(stories: Sequence[Example], step: int, count: int) -> None:
    with st.container(key="tour-bar", horizontal=True, vertical_alignment="center"):
        with st.container(key="tour-story"):
            pair.example_select("Story", stories, show_label=False)
        with st.popover("Type a pair", key=choices.key_of("tour-pair")):
            pair.pair_form("Use these", _close_form)
        st.html(part("dots", step + 1, count))
        st.components.v2.component("presenter", js=web_text("presenter.js"), isolate_styles=False)(
            key="tour-keys", width="content"
        )
        st.button("Back", key="tour-back", disabled=step == 0, on_click=_move, args=(-1, count))
        st.button("Next", key="tour-next", type="primary", disabled=step == count - 1, on_click=_move, args=(1, count))


def compared_as_documents(comparison: Comparison) -> DocumentComparison:
    """The pair compared as two documents, once for all its slides."""
    texts = state.view().a, state.view().b
    return jobs.wait_for(
        ("documents", texts, comparison.scorer.settings), lambda: compare_texts(comparison.scorer, *texts)
    )
