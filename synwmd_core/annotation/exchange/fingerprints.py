"""What each cell was when it was exported, so that an import can tell an edit from a value that is merely old.

Fingerprints stand for the values, because Replace All in a spreadsheet would change a copy along with its cell, and
because a name or a note that is deleted from its column must not stay in the file.
"""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import StrictStr

from synwmd_core.annotation.fields import read_time
from synwmd_core.support.validation import satisfies, validated, wanted
from synwmd_core.tables.cells import number

AS_EXPORTED = "as_exported"
COLUMN = "columns."
"""Opens the key of one of a pair's other columns."""
SENTENCES = ("sentence1", "sentence2")
ANSWER_CELLS = ("rating", "skipped", "sure", "possible", "marks", "note", "flagged")
_PAIR_CELLS = ("id", *SENTENCES, "known")
_RECORDED = (
    "shown",
    "shown_later",
    "suggested",
    "suggested_marks",
    "suggestions_changed",
    "seconds",
    "adjudicator",
    "author",
    "history",
)

_Fingerprints = Annotated[
    dict[StrictStr, StrictStr], satisfies(lambda given: "id" in given), wanted("what was exported, or remove it")
]


@dataclass(frozen=True)
class Exported:
    fingerprints: Mapping[str, str]
    """Of the cells that were not empty."""
    time: str
    """Of the answer on the row; empty if it had none."""
    edited: tuple[str, ...]
    """The keys of the cells that differ from their fingerprints."""

    def was(self, key: str, value: object) -> bool:
        """Whether the cell had this value when it was exported."""
        return fingerprint(value) == self.fingerprints.get(key, "")


def fingerprint(value: object) -> str:
    """A short hash of a cell, or "" for an empty one. It stays the same if saving changes line breaks, or 4.0 to 4."""
    if value is None or value is False or value in ("", []):
        return ""
    if isinstance(value, str):
        text = "\n".join(value.splitlines())
    elif isinstance(value, list | dict):
        text = json.dumps(json.loads(json.dumps(value), parse_int=float), sort_keys=True)
    else:
        text = str(value).removesuffix(".0")
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=5).hexdigest()


def is_retyped(one: object, other: object) -> bool:
    """Whether two texts differ only as a spreadsheet rewrites those of a CSV file: 007 as 7, or true as TRUE."""
    if not (isinstance(one, str) and isinstance(other, str)):
        return False
    if one.lower() in ("true", "false"):
        return one.lower() == other.lower()
    return number(one) is not None and number(one) == number(other)


def is_of_pair(key: str) -> bool:
    return key in _PAIR_CELLS or key.startswith(COLUMN)


def fingerprints_of(record: Mapping[str, Any]) -> dict[str, str]:
    """To export under ``AS_EXPORTED``. The time is given whole, since it names the answer in the project."""
    found = {key: fingerprint(value) for key, value in _cells(record).items()}
    found["time"] = record.get("time", "")
    return {key: value for key, value in found.items() if value}


def read_exported(record: Mapping[str, Any]) -> Exported | None:
    """None for a record that was not exported, or not by a release that writes fingerprints."""
    if record.get(AS_EXPORTED) is None:
        return None
    given = validated(_Fingerprints, record[AS_EXPORTED], AS_EXPORTED)
    edited = [key for key, value in _cells(record).items() if fingerprint(value) != given.get(key, "")]
    time = read_time(given["time"]) if "time" in given else ""
    if "time" in record:
        # A data frame writes the same moment in another form.
        time_in_cell = read_time(record["time"]) if record["time"] else ""
        if time_in_cell != time:
            edited.append("time")
    if "kind" not in given:
        edited = list(filter(is_of_pair, edited))
    return Exported(given, time, tuple(edited))


def _cells(record: Mapping[str, Any]) -> dict[str, object]:
    keys = (*_PAIR_CELLS, "annotator", "kind", *ANSWER_CELLS, *_RECORDED)
    cells = {key: record[key] for key in keys if key in record}
    if cells.get("marks") == []:
        # Unlike an empty cell, it says that no word differs.
        cells["marks"] = "none"
    columns = record.get("columns")
    if isinstance(columns, dict):
        cells |= {COLUMN + name: cell for name, cell in columns.items()}
    return cells
