"""Checksums of downloaded models, worked out again only when a file's size or time has changed."""

import hashlib
from contextlib import suppress
from pathlib import Path

from synwmd_core.support.atomic import replacing
from synwmd_core.support.paths import cache_dir


def _files(path: Path) -> list[Path]:
    return sorted(file for file in path.rglob("[!.]*") if file.is_file()) if path.is_dir() else [path]


def checksum(path: Path) -> str:
    """A file's SHA-256; for a folder, that of its files' checksums."""
    if path.is_dir():
        return hashlib.sha256("".join(map(checksum, _files(path))).encode()).hexdigest()
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def is_intact(path: Path, expected: str, reread: bool = False) -> bool:
    """Whether it has this checksum. Unless ``reread``, an earlier yes holds while no size or time has changed."""
    statuses = [file.stat() for file in _files(path)]
    state = repr([expected, *((status.st_size, status.st_mtime_ns) for status in statuses)])
    stamp = cache_dir() / "verified" / hashlib.sha256(bytes(path)).hexdigest()[:16]
    if not reread and stamp.is_file() and stamp.read_bytes() == state.encode():
        return True
    intact = checksum(path) == expected
    # A cache that cannot be written only costs time.
    with suppress(OSError):
        stamp.parent.mkdir(parents=True, exist_ok=True)
        with replacing(stamp) as scratch:
            scratch.write_bytes(state.encode() if intact else b"")
    return intact
