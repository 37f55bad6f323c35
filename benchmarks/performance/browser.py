"""A real server and a real browser on loopback, for benchmarks and browser tests."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from synwmd_core.figures.saving import QUIET_BROWSER, find_chromium

_START_SECONDS = 180
_IS_DRAWN = """() => document.querySelector("[data-test-script-state=notRunning] h1")
    && !document.querySelector(".sw-chart:not([data-drawn]), .sw-panel[aria-busy], [data-sw-loading]")
    && !document.querySelector("[data-testid=stSkeleton]")"""


@dataclass(frozen=True)
class Server:
    url: str
    process: subprocess.Popen[bytes]
    log: Path


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=list(QUIET_BROWSER))
        yield browser
        browser.close()


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def running_app(
    arguments: Sequence[str] = (),
    environment: Mapping[str, str] | None = None,
    command: Sequence[str] = (),
    port: int = 0,
) -> Iterator[Server]:
    """Start the app from an empty folder, with an empty data directory unless ``environment`` names one."""
    port = port or free_port()
    with tempfile.TemporaryDirectory() as folder, (Path(folder) / "server.log").open("wb") as log:
        process = subprocess.Popen(
            [
                *(command or (sys.executable, "-m", "synwmd_core")),
                "--port",
                str(port),
                "--no-browser",
                *arguments,
            ],
            cwd=folder,
            env={**os.environ, "SYNWMD_DATA": f"{folder}/data", **(environment or {})},
            stdout=log,
            stderr=log,
        )
        server = Server(f"http://127.0.0.1:{port}", process, Path(log.name))
        try:
            wait_until_listening(server, port)
            yield server
        finally:
            process.kill()
            process.wait()


def wait_until_listening(server: Server, port: int) -> None:
    deadline = time.monotonic() + _START_SECONDS
    while server.process.poll() is None and time.monotonic() < deadline:
        try:
            socket.create_connection(("127.0.0.1", port), timeout=1).close()
        except OSError:
            time.sleep(0.1)
        else:
            return
    raise RuntimeError(f"The app did not start:\n{server.log.read_text()}")


def wait_until_drawn(page: Page) -> None:
    """Until the script has finished and every chart that it sent is on the screen."""
    page.wait_for_function(_IS_DRAWN)


def type_pair(page: Page, a: str, b: str) -> None:
    page.get_by_label("Sentence A", exact=True).fill(a)
    page.get_by_label("Sentence B", exact=True).fill(b)
