"""A whole file scored by two methods, and what stands out in it: the record behind the Dataset page."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.stats import rankdata

from synwmd_core.datasets.batch.pair_score import PairScore
from synwmd_core.datasets.batch.pairs import (
    NUMBERS_ONLY,
    Wanted,
)
from synwmd_core.datasets.batch.rows import RowNotes
from synwmd_core.datasets.evaluation.summary import Evaluation, evaluate
from synwmd_core.datasets.evaluation.systems import System, SystemResult, measure_systems
from synwmd_core.datasets.files.pairs import Pair, PairFile
from synwmd_core.datasets.weaknesses.study import ErrorStudy, study_errors
from synwmd_core.datasets.weaknesses.traits import Traits, lengths_alone
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.support.arrays import Floats
from synwmd_core.tables.cells import LeftOut


class Scored(NamedTuple):
    place: int
    """Among the file's rows, from 0."""
    pair: Pair
    score: PairScore
    rival: float | None
    """The second method's similarity."""
    traits: Traits | None = None
    """None for documents, and in a file that has no column for a gold value."""


class WordTotal(NamedTuple):
    word: str
    distance: float
    """Its shares of the corrected distance, summed over all pairs."""
    uses: int
    is_stop: bool


@dataclass(frozen=True, eq=False)
class ScoredDataset:
    file: PairFile
    scorer: Scorer
    rival: Scorer
    rows: Sequence[Scored]
    words: Sequence[WordTotal]
    """The heaviest first."""
    words_method: str
    """The transport method whose distance ``words`` divides."""
    evaluation: Evaluation | None
    notes: Sequence[str]
    wanted: Wanted = NUMBERS_ONLY
    both_against_gold: Sequence[SystemResult] = ()
    _studies: dict[tuple[str, ...], ErrorStudy] = field(default_factory=dict)
    """By the columns that they group by. No threshold acts on them, so ``at_threshold`` shares them."""

    @property
    def has_two_models(self) -> bool:
        return self.scorer.settings.method == self.rival.settings.method

    def title_of(self, scorer: Scorer) -> str:
        """Of the main or of the second scorer."""
        return f"{scorer.entry.title}, {scorer.model_title}" if self.has_two_models else scorer.entry.title

    @cached_property
    def scored(self) -> list[Scored]:
        return [row for row in self.rows if row.score.similarity is not None]

    @cached_property
    def rated(self) -> list[Scored]:
        return [row for row in self.scored if row.pair.gold is not None]

    @cached_property
    def studied(self) -> list[Scored]:
        """The rated rows that both methods scored."""
        return [row for row in self.rated if self.wanted.documents or row.rival is not None]

    @property
    def other_columns(self) -> list[str]:
        """The names of those that hold neither a sentence nor the gold value."""
        taken = (self.file.first, self.file.second, self.file.gold)
        return [name for column, name in enumerate(self.file.table.columns) if column not in taken]

    def _systems(self) -> list[System]:
        settings = self.scorer.settings
        main = System(self.title_of(self.scorer), similarities(self.studied), settings, settings.threshold)
        if self.wanted.documents:
            return [main]
        rival_scores = np.array([row.rival for row in self.studied], float)
        return [main, System(self.title_of(self.rival), rival_scores, self.rival.settings)]

    def error_study(self, by: Sequence[str]) -> ErrorStudy | None:
        """Of the ``studied`` rows, also grouped by the columns with these names. None without gold values."""
        if len(self.studied) < 2:
            return None
        if (study := self._studies.get(tuple(by))) is None:
            table = self.file.table
            pairs = [row.pair for row in self.studied]
            traits = [row.traits or lengths_alone(row.pair.a, row.pair.b) for row in self.studied]
            study = study_errors(pairs, traits, self._systems(), table, [table.columns.index(name) for name in by])
            self._studies[tuple(by)] = study
        return study

    @cached_property
    def gold_gaps(self) -> dict[int, float]:
        """By place: above 0 where the score is too high for the gold value, and below where it is too low.

        For ratings, the difference of the two percentiles, since the scales differ. For labels, how far a score
        lies on the wrong side of the threshold; pairs on the right side have no entry.
        """
        if self.evaluation is None:
            return {}
        if self.evaluation.decisions is None:
            return _percentile_gaps(self.rated, [row.pair.gold for row in self.rated])
        margins = similarities(self.rated) - self.evaluation.decisions.threshold
        gaps = {}
        for row, margin in zip(self.rated, margins.tolist(), strict=True):
            is_called_positive = margin >= 0
            is_positive = row.pair.gold == 1
            if is_called_positive != is_positive:
                gaps[row.place] = margin
        return gaps

    @cached_property
    def rival_gaps(self) -> dict[int, float]:
        """By place: the pair's percentile under the main method, less that under the second."""
        both = [row for row in self.scored if row.rival is not None]
        return _percentile_gaps(both, [row.rival for row in both])

    def at_threshold(self, threshold: float) -> "ScoredDataset":
        """The same scores, judged against the labels at another threshold."""
        scorer = self.scorer.varied(threshold=threshold)
        return replace(self, scorer=scorer, evaluation=_evaluation(self.rows, threshold))

    def with_gold_of(self, file: PairFile) -> "ScoredDataset":
        """The same scores against another column of the same rows."""
        rows = [
            row._replace(pair=pair._replace(a=row.pair.a, b=row.pair.b))
            for row, pair in zip(self.rows, file, strict=True)
        ]
        return replace(self, file=file, rows=rows, notes=notes_on(file, rows), _studies={}).against_gold()

    def against_gold(self) -> "ScoredDataset":
        """With the figures that set its scores against its gold values."""
        results: Sequence[SystemResult] = ()
        if len(self.studied) > 1 and not self.wanted.documents:
            results = measure_systems(self._systems(), np.array([row.pair.gold for row in self.studied], float))
        if results and len(self.studied) == len(self.rated):
            return replace(self, evaluation=results[0].evaluation, both_against_gold=results)
        evaluation = _evaluation(self.rows, self.scorer.settings.threshold)
        return replace(self, evaluation=evaluation, both_against_gold=results)

    def widest(self, gaps: dict[int, float], count: int) -> list[Scored]:
        """The ``count`` rows with the largest gaps, in either direction."""
        places = sorted((place for place in gaps if gaps[place]), key=lambda place: -abs(gaps[place]))
        return [self.rows[place] for place in places[:count]]


def similarities(rows: Sequence[Scored]) -> Floats:
    return np.array([row.score.similarity for row in rows], float)


def _percentile_gaps(rows: Sequence[Scored], others: Sequence[float | None]) -> dict[int, float]:
    gaps = 100 * (rankdata(similarities(rows)) - rankdata(np.array(others, float))) / max(len(rows) - 1, 1)
    return dict(zip((row.place for row in rows), gaps.tolist(), strict=True))


def _evaluation(rows: Sequence[Scored], threshold: float | None) -> Evaluation | None:
    rated = [row for row in rows if row.score.similarity is not None and row.pair.gold is not None]
    if len(rated) < 2:
        return None
    return evaluate(similarities(rated), np.array([row.pair.gold for row in rated]), threshold)


def notes_on(file: PairFile, rows: Sequence[Scored]) -> list[str]:
    notes, unreadable = RowNotes(), LeftOut()
    for row in rows:
        notes.add(row.pair, row.score)
        if not row.score.error and (problem := file.gold_problem(row.pair)):
            unreadable.add(row.pair.line, problem)
    name = file.table.name
    return [*notes.notes(name, "kept without a score"), *unreadable.notes(name, "not compared with a gold value")]
