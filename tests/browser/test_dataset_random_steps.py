"""On Dataset: the boxes hold what was typed, the widgets what was chosen, and a result is of the inputs beside it."""

import os
import random
import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from synwmd_core import compare
from synwmd_core.pairs.methods.registry import METHODS
from tests.browser.slow_line import SlowLine
from tests.browser.widgets import choose, click_in_menu, listed, upload

SEEDS = [int(seed) for seed in os.environ.get("SYNWMD_TEST_SEEDS", "1").split()]
STEPS = ("type", "paste", "search", "filter", "filter", "sort", "method", "reload", "reload", "leave", "go_back")
ANIMALS = ("yaks", "oxen", "mules")
ROWS = [(f"The {place} has {x}", f"They keep {x} at home") for place in ("zoo", "farm") for x in ANIMALS]
ORDERS = {"File order": list, "Sentence A, from A to Z": sorted}
# In one call, so that the box and the result are those of one moment.
_QUERY_AND_SEARCHED = """() => {
    const link = document.querySelector("[aria-label='Nearest sentences'] a");
    const box = document.querySelector("input[aria-label=Query]");
    return box && link?.checkVisibility() ? [box.value, new URL(link.href).searchParams.get("a")] : null;
}"""


class Walker:
    """Takes each step on the page, and the same in its own record. Nothing waits for text to reach the server."""

    def __init__(self, page, seed):
        self.page, self.chance = page, random.Random(seed)
        self.query = self.containing = ""
        self.order, self.method_name = "File order", "synwmd"
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])

    def box(self, label):
        return self.page.get_by_role("textbox", name=label, exact=True)

    def another(self, options, current):
        return self.chance.choice([option for option in options if option != current])

    def type(self):
        more = f"{self.chance.randrange(100, 999)} {self.chance.choice(ANIMALS)} "
        self.box("Query").click()
        self.page.keyboard.press("End")
        self.page.keyboard.type(more)
        self.query += more

    def paste(self):
        self.query = f"Who keeps {self.chance.randrange(100, 999)} {self.chance.choice(ANIMALS)}? "
        self.box("Query").click()
        self.page.evaluate("text => navigator.clipboard.writeText(text)", self.query)
        self.page.keyboard.press("Control+a")
        self.page.keyboard.press("Control+v")

    def search(self):
        self.type()
        self.page.keyboard.press("Enter")

    def filter(self):
        self.containing = self.another((*ANIMALS, "zoo", "farm"), self.containing)
        self.box("Containing").click()
        self.page.keyboard.press("Control+a")
        self.page.keyboard.type(self.containing)
        self.page.keyboard.press(self.chance.choice(("Enter", "Tab")))

    def sort(self):
        self.order = self.another(ORDERS, self.order)
        choose(self.page, "Sort", self.order)
        self.expect_scores()

    def method(self):
        self.method_name = self.another(("synwmd", "hybrid", "wrd"), self.method_name)
        choose(self.page, re.compile(r"^Method"), METHODS[self.method_name].title)
        self.score()

    def score(self):
        self.page.get_by_role("button", name=f"Score {len(ROWS)} pairs").click()
        self.expect_scores()

    def reload(self):
        self.page.reload()

    def leave(self, way_back=None):
        click_in_menu(self.page, "Benchmarks")
        self.page.wait_for_url("**/benchmarks*")
        way_back() if way_back else click_in_menu(self.page, "Dataset")
        self.page.wait_for_url("**/dataset*")

    def go_back(self):
        self.leave(self.page.go_back)

    def expect_scores(self):
        rows = [row for row in ORDERS[self.order](ROWS) if self.containing in row[0]]
        table = listed(self.page, "All pairs")
        expect(table.locator(".sw-texts .sw-typed")).to_have_text([text for row in rows for text in row])
        scores = [f"{compare(a, b, self.method_name).similarity:.3f}" for a, b in rows]
        expect(table.locator("td:nth-of-type(2) a")).to_have_text(scores)
        expect(self.page.get_by_text("score again")).to_have_count(0)

    def check(self):
        expect(self.box("Query")).to_have_value(self.query)
        expect(self.box("Containing")).to_have_value(self.containing)
        expect(self.page.get_by_role("combobox", name="Sort")).to_have_value(self.order)
        expect(self.page.get_by_role("combobox", name=re.compile(r"^Method"))).to_have_value(
            METHODS[self.method_name].title
        )
        if shown := self.page.evaluate(_QUERY_AND_SEARCHED):
            assert shown == [self.query, self.query]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("delay", [0, 0.3])
def test_random_steps(server, page, delay, seed):
    with closing(SlowLine(server, delay)) as line:
        page.goto(f"{line.server.url}/dataset")
        upload(page, "animals.csv", "\n".join(["a,b", *map(",".join, ROWS)]))
        walker = Walker(page, f"{delay} {seed}")
        walker.search()
        walker.score()
        for step in walker.chance.sample(STEPS, len(STEPS)):
            print(step)
            getattr(walker, step)()
            walker.check()
        walker.search()
        walker.expect_scores()
        expect(listed(page, "Nearest sentences").first).to_be_visible()
        assert page.evaluate(_QUERY_AND_SEARCHED) == [walker.query, walker.query]
        page.close()
