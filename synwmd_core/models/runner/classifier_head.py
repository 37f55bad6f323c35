"""The two dense layers with which a classifier turns its first piece's state into its outputs."""

import numpy as np
from scipy.special import erf

from synwmd_core.models.runner.safetensors_encoder import SafetensorsEncoder
from synwmd_core.support.arrays import Floats

_LAYERS = {
    "deberta-v2": ("pooler.dense", "classifier"),
    "bert": ("bert.pooler.dense", "classifier"),
    "roberta": ("classifier.dense", "classifier.out_proj"),
    "xlm-roberta": ("classifier.dense", "classifier.out_proj"),
}


class ClassifierHead:
    def __init__(self, model_type: str, encoder: SafetensorsEncoder) -> None:
        first, last = _LAYERS[model_type]
        self._is_deberta = model_type == "deberta-v2"
        self._first_weights, self._first_bias = encoder.weight(f"{first}.weight").T, encoder.weight(f"{first}.bias")
        self.last_weights, self._last_bias = encoder.weight(f"{last}.weight").T, encoder.weight(f"{last}.bias")

    def pooled(self, states: Floats) -> Floats:
        """(width,) From the last layer's (pieces, width)."""
        values = states[0] @ self._first_weights + self._first_bias
        activated: Floats = values * (1 + erf(values / 2**0.5)) / 2 if self._is_deberta else np.tanh(values)
        return activated

    def logits(self, pooled: Floats) -> Floats:
        return (pooled @ self.last_weights + self._last_bias).astype(np.float64)
