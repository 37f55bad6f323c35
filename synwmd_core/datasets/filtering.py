"""Filtering and sorting the rows of a survey."""

from collections.abc import Callable
from typing import NamedTuple

from synwmd_core.datasets.scored import Scored, Survey

SortKey = Callable[[Scored], float | str | None]


class Order(NamedTuple):
    key: SortKey
    """None for a row without such a value; those come last."""
    descending: bool = False


def orders(survey: Survey) -> dict[str, Order]:
    """The ways to sort this survey, by title."""

    def size_in(gaps: dict[int, float]) -> SortKey:
        return lambda row: abs(gaps[row.place]) if row.place in gaps else None

    found = {
        "File order": Order(lambda row: row.place),
        "Most similar first": Order(lambda row: row.score.similarity, True),
        "Least similar first": Order(lambda row: row.score.similarity),
    }
    if survey.evaluation:
        found |= {
            "Furthest from gold first": Order(size_in(survey.gold_gaps), True),
            "Highest gold first": Order(lambda row: row.pair.gold, True),
            "Lowest gold first": Order(lambda row: row.pair.gold),
        }
    found |= {
        "Methods disagree most": Order(size_in(survey.rival_gaps), True),
        "Sentence A, from A to Z": Order(lambda row: row.pair.a.casefold()),
        "Sentence B, from A to Z": Order(lambda row: row.pair.b.casefold()),
    }
    if len(survey.scored) < len(survey.rows):
        found["Rows without a score first"] = Order(lambda row: row.place if row.score.error else None)
    return found


def browse(survey: Survey, order: Order, containing: str = "", span: tuple[float, float] = (0, 1)) -> list[Scored]:
    """Rows with ``containing`` in any cell, in any case. Rows without a score stay until the span is narrowed."""
    wanted, (low, high) = containing.strip().casefold(), span
    rows = [
        row
        for row in survey.rows
        if (span == (0, 1) or (row.score.similarity is not None and low <= row.score.similarity <= high))
        and (not wanted or any(wanted in cell.casefold() for cell in row.pair.cells))
    ]
    keyed = [(key, row) for row in rows if (key := order.key(row)) is not None]
    keyed.sort(key=lambda item: item[0], reverse=order.descending)
    return [row for _, row in keyed] + [row for row in rows if order.key(row) is None]
