"""Rows from JSON and JSON Lines."""

import json
import re
from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import Any

from synwmd_core.errors import InputError
from synwmd_core.files.tables.cells import Row, Typed
from synwmd_core.files.tables.decoding import Text
from synwmd_core.files.tables.sources import MAX_COLUMNS

_START = re.compile(r'\{\s*["}]|\[\s*(?:\{\s*["}]|\[\s*["0-9]|\]\s*$|"(?:[^"\\]|\\.)*"\s*[,\]])')
# No line of JSON can start like this.
_REMARK = re.compile(r"^[ \t]*(?:```|//|#).*", re.MULTILINE)
_LINE_SUFFIXES = (".jsonl", ".ndjson")
_SURROGATE = re.compile("[\ud800-\udfff]")
_DECODER = json.JSONDecoder(parse_float=Typed, parse_int=Typed, parse_constant=str, strict=False)


class _Broken(str):
    """A line that is not JSON."""

    __slots__ = ()


def looks_like_json(text: Text) -> bool:
    named = text.source.suffix in (".json", *_LINE_SUFFIXES)
    start = _REMARK.sub("", text.start).lstrip()
    return bool(_START.match(start)) or (named and start.startswith(("{", "[", '"')))


class JsonRows:
    """Records may be objects, lists or bare strings. ``keys`` grows as objects are read."""

    def __init__(self, text: Text) -> None:
        self._text = text
        self.keys: dict[str, int] = {}
        self._document = None if self._is_lines() else self._read_document()
        if self._document is None:
            text.check_line_count(breaks_in_cells=False)

    def rows(self) -> Iterator[Row]:
        records = self._line_records() if self._document is None else enumerate(self._document, start=1)
        for line, record in records:
            problem = ""
            if isinstance(record, dict):
                cells = self._by_key(record)
            else:
                cells = [_cell(value) for value in (record if isinstance(record, list) else [record])]
                if isinstance(record, _Broken):
                    problem = f"Line {line} is not valid JSON. Put one whole record on each line."
                elif self.keys:
                    problem = f"Record {line} has no names, unlike the others. Write it as an object."
            if any(map(str.strip, cells)):
                yield Row(line, tuple(cells), problem)

    def _by_key(self, record: dict[str, Any]) -> list[str]:
        for key in record:
            self.keys.setdefault(_cell(key), len(self.keys))
        if len(self.keys) > MAX_COLUMNS:
            raise InputError(
                f"{self._text.source.name} has over {MAX_COLUMNS:,} different keys. Give a list of records that "
                "share their keys."
            )
        cells = [""] * len(self.keys)
        for key, value in record.items():
            cells[self.keys[_cell(key)]] = _cell(value)
        return cells

    def _lines(self) -> Iterator[tuple[int, str]]:
        for number, line in self._text.lines(self._text.source.limits.unpacked_bytes):
            yield number, "\n" if _REMARK.match(line) else line

    def _line_records(self) -> Iterator[tuple[int, object]]:
        for number, line in self._lines():
            if line.strip():
                yield number, _decoded(line)

    def _is_lines(self) -> bool:
        """A document on several lines has no first line that is a whole record."""
        filled = list(islice((line for _, line in self._lines() if line.strip()), 3))
        if len(filled) < 2:
            return False
        if not isinstance(_decoded(filled[0]), _Broken):
            return True
        return filled[0].strip() not in ("[", "{") and self._text.source.suffix in _LINE_SUFFIXES

    def _read_document(self) -> list[Any]:
        source = self._text.source
        if source.size > source.limits.unpacked_bytes:
            raise InputError(
                f"{source.name} is one JSON document of over {source.limits.unpacked_bytes >> 20:,} MB. Save it "
                "as JSON Lines."
            )
        content = "".join(line for _, line in self._lines())
        values, position = [], 0
        try:
            # Usually one value; several where JSON Lines were indented.
            while found := re.compile(r"\S").search(content, position):
                value, position = _DECODER.raw_decode(content, found.start())
                values.append(value)
        except (json.JSONDecodeError, RecursionError) as error:
            where = f"{error.msg}, line {error.lineno}" if isinstance(error, ValueError) else "nested too deeply"
            raise InputError(f"{source.name} is not valid JSON ({where}). Mend it, or export it again.") from error
        if len(values) != 1 or (source.suffix in _LINE_SUFFIXES and not _holds_records(values[0])):
            return values
        return _records(values[0], source.name)


def _decoded(line: str) -> object:
    try:
        return _DECODER.decode(line.strip().removesuffix(","))
    except (ValueError, RecursionError):
        return _Broken(line.strip())


def _holds_records(value: object) -> bool:
    return isinstance(value, list) and any(isinstance(item, dict | list) for item in value)


def _records(document: Any, name: str) -> list[Any]:
    """A list of records, or one of the usual ways to wrap or transpose it."""
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document]
    values = list(document.values())
    columns, data = document.get("columns"), document.get("data")
    if isinstance(columns, list) and isinstance(data, list) and all(isinstance(row, list) for row in data):
        return [columns, *data]
    if sum(isinstance(value, str) for value in values) >= 2 and any("1" in key for key in document):
        return [document]
    lists = [key for key, value in document.items() if _holds_records(value)]
    if len(lists) > 1:
        raise InputError(f"{name} holds {len(lists)} lists of records. Save the one that you want on its own.")
    if lists:
        return list(document[lists[0]])
    if values and all(isinstance(value, list) for value in values):
        return [dict(zip(document, row, strict=True)) for row in zip_longest(*values)]
    if values and all(isinstance(value, dict) for value in values):
        if all(key.isdigit() for key in values[0]):
            # pandas' default: one object for each column, keyed by row.
            rows = dict.fromkeys(key for value in values for key in value)
            return [{column: value.get(row) for column, value in document.items()} for row in rows]
        return [{"key" if "id" in value else "id": key, **value} for key, value in document.items()]
    return [document]


def _cell(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, str):
        return value if value.isascii() else type(value)(_SURROGATE.sub("\ufffd", value))
    try:
        return Typed(_SURROGATE.sub("\ufffd", _json(value)))
    except RecursionError:
        return "(nested too deeply)"


def _json(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_json, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{_json(key)}: {_json(item)}' for key, item in value.items())}}}"
    return value if isinstance(value, Typed) else json.dumps(value, ensure_ascii=False)
