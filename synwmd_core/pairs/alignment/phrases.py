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
    together = (cosines[:-1] + cosines[1:]) / lengths[:, None]
    better_alone = np.maximum(cosines[:-1], cosines[1:])
    gains = np.zeros((len(cosines) + 1, cosines.shape[1]))
    gains[1:-1] = together - better_alone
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
        from_start = places - self.before
        to_end = self.after - places
        length = self.after - self.before - 1
        content_words = self.members @ side.content
        counts = [from_start, to_end, length, content_words + 1]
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
    # The length of the sum of each run's vectors, which turns a sum of cosines into the cosine with the run.
    length_a = a.shallow.mixed(gaps_a.members).lengths() + 1e-6
    length_b = b.shallow.mixed(gaps_b.members).lengths() + 1e-6
    run_to_word = gaps_a.members @ cosines / length_a[:, None]
    word_to_run = cosines @ gaps_b.members.T / length_b
    linked_from_a = gaps_a.members @ chances
    linked_from_b = chances @ gaps_b.members.T
    run_to_run = run_to_word @ gaps_b.members.T / length_b
    links_between_runs = linked_from_a @ gaps_b.members.T
    return (
        [opens, closes, opens * closes, run_to_run[cells], np.log1p(links_between_runs[cells])],
        [*gaps_a.features(a, rows), run_to_word[cells], np.minimum(linked_from_a[cells], 2)],
        [*gaps_b.features(b, columns), word_to_run[cells], np.minimum(linked_from_b[cells], 2)],
    )
