"""The aligner's weights, and the small network that turns the evidence for a link into its log odds."""

import json
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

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
    def of(cls, *parts: Sequence[Floats]) -> "LinkEvidence":
        return cls(*(np.vstack(rows, dtype=np.float32) for rows in parts))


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
    """Of the first round, a logistic regression."""
    rounds: tuple[Network, ...]


@cache
def shipped_aligners() -> dict[str, Aligner]:
    """For "contextual" and for "static" embeddings."""
    return {
        name: Aligner(
            model["words"],
            tuple(Network(**{part: np.array(rows, np.float32) for part, rows in n.items()}) for n in model["rounds"]),
        )
        for name, model in json.loads(asset(FILE).read_bytes())["models"].items()
    }
