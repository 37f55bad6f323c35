"""Records from JSON and JSON Lines."""

import json
import re
from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import Any

from synwmd_core.errors import InputError
from synwmd_core.tables import column_names
from synwmd_core.tables.cells import Typed
from synwmd_core.tables.decoding import Text
from synwmd_core.tables.records import Records, Unreadable

_START = re.compile(r'\{\s*["}]|\[\s*(?:\{\s*["}]|\[\s*["0-9]|\]\s*$|"(?:[^"\\]|\\.)*"\s*[,\]])')
# No line of JSON can start like this.
_REMARK = re.compile(r"^[ \t]*(?:```|//|#).*", re.MULTILINE)
_LINE_SUFFIXES = (".jsonl", ".ndjson")
_RUN_SUMMARIES = ("metricsScores", "prompts")
"""The lists in a test run of DeepEval that hold no test cases."""
_DECODER = json.JSONDecoder(parse_float=Typed, parse_int=Typed, parse_constant=str, strict=False)


def looks_like_json(text: Text) -> bool:
    named = text.source.suffix in (".json", *_LINE_SUFFIXES)
    start = _REMARK.sub("", text.start).lstrip()
    return bool(_START.match(start)) or (named and start.startswith(("{", "[", '"')))


def json_records(text: Text) -> Records:
    if _is_lines(text):
        text.check_line_count(breaks_in_cells=False)
        return lambda: ((number, _decoded(line)) for number, line in _lines(text) if line.strip())
    document = _read_document(text)
    return lambda: enumerate(document, start=1)


def _lines(text: Text) -> Iterator[tuple[int, str]]:
    for number, line in text.lines(text.source.limits.unpacked_bytes):
        yield number, "\n" if _REMARK.match(line) else line


def _is_lines(text: Text) -> bool:
    """A document on several lines has no first line that is a whole record."""
    filled = list(islice((line for _, line in _lines(text) if line.strip()), 3))
    if len(filled) < 2:
        return False
    if not isinstance(_decoded(filled[0]), Unreadable):
        return True
    return filled[0].strip() not in ("[", "{") and text.source.suffix in _LINE_SUFFIXES


def _read_document(text: Text) -> list[Any]:
    source = text.source
    if source.size > source.limits.unpacked_bytes:
        raise InputError(
            f"{source.name} is one JSON document of over {source.limits.unpacked_bytes >> 20:,} MB. Save it as JSON "
            "Lines."
        )
    content = "".join(line for _, line in _lines(text))
    values = []
    position = 0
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
        return Unreadable(line.strip())


def _holds_records(value: object) -> bool:
    return isinstance(value, list) and any(isinstance(item, dict | list) for item in value)


def _is_one_answer(document: dict[str, Any]) -> bool:
    """Whether it is an answer with its source. Then a list of objects in it is its passages, and not the records."""

    def has_answer(record: object) -> bool:
        return isinstance(record, dict) and any(
            type(value) is str and column_names.names_an_answer(key) for key, value in record.items()
        )

    if not has_answer(document) or not any(map(column_names.names_a_source, document)):
        return False
    return not any(has_answer(item) for value in document.values() if isinstance(value, list) for item in value)


def _records(document: Any, name: str) -> list[Any]:
    """A list of records, or one of the usual ways to wrap or transpose it."""
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document]
    if isinstance(document.get("testRunData"), dict):
        document = document["testRunData"]
    if "testCases" in document:
        document = {key: value for key, value in document.items() if key not in _RUN_SUMMARIES}
    values = list(document.values())
    columns = document.get("columns")
    data = document.get("data")
    if isinstance(columns, list) and isinstance(data, list) and all(isinstance(row, list) for row in data):
        return [columns, *data]
    is_one_pair = sum(isinstance(value, str) for value in values) >= 2 and any("1" in key for key in document)
    if is_one_pair or _is_one_answer(document):
        return [document]
    lists = [key for key, value in document.items() if _holds_records(value)]
    if len(lists) > 1:
        raise InputError(f"{name} holds {len(lists)} lists of records. Save the one that you want on its own.")
    if lists:
        return list(document[lists[0]])
    if values and all(isinstance(value, list) for value in values):
        # One list for each column.
        return [dict(zip(document, row, strict=True)) for row in zip_longest(*values)]
    if values and all(isinstance(value, dict) for value in values):
        if all(key.isdigit() for key in values[0]):
            # pandas' default: one object for each column, keyed by row.
            rows = dict.fromkeys(key for value in values for key in value)
            return [{column: value.get(row) for column, value in document.items()} for row in rows]
        # One object for each row, keyed by its id.
        return [{"key" if "id" in value else "id": key, **value} for key, value in document.items()]
    return [document]
