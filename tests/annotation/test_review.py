import krippendorff
import pytest

from synwmd_core.annotation.records import GOLD, Answer, Mark
from synwmd_core.annotation.review import adjudication
from synwmd_core.annotation.review.confusion import confusion, label_agreements, labelling_by_check, labelling_of
from synwmd_core.annotation.review.pair_answers import read_pair_answers
from synwmd_core.pairs.explanation import Meaning
from synwmd_core.text.links import read_links
from tests.annotation.helpers import (
    address,
    agreement_of,
    current,
    exported,
    gold_of,
    make_project,
    rate,
    request_for,
    take_in,
)

LATE, BUS = Mark("a", 4, "time"), Mark("a", 1, "name")


def marked(tmp_path, first, second):
    project = make_project(tmp_path / "p.sqlite", 2, marks=True)
    for pair, marks in (("p1", (first, second)), ("p2", ((), ()))):
        for name, own in zip(("Ann", "Bob"), marks, strict=True):
            project.save(pair, name, Answer(3, marks=frozenset(own)), 0)
    return project


def adjudicate(project, pair, **changes):
    request = request_for(adjudication.screen(project, pair, address), "save", **changes)
    return adjudication.handle(project, request, "Lea")["text"]


def undo(project, pair):
    adjudication.handle(project, request_for(adjudication.screen(project, pair, address), "undo"), "Lea")


def gold(project):
    return [(row["id"], row["score"], row["source"], row["marks"]) for row in gold_of(project)]


@pytest.mark.parametrize("other", [{BUS}, {LATE, BUS}, set(), {LATE._replace(kind="negation")}])
def test_one_rating_with_different_marks_is_a_dispute(cli, tmp_path, other):
    project = marked(tmp_path, {LATE}, other)
    assert (agreement_of(cli, project)["disputed"], gold(project)) == (1, [("p2", "3", "agreed", "none")])


def test_corrections_count_without_a_rating_and_a_note_settles_nothing(tmp_path):
    project = marked(tmp_path, {LATE}, {BUS})
    adjudicate(project, "p1", note="Ask the client")
    assert [row[0] for row in gold(project)] == ["p2"]
    assert "the annotators' rating" in adjudicate(project, "p1", marks=[list(LATE)])
    adjudicate(project, "p2", sure=[[1, 0]])
    assert gold(project) == [("p1", "3", "corrected", "a4:time"), ("p2", "3", "corrected", "none")]
    assert exported(project, "pharaoh", gold=True) == b"\n1-0\n"


@pytest.mark.parametrize(("fewer", "cell"), [({LATE}, "a4:time"), (set(), "none")])
@pytest.mark.parametrize("note", ["", "Ask the client"])
def test_choosing_the_marks_that_were_shown_settles_a_dispute_also_in_a_copy(tmp_path, fewer, cell, note):
    project = marked(tmp_path, {LATE, BUS}, fewer)
    if note:
        adjudicate(project, "p1", note=note)
    screen = adjudication.screen(project, "p1", address)
    assert screen["marksInDispute"] and screen["answer"]["marks"] == screen["others"][1]["marks"]
    assert "the annotators' rating" in adjudicate(project, "p1", marksChosen=True)
    adjudicate(project, "p1", note="Asked")
    take_in(copy := make_project(tmp_path / "copy.sqlite", 0), exported(project))
    assert gold(project)[0] == gold(copy)[0] == ("p1", "3", "corrected", cell)


def test_chosen_links_stay_when_the_annotators_change_theirs(project):
    for name in ("Ann", "Bob"):
        rate(project, "p1", name, 4, "0-0")
    adjudicate(project, "p1", linksChosen=True)
    for name in ("Ann", "Bob"):
        rate(project, "p1", name, 4, "1-0")
    assert exported(project, "pharaoh", gold=True) == b"0-0\n"


def test_undoing_a_gold_rating_keeps_what_the_adjudicator_made_and_nothing_that_was_only_shown(tmp_path):
    project = marked(tmp_path, {LATE, BUS}, {LATE})
    adjudicate(project, "p1", rating=0)
    undo(project, "p1")
    assert current(project, "p1", GOLD) is None

    adjudicate(project, "p1", rating=0, sure=[[1, 0]], note="Ask the client")
    undo(project, "p1")
    assert current(project, "p1", GOLD).answer == Answer(None, read_links("1-0"), "Ask the client")
    assert [row[0] for row in gold(project)] == ["p2"]

    adjudicate(project, "p1", rating=0, marksChosen=True)
    undo(project, "p1")
    assert gold(project)[0] == ("p1", "3", "corrected", "a4:time")


@pytest.mark.parametrize(("chosen", "in_gold"), [(False, ["p2"]), (True, ["p1", "p2"])])
def test_removing_a_gold_rating_reopens_the_marks_unless_they_were_chosen(tmp_path, chosen, in_gold):
    project = marked(tmp_path, {LATE, BUS}, {LATE})
    adjudicate(project, "p1", rating=0, marksChosen=chosen)
    adjudicate(project, "p1", rating=None)
    assert [row[0] for row in gold(project)] == in_gold


def test_links_that_the_adjudicator_left_alone_follow_the_annotators(project):
    for name in ("Ann", "Bob"):
        rate(project, "p1", name, 4, "0-0")
    adjudicate(project, "p1", note="Fine")
    for name in ("Ann", "Bob"):
        rate(project, "p1", name, 4, "1-0")
    assert exported(project, "pharaoh", gold=True) == b"1-0\n"
    adjudicate(project, "p1", sure=[])
    assert exported(project, "pharaoh", gold=True) == b"\n"


def test_agreement_on_each_label_and_kind(cli, tmp_path):
    scale = make_project(tmp_path / "r.sqlite", 0, scale="relations").rules.rating_scale
    same, more, unused, conflict, _ = label_agreements([[0, 0], [0, 1], [3, 3, 0], [1]], scale)
    assert (same.title, same.given, same.agreement) == ("The meaning is the same", 4, 2 / 5)
    assert (more.agreement, conflict.agreement, unused.agreement, unused.alpha) == (0, 1 / 2, None, None)
    expected = krippendorff.alpha(value_counts=[[0, 2], [1, 1], [2, 1]], level_of_measurement="nominal")
    assert same.alpha == pytest.approx(expected)
    found = agreement_of(cli, marked(tmp_path, {LATE, BUS}, {LATE}))
    assert [(kind["kind"], kind["given"], kind["f1"]) for kind in found["kinds"]] == [("time", 2, 1), ("name", 1, 0)]
    assert found["couples"][0]["mark_f1"] == pytest.approx(2 / 3)


def test_a_matrix_holds_each_shared_pair_in_one_cell(tmp_path):
    project = make_project(tmp_path / "p.sqlite", scale="1-5")
    for pair, first, second in (("p1", 1, 5), ("p2", 4, 5), ("p3", 1, 5), ("p4", 2, None)):
        rate(project, pair, "Ann", first)
        rate(project, pair, "Bob", second)
    with project.reading() as tables:
        ann, bob, agreed = (labelling_of(x, read_pair_answers(tables), tables.rules) for x in ("Ann", "Bob", GOLD))
    assert confusion(ann, bob).pairs == {(0, 4): ["p1", "p3"], (3, 4): ["p2"]}
    found = confusion(agreed, labelling_by_check({pair: Meaning("conflict", 0.1) for pair in ("p1", "p2")}))
    assert [(found.rows[i], found.columns[j], ids) for (i, j), ids in found.pairs.items()] == [
        ("5", "They conflict", ["p2"])
    ]


def test_relations_are_shown_in_words(tmp_path):
    project = make_project(tmp_path / "p.sqlite", scale="relations")
    rate(project, "p1", "Ann", 1)
    assert adjudication.screen(project, "p1", address)["others"][0]["label"] == "A says more than B"
    assert adjudicate(project, "p1", rating=2) == "Saved: pair p1 has the gold rating “B says more than A”."
