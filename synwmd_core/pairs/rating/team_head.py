"""A team's own last step of the meaning check: a linear formula on what the check saw in a pair."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from synwmd_core.support.arrays import Floats

LEADING = "unsupported"
"""Among the features: the log odds that one text does not follow from the other, on which the shipped check rests."""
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


class ModelIdentity(NamedTuple):
    """What a head is fitted on. The fields are those of ``TeamHead``."""

    name: str
    fingerprint: str
    languages: tuple[str, ...]


@dataclass(frozen=True)
class _Weights:
    model: str
    """The name of the inference model whose states it reads."""
    fingerprint: str
    labels: int
    """How many it was fitted on."""
    bias: float
    features: Mapping[str, float]
    """A weight for each named feature."""
    state: tuple[float, ...]
    """A weight for each number of the hidden state."""


@dataclass(frozen=True)
class FirstTeamHead(_Weights):
    """A head as version 1 of the file has it, which keeps its id. ``meaning/migration.py`` makes a ``TeamHead`` of it.

    It reads the untrained model, and its fingerprint is of that model's last layer.
    """


@dataclass(frozen=True)
class TeamHead(_Weights):
    """Its fingerprint is of all the model's weights, with the adapter."""

    languages: tuple[str, ...]
    """The codes of the labelled pairs' languages."""

    def chance_of_same(self, signals: Signals) -> float:
        return signals.same if signals.state is None else min(signals.most, self.unbounded(signals))

    def unbounded(self, signals: Signals) -> float:
        """The chance before the rules have their say."""
        assert signals.state is not None
        of_features = sum(weight * signals.features.get(name, 0.0) for name, weight in self.features.items())
        of_state = np.dot(self.state, signals.state)
        return float(expit(self.bias + of_features + of_state))
