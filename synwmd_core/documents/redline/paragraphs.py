"""An outline as the paragraphs of a Word file."""

from bisect import bisect_left
from dataclasses import dataclass, field
from typing import NamedTuple

from synwmd_core.documents.readers.archive import Element
from synwmd_core.documents.readers.outline import BULLET, Block, Outline

_LABEL_REACH = 60
"""How many characters before its text a label is looked for."""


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
    run_texts: list[RunText] = field(default_factory=list)
    element: Element = None
    """Its ``w:p`` in the file."""

    @property
    def is_code(self) -> bool:
        return self.block.kind == "code"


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
        paragraphs.append(Paragraph(block, label_start=_label_start(outline, block, earliest), end=block.end))
        last_origin = origin
    return paragraphs


def _origin(outline: Outline, block: Block) -> tuple[str, int] | None:
    """The member of the Word file and the paragraph in it that hold the block's first anchored character."""
    anchors = outline.anchors
    place = bisect_left(anchors, block.start + 1, key=lambda anchor: anchor.end)
    if place == len(anchors) or anchors[place].start >= block.end:
        return None
    return anchors[place].member, anchors[place].paragraph


def _label_start(outline: Outline, block: Block, earliest: int) -> int:
    if block.label == BULLET:
        # A typed bullet may be any character, so it is the last one before the text.
        start = earliest + len(outline.text[earliest : block.start].rstrip()) - 1
        if start < earliest or not outline.anchor_at(start):
            start = outline.text.rfind(BULLET, earliest, block.start)
        is_typed = start >= 0 and outline.anchor_at(start) is not None
        return start if is_typed else block.start
    start = outline.text.rfind(block.label, earliest, block.start) if block.label else -1
    return block.start if start < 0 else start
