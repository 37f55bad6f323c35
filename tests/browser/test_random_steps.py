"""On each page with two boxes: the boxes hold what was typed, and a result is of the texts beside it."""

import os
from contextlib import closing
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from synwmd_core import compare
from tests.browser.random_steps import PageWithBoxes, Typist
from tests.browser.slow_line import SlowLine
from tests.browser.widgets import chart

TEXTS = "The farm keeps 12 goats", "The farm sells 15 geese"
SENTENCES = "Sentence A", "Sentence B"
SEEDS = [int(seed) for seed in os.environ.get("SYNWMD_TEST_SEEDS", "1").split()]


def quoted_in(selector):
    def expect_quoted(page, *texts):
        for text in texts:
            expect(page.locator(selector)).to_contain_text(text)
        expect(page.locator("html")).not_to_have_attribute("data-sw-unsent", "")

    return expect_quoted


def expect_bars(page, a, b):
    page.wait_for_url(lambda url: urlencode({"a": a, "b": b}) + "&" in url)
    for method in ("synwmd", "wrd", "hybrid"):
        expect(chart(page, "methods-1")).to_contain_text(f"{compare(a, b, method).similarity:.2f}")
    expect(page.locator("html")).not_to_have_attribute("data-sw-unsent", "")


def open_tour_boxes(page):
    button = page.get_by_role("button", name="Type a pair")
    if button.get_attribute("aria-expanded") != "true":
        button.click()


PAGES = [
    PageWithBoxes("Documents", ("Text A", "Text B"), "Compare", quoted_in(".sw-documents"), ".sw-documents"),
    PageWithBoxes("Compare", SENTENCES, "Compare", quoted_in(".sw-verdict"), ".sw-verdict"),
    PageWithBoxes("Methods", SENTENCES, "Compare", expect_bars),
    PageWithBoxes(
        "Tour", SENTENCES, "Use these", quoted_in(".sw-slide-texts"), open_boxes=open_tour_boxes, closes_boxes=True
    ),
]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("delay", [0, 0.3])
@pytest.mark.parametrize("own", PAGES, ids=lambda own: own.name)
def test_random_steps(server, page, own, delay, seed):
    with closing(SlowLine(server, delay)) as line:
        page.goto(f"{line.server.url}/{own.name.lower().removeprefix('compare')}")
        typist = Typist(page, own, f"{own.name} {delay} {seed}", TEXTS)
        own.open_boxes(page)
        for place, text in enumerate(TEXTS):
            typist.box(place).fill(text)
        typist.send()
        typist.walk()
        page.close()
