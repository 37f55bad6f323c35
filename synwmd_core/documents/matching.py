"""Groups the sentences that speak of the same thing. It looks at what they say, and never at where they stand."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from synwmd_core.analysis.sentence import Sentence
from synwmd_core.analysis.vectors import Vectors, unit_word_vectors
from synwmd_core.languages.registry import stop_words
from synwmd_core.support.arrays import Floats, unit_rows

Group = tuple[tuple[int, ...], tuple[int, ...]]
"""Sentences of A and of B."""

NEAREST = 4
RELATED = 0.45
"""Under this likeness, two sentences are not versions of each other."""
_NEW_PART = 0.1
"""How much more of a sentence a further partner must cover."""
_MOST_SENTENCES, _MOST_WORDS = 4, 230
"""On one side of a group, so that both fit the inference model together."""
_ROWS_AT_ONCE = 1024


class _Content(NamedTuple):
    vectors: Vectors
    words: list[str]


def _content(sentence: Sentence) -> _Content:
    tokens = sentence.parse.tokens
    words = [index for index, token in enumerate(tokens) if token.is_word]
    words = [word for word in words if tokens[word].norm not in stop_words(sentence.parse.language)] or words
    vectors = unit_word_vectors(sentence, words)
    return _Content(vectors._replace(rows=vectors.rows.astype(np.float32)), [tokens[word].lemma for word in words])


class Likeness:
    """Between the analysed sentences of two documents, each known by its index."""

    def __init__(self, sentences: Sequence[Mapping[int, Sentence]], backwards: bool) -> None:
        self._step = -1 if backwards else 1
        self._sentences = sentences
        self._content = [{index: _content(sentence) for index, sentence in own.items()} for own in sentences]
        self.nearest: list[dict[int, list[int]]] = [{index: [] for index in own} for own in sentences]
        """For each sentence, the likeliest of the other document."""
        self._scores: dict[tuple[int, int], float] = {}
        if all(sentences):
            # In the order of their texts, so that ties fall the same way wherever the sentences stand.
            order = [[i for _, i in sorted((s.parse.text, i) for i, s in own.items())] for own in sentences]
            whole = [unit_rows(np.array([_pooled(sentences[s][index]) for index in order[s]])) for s in (0, 1)]
            for side in (0, 1):
                self._find_nearest(side, order[side], order[1 - side], whole[side], whole[1 - side])

    def _find_nearest(self, side: int, own: list[int], other: list[int], rows: Floats, columns: Floats) -> None:
        for first in range(0, len(own), _ROWS_AT_ONCE):
            for index, cosines in zip(own[first:], rows[first : first + _ROWS_AT_ONCE] @ columns.T, strict=False):
                scored = []
                for place in np.argsort(-cosines.round(4), kind="stable")[: 2 * NEAREST].tolist():
                    pair = (other[place], index) if side else (index, other[place])
                    if pair not in self._scores:
                        covered = sorted((self.covered(0, pair[0], pair[1:]), self.covered(1, pair[1], pair[:1])))
                        self._scores[pair] = round(0.5 * float(cosines[place]) + 0.2 * covered[0] + 0.3 * covered[1], 4)
                    scored.append((self._scores[pair], other[place]))
                self.nearest[side][index] = [j for _, j in sorted(scored, key=lambda entry: -entry[0])[:NEAREST]]

    def of(self, i: int, j: int) -> float:
        return self._scores.get((i, j), 0.0)

    def covered(self, side: int, index: int, by: Sequence[int]) -> float:
        """From 0 to 1: how well the words of one sentence are found in some of the other document."""
        own = self._content[side][index]
        best = np.zeros(len(own.words))
        for other in (self._content[1 - side][place] for place in by):
            # In context, one word can look unlike itself.
            is_shared = np.isin(own.words, other.words)
            best = np.maximum(best, np.maximum(own.vectors.dot(other.vectors).max(axis=1), 0.9 * is_shared))
        return float(np.clip((best - 0.2) / 0.7, 0, 1).mean())

    def pairs(self) -> list[tuple[int, int]]:
        """The candidates, the likeliest first."""
        first, second = self._sentences
        found = {(i, j) for i, near in self.nearest[0].items() for j in near}
        found |= {(i, j) for j, near in self.nearest[1].items() for i in near}
        return sorted(
            found,
            key=lambda p: (
                -self.of(*p),
                (first[p[0]].parse.text, second[p[1]].parse.text)[:: self._step],
                p[:: self._step],
            ),
        )

    def fits(self, side: int, members: Sequence[int]) -> bool:
        words = sum(len(self._sentences[side][index].words) for index in members)
        return len(members) <= _MOST_SENTENCES and words <= _MOST_WORDS


def _pooled(sentence: Sentence) -> Floats:
    pooled = sentence.encoded.pooled
    return sentence.encoded.vectors.mean(axis=0) if pooled is None else pooled


def find_groups(likeness: Likeness) -> Iterator[Group]:
    """Pairs first. Then a sentence that is left joins a group if it covers a part of it that nothing else does."""
    group_of: tuple[dict[int, tuple[list[int], list[int]]], ...] = ({}, {})
    groups = []
    pairs = likeness.pairs()
    for pair in pairs:
        if likeness.of(*pair) < RELATED - 0.1:
            break
        placed = [side for side in (0, 1) if pair[side] in group_of[side]]
        if not placed and likeness.of(*pair) >= RELATED:
            group = group_of[0][pair[0]] = group_of[1][pair[1]] = ([pair[0]], [pair[1]])
            groups.append(group)
        elif len(placed) == 1:
            side, other = placed[0], 1 - placed[0]
            group = group_of[side][pair[side]]
            if _completes(likeness, side, pair[side], group[other], pair[other]) and not _has_own(
                likeness, other, pair, group_of[side]
            ):
                group[other].append(pair[other])
                group_of[other][pair[other]] = group
    return ((tuple(sorted(a)), tuple(sorted(b))) for a, b in groups)


def _completes(likeness: Likeness, side: int, index: int, partners: list[int], further: int) -> bool:
    gain = likeness.covered(side, index, [*partners, further]) - likeness.covered(side, index, partners)
    is_mostly_said = likeness.covered(1 - side, further, [index]) >= 0.45
    return gain >= _NEW_PART and is_mostly_said and likeness.fits(1 - side, [*partners, further])


def _has_own(likeness: Likeness, side: int, pair: tuple[int, int], taken: Mapping[int, object]) -> bool:
    """Whether the sentence has a free partner that is nearly as good."""
    free = (other for other in likeness.nearest[side][pair[side]] if other not in taken)
    scores = (likeness.of(other, pair[side]) if side else likeness.of(pair[side], other) for other in free)
    return max(scores, default=0) >= max(RELATED, likeness.of(*pair) - 0.05)
