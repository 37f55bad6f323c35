"""Two sentences in a fixed order, with the links between their words. Everything that finds differences reads this."""

from collections.abc import Sequence
from functools import cached_property
from typing import TypeVar

from synwmd_core.pairs.alignment import relations as rel
from synwmd_core.pairs.alignment.aligner import link_sides
from synwmd_core.pairs.alignment.features import AlignerInput
from synwmd_core.pairs.analysis.sentence import Sentence
from synwmd_core.pairs.differences.quoting import quote
from synwmd_core.pairs.explanation import Link
from synwmd_core.support.arrays import Floats
from synwmd_core.text.links import IndexPair

T = TypeVar("T")

_NOT_ANCHORS = frozenset({"ADP", "AUX", "CCONJ", "DET", "PART", "SCONJ", "PUNCT"})
_NEAR_SYNONYMS = 0.6
"""The cosine above which two linked words count as the same, although the lexicon does not relate them."""


def in_order(side: int, own: T, other: T) -> tuple[T, T]:
    """What belongs to ``side`` and what belongs to the other side, as (side 0's, side 1's)."""
    return (own, other) if side == 0 else (other, own)


def _sort_key(side: AlignerInput) -> tuple[object, ...]:
    return side.sentence.words, side.sentence.parse.text, side.sentence.parse.language.code


class AlignedPair:
    """Two sentences and their links.

    Rules break ties by position. So that a result does not depend on which text the user gave first, the two are
    sorted: ``a`` is side 0 and ``b`` is side 1. ``as_given`` and ``label`` lead back to the user's A and B.

    Attributes:
        swapped: Whether side 0 is the user's B.
        words_a: The tokens of side 0 that take part in the score. ``words_b`` has those of side 1.
        cues: For each side, what its language can read in it.
        covers: The kinds of change that the cues of both sides can find. Empty outside English.
        is_across: Whether the sides are in two different languages.
        relations: (side 0's tokens, side 1's) The bits of ``alignment.relations``.
    """

    def __init__(self, a: AlignerInput, b: AlignerInput, words_a: Sequence[int], words_b: Sequence[int]) -> None:
        self.swapped = _sort_key(a) > _sort_key(b)
        self.a, self.b = self.as_given(a, b)
        self.words_a, self.words_b = self.as_given(frozenset(words_a), frozenset(words_b))
        self.cues = (self.a.cues, self.b.cues)
        self.tokens = (self.a.cues.tokens, self.b.cues.tokens)
        self.covers = a.cues.covers & b.cues.covers
        self.is_across = a.cues.parse.language != b.cues.parse.language
        self.relations = rel.relations(self.a.cues.spellings, self.b.cues.spellings)

    def is_of(self, a: Sentence, b: Sentence, words_a: Sequence[int], words_b: Sequence[int]) -> bool:
        """Whether it was made from these trees and vectors, in this order, with these words taking part."""
        has_sentences = self.as_given(self.a.sentence, self.b.sentence) == (a, b)
        return has_sentences and self.as_given(self.words_a, self.words_b) == (frozenset(words_a), frozenset(words_b))

    def as_given(self, of_a: T, of_b: T) -> tuple[T, T]:
        """Two things in the order of the sides, put in the user's order; or the reverse."""
        return (of_b, of_a) if self.swapped else (of_a, of_b)

    @property
    def first_given(self) -> int:
        """The side that is the user's A."""
        return 1 if self.swapped else 0

    def label(self, side: int) -> str:
        """What the user calls this side."""
        return "A" if side == self.first_given else "B"

    def quotes(self, a: Sequence[int], b: Sequence[int]) -> tuple[str, str]:
        """These words of side 0 and of side 1, quoted and put in the user's order."""
        return self.as_given(quote(self.cues[0].parse, a), quote(self.cues[1].parse, b))

    @cached_property
    def all_links(self) -> tuple[Link, ...]:
        """The links between all tokens, punctuation included."""
        return link_sides(self.a, self.b, self.relations)

    def links_as_given(self) -> tuple[Link, ...]:
        """``all_links``, from the user's A to the user's B."""
        if not self.swapped:
            return self.all_links
        return tuple(sorted(Link(link.b, link.a, link.confidence) for link in self.all_links))

    @cached_property
    def links(self) -> dict[IndexPair, int]:
        """The links between words that take part, each with its relations. Same lemmas come first, then the surest."""
        links = [link for link in self.all_links if link.a in self.words_a and link.b in self.words_b]
        bits = {(i, j): int(self.relations[i, j]) for i, j, _ in links}
        links.sort(key=lambda link: (not bits[link.a, link.b] & rel.SAME_LEMMA, -link.confidence))
        return {(i, j): bits[i, j] for i, j, _ in links}

    @cached_property
    def partners(self) -> dict[int, int]:
        """For words of side 0, their chief partner on side 1. No two words share a partner."""
        found: dict[int, int] = {}
        taken: set[int] = set()
        for i, j in self.links:
            if i not in found and j not in taken:
                found[i] = j
                taken.add(j)
        return found

    @cached_property
    def anchors(self) -> list[IndexPair]:
        """The one-to-one links of words that surely stand for the same thing or action, in side 0's order."""
        return sorted((i, j) for i, j in self.partners.items() if self._is_anchor(i, j))

    def _is_anchor(self, i: int, j: int) -> bool:
        one, other = self.tokens[0][i], self.tokens[1][j]
        if one.pos in _NOT_ANCHORS and other.pos in _NOT_ANCHORS:
            return False
        if self.cues[0].is_placeholder(i) or self.cues[1].is_placeholder(j):
            return False
        bits = self.links[i, j]
        if bits & rel.OPPOSITE:
            return False
        return bool(bits or self.cosines[i, j] > _NEAR_SYNONYMS)

    @cached_property
    def cosines(self) -> Floats:
        """(side 0's tokens, side 1's) Between the vectors of the embedding's last layer."""
        return self.a.deep.dot(self.b.deep)

    @cached_property
    def sentence_cosine(self) -> float:
        """Between the directions of the two whole sentences."""
        return float(self.a.sentence_vector.dot(self.b.sentence_vector).item())
