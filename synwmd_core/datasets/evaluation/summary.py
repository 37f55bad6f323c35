"""The figures that fit a set of gold values: correlations for ratings, decisions for yes-or-no labels."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from synwmd_core.datasets.evaluation import metrics

_CORRELATIONS = (("pearson", "Pearson", metrics.pearson), ("spearman", "Spearman", metrics.spearman))
_RANKING = (("roc_auc", "ROC AUC", metrics.roc_auc),)


class Measure(NamedTuple):
    key: str
    title: str
    value: float | None
    interval: tuple[float, float] | None = None


@dataclass(frozen=True)
class Evaluation:
    count: int
    figures: tuple[Measure, ...]
    decisions: metrics.Decisions | None = None
    """Only for binary labels."""
    best: metrics.Decisions | None = None
    """At the threshold that suits these very pairs best, which flatters."""

    def to_dict(self) -> dict[str, Any]:
        content: dict[str, Any] = {"kind": "binary" if self.decisions else "ratings", "n": self.count}
        for figure in self.figures:
            content[figure.key] = figure.value
            if not self.decisions:
                content[f"{figure.key}_interval"] = figure.interval and list(figure.interval)
        if self.decisions and self.best:
            content |= self.decisions._asdict()
            content["best_on_this_data"] = {"threshold": self.best.threshold, "accuracy": self.best.accuracy}
        return content


def is_binary(gold: ArrayLike) -> bool:
    values = set(np.unique(np.asarray(gold, float)).tolist())
    return values <= {0, 1} or values == {-1, 1}


def evaluate(scores: ArrayLike, gold: ArrayLike, threshold: float | None = None) -> Evaluation:
    """There must be at least one pair."""
    values = np.asarray(scores, float)
    if not is_binary(gold):
        return Evaluation(
            len(values),
            tuple(
                Measure(key, title, metric(scores, gold), metrics.bootstrap_interval(metric, scores, gold))
                for key, title, metric in _CORRELATIONS
            ),
        )
    if threshold is None:
        has_another_scale = np.abs(values).max() > 1
        threshold = metrics.matching_threshold(scores, gold) if has_another_scale else metrics.DEFAULT_THRESHOLD
    made = metrics.decisions(scores, gold, threshold)
    figures = (
        Measure("accuracy", "Accuracy", made.accuracy),
        Measure("precision", "Precision", made.precision),
        Measure("recall", "Recall", made.recall),
        Measure("f1", "F1", made.f1),
        Measure("roc_auc", "ROC AUC", metrics.roc_auc(scores, gold)),
    )
    best = metrics.decisions(scores, gold, metrics.best_threshold(scores, gold))
    return Evaluation(len(values), figures, decisions=made, best=best)


def differences(scores: ArrayLike, first: ArrayLike, gold: ArrayLike) -> tuple[Measure, ...]:
    """How far ``scores`` are ahead of ``first``, with paired intervals.

    Only the figures that need no threshold are compared, since each system has its own scale.
    """
    return tuple(
        Measure(
            key,
            title,
            metrics.difference(metric, scores, first, gold),
            metrics.paired_interval(metric, scores, first, gold),
        )
        for key, title, metric in (_RANKING if is_binary(gold) else _CORRELATIONS)
    )
