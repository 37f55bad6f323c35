"""The places of a table's cells."""

from selectolax.lexbor import LexborNode

from synwmd_core.documents.readers.outline import Place
from synwmd_core.documents.readers.web.elements import Attributes, integer

_MOST_COLUMNS = 1_000


def parts_as_shown(table: LexborNode) -> list[LexborNode]:
    """A caption and the first head stand at the top, and the first foot at the end, wherever the source has them."""
    parts = list(table.iter())
    head, foot = (next((part for part in parts if part.tag == tag), None) for tag in ("thead", "tfoot"))
    return sorted(parts, key=lambda part: (part.tag != "caption", part is not head, part is foot))


def is_for_layout(table: LexborNode) -> bool:
    if table.attributes.get("role") in ("presentation", "none") or len(table.css("table")) > 1:
        return True
    return len(table.css("td, th")) <= 1


class Grid:
    def __init__(self, number: int, part: str) -> None:
        self._number, self._part = number, part
        self._row, self._column, self._last_row = 0, 1, 0
        self._covered: dict[int, int] = {}
        """For each column, the last row that a cell from above reaches."""

    def start_group(self, group: LexborNode) -> None:
        self._last_row = self._row + sum(row.tag == "tr" for row in group.iter())

    def start_row(self) -> None:
        self._row, self._column = self._row + 1, 1

    def next_cell(self, attributes: Attributes) -> Place:
        while self._covered.get(self._column, 0) >= self._row:
            self._column += 1
        column = self._column
        width = min(max(integer(attributes.get("colspan"), 1), 1), _MOST_COLUMNS)
        # No cell reaches past its group of rows, and a span of 0 reaches to its end.
        rows_left = self._last_row - self._row + 1
        height = max(min(integer(attributes.get("rowspan"), 1) or rows_left, rows_left), 1)
        if height > 1:
            self._covered |= dict.fromkeys(range(column, min(_MOST_COLUMNS, column + width)), self._row + height - 1)
        self._column += width
        return Place(self._part, table=self._number, row=self._row, column=column, width=width, height=height)
