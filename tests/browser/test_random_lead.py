"""The forms of Review and Annotate: the boxes hold what was typed, and the page says whether that is stored."""

import random
import re
from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import expect

from tests.annotation.helpers import make_project
from tests.browser.annotating import projects_of
from tests.browser.slow_line import SlowLine
from tests.browser.widgets import click_in_menu

BOXES = {"Settings": ("Guidelines", "Name"), "Team": ("Your name, as its lead",), "Annotate": ("Your name",)}
STEPS = ("type", "paste", "save", "reload", "move", "move", "move_and_go_back", "type_and_save")


class HastyLead:
    """Takes each step on the page, and the same in its own record."""

    def __init__(self, page, project, seed):
        self.page, self.project, self.chance = page, project, random.Random(seed)
        self.typed = {"Guidelines": "", "Name": project.name, "Your name, as its lead": "", "Your name": ""}
        self.place, self.review_tab = "Settings", "Settings"
        self.may_be_stored = {""}

    def box(self, label):
        return self.page.get_by_label(label, exact=True)

    def type(self, label=None):
        label, more = label or self.chance.choice(BOXES[self.place]), f" word{self.chance.randrange(100)}"
        self.box(label).click()
        self.page.keyboard.press("Control+End")
        self.page.keyboard.type(more)
        self.typed[label] += more

    def paste(self):
        label, text = self.chance.choice(BOXES[self.place]), f"Zoë <b>{self.chance.randrange(100)}</b>"
        self.box(label).click()
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.page.keyboard.press("Control+a")
        self.page.keyboard.press("Control+v")
        self.typed[label] = text

    def save(self):
        self.go_to("Settings")
        self.page.get_by_role("button", name="Save settings").click()
        self.may_be_stored.add(self.typed["Guidelines"])

    def type_and_save(self):
        self.go_to("Settings")
        self.type("Guidelines")
        self.save()
        self.type("Guidelines")

    def reload(self):
        self.page.reload()

    def go_to(self, place):
        if (place == "Annotate") != (self.place == "Annotate"):
            click_in_menu(self.page, "Annotate" if place == "Annotate" else "Review")
        if place not in ("Annotate", self.review_tab):
            self.page.get_by_role("tab", name=place).click()
            self.review_tab = place
        self.place = place

    def move(self):
        self.type()
        self.go_to(self.chance.choice([place for place in BOXES if place != self.place]))
        self.type()

    def move_and_go_back(self):
        here = self.place, self.review_tab
        self.go_to({"Settings": "Team", "Team": "Annotate", "Annotate": self.review_tab}[self.place])
        self.type()
        self.page.go_back()
        self.place, self.review_tab = here

    def check(self):
        for label in BOXES[self.place]:
            expect(self.box(label)).to_have_value(self.typed[label])
        assert self.project.rules.guidelines in self.may_be_stored
        if self.place == "Settings" and self.typed["Guidelines"] not in self.may_be_stored:
            expect(unsaved_notice(self.page)).to_be_visible()


def unsaved_notice(page):
    return page.get_by_text("Your text is not saved yet")


@contextmanager
def loading_late(page, *elements):
    """Streamlit fetches the code of each kind of element when the first one is drawn."""
    held, scripts = [], re.compile(f"/static/js/({'|'.join(elements)})\\.")
    page.route(scripts, lambda route: held.append(route))
    yield
    page.unroute(scripts)
    assert held


def open_settings(page, server, project):
    page.goto(f"{server.url}/review?project={project.name}&tab=settings")


@pytest.mark.parametrize(("seed", "delay"), [(1, 0), (2, 0.3)])
def test_boxes_hold_what_a_hasty_lead_typed(new_page, server, seed, delay):
    project = make_project(projects_of(server) / f"lead-{seed}-{delay * 1000:.0f}.sqlite")
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    lead = HastyLead(page, project, seed)
    with closing(SlowLine(server, delay)) as line:
        open_settings(page, line.server, project)
        for step in lead.chance.sample(STEPS, len(STEPS)):
            print(step)
            getattr(lead, step)()
            lead.check()
        lead.save()
        expect(unsaved_notice(page)).to_be_hidden()
        assert project.rules.guidelines == lead.typed["Guidelines"]
        page.close()


def test_text_from_before_a_reload_is_saved_from_a_closed_box_and_replaces_nobodys_unasked(page, server, project):
    open_settings(page, server, project)
    page.get_by_text("What each rating means").click()
    page.get_by_label("5", exact=True).fill("Identical")
    page.get_by_label("Guidelines").fill("Mine")
    project.change_rules(project.rules, {"guidelines": "Theirs"})
    with loading_late(page, "Html", "TextArea"):
        page.reload()
        expect(page.get_by_text("Save settings")).to_have_count(1)
        expect(page.get_by_text("Save settings")).to_be_hidden()
    page.get_by_role("button", name="Save settings").click()
    expect(page.get_by_role("alert")).to_contain_text("someone else has changed “Guidelines” to: Theirs")
    page.get_by_role("button", name="Save settings").click()
    expect(page.get_by_text("Saved. Annotators get")).to_be_visible()
    assert (project.rules.guidelines, project.rules.levels[5]) == ("Mine", "Identical")
