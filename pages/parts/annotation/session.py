"""The annotator's desk on the page."""

from contextlib import suppress

import streamlit as st

from pages.parts import show
from pages.parts.annotation import editor
from synwmd_core.annotation.annotating.session import Desk
from synwmd_core.annotation.project_settings import Rules
from synwmd_core.annotation.storage.project import Project
from synwmd_core.errors import SynWMDError
from synwmd_core.figures.chart import Table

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


def desk_for(project: Project, annotator: str) -> Desk:
    desk: Desk | None = st.session_state.get("desk")
    linked = st.query_params.get("pair")
    if desk is None or (desk.project, desk.annotator) != (project, annotator):
        desk = st.session_state["desk"] = Desk(project, annotator, linked)
    elif linked not in (None, st.session_state.get("pair-in-address")):
        # The browser's own Back or Forward was pressed.
        desk.pair_id = linked
    return desk


@st.fragment
def show_desk(desk: Desk) -> None:
    """A fragment, so that a key press runs nothing else."""
    with show.guarded():
        screen = desk.screen(editor.explanation_address)
    editor.mount(screen, "desk-editor", desk.handle)
    st.session_state["pair-in-address"] = desk.pair_id
    if desk.pair_id is None:
        st.query_params.pop("pair", None)
    elif st.query_params.get("pair") != desk.pair_id:
        st.query_params["pair"] = desk.pair_id
    # Whatever fails here is reported when that pair's turn comes.
    with suppress(SynWMDError):
        desk.prepare_next()


def instructions(rules: Rules) -> None:
    if rules.guidelines:
        with st.expander("Guidelines", expanded=True):
            show.plain(rules.guidelines)
    scale = rules.rating_scale
    rate = ("Y, N" if scale.is_binary else scale.title, "Rate, save and move on")
    with st.expander("Keys"):
        show.table(Table(("Key", "What it does"), [rate, *_KEYS, *(_LINK_KEYS if rules.links else ())]), "Keys")
