"""Which stretch of an answer the model reads with which part of the source."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from synwmd_core.documents.answers.sentences import SplitAnswer
from synwmd_core.documents.support.reading import Reading, premise_of, read
from synwmd_core.documents.support.sources import IndexedSource
from synwmd_core.models.inference.entailment import EntailmentModel
from synwmd_core.support.arrays import Floats
from synwmd_core.text.tokens import Span

_FOR_THE_ANSWER = 0.4
"""The share of the model's window that a stretch may take, if the answer and the source do not fit together."""
_FEW_WORDS = 3
_OF_THE_QUESTION = 600
"""Characters that are read of a question, from its end."""


@dataclass(frozen=True)
class AnswerReader:
    model: EntailmentModel
    source: IndexedSource
    answer: SplitAnswer
    question: str | None
    covers: Sequence[Floats]
    """For each sentence of the answer, and then for the question if there is one: ``IndexedSource.cover``."""

    @cached_property
    def _asked(self) -> str | None:
        """A long question must leave room for the source."""
        if self.question and not self._fits(self.source.passages, self.question, self.answer.outline.text):
            return self.question[-_OF_THE_QUESTION:]
        return self.question

    def _fits(self, passages: Sequence[str], question: str | None, text: str) -> bool:
        room = self.model.room_beside(text)
        # No piece is so long, and a long source need not be cut into pieces to know it.
        return sum(map(len, passages)) < 30 * room and self.model.size_of(premise_of(passages, question)) <= room

    def cover_of(self, index: int, *, is_about_the_question: bool = False) -> Floats:
        """How well the source's sentences have a sentence's words. A "Yes" or a refusal takes the question's too."""
        own = self.covers[index]
        if self.question and (is_about_the_question or (len(own) < _FEW_WORDS and own.max() < 1)):
            return np.concatenate([own, self.covers[-1]])
        return own

    def stretches(self) -> list[range]:
        """Of sentences. A model that we did not train says nothing of words, so it gets one sentence at a time."""
        sentences, text = self.answer.sentences, self.answer.outline.text
        if not self.model.is_trained:
            return [range(index, index + 1) for index in range(len(sentences))]
        if self._fits(self.source.passages, self._asked, text):
            return [range(len(sentences))]
        return list(self._cut([self.model.size_of(text[slice(*own.span)]) for own in sentences]))

    def _cut(self, sizes: Sequence[int]) -> Iterator[range]:
        """Before a paragraph if one starts late enough, so that a list stays with the line that introduces it."""
        sentences, text = self.answer.sentences, self.answer.outline.text
        first = 0
        while first < len(sizes):
            fitting = int(np.searchsorted(np.cumsum(sizes[first:]), _FOR_THE_ANSWER * self.model.window))
            stop = first + max(1, fitting)
            if stop < len(sizes):
                late = range(stop, (first + stop) // 2, -1)
                gaps = (own for own in late if text.count("\n", sentences[own - 1].span[1], sentences[own].span[0]) > 1)
                stop = next(gaps, stop)
            yield range(first, stop)
            first = stop

    def _span(self, stretch: range) -> Span:
        """With what stands before it, such as a bullet, and for the last one with what follows."""
        sentences, text = self.answer.sentences, self.answer.outline.text
        start = sentences[stretch.start - 1].span[1] if stretch.start else 0
        return start, sentences[stretch[-1]].span[1] if stretch.stop < len(sentences) else len(text)

    def read(
        self, stretch: range, wanted: Sequence[int], within: range | set[int] | None = None
    ) -> tuple[Reading, int]:
        """The stretch against the source, and how many of the source's words were read.

        If the source is too long, those of its sentences are read that bear on the ``wanted`` ones of the answer.
        ``within`` confines it to some of its sentences.
        """
        start, end = self._span(stretch)
        text = self.answer.outline.text[start:end]
        members = set(range(len(self.source.segments)) if within is None else within)
        passages = self.source.passages if within is None else self.source.passages_of(members)
        if not self._fits(passages, self._asked, text):
            covers = [self.covers[index] for index in wanted] + list(self.covers[len(self.answer.sentences) :])
            overhead = self.model.size_of(premise_of(["."] * min(len(passages), 20), self._asked))
            room = max(self.model.room_beside(text) - overhead, self.model.window // 4)
            members = self.source.as_much_as_fits(covers, members, room=room, size_of=self.model.size_of)
            passages = self.source.passages_of(members)
        words = sum(len(self.source.words[index]) for index in members)
        return read(self.model, passages, self._asked, text, start), words
