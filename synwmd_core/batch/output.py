"""A file's rows with their scores added, as ``score`` and the Dataset page write them."""

from collections.abc import Callable, Mapping

from synwmd_core.batch.pairs import PairScore, Wanted
from synwmd_core.files.pair_columns import ADDED_COLUMNS
from synwmd_core.files.pairs import Pair, PairFile
from synwmd_core.files.tables.cells import texts_in, typed_if_number
from synwmd_core.files.tables.writing import Value

Extras = Mapping[str, Callable[[Pair, PairScore], Value]]
"""The columns after the usual four."""


def extra_columns(file: PairFile, wanted: Wanted) -> Extras:
    extras: dict[str, Callable[[Pair, PairScore], Value]] = {}
    if any(pair.choices for pair in file):
        extras["best_reference"] = lambda pair, _: _best_reference(file, pair)
    if wanted.documents:
        extras["support"] = lambda _, score: score.support
        extras["coverage"] = lambda _, score: score.coverage
    elif wanted.meaning:
        extras["relation"] = lambda _, score: score.relation
        extras["same_meaning"] = lambda _, score: score.same_meaning
    if wanted.meaning or wanted.reasons:
        extras["reason"] = lambda _, score: score.reason
    if wanted.reasons:
        extras["warnings"] = lambda _, score: " ".join(score.warnings) or None
    return extras


def _best_reference(file: PairFile, pair: Pair) -> str | None:
    sides = ((file.first, pair.a), (file.second, pair.b))
    listed = [text for column, text in sides if texts_in(pair.cells[column]) != (pair.cells[column],)]
    return None if pair.error else " | ".join(listed) or None


def result_columns(file: PairFile, extras: Extras) -> list[str]:
    """An input column that has the name of an added one is kept as ``input_NAME``."""
    added = [*ADDED_COLUMNS, *extras]
    taken = {name.casefold() for name in (*file.table.columns, *added)}
    columns = []
    for name in file.table.columns:
        # In any case, because spreadsheets and databases take Rating and rating for one column.
        if name.casefold() in added:
            while name.casefold() in taken:
                name = f"input_{name}"
            taken.add(name.casefold())
        columns.append(name)
    return [*columns, *added]


def result_row(file: PairFile, pair: Pair, score: PairScore, extras: Extras) -> list[Value]:
    cells: list[Value] = [*pair.cells]
    if file.gold is not None:
        cells[file.gold] = typed_if_number(pair.cells[file.gold])
    return [*cells, *score, *(value_of(pair, score) for value_of in extras.values())]
