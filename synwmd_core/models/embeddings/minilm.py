"""The default embedding: all-MiniLM-L6-v2 in ONNX Runtime."""

from synwmd_core.models.embeddings.contextual import ContextualEmbedding, prepared
from synwmd_core.models.runner.onnx_encoder import OnnxEncoder
from synwmd_core.support import downloads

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
"""The file's name for the output of the third of its six layers, which gives the shallow vectors."""
WINDOW = 256


def load() -> ContextualEmbedding:
    from tokenizers import Tokenizer

    tokenizer_file, model_file = MODEL.fetch()
    try:
        tokenizer = Tokenizer.from_file(str(tokenizer_file))
        encoder = OnnxEncoder(model_file, "last_hidden_state", inner_values=[_LAYER_3])
    except Exception as error:
        raise downloads.damaged(tokenizer_file.parents[2], error) from error
    return ContextualEmbedding(prepared(tokenizer), encoder, WINDOW, unknown_id=tokenizer.token_to_id("[UNK]"))
