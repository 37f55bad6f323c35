"""Examples as the model's passes, with their targets, in batches of like length."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

import numpy as np
import torch

from benchmarks.training.examples import KINDS, OUTCOMES, TAGS, Example, Spans

UNKNOWN = -1
_ANSWERS = "enc"
_ROUGHLY = {"open": "unbacked", "denied": "unbacked"}
_STEPS_SORTED_TOGETHER = 50


class Pass(NamedTuple):
    ids: list[int]
    marks: np.ndarray[Any, Any]
    """For each piece, 1 if it keeps the hypothesis from following, 0 if not, or ``UNKNOWN``."""
    tags: np.ndarray[Any, Any]
    """(pieces, ``TAGS``) In the same way."""
    sums: list[np.ndarray[Any, Any]]
    """For each number that was worked out, (2, pieces): its own pieces, and in the same way those of its operands."""


class Encoded(NamedTuple):
    example: Example
    passes: list[Pass]
    """B given A, and then A given B unless the example asks one way."""

    @property
    def length(self) -> int:
        return len(self.passes[0].ids)


class Batch(NamedTuple):
    ids: torch.Tensor
    """(passes, pieces), as are the next three."""
    mask: torch.Tensor
    marks: torch.Tensor
    kinds: torch.Tensor
    tags: torch.Tensor
    """(passes, pieces, ``TAGS``)"""
    sums: torch.Tensor
    """(passes, sums, 2, pieces)"""
    passes_of: torch.Tensor
    """(examples, 2) Each example's rows. One that asks one way has its row twice."""
    allowed: torch.Tensor
    """(examples, 3, 3) The pairs of answers that agree with its relation."""
    allowed_roughly: torch.Tensor
    """The same where all that counts is whether the meaning is kept."""


def _marks(encoding: Any, spans_by_text: Sequence[Spans | None]) -> np.ndarray[Any, Any]:
    marks = np.full(len(encoding), UNKNOWN, dtype=np.int8)
    texts, (starts, ends) = np.array(encoding.sequence_ids, dtype=float), np.array(encoding.offsets).T
    for text, spans in enumerate(spans_by_text):
        if spans is not None:
            marks[texts == text] = 0
            for first, last in spans:
                marks[(texts == text) & (first < ends) & (starts < last)] = 1
    return marks


def _tags(encoding: Any, example: Example, marks: np.ndarray[Any, Any]) -> np.ndarray[Any, Any]:
    if example.tags is None:
        return np.full((len(encoding), len(TAGS)), UNKNOWN, dtype=np.int8)
    found = {"marks": marks}
    for tag, within in TAGS.items():
        spans = example.tags.get(tag)
        found[tag] = _marks(encoding, (spans, None) if tag == "operand" else (None, spans))
        if within:
            found[tag][found[within] != 1] = UNKNOWN
    return np.stack([found[tag] for tag in TAGS], axis=1)


def _sum(
    encoding: Any, result: tuple[int, int], operands: Sequence[Spans], other_numbers: Sequence[Spans]
) -> np.ndarray[Any, Any]:
    needed = np.where(_marks(encoding, other_numbers) == 1, 0, UNKNOWN)
    needed[_marks(encoding, operands) == 1] = 1
    return np.stack([_marks(encoding, (None, [result])), needed]).astype(np.int8)


def encode(examples: Sequence[Example], tokenizer: Any) -> list[Encoded]:
    """A pass whose hypothesis follows has no marked piece. So the marks also tell in which direction a change goes."""
    forth = tokenizer.encode_batch([(example.a, example.b) for example in examples])
    back = tokenizer.encode_batch(
        [(example.b, example.a) if _is_two_way(example) else ("", "") for example in examples]
    )
    encoded = []
    for example, *encodings in zip(examples, forth, back, strict=True):
        passes = []
        for direction in range(2 if _is_two_way(example) else 1):
            follows = all(outcome[direction] == "e" for outcome in OUTCOMES[example.relation])
            spans: list[Spans | None] = [[], []] if follows else [example.marks_a, example.marks_b]
            if direction == 1:
                spans.reverse()
            marks = _marks(encodings[direction], spans)
            sums = [_sum(encodings[direction], *own) for own in example.sums]
            passes.append(Pass(encodings[direction].ids, marks, _tags(encodings[direction], example, marks), sums))
        encoded.append(Encoded(example, passes))
    return encoded


def _is_two_way(example: Example) -> bool:
    return len(OUTCOMES[example.relation][0]) == 2


def _allowed(relation: str) -> np.ndarray[Any, Any]:
    allowed = np.zeros((3, 3), dtype=bool)
    for outcome in OUTCOMES[relation]:
        second = _ANSWERS.index(outcome[1]) if outcome[1:] else slice(None)
        allowed[_ANSWERS.index(outcome[0]), second] = True
    return allowed


def batch_of(items: Sequence[Encoded], device: str) -> Batch:
    passes = [(item.example, own) for item in items for own in item.passes]
    shape = (len(passes), max(len(own.ids) for _, own in passes))
    ids, mask = np.zeros(shape, dtype=np.int64), np.zeros(shape, dtype=np.int64)
    marks, kinds = np.full(shape, UNKNOWN), np.full(shape, UNKNOWN)
    tags = np.full((*shape, len(TAGS)), UNKNOWN, dtype=np.int8)
    sums = np.full((shape[0], max(len(own.sums) for _, own in passes), 2, shape[1]), UNKNOWN, dtype=np.int8)
    for row, (example, own) in enumerate(passes):
        for place, labels in enumerate(own.sums):
            sums[row, place, :, : len(own.ids)] = labels
        ids[row, : len(own.ids)] = own.ids
        mask[row, : len(own.ids)] = 1
        marks[row, : len(own.ids)] = own.marks
        tags[row, : len(own.ids)] = own.tags
        if example.kind:
            kinds[row, marks[row] == 1] = KINDS.index(example.kind)
    ends = np.cumsum([len(item.passes) for item in items])
    passes_of = np.array([(end - len(item.passes), end - 1) for item, end in zip(items, ends, strict=True)])
    relations = [item.example.relation for item in items]
    rough = [_ROUGHLY.get(relation, relation) for relation in relations]
    allowed, allowed_roughly = (np.array([_allowed(relation) for relation in own]) for own in (relations, rough))
    arrays = (ids, mask, marks, kinds, tags, sums, passes_of, allowed, allowed_roughly)
    return Batch(*(torch.from_numpy(array).to(device) for array in arrays))


def steps_of(items: Sequence[Encoded], size: int, random: Random) -> list[list[Encoded]]:
    """In random order. The examples of a step are of like length, so that little is padding."""
    shuffled = random.sample(items, len(items))
    steps = []
    for first in range(0, len(shuffled), size * _STEPS_SORTED_TOGETHER):
        by_length = sorted(shuffled[first : first + size * _STEPS_SORTED_TOGETHER], key=lambda item: item.length)
        steps += [by_length[start : start + size] for start in range(0, len(by_length), size)]
    random.shuffle(steps)
    return steps


def parts_of(items: Sequence[Encoded], most_pieces: int) -> Iterator[Sequence[Encoded]]:
    """The examples, which are sorted by length, in parts that fit into memory."""
    part: list[Encoded] = []
    passes = 0
    for item in items:
        if part and (passes + len(item.passes)) * item.length > most_pieces:
            yield part
            part, passes = [], 0
        part.append(item)
        passes += len(item.passes)
    yield part
