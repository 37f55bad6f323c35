"""An edited export is compared with what was exported, cell by cell."""

import json
import shutil
from dataclasses import replace
from datetime import datetime, timedelta, timezone
from pathlib import Path

import pytest

from synwmd_core.annotation.exchange.fingerprints import SENTENCES
from synwmd_core.annotation.exchange.importing import import_links, import_new
from synwmd_core.annotation.project_settings import ProjectSettings
from synwmd_core.annotation.records import GOLD, Answer, Mark, ProjectPair
from synwmd_core.annotation.storage.project import Project
from synwmd_core.errors import InputError
from synwmd_core.tables.reading import open_table
from synwmd_core.tables.sources import Source
from synwmd_core.text.links import read_links
from tests.annotation.helpers import as_lines, current, exported, history, make_project, rate, records, take_in, words
from tests.annotation.sheets import kept, refused, rows_of, saved, take_rows
from tests.optional import saved_by_libreoffice

HERE = Path(__file__).parent
ANNS = Answer(4, read_links("1-0 4p3"), "hm", marks=frozenset({Mark("a", 4, "time")}))


@pytest.fixture
def project(tmp_path):
    """Its rows are Ann's and Bob's answers to p1, and p2, which has none."""
    project = make_project(tmp_path / "p.sqlite", 2, marks=True)
    project.save("p1", "Ann", ANNS, 0)
    rate(project, "p1", "Bob", 3)
    return project


def change(project, name="Ann", pair="p1", **changes):
    standing = current(project, pair, name)
    project.save(pair, name, replace(standing.answer, **changes), standing.serial)


def anns(project):
    return current(project, "p1", "Ann").answer


def new_project_of(rows, path):
    import_new(path, Source.uploaded("e.xlsx", saved(rows)), ProjectSettings())
    return Project(path)


@pytest.mark.parametrize("form", ["xlsx", "csv", "jsonl"])
def test_an_edit_joins_later_work_in_another_cell_and_yields_to_it_in_the_same(project, form):
    lines, rows = records(project), rows_of(project)
    change(project, note="later", flagged=True)
    edits = {"rating": 2, "note": "mine"}
    content = as_lines(lines[0], lines[1] | edits) if form == "jsonl" else saved([rows[0] | edits], form)
    summary = take_in(project, content, f"e.{form}")
    assert anns(project) == replace(ANNS, rating=2, note="later", flagged=True)
    assert str(summary) == "Added 0 pairs and 0 answers. Changed 1 cell. Refused 1 edit."
    assert " 2, “note” of Ann's answer to pair p1 (it has changed in the project since" in summary.notes[1]


def test_a_value_changed_back_is_listed_in_the_same_workbook_and_applied_from_a_new_one(project):
    rows = rows_of(project)
    take_rows(project, [rows[0] | {"rating": 2}])
    summary = take_rows(project, rows)
    assert (kept(summary), anns(project).rating) == ([("row 2", "rating")], 2)
    assert "export again" in summary.notes[0] and "row 2, “rating”" in summary.notes[0]
    assert take_rows(project, [rows_of(project)[0] | {"rating": 4}]).edits == 1
    assert [entry.answer.rating for entry in history(project, "p1", "Ann")] == [4, 2, 4]


def test_an_edit_that_its_annotator_took_back_is_not_applied_again(project):
    rows = [rows_of(project)[0] | {"rating": 2}]
    take_rows(project, rows)
    project.undo("Ann", current(project, "p1", "Ann").serial)
    assert (refused(take_rows(project, rows)), anns(project)) == ([("row 2", "rating")], ANNS)


def test_emptied_marks_are_emptied(project):
    assert take_rows(project, [rows_of(project)[0] | {"marks": None}]).edits == 1
    assert anns(project) == replace(ANNS, marks=frozenset())


def test_a_skip_needs_the_rating_emptied_and_a_rating_ends_it(project):
    row = rows_of(project)[0]
    summary = take_rows(project, [row | {"skipped": "yes"}])
    assert (refused(summary), anns(project)) == ([("row 2", "skipped")], ANNS)
    assert "empty the rating" in summary.notes[0]
    take_rows(project, [row | {"skipped": "yes", "rating": None}])
    assert anns(project) == replace(ANNS, rating=None, skipped=True)
    take_rows(project, [rows_of(project)[0] | {"rating": 1}])
    assert anns(project) == replace(ANNS, rating=1)


@pytest.mark.parametrize(("column", "value"), [("annotator", "Anne"), ("annotator", "Bob"), ("id", "9"), ("id", "p2")])
def test_a_corrected_name_or_id_is_listed_and_adds_nobody(project, column, value):
    before, rows = exported(project), rows_of(project)
    rows[0] |= {column: value, "rating": 0}
    assert refused(take_rows(project, rows)) == [("row 2", column), ("row 2", "rating")]
    assert exported(project) == before


def test_the_same_time_in_another_form_is_no_edit(project):
    row = rows_of(project)[0]
    moment = datetime.fromisoformat(row["time"]).astimezone(timezone(timedelta(hours=5, minutes=30)))
    assert take_rows(project, [row | {"time": str(moment)}], "csv").notes == []
    assert refused(take_rows(project, [row | {"time": str(moment + timedelta(hours=1))}])) == [("row 2", "time")]


def test_replace_all_is_seen_although_it_reaches_into_the_details(project):
    content = exported(project, "csv").replace(b"Ann", b"Anne").replace(b"late", b"later")
    assert refused(take_in(project, content, "e.csv")) == [("row 2", key) for key in ("annotator", *SENTENCES)]
    lines = records(project)[1:]
    assert [(line.get("annotator"), line["sentence2"]) for line in lines] == [
        ("Ann", "Bus 1 runs later"),
        ("Bob", "Bus 1 runs later"),
        (None, "Bus 2 runs later"),
    ]
    assert anns(project) == ANNS


def test_a_new_project_takes_corrected_names_and_ids(project, tmp_path):
    rows = rows_of(project)
    rows[0]["annotator"], rows[2]["id"] = "Anne", "q2"
    copy = new_project_of(rows, tmp_path / "copy.sqlite")
    assert [(line["id"], line.get("annotator")) for line in records(copy)[1:]] == [
        ("p1", "Anne"),
        ("p1", "Bob"),
        ("q2", None),
    ]
    assert take_rows(copy, rows).notes == []


def test_another_projects_pair_needs_an_id_of_its_own(project, tmp_path):
    other = make_project(tmp_path / "other.sqlite", [("Cats nap", "A kitten sleeps")], marks=True)
    rate(other, "p1", "Cy", 2)
    with pytest.raises(InputError, match="belongs to other sentences"):
        take_rows(project, rows_of(other))
    assert take_rows(project, [rows_of(other)[0] | {"id": "cats"}]).answers == 1


def test_an_answer_typed_into_an_empty_row_keeps_what_its_annotator_has_given_since(project):
    row = rows_of(project)[2]
    rate(project, "p2", "Ann", 1, "0-0")
    summary = take_rows(project, [row | {"annotator": name, "rating": 5, "note": "typed"} for name in ("Ann", "Cy")])
    assert current(project, "p2", "Ann").answer == Answer(1, read_links("0-0"), "typed")
    assert current(project, "p2", "Cy").answer == Answer(5, note="typed")
    assert (refused(summary), summary.answers) == ([("row 2", "rating")], 1)


def test_every_refused_edit_is_printed_however_many_there_are(cli, tmp_path):
    project = make_project(tmp_path / "p.sqlite", 12)
    for number in range(1, 13):
        rate(project, f"p{number}", "Ann", 1)
    (file := tmp_path / "e.xlsx").write_bytes(saved([row | {"annotator": "Anne"} for row in rows_of(project)]))
    status, output, errors = cli("project", "import", project.path, file)
    assert status == 0 and "Refused 12 edits" in output
    assert all(f"row {number}, “annotator”" in errors for number in range(2, 14))


def test_an_older_export_keeps_later_sentences_and_settings(tmp_path):
    project = make_project(tmp_path / "p.sqlite", 1)
    files = {form: exported(project, form) for form in ("jsonl", "xlsx", "label-studio")}
    take_rows(project, [rows_of(project)[0] | {"sentence1": "Nothing came at all"}])
    project.change_rules(project.rules, {"annotators": 5, "scale": "binary", "levels": ()})
    before = exported(project)
    for form, content in files.items():
        summary = take_in(project, content, f"e.{form}")
        assert ([cell.key for cell in summary.cells.kept], exported(project)) == (["sentence1"], before)


def test_what_libreoffice_rewrites_in_csv_is_no_edit(tmp_path):
    project = make_project(tmp_path / "p.sqlite", 0)
    with project.writing() as tables:
        tables.add_pairs([ProjectPair("02", words("Cats nap"), words("Cats doze"), columns=(("zip", "01234"),))])
    rate(project, "02", "Ann", 4, note="007")
    (file := tmp_path / "e.csv").write_bytes(exported(project, "csv").replace(b"Ann,4", b"Ann,2"))
    summary = take_in(project, saved_by_libreoffice(file, "csv").read_bytes(), "e.csv")
    [line] = records(project)[1:]
    assert (line["id"], line["rating"], line["note"], line["columns"]) == ("02", 2, "007", {"zip": "01234"})
    assert refused(summary) == [("row 2", "note"), ("row 2", "columns.zip")]


def test_an_edit_to_the_gold_set_is_listed(project):
    rate(project, "p1", GOLD, 3, adjudicator="Lea")
    summary = take_rows(project, [rows_of(project, gold=True)[0] | {"score": 1}])
    assert refused(summary) == [("row 2", "score")] and "adjudicate" in summary.notes[0]


def test_pharaoh_lines_that_would_bring_back_earlier_links_are_listed(project):
    source = Source.uploaded("links", exported(project, "pharaoh", annotator="Ann"))
    change(project, links=read_links("0-0"))
    assert kept(import_links(project, source, "Ann")) == [("line 1", "links")]
    assert anns(project).links == read_links("0-0")


def test_a_row_stripped_of_all_that_was_exported_brings_no_earlier_value_back(project):
    row = {key: value for key, value in rows_of(project)[0].items() if key not in ("details", "kind", "time")}
    change(project, rating=1)
    assert kept(take_rows(project, [row | {"note": "mine"}])) == [("row 2", "rating")]
    assert anns(project) == replace(ANNS, rating=1, note="mine")


@pytest.fixture
def released(tmp_path):
    """A project and its workbook from a release that wrote no fingerprints."""
    project = Project(Path(shutil.copy(HERE / "format-2" / "project.sqlite", tmp_path / "released.sqlite")))
    table = open_table(HERE / "format-2" / "export.xlsx")
    return project, [dict(zip(table.columns, row.cells, strict=True)) for row in table.rows()]


def test_a_released_export_is_compared_with_the_history(released):
    project, rows = released
    change(project, note="later")
    summary = take_rows(project, [rows[0] | {"rating": "odd", "marks": None}, rows[1] | {"annotator": "Bob"}])
    assert (anns(project).rating, anns(project).marks, anns(project).note) == (2, frozenset(), "later")
    assert (refused(summary), kept(summary)) == ([("row 3", "annotator")], [("row 2", "note")])
    assert refused(take_rows(project, [rows[2] | {"id": "p9"}])) == [("row 2", "id")]
    assert (current(project, "p1", "Bob"), current(project, "p9", "Ann")) == (None, None)


def test_a_column_of_a_released_export_is_listed_once_it_may_be_an_older_value(released):
    project, rows = released
    assert take_rows(project, [rows[0] | {"topic": "pills"}]).edits == 1
    take_rows(project, [rows_of(project)[0] | {"topic": "doses"}])
    assert refused(take_rows(project, [rows[0] | {"topic": "pills"}])) == [("row 2", "columns.topic")]
    assert records(project)[1]["columns"] == {"topic": "doses"}


@pytest.mark.parametrize("ending", ["jsonl", "csv", "xlsx"])
def test_the_kept_exports_of_format_3_import_whole_and_read_as_unedited(tmp_path, ending):
    """Never write these files again: they stand for users' exports, and hold the fingerprints to what they were."""
    project, content = make_project(tmp_path / "p.sqlite", 0), (HERE / "format-3" / f"export.{ending}").read_bytes()
    take_in(project, content, f"e.{ending}")
    lines = [json.loads(line) for line in (HERE / "format-3" / "export.jsonl").read_bytes().splitlines()]
    del lines[0]["version"]
    assert [{key: new[key] for key in old} for old, new in zip(lines, records(project), strict=True)] == lines
    assert take_in(project, content, f"e.{ending}").notes == []
