"""Cross-encoders: models that read two texts together, and give one score."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from safetensors import SafetensorError
from scipy.special import expit

from synwmd_core.errors import InputError, ModelError
from synwmd_core.models.embeddings.hub_encoders import is_classifier, tokenizer_from
from synwmd_core.models.embeddings.model_files import model_file, model_json
from synwmd_core.support import downloads
from synwmd_core.support.caching import BoundedCache
from synwmd_core.support.cancelling import stop_if_cancelled

EXAMPLE = "hf:cross-encoder/stsb-roberta-base"

_Texts = tuple[str, str]


def is_cross_encoder(embedding: str) -> bool:
    """Whether this value of the setting ``embedding`` names one. It reads the model's configuration alone."""
    return embedding.startswith("hf:") and is_classifier(embedding.removeprefix("hf:"))


@lru_cache(2)
def load(embedding: str) -> "CrossEncoder":
    """Loads the model once for the process, downloading it if need be."""
    if not is_cross_encoder(embedding):
        raise InputError(
            f"The method cross-encoder needs a model that scores two texts together, and {embedding} is none. Name "
            f"one, as in --embedding {EXAMPLE}. For an embedding's own score, use the method model-cosine."
        )
    return CrossEncoder(embedding.removeprefix("hf:"))


class CrossEncoder:
    """Gives what ``CrossEncoder.predict`` of sentence-transformers gives.

    Attributes:
        is_bounded: Whether a score lies between 0 and 1. Most rerankers give a logit instead.
    """

    def __init__(self, model: str) -> None:
        from synwmd_core.models.runner.classifier_head import ClassifierHead
        from synwmd_core.models.runner.safetensors_encoder import SafetensorsEncoder

        config = model_json(model, "config.json")
        # transformers leaves the labels out where there are two, which is its default.
        outputs = len(config.get("id2label", ())) or 2
        if outputs != 1:
            raise ModelError(
                f"{model} sorts pairs into {outputs} classes, and gives no score. Name a cross-encoder with one "
                f"output, such as {EXAMPLE}. A model of entailment belongs in --inference-model."
            )
        self.is_bounded = _ends_in_sigmoid(model, config)
        tokenizer_file, weights = model_file(model, "tokenizer.json"), model_file(model, "model.safetensors")
        if tokenizer_file is None or weights is None:
            raise ModelError(
                f"{model} lacks tokenizer.json or model.safetensors. Load it in sentence-transformers, save it to a "
                "folder, and name that as hf:FOLDER."
            )
        try:
            self._encoder = SafetensorsEncoder(config, weights)
            self._head = ClassifierHead(config["model_type"], self._encoder)
        except SafetensorError as error:
            raise downloads.damaged(weights.parent, error) from error
        tokenizer_config = model_json(model, "tokenizer_config.json")
        self._tokenizer = tokenizer_from(tokenizer_file, tokenizer_config.get("do_lower_case"))
        self._tokenizer.no_padding()
        window = min(tokenizer_config.get("model_max_length", self._encoder.window), self._encoder.window)
        self._tokenizer.enable_truncation(window, strategy="longest_first")
        # "[SEP]" in a user's sentence is text.
        self._tokenizer.encode_special_tokens = True
        self._scores: BoundedCache[_Texts, float] = BoundedCache(8 << 20, lambda _: 2048)

    def scores(self, pairs: Sequence[_Texts]) -> list[float]:
        """One pass for each pair, unless it is a recent one."""
        return self._scores.get_many(pairs, lambda missing: [self._score(a, b) for a, b in missing])

    def cuts(self, a: str, b: str) -> bool:
        """Whether the two are longer than the model's window."""
        return bool(self._tokenizer.encode(a, b).overflowing)

    def _score(self, a: str, b: str) -> float:
        stop_if_cancelled()
        pieces = self._tokenizer.encode(a, b)
        ids = np.array([pieces.ids])
        [[states]] = self._encoder(ids, np.ones_like(ids), np.array([pieces.type_ids]))
        [logit] = self._head.logits(self._head.pooled(states))
        return float(expit(logit) if self.is_bounded else logit)


def _ends_in_sigmoid(model: str, config: Mapping[str, Any]) -> bool:
    """sentence-transformers has kept the name of the last function in three places. The newest is first."""
    own_config = model_json(model, "config_sentence_transformers.json")
    named = (
        own_config.get("activation_fn")
        or config.get("sentence_transformers", {}).get("activation_fn")
        or config.get("sbert_ce_default_activation_function")
        or "Sigmoid"
    )
    function = named.rpartition(".")[2]
    has_more = len(model_json(model, "modules.json")) > 1 or own_config.get("default_prompt_name")
    if has_more or function not in ("Sigmoid", "Identity"):
        raise ModelError(
            f"{model} has a prompt, a module or a last function that cannot be run here. Score your pairs with it "
            "elsewhere, and give that column to synwmd evaluate --scores."
        )
    return bool(function == "Sigmoid")
