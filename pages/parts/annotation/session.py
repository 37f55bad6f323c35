"""The annotator's session on the page."""

from contextlib import suppress

import streamlit as st

from pages.parts import show
from pages.parts.annotation import editor, roles
from pages.parts.annotation.projects import redraw_on_change
from synwmd_core.annotation.annotating.queues import Queue
from synwmd_core.annotation.annotating.session import Session
from synwmd_core.annotation.project_settings import ProjectSettings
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


def session_for(project: Project, annotator: str) -> Session:
    session: Session | None = st.session_state.get("annotation-session")
    linked, is_lead = st.query_params.get("pair"), roles.is_proven_lead(project.path)
    if session is None or (session.project, session.annotator) != (project, annotator):
        session = st.session_state["annotation-session"] = Session(project, annotator, linked, is_lead)
    elif linked is not None and linked != st.session_state.get("pair-in-address"):
        # The browser's own Back or Forward was pressed.
        session.open(linked)
    session.is_lead = is_lead
    return session


@st.fragment
def show_session(session: Session) -> None:
    """A fragment, so that a key press runs nothing else."""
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
    editor.mount(screen, "annotation-editor", lambda request: session.handle(request, check_access))
    name = st.session_state["pair-in-address"] = screen["pair"]["id"] if "pair" in screen else None
    if name is None:
        st.query_params.pop("pair", None)
    elif st.query_params.get("pair") != name:
        st.query_params["pair"] = name
    # Whatever fails here is reported when that pair's turn comes.
    with suppress(SynWMDError):
        session.prepare_next()


def watch(session: Session, rules: ProjectSettings) -> None:
    """Redraws the page when the settings change, or when an empty queue fills."""

    def read() -> object:
        with suppress(StoreError), session.project.reading() as tables:
            has_news = session.pair_id is None and Queue(tables, session.annotator).progress().waiting > 0
            return tables.rules, has_news
        return rules, False

    with st.container(key="watch-project"):
        redraw_on_change(read, (rules, False))


def news_of_guidelines(project: Project, rules: ProjectSettings) -> None:
    """Above the pair, until the annotator says that they have read them."""
    key = f"guidelines-read-{project.path.name}"
    with st.container():
        if st.session_state.setdefault(key, rules.guidelines) != rules.guidelines:
            show.message(f"The guidelines have changed.\n{rules.guidelines}", "warning")
            st.button("I have read them", on_click=st.session_state.pop, args=(key,))


def instructions(rules: ProjectSettings) -> None:
    if rules.guidelines:
        with st.expander("Guidelines", expanded=True):
            show.plain(rules.guidelines)
    scale = rules.rating_scale
    rate = (
        "Y, N" if scale.is_binary else f"1 to {len(scale.names)}" if scale.names else scale.title,
        "Rate, save and move on",
    )
    with st.expander("Keys"):
        show.table(
            ChartTable(("Key", "What it does"), [rate, *_KEYS, *_LINK_KEYS * rules.links, *_MARK_KEYS * rules.marks]),
            "Keys",
        )
