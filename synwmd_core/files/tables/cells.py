"""Rows of text cells, and what a cell's text can mean."""

import math
import re
import unicodedata
from typing import NamedTuple

_NUMBER = re.compile(r"[-+]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?")
_JSON_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?")
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[-=+@＝＋－＠])")


class Row(NamedTuple):
    line: int
    """Where it starts in the file, from 1: a line, a sheet's row or a JSON record."""
    cells: tuple[str, ...]
    problem: str = ""
    """Why its cells cannot be trusted to stand in the right columns."""
    missing: int = 0
    """How many cells it was short of in a text file; they are filled in as empty."""

    @property
    def filled(self) -> int:
        return sum(1 for cell in self.cells if cell.strip())


class Typed(str):
    """The JSON text of a cell that was a number, flag or list, so that an export can give it back as one."""

    __slots__ = ()


def typed_if_number(text: str) -> str:
    return Typed(text) if _JSON_NUMBER.fullmatch(text) else text


def number(text: str) -> float | None:
    """The finite number in a cell, written with a decimal point or comma; otherwise None."""
    if len(text) > 60:
        return None
    text = unicodedata.normalize("NFKC", text).strip().replace("−", "-")
    if not _NUMBER.fullmatch(text):
        return None
    value = float(text.replace(",", "."))
    return value if math.isfinite(value) else None


def guarded(text: str) -> str:
    """With an apostrophe before what a spreadsheet would take for a formula. ``unguarded`` undoes exactly this."""
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and guarded(text[1:]) == text else text


def excerpt(text: str, length: int = 40) -> str:
    """A user's text, cut short and quoted for a one-line message."""
    plain = "".join(character if character.isprintable() else " " for character in text[: length + 1]).strip()
    return f"“{plain[:length]}…”" if len(text) > length else f"“{plain}”"
