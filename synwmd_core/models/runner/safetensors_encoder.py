"""Runs a DeBERTa-v3, BERT, RoBERTa or XLM-R encoder from its safetensors file, without PyTorch."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import safe_open

from synwmd_core.errors import ModelError
from synwmd_core.models.runner.eight_bit_graph import kept_graph
from synwmd_core.models.runner.onnx_sessions import session_for
from synwmd_core.models.runner.safetensors_graph import EncoderGraph
from synwmd_core.support.arrays import Floats, Ints

_WORDS = "embeddings.word_embeddings.weight"
_PLAIN = {"hidden_act": "gelu", "position_embedding_type": "absolute", "is_decoder": False}
_ASSUMED: dict[str, dict[str, object]] = {
    "bert": _PLAIN,
    "roberta": _PLAIN,
    "xlm-roberta": _PLAIN,
    "deberta-v2": {
        "hidden_act": "gelu",
        "relative_attention": True,
        "share_att_key": True,
        "position_biased_input": False,
        "norm_rel_ebd": "layer_norm",
        "type_vocab_size": 0,
        "conv_kernel_size": 0,
    },
}
"""What the graph takes for granted of each kind of model."""


def _check_supported(config: Mapping[str, Any]) -> None:
    kind = config.get("model_type")
    if kind not in _ASSUMED:
        raise ModelError(f"A model of the type “{kind}” cannot be run. Use a DeBERTa-v3, BERT, RoBERTa or XLM-R model.")
    odd = [name for name, value in _ASSUMED[kind].items() if config.get(name, value) != value]
    if kind == "deberta-v2" and not all(term in str(config.get("pos_att_type")) for term in ("c2p", "p2c")):
        odd.append("pos_att_type")
    if odd:
        raise ModelError(f"This model's {odd[0]} is {config.get(odd[0])!r}, which cannot be run. Use a standard one.")


class SafetensorsEncoder:
    """The table of word pieces, which is most of the file, stays on disk."""

    def __init__(
        self,
        config: Mapping[str, Any],
        weights: Path,
        layers: Sequence[int] = (),
        eight_bits_in: Path | None = None,
        adapted: Callable[[str, Floats], Floats] | None = None,
    ) -> None:
        """``layers``, counted from 1, are what a call returns; by default the last.

        With ``eight_bits_in`` the dense layers run in eight bits, and that folder keeps them. ``adapted`` is given each
        weight with its name, and returns the one to use.
        """
        _check_supported(config)
        self._config = config
        self._path = weights
        self._adapted = adapted
        with safe_open(weights, "numpy") as file:
            self._prefix = next((name for name in list(file.keys()) if name.endswith(_WORDS)), "").removesuffix(_WORDS)
        if self._prefix not in ("", "bert.", "roberta.", "deberta."):
            raise ModelError(
                f"This model's layers have unusual names, under “{self._prefix}”. Save the encoder itself."
            )
        self._relative = config["model_type"] == "deberta-v2"
        # RoBERTa counts positions from after its padding piece.
        first = config.get("pad_token_id", 1) + 1 if "roberta" in config["model_type"] else 0
        self.window: int = config["max_position_embeddings"] - first
        if not self._relative:
            self._positions = self._own("embeddings.position_embeddings.weight")[first:]
            self._segments = self._own("embeddings.token_type_embeddings.weight")
        layers = layers or [config["num_hidden_layers"]]
        if eight_bits_in:
            self._session = session_for(kept_graph(eight_bits_in, config, self._own, layers))
        else:
            self._session = session_for(EncoderGraph(config, self._own).serialised(layers))
        table: Any = safe_open(weights, "numpy")
        self._words = table.get_slice(self._prefix + _WORDS)

    def weight(self, name: str) -> Floats:
        # Opened anew, so that the pages that were read do not stay in this process's memory.
        with safe_open(self._path, "numpy") as file:
            # The first BERT checkpoints have other names for a layer norm's weights.
            old = name.replace("LayerNorm.weight", "LayerNorm.gamma").replace("LayerNorm.bias", "LayerNorm.beta")
            stored = np.asarray(file.get_tensor(old if old in file.keys() else name), np.float32)  # noqa: SIM118
        return self._adapted(name, stored) if self._adapted else stored

    def _own(self, name: str) -> Floats:
        return self.weight(self._prefix + name)

    def __call__(self, ids: Ints, mask: Ints, segments: Ints | None = None) -> list[Floats]:
        """(batch, pieces, width) for each layer. The arguments are (batch, pieces), padded at the end."""
        distinct, places = np.unique(ids, return_inverse=True)
        rows = np.concatenate([self._words[piece : piece + 1] for piece in distinct.tolist()], dtype=np.float32)
        embedded = rows[places.reshape(ids.shape)]
        inputs = {"mask": np.where(mask, 0, -1e9).astype(np.float32)[:, None, None, :]}
        if self._relative:
            inputs |= self._relative_positions(ids.shape[1])
        else:
            kinds = 0 if segments is None or len(self._segments) == 1 else segments
            embedded += self._positions[: ids.shape[1]] + self._segments[kinds]
        return list(self._session.run(None, inputs | {"embedded": embedded}))

    def _relative_positions(self, count: int) -> dict[str, Any]:
        """DeBERTa tells near distances apart exactly, and far ones by their logarithm."""
        buckets, longest = self._config["position_buckets"], self._config.get("max_relative_positions", -1)
        longest, middle = longest if longest > 0 else self._config["max_position_embeddings"], buckets // 2
        apart = np.arange(count)[:, None] - np.arange(count)
        size = np.abs(apart)
        far = np.ceil(np.log(np.maximum(size, middle) / middle) / np.log((longest - 1) / middle) * (middle - 1))
        bucket = np.where(size <= middle, apart, np.sign(apart) * (far.astype(np.int64) + middle))
        rows = np.clip(bucket + buckets, 0, 2 * buckets - 1)
        return {"first": np.array([rows.min()]), "stop": np.array([rows.max() + 1]), "places": rows - rows.min()}
