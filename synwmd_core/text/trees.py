"""Walks over a dependency forest, given as each token's head."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple


class Subtree(NamedTuple):
    """The context of some words: a head with its descendants within ``hops``, or an n-gram of that length."""

    head: int
    hops: int
    words: tuple[int, ...]


def depths(heads: Sequence[int]) -> list[int]:
    """Each token's number of hops below its root."""
    found = []
    for token in range(len(heads)):
        depth = 0
        while heads[token] != token:
            token, depth = heads[token], depth + 1
        found.append(depth)
    return found


def pairs_within(heads: Sequence[int], limit: int) -> Iterator[tuple[int, int, int]]:
    """Every ``(i, j, hops)`` with i < j that is at most ``limit`` hops apart in the undirected forest."""
    neighbours: list[list[int]] = [[] for _ in heads]
    for token, head in enumerate(heads):
        if head != token:
            neighbours[token].append(head)
            neighbours[head].append(token)
    for start in range(len(heads)):
        frontier = [(start, start)]
        for hops in range(1, limit + 1):
            frontier = [(to, at) for at, came_from in frontier for to in neighbours[at] if to != came_from]
            yield from ((start, token, hops) for token, _ in frontier if token > start)


def subtrees(heads: Sequence[int], words: Sequence[int], limit: int) -> list[Subtree]:
    """For each head: itself and its descendants within 1, 2, … ``limit`` hops, as long as the set grows.

    Only ``words`` are members, but hops count in the whole tree. A single word is no subtree.
    """
    below: dict[int, list[list[int]]] = {}
    for word in words:
        ancestor = word
        for hops in range(limit):
            if heads[ancestor] == ancestor:
                break
            ancestor = heads[ancestor]
            if ancestor not in below:
                below[ancestor] = [[] for _ in range(limit)]
            below[ancestor][hops].append(word)
    found = []
    taking_part = set(words)
    for head in sorted(below):
        members = [head] if head in taking_part else []
        for hops, level in enumerate(below[head], start=1):
            members += level
            if level and len(members) > 1:
                found.append(Subtree(head, hops, tuple(sorted(members))))
    return found


def ngrams(words: Sequence[int]) -> list[Subtree]:
    """The 2-grams and 3-grams that stand in for subtrees in the paper's ablation."""
    return [
        Subtree(words[start], length, tuple(words[start : start + length]))
        for length in (2, 3)
        for start in range(len(words) - length + 1)
    ]
