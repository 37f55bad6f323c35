"""A document as the paragraphs and table rows of a Word file, and which of A's go with which of B's."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from synwmd_core.documents.limits import WORD
from synwmd_core.documents.readers.outline import BULLET, Block, Outline
from synwmd_core.documents.word_diff import common_items

Element = Any
"""Of lxml."""

_LABEL_REACH = 60
_SIMILAR = 0.4
"""The share of their words by which two paragraphs are shown as an edit of one."""
_REACH = 40
"""Paragraphs on either side of where a partner is expected."""


class Stretch(NamedTuple):
    """Characters of the outline's text, and the child of a run that holds them from ``offset`` on."""

    start: int
    end: int
    child: Element
    offset: int


@dataclass(eq=False)
class Line:
    """What is one paragraph in Word."""

    block: Block
    """The first, if line breaks part several."""
    label_start: int
    """Where its number stands in the text; ``block.start`` if it has none, or a bullet that Word draws."""
    end: int
    is_label_typed: bool
    stretches: list[Stretch] = field(default_factory=list)
    """Only of B."""
    paragraph: Element = None

    @property
    def has_drawn_label(self) -> bool:
        """An automatic number or bullet, which belongs to the paragraph and not to its text."""
        return bool(self.block.label) and not self.is_label_typed


Item = list[Line]
"""A paragraph, or those of a table's row."""


def lines_of(outline: Outline) -> list[Line]:
    anchors, lines, last = outline.anchors, list[Line](), None
    for block in outline.blocks:
        first = max(block.start - _LABEL_REACH, lines[-1].end if lines else 0)
        start = outline.text.rfind(block.label, first, block.start) if block.label else -1
        place = bisect_left(anchors, block.start + 1, key=lambda anchor: anchor.end)
        own = anchors[place] if place < len(anchors) and anchors[place].start < block.end else None
        paragraph = own and (own.member, own.paragraph)
        if paragraph and paragraph == last:
            lines[-1].end = block.end
            continue
        if anchors:
            # A typed bullet may be any character.
            before = len(outline.text[first : block.start].rstrip()) + first - 1
            start = before if block.label == BULLET and outline.anchor_at(before) and before >= first else start
            is_typed = start >= 0 and outline.anchor_at(start) is not None
        else:
            is_typed = start >= 0 and block.label != BULLET
        is_shown = is_typed or (start >= 0 and block.label != BULLET)
        lines.append(Line(block, start if is_shown else block.start, block.end, is_typed))
        last = paragraph
    return lines


def items_of(lines: Sequence[Line]) -> list[Item]:
    rows = groupby(lines, key=lambda line: line.block.place[2:4] if line.block.place.table else line)
    return [list(own) for _, own in rows]


def aligned(
    texts: Sequence[str], a: Sequence[Item], b: Sequence[Item], pair_all: bool = False
) -> Iterator[tuple[Item | None, Item | None]]:
    """Every item once, in the order of both. ``pair_all`` also pairs those that are unlike."""
    keys = [[_key(text, item) for item in own] for text, own in zip(texts, (a, b), strict=True)]
    same = [(-1, -1), *common_items(*keys), (len(a), len(b))]
    pairs = [same[0]]
    for (i, j), following in pairwise(same):
        similar = _similar(keys[0][i + 1 : following[0]], keys[1][j + 1 : following[1]])
        pairs += [*((i + 1 + x, j + 1 + y) for x, y in similar), following]
    for (i, j), (next_i, next_j) in pairwise(pairs):
        old, new = list(a[i + 1 : next_i]), list(b[j + 1 : next_j])
        while pair_all and old and new:
            yield old.pop(0), new.pop(0)
        yield from ((item, None) for item in old)
        yield from ((None, item) for item in new)
        if next_i < len(a):
            yield a[next_i], b[next_j]


def _key(text: str, item: Item) -> tuple[bool, str]:
    words = (word for line in item for word in text[line.block.start : line.end].split())
    return bool(item[0].block.place.table), " ".join(words)


def _similar(a: Sequence[tuple[bool, str]], b: Sequence[tuple[bool, str]]) -> list[tuple[int, int]]:
    """The most alike first, as long as they keep their order."""
    first, second = ([set(WORD.findall(text.lower())) for _, text in own] for own in (a, b))
    scored = []
    for i, words in enumerate(first):
        expected = i * len(b) // len(a)
        for j in range(max(0, expected - _REACH), min(len(b), expected + _REACH)):
            share = 2 * len(words & second[j]) / (len(words) + len(second[j]) or 1)
            if a[i][0] == b[j][0] and (share >= _SIMILAR or len(a) == len(b) == 1):
                scored.append((-share, abs(j - expected), i, j))
    pairs = [(-1, -1), (len(a), len(b))]
    for *_, i, j in sorted(scored):
        place = bisect_left(pairs, (i, j))
        if pairs[place - 1][0] < i < pairs[place][0] and pairs[place - 1][1] < j < pairs[place][1]:
            pairs.insert(place, (i, j))
    return pairs[1:-1]
