import csv
import io
import json
import random
import re
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest

from synwmd_core.annotation.exchange.importing import import_links, import_new
from synwmd_core.annotation.project_settings import ProjectSettings
from synwmd_core.annotation.records import Answer, Mark
from synwmd_core.annotation.storage.team import set_archived
from synwmd_core.errors import InputError
from synwmd_core.tables.sources import Source
from synwmd_core.text.links import read_links
from tests.annotation.helpers import as_lines, current, exported, history, make_project, rate, records, take_in

RATING_IS_NA = Path(__file__).parent / "one-rating-is-na.csv"
MINIMAL = {
    "id": "x",
    "sentence1": "🎉 We can’t lose",
    "sentence2": "We won.",
    "annotator": "Ann",
    "rating": 4,
    "sure": [[1, 0]],
    "possible": [[4, 1]],
    "note": "",
}


@pytest.fixture
def empty(tmp_path):
    return make_project(tmp_path / "empty.sqlite", 0)


@pytest.mark.parametrize("form", ["jsonl", "csv", "xlsx"])
def test_export_then_import_gives_the_same_state_and_twice_adds_nothing(busy_project, empty, form):
    content = exported(busy_project, form)
    assert take_in(empty, content, f"export.{form}").pairs == 6
    assert exported(empty) == exported(busy_project)
    for project in (empty, busy_project):
        before = exported(project)
        again = take_in(project, content, f"export.{form}")
        assert (again.pairs, again.answers, again.notes, exported(project)) == (0, 0, [], before)


def test_only_answers_have_an_annotator_and_each_says_what_was_shown(busy_project):
    lines = records(busy_project)
    assert [line["kind"] for line in lines if "annotator" not in line] == ["project", "gold", "undone", "pair", "pair"]
    ann = next(line for line in lines if line.get("annotator") == "Ann")
    assert (ann["rating"], ann["sure"], ann["possible"]) == (4, [[1, 0], [2, 1]], [[0, 1]])
    assert (ann["shown"], ann["suggestions_changed"]) == (["explanation", "suggestions"], True)
    assert [(old["rating"], old["suggestions_changed"]) for old in ann["history"]] == [(2, False)]


def test_a_record_with_only_the_documented_keys_gets_the_tokens_of_compare(empty):
    take_in(empty, as_lines(MINIMAL))
    line = records(empty)[1]
    assert {key: line[key] for key in MINIMAL} == MINIMAL
    assert line["tokens1"] == ["🎉", "We", "ca", "n’t", "lose"]
    assert [line["sentence1"][start:end] for start, end in line["offsets1"]] == line["tokens1"]


def test_records_without_times_are_not_added_twice_and_do_not_undo_later_work(empty):
    content = as_lines(*(MINIMAL | {"rating": rating} for rating in (2, 2, 5, 2)))
    take_in(empty, content)
    rate(empty, "x", "Ann", 1)
    summary = take_in(empty, content)
    assert [entry.answer.rating for entry in history(empty, "x")] == [2, 5, 2, 1]
    assert "later answer" in summary.notes[0]


def test_two_copies_merge_to_the_same_state(busy_project, empty):
    take_in(empty, exported(busy_project))
    rate(empty, "p1", "Ann", 0)
    rate(busy_project, "p1", "Ann", 1)
    empty.undo("Zoë", current(empty, "p2", "Zoë").serial)
    take_in(empty, exported(busy_project))
    take_in(busy_project, exported(empty))
    assert exported(empty) == exported(busy_project)
    assert (current(empty, "p1", "Ann").answer.rating, current(busy_project, "p2", "Zoë")) == (1, None)


def test_a_new_answer_wins_over_one_from_a_clock_that_ran_ahead(empty):
    take_in(empty, as_lines(MINIMAL | {"time": "2999-01-01T00:00:00+02:00"}))
    rate(empty, "x", "Ann", 1)
    assert current(empty, "x", "Ann").answer.rating == 1


def test_links_follow_their_characters_to_the_stored_tokens(tmp_path):
    project = make_project(tmp_path / "p.sqlite", [(MINIMAL["sentence1"], MINIMAL["sentence2"])])
    take_in(project, as_lines(MINIMAL | {"id": "p1"}))
    assert current(project, "p1", "Ann").answer.links == read_links("1-0 3p1")


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("{not json", "not valid JSON"),
        ("[1, 2]", "not a JSON object"),
        ('{"id": "y"}', "no “sentence1”"),
        (MINIMAL | {"rating": 6}, "from 0 to 5"),
        (MINIMAL | {"rating": float("nan")}, "from 0 to 5"),
        (MINIMAL | {"rating": True}, "from 0 to 5"),
        (MINIMAL | {"rating": "high"}, "from 0 to 5"),
        (MINIMAL | {"sure": [[5, 0]]}, "5 and 3 tokens"),
        (MINIMAL | {"sure": [[-1, 0]]}, "5 and 3 tokens"),
        (MINIMAL | {"possible": [[0.5, 0]]}, "list of links"),
        (MINIMAL | {"annotator": " "}, "a name"),
        (MINIMAL | {"annotator": None}, "no “annotator”"),
        (MINIMAL | {"note": "\ud83c"}, "Use text"),
        (MINIMAL | {"sentence2": "We lost."}, "other sentences"),
        (MINIMAL | {"id": "y", "sentence2": "?!"}, "no words"),
        (MINIMAL | {"tokens2": ["We", "lost"]}, "do not match"),
        (MINIMAL | {"offsets2": [[0, 2], [1, 99]]}, "do not match"),
        (MINIMAL | {"tokens2": ["We", "won"], "offsets2": [[0, 2], [-(2**70), 6]]}, "do not match"),
        (MINIMAL | {"time": "noon"}, "a time"),
        ({"kind": "project", "format": "synwmd-project", "version": 4}, "newer version"),
        ({"kind": "project", "format": "synwmd-project", "version": 1, "scale": "0-4"}, "cannot take the scale"),
    ],
)
def test_a_bad_record_changes_nothing_and_is_named_by_its_line(project, bad, cause):
    rate(project, "p1", "Ann", 5)
    before = project.path.read_bytes()
    with pytest.raises(InputError, match=f"line 3 of answers.jsonl.*{cause}"):
        take_in(project, as_lines(MINIMAL, "", bad, MINIMAL | {"annotator": "Bob"}))
    assert project.path.read_bytes() == before


@pytest.mark.parametrize(
    "content",
    [
        json.dumps([MINIMAL], indent=2).encode(),
        as_lines(MINIMAL | {"rating": "4", "sure": [[1.0, 0.0]]}),
        b"\xef\xbb\xbf" + as_lines(MINIMAL).replace(b"\n", b"\r\n"),
        json.dumps(MINIMAL, ensure_ascii=False).encode("utf-16"),
        "ID;Sentence 1;Sentence 2;Annotator;Rating;Sure\nx;🎉 We can’t lose;We won.;Ann;4,0;1-0 4p1\n".encode(),
    ],
)
def test_files_as_people_save_them(empty, content):
    take_in(empty, content, "answers")
    assert {key: records(empty)[1][key] for key in MINIMAL} == MINIMAL


def test_a_rating_of_na_is_named_and_makes_no_project(cli, tmp_path):
    status, _, errors = cli("project", "import", path := tmp_path / "p.sqlite", RATING_IS_NA)
    assert status == 2 and not path.exists()
    assert "row 2 of one-rating-is-na.csv. “rating” cannot be 'n/a'. Use a number from 0 to 5." in errors


def import_ratings(path, ratings):
    content = as_lines(*(MINIMAL | {"id": place, "rating": rating} for place, rating in enumerate(ratings)))
    return import_new(path, Source.uploaded("a.jsonl", content), ProjectSettings())


@pytest.mark.parametrize(
    "ratings", [(3, "?"), ("3", "four"), ("yes", "no", "yse"), ("same", "conflict", "confict"), ("Near", "Far", "N/A")]
)
def test_a_stray_rating_never_becomes_a_label(tmp_path, ratings):
    with pytest.raises(InputError, match=f"line {len(ratings)} of.*cannot be '{re.escape(ratings[-1])}'"):
        import_ratings(tmp_path / "p.sqlite", ratings)


def test_ratings_that_are_all_words_become_labels_and_say_so(tmp_path):
    assert "taken as labels: Near, Far." in import_ratings(tmp_path / "p.sqlite", ("Near", "Far", "far")).notes[0]


def test_names_that_look_alike_are_pointed_out(empty):
    summary = take_in(empty, as_lines(MINIMAL, MINIMAL | {"annotator": "ANN"}))
    assert "'ANN' and 'Ann' count as different annotators" in summary.notes[0]


def test_text_never_becomes_a_formula(busy_project):
    sheet = openpyxl.load_workbook(io.BytesIO(exported(busy_project, "xlsx"))).active
    cells = {cell.value: cell.data_type for row in sheet.iter_rows() for cell in row}
    assert {cells[text] for text in ("=1+1 is two", "@home we count", "=cmd|x", "-Max", "007", "NA")} == {"s"}
    rows = list(csv.reader(io.StringIO(exported(busy_project, "csv").decode(), newline="")))
    assert not [cell for row in rows for cell in row if cell.startswith(("=", "@", "-", "+"))]
    assert "3 < 5 & <b>bold</b> href </script>" in {row[1] for row in rows}


def test_pharaoh_lines_follow_the_tables_rows_and_import_again(busy_project):
    lines = exported(busy_project, "pharaoh").decode().splitlines()
    assert lines[:3] == ["1-0 2-1", "0p1 1-0 2-1", "2-1"]
    assert len(lines) == len(records(busy_project)) - 1
    source = Source.uploaded("ann.pharaoh", exported(busy_project, "pharaoh", annotator="Ann"))
    assert source.content == b"0p1 1-0 2-1\n\n\n\n\n\n"
    assert [import_links(busy_project, source, "Zoë").answers for _ in range(2)] == [1, 0]
    answer = current(busy_project, "p1", "Zoë").answer
    assert (answer.rating, answer.links) == (1, read_links("0p1 1-0 2-1"))


@pytest.mark.parametrize(("content", "cause"), [(b"0-0\n", "1 line, and"), (b"0-0\n\n9-9\n\n", "line 3 of")])
def test_bad_pharaoh_lines_change_nothing(project, content, cause):
    with pytest.raises(InputError, match=cause):
        import_links(project, Source.uploaded("links", content), "Ann")
    assert history(project, "p1") == []


_ODD_VALUES = (None, True, -1, 2, 1e308, 10**400, "", "x", "\ud800", "\0", "gold", [], [[]], [[0, 0]], [{}], {}, ["a"])


def _mutated(value, chance):
    if isinstance(value, dict | list) and value and chance.random() < 0.85:
        place = chance.choice(list(value)) if isinstance(value, dict) else chance.randrange(len(value))
        copy = value.copy()
        copy[place] = _mutated(value[place], chance)
        return copy
    return chance.choice(_ODD_VALUES)


def test_fuzzed_files_import_losslessly_or_give_our_error_and_change_nothing(busy_project, tmp_path):
    chance, lines = random.Random(6), records(busy_project)
    files = {form: exported(busy_project, form) for form in ("jsonl", "csv")}
    project, blank = make_project(tmp_path / "target.sqlite", 0), make_project(tmp_path / "blank.sqlite", 0)
    fresh, imported = blank.path.read_bytes(), 0
    for turn in range(240):
        if turn % 4:
            form, changed = "jsonl", _mutated(lines, chance)
            content = as_lines(*map(json.dumps, changed)) if isinstance(changed, list) else b"{"
        else:
            form = chance.choice(list(files))
            place = chance.randrange(len(files[form]))
            content = files[form][:place] + chance.randbytes(chance.randrange(3)) + files[form][place + 1 :]
        project.path.write_bytes(fresh)
        try:
            take_in(project, content, f"fuzz.{form}")
        except InputError:
            assert project.path.read_bytes() == fresh
            continue
        imported += 1
        blank.path.write_bytes(fresh)
        take_in(blank, exported(project))
        assert exported(blank) == exported(project)
    assert 15 < imported < 200


@pytest.mark.parametrize(
    ("name", "content", "changes"),
    [
        ("a.csv", "rating\n{},2", {"rating": 2}),
        ("a.csv", "rating,time\n{},2,2999-01-01", {"rating": 2}),
        ("a.csv", "rating,time\n{},4,2999-01-01", {}),
        ("a.csv", "note,flagged\n{},,", {"note": "", "flagged": False}),
        ("a.csv", "sure\n{},4-3", {"links": read_links("4-3")}),
        ("a.jsonl", {"note": "new"}, {"note": "new"}),
        ("a.jsonl", {"possible": [], "marks": None}, {"links": read_links("1-0")}),
        ("a.jsonl", {"marks": []}, {"marks": frozenset()}),
    ],
)
def test_a_field_that_the_file_lacks_is_never_erased(project, name, content, changes):
    full = Answer(4, read_links("1-0 4p3"), note="hm", flagged=True, marks=frozenset({Mark("a", 4, "time")}))
    project.save("p1", "Ann", full, 0, ["score"], seconds=9)
    pair = {"id": "p1", "sentence1": "The bus 1 is late", "sentence2": "Bus 1 runs late", "annotator": "Ann"}
    is_table = isinstance(content, str)
    file = (
        f"{','.join(pair)},{content.format(','.join(pair.values()))}".encode() if is_table else as_lines(pair | content)
    )
    assert [take_in(project, file, name).answers for _ in range(2)] == [bool(changes), 0]
    entry = current(project, "p1", "Ann")
    assert (entry.answer, entry.shown, entry.seconds) == (replace(full, **changes), {"score"}, 9)


def test_an_archived_project_takes_nothing(cli, project, tmp_path):
    with project.writing() as tables:
        set_archived(tables, True)
    before = project.path.read_bytes()
    (tmp_path / "a.jsonl").write_bytes(as_lines(MINIMAL))
    (tmp_path / "links").write_text("0-0\n" * 4)
    for action, *rest in (("import", "a.jsonl"), ("add", "a.jsonl"), ("import", "links", "--links-of", "Ann")):
        status, _, errors = cli("project", action, project.path, tmp_path / rest[0], *rest[1:])
        assert status == 2 and "archived" in errors
    for change in (
        lambda: rate(project, "p1", "Ann", 1),
        lambda: project.change_rules(project.rules, {"links": False}),
    ):
        with pytest.raises(InputError, match="archived"):
            change()
    assert project.path.read_bytes() == before
