"""The numbered records of a file to import: JSON Lines, a JSON list, or a table."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager

from synwmd_core.annotation.exchange import table_rows
from synwmd_core.annotation.exchange.json_records import REQUIRED, Record
from synwmd_core.errors import InputError
from synwmd_core.tables.column_names import squeezed
from synwmd_core.tables.decoding import Text
from synwmd_core.tables.json_rows import looks_like_json
from synwmd_core.tables.reading import is_binary_table, open_table
from synwmd_core.tables.sources import Source

_START_OF_VALUE = re.compile(r"[^\s,]")
_DECODER = json.JSONDecoder()


@contextmanager
def at_line(source: Source, line: int, unit: str = "line") -> Iterator[None]:
    """Adds the place in the file to any refusal."""
    try:
        yield
    except InputError as error:
        raise InputError(f"Nothing was imported, because of {unit} {line} of {source.name}. {error}") from error


def is_json(source: Source) -> bool:
    return not is_binary_table(source) and looks_like_json(Text(source))


def numbered_records(source: Source, notes: list[str]) -> Iterator[tuple[int, Record]]:
    """What had to be guessed is added to ``notes``."""
    if is_json(source):
        text = Text(source)
        yield from _json_records(text)
        notes += text.notes
    else:
        yield from _table_records(source, notes)


def _json_records(text: Text) -> Iterator[tuple[int, Record]]:
    """One object after another, however they are spread over lines, and perhaps inside one list."""
    text.check_line_count()
    lines = text.lines(text.source.limits.unpacked_bytes)
    content = "\n".join(_without_code_fence(line) for _, line in lines).rstrip()
    end = 0
    if content.lstrip().startswith("[") and content.endswith("]"):
        end = content.index("[") + 1
        content = content[:-1]
    line = 1
    last_start = 0
    while found := _START_OF_VALUE.search(content, end):
        start = found.start()
        line += content.count("\n", last_start, start)
        last_start = start
        with at_line(text.source, line):
            try:
                record, end = _DECODER.raw_decode(content, start)
            except (ValueError, RecursionError) as error:
                reason = getattr(error, "msg", "too large")
                raise InputError(f"It is not valid JSON ({reason}). Put one whole record on each line.") from error
            if not isinstance(record, dict):
                raise InputError("It is not a JSON object. Give each record its keys, inside { }.")
        yield line, record


def _without_code_fence(line: str) -> str:
    """A fence of Markdown's leaves an empty line, so that the others keep their numbers."""
    return "" if line.startswith("```") else line.rstrip("\r\n")


def _table_records(source: Source, notes: list[str]) -> Iterator[tuple[int, Record]]:
    table = open_table(source)
    notes += table.notes
    known = {squeezed(name): name for name in table_rows.READ}
    columns = [known.get(squeezed(name), name) for name in table.columns]
    if missing := [name for name in REQUIRED if name not in columns]:
        raise InputError(
            f"{source.name} has no column “{missing[0]}”. A table to import needs id, sentence1 and sentence2, "
            "and may have annotator, rating, sure, possible and note."
        )
    if repeated := [name for name in table_rows.READ if columns.count(name) > 1]:
        raise InputError(f"{source.name} has two columns “{repeated[0]}”. Remove one.")
    for row in table.rows():
        with at_line(source, row.line, "row"):
            if row.problem:
                raise InputError(row.problem)
            records = list(table_rows.from_row(dict(zip(columns, row.cells, strict=False))))
        yield from ((row.line, record) for record in records)
