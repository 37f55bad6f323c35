"""A new project from a file of pairs."""

from collections.abc import Iterator
from pathlib import Path

from synwmd_core.annotation.exchange.importing import Summary, counted
from synwmd_core.annotation.exchange.json_records import FORMAT
from synwmd_core.annotation.fields import read_id
from synwmd_core.annotation.project_settings import ProjectSettings
from synwmd_core.annotation.records import ProjectPair
from synwmd_core.annotation.retokenising import tokenise
from synwmd_core.annotation.storage.project import new_project
from synwmd_core.errors import InputError
from synwmd_core.files.pairs import PairFile
from synwmd_core.files.tables.cells import LeftOut
from synwmd_core.files.tables.column_names import squeezed
from synwmd_core.files.tables.reading import Table
from synwmd_core.support import progress


def is_export(table: Table) -> bool:
    """Whether the table carries a project's settings, and so is to be imported whole."""
    places = [place for place, name in enumerate(table.columns) if name in ("format", "project")]
    return any(FORMAT in row.cells[place] for row in table.sample for place in places)


def create_project(path: Path, pairs: PairFile, rules: ProjectSettings) -> Summary:
    summary = Summary(notes=[note for note in pairs.notes if "gold value" not in note])
    with new_project(path, rules) as project:
        with project.writing() as tables:
            tables.add_pairs(_tokenised_pairs(pairs, summary.notes))
            summary.pairs = tables.count_pairs()
        if not summary.pairs:
            raise InputError(f"{pairs.table.name} has no pair that can be annotated. {' '.join(summary.notes)}")
        if rules.order == "informative":
            from synwmd_core.annotation.annotating.suggestions import rank_by_disagreement

            rank_by_disagreement(project)
    if "annotator" in map(squeezed, pairs.table.columns):
        summary.notes.append("Only the pairs were taken. To add the file's answers too, import it.")
    return summary


def _tokenised_pairs(pairs: PairFile, notes: list[str]) -> Iterator[ProjectPair]:
    """A pair without an id gets its place in the file, from 1."""
    name, left_out, repeats = pairs.table.name, LeftOut(), 0
    seen: dict[str, tuple[int, int]] = {}
    with progress.task("Reading pairs", len(pairs), unit=" pairs") as advance:
        for place, row in enumerate(pairs, start=1):
            advance(1)
            if row.error:
                left_out.add(row.line, row.error)
                continue
            try:
                pair_id = read_id(row.id or (str(place) if pairs.id is None else f"row-{place}"))
            except InputError as error:
                raise InputError(f"Row {row.line} of {name} has an id that cannot be used. {error}") from error
            content = hash((row.a, row.b))
            if pair_id not in seen:
                seen[pair_id] = (row.line, content)
                yield ProjectPair(pair_id, tokenise(row.a), tokenise(row.b))
            elif seen[pair_id][1] == content:
                repeats += 1
            else:
                # In some files the column that looks like an id names a topic or one of the sentences.
                own_id = f"{pair_id[:150]} (row {place})"
                if not any("share an id" in note for note in notes):
                    notes.append(
                        f"Rows {seen[pair_id][0]} and {row.line} share an id but not their sentences. Such rows "
                        f"got an id like “{own_id}”."
                    )
                seen[own_id] = (row.line, content)
                yield ProjectPair(own_id, tokenise(row.a), tokenise(row.b))
    notes += left_out.notes(name)
    if repeats:
        notes.append(f"Left out {counted(repeats, 'row')} with the id and sentences of an earlier one.")
