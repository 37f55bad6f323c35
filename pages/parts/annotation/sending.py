"""The button with which other pages send their pairs to a project."""

from collections.abc import Callable, Sequence
from urllib.parse import urlencode

import streamlit as st

from pages.parts import show
from pages.parts.annotation import identity, roles
from synwmd_core.annotation.exchange.merging import Summary, counted
from synwmd_core.annotation.exchange.sending import SentPair, send, send_to_new
from synwmd_core.annotation.fields import MAX_NAME
from synwmd_core.annotation.storage.folder import listed_projects, path_for_name
from synwmd_core.annotation.storage.project import Project
from synwmd_core.errors import InputError, SynWMDError


def send_button(
    pairs: Callable[[], Sequence[SentPair]], count: int, key: str, language: str = "en", has_decisions: bool = False
) -> None:
    with st.popover(
        "Send to a project", icon=":material/send:", disabled=not count, key=f"send-{key}", on_change="rerun"
    ) as box:
        if not box.open:
            return
        teams, visitor = roles.reachable(), roles.credentials()
        names = [name for name, team in teams.items() if team.role(visitor) == "lead" and not team.archived]
        with st.form(f"send-{key}-form", border=False):
            show.plain(f"{counted(count, 'pair')}, for your team to label. Nothing is added twice.")
            name = st.selectbox(
                "Project", names, None, placeholder="Choose one, or type a new name", accept_new_options=True
            )
            typed = st.session_state.get("annotator", "")
            if has_decisions and roles.logged_in_name() is None:
                typed = st.text_input("Your name, for your decisions", typed, max_chars=MAX_NAME)
            if not st.form_submit_button("Send", type="primary"):
                return
        try:
            summary = _send((name or "").strip(), pairs(), language, typed)
        except SynWMDError as error:
            show.message(str(error), "error")
            return
        show.message(" ".join([str(summary), *summary.notes]), "success")
        st.link_button("Open the project", f"{show.base_path()}/review?{urlencode({'project': name})}")


def _send(name: str, pairs: Sequence[SentPair], language: str, typed: str) -> Summary:
    if not name:
        raise InputError("No project is chosen. Choose one, or type a new name.")
    path, has_decisions = path_for_name(name), any(pair.is_same is not None for pair in pairs)
    if name not in listed_projects():
        reviewer = identity.name_for(None, typed) if has_decisions else ""
        return send_to_new(path, pairs, language, reviewer)
    roles.require(path, lead=True)
    project = Project(path)
    return send(project, pairs, identity.name_for(project, typed) if has_decisions else "")
