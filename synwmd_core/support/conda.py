"""Fetches one folder of a conda-forge package."""

import asyncio
import shutil
import tarfile
import threading
import time
from collections.abc import Callable, Coroutine
from concurrent.futures import wait
from pathlib import Path
from typing import Any

from filelock import FileLock

from synwmd_core.support import progress
from synwmd_core.support.atomic import replacing
from synwmd_core.support.checksums import checksum

CHANNEL = "conda-forge"
ATTEMPTS = 3
STALL_SECONDS = 60.0


def checksum_file(target: Path) -> Path:
    return target.with_name(f"{target.name}.sha256")


def fetch_conda(package: str, version: str, marker: str, target: Path, again: bool = False) -> None:
    """Make ``target`` the package's folder that holds the file matching ``marker``."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{target}.lock"):
        if target.is_dir() and not again:
            return
        with replacing(target) as scratch:
            work = scratch.with_name(f"{scratch.name}.work")
            work.mkdir()
            try:
                _unpack(_download_with_retries(package, version, work), work / "unpacked")
                next((work / "unpacked").glob(marker)).parent.rename(scratch)
            finally:
                shutil.rmtree(work, ignore_errors=True)
            checksum_file(target).write_text(checksum(scratch), encoding="ascii")
            shutil.rmtree(target, ignore_errors=True)


def _download_with_retries(package: str, version: str, work: Path) -> Path:
    for pause in range(1, ATTEMPTS):
        try:
            return _download(package, version, work)
        except LookupError:
            raise
        except Exception:
            time.sleep(pause)
    return _download(package, version, work)


def _download(package: str, version: str, work: Path) -> Path:
    from rattler import Client, Gateway, package_streaming

    async def look_up() -> Any:
        gateway = Gateway(cache_dir=work / "index")
        found = await gateway.query([CHANNEL], ["noarch"], [f"{package} =={version}"], recursive=False)
        records = [record for source in found for record in source]
        if not records:
            raise LookupError(f"conda-forge has no {package} {version}")
        return records[-1]

    async def download() -> None:
        with archive.open("wb") as file:
            await package_streaming.download_to_writer(Client(), record.url, file)

    record = _watched(look_up(), received=lambda: 0, advance=lambda _: None)
    archive: Path = work / record.file_name
    archive.write_bytes(b"")
    with progress.task(f"Downloading {package}", record.size) as advance:
        _watched(download(), lambda: archive.stat().st_size, advance)
    if checksum(archive) != record.sha256.hex():
        raise OSError("the download does not match its checksum")
    return archive


def _watched(work: Coroutine[Any, Any, Any], received: Callable[[], int], advance: Callable[[int], None]) -> Any:
    """Run ``work``, report the bytes that it has ``received``, and give up if they stall.

    It runs in a thread of its own, since a notebook is inside an event loop already. This one stays free for Ctrl-C.
    """
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    running = asyncio.run_coroutine_threadsafe(work, loop)
    seen = 0
    since = time.monotonic()
    try:
        while not running.done():
            wait([running], timeout=0.2)
            size = received()
            if size > seen:
                advance(size - seen)
                seen = size
                since = time.monotonic()
            elif time.monotonic() - since > STALL_SECONDS:
                raise TimeoutError(f"nothing arrived for {STALL_SECONDS:g} seconds")
        return running.result()
    finally:
        running.cancel()
        loop.call_soon_threadsafe(loop.call_later, 0.1, loop.stop)


def _unpack(archive: Path, folder: Path) -> None:
    from rattler import package_streaming

    if archive.suffix == ".conda":
        package_streaming.extract(archive, folder)
    else:
        # py-rattler's reader of the older format fails on a path.
        with tarfile.open(archive, "r|bz2") as packed:
            packed.extractall(folder, filter="data")
