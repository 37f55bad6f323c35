"""The figures that fit a set of gold values: correlations for ratings, decisions for yes-or-no labels."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from synwmd_core.datasets.evaluation import metrics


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
    count = len(np.asarray(scores))
    if not is_binary(gold):
        correlations = (("pearson", "Pearson", metrics.pearson), ("spearman", "Spearman", metrics.spearman))
        return Evaluation(
            count,
            tuple(
                Measure(key, title, metric(scores, gold), metrics.bootstrap_interval(metric, scores, gold))
                for key, title, metric in correlations
            ),
        )
    made = metrics.decisions(scores, gold, metrics.DEFAULT_THRESHOLD if threshold is None else threshold)
    figures = (
        Measure("accuracy", "Accuracy", made.accuracy),
        Measure("precision", "Precision", made.precision),
        Measure("recall", "Recall", made.recall),
        Measure("f1", "F1", made.f1),
        Measure("roc_auc", "ROC AUC", metrics.roc_auc(scores, gold)),
    )
    best = metrics.decisions(scores, gold, metrics.best_threshold(scores, gold))
    return Evaluation(count, figures, decisions=made, best=best)
