"""Runs a BERT-like encoder that comes as a finished ONNX file, and gives inner layers of it too."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from synwmd_core.models.runner.onnx_sessions import session_for
from synwmd_core.support.arrays import Floats, Ints

# The numbers of the fields in onnx.proto, each named after its message and its field.
_MODEL_GRAPH = 7
_GRAPH_OUTPUT = 12
_VALUE_INFO_NAME = 1
_VALUE_INFO_TYPE = 2
_TYPE_TENSOR_TYPE = 1
_TENSOR_ELEM_TYPE = 1
_FLOAT = 1
"""``TensorProto.FLOAT``"""

# How protocol buffers mark the kind of a field's content.
_HOLDS_NUMBER = 0
_HOLDS_BYTES = 2


class OnnxEncoder:
    """The file's graph takes ``input_ids``, ``attention_mask`` and ``token_type_ids``, as Hugging Face exports it."""

    def __init__(self, file: Path, output: str, inner_values: Sequence[str] = ()) -> None:
        """A call returns the graph's own ``output``, and then the ``inner_values``, which any node may produce."""
        self._outputs = [output, *inner_values]
        # A session gives only the outputs that its graph declares. Two protocol buffers merge when they are joined,
        # so this declares more of them without decoding the weights.
        self._session = session_for(file.read_bytes() + model_with_outputs(inner_values))

    def __call__(self, ids: Ints, mask: Ints) -> list[Floats]:
        """(batch, pieces, width) for each output. The arguments are (batch, pieces), padded at the end."""
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        return list(self._session.run(self._outputs, inputs))


def model_with_outputs(names: Sequence[str]) -> bytes:
    """A serialised ONNX model that holds nothing but these outputs, as tensors of floats.

    The ``onnx`` package writes the same bytes, but importing it takes longer than opening MiniLM does.
    """
    float_tensor = _bytes_field(_TYPE_TENSOR_TYPE, _number_field(_TENSOR_ELEM_TYPE, _FLOAT))
    graph = b""
    for name in names:
        value_info = _bytes_field(_VALUE_INFO_NAME, name.encode()) + _bytes_field(_VALUE_INFO_TYPE, float_tensor)
        graph += _bytes_field(_GRAPH_OUTPUT, value_info)
    return _bytes_field(_MODEL_GRAPH, graph)


def _number_field(field: int, number: int) -> bytes:
    return _tag(field, _HOLDS_NUMBER) + _varint(number)


def _bytes_field(field: int, content: bytes) -> bytes:
    """A field that holds a string or another message."""
    return _tag(field, _HOLDS_BYTES) + _varint(len(content)) + content


def _tag(field: int, kind: int) -> bytes:
    return _varint(field << 3 | kind)


def _varint(number: int) -> bytes:
    """Seven bits in each byte, the lowest first. The eighth bit says that more bytes follow."""
    rest, lowest = divmod(number, 128)
    if not rest:
        return bytes([lowest])
    return bytes([128 + lowest]) + _varint(rest)
