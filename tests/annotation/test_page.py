from types import SimpleNamespace

import pytest
import streamlit as st
from streamlit.testing.v1 import AppTest

from synwmd_core.annotation.storage.folder import path_for_name
from synwmd_core.annotation.storage.project import Project
from synwmd_core.annotation.storage.team import invite, set_restricted
from synwmd_core.files.pairs import read_pairs
from synwmd_core.serving.personal_links import cookie_for
from synwmd_core.support.paths import app_root, asset
from tests.annotation.helpers import make_project, rate

pytestmark = pytest.mark.release


def annotate_page(annotator=None):
    page = AppTest.from_file(str(app_root() / "pages" / "annotate.py"), default_timeout=60)
    if annotator:
        page.query_params["annotator"] = annotator
    return page.run()


def test_a_visitor_is_asked_for_a_name_and_resumes_however_they_spell_it():
    rate(make_project(path_for_name("pilot")), "p1", "Zoë Roe", 3)
    assert [field.label for field in annotate_page().text_input] == ["Your name"]
    session = annotate_page(" zoe\u0308  ROE").session_state["annotation-session"]
    assert (session.annotator, session.pair_id) == ("Zoë Roe", "p2")


def test_the_first_project_can_be_made_from_the_sample():
    page = annotate_page()
    page.toggle[0].set_value(True).run()
    page.text_input[0].set_value("Trial")
    page.button[0].click().run()
    assert [field.label for field in page.text_input] == ["Your name"]
    with Project(path_for_name("Trial")).reading() as tables:
        assert tables.count_pairs() == len(read_pairs(asset("samples/everyday-pairs.csv")))


def test_someone_logged_in_cannot_take_another_name(monkeypatch):
    make_project(path_for_name("pilot"))
    monkeypatch.setattr(st, "user", {"is_logged_in": True, "email": "ann@example.org"})
    page = annotate_page("Bob")
    assert page.session_state["annotation-session"].annotator == "ann@example.org"
    assert [button.label for button in page.button] == ["New project"]


def test_a_name_that_has_a_link_needs_that_link():
    project = make_project(path_for_name("pilot"))
    earlier = annotate_page("Ann")
    with project.writing() as tables:
        invite(tables, "Ann", "annotator")
    for page in (annotate_page("ＡＮＮ"), earlier.run()):
        assert [field.label for field in page.text_input] == ["Your name"]
        assert any("only their personal link" in part.proto.body for part in page.get("html"))


def test_the_browsers_kept_link_is_taken_up_again_and_of_two_neither_is_assumed(monkeypatch):
    make_project(path_for_name("another"))
    with make_project(path_for_name("pilot")).writing() as tables:
        keys = [invite(tables, name, role) for name, role in (("Lea", "lead"), ("Ann", "annotator"))]
        set_restricted(tables, True)

    def with_cookies(keys):
        cookies = SimpleNamespace(to_dict=lambda: dict(map(cookie_for, keys)))
        monkeypatch.setattr(type(st.context), "cookies", cookies)
        return annotate_page()

    assert with_cookies(keys[1:]).session_state["annotation-session"].owner == "pilot.sqlite/Ann"
    shared = with_cookies(keys)
    assert "annotation-session" not in shared.session_state
    assert shared.selectbox[1].select("Ann").run().session_state["annotation-session"].annotator == "Ann"
