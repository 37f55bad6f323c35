"""What this visitor may do with a project. Every run and every request asks again, so a revoked link ends at once."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import streamlit as st

from pages.parts import show
from synwmd_core.annotation.fields import MAX_NAME, read_name
from synwmd_core.annotation.storage.database import StoreError
from synwmd_core.annotation.storage.team import Credentials, Team, TeamRole, team_of
from synwmd_core.errors import InputError, SynWMDError
from synwmd_core.figures.scripts import web_text
from synwmd_core.serving import personal_links

_MOST_KEYS = 50


def logged_in_name() -> str | None:
    """Without OIDC, ``st.user`` has no ``is_logged_in``. An address that the provider calls unverified is anyone's."""
    if not st.user.get("is_logged_in"):
        return None
    claims = ("sub",) if st.user.get("email_verified") is False else ("email", "preferred_username", "sub")
    return next((read_name(str(value)[:MAX_NAME]) for claim in claims if (value := st.user.get(claim))), None)


def add_key(key: str) -> None:
    keys = st.session_state.setdefault("project-keys", [])
    if key and key not in keys:
        keys[:] = [*keys[-_MOST_KEYS:], key]


def credentials() -> Credentials:
    return Credentials(tuple(st.session_state.get("project-keys", ())), logged_in_name())


def team(path: Path) -> Team:
    """A file that cannot be read admits nobody to its content; opening it then says why."""
    try:
        return team_of(path)
    except StoreError:
        return Team()


def key_named(link: str) -> str:
    """The key that the address names; empty if it is not this visitor's."""
    own = (key for key in credentials().keys if personal_links.name_of(key) == link)
    return next(own, personal_links.key_named(link, st.context.cookies.to_dict()))


def link_for(found: Team) -> str | None:
    """The name under which this visitor's key for the team outlasts a reload."""
    member = found.member(credentials())
    key = next((key for key in credentials().keys if member and found.member(Credentials([key])) == member), None)
    if key is None:
        return None
    if not personal_links.key_named(link := personal_links.name_of(key), st.context.cookies.to_dict()):
        keep = st.components.v2.component("keep-key", js=web_text("annotation/keep-key.js"))
        keep(data={"route": show.base_path() + personal_links.KEEPING_PATH, "key": key})
    return link


def require(path: Path, lead: bool, visitor: Credentials | None = None) -> TeamRole:
    role = team_of(path).role(visitor or credentials())
    if role is None:
        raise InputError("You have no access to this project, or your link was revoked. Ask its lead for a new one.")
    if lead and role != "lead":
        raise InputError("Only a lead of this project may do this. Your pairs are on the Annotate page.")
    return role


def answer_if_allowed(path: Path, lead: bool, request: object, answer: Callable[[], dict[str, Any]]) -> dict[str, Any]:
    """A request from the editor arrives before the page's own check has run."""
    try:
        require(path, lead)
    except SynWMDError as error:
        return {"to": request.get("id") if isinstance(request, dict) else None, "error": str(error)}
    return answer()
