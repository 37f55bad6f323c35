"""Takes every picture of the README and the manual: python -m benchmarks.pictures"""

import argparse
import shutil
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal
from urllib.parse import urlencode

from playwright.sync_api import Browser, Page

from benchmarks.performance.browser import chromium, running_app, wait_until_drawn
from pages.parts.examples import examples
from synwmd_core import compare
from synwmd_core.cli.main import main as synwmd
from synwmd_core.support.paths import asset

_TUTORIAL_A = "The doctor phoned Ann."
_TUTORIAL_B = "Ann called the doctor."
_TUTORIAL_STEPS = {
    "trees": ("[data-chart=tree-a]", "[data-chart=tree-b]"),
    "flow": ("[data-chart=flow-a]", "[data-chart=flow-b]"),
    "cost": ("[data-chart=cost]",),
    "plan": ("[data-chart=plan]",),
    "order": ("[data-chart=pairing]",),
    "score": (".sw-cards",),
}
"""For each picture, the charts that it shows."""
_LONG_EXAMPLE = "A clause at full length"
_NEWS_A = (
    "Police said that the driver had been drinking at a nearby bar before he lost control of his truck and crashed "
    "into a small bakery."
)
_NEWS_B = (
    "Before he lost control of the lorry and hit a small bakery, the driver had not been drinking at a local bar, "
    "according to police."
)
_WIDE, _NARROW, _REPORT = 1400, 1200, 880
"""Widths of the window. The app's include its sidebar."""
_WHOLE_PAGE = 6000
"""A window this high needs no scrolling, so the bar that stays in view covers nothing."""
_SLIDE_HEIGHT = 788
_MARGIN = 8
_PATIENCE_MS = 180_000


def _open(
    browser: Browser, address: str, width: int, height: int = _WHOLE_PAGE, scheme: Literal["light", "dark"] = "light"
) -> Page:
    page = browser.new_page(viewport={"width": width, "height": height}, color_scheme=scheme)
    page.set_default_timeout(_PATIENCE_MS)
    page.goto(address)
    return page


def _wait_for_the_meaning_check(page: Page) -> None:
    page.locator("[data-chart=working][data-drawn]").wait_for()
    wait_until_drawn(page)


def _save_parts(page: Page, selectors: Sequence[str], file: Path) -> None:
    """The smallest rectangle that holds the first match of each selector."""
    boxes = []
    for selector in selectors:
        box = page.locator(selector).first.bounding_box()
        if box is None:
            raise RuntimeError(f"{selector} is not visible, and {file.name} should show it.")
        boxes.append(box)
    left = min(box["x"] for box in boxes) - _MARGIN
    top = min(box["y"] for box in boxes) - _MARGIN
    right = max(box["x"] + box["width"] for box in boxes) + _MARGIN
    bottom = max(box["y"] + box["height"] for box in boxes) + _MARGIN
    page.screenshot(path=file, clip={"x": left, "y": top, "width": right - left, "height": bottom - top})


def take_tutorial(browser: Browser, url: str, folder: Path) -> None:
    """The steps come from the report, which shows a pair without the meaning check."""
    with TemporaryDirectory() as scratch:
        report = Path(scratch) / "report.html"
        synwmd(["compare", _TUTORIAL_A, _TUTORIAL_B, "--html", str(report)])
        with _open(browser, report.as_uri(), _REPORT) as page:
            page.locator("[data-chart=typical][data-drawn]").wait_for()
            page.wait_for_function("!document.querySelector('.sw-chart:not([data-drawn])')")
            for name, selectors in _TUTORIAL_STEPS.items():
                _save_parts(page, selectors, folder / f"tutorial-{name}.png")
    pair = urlencode({"a": _TUTORIAL_A, "b": _TUTORIAL_B})
    with _open(browser, f"{url}/?{pair}", _NARROW) as page:
        _wait_for_the_meaning_check(page)
        _save_parts(page, ("#step-answers",), folder / "tutorial-answers.png")


def take_long_pair(browser: Browser, url: str, folder: Path) -> None:
    example = next(example for example in examples() if example.title == _LONG_EXAMPLE)
    pair = urlencode({"a": example.a, "b": example.b})
    with _open(browser, f"{url}/?{pair}", _WIDE) as page:
        _wait_for_the_meaning_check(page)
        _save_parts(page, (".sw-title", "#step-answers"), folder / "compare.png")
        _save_parts(page, ("#step-working", "[data-chart=working]"), folder / "working.png")
        _save_parts(page, ("[data-chart=tree-a]", "[data-chart=tree-b]"), folder / "trees.png")
    with _open(browser, f"{url}/?{pair}", _WIDE, scheme="dark") as page:
        _wait_for_the_meaning_check(page)
        _save_parts(page, ("#step-transport", "[data-chart=pairing]"), folder / "transport.png")
    with _open(browser, f"{url}/tour?{pair}&step=6", _WIDE, height=_SLIDE_HEIGHT) as page:
        _wait_for_the_meaning_check(page)
        page.screenshot(path=folder / "tour.png")


def take_documents(browser: Browser, url: str, folder: Path) -> None:
    """The example with which the page opens."""
    with _open(browser, f"{url}/documents", _WIDE) as page:
        # Only the finished comparison has a sentence flow.
        page.locator("[data-chart=sentence-flow][data-drawn]").wait_for()
        wait_until_drawn(page)
        _save_parts(page, (".sw-documents .sw-verdict", ".sw-entry:last-child"), folder / "documents.png")


def take_errors(browser: Browser, url: str, folder: Path) -> None:
    with TemporaryDirectory() as scratch:
        report = Path(scratch) / "errors.html"
        sample = str(asset("samples/revisions.csv"))
        synwmd(["evaluate", sample, "--method", "model-cosine", "--by", "kind", "--html", str(report)])
        with _open(browser, report.as_uri(), _REPORT) as page:
            page.locator("[data-chart=errors-1][data-drawn]").wait_for()
            _save_parts(page, ("[data-chart=errors-1]",), folder / "errors.png")


def take_saved_figure(folder: Path) -> None:
    with TemporaryDirectory() as scratch:
        compare(_NEWS_A, _NEWS_B, meaning=True).save_figures(scratch)
        shutil.copy(Path(scratch) / "plan.svg", folder / "saved-plan.svg")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("docs/images"))
    folder = parser.parse_args().out
    with running_app() as server, chromium() as browser:
        for take in (take_tutorial, take_long_pair, take_documents, take_errors):
            take(browser, server.url, folder)
    take_saved_figure(folder)


if __name__ == "__main__":
    main()
