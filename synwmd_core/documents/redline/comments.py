"""Word comments, on the tracked changes of a match or else on its paragraph."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from docx.oxml.ns import qn

from synwmd_core.documents.readers.archive import Element
from synwmd_core.documents.redline.atoms import NOTE_MARKS
from synwmd_core.documents.redline.marks import Marks
from synwmd_core.documents.redline.package import WordFile
from synwmd_core.documents.redline.runs import (
    SHOWN,
    ancestor,
    child_of,
    content_start,
    elements,
    make,
    name_of,
    text_element,
)
from synwmd_core.text.tokens import Span


class Comments:
    def __init__(self, file: WordFile, marks: Marks) -> None:
        self._file, self._marks = file, marks
        in_order = sorted(marks.tracked, key=lambda change: change.span)
        self._tracked = [[change for change in in_order if change.side == side] for side in (0, 1)]
        notes = file.parts.notes()
        self._marks_of_notes = {
            notes.get((mark.tag, mark.get(qn("w:id")))): mark for mark in elements(file.body, *NOTE_MARKS)
        }

    def changes(self, side: int, span: Span | None) -> list[Element]:
        """The deletions in this span of A (side 0), or the insertions in this span of B."""
        if span is None:
            return []
        own = self._tracked[side]
        first = bisect_right(own, span[0], key=lambda change: change.span[1])
        end = bisect_left(own, span[1], key=lambda change: change.span[0])
        return [change.element for change in own[first:end]]

    def add(self, paragraphs: Sequence[str], about: Sequence[Element] = ()) -> None:
        """``about`` has changes or paragraphs, of which those in the first one's paragraph count.

        Without any, the comment stands at the start. Empty paragraphs of its text are left out.
        """
        lines = [line for paragraph in paragraphs for line in paragraph.splitlines() if line]
        comment = self._marks.change("comment", *(make("p", make("r", text_element(line))) for line in lines))
        comment[0].insert(0, make("r", make("annotationRef")))
        self._file.parts.root(self._file.parts.needed("comments")).append(comment)
        in_body = [own for element in about if (own := self._in_body(element)) is not None]
        self._anchor(comment.get(qn("w:id")), in_body or [next(self._file.body.iter(qn("w:p")))])

    def _in_body(self, element: Element) -> Element:
        """Itself, or the mark of its note, or its text box: those take no comments. None for a header's."""
        if element is None:
            return None
        holders = [element, *element.iterancestors()]
        if name_of(holders[-1]) in ("footnotes", "endnotes"):
            return self._in_body(self._marks_of_notes.get(holders[-2]))
        boxes = [holder for holder in holders if name_of(holder) == "txbxContent"]
        return (boxes[-1] if boxes else element) if self._file.body in holders else None

    def _anchor(self, number: str, about: Sequence[Element]) -> None:
        paragraph = about[0] if name_of(about[0]) == "p" else ancestor(about[0], "p")
        holders = [holder for own in about for holder in (own, *own.iterancestors()) if holder.getparent() is paragraph]
        places = [paragraph.index(holder) for holder in holders if name_of(holder) != "pPr"]
        first, last = (min(places), max(places) + 1) if places else (content_start(paragraph, "pPr"), len(paragraph))
        reference = make("r", make("commentReference", id=number))
        if kind := _fate_of(paragraph):
            # Anything untracked would keep the paragraph or its row, and in LibreOffice even a range does.
            paragraph.insert(first, self._marks.change(kind, reference))
        else:
            paragraph[last:last] = [make("commentRangeEnd", id=number), reference]
            paragraph.insert(first, make("commentRangeStart", id=number))


def _fate_of(paragraph: Element) -> str | None:
    """It is "ins" or "del" if the paragraph comes or goes whole."""
    for kind in ("ins", "del"):
        is_tracked = child_of(paragraph, "pPr", "rPr", kind) is not None or child_of(paragraph, kind) is not None
        shown = (element for element in paragraph.iter(*SHOWN, qn("w:delText")) if name_of(element.getparent()) == "r")
        if is_tracked and all(ancestor(element, kind) is not None for element in shown):
            return kind
    return None
