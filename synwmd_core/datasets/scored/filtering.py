"""Filtering and sorting the rows of a scored dataset."""

import re
from collections.abc import Callable, Collection
from typing import NamedTuple

from synwmd_core.datasets.scored.dataset import Scored, ScoredDataset
from synwmd_core.datasets.scored.disagreements import CHECK_DISAGREES, check_against_labels, contradiction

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
        "Most similar first": Order(lambda row: row.score.similarity, descending=True),
        "Least similar first": Order(lambda row: row.score.similarity),
    }
    if dataset.evaluation:
        found |= {
            "Furthest from gold first": Order(size_in(dataset.gold_gaps), descending=True),
            "Highest gold first": Order(lambda row: row.pair.gold, descending=True),
            "Lowest gold first": Order(lambda row: row.pair.gold),
        }
    if dataset.wanted.documents:
        found["Least supported first"] = Order(lambda row: row.score.support)
        found["Least covered first"] = Order(lambda row: row.score.coverage)
    else:
        found["Methods disagree most"] = Order(size_in(dataset.rival_gaps), descending=True)
        if dataset.wanted.meaning:
            found["Surest change of meaning first"] = Order(lambda row: row.score.same_meaning)
        if check_against_labels(dataset):
            found[CHECK_DISAGREES] = Order(contradiction, descending=True)
    found |= {
        "Sentence A, from A to Z": Order(lambda row: row.pair.a.casefold()),
        "Sentence B, from A to Z": Order(lambda row: row.pair.b.casefold()),
    }
    if len(dataset.scored) < len(dataset.rows):
        found["Rows without a score first"] = Order(lambda row: row.place if row.score.error else None)
    return found


def _has_words(wanted: str) -> Callable[[str], object]:
    """Whole words, where the script has spaces between them: "man" is not in "woman"."""
    start = r"(?<!\w)" if _is_spaced(wanted[:1]) else ""
    end = r"(?!\w)" if _is_spaced(wanted[-1:]) else ""
    return re.compile(start + r"\s+".join(map(re.escape, wanted.split())) + end, re.IGNORECASE).search


def _is_spaced(character: str) -> bool:
    """Whether it is a letter or digit of a script that puts spaces between words. Thai is the first that does not."""
    return character.isalnum() and character < "\u0e00"


def browse(
    dataset: ScoredDataset,
    order: Order,
    containing: str = "",
    span: tuple[float, float] = (0, 1),
    relations: Collection[str] = (),
    kinds: Collection[str] = (),
) -> list[Scored]:
    """Rows with the words ``containing`` in any cell. Rows without a score stay until the span is narrowed."""
    has_words = _has_words(containing.strip())
    low, high = span

    def is_shown(row: Scored) -> bool:
        score = row.score
        if span != (0, 1) and not (score.similarity is not None and low <= score.similarity <= high):
            return False
        if relations and score.relation not in relations:
            return False
        if kinds and not (score.meaning and any(change.kind in kinds for change in score.meaning.material)):
            return False
        return any(map(has_words, row.pair.cells))

    rows = [row for row in dataset.rows if is_shown(row)]
    keyed = [(key, row) for row in rows if (key := order.key(row)) is not None]
    keyed.sort(key=lambda item: item[0], reverse=order.descending)
    return [row for _, row in keyed] + [row for row in rows if order.key(row) is None]
