"""Files and folders that only their owner can read."""

import stat
from contextlib import suppress
from pathlib import Path

from synwmd_core.support.atomic import replacing

_OTHERS = stat.S_IRWXG | stat.S_IRWXO


def make_folder(folder: Path) -> None:
    """Make a folder inside the data or cache directory, and that directory too. What exists keeps its mode."""
    folder.parent.mkdir(stat.S_IRWXU, parents=True, exist_ok=True)
    folder.mkdir(stat.S_IRWXU, exist_ok=True)


def write_file(path: Path, content: bytes) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(content)
        close_to_others(scratch)


def is_open_to_others(path: Path) -> bool:
    return bool(path.stat().st_mode & _OTHERS)


def close_to_others(path: Path) -> None:
    """Take all rights to ``path``, which must be of our making, from everyone but its owner."""
    # Some file systems have no modes. A link's target may be someone else's file.
    with suppress(OSError):
        if not path.is_symlink():
            path.chmod(stat.S_IMODE(path.stat().st_mode) & ~_OTHERS)
