"""Groups tokens into runs, and pairs each run with the one that stands for it on the other side."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from synwmd_core.pairs.differences.aligned_pair import AlignedPair, in_order
from synwmd_core.pairs.differences.findings import NOTHING, Finding, covering

_VOTE_OF_A_LINK = 10
_VOTE_OF_A_NEIGHBOUR = 9


class Difference(NamedTuple):
    """A run of tokens on side 0 and its counterpart on side 1. One of them may be empty."""

    a: range
    b: range

    @staticmethod
    def of(found: Finding) -> "Difference":
        return Difference(covering(found.a), covering(found.b))

    @property
    def sides(self) -> list[int]:
        """The sides that have tokens here."""
        return [side for side in (0, 1) if self[side]]

    def covers(self, a: Iterable[int], b: Iterable[int]) -> bool:
        return all(i in self.a for i in a) and all(j in self.b for j in b)

    def overlaps(self, other: "Difference") -> bool:
        return any(
            max(own.start, rival.start) < min(own.stop, rival.stop) for own, rival in zip(self, other, strict=True)
        )

    def joined(self, other: "Difference") -> "Difference":
        """The least difference that holds both."""
        return Difference(covering([*self.a, *other.a]), covering([*self.b, *other.b]))


def runs_of(words: Collection[int], widest_gap: int = 0) -> list[range]:
    """The runs that these tokens form, if up to ``widest_gap`` others may stand between two of them."""
    runs: list[range] = []
    for word in sorted(words):
        if runs and word - runs[-1].stop <= widest_gap:
            runs[-1] = range(runs[-1].start, word + 1)
        else:
            runs.append(range(word, word + 1))
    return runs


def paired(pair: AlignedPair, runs_a: Sequence[range], runs_b: Sequence[range]) -> list[Difference]:
    """One difference for each two runs that replace each other, and then one for each run that is left over."""
    left = [list(runs_a), list(runs_b)]
    differences = []
    for (run_a, run_b), _ in _votes(pair, runs_a, runs_b).most_common():
        if run_a in left[0] and run_b in left[1]:
            left[0].remove(run_a)
            left[1].remove(run_b)
            differences.append(Difference(run_a, run_b))
    return differences + [Difference(*in_order(side, run, NOTHING)) for side in (0, 1) for run in left[side]]


def _votes(pair: AlignedPair, runs_a: Sequence[range], runs_b: Sequence[range]) -> Counter[tuple[range, range]]:
    """How strongly two runs belong together: each link between them votes, and so does each neighbour they share."""
    votes = [
        (i, j, _VOTE_OF_A_LINK) for i, j, _ in pair.all_links if pair.tokens[0][i].is_word and pair.tokens[1][j].is_word
    ]
    counterpart = {link.a: link.b for link in sorted(pair.all_links, key=lambda link: link.confidence)}
    # The starts of the two texts are counterparts, and so are their ends.
    counterpart[-1] = -1
    counterpart[len(pair.tokens[0])] = len(pair.tokens[1])
    for run in runs_a:
        if run.start - 1 in counterpart:
            votes.append((run.start, counterpart[run.start - 1] + 1, _VOTE_OF_A_NEIGHBOUR))
        if run.stop in counterpart:
            votes.append((run.start, counterpart[run.stop] - 1, _VOTE_OF_A_NEIGHBOUR))
    run_of_a = {index: run for run in runs_a for index in run}
    run_of_b = {index: run for run in runs_b for index in run}
    totals: Counter[tuple[range, range]] = Counter()
    for i, j, vote in votes:
        if i in run_of_a and j in run_of_b:
            totals[run_of_a[i], run_of_b[j]] += vote
    return totals
