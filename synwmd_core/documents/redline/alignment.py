"""Which of A's paragraphs, tables and rows go with which of B's."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from synwmd_core.documents.limits import WORD
from synwmd_core.documents.word_diff import common_items, shared_share
from synwmd_core.text.links import IndexPair

_SIMILAR = 0.4
"""The share of their words by which two paragraphs are shown as an edit of one."""
_REACH = 40
"""Paragraphs on either side of where a partner is expected."""


class Key(NamedTuple):
    kind: Hashable
    """Only things of one kind can be a pair."""
    text: str


def aligned(a: Sequence[Key], b: Sequence[Key], *, ends_together: bool) -> Iterator[tuple[int | None, int | None]]:
    """Every index once, in the order of both, with its partner's or None.

    With ``ends_together``, the two last are a pair if neither has a better partner.
    """
    pairs = [(-1, -1), (len(a), len(b))]
    for rule in (_identical, _similar, _alone, _empty):
        found = []
        for (i, j), (next_i, next_j) in pairwise(pairs):
            if next_i - i > 1 and next_j - j > 1:
                found += [(i + 1 + x, j + 1 + y) for x, y in rule(a[i + 1 : next_i], b[j + 1 : next_j])]
        pairs = sorted([*pairs, *found])
    if ends_together and pairs[-2][0] < len(a) - 1 and pairs[-2][1] < len(b) - 1 and a[-1].kind == b[-1].kind:
        pairs.insert(-1, (len(a) - 1, len(b) - 1))
    for (i, j), (next_i, next_j) in pairwise(pairs):
        yield from ((old, None) for old in range(i + 1, next_i))
        yield from ((None, new) for new in range(j + 1, next_j))
        if next_i < len(a):
            yield next_i, next_j


def _common(a: Sequence[Key], b: Sequence[Key], *, with_text: bool) -> list[IndexPair]:
    in_a, in_b = ([place for place, key in enumerate(own) if bool(key.text) == with_text] for own in (a, b))
    return [(in_a[i], in_b[j]) for i, j in common_items([a[i] for i in in_a], [b[j] for j in in_b])]


def _identical(a: Sequence[Key], b: Sequence[Key]) -> list[IndexPair]:
    return _common(a, b, with_text=True)


def _empty(a: Sequence[Key], b: Sequence[Key]) -> list[IndexPair]:
    return _common(a, b, with_text=False)


def _similar(a: Sequence[Key], b: Sequence[Key]) -> list[IndexPair]:
    """The most alike first."""
    words_a, words_b = ([set(WORD.findall(key.text.lower())) for key in own] for own in (a, b))
    scored = []
    for i in range(len(a)):
        expected = i * len(b) // len(a)
        for j in range(max(0, expected - _REACH), min(len(b), expected + _REACH)):
            if a[i].kind == b[j].kind and (share := shared_share(words_a[i], words_b[j])) >= _SIMILAR:
                scored.append((-share, abs(j - expected), i, j))
    return _in_order([(i, j) for _, _, i, j in sorted(scored)], len(a), len(b))


def _alone(a: Sequence[Key], b: Sequence[Key]) -> list[IndexPair]:
    """One of its kind against one is always a pair."""
    places: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, own in enumerate((a, b)):
        for place, key in enumerate(own):
            if key.text:
                places[key.kind][side].append(place)
    return _in_order([(x[0], y[0]) for x, y in places.values() if len(x) == len(y) == 1], len(a), len(b))


def _in_order(candidates: Sequence[IndexPair], length_a: int, length_b: int) -> list[IndexPair]:
    """Those that cross none before them."""
    pairs = [(-1, -1), (length_a, length_b)]
    for i, j in candidates:
        place = bisect_left(pairs, (i, j))
        (last_i, last_j), (next_i, next_j) = pairs[place - 1], pairs[place]
        if last_i < i < next_i and last_j < j < next_j:
            pairs.insert(place, (i, j))
    return pairs[1:-1]
