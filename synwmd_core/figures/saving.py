"""Saves charts as files that stand alone. A headless browser draws them, with the scripts that the app uses."""

import importlib.util
import os
import shutil
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from synwmd_core.errors import InputError, SynWMDError
from synwmd_core.figures.chart import Chart
from synwmd_core.figures.report import scripts_page
from synwmd_core.support.atomic import replacing
from synwmd_core.support.downloads import first_line

FORMATS = ("svg", "pdf", "png")
INSTALL_COMMAND = 'pip install ".[figures]"'
QUIET_BROWSER = ("--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update")
_BROWSERS = ("chromium", "chromium-browser", "google-chrome")
_PNG_SCALE = 3
_SAVE = "([chart, title, legend]) => synwmdCharts.standalone(chart, title, legend)"


class BrowserError(SynWMDError):
    """The browser that draws figures is missing, or failed."""


class Figure(NamedTuple):
    chart: Chart
    title: str
    legend: str


def find_chromium() -> str | None:
    """None leaves it to Playwright, which may have a browser of its own."""
    named = os.environ.get("SYNWMD_CHROMIUM")
    if named and not shutil.which(named):
        raise BrowserError(f"SYNWMD_CHROMIUM names {named}, which is no program. Give the path of Chromium or Chrome.")
    return next(filter(None, map(shutil.which, [named] if named else _BROWSERS)), None)


def check_can_save(folder: Path, form: str) -> None:
    """Fails before any work is done, if it is clear that the figures could not be saved."""
    if form not in FORMATS:
        raise InputError(f"Figures cannot be saved as {str(form)[:20]!r}. Choose {', '.join(FORMATS)}.")
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Name a folder for the figures.")
    if importlib.util.find_spec("playwright") is None:
        raise BrowserError(
            "Saving figures needs Playwright, which is optional and not installed. In the project's folder run: "
            f"{INSTALL_COMMAND}"
        )


def save_figures(figures: Sequence[Figure], folder: Path, form: str) -> list[Path]:
    """Each file is named after its chart, and replaces one of that name. The folder is made if it is missing."""
    check_can_save(folder, form)
    # Playwright refuses a thread in which an event loop runs, as one does in every notebook.
    with ThreadPoolExecutor(1) as thread:
        contents = thread.submit(_drawn, figures, form).result()
    paths = [folder / f"{figure.chart.name}.{form}" for figure in figures]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for path, content in zip(paths, contents, strict=True):
            with replacing(path) as scratch:
                scratch.write_bytes(content)
    except OSError as error:
        raise InputError(
            f"The figures cannot be written to {folder} ({error.strerror}). Name another folder."
        ) from error
    return paths


def _drawn(figures: Sequence[Figure], form: str) -> list[bytes]:
    from playwright.sync_api import Error, sync_playwright

    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=find_chromium(), args=list(QUIET_BROWSER))
        except Error as error:
            raise BrowserError(
                f"Saving figures needs Chromium or Chrome, and none could be started ({first_line(error)}). Install "
                "one, or run: playwright install chromium. To name one, set SYNWMD_CHROMIUM to its path."
            ) from error
        context = browser.new_context(offline=True, device_scale_factor=_PNG_SCALE if form == "png" else 1)
        studio, sheet = context.new_page(), context.new_page()
        studio.set_content(scripts_page([figure.chart for figure in figures]))
        pictures = [studio.evaluate(_SAVE, [chart.to_dict(), title, legend]) for chart, title, legend in figures]
        return [_converted(sheet, picture, form) for picture in pictures]


def _converted(sheet: Any, picture: dict[str, Any], form: str) -> bytes:
    """``picture`` has the ``source`` of an SVG, and its ``width`` and ``height`` in pixels."""
    if form == "svg":
        return str(picture["source"]).encode()
    sheet.set_content(f"<style>body {{ margin: 0 }} body > svg {{ display: block }}</style>{picture['source']}")
    if form == "png":
        return bytes(sheet.locator("body > svg").screenshot())
    size = {side: f"{picture[side]}px" for side in ("width", "height")}
    return bytes(sheet.pdf(**size, print_background=True, page_ranges="1"))
