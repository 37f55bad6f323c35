"""Word comments, on the tracked changes of a match or else on its paragraph."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import count

from docx.oxml.ns import qn

from synwmd_core.documents.readers.archive import Element
from synwmd_core.documents.redline.atoms import NOTE_MARKS
from synwmd_core.documents.redline.marks import Marks
from synwmd_core.documents.redline.package import WordFile
from synwmd_core.documents.redline.runs import ancestor, content_start, elements, make, name_of, text_element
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
        own = file.parts.found("comments")
        taken = set() if own is None else {comment.get(qn("w:id")) for comment in own}
        self._numbers = (number for number in count() if str(number) not in taken)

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
        number = next(self._numbers)
        lines = [line for paragraph in paragraphs for line in paragraph.splitlines() if line]
        comment = self._marks.change("comment", *(make("p", make("r", text_element(line))) for line in lines))
        comment.set(qn("w:id"), str(number))
        comment[0].insert(0, make("r", make("annotationRef")))
        self._file.parts.root(self._file.parts.needed("comments")).append(comment)
        holder, first, last = self._range([own for element in about if (own := self._in_body(element)) is not None])
        holder[last:last] = [make("commentRangeEnd", id=number), make("r", make("commentReference", id=number))]
        holder.insert(first, make("commentRangeStart", id=number))

    def _in_body(self, element: Element) -> Element:
        """Itself, or the mark of its note, or its text box: those take no comments. None for a header's."""
        if element is None:
            return None
        holders = [element, *element.iterancestors()]
        if name_of(holders[-1]) in ("footnotes", "endnotes"):
            return self._in_body(self._marks_of_notes.get(holders[-2]))
        boxes = [holder for holder in holders if name_of(holder) == "txbxContent"]
        return (boxes[-1] if boxes else element) if self._file.body in holders else None

    def _range(self, about: Sequence[Element]) -> tuple[Element, int, int]:
        """A paragraph or a change, and the places among its children at which the comment starts and ends."""
        first = about[0] if about else next(self._file.body.iter(qn("w:p")))
        paragraph = first if name_of(first) == "p" else ancestor(first, "p")
        row = ancestor(paragraph, "tr")
        changes = elements(paragraph, "ins", "del")
        if row is not None and row.xpath("w:trPr/w:ins | w:trPr/w:del") and len(changes[-1]):
            # Anything untracked in a row would keep the row.
            return changes[-1], 0, len(changes[-1])
        holders = [holder for own in about for holder in (own, *own.iterancestors()) if holder.getparent() is paragraph]
        places = [paragraph.index(holder) for holder in holders if name_of(holder) != "pPr"]
        if not places:
            return paragraph, content_start(paragraph, "pPr"), len(paragraph)
        return paragraph, min(places), max(places) + 1
