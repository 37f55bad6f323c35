"""The Word file in which the changes are tracked: what B shows, or one that is written from B's outline."""

import io
import re
import zipfile
from bisect import bisect_left
from collections.abc import Sequence
from itertools import groupby
from typing import IO
from urllib.parse import unquote

import docx
from docx.opc.constants import CONTENT_TYPE
from docx.oxml.ns import qn
from lxml import etree

from synwmd_core.documents.readers.archive import Archive, Element
from synwmd_core.documents.readers.outline import BULLET, Outline
from synwmd_core.documents.readers.word.package import Part
from synwmd_core.documents.readers.word.styles import Styles
from synwmd_core.documents.readers.word.visibility import hidden_elements, shown_margins
from synwmd_core.documents.redline.paragraphs import Paragraph, RunText, paragraphs_of
from synwmd_core.documents.redline.parts import STORIES, Parts
from synwmd_core.documents.redline.runs import ancestor, elements, make, remove, write
from synwmd_core.documents.redline.unseen import remove_unseen, remove_unused_bookmarks
from synwmd_core.tables.sources import Source

_STRICT, _USUAL = b"http://purl.oclc.org/ooxml/", b"http://schemas.openxmlformats.org/"
_RENAMED = {
    b"officeDocument/relationships/extendedProperties": b"officeDocument/2006/relationships/extended-properties",
    b"officeDocument/extendedProperties": b"officeDocument/2006/extended-properties",
    **{name + b"/": name + b"/2006/" for name in (b"wordprocessingml", b"drawingml", b"officeDocument")},
}
_MAIN_TYPE = re.compile(rb"application/vnd\.[\w.-]+\.(?:macroEnabled|macroEnabledTemplate|template)\.main\+xml")
_MOST_COLUMNS = 63
"""Word's limit."""
_DEEPEST_HEADING, _DEEPEST_BULLET = 9, 3


def _as_plain_document(content: bytes) -> io.BytesIO:
    """python-docx opens no template or file with macros, and does not know the namespaces of a strict file."""
    plain = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as given, zipfile.ZipFile(plain, "w") as archive:
        is_strict = _STRICT in given.read("_rels/.rels")
        for name in dict.fromkeys(given.namelist()):
            member = given.read(name)
            if name == "[Content_Types].xml":
                member = _MAIN_TYPE.sub(CONTENT_TYPE.WML_DOCUMENT_MAIN.encode(), member)
            if is_strict and name.endswith((".xml", ".rels")):
                for old, new in _RENAMED.items():
                    member = member.replace(_STRICT + old, _USUAL + new).replace(b' w:conformance="strict"', b"")
            archive.writestr(name, member)
    return plain


def _member(name: str) -> str:
    """One spelling for the reader's name of a part and python-docx's."""
    return unquote(name).lower()


def new_table(columns: int) -> Element:
    borders = (make(side, val="single", sz=4) for side in ("top", "left", "bottom", "right", "insideH", "insideV"))
    form = make("tblPr", make("tblW", w=5000, type="pct"), make("tblBorders", *borders))
    count = min(columns, _MOST_COLUMNS)
    return make("tbl", form, make("tblGrid", *(make("gridCol", w=8600 // count) for _ in range(count))))


def new_row(table: Element) -> Element:
    return make("tr", *(make("tc", make("p")) for _ in table.find(qn("w:tblGrid"))))


def cell_at(row: Element, column: int) -> Element:
    """The last, if the row has no such column."""
    cells = [cell for cell in row.iter(qn("w:tc")) if ancestor(cell, "tr") is row]
    before = row.find(f"{qn('w:trPr')}/{qn('w:gridBefore')}")
    reached = 0 if before is None else int(before.get(qn("w:val")))
    for cell in cells:
        span = cell.find(f"{qn('w:tcPr')}/{qn('w:gridSpan')}")
        reached += 1 if span is None else int(span.get(qn("w:val")))
        if reached >= column:
            return cell
    return cells[-1]


def free_paragraph(cell: Element) -> Element:
    """The cell's last if that is empty, and else a new one after it."""
    last = cell[-1]
    if last.tag != qn("w:p") or last.xpath(".//w:r/*[not(self::w:rPr)]"):
        last = make("p")
        cell.append(last)
    return last


class WordFile:
    """It ``is_original`` if it is B's own file, and not one that was written from B's outline."""

    def __init__(self, outline: Outline) -> None:
        self.is_original = bool(outline.anchors)
        try:
            self.document = docx.Document(_as_plain_document(outline.word_file) if self.is_original else None)
        except (KeyError, ValueError):
            # It lacks a part which only Word can do without.
            self.document, self.is_original = docx.Document(), False
        self._parts = Parts(self.document.part)
        self.body = self.document.element.body
        self.paragraphs = paragraphs_of(outline if self.is_original else outline._replace(anchors=()))
        if self.is_original:
            self._find_paragraphs(self._keep_what_is_shown(outline))
        else:
            self._write_paragraphs(outline.text)
        self._parts.remove_unreached()
        if self.body.find(f".//{qn('w:p')}") is None:
            self.body.insert(0, make("p"))

    def _keep_what_is_shown(self, outline: Outline) -> list[RunText]:
        """Returns where the outline's text is. The reader's places count elements, so they are looked up first."""
        archive = Archive(Source(outline.name, outline.word_file))
        main = Part(archive).related("officeDocument")
        styles = Styles(main.related("styles").root)
        stories = (self._parts.main, *self._parts.related(*STORIES))
        roots = {_member(part.partname.membername): self._parts.root(part) for part in stories}
        for root in roots.values():
            etree.strip_tags(root, etree.Comment, etree.ProcessingInstruction)
        runs = {member: elements(root, "r") for member, root in roots.items()}
        run_texts = []
        for anchor in outline.anchors:
            run = runs[_member(anchor.member)][anchor.run]
            run_texts.append(RunText(anchor.start, anchor.end, child=run[anchor.child], offset=anchor.offset))
        read = {run_text.child for run_text in run_texts}
        for part in stories:
            root, as_read = self._parts.root(part), archive.xml(part.partname.membername)
            same = dict(zip(as_read.iter("*"), root.iter("*"), strict=True))
            remove_unseen(root, {same[element] for element in hidden_elements(as_read, styles)}, read)
        margins = shown_margins(main)
        for reference in elements(self.body, "headerReference", "footerReference"):
            relation = main.relations.get(reference.get(qn("r:id")))
            if relation is None or relation.target not in margins:
                remove(reference)
        remove_unused_bookmarks(list(roots.values()))
        return run_texts

    def _find_paragraphs(self, run_texts: list[RunText]) -> None:
        for paragraph in self.paragraphs:
            first = bisect_left(run_texts, paragraph.label_start + 1, key=lambda run_text: run_text.end)
            end = bisect_left(run_texts, paragraph.end, key=lambda run_text: run_text.start)
            paragraph.run_texts = run_texts[first:end]
            if paragraph.run_texts:
                paragraph.element = ancestor(paragraph.run_texts[0].child, "p")

    def _write_paragraphs(self, text: str) -> None:
        for table, own in groupby(self.paragraphs, key=lambda paragraph: paragraph.block.place.table):
            paragraphs = list(own)
            if table:
                self._write_table(paragraphs)
                self._append(make("p"))
            else:
                for paragraph in paragraphs:
                    paragraph.element = make("p")
                    self._append(paragraph.element)
            for paragraph in paragraphs:
                self._write_text(paragraph, text)

    def _append(self, element: Element) -> None:
        self.body.sectPr.addprevious(element)

    def _write_text(self, paragraph: Paragraph, text: str) -> None:
        style = self.style_of(paragraph)
        if style is not None:
            paragraph.element.insert(0, style)
        font = make("rPr", make("rFonts", ascii="Courier New", hAnsi="Courier New")) if paragraph.is_code else None
        run = make("r", font)
        paragraph.element.append(run)
        start = paragraph.label_start
        paragraph.run_texts = write(run, text[start : paragraph.end], keeps_breaks=paragraph.is_code, start=start)

    def _write_table(self, paragraphs: Sequence[Paragraph]) -> None:
        table = new_table(max(paragraph.block.place.column for paragraph in paragraphs))
        self._append(table)
        for _, in_row in groupby(paragraphs, key=lambda paragraph: paragraph.block.place.row):
            row = new_row(table)
            table.append(row)
            for paragraph in in_row:
                paragraph.element = free_paragraph(cell_at(row, paragraph.block.place.column))
                # So that a second paragraph of the cell does not take this one for empty.
                paragraph.element.append(make("r", make("t")))

    def style_of(self, paragraph: Paragraph) -> Element:
        """The properties of a heading or a bullet in a file of our own making. Otherwise None."""
        block = paragraph.block
        if not self.is_original and block.kind == "heading":
            return make("pPr", make("pStyle", val=f"Heading{min(max(block.level, 1), _DEEPEST_HEADING)}"))
        if not self.is_original and block.label == BULLET:
            depth = min(block.level, _DEEPEST_BULLET)
            return make("pPr", make("pStyle", val=f"ListBullet{depth if depth > 1 else ''}"))
        return None

    def save(self, file: IO[bytes]) -> None:
        self._parts.store()
        self.document.save(file)
