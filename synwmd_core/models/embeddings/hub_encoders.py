"""Word vectors from BERT, RoBERTa and XLM-R models without PyTorch. Other models go to ``transformer``."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from safetensors import SafetensorError

from synwmd_core.errors import ModelError
from synwmd_core.models.embeddings import transformer
from synwmd_core.models.embeddings.contextual import ContextualEmbedding, prepared
from synwmd_core.models.embeddings.model_files import model_file, model_json
from synwmd_core.support import downloads
from synwmd_core.support.arrays import Floats, Ints

_TYPES = ("bert", "roberta", "xlm-roberta")


def is_classifier(model: str) -> bool:
    """Whether it was trained to give a score or a class, and no vectors. One with a pooling module gives vectors."""
    architectures = model_json(model, "config.json").get("architectures") or ()
    if not any(name.endswith("ForSequenceClassification") for name in architectures):
        return False
    return not any(module.get("type", "").endswith("Pooling") for module in model_json(model, "modules.json"))


def load(model: str, first_last: bool = False) -> ContextualEmbedding:
    """The model's last layer or, with ``first_last``, the mean of its first and last encoder layers."""
    config = model_json(model, "config.json")
    if not config and not transformer.is_installed():
        raise ModelError(
            f"The model {model} could not be loaded (it has no config.json). Check the name, "
            "or give a folder that holds the model as hf:FOLDER."
        )
    if is_classifier(model):
        raise ModelError(
            f"{model} is a cross-encoder or another classifier. Its word vectors were not trained to be compared, and "
            "make unrelated texts look alike. For its own score, add --method cross-encoder."
        )
    tokenizer = model_file(model, "tokenizer.json") if config.get("model_type") in _TYPES else None
    weights = model_file(model, "model.safetensors") if tokenizer else None
    if tokenizer and weights:
        lower_case = model_json(model, "tokenizer_config.json").get("do_lower_case")
        # transformers knows more variants, and says what is wrong with the rest.
        with suppress(ModelError, SafetensorError):
            return on_the_runner(config, tokenizer, weights, first_last=first_last, lower_case=lower_case)
    return transformer.load(model, first_last)


def tokenizer_from(file: Path, lower_case: bool | None) -> Any:
    """``lower_case`` is from tokenizer_config.json, which has the last word, as in transformers."""
    from tokenizers import Tokenizer, normalizers

    try:
        tokenizer = Tokenizer.from_file(str(file))
    except Exception as error:
        raise downloads.damaged(file.parent, error) from error
    if lower_case is not None and isinstance(tokenizer.normalizer, normalizers.BertNormalizer):
        tokenizer.normalizer.lowercase = lower_case
    return tokenizer


def on_the_runner(
    config: Mapping[str, Any],
    tokenizer_file: Path,
    weights: Path,
    first_last: bool = False,
    lower_case: bool | None = None,
) -> ContextualEmbedding:
    from synwmd_core.models.runner.safetensors_encoder import SafetensorsEncoder

    last = config["num_hidden_layers"]
    middle = (last + 1) // 2
    needed = [last, middle, 1] if first_last else [last, middle]
    layers = list(dict.fromkeys(needed))
    encoder = SafetensorsEncoder(config, weights, layers)

    def network(ids: Ints, mask: Ints) -> list[Floats]:
        states = dict(zip(layers, encoder(ids, mask), strict=True))
        if first_last:
            return [(states[1] + states[last]) / 2, states[middle], states[last]]
        return [states[last], states[middle]]

    tokenizer = tokenizer_from(tokenizer_file, lower_case)
    unknown_id = tokenizer.token_to_id("[UNK]")
    if unknown_id is None:
        unknown_id = tokenizer.token_to_id("<unk>")
    return ContextualEmbedding(
        prepared(tokenizer), network, window=min(encoder.window, 510), unknown_id=unknown_id, most_pieces=encoder.window
    )
