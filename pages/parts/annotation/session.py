"""The annotator's session on the page."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import streamlit as st

from pages.parts import runs, show, visit
from pages.parts.annotation import editor, roles
from pages.parts.annotation.projects import WATCH_SECONDS
from synwmd_core.annotation.annotating.queues import Queue
from synwmd_core.annotation.annotating.session import Session
from synwmd_core.annotation.project_settings import ProjectSettings
from synwmd_core.annotation.scales_and_orders import Scale
from synwmd_core.annotation.storage.database import StoreError
from synwmd_core.annotation.storage.project import Project
from synwmd_core.errors import SynWMDError
from synwmd_core.figures.chart import ChartTable

_KEYS = (
    ("B or ←, V or →", "Back and forward through your answers"),
    ("Q", "Return to your queue"),
    ("S, F, U", "Skip, flag, undo"),
    ("T, then Esc", "Write a note"),
    ("Ctrl+Enter", "Save changes and stay"),
    ("A, E", "After rating: the model's score and others' ratings; the full explanation"),
)
_LINK_KEYS = (
    ("L, then arrows", "Move among the words; Esc leaves"),
    ("Enter or Space", "Choose a word, then its partner; with Shift, build a phrase"),
    ("P", "Switch between sure and possible links"),
    ("Delete, X, G", "Remove this word's links; clear all; restore the suggestions"),
)
_MARK_KEYS = (
    ("M, then arrows", "Move among the words to mark; Esc leaves"),
    ("Space, Delete, K", "Mark or unmark; unmark; the next kind"),
)


@dataclass
class _Opened:
    session: Session
    pair_in_address: str | None


_opened = visit.Scratch[_Opened]("annotation-session")
_guidelines_read = visit.Scratch[str]("guidelines-read")


def _session_for(project: Project, annotator: str) -> _Opened:
    opened = _opened.get()
    linked = visit.place().get("pair")
    is_lead = roles.is_proven_lead(project.path)
    if opened is None or (opened.session.project, opened.session.annotator) != (project, annotator):
        return _opened.put(_Opened(Session(project, annotator, linked, is_lead), linked))
    opened.session.is_lead = is_lead
    if linked is not None and linked != opened.pair_in_address:
        # The browser's own Back or Forward was pressed.
        opened.session.open(linked)
    return opened


def show_session(project: Project, annotator: str, rules: ProjectSettings) -> None:
    with show.guarded():
        opened = _session_for(project, annotator)
    # A fragment, so that a key press runs nothing else.
    runs.fragment(partial(_show_editor, opened))
    with st.container(key="watch-project"):
        runs.poll(WATCH_SECONDS, partial(_has_news, opened.session, rules))


def _show_editor(opened: _Opened) -> None:
    session = opened.session
    path = session.project.path

    def check_access() -> None:
        roles.require(path, lead=False)
        roles.require_name(path, session.annotator)

    with show.guarded():
        # While the file is out of reach, the screen that was allowed before stays.
        with suppress(StoreError):
            session.sees_others = roles.require(path, lead=False) == "lead"
        roles.require_name(path, session.annotator)
        screen = session.screen(editor.explanation_address)
        opened.pair_in_address = screen["pair"]["id"] if "pair" in screen else None
        visit.move(pair=opened.pair_in_address)
    editor.mount(screen, "annotation-editor", lambda request: session.handle(request, check_access))
    # Whatever fails here is reported when that pair's turn comes.
    with suppress(SynWMDError):
        session.prepare_next()


def _has_news(session: Session, drawn: ProjectSettings) -> bool:
    """Whether the settings have changed, or an empty queue has filled."""
    with suppress(StoreError), session.project.reading() as tables:
        is_filled = session.pair_id is None and Queue(tables, session.annotator).progress().waiting > 0
        return is_filled or tables.rules != drawn
    return False


def news_of_guidelines(project: Project, rules: ProjectSettings) -> None:
    """Above the pair, until the annotator says that they have read them."""
    with st.container():
        if _guidelines_read.setdefault(rules.guidelines, project.path) != rules.guidelines:
            show.message(f"The guidelines have changed.\n{rules.guidelines}", "warning")
            st.button("I have read them", on_click=_guidelines_read.setter(project.path), args=(rules.guidelines,))


def instructions(rules: ProjectSettings) -> None:
    if rules.guidelines:
        with st.expander("Guidelines", expanded=True):
            show.plain(rules.guidelines)
    keys = [(_rating_keys(rules.rating_scale), "Rate, save and move on"), *_KEYS]
    if rules.links:
        keys += _LINK_KEYS
    if rules.marks:
        keys += _MARK_KEYS
    with st.expander("Keys"):
        show.table(ChartTable(("Key", "What it does"), keys), "Keys")


def _rating_keys(scale: Scale) -> str:
    if scale.is_binary:
        return "Y, N"
    if scale.is_nominal:
        return f"1 to {len(scale.names)}"
    return scale.title
