"""What the meaning check learned from a project's gold set, kept in the project's file."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from synwmd_core.annotation.fields import read_time
from synwmd_core.annotation.storage.database import damaged
from synwmd_core.annotation.storage.project import Project
from synwmd_core.datasets.learning.examples import Example
from synwmd_core.datasets.learning.validation import Learned, Measures
from synwmd_core.pairs.rating.curves import Calibration
from synwmd_core.pairs.rating.files import calibration_from_bytes, calibration_to_bytes

_COLUMNS = "time, same, examples, report, notes, calibration"


@dataclass(frozen=True)
class Standard:
    """The outcome of learning once."""

    time: str
    same: tuple[int, ...]
    """The ratings that counted as the same meaning."""
    examples: str
    """The ``digest`` of the gold answers that it was learned from."""
    learned: Learned
    notes: tuple[str, ...]
    calibration: Calibration | None
    """None if the default check stayed."""


def digest(examples: Iterable[Example]) -> str:
    """It differs whenever a sentence or a label does."""
    return hashlib.sha256(json.dumps(sorted(examples)).encode()).hexdigest()


def keep_standard(project: Project, standard: Standard) -> None:
    """It replaces the earlier outcome, but an attempt that learned nothing never replaces a calibration."""
    calibration = calibration_to_bytes(standard.calibration) if standard.calibration else None
    same, report, notes = map(json.dumps, (standard.same, standard.learned.to_dict(), standard.notes))
    with project.writing() as tables:
        tables.connection.execute("DELETE FROM standards WHERE calibration IS NULL OR ?", (calibration is not None,))
        tables.connection.execute(
            f"INSERT INTO standards ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?)",
            (standard.time, same, standard.examples, report, notes, calibration),
        )


def kept_standards(project: Project) -> list[Standard]:
    """The last outcome and, if that has no calibration, the last one that has."""
    with project.reading() as tables:
        rows = tables.connection.execute(f"SELECT {_COLUMNS} FROM standards ORDER BY number DESC").fetchall()
    try:
        return [_standard(row, f"The standard in {project.path.name}") for row in rows]
    except (ValueError, TypeError, LookupError) as error:
        raise damaged(project.path) from error


def _standard(row: Sequence[Any], name: str) -> Standard:
    time, same, examples, report_text, notes, content = row
    calibration = None if content is None else calibration_from_bytes(content, name)
    report = json.loads(report_text)
    learned = Learned(
        same=report["same"],
        changed=report["changed"],
        head=calibration.head if calibration else None,
        declined=report["declined"] or "",
        before=Measures(**report["before"]) if report["before"] else None,
        after=Measures(**report["after"]) if report["after"] else None,
        curve=tuple((point["labels"], point["roc_auc"]) for point in report["curve"]),
    )
    return Standard(
        time=read_time(time),
        same=tuple(json.loads(same)),
        examples=examples,
        learned=learned,
        notes=tuple(json.loads(notes)),
        calibration=calibration,
    )
