"""Walks over a dependency forest, given as each token's head."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple


class Subtree(NamedTuple):
    """The context of some words: a head with its descendants within ``hops``, or an n-gram of that length."""

    head: int
    hops: int
    words: tuple[int, ...]


def _forest(heads: Sequence[int]) -> Any:
    import networkx as nx

    forest = nx.empty_graph(len(heads))
    forest.add_edges_from((token, head) for token, head in enumerate(heads) if head != token)
    return forest


def levels(heads: Sequence[int]) -> Iterator[dict[int, int]]:
    """For each tree: its tokens, with their hops below the root."""
    import networkx as nx

    forest = _forest(heads)
    return (nx.single_source_shortest_path_length(forest, root) for root, head in enumerate(heads) if head == root)


def depths(heads: Sequence[int]) -> list[int]:
    found = {token: depth for tree in levels(heads) for token, depth in tree.items()}
    return [found[token] for token in range(len(heads))]


def pairs_within(heads: Sequence[int], limit: int) -> Iterator[tuple[int, int, int]]:
    """Every ``(i, j, hops)`` with i < j that is at most ``limit`` hops apart in the undirected forest."""
    import networkx as nx

    for start, reached in nx.all_pairs_shortest_path_length(_forest(heads), limit):
        yield from ((start, token, hops) for token, hops in reached.items() if token > start)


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
