"""What was learned is kept with the project."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from synwmd_core.annotation.review.gold_examples import gold_examples
from synwmd_core.annotation.review.standard import is_current
from synwmd_core.annotation.storage import standards
from synwmd_core.annotation.storage.database import StoreError
from synwmd_core.annotation.storage.folder import path_for_name
from synwmd_core.annotation.storage.project import Project
from synwmd_core.annotation.storage.standards import Standard, digest, keep_standard, kept_standards
from synwmd_core.annotation.storage.team import set_archived
from synwmd_core.datasets.learning.validation import Learned, Measures
from synwmd_core.pairs.rating.files import read_calibration
from synwmd_core.serving.kept_work import holdings_of
from tests.annotation.helpers import make_project, rate
from tests.annotation.visiting import open_page, press, text_of
from tests.datasets.learning.team import LABELLED
from tests.paths import STORED

HERE = Path(__file__).parent
CALIBRATION = read_calibration(STORED / "team-1.json")
LEARNED = Learned(
    same=10,
    changed=12,
    head=CALIBRATION.head,
    before=Measures(0.6, 0.5, 3.0, 0.3),
    after=Measures(0.9, 0.8, 1.0, 0.1),
    curve=((4, 0.7), (8, 0.8), (12, 0.85), (16, 0.9)),
)
GOOD = Standard(
    time="2025-03-01T14:30:00.000000Z",
    same=(3, 4, 5),
    examples=digest([]),
    learned=LEARNED,
    notes=("A note.",),
    calibration=CALIBRATION,
)
DECLINED = replace(GOOD, same=(5,), learned=Learned(1, 2, declined="Too few."), calibration=None)


def comparable(standard):
    return replace(standard, calibration=None), standard.calibration and standard.calibration.id


def kept(project):
    return [comparable(standard) for standard in kept_standards(Project(project.path))]


def learning_section(button=""):
    page = open_page("review", tab="learning")
    if button:
        press(page, button)
    return page, text_of(page)


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_project_of_an_earlier_format_takes_a_standard(tmp_path, version):
    project = Project(Path(shutil.copy(HERE / f"format-{version}" / "project.sqlite", tmp_path)))
    assert kept(project) == []
    keep_standard(project, GOOD)
    assert kept(project) == [comparable(GOOD)]


def test_a_project_of_format_4_opens_with_its_standard(tmp_path):
    project = Project(Path(shutil.copy(HERE / "format-4" / "project.sqlite", tmp_path)))
    assert kept(project) == [comparable(GOOD)]


def test_an_attempt_that_learns_nothing_keeps_the_last_calibration(project):
    for standard in (DECLINED, GOOD, DECLINED, DECLINED):
        keep_standard(project, standard)
    assert kept(project) == [comparable(DECLINED), comparable(GOOD)]
    with project.writing() as tables:
        set_archived(tables, True)
    keep_standard(project, newer := replace(GOOD, notes=()))
    assert kept(project) == [comparable(newer)]


def test_a_standard_is_current_until_its_examples_change(tmp_path):
    project = make_project(tmp_path / "p.sqlite", annotators=1)
    rate(project, "p1", "Ann", 4)
    standard = replace(GOOD, examples=digest(gold_examples(project, [4, 5])))
    rate(project, "p1", "Ann", 5, note="Even closer")
    assert is_current(standard, project, [4, 5]) and not is_current(standard, project, [4])
    rate(project, "p2", "Ann", 0)
    assert not is_current(standard, project, [4, 5])


def test_a_damaged_standard_is_named_as_damage(project):
    keep_standard(project, GOOD)
    with project.writing() as tables:
        tables.connection.execute("UPDATE standards SET report = '{}'")
    with pytest.raises(StoreError, match="is damaged"):
        kept_standards(project)


@pytest.mark.release
def test_any_lead_sees_the_last_attempt_and_the_standard_before_it():
    project = make_project(path_for_name("firm"), annotators=1)
    keep_standard(project, GOOD)
    keep_standard(project, DECLINED)
    page, text = learning_section()
    assert page.multiselect[0].value == [5] and "changed since" not in text
    assert text.index("Too few.") < text.index("has learned your standard from 22 labels") < text.index("0.900")
    assert "Use it in Compare, Documents and Dataset" in [button.label for button in page.button]
    rate(project, "p1", "Ann", 5)
    assert "changed since" in learning_section()[1]


@pytest.mark.release
def test_a_standard_in_use_is_listed_among_the_visitors_work():
    keep_standard(make_project(path_for_name("firm"), annotators=1), GOOD)
    page, text = learning_section("Use it in Compare, Documents and Dataset")
    visit = page.session_state["visit"]
    assert "You are using it" in text and visit.view.settings.calibration == CALIBRATION.id
    assert [holding.record.files for holding in holdings_of(visit.owner)] == [{("calibration", CALIBRATION.id)}]
    assert "This tab does not use it" in text_of(press(page, "Stop using it"))


@pytest.mark.release
def test_a_result_that_cannot_be_kept_can_still_be_saved(monkeypatch):
    project = make_project(path_for_name("firm"), [pair[:2] for pair in LABELLED], scale="binary", annotators=1)
    for number, (_, _, label) in enumerate(LABELLED, start=1):
        rate(project, f"p{number}", "Ann", label)

    def refuse(*_):
        raise StoreError("The disk is full.")

    monkeypatch.setattr(standards, "keep_standard", refuse)
    page, text = learning_section("Learn from 20 gold answers")
    assert "not kept with the project. The disk is full." in text and "has learned your standard" in text
    assert len(page.get("download_button")) == 1
