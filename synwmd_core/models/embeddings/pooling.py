"""A text's one vector, made as the model's own sentence-transformers configuration says."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

import numpy as np

from synwmd_core.models.embeddings.contextual import ContextualEmbedding
from synwmd_core.models.embeddings.model_files import model_file, model_json
from synwmd_core.support.arrays import Floats

_POOLINGS: dict[str, Callable[[Floats], Floats]] = {
    "mean": lambda pieces: pieces.mean(axis=0),
    "cls": lambda pieces: pieces[0],
    "max": lambda pieces: pieces.max(axis=0),
}
_OLD_FLAGS = {"pooling_mode_mean_tokens": "mean", "pooling_mode_cls_token": "cls", "pooling_mode_max_tokens": "max"}
_ACTIVATIONS: dict[str, Callable[[Floats], Floats]] = {"Tanh": np.tanh, "Identity": lambda vector: vector}


class WholeText(NamedTuple):
    vector: Floats
    pieces: Floats | None
    """(pieces, dimensions) Under plain mean pooling: their sum points the way that ``vector`` does."""
    offsets: Sequence[tuple[int, int]]
    """Of each piece in the text. Empty for the model's own marks, and below 0 for the prompt."""
    is_cut: bool
    """Whether the text is longer than the model reads."""


class SentenceModel(Protocol):
    def read(self, texts: Sequence[str], prompt: str | None) -> list[WholeText]:
        """``prompt`` is a text or the name of one of the model's. None is the model's default."""
        ...


@dataclass(frozen=True)
class PoolingRecipe:
    window: int
    pooling: str = "mean"
    lower_case: bool = False
    layers: Sequence[Callable[[Floats], Floats]] = ()
    """The dense layers after pooling."""
    prompts: Mapping[str | None, str] = field(default_factory=dict)
    """By name; the default is under None."""


def prompt_text(prompts: Mapping[str | None, str], prompt: str | None) -> str:
    """The model's prompt of this name, or else ``prompt`` itself as the text."""
    if prompt in prompts:
        return prompts[prompt] or ""
    return prompt or ""


def prompts_of(named: Mapping[str, str] | None, default: str | None) -> dict[str | None, str]:
    """A model's prompts by name, with its default one under None."""
    named = named or {}
    prompts: dict[str | None, str] = {None: named.get(default or "", "")}
    prompts.update(named.items())
    return prompts


def recipe_of(model: str, most_pieces: int) -> PoolingRecipe | None:
    """How the model makes a text's vector. None if only sentence-transformers itself can run all of its modules."""
    longest = model_json(model, "tokenizer_config.json").get("model_max_length", most_pieces)
    modules = model_json(model, "modules.json")
    if not modules:
        return PoolingRecipe(min(longest, most_pieces))
    kinds = [module["type"].rpartition(".")[2] for module in modules]
    if kinds[-1] == "Normalize":
        # It changes no cosine.
        kinds.pop()
    if kinds[:2] != ["Transformer", "Pooling"] or any(kind != "Dense" for kind in kinds[2:]):
        return None
    pooling = model_json(model, f"{modules[1]['path']}/config.json")
    modes = _modes_of(pooling)
    layers = [_dense(model, module["path"]) for module in modules[2 : len(kinds)]]
    encoder_config = model_json(model, "sentence_bert_config.json")
    general_config = model_json(model, "config_sentence_transformers.json")
    is_plain = pooling.get("include_prompt", True) and not general_config.get("truncate_dim") and all(layers)
    if not (is_plain and len(modes) == 1 and modes[0] in _POOLINGS):
        return None
    return PoolingRecipe(
        window=min(encoder_config.get("max_seq_length") or longest, most_pieces),
        pooling=modes[0],
        lower_case=bool(encoder_config.get("do_lower_case")),
        layers=[layer for layer in layers if layer],
        prompts=prompts_of(general_config.get("prompts"), general_config.get("default_prompt_name")),
    )


def _modes_of(pooling: Mapping[str, Any]) -> list[Any]:
    """A configuration names its modes, or, if it is older, has a flag for each."""
    if named := pooling.get("pooling_mode"):
        return [named] if isinstance(named, str) else named
    return [_OLD_FLAGS.get(key) for key, is_on in pooling.items() if key.startswith("pooling_mode_") and is_on]


def _dense(model: str, folder: str) -> Callable[[Floats], Floats] | None:
    from safetensors.numpy import load_file

    config = model_json(model, f"{folder}/config.json")
    path = model_file(model, f"{folder}/model.safetensors")
    activation = _ACTIVATIONS.get(config.get("activation_function", "").rpartition(".")[2])
    if path is None or activation is None or config.get("use_residual"):
        return None
    weights = load_file(path)
    return lambda vector: activation(weights["linear.weight"] @ vector + weights.get("linear.bias", 0))


def offsets_in_text(offsets: Any, prompt: str) -> list[tuple[int, int]]:
    return [(start - len(prompt), end - len(prompt)) for start, end in offsets]


@dataclass(frozen=True)
class PooledModel:
    encoder: ContextualEmbedding
    recipe: PoolingRecipe

    def read(self, texts: Sequence[str], prompt: str | None) -> list[WholeText]:
        recipe, tokenizer = self.recipe, self.encoder.tokenizer
        opening = prompt_text(recipe.prompts, prompt)
        room = recipe.window - tokenizer.num_special_tokens_to_add(is_pair=False)
        encodings, are_cut = [], []
        for text in texts:
            prompted = opening + text
            pieces = tokenizer.encode(prompted.lower() if recipe.lower_case else prompted, add_special_tokens=False)
            are_cut.append(len(pieces) > room)
            pieces.truncate(room)
            encodings.append(tokenizer.post_process(pieces))
        last_layers = self.encoder.last_layer([pieces.ids for pieces in encodings])
        is_plain_mean = recipe.pooling == "mean" and not recipe.layers
        found = []
        for pieces, states, is_cut in zip(encodings, last_layers, are_cut, strict=True):
            vector = _POOLINGS[recipe.pooling](states.astype(np.float64))
            for layer in recipe.layers:
                vector = layer(vector)
            offsets = offsets_in_text(pieces.offsets, opening)
            found.append(WholeText(vector, states if is_plain_mean else None, offsets, is_cut))
        return found
