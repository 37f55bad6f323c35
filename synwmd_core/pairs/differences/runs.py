"""Groups the tokens that nothing else accounts for into runs, and pairs the runs of the two sides."""

from collections.abc import Iterator, Mapping, Sequence, Set

from synwmd_core.pairs.differences.aligned_pair import AlignedPair, in_order
from synwmd_core.pairs.differences.findings import NOTHING, Finding, covering
from synwmd_core.text.links import IndexPair
from synwmd_core.text.tokens import Token

_BREAKS = frozenset(",;:.!?()—")
_VOTE_OF_A_LINK = 1.0
_VOTE_OF_A_NEIGHBOUR = 0.9


def tokens_in(findings: Sequence[Finding]) -> tuple[set[int], set[int]]:
    """For each side, the tokens that are in any of the findings."""
    return {i for found in findings for i in found.a}, {j for found in findings for j in found.b}


def differing_runs(pair: AlignedPair, settled: Sequence[Set[int]], kept: Sequence[IndexPair]) -> Iterator[Finding]:
    """One finding for each two runs that replace each other, and then one for each run that only one side has.

    Args:
        pair: The two sentences.
        settled: For each side, the tokens that need no further finding.
        kept: The links between words that stay the same, or that translate each other. They are in no run either.
    """
    runs_a = list(_runs_outside(pair.tokens[0], settled[0] | {i for i, _ in kept}))
    runs_b = list(_runs_outside(pair.tokens[1], settled[1] | {j for _, j in kept}))
    partner_of = dict(kept)
    word_links = [(i, j) for i, j, _ in pair.all_links if pair.tokens[0][i].is_word and pair.tokens[1][j].is_word]
    votes = _votes(pair, runs_a, runs_b, word_links, partner_of)
    for run_a, run_b in sorted(votes, key=lambda runs: -votes[runs]):
        if run_a in runs_a and run_b in runs_b:
            runs_a.remove(run_a)
            runs_b.remove(run_b)
            yield Finding("replaced", "different", tuple(run_a), tuple(run_b))
    kept_words = (set(partner_of), set(partner_of.values()))
    for side, unpaired in enumerate((runs_a, runs_b)):
        for run in unpaired:
            linked = {link[1 - side] for link in word_links if link[side] in run}
            shown = covering(sorted(linked - kept_words[1 - side]))
            is_scattered = len(shown) > len(linked) + 1
            a, b = in_order(side, tuple(run), ())
            yield Finding("replaced", "different", a, b, shown=NOTHING if is_scattered else shown)


def _runs_outside(tokens: Sequence[Token], excluded: Set[int]) -> Iterator[range]:
    """The runs of tokens between the excluded ones. A mark that ends a phrase ends a run too."""
    words: list[int] = []
    for index, token in enumerate(tokens):
        if index not in excluded:
            words.append(index)
        if words and (index in excluded or token.norm in _BREAKS or index == len(tokens) - 1):
            yield covering(words)
            words = []


def _votes(
    pair: AlignedPair,
    runs_a: Sequence[range],
    runs_b: Sequence[range],
    word_links: Sequence[IndexPair],
    partner_of: Mapping[int, int],
) -> dict[tuple[range, range], float]:
    """How strongly two runs belong together: each link between them votes, and so does each neighbour they share."""
    counterpart = {link.a: link.b for link in pair.all_links}
    counterpart.update(partner_of)
    # The starts of the two texts are counterparts, and so are their ends.
    counterpart[-1] = -1
    counterpart[len(pair.tokens[0])] = len(pair.tokens[1])
    votes = [(i, j, _VOTE_OF_A_LINK) for i, j in word_links]
    for run in runs_a:
        if run.start - 1 in counterpart:
            votes.append((run.start, counterpart[run.start - 1] + 1, _VOTE_OF_A_NEIGHBOUR))
        if run.stop in counterpart:
            votes.append((run.start, counterpart[run.stop] - 1, _VOTE_OF_A_NEIGHBOUR))
    run_of_a = {index: run for run in runs_a for index in run}
    run_of_b = {index: run for run in runs_b for index in run}
    totals: dict[tuple[range, range], float] = {}
    for i, j, vote in votes:
        if i in run_of_a and j in run_of_b:
            runs = (run_of_a[i], run_of_b[j])
            totals[runs] = totals.get(runs, 0.0) + vote
    return totals
