"""The inference model: does one text follow from another?"""

import json
import threading
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import erf, softmax

from synwmd_core.errors import ModelError, SynWMDError
from synwmd_core.meaning.options import DEFAULT_MODEL
from synwmd_core.support import downloads
from synwmd_core.support.arrays import Floats
from synwmd_core.support.caching import BoundedCache

Question = tuple[str, str]
"""A premise and a hypothesis."""
ENTAILMENT, NEUTRAL, CONTRADICTION = range(3)

_LABELS = ("entail", "neutral", "contradict")
MODEL = downloads.PinnedModel(
    "meaning",
    DEFAULT_MODEL,
    "a150876415327c80daeff35ca6f68f5ed8cf5c24",
    {
        "config.json": (1053, "8d9f07bf7ba54a6fc3b1962483056f94c39dcf188db4cf61843e1c88f94b2342"),
        "tokenizer.json": (8_656_624, "5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964"),
        "model.safetensors": (283_353_172, "4e4fc4977f8d29d2a164255c8f69b9d6c158deeb309bb5e70445b94666ccd9e9"),
    },
)
_PIECES_AT_ONCE = 384
_SPECIAL_PIECES = 4
_HEADS = {
    "deberta-v2": ("pooler.dense", "classifier"),
    "bert": ("bert.pooler.dense", "classifier"),
    "roberta": ("classifier.dense", "classifier.out_proj"),
    "xlm-roberta": ("classifier.dense", "classifier.out_proj"),
}

_loading = threading.Lock()


def _files(model: str) -> list[Path]:
    if model == DEFAULT_MODEL:
        return MODEL.fetch()
    if Path(model).is_dir():
        return [Path(model) / name for name in MODEL.files]
    from huggingface_hub import hf_hub_download

    return [downloads.find_hub_file(model, name) or Path(hf_hub_download(model, name)) for name in MODEL.files]


def _label_order(config: Mapping[str, Any]) -> list[int]:
    labels = {int(place): str(label).lower() for place, label in config.get("id2label", {}).items()}
    order = [place for wanted in _LABELS for place, label in labels.items() if label.startswith(wanted)]
    if not len(order) == len(labels) == len(_LABELS):
        raise ModelError(
            "This is not an inference model: its labels are not entailment, neutral and contradiction. Name one such "
            f"as {DEFAULT_MODEL}."
        )
    return order


class EntailmentModel:
    def __init__(self, config_file: Path, tokenizer_file: Path, weights_file: Path) -> None:
        from tokenizers import Tokenizer

        from synwmd_core.embeddings.runner.safetensors_encoder import SafetensorsEncoder

        config = json.loads(config_file.read_bytes())
        self._order = _label_order(config)
        self._encoder = SafetensorsEncoder(config, weights_file)
        self._is_deberta = config["model_type"] == "deberta-v2"
        self._head = [
            (self._encoder.weight(f"{name}.weight").T, self._encoder.weight(f"{name}.bias"))
            for name in _HEADS[config["model_type"]]
        ]
        self._tokenizer = Tokenizer.from_file(str(tokenizer_file))
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        # "[SEP]" in a user's sentence is text.
        self._tokenizer.encode_special_tokens = True
        self._answers: BoundedCache[Question, Floats] = BoundedCache(20_000)

    def probabilities(self, questions: Sequence[Question]) -> Floats:
        """(questions, 3): entailment, neutral and contradiction. Recent answers are remembered."""
        return np.array(self._answers.get_many(questions, self.run)).reshape(-1, len(_LABELS))

    def forget(self) -> None:
        self._answers.clear()

    def run(self, questions: Sequence[Question]) -> list[Floats]:
        """Nothing is cut: each part of a long hypothesis must follow from some part of a long premise."""
        parts = [self._parts(question) for question in questions]
        answers = iter(self._classify([pair for rows in parts for row in rows for pair in row]))

        def follows(answer: Floats) -> float:
            return float(answer[ENTAILMENT])

        return [min((max((next(answers) for _ in row), key=follows) for row in rows), key=follows) for rows in parts]

    def _parts(self, question: Question) -> list[list[Any]]:
        """For each part of the hypothesis, its pieces behind those of each part of the premise."""
        premise, hypothesis = (self._tokenizer.encode(text, add_special_tokens=False) for text in question)
        room = self._encoder.window - _SPECIAL_PIECES
        if len(premise) + len(hypothesis) <= room:
            return [[self._tokenizer.post_process(premise, hypothesis)]]
        claims = self._windows(question[1], hypothesis, room // 3, room // 3)
        # A margin, since a window's edge can split into more pieces on its own.
        size = room - min(len(hypothesis), room // 3) - 8
        sources = self._windows(question[0], premise, size, size // 2)
        return [[self._tokenizer.encode(source, claim) for source in sources] for claim in claims]

    @staticmethod
    def _windows(text: str, pieces: Any, size: int, step: int) -> list[str]:
        offsets = pieces.offsets or [(0, 0)]
        starts = range(0, max(1, len(offsets) - size + step), step)
        return [text[offsets[start][0] : offsets[start : start + size][-1][1]] for start in starts]

    def _classify(self, pairs: Sequence[Any]) -> Floats:
        answers = np.zeros((len(pairs), len(_LABELS)))
        # Sorted wholly, so that the batches, and so the last digits, do not depend on the order of the questions.
        for batch in _batches(sorted(range(len(pairs)), key=lambda i: (len(pairs[i]), pairs[i].ids)), pairs):
            ids, mask, segments = np.zeros((3, len(batch), len(pairs[batch[-1]])), np.int64)
            for row, place in enumerate(batch):
                pair = pairs[place]
                ids[row, : len(pair)], mask[row, : len(pair)], segments[row, : len(pair)] = pair.ids, 1, pair.type_ids
            (dense, dense_bias), (last, last_bias) = self._head
            pooled = self._encoder(ids, mask, segments)[0][:, 0] @ dense + dense_bias
            pooled = pooled * (1 + erf(pooled / np.sqrt(2))) / 2 if self._is_deberta else np.tanh(pooled)
            answers[batch] = softmax((pooled @ last + last_bias).astype(np.float64), axis=1)[:, self._order]
        return answers


def _batches(by_length: Sequence[int], pairs: Sequence[Any]) -> Iterator[list[int]]:
    batch: list[int] = []
    for place in by_length:
        length = len(pairs[place])
        if batch and ((len(batch) + 1) * length > _PIECES_AT_ONCE or length > 1.15 * len(pairs[batch[0]])):
            yield batch
            batch = []
        batch.append(place)
    if batch:
        yield batch


@lru_cache(2)
def _loaded(model: str) -> EntailmentModel:
    try:
        return EntailmentModel(*_files(model))
    except SynWMDError:
        raise
    except Exception as error:
        raise ModelError(
            f"The inference model {model} cannot be loaded ({downloads.first_line(error)}). Name a folder, or a model "
            f"on huggingface.co, that has {', '.join(MODEL.files)}."
        ) from error


def load(model: str = DEFAULT_MODEL) -> EntailmentModel:
    with _loading:
        return _loaded(model)
