"""A new project from a file of pairs."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from synwmd_core.annotation.exchange.json_records import FORMAT, REQUIRED
from synwmd_core.annotation.exchange.label_studio import json_min
from synwmd_core.annotation.exchange.merging import Summary, counted
from synwmd_core.annotation.fields import rating_on, read_id
from synwmd_core.annotation.project_settings import ProjectSettings
from synwmd_core.annotation.records import ProjectPair
from synwmd_core.annotation.retokenising import tokenise
from synwmd_core.annotation.scales_and_orders import Scale
from synwmd_core.annotation.storage.project import Project, new_project
from synwmd_core.datasets.files.pairs import Pair, PairFile
from synwmd_core.errors import InputError
from synwmd_core.support import progress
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
        earlier, scale = (
            {pair.id: hash((pair.a.text, pair.b.text)) for pair in tables.pairs()},
            tables.rules.rating_scale,
        )
    new = list(_tokenised_pairs(pairs, summary.notes, earlier, project.rules.language, scale if as_checks else None))
    with project.editing() as tables:
        if any(tables.pair(pair.id) for pair in new):
            raise InputError("Someone else added pairs at the same time, so these were not added. Add them again.")
        tables.add_pairs(new)
    summary.pairs = len(new)
    shown = project.rules.shown_columns if as_checks else ()
    if lacking := [name for name in shown if any(name not in dict(pair.columns) for pair in new)]:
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
            tables.add_pairs(_tokenised_pairs(pairs, summary.notes, {}, rules.language))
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
    pairs: PairFile, notes: list[str], earlier: Mapping[str, int], language: str, checks: Scale | None = None
) -> Iterator[ProjectPair]:
    """A pair without an id gets its place, from 1. ``earlier`` has a hash of the sentences of each id in use."""
    name, left_out, repeats = pairs.table.name, LeftOut(), 0
    seen = {pair_id: (0, content) for pair_id, content in earlier.items()}
    contents, gold = set(earlier.values()), pairs.require_gold() if checks else None
    last = max([len(earlier), *(int(taken) for taken in earlier if taken.isdecimal() and len(taken) < 10)])
    with progress.task("Reading pairs", len(pairs), unit=" pairs") as advance:
        for place, row in enumerate(pairs, start=last + 1):
            advance(1)
            if row.error:
                left_out.add(row.line, row.error)
                continue
            try:
                pair_id = read_id(row.id or (str(place) if pairs.id is None else f"row-{place}"))
            except InputError as error:
                raise InputError(f"Row {row.line} of {name} has an id that cannot be used. {error}") from error
            content = hash((row.a, row.b))
            known = _known_answer(row, gold, checks) if checks and gold is not None else None
            if content in contents or seen.get(pair_id, (0, None))[1] == content:
                repeats += 1
            elif pair_id not in seen:
                seen[pair_id] = (row.line, content)
                yield _pair(pair_id, row, pairs, known, language)
            else:
                # In some files the column that looks like an id names a topic or one of the sentences.
                own_id = f"{pair_id[:150]} (row {place})"
                if not any("share an id" in note for note in notes):
                    notes.append(
                        f"{f'Rows {first} and' if (first := seen[pair_id][0]) else 'A stored pair and row'} {row.line} "
                        f"share an id but not their sentences. Such rows "
                        f"got an id like “{own_id}”."
                    )
                seen[own_id] = (row.line, content)
                yield _pair(own_id, row, pairs, known, language)
    notes += left_out.notes(name)
    if repeats:
        notes.append(
            f"Left out {counted(repeats, 'row')} with the {'' if earlier else 'id and '}sentences of an earlier one."
        )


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
    return ProjectPair(pair_id, tokenise(row.a, language, 0), tokenise(row.b, language, 1), None, columns, known)
