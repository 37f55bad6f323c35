"""The texts that the inference model is asked about."""

from collections import Counter
from collections.abc import Sequence

from synwmd_core.differences.analysis import PairAnalysis
from synwmd_core.differences.findings import Finding
from synwmd_core.meaning.edits import misspelt_side
from synwmd_core.meaning.entailment import Question
from synwmd_core.text.tokens import Parse

_WHOLE = 50
"""Tokens. A longer text is asked about a sentence at a time, since the model overlooks one word among many."""
_CONTEXT = 14
"""Tokens on either side of an edit that is tested alone."""


def _sentences(parse: Parse) -> list[range]:
    """Split only where the trees and the punctuation agree."""
    tokens = parse.tokens
    starts, reach = [0], 0
    lowest = [len(tokens)] * (len(tokens) + 1)
    for index in reversed(range(len(tokens))):
        lowest[index] = min(lowest[index + 1], tokens[index].head)
    for index, token in enumerate(tokens[:-1]):
        reach = max(reach, token.head)
        if reach <= index < lowest[index + 1] and not token.is_word:
            starts.append(index + 1)
    return [range(start, stop) for start, stop in zip(starts, [*starts[1:], len(tokens)], strict=True)]


class Questions:
    """What the rules know to be equal is spelt alike on both sides, so that the model cannot trip over it."""

    def __init__(self, pair: PairAnalysis, edits: Sequence[Finding]) -> None:
        parses = pair.a.sentence.parse, pair.b.sentence.parse
        self._links = [(link.a, link.b) for link in pair.all_links]
        self._sentences = [_sentences(parse) for parse in parses]
        self._words = [[parse.cleaned[start:end] for start, end in parse.spans] for parse in parses]
        self._gaps = [
            [parse.cleaned[end:start] for (_, end), (start, _) in zip(parse.spans, parse.spans[1:], strict=False)]
            + [""]
            for parse in parses
        ]
        for edit in edits:
            if edit.is_equal and edit.is_compact and len(edit.sides) == 2:
                side = 0 if edit.reason.endswith("typo") and misspelt_side(pair, edit) == 0 else 1
                run, phrase = edit.runs[side], self._text(1 - side, edit.runs[1 - side])
                self._words[side][run.start : run.stop] = [*[""] * (len(run) - 1), phrase]
                self._gaps[side][run.start : run.stop - 1] = [" "] * (len(run) - 1)

    def _text(self, side: int, run: Sequence[int], instead: tuple[range, str] | None = None) -> str:
        pieces = []
        for index in run:
            if instead and index in instead[0]:
                pieces.append(f" {instead[1]} " if index == instead[0].start else "")
            else:
                pieces.append(self._words[side][index] + self._gaps[side][index])
        text = " ".join("".join(pieces).split())
        for mark in ".,;:?!":
            text = text.replace(f" {mark}", mark) if instead else text
        return text

    def _claims(self, side: int) -> list[range]:
        everything = range(len(self._words[side]))
        return [everything] if len(everything) <= _WHOLE else self._sentences[side]

    def _source(self, side: int, claim: range) -> str:
        """What the other text has that could back a claim of this side."""
        other = self._claims(1 - side)
        linked = Counter(
            next(part for part in other if link[1 - side] in part) for link in self._links if link[side] in claim
        )
        most = max(linked.values(), default=0)
        return " ".join(self._text(1 - side, part) for part in other if linked[part] >= min(most, 2))

    def whole(self, side: int) -> list[Question]:
        """Does this side follow from the other? Sentences that both have need no asking."""
        shared = {self._text(1 - side, part).casefold() for part in self._claims(1 - side)}
        claims = [(claim, self._text(side, claim)) for claim in self._claims(side)]
        return [(self._source(side, claim), text) for claim, text in claims if text.casefold() not in shared]

    def _put_back(self, edit: Finding, side: int, part: range) -> str:
        return self._text(side, part, (edit.runs[side], self._text(1 - side, edit.runs[1 - side])))

    def alone(self, edit: Finding, side: int) -> Question:
        """With the other side's words put back here, does this side still follow?"""
        run = edit.runs[side]
        first, last = (next(part for part in self._sentences[side] if end in part) for end in (run[0], run[-1]))
        part = range(max(first.start, run.start - _CONTEXT), min(last.stop, run.stop + _CONTEXT))
        return self._put_back(edit, side, part), self._text(side, part)

    def repaired(self, edit: Finding, side: int) -> Question:
        """With the other side's words put back here, does this side now follow from the other?"""
        claim = next(part for part in self._claims(side) if edit.runs[side].start in part)
        return self._source(side, claim), self._put_back(edit, side, claim)
