"""Random cells of an exported workbook are edited while annotators go on. No edit and no later work is lost."""

import random
from dataclasses import replace

import pytest

from synwmd_core.annotation.answer_json import marks_cell
from synwmd_core.annotation.records import GOLD, Answer, Mark, ProjectPair
from synwmd_core.text.links import read_links, write_links
from tests.annotation.helpers import current, make_project, take_in, words
from tests.annotation.sheets import rows_of, saved, take_rows
from tests.optional import saved_by_libreoffice

PAIRS = ("1", "02", "p3", "check")
PEOPLE = ("Ann", "Bob", GOLD)
VALUES = {
    "rating": (None, 0, 1, 2.5, 4, 5),
    "sure": (None, "0-0", "1-1 2-2", "0-0 3-3"),
    "possible": (None, "0p1", "3p3"),
    "note": (None, "hm", "=1+1", "two\nlines"),
    "flagged": ("yes", "no"),
    "skipped": ("yes", "no"),
    "marks": (None, "a1:negation", "a0:time b2:time"),
    "topic": (None, "buses", "trains"),
    "known_answer": (1, 3),
    # Each keeps every link, so that no edit of a sentence changes an answer.
    "sentence2": ("It runs very late", "It runs very late.", "It runs verry late"),
    "annotator": ("Anne", "Ann", "Bob"),
    "id": ("9", "1", "p3"),
    "kind": ("gold",),
    "shown": ("score",),
    "time": ("2031-01-01T00:00:00Z", None),
    "suggestions_changed": ("yes",),
}
OF_PAIR = ("topic", "known_answer", "sentence2")
RARE = ("annotator", "id", "kind", "shown", "time", "suggestions_changed", *OF_PAIR)
FOLLOWS = {"skipped": "rating", "possible": "sure"}
"""A rating ends a skip, and a sure link is no longer a possible one."""
KEYS = {"topic": "columns.topic", "known_answer": "known"}


def answer_at_random(project, chance, pair, name):
    """As in the editor, a person changes a part of their answer."""
    standing = current(project, pair, name)
    changes = (
        {"rating": float(chance.randrange(6)), "skipped": False},
        {"rating": None, "skipped": True},
        {"links": read_links(chance.choice(("", "0-0", "1-1 3p3", "2-2 0p1")))},
        {"note": chance.choice(("", "hm", "later"))},
        {"flagged": chance.random() < 0.5},
        {"marks": frozenset({Mark("a", chance.randrange(4), "negation")})},
    )
    answer = standing.answer if standing else Answer(3)
    for change in chance.sample(changes, 2):
        answer = replace(answer, **change)
    entry = project.save(pair, name, answer, standing.serial if standing else 0, adjudicator="" if name else "Lea")
    return None if entry == standing else entry


def go_on(project, chance):
    for _ in range(6):
        entry = answer_at_random(project, chance, chance.choice(PAIRS), chance.choice(PEOPLE))
        if entry and chance.random() < 0.2:
            project.undo(entry.annotator, entry.serial)
    # Another lead imports a workbook of their own.
    column = chance.choice(("topic", "sentence2"))
    take_rows(project, [chance.choice(rows_of(project)) | {column: chance.choice(VALUES[column])}])


def cells_in(project):
    """By pair, person and column, as a workbook would show them. A pair's own cells have no person."""
    cells = {}
    with project.reading() as tables:
        for pair in tables.pairs():
            own = {"topic": dict(pair.columns).get("topic"), "known_answer": pair.known, "sentence2": pair.b.text}
            cells |= {(pair.id, None, column): value for column, value in own.items()}
        for entry in tables.all_current():
            answer = entry.answer
            own = {
                "rating": answer.rating,
                "sure": write_links(answer.links.sure) or None,
                "possible": write_links((), answer.links.possible) or None,
                "note": answer.note or None,
                "flagged": "yes" if answer.flagged else "no",
                "skipped": "yes" if answer.skipped else "no",
                "marks": marks_cell(answer.marks or None),
            }
            cells |= {(entry.pair, entry.annotator, column): value for column, value in own.items()}
    return cells


def address(row, column):
    return row["id"], None if column in OF_PAIR else row["annotator"] or GOLD, column


def check_import(project, content, originals, rows, touched):
    """``touched`` are the row's place and the column of each cell that someone has typed in."""
    before = cells_in(project)
    summary = take_in(project, content, "edited.xlsx")
    after, listing = cells_in(project), "\n".join(summary.notes)
    assert after.keys() == before.keys() and (summary.pairs, summary.answers) == (0, 0)
    listed = {(cell.place, cell.key) for cell in (*summary.cells.refused, *summary.cells.kept) if str(cell) in listing}
    edited = set()
    for place, column in touched:
        where, value = address(originals[place], column), rows[place][column]
        is_edit = value != originals[place][column]
        if is_edit:
            edited.add(where)
        is_applied = after.get(where) == value if where in after else not is_edit
        is_listed = (f"row {place + 2}", KEYS.get(column, column)) in listed
        # A row that went astray is listed as a whole, and one of a pair's rows is enough to edit the pair.
        is_outweighed = not is_edit and any(
            address(originals[other], name) == where or (other == place and name in ("id", "annotator", "kind"))
            for other, name in touched
            if rows[other][name] != originals[other][name]
        )
        follows = FOLLOWS.get(column)
        is_outweighed |= not is_edit and follows is not None and rows[place][follows] != originals[place][follows]
        assert is_applied or is_listed or is_outweighed, (where, value, after.get(where), listing)
    exported = {address(row, column): row[column] for row in originals for column in VALUES}
    for where in after:
        if after[where] != before[where]:
            pair, person, column = where
            assert {where, (pair, person, FOLLOWS.get(column))} & edited, (where, before[where], after[where])
            assert before[where] == exported[where], (where, "was later work")
    return summary


def run(tmp_path, seed, save):
    chance = random.Random(seed)
    project = make_project(tmp_path / "p.sqlite", 0, marks=True)
    with project.writing() as tables:
        for name in PAIRS:
            a, b = words(f"Bus {name} is late"), words(VALUES["sentence2"][0])
            tables.add_pairs(
                [ProjectPair(name, a, b, columns=(("topic", "buses"),), known=5.0 if name == "check" else None)]
            )
    for pair in PAIRS:
        for name in PEOPLE:
            answer_at_random(project, chance, pair, name)
    originals = chance.sample(rows_of(project), 10)
    rows, touched = [dict(row) for row in originals], set()
    applied = 0
    for _ in range(2):
        go_on(project, chance)
        for place, column in sorted(touched):
            if chance.random() < 0.3:
                rows[place][column] = originals[place][column]
        for _ in range(25):
            place, column = chance.randrange(len(rows)), chance.choice(list(VALUES))
            if column not in RARE or chance.random() < 0.4:
                rows[place][column] = chance.choice(VALUES[column])
                touched.add((place, column))
        content = save(rows)
        applied += check_import(project, content, originals, rows, touched).edits
        assert check_import(project, content, originals, rows, touched).edits == 0
    assert applied


@pytest.mark.parametrize("seed", range(10))
def test_each_edit_is_applied_or_listed_and_no_later_work_is_reverted(tmp_path, seed):
    run(tmp_path, seed, saved)


@pytest.mark.release
def test_the_same_holds_when_libreoffice_saves_the_workbook(tmp_path):
    def save(rows):
        (file := tmp_path / "edited.xlsx").write_bytes(saved(rows))
        return saved_by_libreoffice(file, "xlsx").read_bytes()

    run(tmp_path, 10, save)
