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
        """A lead before an annotator, for a lead who has tried an annotator's link."""
        hashes = set(map(_hashed, credentials.keys))
        login = (credentials.login or "").casefold()
        found = (x for x in self.members if x.key_hash in hashes or (x.key_hash is None and x.name.casefold() == login))
        return max(found, key=lambda member: member.role == "lead", default=None)

    def member_named(self, name: str) -> Member | None:
        """Whose name it is, however it is spelt. Nobody else may answer under it."""
        return next((member for member in self.members if name_key(member.name) == name_key(name)), None)

    def role(self, credentials: Credentials) -> TeamRole | None:
        """Everyone leads an open project."""
        member = self.member(credentials)
        return "lead" if not self.restricted else member.role if member else None


def name_key(name: str) -> str:
    """The same for spellings that look alike."""
    return unicodedata.normalize("NFKC", name).casefold().strip(".")


def _hashed(key: str) -> str:
    return hashlib.sha256(key.strip().encode(errors="replace")).hexdigest()


def team_of(path: Path) -> Team:
    with database.glance(path) as (connection, version):
        if version < 2:
            return Team()
        flags = connection.execute("SELECT restricted, archived FROM project").fetchone()
        members = connection.execute("SELECT name, role, key_hash FROM members ORDER BY role DESC, name")
        return Team(bool(flags[0]), bool(flags[1]), tuple(map(Member._make, members)))


def invite(tables: Tables, name: str, role: TeamRole, by_login: bool = False) -> str:
    """The key of their link, which is not stored and replaces any earlier one; empty ``by_login``."""
    name, key = read_name(name, "name"), "" if by_login else secrets.token_urlsafe(18)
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
