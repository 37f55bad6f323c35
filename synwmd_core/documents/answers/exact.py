"""What a model cannot be trusted with: whether an answer's numbers and the literals of its code are right."""

import math
import re
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from synwmd_core.documents.answers.arithmetic import SIGNS, Operand, recomputed
from synwmd_core.documents.answers.sentences import AnswerSentence
from synwmd_core.documents.records import opening
from synwmd_core.documents.support.numbers import Number, numbers_of
from synwmd_core.documents.support.reading import Reading
from synwmd_core.documents.support.sources import IndexedSource
from synwmd_core.text.language import Language
from synwmd_core.text.tokens import Span

_INLINE_CODE = re.compile(r"(?<!`)`([^`\n]++)`")
_LITERAL = re.compile(r"[\w/~$@%+-]++(?:[.:][\w/~$@%+-]++)*+")
_NO_WORD = re.compile(r"[\d/_]|^-")
"""A literal without these may be a word of the programming language, or a name of the answer's own."""
_NO_CLAIM = ("remark", "declines", "cites")


class Fault(NamedTuple):
    span: Span
    is_certain: bool
    """If not, the words could not be checked."""
    reason: str


class ExactCheck:
    """For one stretch of an answer. Ask about its sentences in order, since a result may be used further on."""

    def __init__(
        self, text: str, language: Language, reading: Reading, source: IndexedSource, question: str | None
    ) -> None:
        self._text, self._reading, self._source, self._question = text, reading, source, question or ""
        self._given = [*source.numbers, *numbers_of(self._question, language)]
        start, end = reading.span
        numbers = [own.moved(start) for own in numbers_of(text[start:end], language)]
        self._numbers = [own for own in numbers if sum(reading.chance(tag, own.span) for tag in _NO_CLAIM) < 0.5]
        self._in_premise = numbers_of(reading.premise, source.language)
        self.working: dict[Span, str] = {}
        """How each right result was worked out."""

    def _is_computed(self, number: Number) -> bool:
        return bool((self._reading.tag("computed", number.span) >= 0).any())

    def faults(self, sentence: AnswerSentence) -> list[Fault]:
        """The certain ones first."""
        start, end = sentence.span
        code = (
            [sentence.span]
            if sentence.is_code
            else [own.span(1) for own in _INLINE_CODE.finditer(self._text, start, end)]
        )
        numbers = [number for number in self._numbers if start <= number.span[0] < end]
        faults = [*filter(None, map(self._of_number, numbers)), *self._of_code(code)]
        return sorted(faults, key=lambda fault: not fault.is_certain)

    def _is_given(self, number: Number) -> bool:
        return any(number.values & own.values for own in self._given) or any(map(number.restates, self._given))

    def _operands(self, result: Number) -> list[Operand]:
        """A number of the answer may be one too. If that is itself wrong, it is a fault of its own."""
        in_answer = [number for number in self._numbers if number.values != result.values]
        return [
            Operand(number, self._reading.operand(result.span, number.span, is_in_premise=is_in_premise))
            for numbers, is_in_premise in ((self._in_premise, True), (in_answer, False))
            for number in numbers
            if is_in_premise or number.span < result.span or not self._is_computed(number)
        ]

    def _of_number(self, number: Number) -> Fault | None:
        is_computed = self._is_computed(number)
        is_repeated = any(own.values == number.values and own.span in self.working for own in self._numbers)
        if is_repeated or (not is_computed and (number.is_spelt or self._is_given(number))):
            return None
        signs = {sign: float(self._reading.tag(sign, number.span).max(initial=-math.inf)) for sign in SIGNS}
        found, written = recomputed(number, self._operands(number), signs), opening(number.text)
        if found and found.is_right:
            self.working[number.span] = f"{found.formula.text} is {number.text}"
            return None
        if not is_computed:
            return Fault(number.span, is_certain=False, reason=f"The source lacks the number {written}")
        if found:
            reason = f"The answer says {written}, but {found.formula.text} is {number.shown(found.formula.value)}"
            return Fault(number.span, is_certain=True, reason=reason)
        if any(number.units and own.units != number.units and number.converts(own) for own in self._given):
            return None
        return Fault(number.span, is_certain=False, reason=f"{written} could not be worked out from the source")

    def _of_code(self, spans: Sequence[Span]) -> Iterator[Fault]:
        if not spans:
            return
        known = set(_LITERAL.findall(f"{self._source.outline.text} {self._question}"))
        known |= {str(value) for number in self._given for value in number.values if number.is_spelt}
        unused = known - set(_LITERAL.findall(self._text))
        for span in spans:
            for found in _LITERAL.finditer(self._text, *span):
                is_result = any(start < found.end() and found.start() < end for start, end in self.working)
                if found[0] not in known and not is_result and (other := _cut_or_lengthened(found[0], unused)):
                    reason = f"The answer's code has {opening(found[0])}, but the source has {opening(other)}"
                    yield Fault(found.span(), is_certain=True, reason=reason)


def _cut_or_lengthened(literal: str, others: Set[str]) -> str | None:
    """The nearest of the others that starts with it, or with which it starts. A path may go on to a part below."""
    if not _NO_WORD.search(literal):
        return None
    near = []
    for other in filter(_NO_WORD.search, others):
        shorter, longer = sorted((literal, other), key=len)
        is_like = literal.isdigit() == other.isdigit() and 3 * len(shorter) >= len(longer)
        if is_like and longer.startswith(shorter) and not literal.startswith(other.removesuffix("/") + "/"):
            near.append(other)
    return min(near, key=lambda other: (abs(len(other) - len(literal)), other), default=None)
