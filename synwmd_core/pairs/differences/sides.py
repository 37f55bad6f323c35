"""One run of the rules over a pair, with the words that each has claimed. A side is 0 or 1, in the analysis's order."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from synwmd_core.pairs.alignment import relations as rel
from synwmd_core.pairs.differences.findings import Effect, Finding
from synwmd_core.pairs.differences.reasons import quote
from synwmd_core.text.languages.records import Modal, Negation, StatedValue, Subordinate
from synwmd_core.text.tokens import norm_at

if TYPE_CHECKING:
    from synwmd_core.pairs.differences.analysis import PairAnalysis

T = TypeVar("T")
Cue = TypeVar("Cue", Modal, Negation, StatedValue, Subordinate)
Words = Sequence[int]
_ALIKE = rel.SAME_LEMMA | rel.SYNONYM | rel.DERIVED | rel.SAME_THING | rel.PHRASE


def in_order(side: int, own: T, other: T) -> tuple[T, T]:
    return (other, own) if side else (own, other)


def take_pairs(left: list[T], right: list[T], belong_together: Callable[[T, T], object]) -> list[tuple[T, T]]:
    """Remove from both lists the pairs that belong together."""
    pairs = []
    for one in list(left):
        other = next((other for other in right if belong_together(one, other)), None)
        if other is not None:
            left.remove(one)
            right.remove(other)
            pairs.append((one, other))
    return pairs


class Sides:
    def __init__(self, pair: "PairAnalysis") -> None:
        self.pair, self.cues, self.tokens, self.vocabulary = pair, pair.cues, pair.tokens, pair.cues[0].vocabulary
        self._claimed: tuple[set[int], set[int]] = set(), set()
        self._partners: tuple[dict[int, set[int]], dict[int, set[int]]] = {}, {}
        for i, j, _ in pair.all_links:
            self._partners[0].setdefault(i, set()).add(j)
            self._partners[1].setdefault(j, set()).add(i)

    def free(self, side: int, cues: Iterable[Cue]) -> list[Cue]:
        """Those that no rule has claimed yet."""
        return [cue for cue in cues if self.is_free(side, cue.words)]

    def negations(self, side: int) -> list[Negation]:
        return self.free(side, self.cues[side].negations)

    def denials_in(self, side: int, word: int) -> list[Negation]:
        """The free and outright negations of this word's clause."""
        clause_of = self.cues[side].clauses.head_of
        return [x for x in self.negations(side) if not x.implied and clause_of[x.words[0]] == clause_of[word]]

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
        return {other for word in words for other in self._partners[side].get(word, ())}

    def linked(self, a: Iterable[int], b: Collection[int]) -> bool:
        return not self.partners(0, a).isdisjoint(b)

    def are_alike(self, i: int, j: int) -> bool:
        bits = int(self.pair.relations[i, j])
        return bool(bits & rel.SAME_LEMMA or (bits & _ALIKE and not bits & rel.OPPOSITE))

    def has_same_lemma(self, side: int, word: int) -> bool:
        """Whether it is linked to the same word, in any form."""
        return any(self.pair.relations[in_order(side, word, x)] & rel.SAME_LEMMA for x in self.partners(side, [word]))

    def new_words(self, side: int) -> Iterator[int]:
        """Free words that the other sentence does not have."""
        lemmas = {token.lemma for token in self.tokens[1 - side]}
        return (i for i, t in enumerate(self.tokens[side]) if t.lemma not in lemmas and self.is_free(side, [i]))

    def has_new(self, side: int, lemmas: Collection[str]) -> bool:
        return any(self.tokens[side][word].lemma in lemmas for word in self.new_words(side))

    def may_deny_otherwise(self, side: int) -> bool:
        """Whether words of its own could do the work of a negation, as "avoid" or "unpaid" can."""
        new = set(self.new_words(side))
        forms = (form for form in self.cues[side].negated_forms if form.exact and new.intersection(form.words))
        return self.has_new(side, self.vocabulary.denying) or any(forms)

    def same_surroundings(self, a: Words, b: Words, reach: int = 1) -> bool:
        """Whether the same words stand on either side."""
        steps = [(end, sign * step) for end, sign in ((0, -1), (-1, 1)) for step in range(1, reach + 1)]
        return all(self._beside(0, a[end] + step) == self._beside(1, b[end] + step) for end, step in steps)

    def _beside(self, side: int, index: int) -> str:
        word = norm_at(self.tokens[side], index)
        return "" if word == "." else min(self.vocabulary.indefinite) if word in self.vocabulary.indefinite else word

    @cached_property
    def shared_part(self) -> float:
        """Of the shorter sentence's content words, the part that is linked to a like word."""
        content = [list(filter(cues.is_content, range(len(cues.tokens)))) for cues in self.cues]
        alike = sum(any(self.are_alike(i, j) for j in self.partners(0, [i])) for i in content[0])
        return alike / max(1, min(map(len, content)))

    def spelling(self, side: int, words: Words) -> list[str]:
        return [self.tokens[side][word].norm for word in words]

    def quote(self, side: int, words: Words) -> str:
        return quote(self.cues[side].parse, words)

    def label(self, side: int) -> str:
        return "AB"[side ^ self.pair.swapped]

    def exact(self, kind: str, effect: Effect, a: Words, b: Words, reason: str = "", is_clear: bool = True) -> Finding:
        """A finding that binds the judge, if it is clear."""
        found = self.finding(kind, effect, a, b, reason, is_clear)
        return found._replace(strength="exact") if is_clear else found

    def finding(
        self, kind: str, effect: Effect, a: Words, b: Words, reason: str = "", is_clear: bool = True
    ) -> Finding:
        """In ``reason``, ``{a}`` and ``{b}`` are the words of the user's A and B."""
        a, b = sorted(a), sorted(b)
        in_a, in_b = self.pair.quotes(a, b)
        if not (a and b):
            usual = f"Only {self.label(not a)} says {self.quote(not a, a or b)}"
        else:
            usual = f"{in_a} and {in_b} say the same" if effect == "equal" else f"A says {in_a} where B says {in_b}"
        text = reason.format(a=in_a, b=in_b, usual=usual) if reason else usual
        return Finding(kind, effect, tuple(a), tuple(b), text, "clear" if is_clear else "hint")
