"""Any supported file as named columns and rows of text. Every command and page reads through this."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from synwmd_core.errors import InputError
from synwmd_core.files.tables import column_names, headers
from synwmd_core.files.tables.cells import Row, excerpt, number
from synwmd_core.files.tables.decoding import Text
from synwmd_core.files.tables.delimited import Dialect, Shape, find_dialect, split_rows
from synwmd_core.files.tables.json_rows import JsonRows, looks_like_json
from synwmd_core.files.tables.sources import MAX_COLUMNS, Origin, Source, source_of
from synwmd_core.files.tables.workbooks import Sheet, is_workbook

SAMPLE_ROWS = 200

Rows = Callable[[], Iterator[Row]]


@dataclass(frozen=True)
class Table:
    """Opening it read the file once; ``rows()`` reads it again, so that memory does not grow with the file."""

    name: str
    columns: tuple[str, ...]
    """Distinct. A column without a name is ``column1``, ``column2``, … by its place."""
    has_header: bool
    count: int
    sample: tuple[Row, ...]
    """The first rows."""
    rows: Rows
    """Every row with content, each with one cell for each column."""
    notes: tuple[str, ...] = ()
    """What was skipped or guessed. Show these to the user."""
    dialect: Dialect | None = None
    """Only for text with separators."""
    sheets: tuple[str, ...] = ()
    """Only for a workbook; the one that was read comes first."""

    def column(self, reference: str) -> int:
        """The index of the column with this name, in any case, or with this number from 1."""
        for spelling in (str, str.casefold, column_names.squeezed):
            wanted = spelling(reference.strip())
            found = [index for index, name in enumerate(self.columns) if wanted and spelling(name) == wanted]
            if len(found) == 1:
                return found[0]
        if reference.isdecimal() and len(reference) < 6 and 1 <= int(reference) <= len(self.columns):
            return int(reference) - 1
        raise InputError(
            f"{self.name} has no column {excerpt(reference)}. Give one of these by name or number: {self.listing()}."
        )

    def listing(self, among: Sequence[int] = ()) -> str:
        """The columns for a message; without a header, by their first cell."""
        shown = self.columns if self.has_header or not self.sample else self.sample[0].cells
        indices = among or range(len(self.columns))
        listed = ", ".join(f"{index + 1} {excerpt(shown[index], 24)}" for index in indices[:12])
        return listed + (", …" if len(indices) > 12 else "")

    def values(self, column: int) -> list[str]:
        """The column's cells in the sample, without the empty ones."""
        rows = [row for row in self.sample if not row.problem] or self.sample
        return [cell for row in rows if (cell := row.cells[column].strip())]

    def is_numeric(self, column: int) -> bool:
        values = self.values(column)
        return sum(number(value) is not None for value in values) > len(values) / 2

    def text_columns(self) -> list[int]:
        """The columns that look like sentences: mostly filled, mostly with several words."""
        sound = sum(not row.problem for row in self.sample) or len(self.sample)
        return [
            column
            for column in range(len(self.columns))
            if (values := self.values(column))
            and 2 * len(values) >= sound
            and 2 * sum(map(_is_phrase, values)) >= len(values)
        ]


class UnclearColumns(InputError):
    """The user has to choose; a page can show ``table.sample`` for that."""

    def __init__(self, cause: str, remedy: str, table: Table) -> None:
        super().__init__(f"{cause} {remedy}")
        self.cause = cause
        self.table = table


def _is_phrase(value: str) -> bool:
    words = [word for word in value[:200].split() if any(map(str.isalpha, word))]
    # Chinese and Japanese put no spaces between words.
    return len(words) > 1 or sum(character >= "\u3040" for character in value[:20]) > 3


def open_table(
    origin: Origin,
    header: bool | None = None,
    sheet: str | None = None,
    wanted: Sequence[str] = (),
    encoding: str | None = None,
) -> Table:
    """Read CSV, TSV, .xlsx, JSON or JSON Lines, told apart by content.

    ``header`` overrides the guess whether there is one. ``wanted`` are names that the user expects in it.
    """
    source = source_of(origin, encoding)
    if is_workbook(source):
        book = Sheet(source, sheet, wanted)
        return replace(
            _assemble(source, book.rows, header, wanted, lambda: book.notes),
            sheets=tuple(dict.fromkeys((book.name, *book.names))),
        )
    text = Text(source)
    if sheet is not None:
        raise InputError(f"{source.name} is not a workbook, so it has no sheets. Leave out --sheet.")
    if looks_like_json(text):
        return _json_table(text, header, wanted)
    text.check_line_count()
    return delimited_table(text, find_dialect(text, wanted), header, wanted)


def delimited_table(text: Text, dialect: Dialect, header: bool | None, wanted: Sequence[str] = ()) -> Table:
    guesses: list[str] = []
    return _assemble(
        text.source,
        lambda: split_rows(text.lines(), dialect, guesses),
        header,
        wanted,
        lambda: text.notes + guesses,
        dialect,
    )


def _json_table(text: Text, header: bool | None, wanted: Sequence[str]) -> Table:
    records = JsonRows(text)
    for count, _ in enumerate(records.rows()):
        if count > text.source.limits.rows:
            raise text.source.too_many_rows()
    if not records.keys:
        return _assemble(text.source, records.rows, header, wanted, lambda: text.notes)

    def rows() -> Iterator[Row]:
        yield Row(0, tuple(records.keys))
        yield from records.rows()

    return _assemble(text.source, rows, 0, wanted, lambda: text.notes)


def _assemble(
    source: Source,
    raw_rows: Rows,
    header: bool | int | None,
    wanted: Sequence[str],
    notes_so_far: Callable[[], list[str]],
    dialect: Dialect | None = None,
) -> Table:
    """``header`` is the user's choice, or the header's index where the format fixes it."""
    start = list(islice(raw_rows(), SAMPLE_ROWS))
    if not start:
        raise InputError(f"{source.name} is empty. Give a file with at least one row.")
    position, notes = _place_header(start, header, wanted)
    titles = () if position is None else tuple(cell.strip() for cell in start[position].cells)
    skipped = 0 if position is None else position + 1
    count, used = 0, {column for column, title in enumerate(titles) if title}
    for row in islice(raw_rows(), skipped, None):
        count += 1
        if count > source.limits.rows:
            raise source.too_many_rows()
        if not used.issuperset(range(len(row.cells))):
            used.update(column for column, cell in enumerate(row.cells) if cell.strip())
    if len(used) > MAX_COLUMNS:
        raise InputError(f"{source.name} has over {MAX_COLUMNS:,} columns. Keep only those that you need.")
    kept = sorted(used)
    shape = Shape.of(titles, start, dialect) if dialect else None

    def rows() -> Iterator[Row]:
        for row in islice(raw_rows(), skipped, None):
            cells = row.cells + ("",) * (kept[-1] + 1 - len(row.cells))
            problem, missing = (shape.problem(row), shape.missing(row)) if shape else (row.problem, 0)
            if len(titles) > 1 and row.cells == start[skipped - 1].cells:
                problem = f"Row {row.line} repeats the header. Delete it."
            yield Row(row.line, tuple(cells[column] for column in kept), problem, missing)

    return Table(
        source.name,
        distinct_names([titles[column] if column < len(titles) else "" for column in kept]),
        position is not None,
        count,
        tuple(islice(rows(), SAMPLE_ROWS)),
        rows,
        (*notes_so_far(), *notes),
        dialect,
    )


def _place_header(start: list[Row], header: bool | int | None, wanted: Sequence[str]) -> tuple[int | None, list[str]]:
    if header is False:
        return None, []
    if header is not None and header is not True:
        return header, []
    widths = Counter(row.filled for row in start)
    width = max(widths, key=lambda filled: (widths[filled] * min(filled, 2) ** 2, filled))
    position = headers.find_header(start, width, wanted)
    if position is None and header:
        position = headers.first_full_row(start, width)
    if position:
        first = excerpt(" ".join(start[0].cells).strip())
        rows = "the row" if position == 1 else f"the {position} rows"
        return position, [f"Skipped {rows} above the header, starting {first}."]
    if position == 0 and not header and not headers.has_known_name(start[0].cells, wanted):
        return 0, [f"Row {start[0].line} was read as the header. If it is data, add --no-header."]
    if position is None and width > 1 and headers.might_be_header(start[0], start[1:]):
        return None, [f"Row {start[0].line} was read as data. If it names the columns, add --header."]
    return position, []


def distinct_names(titles: Sequence[str]) -> tuple[str, ...]:
    found: dict[str, None] = {}
    for place, title in enumerate(titles, start=1):
        name = title or f"column{place}"
        while name in found or (name != title and name in titles):
            name += f"_{place}"
        found[name] = None
    return tuple(found)
