"""A cell says what it says of its rows and columns, so one that comes to stand in others is a change."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from synwmd_core.documents.context.parents import Contexts, is_head
from synwmd_core.documents.readers.outline import Block
from synwmd_core.documents.records import Group, opening
from synwmd_core.pairs.explanation import Change

_MOST_COVERED = 1_000


class CellChanges:
    """For use once all sentences are matched."""

    def __init__(self, contexts: Contexts) -> None:
        self._contexts, self._segments = contexts, contexts.segments
        self._lines: dict[tuple[int, int, int, int], list[Block]] = defaultdict(list)
        """By side, table, axis and number: the cells that are in that row or column alone."""
        for side, own in enumerate(self._segments):
            for block in dict.fromkeys(segment.block for segment in own if segment.block.place.table):
                for axis in (0, 1):
                    if _extent(block, axis) == 1:
                        self._lines[side, block.place.table, axis, block.place.cell[1 + axis]].append(block)

    def under_other_head(self, group: Group) -> Iterator[Change]:
        """For a cell that went to another row or column, however alike the heads read. Both tables have both."""
        blocks = self._blocks(group)
        heads = [[parent for parent in block.parents if is_head(parent, block)] for block in blocks]
        lost, gained = (self._not_among(side, heads[side], heads[1 - side]) for side in (0, 1))
        if lost and gained:
            a, b = ((head.start, head.end) for head in (lost[0], gained[0]))
            yield Change.certain("replaced", a, b, reason="The cell stands in another row or column")

    def merged_otherwise(self, group: Group) -> Iterator[Change]:
        """For a merged cell that covers a row or a column in only one of two tables that both have it."""
        a, b = self._blocks(group)
        segment_a, segment_b = (self._segments[side][group[side][0]] for side in (0, 1))
        starts_block = segment_a.start == a.start or segment_b.start == b.start
        if not (a.place.table and b.place.table and starts_block):
            return
        for axis, name in enumerate(("row", "column")):
            if _extent(a, axis) == _extent(b, axis) == 1:
                continue
            covered = [self._names_covered(side, block, axis) for side, block in enumerate((a, b))]
            for side in (0, 1):
                if only_here := self._not_among(side, covered[side], covered[1 - side]):
                    reason = (
                        f"The cell {opening(b.text, 50)} covers the {name} {opening(only_here[0].text, 50)} "
                        f"only in {'AB'[side]}"
                    )
                    yield Change.certain("list", segment_a.span, segment_b.span, reason=reason)

    def _blocks(self, group: Group) -> list[Block]:
        return [self._segments[side][group[side][0]].block for side in (0, 1)]

    def _not_among(self, side: int, blocks: list[Block], others: list[Block]) -> list[Block]:
        """Those that have partners, though none among the ``others``."""
        partners = ((block, self._contexts.partners_of(side, block)) for block in blocks)
        return [block for block, own in partners if own and set(own).isdisjoint(others)]

    def _names_covered(self, side: int, cell: Block, axis: int) -> list[Block]:
        """For each row or column that the cell covers, the first other cell that is in that one alone."""
        first = cell.place.cell[1 + axis]
        names: list[Block] = []
        for line in range(first, first + min(_extent(cell, axis), _MOST_COVERED)):
            in_line = self._lines.get((side, cell.place.table, axis, line), ())
            names += islice((block for block in in_line if block.place.cell != cell.place.cell), 1)
        return names


def _extent(block: Block, axis: int) -> int:
    return (block.place.height, block.place.width)[axis]
