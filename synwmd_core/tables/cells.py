"""Rows of text cells, and what a cell's text can mean."""

import ast
import datetime
import json
import math
import re
import unicodedata
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

_NUMBER = re.compile(r"[-+]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?")
_JSON_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?")
_PYTHON_TEXT = r"""'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*\""""
_PYTHON_TEXTS = re.compile(rf"\[(?:(?:{_PYTHON_TEXT}),?\s*)+\]\s*")
_STRUCTURE = re.compile(r"""\[*\{(['"]).*?\1: |\[+(['"]).*\2\]+\s*$""", re.DOTALL)
_SHEET_ERRORS = frozenset({"#NAME?", "#VALUE!", "#REF!", "#N/A", "#DIV/0!", "#NUM!", "#NULL!", "#ERROR!"})
_NAMED_ROWS = 3
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[-=+@＝＋－＠])")


class Row(NamedTuple):
    line: int
    """From 1: its row as a spreadsheet would show it, or its JSON record."""
    cells: tuple[str, ...]
    problem: str = ""
    """Why its cells cannot be trusted to stand in the right columns."""
    missing: int = 0
    """How many cells it was short of in a text file; they are filled in as empty."""
    warning: str = ""
    """Why it may have been misread, although it can be used."""
    read_as: tuple[str, ...] = ()
    """The cells to compare, where they are not those to show."""

    @property
    def filled(self) -> int:
        return sum(1 for cell in self.cells if cell.strip())


class Typed(str):
    """The text of a cell that was a number, flag, date, list or object, so that an export can give it back as one."""

    number_format = ""
    """How a workbook showed it."""

    @cached_property
    def value(self) -> object:
        try:
            return json.loads(self)
        except (ValueError, RecursionError):
            return str(self)

    @property
    def is_json(self) -> bool:
        return self in ("true", "false") or self.startswith(("[", "{")) or bool(_JSON_NUMBER.fullmatch(self))


class Formula(str):
    """A workbook's formula whose value was never calculated."""

    __slots__ = ()


def typed(value: object, text: str = "", number_format: str = "") -> Typed:
    """A cell for a value that is no string. ``text`` is how to show it, where that is known."""
    if isinstance(value, datetime.datetime):
        text = value.isoformat(sep=" ").removesuffix(" 00:00:00")
    elif isinstance(value, bool) and not text:
        text = str(value).lower()
    cell = Typed(text or value)
    cell.value = value
    cell.number_format = number_format
    return cell


def typed_if_number(text: str) -> str:
    return Typed(text) if type(text) is str and _JSON_NUMBER.fullmatch(text) else text


def is_phrase(text: str) -> bool:
    """Whether it has several words."""
    words = [word for word in text[:200].split() if any(map(str.isalpha, word))]
    # Chinese and Japanese put no spaces between words.
    return len(words) > 1 or sum(character >= "\u3040" for character in text[:20]) > 3


def texts_in(cell: str) -> tuple[str, ...] | None:
    """The cell's text, or the texts of a list of them. None for any other list, and for an object."""
    if not (cell.startswith(("[", "{")) and cell.rstrip().endswith(("]", "}"))):
        return (str(cell),)
    value = Typed(cell).value
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return tuple(item for item in value if item.strip()) or ("",)
    if not isinstance(cell, Typed) and _PYTHON_TEXTS.fullmatch(cell):
        with suppress(ValueError, SyntaxError):
            # NumPy leaves the commas out, which Python would read as one text.
            return tuple(ast.literal_eval(item) for item in re.findall(_PYTHON_TEXT, cell))
    # A citation such as [12] is text. pandas writes lists and objects to CSV as Python does.
    return None if isinstance(cell, Typed) or _STRUCTURE.match(cell) else (str(cell),)


def cell_problem(line: int, cell: str, most_texts: int = 1) -> str:
    """Why this cell is no sentence, although it is not empty."""
    if isinstance(cell, Formula):
        return (
            f"Row {line} has the formula {excerpt(cell)}, and the workbook holds no value for it. Open the workbook in "
            "a spreadsheet and save it again."
        )
    if cell in _SHEET_ERRORS:
        return f"Row {line} has the spreadsheet error {cell} for a sentence. Type the sentence in as text."
    if (texts := texts_in(cell)) is None:
        return (
            f"Row {line} has an object or a list where a sentence belongs. Name the text inside it with --columns, as "
            "in data.text or messages.0.content."
        )
    if len(texts) > most_texts:
        return f"Row {line} lists {len(texts)} texts in one cell, and the limit here is {most_texts}. Give each a row."
    return ""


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


class LeftOut:
    """Collects the rows that could not be used, for one note about them all."""

    def __init__(self) -> None:
        self.count = 0
        self._examples: list[str] = []

    def add(self, line: int, reason: str) -> None:
        self.count += 1
        if len(self._examples) < _NAMED_ROWS:
            names_its_row = re.match(rf"(Row|Line|Record) {line}\b", reason)
            self._examples.append(reason if names_its_row else f"Row {line}: {reason}")

    def notes(self, name: str, what: str = "left out") -> list[str]:
        if not self.count:
            return []
        rows = "1 row" if self.count == 1 else f"{self.count:,} rows"
        more = " …" if self.count > len(self._examples) else ""
        verb = "was" if self.count == 1 else "were"
        return [f"{rows} of {name} {verb} {what}. {' '.join(self._examples)}{more}"]
