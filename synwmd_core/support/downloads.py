"""Finds models on this machine, and downloads those that are missing: whole or not at all."""

import asyncio
import hashlib
import importlib.util
import os
import shutil
import tarfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from concurrent.futures import wait as wait_for
from pathlib import Path
from typing import Any

from filelock import FileLock
from tqdm import tqdm

from synwmd_core.errors import ModelError
from synwmd_core.support import progress
from synwmd_core.support.atomic import replacing
from synwmd_core.support.paths import cache_dir

PARSER = "en_core_web_sm"
LARGE_VECTORS = "en_core_web_lg"
_SPACY_VERSION = "3.8.0"
_FOLDER_VARIABLES = {PARSER: "SYNWMD_PARSER", LARGE_VECTORS: "SYNWMD_SPACY_LG"}

os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")


def first_line(error: BaseException) -> str:
    """A library's error, short enough to quote as the cause."""
    return (str(error).strip().splitlines() or [type(error).__name__])[0][:200]


def find_spacy(name: str) -> Path | None:
    """The folder of a spaCy pipeline: the user's own, an installed one or our download."""
    if chosen := os.environ.get(_FOLDER_VARIABLES[name]):
        return Path(chosen)
    installed = importlib.util.find_spec(name)
    if installed and installed.origin:
        for config in Path(installed.origin).parent.glob("*/config.cfg"):
            return config.parent
    downloaded = cache_dir() / f"{name}-{_SPACY_VERSION}"
    return downloaded if downloaded.is_dir() else None


def fetch_spacy(name: str) -> Path:
    if folder := find_spacy(name):
        return folder
    target = cache_dir() / f"{name}-{_SPACY_VERSION}"
    try:
        fetch_conda(f"spacy-model-{name}", _SPACY_VERSION, f"**/{target.name}/config.cfg", target)
    except Exception as error:
        raise ModelError(
            f"The spaCy model {name} could not be downloaded ({first_line(error)}). Check the connection and try "
            f"again, or install it with: python -m spacy download {name}"
        ) from error
    return target


def damaged(folder: Path, error: BaseException) -> ModelError:
    return ModelError(
        f"The model in {folder} cannot be loaded ({first_line(error)}). If that is a download, delete it and it "
        "will be fetched again; otherwise check the path."
    )


def load_spacy(name: str, exclude: list[str]) -> Any:
    folder = fetch_spacy(name)
    import spacy

    try:
        return spacy.load(folder, exclude=exclude)
    except Exception as error:
        raise damaged(folder, error) from error


def fetch_conda(package: str, version: str, marker: str, target: Path) -> None:
    """Make ``target`` the folder of a conda-forge package that holds the file matching ``marker``."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{target}.lock"):
        if target.is_dir():
            return
        with replacing(target) as scratch:
            work = scratch.with_name(f"{scratch.name}.work")
            work.mkdir()
            try:
                _unpack_conda(package, version, work)
                next((work / "unpacked").glob(marker)).parent.rename(scratch)
            finally:
                shutil.rmtree(work, ignore_errors=True)


def _unpack_conda(package: str, version: str, work: Path) -> None:
    from rattler import Client, Gateway, package_streaming

    async def look_up() -> Any:
        gateway = Gateway(cache_dir=work / "index")
        found = await gateway.query(["conda-forge"], ["noarch"], [f"{package} =={version}"], recursive=False)
        records = [record for source in found for record in source]
        if not records:
            raise LookupError(f"conda-forge has no {package} {version}")
        return records[-1]

    async def download(url: str, archive: Path) -> None:
        with archive.open("wb") as file:
            await package_streaming.download_to_writer(Client(), url, file)

    # A thread of its own, because the caller may already be inside an event loop, as in a notebook.
    with ThreadPoolExecutor(1) as pool:
        record = pool.submit(asyncio.run, look_up()).result()
        archive = work / record.file_name
        archive.touch()
        with progress.task(f"Downloading {package}", record.size) as advance:
            running, seen = pool.submit(asyncio.run, download(record.url, archive)), 0
            while not running.done():
                wait_for([running], timeout=0.2)
                size = archive.stat().st_size
                advance(size - seen)
                seen = size
            running.result()
    with archive.open("rb") as file:
        if hashlib.file_digest(file, "sha256").digest() != record.sha256:
            raise OSError("the download does not match its checksum")
    if archive.suffix == ".conda":
        package_streaming.extract(archive, work / "unpacked")
    else:
        # py-rattler's reader of the older format fails on a path.
        with tarfile.open(archive, "r|bz2") as packed:
            packed.extractall(work / "unpacked", filter="data")


def find_hub_file(repository: str, name: str, revision: str | None = None) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    found = try_to_load_from_cache(repository, name, revision=revision)
    return Path(found) if isinstance(found, str) else None


def fetch_hub_file(repository: str, name: str, revision: str, size: int) -> Path:
    """A file from huggingface.co, or from its cache without touching the network."""
    if found := find_hub_file(repository, name, revision):
        return found
    from huggingface_hub import hf_hub_download

    try:
        with progress.task(f"Downloading {repository}/{name}", size) as advance:
            return Path(hf_hub_download(repository, name, revision=revision, tqdm_class=_forwarding_bar(advance)))
    except Exception as error:
        raise ModelError(
            f"{name} of {repository} could not be downloaded from huggingface.co ({first_line(error)}). Check the "
            "connection and run: synwmd models download"
        ) from error


def _forwarding_bar(advance: Callable[[int], None]) -> type:
    class Bar(tqdm):  # type: ignore[misc]
        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(disable=True)

        def update(self, n: float | None = 1) -> None:
            advance(int(n or 0))

    return Bar
