"""Links between two sentences, gathered into bands of words that stay together."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple, TypeVar

from synwmd_core.pairs.explanation import Link, WordPair

L = TypeVar("L", Link, WordPair)

IN_PLACE = 0.1
"""Words that shift by less than this share of the sentence are in place, as are those that shift by one word."""
_WIDEST_GAP = 3
_ALIKE = 0.22
"""Two bands shift alike if their shifts differ by no more than this share of the sentence."""
_WIDEST_SHIFT = 7
"""In a long sentence, that difference is at most this many words."""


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
    """Whether their spans overlap in either sentence."""
    by_sentence = zip(spans(first), spans(second), strict=True)
    return any(one.start < other.stop and other.start < one.stop for one, other in by_sentence)


def moves(pairs: Sequence[WordPair]) -> list[Move]:
    """The costliest first. Neighbouring bands that shift alike are one move, whatever their order within it.

    Leftover words belong to none: their partners are taken.
    """
    found = bands([pair for pair in pairs if not pair.leftover])
    tolerance = min(_WIDEST_SHIFT, _ALIKE * len(pairs))
    place = 1
    while place < len(found):
        for earlier in reversed(range(max(0, place - _WIDEST_GAP), place)):
            first, second = found[earlier], found[place]
            others = (band for band in found if len(band) > 1 and band is not first and band is not second)
            if _move_together(first, second, tolerance) and not any(overlap(first + second, band) for band in others):
                found[earlier] = first + found.pop(place)
                place = max(earlier, 1)
                break
        else:
            place += 1
    return sorted(map(Move, found), key=lambda move: (-move.lost, -len(move.pairs)))


def _move_together(first: list[WordPair], second: list[WordPair], tolerance: float) -> bool:
    by_sentence = zip(spans(first), spans(second), strict=True)
    gap = max(max(one.start - other[-1], other.start - one[-1]) for one, other in by_sentence)
    first_shift = fmean(pair.b - pair.a for pair in first)
    second_shift = fmean(pair.b - pair.a for pair in second)
    is_alike = Move(first).is_in_place == Move(second).is_in_place and abs(first_shift - second_shift) <= tolerance
    return gap <= _WIDEST_GAP + 1 and is_alike
