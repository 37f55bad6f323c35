"""The charts at real length: the Sankey diagram's crossings, and the Compare page's layout in a browser.

python -m benchmarks.quality.charts DATA_FOLDER [--layout]
"""

import argparse
import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise, product
from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import urlencode

import numpy as np
from playwright.sync_api import Page

from benchmarks.papers.data import MSRP_TEST
from benchmarks.performance.browser import chromium, running_app, wait_until_drawn
from benchmarks.performance.layout import measure, page_height, trees_drawn
from synwmd_core.datasets.files.pairs import read_pairs
from synwmd_core.figures.pair.phrase_plan import crossings, phrase_plan
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings

Texts = tuple[str, str]
_SCREENS = ((1366, 768), (1920, 1080), (390, 844))
_SCHEMES: tuple[Literal["light", "dark"], ...] = ("light", "dark")


class Crossings(NamedTuple):
    """Each is a share of the crossings between single words in reading order."""

    as_opened: float
    unpooled: float
    """With the pooled flows drawn as ribbons of their own."""
    pooled_mass: float


def news_pairs(data: Path) -> list[Texts]:
    return [(pair.a, pair.b) for pair in read_pairs(data / MSRP_TEST)]


def long_pairs(pairs: Sequence[Texts], count: int = 100) -> list[Texts]:
    return [pair for pair in pairs if min(len(text.split()) for text in pair) >= 25][:count]


def sankey_crossings(pairs: Sequence[Texts]) -> Crossings:
    """Two ribbons that cross count with the product of their masses."""
    scorer = Scorer(Settings())
    between_words = as_opened = unpooled = pooled_mass = 0.0
    for a, b in pairs:
        explanation = scorer.compare(a, b)
        plan = phrase_plan(explanation)
        word_masses = np.zeros((len(explanation.a.tokens), len(explanation.b.tokens)))
        for flows in plan.flows.values():
            for flow in flows:
                word_masses[flow.a, flow.b] = flow.mass
        between_words += crossings(word_masses)
        as_opened += crossings(plan.masses(with_pooled=False), plan.order)
        unpooled += crossings(plan.masses(with_pooled=True), plan.order)
        pooled_mass += sum(map(plan.mass, plan.pooled))
    return Crossings(as_opened / between_words, unpooled / between_words, pooled_mass / len(pairs))


def contract_pairs(data: Path) -> list[Texts]:
    """The sentences of GitHub's terms that were edited, each with its nearest in the later version."""
    files = sorted((data / "terms-of-service").glob("github-*.md"))
    texts = (re.sub(r"\]\([^)]*\)|[\[*#]", "", file.read_text(encoding="utf-8")) for file in files)
    old, new = (re.split(r"(?<=\.)\s+|\s*\n\s*", text) for text in texts)
    pairs = []
    for sentence in (text for text in old if text not in new and text.endswith(".")):
        alike = {other: SequenceMatcher(None, sentence.split(), other.split()).ratio() for other in new}
        if 0.5 < max(alike.values()) < 1:
            pairs.append((sentence, max(alike, key=alike.__getitem__)))
    return pairs


def of_length(pairs: Sequence[Texts], words: int) -> Texts:
    """The nearest in length. Where no pair is long enough, two that follow each other are joined."""
    joined = [(f"{a} {next_a}", f"{b} {next_b}") for (a, b), (next_a, next_b) in pairwise(pairs)]

    def miss(pair: Texts) -> int:
        return max(abs(len(text.split()) - words) for text in pair)

    single = min(pairs, key=miss)
    return single if miss(single) <= 0.15 * words else min([single, *joined], key=miss)


def _layout(page: Page) -> str:
    charts = [measure(chart) for chart in page.locator("[data-chart]").all()]
    smallest = min(chart["smallest"] for chart in charts)
    faults = [fault for chart in charts for fault in chart["faults"]]
    count, are_together = trees_drawn(page)
    trees = f"{count} trees in view together" if are_together else f"{count} trees"
    return f"{page_height(page)} px high, {trees}, smallest type {smallest:.0f} px, faults {faults}"


def layouts(data: Path, url: str) -> Iterator[str]:
    with chromium() as browser:
        for (kind, pairs), words in product(
            (("news", news_pairs(data)), ("contract", contract_pairs(data))), (40, 60, 25, 8)
        ):
            a, b = of_length(pairs, words)
            page = browser.new_page()
            page.set_default_timeout(300_000)
            for (width, height), scheme in product(_SCREENS, _SCHEMES):
                page.set_viewport_size({"width": width, "height": height})
                page.emulate_media(color_scheme=scheme)
                if page.url == "about:blank" or (width < 600 and scheme == "light"):
                    page.goto(f"{url}/?{urlencode({'a': a, 'b': b})}")
                    page.locator("[data-chart=working][data-drawn]").wait_for()
                # Nothing tells of the moment at which a new theme or width is noticed.
                page.wait_for_timeout(700)
                wait_until_drawn(page)
                yield f"{kind} {len(a.split())}/{len(b.split())} words, {width} px, {scheme}: {_layout(page)}"
            page.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--layout", action="store_true", help="measure the page in Chromium")
    arguments = parser.parse_args()
    if arguments.layout:
        with running_app() as server:
            for line in layouts(arguments.data, server.url):
                print(line, flush=True)
        return
    pairs = long_pairs(news_pairs(arguments.data))
    found = sankey_crossings(pairs)
    print(f"{len(pairs)} pairs. Crossings as opened: {found.as_opened:.1%} of those between words in reading order.")
    print(f"With the pooled flows drawn, which hold {found.pooled_mass:.1%} of the mass: {found.unpooled:.1%}.")


if __name__ == "__main__":
    main()
