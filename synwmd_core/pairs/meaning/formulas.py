"""The fitted formulas that turn the evidence into chances. Each is a logistic regression.

``benchmarks/fitting/fit_meaning.py`` fits their weights. A probe is one more such regression, which reads the inference
model's hidden states for the words of a difference.
"""

import math
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from synwmd_core.pairs.meaning.evidence import InferenceOdds
from synwmd_core.pairs.meaning.features import Features, Measurements
from synwmd_core.support.arrays import Floats
from synwmd_core.support.coefficients import Model, shipped_models
from synwmd_core.support.paths import asset

PROBES = "fitted/meaning-probes.npz"
ANY_MODEL = "other"
"""The weights for a user's own model, which read only its three chances."""


def log_odds(features: Features, weights: Mapping[str, float]) -> float:
    """The constant, plus each feature times its weight."""
    return weights["constant"] + math.fsum(weights.get(name, 0.0) * value for name, value in features.items())


def probe_odds(measurements: Measurements, probe: Floats | None) -> list[float]:
    """For each difference, the highest log odds of a change that the probe gives to any of its pieces."""
    if probe is None:
        return [0.0 for _ in measurements.differences]
    weights, constant = probe[:-1], probe[-1]
    return [
        float((difference.pieces @ weights).max() + constant) if len(difference.pieces) else 0.0
        for difference in measurements.differences
    ]


def pair_features(measurements: Measurements, probed: Sequence[float]) -> Features:
    """What the formula for "same" reads. ``probed`` is the result of ``probe_odds``, here and below."""
    return measurements.pair | {"state": max(probed, default=0.0)}


def change_features(measurements: Measurements, probed: Sequence[float]) -> list[Features]:
    """What the formula for "change" reads of each difference."""
    return [
        difference.features | {"state": odds, "state, behind the first": max(probed) - odds}
        for difference, odds in zip(measurements.differences, probed, strict=True)
    ]


def tested_features(prior: float, alone: InferenceOdds) -> Features:
    return {"prior": prior, "unsupported alone": alone.unsupported, "contradicted alone": alone.contradicted}


class Formulas(NamedTuple):
    """The weights that go with one inference model."""

    weights: Model
    probe: Floats | None
    """A weight for each number of the model's state, then a constant."""

    @property
    def same_from(self) -> float:
        """The bar: the least chance that is called "same"."""
        return self.weights["bars"]["same"]

    def with_bar(self, same_from: float) -> "Formulas":
        return self._replace(weights={**self.weights, "bars": {"same": same_from}})

    def overlooked(self, measurements: Measurements) -> list[float]:
        """For each difference, the chance that it is a change although the model sees none."""
        weights = self.weights["overlooked"]
        return [
            float(expit(log_odds(difference.overlooked, weights))) if difference.overlooked else 0.0
            for difference in measurements.differences
        ]

    def same(self, measurements: Measurements, probed: Sequence[float]) -> float:
        """The chance of the same meaning. As a product, the model's confidence cannot outweigh what it does not see."""
        looks_the_same = expit(log_odds(pair_features(measurements, probed), self.weights["same"]))
        nothing_overlooked = math.prod(1 - chance for chance in self.overlooked(measurements))
        return float(looks_the_same * nothing_overlooked)

    def change_odds(self, measurements: Measurements, probed: Sequence[float]) -> list[float]:
        """For each difference, the log odds that it changes the meaning."""
        return [log_odds(features, self.weights["change"]) for features in change_features(measurements, probed)]

    def tested_odds(self, prior: float, alone: InferenceOdds) -> float:
        """A difference's log odds once the model has been asked about it alone."""
        return log_odds(tested_features(prior, alone), self.weights["tested"])


@cache
def formulas_for(model: str) -> Formulas:
    shipped = shipped_models("meaning")
    with np.load(asset(PROBES)) as probes:
        if model in probes:
            return Formulas(shipped[model], probe=probes[model])
    return Formulas(shipped[ANY_MODEL], probe=None)
