"""A document as the paragraphs and table rows of a Word file, and which of A's go with which of B's."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import NamedTuple

from synwmd_core.documents.limits import WORD
from synwmd_core.documents.readers.archive import Element
from synwmd_core.documents.readers.outline import BULLET, Block, Outline
from synwmd_core.documents.word_diff import common_items, shared_share

_LABEL_REACH = 60
"""How many characters before its text a label is looked for."""
_SIMILAR = 0.4
"""The share of their words by which two paragraphs are shown as an edit of one."""
_REACH = 40
"""Paragraphs on either side of where a partner is expected."""


class RunText(NamedTuple):
    """Characters of the outline's text, and the child of a run that holds them from ``offset`` on."""

    start: int
    end: int
    child: Element
    offset: int


@dataclass(eq=False)
class Paragraph:
    """What is one paragraph in Word."""

    block: Block
    """The first, if line breaks part several."""
    label_start: int
    """Where its number stands in the text; ``block.start`` if it has none, or a bullet that Word draws."""
    end: int
    is_label_typed: bool
    run_texts: list[RunText] = field(default_factory=list)
    """Only of B."""
    element: Element = None
    """Its ``w:p`` in the file. Only of B."""

    @property
    def is_code(self) -> bool:
        return self.block.kind == "code"

    @property
    def has_drawn_label(self) -> bool:
        """An automatic number or bullet, which belongs to the paragraph and not to its text."""
        return bool(self.block.label) and not self.is_label_typed


ParagraphOrRow = list[Paragraph]
"""One paragraph, or those of a table's row."""


class _Key(NamedTuple):
    is_row: bool
    text: str


def paragraphs_of(outline: Outline) -> list[Paragraph]:
    """One for each block, except that the blocks which come from one ``w:p`` are one again."""
    paragraphs: list[Paragraph] = []
    last_origin = None
    for block in outline.blocks:
        origin = _origin(outline, block)
        if origin and origin == last_origin:
            paragraphs[-1].end = block.end
            continue
        earliest = max(block.start - _LABEL_REACH, paragraphs[-1].end if paragraphs else 0)
        label_start, is_typed = _label_of(outline, block, earliest)
        paragraphs.append(Paragraph(block, label_start=label_start, end=block.end, is_label_typed=is_typed))
        last_origin = origin
    return paragraphs


def _origin(outline: Outline, block: Block) -> tuple[str, int] | None:
    """The member of the Word file and the paragraph in it that hold the block's first anchored character."""
    anchors = outline.anchors
    place = bisect_left(anchors, block.start + 1, key=lambda anchor: anchor.end)
    if place == len(anchors) or anchors[place].start >= block.end:
        return None
    return anchors[place].member, anchors[place].paragraph


def _label_of(outline: Outline, block: Block, earliest: int) -> tuple[int, bool]:
    """The block's ``label_start``, and whether its label is typed."""
    if block.label == BULLET:
        # A typed bullet may be any character, so it is the last one before the text.
        start = earliest + len(outline.text[earliest : block.start].rstrip()) - 1
        if start < earliest or not outline.anchor_at(start):
            start = outline.text.rfind(BULLET, earliest, block.start)
        is_typed = start >= 0 and outline.anchor_at(start) is not None
        return (start, True) if is_typed else (block.start, False)
    start = outline.text.rfind(block.label, earliest, block.start) if block.label else -1
    if start < 0:
        return block.start, False
    return start, not outline.anchors or outline.anchor_at(start) is not None


def paragraphs_and_rows(paragraphs: Sequence[Paragraph]) -> list[ParagraphOrRow]:
    def row_or_itself(paragraph: Paragraph) -> object:
        place = paragraph.block.place
        return (place.table, place.row) if place.table else paragraph

    return [list(own) for _, own in groupby(paragraphs, key=row_or_itself)]


def aligned(
    texts: Sequence[str], a: Sequence[ParagraphOrRow], b: Sequence[ParagraphOrRow], *, pair_all: bool = False
) -> Iterator[tuple[ParagraphOrRow | None, ParagraphOrRow | None]]:
    """Every item once, in the order of both, with its partner or None. ``pair_all`` also pairs the unlike."""
    keys_a = [_key(texts[0], item) for item in a]
    keys_b = [_key(texts[1], item) for item in b]
    before_all, after_all = (-1, -1), (len(a), len(b))
    pairs = [before_all]
    for (i, j), (next_i, next_j) in pairwise([before_all, *common_items(keys_a, keys_b), after_all]):
        for step_a, step_b in _similar(keys_a[i + 1 : next_i], keys_b[j + 1 : next_j]):
            pairs.append((i + 1 + step_a, j + 1 + step_b))
        pairs.append((next_i, next_j))
    for (i, j), (next_i, next_j) in pairwise(pairs):
        old, new = list(a[i + 1 : next_i]), list(b[j + 1 : next_j])
        while pair_all and old and new:
            yield old.pop(0), new.pop(0)
        yield from ((item, None) for item in old)
        yield from ((None, item) for item in new)
        if next_i < len(a):
            yield a[next_i], b[next_j]


def _key(text: str, item: ParagraphOrRow) -> _Key:
    words = [word for paragraph in item for word in text[paragraph.block.start : paragraph.end].split()]
    return _Key(is_row=bool(item[0].block.place.table), text=" ".join(words))


def _similar(a: Sequence[_Key], b: Sequence[_Key]) -> list[tuple[int, int]]:
    """Pairs the most alike first, as long as they keep their order. One against one is always a pair."""
    words_a, words_b = ([set(WORD.findall(key.text.lower())) for key in own] for own in (a, b))
    scored = []
    for i in range(len(a)):
        expected = i * len(b) // len(a)
        for j in range(max(0, expected - _REACH), min(len(b), expected + _REACH)):
            share = shared_share(words_a[i], words_b[j])
            if a[i].is_row == b[j].is_row and (share >= _SIMILAR or len(a) == len(b) == 1):
                scored.append((-share, abs(j - expected), i, j))
    pairs = [(-1, -1), (len(a), len(b))]
    for _, _, i, j in sorted(scored):
        place = bisect_left(pairs, (i, j))
        (last_i, last_j), (next_i, next_j) = pairs[place - 1], pairs[place]
        if last_i < i < next_i and last_j < j < next_j:
            pairs.insert(place, (i, j))
    return pairs[1:-1]
