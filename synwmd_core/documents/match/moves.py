"""Which matches have moved, and the order in which they are read."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

from synwmd_core.documents.records import Group, SentenceMatch


def moved_groups(groups: Iterable[Group], backwards: bool) -> set[Group]:
    """The fewest that must move to put the rest in order: all but a longest increasing subsequence."""
    placed = sorted((group for group in groups if all(group)), key=lambda group: group[backwards])
    ends: list[int] = []
    lengths = []
    for group in placed:
        other = group[not backwards][0]
        lengths.append(bisect_left(ends, other))
        ends[lengths[-1] : lengths[-1] + 1] = [other]
    moved, wanted = set(), len(ends) - 1
    for group, length in zip(placed[::-1], lengths[::-1], strict=True):
        if length == wanted:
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
        return staying[before - 1][1] if before else -1, 1, match.a

    return sorted(matches, key=place)
