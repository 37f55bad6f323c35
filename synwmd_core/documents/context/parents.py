"""What governs each sentence, and whether that is the same in both documents."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from synwmd_core.documents.context.owners import FRAGMENT_WORDS, Owner, owners_in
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
    """Whether it surely governs what is below it. A whole sentence above a list may only happen to stand there."""
    return parent.kind in ("heading", "cell") or not parent.text.endswith(_STOPS)


def own_parents(block: Block) -> tuple[Block, ...]:
    """The nearest parent, which is itself compared under those above it; or all the heads of a cell."""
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
        self.owners = [owners_in(outline.text, own) for outline, own in zip(outlines, segments, strict=True)]
        self.members: dict[Block, list[int]] = defaultdict(list)
        """The indices of each block's sentences, for the blocks of both documents."""
        for own in segments:
            for index, segment in enumerate(own):
                self.members[segment.block].append(index)
        self._partners: list[dict[Block, list[Block]]] = [defaultdict(list), defaultdict(list)]
        self.is_one_format = outlines[0].format == outlines[1].format
        # In plain text and PDF the structure is a guess, which other line breaks can alter.
        self._is_stated = self.is_one_format and outlines[0].format not in ("text", "pdf")
        self._has_headings = all(any(segment.block.kind == "heading" for segment in own) for own in segments)

    def link(self, groups: Iterable[Group]) -> None:
        """Notes that the blocks of these matched sentences are partners."""
        for first, second in groups:
            for a in {self.segments[0][i].block for i in first}:
                for b in {self.segments[1][j].block for j in second}:
                    if not self.are_partners(a, b):
                        self._partners[0][a].append(b)
                        self._partners[1][b].append(a)

    def are_partners(self, a: Block, b: Block) -> bool:
        if a not in self.members:
            # A column without a head is known by its number.
            return a.text == b.text
        return b in self._partners[0].get(a, ())

    def partners_of(self, side: int, block: Block) -> Sequence[Block]:
        return self._partners[side].get(block, ())

    def wording(self, side: int, parent: Block) -> str:
        """The words by which a parent governs: of a paragraph, its last sentence."""
        if parent not in self.members:
            return parent.text
        return self.segments[side][self.members[parent][-1]].wording.text

    def owner_wording(self, side: int, index: int) -> str:
        """The words of the sentence that this one belongs to. Empty if there is none."""
        owner = self.owners[side].get(index)
        return self.segments[side][owner.sentences[0]].wording.text if owner else ""

    def short_answer_to(self, side: int, index: int) -> str:
        """The question that the sentence follows, if it is too short to be understood without that. Else empty."""
        is_answer = self.owners[side].get(index) == Owner("answer", (index - 1,))
        is_short = self.segments[side][index].words <= FRAGMENT_WORDS
        return self.owner_wording(side, index) if is_answer and is_short else ""

    def _shared_name(self, side: int, parent: Block) -> Block | str:
        """Something that is equal for two partners: the one of them that is in A."""
        if parent not in self.members:
            return parent.text
        if side == 1 and (partners := self._partners[1].get(parent)):
            return min(partners, key=lambda block: block.start)
        return parent

    def position(self, side: int, index: int) -> tuple[Block | str, ...]:
        """Equal for sentences whose own parents are partners."""
        return tuple(self._shared_name(side, parent) for parent in own_parents(self.segments[side][index].block))

    def section(self, side: int, index: int) -> Block | str:
        """Equal for sentences under the same heading."""
        headings = [parent for parent in self.segments[side][index].block.parents if parent.kind == "heading"]
        return self._shared_name(side, headings[-1]) if headings and self._has_headings else ""

    def difference(self, i: int, j: int, *, has_moved: bool = False) -> Parents | None:
        """The parents that tell the two sentences apart. None if they are the same, or only read differently."""
        block_a, block_b = self.segments[0][i].block, self.segments[1][j].block
        own = self._below_shared(block_a, block_b)
        lost = [a for a in own.a if not any(self.are_partners(a, b) for b in own.b)]
        gained = [b for b in own.b if not any(self.are_partners(a, b) for a in own.a)]
        if not (lost or gained):
            return None
        if lost and gained and block_a.place.table and block_b.place.table:
            return own

        # Parents that both documents have, though they govern the sentence in only one.
        unshared = [(0, parent) for parent in lost] + [(1, parent) for parent in gained]
        kept = [(side, parent) for side, parent in unshared if parent in self._partners[side]]
        if self._changed_order(kept, i, j):
            return own
        # Formats differ in whether the title, which is the first sentence, governs everything.
        if has_moved and any(self.is_one_format or self.members[parent][0] > 0 for _, parent in kept):
            return own
        is_restyled = self._is_stated or (self.is_one_format and block_a.level != block_b.level)
        if is_restyled and any(is_strong(parent) for _, parent in kept):
            return own

        # A parent that only comes or goes is an addition or a removal of its own.
        has_new_parent = any(is_strong(parent) and (side, parent) not in kept for side, parent in unshared)
        if not (lost and gained and has_new_parent):
            return None
        # One that both sides have in the same place, below the new one, is only read differently.
        a, b = ((own[side][0], *(parent for parent in own[side][1:] if (side, parent) not in kept)) for side in (0, 1))
        return Parents(a, b)

    def _below_shared(self, a: Block, b: Block) -> Parents:
        """The parents below the nearest shared one, which is judged with those above it."""
        for first in reversed(range(len(a.parents))):
            for second in reversed(range(len(b.parents))):
                if self.are_partners(a.parents[first], b.parents[second]):
                    if is_head(a.parents[first], a):
                        return Parents(_parents_in_table(a), _parents_in_table(b))
                    return Parents(a.parents[first + 1 :], b.parents[second + 1 :])
        return Parents(a.parents, b.parents)

    def _changed_order(self, parents: Sequence[tuple[int, Block]], i: int, j: int) -> bool:
        """Whether the sentence and these parents stand in another order in B than in A."""
        starts = [(self.segments[0][i].start, self.segments[1][j].start)]
        for side, parent in parents:
            other = min(block.start for block in self._partners[side][parent])
            starts.append((parent.start, other) if side == 0 else (other, parent.start))
        by_b = sorted(starts, key=lambda pair: (pair[1], pair[0]))
        return sorted(starts) != by_b


def _parents_in_table(block: Block) -> tuple[Block, ...]:
    return tuple(parent for parent in block.parents if parent.place.table or is_head(parent, block))
