"""The encoder's graph with its dense layers in eight bits, kept on disk since it takes seconds to make."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from filelock import FileLock
from onnx import TensorProto, helper
from scipy.linalg import hadamard

from synwmd_core.models.runner.safetensors_graph import EncoderGraph
from synwmd_core.support.arrays import Floats
from synwmd_core.support.atomic import replacing

VERSION = 1
"""Part of a kept graph's name. Raise it when the graph or the rounding changes."""
_GRAPH, _WEIGHTS = "graph.onnx", "weights.bin"
_LARGEST = 127
_ZERO = np.array(128, np.uint8)
_ONE = np.array(1, np.float32)
_PAGE = 4096
_ROTATION = (hadamard(16) / 4).astype(np.float32)
"""Its own inverse. It spreads each of the few huge activations over 16 places, which leaves finer steps for all."""


def rounded_weights(matrix: Floats) -> tuple[np.ndarray[Any, Any], Floats]:
    """(inputs, outputs) as signed bytes, and the scale of each column.

    Without VNNI, x86 adds each two neighbouring products in 16 bits, and saturates. So two neighbours together stay
    within ±128, for 255 × 128 fits. The integer products are then exact, and equal on every processor.
    """
    neighbours = np.abs(matrix[:-1:2] + matrix[1::2]).max(axis=0)
    scales = np.maximum(np.maximum(np.abs(matrix).max(axis=0), neighbours), 1e-12) / _LARGEST
    return np.rint(matrix / scales).astype(np.int8), scales.astype(np.float32)


class EightBitGraph(EncoderGraph):
    """Each piece's activations have a scale of their own, so no text affects another of its batch."""

    def __init__(self, config: Mapping[str, Any], weight: Callable[[str], Floats], weights_file: BinaryIO) -> None:
        super().__init__(config, weight)
        self._file = weights_file
        self._rounded: dict[str, tuple[str, str]] = {}

    def _product(self, value: str, matrix: Floats) -> str:
        if value not in self._rounded:
            blocks = self._node("MatMul", self._node("Reshape", value, np.array([-1, len(_ROTATION)])), _ROTATION)
            turned = self._node("Reshape", blocks, self._node("Shape", value))
            largest = self._node("ReduceMax", self._node("Abs", turned), np.array([-1]))
            scale = self._node("Div", self._node("Max", largest, _ONE * np.float32(1e-12)), _ONE * _LARGEST)
            self._rounded[value] = self._node("QuantizeLinear", self._node("Div", turned, scale), _ONE, _ZERO), scale
        rows, row_scales = self._rounded[value]
        turned_back = _ROTATION @ matrix.reshape(-1, len(_ROTATION), matrix.shape[1])
        columns, column_scales = rounded_weights(turned_back.reshape(matrix.shape))
        product = self._node("MatMulIntegerToFloat", rows, columns, _ONE, column_scales, _ZERO, domain="com.microsoft")
        return self._node("Mul", product, row_scales)

    def _tensor(self, array: np.ndarray[Any, Any], name: str) -> Any:
        """A large one goes straight to the file, so that the model is never in memory twice."""
        if array.nbytes < _PAGE:
            return super()._tensor(array, name)
        offset = self._file.seek(-self._file.tell() % _PAGE, 1)
        self._file.write(array.tobytes())
        tensor = TensorProto(
            name=name,
            dims=array.shape,
            data_type=helper.np_dtype_to_tensor_dtype(array.dtype),
            data_location=TensorProto.EXTERNAL,
        )
        for key, value in (("location", _WEIGHTS), ("offset", offset), ("length", array.nbytes)):
            tensor.external_data.add(key=key, value=str(value))
        return tensor


def kept_graph(folder: Path, config: Mapping[str, Any], weight: Callable[[str], Floats], layers: Sequence[int]) -> Path:
    """The graph's file in ``folder``, which is made unless it is there."""
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not folder.is_dir():
                with replacing(folder) as scratch:
                    scratch.mkdir()
                    with (scratch / _WEIGHTS).open("wb") as file:
                        graph = EightBitGraph(config, weight, file).serialised(layers)
                    (scratch / _GRAPH).write_bytes(graph)
    return folder / _GRAPH
