import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from synwmd_core.annotation.records import GOLD, Answer, Mark
from synwmd_core.annotation.storage.project import Project
from synwmd_core.errors import InputError
from synwmd_core.text.links import read_links
from tests.annotation.helpers import current, exported, gold_of, make_project, rate, records, take_in

TWO_CONTROLS = Path(__file__).parent / "label-studio-two-controls.json"


def tasks_of(project):
    return json.loads(exported(project, "label-studio"))


def through_label_studio(tasks):
    """As its import and export treat them: the importer is the author, and ids and times are its own."""
    for task in tasks:
        for annotation in task["annotations"]:
            assert "completed_by" not in annotation
            own = {"id": 900 + annotation["id"], "completed_by": 1, "updated_at": "2999-01-01T00:00:00Z"}
            annotation |= own | {"import_id": annotation["id"]}
    return tasks


def file_of(tmp_path, kind, *values):
    def task(number, value):
        result = {"from_name": "sim", "type": kind, "value": {kind: [value] if kind == "choices" else value}}
        data = {"text1": f"Bus {number} is late", "text2": "It is delayed"}
        return {"id": number, "data": data, "annotations": [{"completed_by": 7, "result": [result]}]}

    (file := tmp_path / "tasks.json").write_text(json.dumps([task(*item) for item in enumerate(values)]))
    return file


def ratings(path):
    return [line.get("rating") for line in records(Project(path))[1:]]


def test_of_two_controls_one_is_asked_for_and_stars_keep_their_scale(cli, tmp_path):
    status, _, errors = cli("project", "import", path := tmp_path / "p.sqlite", TWO_CONTROLS)
    assert status == 2 and "similarity, confidence" in errors and not path.exists()
    errors = cli("project", "create", path, TWO_CONTROLS, "--control", "similarity", "--annotators", 1)[2]
    assert "left out: confidence" in errors
    assert (Project(path).rules.scale, ratings(path)) == ("1-5", [5, 1])
    assert [row["score"] for row in gold_of(Project(path))] == ["5", "0"]


@pytest.mark.parametrize(
    ("kind", "values", "flags", "scale", "expected"),
    [
        ("rating", (1, 2, 5, 0), ("--scale", "0-5"), "0-5", [0, 1.25, 5, None]),
        ("rating", (1, 7), ("--range", 1, 7), "1-7", [1, 7]),
        ("number", (0, 50), ("--range", 0, 100), "0-5", [0, 2.5]),
        ("number", (1, 4), ("--range", 4, 1), "0-5", [5, 0]),
        ("choices", ("1", "5"), ("--range", 1, 5), "1-5", [1, 5]),
        ("choices", ("Yes", "No"), (), "binary", [1, 0]),
        ("choices", ("Close", "Far"), (), "labels", ["Close", "Far"]),
    ],
)
def test_each_kind_of_control_lands_on_its_scale(cli, tmp_path, kind, values, flags, scale, expected):
    assert cli("project", "create", path := tmp_path / "p.sqlite", file_of(tmp_path, kind, *values), *flags)[0] == 0
    assert (Project(path).rules.scale, ratings(path)) == (scale, expected)


def test_a_scale_is_never_guessed_and_stars_are_no_labels(tmp_path):
    project = make_project(tmp_path / "p.sqlite", 0, scale="relations")
    for value, cause in ((8, "how many it offered"), (2, "one of the labels")):
        with pytest.raises(InputError, match=cause):
            take_in(project, file_of(tmp_path, "rating", value).read_bytes())


def test_only_what_was_changed_there_comes_back_and_under_the_right_name(tmp_path):
    project = make_project(tmp_path / "p.sqlite", marks=True)
    full = Answer(4, read_links("1-0 4p3"), "hm", True, False, frozenset({Mark("a", 4, "time")}))
    project.save("p1", "Ann", full, 0, seconds=12)
    rate(project, "p1", "Bob", 0)
    rate(project, "p2", GOLD, 2.5, "0-0", adjudicator="Lea")
    tasks = through_label_studio(tasks_of(project))
    rate(project, "p1", "Bob", 3)
    tasks[0]["annotations"][0]["result"][0]["value"]["number"] = 2
    added = {"completed_by": {"email": "cy@example.org"}, "import_id": None, "ground_truth": False}
    tasks[1]["annotations"].append(tasks[1]["annotations"][0] | added)
    assert [take_in(project, json.dumps(tasks).encode()).answers for _ in range(2)] == [2, 0]
    ann = current(project, "p1", "Ann")
    assert (ann.answer, ann.seconds) == (Answer(2, full.links, "hm", True, False, full.marks), 12)
    assert current(project, "p1", "Bob").answer.rating == 3
    assert current(project, "p2", GOLD).answer.links == read_links("0-0")
    assert not current(project, "p2", "cy@example.org").links_asked


@pytest.mark.parametrize("scale", ["0-5", "1-7", "binary", "relations"])
def test_the_config_has_a_control_for_every_result_and_the_export_makes_a_project(cli, tmp_path, scale):
    project = make_project(tmp_path / "p.sqlite", 2, scale=scale)
    rate(project, "p1", "Ann", 1, note="hm")
    config = ElementTree.fromstring(cli("project", "export", project.path, "--format", "label-studio-config")[1])
    named, tasks = {tag.get("name"): tag for tag in config}, tasks_of(project)
    assert {tag.get("value") for tag in config.iter("Text")} == {f"${key}" for key in tasks[0]["data"]}
    rating, note = tasks[0]["annotations"][0]["result"]
    for result in (rating, note):
        control = named[result["from_name"]]
        assert (control.tag.lower(), control.get("toName")) == (result["type"], result["to_name"])
    offered = {choice.get("alias", choice.get("value")) for choice in config.iter("Choice")}
    assert set(rating["value"].get("choices", ())) <= offered
    (file := tmp_path / "tasks.json").write_text(json.dumps(through_label_studio(tasks)))
    assert cli("project", "create", tmp_path / "copy.sqlite", file)[0] == 0
    copy = Project(tmp_path / "copy.sqlite")
    assert (copy.rules, current(copy, "p1", "Ann").answer) == (project.rules, Answer(1, note="hm"))


def test_an_export_that_names_its_annotators_and_has_stars_from_0_changes_nothing(project):
    """As the first release wrote it."""
    entry = rate(project, "p1", "Ann", 0, "1-0", flagged=True)
    result = {"from_name": "rating", "to_name": "sentence1", "type": "rating", "value": {"rating": 0}}
    annotation = {"completed_by": {"email": "Ann"}, "result": [result], "created_at": entry.time, "lead_time": None}
    task = tasks_of(project)[0] | {"meta": {"synwmd": {"id": "p1", "known": None}}, "annotations": [annotation]}
    assert take_in(project, json.dumps([task]).encode()).known == 1
    assert current(project, "p1", "Ann") == entry
