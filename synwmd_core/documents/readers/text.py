"""The blocks of plain text, guessed from its lines, however they were wrapped."""

import re
from collections.abc import Iterator, Sequence
from itertools import count, islice, pairwise
from typing import NamedTuple

from synwmd_core.documents.limits import MAX_SENTENCES, check_sentences
from synwmd_core.documents.readers.markers import Marker, Markers
from synwmd_core.documents.readers.outline import BULLET, Block, Place
from synwmd_core.documents.readers.structure import structured
from synwmd_core.documents.readers.tables import columns_of
from synwmd_core.text.language import Language, LayoutWords
from synwmd_core.text.languages.registry import layout_words

_LINE = re.compile(r"[^\n\r\v\f\x85\u2028\u2029]*+(?:\r\n|[\n\r\v\f\x85\u2028\u2029]|\Z)")
_RULE = re.compile(r"[-=_*~+|:\s]{3,}")
_SPACED_CELL = re.compile(r"\S++(?: {1,2}\S++)*+")
_ENCODED_LINE = re.compile(r"[A-Za-z0-9+/]{60,}+")
_FULL_LINE = 0.72
"""A line that would stay under this share of the text's width, even with the next word, was ended on purpose."""


class _Line(NamedTuple):
    start: int
    end: int
    text: str
    indent: str
    marker: Marker | None
    after_gap: bool
    after_blank: bool
    """A rule is a gap too, but a table goes on after it."""

    @property
    def width(self) -> int:
        return len(self.indent) + len(self.text)

    @property
    def content(self) -> str:
        return self.text[self.marker.end - self.start :] if self.marker else self.text

    @property
    def separator(self) -> str:
        """What stands between its cells, if it has any: a tab, "|", or " " for wide spaces."""
        if "\t" in self.content:
            return "\t"
        if len(self.text) > 1 and self.text[0] == self.text[-1] == "|":
            return "|"
        # Wide spaces after a stop only part sentences.
        before_wide_spaces = _SPACED_CELL.findall(self.content)[:-1]
        return " " if any(cell[-1] not in ".?!" for cell in before_wide_spaces) else ""


class _Cell(NamedTuple):
    start: int
    text: str
    column: int


def plain_blocks(text: str, language: Language, name: str) -> tuple[Block, ...]:
    blocks = list(islice(_guessed(text, language, name), MAX_SENTENCES + 1))
    check_sentences(len(blocks), name)
    return structured(blocks)


def _guessed(text: str, language: Language, name: str) -> Iterator[Block]:
    """Paragraphs, items and cells. ``structured`` finds the titles among them."""
    lines = list(_lines(text, Markers(text, language)))
    words = layout_words(language)
    width = _wrapping_width(lines, words)
    separators = _separators(lines)
    tables = count(1)
    first = 0
    for index in range(1, len(lines) + 1):
        if index == len(lines) or separators[index] != separators[first]:
            is_over = True
        elif separators[first]:
            is_over = lines[index].after_blank
        else:
            is_over = _ends_block(lines[index - 1], lines[index], width, words)
        if not is_over:
            continue
        if separators[first]:
            yield from _cells(lines[first:index], separators[first], next(tables), name)
        else:
            yield _block(text, lines[first], lines[index - 1])
        first = index


def _lines(text: str, markers: Markers) -> Iterator[_Line]:
    after_gap = after_blank = True
    for match in _LINE.finditer(text):
        indented = match[0].rstrip()
        content = indented.lstrip().lstrip("\ufeff").lstrip()
        if not content or _RULE.fullmatch(content):
            after_gap = True
            after_blank = after_blank or not content
            continue
        end = match.start() + len(indented)
        start = end - len(content)
        yield _Line(
            start=start,
            end=end,
            text=content,
            indent=indented[: -len(content)],
            marker=markers.at(start, end),
            after_gap=after_gap,
            after_blank=after_blank,
        )
        after_gap = after_blank = False


def _separators(lines: Sequence[_Line]) -> list[str]:
    """For each line its separator, or "" if it is no row. Wide spaces make a table only in two lines running."""
    found = [line.separator for line in lines]
    for index, line in enumerate(lines):
        above = found[index - 1] if index and not line.after_blank else ""
        below = found[index + 1] if index + 1 < len(lines) and not lines[index + 1].after_blank else ""
        if found[index] == " " and " " not in (above, below):
            found[index] = ""
        elif above == "\t":
            is_row_of_one_cell = not line.marker and ("\t" in line.indent or below == "\t")
            is_numbered_row = line.marker and line.marker.label.isdigit() and "\t" in line.text
            if is_row_of_one_cell or is_numbered_row:
                found[index] = "\t"
    return found


def _cells(lines: Sequence[_Line], separator: str, table: int, name: str) -> Iterator[Block]:
    rows = _spaced_rows(lines, name) if separator == " " else _separated_rows(lines, separator)
    for row, cells in enumerate(rows, 1):
        for cell in cells:
            if cell.text:
                yield Block(cell.text, place=Place(table=table, row=row, column=cell.column), start=cell.start)


def _spaced_rows(lines: Sequence[_Line], name: str) -> Iterator[list[_Cell]]:
    rows = [list(_SPACED_CELL.finditer(line.indent + line.text)) for line in lines]
    check_sentences(sum(map(len, rows)), name)
    extents = [[cell.span() for cell in row] for row in rows]
    for line, row, columns in zip(lines, rows, columns_of(extents), strict=True):
        origin = line.start - len(line.indent)
        yield [_Cell(origin + cell.start(), cell[0], column) for cell, column in zip(row, columns, strict=True)]


def _separated_rows(lines: Sequence[_Line], separator: str) -> Iterator[list[_Cell]]:
    indent = min(line.indent.count("\t") for line in lines)
    # What stands before a row's first "|" is no cell.
    first_column = 1 if separator == "\t" else 0
    for line in lines:
        empty_cells = line.indent.count("\t") - indent
        start = line.start
        cells = []
        for column, cell in enumerate(line.text.split(separator), first_column + empty_cells):
            cells.append(_Cell(start + len(cell) - len(cell.lstrip()), cell.strip(), column))
            start += len(cell) + 1
        yield cells


def _wrapping_width(lines: list[_Line], words: LayoutWords) -> int | None:
    """None if no line runs on into the next, so that the text is not wrapped at all."""
    widths = sorted(
        before.width
        for before, line in pairwise(lines)
        if not line.after_gap and not line.marker and (line.text[0].islower() or _goes_on(before.text, words))
    )
    return widths[len(widths) * 3 // 4] if widths else None


def _goes_on(line: str, words: LayoutWords) -> bool:
    return line[-1] in ",-\xad" or line.rsplit(maxsplit=1)[-1] in words.never_last


def _ends_block(line: _Line, following: _Line, width: int | None, words: LayoutWords) -> bool:
    if following.after_gap or (line.marker and line.marker.label.startswith("#")):
        return True
    if not line.marker and _ENCODED_LINE.fullmatch(line.text) and " " not in following.text:
        return False
    next_word = following.text.split(maxsplit=1)[0]
    is_short = width is None or line.width + 1 + len(next_word) < _FULL_LINE * width
    return is_last_line((line.text, line.marker), (following.text, following.marker), is_short, words)


def is_last_line(
    line: tuple[str, Marker | None], following: tuple[str, Marker | None], is_short: bool, words: LayoutWords
) -> bool:
    """Whether a line ends its block, by its words and the next line's. ``is_short`` says that it had room for more."""
    text, own_marker = line
    next_text, next_marker = following
    if not next_marker:
        return is_short and not next_text[0].islower() and not _goes_on(text, words)
    *_, before_last, last = ["", *text.rsplit(maxsplit=2)]
    if last.lower().removesuffix("s") in words.part_names:
        # After "see clause", a number most likely goes on with the sentence.
        return is_short and next_marker.in_series
    is_stopped = text.rstrip("\"'”’)]").endswith((".", ":", ";", "!", "?"))
    ends_item = is_stopped or (last in words.list_joiners and before_last.endswith(";"))
    is_next_item = own_marker is not None and (next_marker.in_series or next_marker.label == own_marker.label)
    may_end = not _goes_on(text, words) or last in words.list_joiners or text[-1] == ","
    return (is_short and may_end) or ends_item or is_next_item or next_text[0] in "•\uf0b7"


def _block(text: str, first: _Line, last: _Line) -> Block:
    start, label = (first.marker.end, first.marker.label) if first.marker else (first.start, "")
    if label.startswith("#"):
        return Block(text[start : last.end], "heading", level=len(label), start=start)
    level = 1 + len(first.indent.expandtabs(4)) // 2 if label == BULLET else 0
    return Block(text[start : last.end], kind="item" if label else "paragraph", label=label, level=level, start=start)
