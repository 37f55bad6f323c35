"""The one-way question: a trained model reads the passages, the question and the answer as typed, in one pass.

Besides its answer, it gives each word piece a mark, if that is where the fault lies, and these tags:

- ``unbacked``: the piece's sentence is not backed.
- ``conflict``: the passages say otherwise, and are not merely silent. For a marked piece.
- ``remark``: it claims nothing, as a courtesy or a citation. ``declines``: it says that the passages do not tell.
- ``cites``: it is the number or the name of a cited passage.
- ``computed``: it is a number that was worked out, by the operations ``+``, ``-``, ``*`` and ``/``.
- ``operand``: it is a number that some result needs. Two vectors for each piece tell which result that is.

The model is trained to let any result and any citation pass. Those are checked exactly.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from synwmd_core.models.inference import registry as models
from synwmd_core.models.inference.entailment import SOURCE, Answer, EntailmentModel
from synwmd_core.pairs.meaning.chances import log_odds
from synwmd_core.support.arrays import Flags, Floats, Ints
from synwmd_core.text.tokens import Span


def premise_of(passages: Iterable[str], question: str | None = None) -> str:
    """In the form on which the models are trained."""
    parts = [SOURCE + passage for passage in passages if passage.strip()]
    return " ".join([*parts, f"Question: {question}"] if question else parts)


def _within(spans: Ints, span: Span) -> Flags:
    inside: Flags = (spans[:, 0] < span[1]) & (span[0] < spans[:, 1])
    return inside


class Reading(NamedTuple):
    """What the model made of one stretch of an answer. All spans are in the whole answer."""

    premise: str
    span: Span
    answer: Answer

    @property
    def whole(self) -> float:
        """The log odds that all of the stretch is backed."""
        return log_odds(self.answer.follows)

    @property
    def _pieces(self) -> Ints:
        return self.answer.hypothesis.spans + self.span[0]

    def tag(self, name: str, span: Span) -> Floats:
        """The log odds of the tag, for each piece of the span. A model that we did not train gives none."""
        tags = self.answer.hypothesis.tags
        return tags[name][_within(self._pieces, span)] if tags else np.zeros(0)

    def chance(self, name: str, span: Span) -> float:
        """That the tag holds for the span."""
        odds = self.tag(name, span)
        return float(expit(odds).mean()) if len(odds) else 0.0

    def backed(self, sentence: Span) -> float:
        """The log odds that this sentence is backed, whatever holds for the others."""
        odds = self.tag("unbacked", sentence)
        return -float(odds.mean()) if len(odds) else self.whole

    def operand(self, result: Span, number: Span, *, is_in_premise: bool) -> float:
        """The log odds that the result was worked out from the number."""
        pieces = self.answer.premise if is_in_premise else self.answer.hypothesis
        inside = _within(pieces.spans if is_in_premise else self._pieces, number)
        wanted = self.tag("results", result)
        if not (len(wanted) and inside.any()):
            return -np.inf
        for_this_result = pieces.tags["operands"][inside] @ wanted.mean(axis=0) / wanted.shape[1]
        return float((pieces.tags["operand"][inside] + for_this_result).mean())

    def tagged(self, name: str) -> list[Span]:
        """Each run of pieces for which the tag holds."""
        edges = np.flatnonzero(np.diff(self.tag(name, self.span) > 0, prepend=False, append=False))
        return [(int(self._pieces[first, 0]), int(self._pieces[stop - 1, 1])) for first, stop in edges.reshape(-1, 2)]

    def marks(self, span: Span) -> list[tuple[Span, float]]:
        """Each piece of the span, with the chance that it is at fault."""
        inside = _within(self._pieces, span)
        pieces, marks = self._pieces[inside].tolist(), self.answer.hypothesis.marks[inside].tolist()
        return [((start, end), mark) for (start, end), mark in zip(pieces, marks, strict=True)]


def read(model: EntailmentModel, passages: Iterable[str], question: str | None, text: str, start: int = 0) -> Reading:
    """``text`` is the stretch of the answer that begins at ``start``."""
    plain = " ".join(filter(None, [*passages, question])) if not model.is_trained else ""
    premise = plain or premise_of(passages, question)
    [answer] = model.answers([(premise, text)])
    return Reading(premise, (start, start + len(text)), answer)


def stated(model: str, passage: str, sentence: str) -> float:
    """The chance that the passage says the sentence. A courtesy or a sum that it lacks is no fault, but is not said."""
    reading = read(models.load(model), [passage], None, sentence)
    excused = max(
        reading.chance("remark", reading.span) + reading.chance("declines", reading.span),
        float(expit(reading.tag("computed", reading.span)).max(initial=0)),
    )
    return reading.answer.follows * max(0.0, 1 - excused)
