"""Sentence pairs from a file or an STS folder."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product
from pathlib import Path
from typing import NamedTuple

from synwmd_core.datasets.files import pair_columns, sts
from synwmd_core.documents.answers.records import Answered
from synwmd_core.documents.limits import check_documents
from synwmd_core.errors import InputError
from synwmd_core.settings import Settings
from synwmd_core.tables import column_names
from synwmd_core.tables.cells import Row, cell_problem, excerpt, number, texts_in
from synwmd_core.tables.reading import Table, UnclearColumns, distinct_names, lines_table, open_table
from synwmd_core.tables.sources import Origin, Source, folder_of, source_of
from synwmd_core.text.languages.registry import language_named, language_setting
from synwmd_core.text.limits import check_pair

MAX_CHOICES = 100


class Pair(NamedTuple):
    line: int
    a: str
    b: str
    gold: float | None
    """None where the row has none, or one that cannot be read."""
    id: str
    """Empty where the file has none."""
    cells: tuple[str, ...]
    error: str
    """Why it cannot be scored, with the remedy; empty if it can."""
    choices: tuple[tuple[str, str], ...] = ()
    """Where a cell lists several texts, such as references: every pair of them. The best one counts."""
    answered: Answered | None = None
    """In a file of answers: the row as it is checked."""


@dataclass(frozen=True)
class PairFile:
    """Iterate over it, as often as needed, for one Pair for each row with content."""

    table: Table
    first: int
    second: int
    gold: int | None
    id: int | None
    gold_candidates: tuple[int, ...] = ()
    ragged: bool = False
    """Whether extra cells in some rows belong to the format."""
    guessed_gold: bool = False
    holds_documents: bool = False
    takes_lists: bool = False
    """Whether its reader picks among ``Pair.choices``. For the others such a row is an error."""

    @property
    def notes(self) -> tuple[str, ...]:
        """The table's, and a guess at the gold column, which matters only to those who use it."""
        names = self.table.columns
        unread = [name for name in names if column_names.squeezed(name) in column_names.GOLD_WORDS]
        if (
            self.gold is None
            and not self.gold_candidates
            and unread
            and (values := self.table.values(names.index(unread[0])))
        ):
            cause = (
                f"The column {excerpt(unread[0])} is no gold value: {excerpt(values[0])} is not a number, yes or no."
            )
            return (*self.table.notes, cause)
        if not self.guessed_gold or self.gold is None:
            return self.table.notes
        return (*self.table.notes, f"The column {excerpt(self.table.columns[self.gold])} is taken for the gold value.")

    def __len__(self) -> int:
        return self.table.count

    def __iter__(self) -> Iterator[Pair]:
        for row in self.table.rows():
            a, b = row.cells[self.first], row.cells[self.second]
            gold = None if self.gold is None else pair_columns.gold_value(row.cells[self.gold])
            identifier = "" if self.id is None else row.cells[self.id].strip()
            choices = tuple(islice(product(texts_in(a) or (), texts_in(b) or ()), MAX_CHOICES + 1))
            first, second = choices[0] if choices else (str(a), str(b))
            error = self._error(row, choices)
            listed = choices if len(choices) > 1 and not error else ()
            yield Pair(row.line, first, second, gold, str(identifier), row.cells, error, listed)

    def with_languages(self, settings: Settings) -> Settings:
        """Those that a translator's file states, unless the settings name some."""
        if settings.language or not self.table.languages:
            return settings
        if not all(self.table.languages):
            raise InputError(f"{self.table.name} does not state both its languages. Name them, as in --language en,de.")
        codes = (language_named(code).code for code in self.table.languages)
        return settings.updated({"language": language_setting(*codes)})

    def require_gold(self) -> int:
        """The gold column, for commands that cannot do without."""
        if self.gold is not None:
            return self.gold
        table = self.table
        if self.gold_candidates:
            cause = f"{table.name} has several columns that could be the gold value."
        else:
            cause = f"{table.name} has no column of gold ratings or labels."
        remedy = f"Call it score, or name it with --gold. The columns are: {table.listing(self.gold_candidates)}."
        raise UnclearColumns(cause, remedy, table)

    def gold_problem(self, pair: Pair) -> str:
        """Why a gold cell that is not blank gave no value."""
        if self.gold is None or pair.gold is not None or not pair.cells[self.gold].strip():
            return ""
        return f"Its gold value {excerpt(pair.cells[self.gold])} is not a number. Give a number, yes or no."

    def _error(self, row: Row, choices: Sequence[tuple[str, str]]) -> str:
        cells = row.cells[self.first], row.cells[self.second]
        if row.problem and not self.ragged:
            return row.problem
        if row.missing and any(number(cell) is not None for cell in cells):
            return f"Row {row.line} has too few cells, and a number where a sentence belongs. Add the missing cell."
        if self.table.languages and not cells[1].strip():
            return f"Segment {excerpt(row.cells[0])} has no translation. Translate it."
        most = MAX_CHOICES if self.takes_lists else 1
        if problem := cell_problem(row.line, cells[0], most) or cell_problem(row.line, cells[1], most):
            return problem
        if len(choices) > most:
            return f"Row {row.line} lists texts on both sides that make over {most} pairs. Shorten the lists."
        try:
            for a, b in choices:
                (check_documents if self.holds_documents else check_pair)(a, b)
        except InputError as error:
            return str(error)
        return ""


def read_pairs(
    origin: Origin,
    columns: Sequence[str] | None = None,
    gold: str | None = None,
    header: bool | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> PairFile:
    """``columns`` and ``gold`` are names, or numbers from 1. Raises UnclearColumns if the user has to give them."""
    wanted = [*(columns or ()), *([gold] if gold else ())]
    return pairs_of(open_pair_table(origin, header, sheet, wanted, encoding=encoding), columns, gold)


def open_pair_table(
    origin: Origin,
    header: bool | None = None,
    sheet: str | None = None,
    wanted: Sequence[str] = (),
    ratings: Source | None = None,
    encoding: str | None = None,
) -> Table:
    """Like ``open_table``, but it knows the STS layout. ``ratings`` is the .gs file of an uploaded .input file."""
    if isinstance(origin, Source):
        subsets = (
            [(source_of(origin, encoding), ratings and source_of(ratings, encoding))]
            if sts.is_input(origin.name)
            else []
        )
    else:
        try:
            subsets = sts.subsets_at(Path(origin), encoding)
        except (OSError, ValueError):
            subsets = []
    if subsets:
        return sts.sts_table(Path(origin.name if isinstance(origin, Source) else origin).name or ".", subsets)
    if folder := folder_of(origin):
        inside = sorted(path.name for path in folder.iterdir() if not path.name.startswith("."))
        raise InputError(
            f"{folder} is a folder without STS files (*.input.NAME.txt). Name one of the things in it: "
            f"{', '.join(inside[:12]) or 'it is empty'}."
        )
    table = open_table(origin, header, sheet, wanted, encoding)
    return lines_table(table.text, header) if table.text and not wanted and table.is_running_text() else table


def _has_sentences(table: Table) -> bool:
    paired = column_names.paired_columns(table.columns)
    return len(table.text_columns()) > 1 or any(table.values(a) and table.values(b) for a, b in paired)


def pairs_of(
    table: Table, columns: Sequence[str] | None = None, gold: str | None = None, keeps_nested: bool = False
) -> PairFile:
    if not table.count:
        raise InputError(f"{table.name} has a header but no rows. Add at least one pair of sentences.")
    # Dotted columns join in only where they are needed, so that other exports keep the columns that they came with.
    named = {table.column(name) for name in (*(columns or ()), *([gold] if gold else ()))}
    if (
        table.nested
        and not keeps_nested
        and named.isdisjoint(table.nested)
        and (columns or _has_sentences(table.without_nested()))
    ):
        table = table.without_nested()
    columns = columns or (table.languages and ("source", "target"))
    first, second = map(table.column, columns) if columns else pair_columns.sentence_columns(table)
    if first == second:
        raise InputError("Both sentences would come from the same column. Name two different columns.")
    candidates = (
        [table.column(gold)]
        if gold
        else []
        if table.languages
        else pair_columns.gold_candidates(table, (first, second))
    )
    chosen = candidates[0] if len(candidates) == 1 else None
    ragged = pair_columns.is_sts_benchmark(table)
    if not table.has_header:
        roles = {chosen: "score", first: "sentence1", second: "sentence2"}
        table = replace(table, columns=distinct_names([roles.get(i, "") for i in range(len(table.columns))]))
    guessed = (
        chosen is not None
        and not gold
        and not set(column_names.words_of(table.columns[chosen])) & column_names.GOLD_WORDS
    )
    identifier = pair_columns.id_column(table, (first, second, chosen))
    return PairFile(table, first, second, chosen, identifier, tuple(candidates), ragged, guessed)
