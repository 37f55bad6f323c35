"""Files and folders that appear whole or not at all."""

import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a scratch path for a file or folder, which takes ``target``'s place if the block succeeds."""
    target = target.resolve()
    scratch = target.with_name(f".{uuid.uuid4().hex[:12]}.part{target.suffix}")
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
        if scratch.is_dir():
            shutil.rmtree(scratch, ignore_errors=True)
        else:
            with suppress(OSError):
                scratch.unlink()
