"""Who may open a project, and whether it is archived."""

import hashlib
import secrets
import unicodedata
from collections.abc import Collection
from pathlib import Path
from typing import Literal, NamedTuple

from synwmd_core.annotation.fields import read_name
from synwmd_core.annotation.storage import database
from synwmd_core.annotation.storage.queries import Tables
from synwmd_core.errors import InputError

TeamRole = Literal["lead", "annotator"]


class Member(NamedTuple):
    name: str
    role: TeamRole
    key_hash: str | None
    """None for someone who is known by their login."""


class Credentials(NamedTuple):
    keys: Collection[str] = ()
    """Of the personal links that the visitor has opened."""
    login: str | None = None


class Team(NamedTuple):
    restricted: bool = False
    archived: bool = False
    members: tuple[Member, ...] = ()

    def member(self, credentials: Credentials) -> Member | None:
        """The member that the visitor has proved to be. A lead who has tried an annotator's link stays a lead."""
        hashes = set(map(_hashed, credentials.keys))
        login = (credentials.login or "").casefold()
        proven = [
            member
            for member in self.members
            if member.key_hash in hashes or (member.key_hash is None and member.name.casefold() == login)
        ]
        leads = [member for member in proven if member.role == "lead"]
        return next(iter(leads or proven), None)

    def member_named(self, name: str) -> Member | None:
        """Whose name it is, however it is spelt. Nobody else may answer under it."""
        return next((member for member in self.members if name_key(member.name) == name_key(name)), None)

    def role(self, credentials: Credentials) -> TeamRole | None:
        """Everyone leads an open project."""
        if not self.restricted:
            return "lead"
        member = self.member(credentials)
        return member.role if member else None


def name_key(name: str) -> str:
    """The same for spellings that look alike."""
    return unicodedata.normalize("NFKC", name).casefold().strip(".")


def _hashed(key: str) -> str:
    return hashlib.sha256(key.strip().encode(errors="replace")).hexdigest()


def team_of(path: Path) -> Team:
    with database.unchecked(path) as (connection, version):
        if version < 2:
            return Team()
        restricted, archived = connection.execute("SELECT restricted, archived FROM project").fetchone()
        members = connection.execute("SELECT name, role, key_hash FROM members ORDER BY role DESC, name")
        return Team(bool(restricted), bool(archived), tuple(map(Member._make, members)))


def invite(tables: Tables, name: str, role: TeamRole, by_login: bool = False) -> str:
    """Returns the key of their link, which replaces any earlier one. Only its hash is stored.

    With ``by_login`` they need no link, and the key is empty.
    """
    name = read_name(name, "name")
    key = "" if by_login else secrets.token_urlsafe(18)
    taken = [known for (known,) in tables.connection.execute("SELECT name FROM members")] + tables.annotators()
    name = next((known for known in taken if known.casefold() == name.casefold()), name)
    tables.connection.execute(
        "INSERT OR REPLACE INTO members VALUES (?, ?, ?)", (name, role, _hashed(key) if key else None)
    )
    _check_has_lead(tables)
    return key


def revoke(tables: Tables, name: str) -> None:
    """Their answers stay."""
    if not tables.connection.execute("DELETE FROM members WHERE name = ?", (name,)).rowcount:
        raise InputError(f"{name[:60]!r} is no member of this project. Check the spelling.")
    _check_has_lead(tables)


def set_restricted(tables: Tables, restricted: bool) -> None:
    tables.connection.execute("UPDATE project SET restricted = ?", (restricted,))
    _check_has_lead(tables)


def set_archived(tables: Tables, archived: bool) -> None:
    tables.connection.execute("UPDATE project SET archived = ?", (archived,))


def _check_has_lead(tables: Tables) -> None:
    if tables.value("SELECT restricted FROM project") and not tables.value("SELECT 1 FROM members WHERE role = 'lead'"):
        raise InputError("A restricted project needs a lead. Invite another lead first.")
