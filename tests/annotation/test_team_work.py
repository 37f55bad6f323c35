import json

import pytest

from synwmd_core.annotation.annotating.session import Session
from synwmd_core.annotation.records import Answer, Mark
from synwmd_core.annotation.storage import team
from synwmd_core.annotation.storage.project import Project, StaleError
from synwmd_core.errors import InputError
from synwmd_core.text.links import read_links
from tests.annotation.helpers import (
    agreement_of,
    current,
    exported,
    gold_of,
    look,
    make_project,
    press,
    rate,
    rate_all,
    records,
    take_in,
)


def test_roles_links_and_the_last_lead(project):
    def role(*keys, login=None):
        return team.team_of(project.path).role(team.Credentials(keys, login))

    assert role() == "lead"
    with pytest.raises(InputError, match="needs a lead"), project.writing() as tables:
        team.set_restricted(tables, True)
    with project.writing() as tables:
        lead, old, new = (
            team.invite(tables, "Lea", "lead"),
            *(team.invite(tables, x, "annotator") for x in ("Ann", "ann")),
        )
        team.invite(tables, "bo@example.org", "annotator", by_login=True)
        team.set_restricted(tables, True)
    assert [role(), role(""), role(old), role(new), role(new, lead)] == [None, None, None, "annotator", "lead"]
    assert [role(login="BO@example.org"), role(login="Lea")] == ["annotator", None]
    assert lead.encode() not in project.path.read_bytes() + exported(project)
    with pytest.raises(InputError, match="needs a lead"), project.writing() as tables:
        team.revoke(tables, "Lea")


def test_an_annotator_is_never_sent_the_others_ratings(project):
    rate(project, "p1", "Zoë", 5)
    session = Session(project, "Ann")
    session.sees_others = False
    press(session, "save", rating=1)
    assert "Zoë" not in json.dumps(press(session, "reveal"), ensure_ascii=False)
    assert "similarity" in look(session)["assistance"]


def test_older_settings_never_wipe_newer_ones(project):
    base = project.rules
    project.change_rules(base, {"guidelines": "New"})
    project.change_rules(base, {"annotators": 3})
    with pytest.raises(StaleError, match="New"):
        project.change_rules(base, {"guidelines": "Older"})
    assert (project.rules.guidelines, project.rules.annotators) == ("New", 3)


def test_answers_without_links_asked_count_for_no_link(cli, project):
    for name in ("Ann", "Bob"):
        rate(project, "p1", name, 4, "1-0 4-3")
    project.change_rules(project.rules, {"links": False})
    for name in ("Cy", "Di", "Ed"):
        rate(project, "p1", name, 4)
    project.change_rules(project.rules, {"links": True})
    assert agreement_of(cli, project)["link_f1"] == 1
    assert read_links(exported(project, "pharaoh", gold=True).decode()) == read_links("1-0 4-3")


def test_added_pairs_keep_their_columns_and_come_once(cli, tmp_path):
    (first := tmp_path / "1.csv").write_text("sentence1,sentence2,topic\nCats nap,A kitten sleeps,pets\n")
    (more := tmp_path / "2.csv").write_text(first.read_text() + "It rains,It is wet,=weather\n")
    cli("project", "create", path := tmp_path / "p.sqlite", first)
    assert "Added 1 pair" in cli("project", "add", path, more)[1]
    project = Project(path)
    assert look(Session(project, "Ann"))["columns"] == []
    project.change_rules(project.rules, {"shown_columns": ["topic"]})
    assert look(Session(project, "Ann"))["columns"] == [("topic", "pets")]
    assert [(x["id"], x["columns"]) for x in records(project)[1:]] == [
        ("1", {"topic": "pets"}),
        ("3", {"topic": "=weather"}),
    ]


@pytest.mark.parametrize("form", ["jsonl", "csv", "xlsx"])
def test_labels_and_marks_in_agreement_gold_and_exports(cli, tmp_path, form):
    project = make_project(tmp_path / "p.sqlite", scale="labels", levels=("fine", "wrong", "odd"), marks=True)
    late, bus = Mark("a", 4, "time"), Mark("a", 1, "name")
    for pair, name, label, marks in (
        ("p1", "Ann", 1, {late, bus}), ("p1", "Bob", 1, {late._replace(kind="negation")}),
        ("p2", "Ann", 0, {late}), ("p2", "Bob", 0, {late}), ("p3", "Ann", 0, ()), ("p3", "Bob", 2, ()),
    ):  # fmt: skip
        project.save(pair, name, Answer(label, marks=frozenset(marks)), 0)
    found = agreement_of(cli, project)
    assert (found["metric"], found["disputed"], found["mark_f1"], found["mark_f1_with_kinds"]) == (
        "nominal",
        2,
        0.8,
        0.4,
    )
    assert found["rating_alpha"] == pytest.approx(1 - (2 / 6) / (22 / 30))
    assert [(row["label"], row["marked_words"]) for row in gold_of(project)] == [
        ("fine", "A: late"),
    ]
    copy = make_project(tmp_path / "copy.sqlite", 0)
    take_in(copy, exported(project, form), f"export.{form}")
    assert records(copy) == records(project)


def test_the_checks_changes_are_suggested_and_recorded_as_such(tmp_path):
    pairs = [("The Buyer shall pay", "The Buyer may pay")]
    project = make_project(tmp_path / "p.sqlite", pairs, scale="relations", marks=True, links=False, suggestions=True)
    session = Session(project, "Ann")
    screen = look(session)
    request = {"owner": screen["owner"], "action": "rate", "pair": "p1", "revision": 0}
    session.handle(request | {"answer": screen["answer"] | {"rating": 3}, "suggestedMarks": screen["suggestedMarks"]})
    entry = current(project, "p1", "Ann")
    assert entry.answer.marks == entry.suggested_marks == {Mark("a", 2, "modal"), Mark("b", 2, "modal")}
    assert (entry.shown, records(project)[1]["rating"]) == ({"suggestions"}, "conflict")


def test_check_questions_are_mixed_in_and_measure_each_annotator(cli, tmp_path):
    project = make_project(tmp_path / "p.sqlite", 8, check_every=4, annotators=1)
    (file := tmp_path / "checks.csv").write_text(
        "id,sentence1,sentence2,score\nc1,Rain,Tax,0\nc2,Hi there,Hello there,5\n"
    )
    assert cli("project", "add", project.path, file, "--checks")[0] == 0
    session = Session(project, "Ann")
    order = rate_all(session)
    assert order.index("c1") < 5 <= order.index("c2") and len(order) == 10
    found = agreement_of(cli, project)
    assert (found["pairs"], found["gold"]) == (8, 8)
    assert (found["annotators"][0]["checks"], found["annotators"][0]["check_accuracy"]) == (2, 0.5)
