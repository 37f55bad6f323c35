"""Files and folders that appear whole or not at all."""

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
_SCRATCH = re.compile(re.escape(_PREFIX) + r"(\d{1,9})-\w{8}\.part")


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
        if target.is_file():
            shutil.copymode(target, scratch)
        scratch.replace(target)
    except OSError as error:
        if str(error.filename) == str(scratch):
            error.filename = str(target)
        raise
    finally:
        _remove(scratch)


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path, ignore_errors=True)
    else:
        with suppress(OSError):
            path.unlink()


def remove_abandoned(folder: Path) -> None:
    """What a killed run left behind."""
    import psutil

    for path in folder.glob(f"{_PREFIX}*"):
        if (found := _SCRATCH.match(path.name)) and not psutil.pid_exists(int(found[1])):
            _remove(path)
