"""Links between two sentences, gathered into bands of words that stay together."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple, TypeVar

from synwmd_core.pairs.explanation import Link, WordPair

L = TypeVar("L", Link, WordPair)

IN_PLACE = 0.1
"""Words that shift by less than this share of the sentence are in place, as are those that shift by one word."""
_WIDEST_GAP = 3
_ALIKE, _WIDEST_SHIFT = 0.22, 7
"""By how much two shifts may differ: as a share of the sentence, and in words."""


class Move(NamedTuple):
    """Pairs whose words stand together in both sentences."""

    pairs: list[WordPair]

    @property
    def order_distance(self) -> float:
        return fmean(pair.order_distance for pair in self.pairs)

    @property
    def is_in_place(self) -> bool:
        return fmean(pair.relative for pair in self.pairs) < IN_PLACE or all(pair.places <= 1 for pair in self.pairs)

    @property
    def lost(self) -> float:
        """The similarity that the discount takes from its pairs."""
        return sum(pair.similarity * (1 - pair.discount) for pair in self.pairs)


def bands(links: Sequence[L]) -> list[list[L]]:
    """In A's order. A band goes on while the next linked word of A has the next linked word of B as its partner."""
    rank_in_b = {word: rank for rank, word in enumerate(sorted({link.b for link in links}))}
    found: list[list[L]] = []
    for link in sorted(links):
        last = found[-1][-1] if found else None
        if last and 0 <= rank_in_b[link.b] - rank_in_b[last.b] <= 1 and _are_near(last, link):
            found[-1].append(link)
        else:
            found.append([link])
    return found


def _are_near(first: L, second: L) -> bool:
    return max(second.a - first.a, second.b - first.b) <= _WIDEST_GAP


def spans(links: Sequence[Link | WordPair]) -> tuple[range, range]:
    """The tokens of A and of B from the first linked one to the last."""
    in_a, in_b = [link.a for link in links], [link.b for link in links]
    return range(min(in_a), max(in_a) + 1), range(min(in_b), max(in_b) + 1)


def overlap(first: Sequence[WordPair], second: Sequence[WordPair]) -> bool:
    return any(x.start < y.stop and y.start < x.stop for x, y in zip(spans(first), spans(second), strict=True))


def moves(pairs: Sequence[WordPair]) -> list[Move]:
    """The costliest first. Neighbouring bands that shift alike are one move, whatever their order within it.

    Leftover words belong to none: their partners are taken.
    """
    found = bands([pair for pair in pairs if not pair.leftover])
    tolerance = min(_WIDEST_SHIFT, _ALIKE * len(pairs))
    place = 1
    while place < len(found):
        for earlier in range(place - 1, max(-1, place - 1 - _WIDEST_GAP), -1):
            first, second = found[earlier], found[place]
            others = (band for band in found if len(band) > 1 and band is not first and band is not second)
            if _move_together(first, second, tolerance) and not any(overlap(first + second, x) for x in others):
                found[earlier] = first + found.pop(place)
                place = max(earlier, 1)
                break
        else:
            place += 1
    return sorted(map(Move, found), key=lambda move: (-move.lost, -len(move.pairs)))


def _move_together(first: list[WordPair], second: list[WordPair], tolerance: float) -> bool:
    gap = max(max(x.start - y[-1], y.start - x[-1]) for x, y in zip(spans(first), spans(second), strict=True))
    shifts = [fmean(pair.b - pair.a for pair in band) for band in (first, second)]
    is_alike = Move(first).is_in_place == Move(second).is_in_place and abs(shifts[0] - shifts[1]) <= tolerance
    return gap <= _WIDEST_GAP + 1 and is_alike
