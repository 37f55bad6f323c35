"""Files as people save them give the right result, or a message that names the cause."""

import csv
import datetime
import io
import json
import zipfile

import openpyxl
import pandas as pd
import pytest

from synwmd_core import compare
from tests.paths import TESTS

CASES = TESTS / "cases" / "files"


@pytest.fixture
def score(cli):
    def run(path, *flags):
        status, out, errors = cli("score", CASES / path, *flags)
        assert status == 0, errors
        return list(csv.DictReader(io.StringIO(out))), errors

    return run


def lines(tmp_path, *records):
    path = tmp_path / "pairs.jsonl"
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def test_a_line_break_in_a_cell(score):
    rows, _ = score("line-break-in-cell.csv")
    assert [row["sentence1"] for row in rows] == [
        "The bus is late",
        "It costs 1,200 euros\nand ships today",
        "A cat sleeps",
    ]


@pytest.mark.parametrize(
    ("name", "columns"),
    [
        ("label-studio-export.json", ["data.text1", "data.text2"]),
        ("argilla-export.json", ["fields.sentence1", "fields.sentence2"]),
    ],
)
def test_nested_sentences_are_columns(score, name, columns):
    expected = compare("The bus is late.", "The bus is delayed.").similarity
    for flags in ([], ["--columns", *columns]):
        row = score(name, *flags)[0][0]
        assert (row[columns[1]], float(row["similarity"])) == ("The bus is delayed.", pytest.approx(expected))


def test_an_object_is_never_scored_or_stored(score, cli, tmp_path):
    rows, _ = score("label-studio-export.json", "--columns", "annotations", "data")
    assert all("an object or a list" in row["error"] and not row["similarity"] for row in rows)
    assert cli("project", "create", tmp_path / "p.sqlite", CASES / "label-studio-export.json")[0] == 0
    assert cli("project", "export", tmp_path / "p.sqlite", "--out", tmp_path / "p.jsonl")[0] == 0
    assert '"sentence1": "Rain fell all day."' in (tmp_path / "p.jsonl").read_text()


def test_other_nested_keys_add_no_columns(score, tmp_path):
    rows, _ = score(lines(tmp_path, {"a": "A cat sleeps", "b": "A cat naps", "meta": {"n": 1, "note": "seen by me"}}))
    assert list(rows[0]) == ["a", "b", "meta", "similarity", "distance", "rating", "error"]


def test_the_best_of_several_references_counts_and_is_named(score, cli, tmp_path):
    assert float(score("list-reference.jsonl")[0][0]["similarity"]) == 1
    records = [
        {"answer": "The bus is late.", "references": ["Dogs bark at night.", "The bus is late."], "score": 5},
        {"answer": "It's raining now.", "references": ["It's pouring now.", "We ate soup."], "score": 4},
    ]
    pd.DataFrame(records).to_csv(tmp_path / "pairs.csv", index=False)
    pd.DataFrame(records).to_parquet(tmp_path / "pairs.parquet")
    for path in (lines(tmp_path, *records), tmp_path / "pairs.csv", tmp_path / "pairs.parquet"):
        assert [row["best_reference"] for row in score(path)[0]] == ["The bus is late.", "It's pouring now."]
        assert json.loads(cli("evaluate", path, "--json")[1])["pearson"] == pytest.approx(1)
        assert "lists 2 texts in one cell" in cli("align", path)[2]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("unquoted-comma.csv", "Put quotes round any cell with a comma"),
        ("cut-off.csv", "the file is cut off"),
        ("formulas-without-values.xlsx", "holds no value for it"),
    ],
)
def test_a_row_that_is_probably_misread_is_an_error(score, name, cause):
    rows, errors = score(name)
    assert cause in errors
    assert any(cause in row["error"] and not row["similarity"] for row in rows)


def test_a_second_header_is_not_scored(score):
    rows, errors = score("two-header-rows.xlsx")
    assert "were read as one header" in errors
    assert [row["Sentences A"] for row in rows] == ["The bus is late", "A cat sleeps"]


def test_backslashes_before_quotes(score):
    assert [row["sentence1"] for row in score("backslash-quotes.csv")[0]] == [
        'He said "stop", then left',
        'A "big" cat',
    ]


def test_another_encoding_and_language(score):
    assert "--encoding" in score("windows-1251.csv")[1]
    rows, errors = score("windows-1251.csv", "--encoding", "windows-1251")
    assert rows[0]["sentence1"] in (CASES / "windows-1251.csv").read_text("cp1251")
    assert "1 row" in errors and "does not look like English" in errors and "--encoding" not in errors


def test_gold_links_that_count_from_one(cli):
    _, _, errors = cli("align", CASES / "one-based-pairs.txt", "--tokenised", "--gold", CASES / "one-based-gold.txt")
    assert "count words from 1" in errors


def test_one_line_of_links_for_each_line(cli, tmp_path):
    out = cli("align", CASES / "blank-line-pairs.txt")[1]
    assert [bool(line) for line in out.splitlines()] == [True, False, True]
    (tmp_path / "gold.txt").write_text(out)
    assert (
        json.loads(cli("align", CASES / "blank-line-pairs.txt", "--gold", tmp_path / "gold.txt", "--json")[1])["f1"]
        == 1
    )


def test_a_workbook_keeps_its_types_and_merged_cells(cli, tmp_path):
    book, day = openpyxl.Workbook(), datetime.datetime(2024, 3, 1)
    for row in (["sentence1", "sentence2", "day", "order"], ["A cat sleeps", "A cat naps", day, 1234567890123456]):
        book.active.append(row)
    book.active.append([None, "A dog barks", day, 7])
    book.active.merge_cells("A2:A3")
    book.save(tmp_path / "in.xlsx")
    assert cli("score", tmp_path / "in.xlsx", "--out", tmp_path / "out.xlsx")[0] == 0
    _, first, second = openpyxl.load_workbook(tmp_path / "out.xlsx").active.values
    assert first[2:4] == (day, 1234567890123456)
    assert second[0] == "A cat sleeps" and second[4] > 0


def test_strict_open_xml_is_named(cli, tmp_path):
    with zipfile.ZipFile(CASES / "two-header-rows.xlsx") as old, zipfile.ZipFile(tmp_path / "strict.xlsx", "w") as new:
        for name in old.namelist():
            strict = old.read(name).replace(
                b"schemas.openxmlformats.org/spreadsheetml/2006", b"purl.oclc.org/ooxml/spreadsheetml"
            )
            new.writestr(name, strict)
    assert "Strict Open XML" in cli("score", tmp_path / "strict.xlsx")[2]


def test_parquet_in_and_out(cli, tmp_path):
    frame = pd.DataFrame({"id": [2**60, 2], "sentence1": ["A cat sleeps", None], "sentence2": ["A cat naps", "Rain"]})
    frame["day"] = pd.to_datetime(["2024-03-01", "2024-03-02"])
    frame.to_parquet(tmp_path / "in.parquet")
    assert cli("score", tmp_path / "in.parquet", "--out", tmp_path / "out.parquet")[0] == 0
    scored = pd.read_parquet(tmp_path / "out.parquet")
    assert scored["id"].tolist() == [2**60, 2] and scored["day"].tolist() == frame["day"].tolist()
    assert scored["similarity"][0] == pytest.approx(compare("A cat sleeps", "A cat naps").similarity)
    assert "empty" in scored["error"][1]
    (tmp_path / "cut.parquet").write_bytes((tmp_path / "in.parquet").read_bytes()[:300])
    assert "cut off" in cli("score", tmp_path / "cut.parquet")[2]


@pytest.mark.parametrize(
    ("flags", "setting"),
    [(["--kappa", "0.9"], "kappa"), (["--method", "mean-vector", "--drop-stop-words"], "drop_stop_words")],
)
def test_a_setting_without_effect_is_named(cli, score, flags, setting):
    for errors in (
        cli("compare", "The bus is late", "A bus is due", *flags)[2],
        score("backslash-quotes.csv", *flags)[1],
    ):
        assert errors.count("warning") == 1 and f"{setting} has no effect" in errors
    assert not compare("The bus is late", "A bus is due", "hybrid", kappa=0.9).warnings
