"""Restricting a project, and inviting its people."""

from urllib.parse import urlsplit

import streamlit as st

from pages.parts import show
from pages.parts.annotation import roles
from pages.parts.annotation.review_cache import Findings
from synwmd_core.annotation.fields import MAX_NAME
from synwmd_core.annotation.storage import team
from synwmd_core.annotation.storage.project import Project
from synwmd_core.figures.chart import ChartTable


def section(findings: Findings) -> None:
    project = findings.project
    found = team.team_of(project.path)
    with st.container():
        if link := st.session_state.get(f"link-{project.name}"):
            show.message(f"The personal link of {link[0]}. Copy it now: it cannot be shown again.", "success")
            st.code(link[1], language=None, wrap_lines=True)
    if not found.restricted:
        _restricting(project)
        return
    show.heading("Members", "Annotators reach only their own queue. Leads also review, export and change the project.")
    rows = [
        (member.name, member.role.title(), "Login" if member.key_hash is None else "Personal link")
        for member in found.members
    ]
    show.table(ChartTable(("Name", "Role", "Known by"), rows), "Members")
    _inviting(project)
    box, button = st.columns([3, 1], vertical_alignment="bottom")
    name = box.selectbox(
        "Member to remove", [member.name for member in found.members], None, help="Their answers stay."
    )
    if button.button("Revoke", width="stretch", disabled=name is None) and name:
        with show.guarded(), project.writing() as tables:
            team.revoke(tables, name)
        st.session_state.pop(f"link-{project.name}", None)
        st.rerun()
    if st.button("Open the project to everyone", icon=":material/lock_open:"):
        with show.guarded(), project.writing() as tables:
            team.set_restricted(tables, False)
        st.rerun()


def _show_link(project: Project, name: str, key: str, page: str) -> None:
    here = urlsplit(st.context.url or "")
    link = f"{here.scheme}://{here.netloc}{show.base_path()}/{page}?key={key}"
    st.session_state[f"link-{project.name}"] = (name, link) if key else None


def _restricting(project: Project) -> None:
    show.heading(
        "This project is open",
        "Everyone who reaches the server can annotate under any name, read all answers and change it.",
    )
    login = roles.logged_in_name()
    with st.form("restrict", border=False, width=420):
        name = login or st.text_input("Your name, as its lead", max_chars=MAX_NAME)
        if st.form_submit_button("Restrict the project", type="primary", icon=":material/lock:"):
            with show.guarded(), project.writing() as tables:
                key = team.invite(tables, name, "lead", by_login=bool(login))
                team.set_restricted(tables, True)
            roles.add_key(key)
            _show_link(project, name, key, "review")
            st.rerun()


def _inviting(project: Project) -> None:
    with st.form("invite", border=False, clear_on_submit=True):
        box, choice, button = st.columns([2, 1, 1], vertical_alignment="bottom")
        name = box.text_input(
            "Name, or login address", max_chars=MAX_NAME, help="Inviting again makes a new link, and ends the old."
        )
        role: team.TeamRole = "lead" if choice.selectbox("Role", ("Annotator", "Lead")) == "Lead" else "annotator"
        by_login = roles.logged_in_name() is not None and st.checkbox(
            "They sign in with this address, and need no link", True
        )
        if button.form_submit_button("Invite", type="primary", width="stretch"):
            own = team.team_of(project.path).member(roles.credentials())
            with show.guarded(), project.writing() as tables:
                key = team.invite(tables, name, role, by_login)
            if own and own.name.casefold() == name.strip().casefold():
                roles.add_key(key)
                st.query_params.pop("link", None)
            _show_link(project, name, key, "review" if role == "lead" else "annotate")
            st.rerun()
