"""Makes the files in the data and cache directories private, where an earlier release left them open to others."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from synwmd_core.annotation.storage.database import APPLICATION_ID
from synwmd_core.support.paths import cache_dir, data_dir
from synwmd_core.support.private import close_to_others, is_open_to_others

_PROJECTS = ("projects", "deleted-projects")
_FITTED = ("flow-tables", "whitenings", "calibrations", "term-lists", "given-parses")
_CACHED = ("search", "vectors")
_NAMED_BY_HASH = re.compile(r"[0-9a-f]{16}(\.upload|\.lock)?|\d+-[0-9a-f]{64}\.npz")
_UNFINISHED = re.compile(r"\.new-\w{8}|\.synwmd-[0-9a-f]{8}-.*")
_SIDE_FILE = re.compile(r"-(journal|wal|shm)$")
_APPLICATION_ID_BYTES = slice(68, 72)


def protect_stored() -> None:
    """Call it before any project is open, since reading a project's first bytes would drop SQLite's locks.

    The directories may hold other things. A file is ours by its content or its name, and a folder if all in it is.
    """
    data = data_dir()
    closed = [_close(data / name, _is_project) for name in _PROJECTS]
    closed += [_close(data / name, _is_named_by_hash) for name in _FITTED]
    with suppress(OSError):
        if any(closed) and not os.path.ismount(data) and not any(map(_is_foreign, data.iterdir())):
            close_to_others(data)
    for name in _CACHED:
        _close(cache_dir() / name, _is_named_by_hash)


def _close(folder: Path, is_ours: Callable[[Path], bool]) -> bool:
    """Closes our files in an open folder, and the folder if it holds nothing else. Returns whether it did that."""
    with suppress(OSError):
        if is_open_to_others(folder):
            entries = list(folder.iterdir())
            ours = [path for path in entries if _UNFINISHED.fullmatch(path.name) or is_ours(path)]
            for path in ours:
                close_to_others(path)
            if entries and ours == entries:
                close_to_others(folder)
                return True
    return False


def _is_foreign(path: Path) -> bool:
    """Whether this entry of the data directory may hold something that is not ours."""
    if path.name not in (*_PROJECTS, *_FITTED, "reviews", "work"):
        return True
    # A folder of ours that is still open was left so for what it holds.
    return is_open_to_others(path) and any(path.iterdir())


def _is_named_by_hash(path: Path) -> bool:
    return _NAMED_BY_HASH.fullmatch(path.name) is not None


def _is_project(path: Path) -> bool:
    project = path.with_name(_SIDE_FILE.sub("", path.name) or path.name)
    with suppress(OSError):
        if project.is_file():
            with project.open("rb") as file:
                return file.read(_APPLICATION_ID_BYTES.stop)[_APPLICATION_ID_BYTES] == APPLICATION_ID.to_bytes(4)
    return False
