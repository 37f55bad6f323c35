"""Downloads a file of known content into Hugging Face's cache, going on from where an earlier run stopped.

``hf_hub_download`` resumes only within one call, and deletes what it has received when that call fails.
"""

import errno
import os
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

from filelock import FileLock
from tqdm import tqdm

from synwmd_core.support import progress
from synwmd_core.support.checksums import checksum, is_intact


def folder_of(repository: str) -> Path:
    """The model's folder in the cache."""
    from huggingface_hub import constants
    from huggingface_hub.file_download import repo_folder_name

    return Path(constants.HF_HUB_CACHE, repo_folder_name(repo_id=repository, repo_type="model"))


def download(repository: str, commit: str, file: str, size: int, sha256: str) -> Path:
    """The file takes its place, where the library's own functions find it, only once its checksum is right."""
    from huggingface_hub import hf_hub_url

    target = folder_of(repository) / "snapshots" / commit / file
    part = folder_of(repository) / "blobs" / f"{sha256}.synwmd.incomplete"
    for path in (target, part):
        path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(part.with_suffix(".lock")):
        # Another process may have fetched it meanwhile.
        if target.is_file() and is_intact(target, sha256):
            return target
        # What an earlier run left may be the damaged part, so then there is a second try from the start.
        tries = 2 if part.exists() else 1
        for _ in range(tries):
            _complete(part, hf_hub_url(repository, file, revision=commit), size, f"Downloading {repository}/{file}")
            if checksum(part) == sha256:
                # The library stores a link to the content, and it is the content that is to be repaired.
                part.replace(target.resolve() if target.exists() else target)
                return target
            part.unlink()
    raise OSError("the download does not match its checksum")


def _complete(part: Path, url: str, size: int, label: str) -> None:
    """Append to ``part`` what it lacks of the file."""
    from huggingface_hub.file_download import http_get
    from huggingface_hub.utils import build_hf_headers

    received = part.stat().st_size if part.exists() else 0
    if received >= size:
        return
    if shutil.disk_usage(part.parent).free < size - received:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    # A range of a compressed answer would not be a range of the file.
    headers = build_hf_headers() | {"Accept-Encoding": "identity"}
    with part.open("ab") as file, progress.task(label, size) as advance:
        http_get(url, file, resume_size=received, headers=headers, expected_size=size, tqdm_class=_forwarding(advance))


def _forwarding(advance: Callable[[int], None]) -> type:
    """A class of progress bar for the library to use, which draws nothing and calls ``advance``."""

    class Bar(tqdm):  # type: ignore[misc]
        def __init__(self, *arguments: Any, initial: int = 0, **options: Any) -> None:
            super().__init__(disable=True)
            advance(initial)

        def update(self, n: float | None = 1) -> None:
            advance(int(n or 0))

    return Bar
