"""Choosing a project. A visitor picks from the data directory's names, and never gives a path."""

import streamlit as st

from pages.parts import show
from pages.parts.annotation.creating import creation_form
from synwmd_core.annotation.storage.folder import listed_projects
from synwmd_core.annotation.storage.project import Project


def header(title: str, guide: str) -> Project:
    """The page's title and its project. Without one, the page ends here with the form that makes one."""
    listed = listed_projects()
    wanted = st.session_state.pop("created", None) or st.session_state.get("project-name")
    wanted = wanted or st.query_params.get("project")
    heading, choice, new = st.columns([2.6, 1.3, 0.85], vertical_alignment="bottom")
    with heading:
        show.title(title, guide)
    if not listed:
        show.heading("Create the first project", "A project holds your pairs and everyone's answers.")
        creation_form()
        st.stop()
    is_missing = bool(wanted) and wanted not in listed
    st.session_state["project-name"] = None if is_missing else wanted or next(iter(listed))
    name = choice.selectbox(
        "Project",
        list(listed),
        index=None if is_missing else 0,
        key="project-name",
        persist_state="session",
        on_change=_leave_pair,
    )
    if new.button("New project", icon=":material/add:", width="stretch"):
        _creation_dialog()
    if name is None:
        show.message("That project is not on this server. Choose one from the list.", "warning")
        st.stop()
    if st.query_params.get("project") != name:
        st.query_params["project"] = name
    for note in st.session_state.pop("creation-notes", ()):
        show.message(note)
    # Opening checks the whole file, so a visitor does it once.
    opened: Project | None = st.session_state.get("project")
    if opened is None or opened.path != listed[name]:
        with show.guarded():
            opened = st.session_state["project"] = Project(listed[name])
    else:
        # In place of the progress report, so that what follows keeps its place.
        st.empty()
    return opened


def _leave_pair() -> None:
    st.query_params.pop("pair", None)


@st.dialog("New project", width="large")
def _creation_dialog() -> None:
    creation_form()
