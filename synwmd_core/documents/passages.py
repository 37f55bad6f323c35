"""Lines joined into passages: paragraphs, headings, list items and table rows, however they were wrapped."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from synwmd_core.documents.markers import Marker, Markers
from synwmd_core.languages.english.layout_words import LIST_JOINERS, NEVER_LAST, PART_NAMES

_LINE = re.compile(r"[^\n\r\v\f\x85\u2028\u2029]*(?:\r\n|[\n\r\v\f\x85\u2028\u2029]|\Z)")
_RULE = re.compile(r"[-=_*~+|:\s]{3,}")
_STOPPED = re.compile(r"""[.:;!?]["'”’)\]]*$""")
_FULL_LINE = 0.72
"""A line that would stay under this share of the text's width, even with the next word, was ended on purpose."""
_HEADING_WORDS = 12


class Passage(NamedTuple):
    start: int
    """After the marker, if there is one."""
    end: int
    label: str
    kind: str
    """text, heading or row."""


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


def find_passages(text: str, markers: Markers) -> Iterator[Passage]:
    lines = list(_lines(text, markers))
    width = _wrapping_width(lines)
    first = 0
    for index in range(1, len(lines) + 1):
        if index == len(lines) or _ends_passage(lines[index - 1], lines[index], width):
            yield _passage(text, lines[first], lines[index - 1])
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


def _wrapping_width(lines: list[_Line]) -> int | None:
    """None if no line runs on into the next, so that the text is not wrapped at all."""
    widths = sorted(
        before.width
        for before, line in pairwise(lines)
        if not line.after_gap and not line.marker and (line.text[0].islower() or _goes_on(before))
    )
    return widths[len(widths) * 3 // 4] if widths else None


def _goes_on(line: _Line) -> bool:
    return line.text[-1] in ",-\xad" or line.text.rsplit(None, 1)[-1] in NEVER_LAST


def _ends_passage(line: _Line, following: _Line, width: int | None) -> bool:
    if following.after_gap or line.is_row or following.is_row or (line.marker and line.marker.label == "#"):
        return True
    is_short = width is None or line.width + 1 + len(following.text.split(None, 1)[0]) < _FULL_LINE * width
    if marker := following.marker:
        *_, before_last, last = ["", *line.text.rsplit(None, 2)]
        if last.lower().removesuffix("s") in PART_NAMES:
            return is_short and marker.in_series
        ends_item = _STOPPED.search(line.text) or (last in LIST_JOINERS and before_last.endswith(";"))
        is_next_item = line.marker and (marker.in_series or marker.label == line.marker.label)
        return bool(is_short or ends_item or is_next_item or following.text[0] in "•\uf0b7")
    return is_short and not following.text[0].islower() and not _goes_on(line)


def _passage(text: str, first: _Line, last: _Line) -> Passage:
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
    kind = "row" if first.is_row else "heading" if label == "#" or is_title else "text"
    return Passage(start, last.end, "" if label == "#" else label, kind)
