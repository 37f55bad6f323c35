"""Chooses the columns of a table that play a role, such as the two sentences or the gold value.

A reader declares each ``Role`` that it needs as a list of rules, the surest first. ``choose`` takes the columns that
the user named, or else goes down that list. ``require`` does the same, and stops if the choice is not clear.
"""

from collections.abc import Callable, Collection, Sequence
from enum import Enum, auto
from typing import Literal, NamedTuple

from synwmd_core.tables import column_names
from synwmd_core.tables.reading import Table, UnclearColumns

Finder = Callable[[Table, list[int]], Sequence[int | tuple[int, ...]]]
"""From a table and its free columns, which no other role has taken, to the candidates for a role.

A candidate is a column, or a tuple of columns that play the role together.
"""


class Basis(Enum):
    """What a choice rests on."""

    USER = auto()
    LAYOUT = auto()
    """The file is in a format that fixes the columns."""
    KNOWN_NAME = auto()
    CONTENT = auto()
    """A guess from the cells."""


class IfSeveral(Enum):
    """What happens when a rule finds more than one candidate."""

    STOP = auto()
    """The choice is not clear, and no later rule is tried."""
    TRY_NEXT_RULE = auto()
    TAKE_FIRST = auto()


class Rule(NamedTuple):
    basis: Basis
    find: Finder
    if_several: IfSeveral = IfSeveral.STOP


class Choice(NamedTuple):
    """The columns that were taken for a role, and why."""

    columns: tuple[int, ...] = ()
    """Empty if there is no clear choice."""
    basis: Basis | None = None
    candidates: tuple[int, ...] = ()
    """Every column that the deciding rule found, taken or not."""

    @property
    def column(self) -> int | None:
        """For a role of one column."""
        return self.columns[0] if self.columns else None


class Wording(NamedTuple):
    """What to tell the user when there is no clear choice."""

    cause: str
    remedy: str
    lists: Literal["all columns", "candidates", "nothing"] = "all columns"


class Role(NamedTuple):
    rules: Sequence[Rule]
    if_unclear: Callable[[Table, Choice], Wording] | None = None
    """None for a role that no reader requires."""


def choose(table: Table, role: Role, named: Sequence[str] | None = None, taken: Collection[int | None] = ()) -> Choice:
    """Find the columns for a role.

    Args:
        table: The rules look at its header and its first rows.
        role: What the columns are for.
        named: The user's choice, as names or as numbers from 1. It overrules the rules.
        taken: The columns that other roles have.
    """
    if named:
        columns = tuple(table.column(name) for name in named)
        return Choice(columns, Basis.USER, candidates=columns)
    free = [column for column in range(len(table.columns)) if column not in taken]
    for rule in role.rules:
        found = [(candidate,) if isinstance(candidate, int) else candidate for candidate in rule.find(table, free)]
        if not found:
            continue
        candidates = tuple(column for candidate in found for column in candidate)
        if len(found) == 1 or rule.if_several is IfSeveral.TAKE_FIRST:
            return Choice(found[0], rule.basis, candidates)
        if rule.if_several is IfSeveral.STOP:
            return Choice((), rule.basis, candidates)
    return Choice()


def require(table: Table, role: Role, named: Sequence[str] | None = None, taken: Collection[int | None] = ()) -> Choice:
    """Like ``choose``, but it raises UnclearColumns if there is no clear choice."""
    choice = choose(table, role, named, taken)
    if not choice.columns:
        raise unclear(table, role, choice)
    return choice


def unclear(table: Table, role: Role, choice: Choice) -> UnclearColumns:
    """The error that asks the user to name the columns for this role."""
    assert role.if_unclear is not None
    cause, remedy, lists = role.if_unclear(table, choice)
    if lists != "nothing":
        # Without candidates, every column is listed.
        among = choice.candidates if lists == "candidates" else ()
        remedy += f" The columns are: {table.listing(among)}."
    return UnclearColumns(cause, remedy, table)


def usual_wording(content: str, flag: str) -> Callable[[Table, Choice], Wording]:
    """For a role's ``if_unclear``: "It is not clear which columns of FILE hold CONTENT. Name them with FLAG." """

    def wording(table: Table, choice: Choice) -> Wording:
        return Wording(f"It is not clear which columns of {table.name} hold {content}.", f"Name them with {flag}.")

    return wording


def with_name(*names: str) -> Finder:
    """Finds the columns that have one of these names, in the order of the names.

    Give the names as ``column_names.squeezed`` spells them. Of a dotted name, only the last part counts.
    """

    def find(table: Table, free: list[int]) -> list[int]:
        spelt = [column_names.squeezed(column_names.innermost(name)) for name in table.columns]
        return [column for name in names for column in free if spelt[column] == name]

    return find


def name_has(table: Table, column: int, words: Collection[str]) -> bool:
    """Whether the column's name has one of these words."""
    return any(word in words for word in column_names.words_of(table.columns[column]))
