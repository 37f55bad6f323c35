"""What governs each sentence, and whether that is the same in both documents."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import PurePath
from typing import NamedTuple

from synwmd_core.documents.readers.outline import Block, Outline
from synwmd_core.documents.records import Group, Segments

_STOPS = (".", "!", "?", "。")


def is_head(parent: Block, block: Block) -> bool:
    """Whether the parent heads the block's row or column."""
    if not block.place.table:
        return False
    if parent.place.table == block.place.table:
        return (parent.place.row, parent.place.column) != (block.place.row, block.place.column)
    return parent.kind == "cell" and not parent.place.table


def is_strong(parent: Block) -> bool:
    """A whole sentence above a list may only happen to stand there."""
    return parent.kind in ("heading", "cell") or not parent.text.endswith(_STOPS)


def own_parents(block: Block) -> tuple[Block, ...]:
    """The nearest, which answers for those above it; or a cell's heads, which do not answer for each other."""
    if block.parents and is_head(block.parents[-1], block):
        return tuple(parent for parent in block.parents if is_head(parent, block))
    return block.parents[-1:]


class Parents(NamedTuple):
    """What to read before the sentence on each side."""

    a: tuple[Block, ...]
    b: tuple[Block, ...]


class Contexts:
    """Learns which blocks belong together from the sentences that are matched."""

    def __init__(self, outlines: Sequence[Outline], segments: Segments) -> None:
        self.segments = segments
        self.members: dict[Block, list[int]] = defaultdict(list)
        for own in segments:
            for index, segment in enumerate(own):
                self.members[segment.block].append(index)
        self._partners: list[dict[Block, list[Block]]] = [defaultdict(list), defaultdict(list)]
        formats = [(bool(x.word_file), bool(x.printed), PurePath(x.name).suffix.lower()) for x in outlines]
        self.is_one_format = formats[0] == formats[1]
        # In plain text and PDF the structure is a guess, which other line breaks can alter.
        self._is_stated = self.is_one_format and all(x.blocks and not x.printed for x in outlines)
        self._has_headings = all(any(segment.block.kind == "heading" for segment in own) for own in segments)

    def link(self, groups: Iterable[Group]) -> None:
        for first, second in groups:
            for a in {self.segments[0][i].block for i in first}:
                for b in {self.segments[1][j].block for j in second}:
                    if not self.are_partners(a, b):
                        self._partners[0][a].append(b)
                        self._partners[1][b].append(a)

    def are_partners(self, a: Block, b: Block) -> bool:
        """A column without a head is known by its number."""
        return b in self._partners[0].get(a, ()) if a in self.members else a.text == b.text

    def wording(self, side: int, parent: Block) -> str:
        """Of a paragraph, the last sentence governs."""
        return self.segments[side][self.members[parent][-1]].wording.text if parent in self.members else parent.text

    def in_a(self, side: int, parent: Block) -> Block | str:
        """A name that two partners share."""
        if parent not in self.members:
            return parent.text
        return min(self._partners[1].get(parent) or [parent], key=lambda block: block.start) if side else parent

    def position(self, side: int, index: int) -> tuple[Block | str, ...]:
        """Equal for sentences whose own parents are partners."""
        return tuple(self.in_a(side, parent) for parent in own_parents(self.segments[side][index].block))

    def section(self, side: int, index: int) -> Block | str:
        """Equal for sentences under the same heading."""
        headings = [parent for parent in self.segments[side][index].block.parents if parent.kind == "heading"]
        return self.in_a(side, headings[-1]) if headings and self._has_headings else ""

    def difference(self, i: int, j: int, has_moved: bool = False) -> Parents | None:
        """The parents that tell the two sentences apart. None if they are the same, or only read differently."""
        blocks = self.segments[0][i].block, self.segments[1][j].block
        own = self._below_shared(*blocks)
        lost = [a for a in own.a if not any(self.are_partners(a, b) for b in own.b)]
        gained = [b for b in own.b if not any(self.are_partners(a, b) for a in own.a)]
        if not (lost or gained):
            return None
        unshared = [(side, parent) for side, parents in enumerate((lost, gained)) for parent in parents]
        kept = [(side, parent) for side, parent in unshared if parent in self._partners[side]]
        is_new = any(is_strong(parent) and (side, parent) not in kept for side, parent in unshared)
        is_restyled = self._is_stated or (self.is_one_format and blocks[0].level != blocks[1].level)
        if (
            (lost and gained and all(block.place.table for block in blocks))
            or self._changed_order(kept, i, j)
            # Formats differ in whether the title governs everything.
            or (has_moved and any(self.members[parent][0] or self.is_one_format for _, parent in kept))
            or (is_restyled and any(is_strong(parent) for _, parent in kept))
        ):
            return own
        # A parent that only comes or goes is an addition or a removal of its own.
        if not (lost and gained and is_new):
            return None
        # One that both sides have in the same place, below the new one, is only read differently.
        a, b = (
            tuple(x for place, x in enumerate(parents) if not place or (side, x) not in kept)
            for side, parents in enumerate(own)
        )
        return Parents(a, b)

    def _below_shared(self, a: Block, b: Block) -> Parents:
        """A shared parent is judged with those above it, so they do not count here. Nor do those above a table."""
        for first in reversed(range(len(a.parents))):
            for second in reversed(range(len(b.parents))):
                if self.are_partners(a.parents[first], b.parents[second]):
                    if not is_head(a.parents[first], a):
                        return Parents(a.parents[first + 1 :], b.parents[second + 1 :])
                    return Parents(
                        *(tuple(x for x in own.parents if x.place.table or is_head(x, own)) for own in (a, b))
                    )
        return Parents(a.parents, b.parents)

    def _changed_order(self, parents: Sequence[tuple[int, Block]], i: int, j: int) -> bool:
        starts = [(self.segments[0][i].start, self.segments[1][j].start)]
        for side, parent in parents:
            other = min(block.start for block in self._partners[side][parent])
            starts.append((other, parent.start) if side else (parent.start, other))
        return sorted(starts) != sorted(starts, key=lambda pair: pair[::-1])
