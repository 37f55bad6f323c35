"""How the Dataset page's file is read and which of its columns hold what, as frozen records; and the reading itself."""

from dataclasses import replace
from typing import NamedTuple

from synwmd_core.datasets.files.pairs import PairFile, open_pair_table, pairs_of
from synwmd_core.tables.reading import Table, open_table
from synwmd_core.tables.sources import Source

NO_GOLD = -1


class TableOptions(NamedTuple):
    """All that decides a file's table. None leaves the choice to the reader."""

    encoding: str | None = None
    sheet: str | None = None
    header: bool | None = None
    ratings: Source | None = None
    """The .gs file of an STS set."""


class Columns(NamedTuple):
    """The visitor's choice of columns. None leaves one to the reader, and ``NO_GOLD`` says that there is no gold."""

    a: int | None = None
    b: int | None = None
    gold: int | None = None


class Layout(NamedTuple):
    reading: TableOptions = TableOptions()
    columns: Columns = Columns()


class FileReader:
    """Remembers its last answers, so that a run reads nothing unless the layout has changed."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._tables: dict[TableOptions, Table] = {}
        self._files: dict[Layout, PairFile] = {}

    def table(self, reading: TableOptions) -> Table:
        """Raises UnclearSheet if the visitor has to choose one."""
        if (table := self._tables.get(reading)) is None:
            encoding, sheet, header, ratings = reading
            table = open_pair_table(self._source, header=header, sheet=sheet, ratings=ratings, encoding=encoding)
            if table.sheets and len(table.columns) == 1:
                # A list of sentences could be meant on sheets that hold no pairs.
                table = open_table(self._source, header=header, sheet=sheet, texts=1)
            self._tables = {reading: table}
        return table

    def pairs(self, layout: Layout) -> PairFile:
        """Raises UnclearColumns if the visitor has to choose them."""
        if (file := self._files.get(layout)) is None:
            file = _with_columns(self.table(layout.reading), layout.columns)
            self._files = {layout: file}
        return file


def _with_columns(table: Table, columns: Columns) -> PairFile:
    a, b, gold = columns
    sentences = None if a is None or b is None else [table.columns[a], table.columns[b]]
    gold_name = None if gold is None or gold == NO_GOLD else table.columns[gold]
    file = pairs_of(table, sentences, gold_name)
    return replace(file, gold=None if gold == NO_GOLD else file.gold, takes_lists=True)
