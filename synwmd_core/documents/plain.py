"""The blocks of plain text, guessed from its lines, however they were wrapped."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from synwmd_core.documents.markers import Marker, Markers
from synwmd_core.documents.outline import Block
from synwmd_core.languages.registry import layout_words
from synwmd_core.text.language import Language, LayoutWords

_LINE = re.compile(r"[^\n\r\v\f\x85\u2028\u2029]*(?:\r\n|[\n\r\v\f\x85\u2028\u2029]|\Z)")
_RULE = re.compile(r"[-=_*~+|:\s]{3,}")
_STOPPED = re.compile(r"""[.:;!?]["'”’)\]]*$""")
_FULL_LINE = 0.72
"""A line that would stay under this share of the text's width, even with the next word, was ended on purpose."""
_HEADING_WORDS = 12


class _Line(NamedTuple):
    start: int
    end: int
    text: str
    width: int
    """With its indentation."""
    marker: Marker | None
    after_gap: bool

    @property
    def is_row(self) -> bool:
        cells = self.text[self.marker.end - self.start :] if self.marker else self.text
        return "\t" in cells or (cells.startswith("|") and cells.endswith("|"))


def guess_blocks(text: str, language: Language) -> Iterator[Block]:
    lines, words = list(_lines(text, Markers(text, language))), layout_words(language)
    width = _wrapping_width(lines, words)
    first = 0
    for index in range(1, len(lines) + 1):
        if index == len(lines) or _ends_block(lines[index - 1], lines[index], width, words):
            yield _block(text, lines[first], lines[index - 1])
            first = index


def _lines(text: str, markers: Markers) -> Iterator[_Line]:
    after_gap = True
    for match in _LINE.finditer(text):
        indented = match[0].rstrip()
        content = indented.lstrip().lstrip("\ufeff")
        if not content or _RULE.fullmatch(content):
            after_gap = True
            continue
        end = match.start() + len(indented)
        start = end - len(content)
        yield _Line(start, end, content, len(indented), markers.at(start, end), after_gap)
        after_gap = False


def _wrapping_width(lines: list[_Line], words: LayoutWords) -> int | None:
    """None if no line runs on into the next, so that the text is not wrapped at all."""
    widths = sorted(
        before.width
        for before, line in pairwise(lines)
        if not line.after_gap and not line.marker and (line.text[0].islower() or _goes_on(before, words))
    )
    return widths[len(widths) * 3 // 4] if widths else None


def _goes_on(line: _Line, words: LayoutWords) -> bool:
    return line.text[-1] in ",-\xad" or line.text.rsplit(None, 1)[-1] in words.never_last


def _ends_block(line: _Line, following: _Line, width: int | None, words: LayoutWords) -> bool:
    if following.after_gap or line.is_row or following.is_row or (line.marker and line.marker.label == "#"):
        return True
    is_short = width is None or line.width + 1 + len(following.text.split(None, 1)[0]) < _FULL_LINE * width
    if marker := following.marker:
        *_, before_last, last = ["", *line.text.rsplit(None, 2)]
        if last.lower().removesuffix("s") in words.part_names:
            return is_short and marker.in_series
        ends_item = _STOPPED.search(line.text) or (last in words.list_joiners and before_last.endswith(";"))
        is_next_item = line.marker and (marker.in_series or marker.label == line.marker.label)
        return bool(is_short or ends_item or is_next_item or following.text[0] in "•\uf0b7")
    return is_short and not following.text[0].islower() and not _goes_on(line, words)


def _block(text: str, first: _Line, last: _Line) -> Block:
    start, label = (first.marker.end, first.marker.label) if first.marker else (first.start, "")
    content = text[start : last.end]
    is_title = (
        len(content.split(None, _HEADING_WORDS)) <= _HEADING_WORDS
        and content[0].isupper()
        and content[-1] not in ".,:;!?\"”'’"
        and ". " not in content
        and label != "•"
        and not label.endswith(")")
    )
    kind = "row" if first.is_row else "heading" if label == "#" or is_title else "item" if label else "paragraph"
    return Block(content, kind, "" if label == "#" else label, start)
