"""Tables out as CSV, TSV, .xlsx, JSON Lines or Parquet, such that text stays text and reads back unchanged."""

import datetime
import errno
import io
import json
import math
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from itertools import chain
from pathlib import Path
from typing import IO, Any, Literal, TypeAlias

from synwmd_core.errors import InputError
from synwmd_core.support.atomic import replacing
from synwmd_core.tables.cells import Typed, guarded
from synwmd_core.tables.parquet import Original, write_parquet
from synwmd_core.tables.workbooks import MAX_SHEET_ROWS

Format = Literal["csv", "tsv", "xlsx", "jsonl", "parquet"]
Value: TypeAlias = str | int | float | None
Records: TypeAlias = Iterable[Sequence[Value]]

MEDIA_TYPES: dict[Format, str] = {
    "csv": "text/csv",
    "tsv": "text/tab-separated-values",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "jsonl": "application/jsonl",
    "parquet": "application/vnd.apache.parquet",
}
_MAX_CELL_CHARACTERS = 32_767
# Any separator is quoted: a spreadsheet in another locale would start a new cell, perhaps a formula, there.
_NEEDS_QUOTES = re.compile(r'[",;|\t\r\n]|^[\s\ufeff]|^```')
_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_LINE_BREAKS = {0x85: "\\u0085", 0x2028: "\\u2028", 0x2029: "\\u2029"}


def format_of(path: Path) -> Format:
    """By the file's ending; CSV if it has none."""
    ending = path.suffix[1:].lower()
    ending = {"": "csv", "txt": "csv", "ndjson": "jsonl"}.get(ending, ending)
    for known in MEDIA_TYPES:
        if ending == known:
            return known
    raise InputError(f"{path.name} has an ending that cannot be written. Use .csv, .tsv, .xlsx, .jsonl or .parquet.")


def check_target(path: Path) -> None:
    """Fail before the work starts, not after it, if the result could not be saved there."""
    if path.is_dir():
        raise InputError(f"{path} is a folder. Give the name of a file to write.")
    if not path.resolve().parent.is_dir():
        raise InputError(f"The folder of {path} does not exist. Create it, or write somewhere else.")
    if not os.access(path if path.exists() else path.resolve().parent, os.W_OK):
        raise InputError(f"{path} may not be written. Check its permissions, or write somewhere else.")


def check_fits(form: Format, rows: int) -> None:
    if form == "xlsx" and rows >= MAX_SHEET_ROWS:
        raise InputError(f"A workbook holds at most {MAX_SHEET_ROWS - 1:,} rows. Write CSV or JSON Lines instead.")


def fits_a_cell(text: str) -> bool:
    """Whether a workbook can hold it. An escape takes seven characters."""
    return len(text) <= _MAX_CELL_CHARACTERS // 7 or len(_xml_text(text)) <= _MAX_CELL_CHARACTERS


def _xml_text(text: str) -> str:
    return _NOT_IN_XML.sub(lambda match: f"_x{ord(match[0]):04X}_", text.encode("utf-8", "replace").decode())


def write_table(
    path: Path, columns: Sequence[str], rows: Records, form: Format | None = None, original: Original | None = None
) -> None:
    """Take ``rows`` one at a time. An existing file is replaced only when the last one has been written."""
    form = form or format_of(path)
    check_target(path)
    with replacing(path) as scratch, scratch.open("wb") as file:
        _write(file, columns, rows, form=form, original=original)


def table_bytes(columns: Sequence[str], rows: Records, form: Format, original: Original | None = None) -> bytes:
    """The file for a download."""
    file = io.BytesIO()
    _write(file, columns, rows, form=form, original=original)
    return file.getvalue()


def text_lines(columns: Sequence[str], rows: Records, form: Format = "csv") -> Iterator[str]:
    """The lines of CSV, TSV or JSON Lines, each with its ending."""
    if form == "jsonl":
        keys = [_json(str(name)) for name in columns]
        for row in rows:
            yield ("{" + ", ".join(f"{key}: {_json(value)}" for key, value in zip(keys, row, strict=True)) + "}\n")
        return
    separator = "\t" if form == "tsv" else ","
    for row in chain([columns], rows):
        # With every cell quoted, a line break in one cannot be mistaken for two rows with stray quotes.
        broken = any(isinstance(value, str) and ("\n" in value or "\r" in value) for value in row)
        yield separator.join(_delimited(value, quoted=broken) for value in row) + "\n"


def _write(file: IO[bytes], columns: Sequence[str], rows: Records, form: Format, original: Original | None) -> None:
    if form == "xlsx":
        _write_workbook(file, columns, rows)
    elif form == "parquet":
        write_parquet(file, columns, rows, original)
    else:
        file.writelines(line.encode("utf-8", "replace") for line in text_lines(columns, rows, form))


def _is_absent(value: Value) -> bool:
    return value is None or (isinstance(value, float) and not math.isfinite(value))


def _delimited(value: Value, quoted: bool) -> str:
    text = "" if _is_absent(value) else guarded(str(value))
    if quoted or _NEEDS_QUOTES.search(text):
        return '"' + text.replace('"', '""') + '"'
    return text


def _json(value: Value) -> str:
    if _is_absent(value):
        return "null"
    # Some readers split lines at these characters too.
    text = value if isinstance(value, Typed) and value.is_json else json.dumps(value, ensure_ascii=False)
    return text.translate(_LINE_BREAKS)


def _write_workbook(file: IO[bytes], columns: Sequence[str], rows: Records) -> None:
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet("Results")
    sheet.freeze_panes = "A2"
    for place, name in enumerate(columns, start=1):
        wide = any(word in name.lower() for word in ("sentence", "text", "string", "error", "note"))
        fitting_the_name = max(12, min(len(name) + 2, 30))
        sheet.column_dimensions[get_column_letter(place)].width = 60 if wide else fitting_the_name
    titles = [_sheet_cell(sheet, name or " ") for name in columns]
    for title in titles:
        title.font = Font(bold=True)
    packed = io.BytesIO()
    try:
        sheet.append(titles)
        for count, row in enumerate(rows, start=1):
            check_fits("xlsx", count)
            sheet.append([_sheet_cell(sheet, value) for value in row])
        sheet.close()
        book.save(packed)
    except BaseException as error:
        # Left open, the sheet's writer would print a traceback when it is collected.
        with suppress(Exception):
            sheet.close()
        # lxml has its own error for a full disk.
        if code := getattr(errno, str(error).removeprefix("IO_"), None):
            raise OSError(code, os.strerror(code)) from error
        raise
    # Packed in memory: on a full disk, a zip file that was left open prints a traceback when it is collected.
    file.write(packed.getbuffer())


def _suits_a_sheet(cell: Typed) -> bool:
    """A sheet keeps 15 digits of a number, which would spoil a long id, and has no time zones."""
    value = cell.value
    if isinstance(value, int | float | Decimal):
        limit = 1e15 if isinstance(value, int) else 1e308
        return abs(float(Decimal(value))) < limit
    return isinstance(value, datetime.date | datetime.time) and not getattr(value, "tzinfo", None)


def _sheet_cell(sheet: Any, value: Value) -> Any:
    from openpyxl.cell import WriteOnlyCell

    if _is_absent(value) or value == "":
        return None
    if not isinstance(value, str):
        return value
    if isinstance(value, Typed) and (value.number_format or _suits_a_sheet(value)):
        cell = WriteOnlyCell(sheet, value.value)
        if shape := re.fullmatch(r"-?\d+(\.\d{1,14})?", value):
            cell.number_format = "0" + re.sub(r"\d", "0", shape[1] or "")
        cell.number_format = value.number_format or cell.number_format
        return cell
    text = _xml_text(value)
    if not fits_a_cell(value):
        raise InputError(
            f"A cell of {len(value):,} characters does not fit in a workbook. Write CSV or JSON Lines instead."
        )
    cell = WriteOnlyCell(sheet, text)
    cell.data_type = "s"
    # So that it stays text when someone edits the cell.
    if guarded(text) != text:
        cell.quotePrefix = True
    return cell
