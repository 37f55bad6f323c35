import json

import pytest

from synwmd_core import compare
from synwmd_core.annotation.annotating.session import Desk
from synwmd_core.annotation.records import GOLD
from synwmd_core.annotation.review import adjudication
from tests.annotation.helpers import current, history, make_project, rate


def address(pair):
    return f"/{pair.id}"


def look(desk):
    return desk.screen(address)


def request_for(screen, action, **changes):
    request = {"id": "r", "action": action, "owner": screen["owner"], "undo": screen.get("undo")}
    if "pair" in screen:
        request |= {"pair": screen["pair"]["id"], "revision": screen["revision"], "suggested": screen["suggested"]}
    if action in ("rate", "skip", "save") or changes:
        request["answer"] = screen["answer"] | changes
    return request


def press(desk, action, **changes):
    desk.handle(request_for(look(desk), action, **changes))
    return look(desk)


def rate_all(desk):
    order = []
    while "pair" in look(desk):
        order.append(desk.pair_id)
        press(desk, "rate", rating=1)
    return order


def test_an_annotator_goes_on_comes_back_and_resumes(project):
    desk = Desk(project, "Ann")
    press(desk, "rate", rating=1)
    assert press(desk, "rate", rating=2)["reply"] == {"to": "r", "saved": True, "text": "Saved: pair p2 rated 2."}
    assert [press(desk, "back")["pair"]["id"] for _ in range(3)] == ["p2", "p1", "p1"]
    assert press(desk, "rate", rating=5)["pair"]["id"] == "p2"
    assert press(desk, "forward")["pair"]["id"] == "p3"
    resumed = look(Desk(project, "Ann"))
    assert (resumed["pair"]["id"], resumed["progress"]) == ("p3", {"rated": 2, "skipped": 0, "waiting": 2})


def test_edits_are_stored_on_leaving_and_the_pair_stays_in_the_queue(project):
    desk = Desk(project, "Ann")
    press(desk, "rate", rating=1)
    press(desk, "back", sure=[[0, 0]], note="later")
    again = press(desk, "queue")
    assert (again["pair"]["id"], again["answer"]["sure"], again["answer"]["note"]) == ("p2", [[0, 0]], "later")


def test_skipped_pairs_come_back_on_request(project):
    desk = Desk(project, "Ann")
    for action in ("skip", "rate", "skip", "rate"):
        screen = press(desk, action, rating=3 if action == "rate" else None)
    assert "pair" not in screen and screen["progress"] == {"rated": 2, "skipped": 2, "waiting": 0}
    press(desk, "skipped")
    assert rate_all(desk) == ["p1", "p3"]
    assert look(desk)["progress"] == {"rated": 4, "skipped": 0, "waiting": 0}


def test_a_request_sent_twice_or_from_a_stale_tab_never_rates_another_pair(project):
    desk, stale = Desk(project, "Ann"), Desk(project, "Ann")
    request, late = request_for(look(desk), "rate", rating=4), request_for(look(stale), "rate", rating=0)
    desk.handle(request)
    look(desk)
    desk.handle(request)
    stale.handle(late)
    Desk(project, "Bob").handle(request)
    assert "another tab" in look(stale)["reply"]["error"]
    assert look(desk)["pair"]["id"] == "p2"
    assert [entry.answer.rating for pair in ("p1", "p2") for entry in history(project, pair)] == [4]


def test_undo_returns_to_the_pair_with_its_links(project):
    desk = Desk(project, "Ann")
    press(desk, "rate", rating=4, sure=[[1, 0]])
    screen = press(desk, "undo")
    assert (screen["pair"]["id"], screen["answer"]["rating"], screen["undo"]) == ("p1", None, 0)
    assert screen["reply"]["draft"]["sure"] == [[1, 0]]


def test_pairs_go_to_as_many_annotators_as_they_need(tmp_path):
    project = make_project(tmp_path / "p.sqlite", 3, annotators=1)
    ann, bob = Desk(project, "Ann"), Desk(project, "Bob")
    assert (look(ann)["pair"]["id"], look(bob)["pair"]["id"]) == ("p1", "p2")
    assert press(ann, "rate", rating=1)["pair"]["id"] == "p3"
    press(bob, "rate", rating=1)
    press(ann, "rate", rating=1)
    assert "pair" not in look(Desk(project, "Cy"))


def test_a_pair_that_someone_reopens_is_not_missed(tmp_path):
    project = make_project(tmp_path / "p.sqlite", 3, annotators=1)
    entry, desk = rate(project, "p1", "Bob", 2), Desk(project, "Ann")
    look(desk)
    project.undo("Bob", entry.serial)
    assert rate_all(desk) == ["p2", "p3", "p1"]


def test_a_shuffled_queue_has_every_pair_once_in_one_order_for_all(tmp_path):
    project = make_project(tmp_path / "p.sqlite", 12, order="shuffled")
    in_file, order = [f"p{number}" for number in range(1, 13)], rate_all(Desk(project, "Ann"))
    assert order != in_file and sorted(order) == sorted(in_file)
    assert rate_all(Desk(project, "Bob")) == order


def test_nothing_that_could_anchor_reaches_the_browser_before_the_rating(project):
    rate(project, "p1", "Bob", 5, note="secret")
    desk = Desk(project, "Ann")
    refused = press(desk, "reveal")
    assert "Rate the pair first" in refused["reply"]["error"] and refused["address"] is None
    assert not any(word in json.dumps(refused) for word in ("Bob", "secret", "similarity"))
    assert press(desk, "rate", rating=2)["previous"] == {"pair": "p1", "address": "/p1"}
    press(desk, "back")
    revealed = press(desk, "reveal")["assistance"]
    assert revealed["others"] == [{"name": "Bob", "label": "5"}] and 0 < revealed["similarity"] < 1
    press(desk, "rate", rating=5)
    assert [entry.shown for entry in history(project, "p1", "Ann")] == [set(), {"score", "ratings"}]


def test_assistance_and_suggestions_on_stored_tokens(tmp_path):
    pairs = [("🎉 We can't swim", "We can't swim.")] * 2
    project = make_project(tmp_path / "p.sqlite", pairs, assistance=True, suggestions=True)
    desk = Desk(project, "Ann")
    screen = look(desk)
    assert screen["assistance"]["similarity"] == compare(*pairs[0]).similarity
    assert screen["answer"]["sure"] == screen["suggested"] == [[1, 0], [2, 1], [3, 2]]
    press(desk, "rate", rating=5)
    press(desk, "rate", rating=5, sure=[[1, 0]])
    assert [current(project, pair, "Ann").suggestions_changed for pair in ("p1", "p2")] == [False, True]


def test_the_pair_stays_on_screen_when_the_file_is_out_of_reach(project):
    desk = Desk(project, "Ann")
    request = request_for(look(desk), "rate", rating=3)
    project.path.rename(project.path.with_name("moved"))
    desk.handle(request)
    screen = look(desk)
    assert screen["pair"]["id"] == "p1" and "cannot be opened" in screen["reply"]["error"]
    assert not project.path.exists()


@pytest.mark.parametrize("changes", [{"rating": 9}, {"sure": [[99, 0]]}, {"note": "x" * 5000}, {"flagged": 3}])
def test_a_malformed_answer_is_refused(project, changes):
    assert "error" in press(Desk(project, "Ann"), "rate", **changes)["reply"]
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
