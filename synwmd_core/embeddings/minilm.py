"""The default embedding: all-MiniLM-L6-v2 in ONNX Runtime."""

import os
from pathlib import Path
from typing import Any

import numpy as np

from synwmd_core.embeddings.contextual import ContextualEmbedding
from synwmd_core.support import downloads
from synwmd_core.support.arrays import Floats, Ints

_REPOSITORY = "Xenova/all-MiniLM-L6-v2"
_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
# Not the quantised file: it gives a sentence different vectors in different batches.
_FILE_SIZES = {"tokenizer.json": 711_661, "onnx/model.onnx": 90_387_606}
_LAYER_3 = "/encoder/layer.2/output/LayerNorm/Add_1_output_0"
_WINDOW = 256


def is_downloaded() -> bool:
    return all(downloads.find_hub_file(_REPOSITORY, name, _REVISION) for name in _FILE_SIZES)


def download() -> list[Path]:
    return [downloads.fetch_hub_file(_REPOSITORY, name, _REVISION, size) for name, size in _FILE_SIZES.items()]


def load() -> ContextualEmbedding:
    from tokenizers import Tokenizer

    tokenizer_file, model_file = download()
    try:
        tokenizer = Tokenizer.from_file(str(tokenizer_file))
        session = _session(model_file)
    except Exception as error:
        raise downloads.damaged(tokenizer_file.parents[2], error) from error
    tokenizer.no_truncation()
    tokenizer.no_padding()
    # "[SEP]" in a user's sentence is text.
    tokenizer.encode_special_tokens = True

    def network(ids: Ints, mask: Ints) -> list[Floats]:
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        return list(session.run(["last_hidden_state", _LAYER_3], inputs))

    return ContextualEmbedding(tokenizer, network, _WINDOW, tokenizer.token_to_id("[UNK]"))


def _session(model_file: Path) -> Any:
    import onnx
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    extra_output = onnx.ModelProto()
    extra_output.graph.output.append(onnx.helper.make_tensor_value_info(_LAYER_3, onnx.TensorProto.FLOAT, None))
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 3
    options.intra_op_num_threads = int(os.environ.get("SYNWMD_THREADS", "0"))
    # Spinning workers would take the cores from the parser, which runs in turn with this model.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # Protocol buffers merge when joined, so this adds the output without decoding 90 MB of weights.
    model = model_file.read_bytes() + extra_output.SerializeToString()
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
