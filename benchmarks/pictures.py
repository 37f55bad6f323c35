"""Takes the README's pictures of a pair: python -m benchmarks.pictures"""

import argparse
from pathlib import Path
from typing import Literal
from urllib.parse import urlencode

from playwright.sync_api import Browser, Page

from benchmarks.performance.browser import chromium, running_app, wait_until_drawn
from pages.parts.examples import examples

_EXAMPLE = "A clause at full length"
_WIDTH, _SIDEBAR, _HEADER = 1400, 300, 60
_SCROLL_TO = """(step) => {
  const [heading, bar] = [step, ".sw-pair-bar"].map((selector) => document.querySelector(selector));
  heading.style.scrollMarginTop = `${bar.offsetHeight + 56}px`;
  heading.scrollIntoView();
}"""


def _open(browser: Browser, address: str, height: int, scheme: Literal["light", "dark"]) -> Page:
    page = browser.new_page(viewport={"width": _WIDTH, "height": height}, color_scheme=scheme)
    page.set_default_timeout(600_000)
    page.goto(address)
    page.locator("[data-chart=working][data-drawn]").wait_for()
    wait_until_drawn(page)
    return page


def _from_top_to(page: Page, chart: str, file: Path) -> None:
    """The page without its sidebar and header, down to the foot of a chart."""
    box = page.locator(f"[data-chart={chart}]").bounding_box()
    assert box is not None
    height = box["y"] + box["height"] + 6 - _HEADER
    page.screenshot(path=file, clip={"x": _SIDEBAR, "y": _HEADER, "width": _WIDTH - _SIDEBAR, "height": height})


def take(browser: Browser, url: str, folder: Path) -> None:
    pair = next(urlencode({"a": x.a, "b": x.b}) for x in examples() if x.title == _EXAMPLE)
    page = _open(browser, f"{url}/?{pair}", 1150, "light")
    _from_top_to(page, "working", folder / "compare.png")
    page.evaluate(_SCROLL_TO, "#step-structure")
    page.locator(".sw-pair-bar").wait_for()
    _from_top_to(page, "tree-b", folder / "trees.png")
    page.close()
    page = _open(browser, f"{url}/?{pair}", 1400, "dark")
    page.evaluate(_SCROLL_TO, "#step-transport")
    page.locator(".sw-pair-bar").wait_for()
    _from_top_to(page, "pairing", folder / "transport.png")
    page.close()
    _open(browser, f"{url}/tour?{pair}&step=6", 788, "light").screenshot(path=folder / "tour.png")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("docs/images"))
    folder = parser.parse_args().out
    with running_app() as server, chromium() as browser:
        take(browser, server.url, folder)


if __name__ == "__main__":
    main()
