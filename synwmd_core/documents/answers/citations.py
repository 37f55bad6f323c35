"""Which passages each sentence of an answer cites. The model finds the citations, whatever their style."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from synwmd_core.documents.answers.sentences import AnswerSentence
from synwmd_core.documents.limits import WORD
from synwmd_core.documents.support.numbers import numbers_of
from synwmd_core.documents.support.reading import Reading
from synwmd_core.documents.support.sources import IndexedSource
from synwmd_core.text.language import Language
from synwmd_core.text.tokens import Span

_OWN_NUMBER = re.compile(r"^\W{0,3}?(?:\[[^\W\d]{0,12}[ _]?(\d{1,3})\])", re.MULTILINE)
"""As in "[2] Refunds take a week.", where a source numbers its own passages."""
_RANGE = re.compile(r"(?<![\d.])(\d{1,3})(?: ?[-–] ?(\d{1,3}))?(?![\d]|\.\d)")
_NUMBERS = re.compile(r"[^\W\d]{0,12}?(?:[\W_]|\d|\b[^\W\d]{1,3}\b)*")
_SHORTEST_NAME = 4
_LONGEST_RANGE = 50


class Part(NamedTuple):
    """What a citation can point at."""

    passage: int
    sentences: range


class Cited(NamedTuple):
    written: str
    parts: tuple[Part, ...]
    """Empty if the source has no such passage."""


class Citations:
    """Of one stretch of an answer."""

    def __init__(self, text: str, language: Language, reading: Reading, source: IndexedSource) -> None:
        self._text, self._language, self._reading, self._source = text, language, reading, source
        self._spans = reading.tagged("cites")

    def by_sentence(self, sentences: Sequence[AnswerSentence], are_claims: Sequence[bool]) -> list[list[Cited]]:
        """A citation that stands alone, as in a last line of sources, is for all claims before it that have none."""
        found: list[list[Cited]] = [[] for _ in sentences]
        alone: dict[int, list[Cited]] = {}
        numbered = self._numbered_parts() if self._spans else {}
        for span in self._spans:
            place = self._sentence_of(span, sentences)
            cited = list(self._cited(span, numbered))
            if are_claims[place]:
                found[place] += cited
            else:
                alone.setdefault(place, []).extend(cited)
        for index in range(len(sentences)):
            if are_claims[index] and not found[index]:
                found[index] = [cited for place, own in alone.items() if place > index for cited in own]
        return found

    def _sentence_of(self, span: Span, sentences: Sequence[AnswerSentence]) -> int:
        """In "It is free. (Passage 2) Then…" the citation opens one sentence, and belongs to the one before."""
        place = max((index for index, own in enumerate(sentences) if own.span[0] < span[1]), default=0)
        start, end = sentences[place].span
        stands_in_line = place > 0 and "\n" not in self._text[sentences[place - 1].span[1] : start]
        closing = re.compile(r"[(\[【][^()\[\]【】]*[)\]】]\W*").match(self._text, start, end)
        if (
            stands_in_line
            and closing
            and span[1] <= closing.end()
            and not self._text[closing.end() : end][:1].islower()
        ):
            return place - 1
        return place

    def _numbered_parts(self) -> dict[int, Part]:
        """By the source's own numbers if it has any. Otherwise from 1, or from 0 if the answer cites a passage 0."""
        source = self._source
        marks = list(_OWN_NUMBER.finditer(source.outline.text))
        if len(marks) > 1:
            ends = [*(mark.start() for mark in marks[1:]), len(source.outline.text)]
            return {
                int(mark[1]): Part(*source.between(mark.start(), end)) for mark, end in zip(marks, ends, strict=True)
            }
        first = 0 if any(0 in self._numbers(span) for span in self._spans) else 1
        return {first + passage: Part(passage, source.sentences_of(passage)) for passage in range(len(source.passages))}

    def _numbers(self, span: Span) -> list[int]:
        """Empty for a name."""
        written = unicodedata.normalize("NFKC", self._text[slice(*span)]).strip()
        if _NUMBERS.fullmatch(written):
            ends = [(int(first), int(last or first)) for first, last in _RANGE.findall(written)]
            if numbers := [
                own for first, last in ends if last - first < _LONGEST_RANGE for own in range(first, last + 1)
            ]:
                return numbers
        ordinals = numbers_of(written, self._language) if len(WORD.findall(written)) == 1 else []
        return [int(min(own.values)) for own in ordinals if own.is_spelt and own.text == written]

    def _cited(self, span: Span, numbered: dict[int, Part]) -> Iterator[Cited]:
        """Nothing where that cannot be told: for a name that no passage has, or a number if there is one text."""
        for number in self._numbers(span):
            if number in numbered:
                yield Cited(f"passage {number}", (numbered[number],))
            elif len(numbered) > 1:
                yield Cited(f"passage {number}", ())
        name = self._text[slice(*span)].strip()
        if len(name) >= _SHORTEST_NAME and not self._numbers(span):
            texts = {part: " ".join(self._source.passages_of(part.sentences)) for part in numbered.values()}
            holders = tuple(part for part, text in texts.items() if name.casefold() in text.casefold())
            if holders:
                yield Cited(f"“{name}”", holders)
