"""Who is annotating: the person logged in, or else a name that they type."""

import streamlit as st

from pages.parts import show
from synwmd_core.annotation.fields import MAX_NAME, read_name
from synwmd_core.annotation.storage.project import Project
from synwmd_core.errors import InputError


def logged_in_name() -> str | None:
    """Without OIDC, ``st.user`` has no ``is_logged_in``."""
    if not st.user.get("is_logged_in"):
        return None
    claims = (st.user.get(claim) for claim in ("email", "preferred_username", "sub"))
    return next((read_name(str(claim)[:MAX_NAME]) for claim in claims if claim), None)


def known_name(project: Project) -> str | None:
    """A typed name is kept in the address, so that it outlives a reload."""
    if name := logged_in_name():
        return name
    try:
        typed = read_name(st.session_state.get("annotator") or st.query_params.get("annotator", ""))
    except InputError:
        return None
    with project.reading() as tables:
        names = tables.annotators()
    if typed not in names:
        typed = next((name for name in names if name.casefold() == typed.casefold()), typed)
    st.session_state["annotator"] = typed
    if st.query_params.get("annotator") != typed:
        st.query_params["annotator"] = typed
    return typed


def ask_name(button: str) -> None:
    with st.form("name", border=False, width=420):
        typed = st.text_input("Your name", max_chars=MAX_NAME, autocomplete="name")
        st.caption("Use the same name each time to resume. A name is not a login: anyone here can type it.")
        if st.form_submit_button(button, type="primary"):
            try:
                st.session_state["annotator"] = read_name(typed)
            except InputError:
                show.message("The name is empty or holds invisible characters. Type your name.", "error")
            else:
                st.rerun()


def change_button() -> None:
    if logged_in_name() is None:
        st.button("Change name", type="tertiary", icon=":material/person:", on_click=_forget)


def _forget() -> None:
    st.session_state.pop("annotator", None)
    st.session_state.pop("annotation-session", None)
    for key in ("annotator", "pair"):
        st.query_params.pop(key, None)
