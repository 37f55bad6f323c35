"""Filtering and sorting the rows of a scored dataset."""

from collections.abc import Callable
from typing import NamedTuple

from synwmd_core.datasets.scored import Scored, ScoredDataset

SortKey = Callable[[Scored], float | str | None]


class Order(NamedTuple):
    key: SortKey
    """None for a row without such a value; those come last."""
    descending: bool = False


def orders(dataset: ScoredDataset) -> dict[str, Order]:
    """The ways to sort this dataset, by title."""

    def size_in(gaps: dict[int, float]) -> SortKey:
        return lambda row: abs(gaps[row.place]) if row.place in gaps else None

    found = {
        "File order": Order(lambda row: row.place),
        "Most similar first": Order(lambda row: row.score.similarity, True),
        "Least similar first": Order(lambda row: row.score.similarity),
    }
    if dataset.evaluation:
        found |= {
            "Furthest from gold first": Order(size_in(dataset.gold_gaps), True),
            "Highest gold first": Order(lambda row: row.pair.gold, True),
            "Lowest gold first": Order(lambda row: row.pair.gold),
        }
    found |= {
        "Methods disagree most": Order(size_in(dataset.rival_gaps), True),
        "Sentence A, from A to Z": Order(lambda row: row.pair.a.casefold()),
        "Sentence B, from A to Z": Order(lambda row: row.pair.b.casefold()),
    }
    if len(dataset.scored) < len(dataset.rows):
        found["Rows without a score first"] = Order(lambda row: row.place if row.score.error else None)
    return found


def browse(
    dataset: ScoredDataset, order: Order, containing: str = "", span: tuple[float, float] = (0, 1)
) -> list[Scored]:
    """Rows with ``containing`` in any cell, in any case. Rows without a score stay until the span is narrowed."""
    wanted, (low, high) = containing.strip().casefold(), span
    rows = [
        row
        for row in dataset.rows
        if (span == (0, 1) or (row.score.similarity is not None and low <= row.score.similarity <= high))
        and (not wanted or any(wanted in cell.casefold() for cell in row.pair.cells))
    ]
    keyed = [(key, row) for row in rows if (key := order.key(row)) is not None]
    keyed.sort(key=lambda item: item[0], reverse=order.descending)
    return [row for _, row in keyed] + [row for row in rows if order.key(row) is None]
