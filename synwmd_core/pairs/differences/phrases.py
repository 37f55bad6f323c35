"""Joins the edits of a pair into phrases, so that a reader sees a few whole differences and no stray words."""

import math
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import pairwise

from synwmd_core.pairs.differences.aligned_pair import AlignedPair
from synwmd_core.pairs.differences.findings import covering
from synwmd_core.pairs.differences.runs import Difference, paired, runs_of
from synwmd_core.pairs.differences.wording import Wording

_SMALL_WORD = 0.25
"""What it costs to take an unchanged small word or mark into a phrase. A content word costs 1."""
_OTHER_CLAUSE = 1.0
"""What it costs to join two edits that are in different clauses on both sides."""
_MOST_COST = 1.5
_MOST_COST_FOR_A_FRAGMENT = 4.0
"""For an edit that a reader could make nothing of on its own."""
_FEW = 3
_LONGEST = 16
"""In tokens. Edits are not joined into a longer phrase than this, unless one is a fragment."""
_MOST_TO_COMPLETE = 4
"""In tokens."""


def phrases_of(wording: Wording, taken: Sequence[Difference]) -> list[Difference]:
    """Differences that hold every edit outside ``taken``, in side 0's order. None overlaps another, or a taken one.

    An equality is in one only if it is a part of a longer rewording.
    """
    phrases = _single_edits(wording, taken)
    equalities = [] if wording.pair.is_across else [Difference.of(found) for found in wording.equalities]
    for equality in equalities:
        if not any(equality.overlaps(other) for other in (*taken, *phrases)):
            phrases.append(equality)
    joiner = _Joiner(wording.pair, taken, equalities)
    while best := min(joiner.candidates(phrases), key=lambda candidate: candidate[0], default=None):
        _, joined = best
        phrases = [joined, *(phrase for phrase in phrases if not phrase.overlaps(joined))]
    phrases = [phrase for phrase in phrases if phrase not in equalities]
    phrases.sort(key=lambda phrase: (phrase.a.start, phrase.b.start))
    for place, phrase in enumerate(phrases):
        phrases[place] = completed(wording.pair, phrase, [*taken, *phrases[:place], *phrases[place + 1 :]])
    return phrases


def completed(pair: AlignedPair, phrase: Difference, others: Sequence[Difference]) -> Difference:
    """The phrase with the word that its last small words lead to: "in the" becomes "in the room".

    Small words that are the whole edit stay alone.
    """
    if not any(has_content(pair, side, phrase[side]) for side in (0, 1)):
        return phrase
    runs = list(phrase)
    for side in phrase.sides:
        cues, run = pair.cues[side], phrase[side]
        if not _leads_on(pair, side, run):
            continue
        for word in range(run.stop, min(len(cues.tokens), run.stop + _MOST_TO_COMPLETE)):
            if any(word in other[side] for other in others) or not cues.tokens[word].is_word:
                break
            if cues.is_content(word) and cues.tokens[word].head != word + 1:
                runs[side] = range(run.start, word + 1)
                break
    for side in (0, 1):
        # An unchanged word that one side took in must not look as if the other side lacked it.
        other = runs[1 - side]
        partners = {link[1 - side] for link in pair.all_links if link[side] in runs[side][len(phrase[side]) :]}
        while other and other.stop in partners and not any(other.stop in own[1 - side] for own in others):
            other = range(other.start, other.stop + 1)
        runs[1 - side] = other
    return Difference(*runs)


def _leads_on(pair: AlignedPair, side: int, run: range) -> bool:
    """Whether the run ends in a small word that the tree joins to a later one, or is long and ends before its noun."""
    cues, last = pair.cues[side], run[-1]
    if cues.is_content(last):
        return len(run) > 2 and cues.tokens[last].head == last + 1
    return cues.tokens[last].is_word and max([cues.tokens[last].head, *cues.clauses.children(last)]) > last


def _single_edits(wording: Wording, taken: Sequence[Difference]) -> list[Difference]:
    pair = wording.pair
    is_taken = [{word for difference in taken for word in difference[side]} for side in (0, 1)]
    loose = [wording.differing[side] - is_taken[side] for side in (0, 1)]
    moves = []
    for phrase in wording.moves:
        free = [(i, j) for i, j in phrase if i not in is_taken[0] and j not in is_taken[1]]
        if len(free) == len(phrase):
            move = Difference(covering([i for i, _ in phrase]), covering([j for _, j in phrase]))
            # A move holds only the first token of an equal value.
            equalities = [own for own in map(Difference.of, wording.equalities) if own.overlaps(move)]
            moves.append(reduce(Difference.joined, equalities, move))
        elif any(pair.cues[0].is_content(i) for i, _ in free):
            loose[0].update(i for i, _ in free)
            loose[1].update(j for _, j in free)
    return [*paired(pair, _runs(pair, 0, loose[0]), _runs(pair, 1, loose[1])), *moves]


def _runs(pair: AlignedPair, side: int, words: set[int]) -> list[range]:
    """Runs end at punctuation, so that each can find its own counterpart."""
    runs = []
    for run in runs_of(words):
        ends = [word + 1 for word in run[:-1] if pair.tokens[side][word].norm in ",;:.!?"]
        runs += [range(start, stop) for start, stop in pairwise([run.start, *ends, run.stop])]
    return runs


def has_content(pair: AlignedPair, side: int, words: range) -> bool:
    return any(pair.cues[side].is_content(word) for word in words)


class _Joiner:
    """Prices the joining of edits that are neighbours on either side."""

    def __init__(self, pair: AlignedPair, taken: Sequence[Difference], equalities: Sequence[Difference]) -> None:
        self._pair = pair
        self._equalities = equalities
        self._taken = taken
        self._links = [(i, j) for i, j, _ in pair.all_links if pair.cues[0].is_content(i) or pair.cues[1].is_content(j)]

    def candidates(self, phrases: Sequence[Difference]) -> Iterator[tuple[float, Difference]]:
        """Each join that is worth its cost. A few edits read best apart, so they take in no unchanged content word."""
        are_few = len(phrases) + len(self._taken) <= _FEW
        for cost, joined in self._joins(phrases):
            if not are_few or (
                cost < 1 and not any(joined.overlaps(own) for own in self._equalities if own in phrases)
            ):
                # Of two joins that cost the same, the shorter comes first.
                yield cost + math.log(len(joined.a) + len(joined.b)) / 10, joined

    def _joins(self, phrases: Sequence[Difference]) -> Iterator[tuple[float, Difference]]:
        owners = [{word: phrase for phrase in phrases for word in phrase[side]} for side in (0, 1)]
        for side in (0, 1):
            in_order = sorted((phrase for phrase in phrases if phrase[side]), key=lambda phrase: phrase[side].start)
            for one, other in pairwise(in_order):
                yield from self._priced(one, other, owners)
        for i, j in self._links:
            if i in owners[0] and j in owners[1] and owners[0][i] != owners[1][j]:
                yield from self._priced(owners[0][i], owners[1][j], owners, are_linked=True)

    def _priced(
        self, one: Difference, other: Difference, owners: Sequence[dict[int, Difference]], *, are_linked: bool = False
    ) -> Iterator[tuple[float, Difference]]:
        has_fragment = are_linked or self._is_fragment(one) or self._is_fragment(other)
        # A long phrase may still take in a fragment beside it.
        longest = _LONGEST + (_LONGEST // 2 if has_fragment else 0)
        joined = _with_all_inside(one.joined(other), owners, longest)
        if joined is None or any(joined.overlaps(difference) for difference in self._taken):
            return
        cost = max(self._unchanged(side, joined[side], owners[side]) for side in (0, 1))
        if not self._share_a_clause(one, other):
            cost += _OTHER_CLAUSE
        if cost <= (_MOST_COST_FOR_A_FRAGMENT if has_fragment else _MOST_COST):
            yield cost, joined

    def _is_fragment(self, phrase: Difference) -> bool:
        return not any(has_content(self._pair, side, phrase[side]) for side in (0, 1))

    def _unchanged(self, side: int, words: range, edited: dict[int, Difference]) -> float:
        cues = self._pair.cues[side]
        return sum(1 if cues.is_content(word) else _SMALL_WORD for word in words if word not in edited)

    def _share_a_clause(self, one: Difference, other: Difference) -> bool:
        for side in (0, 1):
            clause_of = self._pair.cues[side].clauses.head_of
            if {clause_of[word] for word in one[side]} & {clause_of[word] for word in other[side]}:
                return True
        return False


def _with_all_inside(phrase: Difference, owners: Sequence[dict[int, Difference]], longest: int) -> Difference | None:
    """The phrase, grown to hold the whole of each edit that it touches. None if that makes it too long."""
    while max(len(phrase.a), len(phrase.b)) <= longest:
        grown = phrase
        for inside in {owners[side][word] for side in (0, 1) for word in phrase[side] if word in owners[side]}:
            grown = grown.joined(inside)
        if grown == phrase:
            return phrase
        phrase = grown
    return None
