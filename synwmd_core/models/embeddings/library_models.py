"""Models that the optional sentence-transformers runs: by name, or as an object of the user's."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from synwmd_core.errors import ModelError
from synwmd_core.models.embeddings import transformer
from synwmd_core.models.embeddings.base import Embedding, Encoded
from synwmd_core.models.embeddings.model_files import model_file, model_json
from synwmd_core.models.embeddings.pooling import WholeText, offsets_in_text, prompt_text, prompts_of
from synwmd_core.support.arrays import Floats, unit_rows
from synwmd_core.support.downloads import first_line
from synwmd_core.text.encoder_input import EncoderInput


@dataclass(frozen=True)
class LibraryModel:
    model: Any

    @staticmethod
    def named(name: str) -> "LibraryModel":
        # The library would take a file that the hub failed to give for absent, and pool in its default way.
        if modules := model_json(name, "modules.json"):
            for file in ("sentence_bert_config.json", "config_sentence_transformers.json"):
                model_file(name, file)
            for module in modules:
                if module.get("path") and not module.get("type", "").endswith("Normalize"):
                    model_file(name, f"{module['path']}/config.json")
        try:
            from sentence_transformers import SentenceTransformer

            return LibraryModel(SentenceTransformer(name, trust_remote_code=False))
        except ImportError as error:
            raise ModelError(
                f"The own score of {name} needs sentence-transformers, which is optional and not installed. In the "
                f"project's folder run: {transformer.INSTALL_COMMAND}"
            ) from error
        except Exception as error:
            raise ModelError(
                f"sentence-transformers cannot load {name} ({first_line(error)}). A model's own code is never run; in "
                "Python, load it yourself and pass the object as the embedding."
            ) from error

    def read(self, texts: Sequence[str], prompt: str | None) -> list[WholeText]:
        opening = prompt_text(prompts_of(self.model.prompts, self.model.default_prompt_name), prompt)
        options = {"prompt": opening, "show_progress_bar": False}
        vectors = np.asarray(self.model.encode(list(texts), **options), np.float64)
        if not self._has_encoder:
            return [WholeText(vector, pieces=None, offsets=(), is_cut=False) for vector in vectors]
        found = []
        window = self.model.max_seq_length
        layers = self.model.encode(list(texts), output_value="token_embeddings", **options)
        for text, vector, layer in zip(texts, vectors, layers, strict=True):
            read = self.model.tokenizer(opening + text, return_offsets_mapping=True, truncation=True, max_length=window)
            states = layer.float().cpu().numpy()
            offsets = offsets_in_text(read["offset_mapping"], opening)
            # Told by the result, since any module may follow the pooling.
            is_mean = states.shape == (len(offsets), len(vector)) and _point_the_same_way(states.mean(axis=0), vector)
            is_cut = len(offsets) == window and max(end for _, end in offsets) < len(text.rstrip())
            found.append(WholeText(vector, states if is_mean else None, offsets, is_cut))
        return found

    @property
    def _has_encoder(self) -> bool:
        return hasattr(self.model[0], "auto_model") and hasattr(self.model.tokenizer, "backend_tokenizer")

    def word_embedding(self, name: str) -> Embedding:
        if self._has_encoder:
            return transformer.of_model(name, self.model.tokenizer, self.model[0].auto_model)
        return self

    def encode(self, inputs: Sequence[EncoderInput]) -> list[Encoded]:
        """Each word on its own, for a model without an encoder's layers."""
        rows = (self.model.encode(list(wording.words), prompt="", show_progress_bar=False) for wording in inputs)
        return [Encoded(np.asarray(vectors, np.float32), known=vectors.any(axis=1)) for vectors in rows]


def _point_the_same_way(one: Floats, other: Floats) -> bool:
    first, second = unit_rows(np.array([one, other]))
    return bool(np.abs(first - second).max() < 1e-5)
