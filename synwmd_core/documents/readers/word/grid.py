"""The widths and colours of a table's cells, and whether the table fits on its page."""

from itertools import accumulate, pairwise

from synwmd_core.documents.readers.archive import Element
from synwmd_core.documents.readers.looks import PROPERTY, Look, Named, Surface, look_of, points
from synwmd_core.documents.readers.word.colours import Theme
from synwmd_core.documents.readers.word.formatting import TWIPS
from synwmd_core.documents.readers.word.properties import Properties, attributes_of
from synwmd_core.documents.readers.word.styles import Styles
from synwmd_core.documents.readers.word.tables import Cell

_NARROWEST_CELL, _PADDING = 14, 7
"""In points."""
_WHOLE = 5000
"""A share of a width is given in fiftieths of a percent."""


class Grid:
    def __init__(self, table: Element, rows: list[tuple[Element, list[Cell]]], styles: Styles, around: Surface) -> None:
        self._styles, self._around = styles, around
        columns = (points(column.get("w"), TWIPS) for column in table.iterfind("tblGrid/gridCol"))
        self._edges = [0.0, *accumulate(columns)]
        self._has_grid = any(not right - left < _NARROWEST_CELL for left, right in pairwise(self._edges))
        self._known: dict[tuple[object, ...], tuple[Surface, Look]] = {}
        self._leftovers: list[Named] = []
        cells = [own for _, own in rows if own]
        if cells:
            of_table = styles.of_cell(cells[0][0].element)
            of_rows = (sum(self._wanted(styles.of_cell(cell.element), "tc.tcW") for cell in own) for own in cells)
            wanted = self._wanted(of_table, "tbl.tblW")
            width = max(self._edges[-1], wanted, *of_rows)
            self._leftovers = around.table_leftovers(self._wanted(of_table, "tbl.tblInd"), width)
            if wanted and not wanted >= _NARROWEST_CELL * max(map(len, cells)):
                self._leftovers.append((PROPERTY, f"a table {wanted:.0f} points wide"))

    def _wanted(self, properties: Properties, key: str) -> float:
        """The length that a property asks for, or 0."""
        attributes = attributes_of(properties, key)
        length, unit = attributes.get("w", "0"), attributes.get("type", "dxa")
        if length.endswith("%"):
            return points(length[:-1], 100) * self._around.width
        if unit == "pct":
            return points(length, _WHOLE) * self._around.width
        return points(length, TWIPS) if unit == "dxa" else 0

    def of_cell(self, cell: Cell, theme: Theme) -> tuple[Surface, Look]:
        properties = self._styles.of_cell(cell.element)
        key = id(properties), cell.column, cell.width, cell.continues_nothing
        if key not in self._known:
            last = len(self._edges) - 1
            in_grid = self._edges[min(cell.column - 1 + cell.width, last)] - self._edges[min(cell.column - 1, last)]
            wanted = self._wanted(properties, "tc.tcW")
            leftovers = list(self._leftovers)
            # Word goes by the cell's width and LibreOffice by the grid. Some programs write no grid, or a token one.
            widths = [wanted] if wanted else []
            if self._has_grid or (in_grid and not wanted):
                widths.append(in_grid)
            leftovers += [(PROPERTY, f"a cell {own:.0f} points wide") for own in widths if not own >= _NARROWEST_CELL]
            if cell.continues_nothing:
                leftovers.append((PROPERTY, "merged with a cell that is not merged"))
            colour = theme.shaded(properties, "tc.shd", theme.shaded(properties, "tbl.shd", self._around.colour))
            surface = Surface(colour, wanted or in_grid or self._around.width, left=_PADDING, right=0)
            self._known[key] = surface, look_of([("table layout", f"{cell.column} {in_grid:.0f}")], leftovers)
        return self._known[key]
