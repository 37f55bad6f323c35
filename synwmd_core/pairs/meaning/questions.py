"""The questions for the inference model. Each is a premise, and a claim that may follow from it."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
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
    """For each token, its characters in the claim."""


def _sentences(parse: Parse) -> list[range]:
    """The tokens of each sentence. One ends at a mark over which no edge of a tree reaches."""
    tokens = parse.tokens
    first_head_from = [len(tokens)] * (len(tokens) + 1)
    for index in reversed(range(len(tokens))):
        first_head_from[index] = min(first_head_from[index + 1], tokens[index].head)
    starts = [0]
    last_head_so_far = 0
    for index, token in enumerate(tokens[:-1]):
        last_head_so_far = max(last_head_so_far, token.head)
        if last_head_so_far <= index < first_head_from[index + 1] and not token.is_word:
            starts.append(index + 1)
    return [range(start, stop) for start, stop in pairwise([*starts, len(tokens)])]


def _spaced_words(parse: Parse) -> list[str]:
    """Each token with the space after it, if it has one."""
    words = []
    for start, end in parse.spans:
        # A run that is not prose would cost a piece for every two characters.
        word = parse.cleaned[start:end][:LONGEST_WORD]
        words.append(f"{word} " if parse.cleaned[end : end + 1].isspace() else word)
    return words


class Questions:
    """The questions about one pair. What is certainly equal is spelt alike on both sides, lest the model trip on it."""

    def __init__(self, pair: PairAnalysis, edits: Sequence[Finding]) -> None:
        self._links = [(link.a, link.b) for link in pair.all_links]
        self._sentences = [_sentences(cues.parse) for cues in pair.cues]
        self._words = [_spaced_words(cues.parse) for cues in pair.cues]
        for edit in edits:
            if edit.is_equal and edit.is_compact and len(edit.sides) == 2:
                self._spell_alike(*edit.runs)

    def _spell_alike(self, run_a: range, run_b: range) -> None:
        """Write side 0's words in place of side 1's."""
        words_a, words_b = self._words
        phrase = self._text(0, run_a)
        if run_a.stop == len(words_a) or run_b.stop == len(words_b):
            # The last word may hold the full stop.
            phrase = phrase.removesuffix(".")
            if words_b[run_b[-1]].endswith("."):
                phrase += "."
        phrase = self._spaced_for(1, run_b, phrase)
        # Every token keeps its index, so the last one takes the whole phrase.
        for index in run_b:
            words_b[index] = ""
        words_b[run_b[-1]] = phrase

    def _spaced_for(self, side: int, run: range, phrase: str) -> str:
        """The phrase with the spaces that it needs to stand in place of this run."""
        if not phrase:
            return ""
        words = self._words[side]
        before = words[run.start - 1] if run.start > 0 else ""
        after = words[run.stop] if run.stop < len(words) else ""
        if before[-1:].isalnum() and phrase[:1].isalnum():
            phrase = f" {phrase}"
        if words[run[-1]].endswith(" ") or after[:1].isalnum():
            phrase = f"{phrase} "
        return phrase

    def _text(self, side: int, run: range) -> str:
        return "".join(self._words[side][run.start : run.stop]).strip()

    def _claims(self, side: int) -> list[range]:
        """The parts of this side that are asked about one by one."""
        everything = range(len(self._words[side]))
        return [everything] if len(everything) <= _WHOLE else self._sentences[side]

    def _premise(self, side: int, claim: range) -> str:
        """The parts of the other text that could support this claim: those with two links to it, or with the most."""
        parts = self._claims(1 - side)
        partners = [link[1 - side] for link in self._links if link[side] in claim]
        links_to = Counter(part for partner in partners for part in parts if partner in part)
        enough = min(max(links_to.values(), default=0), 2)
        return " ".join(self._text(1 - side, part) for part in parts if links_to[part] >= enough)

    def whole(self, side: int) -> list[PlacedQuestion]:
        """Does this side follow from the other? Sentences that both have need no asking, unless they moved."""
        own = [self._text(side, part) for part in self._claims(side)]
        others = [self._text(1 - side, part) for part in self._claims(1 - side)]
        if own != others and sorted(own) == sorted(others):
            everything = range(len(self._words[side]))
            return [PlacedQuestion((" ".join(others), self._text(side, everything)), self._places(side, everything))]
        return [
            PlacedQuestion((self._premise(side, claim), text), self._places(side, claim))
            for claim, text in zip(self._claims(side), own, strict=True)
            if text not in others
        ]

    def _places(self, side: int, claim: range) -> dict[int, tuple[int, int]]:
        words = self._words[side]
        # The claim's text is stripped of a leading space.
        start = -1 if words[claim.start].startswith(" ") else 0
        places = {}
        for index in claim:
            places[index] = (start, start + len(words[index].rstrip()))
            start += len(words[index])
        return places

    def alone(self, edit: Finding, side: int) -> Question:
        """A test of one edit: do this side's words round it follow from the same words with the other side's in it?"""
        run, words = edit.runs[side], self._words[side]
        first_sentence = next(sentence for sentence in self._sentences[side] if run[0] in sentence)
        last_sentence = next(sentence for sentence in self._sentences[side] if run[-1] in sentence)
        claim = range(max(first_sentence.start, run.start - _CONTEXT), min(last_sentence.stop, run.stop + _CONTEXT))
        replacement = self._spaced_for(side, run, self._text(1 - side, edit.runs[1 - side]))
        if not replacement and words[run[-1]][-1:].isspace():
            replacement = " "
        premise = "".join([*words[claim.start : run.start], replacement, *words[run.stop : claim.stop]])
        return " ".join(premise.split()), self._text(side, claim)
