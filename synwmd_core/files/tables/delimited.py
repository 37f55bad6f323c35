"""Rows of a text file with separators.

The ``csv`` module cannot do this: one unbalanced quote makes it swallow the rows that follow. Here a line with
quotes has several readings, and the one with the table's number of cells wins.
"""

import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice

from synwmd_core.errors import InputError
from synwmd_core.files.tables.cells import Row, unguarded
from synwmd_core.files.tables.decoding import Text
from synwmd_core.files.tables.headers import is_plainly_header
from synwmd_core.files.tables.sources import MAX_ROW_CHARACTERS

NO_SEPARATOR = "\uffff"
_SEPARATORS = "\t;|,"
_SEPARATOR_NAMES = {"\t": "tab", ",": "comma", ";": "semicolon"}
_SAMPLE_LINES = 300
_QUOTING_SAMPLE_LINES = 5_000
_MAX_CELLS = 16_384
"""A spreadsheet pads its rows to at most this."""
_MAX_LINES_IN_ROW = 1_000
_DECLARATION = re.compile(r'"?sep=(.)"?[,;\t]*\s*', re.IGNORECASE)
_FENCE = re.compile(r"```\w*\s*")
_STILL_OPEN = re.compile(r'(?:[^"]++|"")*+')
_WRAPPED = re.compile(r'(?<![^\t\r\n])"((?:[^"]++|"")*+)"(?![^\t\r\n])')

Line = tuple[int, str]


@dataclass(frozen=True)
class Dialect:
    separator: str
    width: int = 0
    """The number of cells in a row; 0 while unknown."""
    literal_quotes: bool = False
    """Whether quotes are part of the text, as in the STS files, unless the row then has the wrong width."""
    padded: bool = False
    """Whether a space follows every separator."""


@dataclass(frozen=True)
class Shape:
    """How many cells a row should have. One with more has probably been split at a separator in its text."""

    dialect: Dialect
    width: int
    named: int
    """The width without the nameless columns at the header's end."""
    usual: int

    @staticmethod
    def of(titles: Sequence[str], rows: Sequence[Row], dialect: Dialect) -> "Shape":
        width = len(titles) or dialect.width
        named = max((place for place, title in enumerate(titles, start=1) if title), default=width)
        return Shape(dialect, width, named, Counter(len(row.cells) for row in rows).most_common(1)[0][0])

    def missing(self, row: Row) -> int:
        return max(0, self.named - len(row.cells))

    def problem(self, row: Row) -> str:
        if len(row.cells) <= self.width:
            return ""
        # An empty last cell can hide the shift, but the space after a comma in running text gives it away.
        shifted = len(row.cells) > self.usual and any(cell[:1] == " " and cell.strip() for cell in row.cells[1:])
        if not shifted and not any(map(str.strip, row.cells[self.named :])):
            return ""
        separator = _SEPARATOR_NAMES.get(self.dialect.separator, self.dialect.separator)
        return (
            f"Row {row.line} has {len(row.cells)} cells where the table has {self.width}. Put quotes round any cell "
            f"with a {separator} in it."
        )


def find_dialect(text: Text, wanted: Sequence[str] = ()) -> Dialect:
    lines = list(islice(text.lines(), _QUOTING_SAMPLE_LINES))
    declared = _DECLARATION.fullmatch(lines[0][1]) if lines else None
    separators = declared[1] if declared and declared[1] != '"' else _SEPARATORS
    fits = [_fit(lines[:_SAMPLE_LINES], separator, wanted) for separator in separators]
    merit, dialect = max(fits, key=lambda fit: fit[0])
    if merit < 0.25:
        return Dialect(NO_SEPARATOR, 1, text.source.suffix not in (".csv", ".tsv"))
    return replace(dialect, literal_quotes=dialect.separator == "\t" and _has_literal_quotes(lines))


def _fit(lines: list[Line], separator: str, wanted: Sequence[str]) -> tuple[float, Dialect]:
    """How well the separator explains the lines: up to 1 for even rows, and more if it reveals a header."""
    rows = [row.cells for row in split_rows(lines, Dialect(separator))]
    split = [cells for cells in rows if len(cells) > 1]
    if not split:
        return 0, Dialect(separator)
    width, count = Counter(map(len, split)).most_common(1)[0]
    header = max((cells for cells in split[:30] if is_plainly_header(cells, wanted)), key=len, default=None)
    with_separator = [line.rstrip() for _, line in lines if separator in line.rstrip()[:-1]]
    total = sum(line[:-1].count(separator) for line in with_separator)
    # In prose a space follows a comma; between cells it rarely does.
    spaced = sum(line.count(f"{separator} ") for line in with_separator) / max(total, 1)
    merit = (count + len(split)) / 2 / len(rows) * (1 if separator == "\t" else 0.98 - 0.6 * spaced)
    if header:
        merit, width = merit + len(header), len(header)
    padded = all(cell.startswith(" ") for cell in header[1:]) if header else False
    return merit, Dialect(separator, width, padded=padded or (spaced == 1 and separator != "\t"))


def _has_literal_quotes(lines: list[Line]) -> bool:
    """A program that quotes cells would have quoted every cell with a quote in it, and doubled that quote."""
    sample = "".join(line for _, line in lines)
    wrapped = _WRAPPED.findall(sample)
    # The sample may end inside a quoted cell, which accounts for one stray quote.
    strays = _WRAPPED.sub("", sample).count('"') - (len(lines) == _QUOTING_SAMPLE_LINES)
    return strays > 0 and not any('""' in inside for inside in wrapped) and len(wrapped) < len(lines) / 2


def split_rows(lines: Iterable[Line], dialect: Dialect, notes: list[str] | None = None) -> Iterator[Row]:
    """Every row with content. Guesses about quotes are added to ``notes``."""
    ahead = _Lookahead(lines)
    fenced = False
    cells: list[str]
    while first := ahead.peek(0):
        number, line = first
        used = 1
        if len(line) > _MAX_CELLS and line.count(dialect.separator) > _MAX_CELLS:
            raise InputError(f"Line {number} has over {_MAX_CELLS:,} cells. Put each row on a line of its own.")
        if number == 1 and _FENCE.fullmatch(line):
            fenced, cells = True, []
        elif (number == 1 and _DECLARATION.fullmatch(line)) or (fenced and line.strip() == "```"):
            cells = []
        elif '"' in line:
            cells, used = _best_reading(ahead, dialect, notes)
        else:
            cells = _literal(line, dialect)
        ahead.drop(used)
        if any(map(str.strip, cells)):
            if "'" in line or used > 1:
                cells = cells if dialect.literal_quotes else [unguarded(cell) for cell in cells]
            yield Row(number, tuple(cells))


class _Lookahead:
    def __init__(self, lines: Iterable[Line]) -> None:
        self._lines = iter(lines)
        self._waiting: deque[Line] = deque()

    def peek(self, offset: int) -> Line | None:
        while len(self._waiting) <= offset:
            if (line := next(self._lines, None)) is None:
                return None
            self._waiting.append(line)
        return self._waiting[offset]

    def take(self, count: int) -> list[Line]:
        return list(islice(self._waiting, count))

    def drop(self, count: int) -> None:
        for _ in range(count):
            self._waiting.popleft()


def _literal(line: str, dialect: Dialect) -> list[str]:
    cells = line.rstrip("\r\n").split(dialect.separator)
    return [cell.removeprefix(" ") for cell in cells] if dialect.padded else cells


def _best_reading(ahead: _Lookahead, dialect: Dialect, notes: list[str] | None) -> tuple[list[str], int]:
    """The next row's cells, and the number of lines that it takes."""
    number, line = ahead.take(1)[0]
    literal = _literal(line, dialect)
    if dialect.literal_quotes and len(literal) >= dialect.width:
        return literal, 1
    cells, used = _quoted(ahead, dialect, across_lines=True)
    if used > 1:
        lines = [text for _, text in ahead.take(used) if text.strip()]
        if _are_whole_rows(lines, dialect):
            if notes is not None and not notes:
                notes.append(
                    f"The quote that opens in line {number} was read as part of the text, since that line and "
                    "the next are whole rows."
                )
        elif len(cells) == dialect.width or len(literal) != dialect.width:
            return cells, used
        cells, _ = _quoted(ahead, dialect, across_lines=False)
    if len(cells) == dialect.width or not dialect.width:
        return cells, 1
    if len(cells) < dialect.width:
        # Two stray quotes can enclose a separator; but a row may also just leave out its last cell.
        prose = dialect.separator != "\t" and any(f"{dialect.separator} " in cell for cell in cells)
        return literal if len(literal) == dialect.width and not prose else cells, 1
    loose, _ = _quoted(ahead, dialect, across_lines=False, loose=True)
    return loose if len(loose) == dialect.width else cells, 1


def _are_whole_rows(lines: list[str], dialect: Dialect) -> bool:
    """Whether lines that two stray quotes would join each have a row's separators, not counting those of prose."""
    separator = dialect.separator
    cell = r'"(?:[^"]++|"")*+"'
    if re.fullmatch(rf"{cell}(?:{re.escape(separator)}{cell})+[\r\n]*", "".join(lines)):
        # Quotes round every cell are no accident. Our own exports rely on this.
        return False
    counts = [
        line.count(separator) - (0 if separator == "\t" or dialect.padded else line.count(f"{separator} "))
        for line in lines
    ]
    return dialect.width > 1 and all(count >= dialect.width - 1 for count in counts)


@cache
def _quoted_cell(separator: str, loose: bool) -> re.Pattern[str]:
    """``loose`` allows quotes inside that were not doubled."""
    inside = r".{0,20000}?" if loose else r'(?:[^"]++|"")*+'
    # Then a separator with a space after it is still within the text.
    follower = re.escape(separator) + "(?! )" * loose
    return re.compile(rf' *+"({inside})" *+(?={follower}|[\r\n]*\Z)', re.DOTALL)


def _quoted(ahead: _Lookahead, dialect: Dialect, across_lines: bool, loose: bool = False) -> tuple[list[str], int]:
    """Cells in well-formed quotes lose them; any other quote is text."""
    pattern, separator = _quoted_cell(dialect.separator, loose), dialect.separator
    text, used, start = ahead.take(1)[0][1], 1, 0
    if loose and text.count('"') > 200:
        return [], 1
    cells = []
    while True:
        match = pattern.match(text, start)
        if not match and across_lines and (more := _continuation(text, start, ahead, used)):
            joined = text + "".join(more)
            if match := pattern.match(joined, start):
                text, used = joined, used + len(more)
        if match:
            cell = match[1].replace('""', '"')
            cells.append(cell.replace('\\"', '"') if loose else cell)
            end = match.end() if text.startswith(separator, match.end()) else -1
        else:
            end = text.find(separator, start)
            cell = text[start:].rstrip("\r\n") if end < 0 else text[start:end]
            cells.append(cell.removeprefix(" ") if dialect.padded else cell)
        if end < 0:
            return cells, used
        start = end + 1


def _continuation(text: str, start: int, ahead: _Lookahead, used: int) -> list[str]:
    """If the cell at ``start`` opens a quote and leaves it open: the further lines up to the next single quote."""
    opening = start + text.startswith(' "', start)
    if not text.startswith('"', opening) or not _STILL_OPEN.fullmatch(text, opening + 1):
        return []
    more: list[str] = []
    size = len(text)
    while used + len(more) < _MAX_LINES_IN_ROW and size < MAX_ROW_CHARACTERS:
        if (line := ahead.peek(used + len(more))) is None:
            break
        more.append(line[1])
        size += len(line[1])
        if not _STILL_OPEN.fullmatch(line[1]):
            return more
    return []
