"""A chart's table, as the terminal shows it."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from synwmd_core.figures.chart import Cell, ChartTable


def _cell_text(cell: "Cell") -> str:
    if cell is None:
        return "–"
    return f"{cell:.3f}" if isinstance(cell, float) else str(cell)


def print_table(table: "ChartTable") -> None:
    rows = [[_cell_text(cell) for cell in row] for row in (table.columns, *table.rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    print()
    for row in rows:
        print("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())
