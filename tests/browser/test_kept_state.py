"""What a visitor did stays until they change it, and what is on screen reproduces the number on screen."""

import json
import random
from contextlib import closing
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from benchmarks.performance.browser import running_app, type_pair, wait_until_drawn
from pages.parts.examples import examples
from synwmd_core import compare
from synwmd_core.pairs.explanation import Correction
from synwmd_core.pairs.methods.registry import METHODS
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings
from tests.browser.slow_line import SlowLine
from tests.browser.widgets import (
    chart,
    choose,
    download,
    expect_score,
    go_to,
    open_pair,
    open_parameters,
    parameter,
    wait_until_still,
)

A = "The city council voted on Tuesday to close the bridge to cars after engineers found cracks in two of its pillars."
B = "After cracks were discovered in the supports, councillors decided that drivers may no longer use the crossing."
SIMILARITY = "[data-value=similarity]"


def expect_pair(page, a, b):
    for label, text in (("Sentence A", a), ("Sentence B", b)):
        expect(page.get_by_label(label, exact=True).first).to_have_value(text)


def test_the_pair_follows_to_methods_and_the_tour_and_swap_keeps_it(server, page):
    page.goto(server.url)
    wait_until_drawn(page)
    type_pair(page, A, B)
    page.get_by_role("button", name="Compare", exact=True).click()
    expect_score(page, A, B)
    go_to(page, "Methods")
    expect_pair(page, A, B)
    page.get_by_role("button", name="Swap").click()
    expect_pair(page, B, A)
    go_to(page, "Tour")
    page.get_by_text("Type a pair").click()
    expect_pair(page, B, A)
    go_to(page, "Compare")
    expect_pair(page, B, A)


def test_a_pair_that_was_typed_but_not_sent_outlasts_other_pages_and_a_reload(server, page):
    page.goto(server.url)
    wait_until_drawn(page)
    type_pair(page, A, B)
    for name in ("Methods", "Tour", "Compare"):
        go_to(page, name)
    expect_pair(page, A, B)
    page.get_by_role("button", name="Compare", exact=True).click()
    expect_score(page, A, B)
    type_pair(page, A, "Half a sen")
    page.reload()
    expect_pair(page, A, "Half a sen")
    wait_until_drawn(page)
    choose(page, "Example", examples()[1].title)
    expect_pair(page, examples()[1].a, examples()[1].b)


def test_a_correction_outlasts_edits_and_goes_into_every_download(server, page):
    def expect_corrected(b, method="synwmd"):
        expected = Scorer(Settings(method=method)).compare("The door is locked", b, [Correction("a", 0, 3)])
        expect(page.locator(SIMILARITY)).to_have_text(f"{expected.similarity:.3f}")
        wait_until_drawn(page)
        assert "heads=a0-3" in page.url

    page.goto(f"{server.url}/?a=The+door+is+locked&b=The+gate+is+shut&heads=a0-3")
    expect_corrected("The gate is shut")
    type_pair(page, "The door is locked", "A window was left open")
    page.get_by_role("button", name="Compare", exact=True).click()
    expect_corrected("A window was left open")
    page.get_by_role("button", name="Download", exact=True).click()
    found = json.loads(download(page, page.get_by_role("button", name="Explanation (JSON)")))
    assert found["corrections"] == [{"side": "a", "word": 0, "head": 3}]
    assert "hangs from token 4" in download(page, page.get_by_role("button", name="Report (HTML)")).decode()
    page.keyboard.press("Escape")

    go_to(page, "Methods")
    chart(page, "methods-1").locator(".barlayer .point").nth(1).click(force=True)
    expect_corrected("A window was left open", "hybrid")
    page.get_by_text("Is a tree wrong?").click()
    expect(page.get_by_text("Your corrections cannot move this score")).to_contain_text("SynWMD does")
    page.get_by_role("button", name="Undo", exact=True).click()
    page.wait_for_url(lambda url: "heads=" not in url)


def test_switching_embeddings_on_compare_and_methods(page, patchy_vectors):
    a, b = "The train leaves at noon.", "The kettle is boiling."
    with running_app(["--allow-embedding", patchy_vectors]) as server:
        open_pair(page, server, a, b)
        choose(page, "Word vectors", "patchy.txt")
        expect_score(page, a, b, embedding=patchy_vectors)
        page.reload()
        expect_score(page, a, b, embedding=patchy_vectors)
        go_to(page, "Methods")
        expect(chart(page, "methods-1")).to_contain_text(f"{compare(a, b, 'wrd', patchy_vectors).similarity:.2f}")
        expect(chart(page, "gap-1-a")).to_contain_text("than MiniLM")
        choose(page, "Word vectors", "MiniLM")
        expect(chart(page, "methods-1")).to_contain_text(f"{compare(a, b, 'wrd').similarity:.2f}")
        go_to(page, "Compare")
        expect_score(page, a, b)


def test_a_page_is_still_although_an_expander_closed_over_a_transition(server, page):
    open_pair(page, server, "Rain", "Snow")
    page.get_by_text("Load or save").click()
    wait_until_still(page)
    page.get_by_role("button", name="Save these settings").evaluate("""button => {
        button.style.transition = "opacity 0.2s";
        getComputedStyle(button).opacity;
        button.style.opacity = 0.5;
        getComputedStyle(button).opacity;
        button.closest("details").open = false;
    }""")
    wait_until_still(page)
    assert page.evaluate("document.getAnimations().filter(one => one.playState === 'running').length") == 0


class Walker:
    """Takes steps on the page, and the same in its own record."""

    def __init__(self, page, chance, folder):
        self.page, self.chance, self.file = page, chance, folder / "settings.json"
        self.pair, self.settings, self.saved = [A, B], Settings(subtree_weight=1), None

    def edit(self):
        self.pair[self.chance.randrange(2)] = f"{self.chance.randrange(2, 99)} lorries crossed the river at dawn."
        type_pair(self.page, *self.pair)
        self.page.get_by_role("button", name="Compare", exact=True).click()

    def swap(self):
        self.pair.reverse()
        self.page.get_by_role("button", name="Swap").click()

    def slide(self):
        if self.settings.method != "synwmd":
            self.change_method("synwmd")
            self.check()
        self.settings = replace(self.settings, subtree_weight=round(self.settings.subtree_weight - 0.05, 2))
        parameter(self.page, "weight of subtrees").press("ArrowLeft")

    def switch(self):
        if "drop_stop_words" not in METHODS[self.settings.method].parameters:
            self.change_method("hybrid")
            self.check()
        self.settings = replace(self.settings, drop_stop_words=not self.settings.drop_stop_words)
        open_parameters(self.page)
        self.page.get_by_text("Leave out stop words", exact=True).click()

    def change_method(self, method=None):
        self.settings = replace(self.settings, method=method or self.chance.choice(["synwmd", "hybrid", "itemised"]))
        choose(self.page, "Method", METHODS[self.settings.method].title)

    def visit(self):
        name = self.chance.choice(["Methods", "Tour", "Dataset", "Documents", "Annotate"])
        go_to(self.page, name)
        if name == "Methods":
            self.page.reload()
            expect_pair(self.page, *self.pair)
        go_to(self.page, "Compare")

    def reload(self):
        self.page.reload()

    def save_or_load(self):
        self.page.get_by_text("Load or save").click()
        if self.saved:
            self.settings, self.saved = self.saved, None
            self.page.locator("input[type=file]").first.set_input_files(self.file)
            self.check()
        else:
            self.saved = self.settings
            self.file.write_bytes(download(self.page, self.page.get_by_role("button", name="Save these settings")))
        self.page.get_by_text("Load or save").click()

    def check(self):
        page, settings = self.page, self.settings
        expect_score(page, *self.pair, **settings.to_dict())
        expect_pair(page, *self.pair)
        expect(page.get_by_role("combobox", name="Method")).to_have_value(METHODS[settings.method].title)
        open_parameters(page)
        if settings.method == "synwmd":
            expect(parameter(page, "weight of subtrees")).to_have_value(f"{settings.subtree_weight:g}")
        if "drop_stop_words" in METHODS[settings.method].parameters:
            expect(page.get_by_label("Leave out stop words")).to_be_checked(checked=settings.drop_stop_words)
        wait_until_drawn(page)


@pytest.mark.parametrize("seed", [1])
def test_a_random_walk(server, page, tmp_path, seed):
    walker = Walker(page, random.Random(seed), tmp_path)
    steps = ["edit", "swap", "slide", "switch", "change_method", "visit", "reload", "save_or_load"]
    walker.chance.shuffle(steps)
    open_pair(page, server, A, B)
    for step in steps:
        print(step)
        getattr(walker, step)()
        walker.check()


_TELL_WHEN_SERVED = """() => {
    const serve = synwmdTab.serveBoxes;
    synwmdTab.serveBoxes = (data) => {
        const cleanUp = serve(data);
        console.log(data.boxes["pair-a"]?.text);
        return cleanUp;
    };
}"""


def test_a_pair_outlasts_a_reload_that_began_just_before_the_servers_answer(server, page):
    with closing(SlowLine(server, 0)) as line:
        open_pair(page, line.server, "Rain", "Snow")
        page.evaluate(_TELL_WHEN_SERVED)
        type_pair(page, A, B)
        reloads = []
        page.route(lambda url: "a=Rain" in url, lambda route: reloads.append(route))
        with page.expect_console_message(lambda message: message.text == A), line.holding():
            page.get_by_role("button", name="Compare", exact=True).click()
            with page.expect_request(lambda request: request.is_navigation_request()):
                page.evaluate("setTimeout(() => location.reload())")
        with page.expect_event("load"):
            reloads[0].continue_()
        wait_until_drawn(page)
        expect_pair(page, A, B)
        page.close()
