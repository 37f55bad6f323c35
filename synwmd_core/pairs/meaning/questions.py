"""The texts that the inference model is asked about."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from synwmd_core.models.inference.entailment import Question
from synwmd_core.pairs.differences.analysis import PairAnalysis
from synwmd_core.pairs.differences.exact.written import LONGEST_WORD
from synwmd_core.pairs.differences.findings import Finding
from synwmd_core.text.tokens import Parse

_WHOLE = 50
"""Tokens. A longer text is asked about a sentence at a time, since the model overlooks one word among many."""
_CONTEXT = 5
"""Tokens on either side of an edit that is tested alone."""


class PlacedQuestion(NamedTuple):
    question: Question
    places: dict[int, tuple[int, int]]
    """Where each token stands in the hypothesis."""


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
    """What is certainly equal is spelt alike on both sides, so that the model cannot trip over it."""

    def __init__(self, pair: PairAnalysis, edits: Sequence[Finding]) -> None:
        parses = pair.a.sentence.parse, pair.b.sentence.parse
        self._links = [(link.a, link.b) for link in pair.all_links]
        self._sentences = [_sentences(parse) for parse in parses]
        # Each token with the space after it. A run that is not prose would cost a piece for every two characters.
        self._words = [
            [
                parse.cleaned[start:end][:LONGEST_WORD] + parse.cleaned[end : end + 1].isspace() * " "
                for start, end in parse.spans
            ]
            for parse in parses
        ]
        for edit in edits:
            if edit.is_equal and edit.is_compact and len(edit.sides) == 2:
                run, phrase = edit.runs[1], self._text(0, edit.runs[0])
                if edit.a[-1] == len(self._words[0]) - 1 or run.stop == len(self._words[1]):
                    # The last word may hold the full stop.
                    phrase = phrase.removesuffix(".") + "." * self._words[1][run[-1]].endswith(".")
                self._words[1][run.start : run.stop] = self._in_place_of(1, run, phrase)

    def _in_place_of(self, side: int, run: range, phrase: str) -> list[str]:
        """The phrase for the run's last token, and nothing for the others."""
        words, is_last = self._words[side], run.stop == len(self._words[side])
        is_glued = run.start > 0 and words[run.start - 1][-1:].isalnum() and phrase[:1].isalnum()
        follows = words[run[-1]].endswith(" ") or (not is_last and words[run.stop][:1].isalnum())
        return [*[""] * (len(run) - 1), " " * is_glued + phrase + " " * (follows and bool(phrase))]

    def _text(self, side: int, run: range) -> str:
        return "".join(self._words[side][run.start : run.stop]).strip()

    def _claims(self, side: int) -> list[range]:
        everything = range(len(self._words[side]))
        return [everything] if len(everything) <= _WHOLE else self._sentences[side]

    def _source(self, side: int, claim: range) -> str:
        """What the other text has that could support a claim of this side."""
        other = self._claims(1 - side)
        linked = Counter(
            next(part for part in other if link[1 - side] in part) for link in self._links if link[side] in claim
        )
        most = max(linked.values(), default=0)
        return " ".join(self._text(1 - side, part) for part in other if linked[part] >= min(most, 2))

    def whole(self, side: int) -> list[PlacedQuestion]:
        """Does this side follow from the other? Sentences that both have need no asking, unless they moved."""
        own, shared = ([self._text(s, part) for part in self._claims(s)] for s in (side, 1 - side))
        if own != shared and sorted(own) == sorted(shared):
            everything = range(len(self._words[side]))
            return [PlacedQuestion((" ".join(shared), self._text(side, everything)), self._places(side, everything))]
        return [
            PlacedQuestion((self._source(side, claim), text), self._places(side, claim))
            for claim, text in zip(self._claims(side), own, strict=True)
            if text not in shared
        ]

    def _places(self, side: int, claim: range) -> dict[int, tuple[int, int]]:
        places, start = {}, -self._words[side][claim.start].startswith(" ")
        for index in claim:
            word = self._words[side][index]
            places[index], start = (start, start + len(word.rstrip())), start + len(word)
        return places

    def alone(self, edit: Finding, side: int) -> Question:
        """With the other side's words put back here, does this side still follow?"""
        run, words = edit.runs[side], self._words[side]
        first, last = (next(part for part in self._sentences[side] if end in part) for end in (run[0], run[-1]))
        part = range(max(first.start, run.start - _CONTEXT), min(last.stop, run.stop + _CONTEXT))
        other = self._in_place_of(side, run, self._text(1 - side, edit.runs[1 - side]))[-1]
        put_back = "".join(
            [*words[part.start : run.start], other or words[run[-1]][-1:].isspace() * " ", *words[run.stop : part.stop]]
        )
        return " ".join(put_back.split()), self._text(side, part)
