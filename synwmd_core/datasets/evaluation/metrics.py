"""How well scores agree with gold values. A figure that is undefined, as for constant values, is None."""

import warnings
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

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


def _vary(x: Floats, y: Floats) -> bool:
    return len(x) > 1 and x.min() < x.max() and y.min() < y.max()


def pearson(scores: ArrayLike, gold: ArrayLike) -> float | None:
    x, y = np.asarray(scores, float), np.asarray(gold, float)
    # Scaled first, so that no sum overflows.
    return float(stats.pearsonr(x / np.abs(x).max(), y / np.abs(y).max()).statistic) if _vary(x, y) else None


def spearman(scores: ArrayLike, gold: ArrayLike) -> float | None:
    x, y = np.asarray(scores, float), np.asarray(gold, float)
    return float(stats.spearmanr(x, y).statistic) if _vary(x, y) else None


def are_distances(scores: ArrayLike, gold: ArrayLike) -> bool:
    """Whether the scores clearly fall as the gold value rises."""
    return (spearman(scores, gold) or 0) < -0.3


def roc_auc(scores: ArrayLike, labels: ArrayLike) -> float | None:
    """The chance that a positive pair scores above a negative one; a tie counts half. Positive is above 0."""
    values, positive = np.asarray(scores, float), np.asarray(labels) > 0
    pairs = int(positive.sum()) * int((~positive).sum())
    return float(stats.mannwhitneyu(values[positive], values[~positive]).statistic / pairs) if pairs else None


def decisions(scores: ArrayLike, labels: ArrayLike, threshold: float = DEFAULT_THRESHOLD) -> Decisions:
    called = np.asarray(scores) >= threshold
    positive = np.asarray(labels) > 0
    return Decisions(
        threshold,
        true_positives=int((called & positive).sum()),
        false_positives=int((called & ~positive).sum()),
        false_negatives=int((~called & positive).sum()),
        true_negatives=int((~called & ~positive).sum()),
    )


def best_threshold(scores: ArrayLike, labels: ArrayLike) -> float:
    """The threshold with the highest accuracy on these pairs, midway between two scores. From 0 to 1 if they are."""
    values, groups = np.unique(np.asarray(scores, float), return_inverse=True)
    # Moving the threshold past a score wins its negatives and loses its positives.
    gains = np.bincount(groups, np.where(np.asarray(labels) > 0, -1, 1)).cumsum()
    edges = np.concatenate([[min(0, values[0])], values, [1]])
    thresholds = (edges[:-1] + edges[1:]) / 2
    gains = np.concatenate([[0], gains])
    # No threshold within the range lies above a score of 1.
    return float(thresholds[np.argmax(gains[:-1] if values[-1] >= 1 else gains)])


def matching_threshold(scores: ArrayLike, labels: ArrayLike) -> float:
    """The threshold from which about as many pairs are called positive as the labels have. It suits any scale."""
    return float(np.quantile(np.asarray(scores, float), np.mean(np.asarray(labels) <= 0)))


def bootstrap_interval(metric: Metric, scores: ArrayLike, gold: ArrayLike) -> tuple[float, float] | None:
    """The 95% percentile interval over resampled pairs. Seeded, so that a run can be repeated."""
    return _interval(metric, scores, gold)


def difference(metric: Metric, scores: ArrayLike, others: ArrayLike, gold: ArrayLike) -> float | None:
    """The metric of ``scores`` less that of ``others``."""
    own, other = metric(scores, gold), metric(others, gold)
    return None if own is None or other is None else own - other


def paired_interval(
    metric: Metric, scores: ArrayLike, others: ArrayLike, gold: ArrayLike
) -> tuple[float, float] | None:
    """The 95% interval of ``difference``. Both are measured on the same resampled pairs, which makes it narrow."""
    return _interval(partial(difference, metric), scores, others, gold)


def _interval(measure: Callable[..., float | None], *columns: ArrayLike) -> tuple[float, float] | None:
    samples = [np.asarray(column, float) for column in columns]
    if len(samples[0]) < 3:
        return None

    def statistic(*resampled: Floats) -> float:
        value = measure(*resampled)
        return np.nan if value is None else value

    with warnings.catch_warnings(action="ignore"):
        drawn = stats.bootstrap(
            samples, statistic, n_resamples=RESAMPLES, paired=True, batch=1, method="percentile", rng=0
        ).bootstrap_distribution
    # SciPy's own interval is undefined as soon as one resample is constant, which is common in a small file.
    if np.isnan(drawn).mean() > 0.5:
        return None
    low, high = np.nanquantile(drawn, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2])
    return float(low), float(high)
