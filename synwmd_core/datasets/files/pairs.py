"""Sentence pairs from a file or an STS folder."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product
from pathlib import Path
from typing import NamedTuple

from synwmd_core.datasets.files import pair_columns, sts
from synwmd_core.datasets.files.answer_columns import check_question_is_no_sentence
from synwmd_core.datasets.files.columns import Basis, Choice, choose, require, unclear
from synwmd_core.documents.answers.records import Answered
from synwmd_core.documents.limits import check_documents
from synwmd_core.errors import InputError
from synwmd_core.settings import Settings
from synwmd_core.support.wording import first_of
from synwmd_core.tables import column_names
from synwmd_core.tables.cells import Row, cell_problem, excerpt, number, texts_in
from synwmd_core.tables.reading import Table, distinct_names, lines_table, open_table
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
    context: str = ""
    """In a translators' file: what it says of the string's use."""


@dataclass(frozen=True)
class PairFile:
    """Iterate over it, as often as needed, for one Pair for each row with content."""

    table: Table
    first: int
    second: int
    gold: int | None
    id: int | None
    gold_choice: Choice
    """How ``gold`` was chosen, or why none was."""
    ragged: bool = False
    """Whether extra cells in some rows belong to the format."""
    holds_documents: bool = False
    set_aside: tuple[int, ...] = ()
    """The columns that the user named for another purpose."""
    takes_lists: bool = False
    """Whether its reader picks among ``Pair.choices``. For the others such a row is an error."""

    @property
    def gold_candidates(self) -> tuple[int, ...]:
        """The columns that could be the gold value. It is clear if there is exactly one."""
        return self.gold_choice.candidates

    @property
    def notes(self) -> tuple[str, ...]:
        """What to tell the user: the table's notes, and one on the gold column if that was guessed or passed over."""
        note = self._gold_note()
        return (*self.table.notes, note) if note else self.table.notes

    @property
    def columns_taken(self) -> str:
        """Tells the user which two columns are compared. Empty if the file has no other texts."""
        others = "" if self.table.languages or self.ragged else self._other_texts(self.first, self.second)
        if not others:
            return ""
        names = self.table.columns
        return f"Comparing {excerpt(names[self.first])} with {excerpt(names[self.second])}.{others}"

    def _other_texts(self, *taken: int | None) -> str:
        used = (*taken, *self.set_aside)
        others = [excerpt(self.table.columns[column]) for column in self.table.text_columns() if column not in used]
        return f" Not used: {first_of(others, most=6)}." if others else ""

    def _gold_note(self) -> str:
        table = self.table
        if self.gold is not None:
            if table.has_header and self.gold_choice.basis is Basis.CONTENT:
                return f"The column {excerpt(table.columns[self.gold])} is taken for the gold value."
            return ""
        named_like_gold = [name for name in table.columns if column_names.squeezed(name) in column_names.GOLD_WORDS]
        if self.gold_candidates or not named_like_gold:
            return ""
        name = named_like_gold[0]
        values = table.values(table.columns.index(name))
        if not values:
            return ""
        return f"The column {excerpt(name)} is no gold value: {excerpt(values[0])} is not a number, yes or no."

    def __len__(self) -> int:
        return self.table.count

    def __iter__(self) -> Iterator[Pair]:
        for row in self.table.rows():
            compared = row.read_as or row.cells
            cell_a, cell_b = compared[self.first], compared[self.second]
            combinations = product(texts_in(cell_a) or (), texts_in(cell_b) or ())
            choices = tuple(islice(combinations, MAX_CHOICES + 1))
            a, b = choices[0] if choices else (str(cell_a), str(cell_b))
            error = self._error(row, choices)
            yield Pair(
                line=row.line,
                a=a,
                b=b,
                gold=self._gold_of(row),
                id=self._id_of(row),
                cells=row.cells,
                error=error,
                choices=choices if len(choices) > 1 and not error else (),
                context=str(row.cells[self.table.columns.index("context")]) if self.table.languages else "",
            )

    def _gold_of(self, row: Row) -> float | None:
        return None if self.gold is None else pair_columns.gold_value(row.cells[self.gold])

    def _id_of(self, row: Row) -> str:
        return "" if self.id is None else str(row.cells[self.id].strip())

    def with_languages(self, settings: Settings) -> Settings:
        """The settings with the languages that a translator's file states, unless they name some already."""
        if settings.language or not self.table.languages:
            return settings
        if not all(self.table.languages):
            raise InputError(f"{self.table.name} does not state both its languages. Name them, as in --language en,de.")
        codes = (language_named(code).code for code in self.table.languages)
        return settings.updated({"language": language_setting(*codes)})

    def require_gold(self) -> int:
        """The gold column, for commands that cannot do without."""
        if self.gold is None:
            raise unclear(self.table, pair_columns.GOLD, self.gold_choice)
        return self.gold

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
        most = MAX_CHOICES if self.takes_lists else 1
        if problem := cell_problem(row.line, cells[0], most) or cell_problem(row.line, cells[1], most):
            return problem
        if len(choices) > most:
            return f"Row {row.line} lists texts on both sides that make over {most} pairs. Shorten the lists."
        check = check_documents if self.holds_documents else check_pair
        try:
            for a, b in choices:
                check(a, b)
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
    language: str | None = None,
) -> PairFile:
    """``columns`` and ``gold`` are names, or numbers from 1. Raises UnclearColumns if the user has to give them."""
    table = open_pair_table(
        origin, header, sheet, wanted=_all_named(columns, gold), encoding=encoding, language=language
    )
    return pairs_of(table, columns, gold)


def _all_named(columns: Sequence[str] | None, gold: str | None) -> list[str]:
    names = list(columns or ())
    if gold:
        names.append(gold)
    return names


def open_pair_table(
    origin: Origin,
    header: bool | None = None,
    sheet: str | None = None,
    wanted: Sequence[str] = (),
    ratings: Source | None = None,
    encoding: str | None = None,
    language: str | None = None,
) -> Table:
    """Like ``open_table``, but it knows the STS layout. ``ratings`` is the .gs file of an uploaded .input file."""
    if subsets := _sts_subsets(origin, ratings, encoding):
        path = Path(origin.name if isinstance(origin, Source) else origin)
        return sts.sts_table(path.name or ".", subsets)
    if folder := folder_of(origin):
        inside = sorted(path.name for path in folder.iterdir() if not path.name.startswith("."))
        raise InputError(
            f"{folder} is a folder without STS files (*.input.NAME.txt). Name one of the things in it: "
            f"{', '.join(inside[:12]) or 'it is empty'}."
        )
    table = open_table(origin, header=header, sheet=sheet, wanted=wanted, encoding=encoding, language=language)
    if table.text and not wanted and table.is_running_text():
        return lines_table(table.text, header)
    return table


def _sts_subsets(origin: Origin, ratings: Source | None, encoding: str | None) -> list[sts.Subset]:
    """Empty unless the file or folder is in the STS layout."""
    if not isinstance(origin, Source):
        try:
            return sts.subsets_at(Path(origin), encoding)
        except (OSError, ValueError):
            return []
    if not sts.is_input(origin.name):
        return []
    return [(source_of(origin, encoding), source_of(ratings, encoding) if ratings else None)]


def _has_sentences(table: Table) -> bool:
    paired = column_names.paired_columns(table.columns)
    return len(table.text_columns()) > 1 or any(table.values(a) and table.values(b) for a, b in paired)


def pairs_of(
    table: Table,
    columns: Sequence[str] | None = None,
    gold: str | None = None,
    keeps_nested: bool = False,
    others: Sequence[str] = (),
) -> PairFile:
    """Choose the table's columns. Raises UnclearColumns if the user has to name those of the sentences.

    Args:
        table: From ``open_pair_table``.
        columns: The user's choice for the two sentences, as names or as numbers from 1.
        gold: The user's choice for the gold value.
        keeps_nested: Keep the columns with dotted names, even if none of them is used here.
        others: Columns that the user named for another purpose. None of them is guessed to be the gold value.
    """
    if not table.count:
        raise InputError(f"{table.name} has a header but no rows. Add at least one pair of sentences.")
    # Dotted columns join in only where they are needed, so that other exports keep the columns that they came with.
    set_aside = [table.column(name) for name in others]
    named = {*set_aside, *(table.column(name) for name in _all_named(columns, gold))}
    whole = table
    if table.nested and not keeps_nested and named.isdisjoint(table.nested):
        flat = table.without_nested()
        if columns or _has_sentences(flat):
            table = flat
    if not columns:
        check_question_is_no_sentence(whole, choose(table, pair_columns.SENTENCE_PAIR).columns)
    first, second = require(table, pair_columns.SENTENCE_PAIR, named=columns).columns
    if first == second:
        raise InputError("Both sentences would come from the same column. Name two different columns.")
    gold_choice = choose(table, pair_columns.GOLD, named=[gold] if gold else None, taken=(first, second, *set_aside))
    if not table.has_header:
        titles = {gold_choice.column: "score", first: "sentence1", second: "sentence2"}
        table = replace(table, columns=distinct_names([titles.get(column, "") for column in range(len(table.columns))]))
    id_choice = choose(table, pair_columns.ID, taken=(first, second, gold_choice.column))
    return PairFile(
        table=table,
        first=first,
        second=second,
        gold=gold_choice.column,
        id=id_choice.column,
        gold_choice=gold_choice,
        ragged=pair_columns.is_sts_benchmark(table),
        set_aside=tuple(set_aside),
    )
