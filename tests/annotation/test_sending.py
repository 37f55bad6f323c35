from dataclasses import replace

from synwmd_core.annotation.exchange.sending import DECISION_COLUMN, SentPair, send, send_to_new
from synwmd_core.annotation.storage.project import Project
from tests.annotation.helpers import current, gold_of, records

PAIRS = [
    SentPair("Pay within 30 days.", "Pay within 60 days.", {"Place": "4.4 Fees"}, is_same=False),
    SentPair("We may end it.", "We can end it.", is_same=True),
    SentPair("Keep pets out.", "No pets inside."),
    SentPair("***", "Stars"),
]


def test_decisions_become_gold_and_sending_again_brings_only_what_changed(tmp_path):
    summary = send_to_new(tmp_path / "p.sqlite", PAIRS, "en", "Lea")
    project = Project(tmp_path / "p.sqlite")
    assert (summary.pairs, summary.answers, "Left out 1 pair" in summary.notes[0]) == (3, 2, True)
    assert [(row["score"], row["Place"]) for row in gold_of(project)] == [("0", "4.4 Fees"), ("1", "")]
    assert current(project, "1", "Lea").shown == {"explanation"}
    again = send(project, [PAIRS[0], replace(PAIRS[1], is_same=False)], "Lea")
    assert (again.pairs, again.answers, again.known, gold_of(project)[1]["score"]) == (0, 1, 1, "0")


def test_a_decision_is_no_rating_on_another_scale(project):
    assert send(project, PAIRS[:1], "Lea").answers == 0
    assert records(project)[-1]["columns"] == {"Place": "4.4 Fees", DECISION_COLUMN: "The meaning changes"}
