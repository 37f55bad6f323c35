"""Where the meaning check contradicts a file's yes-or-no labels."""

from collections.abc import Sequence
from typing import NamedTuple

from synwmd_core.datasets.scored.dataset import Scored, ScoredDataset

CHECK_DISAGREES = "Check against label first"
"""The title of that order of the rows."""


class CheckAgainstLabels(NamedTuple):
    rows: Sequence[Scored]
    """Those that it contradicts, the surest first. "Unsure" contradicts nothing."""
    labelled_yes: int
    labelled_no: int
    unsure: int

    @property
    def flagged(self) -> int:
        return sum(row.pair.gold == 1 for row in self.rows)

    @property
    def missed(self) -> int:
        return len(self.rows) - self.flagged


def contradiction(row: Scored) -> float | None:
    """How surely the check contradicts the row's label, from 0 to 1. None if it does not."""
    meaning = row.score.meaning
    if meaning is None or row.pair.gold is None or meaning.relation == "unsure":
        return None
    is_same = meaning.relation == "same"
    if is_same == (row.pair.gold == 1):
        return None
    return meaning.same if is_same else 1 - meaning.same


def check_against_labels(dataset: ScoredDataset) -> CheckAgainstLabels | None:
    """None unless the gold values are labels, and the meaning was checked."""
    judged = [row for row in dataset.rated if row.score.meaning]
    if not (judged and dataset.evaluation and dataset.evaluation.decisions):
        return None
    contradicted = [row for row in judged if contradiction(row) is not None]
    yes = sum(row.pair.gold == 1 for row in judged)
    return CheckAgainstLabels(
        rows=sorted(contradicted, key=lambda row: -(contradiction(row) or 0)),
        labelled_yes=yes,
        labelled_no=len(judged) - yes,
        unsure=sum(row.score.relation == "unsure" for row in judged),
    )
