"""The one analysis of a pair: its links and differences, for the scores, the warnings and the meaning check."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import TypeVar

from synwmd_core.pairs.alignment import relations as rel
from synwmd_core.pairs.alignment.aligner import link_sides
from synwmd_core.pairs.alignment.features import AlignerInput
from synwmd_core.pairs.differences.findings import Finding
from synwmd_core.pairs.differences.glossary import Glossary
from synwmd_core.pairs.differences.order import find_shifts
from synwmd_core.pairs.differences.reasons import quote
from synwmd_core.pairs.differences.rules import run_rules
from synwmd_core.pairs.differences.sides import Sides
from synwmd_core.pairs.explanation import Link
from synwmd_core.support.arrays import Floats
from synwmd_core.support.caching import BoundedCache
from synwmd_core.text.links import IndexPair

T = TypeVar("T")

_NOT_ANCHORS = frozenset({"ADP", "AUX", "CCONJ", "DET", "PART", "SCONJ", "PUNCT"})
_NEAR_SYNONYMS = 0.6


def _rank(side: AlignerInput) -> tuple[object, ...]:
    return side.sentence.words, side.sentence.parse.text, side.sentence.parse.language.code


class PairAnalysis:
    """Ties are broken by position, so ``a`` and ``b`` stand in a fixed order: ``swapped`` if it is not the user's.

    ``words_a`` and ``words_b`` are the tokens that take part.
    """

    def __init__(self, a: AlignerInput, b: AlignerInput, words_a: Sequence[int], words_b: Sequence[int]) -> None:
        self.swapped = _rank(a) > _rank(b)
        self.a, self.b = self.as_given(a, b)
        self.words_a, self.words_b = self.as_given(frozenset(words_a), frozenset(words_b))
        self.cues, self.tokens = (self.a.cues, self.b.cues), (self.a.cues.tokens, self.b.cues.tokens)
        self.covers = a.cues.covers & b.cues.covers
        self.is_across = a.cues.parse.language != b.cues.parse.language
        self.relations = rel.relations(self.a.cues.spellings, self.b.cues.spellings)

    @cached_property
    def all_links(self) -> tuple[Link, ...]:
        """Punctuation included."""
        return link_sides(self.a, self.b, self.relations)

    @cached_property
    def findings(self) -> list[Finding]:
        """What the rules of value and logic say."""
        return run_rules(Sides(self), Glossary())

    def findings_with(self, glossary: Glossary) -> list[Finding]:
        return run_rules(Sides(self), glossary) if glossary else self.findings

    @cached_property
    def shifts(self) -> list[Finding]:
        """Swapped roles and changed order."""
        return list(find_shifts(self))

    def as_given(self, of_a: T, of_b: T) -> tuple[T, T]:
        """From this order to the user's, or back."""
        return (of_b, of_a) if self.swapped else (of_a, of_b)

    def quotes(self, a: Sequence[int], b: Sequence[int]) -> tuple[str, str]:
        """In the user's order."""
        return self.as_given(quote(self.cues[0].parse, a), quote(self.cues[1].parse, b))

    def links_as_given(self) -> tuple[Link, ...]:
        links = self.all_links
        return tuple(sorted(Link(j, i, chance) for i, j, chance in links)) if self.swapped else links

    @cached_property
    def links(self) -> dict[IndexPair, int]:
        """The relations of each linked pair of words, surest first and the same lemmas before all."""
        links = [link for link in self.all_links if link.a in self.words_a and link.b in self.words_b]
        bits = {(i, j): int(self.relations[i, j]) for i, j, _ in links}
        links.sort(key=lambda link: (not bits[link.a, link.b] & rel.SAME_LEMMA, -link.confidence))
        return {(i, j): bits[i, j] for i, j, _ in links}

    @cached_property
    def anchors(self) -> list[IndexPair]:
        """One-to-one links, in A's order, of the words that surely stand for the same thing or action."""
        tokens_a, tokens_b = self.tokens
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


_analyses: BoundedCache[Hashable, PairAnalysis] = BoundedCache(16)


def analysis_of(a: AlignerInput, b: AlignerInput, words_a: tuple[int, ...], words_b: tuple[int, ...]) -> PairAnalysis:
    """A score, its warnings and the check share one, wherever their settings and parses agree."""
    return _analyses.get_many([(a, b, words_a, words_b)], lambda _: [PairAnalysis(a, b, words_a, words_b)])[0]
