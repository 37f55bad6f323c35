"""Word comments on the tracked changes of a match."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from docx.oxml.ns import qn

from synwmd_core.documents.redline.lines import Element
from synwmd_core.documents.redline.package import WordFile
from synwmd_core.documents.redline.runs import ancestor, make, xml_text
from synwmd_core.text.tokens import Span


class Note(NamedTuple):
    paragraphs: tuple[str, ...]
    """Empty ones are left out."""
    a: Span | None = None
    b: Span | None = None
    """What it is about. With neither, it stands at the start."""


class Tracked(NamedTuple):
    side: int
    span: Span
    element: Element


class Comments:
    def __init__(self, file: WordFile, tracked: Sequence[Tracked], author: str) -> None:
        self._file, self._author = file, author
        self._tracked = [sorted((x for x in tracked if x.side == side), key=lambda x: x.span) for side in (0, 1)]

    def add(self, note: Note) -> None:
        text = xml_text("\n".join(filter(None, note.paragraphs)))
        number = self._file.document.comments.add_comment(text, author=self._author, initials="").comment_id
        paragraph, first, last = self._range(note)
        paragraph[last:last] = [make("commentRangeEnd", id=number), make("r", make("commentReference", id=number))]
        paragraph.insert(first, make("commentRangeStart", id=number))

    def _range(self, note: Note) -> tuple[Element, int, int]:
        """A paragraph or a change, and the places among its children at which the comment starts and ends."""
        changes = [x for x in (*self._changes(1, note.b), *self._changes(0, note.a)) if self._takes_comments(x)]
        row = ancestor(changes[0], "tr") if changes else None
        if row is not None and row.xpath("w:trPr/w:ins | w:trPr/w:del"):
            # Anything untracked in a row would keep the row.
            return changes[0], 0, len(changes[0])
        if changes:
            paragraph = ancestor(changes[0], "p")
            own = (next((y for y in (x, *x.iterancestors()) if y.getparent() is paragraph), None) for x in changes)
            places = [paragraph.index(child) for child in own if child is not None]
            return paragraph, min(places), max(places) + 1
        lines = self._file.lines
        place = bisect_right(lines, note.b[0], key=lambda line: line.end) if note.b else len(lines)
        paragraph = lines[place].paragraph if place < len(lines) else None
        if paragraph is None or not self._takes_comments(paragraph):
            paragraph = next(self._file.body.iter(qn("w:p")))
        return paragraph, int(paragraph.find(qn("w:pPr")) is not None), len(paragraph)

    def _changes(self, side: int, span: Span | None) -> list[Element]:
        if span is None:
            return []
        own = self._tracked[side]
        first = bisect_right(own, span[0], key=lambda x: x.span[1])
        return [x.element for x in own[first : bisect_right(own, span[1] - 1, key=lambda x: x.span[0])]]

    def _takes_comments(self, element: Element) -> bool:
        """Headers, notes and text boxes do not."""
        return ancestor(element, "body") is not None and ancestor(element, "txbxContent") is None
