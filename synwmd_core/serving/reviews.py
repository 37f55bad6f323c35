"""Reviews of two documents on the disk, with those documents, so that their address outlasts a restart."""

import json
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import PlainValidator, StrictStr

from synwmd_core.documents.review.decisions import VERDICTS, Decision, Review
from synwmd_core.errors import InputError
from synwmd_core.serving.work_records import NAME_LENGTH, name_of
from synwmd_core.settings import Settings
from synwmd_core.support import private
from synwmd_core.support.paths import data_dir
from synwmd_core.support.validation import AnyAsText, Model, satisfies
from synwmd_core.support.versioned import StoredFormat
from synwmd_core.tables.sources import Source

FORMAT = StoredFormat(
    "synwmd-review", version=2, noun="review", remedy="Compare the two documents again.", most_bytes=64 << 20
)
_INDEX = "review.json"
_NAME = "The review at this address"
# Visitors can add to the store, and must not be able to fill the disk.
_MAX_STORED_BYTES = 1 << 30


class StoredReview(NamedTuple):
    sources: tuple[Source, Source]
    """As they were uploaded or typed."""
    settings: Settings
    glossary: str
    decisions: Review
    decisions_by_words: Review
    """From version 1, whose keys did not hold an entry's place: see ``documents.review.decisions.placed``."""


def _decision(stored: Iterable[object]) -> Decision:
    return Decision(*map(str, stored))


_Decision = Annotated[Decision, PlainValidator(_decision), satisfies(lambda decision: decision.verdict in VERDICTS)]


class _StoredSource(Model):
    name: AnyAsText
    encoding: Any


class _StoredDecisions(Model):
    decisions: dict[StrictStr, _Decision]


class _StoredIndex(_StoredDecisions):
    files: tuple[_StoredSource, _StoredSource]
    settings: Any
    """``Settings.updated`` checks them, and names the one that is wrong."""
    glossary: AnyAsText
    decisions_by_words: dict[StrictStr, _Decision]


def _store() -> Path:
    return data_dir() / "reviews"


def _folder(address: str) -> Path:
    return _store() / name_of(address)


def save_review(address: str, review: StoredReview) -> None:
    """Call it inside ``kept_work.storing``. The index comes last, so a review is whole or absent."""
    folder = _folder(address)
    index = {
        "files": [{"name": source.name, "encoding": source.encoding} for source in review.sources],
        "settings": review.settings.to_dict(),
        "glossary": review.glossary,
        "decisions": dict(review.decisions),
        "decisions_by_words": dict(review.decisions_by_words),
    }
    content = json.dumps(FORMAT.heading | index).encode()
    if len(content) > FORMAT.most_bytes:
        raise InputError("This review is too large to be stored. Download it, and compare in parts.")
    if not is_stored(address):
        private.make_folder(_store())
        _check_room()
        private.make_folder(folder)
        for side, source in zip("ab", review.sources, strict=True):
            with source.open() as file:
                private.write_file(folder / side, file.read())
    private.write_file(folder / _INDEX, content)


def _check_room() -> None:
    if sum(file.stat().st_size for file in _store().glob("*/*")) > _MAX_STORED_BYTES:
        raise InputError(
            f"The stored reviews have reached their limit of {_MAX_STORED_BYTES >> 30} GB, so a restart would lose "
            "this one. Download it, or delete old ones under “Your work on this server”."
        )


def is_stored(address: str) -> bool:
    return (_folder(address) / _INDEX).is_file()


def find_review(address: str) -> StoredReview | None:
    return read_review(_folder(address)) if is_stored(address) else None


def _index(folder: Path) -> dict[str, Any]:
    """The review's JSON, with the keys of the current version."""
    index: dict[str, Any] = FORMAT.decoded(FORMAT.bytes_at(folder / _INDEX), _NAME)
    if index["version"] == 1:
        return index | {"decisions": {}, "decisions_by_words": index["decisions"]}
    return index


def decisions_at(address: str) -> Review:
    """Without reading the documents."""
    with FORMAT.reading(_NAME):
        return FORMAT.validated(_StoredDecisions, _index(_folder(address)), _NAME).decisions


def read_review(folder: Path) -> StoredReview:
    with FORMAT.reading(_NAME):
        index = FORMAT.validated(_StoredIndex, _index(folder), _NAME)
        a, b = (
            Source.uploaded(file.name, (folder / side).read_bytes(), encoding=file.encoding)
            for side, file in zip("ab", index.files, strict=True)
        )
        return StoredReview(
            sources=(a, b),
            settings=Settings().updated(index.settings),
            glossary=index.glossary,
            decisions=index.decisions,
            decisions_by_words=index.decisions_by_words,
        )


def delete_review(address: str) -> None:
    shutil.rmtree(_folder(address), ignore_errors=True)


def remove_unfinished_reviews() -> None:
    """At the server's start. A save that was killed before its index leaves documents that no address opens."""
    for folder in _store().glob("[0-9a-f]" * NAME_LENGTH):
        if not (folder / _INDEX).exists():
            shutil.rmtree(folder, ignore_errors=True)
