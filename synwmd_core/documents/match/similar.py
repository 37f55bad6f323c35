"""Groups the edited sentences that speak of the same thing: within a section first, wherever they stand in it."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from synwmd_core.documents.context.parents import Contexts
from synwmd_core.documents.limits import MAX_SENTENCES_OF_A_MATCH
from synwmd_core.documents.records import Group
from synwmd_core.pairs.analysis.sentence import Sentence
from synwmd_core.pairs.analysis.vectors import Vectors, unit_word_vectors
from synwmd_core.support.arrays import Floats, unit_rows
from synwmd_core.support.cancelling import stop_if_cancelled
from synwmd_core.text.languages.registry import stop_words
from synwmd_core.text.links import IndexPair

NEAREST = 4
_RELATED = 0.5
"""Under this likeness, two sentences of one section are not versions of each other."""
_RELATED_ACROSS_SECTIONS = 0.62
_RELATED_IN_TRANSLATION = 0.45
SURELY_RELATED = 0.75
"""Any two sentences of one document share a subject, so under this the likeness alone proves nothing."""
_SAME_SECTION, _SAME_PARENTS = 0.1, 0.12
"""What each adds to a likeness when rivals are compared."""
_FURTHER_PARTNER = 0.15
"""How much less alike it may be than the first."""
_NEARLY_AS_GOOD = 0.05
_MOSTLY_SAID = 0.45
"""How much of a further partner's own words the sentence must cover."""
_NEW_PART = 0.1
"""How much more of a sentence a further partner must cover."""
_MOST_WORDS = 230
"""On one side of a group, so that both fit the inference model together."""
_NEIGHBOURHOOD = 2
_ROWS_AT_ONCE = 256
_SAME_LEMMA = 0.9
"""The least cosine of two words with one lemma: in context, a word can look unlike itself."""
_UNRELATED_WORDS, _COSINE_RANGE = 0.2, 0.7
"""A word is covered from the first cosine upwards, and fully once the cosine is greater by the second."""


class _Content(NamedTuple):
    vectors: Vectors
    words: list[str]


def content_words(sentence: Sentence) -> list[int]:
    """The indices of its words without the stop words; failing that, of its words, or of its tokens. Never empty."""
    tokens, stops = sentence.parse.tokens, stop_words(sentence.parse.language)
    words = [index for index, token in enumerate(tokens) if token.is_word]
    return [word for word in words if tokens[word].norm not in stops] or words or list(range(len(tokens)))


def _content(sentence: Sentence) -> _Content:
    tokens, words = sentence.parse.tokens, content_words(sentence)
    vectors = unit_word_vectors(sentence, words)
    return _Content(vectors._replace(rows=vectors.rows.astype(np.float32)), [tokens[word].lemma for word in words])


def _pair(side: int, index: int, other: int) -> IndexPair:
    """A sentence of ``side`` and one of the other side, with A's first."""
    return (index, other) if side == 0 else (other, index)


class Likeness:
    """How alike the analysed sentences of two documents are. It is worked out only for those that lie near."""

    def __init__(self, sentences: Sequence[Mapping[int, Sentence]], contexts: Contexts, backwards: bool) -> None:
        self.contexts, self._backwards = contexts, backwards
        self.sentences: list[dict[int, Sentence]] = [{}, {}]
        self._content: list[dict[int, _Content]] = [{}, {}]
        self.nearest: list[dict[int, list[int]]] = [{}, {}]
        """For each sentence, the likeliest of the other document."""
        self._scores: dict[IndexPair, float] = {}
        self.add(sentences)
        if not all(sentences):
            return
        order = [_in_order_of_text(own) for own in sentences]
        for side in (0, 1):
            for index, near in self._score_near(side, order[side], order[1 - side], count=2 * NEAREST).items():
                near.sort(key=lambda other: -self.with_other(side, index, other))
                self.nearest[side][index] = near[:NEAREST]
        self._score_within_sections(order)

    def _score_within_sections(self, order: Sequence[Sequence[int]]) -> None:
        """A likelier sentence elsewhere must not crowd out those of the same section."""
        sections: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for side in (0, 1):
            for index in order[side]:
                sections[self.contexts.section(side, index)][side].append(index)
        if len(sections) == 1:
            return
        for in_a, in_b in sections.values():
            if in_a and in_b:
                self._score_near(0, in_a, in_b, count=NEAREST)
                self._score_near(1, in_b, in_a, count=NEAREST)

    def add(self, sentences: Sequence[Mapping[int, Sentence]]) -> None:
        """Takes in further sentences, without looking for their nearest: they have their partners already."""
        for side, own in enumerate(sentences):
            for index in own.keys() - self.sentences[side].keys():
                self.sentences[side][index] = own[index]
                self._content[side][index] = _content(own[index])
                self.nearest[side][index] = []

    def _score_near(self, side: int, own: list[int], others: list[int], *, count: int) -> dict[int, list[int]]:
        """Finds for each sentence the ``count`` nearest by their vectors, and works out its likeness to those."""
        rows, columns = self._vectors(side, own), self._vectors(1 - side, others)
        near = {}
        for first in range(0, len(own), _ROWS_AT_ONCE):
            stop_if_cancelled()
            chunk = slice(first, first + _ROWS_AT_ONCE)
            for index, cosines in zip(own[chunk], rows[chunk] @ columns.T, strict=True):
                places = np.argsort(-cosines.round(4), kind="stable")[:count].tolist()
                near[index] = [others[place] for place in places]
                for place in places:
                    pair = _pair(side, index, others[place])
                    if pair not in self._scores:
                        self._scores[pair] = self._score(*pair, cosine=float(cosines[place]))
        return near

    def _vectors(self, side: int, members: Sequence[int]) -> Floats:
        return unit_rows(np.array([_pooled(self.sentences[side][index]) for index in members]))

    def _score(self, i: int, j: int, *, cosine: float) -> float:
        """Half is the cosine of the whole sentences, and half is how well each covers the other's words."""
        less_covered, more_covered = sorted((self.covered(0, i, [j]), self.covered(1, j, [i])))
        return round(0.5 * cosine + 0.2 * less_covered + 0.3 * more_covered, 4)

    def of(self, i: int, j: int) -> float:
        """At most 1. It is 0 for sentences that do not lie near each other."""
        return self._scores.get((i, j), 0.0)

    def with_other(self, side: int, index: int, other: int) -> float:
        return self.of(*_pair(side, index, other))

    def covered(self, side: int, index: int, by: Sequence[int]) -> float:
        """From 0 to 1: how well the words of one sentence are found in some of the other document."""
        own = self._content[side][index]
        best = np.zeros(len(own.words))
        for other_index in by:
            other = self._content[1 - side][other_index]
            by_vector = own.vectors.dot(other.vectors).max(axis=1)
            by_lemma = np.where(np.isin(own.words, other.words), _SAME_LEMMA, 0.0)
            best = np.maximum(best, np.maximum(by_vector, by_lemma))
        return float(np.clip((best - _UNRELATED_WORDS) / _COSINE_RANGE, 0, 1).mean())

    def is_in_one_section(self, i: int, j: int) -> bool:
        return self.contexts.section(0, i) == self.contexts.section(1, j)

    def candidates(self, identical: Sequence[IndexPair]) -> list[IndexPair]:
        """All pairs that have a likeness, the likeliest first. The ``identical`` ones are given a likeness of 1."""
        self._scores |= dict.fromkeys(identical, 1.0)
        return sorted(self._scores, key=self._order_among_candidates)

    def _order_among_candidates(self, pair: IndexPair) -> tuple[float, str, str, int, int]:
        i, j = pair
        score = self.of(i, j)
        if self.is_in_one_section(i, j):
            score += _SAME_SECTION
        if self.contexts.position(0, i) == self.contexts.position(1, j):
            score += _SAME_PARENTS
        a, b = self.sentences[0][i].parse.text, self.sentences[1][j].parse.text
        tie_break = (b, a, j, i) if self._backwards else (a, b, i, j)
        return -round(score, 4), *tie_break

    def fits(self, side: int, members: Sequence[int]) -> bool:
        words = sum(len(self.sentences[side][index].words) for index in members)
        return len(members) <= MAX_SENTENCES_OF_A_MATCH and words <= _MOST_WORDS


def _in_order_of_text(sentences: Mapping[int, Sentence]) -> list[int]:
    """So that ties fall the same way wherever the sentences stand."""
    return sorted(sentences, key=lambda index: (sentences[index].parse.text, index))


def _pooled(sentence: Sentence) -> Floats:
    pooled = sentence.encoded.pooled
    return sentence.encoded.vectors.mean(axis=0) if pooled is None else pooled


def find_groups(likeness: Likeness, identical: Sequence[IndexPair], is_translation: bool) -> list[Group]:
    """Pairs first. Then a sentence that is left joins a group if it covers a part of it that nothing else does."""
    groups = []
    group_of: tuple[dict[int, tuple[list[int], list[int]]], ...] = ({}, {})

    def margin(pair: IndexPair) -> float:
        """By how much the pair is more alike than two versions of a sentence must be."""
        if is_translation:
            least = _RELATED_IN_TRANSLATION
        elif likeness.is_in_one_section(*pair):
            least = _RELATED
        else:
            least = _RELATED_ACROSS_SECTIONS
        return likeness.of(*pair) - least

    def has_free_partner(side: int, pair: IndexPair) -> bool:
        """Whether the pair's sentence of this side could have a partner to itself that is nearly as good."""
        free = [other for other in likeness.nearest[side][pair[side]] if other not in group_of[1 - side]]
        rivals = [_pair(side, pair[side], other) for other in free]
        least = likeness.of(*pair) - _NEARLY_AS_GOOD
        return any(margin(rival) >= 0 and likeness.of(*rival) >= least for rival in rivals)

    for pair in likeness.candidates(identical):
        grouped_sides = [side for side in (0, 1) if pair[side] in group_of[side]]
        if not grouped_sides and margin(pair) >= 0:
            i, j = pair
            group = ([i], [j])
            group_of[0][i] = group_of[1][j] = group
            groups.append(group)
        elif len(grouped_sides) == 1 and margin(pair) >= -_FURTHER_PARTNER:
            [side] = grouped_sides
            free_side = 1 - side
            group, further = group_of[side][pair[side]], pair[free_side]
            completes = _completes(likeness, side, pair[side], partners=group[free_side], further=further)
            if completes and not has_free_partner(free_side, pair):
                group[free_side].append(further)
                group_of[free_side][further] = group
    return [(tuple(sorted(a)), tuple(sorted(b))) for a, b in groups]


def _completes(likeness: Likeness, side: int, index: int, *, partners: list[int], further: int) -> bool:
    """Whether ``further`` is one more part of a sentence that was split into ``partners``."""
    contexts, other_side = likeness.contexts, 1 - side
    first_block = contexts.segments[other_side][partners[0]].block
    further_block = contexts.segments[other_side][further].block
    is_near = first_block is further_block or any(abs(further - partner) <= _NEIGHBOURHOOD for partner in partners)
    is_together = is_near and contexts.section(other_side, further) == contexts.section(other_side, partners[0])
    if not is_together or "heading" in (first_block.kind, further_block.kind):
        return False
    gain = likeness.covered(side, index, [*partners, further]) - likeness.covered(side, index, partners)
    is_mostly_said = likeness.covered(other_side, further, [index]) >= _MOSTLY_SAID
    return gain >= _NEW_PART and is_mostly_said and likeness.fits(other_side, [*partners, further])
