import subprocess
import sys

import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper

from synwmd_core.models.runner.onnx_encoder import OnnxEncoder, model_with_outputs


@pytest.mark.parametrize("names", [["layer"], ["one", "två"], ["x" * 127], ["x" * 128], ["x" * 20_000]])
def test_the_outputs_are_written_as_onnx_writes_them(names):
    expected = onnx.ModelProto()
    expected.graph.output.extend(helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in names)
    assert model_with_outputs(names) == expected.SerializeToString()


def test_an_inner_value_comes_after_the_output(tmp_path):
    inputs = ["input_ids", "attention_mask", "token_type_ids"]
    graph = helper.make_graph(
        [
            helper.make_node("Mul", ["input_ids", "attention_mask"], ["masked"]),
            helper.make_node("Cast", ["masked"], ["inner"], to=TensorProto.FLOAT),
            helper.make_node("Neg", ["inner"], ["last"]),
        ],
        "tiny",
        [helper.make_tensor_value_info(name, TensorProto.INT64, [None, None]) for name in inputs],
        [helper.make_tensor_value_info("last", TensorProto.FLOAT, None)],
    )
    onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 20)], ir_version=9), tmp_path / "m.onnx")
    encoder = OnnxEncoder(tmp_path / "m.onnx", "last", inner_values=["inner"])
    last, inner = encoder(np.array([[3, 5, 7]]), np.array([[1, 1, 0]]))
    assert inner.tolist() == [[3, 5, 0]]
    assert last.tolist() == [[-3, -5, 0]]


def test_minilm_loads_without_the_onnx_package():
    script = (
        "import sys; from synwmd_core.models.embeddings import registry; print('numpy' in sys.modules); "
        "registry.load_embedding('minilm'); print('onnx' in sys.modules)"
    )
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert printed.split() == ["False", "False"]
