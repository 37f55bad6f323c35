"""Exchange records as the rows of a spreadsheet, and back, without loss."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from synwmd_core.annotation.answer_json import link_list, marks_cell, marks_of_cell
from synwmd_core.annotation.exchange.fingerprints import AS_EXPORTED, fingerprint
from synwmd_core.annotation.exchange.json_records import Record, is_gold_table, is_project_record
from synwmd_core.annotation.review.gold import GOLD_ONLY
from synwmd_core.datasets.files.pair_columns import gold_value
from synwmd_core.support.validation import refusal
from synwmd_core.tables.column_names import squeezed
from synwmd_core.tables.writing import Value
from synwmd_core.text.links import read_links, write_links

_TEXTS = ("id", "sentence1", "sentence2", "annotator", "rating", "kind", "time")
_FLAGS = ("flagged", "skipped", "suggestions_changed")
COLUMNS = (
    "id",
    "sentence1",
    "sentence2",
    "annotator",
    "rating",
    "sure",
    "possible",
    "note",
    *_FLAGS,
    "shown",
    "kind",
    "time",
    "details",
    "project",
)
"""``details`` holds a record's other keys as JSON, and ``project`` the settings."""
MARKS = "marks"
KNOWN = "known_answer"
READ = (*COLUMNS, MARKS, KNOWN)
_OWN = frozenset({*READ, *GOLD_ONLY})
_SETTINGS_BYTES = 20 << 20


def exported_name(column: str) -> str:
    """The name of one of the file's other columns, made to differ from ours. ``_original_name`` undoes it."""
    return f"input_{column}" if squeezed(column).removeprefix("input") in map(squeezed, _OWN) else column


def _original_name(column: str) -> str:
    bare = column.removeprefix("input_")
    return bare if exported_name(bare) == column else column


def to_rows(
    records: Iterable[Record], extras: Sequence[str], others: Sequence[str], expected_rows: int
) -> Iterator[list[Value]]:
    """The rows of ``COLUMNS``, then ``extras``, then ``others``. The first record must be the project's.

    Every row has the settings, so that any may be deleted. Where that would make the file too large, only every so
    many rows have them.
    """
    settings = ""
    every = 1
    for place, record in enumerate(records, start=-1):
        if is_project_record(record):
            settings = json.dumps(record, ensure_ascii=False)
            every = 1 + len(settings) * expected_rows // _SETTINGS_BYTES
            continue
        details = {key: value for key, value in record.items() if key not in (*COLUMNS, *extras, "columns")}
        cells = record | {
            KNOWN: record.get("known"),
            "sure": write_links(map(tuple, record.get("sure", ()))),
            "possible": write_links((), map(tuple, record.get("possible", ()))),
            "shown": " ".join(record.get("shown", ())),
            "details": json.dumps(details, ensure_ascii=False, separators=(",", ":")),
            "project": settings if place % every == 0 else None,
            MARKS: marks_cell(record.get(MARKS)),
            **{key: "yes" if record[key] else "no" for key in _FLAGS if record.get(key) is not None},
        }
        yield [*map(cells.get, (*COLUMNS, *extras)), *map(record.get("columns", {}).get, others)]


def from_row(cells: Mapping[str, str]) -> Iterator[Record]:
    """The row's record, after the project's if the row has that. An empty cell empties its field.

    A field whose column is missing is not in the record, and so stays as the project has it.
    """
    filled = {name: str(cell) for name, cell in cells.items() if cell.strip()}
    if "project" in filled:
        yield _settings(filled["project"])
    record = _object("details", filled.get("details", "{}"))
    record |= {key: filled.get(key) for key in _TEXTS if key in cells}
    if "note" in cells:
        record["note"] = str(cells["note"])
    record |= {key: filled[key].strip() for key in ("id", "kind", "time") if key in filled}
    for key in _FLAGS:
        if key in filled:
            record[key] = _flag(filled[key])
        elif key in cells:
            record[key] = False
    if MARKS in cells:
        record[MARKS] = marks_of_cell(filled[MARKS]) if MARKS in filled else None
    if "shown" in cells:
        record["shown"] = cells["shown"].split()
    if is_gold_table(cells):
        record |= {key: filled.get(key) for key in (*GOLD_ONLY, MARKS) if key in cells}
    yield record | _pair_cells(cells, record) | _links(cells)


def _flag(cell: str) -> bool | str:
    """A cell that says neither yes nor no stays text, so that validating it names it."""
    value = gold_value(cell)
    return value == 1 if value in (0, 1) else cell


def _pair_cells(cells: Mapping[str, str], record: Record) -> Record:
    """The other columns and the known answer."""
    columns = {
        _original_name(name): str(cell) if cell.strip() else None for name, cell in cells.items() if name not in READ
    }
    found: Record = {"columns": columns}
    if KNOWN in cells:
        known = cells[KNOWN].strip() or None
        exported = record.get(AS_EXPORTED)
        # The answer stands in its column and in the details, and either may have been edited.
        is_edited = fingerprint(known) != exported.get("known", "") if isinstance(exported, dict) else known is not None
        if is_edited:
            found["known"] = known
    return found


def _links(cells: Mapping[str, str]) -> dict[str, list[Any]]:
    """In the Pharaoh format, or as JSON, which is how a data frame saves a list."""
    found: dict[str, list[Any]] = {"sure": [], "possible": []}
    for column in found:
        cell = cells.get(column, "")
        if cell.lstrip().startswith("["):
            found[column] += _decoded(column, cell)
        else:
            links = read_links(cell, place=f"“{column}”")
            found[column] += link_list(links.sure)
            found["possible"] += link_list(links.possible)
    return {column: links for column, links in found.items() if links or column in cells}


@lru_cache(4)
def _settings(cell: str) -> Record:
    return _object("project", cell)


def _object(column: str, cell: str) -> Record:
    value = _decoded(column, cell)
    if not isinstance(value, dict):
        raise refusal(column, cell, "the cell as it was exported")
    return value


def _decoded(column: str, cell: str) -> Any:
    try:
        return json.loads(cell)
    except (ValueError, RecursionError) as error:
        raise refusal(column, cell, "the cell as it was exported") from error
