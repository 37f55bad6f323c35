"""Groups the edited sentences that speak of the same thing: within a section first, wherever they stand in it."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from synwmd_core.documents.context.parents import Contexts
from synwmd_core.documents.records import Group
from synwmd_core.pairs.analysis.sentence import Sentence
from synwmd_core.pairs.analysis.vectors import Vectors, unit_word_vectors
from synwmd_core.support.arrays import Floats, unit_rows
from synwmd_core.support.cancelling import stop_if_cancelled
from synwmd_core.text.languages.registry import stop_words
from synwmd_core.text.links import IndexPair

NEAREST = 4
_RELATED, _RELATED_ACROSS_SECTIONS, _RELATED_IN_TRANSLATION = 0.5, 0.62, 0.45
"""Under this likeness, two sentences are not versions of each other."""
SURELY_RELATED = 0.75
"""Any two sentences of one document share a subject, so under this the likeness alone proves nothing."""
_SAME_SECTION, _SAME_PARENTS = 0.1, 0.12
"""What each adds to a likeness when rivals are compared."""
_FURTHER_PARTNER = 0.15
"""How much less alike it may be than the first."""
_NEW_PART = 0.1
"""How much more of a sentence a further partner must cover."""
_MOST_SENTENCES, _MOST_WORDS = 4, 230
"""On one side of a group, so that both fit the inference model together."""
_NEIGHBOURHOOD = 2
_ROWS_AT_ONCE = 256


class _Content(NamedTuple):
    vectors: Vectors
    words: list[str]


def content_words(sentence: Sentence) -> list[int]:
    tokens, stops = sentence.parse.tokens, stop_words(sentence.parse.language)
    words = [index for index, token in enumerate(tokens) if token.is_word]
    return [word for word in words if tokens[word].norm not in stops] or words


def _content(sentence: Sentence) -> _Content:
    tokens, words = sentence.parse.tokens, content_words(sentence)
    vectors = unit_word_vectors(sentence, words)
    return _Content(vectors._replace(rows=vectors.rows.astype(np.float32)), [tokens[word].lemma for word in words])


class Likeness:
    """Between the analysed sentences of two documents, each known by its index."""

    def __init__(self, sentences: Sequence[Mapping[int, Sentence]], contexts: Contexts, backwards: bool) -> None:
        self._step, self.contexts = -1 if backwards else 1, contexts
        self.sentences: list[dict[int, Sentence]] = [{}, {}]
        self._content: list[dict[int, _Content]] = [{}, {}]
        self.nearest: list[dict[int, list[int]]] = [{}, {}]
        """For each sentence, the likeliest of the other document."""
        self._scores: dict[IndexPair, float] = {}
        self.add(sentences)
        if not all(sentences):
            return
        # In the order of their texts, so that ties fall the same way wherever the sentences stand.
        order = [[i for _, i in sorted((s.parse.text, i) for i, s in own.items())] for own in sentences]
        for side in (0, 1):
            for index, near in self._near(side, order[side], order[1 - side], 2 * NEAREST):
                self.nearest[side][index] = sorted(near, key=lambda x: -self.with_other(side, index, x))[:NEAREST]
        # A likelier sentence elsewhere must not crowd out those of the same section.
        sections: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for side, own in enumerate(order):
            for index in own:
                sections[contexts.section(side, index)][side].append(index)
        for members in sections.values() if len(sections) > 1 else ():
            for side in (0, 1) if all(members) else ():
                list(self._near(side, members[side], members[1 - side], NEAREST))

    def add(self, sentences: Sequence[Mapping[int, Sentence]]) -> None:
        """Sentences that have their partners already."""
        for side, own in enumerate(sentences):
            for index in own.keys() - self.sentences[side].keys():
                self.sentences[side][index], self._content[side][index] = own[index], _content(own[index])
                self.nearest[side][index] = []

    def _near(self, side: int, own: list[int], other: list[int], count: int) -> Iterator[tuple[int, list[int]]]:
        """For each sentence the nearest by their vectors, whose likeness is then worked out."""
        rows, columns = (
            unit_rows(np.array([_pooled(self.sentences[s][index]) for index in members]))
            for s, members in ((side, own), (1 - side, other))
        )
        for first in range(0, len(own), _ROWS_AT_ONCE):
            stop_if_cancelled()
            for index, cosines in zip(own[first:], rows[first : first + _ROWS_AT_ONCE] @ columns.T, strict=False):
                places = np.argsort(-cosines.round(4), kind="stable")[:count].tolist()
                for place in places:
                    pair = (other[place], index) if side else (index, other[place])
                    if pair not in self._scores:
                        covered = sorted((self.covered(0, pair[0], pair[1:]), self.covered(1, pair[1], pair[:1])))
                        self._scores[pair] = round(0.5 * float(cosines[place]) + 0.2 * covered[0] + 0.3 * covered[1], 4)
                yield index, [other[place] for place in places]

    def of(self, i: int, j: int) -> float:
        return self._scores.get((i, j), 0.0)

    def with_other(self, side: int, index: int, other: int) -> float:
        return self.of(other, index) if side else self.of(index, other)

    def covered(self, side: int, index: int, by: Sequence[int]) -> float:
        """From 0 to 1: how well the words of one sentence are found in some of the other document."""
        own = self._content[side][index]
        best = np.zeros(len(own.words))
        for other in (self._content[1 - side][place] for place in by):
            # In context, one word can look unlike itself.
            is_shared = np.isin(own.words, other.words)
            best = np.maximum(best, np.maximum(own.vectors.dot(other.vectors).max(axis=1), 0.9 * is_shared))
        return float(np.clip((best - 0.2) / 0.7, 0, 1).mean())

    def is_in_one_section(self, i: int, j: int) -> bool:
        return self.contexts.section(0, i) == self.contexts.section(1, j)

    def pairs(self, identical: Sequence[IndexPair]) -> list[IndexPair]:
        """The candidates, the likeliest first."""
        first, second = self.sentences
        self._scores |= dict.fromkeys(identical, 1.0)

        def rank(pair: IndexPair) -> tuple[float, tuple[str, ...], tuple[int, ...]]:
            i, j = pair
            has_same_parents = self.contexts.position(0, i) == self.contexts.position(1, j)
            score = self.of(i, j) + _SAME_SECTION * self.is_in_one_section(i, j) + _SAME_PARENTS * has_same_parents
            return -round(score, 4), (first[i].parse.text, second[j].parse.text)[:: self._step], pair[:: self._step]

        return sorted(self._scores, key=rank)

    def fits(self, side: int, members: Sequence[int]) -> bool:
        words = sum(len(self.sentences[side][index].words) for index in members)
        return len(members) <= _MOST_SENTENCES and words <= _MOST_WORDS


def _pooled(sentence: Sentence) -> Floats:
    pooled = sentence.encoded.pooled
    return sentence.encoded.vectors.mean(axis=0) if pooled is None else pooled


def find_groups(likeness: Likeness, identical: Sequence[IndexPair], is_translation: bool) -> Iterator[Group]:
    """Pairs first. Then a sentence that is left joins a group if it covers a part of it that nothing else does."""

    def margin(i: int, j: int) -> float:
        least = _RELATED if likeness.is_in_one_section(i, j) else _RELATED_ACROSS_SECTIONS
        return likeness.of(i, j) - (_RELATED_IN_TRANSLATION if is_translation else least)

    def has_own(side: int, pair: IndexPair) -> bool:
        """Whether the sentence has a free partner that is nearly as good."""
        free = (other for other in likeness.nearest[side][pair[side]] if other not in group_of[1 - side])
        rivals = ((other, pair[1]) if side else (pair[0], other) for other in free)
        return any(margin(*rival) >= 0 and likeness.of(*rival) >= likeness.of(*pair) - 0.05 for rival in rivals)

    group_of: tuple[dict[int, tuple[list[int], list[int]]], ...] = ({}, {})
    groups = []
    for pair in likeness.pairs(identical):
        placed = [side for side in (0, 1) if pair[side] in group_of[side]]
        if not placed and margin(*pair) >= 0:
            group = group_of[0][pair[0]] = group_of[1][pair[1]] = ([pair[0]], [pair[1]])
            groups.append(group)
        elif len(placed) == 1 and margin(*pair) >= -_FURTHER_PARTNER:
            side, other = placed[0], 1 - placed[0]
            group = group_of[side][pair[side]]
            if _completes(likeness, side, pair[side], group[other], pair[other]) and not has_own(other, pair):
                group[other].append(pair[other])
                group_of[other][pair[other]] = group
    return ((tuple(sorted(a)), tuple(sorted(b))) for a, b in groups)


def _completes(likeness: Likeness, side: int, index: int, partners: list[int], further: int) -> bool:
    """The parts of a sentence that was split stand together in one section, and neither is a heading."""
    contexts, other = likeness.contexts, 1 - side
    blocks = [contexts.segments[other][x].block for x in (partners[0], further)]
    is_near = blocks[0] is blocks[1] or any(abs(further - x) <= _NEIGHBOURHOOD for x in partners)
    is_together = is_near and contexts.section(other, further) == contexts.section(other, partners[0])
    if not is_together or any(block.kind == "heading" for block in blocks):
        return False
    gain = likeness.covered(side, index, [*partners, further]) - likeness.covered(side, index, partners)
    is_mostly_said = likeness.covered(other, further, [index]) >= 0.45
    return gain >= _NEW_PART and is_mostly_said and likeness.fits(other, [*partners, further])
