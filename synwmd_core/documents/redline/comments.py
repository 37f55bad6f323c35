"""Word comments on the tracked changes of a match."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from docx.oxml.ns import qn

from synwmd_core.documents.readers.archive import Element
from synwmd_core.documents.redline.package import WordFile
from synwmd_core.documents.redline.runs import ancestor, content_start, make, xml_text
from synwmd_core.text.tokens import Span


class CommentText(NamedTuple):
    paragraphs: tuple[str, ...]
    """Empty ones are left out."""
    a: Span | None = None
    b: Span | None = None
    """What it is about. With neither, it stands at the start."""


class Tracked(NamedTuple):
    """A ``w:del`` with its span in A (side 0), or a ``w:ins`` with its span in B (side 1)."""

    side: int
    span: Span
    element: Element


class Comments:
    def __init__(self, file: WordFile, tracked: Sequence[Tracked], author: str) -> None:
        self._file, self._author = file, author
        in_order = sorted(tracked, key=lambda change: change.span)
        self._tracked = [[change for change in in_order if change.side == side] for side in (0, 1)]

    def add(self, comment: CommentText) -> None:
        text = xml_text("\n".join(filter(None, comment.paragraphs)))
        number = self._file.document.comments.add_comment(text, author=self._author, initials="").comment_id
        paragraph, first, last = self._range(comment)
        paragraph[last:last] = [make("commentRangeEnd", id=number), make("r", make("commentReference", id=number))]
        paragraph.insert(first, make("commentRangeStart", id=number))

    def _range(self, comment: CommentText) -> tuple[Element, int, int]:
        """A paragraph or a change, and the places among its children at which the comment starts and ends."""
        changes = [*self._changes(1, comment.b), *self._changes(0, comment.a)]
        changes = [change for change in changes if self._takes_comments(change)]
        if not changes:
            paragraph = self._paragraph_at(comment.b)
            return paragraph, content_start(paragraph, "pPr"), len(paragraph)
        row = ancestor(changes[0], "tr")
        if row is not None and row.xpath("w:trPr/w:ins | w:trPr/w:del"):
            # Anything untracked in a row would keep the row.
            return changes[0], 0, len(changes[0])
        paragraph = ancestor(changes[0], "p")
        places = []
        for change in changes:
            for holder in (change, *change.iterancestors()):
                if holder.getparent() is paragraph:
                    places.append(paragraph.index(holder))
        return paragraph, min(places), max(places) + 1

    def _paragraph_at(self, span: Span | None) -> Element:
        """The one in which this span of B starts, or else the document's first."""
        paragraphs = self._file.paragraphs
        if span:
            place = bisect_right(paragraphs, span[0], key=lambda paragraph: paragraph.end)
            element = paragraphs[place].element if place < len(paragraphs) else None
            if element is not None and self._takes_comments(element):
                return element
        return next(self._file.body.iter(qn("w:p")))

    def _changes(self, side: int, span: Span | None) -> list[Element]:
        if span is None:
            return []
        own = self._tracked[side]
        first = bisect_right(own, span[0], key=lambda change: change.span[1])
        end = bisect_right(own, span[1] - 1, key=lambda change: change.span[0])
        return [change.element for change in own[first:end]]

    def _takes_comments(self, element: Element) -> bool:
        """Headers, notes and text boxes do not."""
        return ancestor(element, "body") is not None and ancestor(element, "txbxContent") is None
