"""What this visitor may do with a project. Every run and every request asks again, so a revoked link ends at once."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import streamlit as st

from pages.parts import show, visit
from synwmd_core.annotation.fields import MAX_NAME, read_name
from synwmd_core.annotation.storage.database import StoreError
from synwmd_core.annotation.storage.folder import listed_projects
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
    for claim in claims:
        if value := st.user.get(claim):
            return read_name(str(value)[:MAX_NAME])
    return None


def add_key(key: str) -> None:
    own = visit.current()
    if key and key not in own.personal_keys:
        own.personal_keys = (*own.personal_keys[-_MOST_KEYS:], key)


def credentials() -> Credentials:
    return Credentials(visit.current().personal_keys, logged_in_name())


def team(path: Path) -> Team:
    """A file that cannot be read admits nobody to its content; opening it then says why."""
    try:
        return team_of(path)
    except StoreError:
        return Team()


def kept_keys(found: Team) -> dict[str, str]:
    """The keys to this team that the browser has kept, by their member's name."""
    keys = personal_links.keys_in(st.context.cookies.to_dict())
    return {member.name: key for key in keys if (member := found.member(Credentials([key])))}


def reachable() -> dict[str, Team]:
    """The projects that the visitor may open, or has several people's links to.

    An address without a link's name loses nothing: the browser's one key to a project is taken up again.
    """
    found = {}
    for name, path in listed_projects().items():
        own = team(path)
        kept = {} if own.member(credentials()) else kept_keys(own)
        if len(kept) == 1:
            add_key(*kept.values())
        if own.role(credentials()) or kept:
            found[name] = own
    return found


def key_named(link: str) -> str:
    """The key that the address names; empty if it is not this visitor's."""
    own = (key for key in credentials().keys if personal_links.name_of(key) == link)
    return next(own, personal_links.key_named(link, st.context.cookies.to_dict()))


def link_for(found: Team) -> str | None:
    """The name under which this visitor's key for the team outlasts a reload."""
    member = found.member(credentials())
    if member is None:
        return None
    key = next((key for key in credentials().keys if found.member(Credentials([key])) == member), None)
    if key is None:
        return None
    link = personal_links.name_of(key)
    if not personal_links.key_named(link, st.context.cookies.to_dict()):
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


def require_name(path: Path, name: str) -> None:
    """A member's name needs their link or their login, also in an open project."""
    found = team(path)
    visitor = credentials()
    owner = found.member_named(name)
    proven = found.member(visitor)
    is_own_name = name == visitor.login or (proven is not None and name == proven.name)
    if owner and not is_own_name:
        proof = "their login" if owner.key_hash is None else "their personal link"
        raise InputError(
            f"“{name}” is a member here, and only {proof} opens their answers. Use that, or type another name."
        )


def is_proven_lead(path: Path) -> bool:
    """Whether a link or a login shows the visitor to be a lead. It is not enough that the project is open."""
    member = team(path).member(credentials())
    return member is not None and member.role == "lead"


def as_lead(path: Path, act: Callable[[], object], where: str) -> Callable[[], None]:
    """A widget's callback, which runs before the page's own check. What fails is shown by ``show.notes(where)``."""

    def checked() -> None:
        try:
            require(path, lead=True)
            act()
        except SynWMDError as error:
            visit.tell(str(error), "error", where)

    return checked


def answer_if_allowed(path: Path, lead: str, request: object, answer: Callable[[], dict[str, Any]]) -> dict[str, Any]:
    """``lead`` is the name that they gave. A request from the editor arrives before the page's own check has run."""
    try:
        require(path, lead=True)
        require_name(path, lead)
    except SynWMDError as error:
        return {"to": request.get("id") if isinstance(request, dict) else None, "error": str(error)}
    return answer()
