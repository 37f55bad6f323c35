"""A file's rows with their scores added, as ``score`` and the Dataset page write them."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from operator import attrgetter
from typing import Any

from synwmd_core.datasets.batch.pair_score import PairScore
from synwmd_core.datasets.batch.pairs import Wanted
from synwmd_core.datasets.files.pair_columns import ADDED_COLUMNS
from synwmd_core.datasets.files.pairs import Pair, PairFile
from synwmd_core.tables.cells import texts_in, typed_if_number
from synwmd_core.tables.parquet import Original
from synwmd_core.tables.writing import Value

Extras = Mapping[str, Callable[[Pair, PairScore], Value]]
"""The columns after the usual four."""


def extra_columns(file: PairFile, wanted: Wanted) -> Extras:
    extras: dict[str, Callable[[Pair, PairScore], Value]] = {}
    if any(pair.choices for pair in file):
        extras["best_reference"] = lambda pair, score: None if score.error else _best_reference(file, pair)
    for name, value_of in wanted_columns(wanted).items():
        extras[name] = partial(_of_score, value_of)
    return extras


def _of_score(value_of: Callable[[PairScore], Value], _: Pair, score: PairScore) -> Value:
    return value_of(score)


def wanted_columns(wanted: Wanted) -> dict[str, Callable[[PairScore], Value]]:
    """The columns that were asked for beyond the usual four, each with what reads its value from a score."""
    if wanted.one_way:
        names = ["grounded", "refused", "support"]
    elif wanted.documents:
        names = ["support", "coverage"]
    elif wanted.meaning:
        names = ["relation", "same_meaning"]
    else:
        names = []
    if wanted.meaning or wanted.reasons:
        names.append("reason")
    columns: dict[str, Callable[[PairScore], Value]] = {name: attrgetter(name) for name in names}
    if wanted.reasons:
        columns["warnings"] = lambda score: " ".join(score.warnings) or None
    return columns


def _best_reference(file: PairFile, pair: Pair) -> str | None:
    """The text that counted, from each of the two cells that lists several."""
    sides = ((file.first, pair.a), (file.second, pair.b))
    listed = [text for column, text in sides if texts_in(pair.cells[column]) != (pair.cells[column],)]
    return " | ".join(listed) or None


def result_columns(file: PairFile, extras: Extras) -> list[str]:
    added = [*ADDED_COLUMNS, *extras]
    return [*free_names(file.table.columns, added), *added]


def original_of(file: PairFile, extras: Extras) -> Original | None:
    """For a Parquet file: what the writer needs in order to copy its columns unchanged."""
    table = file.table
    if not table.parquet:
        return None
    renamed = partial(free_names, added=[*ADDED_COLUMNS, *extras])
    return Original(table.parquet, width=len(table.columns) - len(table.nested), renamed=renamed)


def free_names(names: Sequence[Any], added: Sequence[str]) -> list[Any]:
    """An input column that has the name of an added one is kept as ``input_NAME``."""
    taken = {str(name).casefold() for name in (*names, *added)}
    columns = []
    for name in names:
        # In any case, because spreadsheets and databases take Rating and rating for one column.
        if str(name).casefold() in added:
            while name.casefold() in taken:
                name = f"input_{name}"
            taken.add(name.casefold())
        columns.append(name)
    return columns


def result_row(file: PairFile, pair: Pair, score: PairScore, extras: Extras) -> list[Value]:
    cells: list[Value] = [*pair.cells]
    if file.gold is not None:
        cells[file.gold] = typed_if_number(pair.cells[file.gold])
    return [*cells, *score, *(value_of(pair, score) for value_of in extras.values())]
