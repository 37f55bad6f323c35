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

from synwmd_core.documents.readers.archive import Archive
from synwmd_core.documents.readers.outline import BULLET, Outline
from synwmd_core.documents.readers.word.package import Part as ReadPart
from synwmd_core.documents.readers.word.styles import Styles
from synwmd_core.documents.readers.word.visibility import hidden_elements, shown_margins
from synwmd_core.documents.redline.lines import Element, Line, Stretch, lines_of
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
    with zipfile.ZipFile(io.BytesIO(content)) as given, zipfile.ZipFile(plain := io.BytesIO(), "w") as archive:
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
        cell.append(last := make("p"))
    return last


class WordFile:
    def __init__(self, outline: Outline) -> None:
        self.is_original = bool(outline.anchors)
        try:
            self.document = docx.Document(_as_plain_document(outline.word_file) if self.is_original else None)
        except (KeyError, ValueError):
            # It lacks a part which only Word can do without.
            self.document, self.is_original = docx.Document(), False
        self._parts = Parts(self.document.part)
        self.body = self.document.element.body
        self.lines = lines_of(outline if self.is_original else outline._replace(anchors=()))
        if self.is_original:
            self._find_lines(self._keep_what_is_shown(outline))
        else:
            self._write_lines(outline.text)
        self._parts.remove_unreached()
        if self.body.find(f".//{qn('w:p')}") is None:
            self.body.insert(0, make("p"))

    def _keep_what_is_shown(self, outline: Outline) -> list[Stretch]:
        """Returns where the outline's text is. The reader's places count elements, so they are looked up first."""
        archive = Archive(Source(outline.name, outline.word_file))
        main = ReadPart(archive).related("officeDocument")
        styles = Styles(main.related("styles").root)
        stories = (self._parts.main, *self._parts.related(*STORIES))
        roots = {_member(part.partname.membername): self._parts.root(part) for part in stories}
        for root in roots.values():
            etree.strip_tags(root, etree.Comment, etree.ProcessingInstruction)
        runs = {member: elements(root, "r") for member, root in roots.items()}
        stretches = [
            Stretch(x.start, x.end, runs[_member(x.member)][x.run][x.child], x.offset) for x in outline.anchors
        ]
        read = {stretch.child for stretch in stretches}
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
        return stretches

    def _find_lines(self, stretches: list[Stretch]) -> None:
        for line in self.lines:
            first = bisect_left(stretches, line.label_start + 1, key=lambda stretch: stretch.end)
            line.stretches = stretches[first : bisect_left(stretches, line.end, key=lambda stretch: stretch.start)]
            line.paragraph = ancestor(line.stretches[0].child, "p") if line.stretches else None

    def _write_lines(self, text: str) -> None:
        for number, own in groupby(self.lines, key=lambda line: line.block.place.table):
            lines = list(own)
            if number:
                self._write_table(lines)
            for line in lines:
                if not number:
                    line.paragraph = make("p")
                    self.body.sectPr.addprevious(line.paragraph)
                if (style := self.style_of(line)) is not None:
                    line.paragraph.insert(0, style)
                is_code = line.block.kind == "code"
                font = make("rPr", make("rFonts", ascii="Courier New", hAnsi="Courier New")) if is_code else None
                line.paragraph.append(run := make("r", font))
                line.stretches = write(run, text[line.label_start : line.end], line.label_start, is_code)
            if number:
                self.body.sectPr.addprevious(make("p"))

    def _write_table(self, lines: Sequence[Line]) -> None:
        self.body.sectPr.addprevious(table := new_table(max(line.block.place.column for line in lines)))
        for _, own in groupby(lines, key=lambda line: line.block.place.row):
            table.append(row := new_row(table))
            for line in own:
                line.paragraph = free_paragraph(cell_at(row, line.block.place.column))
                # So that a second paragraph of the cell does not take this one for empty.
                line.paragraph.append(make("r", make("t")))

    def style_of(self, line: Line) -> Element:
        """In a file of our own making; else None."""
        block = line.block
        if not self.is_original and block.kind == "heading":
            return make("pPr", make("pStyle", val=f"Heading{min(max(block.level, 1), _DEEPEST_HEADING)}"))
        if not self.is_original and block.label == BULLET:
            depth = min(block.level, _DEEPEST_BULLET)
            return make("pPr", make("pStyle", val=f"ListBullet{depth if depth > 1 else ''}"))
        return None

    def save(self, file: IO[bytes]) -> None:
        self._parts.store()
        self.document.save(file)
