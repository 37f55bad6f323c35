"""The questions for the inference model. Each is a premise, and a claim that may follow from it."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from synwmd_core.models.inference.entailment import Question
from synwmd_core.pairs.differences.exact.written import LONGEST_WORD
from synwmd_core.pairs.differences.findings import covering
from synwmd_core.pairs.differences.wording import Wording
from synwmd_core.text.tokens import Parse

Places = dict[int, tuple[int, int]]
"""For each token of a text that the model reads, its characters there."""

_WHOLE = 130
"""Tokens. A longer text is asked about a sentence at a time, since few of the training pairs are so long."""
_NEEDS_CONTEXT = 3
"""Words."""
_LONGEST_CONTEXT = 160


class PlacedQuestion(NamedTuple):
    question: Question
    in_premise: Places
    in_claim: Places


def with_context(text: str, context: str) -> str:
    """A source string with what its file says of its use, in the form on which the multilingual model is trained."""
    return f"{text} [context: {context}]" if context else text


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

    def __init__(self, wording: Wording, context: str = "") -> None:
        """``context`` is read with the user's A, if that is too short to tell its own sense."""
        pair = wording.pair
        is_short = sum(token.is_word for token in pair.tokens[pair.first_given]) <= _NEEDS_CONTEXT
        self._contexts = pair.as_given(" ".join(context.split())[:_LONGEST_CONTEXT] if is_short else "", "")
        self._links = [(link.a, link.b) for link in pair.all_links]
        self._words = [_spaced_words(cues.parse) for cues in pair.cues]
        is_long = max(map(len, pair.tokens)) > _WHOLE
        self._parts = [_sentences(cues.parse) if is_long else [range(len(cues.tokens))] for cues in pair.cues]
        for found in wording.equalities:
            run_a, run_b = covering(found.a), covering(found.b)
            if run_a and run_b and (len(run_a), len(run_b)) == (len(found.a), len(found.b)):
                self._spell_alike(run_a, run_b)

    def _spell_alike(self, run_a: range, run_b: range) -> None:
        """Put side 0's words in place of side 1's."""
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

    def _placed(self, side: int, parts: Sequence[range]) -> tuple[str, Places]:
        """These parts as one text."""
        text = ""
        places = {}
        for part in parts:
            if text and not text.endswith(" "):
                text += " "
            for index in part:
                word = self._words[side][index] if text else self._words[side][index].lstrip()
                places[index] = (len(text), len(text) + len(word.rstrip()))
                text += word
        return with_context(text.rstrip(), self._contexts[side]), places

    def _premise(self, side: int, claim: range) -> list[range]:
        """The parts of the other text that could support this claim: those with two links to it, or with the most."""
        parts = self._parts[1 - side]
        partners = [link[1 - side] for link in self._links if link[side] in claim]
        links_to = Counter(part for partner in partners for part in parts if partner in part)
        enough = min(max(links_to.values(), default=0), 2)
        return [part for part in parts if links_to[part] >= enough]

    def _question(self, side: int, premise: Sequence[range], claim: Sequence[range]) -> PlacedQuestion:
        premise_text, in_premise = self._placed(1 - side, premise)
        claim_text, in_claim = self._placed(side, claim)
        return PlacedQuestion((premise_text, claim_text), in_premise, in_claim)

    def whether_it_follows(self, side: int) -> list[PlacedQuestion]:
        """Does this side follow from the other? Sentences that both have need no asking, unless all are such."""
        own = [self._text(side, part) for part in self._parts[side]]
        others = [self._text(1 - side, part) for part in self._parts[1 - side]]
        if set(own) == set(others):
            return [self._question(side, self._parts[1 - side], self._parts[side])]
        return [
            self._question(side, self._premise(side, claim), [claim])
            for claim, text in zip(self._parts[side], own, strict=True)
            if text not in others
        ]
