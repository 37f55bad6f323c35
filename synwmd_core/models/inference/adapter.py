"""What training added to a shipped inference model. ``benchmarks/training`` makes the files."""

import hashlib
import json
from pathlib import Path

import numpy as np
from safetensors import safe_open
from scipy.special import expit, softmax

from synwmd_core.support.arrays import Floats


class Adapter:
    """A low-rank change to each dense layer, and heads that read the last state of each word piece."""

    def __init__(self, path: Path) -> None:
        self.digest = hashlib.sha256(path.read_bytes()).hexdigest()
        with safe_open(path, "numpy") as file:
            heading = json.loads(file.metadata()["synwmd"])
            self._tensors = {name: file.get_tensor(name) for name in list(file.keys())}
        self.kinds: list[str] = heading["kinds"]
        self._tags: list[str] = heading["tags"]

    def merged(self, name: str, weights: Floats) -> Floats:
        """The model's weights of this name, as training left them."""
        layer = name.removesuffix(".weight")
        if f"{layer}.up" not in self._tensors:
            return weights
        # In double precision, so that every processor goes on to round the same numbers to eight bits.
        up, down = (self._tensors[f"{layer}.{part}"].astype(np.float64) for part in ("up", "down"))
        changed: Floats = (weights + up @ down).astype(np.float32)
        return changed

    def marks(self, states: Floats) -> Floats:
        """For each piece, the chance that it is what keeps the hypothesis from following."""
        chances: Floats = expit(self._head("marks", states)[:, 0])
        return chances

    def kind_chances(self, states: Floats) -> Floats:
        """(pieces, ``kinds``) What kind of change each piece is part of, if it is marked."""
        chances: Floats = softmax(self._head("kinds", states), axis=1)
        return chances

    def tags(self, states: Floats) -> dict[str, Floats]:
        """For the one-way question: each piece's log odds of each tag, and its two vectors for sums."""
        tags = dict(zip(self._tags, self._head("tags", states).T, strict=True))
        return tags | {name: self._head(name, states) for name in ("results", "operands")}

    def _head(self, name: str, states: Floats) -> Floats:
        outputs: Floats = states @ self._tensors[f"{name}.weight"].T + self._tensors[f"{name}.bias"]
        return outputs
