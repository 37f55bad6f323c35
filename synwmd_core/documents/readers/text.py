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
        """Between its cells, if it has any."""
        if "\t" in self.content:
            return "\t"
        if len(self.text) > 1 and self.text[0] == self.text[-1] == "|":
            return "|"
        return " " if any(cell[-1] not in ".?!" for cell in _SPACED_CELL.findall(self.content)[:-1]) else ""


def plain_blocks(text: str, language: Language, name: str) -> tuple[Block, ...]:
    blocks = list(islice(_guessed(text, language, name), MAX_SENTENCES + 1))
    check_sentences(len(blocks), name)
    return structured(blocks)


def _guessed(text: str, language: Language, name: str) -> Iterator[Block]:
    """Paragraphs, items and cells. ``structured`` finds the titles among them."""
    lines, words = list(_lines(text, Markers(text, language))), layout_words(language)
    width, tables = _wrapping_width(lines, words), count(1)
    separators = _separators(lines)
    first = 0
    for index in range(1, len(lines) + 1):
        if index == len(lines) or separators[index] != separators[first]:
            is_over = True
        elif separators[first]:
            is_over = lines[index].after_blank
        else:
            is_over = _ends_block(lines[index - 1], lines[index], width, words)
        if is_over and separators[first]:
            yield from _cells(lines[first:index], separators[first], next(tables), name)
        elif is_over:
            yield _block(text, lines[first], lines[index - 1])
        first = index if is_over else first


def _lines(text: str, markers: Markers) -> Iterator[_Line]:
    after_gap = after_blank = True
    for match in _LINE.finditer(text):
        indented = match[0].rstrip()
        content = indented.lstrip().lstrip("\ufeff").lstrip()
        if not content or _RULE.fullmatch(content):
            after_gap, after_blank = True, after_blank or not content
            continue
        end = match.start() + len(indented)
        start = end - len(content)
        yield _Line(start, end, content, indented[: -len(content)], markers.at(start, end), after_gap, after_blank)
        after_gap = after_blank = False


def _separators(lines: Sequence[_Line]) -> list[str]:
    """For each line that is a table's row. Wide spaces make a table only in two lines running."""
    found = [line.separator for line in lines]
    for index, line in enumerate(lines):
        above = found[index - 1] if index and not line.after_blank else ""
        below = found[index + 1] if index + 1 < len(lines) and not lines[index + 1].after_blank else ""
        if found[index] == " " and " " not in (above, below):
            found[index] = ""
        elif (above == "\t" and not line.marker and ("\t" in line.indent or below == "\t")) or (
            above == "\t" and "\t" in line.text and line.marker and line.marker.label.isdigit()
        ):
            found[index] = "\t"
    return found


def _cells(lines: Sequence[_Line], separator: str, table: int, name: str) -> Iterator[Block]:
    rows: list[list[tuple[int, str, int]]] = []
    if separator == " ":
        found = [list(_SPACED_CELL.finditer(line.indent + line.text)) for line in lines]
        check_sentences(sum(map(len, found)), name)
        for line, cells, columns in zip(lines, found, columns_of([[x.span() for x in y] for y in found]), strict=True):
            origin = line.start - len(line.indent)
            rows.append([(origin + x.start(), x[0], column) for x, column in zip(cells, columns, strict=True)])
    else:
        indent = min(line.indent.count("\t") for line in lines)
        for line in lines:
            start, first = line.start, line.indent.count("\t") - indent + (separator == "\t")
            rows.append([])
            for column, cell in enumerate(line.text.split(separator), first):
                rows[-1].append((start + len(cell) - len(cell.lstrip()), cell.strip(), column))
                start += len(cell) + 1
    for row, own in enumerate(rows, 1):
        for start, text, column in own:
            if text:
                yield Block(text, place=Place(table=table, row=row, column=column), start=start)


def _wrapping_width(lines: list[_Line], words: LayoutWords) -> int | None:
    """None if no line runs on into the next, so that the text is not wrapped at all."""
    widths = sorted(
        before.width
        for before, line in pairwise(lines)
        if not line.after_gap and not line.marker and (line.text[0].islower() or _goes_on(before.text, words))
    )
    return widths[len(widths) * 3 // 4] if widths else None


def _goes_on(line: str, words: LayoutWords) -> bool:
    return line[-1] in ",-\xad" or line.rsplit(None, 1)[-1] in words.never_last


def _ends_block(line: _Line, following: _Line, width: int | None, words: LayoutWords) -> bool:
    if following.after_gap or (line.marker and line.marker.label.startswith("#")):
        return True
    if not line.marker and _ENCODED_LINE.fullmatch(line.text) and " " not in following.text:
        return False
    is_short = width is None or line.width + 1 + len(following.text.split(None, 1)[0]) < _FULL_LINE * width
    return is_last_line((line.text, line.marker), (following.text, following.marker), is_short, words)


def is_last_line(
    line: tuple[str, Marker | None], following: tuple[str, Marker | None], is_short: bool, words: LayoutWords
) -> bool:
    """Of its block, going by its words and the next line's. ``is_short`` says that it had room for more."""
    (text, own), (next_text, marker) = line, following
    if marker:
        *_, before_last, last = ["", *text.rsplit(None, 2)]
        if last.lower().removesuffix("s") in words.part_names:
            return is_short and marker.in_series
        is_stopped = text.rstrip("\"'”’)]").endswith(tuple(".:;!?"))
        ends_item = is_stopped or (last in words.list_joiners and before_last.endswith(";"))
        is_next_item = own and (marker.in_series or marker.label == own.label)
        is_short &= not _goes_on(text, words) or last in words.list_joiners or text[-1] == ","
        return bool(is_short or ends_item or is_next_item or next_text[0] in "•\uf0b7")
    return is_short and not next_text[0].islower() and not _goes_on(text, words)


def _block(text: str, first: _Line, last: _Line) -> Block:
    start, label = (first.marker.end, first.marker.label) if first.marker else (first.start, "")
    if label.startswith("#"):
        return Block(text[start : last.end], "heading", level=len(label), start=start)
    level = 1 + len(first.indent.expandtabs(4)) // 2 if label == BULLET else 0
    return Block(text[start : last.end], "item" if label else "paragraph", label, level, start=start)
