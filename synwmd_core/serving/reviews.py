"""Reviews of two documents on the disk, with those documents, so that their address outlasts a restart."""

import hashlib
import json
import shutil
import threading
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from synwmd_core.documents.review import MAX_COMMENT_CHARACTERS, VERDICTS, Decision, Review
from synwmd_core.errors import InputError
from synwmd_core.files.tables.sources import Source
from synwmd_core.settings import Settings
from synwmd_core.support import private
from synwmd_core.support.atomic import replacing
from synwmd_core.support.paths import data_dir
from synwmd_core.support.versioned import StoredFormat

FORMAT = StoredFormat("synwmd-review", 1, "review", "Compare the two documents again.", 64 << 20)
_INDEX = "review.json"
_KEY_CHARACTERS = 16
_MOST_DECISIONS = 50_000
# Visitors can add to the store, and must not be able to fill the disk.
_MAX_STORED_BYTES = 1 << 30

_lock = threading.Lock()


class StoredReview(NamedTuple):
    sources: tuple[Source, Source]
    """As they were uploaded or typed."""
    settings: Settings
    glossary: str
    origins: tuple[str, ...]
    decisions: Review


def _folder(address: str) -> Path:
    """Named by a hash, since whoever has the address can open the review."""
    return data_dir() / "reviews" / hashlib.sha256(address.encode(errors="replace")).hexdigest()[:32]


def decisions_from(given: object) -> dict[str, Decision]:
    """From JSON, as ``{key: [verdict, comment]}``. Raises ValueError for anything else."""
    if not isinstance(given, Mapping) or len(given) > _MOST_DECISIONS:
        raise ValueError("not decisions")
    decisions = {}
    for key, value in given.items():
        match value:
            case [str(verdict), str(comment)] if verdict in VERDICTS and len(key) == _KEY_CHARACTERS:
                decisions[key] = Decision(verdict, comment[:MAX_COMMENT_CHARACTERS].encode(errors="replace").decode())
            case _:
                raise ValueError("not a decision")
    return decisions


def save_review(address: str, review: StoredReview) -> None:
    folder = _folder(address)
    try:
        with _lock:
            index = {
                "files": [{"name": source.name, "encoding": source.encoding} for source in review.sources],
                "settings": review.settings.to_dict(),
                "glossary": review.glossary,
                "origins": review.origins,
                "decisions": dict(review.decisions),
            }
            content = json.dumps(FORMAT.heading | index).encode()
            if len(content) > FORMAT.most_bytes or len(review.decisions) > _MOST_DECISIONS:
                raise InputError("This review is too large to be stored. Download it, and compare in parts.")
            if not (folder / _INDEX).is_file():
                private.make_folder(folder.parent)
                _check_room(folder.parent)
                private.make_folder(folder)
                for side, source in zip("ab", review.sources, strict=True):
                    with source.open() as file:
                        _write(folder / side, file.read())
            _write(folder / _INDEX, content)
    except OSError as error:
        raise InputError(
            f"The review cannot be stored in the data directory ({error.strerror}), so a restart would lose it. Free "
            "some space, or download it now."
        ) from error


def _write(path: Path, content: bytes) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(content)
        private.close_to_others(scratch)


def _check_room(store: Path) -> None:
    if sum(file.stat().st_size for file in store.glob("*/*")) > _MAX_STORED_BYTES:
        raise InputError(
            f"The stored reviews have reached their limit of {_MAX_STORED_BYTES >> 30} GB, so a restart would lose "
            f"this one. Download it, or delete old ones from the folder {store.name} in the data directory."
        )


def find_review(address: str) -> StoredReview | None:
    folder = _folder(address)
    return read_review(folder) if (folder / _INDEX).is_file() else None


def read_review(folder: Path) -> StoredReview:
    name = "The review at this address"
    with FORMAT.reading(name):
        index = FORMAT.decoded(FORMAT.bytes_at(folder / _INDEX), name)
        a, b = (
            Source.uploaded(str(file["name"]), (folder / side).read_bytes(), encoding=file["encoding"])
            for side, file in zip("ab", index["files"], strict=True)
        )
        settings, origins = Settings().updated(index["settings"]), tuple(map(str, index["origins"]))
        return StoredReview((a, b), settings, str(index["glossary"]), origins, decisions_from(index["decisions"]))


def delete_reviews(origin: str) -> None:
    """Those of every version of one piece of work."""
    with _lock:
        for folder in list(_folders_of(origin)):
            shutil.rmtree(folder, ignore_errors=True)


def _folders_of(origin: str) -> Iterator[Path]:
    for path in (data_dir() / "reviews").glob(f"*/{_INDEX}"):
        with suppress(InputError), FORMAT.reading(path.name):
            if origin in json.loads(FORMAT.bytes_at(path))["origins"]:
                yield path.parent
