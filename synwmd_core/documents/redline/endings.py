"""Tracks the marks that end paragraphs, and with them the paragraphs' properties.

When a mark goes, its paragraph runs on into the next and takes that one's properties.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from docx.oxml.ns import qn

from synwmd_core.documents.readers.archive import Element
from synwmd_core.documents.redline.looks import OwnLooks
from synwmd_core.documents.redline.marks import Marks, font_of_mark, form_of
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
        for before, last in _changes_with_fixed_marks(blocks):
            _keep_last_mark(before, last, marks)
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


def _changes_with_fixed_marks(blocks: Sequence[Ending]) -> list[tuple[Ending, Ending]]:
    """The last of some paragraphs that come or go together, if its mark must stay, with the paragraph before them."""
    texts = {kind: {block.text for block in blocks if block.change == kind} for kind in ("ins", "del")}
    moved = texts["ins"] & texts["del"]
    found = []
    before = None
    for block, following in zip_longest(blocks, blocks[1:]):
        if not block.is_plain_paragraph:
            before = None
        elif following is None or not following.is_plain_paragraph or following.change != block.change:
            if before and block.change and _must_keep_mark(before, block, following, is_moved=block.text in moved):
                found.append((before, block))
            before = block
    return found


def _must_keep_mark(before: Ending, last: Ending, following: Ending | None, *, is_moved: bool) -> bool:
    # Word keeps the last mark of a cell or a document, and the one before a table.
    if following is None or name_of(following.element) == "tbl":
        return True
    # LibreOffice gives the properties of a paragraph that goes to the next, if that is empty or the text has moved.
    is_between_kept = before.change is None and following.change is None
    return is_between_kept and last.form != following.form and (is_moved or not following.text)


def _keep_last_mark(before: Ending, last: Ending, marks: Marks) -> None:
    """In the version that lacks the last paragraph, its mark comes to end the one before."""
    in_a, in_b = (last, before) if last.change == "del" else (before, last)
    form_in_a, form_in_b = in_a.form if in_a.former is None else in_a.former, in_b.form
    font_in_a, font_in_b = (own_properties(child_of(own.element, "pPr"), "rPr") for own in (in_a, in_b))
    if (change := child_of(in_a.element, "pPr", "rPr", "rPrChange")) is not None:
        font_in_a = own_properties(change, "rPr")
    form_of(last.element, "pPr")[:] = [*elements_of(form_in_b, "pPr"), make("rPr", *elements_of(font_in_b, "rPr"))]
    last.former = None if form_in_a == form_in_b else form_in_a
    if font_in_a != font_in_b:
        marks.former(font_of_mark(last.element), elements_of(font_in_a, "rPr"))
    if before.change:
        # One is deleted and one inserted, so they can share a paragraph.
        last.element[1:1] = before.element[content_start(before.element, "pPr") :]
        remove(before.element)
    else:
        before.change = last.change
    last.change = None
