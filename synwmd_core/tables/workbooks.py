"""Rows from an Excel workbook."""

import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from itertools import islice, repeat
from typing import Any

from synwmd_core.errors import InputError
from synwmd_core.tables.cells import Formula, Row, excerpt, typed
from synwmd_core.tables.sources import Source

MAX_SHEET_ROWS = 1_048_576
_START_ROWS = 60
_ESCAPE = re.compile("_x((?![dD][89a-fA-F])[0-9A-Fa-f]{4})_")
_TAG = re.compile(rb'<(?:\w+:)?(?:f[ >]|mergeCell ref="([A-Z]{1,3})([0-9]{1,7}):[A-Z]{1,3}([0-9]{1,7})")')
_WORDS = re.compile(r"[^\"'(]*\w \w")
_OTHER_ARCHIVES = {
    "content.xml": "an OpenDocument file",
    "word/document.xml": "a Word document",
    "xl/workbook.bin": "a binary .xlsb workbook",
}
_PLAIN_FORMAT = re.compile(r"0+(?:\.(?P<decimals>0+))?")

Merged = dict[int, list[tuple[int, int]]]
"""By first row: the column and the last row of each merged cell."""


def is_workbook(source: Source) -> bool:
    with source.open() as file:
        return file.read(4) == b"PK\x03\x04"


class Workbook:
    """Its visible sheets, and a hidden one that is ``named``."""

    def __init__(self, source: Source, named: str | None = None) -> None:
        self._source = source
        self._scanned: dict[str, tuple[bool, Merged]] = {}
        with self._reading():
            self._values_are_stale = self._check_archive()
            with self._book(values=True) as book:
                starts = {
                    sheet.title: list(islice(_rows(sheet), _START_ROWS))
                    for sheet in book.worksheets
                    if sheet.sheet_state == "visible" or sheet.title == named
                }
        filled = {title: rows for title, rows in starts.items() if rows}
        self.starts = filled or dict(islice(starts.items(), 1))
        """The first rows of each sheet that has any. An empty workbook has its first sheet here."""
        if not starts or (named is not None and named not in starts):
            raise InputError(
                f"{source.name} has no sheet {excerpt(named or '')}. Its sheets are: "
                f"{', '.join(map(excerpt, self.starts)) or 'none'}."
            )

    def rows(self, name: str) -> Iterator[Row]:
        with self._reading(), ExitStack() as stack:
            values = stack.enter_context(self._book(values=True))[name]
            if name not in self._scanned:
                self._scanned[name] = _scan(values)
            has_formulas, merged = self._scanned[name]
            formulas = stack.enter_context(self._book(values=False))[name] if has_formulas else None
            yield from _filled_down(_rows(values, formulas, self._values_are_stale), merged)

    def sizes(self, names: Sequence[str]) -> dict[str, int]:
        """How many rows of each sheet hold anything."""
        with self._reading(), self._book(values=True) as book:
            return {name: sum(1 for _ in _rows(book[name])) for name in names}

    def _check_archive(self) -> bool:
        """Check the unpacked size, which the zip reader then holds each part to.

        Tell whether the workbook asks to be calculated afresh, as those from scripts do.
        """
        limits = self._source.limits
        with self._source.open() as file, zipfile.ZipFile(file) as archive:
            size = sum(member.file_size for member in archive.infolist())
            if size > limits.unpacked_bytes:
                raise InputError(
                    f"{self._source.name} unpacks to {size >> 20:,} MB; the limit is "
                    f"{limits.unpacked_bytes >> 20:,} MB. {limits.remedy}"
                )
            names = archive.namelist()
            book = archive.read("xl/workbook.xml") if "xl/workbook.xml" in names else b""
        kind = next((kind for name, kind in _OTHER_ARCHIVES.items() if name in names), "")
        if b"purl.oclc.org/ooxml" in book:
            kind = "in Excel's Strict Open XML format"
        elif not kind and "[Content_Types].xml" not in names:
            kind = "a zip archive"
        if kind:
            raise InputError(f"{self._source.name} is {kind}. Save the table as an ordinary .xlsx workbook or as CSV.")
        return bool(re.search(rb'fullCalcOnLoad="(?:1|true)"', book))

    @contextmanager
    def _book(self, values: bool) -> Iterator[Any]:
        import openpyxl

        # About styles and extensions that it skips, none of which is content.
        warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")
        with (
            self._source.open() as file,
            closing(openpyxl.load_workbook(file, read_only=True, data_only=values, keep_links=False)) as book,
        ):
            yield book

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except Exception as error:
            # A damaged archive can fail in any of openpyxl's, the XML parser's or zipfile's ways.
            raise InputError(
                f"{self._source.name} is not an Excel workbook, or is damaged. Save it again as .xlsx or CSV."
            ) from error


def _rows(values: Any, formulas: Any = None, stale: bool = False) -> Iterator[Row]:
    # Some programs store a wrong size, which would cut rows off.
    for sheet in filter(None, (values, formulas)):
        sheet.reset_dimensions()
    entered = formulas.iter_rows(values_only=True) if formulas else repeat(())
    for line, (row, as_typed) in enumerate(zip(values.iter_rows(), entered, strict=False), start=1):
        if line > MAX_SHEET_ROWS:
            raise ValueError("more rows than a sheet has")
        cells = ["" if cell.value is None else _text(cell) for cell in row]
        for column, formula in enumerate(as_typed):
            # An array formula is an object.
            formula = getattr(formula, "text", formula)
            stored = row[column]
            # In place of a value, scripts store nothing or 0.
            uncalculated = stored.data_type == "n" and (stored.value is None or (stale and stored.value == 0))
            if isinstance(formula, str) and uncalculated:
                # A sentence that starts with "=" is stored as a formula too.
                cells[column] = formula if _WORDS.match(formula) else Formula(formula)
        while cells and not cells[-1]:
            cells.pop()
        if any(map(str.strip, cells)):
            yield Row(line, tuple(cells))


def _scan(sheet: Any) -> tuple[bool, Merged]:
    """Whether it has formulas, and its merged cells, which openpyxl tells only after loading a whole sheet."""
    from openpyxl.utils import column_index_from_string

    found: set[tuple[bytes, bytes, bytes]] = set()
    with sheet._get_source() as part:
        block = b""
        while more := part.read(1 << 20):
            # A tag can straddle two blocks.
            block = block[-64:] + more
            found.update(_TAG.findall(block))
    merged: Merged = {}
    for letters, first, last in found:
        if first != last:
            merged.setdefault(int(first), []).append((column_index_from_string(letters.decode()) - 1, int(last)))
    # A formula's tag fills none of the pattern's groups.
    has_formulas = (b"", b"", b"") in found
    return has_formulas, merged


def _filled_down(rows: Iterator[Row], merged: Merged) -> Iterator[Row]:
    """A cell that is merged over several rows belongs to each of them."""
    held: dict[int, tuple[int, str]] = {}
    for row in rows:
        held = {column: (last_row, cell) for column, (last_row, cell) in held.items() if last_row >= row.line}
        for column, last_row in merged.get(row.line, ()):
            if column < len(row.cells):
                held[column] = last_row, row.cells[column]
        width = max(held, default=-1) + 1
        cells = list(row.cells) + [""] * (width - len(row.cells))
        for column, (_, cell) in held.items():
            cells[column] = cell
        yield row._replace(cells=tuple(cells))


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, str):
        return _ESCAPE.sub(lambda match: chr(int(match[1], 16)), value)
    shown = _as_shown(value, cell.number_format or "") if type(value) in (int, float) else ""
    return typed(value, shown, cell.number_format or "General")


def _as_shown(value: float, number_format: str) -> str:
    """The number as the sheet shows it, such as 007 or 4.50. Empty for any other format, or if that would round."""
    shape = _PLAIN_FORMAT.fullmatch(number_format)
    if not shape:
        return ""
    decimals = len(shape["decimals"] or "")
    shown = f"{value:0{len(number_format)}.{decimals}f}"
    return shown if float(shown) == value else ""
