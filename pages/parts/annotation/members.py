"""Restricting a project, and inviting its people."""

from dataclasses import dataclass
from functools import partial
from typing import Any
from urllib.parse import urlsplit

import streamlit as st

from pages.parts import boxes, choices, show, visit
from pages.parts.annotation import roles
from pages.parts.annotation.review_cache import Findings
from synwmd_core.annotation.storage import team
from synwmd_core.annotation.storage.project import Project
from synwmd_core.figures.chart import ChartTable

_LEAD_BOX = "lead"
_INVITED_BOX = "invited"


@dataclass
class _TeamForm:
    role: team.TeamRole = "annotator"
    by_login: bool = True
    to_remove: str | None = None
    link: tuple[str, str] | None = None
    """A name and their new link. It is a secret, so only the server's memory holds it."""

    def setter(self, name: str) -> "partial[Any]":
        return partial(setattr, self, name)


_forms = visit.Scratch[_TeamForm]("team")


def section(findings: Findings) -> None:
    project = findings.project
    own = _forms.setdefault(_TeamForm(), findings.identity)
    found = team.team_of(project.path)
    with st.container():
        if own.link:
            name, address = own.link
            show.message(f"The personal link of {name}. Copy it now: it cannot be shown again.", "success")
            st.code(address, language=None, wrap_lines=True)
    if not found.restricted:
        _restricting(project, own)
        show.notes("team")
        return
    show.heading("Members", "Annotators reach only their own queue. Leads also review, export and change the project.")
    rows = [
        (member.name, member.role.title(), "Login" if member.key_hash is None else "Personal link")
        for member in found.members
    ]
    show.table(ChartTable(("Name", "Role", "Known by"), rows), "Members")
    _inviting(project, own)
    _revoking(project, own, [member.name for member in found.members])
    show.notes("team")
    on_click = roles.as_lead(project.path, partial(_open_to_everyone, project), "team")
    st.button("Open the project to everyone", icon=":material/lock_open:", on_click=on_click)


def _link(name: str, key: str, page: str) -> tuple[str, str] | None:
    here = urlsplit(st.context.url or "")
    return (name, f"{here.scheme}://{here.netloc}{show.base_path()}/{page}?key={key}") if key else None


def _open_to_everyone(project: Project) -> None:
    with project.writing() as tables:
        team.set_restricted(tables, restricted=False)


def _restricting(project: Project, own: _TeamForm) -> None:
    login = roles.logged_in_name()

    def restrict() -> None:
        name = login or form.sent(_LEAD_BOX, "")
        with project.writing() as tables:
            key = team.invite(tables, name, "lead", by_login=bool(login))
            team.set_restricted(tables, restricted=True)
        _take_own_key(key)
        own.link = _link(name, key, "review")
        boxes.replace(_LEAD_BOX)

    show.heading(
        "This project is open",
        "Everyone who reaches the server can annotate under any name, read all answers and change it.",
    )
    with boxes.form("restrict", {_LEAD_BOX: ""}, width=420) as form:
        if not login:
            st.text_input("Your name, as its lead", **form.box(_LEAD_BOX))
        on_click = roles.as_lead(project.path, restrict, "team")
        st.form_submit_button("Restrict the project", type="primary", icon=":material/lock:", on_click=on_click)


def _take_own_key(key: str) -> None:
    """The visitor goes on with their new key. The address may still name their old link, which has just ended."""
    roles.add_key(key)
    visit.move(link=None)


def _inviting(project: Project, own: _TeamForm) -> None:
    has_login = roles.logged_in_name() is not None

    def invite() -> None:
        name = form.sent(_INVITED_BOX, "")
        visitor = team.team_of(project.path).member(roles.credentials())
        with project.writing() as tables:
            key = team.invite(tables, name, own.role, by_login=has_login and own.by_login)
        if visitor and visitor not in team.team_of(project.path).members:
            _take_own_key(key)
        own.link = _link(name, key, "review" if own.role == "lead" else "annotate")
        own.role = "annotator"
        boxes.replace(_INVITED_BOX)

    left, right = st.columns([1, 3], vertical_alignment="bottom")
    role = choices.one_of("invited-role", ("annotator", "lead"), own.role, own.setter("role"))
    left.selectbox("Role", format_func=str.title, **role)
    with right, boxes.form("invite", {_INVITED_BOX: ""}) as form:
        box, button = st.columns([2, 1], vertical_alignment="bottom")
        tip = "Inviting again makes a new link, and ends the old."
        box.text_input("Name, or login address", help=tip, **form.box(_INVITED_BOX))
        on_click = roles.as_lead(project.path, invite, "team")
        button.form_submit_button("Invite", type="primary", width="stretch", on_click=on_click)
    if has_login:
        choice = choices.plain("invited-by-login", own.by_login, own.setter("by_login"))
        st.checkbox("They sign in with this address, and need no link", **choice)


def _revoking(project: Project, own: _TeamForm, names: list[str]) -> None:
    def revoke() -> None:
        if own.to_remove:
            with project.writing() as tables:
                team.revoke(tables, own.to_remove)
            own.to_remove = own.link = None

    box, button = st.columns([3, 1], vertical_alignment="bottom")
    choice = choices.one_of("member-to-remove", names, own.to_remove, own.setter("to_remove"))
    box.selectbox("Member to remove", help="Their answers stay.", **choice)
    on_click = roles.as_lead(project.path, revoke, "team")
    button.button("Revoke", width="stretch", disabled=own.to_remove not in names, on_click=on_click)
