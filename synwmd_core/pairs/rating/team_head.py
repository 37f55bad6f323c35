"""A team's own last step of the meaning check: a linear formula on what the check saw in a pair."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from synwmd_core.support.arrays import Floats

SHIPPED = "shipped log odds"
"""Among the features: what the shipped weights make of all the others."""
SAME_FROM = 0.55
"""A head's bar for "same". Its chances take both classes as equally common, and from 0.5 to here it is unsure."""


class Signals(NamedTuple):
    """What the check saw in a pair. It is the same whichever text comes first."""

    same: float
    """The shipped check's chance that the meaning is the same."""
    is_same: bool
    """Whether the shipped check says so."""
    features: Mapping[str, float] = {}
    state: Floats | None = None
    """The inference model's hidden state. None where it was not asked, and then no head has a say."""
    most: float = 1.0
    """The highest chance that the rules allow."""


@dataclass(frozen=True)
class TeamHead:
    model: str
    """The name of the inference model whose states it reads."""
    fingerprint: str
    """Of that model's weights."""
    labels: int
    """How many it was fitted on."""
    bias: float
    features: Mapping[str, float]
    """A weight for each named feature."""
    state: tuple[float, ...]
    """A weight for each number of the hidden state."""

    def chance_of_same(self, signals: Signals) -> float:
        return signals.same if signals.state is None else signals.most * self.unbounded(signals)

    def unbounded(self, signals: Signals) -> float:
        """The chance before the rules have their say."""
        assert signals.state is not None
        of_features = sum(weight * signals.features.get(name, 0.0) for name, weight in self.features.items())
        of_state = np.dot(self.state, signals.state)
        return float(expit(self.bias + of_features + of_state))
