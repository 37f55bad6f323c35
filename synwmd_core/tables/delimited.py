"""Rows of a text file with separators: CleverCSV finds the dialect, and the ``csv`` module splits the rows."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice

from clevercsv.consistency import ConsistencyDetector
from clevercsv.dialect import SimpleDialect

from synwmd_core.errors import InputError
from synwmd_core.tables.cells import Row, unguarded
from synwmd_core.tables.decoding import Text
from synwmd_core.tables.headers import is_plainly_header
from synwmd_core.tables.sources import MAX_ROW_CHARACTERS

NO_SEPARATOR = "\uffff"
_SEPARATORS = "\t;|,"
_SAMPLE_LINES = 300
_SAMPLE_CHARACTERS = 50_000
_MAX_CELLS = 16_384
"""A spreadsheet pads its rows to at most this."""
_DECLARATION = re.compile(r'"?sep=([^"])"?[,;\t]*+\s*', re.IGNORECASE)
_ESCAPED_QUOTE = re.compile(r'\\"(?![,;|\t\r\n])')
_FENCE = re.compile(r"```\w*\s*")

csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_CHARACTERS))

Line = tuple[int, str]


@dataclass(frozen=True)
class Dialect:
    separator: str
    width: int = 0
    """The number of cells in a row; 0 while unknown."""
    literal_quotes: bool = False
    """Whether quotes are part of the text, as in the STS files, unless the row then has the wrong width."""
    backslashes: bool = False
    """Whether a backslash escapes a quote."""
    padded: bool = False
    """Whether a space follows every separator."""

    def bare_separators(self, text: str) -> int:
        """Those that running text would not explain, as it does in "Well, yes" and "1,200"."""
        if self.separator == "\t" or self.padded:
            return text.count(self.separator)
        mark = re.escape(self.separator)
        return len(re.findall(rf"(?<!\d){mark}(?! )|{mark}(?![ \d])", text))

    def is_punctuation_in(self, text: str) -> bool:
        """Whether running text explains the separators of most lines. It has none after a sentence's end."""
        if self.separator not in ",;":
            return False
        unpadded, between = Dialect(self.separator), re.compile(rf'[.?!]{self.separator}|"{self.separator} "')
        lines = [line for line in text.splitlines() if self.separator in line]
        return 2 * sum(bool(unpadded.bare_separators(line) or between.search(line)) for line in lines) < len(lines)


def find_dialect(text: Text, wanted: Sequence[str] = ()) -> Dialect:
    lines = list(islice(text.lines(), _SAMPLE_LINES))
    sample = "".join(line for _, line in lines)[:_SAMPLE_CHARACTERS]
    declared = _DECLARATION.fullmatch(lines[0][1]) if lines else None
    separators = declared[1] if declared else _SEPARATORS
    rows = {separator: [row.cells for row in split_rows(lines, Dialect(separator))] for separator in separators}
    headers = {
        separator: cells
        for separator, split in rows.items()
        for cells in sorted(split[:30], key=len)
        if len(cells) > 1 and is_plainly_header(cells, wanted)
    }
    # Left alone, CleverCSV splits at the commas of running text, or at those of a list in a cell. So a header that
    # we know settles the separator. Without one, it must split a fair part of the rows.
    splitting = [mark for mark, split in rows.items() if 4 * sum(len(cells) > 1 for cells in split) >= len(split) > 0]
    outside_prose = [mark for mark in splitting if 2 * Dialect(mark).bare_separators(sample) >= len(rows[mark])]
    candidates = [
        SimpleDialect(separator, *quoting)
        for separator in sorted(headers, key=lambda mark: len(headers[mark]))[-1:] or outside_prose or splitting
        for quoting in [('"', ""), ("", ""), ('"', "\\")][: 2 + bool(_ESCAPED_QUOTE.search(sample))]
    ]
    if not candidates:
        return Dialect(NO_SEPARATOR, 1, text.source.suffix not in (".csv", ".tsv"))
    # CleverCSV's time grows with the square of a word's length.
    shortened = re.sub(r"(\w{40})\w+", r"\1", sample.replace("\0", ""))
    scores = ConsistencyDetector().compute_consistency_scores(shortened, candidates)
    best = max(candidates, key=lambda candidate: scores[candidate].Q or 0)
    separator, header = best.delimiter, headers.get(best.delimiter, ())
    widths = Counter(len(cells) for cells in rows[separator] if len(cells) > 1)
    padded = all(cell.startswith(" ") for cell in header[1:]) if header else False
    return Dialect(
        separator,
        len(header) or widths.most_common(1)[0][0],
        literal_quotes=_quotes_are_text(text, separator) and not best.escapechar,
        backslashes=bool(best.escapechar),
        padded=padded or (separator != "\t" and not re.search(rf"{re.escape(separator)}\S", sample)),
    )


def _quotes_are_text(text: Text, separator: str) -> bool:
    """Only tables with tabs are written so. The telling lines may lie far beyond a sample."""
    quoted = (line for _, line in text.lines() if '"' in line) if separator == "\t" else ()
    cells = [cell for line in islice(quoted, _SAMPLE_LINES) for cell in line.rstrip("\r\n").split("\t") if '"' in cell]
    inside = sum('"' in cell[1:-1].replace('""', "") for cell in cells)
    return 2 * inside > len(cells)


def split_rows(lines: Iterable[Line], dialect: Dialect) -> Iterator[Row]:
    """Every row with content, numbered as a spreadsheet shows it: a line break inside a cell starts no row."""
    for row in _rows(_without_wrapping(lines, dialect), dialect):
        if any(map(str.strip, row.cells)):
            yield row if dialect.literal_quotes else row._replace(cells=tuple(map(unguarded, row.cells)))


def _without_wrapping(lines: Iterable[Line], dialect: Dialect) -> Iterator[Line]:
    """Without Excel's ``sep=`` line, and the fence round a table that was pasted from Markdown."""
    fenced = False
    for number, line in lines:
        if len(line) > _MAX_CELLS and line.count(dialect.separator) > _MAX_CELLS:
            raise InputError(f"Line {number} has over {_MAX_CELLS:,} cells. Put each row on a line of its own.")
        if number == 1 and _FENCE.fullmatch(line):
            fenced = True
        elif not (number == 1 and _DECLARATION.fullmatch(line)) and not (fenced and line.strip() == "```"):
            yield number, line


def _rows(lines: Iterator[Line], dialect: Dialect) -> Iterator[Row]:
    """A stray quote must not swallow the rows below it, so lines that make no sound row are read again singly."""
    taken: list[Line] = []
    inside_cells = 0

    def single(line: Line) -> Row:
        return _single(line[0] - inside_cells, line[1], dialect)

    def continued() -> Iterator[str]:
        for line in lines:
            taken.append(line)
            yield line[1]

    while taken := taken or list(islice(lines, 1)):
        number, line = taken[0]
        literal = _literal(line, dialect)
        if '"' not in line or (dialect.literal_quotes and len(literal) == dialect.width):
            yield Row(number - inside_cells, literal)
        elif cells := _parsed(chain([line], continued()), dialect):
            whole_rows = len(taken) > 1 and all(
                dialect.bare_separators(text) >= dialect.width - 1 > 0 for _, text in taken
            )
            if len(taken) == 1:
                yield single(taken[0])
            elif len(cells) != dialect.width and (whole_rows or len(literal) == dialect.width):
                yield from map(single, taken)
            else:
                warning = f"Lines {number} to {taken[-1][0]} were read as one row. If not meant, double their quotes."
                yield Row(number - inside_cells, cells, warning=warning * whole_rows)
                inside_cells += len(taken) - 1
        else:
            # The line on which the reading failed may start a sound row.
            yield from map(single, taken[:-1] or taken)
            taken = taken[1:][-1:]
            continue
        taken = []


def _literal(line: str, dialect: Dialect) -> tuple[str, ...]:
    cells = line.rstrip("\r\n").split(dialect.separator)
    return tuple(cell.removeprefix(" ") for cell in cells) if dialect.padded else tuple(cells)


def _parsed(lines: Iterable[str], dialect: Dialect) -> tuple[str, ...]:
    """The first row; empty if its quotes are not well-formed."""
    if dialect.backslashes:
        # The csv module would also drop the backslash of C:\Users.
        lines = (re.sub(r'(\\[\\"])|\\', lambda found: found[1] or r"\\", line) for line in lines)
    escape = "\\" if dialect.backslashes else None
    reader = csv.reader(
        lines, delimiter=dialect.separator, escapechar=escape, skipinitialspace=dialect.padded, strict=True
    )
    try:
        return tuple(next(reader))
    except csv.Error:
        return ()


def _single(number: int, line: str, dialect: Dialect) -> Row:
    """One line as a row, in the first reading that has the table's width."""
    literal, cells = _literal(line, dialect), _parsed([line], dialect)
    if cells and len(cells) <= (dialect.width or len(cells)):
        # Two stray quotes can enclose a separator; but a row may also just leave out its last cell.
        enclosed = sum(map(dialect.bare_separators, cells))
        return Row(number, literal if enclosed and len(literal) == len(cells) + enclosed == dialect.width else cells)
    mark, text = re.escape(dialect.separator), line.rstrip("\r\n")
    undoubled = re.sub(rf'(?<=[^{mark}])"(?!{mark}(?! )|$)', '""', text)
    for repaired, reading in (
        (text, replace(dialect, backslashes=not dialect.backslashes)),
        (re.sub(rf'" +(?={mark}|$)', '"', text), replace(dialect, padded=True)),
        (undoubled if len(literal) != dialect.width or text.count('"') > 3 else "", dialect),
    ):
        if len(found := _parsed([repaired], reading)) == dialect.width:
            return Row(number, found)
    if cells or dialect.literal_quotes or not _parsed([f'{text}"'], dialect):
        return Row(number, cells or literal)
    if line == text and not dialect.bare_separators(text.rpartition('"')[2]):
        return Row(
            number, literal, f"Row {number} ends inside quotes, so the file is cut off. Copy or export it again."
        )
    warning = f"Row {number} opens a quote that never closes, which was kept as text. Is part of the row missing?"
    return Row(number, literal, warning=warning)
