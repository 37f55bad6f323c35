"""Which of a workbook's sheets someone could mean who names none."""

from collections.abc import Callable, Mapping, Sequence

from synwmd_core.tables.cells import Row, is_phrase, number
from synwmd_core.tables.headers import is_plainly_header

_FEWEST_SENTENCE_ROWS = 2
_FEWEST_WORD_ROWS = 10
"""A cover's details, such as "Author, Kim", look like a short list of word pairs."""


def possible_sheets(starts: Mapping[str, Sequence[Row]], wanted: Sequence[str], texts: int) -> list[str]:
    """``starts`` has the first rows of each sheet, and ``texts`` is how many texts the reader needs in a row.

    A known header does not outrank a table without one: a small side table often has the better header.
    """
    asked = {name.strip().casefold() for name in wanted if not name.isdigit()}

    def has_asked_columns(rows: Sequence[Row]) -> bool:
        return bool(asked) and any(asked <= {cell.strip().casefold() for cell in row.cells} for row in rows)

    def holds_a_table(rows: Sequence[Row]) -> bool:
        return (
            any(is_plainly_header(row.cells, wanted) for row in rows[:-1])
            or _count(rows, is_phrase, texts) >= _FEWEST_SENTENCE_ROWS
            or _count(rows, _is_text, texts) >= _FEWEST_WORD_ROWS
        )

    def has_a_usable_row(rows: Sequence[Row]) -> bool:
        return _count(rows, _is_text, texts) > 0

    for fits in (has_asked_columns, holds_a_table, has_a_usable_row):
        if found := [name for name, rows in starts.items() if fits(rows)]:
            return found
    return list(starts)


def _is_text(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and number(cell) is None


def _count(rows: Sequence[Row], fits: Callable[[str], bool], cells: int) -> int:
    """Count the rows in which at least that many cells fit."""
    return sum(sum(map(fits, row.cells)) >= cells for row in rows)
