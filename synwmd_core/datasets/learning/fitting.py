"""A ridge logistic regression on the check's signals."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.utils.extmath import randomized_svd

from synwmd_core.pairs.rating.team_head import SHIPPED, Signals, TeamHead
from synwmd_core.support.arrays import Floats, Ints

_MOST_COMPONENTS = 256
_LEAST_SPREAD = 0.25
"""So that a feature which only one pair has is not blown up by standardising."""


class Priors(NamedTuple):
    """How far each group of inputs is expected to move the log odds. The less, the harder it is held to 0."""

    shipped: float = 1.0
    features: float = 1.0
    state: float = 1.0


class Design:
    """The pairs' signals as a matrix. It depends on no label, so every fold shares it."""

    def __init__(self, signals: Sequence[Signals], priors: Priors = Priors()) -> None:  # noqa: B008
        self.shipped = np.array([one.same for one in signals])
        self.is_open = np.array([one.state is not None for one in signals])
        """Where a head has a say."""
        self._most = np.array([one.most for one in signals])
        read = [one for one in signals if one.state is not None]
        self._names = sorted({SHIPPED, *(name for one in read for name in one.features)})
        named = np.array([[one.features.get(name, 0.0) for name in self._names] for one in read])
        states = np.array([one.state for one in read], dtype=float)
        share = priors.features / np.sqrt(max(1, len(self._names) - 1))
        self._scales = np.array([priors.shipped if name == SHIPPED else share for name in self._names])
        self._scales /= np.maximum(named.std(axis=0), _LEAST_SPREAD)
        self._centres = named.mean(axis=0), states.mean(axis=0)
        spread = states.std(axis=0)
        scales = 1 / (spread + 0.1 * spread.mean() + 1e-9)
        standard = (states - self._centres[1]) * scales
        size = priors.state / (np.sqrt((standard**2).sum(axis=1).mean()) + 1e-9)
        # A ridge is blind to rotation, and n pairs span at most n directions, so a fit needs no more inputs than that.
        if len(read) <= _MOST_COMPONENTS:
            axes = np.linalg.svd(standard, full_matrices=False)[2]
        else:
            axes = randomized_svd(standard, _MOST_COMPONENTS, n_iter=2, random_state=0)[2]
        self._projection = (axes * scales * size).T
        inputs = np.hstack([(named - self._centres[0]) * self._scales, (states - self._centres[1]) @ self._projection])
        self._inputs = np.zeros((len(signals), inputs.shape[1]))
        self._inputs[self.is_open] = inputs

    def fit(self, rows: Ints, labels: Ints) -> LogisticRegression:
        """Both classes weigh alike, so that a file of mostly unchanged pairs does not teach it to say "same"."""
        rows = rows[self.is_open[rows]]
        return LogisticRegression(class_weight="balanced", max_iter=500).fit(self._inputs[rows], labels[rows])

    def chances(self, fitted: LogisticRegression, rows: Ints) -> Floats:
        own = self._most[rows] * expit(self._inputs[rows] @ fitted.coef_[0] + fitted.intercept_[0])
        return np.where(self.is_open[rows], own, self.shipped[rows])

    def least_sure(self, rows: Ints, labels: Ints, others: Ints) -> Ints:
        """``others``, from the one that a fit on ``rows`` is least sure of. With one class there is no fit."""
        has_both = len(set(labels[rows[self.is_open[rows]]])) > 1
        chances = self.chances(self.fit(rows, labels), others) if has_both else self.shipped[others]
        return others[np.argsort(abs(chances - 0.5), kind="stable")]

    def head(self, labels: Ints, model: str, fingerprint: str) -> TeamHead:
        """Fitted on all pairs, with the scaling folded into its weights."""
        fitted = self.fit(np.arange(len(labels)), labels)
        first, rest = np.split(fitted.coef_[0], [len(self._names)])
        named, state = _rounded(first * self._scales), _rounded(self._projection @ rest)
        bias = float(fitted.intercept_[0] - self._centres[0] @ named - self._centres[1] @ state)
        features = dict(zip(self._names, named, strict=True))
        return TeamHead(model, fingerprint, len(labels), round(bias, 5), features, tuple(state))


def _rounded(weights: Floats) -> list[float]:
    return [float(f"{weight:.4g}") for weight in weights]
