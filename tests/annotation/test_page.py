from types import SimpleNamespace

import pytest
import streamlit as st

from synwmd_core.annotation.storage.folder import path_for_name
from synwmd_core.annotation.storage.project import Project
from synwmd_core.annotation.storage.team import invite, set_restricted
from synwmd_core.datasets.files.pairs import read_pairs
from synwmd_core.serving.personal_links import cookie_for
from synwmd_core.support.paths import asset
from tests.annotation.helpers import make_project, rate
from tests.annotation.visiting import labelled, open_page, press, screen_of, text_of

pytestmark = pytest.mark.release


def annotate_page(annotator=None):
    return open_page("annotate", **({"annotator": annotator} if annotator else {}))


def is_asked_for_a_name(page):
    return screen_of(page) is None and "Your name" in [field.label for field in page.text_input]


def test_a_visitor_is_asked_for_a_name_and_resumes_however_they_spell_it():
    rate(make_project(path_for_name("pilot")), "p1", "Zoë Roe", 3)
    assert is_asked_for_a_name(annotate_page())
    screen = screen_of(annotate_page(" zoe\u0308  ROE"))
    assert (screen["annotator"], screen["pair"]["id"]) == ("Zoë Roe", "p2")


def test_the_first_project_can_be_made_from_the_sample():
    page = annotate_page()
    press(page, "Or try it with the bundled sample pairs")
    labelled(page.text_input, "Project name").set_value("Trial")
    press(page, "Create project")
    assert is_asked_for_a_name(page) and "Created Trial" in text_of(page)
    with Project(path_for_name("Trial")).reading() as tables:
        assert tables.count_pairs() == len(read_pairs(asset("samples/everyday-pairs.csv")))


def test_someone_logged_in_cannot_take_another_name(monkeypatch):
    make_project(path_for_name("pilot"))
    monkeypatch.setattr(st, "user", {"is_logged_in": True, "email": "ann@example.org"})
    page = annotate_page("Bob")
    assert screen_of(page)["annotator"] == "ann@example.org"
    assert [button.label for button in page.button] == ["New project"]


def test_a_name_that_has_a_link_needs_that_link():
    project = make_project(path_for_name("pilot"))
    earlier = annotate_page("Ann")
    with project.writing() as tables:
        invite(tables, "Ann", "annotator")
    for page in (annotate_page("ＡＮＮ"), earlier.run()):
        assert is_asked_for_a_name(page) and "only their personal link" in text_of(page)


def test_the_browsers_kept_link_is_taken_up_again_and_of_two_neither_is_assumed(monkeypatch):
    make_project(path_for_name("another"))
    with make_project(path_for_name("pilot")).writing() as tables:
        keys = [invite(tables, name, role) for name, role in (("Lea", "lead"), ("Ann", "annotator"))]
        set_restricted(tables, True)

    def with_cookies(keys):
        cookies = SimpleNamespace(to_dict=lambda: dict(map(cookie_for, keys)))
        monkeypatch.setattr(type(st.context), "cookies", cookies)
        return annotate_page()

    assert screen_of(with_cookies(keys[1:]))["owner"] == "pilot.sqlite/Ann"
    shared = with_cookies(keys)
    assert screen_of(shared) is None
    assert screen_of(shared.selectbox(key="whose-link").select("Ann").run())["annotator"] == "Ann"
