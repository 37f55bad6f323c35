"""The default embedding: all-MiniLM-L6-v2 in ONNX Runtime."""

from pathlib import Path
from typing import Any

import numpy as np

from synwmd_core.models.embeddings.contextual import ContextualEmbedding, prepared
from synwmd_core.models.runner.onnx_sessions import session_for
from synwmd_core.support import downloads
from synwmd_core.support.arrays import Floats, Ints

MODEL = downloads.PinnedModel(
    "minilm",
    "Xenova/all-MiniLM-L6-v2",
    "751bff37182d3f1213fa05d7196b954e230abad9",
    {
        "tokenizer.json": (711_661, "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"),
        # Not the quantised file: it gives a sentence different vectors in different batches.
        "onnx/model.onnx": (90_387_606, "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e"),
    },
)
_LAYER_3 = "/encoder/layer.2/output/LayerNorm/Add_1_output_0"
WINDOW = 256


def load() -> ContextualEmbedding:
    from tokenizers import Tokenizer

    tokenizer_file, model_file = MODEL.fetch()
    try:
        tokenizer = Tokenizer.from_file(str(tokenizer_file))
        session = _session(model_file)
    except Exception as error:
        raise downloads.damaged(tokenizer_file.parents[2], error) from error

    def network(ids: Ints, mask: Ints) -> list[Floats]:
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        return list(session.run(["last_hidden_state", _LAYER_3], inputs))

    return ContextualEmbedding(prepared(tokenizer), network, WINDOW, tokenizer.token_to_id("[UNK]"))


def _field(number: int, content: bytes) -> bytes:
    """Of a protocol buffer, for under 128 bytes. Importing onnx for this would take a fifth of the start."""
    return bytes([number << 3 | 2, len(content)]) + content


def _session(model_file: Path) -> Any:
    # ModelProto.graph.output, with its name and type.tensor_type.elem_type = FLOAT.
    extra_output = _field(7, _field(12, _field(1, _LAYER_3.encode()) + _field(2, _field(1, b"\x08\x01"))))
    # Protocol buffers merge when joined, so this adds the output without decoding 90 MB of weights.
    return session_for(model_file.read_bytes() + extra_output)
