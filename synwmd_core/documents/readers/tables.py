"""The heads of a table's cells, and the columns of a table that is only laid out as one."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from synwmd_core.documents.readers.outline import Block

Extent = tuple[float, float]
"""A cell's left and right edge."""
_MOST_HEADS = 4


def columns_of(rows: Sequence[Sequence[Extent]]) -> list[list[int]]:
    """Each cell's column, from 1. In a row with empty cells it is the nearest of the fullest row."""
    fullest = max(rows, key=len)

    def distance(cell: Extent, column: int) -> tuple[float, float]:
        left, right = fullest[column]
        gap = max(0, left - cell[1], cell[0] - right)
        between_middles = abs(left + right - sum(cell))
        return gap, between_middles

    found = []
    for row in rows:
        columns = []
        column = 0
        for place, cell in enumerate(row):
            # The cells after it need a column each.
            last = len(fullest) - len(row) + place
            while column < last and distance(cell, column + 1) < distance(cell, column):
                column += 1
            column += 1
            columns.append(column)
        found.append(columns)
    return found


class TableHeads:
    """Finds the heads of each cell of one table. A cell is known by its first block."""

    def __init__(self, blocks: Iterable[Block]) -> None:
        self._rows: dict[int, dict[int, Block]] = defaultdict(dict)
        for block in blocks:
            self._rows[block.place.row].setdefault(block.place.column, block)
        self._first_column = 2 if self._counts_rows() else 1
        self._leading: dict[int, list[Block]] = {}
        """For each row, its first cells, which may name it."""
        self._rows_starting: Counter[tuple[str, ...]] = Counter()
        """How many rows start with these texts."""
        for number, row in self._rows.items():
            cells = [cell for column, cell in row.items() if column >= self._first_column]
            self._leading[number] = cells[:_MOST_HEADS] or list(row.values())
            texts = tuple(cell.text for cell in self._leading[number])
            self._rows_starting.update(texts[: count + 1] for count in range(len(texts)))

        self._head_rows = []
        for number in list(self._rows)[:_MOST_HEADS]:
            self._head_rows.append(number)
            # The row under one with merged cells has heads too.
            if not any(cell.place.width > 1 for cell in self._rows[number].values()):
                break

        self._above: dict[int, tuple[Block | None, Block | None]] = {}
        """For each row, the last row of one cell before it, and the last head in the first column."""
        section = side = None
        for number, (first, *others) in self._leading.items():
            self._above[number] = (section if others else None, side)
            if not others:
                section = first
            if first.place.column == self._first_column:
                side = first

    def _counts_rows(self) -> bool:
        """A first column of 1, 2, 3 names no row, since one more row changes all below it."""
        firsts = [row[1].text.rstrip(".") for row in self._rows.values() if 1 in row]
        # The numbers may stand under a head.
        counted = firsts if firsts[:1] == ["1"] else firsts[1:]
        is_wide = any(len(row) > 2 for row in self._rows.values())
        return is_wide and len(counted) > 1 and counted == [str(number + 1) for number in range(len(counted))]

    def row_name(self, block: Block) -> str:
        return self._leading[block.place.row][0].text

    def heads_of(self, block: Block) -> list[Block]:
        heads = [*self._row_heads(block), *self._column_heads(block)]
        return list(dict.fromkeys(head for head in heads if head.start < block.start or not head.place.table))

    def _row_heads(self, block: Block) -> Iterable[Block]:
        """As many of the row's first cells as tell it from the other rows."""
        row, (section, side) = self._leading[block.place.row], self._above[block.place.row]
        if section and (section.place.width > 1 or self._rows_starting[(row[0].text,)] > 1):
            yield section
        if side and row[0].place.column > self._first_column:
            yield side
        for count, cell in enumerate(row):
            if cell.place.column >= block.place.column:
                break
            yield cell
            if self._rows_starting[tuple(head.text for head in row[: count + 1])] == 1:
                break

    def _column_heads(self, block: Block) -> list[Block]:
        column = block.place.column
        above = [number for number in self._head_rows if number < block.place.row]
        heads = [
            cell
            for number in above
            for cell in self._rows[number].values()
            if cell.place.column <= column < cell.place.column + cell.place.width
        ]
        is_needed = column > 1 and (above or len(self._rows) == 1)
        if is_needed and not any(head.place.width <= block.place.width for head in heads):
            heads.append(Block(f"column {column}", "cell"))
        return heads
