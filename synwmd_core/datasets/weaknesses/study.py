"""The error analysis of one file: its pairs, and each system's errors in the same groups."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from synwmd_core.datasets.evaluation.systems import System
from synwmd_core.datasets.files.pairs import Pair
from synwmd_core.datasets.weaknesses.analysis import ErrorAnalysis, analyse_errors
from synwmd_core.datasets.weaknesses.groups import groups_of
from synwmd_core.datasets.weaknesses.traits import Traits
from synwmd_core.tables.reading import Table


@dataclass(frozen=True, eq=False)
class ErrorStudy:
    pairs: Sequence[Pair]
    """Those with a gold value, and with a score from every system."""
    traits: Sequence[Traits]
    systems: Sequence[System]
    analyses: Sequence[ErrorAnalysis]
    """One for each system."""
    notes: Sequence[str]

    @property
    def rows(self) -> list[int]:
        return [pair.line for pair in self.pairs]


def study_errors(
    pairs: Sequence[Pair], traits: Sequence[Traits], systems: Sequence[System], table: Table, by: Sequence[int] = ()
) -> ErrorStudy:
    """``by`` are further columns of the table to group by."""
    columns = {table.columns[column]: [str(pair.cells[column]) for pair in pairs] for column in by}
    groups, notes = groups_of(traits, columns)
    gold = np.array([pair.gold for pair in pairs], float)
    analyses = [analyse_errors(system.scores, gold, groups) for system in systems]
    return ErrorStudy(pairs, traits, systems, analyses, notes)
