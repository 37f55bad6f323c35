"""An answer with its labels, which move with every edit of it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from benchmarks.training.examples import Example, Spans, Sum
from synwmd_core.documents.answers.sentences import split_answer
from synwmd_core.documents.support.numbers import Number, numbers_of
from synwmd_core.documents.support.reading import premise_of
from synwmd_core.text.languages.registry import language_named
from synwmd_core.text.tokens import Span

FAULTS = ("denied", "open", "unbacked")
"""The labels of words that the passages contradict, that they are silent on, and of which either may be so."""
SOMEWHERE = "somewhere"
"""The label of a place in an unbacked sentence if no word is to blame, as where a condition is lacking."""
_OPERAND = re.compile(r"(\d+):(\d\d)|\d+(?:\.\d+)?")


def overlap(first: Span, second: Span) -> bool:
    return first[0] < second[1] and second[0] < first[1]


class Tagged(NamedTuple):
    text: str
    labels: Mapping[str, Spans]
    """Keys of ``TAGS``, ``FAULTS`` and ``SOMEWHERE``, and for a number that was worked out, "=" and its formula."""

    def spans(self, *labels: str) -> list[Span]:
        return [span for label in labels for span in self.labels.get(label, ())]

    def labelled(self, label: str, spans: Iterable[Span]) -> "Tagged":
        return self._replace(labels={**self.labels, label: [*self.spans(label), *spans]})

    def replaced(self, start: int, end: int, new: "Tagged") -> "Tagged":
        """A label that the edit touches goes, unless the edit lies strictly inside it."""
        shift = len(new.text) - (end - start)
        labels: dict[str, list[Span]] = {label: [] for label in (*self.labels, *new.labels)}
        for label, spans in self.labels.items():
            for first, last in spans:
                if last <= start:
                    labels[label].append((first, last))
                elif first >= end:
                    labels[label].append((first + shift, last + shift))
                elif first < start and end < last:
                    labels[label].append((first, last + shift))
        for label, spans in new.labels.items():
            labels[label] += [(first + start, last + start) for first, last in spans]
        return Tagged(self.text[:start] + new.text + self.text[end:], labels)

    def followed_by(self, gap: str, other: "Tagged") -> "Tagged":
        end = len(self.text) + len(gap)
        return self._replace(text=self.text + gap).replaced(end, end, other)

    def sentences(self, language: str = "en") -> list[Span]:
        return [sentence.span for sentence in split_answer(self.text, language_named(language)).sentences]


def wholly(text: str, *labels: str) -> Tagged:
    return Tagged(text, {label: [(0, len(text))] for label in labels})


class Case(NamedTuple):
    passages: Sequence[str]
    question: str
    answer: Tagged
    languages: tuple[str, str] = ("en", "en")
    """Of the passages and of the answer."""

    def example(self, source: str) -> Example:
        answer, premise = self.answer, premise_of(self.passages, self.question)
        faults = answer.spans(*FAULTS)
        at_fault = [*faults, *answer.spans(SOMEWHERE)]
        sentences = answer.sentences(self.languages[1]) if at_fault else []
        tags = {tag: answer.spans(tag) for tag in ("remark", "declines", "cites")}
        tags["unbacked"] = [span for span in sentences if any(overlap(span, fault) for fault in at_fault)]
        if not answer.spans("unbacked"):
            tags["conflict"] = answer.spans("denied")
        if "computed" in answer.labels:
            tags |= {tag: answer.spans(tag) for tag in ("computed", *"+-*/")}
        sums = list(self._sums(premise))
        if operands := sorted({span for own in sums for span in own.operands[0]}):
            tags["operand"] = operands
        kinds = {label for label in FAULTS if answer.spans(label)} | (
            {"unbacked"} if answer.spans(SOMEWHERE) else set()
        )
        relation = next((label for label in ("denied", "unbacked", "open") if label in kinds), "backed")
        marks = None if answer.spans(SOMEWHERE) else faults
        return Example(premise, answer.text, relation, source, None, marks, tags=tags, sums=sums)

    def _sums(self, premise: str) -> Iterator[Sum]:
        formulas = [label for label in self.answer.labels if label.startswith("=")]
        texts = zip((premise, self.answer.text), self.languages, strict=True) if formulas else ()
        numbers = [numbers_of(text, language_named(language)) for text, language in texts]
        for formula in formulas:
            results = self.answer.spans(formula)
            both = [numbers[0], [number for number in numbers[1] if number.span not in results]]
            operands = [[number.span for number in own if _is_in(number, formula)] for own in both]
            others = [[number.span for number in own if not _is_in(number, formula)] for own in both]
            yield from (Sum(result, operands, others) for result in results if any(operands))


def _is_in(number: Number, formula: str) -> bool:
    """A formula may leave out the "million" of all its numbers."""
    operands = {
        (Decimal(60 * int(found[1]) + int(found[2])), True) if found[1] else (Decimal(found[0]), False)
        for found in _OPERAND.finditer(formula)
    }
    scales = (1, 10**6, 10**9) if max(number.values) >= 10**6 else (1,)
    return any((value / scale, number.is_clock) in operands for value in number.values for scale in scales)
