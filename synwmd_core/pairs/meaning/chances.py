"""The one calibration: from a model's own chance that a text follows to the chance that the check reports."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from scipy.special import expit

from synwmd_core.support.coefficients import shipped_models

UNTRAINED = "other"
_SURE = 8.0
"""The largest log odds that count."""


def log_odds(chance: float) -> float:
    """Within ±8."""
    odds = math.log(chance + 1e-9) - math.log(1 - chance + 1e-9)
    return max(-_SURE, min(_SURE, odds))


class Scale(NamedTuple):
    """A straight line in log odds. ``benchmarks/fitting/fit_meaning.py`` fits one for each shipped model."""

    slope: float
    shift: float
    same_from: float
    """The least chance that is called "same"."""

    def calibrated(self, chance: float) -> float:
        return float(expit(self.slope * log_odds(chance) + self.shift))

    def of_both(self, follows: Iterable[float]) -> float:
        """The chance of the same meaning, from the model's own chances for the two directions."""
        return math.prod(map(self.calibrated, follows))


def scale_for(model: str) -> Scale:
    """A user's own model is taken at its word."""
    scales = shipped_models("meaning")
    return Scale(**scales.get(model, scales[UNTRAINED])["scale"])
