"""Tracks the marks that end paragraphs, and with them the paragraphs' properties.

When a mark goes, its paragraph runs on into the next and takes that one's properties.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, zip_longest

from docx.oxml.ns import qn

from synwmd_core.documents.readers.archive import Element
from synwmd_core.documents.redline.looks import OwnLooks
from synwmd_core.documents.redline.marks import Marks, form_of
from synwmd_core.documents.redline.properties import Properties, elements_of, own_properties
from synwmd_core.documents.redline.runs import child_of, content_start, make, name_of, remove


@dataclass(eq=False)
class Ending:
    """A paragraph or a table in the redline, with what is still to be tracked of it."""

    element: Element
    change: str | None = None
    """It is "ins" or "del" if only one version has it."""
    former: Properties | None = None

    @property
    def is_plain_paragraph(self) -> bool:
        return name_of(self.element) == "p" and child_of(self.element, "pPr", "sectPr") is None

    @property
    def form(self) -> Properties:
        return own_properties(self.element, "pPr")

    @property
    def text(self) -> str:
        return "".join(text.text or "" for text in self.element.iter(qn("w:t"), qn("w:delText")))


def write_endings(blocks: Sequence[Ending], marks: Marks, looks: OwnLooks, *, comes_whole: bool) -> None:
    """Of all that a cell, a note or the like holds. It ``comes_whole`` if it is inserted itself."""
    if not comes_whole:
        _part_tables(blocks, marks)
        _end_moves_early(blocks)
        for is_paragraph, group in groupby(blocks, key=lambda block: block.is_plain_paragraph):
            stretch = list(group)
            following = next(stretch[-1].element.itersiblings(qn("w:p"), qn("w:tbl"), qn("w:sdt")), None)
            # Word keeps the last mark of a cell or a document, and the one before a table.
            if is_paragraph and (stretch[-1] is blocks[-1] or name_of(following) == "tbl"):
                _keep_last_mark(stretch)
        if blocks:
            blocks[-1].change = None
    for block in blocks:
        if name_of(block.element) == "p" and block.change:
            marks.paragraph(block.element, block.change)
        if block.former is not None:
            marks.former(form_of(block.element, "pPr"), elements_of(looks.with_own_list(block.former), "pPr"))


def _part_tables(blocks: Sequence[Ending], marks: Marks) -> None:
    """Word joins tables that no paragraph parts. The one put between them is in neither version, and has no height."""
    for block, following in zip_longest(blocks, blocks[1:]):
        is_unparted = name_of(block.element) == "tbl" and (following is None or name_of(following.element) == "tbl")
        if is_unparted and (block.change or (following and following.change)):
            paragraph = make("p", make("pPr", make("spacing", before=0, after=0, line=1, lineRule="exact")))
            block.element.addnext(paragraph)
            marks.paragraph(paragraph, "ins")
            marks.paragraph(paragraph, "del")


def _end_moves_early(blocks: Sequence[Ending]) -> None:
    """LibreOffice gives the properties of a paragraph that moved away to the next, if its own mark goes with it."""
    texts = {kind: {block.text for block in blocks if block.change == kind} for kind in ("ins", "del")}
    moved = texts["ins"] & texts["del"] - {""}
    if not moved:
        return
    for form, group in groupby(blocks, key=lambda block: block.form if block.is_plain_paragraph else None):
        stretch = list(group)
        before = _last_unlike(stretch)
        if form is not None and before and before.change is None and stretch[-1].text in moved:
            _keep_last_mark(stretch)


def _last_unlike(stretch: Sequence[Ending]) -> Ending | None:
    """The last paragraph that does not share the fate of the very last."""
    return next((block for block in reversed(stretch) if block.change != stretch[-1].change), None)


def _keep_last_mark(stretch: Sequence[Ending]) -> None:
    """In the version that lacks the last paragraph, its mark comes to end the last one that this version has."""
    last, before = stretch[-1], _last_unlike(stretch)
    if last.change is None or before is None:
        return
    of_last, of_before = last.form, before.form
    if before.change:
        # One is deleted and one inserted, so they can share a paragraph.
        first = content_start(last.element, "pPr")
        last.element[first:first] = before.element[content_start(before.element, "pPr") :]
        remove(before.element)
    else:
        before.change = last.change
    if last.change == "del":
        form = form_of(last.element, "pPr")
        form[:] = [*elements_of(of_before, "pPr"), *form.findall(qn("w:rPr"))]
        last.former = None if of_last == of_before else of_last
    else:
        former = of_before if before.former is None else before.former
        last.former = None if of_last == former else former
    last.change = None
