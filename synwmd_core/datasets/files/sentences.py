"""Single sentences for search and corpora: one a line, or from a table's columns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from synwmd_core.datasets.files import pair_columns, sts
from synwmd_core.datasets.files.columns import Basis, IfSeveral, Role, Rule, choose, name_has, require, usual_wording
from synwmd_core.datasets.files.pairs import open_pair_table
from synwmd_core.errors import InputError
from synwmd_core.tables import column_names
from synwmd_core.tables.cells import Formula, Row, cell_problem, texts_in
from synwmd_core.tables.decoding import Text
from synwmd_core.tables.delimited import NO_SEPARATOR, Dialect, find_dialect
from synwmd_core.tables.json_rows import looks_like_json
from synwmd_core.tables.reading import Table, delimited_table, is_binary_table, lines_table, open_table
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
        allows_extra_cells = pair_columns.is_sts_benchmark(self.table)
        for row in self.table.rows():
            if allows_extra_cells:
                row = row._replace(problem="")
            filled = [row.cells[column] for column in self.columns if row.cells[column].strip()]
            # A row without any gives one empty sentence, so that it is reported.
            for cell in filled or [""]:
                listed = None if isinstance(cell, Formula) else texts_in(cell)
                for text in listed or [cell]:
                    yield NumberedSentence(row.line, text.strip(), sentence_error(row, text))


def sentence_error(row: Row, text: str) -> str:
    """Why this text of the row cannot be used; empty if it can."""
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
    table = open_sentence_table(origin, header=header, sheet=sheet, wanted=columns or (), encoding=encoding)
    if not table.count:
        raise InputError(f"{table.name} has a header but no rows. Add at least one sentence.")
    return SentenceFile(table, require(table, _SENTENCES, named=columns).columns)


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
    """Whether the separator divides columns, and is not just the punctuation of a list of sentences."""
    whole_rows = [row for row in table.sample if not row.problem and not row.missing]
    is_even = len(whole_rows) >= 0.8 * len(table.sample)
    if dialect.separator == "\t":
        return is_even or table.has_header or pair_columns.is_sts_benchmark(table)
    if table.has_header and len(table.columns) > 1 and any(map(column_names.is_known, table.columns[: dialect.width])):
        return not table.columns[1].startswith("column") or is_even
    later_cells = [cell for row in table.sample for cell in row.cells[1:] if cell]
    after_a_space = [cell for cell in later_cells if cell.startswith(" ")]
    if dialect.padded or 2 * len(after_a_space) > len(later_cells):
        return False
    return source.suffix in (".csv", ".tsv") or (is_even and len(table.sample) > 2)


def _only_column(table: Table, free: list[int]) -> list[int]:
    return free if len(table.columns) == 1 else []


def _named_like_text(table: Table, free: list[int]) -> list[int]:
    return [
        column
        for column in free
        if name_has(table, column, column_names.TEXT_WORDS) and not name_has(table, column, column_names.ID_WORDS)
    ]


def _filled_like_text(table: Table, free: list[int]) -> list[int]:
    return table.text_columns()


def _both_of_a_pair(table: Table, free: list[int]) -> list[tuple[int, ...]]:
    if table.has_header and not column_names.paired_columns(table.columns):
        return []
    pair = choose(table, pair_columns.SENTENCE_PAIR).columns
    return [pair] if pair else []


def _not_numeric(table: Table, free: list[int]) -> list[int]:
    return [column for column in free if not table.is_numeric(column)]


_SENTENCES = Role(
    rules=(
        Rule(Basis.LAYOUT, _only_column),
        Rule(Basis.KNOWN_NAME, _named_like_text, IfSeveral.TRY_NEXT_RULE),
        Rule(Basis.CONTENT, _filled_like_text, IfSeveral.TRY_NEXT_RULE),
        Rule(Basis.CONTENT, _both_of_a_pair),
        Rule(Basis.CONTENT, _not_numeric),
    ),
    if_unclear=usual_wording("the sentences", "--columns"),
)
