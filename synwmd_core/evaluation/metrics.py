"""How well scores agree with gold values. A figure that is undefined, as for constant values, is None."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from synwmd_core.support.arrays import Floats

DEFAULT_THRESHOLD = 0.5
RESAMPLES = 1_000
CONFIDENCE = 0.95

Metric = Callable[[ArrayLike, ArrayLike], float | None]


class Decisions(NamedTuple):
    """Calling every pair from ``threshold`` upwards a paraphrase."""

    threshold: float
    true_positives: int
    false_positives: int
    false_negatives: int
    true_negatives: int

    @property
    def accuracy(self) -> float:
        right = self.true_positives + self.true_negatives
        return right / (right + self.false_positives + self.false_negatives)

    @property
    def precision(self) -> float | None:
        return _ratio(self.true_positives, self.true_positives + self.false_positives)

    @property
    def recall(self) -> float | None:
        return _ratio(self.true_positives, self.true_positives + self.false_negatives)

    @property
    def f1(self) -> float | None:
        hits = 2 * self.true_positives
        return _ratio(hits, hits + self.false_positives + self.false_negatives)


def _ratio(part: float, whole: float) -> float | None:
    return float(part / whole) if whole else None


def ranks(values: ArrayLike) -> Floats:
    """From 1; equal values share the mean of their ranks."""
    _, groups, counts = np.unique(np.asarray(values, float), return_inverse=True, return_counts=True)
    shared: Floats = (counts.cumsum() - (counts - 1) / 2)[groups]
    return shared


def pearson(scores: ArrayLike, gold: ArrayLike) -> float | None:
    x, y = np.asarray(scores, float), np.asarray(gold, float)
    if len(x) < 2 or x.min() == x.max() or y.min() == y.max():
        return None
    # Scaled first, so that no square overflows.
    return float(np.corrcoef(x / np.abs(x).max(), y / np.abs(y).max())[0, 1])


def spearman(scores: ArrayLike, gold: ArrayLike) -> float | None:
    return pearson(ranks(scores), ranks(gold))


def roc_auc(scores: ArrayLike, labels: ArrayLike) -> float | None:
    """The chance that a positive pair scores above a negative one; a tie counts half. Positive is above 0."""
    positive = np.asarray(labels) > 0
    count = int(positive.sum())
    return _ratio(ranks(scores)[positive].sum() - count * (count + 1) / 2, count * (len(positive) - count))


def decisions(scores: ArrayLike, labels: ArrayLike, threshold: float = DEFAULT_THRESHOLD) -> Decisions:
    called, positive = np.asarray(scores) >= threshold, np.asarray(labels) > 0
    cells = (called & positive, called & ~positive, ~called & positive, ~called & ~positive)
    return Decisions(threshold, *(int(cell.sum()) for cell in cells))


def best_threshold(scores: ArrayLike, labels: ArrayLike) -> float:
    """The threshold from 0 to 1 with the highest accuracy on these pairs, midway between two scores."""
    values, groups = np.unique(np.asarray(scores, float), return_inverse=True)
    # Moving the threshold past a score wins its negatives and loses its positives.
    gains = np.bincount(groups, np.where(np.asarray(labels) > 0, -1, 1)).cumsum()
    edges = np.concatenate([[0], values, [1]])
    thresholds, gains = (edges[:-1] + edges[1:]) / 2, np.concatenate([[0], gains])
    # No threshold within the range lies above a score of 1.
    return float(thresholds[np.argmax(gains[:-1] if values[-1] >= 1 else gains)])


def bootstrap_interval(
    metric: Metric, scores: ArrayLike, gold: ArrayLike, resamples: int = RESAMPLES, seed: int = 0
) -> tuple[float, float] | None:
    """The 95% percentile interval over resampled pairs. Seeded, so that a run can be repeated."""
    x, y = np.asarray(scores, float), np.asarray(gold, float)
    if len(x) < 3:
        return None
    random = np.random.default_rng(seed)
    draws = (random.integers(len(x), size=len(x)) for _ in range(resamples))
    values = [value for draw in draws if (value := metric(x[draw], y[draw])) is not None]
    if len(values) < resamples / 2:
        return None
    low, high = np.quantile(values, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2])
    return float(low), float(high)
