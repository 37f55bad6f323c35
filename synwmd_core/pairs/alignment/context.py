"""The evidence for a link that lies around it: the words beside its two tokens, their trees, and the other links.

Only candidate links are described, so every array here has one column a candidate.
"""

from typing import NamedTuple

import numpy as np

from synwmd_core.pairs.alignment import relations as rel
from synwmd_core.pairs.alignment.features import AlignerInput, padded, word_features
from synwmd_core.pairs.alignment.network import LinkEvidence
from synwmd_core.pairs.alignment.phrases import gap_features, pair_cosines
from synwmd_core.support.arrays import Flags, Floats, Ints

_REACH = 3
# Steps from a candidate, in (own sentence, other sentence). The other side's view supplies their mirror images.
_DIAGONAL = np.array([(-2, -2), (-1, -1), (1, 1), (2, 2)]).T[:, :, None]
_BESIDE = np.array([(-1, 0), (1, 0), (-2, 0), (2, 0), (-1, 1)]).T[:, :, None]
_FURTHER = np.array([(-3, 0), (3, 0), (-2, -1), (2, 1), (-2, 1), (2, -1)]).T[:, :, None]
_POSSIBLE = 0.01
_NEAR = 0.3
_TAKEN = 0.9
_MOST_FOR_A_TOKEN = 30


class LinkContext(NamedTuple):
    """The candidates as one of the two sentences sees them: its tokens are the rows."""

    own: AlignerInput
    other: AlignerInput
    rows: Ints
    columns: Ints

    def around(self, bordered: Floats, steps: Ints) -> Floats:
        values: Floats = bordered[self.rows + (steps[0] + _REACH), self.columns + (steps[1] + _REACH)]
        return values


def _candidates(a: AlignerInput, b: AlignerInput, chances: Floats) -> tuple[Ints, Ints]:
    """Links with some chance of their own, and those that would give a free word to a link near it."""
    near_a, near_b = (side.earlier + side.earlier.T + np.eye(len(side.earlier)) for side in (a, b))
    free = np.minimum(chances.max(axis=1)[:, None], chances.max(axis=0)) < _TAKEN
    promise = np.maximum(chances / _POSSIBLE, free * (near_a @ chances @ near_b) / (2 * _NEAR))
    cells = np.flatnonzero(promise > 1)
    # In a text that repeats one word, every link has a chance.
    most = _MOST_FOR_A_TOKEN * max(chances.shape)
    if len(cells) > most:
        cells = cells[np.argsort(-promise.take(cells), kind="stable")[:most]]
    return np.divmod(cells, chances.shape[1])


class Candidates:
    """The links that are worth a closer look, given each link's ``first`` chance."""

    def __init__(self, a: AlignerInput, b: AlignerInput, relations: Ints, first: Floats) -> None:
        self.cells = rows, columns = _candidates(a, b, first)
        self._a, self._b = LinkContext(a, b, rows, columns), LinkContext(b, a, columns, rows)
        self._same = relations & rel.SAME_LEMMA > 0
        self._shallow = shallow = a.shallow.dot(b.shallow)
        deep, bordered = a.deep.dot(b.deep), padded(shallow, _REACH)
        flat = rows * first.shape[1] + columns
        words = [values.take(flat) for _, values in word_features(a, b, relations)]
        self._fixed = LinkEvidence.of(
            [*words, first.take(flat), self._a.around(bordered, _DIAGONAL)],
            _of_words(self._a, self._same, shallow, deep, bordered),
            _of_words(self._b, self._same.T, shallow.T, deep.T, bordered.T),
        )

    def spread(self, of_candidates: Floats) -> Floats:
        """As a matrix of all links."""
        chances = np.zeros(self._same.shape)
        chances[self.cells] = of_candidates
        return chances

    def evidence(self, chances: Floats) -> LinkEvidence:
        """All that speaks for or against each candidate, given the ``chances`` of all links in the round before."""
        a, b, cells = self._a.own, self._b.own, self.cells
        reworded = chances * ~self._same
        bordered, bordered_reworded = padded(chances, _REACH), padded(reworded, _REACH)
        earlier, later = a.earlier @ chances, a.earlier.T @ chances
        before, after = (earlier @ b.earlier.T)[cells], (later @ b.earlier)[cells]
        crossed = (earlier @ b.earlier + later @ b.earlier.T)[cells]
        shared = [
            self._fixed.shared,
            chances[cells],
            self._a.around(bordered, _DIAGONAL),
            np.sqrt([before, after, crossed]),
            (a.below.T @ chances @ b.below)[cells],
            np.minimum((a.below @ chances @ b.below.T)[cells], 2),
            # Two words that are both linked into one phrase are linked to each other.
            np.log1p((chances @ chances.T @ chances)[cells]),
        ]
        gaps_shared, gaps_a, gaps_b = gap_features(a, b, chances, self._shallow, cells)
        from_a = _of_links(self._a, chances, reworded, bordered, bordered_reworded, self._shallow)
        from_b = _of_links(self._b, chances.T, reworded.T, bordered.T, bordered_reworded.T, self._shallow.T)
        return LinkEvidence.of(
            [*shared, *gaps_shared], [self._fixed.a, *from_a, *gaps_a], [self._fixed.b, *from_b, *gaps_b]
        )


def _of_words(view: LinkContext, same: Flags, shallow: Floats, deep: Floats, bordered: Floats) -> list[Floats]:
    own, _, rows, columns = view
    heads = np.array(own.sentence.parse.heads)
    places = np.arange(len(heads))
    kinds = np.zeros((2, len(heads) + 2))
    kinds[:, 1:-1] = own.content, own.function
    of_tokens = [shallow.max(axis=1), deep.max(axis=1), same.any(axis=1), heads == places + 1, heads == places - 1]
    return [
        np.vstack([own.traits, *of_tokens, kinds[:, :-2], kinds[:, 2:]])[:, rows],
        view.around(bordered, _BESIDE),
        shallow[heads[rows], columns],
        pair_cosines(own.shallow, shallow, (rows, columns)),
        pair_cosines(own.deep, deep, (rows, columns)),
    ]


def _of_links(
    view: LinkContext, chances: Floats, reworded: Floats, bordered: Floats, bordered_reworded: Floats, shallow: Floats
) -> list[Floats]:
    own, other, rows, columns = view
    cells = rows, columns
    here, totals = chances[cells], chances.sum(axis=1)
    taken = np.ones(len(totals) + 2)
    taken[1:-1] = np.minimum(totals, 1)
    of_head, of_children = own.below.T @ chances, own.below @ chances
    of_tokens = np.array(
        [
            chances.max(axis=1),
            totals - reworded.sum(axis=1),
            (chances * shallow).max(axis=1),
            chances @ other.content,
            taken[:-2],
            taken[2:],
            of_head.sum(axis=1),
            own.below @ (1 - taken[1:-1]),
        ]
    )
    return [
        np.minimum(of_tokens, 2)[:, rows],
        np.minimum(totals[rows] - here, 2),
        view.around(bordered, _BESIDE),
        view.around(bordered, _FURTHER),
        view.around(bordered_reworded, _BESIDE[:, :2]),
        of_head[cells],
        (own.below.T @ reworded)[cells],
        np.minimum(of_children[cells], 2),
        np.minimum((own.below @ of_head)[cells], 2),
        (of_head @ other.below.T)[cells],
    ]
