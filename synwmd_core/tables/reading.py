"""Any supported file as named columns and rows of text. Every command and page reads through this."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Literal

from synwmd_core.errors import InputError
from synwmd_core.tables import column_names, headers
from synwmd_core.tables.cells import LeftOut, Row, excerpt, is_phrase, number, texts_in
from synwmd_core.tables.decoding import Text
from synwmd_core.tables.delimited import NO_SEPARATOR, Dialect, find_dialect, split_rows
from synwmd_core.tables.json_rows import json_records, looks_like_json
from synwmd_core.tables.parquet import is_parquet, parquet_records
from synwmd_core.tables.records import RecordRows, Records
from synwmd_core.tables.sheet_choice import possible_sheets
from synwmd_core.tables.shifts import Shape
from synwmd_core.tables.sources import MAX_COLUMNS, Origin, Source, source_of
from synwmd_core.tables.translations import segments
from synwmd_core.tables.translations.reading import holds_translations, read_translations
from synwmd_core.tables.workbooks import Workbook, is_workbook

SAMPLE_ROWS = 200

Rows = Callable[[], Iterator[Row]]
_Header = bool | Literal["first row"] | None
"""Whether the user says that there is a header; None to guess; or "first row" where the format fixes it."""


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
    nested: Mapping[int, int] = field(default_factory=dict)
    """For each column with a dotted name, the column of the object that holds it."""
    text: Text | None = None
    """Only for text with separators."""
    parquet: Source | None = None
    """Only for Parquet. Then there is a row for each of the file's, even for an empty one."""
    languages: tuple[str, ...] = ()
    """Only for a translator's file: the codes of its source and its target. One that it does not state is empty."""

    def column(self, reference: str) -> int:
        """The index of the column with this name, in any case, or with this number from 1."""
        for spelling in (str, str.casefold, column_names.squeezed, column_names.innermost):
            wanted = spelling(reference.strip())
            found = [index for index, name in enumerate(self.columns) if wanted and spelling(name) == wanted]
            if len(found) == 1:
                return found[0]
        if reference.isdecimal() and len(reference) < 6 and 1 <= int(reference) <= len(self.columns):
            return int(reference) - 1
        raise InputError(
            f"{self.name} has no column {excerpt(reference)}. Give one of these by name or number: {self.listing()}."
        )

    def without_nested(self) -> "Table":
        width = len(self.columns) - len(self.nested)

        def cut(rows: Iterable[Row]) -> Iterator[Row]:
            return (row._replace(cells=row.cells[:width]) for row in rows)

        sample = tuple(cut(self.sample))
        return replace(self, columns=self.columns[:width], sample=sample, rows=lambda: cut(self.rows()), nested={})

    def listing(self, among: Sequence[int] = ()) -> str:
        """The columns for a message; without a header, by their first cell."""
        shown = self.columns if self.has_header or not self.sample else self.sample[0].cells
        indices = among or range(len(self.columns))
        listed = ", ".join(f"{index + 1} {excerpt(shown[index], 24)}" for index in indices[:12])
        return listed + (", …" if len(indices) > 12 else "")

    def values(self, column: int) -> list[str]:
        """The column's cells in the sample, without the empty ones and the objects."""
        rows = [row for row in self.sample if not row.problem] or self.sample
        cells = [row.cells[column] for row in rows]
        return [cell.strip() for cell in cells if cell.strip() and texts_in(cell)]

    def is_numeric(self, column: int) -> bool:
        values = self.values(column)
        return sum(number(value) is not None for value in values) > len(values) / 2

    def text_columns(self) -> list[int]:
        """The columns that look like sentences: mostly filled, mostly with several words."""
        sound = sum(not row.problem for row in self.sample) or len(self.sample)
        found = []
        for column in range(len(self.columns)):
            values = self.values(column)
            is_mostly_filled = bool(values) and 2 * len(values) >= sound
            if is_mostly_filled and 2 * sum(map(is_phrase, values)) >= len(values):
                found.append(column)
        return found

    def is_running_text(self) -> bool:
        """Whether its separators are only the commas or semicolons of sentences, one a line."""
        if self.text is None or self.dialect is None or not self.dialect.is_punctuation_in(self.text.start):
            return False
        is_headed = self.has_header and len(self.columns) > 1 and self.columns[1] != "column2"
        has_numbers = any(
            self.is_numeric(column) and 2 * len(self.values(column)) > len(self.sample)
            for column in range(len(self.columns))
        )
        return not is_headed and not (has_numbers and self.dialect.width > 2)


class UnclearColumns(InputError):
    """The user has to choose; a page can show ``table.sample`` for that."""

    def __init__(self, cause: str, remedy: str, table: Table) -> None:
        super().__init__(f"{cause} {remedy}")
        self.cause = cause
        self.table = table


class UnclearSheet(InputError):
    """The user has to choose one of ``sheets``, which are all that hold anything, in the workbook's order."""

    def __init__(self, cause: str, sheets: tuple[str, ...]) -> None:
        super().__init__(f"{cause} Choose one with --sheet.")
        self.cause = cause
        self.sheets = sheets


def is_binary_table(source: Source) -> bool:
    return is_workbook(source) or is_parquet(source)


def open_table(
    origin: Origin,
    header: bool | None = None,
    sheet: str | None = None,
    wanted: Sequence[str] = (),
    encoding: str | None = None,
    texts: int = 2,
    language: str | None = None,
) -> Table:
    """Read CSV, TSV, .xlsx, Parquet, JSON, JSON Lines, XLIFF, TMX or PO, told apart by content.

    ``header`` overrides the guess whether there is one. ``wanted`` are names that the user expects in it.
    ``texts`` is how many texts a row needs. Raises UnclearSheet if several sheets have such rows and none is named.
    ``language`` is the user's setting, which picks its pair from a translator's file that has several.
    """
    source = source_of(origin, encoding)
    if sheet is None:
        sheet = source.sheet
    if is_workbook(source):
        return _sheet_table(source, header=header, sheet=sheet, wanted=wanted, texts=texts)
    if sheet is not None:
        raise InputError(f"{source.name} is not a workbook, so it has no sheets. Leave out --sheet.")
    if is_parquet(source):
        return _record_table(source, lambda: parquet_records(source), header=header, wanted=wanted, notes=[])
    text = Text(source)
    if looks_like_json(text):
        return _record_table(source, json_records(text), header=header, wanted=wanted, notes=text.notes)
    if holds_translations(text):
        return _translation_table(text, language, wanted)
    text.check_line_count()
    return delimited_table(text, find_dialect(text, wanted), header, wanted)


def _translation_table(text: Text, language: str | None, wanted: Sequence[str]) -> Table:
    if language and list(wanted[:2]) == ["target", "source"]:
        # The setting names the languages in the order of the user's columns.
        language = ",".join(reversed(language.split(",")))
    found = read_translations(text, language)

    def rows() -> Iterator[Row]:
        yield Row(0, segments.COLUMNS)
        yield from (segment.row(number) for number, segment in enumerate(found.segments, start=1))

    table = _assemble(text.source, rows, header="first row", wanted=(), earlier_notes=found.notes)
    return replace(table, languages=found.languages)


def _sheet_table(source: Source, header: bool | None, sheet: str | None, wanted: Sequence[str], texts: int) -> Table:
    book = Workbook(source, sheet)
    possible = possible_sheets(book.starts, wanted, texts) if sheet is None else [sheet]
    if len(possible) > 1:
        sizes = ", ".join(
            f"{excerpt(name)} ({size:,} {'row' if size == 1 else 'rows'})"
            for name, size in book.sizes(possible).items()
        )
        raise UnclearSheet(f"{source.name} has several sheets that could be meant: {sizes}.", tuple(book.starts))
    [name] = possible
    others = [other for other in book.starts if other != name]
    notes = []
    if sheet is None and others:
        unread = ", ".join(map(excerpt, others))
        notes.append(f"Only the sheet {excerpt(name)} was read, not {unread}. Choose one with --sheet.")
    table = _assemble(source, lambda: book.rows(name), header=header, wanted=wanted, earlier_notes=notes)
    return replace(table, sheets=(name, *others))


def delimited_table(text: Text, dialect: Dialect, header: bool | None, wanted: Sequence[str] = ()) -> Table:
    table = _assemble(
        text.source,
        lambda: split_rows(text.lines(), dialect),
        header=header,
        wanted=wanted,
        earlier_notes=text.notes,
        dialect=dialect,
    )
    return replace(table, text=text)


def lines_table(text: Text, header: bool | None = None) -> Table:
    """One column. Only a spreadsheet's export can have quotes to remove, or a header without saying so."""
    from_spreadsheet = text.source.suffix in (".csv", ".tsv")
    dialect = Dialect(NO_SEPARATOR, width=1, literal_quotes=not from_spreadsheet)
    return delimited_table(text, dialect, header if from_spreadsheet else bool(header))


def _record_table(
    source: Source, records: Records, header: bool | None, wanted: Sequence[str], notes: list[str]
) -> Table:
    found = RecordRows(source, records, wanted)
    parquet = source if is_parquet(source) else None
    table = _assemble(
        source,
        lambda: found.rows(with_empty=bool(parquet)),
        header="first row" if found.names else header,
        wanted=wanted,
        earlier_notes=notes,
    )
    places = {name: place for place, name in enumerate(table.columns)}
    nested = {places[name]: places[key] for name, key in found.nested.items() if name in places and key in places}
    return replace(table, nested=nested, parquet=parquet)


def _assemble(
    source: Source,
    raw_rows: Rows,
    header: _Header,
    wanted: Sequence[str],
    earlier_notes: Sequence[str],
    dialect: Dialect | None = None,
) -> Table:
    """Find the header, check every row once, and make the table of the columns that hold anything."""
    start = list(islice(raw_rows(), SAMPLE_ROWS))
    if not start:
        raise InputError(f"{source.name} is empty. Give a file with at least one row.")
    position, notes = _place_header(start, header, wanted)
    titles: tuple[str, ...] = ()
    skipped = 0
    if position is not None:
        titles = tuple(cell.strip() for cell in start[position].cells)
        skipped = position + 1
        # The keys of records stand on line 0, and have no second row.
        if start[position].line:
            titles, skipped = headers.with_second_row(titles, start, skipped, notes)
    shape = Shape.of(titles, start[skipped:], dialect) if dialect else None

    def checked_rows() -> Iterator[Row]:
        for row in islice(raw_rows(), skipped, None):
            if len(titles) > 1 and row.cells == start[skipped - 1].cells:
                row = row._replace(problem=f"Row {row.line} repeats the header. Delete it.")
            yield shape.checked(row) if shape else row

    used = {column for column, title in enumerate(titles) if title}
    suspect = LeftOut()
    count = short_rows = 0
    for count, row in enumerate(checked_rows(), start=1):
        if count > source.limits.rows:
            raise source.too_many_rows()
        if not used.issuperset(range(len(row.cells))):
            used.update(column for column, cell in enumerate(row.cells) if cell.strip())
        if row.warning and not row.problem:
            suspect.add(row.line, row.warning)
        if row.missing:
            short_rows += 1
    if count > 1 and row.missing and short_rows == 1 and not row.problem:
        suspect.add(row.line, f"Row {row.line}, the last, has fewer cells than the others. Is the file cut off?")
    if len(used) > MAX_COLUMNS:
        raise InputError(f"{source.name} has over {MAX_COLUMNS:,} columns. Keep only those that you need.")
    kept = sorted(used)

    def rows() -> Iterator[Row]:
        for row in checked_rows():
            cells = row.cells + ("",) * (kept[-1] + 1 - len(row.cells))
            yield row._replace(cells=tuple(cells[column] for column in kept))

    return Table(
        name=source.name,
        columns=distinct_names([titles[column] if column < len(titles) else "" for column in kept]),
        has_header=position is not None,
        count=count,
        sample=tuple(islice(rows(), SAMPLE_ROWS)),
        rows=rows,
        notes=(*earlier_notes, *notes, *suspect.notes(source.name, "perhaps misread")),
        dialect=dialect,
    )


def _place_header(start: list[Row], header: _Header, wanted: Sequence[str]) -> tuple[int | None, list[str]]:
    """The header's index among these first rows, or None; and notes on what was guessed."""
    if header is False:
        return None, []
    if header == "first row":
        return 0, []
    width = _usual_width(start)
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


def _usual_width(rows: Sequence[Row]) -> int:
    """The commonest number of filled cells. A row of several counts as four rows of one, which are often titles."""
    counts = Counter(row.filled for row in rows)

    def votes(width: int) -> int:
        weight = min(width, 2) ** 2
        return counts[width] * weight

    return max(counts, key=lambda width: (votes(width), width))


def distinct_names(titles: Sequence[str]) -> tuple[str, ...]:
    """An empty title becomes ``columnPLACE``, and a repeated one ``TITLE_PLACE``."""
    found: dict[str, None] = {}
    for place, title in enumerate(titles, start=1):
        name = title or f"column{place}"
        while name in found or (name != title and name in titles):
            name += f"_{place}"
        found[name] = None
    return tuple(found)
