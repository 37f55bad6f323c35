"""The evidence for a link that lies around it: the words beside its two tokens, their trees, and the other links.

Only candidate links are described, so every feature here has one column a candidate. The network's weights go by the
order of the features, which therefore cannot change without a refit.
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
"""The chance above which a link is a candidate on its own."""
_NEAR = 0.3
"""Half the sum of the nearby links' chances above which a link with a free word is a candidate."""
_TAKEN = 0.9
"""The chance of its best link from which a word is not free."""
_MOST_FOR_A_TOKEN = 30


class LinkContext(NamedTuple):
    """The candidates as one of the two sentences sees them: its tokens are the rows."""

    own: AlignerInput
    other: AlignerInput
    rows: Ints
    columns: Ints

    def around(self, bordered: Floats, steps: Ints) -> Floats:
        """(steps, candidates) The cells at these steps from each candidate, in a matrix padded by ``_REACH``."""
        values: Floats = bordered[self.rows + (steps[0] + _REACH), self.columns + (steps[1] + _REACH)]
        return values


class _Links(NamedTuple):
    """The chances of all links in one round, with one sentence's tokens as the rows."""

    chances: Floats
    reworded: Floats
    """The same, with zero where the two tokens share a lemma."""
    bordered: Floats
    """``chances``, padded by ``_REACH``."""
    bordered_reworded: Floats

    def transposed(self) -> "_Links":
        return _Links(*(matrix.T for matrix in self))


def _candidates(a: AlignerInput, b: AlignerInput, chances: Floats) -> tuple[Ints, Ints]:
    """Links with some chance of their own, and those that would give a free word to a link near it."""
    near_a, near_b = (side.earlier + side.earlier.T + np.eye(len(side.earlier)) for side in (a, b))
    has_a_free_word = np.minimum(chances.max(axis=1)[:, None], chances.max(axis=0)) < _TAKEN
    nearby = np.where(has_a_free_word, near_a @ chances @ near_b, 0)
    promise = np.maximum(chances / _POSSIBLE, nearby / (2 * _NEAR))
    cells = np.flatnonzero(promise > 1)
    # In a text that repeats one word, every link has a chance.
    most = _MOST_FOR_A_TOKEN * max(chances.shape)
    if len(cells) > most:
        cells = cells[np.argsort(-promise.take(cells), kind="stable")[:most]]
    return np.divmod(cells, chances.shape[1])


class Candidates:
    """The links that are worth a closer look, given each link's ``first`` chance."""

    def __init__(self, a: AlignerInput, b: AlignerInput, relations: Ints, first: Floats) -> None:
        rows, columns = _candidates(a, b, first)
        self.cells = (rows, columns)
        self._a = LinkContext(a, b, rows, columns)
        self._b = LinkContext(b, a, columns, rows)
        self._same = relations & rel.SAME_LEMMA > 0
        self._shallow = a.shallow.dot(b.shallow)
        deep = a.deep.dot(b.deep)
        bordered = padded(self._shallow, _REACH)
        flat = rows * first.shape[1] + columns
        words = [values.take(flat) for _, values in word_features(a, b, relations)]
        # The evidence that is the same in every round.
        self._fixed = LinkEvidence.of(
            shared=[*words, first.take(flat), self._a.around(bordered, _DIAGONAL)],
            a=_of_words(self._a, same=self._same, shallow=self._shallow, deep=deep, bordered=bordered),
            b=_of_words(self._b, same=self._same.T, shallow=self._shallow.T, deep=deep.T, bordered=bordered.T),
        )

    def as_matrix(self, of_candidates: Floats) -> Floats:
        """(A's tokens, B's tokens) The candidates' values in their cells, and zero elsewhere."""
        chances = np.zeros(self._same.shape)
        chances[self.cells] = of_candidates
        return chances

    def evidence(self, chances: Floats) -> LinkEvidence:
        """All that speaks for or against each candidate, given the ``chances`` of all links in the round before."""
        a, b, cells = self._a.own, self._b.own, self.cells
        reworded = np.where(self._same, 0, chances)
        links = _Links(chances, reworded, padded(chances, _REACH), padded(reworded, _REACH))
        earlier, later = a.earlier @ chances, a.earlier.T @ chances
        links_before = (earlier @ b.earlier.T)[cells]
        links_after = (later @ b.earlier)[cells]
        links_crossing = (earlier @ b.earlier + later @ b.earlier.T)[cells]
        heads_linked = (a.below.T @ chances @ b.below)[cells]
        dependents_linked = (a.below @ chances @ b.below.T)[cells]
        # Two words that are both linked into one phrase are linked to each other.
        in_one_phrase = (chances @ chances.T @ chances)[cells]
        gaps_shared, gaps_a, gaps_b = gap_features(a, b, chances=chances, cosines=self._shallow, cells=cells)
        return LinkEvidence.of(
            shared=[
                self._fixed.shared,
                chances[cells],
                self._a.around(links.bordered, _DIAGONAL),
                np.sqrt([links_before, links_after, links_crossing]),
                heads_linked,
                np.minimum(dependents_linked, 2),
                np.log1p(in_one_phrase),
                *gaps_shared,
            ],
            a=[self._fixed.a, *_of_links(self._a, links, self._shallow), *gaps_a],
            b=[self._fixed.b, *_of_links(self._b, links.transposed(), self._shallow.T), *gaps_b],
        )


def _of_words(view: LinkContext, *, same: Flags, shallow: Floats, deep: Floats, bordered: Floats) -> list[Floats]:
    """What one sentence's words and tree say of each candidate. ``bordered`` is ``shallow``, padded."""
    own, _, rows, columns = view
    heads = np.array(own.sentence.parse.heads)
    places = np.arange(len(heads))
    kinds = np.zeros((2, len(heads) + 2))
    kinds[:, 1:-1] = own.content, own.function
    kind_before, kind_after = kinds[:, :-2], kinds[:, 2:]
    head_follows, head_precedes = heads == places + 1, heads == places - 1
    of_tokens = [shallow.max(axis=1), deep.max(axis=1), same.any(axis=1), head_follows, head_precedes]
    head_to_partner = shallow[heads[rows], columns]
    return [
        np.vstack([own.traits, *of_tokens, kind_before, kind_after])[:, rows],
        view.around(bordered, _BESIDE),
        head_to_partner,
        pair_cosines(own.shallow, shallow, (rows, columns)),
        pair_cosines(own.deep, deep, (rows, columns)),
    ]


def _of_links(view: LinkContext, links: _Links, shallow: Floats) -> list[Floats]:
    """What the links of one sentence's token, of its neighbours and of its relatives say of each candidate."""
    own, other, rows, columns = view
    cells = (rows, columns)
    chances, reworded = links.chances, links.reworded
    totals = chances.sum(axis=1)
    # How surely each token has a link, with a border of tokens that do.
    taken = np.ones(len(totals) + 2)
    taken[1:-1] = np.minimum(totals, 1)
    links_of_head = own.below.T @ chances
    links_of_dependents = own.below @ chances

    best_link = chances.max(axis=1)
    to_same_lemma = totals - reworded.sum(axis=1)
    nearest_partner = (chances * shallow).max(axis=1)
    to_content_words = chances @ other.content
    previous_is_taken, next_is_taken = taken[:-2], taken[2:]
    head_is_taken = links_of_head.sum(axis=1)
    free_dependents = own.below @ (1 - taken[1:-1])
    of_tokens = np.array(
        [
            best_link,
            to_same_lemma,
            nearest_partner,
            to_content_words,
            previous_is_taken,
            next_is_taken,
            head_is_taken,
            free_dependents,
        ]
    )

    rival_links = totals[rows] - chances[cells]
    head_rewords_partner = (own.below.T @ reworded)[cells]
    siblings_to_partner = (own.below @ links_of_head)[cells]
    head_to_partners_dependent = (links_of_head @ other.below.T)[cells]
    return [
        np.minimum(of_tokens, 2)[:, rows],
        np.minimum(rival_links, 2),
        view.around(links.bordered, _BESIDE),
        view.around(links.bordered, _FURTHER),
        view.around(links.bordered_reworded, _BESIDE[:, :2]),
        links_of_head[cells],
        head_rewords_partner,
        np.minimum(links_of_dependents[cells], 2),
        np.minimum(siblings_to_partner, 2),
        head_to_partners_dependent,
    ]
