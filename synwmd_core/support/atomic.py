"""Files and folders that appear whole or not at all, also after a power cut."""

import errno
import os
import platform
import re
import shutil
import uuid
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

# A shared folder may hold another machine's unfinished files, whose process ids mean nothing here.
_PREFIX = f".synwmd-{zlib.crc32(platform.node().encode()):08x}-"
_SCRATCH = re.compile(re.escape(_PREFIX) + r"(?P<process>\d{1,9})-\w{8}\.part")


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a scratch path for a file or folder, which takes ``target``'s place if the block succeeds.

    A pipe or a device cannot be replaced, so it is yielded itself.
    """
    if target.exists() and not (target.is_file() or target.is_dir()):
        yield target
        return
    target = target.resolve()
    remove_abandoned(target.parent)
    scratch = target.with_name(f"{_PREFIX}{os.getpid()}-{uuid.uuid4().hex[:8]}.part{target.suffix}")
    try:
        yield scratch
        _sync_all(scratch)
        if target.is_file():
            shutil.copymode(target, scratch)
        scratch.replace(target)
        sync_folder(target.parent)
    except OSError as error:
        if str(error.filename) == str(scratch):
            error.filename = str(target)
        raise
    finally:
        _remove(scratch)


def sync_folder(folder: Path) -> None:
    """Put its list of names on the disk, so that a file that was added, renamed or removed stays so."""
    # Windows opens no folder, and elsewhere one may be writable without being readable.
    with suppress(PermissionError):
        _sync(folder, os.O_RDONLY)


def _sync_all(path: Path) -> None:
    if path.is_symlink():
        return
    if path.is_dir():
        for member in path.iterdir():
            _sync_all(member)
        sync_folder(path)
    else:
        # Windows syncs only what is open for writing.
        _sync(path, os.O_RDWR if os.name == "nt" else os.O_RDONLY)


def _sync(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
    except OSError as error:
        # Some network and virtual file systems cannot sync. Any other failure means that the data is not safe.
        if error.errno not in (errno.EINVAL, errno.ENOTSUP):
            raise
    finally:
        os.close(descriptor)


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path, ignore_errors=True)
    else:
        with suppress(OSError):
            path.unlink()


def remove_abandoned(folder: Path) -> None:
    """Remove the scratch files that a killed run left in the folder."""
    import psutil

    for path in folder.glob(f"{_PREFIX}*"):
        found = _SCRATCH.match(path.name)
        if found and not psutil.pid_exists(int(found["process"])):
            _remove(path)
