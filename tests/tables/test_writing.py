import csv
import io
import json
import random

import openpyxl
import pytest

from synwmd_core.errors import InputError
from synwmd_core.tables.reading import open_table
from synwmd_core.tables.sources import Source
from synwmd_core.tables.writing import check_fits, table_bytes, write_table

FORMATS = ["csv", "tsv", "xlsx", "jsonl"]
COLUMNS = ("id", "sentence1", "sentence2", "=remark")
AWKWARD = [
    ("007", "=1+1 is two", "@home we count", "+ plus"),
    ("-3", "NA", "None", "- dash"),
    ("1e5", "'=already guarded", "'Tis true", "\t=tab"),
    ("4.50", ' a "quote", a; b|c ', "one\r\ntwo\rthree\n", "x;=1+1"),
    ("#N/A", "🎉 We won\u2028again", "_x0041_ and \x07", '"'),
]


@pytest.mark.parametrize("form", FORMATS)
def test_exports_read_back_unchanged(tmp_path, form):
    write_table(path := tmp_path / f"out.{form}", COLUMNS, AWKWARD)
    table = open_table(path)
    assert table.columns == COLUMNS
    assert [(row.cells, row.problem) for row in table.rows()] == [(cells, "") for cells in AWKWARD]


@pytest.mark.parametrize("form", ["csv", "tsv", "jsonl"])
def test_random_text_reads_back_unchanged(form):
    chance = random.Random(0)
    pieces = [*"\"',;|\t\n\r =-@\\é", "word", ", ", '""']
    for _ in range(300):
        rows = [
            (str(row), *("".join(chance.choices(pieces, k=chance.randint(0, 6))) for _ in "abc")) for row in (1, 2, 3)
        ]
        table = open_table(Source.uploaded(f"out.{form}", table_bytes(COLUMNS, rows, form)))
        assert [row.cells for row in table.rows()] == rows


def test_text_never_becomes_a_formula():
    sheet = openpyxl.load_workbook(io.BytesIO(table_bytes(COLUMNS, AWKWARD, "xlsx"))).active
    assert {cell.data_type for row in sheet for cell in row} == {"s"}
    assert sheet["B2"].value == "=1+1 is two"
    rows = csv.reader(io.StringIO(table_bytes(COLUMNS, AWKWARD, "csv").decode(), newline=""))
    assert [cell for row in rows for cell in row if cell.lstrip().startswith(tuple("=+-@"))] == ["-3"]


def test_json_values_keep_their_types():
    record = {"id": 7, "sentence1": "12", "tags": ["a", 1.5], "seen": True}
    table = open_table(Source.uploaded("in.jsonl", json.dumps(record).encode()))
    assert json.loads(table_bytes(table.columns, [row.cells for row in table.rows()], "jsonl")) == record


@pytest.mark.parametrize("form", FORMATS)
def test_an_interrupted_write_leaves_the_old_file(tmp_path, form):
    def rows():
        yield AWKWARD[0]
        raise KeyboardInterrupt

    (path := tmp_path / f"out.{form}").write_text("before")
    with pytest.raises(KeyboardInterrupt):
        write_table(path, COLUMNS, rows())
    assert path.read_text() == "before"
    assert list(tmp_path.iterdir()) == [path]


def test_what_a_workbook_cannot_hold_is_refused_not_cut():
    with pytest.raises(InputError, match="does not fit"):
        table_bytes(["text"], [["x" * 40_000]], "xlsx")
    with pytest.raises(InputError, match="at most 1,048,575 rows"):
        check_fits("xlsx", 1_100_000)
