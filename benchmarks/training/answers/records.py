"""The answers that one model-labelled record gives. ``data/README.md`` has its format."""

import re
from collections.abc import Iterator
from typing import Any

from benchmarks.training.answers.citations import with_written_citations
from benchmarks.training.answers.tagged import SOMEWHERE, Case, Tagged, overlap, wholly
from benchmarks.training.revisions import differing
from synwmd_core.documents.support.numbers import numbers_of
from synwmd_core.text.languages.registry import language_named
from synwmd_core.text.tokens import Span

_FAULTS = {"invented": "open", "hedge": "unbacked", "condition": "unbacked", "code": "unbacked"}
"""Any other kind is denied by the passages."""
_TO_PERCENT = re.compile(r"\* ?100$|^100 ?\*")
_SUM_TAGS = ("computed", *"+-*/")


def _is_of_a_sum(label: str) -> bool:
    return label in _SUM_TAGS or label.startswith("=")


def _places(words: str, text: str) -> list[Span]:
    return [found.span() for found in re.finditer(rf"(?<!\d)(?<!\d[.,]){re.escape(words)}(?![.,]?\d)", text)]


class Record:
    def __init__(self, fields: dict[str, Any]) -> None:
        self.fields = fields
        codes = fields.get("languages", "en").split(",")
        self.languages = (codes[0], codes[-1])
        self.answer = self._labelled(fields["answer"])

    def case(self, answer: Tagged) -> Case:
        return Case(self.fields["contexts"], self.fields["question"], answer, self.languages)

    def _labelled(self, text: str) -> Tagged:
        """The record's answer or an edit of it, with the labels of the words that it still has."""
        answer = with_written_citations(Tagged(text, {"computed": []}))
        for label, key in (("remark", "remarks"), ("declines", "declines")):
            answer = answer.labelled(
                label, (span for words in self.fields.get(key, ()) for span in _places(words, text))
            )
        for words, written in self.fields.get("sums", ()):
            formula = _TO_PERCENT.sub("", written) if "/" in written else written
            spans = [number for span in _places(words, text) for number in self._numbers_in(text, span) or [span]]
            for tag in _SUM_TAGS:
                answer = answer.labelled(tag, spans if tag == "computed" or tag in formula else ())
            answer = answer.labelled(f"={formula}", spans)
        return answer

    def _numbers_in(self, text: str, span: Span) -> list[Span]:
        """The first number there, since a sum's words may go on with one that is only quoted."""
        numbers = numbers_of(text, language_named(self.languages[1]))
        return [number.span for number in numbers if overlap(number.span, span)][:1]

    def edited(self, old: str, new: str, kind: str = "") -> Tagged:
        """Without a kind the edit is harmless. To the model, so is a wrong result: that is checked exactly."""
        text = self.answer.text.replace(old, new, 1)
        before, after = differing(self.answer.text, text)
        answer = self._labelled(text)
        lost = [span for span in self.answer.spans("computed") if before and overlap(span, before[0])]
        if kind == "arithmetic":
            changed = [number.span for number in numbers_of(text, language_named(self.languages[1]))]
            results = [span for span in changed if after and overlap(span, after[0])]
            if len(lost) == len(results) == 1:
                for tag in filter(_is_of_a_sum, self.answer.labels):
                    answer = answer.labelled(tag, results if lost[0] in self.answer.spans(tag) else ())
                return answer
        if lost or (kind and self.fields.get("sums") and re.search(r"\d", new)):
            # Nobody has said whether the new numbers are worked out.
            answer = answer._replace(labels={tag: own for tag, own in answer.labels.items() if not _is_of_a_sum(tag)})
        if not kind:
            return answer
        start = self.answer.text.index(old)
        if kind == "false_refusal":
            words = [(start, start + len(new))]
            return answer.labelled("declines", words).labelled("denied", words)
        if not after:
            end = min(len(text), max(1, before[0][0] if before else start))
            return answer.labelled(SOMEWHERE, [(max(0, end - 2), end)])
        claiming = {
            label: [span for span in answer.spans(label) if not overlap(span, after[0]) or span[1] - span[0] < 25]
            for label in ("remark", "declines")
        }
        answer = answer._replace(labels={**answer.labels, **claiming})
        return answer.labelled("unbacked" if kind == "arithmetic" else _FAULTS.get(kind, "denied"), after)

    def backed(self) -> list[Tagged]:
        return [self.answer, *(self.edited(*edit) for edit in self.fields.get("harmless", ()))]

    def faulty(self) -> list[Tagged]:
        return [self.edited(*edit) for edit in self.fields["faults"]]

    def refusals(self) -> Iterator[Case]:
        """The same words, where they are false and where they are true."""
        if (text := self.fields.get("refusal")) and (needed := self._needed()):
            refusal = wholly(text, "declines").labelled("computed", ())
            yield self.case(refusal.labelled("denied", [(0, len(text))]))
            others = [passage for number, passage in enumerate(self.fields["contexts"], 1) if number not in needed]
            yield self.case(refusal)._replace(passages=others)

    def _needed(self) -> set[int]:
        return {number for _, numbers in self.fields.get("backing", ()) for number in numbers}

    def without_a_passage(self) -> Iterator[Case]:
        """For each passage that the answer needs, the case in which it was not retrieved."""
        for missing in sorted(self._needed()):
            starts = [self.answer.text.index(words) for words, numbers in self.fields["backing"] if missing in numbers]
            labels = {tag: own for tag, own in self.answer.labels.items() if not _is_of_a_sum(tag)}
            answer = self.answer._replace(labels=labels).labelled(SOMEWHERE, [(start, start + 4) for start in starts])
            others = [passage for number, passage in enumerate(self.fields["contexts"], 1) if number != missing]
            yield self.case(answer)._replace(passages=others)
