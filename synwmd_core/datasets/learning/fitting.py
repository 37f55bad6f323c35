"""A ridge logistic regression on the check's signals."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.utils.extmath import randomized_svd

from synwmd_core.pairs.rating.team_head import LEADING, ModelIdentity, Signals, TeamHead
from synwmd_core.support.arrays import Floats, Ints

_MOST_COMPONENTS = 256
_LEAST_SPREAD = 0.25
"""So that a feature which only one pair has is not blown up by standardising."""


class Priors(NamedTuple):
    """How far each group of inputs is expected to move the log odds. The less, the harder it is held to 0."""

    leading: float = 1.0
    features: float = 1.0
    state: float = 1.0


class Design:
    """The pairs' signals as a matrix. It depends on no label, so every fold shares it."""

    def __init__(self, signals: Sequence[Signals], priors: Priors = Priors()) -> None:  # noqa: B008
        self.shipped = np.array([one.same for one in signals])
        """The shipped check's chance that each pair means the same."""
        self.is_open = np.array([one.state is not None for one in signals])
        """Which pairs the inference model judged. A head cannot change the verdict of the others."""
        self._most = np.array([one.most for one in signals])
        judged = [one for one in signals if one.state is not None]

        self._names = sorted({LEADING, *(name for one in judged for name in one.features)})
        features = np.array([[one.features.get(name, 0.0) for name in self._names] for one in judged])
        prior_of_each = priors.features / np.sqrt(max(1, len(self._names) - 1))
        self._scales = np.array([priors.leading if name == LEADING else prior_of_each for name in self._names])
        self._scales /= np.maximum(features.std(axis=0), _LEAST_SPREAD)
        self._feature_means = features.mean(axis=0)
        feature_inputs = (features - self._feature_means) * self._scales

        states = np.array([one.state for one in judged], dtype=float)
        self._state_means = states.mean(axis=0)
        self._projection = _state_projection(states, priors.state)
        state_inputs = (states - self._state_means) @ self._projection

        inputs = np.hstack([feature_inputs, state_inputs])
        self._inputs = np.zeros((len(signals), inputs.shape[1]))
        self._inputs[self.is_open] = inputs

    def fit(self, rows: Ints, labels: Ints) -> LogisticRegression:
        """Both classes weigh alike, so that a file of mostly unchanged pairs does not teach it to say "same"."""
        rows = rows[self.is_open[rows]]
        return LogisticRegression(class_weight="balanced", max_iter=500).fit(self._inputs[rows], labels[rows])

    def chances(self, fitted: LogisticRegression, rows: Ints) -> Floats:
        log_odds = self._inputs[rows] @ fitted.coef_[0] + fitted.intercept_[0]
        return np.where(self.is_open[rows], np.minimum(self._most[rows], expit(log_odds)), self.shipped[rows])

    def least_sure(self, rows: Ints, labels: Ints, others: Ints) -> Ints:
        """``others``, from the one that a fit on ``rows`` is least sure of. With one class there is no fit."""
        has_both = len(set(labels[rows[self.is_open[rows]]])) > 1
        chances = self.chances(self.fit(rows, labels), others) if has_both else self.shipped[others]
        return others[np.argsort(abs(chances - 0.5), kind="stable")]

    def head(self, labels: Ints, model: ModelIdentity) -> TeamHead:
        """Fitted on all pairs, with the scaling folded into its weights."""
        fitted = self.fit(np.arange(len(labels)), labels)
        of_features, of_state = np.split(fitted.coef_[0], [len(self._names)])
        feature_weights = _rounded(of_features * self._scales)
        state_weights = _rounded(self._projection @ of_state)
        bias = float(fitted.intercept_[0] - self._feature_means @ feature_weights - self._state_means @ state_weights)
        return TeamHead(
            model=model.name,
            fingerprint=model.fingerprint,
            languages=model.languages,
            labels=len(labels),
            bias=round(bias, 5),
            features=dict(zip(self._names, feature_weights, strict=True)),
            state=tuple(state_weights),
        )


def _state_projection(states: Floats, prior: float) -> Floats:
    """(width, components) From centred states to their principal components, with a typical length of ``prior``."""
    spread = states.std(axis=0)
    scales = 1 / (spread + 0.1 * spread.mean() + 1e-9)
    standard = (states - states.mean(axis=0)) * scales
    typical_length = np.sqrt((standard**2).sum(axis=1).mean())
    size = prior / (typical_length + 1e-9)
    # A ridge is blind to rotation, and n pairs span at most n directions, so a fit needs no more inputs than that.
    if len(states) <= _MOST_COMPONENTS:
        _, _, axes = np.linalg.svd(standard, full_matrices=False)
    else:
        _, _, axes = randomized_svd(standard, _MOST_COMPONENTS, n_iter=2, random_state=0)
    projection: Floats = (axes * scales * size).T
    return projection


def _rounded(weights: Floats) -> list[float]:
    return [float(f"{weight:.4g}") for weight in weights]
