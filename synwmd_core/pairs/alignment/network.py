"""The aligner's weights, and the small network that turns the evidence for a link into its log odds."""

import json
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from synwmd_core.support.arrays import Floats
from synwmd_core.support.coefficients import Weights
from synwmd_core.support.paths import asset

FILE = "fitted/alignment.json"


class LinkEvidence(NamedTuple):
    """(features, links) each. Swapping the sentences keeps ``shared`` and exchanges ``a`` and ``b``."""

    shared: Floats
    a: Floats
    b: Floats

    @classmethod
    def of(cls, *, shared: Sequence[Floats], a: Sequence[Floats], b: Sequence[Floats]) -> "LinkEvidence":
        """Each part is given as features, or blocks of features, to be stacked."""
        return cls(*(np.vstack(rows, dtype=np.float32) for rows in (shared, a, b)))


class Network(NamedTuple):
    """One hidden layer, which reads a link once from each sentence's side. The first three are (units, features)."""

    shared: Floats
    own: Floats
    other: Floats
    output: Floats
    """(units,)"""

    def logits(self, evidence: LinkEvidence) -> Floats:
        shared = self.shared @ evidence.shared
        from_a = np.maximum(shared + self.own @ evidence.a + self.other @ evidence.b, 0)
        from_b = np.maximum(shared + self.own @ evidence.b + self.other @ evidence.a, 0)
        logits: Floats = self.output @ (from_a + from_b)
        return logits


class Aligner(NamedTuple):
    words: Weights
    """The weights of the first round, a logistic regression on ``word_features``."""
    rounds: tuple[Network, ...]


@cache
def shipped_aligners() -> dict[str, Aligner]:
    """The weights for "contextual" and for "static" embeddings."""
    aligners = {}
    for name, model in json.loads(asset(FILE).read_bytes())["models"].items():
        rounds = tuple(_network(stored) for stored in model["rounds"])
        aligners[name] = Aligner(model["words"], rounds)
    return aligners


def _network(stored: dict[str, list[Any]]) -> Network:
    return Network(**{part: np.array(rows, np.float32) for part, rows in stored.items()})
