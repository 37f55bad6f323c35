"""Rows of a text file with separators: CleverCSV finds the dialect, and the ``csv`` module splits the rows."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any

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
"""Its number from 1, and its text."""
Cells = tuple[str, ...]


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
        """Count the separators that are no punctuation, unlike those in "Well, yes" and "1,200"."""
        if self.separator == "\t" or self.padded:
            return text.count(self.separator)
        mark = re.escape(self.separator)
        return len(re.findall(rf"(?<!\d){mark}(?! )|{mark}(?![ \d])", text))

    def is_punctuation_in(self, text: str) -> bool:
        """Whether running text explains the separators of most lines. It has none after a sentence's end."""
        if self.separator not in ",;":
            return False
        unpadded = Dialect(self.separator)
        between_sentences = re.compile(rf'[.?!]{self.separator}|"{self.separator} "')
        lines = [line for line in text.splitlines() if self.separator in line]
        divided = [line for line in lines if unpadded.bare_separators(line) or between_sentences.search(line)]
        return 2 * len(divided) < len(lines)


def find_dialect(text: Text, wanted: Sequence[str] = ()) -> Dialect:
    """From the first lines. ``wanted`` are names that the user expects in the header."""
    lines = list(islice(text.lines(), _SAMPLE_LINES))
    sample = "".join(line for _, line in lines)[:_SAMPLE_CHARACTERS]
    declared = _DECLARATION.fullmatch(lines[0][1]) if lines else None
    separators = declared[1] if declared else _SEPARATORS
    rows = {separator: [row.cells for row in split_rows(lines, Dialect(separator))] for separator in separators}
    headers = _known_headers(rows, wanted)
    likely = _likely_separators(rows, headers, sample)
    if not likely:
        return Dialect(NO_SEPARATOR, width=1, literal_quotes=text.source.suffix not in (".csv", ".tsv"))
    best = _most_consistent(likely, sample)
    separator = best.delimiter
    header = headers.get(separator, ())
    widths = Counter(len(cells) for cells in rows[separator] if len(cells) > 1)
    header_is_padded = bool(header) and all(cell.startswith(" ") for cell in header[1:])
    all_is_padded = separator != "\t" and not re.search(rf"{re.escape(separator)}\S", sample)
    return Dialect(
        separator,
        width=len(header) or widths.most_common(1)[0][0],
        literal_quotes=_quotes_are_text(text, separator) and not best.escapechar,
        backslashes=bool(best.escapechar),
        padded=header_is_padded or all_is_padded,
    )


def _known_headers(rows: dict[str, list[Cells]], wanted: Sequence[str]) -> dict[str, Cells]:
    """For each separator that gives a plain header among the first rows: the widest such header."""
    headers = {}
    for separator, split in rows.items():
        for cells in sorted(split[:30], key=len):
            if len(cells) > 1 and is_plainly_header(cells, wanted):
                headers[separator] = cells
    return headers


def _likely_separators(rows: dict[str, list[Cells]], headers: dict[str, Cells], sample: str) -> list[str]:
    """Left alone, CleverCSV splits at the commas of running text, or at those of a list in a cell.

    So a header that we know settles the separator. Without one, it must split a fair part of the rows.
    """
    if headers:
        by_width = sorted(headers, key=lambda separator: len(headers[separator]))
        return [by_width[-1]]
    splitting = []
    for separator, split in rows.items():
        divided = [cells for cells in split if len(cells) > 1]
        if split and 4 * len(divided) >= len(split):
            splitting.append(separator)
    outside_prose = [mark for mark in splitting if 2 * Dialect(mark).bare_separators(sample) >= len(rows[mark])]
    return outside_prose or splitting


def _most_consistent(separators: Sequence[str], sample: str) -> Any:
    """CleverCSV's choice among these separators, each with and without quotes."""
    quotes_and_escapes = [('"', ""), ("", "")]
    if _ESCAPED_QUOTE.search(sample):
        quotes_and_escapes.append(('"', "\\"))
    candidates = [
        SimpleDialect(separator, quote, escape) for separator in separators for quote, escape in quotes_and_escapes
    ]
    # CleverCSV's time grows with the square of a word's length.
    shortened = re.sub(r"(\w{40})\w+", r"\1", sample.replace("\0", ""))
    scores = ConsistencyDetector().compute_consistency_scores(shortened, candidates)
    return max(candidates, key=lambda candidate: scores[candidate].Q or 0)


def _quotes_are_text(text: Text, separator: str) -> bool:
    """Whether most cells with a quote have an undoubled one inside. The telling lines may lie far beyond a sample."""
    # Only tables with tabs are written so.
    if separator != "\t":
        return False
    quoted = islice((line for _, line in text.lines() if '"' in line), _SAMPLE_LINES)
    cells = [cell for line in quoted for cell in line.rstrip("\r\n").split("\t") if '"' in cell]
    undoubled = [cell for cell in cells if '"' in cell[1:-1].replace('""', "")]
    return 2 * len(undoubled) > len(cells)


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
    # The lines that were drawn for the row at hand.
    taken: list[Line] = []
    breaks_inside_cells = 0

    def single(line: Line) -> Row:
        number, text = line
        return _single(number - breaks_inside_cells, text, dialect)

    def continued() -> Iterator[str]:
        for number, text in lines:
            taken.append((number, text))
            yield text

    while True:
        if not taken:
            taken = list(islice(lines, 1))
        if not taken:
            return
        number, line = taken[0]
        literal = _literal(line, dialect)
        if '"' not in line or (dialect.literal_quotes and len(literal) == dialect.width):
            yield Row(number - breaks_inside_cells, literal)
        elif cells := _parsed(chain([line], continued()), dialect):
            are_whole_rows = len(taken) > 1 and all(
                dialect.bare_separators(text) >= dialect.width - 1 > 0 for _, text in taken
            )
            if len(taken) == 1:
                yield single(taken[0])
            elif len(cells) != dialect.width and (are_whole_rows or len(literal) == dialect.width):
                yield from map(single, taken)
            else:
                warning = f"Lines {number} to {taken[-1][0]} were read as one row. If not meant, double their quotes."
                yield Row(number - breaks_inside_cells, cells, warning=warning if are_whole_rows else "")
                breaks_inside_cells += len(taken) - 1
        elif len(taken) == 1:
            yield single(taken[0])
        else:
            # The line on which the reading failed may start a sound row.
            yield from map(single, taken[:-1])
            taken = taken[-1:]
            continue
        taken = []


def _literal(line: str, dialect: Dialect) -> tuple[str, ...]:
    """The line split at every separator, with its quotes kept as text."""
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
    literal = _literal(line, dialect)
    cells = _parsed([line], dialect)
    if cells and (not dialect.width or len(cells) <= dialect.width):
        # Two stray quotes can enclose a separator; but a row may also just leave out its last cell.
        enclosed = sum(map(dialect.bare_separators, cells))
        quotes_are_stray = enclosed and len(literal) == len(cells) + enclosed == dialect.width
        return Row(number, literal if quotes_are_stray else cells)
    mark = re.escape(dialect.separator)
    text = line.rstrip("\r\n")
    without_spaces_after_quotes = re.sub(rf'" +(?={mark}|$)', '"', text)
    with_inner_quotes_doubled = ""
    if len(literal) != dialect.width or text.count('"') > 3:
        with_inner_quotes_doubled = re.sub(rf'(?<=[^{mark}])"(?!{mark}(?! )|$)', '""', text)
    for repaired, reading in (
        (text, replace(dialect, backslashes=not dialect.backslashes)),
        (without_spaces_after_quotes, replace(dialect, padded=True)),
        (with_inner_quotes_doubled, dialect),
    ):
        found = _parsed([repaired], reading)
        if len(found) == dialect.width:
            return Row(number, found)
    if cells or dialect.literal_quotes or not _parsed([f'{text}"'], dialect):
        return Row(number, cells or literal)
    # Only a closing quote is missing.
    has_no_ending = line == text
    if has_no_ending and not dialect.bare_separators(text.rpartition('"')[2]):
        problem = f"Row {number} ends inside quotes, so the file is cut off. Copy or export it again."
        return Row(number, literal, problem)
    warning = f"Row {number} opens a quote that never closes, which was kept as text. Is part of the row missing?"
    return Row(number, literal, warning=warning)
