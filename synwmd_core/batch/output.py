"""A file's rows with their scores added, as ``score`` and the Dataset page write them."""

from synwmd_core.batch.pairs import PairScore
from synwmd_core.files.pair_columns import ADDED_COLUMNS
from synwmd_core.files.pairs import Pair, PairFile
from synwmd_core.files.tables.cells import typed_if_number
from synwmd_core.files.tables.writing import Value


def result_columns(file: PairFile) -> list[str]:
    """An input column that has the name of an added one is kept as ``input_NAME``."""
    taken = {name.casefold() for name in (*file.table.columns, *ADDED_COLUMNS)}
    columns = []
    for name in file.table.columns:
        # In any case, because spreadsheets and databases take Rating and rating for one column.
        if name.casefold() in ADDED_COLUMNS:
            while name.casefold() in taken:
                name = f"input_{name}"
            taken.add(name.casefold())
        columns.append(name)
    return [*columns, *ADDED_COLUMNS]


def result_row(file: PairFile, pair: Pair, score: PairScore) -> list[Value]:
    cells: list[Value] = [*pair.cells]
    if file.gold is not None:
        cells[file.gold] = typed_if_number(pair.cells[file.gold])
    return [*cells, *score]
