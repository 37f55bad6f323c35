"""What a rule is given: the pair, the words that earlier rules have claimed, and ways to make a finding."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property
from typing import TypeVar

from synwmd_core.pairs.alignment import relations as rel
from synwmd_core.pairs.differences.aligned_pair import AlignedPair, in_order
from synwmd_core.pairs.differences.findings import Effect, Finding
from synwmd_core.pairs.differences.quoting import quote
from synwmd_core.text.languages.records import Modal, Negation, StatedValue, Subordinate
from synwmd_core.text.tokens import norm_at

T = TypeVar("T")
Cue = TypeVar("Cue", Modal, Negation, StatedValue, Subordinate)
Words = Sequence[int]
_ALIKE = rel.SAME_LEMMA | rel.SYNONYM | rel.DERIVED | rel.SAME_THING | rel.PHRASE


def take_pairs(left: list[T], right: list[T], belong_together: Callable[[T, T], object]) -> list[tuple[T, T]]:
    """Pair each item of ``left`` with the first of ``right`` that belongs to it, and remove both from their lists."""
    pairs = []
    for one in list(left):
        for other in right:
            if belong_together(one, other):
                left.remove(one)
                right.remove(other)
                pairs.append((one, other))
                break
    return pairs


class Sides:
    """One run of the rules over a pair. A side is 0 or 1, as in ``AlignedPair``, and ``1 - side`` is the other one.

    A word is free until a finding has claimed it.
    """

    def __init__(self, pair: AlignedPair) -> None:
        self.pair = pair
        self.cues = pair.cues
        self.tokens = pair.tokens
        self.vocabulary = pair.cues[0].vocabulary
        self._claimed: tuple[set[int], set[int]] = (set(), set())
        self._partners: tuple[dict[int, set[int]], dict[int, set[int]]] = ({}, {})
        for i, j, _ in pair.all_links:
            self._partners[0].setdefault(i, set()).add(j)
            self._partners[1].setdefault(j, set()).add(i)

    def free(self, side: int, cues: Iterable[Cue]) -> list[Cue]:
        """The cues of which no rule has claimed a word yet."""
        return [cue for cue in cues if self.is_free(side, cue.words)]

    def negations(self, side: int) -> list[Negation]:
        """The free negations of this side."""
        return self.free(side, self.cues[side].negations)

    def denials_in(self, side: int, word: int) -> list[Negation]:
        """The free negations in this word's clause, without the implied ones such as "failed to"."""
        clause_of = self.cues[side].clauses.head_of
        return [
            negation
            for negation in self.negations(side)
            if not negation.implied and clause_of[negation.words[0]] == clause_of[word]
        ]

    def is_free(self, side: int, words: Iterable[int]) -> bool:
        return self._claimed[side].isdisjoint(words)

    def claim(self, a: Words, b: Words) -> bool:
        """Keep these words from later rules. False, and nothing is claimed, if an earlier one has any of them."""
        if not (self.is_free(0, a) and self.is_free(1, b)):
            return False
        self._claimed[0].update(a)
        self._claimed[1].update(b)
        return True

    def partners(self, side: int, words: Iterable[int]) -> set[int]:
        """The tokens of the other side that these words are linked to."""
        return {other for word in words for other in self._partners[side].get(word, ())}

    def linked(self, a: Iterable[int], b: Collection[int]) -> bool:
        """Whether any of these words of side 0 is linked to any of these words of side 1."""
        return not self.partners(0, a).isdisjoint(b)

    def are_alike(self, i: int, j: int) -> bool:
        """Whether word ``i`` of side 0 and word ``j`` of side 1 share a lemma, or are synonyms or the like."""
        bits = int(self.pair.relations[i, j])
        return bool(bits & rel.SAME_LEMMA or (bits & _ALIKE and not bits & rel.OPPOSITE))

    def has_same_lemma(self, side: int, word: int) -> bool:
        """Whether this word is linked to the same word, in any form."""
        cells = (in_order(side, word, partner) for partner in self.partners(side, [word]))
        return any(self.pair.relations[cell] & rel.SAME_LEMMA for cell in cells)

    def alike_partners(self, side: int, word: int) -> set[int]:
        """The tokens that this word is linked to and is alike with."""
        return {other for other in self.partners(side, [word]) if self.are_alike(*in_order(side, word, other))}

    def new_words(self, side: int) -> Iterator[int]:
        """Free words whose lemma the other sentence does not have."""
        other_lemmas = {token.lemma for token in self.tokens[1 - side]}
        for word, token in enumerate(self.tokens[side]):
            if token.lemma not in other_lemmas and self.is_free(side, [word]):
                yield word

    def has_new(self, side: int, lemmas: Collection[str]) -> bool:
        """Whether one of this side's ``new_words`` has one of these lemmas."""
        return any(self.tokens[side][word].lemma in lemmas for word in self.new_words(side))

    def may_deny_otherwise(self, side: int) -> bool:
        """Whether a new word of this side could do the work of a negation, as "avoid" or "unpaid" can."""
        if self.has_new(side, self.vocabulary.denying):
            return True
        new = set(self.new_words(side))
        return any(form.exact and new.intersection(form.words) for form in self.cues[side].negated_forms)

    def either_may_deny_otherwise(self) -> bool:
        return self.may_deny_otherwise(0) or self.may_deny_otherwise(1)

    def same_surroundings(self, a: Words, b: Words, reach: int = 1) -> bool:
        """Whether ``a`` and ``b`` have the same ``reach`` words before them, and the same after them."""
        for step in range(1, reach + 1):
            if self._neighbour(0, a[0] - step) != self._neighbour(1, b[0] - step):
                return False
            if self._neighbour(0, a[-1] + step) != self._neighbour(1, b[-1] + step):
                return False
        return True

    def _neighbour(self, side: int, index: int) -> str:
        """A full stop counts as the end of the text, and all forms of the indefinite article as one word."""
        word = norm_at(self.tokens[side], index)
        if word == ".":
            return ""
        if word in self.vocabulary.indefinite:
            return min(self.vocabulary.indefinite)
        return word

    @cached_property
    def shared_part(self) -> float:
        """Of the shorter sentence's content words, the part that is linked to a like word."""
        content_a = self.content_words(0, range(len(self.tokens[0])))
        content_b = self.content_words(1, range(len(self.tokens[1])))
        shared = [word for word in content_a if self.alike_partners(0, word)]
        return len(shared) / max(1, min(len(content_a), len(content_b)))

    def content_words(self, side: int, words: Iterable[int]) -> list[int]:
        return [word for word in words if self.cues[side].is_content(word)]

    def spelling(self, side: int, words: Words) -> list[str]:
        return [self.tokens[side][word].norm for word in words]

    def quote(self, side: int, words: Words) -> str:
        return quote(self.cues[side].parse, words)

    def label(self, side: int) -> str:
        return self.pair.label(side)

    def field(self, side: int) -> str:
        """What stands for this side's words in a reason: ``{a}`` or ``{b}``."""
        return "{a}" if self.label(side) == "A" else "{b}"

    def exact(
        self,
        kind: str,
        effect: Effect,
        a: Words,
        b: Words,
        *,
        reason: str = "",
        is_clear: bool = True,
        is_certain: bool = True,
    ) -> Finding:
        """Like ``finding``, but one that is both clear and certain binds the meaning check."""
        found = self.finding(kind, effect, a, b, reason=reason, is_clear=is_clear)
        return found._replace(strength="exact") if is_clear and is_certain else found

    def finding(
        self, kind: str, effect: Effect, a: Words, b: Words, *, reason: str = "", is_clear: bool = True
    ) -> Finding:
        """A rule's opinion of these words of side 0 and of side 1. The meaning check does not read it.

        Args:
            kind: A key of ``CHANGE_KINDS``.
            effect: What the difference does to the meaning.
            a: The words on side 0. There may be none.
            b: The words on side 1. There may be none.
            reason: A template, in which ``{a}`` and ``{b}`` quote the words of the user's A and B, and ``{usual}`` is
                the reason that is given without a template.
            is_clear: False makes the finding a mere hint.
        """
        a, b = sorted(a), sorted(b)
        in_a, in_b = self.pair.quotes(a, b)
        if not a:
            usual = f"Only {self.label(1)} says {self.quote(1, b)}"
        elif not b:
            usual = f"Only {self.label(0)} says {self.quote(0, a)}"
        elif effect == "equal":
            usual = f"{in_a} and {in_b} say the same"
        else:
            usual = f"A says {in_a} where B says {in_b}"
        text = reason.format(a=in_a, b=in_b, usual=usual) if reason else usual
        return Finding(kind, effect, tuple(a), tuple(b), reason=text, strength="clear" if is_clear else "hint")
