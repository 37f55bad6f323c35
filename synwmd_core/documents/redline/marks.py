"""The elements by which Word tracks a change. A paragraph's *mark* is its end, which is tracked like a character."""

from collections.abc import Iterable
from datetime import UTC, datetime
from itertools import count
from typing import NamedTuple

from docx.oxml.ns import qn

from synwmd_core.documents.readers.archive import Element
from synwmd_core.documents.redline.runs import child_of, content_start, make, name_of
from synwmd_core.text.tokens import Span

_FIRST_ID = 1_000_000
"""Above those of the file's own bookmarks, comments and notes."""


class Tracked(NamedTuple):
    """A ``w:del`` with its span in A (side 0), or a ``w:ins`` with its span in B (side 1)."""

    side: int
    span: Span
    element: Element


class Marks:
    def __init__(self, author: str) -> None:
        self._author = author
        self._ids = count(_FIRST_ID)
        self._date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        self.tracked: list[Tracked] = []

    def change(self, kind: str, *children: Element) -> Element:
        return make(kind, *children, id=next(self._ids), author=self._author, date=self._date)

    def locate(self, change: Element, offsets: Iterable[int | None]) -> None:
        """Notes which characters of its document an insertion or a deletion holds, so that a comment can find it."""
        if known := [offset for offset in offsets if offset is not None]:
            self.tracked.append(Tracked(int(name_of(change) == "ins"), (known[0], known[-1] + 1), change))

    def paragraph(self, paragraph: Element, kind: str) -> None:
        """Marks its end as "ins" or "del"."""
        font = font_of_mark(paragraph)
        font.insert(content_start(font, "ins"), self.change(kind))

    def row(self, row: Element, kind: str) -> None:
        form_of(row, "trPr").append(self.change(kind))

    def former(self, properties: Element, former: Iterable[Element]) -> None:
        """Records what the properties, such as a ``w:rPr``, held before."""
        name = name_of(properties)
        if name == "tblGrid":
            properties.append(make("tblGridChange", make(name, *former), id=next(self._ids)))
        else:
            properties.append(self.change(f"{name}Change", make(name, *former)))


def form_of(element: Element, tag: str) -> Element:
    """Its properties, such as a cell's "tcPr". They are made if it has none."""
    if child_of(element, tag) is None:
        element.insert(content_start(element, "tblPrEx"), make(tag))
    return child_of(element, tag)


def font_of_mark(paragraph: Element) -> Element:
    form = form_of(paragraph, "pPr")
    if child_of(form, "rPr") is None:
        later = form.find(qn("w:sectPr")), form.find(qn("w:pPrChange"))
        form.insert(min((form.index(child) for child in later if child is not None), default=len(form)), make("rPr"))
    return child_of(form, "rPr")
