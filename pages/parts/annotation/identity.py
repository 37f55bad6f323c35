"""Who is annotating: the person with a link or a login, or else a name that they type."""

from functools import partial

import streamlit as st

from pages.parts import boxes, show, visit
from pages.parts.annotation import roles
from synwmd_core.annotation.fields import MAX_NAME, read_name
from synwmd_core.annotation.storage.project import Project
from synwmd_core.errors import InputError, SynWMDError

_NAME_BOX = "annotator"


def _proven_name(project: Project | None) -> str | None:
    member = roles.team(project.path).member(roles.credentials()) if project else None
    return member.name if member else roles.logged_in_name()


def name_for(project: Project | None, typed: str) -> str:
    """The visitor's proven name, or else the typed one as the project spells it."""
    if name := _proven_name(project):
        return name
    try:
        typed = read_name(typed)
    except InputError as error:
        raise InputError(
            f"The name is empty, has over {MAX_NAME} characters or holds invisible ones. Type your name."
        ) from error
    if project is None:
        return typed
    roles.require_name(project.path, typed)
    with project.reading() as tables:
        names = tables.annotators()
    if typed in names:
        return typed
    return next((name for name in names if name.casefold() == typed.casefold()), typed)


def known_name(project: Project) -> str | None:
    """A typed name is kept in the address, so that it outlives a reload."""
    if name := _proven_name(project):
        return name
    typed = visit.place().get("annotator")
    if not typed:
        return None
    try:
        name = name_for(project, typed)
    except InputError as error:
        visit.tell(str(error), "error", _NAME_BOX)
        visit.move(annotator=None, pair=None)
        return None
    visit.move(annotator=name)
    return name


def ask_name(project: Project, button: str) -> None:
    def take() -> None:
        try:
            visit.move(annotator=name_for(project, form.sent(_NAME_BOX, "")))
        except SynWMDError as error:
            visit.tell(str(error), "error", _NAME_BOX)
        else:
            boxes.replace(_NAME_BOX)

    with boxes.form("name", {_NAME_BOX: ""}, width=420) as form:
        st.text_input("Your name", autocomplete="name", **form.box(_NAME_BOX))
        st.caption("Use the same name each time to resume. A name is not a login: anyone here can type it.")
        st.form_submit_button(button, type="primary", on_click=take)
    show.notes(_NAME_BOX)


def change_button(project: Project) -> None:
    if _proven_name(project) is None:
        forget = partial(visit.move, annotator=None, pair=None)
        st.button("Change name", type="tertiary", icon=":material/person:", on_click=forget)
