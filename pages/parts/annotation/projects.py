"""Choosing a project. A visitor picks from the data directory's names, and never gives a path."""

from collections.abc import Callable

import streamlit as st

from pages.parts import show
from pages.parts.annotation import roles
from pages.parts.annotation.creating import creation_form
from synwmd_core.annotation.storage.folder import listed_projects
from synwmd_core.annotation.storage.project import Project
from synwmd_core.annotation.storage.team import Credentials, Team

_WATCH_SECONDS = 5


@st.fragment(run_every=_WATCH_SECONDS)
def redraw_on_change(read: Callable[[], object], drawn: object) -> None:
    """For what other people change while this page lies open."""
    if read() != drawn:
        st.rerun()


def header(title: str, guide: str, for_leads: bool = False) -> Project:
    """The page's title and its project. Without one that the visitor may use here, the page ends."""
    link = st.query_params.get("link", "")
    key = roles.key_named(link)
    is_new_key = bool(key) and key not in roles.credentials().keys
    roles.add_key(key)
    teams = roles.reachable()
    invited_to = next((name for name, team in teams.items() if team.member(Credentials([key]))), None) if key else None
    wanted = (
        st.session_state.pop("created", None) or (is_new_key and invited_to) or st.session_state.get("project-name")
    )
    wanted = wanted or st.query_params.get("project")
    wanted = invited_to if wanted not in teams and invited_to else wanted
    names = [name for name, team in teams.items() if for_leads or not team.archived or name == wanted]
    heading, choice, new = st.columns([2.6, 1.3, 0.85], vertical_alignment="bottom")
    with heading:
        show.title(title, guide)
    hidden = st.container(key="watch")
    with hidden:
        redraw_on_change(roles.reachable, teams)
    if key and not invited_to:
        show.message("This personal link is not valid, or was revoked. Ask the project's lead for a new one.", "error")
        show.stop()
    if link and not key and wanted not in teams:
        show.message("This address works only in the browser that made it. Open your own personal link.", "error")
        show.stop()
    if not names:
        for note in st.session_state.pop("creation-notes", ()):
            show.message(note)
        show.heading("Create the first project", "A project holds your pairs and everyone's answers.")
        creation_form()
        show.stop()
    is_missing = bool(wanted) and wanted not in names
    own = (name for name in names if teams[name].member(roles.credentials()) or roles.kept_keys(teams[name]))
    st.session_state["project-name"] = None if is_missing else wanted or next(own, names[0])
    name = choice.selectbox(
        "Project",
        names,
        index=None if is_missing else 0,
        format_func=lambda name: f"{name} (archived)" if name in teams and teams[name].archived else name,
        key="project-name",
        persist_state="session",
        on_change=_leave_pair,
    )
    new.button("New project", icon=":material/add:", width="stretch", on_click=_set_creating, args=(True,))
    if st.session_state.get("creating-project"):
        _creation_dialog()
    for note in st.session_state.pop("creation-notes", ()):
        show.message(note)
    if name is None:
        show.message("That project is not on this server, or not open to you. Choose one from the list.", "warning")
        show.stop()
    _ask_whose_link(teams[name])
    with hidden:
        _keep_in_address(project=name, link=roles.link_for(teams[name]))
    path = listed_projects()[name]
    with show.guarded():
        roles.require(path, lead=for_leads)
        # Opening checks the whole file, so a visitor does it once.
        opened: Project | None = st.session_state.get("project")
        if opened is None or opened.path != path:
            opened = st.session_state["project"] = Project(path)
    if teams[name].archived and not for_leads:
        show.message("This project is archived, and takes no more answers.")
        show.stop()
    return opened


def _ask_whose_link(team: Team) -> None:
    """People who share a browser must never answer as one another."""
    if not team.member(roles.credentials()) and (kept := roles.kept_keys(team)):
        label = "Several people have opened their links in this browser. Which is you?"
        if (name := st.selectbox(label, sorted(kept), None, width=520)) is None:
            show.stop()
        roles.add_key(kept[name])
        st.rerun()


def _keep_in_address(**values: str | None) -> None:
    for name, value in values.items():
        if value is None:
            st.query_params.pop(name, None)
        elif st.query_params.get(name) != value:
            st.query_params[name] = value


def _leave_pair() -> None:
    st.query_params.pop("pair", None)


def _set_creating(is_open: bool = False) -> None:
    """Kept, so that the form outlasts a redrawing of the page."""
    st.session_state["creating-project"] = is_open


@st.dialog("New project", width="large", on_dismiss=_set_creating)
def _creation_dialog() -> None:
    creation_form()
