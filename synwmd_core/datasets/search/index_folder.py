"""The folder of search indexes: which parts belong to which file, and when they are deleted."""

import hashlib
import json
import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from synwmd_core.support import private
from synwmd_core.support.paths import cache_dir

VERSION = 2
"""Raise it when the layout changes, or how a text is cleaned, parsed or encoded."""
MOST_BYTES = 1 << 30
MOST_SENTENCES = 25_000
"""A longer file would push out its own start."""


def _hash(content: object) -> str:
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:32]


def _origin(file: Path) -> str:
    """All pipes share one index, since nothing tells whether two of them are the same."""
    is_pipe = str(file) == "-" or (os.path.exists(file) and not (file.is_file() or file.is_dir()))  # noqa: PTH110
    return "" if is_pipe else os.path.realpath(file)


def _key_of(file: Path) -> str:
    """How the names of all the parts of this file's index start."""
    return f"{VERSION}-{_hash(_origin(file))}"


def keep_only(file: Path, chunks: Iterable[Sequence[str]]) -> None:
    """Delete each part of the file's index, under any settings, that is not one of these chunks.

    The indexes of files that are gone go too, and those of other versions, which may not say whose they are.
    """
    folder = cache_dir() / "search"
    key = _key_of(file)
    # How the names start of the files to keep.
    prefixes = [f"{key}-{_hash(texts)}-" for texts in chunks]
    if prefixes:
        prefixes.append(f"{key}.path")
    for note in folder.glob(f"{VERSION}-*.path"):
        with suppress(OSError):
            origin = note.read_bytes()
            if note.stem == key or (origin and not Path(os.fsdecode(origin)).exists()):
                continue
            prefixes.append(note.stem)
    wanted = tuple(prefixes)
    for path in folder.glob("[0-9]*-*"):
        if not path.name.startswith(wanted):
            with suppress(OSError):
                path.unlink()


def begin(file: Path) -> str | None:
    """Note whose index this is. Returns the key for ``part_path``, or None if nothing can be written."""
    note = cache_dir() / "search" / f"{_key_of(file)}.path"
    try:
        private.make_folder(note.parent)
        note.touch(0o600)
        note.write_bytes(os.fsencode(_origin(file)))
    except OSError:
        return None
    return note.stem


def part_path(key: str, texts: Sequence[str], reading: object) -> Path:
    """``reading`` is all else that the part's content depends on."""
    return cache_dir() / "search" / f"{key}-{_hash(texts)}-{_hash(reading)}.npz"


def prune(folder: Path) -> None:
    """Remove the least recently used parts, until the rest fit in ``MOST_BYTES``."""
    files = [(path.stat(), path) for path in folder.glob("[0-9]*.npz")]
    total = 0
    for status, path in sorted(files, key=lambda file: -file[0].st_mtime_ns):
        total += status.st_size
        if total > MOST_BYTES:
            path.unlink(missing_ok=True)
