"""The layers of a BERT-like encoder as an ONNX graph, assembled from its weights."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from synwmd_core.support.arrays import Floats

_OPSET = 20


class EncoderGraph:
    """Inputs: ``embedded`` (batch, pieces, width) and ``mask`` (batch, 1, 1, pieces), which is added to the scores.

    With relative positions there are three more: ``first`` and ``stop``, the range of rows of the position table
    that occur, and ``places`` (pieces, pieces), each pair's place among those rows.
    """

    def __init__(self, config: Mapping[str, Any], weight: Callable[[str], Floats]) -> None:
        self._weight = weight
        self._heads = config["num_attention_heads"]
        self._head_width = config["hidden_size"] // self._heads
        self._epsilon = config.get("layer_norm_eps", 1e-12)
        self._depth = config["num_hidden_layers"]
        self._relative = bool(config.get("relative_attention"))
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def serialised(self, layers: Sequence[int]) -> bytes:
        """The graph whose outputs are these layers, counted from 1."""
        states = [self._normed("embedded", "embeddings.LayerNorm")]
        for layer in range(max(layers)):
            states.append(self._layer(states[-1], f"encoder.layer.{layer}"))
        inputs = [("embedded", TensorProto.FLOAT, 3), ("mask", TensorProto.FLOAT, 4)]
        if self._relative:
            inputs += [
                ("first", TensorProto.INT64, 1),
                ("stop", TensorProto.INT64, 1),
                ("places", TensorProto.INT64, 2),
            ]
        graph = helper.make_graph(
            self._nodes,
            "encoder",
            [helper.make_tensor_value_info(name, kind, [None] * rank) for name, kind, rank in inputs],
            [helper.make_tensor_value_info(states[layer], TensorProto.FLOAT, None) for layer in layers],
            self._constants,
        )
        self._nodes, self._constants = [], []
        operators = [helper.make_opsetid("", _OPSET), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, opset_imports=operators, ir_version=9)
        return bytes(model.SerializeToString())

    def _node(self, operator: str, *inputs: str | np.ndarray[Any, Any], **attributes: Any) -> str:
        names = [item if isinstance(item, str) else self._constant(item) for item in inputs]
        output = f"value {len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def _constant(self, array: np.ndarray[Any, Any]) -> str:
        self._constants.append(self._tensor(array, f"weight {len(self._constants)}"))
        return str(self._constants[-1].name)

    def _tensor(self, array: np.ndarray[Any, Any], name: str) -> Any:
        return numpy_helper.from_array(np.asarray(array), name)

    def _product(self, value: str, matrix: Floats) -> str:
        return self._node("MatMul", value, matrix)

    def _dense(self, value: str, name: str, scale: float = 1.0) -> str:
        product = self._product(value, self._weight(f"{name}.weight").T * scale)
        return self._node("Add", product, self._weight(f"{name}.bias") * scale)

    def _normed(self, value: str, name: str) -> str:
        weights = self._weight(f"{name}.weight"), self._weight(f"{name}.bias")
        return self._node("LayerNormalization", value, *weights, epsilon=self._epsilon)

    def _by_head(self, value: str) -> str:
        """(batch, heads, pieces, head width)"""
        split = self._node("Reshape", value, np.array([0, 0, self._heads, self._head_width]))
        return self._node("Transpose", split, perm=[0, 2, 1, 3])

    def _layer(self, state: str, name: str) -> str:
        own = f"{name}.attention.self.{{}}{'_proj' if self._relative else ''}"
        # DeBERTa's score is a sum of three products, so it is scaled by √3 more.
        scale = float((self._head_width * (3 if self._relative else 1)) ** -0.5)
        queries = self._by_head(self._dense(state, own.format("query"), scale))
        keys, values = (self._by_head(self._dense(state, own.format(part))) for part in ("key", "value"))
        scores = self._node("MatMul", queries, self._node("Transpose", keys, perm=[0, 1, 3, 2]))
        if self._relative:
            shape = self._node("Shape", scores)
            to_position = self._position_scores(queries, own.format("key"), 1.0, "places", shape)
            turned = self._node("Transpose", "places", perm=[1, 0])
            from_position = self._position_scores(keys, own.format("query"), scale, turned, shape)
            scores = self._node("Add", scores, to_position)
            scores = self._node("Add", scores, self._node("Transpose", from_position, perm=[0, 1, 3, 2]))
        mixed = self._node("MatMul", self._node("Softmax", self._node("Add", scores, "mask"), axis=-1), values)
        joined = self._node("Reshape", self._node("Transpose", mixed, perm=[0, 2, 1, 3]), np.array([0, 0, -1]))
        attended = self._added(state, joined, f"{name}.attention.output")
        inner = self._node("Gelu", self._dense(attended, f"{name}.intermediate.dense"))
        return self._added(attended, inner, f"{name}.output")

    def _added(self, state: str, value: str, name: str) -> str:
        return self._normed(self._node("Add", self._dense(value, f"{name}.dense"), state), f"{name}.LayerNorm")

    def _position_scores(self, pieces: str, projection: str, scale: float, places: str, shape: str) -> str:
        """Each piece against its distance to each other one. The distances' projections depend on no text."""
        table = self._weight("encoder.rel_embeddings.weight")
        table = (table - table.mean(-1, keepdims=True)) / np.sqrt(table.var(-1, keepdims=True) + self._epsilon)
        table = table * self._weight("encoder.LayerNorm.weight") + self._weight("encoder.LayerNorm.bias")
        table = (table @ self._weight(f"{projection}.weight").T + self._weight(f"{projection}.bias")) * scale
        by_head = table.reshape(len(table), self._heads, self._head_width).transpose(1, 0, 2)
        used = self._node("Transpose", self._node("Slice", by_head, "first", "stop", np.array([1])), perm=[0, 2, 1])
        products = self._node("MatMul", pieces, used)
        return self._node("GatherElements", products, self._node("Expand", places, shape), axis=3)
