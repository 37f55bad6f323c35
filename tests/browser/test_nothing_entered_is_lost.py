"""The editor of Annotate and Disputes, with keys that do not wait for the server."""

import random
from collections import defaultdict
from contextlib import closing
from dataclasses import replace

import pytest
from playwright.sync_api import expect
from streamlit.proto.BackMsg_pb2 import BackMsg

from synwmd_core.annotation.records import GOLD, Answer, Mark
from synwmd_core.text.links import read_links
from tests.annotation.helpers import current, gold_of, history, make_project, rate
from tests.browser.annotating import at, drawn, open_review, open_session, press, projects_of, word
from tests.browser.messages import Messages
from tests.browser.slow_line import SlowLine
from tests.browser.widgets import click_in_menu

LATE, BUS = Mark("a", 4, "time"), Mark("a", 1, "name")
LONG = " ".join(["Several committees met on Wednesday"] * 6)


@pytest.fixture
def line(server):
    with closing(SlowLine(server, 0.3)) as opened:
        yield opened


def stored(project, name="Ann"):
    with project.reading() as tables:
        return {entry.pair: entry.answer for entry in tables.all_current() if entry.annotator == name}


def note(page):
    return page.get_by_label("Note", exact=True)


def refusal(page):
    return page.locator(".sw-annotation [role=alert] p")


def chosen_rating(page):
    return page.locator(".sw-scale [aria-pressed=true] b")


def test_keys_pressed_during_a_save_belong_to_the_pair_on_screen(page, line, project):
    open_session(page, line.server, project)
    note(page).click()
    page.keyboard.type("Before the mouse left")
    with line.holding():
        page.mouse.move(2, 2)
        expect(page.locator(".sw-status")).to_have_text("Saving…")
        page.keyboard.type(", and after")
        expect(note(page)).to_have_value("Before the mouse left, and after")
        press(page, "Escape", "f")
        word(page, "A", "late").click()
        word(page, "B", "late").click()
        press(page, "4")
    at(page, "p2")

    with line.holding():
        press(page, "1", "1", "2")
    at(page, "p3")

    with line.holding():
        press(page, "5", "t")
        page.keyboard.type("After")
    at(page, "p3")
    page.keyboard.type("thought")
    press(page, "Escape", "q")
    at(page, "p4")
    assert stored(project) == {
        "p1": Answer(4, read_links("4-3"), "Before the mouse left, and after", flagged=True),
        "p2": Answer(2),
        "p3": Answer(5, note="Afterthought"),
    }


def test_a_key_after_back_or_undo_waits_for_that_pair_and_never_lands_on_an_unseen_one(page, line, project):
    open_session(page, line.server, project)
    with line.holding():
        press(page, "4", "u", "3")
    at(page, "p2")
    with line.holding():
        press(page, "b", "f", "1")
    at(page, "p2")
    with line.holding():
        press(page, "2", "q", "5")
    at(page, "p3")
    expect(refusal(page)).to_contain_text("had not seen the pair")
    assert stored(project) == {"p1": Answer(1, flagged=True), "p2": Answer(2)}


def test_a_note_on_a_rated_pair_outlasts_a_reload_during_its_save(page, line, project):
    open_session(page, line.server, project)
    with line.holding():
        press(page, "4", "t")
        page.keyboard.type("Typed during the save")
        page.reload()
    at(page, "p2")
    expect(refusal(page)).to_have_count(0)
    assert stored(project) == {"p1": Answer(4, note="Typed during the save")}


def test_the_page_relies_on_no_cached_message_which_a_slow_line_could_outlast(page, server, project):
    messages = Messages(page)
    open_session(page, server, project)
    assert not BackMsg.FromString(messages.next_timer()).rerun_script.cached_message_hashes


def test_a_refusal_is_in_view_and_the_screen_shows_what_is_stored(new_page, server):
    project = make_project(projects_of(server) / "refused.sqlite", [(LONG, LONG)] * 2, marks=True)
    page = open_session(new_page(viewport={"width": 1280, "height": 800}), server, project)
    project.save("p1", "Ann", Answer(3, note="From the other tab", marks=frozenset({BUS})), 0)
    marked = page.locator(".sw-mark-rows [aria-pressed=true] span")
    press(page, "m", "Space", "Escape", "t")
    page.keyboard.type("Mine")
    page.locator(".sw-progress").scroll_into_view_if_needed()
    press(page, "Escape", "0")
    expect(refusal(page)).to_contain_text("Not saved")
    expect(refusal(page)).to_be_in_viewport(ratio=1)
    expect(refusal(page)).to_contain_text("except for your note. The stored note is “From the other tab”")
    expect(chosen_rating(page)).to_have_text("3")
    expect(chosen_rating(page)).to_be_in_viewport(ratio=1)
    scale = page.locator(".sw-scale").bounding_box()
    assert scale["y"] + scale["height"] <= refusal(page).bounding_box()["y"]
    expect(marked).to_have_text(["committees"])
    expect(note(page)).to_have_value("Mine")
    assert len(history(project, "p1")) == 1

    press(page, "u")
    expect(marked).to_have_text(["Several"])
    press(page, "0")
    at(page, "p2")
    answer = current(project, "p1", "Ann").answer
    assert (answer.rating, answer.note, [mark.word for mark in answer.marks]) == (0, "Mine", [0])


def test_any_choice_of_marks_settles_a_dispute(page, server):
    project = make_project(projects_of(server) / "choices.sqlite", 2, marks=True)
    for pair, bobs in (("p1", {LATE}), ("p2", {LATE, Mark("b", 0, "name")})):
        for name, marks in (("Ann", {LATE, BUS}), ("Bob", bobs)):
            project.save(pair, name, Answer(3, marks=frozenset(marks)), 0)
    open_review(page, server, project, "Disputes")
    at(page, "p1")
    page.get_by_role("button", name="Take the marks of Bob").click()
    expect(page.locator(".sw-status")).to_contain_text("p1 has your corrections, and the annotators' rating")
    expect(page.get_by_role("button", name="Keep these marks")).to_be_hidden()
    open_review(page, server, project, "Disputes")
    at(page, "p2")
    page.get_by_role("button", name="Keep these marks").click()
    expect(page.locator(".sw-status")).to_contain_text("p2 has your corrections, and the annotators' rating")
    assert [(row["id"], row["marks"]) for row in gold_of(project)] == [("p1", "a4:time"), ("p2", "a4:time")]


def test_undoing_a_wrong_gold_rating_keeps_the_links_and_the_note(page, line, project):
    for pair in ("p1", "p2", "p3"):
        rate(project, pair, "Ann", 0)
        rate(project, pair, "Bob", 5)
    open_review(page, line.server, project, "Disputes")
    at(page, "p1")
    press(page, "l", "Enter", "ArrowDown", "Home", "Enter", "t")
    page.keyboard.type("Ask the client")
    press(page, "Escape", "1")
    at(page, "p2")
    press(page, "u")
    at(page, "p1")
    expect(note(page)).to_have_value("Ask the client")
    expect(chosen_rating(page)).to_have_count(0)
    assert drawn(page) == "0-0"
    assert stored(project, GOLD) == {"p1": Answer(None, read_links("0-0"), "Ask the client")}
    with line.holding():
        press(page, "3", "4")
    at(page, "p2")
    assert stored(project, GOLD) == {"p1": Answer(4, read_links("0-0"), "Ask the client")}


# The pair can change between a key and the question which pair it met, so the page notes that itself.
_NOTE_THE_PAIR = """addEventListener("keydown", () => {
  window.pairAtKey = document.querySelector(".sw-annotation")?.dataset.pair;
}, true)"""
_CAME_FROM_ANNOTATE = """() => {
  const before = navigation.entries()[navigation.currentEntry.index - 1];
  return Boolean(before?.sameDocument) && before.url.includes("/annotate") && before.url.includes("annotator=");
}"""


class HastyAnnotator:
    """Waits for nothing but a page that is not there yet, and keeps what was entered for each pair."""

    def __init__(self, page, seed):
        self.page, self.chance = page, random.Random(seed)
        self.entered = defaultdict(Answer)
        self.last_rating = None

    def key(self, key):
        self.page.keyboard.press(key)
        return self.page.evaluate("pairAtKey")

    def enter(self, pair, **changes):
        self.entered[pair] = replace(self.entered[pair], **changes)

    def write(self, put):
        pair = self.key("t")
        self.key("Control+End")
        for _ in range(2):
            # These would all be commands outside the note.
            text = "".join(self.chance.choices("bfsuq 0345", k=5))
            put(text)
            self.enter(pair, note=self.entered[pair].note + text)
            self.page.mouse.move(640, 300)
            self.page.mouse.move(2, 2)
        assert (self.key("Escape"), note(self.page).input_value()) == (pair, self.entered[pair].note)

    def type(self):
        self.write(self.page.keyboard.type)

    def paste(self):
        def put(text):
            self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
            self.page.keyboard.press("Control+v")

        self.write(put)

    def rate(self):
        # The same key twice is a double press.
        self.last_rating = self.chance.choice([rating for rating in range(6) if rating != self.last_rating])
        self.enter(self.key(str(self.last_rating)), rating=self.last_rating)

    def flag(self):
        pair = self.key("f")
        self.enter(pair, flagged=not self.entered[pair].flagged)

    def step_back_and_type(self):
        self.key("b")
        self.type()

    def reload(self):
        self.page.reload()
        note(self.page).wait_for()

    def change_page(self):
        click_in_menu(self.page, "Benchmarks")
        # Streamlit empties the page at the click, but Back leads here only once the address has changed.
        self.page.wait_for_url("**/benchmarks*")
        self.page.go_back()
        note(self.page).wait_for()

    def go_back(self):
        if self.page.evaluate(_CAME_FROM_ANNOTATE):
            self.page.go_back()

    def check_note(self):
        pair, text = note(self.page).evaluate("box => [box.closest('.sw-annotation').dataset.pair, box.value]")
        assert text == self.entered[pair].note


@pytest.mark.parametrize(("seed", "delay"), [(1, 0), (2, 0.3)])
def test_what_is_stored_is_what_a_hasty_annotator_entered(new_page, server, seed, delay):
    project = make_project(projects_of(server) / f"hasty-{seed}-{delay * 1000:.0f}.sqlite", 60)
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.add_init_script(_NOTE_THE_PAIR)
    ann = HastyAnnotator(page, seed)
    counts = {
        ann.type: 4,
        ann.paste: 2,
        ann.rate: 10,
        ann.flag: 4,
        ann.step_back_and_type: 2,
        ann.go_back: 2,
        ann.reload: 1,
        ann.change_page: 1,
    }
    steps = ann.chance.sample(list(counts), sum(counts.values()), counts=counts.values())
    with closing(SlowLine(server, delay)) as line:
        open_session(page, line.server, project)
        for step in steps:
            step()
            ann.check_note()
        # Leaving the page stores what is left.
        click_in_menu(page, "Benchmarks")
        page.locator(".sw-annotation").wait_for(state="detached")

    def answered(answers):
        return {pair: answer for pair, answer in answers.items() if answer != Answer()}

    assert answered(stored(project)) == answered(ann.entered)
