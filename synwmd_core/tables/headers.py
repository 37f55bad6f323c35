"""Finds the header among a table's first rows, if it has one."""

from collections.abc import Sequence
from itertools import pairwise, zip_longest
from statistics import median

from synwmd_core.tables import column_names
from synwmd_core.tables.cells import Row, number

_DEEPEST = 30


def is_plainly_header(cells: Sequence[str], wanted: Sequence[str] = ()) -> bool:
    """Whether the names alone show it. ``wanted`` are the columns that the user asked for by name."""
    filled = [cell for cell in cells if cell.strip()]
    asked = {name.strip().casefold() for name in wanted if not name.isdigit()}
    present = asked & {cell.strip().casefold() for cell in filled}
    if present and (present == asked or all(map(_could_be_name, filled))):
        return True
    known = {column_names.squeezed(cell) for cell in filled if column_names.is_known(cell)}
    # "A" and "B" could be data; "Text A" could not.
    telling = any(len(name) > 3 or name in ("id", "s1", "q1") for name in known)
    if len(known) < 2 or not telling:
        return False
    return any(map(column_names.is_half_of_a_pair, filled)) or all(map(_could_be_name, filled))


def has_known_name(cells: Sequence[str], wanted: Sequence[str] = ()) -> bool:
    if any(column_names.is_known(cell) or cell.strip() in wanted for cell in cells):
        return True
    return is_plainly_header(cells, wanted)


def find_header(rows: Sequence[Row], width: int, wanted: Sequence[str] = ()) -> int | None:
    """Its index in ``rows``, none of which is empty. ``width`` is the usual number of filled cells."""
    if width == 1 and rows[0].filled == 1:
        name = "".join(rows[0].cells).strip()
        if name in wanted or (
            column_names.is_known(name) and set(column_names.words_of(name)) & column_names.TEXT_WORDS
        ):
            return 0
    data_rows = 0
    for index, row in enumerate(rows[:_DEEPEST]):
        # "Name, Text" in the details above a wider table is not its header.
        fewest_cells = min(width, 3)
        if index == 0:
            fewest_cells -= 1
        # Far down a list of word pairs, "left, right" is one more pair.
        only_titles_above = all(above.filled < width for above in rows[:index])
        in_place = only_titles_above or any(map(column_names.is_half_of_a_pair, row.cells))
        if row.filled >= fewest_cells and (in_place or wanted) and is_plainly_header(row.cells, wanted):
            following = rows[index + 1].cells if index + 1 < len(rows) else ()
            if column_names.paired_columns(row.cells) or not any(map(column_names.is_half_of_a_pair, following)):
                return index
        sentences = [cell for cell in row.cells if len(cell.split()) > 2]
        if len(sentences) >= 2 or row.filled >= max(width, 3):
            data_rows += 1
        if data_rows > 2:
            break
    first = first_full_row(rows, width)
    return first if width > 1 and _stands_out(rows[first], rows[first + 1 :]) else None


def with_second_row(
    titles: tuple[str, ...], rows: Sequence[Row], index: int, notes: list[str]
) -> tuple[tuple[str, ...], int]:
    """The titles and the first data row's index, if ``rows[index]`` names the columns under a title that spans them.

    Whatever else looks like a second header is only noted.
    """
    if index >= len(rows):
        return titles, index
    row = rows[index]
    if row.filled < 2 or not might_be_header(row, rows[index + 1 :]):
        return titles, index
    columns = list(zip_longest(titles, map(str.strip, row.cells), fillvalue=""))
    has_spanning_title = any(
        title and name and next_name and not next_title for (title, name), (next_title, next_name) in pairwise(columns)
    )
    if not has_spanning_title:
        if sum(map(column_names.hints_at_header, row.cells)) >= 2 or column_names.paired_columns(row.cells):
            notes.append(f"Row {row.line} looks like a second header, but was read as data. If it is one, delete it.")
        return titles, index
    notes.append(f"Rows {rows[index - 1].line} and {row.line} were read as one header.")
    joined = []
    above = ""
    for title, name in columns:
        # A title spans the named columns after it, up to the next title or gap.
        if title or not name:
            above = title
        joined.append(f"{above} {name}".strip() if name != above else name)
    return tuple(joined), index + 1


def first_full_row(rows: Sequence[Row], width: int) -> int:
    """The index of the first row that is more than a title."""
    wide_enough = width - 1 if width > 3 else width
    return next((index for index, row in enumerate(rows[:_DEEPEST]) if row.filled >= wide_enough), 0)


def might_be_header(row: Row, below: Sequence[Row]) -> bool:
    """Short names above sentences: it could as well be a pair of single words."""
    cells = [cell for cell in row.cells if cell.strip()]
    return all(_could_be_name(cell) and len(cell.split()) <= 2 for cell in cells) and _is_prose(below)


def _could_be_name(cell: str) -> bool:
    ends_as_sentence = cell.rstrip().endswith((".", "?", "!")) and len(cell.split()) > 2
    return len(cell) <= 80 and not ends_as_sentence and number(cell) is None


def _is_prose(rows: Sequence[Row]) -> bool:
    return bool(rows) and median(max(len(cell.split()) for cell in row.cells) for row in rows) >= 3


def _stands_out(row: Row, below: Sequence[Row]) -> bool:
    """Whether the row differs from those below as a header does: words above numbers, or short names above prose."""
    filled = {column: cell for column, cell in enumerate(row.cells) if cell.strip()}
    if not all(map(_could_be_name, filled.values())):
        return False
    short = all(len(cell.split()) <= 3 for cell in filled.values())
    hinted = sum(map(column_names.hints_at_header, filled.values()))
    for column, cell in filled.items():
        values = [other.cells[column] for other in below if column < len(other.cells) and other.cells[column].strip()]
        above_numbers = values and sum(number(value) is not None for value in values) >= 0.7 * len(values)
        is_missing_value = column_names.squeezed(cell) in ("", "na", "nan", "none", "null")
        if above_numbers and not is_missing_value and (short or hinted):
            return True
    if not short:
        return False
    if column_names.paired_columns(row.cells) and (_is_prose(below) or hinted):
        return True
    return _is_prose(below) and (2 * hinted > len(filled) or any(map(column_names.is_known, filled.values())))
