"""Where the cells of a table stand, and which of them are merged."""

from collections.abc import Iterator
from dataclasses import dataclass

from synwmd_core.documents.readers.archive import Element, whole_number
from synwmd_core.documents.readers.word.content import children
from synwmd_core.documents.readers.word.package import value_of


@dataclass(eq=False)
class Cell:
    element: Element
    row: int
    column: int
    width: int
    height: int = 1
    is_covered: bool = False
    """Whether it continues the merged cell above it or before it, which shows in its place."""
    continues_nothing: bool = False
    """Whether it claims to, although no merged cell starts there."""


def cells_of(table: Element) -> list[tuple[Element, list[Cell]]]:
    """Each row with its cells, without those that are deleted."""
    rows = [row for row in _inside(table, "tr") if row.find("trPr/del") is None]
    found = []
    above: dict[int, Cell] = {}
    """By their columns, the merged cells that reach the last row."""
    for number, row in enumerate(rows, 1):
        cells: list[Cell] = []
        reaching: dict[int, Cell] = {}
        before: Cell | None = None
        column = 1 + whole_number(value_of(row, "trPr/gridBefore"), 0)
        for element in _inside(row, "tc"):
            own = {one.tag: one.get("val", "on") for group in element.iterchildren("tcPr") for one in group}
            if "cellDel" in own:
                continue
            cell = Cell(element, number, column, width=whole_number(own.get("gridSpan"), 1) or 1)
            cells.append(cell)
            column += cell.width
            down, across = own.get("vMerge"), own.get("hMerge")
            if across not in (None, "restart") and before:
                before.width += cell.width
                cell.is_covered = True
                continue
            before = cell if across == "restart" else None
            if down == "restart":
                reaching[cell.column] = cell
            elif down and cell.column in above:
                reaching[cell.column] = above[cell.column]
                reaching[cell.column].height += 1
                cell.is_covered = True
            cell.continues_nothing = not cell.is_covered and not {down, across} <= {None, "restart"}
        above = reaching
        found.append((row, cells))
    return found


def _inside(element: Element, tag: str) -> Iterator[Element]:
    """Yields a table's rows or a row's cells, even if a content control wraps them."""
    for child in children(element):
        if child.tag == tag:
            yield child
        else:
            yield from _inside(child, tag)
