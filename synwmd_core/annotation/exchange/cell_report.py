"""What became of the cells in which a file and a project differ."""

from dataclasses import dataclass, field
from typing import NamedTuple

from synwmd_core.annotation.exchange.fingerprints import COLUMN
from synwmd_core.annotation.records import GOLD

CHANGED_SINCE = "it has changed in the project since the export; export again, and edit that"
RETYPED = "a spreadsheet rewrites such a value when it saves CSV; if you meant it, edit an exported workbook"

_NAMED = 8


class Cell(NamedTuple):
    place: str
    """Such as "row 7"."""
    key: str
    pair: str
    annotator: str | None = None
    """None for a cell of the pair itself."""

    def __str__(self) -> str:
        what = "the known answer" if self.key == "known" else f"“{self.key.removeprefix(COLUMN)}”"
        if self.annotator is None:
            return f"{self.place}, {what} of pair {self.pair}"
        whose = "the gold answer" if self.annotator == GOLD else f"{self.annotator}'s answer"
        return f"{self.place}, {what} of {whose} to pair {self.pair}"


@dataclass
class CellReport:
    applied: list[Cell] = field(default_factory=list)
    refused: dict[Cell, str] = field(default_factory=dict)
    """Each with its reason."""
    kept: list[Cell] = field(default_factory=list)
    """Cells that hold an earlier value. One that was changed back cannot be told from one that was never touched."""

    def notes(self) -> list[str]:
        """Whatever was not applied is listed in full, since the user has to act on it."""
        notes = []
        if self.applied:
            notes.append(f"These were changed: {first_few([str(cell) for cell in self.applied], '; ')}.")
        if self.refused:
            lines = (f"{cell} ({reason})" for cell, reason in self.refused.items())
            notes.append("These edits were refused:\n" + ";\n".join(lines) + ".")
        if self.kept:
            notes.append(
                "The project has a later answer or value than these cells, and keeps it. To change one back, export "
                "again and edit that:\n" + ";\n".join(map(str, self.kept)) + "."
            )
        return notes


def first_few(items: list[str], separator: str = ", ") -> str:
    more = f" and {len(items) - _NAMED:,} more" if len(items) > _NAMED else ""
    return separator.join(items[:_NAMED]) + more
