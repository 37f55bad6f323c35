"""The inference model: does one text follow from another?"""

import hashlib
import json
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import islice
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.special import softmax

from synwmd_core.errors import ModelError
from synwmd_core.models.inference.adapter import Adapter
from synwmd_core.support.arrays import Floats, Ints
from synwmd_core.support.caching import BoundedCache
from synwmd_core.support.cancelling import stop_if_cancelled

Question = tuple[str, str]
"""A premise and a hypothesis."""
SOURCE = "Source: "
"""Starts each passage of a premise for the one-way question, and so tells a trained model which is asked."""

_LABELS = ("entail", "neutral", "contradict")
_SPACE_AT_A_MARK = r" +(?=(?:[,.;:!?)\]]+|'s)(?:\s|$))|(?<=[(\[]) +"
"""As in "the end ( of it ) ." Of the training data only PAWS is typed so, and a trained model would take these spaces
for a sign of its lenient labels."""
_SPECIAL_PIECES = 4
_PIECES_AT_ONCE = 256
_TRAINED_WINDOW = 1024
"""Pieces, for the one-way question. Two versions of that length would hide a small change from the model."""


class Pieces(NamedTuple):
    """What a trained model says of each word piece of one text. An untrained model gives no pieces."""

    spans: Ints
    """(pieces, 2) Where each stands in the text."""
    marks: Floats
    """The chance that it is what keeps the hypothesis from following."""
    kinds: Floats
    """(pieces, the model's ``kinds``) The chance of each kind of change, if it is."""
    tags: Mapping[str, Floats]
    """For the one-way question: the log odds of each tag, and the vectors ``results`` and ``operands``."""


_NO_PIECES = Pieces(np.zeros((0, 2), dtype=int), np.zeros(0), np.zeros((0, 0)), {})


class Answer(NamedTuple):
    """The model's three chances, which sum to 1."""

    follows: float
    neutral: float
    contradicts: float
    state: Floats
    """The vector from which it reads them."""
    premise: Pieces = _NO_PIECES
    hypothesis: Pieces = _NO_PIECES


class _Pass(NamedTuple):
    encoding: Any
    starts: tuple[int, int] = (0, 0)
    """Where the parts that it reads begin in the premise and in the hypothesis."""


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
    def __init__(
        self,
        files: Sequence[Path],
        *,
        eight_bits_in: Path | None = None,
        adapter: Adapter | None = None,
        weights_digest: str = "",
    ) -> None:
        """Loads a model from its config, its tokenizer and its weights.

        Args:
            files: Those three.
            eight_bits_in: If given, it runs in eight bits, and this folder keeps the rounded weights.
            adapter: What training added. It is merged before the weights are rounded.
            weights_digest: The SHA-256 of the weights' file, if that is known.
        """
        from tokenizers import Regex, Tokenizer, normalizers

        from synwmd_core.models.runner.classifier_head import ClassifierHead
        from synwmd_core.models.runner.safetensors_encoder import SafetensorsEncoder

        config_file, tokenizer_file, weights_file = files
        config = json.loads(config_file.read_bytes())
        self._order = _label_order(config)
        self._weights_file, self._weights_digest = weights_file, weights_digest
        self._adapter = adapter
        self.kinds = adapter.kinds if adapter else []
        """The kinds of change that it was trained to name. Empty if it is untrained."""
        self._encoder = SafetensorsEncoder(
            config, weights_file, eight_bits_in=eight_bits_in, adapted=adapter.merged if adapter else None
        )
        self.is_trained = adapter is not None
        self.window = _TRAINED_WINDOW if adapter else self._encoder.window
        """For the one-way question."""
        self._head = ClassifierHead(config["model_type"], self._encoder)
        last = np.ascontiguousarray(self._head.last_weights, dtype=np.float32)
        self.width = len(last)
        """Of an answer's state."""
        self.last_layer_fingerprint = hashlib.sha256(last.tobytes()).hexdigest()[:16]
        self._tokenizer = Tokenizer.from_file(str(tokenizer_file))
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        # "[SEP]" in a user's sentence is text.
        self._tokenizer.encode_special_tokens = True
        if adapter:
            closed_up = normalizers.Replace(Regex(_SPACE_AT_A_MARK), "")
            self._tokenizer.normalizer = normalizers.Sequence([closed_up, self._tokenizer.normalizer])
        self._answers: BoundedCache[Question, Answer] = BoundedCache(
            24 << 20, lambda answer: 5 * (answer.premise.kinds.nbytes + answer.hypothesis.kinds.nbytes) + 8192
        )

    @cached_property
    def fingerprint(self) -> str:
        """Of all its weights, with the adapter's."""
        digest = self._weights_digest
        if not digest:
            with self._weights_file.open("rb") as file:
                digest = hashlib.file_digest(file, "sha256").hexdigest()
        of_adapter = self._adapter.digest if self._adapter else ""
        return hashlib.sha256(f"{digest}{of_adapter}".encode()).hexdigest()[:16]

    def answers(self, questions: Sequence[Question]) -> list[Answer]:
        """Like ``run``, but recent answers are remembered."""
        return self._answers.get_many(questions, self.run)

    def size_of(self, text: str) -> int:
        return len(self._tokenizer.encode(text, add_special_tokens=False))

    def room_beside(self, hypothesis: str) -> int:
        """How many pieces a premise may have, and still be read in one pass with this hypothesis."""
        return self.window - _SPECIAL_PIECES - self.size_of(hypothesis)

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
            results.append(min(best_of_each, key=follows))
        return results

    def _parts(self, question: Question) -> list[list[_Pass]]:
        """For each part of the hypothesis, its pieces behind those of each part of the premise."""
        premise, hypothesis = (self._tokenizer.encode(text, add_special_tokens=False) for text in question)
        window = self.window if question[0].startswith(SOURCE) else self._encoder.window
        if len(premise) + len(hypothesis) <= window - _SPECIAL_PIECES:
            return [[_Pass(self._tokenizer.encode(*question))]]
        # In shorter parts, a model overlooks less.
        room = self._encoder.window - _SPECIAL_PIECES
        claims = self._windows(question[1], hypothesis, size=room // 3, step=room // 3)
        # A margin, since a window's edge can split into more pieces on its own.
        size = room - min(len(hypothesis), room // 3) - 8
        sources = self._windows(question[0], premise, size, step=size // 2)
        return [
            [
                _Pass(self._tokenizer.encode(source, claim), (source_start, claim_start))
                for source_start, source in sources
            ]
            for claim_start, claim in claims
        ]

    @staticmethod
    def _windows(text: str, pieces: Any, size: int, step: int) -> list[tuple[int, str]]:
        """Each with its start in the text."""
        offsets = pieces.offsets or [(0, 0)]
        windows = []
        for first in range(0, max(1, len(offsets) - size + step), step):
            inside = offsets[first : first + size]
            start, end = inside[0][0], inside[-1][1]
            windows.append((start, text[start:end]))
        return windows

    def _classify(self, passes: Sequence[_Pass]) -> list[Answer]:
        """Only pairs of one length share a run, as a question and its converse do: padding would move the digits."""
        pairs = [own.encoding for own in passes]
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
                    answers[place] = self._answer(passes[place], states)
        return [answers[place] for place in range(len(pairs))]

    def _answer(self, own: _Pass, states: Floats) -> Answer:
        pooled = self._head.pooled(states)
        logits = self._head.logits(pooled)
        follows, neutral, contradicts = softmax(logits)[self._order].tolist()
        answer = Answer(follows, neutral, contradicts, state=pooled.astype(np.float16))
        if self._adapter is None:
            return answer
        marks, kinds = self._adapter.marks(states), self._adapter.kind_chances(states)
        texts = []
        for text, start in enumerate(own.starts):
            inside = np.array([part == text for part in own.encoding.sequence_ids])
            spans = np.array(own.encoding.offsets)[inside] + start
            texts.append(Pieces(spans, marks[inside], kinds[inside], self._adapter.tags(states[inside])))
        return answer._replace(premise=texts[0], hypothesis=texts[1])
