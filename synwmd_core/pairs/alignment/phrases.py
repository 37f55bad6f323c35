"""Links from span to span: the evidence that two runs of words say one thing."""

from typing import NamedTuple

import numpy as np

from synwmd_core.pairs.alignment.features import AlignerInput
from synwmd_core.pairs.analysis.vectors import Vectors
from synwmd_core.support.arrays import Flags, Floats, Ints

_FIRM_CHANCE = 0.7
_FIRM_COSINE = 0.6


def pair_cosines(vectors: Vectors, cosines: Floats, cells: tuple[Ints, Ints]) -> Floats:
    """(2, links) How much nearer to its partner a token comes together with the token before it, and after it.

    "Passed away" is nearer to "died" than either of its words is.
    """
    rows, columns = cells
    lengths = np.sqrt(np.maximum(2 + 2 * np.vecdot(vectors.rows[:-1], vectors.rows[1:]), 0.01))
    gains = np.zeros((len(cosines) + 1, cosines.shape[1]))
    gains[1:-1] = (cosines[:-1] + cosines[1:]) / lengths[:, None] - np.maximum(cosines[:-1], cosines[1:])
    return 5 * np.array([gains[rows, columns], gains[rows + 1, columns]])


class _Gaps(NamedTuple):
    """For each token, the run of tokens around it that have no firm link."""

    before: Ints
    """The firmly linked token before the run, or -1."""
    after: Ints
    """The one after it, or the number of tokens."""
    members: Floats
    """(tokens, tokens) 1 where the column's token lies in the row's run."""

    @classmethod
    def between(cls, is_firm: Flags) -> "_Gaps":
        places = np.arange(len(is_firm))
        firm = np.concatenate([[-1], places[is_firm], [len(is_firm)]])
        before, after = firm[np.searchsorted(firm, places) - 1], firm[np.searchsorted(firm, places, "right")]
        return cls(before, after, ((places > before[:, None]) & (places < after[:, None])).astype(float))

    def features(self, side: AlignerInput, tokens: Ints) -> list[Floats]:
        places = np.arange(len(self.before))
        counts = [
            places - self.before,
            self.after - places,
            self.after - self.before - 1,
            self.members @ side.content + 1,
        ]
        return [1 / np.array(counts)[:, tokens]]


def gap_features(
    a: AlignerInput, b: AlignerInput, chances: Floats, cosines: Floats, cells: tuple[Ints, Ints]
) -> tuple[list[Floats], list[Floats], list[Floats]]:
    """Whether a link's two tokens lie in runs that stand between the same firm links, and how alike the runs are.

    The three lists are what both sentences share, what concerns A's run, and what concerns B's.
    """
    rows, columns = cells
    firm = (chances > _FIRM_CHANCE) & (cosines > _FIRM_COSINE)
    gaps_a, gaps_b = _Gaps.between(firm.max(axis=1)), _Gaps.between(firm.max(axis=0))
    bordered = np.zeros((len(firm) + 2, firm.shape[1] + 2))
    bordered[1:-1, 1:-1] = firm
    bordered[0, 0] = bordered[-1, -1] = 1
    opens = bordered[gaps_a.before[rows] + 1, gaps_b.before[columns] + 1]
    closes = bordered[gaps_a.after[rows] + 1, gaps_b.after[columns] + 1]
    length_a, length_b = (
        side.shallow.mixed(gaps.members).lengths() + 1e-6 for side, gaps in ((a, gaps_a), (b, gaps_b))
    )
    run_to_word = gaps_a.members @ cosines / length_a[:, None]
    word_to_run = cosines @ gaps_b.members.T / length_b
    linked_from_a = gaps_a.members @ chances
    shared = [
        opens,
        closes,
        opens * closes,
        (run_to_word @ gaps_b.members.T / length_b)[cells],
        np.log1p((linked_from_a @ gaps_b.members.T)[cells]),
    ]
    return (
        shared,
        [*gaps_a.features(a, rows), run_to_word[cells], np.minimum(linked_from_a[cells], 2)],
        [*gaps_b.features(b, columns), word_to_run[cells], np.minimum((chances @ gaps_b.members.T)[cells], 2)],
    )
