"""A new project from a file of pairs."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from synwmd_core.annotation.exchange.json_records import FORMAT, REQUIRED
from synwmd_core.annotation.exchange.label_studio import json_min
from synwmd_core.annotation.exchange.merging import Summary
from synwmd_core.annotation.fields import rating_on, read_id
from synwmd_core.annotation.project_settings import ProjectSettings
from synwmd_core.annotation.records import ProjectPair
from synwmd_core.annotation.retokenising import tokenise
from synwmd_core.annotation.scales_and_orders import Scale
from synwmd_core.annotation.storage.project import Project, new_project
from synwmd_core.datasets.files.pairs import Pair, PairFile
from synwmd_core.errors import InputError
from synwmd_core.support import progress
from synwmd_core.support.wording import counted
from synwmd_core.tables.cells import LeftOut
from synwmd_core.tables.column_names import squeezed
from synwmd_core.tables.reading import Table


def is_export(table: Table) -> bool:
    """Whether the table is a project's export, or Label Studio's with answers, and so is to be imported whole."""
    if {"kind", "details", "project"} <= set(table.columns) or is_label_studio(table):
        return True
    places = [place for place, name in enumerate(table.columns) if name in ("format", "project")]
    return any(FORMAT in row.cells[place] for row in table.sample for place in places)


def is_label_studio(table: Table) -> bool:
    is_json = table.text is None and table.parquet is None and not table.sheets
    is_min = is_json and json_min.has_its_keys(table.columns)
    return is_min or ({"data", "annotations"} <= set(table.columns) and bool(table.nested))


def add_pairs(project: Project, pairs: PairFile, as_checks: bool = False) -> Summary:
    """Pairs that the project has already are left out. Check questions take their answers from the gold column."""
    summary = Summary(notes=[note for note in pairs.notes if as_checks or "gold value" not in note])
    with project.snapshot() as tables:
        tables.refuse_if_archived()
        earlier = {pair.id: hash((pair.a.text, pair.b.text)) for pair in tables.pairs()}
        rules = tables.rules
    check_scale = rules.rating_scale if as_checks else None
    new = list(_tokenised_pairs(pairs, summary.notes, earlier, language=rules.language, check_scale=check_scale))
    with project.editing() as tables:
        if any(tables.pair(pair.id) for pair in new):
            raise InputError("Someone else added pairs at the same time, so these were not added. Add them again.")
        tables.add_pairs(new)
    summary.pairs = len(new)
    shown = project.rules.shown_columns if as_checks else ()
    lacking = [name for name in shown if any(name not in dict(pair.columns) for pair in new)]
    if lacking:
        summary.notes.append(
            f"Some of these lack {', '.join(lacking)}, which annotators see. So that they do not stand out, "
            "they show another pair's."
        )
    rank_if_needed(project)
    return summary


def rank_if_needed(project: Project) -> None:
    if project.rules.order == "informative":
        from synwmd_core.annotation.annotating.suggestions import rank_by_disagreement

        rank_by_disagreement(project)


def create_project(path: Path, pairs: PairFile, rules: ProjectSettings) -> Summary:
    summary = Summary(notes=[note for note in pairs.notes if "gold value" not in note])
    with new_project(path, rules) as project:
        with project.writing() as tables:
            tables.add_pairs(_tokenised_pairs(pairs, summary.notes, earlier={}, language=rules.language))
            summary.pairs = tables.count_pairs()
        if not summary.pairs:
            raise InputError(f"{pairs.table.name} has no pair that can be annotated. {' '.join(summary.notes)}")
        rank_if_needed(project)
    if "annotator" in map(squeezed, pairs.table.columns):
        summary.notes.append(
            f"Only the pairs were taken. To add the file's answers too, {_way_to_import(pairs.table)}."
        )
    return summary


def _way_to_import(table: Table) -> str:
    if json_min.has_its_keys(table.columns):
        return "export them from Label Studio as JSON, and import that"
    if set(REQUIRED) <= set(map(squeezed, table.columns)):
        return "import it"
    return "name its columns id, sentence1, sentence2, annotator and rating, and import it"


def _tokenised_pairs(
    pairs: PairFile, notes: list[str], earlier: Mapping[str, int], language: str, check_scale: Scale | None = None
) -> Iterator[ProjectPair]:
    """The file's usable pairs that are new. One without an id gets its place, from 1.

    Args:
        pairs: The file.
        notes: Gains a note on the rows that were left out or given another id.
        earlier: For each id in use, a hash of its sentences.
        language: The project's language.
        check_scale: The project's scale, if the pairs are check questions.
    """
    name = pairs.table.name
    gold_column = pairs.require_gold() if check_scale else None
    stored_contents = set(earlier.values())
    content_of_id = dict(earlier)
    line_of_id: dict[str, int] = {}
    numbers_in_use = [int(taken) for taken in earlier if taken.isdecimal() and len(taken) < 10]
    first_place = max([len(earlier), *numbers_in_use]) + 1
    left_out = LeftOut()
    repeats = 0
    with progress.task("Reading pairs", len(pairs), unit=" pairs") as advance:
        for place, row in enumerate(pairs, start=first_place):
            advance(1)
            if row.error:
                left_out.add(row.line, row.error)
                continue
            pair_id = _id_of(row, place, pairs)
            content = hash((row.a, row.b))
            known = _known_answer(row, gold_column, check_scale) if check_scale and gold_column is not None else None
            if content in stored_contents or content_of_id.get(pair_id) == content:
                repeats += 1
                continue
            if pair_id in content_of_id:
                # In some files the column that looks like an id names a topic or one of the sentences.
                first_line = line_of_id.get(pair_id)
                pair_id = f"{pair_id[:150]} (row {place})"
                if not any("share an id" in note for note in notes):
                    notes.append(_shared_id_note(first_line, row.line, pair_id))
            content_of_id[pair_id] = content
            line_of_id[pair_id] = row.line
            yield _pair(pair_id, row, pairs, known=known, language=language)
    notes += left_out.notes(name)
    if repeats:
        repeated = "sentences" if earlier else "id and sentences"
        notes.append(f"Left out {counted(repeats, 'row')} with the {repeated} of an earlier one.")


def _id_of(row: Pair, place: int, pairs: PairFile) -> str:
    # Beside the ids of an id column, a bare number could be one of them.
    fallback = str(place) if pairs.id is None else f"row-{place}"
    try:
        return read_id(row.id or fallback)
    except InputError as error:
        raise InputError(f"Row {row.line} of {pairs.table.name} has an id that cannot be used. {error}") from error


def _shared_id_note(first_line: int | None, line: int, own_id: str) -> str:
    both = f"Rows {first_line} and {line}" if first_line else f"A stored pair and row {line}"
    return f"{both} share an id but not their sentences. Such rows got an id like “{own_id}”."


def _known_answer(row: Pair, column: int, scale: Scale) -> float:
    try:
        known = rating_on(scale, row.cells[column] if scale.is_nominal or row.gold is None else row.gold)
    except InputError as error:
        raise InputError(f"Row {row.line} has no right answer that can be used. {error}") from error
    assert known is not None
    return known


def _pair(pair_id: str, row: Pair, pairs: PairFile, known: float | None, language: str) -> ProjectPair:
    # A check question's answer must not be among the columns that can be shown.
    used = (pairs.first, pairs.second, pairs.id, None if known is None else pairs.gold)
    cells = enumerate(zip(pairs.table.columns, row.cells, strict=True))
    columns = tuple((name, str(cell)) for place, (name, cell) in cells if place not in used and cell.strip())
    a = tokenise(row.a, language, side=0)
    b = tokenise(row.b, language, side=1)
    return ProjectPair(pair_id, a, b, columns=columns, known=known)
