"""The embedding for other languages: paraphrase-multilingual-MiniLM-L12-v2, without PyTorch."""

import json
from dataclasses import replace

from synwmd_core.models.embeddings.contextual import ContextualEmbedding
from synwmd_core.models.embeddings.hub_encoders import on_the_runner
from synwmd_core.support import downloads

MODEL = downloads.PinnedModel(
    "multilingual",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    {
        "config.json": (645, "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e"),
        "tokenizer.json": (9_081_518, "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8"),
        "model.safetensors": (470_641_600, "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b"),
    },
)
WINDOW = 128


def load() -> ContextualEmbedding:
    config, tokenizer, weights = MODEL.fetch()
    return replace(on_the_runner(json.loads(config.read_bytes()), tokenizer, weights), window=WINDOW)
