"""Single sentences for search and corpora: one a line, or from a table's columns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from synwmd_core.datasets.files import pair_columns, sts
from synwmd_core.datasets.files.pairs import open_pair_table
from synwmd_core.errors import InputError
from synwmd_core.tables import column_names
from synwmd_core.tables.cells import Formula, Row, cell_problem, texts_in
from synwmd_core.tables.decoding import Text
from synwmd_core.tables.delimited import NO_SEPARATOR, Dialect, find_dialect
from synwmd_core.tables.json_rows import looks_like_json
from synwmd_core.tables.reading import Table, UnclearColumns, delimited_table, is_binary_table, lines_table, open_table
from synwmd_core.tables.sources import Origin, Source, folder_of, source_of
from synwmd_core.text.limits import check_sentence


class NumberedSentence(NamedTuple):
    line: int
    text: str
    error: str
    """Why it cannot be used; empty if it can."""


@dataclass(frozen=True)
class SentenceFile:
    """Iterate over it for one NumberedSentence for each filled cell of the chosen columns, repeats included."""

    table: Table
    columns: tuple[int, ...]

    @property
    def notes(self) -> tuple[str, ...]:
        return self.table.notes

    def __iter__(self) -> Iterator[NumberedSentence]:
        ragged = pair_columns.is_sts_benchmark(self.table)
        for row in self.table.rows():
            sound = row._replace(problem="") if ragged else row
            for cell in [row.cells[column] for column in self.columns if row.cells[column].strip()] or [""]:
                for text in (cell,) if isinstance(cell, Formula) else texts_in(cell) or (cell,):
                    yield NumberedSentence(row.line, text.strip(), sentence_error(sound, text))


def sentence_error(row: Row, text: str) -> str:
    try:
        check_sentence(text)
    except InputError as error:
        return row.problem or str(error)
    return row.problem or cell_problem(row.line, text)


def read_sentences(
    origin: Origin,
    columns: Sequence[str] | None = None,
    header: bool | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> SentenceFile:
    """A file of pairs gives both sentences of each. Raises UnclearColumns if the user has to name ``columns``."""
    table = open_sentence_table(origin, header, sheet, columns or (), encoding)
    if not table.count:
        raise InputError(f"{table.name} has a header but no rows. Add at least one sentence.")
    return SentenceFile(table, tuple(map(table.column, columns)) if columns else _text_columns(table))


def open_sentence_table(
    origin: Origin,
    header: bool | None = None,
    sheet: str | None = None,
    wanted: Sequence[str] = (),
    encoding: str | None = None,
) -> Table:
    """Like ``open_table``, but commas in running text do not make columns."""
    if folder_of(origin):
        return open_pair_table(origin, encoding=encoding)
    source = source_of(origin, encoding)
    if sts.is_input(source.name):
        return open_pair_table(source)
    if sheet is not None or is_binary_table(source) or looks_like_json(text := Text(source)):
        return open_table(source, header, sheet, wanted, texts=1)
    text.check_line_count()
    dialect = find_dialect(text, wanted)
    if dialect.separator != NO_SEPARATOR:
        table = delimited_table(text, dialect, header, wanted)
        if wanted or (_is_really_a_table(table, dialect, source) and not table.is_running_text()):
            return table
    return lines_table(text, header)


def _is_really_a_table(table: Table, dialect: Dialect, source: Source) -> bool:
    even = sum(not row.problem and not row.missing for row in table.sample) >= 0.8 * len(table.sample)
    if dialect.separator == "\t":
        return even or table.has_header or pair_columns.is_sts_benchmark(table)
    if table.has_header and len(table.columns) > 1 and any(map(column_names.is_known, table.columns[: dialect.width])):
        return not table.columns[1].startswith("column") or even
    later_cells = [cell for row in table.sample for cell in row.cells[1:] if cell]
    in_prose = dialect.padded or 2 * sum(cell.startswith(" ") for cell in later_cells) > len(later_cells)
    return not in_prose and (source.suffix in (".csv", ".tsv") or (even and len(table.sample) > 2))


def _text_columns(table: Table) -> tuple[int, ...]:
    if len(table.columns) == 1:
        return (0,)
    texts = table.text_columns()
    named = [
        column
        for column, name in enumerate(table.columns)
        if set(words := column_names.words_of(name)) & column_names.TEXT_WORDS
        and not set(words) & column_names.ID_WORDS
    ]
    if len(named) == 1:
        return (named[0],)
    if len(texts) == 1:
        return (texts[0],)
    if column_names.paired_columns(table.columns) or not table.has_header:
        try:
            return pair_columns.sentence_columns(table)
        except UnclearColumns:
            pass
    worded = [column for column in range(len(table.columns)) if not table.is_numeric(column)]
    if len(worded) == 1:
        return (worded[0],)
    raise UnclearColumns(
        f"It is not clear which columns of {table.name} hold the sentences.",
        f"Name them with --columns. The columns are: {table.listing()}.",
        table,
    )
