"""Two aligned sentences, seen as the words that take part and their partners."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from synwmd_core.alignment import relations as rel
from synwmd_core.alignment.aligner import link_sides
from synwmd_core.alignment.features import AlignerInput
from synwmd_core.explanation import Link
from synwmd_core.support.arrays import Floats, Ints
from synwmd_core.text.links import IndexPair
from synwmd_core.text.tokens import Token

T = TypeVar("T")

_NOT_ANCHORS = frozenset({"ADP", "AUX", "CCONJ", "DET", "PART", "SCONJ", "PUNCT"})
_NEAR_SYNONYMS = 0.6


@dataclass(frozen=True, eq=False)
class Pairing:
    """Ties are broken by position, so make one with ``pair_up``, which puts the sentences in a fixed order."""

    a: AlignerInput
    b: AlignerInput
    words_a: frozenset[int]
    words_b: frozenset[int]
    relations: Ints
    all_links: tuple[Link, ...]
    """Punctuation included."""
    swapped: bool
    """Whether ``a`` is the user's second sentence."""

    @property
    def tokens_a(self) -> tuple[Token, ...]:
        return self.a.sentence.parse.tokens

    @property
    def tokens_b(self) -> tuple[Token, ...]:
        return self.b.sentence.parse.tokens

    @property
    def has_rules(self) -> bool:
        return self.a.sentence.parse.language.has_rules and self.b.sentence.parse.language.has_rules

    def as_given(self, of_a: T, of_b: T) -> tuple[T, T]:
        """From this order to the user's, or back."""
        return (of_b, of_a) if self.swapped else (of_a, of_b)

    def links_as_given(self) -> tuple[Link, ...]:
        links = self.all_links
        return tuple(sorted(Link(j, i, chance) for i, j, chance in links)) if self.swapped else links

    @cached_property
    def links(self) -> dict[IndexPair, int]:
        """The relations of each linked pair of words, surest first and twins before all."""
        links = [link for link in self.all_links if link.a in self.words_a and link.b in self.words_b]
        bits = {(i, j): int(self.relations[i, j]) for i, j, _ in links}
        links.sort(key=lambda link: (not bits[link.a, link.b] & rel.SAME_LEMMA, -link.confidence))
        return {(i, j): bits[i, j] for i, j, _ in links}

    @cached_property
    def anchors(self) -> list[IndexPair]:
        """One-to-one links, in A's order, of the words that surely stand for the same thing or action."""
        tokens_a, tokens_b = self.tokens_a, self.tokens_b
        return sorted(
            (i, j)
            for i, j in self.partners.items()
            if not (tokens_a[i].pos in _NOT_ANCHORS and tokens_b[j].pos in _NOT_ANCHORS)
            and "be" not in (tokens_a[i].lemma, tokens_b[j].lemma)
            and "expl" not in (tokens_a[i].dep, tokens_b[j].dep)
            and not self.links[i, j] & rel.OPPOSITE
            and (self.links[i, j] or self.cosines[i, j] > _NEAR_SYNONYMS)
        )

    @cached_property
    def partners(self) -> dict[int, int]:
        """The chief partner in B of words in A; no two share one."""
        found: dict[int, int] = {}
        taken: set[int] = set()
        for i, j in self.links:
            if i not in found and j not in taken:
                found[i] = j
                taken.add(j)
        return found

    @cached_property
    def cosines(self) -> Floats:
        return self.a.deep.dot(self.b.deep)


def pair_up(a: AlignerInput, b: AlignerInput, words_a: Sequence[int], words_b: Sequence[int]) -> Pairing:
    """``words_a`` and ``words_b`` are the tokens that take part."""
    swapped = _place(a) > _place(b)
    if swapped:
        a, b, words_a, words_b = b, a, words_b, words_a
    relations = rel.relations(a.spellings, b.spellings)
    return Pairing(a, b, frozenset(words_a), frozenset(words_b), relations, link_sides(a, b, relations), swapped)


def _place(side: AlignerInput) -> tuple[tuple[str, ...], str]:
    return side.sentence.words, side.sentence.parse.text
