import json

import pytest

from synwmd_core import compare
from synwmd_core.annotation.annotating.session import Session
from synwmd_core.annotation.answer_json import answer_to_dict
from synwmd_core.annotation.records import GOLD, ProjectPair
from synwmd_core.annotation.review import adjudication
from tests.annotation.helpers import (
    address,
    current,
    history,
    look,
    make_project,
    press,
    rate,
    rate_all,
    request_for,
    words,
)


def test_an_annotator_goes_on_comes_back_and_resumes(project):
    session = Session(project, "Ann")
    press(session, "rate", rating=1)
    reply, stored = press(session, "rate", rating=2)["reply"], current(project, "p2", "Ann")
    assert (reply["to"], reply["saved"], reply["text"]) == ("r", True, "Saved: pair p2 rated 2.")
    assert (reply["revision"], reply["answer"]) == (stored.serial, answer_to_dict(stored.answer))
    assert [press(session, "back")["pair"]["id"] for _ in range(3)] == ["p2", "p1", "p1"]
    assert press(session, "rate", rating=5)["pair"]["id"] == "p2"
    assert press(session, "forward")["pair"]["id"] == "p3"
    resumed = look(Session(project, "Ann"))
    assert (resumed["pair"]["id"], resumed["progress"]) == ("p3", {"rated": 2, "skipped": 0, "waiting": 2})


def test_edits_are_stored_on_leaving_and_the_pair_stays_in_the_queue(project):
    session = Session(project, "Ann")
    press(session, "rate", rating=1)
    press(session, "back", sure=[[0, 0]], note="later")
    again = press(session, "queue")
    assert (again["pair"]["id"], again["answer"]["sure"], again["answer"]["note"]) == ("p2", [[0, 0]], "later")


def test_skipped_pairs_come_back_on_request(project):
    session = Session(project, "Ann")
    for action in ("skip", "rate", "skip", "rate"):
        screen = press(session, action, rating=3 if action == "rate" else None)
    assert "pair" not in screen and screen["progress"] == {"rated": 2, "skipped": 2, "waiting": 0}
    press(session, "skipped")
    assert rate_all(session) == ["p1", "p3"]
    assert look(session)["progress"] == {"rated": 4, "skipped": 0, "waiting": 0}


def test_a_request_sent_twice_or_from_a_stale_tab_never_rates_another_pair(project):
    session, stale = Session(project, "Ann"), Session(project, "Ann")
    request, late = request_for(look(session), "rate", rating=4), request_for(look(stale), "rate", rating=0)
    session.handle(request)
    look(session)
    session.handle(request)
    stale.handle(late)
    Session(project, "Bob").handle(request)
    assert "another tab" in look(stale)["reply"]["error"]
    assert look(session)["pair"]["id"] == "p2"
    assert [entry.answer.rating for pair in ("p1", "p2") for entry in history(project, pair)] == [4]


@pytest.mark.parametrize("action", ["rate", "skip"])
def test_undo_takes_back_only_the_rating_and_then_the_rest(tmp_path, action):
    project = make_project(tmp_path / "p.sqlite", marks=True)
    session, work = (
        Session(project, "Ann"),
        {"sure": [[1, 0]], "marks": [["a", 4, "time"]], "note": "Odd", "flagged": True},
    )
    untouched = look(session)["answer"]
    press(session, action, rating=4 if action == "rate" else None, **work)
    assert press(session, "undo")["pair"]["id"] == "p1"
    assert look(Session(project, "Ann"))["answer"] == untouched | work
    screen = press(session, "undo")
    assert (screen["answer"], screen["undo"]) == (untouched, 0)


def test_undoing_a_second_rating_brings_back_the_first_and_keeps_the_new_note(project):
    session = Session(project, "Ann")
    press(session, "rate", rating=4)
    press(session, "back")
    press(session, "rate", rating=1, note="Second thoughts")
    answer = press(session, "undo")["answer"]
    assert (answer["rating"], answer["note"]) == (4, "Second thoughts")


def test_undoing_a_bare_rating_leaves_nothing_of_the_suggestions(tmp_path):
    project = make_project(tmp_path / "p.sqlite", marks=True)
    session = Session(project, "Ann")
    session.handle(request_for(look(session), "rate", rating=4, sure=[[1, 0]]) | {"suggested": [[1, 0]]})
    assert (press(session, "undo")["undo"], current(project, "p1", "Ann")) == (0, None)


def test_a_refused_answer_shows_its_own_pair(project):
    session = Session(project, "Ann")
    first = look(session)
    press(session, "rate", rating=4)
    session.handle(request_for(first, "save", note="Late"))
    screen = look(session)
    assert (screen["pair"]["id"], screen["answer"]["rating"], screen["reply"]["stale"]) == ("p1", 4, True)


def test_pairs_go_to_as_many_annotators_as_they_need(tmp_path):
    project = make_project(tmp_path / "p.sqlite", 3, annotators=1)
    ann, bob = Session(project, "Ann"), Session(project, "Bob")
    assert (look(ann)["pair"]["id"], look(bob)["pair"]["id"]) == ("p1", "p2")
    assert press(ann, "rate", rating=1)["pair"]["id"] == "p3"
    press(bob, "rate", rating=1)
    press(ann, "rate", rating=1)
    assert "pair" not in look(Session(project, "Cy"))


def test_a_pair_that_someone_reopens_is_not_missed(tmp_path):
    project = make_project(tmp_path / "p.sqlite", 3, annotators=1)
    entry, session = rate(project, "p1", "Bob", 2), Session(project, "Ann")
    look(session)
    project.undo("Bob", entry.serial)
    assert rate_all(session) == ["p2", "p3", "p1"]


def test_a_shuffled_queue_has_every_pair_once_in_one_order_for_all(tmp_path):
    project = make_project(tmp_path / "p.sqlite", 12, order="shuffled")
    in_file, order = [f"p{number}" for number in range(1, 13)], rate_all(Session(project, "Ann"))
    assert order != in_file and sorted(order) == sorted(in_file)
    assert rate_all(Session(project, "Bob")) == order


def test_nothing_that_could_anchor_reaches_the_browser_before_the_rating(project):
    rate(project, "p1", "Bob", 5, note="secret")
    session = Session(project, "Ann")
    refused = press(session, "reveal")
    assert "Rate the pair first" in refused["reply"]["error"] and refused["address"] is None
    assert not any(word in json.dumps(refused) for word in ("Bob", "secret", "similarity"))
    assert press(session, "rate", rating=2)["previous"] == {"pair": "p1", "address": "/p1"}
    press(session, "back")
    revealed = press(session, "reveal")["assistance"]
    assert revealed["others"] == [{"name": "Bob", "label": "5"}] and 0 < revealed["similarity"] < 1
    press(session, "rate", rating=5)
    assert [entry.shown for entry in history(project, "p1", "Ann")] == [set(), {"score", "ratings"}]


def test_assistance_and_suggestions_on_stored_tokens(tmp_path):
    pairs = [("🎉 We can't swim", "We can't swim.")] * 2
    project = make_project(tmp_path / "p.sqlite", pairs, assistance=True, suggestions=True)
    session = Session(project, "Ann")
    screen = look(session)
    assert screen["assistance"]["similarity"] == compare(*pairs[0]).similarity
    assert screen["answer"]["sure"] == screen["suggested"] == [[1, 0], [2, 1], [3, 2]]
    press(session, "rate", rating=5)
    press(session, "rate", rating=5, sure=[[1, 0]])
    assert [current(project, pair, "Ann").suggestions_changed for pair in ("p1", "p2")] == [False, True]


def test_the_pair_stays_on_screen_when_the_file_is_out_of_reach(project):
    session = Session(project, "Ann")
    request = request_for(look(session), "rate", rating=3)
    project.path.rename(project.path.with_name("moved"))
    session.handle(request)
    screen = look(session)
    assert screen["pair"]["id"] == "p1" and "cannot be opened" in screen["reply"]["error"]
    assert not project.path.exists()


@pytest.mark.parametrize("changes", [{"rating": 9}, {"sure": [[99, 0]]}, {"note": "x" * 5000}, {"flagged": 3}])
def test_a_malformed_answer_is_refused(project, changes):
    assert "error" in press(Session(project, "Ann"), "rate", **changes)["reply"]
    assert history(project, "p1") == []


def test_two_adjudicators_cannot_overwrite_each_other_unawares(project):
    rate(project, "p1", "Ann", 1, "0-0 1-1")
    rate(project, "p1", "Bob", 4, "0-0")
    screen = adjudication.screen(project, "p1", address)
    assert (screen["answer"]["sure"], screen["answer"]["possible"]) == ([[0, 0]], [[1, 1]])
    assert adjudication.handle(project, request_for(screen, "rate", rating=3), "Cy")["settled"]
    assert "error" in adjudication.handle(project, request_for(screen, "rate", rating=0), "Di")
    gold = current(project, "p1", GOLD)
    assert (gold.answer.rating, gold.adjudicator) == (3, "Cy")


def test_time_adds_up_over_visits_and_undoing(project):
    session = Session(project, "Ann")
    session.handle(request_for(look(session), "rate", rating=3) | {"seconds": 40})
    session.handle(request_for(press(session, "back"), "save", flagged=True) | {"seconds": 1.5})
    assert current(project, "p1", "Ann").seconds == 41.5
    session.handle(request_for(press(session, "undo"), "rate", rating=2) | {"seconds": 2})
    assert current(project, "p1", "Ann").seconds == 43.5


def test_a_flag_does_not_answer_what_was_switched_on_since(tmp_path):
    project = make_project(tmp_path / "p.sqlite", links=False)
    press(session := Session(project, "Ann"), "rate", rating=3)
    project.change_rules(project.rules, {"links": True, "marks": True})
    press(session, "back")
    press(session, "save", flagged=True)
    entry = current(project, "p1", "Ann")
    assert (entry.answer.flagged, entry.answer.marks, entry.links_asked) == (True, None, False)


def test_only_a_lead_leaves_the_queue(project):
    for name in ("Ann", "Bob"):
        rate(project, "p3", name, 4)
    session = Session(project, "Cy", "p3")
    screen = look(session)
    assert (screen["pair"]["id"], "not in your queue" in screen["notice"]) == ("p1", True)
    for request in (request_for(screen, "rate", rating=0), request_for(screen, "back")):
        session.handle(request | {"pair": "p3"})
        assert "not in your queue" in look(session)["reply"]["error"]
    session.open("p3")
    assert (session.pair_id, current(project, "p3", "Cy")) == ("p1", None)
    assert look(Session(project, "Cy", "p4"))["pair"]["id"] == "p4"
    assert press(Session(project, "Lea", "p3", is_lead=True), "rate", rating=0)["reply"]["saved"]


def test_a_pair_that_others_complete_while_it_is_on_screen_is_still_saved(project):
    request = request_for(look(session := Session(project, "Cy")), "rate", rating=4)
    for name in ("Ann", "Bob"):
        rate(project, "p1", name, 4)
    session.handle(request)
    assert current(project, "p1", "Cy").answer.rating == 4


def test_check_questions_look_like_any_other_pair(tmp_path):
    project = make_project(tmp_path / "p.sqlite", 0, check_every=3, shown_columns=("topic", "why"))
    texts = words("Cats nap"), words("Dogs nap")
    with project.writing() as tables:
        tables.add_pairs(ProjectPair(f"row-{n}", *texts, columns=(("topic", f"t{n}"),)) for n in range(6))
        tables.add_pairs(ProjectPair(f"trap-{n}", *texts, columns=(("why", "easy"),), known=1) for n in range(5))
    session, screens, order = Session(project, "Ann"), [], []
    while "pair" in (screen := look(session)):
        screens.append(screen)
        order.append(session.pair_id)
        assert look(Session(project, "Ann", screen["pair"]["id"]))["pair"] == screen["pair"]
        if session.pair_id == "trap-1":
            press(session, "skip")
        else:
            press(session, "rate", rating=1)
    assert sum(name.startswith("trap") for name in order) == 2
    assert [screen["progress"]["waiting"] for screen in screens] == [8, 7, 6, 5, 4, 3, 2, 1]
    assert {name for screen in screens for name, _ in screen["columns"]} == {"topic"}
    assert all(screen["columns"] for screen in screens)
    sent = json.dumps([{**screen, "previous": screen["previous"] and screen["previous"]["pair"]} for screen in screens])
    assert "trap" not in sent and "row-" not in sent
    assert look(session)["progress"]["skipped"] == 1
    press(session, "skipped")
    assert session.pair_id == "trap-1"
