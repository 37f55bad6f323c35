import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from synwmd_core.annotation.exchange.creation import is_export
from synwmd_core.annotation.exchange.importing import TaskOptions, import_file, survey_of
from synwmd_core.annotation.records import GOLD, Answer, Mark
from synwmd_core.annotation.storage.project import Project
from synwmd_core.datasets.files.pairs import open_pair_table
from synwmd_core.errors import InputError
from synwmd_core.tables.sources import Source
from synwmd_core.text.links import read_links
from tests.annotation.helpers import current, exported, gold_of, make_project, rate, records, take_in
from tests.annotation.sheets import kept, rows_of, take_rows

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
    full = Answer(4, read_links("1-0 4p3"), note="hm", flagged=True, marks=frozenset({Mark("a", 4, "time")}))
    project.save("p1", "Ann", full, 0, seconds=12)
    rate(project, "p1", "Bob", 0)
    rate(project, "p2", GOLD, 2.5, "0-0", adjudicator="Lea")
    tasks = through_label_studio(tasks_of(project))
    rate(project, "p1", "Bob", 3)
    tasks[0]["annotations"][0]["result"][0]["value"]["number"] = 2
    added = {"completed_by": {"email": "cy@example.org"}, "import_id": None, "ground_truth": False}
    tasks[1]["annotations"].append(tasks[1]["annotations"][0] | added)
    summaries = [take_in(project, json.dumps(tasks).encode()) for _ in range(2)]
    assert [(summary.answers, summary.edits) for summary in summaries] == [(1, 1), (0, 0)]
    ann = current(project, "p1", "Ann")
    assert (ann.answer, ann.seconds) == (Answer(2, full.links, note="hm", flagged=True, marks=full.marks), 12)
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


def take_tasks(project, tasks):
    return take_in(project, json.dumps(tasks).encode(), "tasks.json")


@pytest.mark.parametrize("has_fingerprints", [True, False])
def test_an_annotation_edited_there_keeps_the_later_work_in_its_other_cells(project, has_fingerprints):
    rate(project, "p1", "Ann", 4, note="hm")
    rate(project, "p1", "Bob", 4)
    tasks = through_label_studio(tasks_of(project))
    if not has_fingerprints:
        for part in (ours := tasks[0]["meta"]["synwmd"], *ours["answers"].values()):
            del part["as_exported"]
    rate(project, "p1", "Ann", 1, note="hm")
    rate(project, "p1", "Bob", 1)
    ann, bob = tasks[0]["annotations"]
    ann["result"][1]["value"]["text"], bob["result"][0]["value"]["number"] = ["edited"], 5
    summary = take_tasks(project, tasks)
    assert [current(project, "p1", name).answer for name in ("Ann", "Bob")] == [Answer(1, note="edited"), Answer(1)]
    assert list(map(str, summary.cells.refused)) == ["task 1, “rating” of Bob's answer to pair p1"]


def test_an_untouched_task_keeps_later_columns_and_an_edited_one_changes_them(project):
    take_rows(project, [row | {"topic": "buses"} for row in rows_of(project)])
    tasks = tasks_of(project)
    take_rows(project, [rows_of(project)[0] | {"topic": "trains"}])
    tasks[1]["data"] |= {"topic": "trams", "sentence2": "Bus 2 runs very late"}
    assert take_tasks(project, tasks).edits == 2
    assert [(line["columns"]["topic"], line["sentence2"]) for line in records(project)[1:3]] == [
        ("trains", "Bus 1 runs late"),
        ("trams", "Bus 2 runs very late"),
    ]


def test_an_annotation_made_there_and_saved_again_keeps_a_correction_made_here(tmp_path):
    project = make_project(tmp_path / "p.sqlite", 0)
    [task] = json.loads(file_of(tmp_path, "number", 4).read_bytes())
    annotation = task["annotations"][0]
    annotation["updated_at"] = "2020-01-01T10:00:00.1Z"
    take_tasks(project, [task])
    rate(project, "0", "user 7", 2)
    annotation["updated_at"] = "2999-01-01T10:00:00.1Z"
    annotation["result"].append({"from_name": "why", "type": "textarea", "value": {"text": ["new"]}})
    for _ in range(2):
        assert kept(take_tasks(project, [task])) == [("task 1", "rating")]
        assert current(project, "0", "user 7").answer == Answer(2, note="new")


SHAPES = [("label-studio-on-one-line.json", "labels", ["Close", "Far"]), ("label-studio-min.json", "1-5", [4])]


@pytest.mark.parametrize("action", ["create", "import"])
@pytest.mark.parametrize(("name", "scale", "expected"), SHAPES)
def test_one_line_and_json_min_make_a_project_and_twice_add_nothing(cli, tmp_path, action, name, scale, expected):
    assert cli("project", action, path := tmp_path / "p.sqlite", TWO_CONTROLS.with_name(name))[0] == 0
    assert (Project(path).rules.scale, ratings(path)) == (scale, expected)
    assert "Added 0 pairs and 0 answers" in cli("project", "import", path, TWO_CONTROLS.with_name(name))[1]


@pytest.mark.parametrize(("name", "scale", "expected"), SHAPES)
def test_the_page_takes_them_for_exports_and_imports_them_beside_other_pairs(tmp_path, name, scale, expected):
    source = Source.uploaded(name, TWO_CONTROLS.with_name(name).read_bytes())
    assert is_export(open_pair_table(source))
    [control] = survey_of(source, []).controls
    project = make_project(tmp_path / "p.sqlite", 1, scale=scale, levels=tuple(expected) if scale == "labels" else ())
    import_file(project, source, TaskOptions(control=control))
    assert ratings(project.path) == [None, *expected]


def test_json_min_gives_each_annotators_choice_and_note_and_the_tasks_columns(cli, tmp_path):
    task = {"left": "Cats nap", "right": "A kitten sleeps", "topic": "pets", "id": 8}
    flat = [
        task | {"verdict": "Yes", "comment": ["one", "two"], "annotator": 1, "annotation_id": 1},
        task | {"verdict": "No", "annotator": "bo@example.org", "annotation_id": 2, "lead_time": 3.5},
        task | {"right": "Rent is due", "id": 9, "annotator": None, "annotation_id": None},
    ]
    (file := tmp_path / "min.json").write_text(json.dumps(flat))
    path = tmp_path / "p.sqlite"
    assert cli("project", "create", path, file)[0] == 0
    lines = records(Project(path))[1:]
    assert [(line["id"], line.get("annotator"), line.get("rating"), line.get("note")) for line in lines] == [
        ("8", "bo@example.org", 0, ""),
        ("8", "user 1", 1, "one\ntwo"),
        ("9", None, None, None),
    ]
    assert all(line["columns"] == {"topic": "pets"} for line in lines)


def test_our_own_export_is_refused_as_json_min_which_has_lost_the_names(project):
    rate(project, "p1", "Ann", 4)
    flat = tasks_of(project)[0]["data"] | {"id": 51, "rating": [{"number": 4}], "annotator": 1, "annotation_id": 9}
    with pytest.raises(InputError, match="Export them from Label Studio as JSON"):
        take_tasks(project, [flat])
