"""The inference model: does one text follow from another?"""

import hashlib
import json
from collections.abc import Mapping, Sequence
from itertools import islice
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.special import erf, softmax

from synwmd_core.errors import ModelError
from synwmd_core.support.arrays import Floats, Ints
from synwmd_core.support.caching import BoundedCache
from synwmd_core.support.cancelling import stop_if_cancelled

Question = tuple[str, str]
"""A premise and a hypothesis."""

_LABELS = ("entail", "neutral", "contradict")
_SPECIAL_PIECES = 4
_PIECES_AT_ONCE = 256
_HEADS = {
    "deberta-v2": ("pooler.dense", "classifier"),
    "bert": ("bert.pooler.dense", "classifier"),
    "roberta": ("classifier.dense", "classifier.out_proj"),
    "xlm-roberta": ("classifier.dense", "classifier.out_proj"),
}


class Answer(NamedTuple):
    """The model's three chances, which sum to 1."""

    follows: float
    neutral: float
    contradicts: float
    state: Floats
    """The vector from which it reads them."""
    spans: Ints
    """(pieces, 2) Where each piece stands in the hypothesis. Empty if that was read in parts."""
    pieces: Floats
    """(pieces, width) Their last states, which tell what in the hypothesis does not follow."""


def _label_order(config: Mapping[str, Any]) -> list[int]:
    """The places of entailment, neutral and contradiction among the model's outputs."""
    labels = {int(place): str(label).lower() for place, label in config.get("id2label", {}).items()}
    order = [place for wanted in _LABELS for place, label in labels.items() if label.startswith(wanted)]
    if not len(order) == len(labels) == len(_LABELS):
        raise ModelError(
            "This is not an inference model: its labels are not entailment, neutral and contradiction. Name one that "
            "was trained on MNLI."
        )
    return order


class EntailmentModel:
    """With ``eight_bits_in`` it runs in eight bits, and that folder keeps the rounded weights."""

    def __init__(self, files: Sequence[Path], eight_bits_in: Path | None = None) -> None:
        from tokenizers import Tokenizer

        from synwmd_core.models.runner.safetensors_encoder import SafetensorsEncoder

        config_file, tokenizer_file, weights_file = files
        config = json.loads(config_file.read_bytes())
        self._order = _label_order(config)
        self._encoder = SafetensorsEncoder(config, weights_file, eight_bits_in=eight_bits_in)
        self._is_deberta = config["model_type"] == "deberta-v2"
        self._head = [
            (self._encoder.weight(f"{name}.weight").T, self._encoder.weight(f"{name}.bias"))
            for name in _HEADS[config["model_type"]]
        ]
        last_weights, _ = self._head[-1]
        last = np.ascontiguousarray(last_weights, dtype=np.float32)
        self.width = len(last)
        """Of an answer's state."""
        self.fingerprint = hashlib.sha256(last.tobytes()).hexdigest()[:16]
        """Of its last layer, which no other model has, whatever it is called."""
        self._tokenizer = Tokenizer.from_file(str(tokenizer_file))
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        # "[SEP]" in a user's sentence is text.
        self._tokenizer.encode_special_tokens = True
        self._answers: BoundedCache[Question, Answer] = BoundedCache(
            48 << 20, lambda answer: answer.pieces.nbytes + 4096
        )

    def answers(self, questions: Sequence[Question]) -> list[Answer]:
        """Like ``run``, but recent answers are remembered."""
        return self._answers.get_many(questions, self.run)

    def size_of(self, text: str) -> int:
        return len(self._tokenizer.encode(text, add_special_tokens=False))

    def room_beside(self, hypothesis: str) -> int:
        """How many pieces a premise may have, and still be read in one pass with this hypothesis."""
        return self._encoder.window - _SPECIAL_PIECES - self.size_of(hypothesis)

    def forget(self) -> None:
        self._answers.clear()

    def run(self, questions: Sequence[Question]) -> list[Answer]:
        """Nothing is cut: each part of a long hypothesis must follow from some part of a long premise."""
        parts = [self._parts(question) for question in questions]
        answers = iter(self._classify([pair for rows in parts for row in rows for pair in row]))
        follows = attrgetter("follows")
        results = []
        for rows in parts:
            # A row is one part of the hypothesis against each part of the premise.
            best_of_each = [max(islice(answers, len(row)), key=follows) for row in rows]
            worst = min(best_of_each, key=follows)
            if len(rows) > 1:
                worst = worst._replace(spans=worst.spans[:0])
            results.append(worst)
        return results

    def _parts(self, question: Question) -> list[list[Any]]:
        """For each part of the hypothesis, its pieces behind those of each part of the premise."""
        premise, hypothesis = (self._tokenizer.encode(text, add_special_tokens=False) for text in question)
        room = self._encoder.window - _SPECIAL_PIECES
        if len(premise) + len(hypothesis) <= room:
            return [[self._tokenizer.encode(*question)]]
        claims = self._windows(question[1], hypothesis, size=room // 3, step=room // 3)
        # A margin, since a window's edge can split into more pieces on its own.
        size = room - min(len(hypothesis), room // 3) - 8
        sources = self._windows(question[0], premise, size, step=size // 2)
        return [[self._tokenizer.encode(source, claim) for source in sources] for claim in claims]

    @staticmethod
    def _windows(text: str, pieces: Any, size: int, step: int) -> list[str]:
        offsets = pieces.offsets or [(0, 0)]
        windows = []
        for first in range(0, max(1, len(offsets) - size + step), step):
            inside = offsets[first : first + size]
            start, end = inside[0][0], inside[-1][1]
            windows.append(text[start:end])
        return windows

    def _classify(self, pairs: Sequence[Any]) -> list[Answer]:
        """Only pairs of one length share a run, as a question and its converse do: padding would move the digits."""
        answers = {}
        for length in set(map(len, pairs)):
            places = [place for place, pair in enumerate(pairs) if len(pair) == length]
            step = max(1, _PIECES_AT_ONCE // length)
            for first in range(0, len(places), step):
                stop_if_cancelled()
                batch = places[first : first + step]
                ids = np.array([pairs[place].ids for place in batch])
                segments = np.array([pairs[place].type_ids for place in batch])
                [last_layer] = self._encoder(ids, np.ones_like(ids), segments)
                for place, states in zip(batch, last_layer, strict=True):
                    answers[place] = self._answer(pairs[place], states)
        return [answers[place] for place in range(len(pairs))]

    def _answer(self, pair: Any, states: Floats) -> Answer:
        (dense, dense_bias), (last, last_bias) = self._head
        pooled = states[0] @ dense + dense_bias
        pooled = _gelu(pooled) if self._is_deberta else np.tanh(pooled)
        logits = (pooled @ last + last_bias).astype(np.float64)
        follows, neutral, contradicts = softmax(logits)[self._order].tolist()
        in_hypothesis = np.array([part == 1 for part in pair.sequence_ids])
        return Answer(
            follows=follows,
            neutral=neutral,
            contradicts=contradicts,
            state=pooled.astype(np.float16),
            spans=np.array(pair.offsets)[in_hypothesis],
            pieces=states[in_hypothesis].astype(np.float16),
        )


def _gelu(values: Floats) -> Floats:
    activated: Floats = values * (1 + erf(values / 2**0.5)) / 2
    return activated
