import csv
import io
import json
import random
import zipfile

import openpyxl
import pytest

from synwmd_core.datasets.files.labelled import read_labelled
from synwmd_core.datasets.files.pairs import open_pair_table, pairs_of, read_pairs
from synwmd_core.datasets.files.sentences import read_sentences
from synwmd_core.errors import InputError
from synwmd_core.tables.reading import UnclearColumns, open_table
from synwmd_core.tables.sources import Limits, Source

HEADER = ["id", "sentence1", "sentence2", "score"]
ROWS = [
    ["007", "The café is open, I think", "It’s open; go in", "4.5"],
    ["2", 'He said "no" twice', "He refused\ntwice", "3.25"],
    ["3", "NA", "None", "0"],
    ["4", "A dog runs home", "Diesel prices rose", "1"],
]
EXPECTED = [(a, b, float(gold)) for _, a, b, gold in ROWS]
RECORDS = [dict(zip(HEADER, [*row[:3], float(row[3])], strict=True)) for row in ROWS]


def text(rows=(HEADER, *ROWS), **dialect):
    file = io.StringIO()
    csv.writer(file, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return file.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def upload(content, name="pairs.csv"):
    return Source.uploaded(name, content.encode() if isinstance(content, str) else content)


def triples(file):
    return [(pair.a, pair.b, pair.gold) for pair in file]


SAVED = {
    "plain": text(),
    "semicolons": text(delimiter=";"),
    "tabs": text(delimiter="\t"),
    "bars": text(delimiter="|"),
    "all quoted": text(quoting=csv.QUOTE_ALL),
    "declared separator": "sep=;\n" + text(delimiter=";"),
    "mark": text().encode("utf-8-sig"),
    "utf-16": text(delimiter="\t").encode("utf-16"),
    "utf-16 without mark": text().encode("utf-16-be"),
    "windows-1252": text().encode("cp1252"),
    "crlf": text(lineterminator="\r\n"),
    "cr": text(lineterminator="\r\n").replace("\r\n", "\r"),
    "title": "Pairs, spring\n\n" + text(),
    "padded title": "Pairs,,,\n,,,\n" + text(),
    "details": "Exported,2024-05-01\nBy,Someone else\nName,Text\n" + text(),
    "empty rows": text([HEADER, [], ROWS[0], ["", " ", "", ""], *ROWS[1:], []]),
    "other case": text([["ID", " SENTENCE 1", "Sentence_2 ", "Score"], *ROWS]),
    "other wording": text([["Key", "Text A", "Text B", "Human rating"], *ROWS]),
    "unknown wording": text([["Nr", "Vorher", "Nachher", "Urteil"], *ROWS]),
    "no header": text(ROWS),
    "no header, semicolons": text([[*row[1:3], row[3].replace(".", ",")] for row in ROWS], delimiter=";"),
    "reversed": text([row[::-1] for row in (HEADER, *ROWS)]),
    "extra columns": text([[*HEADER, "remark", "year"], *([*row, "seen by two people", "2020"] for row in ROWS)]),
    "nameless column": text([[*HEADER, ""], [*ROWS[0], "check this"], *([*row, ""] for row in ROWS[1:])]),
    "decimal comma": text([HEADER, *([*row[:3], row[3].replace(".", ",")] for row in ROWS)]),
    "json": json.dumps(RECORDS, indent=2),
    "json, wrapped": json.dumps({"version": 1, "pairs": RECORDS}),
    "json, by column": json.dumps({key: [record[key] for record in RECORDS] for key in HEADER}),
    "json, pandas": json.dumps({key: dict(enumerate(record[key] for record in RECORDS)) for key in HEADER}),
    "json, lists": json.dumps([HEADER, *ROWS]),
    "json lines": "\r\n".join(map(json.dumps, RECORDS)),
    "json lines, remark": "// exported today\n" + "\n".join(map(json.dumps, RECORDS)),
    "xlsx": workbook(Data=[HEADER, *(list(record.values()) for record in RECORDS)]),
    "xlsx, cover sheet": workbook(Cover=[["Read me"]], Data=[["Pairs"], [], *([None, *r] for r in (HEADER, *ROWS))]),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_as_people_save_it_reads_like_a_clean_one(way):
    file = read_pairs(upload(SAVED[way]))
    assert triples(file) == EXPECTED
    assert [pair.error for pair in file] == [""] * 4


def test_ids_stay_text_and_rows_are_numbered_as_in_a_spreadsheet():
    assert [(pair.id, pair.line) for pair in read_pairs(upload(text()))] == [("007", 2), ("2", 3), ("3", 4), ("4", 5)]


@pytest.mark.parametrize(
    ("way", "note"),
    [
        ("title", "above the header"),
        ("windows-1252", "Windows-1252"),
        ("unknown wording", "--no-header"),
        ("xlsx, cover sheet", "“Cover”"),
    ],
)
def test_what_was_skipped_or_guessed_is_said(way, note):
    assert note in " ".join(read_pairs(upload(SAVED[way])).notes)


@pytest.mark.parametrize("separator", ["\t", ",", ";"])
def test_unbalanced_quotes_swallow_no_row(separator):
    rows = [
        ['"We go now', "They left early", "1"],
        ["It is 5 feet", 'He is done"', "2"],
        ['"Yes" he said', 'A 12" record', "3"],
        ['"Open here', 'and shut here"', "4"],
        ["The last one", '"never closes', "5"],
    ]
    content = "\n".join(separator.join(row) for row in [HEADER[1:], *rows])
    assert triples(read_pairs(upload(content))) == [(a, b, float(gold)) for a, b, gold in rows]


@pytest.mark.parametrize(
    "rows",
    [
        [["Well, yes, it rains", "Sadly, it pours"], ["Go, now, please", "Leave, at once"]],
        [["sentence1", "sentence2", "tags"], ["We go", "We leave", "news|web|en|a"], ["It rains", "Wet", "x|y|z|w"]],
    ],
    ids=["commas in running text", "a list in a cell"],
)
def test_marks_inside_cells_do_not_outvote_the_separator(rows):
    file = read_pairs(upload(text(rows, delimiter=";")))
    assert [list(pair.cells) for pair in file] == rows[-2:]


def test_inner_quotes_that_were_not_doubled():
    file = read_pairs(upload('sentence1,sentence2\n"He said "no", twice",He refused\nIt rains,It pours\n'))
    assert triples(file)[0] == ('He said "no", twice', "He refused", None)


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("9,Well, it rains,It pours,3", "has 5 cells"),
        ("9,Well, it rains,It pours,", "has 5 cells"),
        ("9,It rains,It pours,3,5", "has 5 cells"),
        ("9,It rains,3", "too few cells"),
        ("9,It rains", "second sentence is empty"),
        ("9,   ,The bus is late,1", "first sentence is empty"),
        ("9,?!,The bus is late,1", "no words"),
        ("9,#NAME?,The bus is late,1", "spreadsheet error"),
        ("id,sentence1,sentence2,score", "repeats the header"),
    ],
)
def test_a_faulty_row_keeps_its_place_and_its_cells(row, reason):
    pairs = list(read_pairs(upload(text([HEADER, *ROWS[:2]]) + row + "\n" + text(ROWS[2:]))))
    assert [bool(pair.error) for pair in pairs] == [False, False, True, False, False]
    assert reason in pairs[2].error
    assert ",".join(pairs[2].cells).rstrip(",") == row.rstrip(",")


def test_a_broken_json_line_keeps_its_place():
    lines = [json.dumps(RECORDS[0]), '{"sentence1": "cut', json.dumps(RECORDS[1])]
    assert [pair.error[:24] for pair in read_pairs(upload("\n".join(lines)))] == ["", "Line 2 is not valid JSON", ""]


@pytest.mark.parametrize("first", ["NA,None", "Rain,Rain", "cat,dog\nhot,cold\nleft,right"])
def test_short_first_rows_are_not_taken_for_a_header(first):
    content = f"{first}\nThe bus is late,The bus is slow\n"
    assert [f"{pair.a},{pair.b}" for pair in read_pairs(upload(content))] == content.splitlines()


def test_ambiguous_columns_must_be_named():
    source = upload("draft,edited,final\nWe go now,We leave now,We are off\nIt is wet,It is damp,It rains a lot\n")
    with pytest.raises(UnclearColumns, match="--columns"):
        read_pairs(source)
    assert triples(read_pairs(source, ["Final", "draft"]))[0] == ("We are off", "We go now", None)
    assert triples(read_pairs(source, ["2", "3"], header=True))[0] == ("We leave now", "We are off", None)
    with pytest.raises(InputError, match="no column “other”"):
        read_pairs(source, ["draft", "other"])


def test_two_possible_gold_columns_must_be_named():
    source = upload("sentence1,sentence2,rating A,rating B\nWe go,We leave,1,2\n")
    with pytest.raises(UnclearColumns, match="--gold"):
        read_pairs(source).require_gold()
    assert triples(read_pairs(source, gold="rating B")) == [("We go", "We leave", 2)]


def test_labels_in_words():
    labels = ["Yes", "no", "TRUE", "not paraphrase", "n/a", ""]
    source = upload(text([["sentence1", "sentence2", "label"], *(["We go", "We leave", label] for label in labels)]))
    assert [pair.gold for pair in read_pairs(source)] == [1, 0, 1, 0, None, None]


def test_a_workbook_reads_as_it_shows():
    book = openpyxl.Workbook()
    for row in (HEADER, [7, "=1+1 is two", "@home we count", 4.5]):
        book.active.append(row)
    book.active["A2"].number_format = "000"
    book.save(file := io.BytesIO())
    assert open_table(upload(file.getvalue())).sample[0].cells == ("007", "=1+1 is two", "@home we count", "4.5")


def test_the_sts_layout(tmp_path):
    (tmp_path / "STS.input.news.txt").write_text('"We go\tWe leave"\nIt rains\tIt pours\n')
    (tmp_path / "STS.gs.news.txt").write_text("4.2\n\n")
    (tmp_path / "STS.input.talk.txt").write_text("Hello there\tHi\tforum\tforum\n")
    (tmp_path / "STS.gs.talk.txt").write_text("5\n")
    news = [('"We go', 'We leave"', 4.2), ("It rains", "It pours", None)]
    assert triples(read_pairs(tmp_path)) == [*news, ("Hello there", "Hi", 5)]
    assert triples(read_pairs(tmp_path / "STS.gs.news.txt")) == news
    pairs, gold = (upload((tmp_path / name).read_bytes(), name) for name in ("STS.input.news.txt", "STS.gs.news.txt"))
    assert triples(pairs_of(open_pair_table(pairs, ratings=gold))) == news
    (tmp_path / "STS.gs.news.txt").write_text("4.2\n")
    with pytest.raises(InputError, match="line for line"):
        read_pairs(tmp_path)


@pytest.mark.parametrize(
    ("path", "separator", "skip", "columns"),
    [
        ("sts/stsb/sts-train.csv", "\t", 0, (5, 6, 4)),
        ("sts/stsb/sts-test.csv", "\t", 0, (5, 6, 4)),
        ("msrp/msr_paraphrase_test.txt", "\t", 1, (3, 4, 0)),
        ("paws/test-first-4000.tsv", "\t", 1, (1, 2, 3)),
        ("stss131/STSS-131.csv", ";", 1, (1, 2, 3)),
    ],
)
def test_public_files_read_exactly(public_data, path, separator, skip, columns):
    rows = [line.split(separator) for line in (public_data / path).read_text("utf-8-sig").splitlines()[skip:]]
    file = read_pairs(public_data / path)
    assert triples(file) == [(row[columns[0]], row[columns[1]], float(row[columns[2]])) for row in rows]
    assert not any(pair.error for pair in file)


@pytest.mark.parametrize(("year", "rated"), [(12, 3108), (13, 1500), (14, 3750), (15, 3000), (16, 1186)])
def test_public_sts_folders(public_data, year, rated):
    assert sum(pair.gold is not None for pair in read_pairs(public_data / f"sts/sts{year}")) == rated


@pytest.mark.parametrize(
    ("content", "limits", "message"),
    [
        (text(), Limits(100, 100, 10**6, "Split it."), "the limit is"),
        (text(), Limits(10**6, 3, 10**6, "Split it."), "more than 3 rows"),
        (SAVED["json"], Limits(10**6, 3, 10**6, "Split it."), "more than 3 rows"),
        (SAVED["xlsx"], Limits(10**6, 100, 1000, "Split it."), "unpacks to"),
    ],
    ids=["bytes", "rows", "records", "unpacked"],
)
def test_limits(content, limits, message):
    with pytest.raises(InputError, match=message):
        read_pairs(Source("big", upload(content).content, limits))


def test_empty_rows_do_not_count_towards_the_limit():
    content = b"sentence1,sentence2\r\nWe go,We leave\r\n" + b",\r\n" * 100
    assert len(read_pairs(Source("padded", content, Limits(10**6, 3, 10**6, "Split it.")))) == 1


def test_a_workbook_that_unpacks_too_far_is_refused_unread():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(101 << 20))
    with pytest.raises(InputError, match="unpacks to 101 MB"):
        read_pairs(upload(file.getvalue()))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        pytest.param(b"a," * 20_000, "over 16,384 cells", id="one endless row"),
        (b"sentence1,sentence2\n", "no rows"),
        (b"Just one sentence\nAnd another one\n", "only one column"),
        (b"id,sentence2,notes\n1,We go now,seen it twice\n", "not its partner"),
        (b"\xd0\xcf\x11\xe0 old", "old .xls"),
        (bytes(range(256)), "not text"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b'[{"sentence1": "cut', "not valid JSON"),
        ("sentence1".encode("utf-16")[:-1], "cut short"),
    ],
)
def test_files_that_cannot_be_read_say_why(content, message):
    with pytest.raises(InputError, match=message):
        read_pairs(upload(content))


def test_long_runs_do_not_stall_the_reader():
    """In time that grows with the square, either would take many minutes."""
    assert triples(read_pairs(upload(text(), ".input." * 200_000))) == EXPECTED
    with pytest.raises(InputError, match="over 16,384 cells"):
        read_pairs(upload("sep=," + "\t" * 900_000 + "x\n"))


@pytest.mark.release
def test_any_bytes_give_a_result_or_our_own_error():
    chance = random.Random(0)
    seeds = [upload(content).content for content in SAVED.values()]
    pieces = [*(bytes([byte]) for byte in b"\",;\t\r\n\0\xff\x81[]{}:'= 1"), b'""', b"\\ud800", b"null", b"sep="]
    read = refused = 0
    for _ in range(1200):
        content = bytearray(chance.choice(seeds))
        for _ in range(chance.randint(1, 8)):
            start = chance.randint(0, len(content))
            content[start : start + chance.choice((0, 0, 1, 5, 60, 9999))] = chance.choice(pieces)
        source = upload(bytes(content), chance.choice(("a.csv", "a.txt", "a.json", "a.jsonl", "a.input.b.txt")))
        for reader in (read_pairs, read_sentences, read_labelled):
            try:
                file = reader(source, header=chance.choice((None, None, True, False)))
            except InputError as error:
                refused += 1
                assert str(error).encode()
                continue
            read += 1
            if reader is not read_labelled:
                rows = list(file.table.rows())
                assert len(rows) == file.table.count <= len(list(file))
                assert {len(row.cells) for row in rows} == {len(file.table.columns)}
                assert "".join(cell for row in rows for cell in row.cells).encode()
    assert read > 500 and refused > 500
