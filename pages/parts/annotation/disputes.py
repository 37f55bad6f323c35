"""The most disputed pairs, and settling them one by one."""

from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from pages.parts import show
from pages.parts.annotation import editor, identity, roles
from pages.parts.annotation.review_cache import Findings
from synwmd_core.annotation.project_settings import Scale
from synwmd_core.annotation.review import adjudication
from synwmd_core.annotation.review.pair_answers import PairAnswers
from synwmd_core.annotation.storage.project import Project
from synwmd_core.figures.agreement import disputes_table

_LISTED = 100
_FILTERS = ("Open", "Flagged", "Adjudicated", "Not disputed")


@dataclass
class _Bench:
    """Plain attributes, because Streamlit may interrupt a run wherever its own state is touched."""

    project: Project
    pair: str | None = None
    reply: dict[str, Any] = field(default_factory=dict)


def section(findings: Findings) -> None:
    project = findings.project
    bench: _Bench | None = st.session_state.get("bench")
    if bench is None or bench.project is not project:
        bench = st.session_state["bench"] = _Bench(project)
    left, right = st.columns([1.6, 1.4], vertical_alignment="bottom")
    shown = left.segmented_control("Show", _FILTERS, default="Open", required=True, on_change=_reset, args=(bench,))
    listed = [answered for answered in findings.by_dispute if _belongs(answered, shown, findings.rules.rating_scale)][
        :_LISTED
    ]
    ids = [answered.pair for answered in listed]
    if bench.pair is None and ids:
        bench.pair = ids[0]
    if bench.pair is None:
        show.message(
            "No pair is in dispute. Choose Not disputed to look at the others."
            if shown == "Open"
            else "There is no such pair yet."
        )
        return
    st.session_state["disputed-pair"] = bench.pair
    right.selectbox(
        "Pair, most disputed first",
        list(dict.fromkeys([*ids, bench.pair])),
        key="disputed-pair",
        accept_new_options=True,
        help="Type any pair's id to open it.",
        on_change=lambda: setattr(bench, "pair", st.session_state["disputed-pair"]),
    )
    with show.guarded():
        name = identity.known_name(project)
        screen = adjudication.screen(project, bench.pair, editor.explanation_address, name or "")
        with project.reading() as tables:
            rows = [(answered, pair) for answered in listed if (pair := tables.pair(answered.pair))]
    if name is None:
        show.plain("Give your name to see everyone's links and adjudicate. It is stored with the gold answer.")
        identity.ask_name("Adjudicate")
    else:
        show.plain(
            f"Adjudicating as {name}. Thin lines are the annotators' links, and broad bands the gold ones. "
            "Correct these, then rate."
        )
        following = ids[ids.index(bench.pair) + 1 :] + ids[: ids.index(bench.pair)] if bench.pair in ids else ids
        editor.mount(
            screen | {"reply": bench.reply}, "bench-editor", lambda request: _settle(bench, request, name, following)
        )
    if rows:
        show.heading("Most disputed first", "By the gap between ratings, then by flags, then by the links.")
        show.table(disputes_table(rows, findings.rules.rating_scale), "Pairs, most disputed first")
    if name is not None:
        identity.change_button(project)


def _belongs(answered: PairAnswers, shown: str, scale: Scale) -> bool:
    if shown == "Flagged":
        return answered.flags > 0
    if answered.is_adjudicated or shown == "Adjudicated":
        return answered.is_adjudicated and shown == "Adjudicated"
    return answered.is_disputed(scale) == (shown == "Open")


def _reset(bench: _Bench) -> None:
    bench.pair = None


def _settle(bench: _Bench, request: object, name: str, following: list[str]) -> None:
    bench.reply = roles.answer_if_allowed(
        bench.project.path, True, request, lambda: adjudication.handle(bench.project, request, name)
    )
    if undone := bench.reply.get("undone"):
        bench.pair = undone
    elif bench.reply.get("settled") and following:
        bench.pair = following[0]
