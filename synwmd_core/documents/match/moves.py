"""Which matches have moved, and the order in which they are read."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

from synwmd_core.documents.records import Group, SentenceMatch


def moved_groups(groups: Iterable[Group], backwards: bool) -> set[Group]:
    """The fewest that must move to put the rest in order: all but a longest increasing subsequence."""
    side, other_side = (1, 0) if backwards else (0, 1)
    matched = sorted((group for group in groups if all(group)), key=lambda group: group[side])
    # For each length, the lowest index at which a subsequence of that length ends.
    ends: list[int] = []
    # For each group, how many come before it in the longest subsequence that it ends.
    counts_before = []
    for group in matched:
        index = group[other_side][0]
        count = bisect_left(ends, index)
        counts_before.append(count)
        if count == len(ends):
            ends.append(index)
        else:
            ends[count] = index
    moved = set()
    wanted = len(ends) - 1
    for group, count in zip(reversed(matched), reversed(counts_before), strict=True):
        if count == wanted:
            wanted -= 1
        else:
            moved.add(group)
    return moved


def in_reading_order(matches: Sequence[SentenceMatch]) -> list[SentenceMatch]:
    """B's order. What was removed follows what stood before it in A."""
    staying = sorted((match.a[0], match.b[0]) for match in matches if match.a and match.b and not match.moved)

    def place(match: SentenceMatch) -> tuple[int, int, tuple[int, ...]]:
        if match.b:
            return match.b[0], 0, match.a
        before = bisect_left(staying, (match.a[0], -1))
        follows_in_b = staying[before - 1][1] if before else -1
        return follows_in_b, 1, match.a

    return sorted(matches, key=place)
