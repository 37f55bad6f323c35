"""Who is annotating: the person with a link or a login, or else a name that they type."""

import streamlit as st

from pages.parts import show
from pages.parts.annotation import roles
from synwmd_core.annotation.fields import MAX_NAME, read_name
from synwmd_core.annotation.storage.project import Project
from synwmd_core.errors import InputError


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
        raise InputError("The name is empty or holds invisible characters. Type your name.") from error
    if project is None:
        return typed
    roles.require_name(project.path, typed)
    with project.reading() as tables:
        names = tables.annotators()
    return typed if typed in names else next((name for name in names if name.casefold() == typed.casefold()), typed)


def known_name(project: Project) -> str | None:
    """A typed name is kept in the address, so that it outlives a reload."""
    if name := _proven_name(project):
        return name
    if not (typed := st.session_state.get("annotator") or st.query_params.get("annotator", "")):
        return None
    try:
        typed = st.session_state["annotator"] = name_for(project, typed)
    except InputError as error:
        show.message(str(error), "error")
        return None
    if st.query_params.get("annotator") != typed:
        st.query_params["annotator"] = typed
    return typed


def ask_name(button: str) -> None:
    def take() -> None:
        st.session_state["annotator"] = st.session_state["typed-name"] or " "

    with st.form("name", border=False, width=420):
        st.text_input("Your name", max_chars=MAX_NAME, autocomplete="name", key="typed-name")
        st.caption("Use the same name each time to resume. A name is not a login: anyone here can type it.")
        st.form_submit_button(button, type="primary", on_click=take)


def change_button(project: Project) -> None:
    if _proven_name(project) is None:
        st.button("Change name", type="tertiary", icon=":material/person:", on_click=_forget)


def _forget() -> None:
    st.session_state.pop("annotator", None)
    st.session_state.pop("annotation-session", None)
    for key in ("annotator", "pair"):
        st.query_params.pop(key, None)
