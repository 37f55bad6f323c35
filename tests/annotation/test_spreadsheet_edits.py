"""Exports after what people do to them in a spreadsheet."""

import io
import random

import openpyxl
import pytest

from synwmd_core.annotation.storage.project import Project
from synwmd_core.text.links import read_links
from tests.annotation.helpers import current, exported, make_project, rate, records, take_in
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
