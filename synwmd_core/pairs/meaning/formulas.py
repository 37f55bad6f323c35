"""The fitted formulas that turn the evidence into chances. docs/meaning.md describes them."""

import math
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from synwmd_core.pairs.meaning.evidence import InferenceOdds
from synwmd_core.pairs.meaning.features import Features, Measured
from synwmd_core.support.arrays import Floats
from synwmd_core.support.coefficients import Model, shipped_models
from synwmd_core.support.paths import asset

PROBES = "fitted/meaning-probes.npz"
ANY_MODEL = "other"
"""The weights for a user's own model, which read only its three chances."""


def log_odds(features: Features, weights: Mapping[str, float]) -> float:
    return weights["constant"] + math.fsum(weights.get(name, 0.0) * value for name, value in features.items())


def probed(numbers: Measured, probe: Floats | None) -> list[float]:
    """For each difference, the log odds of a change that the states of its likeliest piece give."""
    return [
        float((x.pieces @ probe[:-1]).max() + probe[-1]) if probe is not None and len(x.pieces) else 0.0
        for x in numbers.differences
    ]


def pair_features(numbers: Measured, states: Sequence[float]) -> Features:
    return numbers.pair | {"state": max(states, default=0.0)}


def change_features(numbers: Measured, states: Sequence[float]) -> list[Features]:
    return [
        x.features | {"state": state, "state, behind the first": max(states) - state}
        for x, state in zip(numbers.differences, states, strict=True)
    ]


def tested_features(prior: float, alone: InferenceOdds) -> Features:
    return {"prior": prior, "unsupported alone": alone.unsupported, "contradicted alone": alone.contradicted}


class Formulas(NamedTuple):
    weights: Model
    probe: Floats | None
    """A weight for each number of the model's state, then a constant."""

    @property
    def same_from(self) -> float:
        return self.weights["bars"]["same"]

    def overlooked(self, numbers: Measured) -> list[float]:
        """For each difference, the chance that it is a change although the model sees none."""
        weights = self.weights["overlooked"]
        return [float(expit(log_odds(x.overlooked, weights))) if x.overlooked else 0.0 for x in numbers.differences]

    def same(self, numbers: Measured, states: Sequence[float]) -> float:
        """A product, so that the model's confidence cannot outweigh what it does not see."""
        seen = expit(log_odds(pair_features(numbers, states), self.weights["same"]))
        return float(seen * math.prod(1 - chance for chance in self.overlooked(numbers)))

    def change_odds(self, numbers: Measured, states: Sequence[float]) -> list[float]:
        return [log_odds(features, self.weights["change"]) for features in change_features(numbers, states)]

    def tested_odds(self, prior: float, alone: InferenceOdds) -> float:
        return log_odds(tested_features(prior, alone), self.weights["tested"])


@cache
def formulas_for(model: str) -> Formulas:
    shipped = shipped_models("meaning")
    with np.load(asset(PROBES)) as probes:
        return Formulas(shipped[model], probes[model]) if model in probes else Formulas(shipped[ANY_MODEL], None)
