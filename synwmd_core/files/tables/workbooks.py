"""Rows from an Excel workbook."""

import datetime
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from itertools import islice, repeat
from typing import Any

from synwmd_core.errors import InputError
from synwmd_core.files.tables.cells import Row, Typed, excerpt, typed_if_number
from synwmd_core.files.tables.headers import is_plainly_header
from synwmd_core.files.tables.sources import Source

MAX_SHEET_ROWS = 1_048_576
_ESCAPE = re.compile("_x((?![dD][89a-fA-F])[0-9A-Fa-f]{4})_")
_FORMULA_TAG = re.compile(rb"<(?:\w+:)?f[ >]")
_PLAIN_FORMAT = re.compile(r"(0+)(?:\.(0+))?")


def is_workbook(source: Source) -> bool:
    with source.open() as file:
        return file.read(4) == b"PK\x03\x04"


class Sheet:
    """The named sheet; otherwise the first with a header that we know, or else the one with most in it."""

    def __init__(self, source: Source, name: str | None, wanted: Sequence[str] = ()) -> None:
        self._source = source
        with self._reading():
            self._has_formulas = self._inspect()
            with self._book(values=True) as book:
                starts = {
                    sheet.title: list(islice(_rows(sheet, None), 30))
                    for sheet in book.worksheets
                    if sheet.sheet_state == "visible" or sheet.title == name
                }
        self.names = tuple(title for title, rows in starts.items() if rows) or tuple(starts)
        if not self.names or (name is not None and name not in starts):
            raise InputError(
                f"{source.name} has no sheet {excerpt(name or '')}. Its sheets are: "
                f"{', '.join(map(excerpt, self.names)) or 'none'}."
            )

        def promise(title: str) -> tuple[bool, int]:
            headed = any(is_plainly_header(row.cells, wanted) for row in starts[title])
            return headed, 0 if headed else sum(min(row.filled, 3) for row in starts[title])

        self.name: str = name or max(self.names, key=promise)
        self.notes = []
        if name is None and len(self.names) > 1:
            others = ", ".join(excerpt(title) for title in self.names if title != self.name)
            self.notes = [f"Only the sheet {excerpt(self.name)} was read, not {others}. Choose one with --sheet."]

    def rows(self) -> Iterator[Row]:
        with self._reading(), ExitStack() as stack:
            values = stack.enter_context(self._book(values=True))[self.name]
            formulas = stack.enter_context(self._book(values=False))[self.name] if self._has_formulas else None
            yield from _rows(values, formulas)

    def _inspect(self) -> bool:
        """Check the unpacked size, which the zip reader then holds each part to. Tell whether there are formulas."""
        limits = self._source.limits
        with self._source.open() as file, zipfile.ZipFile(file) as archive:
            size = sum(member.file_size for member in archive.infolist())
            if size > limits.unpacked_bytes:
                raise InputError(
                    f"{self._source.name} unpacks to {size >> 20:,} MB; the limit is "
                    f"{limits.unpacked_bytes >> 20:,} MB. {limits.remedy}"
                )
            for name in (name for name in archive.namelist() if "worksheets/" in name):
                with archive.open(name) as part:
                    tail = b""
                    while block := part.read(1 << 20):
                        if _FORMULA_TAG.search(tail + block):
                            return True
                        tail = block[-16:]
        return False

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


def _rows(values: Any, formulas: Any) -> Iterator[Row]:
    # Some programs store a wrong size, which would cut rows off.
    for sheet in filter(None, (values, formulas)):
        sheet.reset_dimensions()
    typed = formulas.iter_rows(values_only=True) if formulas else repeat(())
    for line, (row, as_typed) in enumerate(zip(values.iter_rows(), typed, strict=False), start=1):
        if line > MAX_SHEET_ROWS:
            raise ValueError("more rows than a sheet has")
        cells = ["" if cell.value is None else _text(cell) for cell in row]
        for column, formula in enumerate(as_typed):
            # A formula that was never calculated is most likely text that starts with "=".
            if isinstance(formula, str) and row[column].value is None and row[column].data_type == "n":
                cells[column] = formula
        while cells and not cells[-1]:
            cells.pop()
        if any(map(str.strip, cells)):
            yield Row(line, tuple(cells))


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, str):
        return _ESCAPE.sub(lambda match: chr(int(match[1], 16)), value)
    if isinstance(value, bool):
        return Typed(str(value).lower())
    if isinstance(value, datetime.datetime):
        return value.isoformat(sep=" ").removesuffix(" 00:00:00")
    if not isinstance(value, int | float):
        return str(value)
    if shape := _PLAIN_FORMAT.fullmatch(cell.number_format or ""):
        # As the sheet shows it, such as 007 or 4.50, unless that would round.
        decimals = len(shape[2] or "")
        shown = f"{value:0{len(shape[1]) + decimals + bool(decimals)}.{decimals}f}"
        if float(shown) == value:
            return typed_if_number(shown)
    return typed_if_number(repr(value))
