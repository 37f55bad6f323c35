"""Exporting in any format and importing again changes nothing, whatever the project holds."""

import random

import pytest

from synwmd_core.annotation.exchange.importing import import_links
from synwmd_core.annotation.records import AIDS, GOLD, Answer, Mark, ProjectPair
from synwmd_core.annotation.review.gold import gold_set
from synwmd_core.pairs.explanation import CHANGE_KINDS
from synwmd_core.tables.sources import Source
from synwmd_core.text.links import LinkSet
from tests.annotation.helpers import current, exported, make_project, take_in, words

pytestmark = pytest.mark.release

WORDS = ("bus", "=1+1", "007", "NA", "猫", "🎉", '"so",', "-x", "@a", "é;", "<b>", "1e5", "TRUE", "$5", "'q", "_x000D_")
NAMES = ("Ann", "Zoë Roe", "-Max", "7", "gold", "bo@example.org")
COLUMNS = ("topic", "score", "Note", "input_id", "known_answer", "known", "sentence1", "text 2", "source", "scale")
SCALES = ("0-5", "0-4", "1-5", "1-10", "binary", "relations", "labels")


def random_project(path, seed):
    chance = random.Random(seed)

    def text():
        return chance.choice(" \n").join(chance.choices(WORDS, k=chance.randint(1, 4)))

    def rating():
        whole = chance.choice(scale.ratings)
        return float(whole) if not scale.tolerance or whole == scale.top else whole + chance.choice((0, 0, 0.25))

    def links(pair):
        every = [(i, j) for i in range(pair.lengths[0]) for j in range(pair.lengths[1])]
        sure, possible = (frozenset(chance.sample(every, chance.randint(0, 2))) for _ in range(2))
        return LinkSet(sure, possible - sure)

    def marks(pair):
        some = (Mark(side, chance.randrange(2), chance.choice(list(CHANGE_KINDS))) for side in "ab")
        return chance.choice((None, frozenset(), frozenset(some)))

    name = SCALES[seed % len(SCALES)]
    levels = ("2", "Yes", "=no", "$x y") if name == "labels" else ()
    switches = {key: chance.random() < 0.7 for key in ("links", "marks")}
    project = make_project(path, 0, scale=name, levels=levels, annotators=1, guidelines=text(), **switches)
    scale = project.rules.rating_scale
    pairs = [
        ProjectPair(
            pair_id,
            words(f"The {text()}"),
            words(f"A {text()}"),
            columns=tuple((column, text()) for column in COLUMNS if place == 0 or chance.random() < 0.3),
            known=rating() if chance.random() < 0.25 else None,
        )
        for place, pair_id in enumerate(("1", "02", "=x", "q 7", "3.0"))
    ]
    with project.writing() as tables:
        tables.add_pairs(pairs)
    for _ in range(22):
        pair, person = chance.choice(pairs), chance.choice((*NAMES, GOLD))
        given = rating() if chance.random() < 0.75 else None
        is_skipped = given is None and chance.random() < 0.5
        note = text()
        if chance.random() >= 0.4:
            note = ""
        answer = Answer(given, links(pair), note, flagged=chance.random() < 0.15, skipped=is_skipped, marks=marks(pair))
        standing = current(project, pair.id, person)
        entry = project.save(
            pair.id,
            person,
            answer,
            based_on=standing.serial if standing else 0,
            shown=chance.sample(AIDS, chance.randint(0, 2)),
            suggested=chance.choice((None, LinkSet(links(pair).sure))),
            adjudicator="Lea" if person == GOLD else "",
            suggested_marks=marks(pair),
            seconds=chance.choice((None, 40 * chance.random())),
        )
        if chance.random() < 0.15 and entry != standing:
            project.undo(person, entry.serial)
    return project


@pytest.mark.parametrize("seed", range(len(SCALES)))
def test_importing_any_export_changes_nothing(tmp_path, seed):
    project = random_project(tmp_path / "p.sqlite", seed)
    before = exported(project)
    with project.reading() as tables:
        name, has_gold = tables.annotators()[0], bool(gold_set(tables))
    for form in ("jsonl", "csv", "xlsx", "label-studio"):
        parts = [{}, {"annotator": name}]
        if has_gold and form != "label-studio":
            parts.append({"gold": True})
        for part in parts:
            summary = take_in(project, exported(project, form, **part), f"export.{form}")
            assert (summary.pairs, summary.answers, summary.edits, summary.notes) == (0, 0, 0, []), (form, part)
    lines = Source.uploaded("links", exported(project, "pharaoh", annotator=name))
    assert import_links(project, lines, name).answers == 0
    assert exported(project) == before
    for form in ("jsonl", "csv", "xlsx"):
        take_in(copy := make_project(tmp_path / f"{form}.sqlite", 0), exported(project, form), f"export.{form}")
        assert exported(copy) == before, form
