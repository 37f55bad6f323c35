"""Where two sheets could be meant, the user is asked."""

import io

import openpyxl
import pytest

from synwmd_core.datasets.files.labelled import read_labelled
from synwmd_core.datasets.files.pairs import read_pairs
from synwmd_core.datasets.files.sentences import read_sentences
from synwmd_core.tables.reading import UnclearSheet, open_table
from tests.datasets.files.test_reading_pairs import upload, workbook

PAIRS = [[f"The bus {number} is late", f"The bus {number} is delayed"] for number in range(26)]
HEADED = [["id", "sentence1", "sentence2"], *([number, *pair] for number, pair in enumerate(PAIRS[:3]))]
TWO_TABLES = workbook(Main=[["Pairs of May"], *PAIRS], Side=[["first", "second"], ["cat", "dog"]], Cover=[["Hello"]])


@pytest.mark.parametrize("reader", [open_table, read_pairs, read_sentences, read_labelled])
def test_every_reader_asks(reader):
    with pytest.raises(UnclearSheet, match="Choose one with --sheet") as raised:
        reader(upload(TWO_TABLES, "book.xlsx"))
    assert raised.value.cause == "book.xlsx has several sheets that could be meant: “Main” (27 rows), “Side” (2 rows)."
    assert raised.value.sheets == ("Main", "Side", "Cover")


@pytest.mark.parametrize(
    "sheets",
    [
        {"May": HEADED, "June": HEADED},
        {"May": PAIRS, "June": PAIRS[:2]},
        {"Words": [["cat", "dog"]] * 10, "Data": HEADED},
        {"May": [["cat", "dog"]], "June": [["bus", "car"]]},
    ],
)
def test_neither_a_header_nor_size_decides(sheets):
    with pytest.raises(UnclearSheet):
        read_pairs(upload(workbook(**sheets)))


@pytest.mark.parametrize(
    "other",
    [
        [],
        [["Read me first"], ["These pairs are from May."], ["Ask Kim about them."]],
        [["Author", "Kim"], ["Prepared by", "Kim Lee"], ["Rows", 3]],
        [[number, number / 2] for number in range(50)],
        [["sentence1", "sentence2"]],
    ],
)
def test_a_sheet_without_pairs_is_only_mentioned(other):
    file = read_pairs(upload(workbook(Other=other, Data=HEADED)))
    assert (file.table.sheets[0], len(file)) == ("Data", 3)
    assert ("“Other”" in " ".join(file.notes)) == bool(other)


def test_a_list_of_sentences_could_be_meant_where_sentences_are_read():
    with pytest.raises(UnclearSheet):
        read_sentences(upload(workbook(List=[pair[:1] for pair in PAIRS], Data=HEADED)))


def test_the_sheet_or_its_columns_can_be_named():
    assert len(read_pairs(upload(TWO_TABLES), sheet="Main", header=False, columns=("1", "2"))) == 27
    assert read_pairs(upload(TWO_TABLES), columns=("first", "second")).table.sheets[0] == "Side"


def test_a_hidden_sheet_is_read_only_by_name():
    book = openpyxl.load_workbook(io.BytesIO(workbook(Data=HEADED, Copy=HEADED[:2])))
    book["Copy"].sheet_state = "hidden"
    book.save(file := io.BytesIO())
    assert [len(read_pairs(upload(file.getvalue()), sheet=sheet)) for sheet in (None, "Copy")] == [3, 1]


@pytest.mark.parametrize(
    "command", ["score", "project create new.db", "project import new.db", "flow --out flow.json.gz more.txt"]
)
def test_a_command_stops_and_its_advice_works(cli, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "book.xlsx").write_bytes(workbook(May=HEADED, June=HEADED[:3]))
    (tmp_path / "more.txt").write_text("The train is early.\n")
    status, output, errors = cli(*command.split(), "book.xlsx")
    assert (status, output) == (2, "") and "“May” (4 rows), “June” (3 rows). Choose one with --sheet." in errors
    assert cli(*command.split(), "book.xlsx", "--sheet", "June")[0] == 0
