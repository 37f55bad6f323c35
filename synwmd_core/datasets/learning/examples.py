"""Labelled pairs to learn from, and the check's signals for them."""

from collections.abc import Iterable, MutableMapping, Sequence
from typing import NamedTuple

from synwmd_core.datasets.files.pairs import PairFile
from synwmd_core.errors import InputError
from synwmd_core.pairs.meaning.options import MeaningOptions
from synwmd_core.pairs.rating.team_head import Signals
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.support import progress
from synwmd_core.tables.cells import LeftOut, number

MAX_EXAMPLES = 10_000
SAME_RATING = 4.0
"""On 0 to 5: "The same, apart from minor details"."""
_BATCH = 16

Texts = tuple[str, str]


class Example(NamedTuple):
    a: str
    b: str
    is_same: bool


def examples_in(file: PairFile, same: Sequence[str], notes: list[str]) -> list[Example]:
    """``same`` holds the labels that mean the same, or the lowest such rating. By default that is 1, yes or "same"."""
    column = file.require_gold()
    left_out = LeftOut()
    rows = []
    for pair in file:
        if pair.error or not pair.cells[column].strip():
            left_out.add(pair.line, pair.error or "It has no label.")
        else:
            rows.append((pair, pair.cells[column].strip().casefold()))
    notes += left_out.notes(file.table.name)
    ratings = [pair.gold for pair, _ in rows if pair.gold is not None]
    lowest = number(same[0]) if len(same) == 1 else None
    if len(ratings) == len(rows) and (lowest is not None or not same):
        if lowest is None:
            lowest = _usual_lowest_same(ratings, notes)
        return [Example(pair.a, pair.b, rating >= lowest) for (pair, _), rating in zip(rows, ratings, strict=True)]
    labels = {label for _, label in rows}
    wanted = {label.strip().casefold() for label in same} or {"same"}
    if not wanted <= labels:
        listed = ", ".join(sorted(labels)[:10])[:200]
        raise InputError(f"It is not clear which labels mean the same. Name them with --same, from: {listed}.")
    return [Example(pair.a, pair.b, label in wanted) for pair, label in rows]


def _usual_lowest_same(ratings: Sequence[float], notes: list[str]) -> float:
    """The lowest rating that means the same, where the user gave none."""
    if set(ratings) <= {0, 1}:
        return 1
    if not 0 <= min(ratings) <= SAME_RATING <= max(ratings) <= 5:
        raise InputError("The ratings are not on 0 to 5. Give the lowest that means the same, with --same.")
    notes.append(f"Ratings of {SAME_RATING:g} and more count as the same meaning. --same gives another.")
    return SAME_RATING


def distinct(examples: Iterable[Example], notes: list[str]) -> list[Example]:
    """Each pair once, in whichever order its texts come. A pair that stood in two folds would flatter the result."""
    found: dict[frozenset[str], list[Example]] = {}
    for example in examples:
        found.setdefault(frozenset((example.a, example.b)), []).append(example)
    kept = [copies[0] for copies in found.values() if len({example.is_same for example in copies}) == 1]
    if len(kept) < len(found):
        notes.append(f"Left out, since they are labelled both ways: {len(found) - len(kept):,} of the pairs.")
    if len(kept) > MAX_EXAMPLES:
        raise InputError(f"There are {len(kept):,} labelled pairs, and the limit is {MAX_EXAMPLES:,}. Give a sample.")
    return kept


def signals_of(
    pairs: Sequence[Texts], scorer: Scorer, options: MeaningOptions, known: MutableMapping[Texts, Signals]
) -> list[Signals]:
    """Only pairs that are not ``known`` are checked, and they are added to it."""
    missing = [texts for texts in pairs if texts not in known]
    with progress.task("Checking the meaning", len(missing), unit=" pairs") as advance:
        for first in range(0, len(missing), _BATCH):
            batch = missing[first : first + _BATCH]
            sentences = scorer.analyse([text for texts in batch for text in texts])
            for texts, a, b in zip(batch, sentences[::2], sentences[1::2], strict=True):
                known[texts] = scorer.judge(options).signals(a, b)
                advance(1)
    return [known[texts] for texts in pairs]
