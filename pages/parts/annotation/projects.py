"""Choosing a project. A visitor picks from the data directory's names, and never gives a path."""

from collections.abc import Mapping
from pathlib import Path

import streamlit as st

from pages.parts import choices, runs, show, visit
from pages.parts.annotation import creating, roles
from synwmd_core.annotation.storage.folder import path_for_name
from synwmd_core.annotation.storage.project import Project
from synwmd_core.annotation.storage.team import Credentials, Team

WATCH_SECONDS = 5
"""For what other people change while a page lies open."""

_opened = visit.Scratch[Project]("project")


def header(title: str, guide: str, for_leads: bool = False) -> Project:
    """The page's title and its project. Without one that the visitor may use here, the page ends."""
    if creating.is_created():
        creating.open_created()
    teams, wanted, problem = _follow_address()
    names = [name for name, team in teams.items() if for_leads or not team.archived or name == wanted]
    name = None if problem else (wanted or _usual(names, teams))
    heading, choice, new = st.columns([2.6, 1.3, 0.85], vertical_alignment="bottom")
    with heading:
        show.title(title, guide)
    with st.container(key="watch"):
        if name:
            visit.move(project=name, link=roles.link_for(teams[name]))
    with st.container(key="watch-projects"):
        runs.poll(WATCH_SECONDS, lambda: roles.reachable() != teams or creating.is_created())
    show.notes("project")
    if not (names or problem):
        show.heading("Create the first project", "A project holds your pairs and everyone's answers.")
        creating.creation_form()
        show.stop()
    with choice:
        _project_select(names, teams, name)
    with new:
        creating.new_button()
    creating.dialog_if_open()
    if name is None:
        show.message(problem, "error")
        show.stop()
    _ask_whose_link(teams[name])
    with show.guarded():
        project = _open(path_for_name(name), for_leads)
    if teams[name].archived and not for_leads:
        show.message("This project is archived, and takes no more answers.")
        show.stop()
    return project


def _follow_address() -> tuple[dict[str, Team], str | None, str]:
    """The projects that the visitor can reach, the one that the address leads to, and why it leads to none."""
    link = visit.place().get("link", "")
    wanted = visit.place().get("project")
    key = roles.key_named(link)
    is_new_key = bool(key) and key not in roles.credentials().keys
    roles.add_key(key)
    teams = roles.reachable()
    if key:
        invited_to = next((name for name, team in teams.items() if team.member(Credentials([key]))), None)
        if invited_to is None:
            return teams, None, "This personal link is not valid, or was revoked. Ask the project's lead for a new one."
        if is_new_key or wanted not in teams:
            return teams, invited_to, ""
        return teams, wanted, ""
    if wanted in teams or not (link or wanted):
        return teams, wanted, ""
    if link:
        return teams, None, "This address works only in the browser that made it. Open your own personal link."
    return teams, None, "That project is not on this server, or not open to you. Choose one from the list."


def _usual(names: list[str], teams: Mapping[str, Team]) -> str | None:
    """One that the visitor is a member of, or else the first."""
    own = [name for name in names if teams[name].member(roles.credentials()) or roles.kept_keys(teams[name])]
    return next(iter(own or names), None)


def _project_select(names: list[str], teams: Mapping[str, Team], name: str | None) -> None:
    def choose(chosen: str | None) -> None:
        visit.move(project=chosen, link=None, pair=None)

    titles = {name: f"{name} (archived)" for name, team in teams.items() if team.archived}
    st.selectbox(
        "Project", format_func=lambda name: titles.get(name, name), **choices.one_of("project", names, name, choose)
    )


def _ask_whose_link(team: Team) -> None:
    """People who share a browser must never answer as one another."""
    if not team.member(roles.credentials()) and (kept := roles.kept_keys(team)):
        choice = choices.one_of(
            "whose-link", sorted(kept), value=None, on_change=lambda name: roles.add_key(kept.get(name, ""))
        )
        st.selectbox("Several people have opened their links in this browser. Which is you?", width=520, **choice)
        show.stop()


def _open(path: Path, for_leads: bool) -> Project:
    """Opening checks the whole file, so a visitor does it once."""
    roles.require(path, lead=for_leads)
    project = _opened.get()
    return project if project and project.path == path else _opened.put(Project(path))
