"""A visitor who types, pastes, reloads, leaves and goes back at random, and never pauses."""

import random
from collections.abc import Callable
from dataclasses import dataclass

from playwright.sync_api import expect

from tests.browser.widgets import click_in_menu

STEPS = ("type", "type", "paste", "send", "reload", "leave", "leave_and_go_back", "send_and_go_back", "undo")
# The review's keys are among the letters, so a key that misses its box does harm.
_WORDS = ("yaks", "oxen", "mules", "ponies", "jackals", "llamas", "foxes")
# In one call, so that the boxes and the result are those of one moment. A result that is dimmed is not offered as one.
_RESULT_IF_OFFERED = """selector => {
    const result = document.querySelector(selector);
    if (!result?.checkVisibility() || result.closest("[data-stale=true]")) return null;
    for (let part = result; part; part = part.parentElement) if (getComputedStyle(part).opacity < 1) return null;
    const boxes = [...document.querySelectorAll("[data-testid=stForm] textarea")].filter(box => box.checkVisibility());
    return [result.textContent, boxes.map((box) => box.value)];
}"""


@dataclass(frozen=True)
class PageWithBoxes:
    name: str
    labels: tuple[str, ...]
    button: str
    expect_result: Callable
    """Waits for the result of these texts."""
    result: str = ""
    """The selector of a part of the result that quotes the texts."""
    open_boxes: Callable = lambda page: None
    closes_boxes: bool = False
    """Whether the page puts its boxes away once they are sent."""


class Typist:
    """Takes each step on the page, and the same in its own record."""

    def __init__(self, page, own, seed, texts):
        self.page, self.own, self.chance = page, own, random.Random(seed)
        self.typed = list(texts)
        self.sent = list(texts)
        """None while it is open whether the last press of the button reached the server."""
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])

    def walk(self, rounds=1):
        steps = rounds * list(STEPS)
        self.chance.shuffle(steps)
        self.own.open_boxes(self.page)
        for step in steps:
            print(step)
            getattr(self, step)()
            self.check()
        self.send_and_wait()

    def box(self, place):
        return self.page.get_by_label(self.own.labels[place], exact=True)

    def words(self):
        return f"{self.chance.randrange(100, 999)} {self.chance.choice(_WORDS)}"

    def type(self):
        for place in self.chance.sample(range(len(self.typed)), self.chance.randint(1, len(self.typed))):
            more = f" with {self.words()}"
            self.box(place).click()
            self.page.keyboard.press("Control+End")
            self.page.keyboard.type(more)
            self.typed[place] += more

    def paste(self):
        place, text = self.chance.randrange(len(self.typed)), f"The farm keeps {self.words()}"
        self.box(place).click()
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.page.keyboard.press("Control+a")
        self.page.keyboard.press("Control+v")
        self.typed[place] = text

    def send(self):
        self.page.get_by_test_id("stForm").get_by_role("button", name=self.own.button, exact=True).click()
        self.sent = None
        if self.own.closes_boxes:
            expect(self.box(0)).to_have_count(0)
            self.own.open_boxes(self.page)

    def send_and_wait(self):
        self.send()
        self.own.expect_result(self.page, *self.typed)
        self.sent = list(self.typed)
        self.own.open_boxes(self.page)

    def reload(self):
        self.page.reload()
        self.own.open_boxes(self.page)

    def leave(self, way_back=None):
        click_in_menu(self.page, "Benchmarks")
        self.page.wait_for_url("**/benchmarks*")
        way_back() if way_back else click_in_menu(self.page, self.own.name)
        self.page.wait_for_url(lambda url: "/benchmarks" not in url)
        self.own.open_boxes(self.page)

    def leave_and_go_back(self):
        self.leave(self.page.go_back)

    def send_and_go_back(self):
        self.send_and_wait()
        earlier = list(self.typed)
        self.paste()
        self.send_and_wait()
        self.page.go_back()
        self.typed, self.sent = earlier, list(earlier)
        self.own.expect_result(self.page, *earlier)
        self.own.open_boxes(self.page)

    def undo(self):
        if self.sent is None:
            self.send_and_wait()
        self.type()
        self.page.get_by_role("button", name="Undo my edits").click()
        self.typed = list(self.sent)

    def check(self):
        for place, text in enumerate(self.typed):
            expect(self.box(place)).to_have_value(text)
        if self.sent is not None:
            expect(self.page.get_by_role("button", name="Undo my edits")).to_be_visible(visible=self.sent != self.typed)
        if self.own.result and (offered := self.page.evaluate(_RESULT_IF_OFFERED, self.own.result)):
            result, texts = offered
            assert [word for text in texts for word in text.split() if word not in result] == [], result
