"""Word links as text, in the Pharaoh format (``0-0 1-2 3p2``), and how well two sets of links agree."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from synwmd_core.errors import InputError

IndexPair = tuple[int, int]

_LINK = re.compile(r"([0-9]{1,6})([-pP?])([0-9]{1,6})")


class LinkSet(NamedTuple):
    """Links as 0-based token indices. No link is both sure and possible."""

    sure: frozenset[IndexPair]
    possible: frozenset[IndexPair] = frozenset()


class LinkScore(NamedTuple):
    """Counts of links, pooled over pairs. With no links on either side, agreement is perfect."""

    shared: int
    predicted: int
    gold: int

    @property
    def precision(self) -> float:
        if not self.predicted:
            return 0.0 if self.gold else 1.0
        return self.shared / self.predicted

    @property
    def recall(self) -> float:
        if not self.gold:
            return 0.0 if self.predicted else 1.0
        return self.shared / self.gold

    @property
    def f1(self) -> float:
        return 2 * self.shared / (self.predicted + self.gold) if self.predicted + self.gold else 1.0


def read_links(line: str, lengths: tuple[int, int] | None = None, place: str = "The line") -> LinkSet:
    """``i-j`` is a sure link, and ``ipj`` or ``i?j`` a possible one.

    Indices are checked against ``lengths``, the two token counts. ``place`` opens an error's message.
    """
    sure: set[IndexPair] = set()
    possible: set[IndexPair] = set()
    for field in line.split():
        found = _LINK.fullmatch(field)
        if not found:
            raise InputError(
                f"{place} holds {field[:40]!r}, which is not a link. Write a sure link as 0-1 and a "
                "possible one as 0p1, with spaces between links."
            )
        i, j = int(found[1]), int(found[3])
        if lengths and (i >= lengths[0] or j >= lengths[1]):
            raise InputError(
                f"{place} has the link {field}, but its sentences have {lengths[0]} and {lengths[1]} "
                "tokens. Count tokens from 0, and check that the links were made for these tokens."
            )
        if found[2] == "-":
            sure.add((i, j))
        else:
            possible.add((i, j))
    return LinkSet(frozenset(sure), frozenset(possible - sure))


def write_links(sure: Iterable[IndexPair], possible: Iterable[IndexPair] = ()) -> str:
    """One line without its ending, in order of the indices."""
    marks = dict.fromkeys(possible, "p") | dict.fromkeys(sure, "-")
    return " ".join(f"{i}{mark}{j}" for (i, j), mark in sorted(marks.items()))


def link_score(pairs: Iterable[tuple[Collection[IndexPair], Collection[IndexPair]]]) -> LinkScore:
    """Pooled agreement of ``(predicted, gold)`` links, one such entry for each sentence pair."""
    shared = predicted_count = gold_count = 0
    for predicted, gold in pairs:
        shared += len(set(predicted) & set(gold))
        predicted_count += len(set(predicted))
        gold_count += len(set(gold))
    return LinkScore(shared, predicted_count, gold_count)


def link_groups(links: Iterable[IndexPair]) -> list[tuple[tuple[int, ...], tuple[int, ...]]]:
    """The words and phrases that these links join, in the order of their first links."""
    import networkx as nx

    graph = nx.Graph()
    graph.add_edges_from((("a", i), ("b", j)) for i, j in links)
    groups = []
    for nodes in nx.connected_components(graph):
        in_a = sorted(index for side, index in nodes if side == "a")
        in_b = sorted(index for side, index in nodes if side == "b")
        groups.append((tuple(in_a), tuple(in_b)))
    return groups
