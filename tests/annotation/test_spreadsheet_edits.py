"""Exports after what people do to them in a spreadsheet."""

import io
import random
from itertools import product

import openpyxl
import pytest

from synwmd_core.annotation.records import ProjectPair
from synwmd_core.annotation.storage.project import Project
from synwmd_core.text.links import read_links
from tests.annotation.helpers import current, exported, make_project, rate, records, take_in, words
from tests.optional import saved_by_libreoffice


def edited(project, change, path):
    """``change`` takes the rows as dictionaries, and returns those to keep."""
    header, *rows = openpyxl.load_workbook(io.BytesIO(exported(project, "xlsx"))).active.values
    book = openpyxl.Workbook()
    for row in (header, *(row.values() for row in change([dict(zip(header, row, strict=True)) for row in rows]))):
        book.active.append(list(row))
    book.save(path)
    return path


@pytest.mark.parametrize("change", [lambda rows: rows[1:], lambda rows: random.Random(0).sample(rows, 299)])
def test_deleting_and_sorting_rows_keeps_answers_and_guidelines(cli, tmp_path, change):
    project = make_project(tmp_path / "p.sqlite", 300, guidelines="Be strict.", scale="0-4")
    take_in(
        project,
        b"id,sentence1,sentence2,annotator,rating\n"
        + "".join(f"p{n},The bus {n} is late,Bus {n} runs late,Ann,{n % 5}\n" for n in range(1, 301)).encode(),
        "answers.csv",
    )
    status, output, _ = cli("project", "create", tmp_path / "copy.sqlite", edited(project, change, tmp_path / "e.xlsx"))
    assert (status, "299 pairs and 299 answers" in output) == (0, True)
    copy = Project(tmp_path / "copy.sqlite")
    assert copy.rules == project.rules
    assert all(record["rating"] == int(record["id"][1:]) % 5 for record in records(copy)[1:])


@pytest.mark.parametrize("details", ["kept", "cleared"])
def test_a_corrected_typo_carries_the_links_over_and_names_the_lost(tmp_path, details):
    project = make_project(tmp_path / "p.sqlite", [("Thebus is verry very late", "The bus is late")])
    rate(project, "p1", "Ann", 4, "1-2 2-0 4-3")

    def correct(rows):
        return [rows[0] | {"sentence1": "The bus is very late"} | ({"details": None} if details == "cleared" else {})]

    summary = take_in(project, edited(project, correct, tmp_path / "e.xlsx").read_bytes(), "e.xlsx")
    assert records(project)[1]["tokens1"] == ["The", "bus", "is", "very", "late"]
    assert current(project, "p1", "Ann").answer.links == read_links("2-2 4-3")
    assert any("dropped" in note and "verry" in note for note in summary.notes)


def test_a_workbook_that_libreoffice_saved_again_loses_nothing(cli, busy_project, tmp_path):
    (file := tmp_path / "busy.xlsx").write_bytes(exported(busy_project, "xlsx"))
    assert cli("project", "create", tmp_path / "copy.sqlite", saved_by_libreoffice(file, "xlsx"))[0] == 0
    copy, original = records(Project(tmp_path / "copy.sqlite")), records(busy_project)
    # LibreOffice turns each line break inside a cell into a line feed.
    assert [x for x in copy if x.get("id") != "p5"] == [x for x in original if x.get("id") != "p5"]
    assert [x["tokens1"] for x in copy[1:]] == [x["tokens1"] for x in original[1:]]


@pytest.fixture
def with_columns(tmp_path):
    """Each pair has two rows. The last pair is a check question."""
    project = make_project(tmp_path / "p.sqlite", 0)
    with project.writing() as tables:
        columns = (("topic", "pets"), ("origin", "web"))
        tables.add_pairs(
            ProjectPair(name, words("Cats nap"), words(f"Cat {name}"), columns=columns, known=known)
            for name, known in (("p1", None), ("c1", 5.0))
        )
    for pair, name in product(("p1", "c1"), ("Ann", "Bob")):
        rate(project, pair, name, 4)
    return project


def edit_cells(project, tmp_path, changes):
    file = edited(project, lambda rows: [row | changes.get(n, {}) for n, row in enumerate(rows)], tmp_path / "e.xlsx")
    return file.read_bytes()


def pair_cells(project):
    with project.reading() as tables:
        return [(dict(pair.columns), pair.known) for pair in tables.pairs()]


def test_edits_to_one_of_a_pairs_rows_are_applied_once_and_an_older_file_undoes_none(with_columns, tmp_path):
    older = exported(with_columns, "csv")
    file = edit_cells(with_columns, tmp_path, {1: {"topic": "cats", "origin": None}, 2: {"known_answer": 3}})
    summary = take_in(with_columns, file, "e.xlsx")
    assert "Changed 3 cells" in str(summary) and "the known answer of pair c1" in summary.notes[0]
    assert (take_in(with_columns, file, "e.xlsx").edits, take_in(with_columns, older, "e.csv").edits) == (0, 0)
    assert pair_cells(with_columns) == [({"topic": "cats"}, None), ({"topic": "pets", "origin": "web"}, 3)]


def test_a_known_answer_can_be_edited_in_the_details_too(with_columns):
    take_in(with_columns, exported(with_columns, "csv").replace(b'""known"":5', b'""known"":1'), "e.csv")
    assert pair_cells(with_columns)[1][1] == 1


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({0: {"topic": "cats"}, 1: {"topic": "dogs"}}, "“topic” of pair p1 (its rows disagree)"),
        ({0: {"known_answer": 2}}, "cannot become a check question"),
        ({3: {"known_answer": None}}, "or cease to be one"),
        ({0: {"shown": "score"}}, "what had been shown"),
    ],
)
def test_edits_that_cannot_be_applied_are_listed(with_columns, tmp_path, changes, reason):
    before = exported(with_columns)
    [note] = take_in(with_columns, edit_cells(with_columns, tmp_path, changes), "e.xlsx").notes
    assert "refused" in note and reason in note and exported(with_columns) == before
