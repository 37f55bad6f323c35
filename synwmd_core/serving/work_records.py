"""Whose work the data directory holds, and which files were made from it.

A record is written before those files and removed after them, so that nothing is ever stored that cannot be found.
"""

import hashlib
import json
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator, PlainValidator

from synwmd_core.errors import InputError
from synwmd_core.support import private
from synwmd_core.support.atomic import remove_abandoned
from synwmd_core.support.paths import data_dir
from synwmd_core.support.validation import AnyAsText, Model
from synwmd_core.support.versioned import StoredFormat

FORMAT = StoredFormat("synwmd-work", 1, "record of work", "Delete it from the folder work in the data directory.")
NAME_LENGTH = 32

StoredFile = tuple[str, str]
"""The noun of a ``FittedStore``, and an id in it."""


@dataclass(frozen=True)
class WorkRecord:
    address: str
    """It cannot be guessed, and whoever has it may open and delete the work."""
    owner: str
    """The visitor whose list shows it. Empty for a review that was stored without one."""
    page: str
    """The page that opens it; empty for what is only stored, such as terms."""
    title: str
    fingerprint: str
    """A hash of the input, by which the same input gets the same address again."""
    parent: str = ""
    """The address of the work that it was taken from, and is deleted with."""
    files: frozenset[StoredFile] = frozenset()
    made: float = field(default_factory=time.time)


_File = Annotated[tuple[AnyAsText, AnyAsText], BeforeValidator(tuple)]


class _StoredRecord(Model):
    """The fields of ``WorkRecord``, all of which a file must have."""

    address: AnyAsText
    owner: AnyAsText
    page: AnyAsText
    title: AnyAsText
    fingerprint: AnyAsText
    parent: AnyAsText
    files: Annotated[frozenset[_File], BeforeValidator(tuple)]
    made: Annotated[float, PlainValidator(float)]


def name_of(secret: str) -> str:
    """A hash that stands for the secret in a file's name, which tools and logs may show."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()[:NAME_LENGTH]


def _folder() -> Path:
    return data_dir() / "work"


def _path(record: WorkRecord) -> Path:
    return _folder() / f"{name_of(record.owner)}-{name_of(record.address)}.json"


def write_record(record: WorkRecord) -> None:
    content = FORMAT.heading | asdict(record) | {"files": sorted(record.files)}
    private.make_folder(_folder())
    private.write_file(_path(record), json.dumps(content).encode())


def remove_record(record: WorkRecord) -> None:
    _path(record).unlink(missing_ok=True)
    remove_abandoned(_folder())


def read_record(path: Path) -> WorkRecord:
    with FORMAT.reading(path.name):
        stored = FORMAT.decoded(FORMAT.bytes_at(path), path.name)
        return WorkRecord(**dict(FORMAT.validated(_StoredRecord, stored, path.name)))


def _read_all(pattern: str) -> Iterator[WorkRecord]:
    for path in _folder().glob(pattern):
        # One damaged record must not keep a visitor from the rest.
        with suppress(InputError):
            yield read_record(path)


def all_records() -> list[WorkRecord]:
    return list(_read_all("[0-9a-f]*.json"))


def records_of(owner: str) -> list[WorkRecord]:
    return list(_read_all(f"{name_of(owner)}-*.json"))


def record_at(address: str) -> WorkRecord | None:
    return next(_read_all(f"*-{name_of(address)}.json"), None)
