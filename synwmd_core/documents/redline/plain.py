"""Writes a version that is no Word file as one: plain headings, paragraphs, lists, tables, notes and headers."""

from collections import deque
from collections.abc import Sequence
from itertools import groupby

from docx.oxml.ns import qn

from synwmd_core.documents.readers.archive import Element
from synwmd_core.documents.readers.characters import raised
from synwmd_core.documents.readers.outline import BULLET
from synwmd_core.documents.redline.paragraphs import Paragraph
from synwmd_core.documents.redline.parts import NOTES, SEPARATORS, Parts, add_margin
from synwmd_core.documents.redline.runs import make, write
from synwmd_core.documents.word_diff import RAISED_MARK

_MOST_COLUMNS = 63
"""Word's limit."""
_DEEPEST_HEADING, _DEEPEST_BULLET = 9, 3


def write_plain(paragraphs: Sequence[Paragraph], text: str, parts: Parts) -> None:
    """Gives each paragraph its ``element`` and ``run_texts``. What has no part of its own goes to the body's end."""
    section = parts.main.element.body.sectPr
    in_body = [paragraph for paragraph in paragraphs if not paragraph.block.place.is_margin]
    notes = _notes_by_marks(paragraphs, text)
    in_notes = {paragraph for note in notes.values() for paragraph in note}
    if notes:
        parts.start_notes(NOTES[0], dict.fromkeys(SEPARATORS))
    writer = _Writer(text, parts, notes)
    for element in writer.blocks([paragraph for paragraph in in_body if paragraph not in in_notes]):
        section.addprevious(element)
    for kind in ("header", "footer"):
        if own := [paragraph for paragraph in paragraphs if paragraph.block.place.part == kind]:
            part = parts.new_margin(kind)
            parts.root(part).extend(writer.blocks(own))
            add_margin(section, kind, "default", parts.relation_to(part, kind))


def _notes_by_marks(paragraphs: Sequence[Paragraph], text: str) -> dict[int, list[Paragraph]]:
    """By the offset of its mark in the body, each footnote that Word would give the number that it has."""
    notes: deque[list[Paragraph]] = deque()
    for paragraph in paragraphs:
        if paragraph.block.place.part == NOTES[0]:
            if paragraph.block.label == str(len(notes) + 1):
                notes.append([])
            if not notes:
                return {}
            notes[-1].append(paragraph)
    found = {}
    for paragraph in paragraphs:
        if paragraph.block.place.part == "body":
            for mark in RAISED_MARK.finditer(text, paragraph.block.start, paragraph.end):
                if notes and mark[0] == raised(notes[0][0].block.label):
                    found[mark.start()] = notes.popleft()
    return found


class _Writer:
    def __init__(self, text: str, parts: Parts, notes: dict[int, list[Paragraph]]) -> None:
        self._text, self._parts, self._notes = text, parts, notes
        self._opening_notes = {note[0] for note in notes.values()}

    def blocks(self, paragraphs: Sequence[Paragraph]) -> list[Element]:
        written = []
        for table, own in groupby(paragraphs, key=lambda paragraph: paragraph.block.place.table):
            if table:
                written += [self._table(list(own)), make("p")]
            else:
                written += [self._paragraph(paragraph) for paragraph in own]
        return written

    def _paragraph(self, paragraph: Paragraph) -> Element:
        paragraph.element = make("p", _style_of(paragraph))
        start = paragraph.label_start
        if paragraph in self._opening_notes:
            start = paragraph.block.start
            paragraph.element.append(_raised_run(make("footnoteRef")))
            self._write(paragraph, start - 1, start)
        for mark in RAISED_MARK.finditer(self._text, start, paragraph.end):
            if note := self._notes.get(mark.start()):
                self._write(paragraph, start, mark.start())
                number = self._parts.add_note(NOTES[0], self.blocks(note))
                paragraph.element.append(_raised_run(make("footnoteReference", id=number)))
                start = mark.end()
        self._write(paragraph, start, paragraph.end)
        return paragraph.element

    def _write(self, paragraph: Paragraph, start: int, end: int) -> None:
        font = make("rPr", make("rFonts", ascii="Courier New", hAnsi="Courier New")) if paragraph.is_code else None
        if start < end:
            run = make("r", font)
            paragraph.element.append(run)
            paragraph.run_texts += write(run, self._text[start:end], keeps_breaks=paragraph.is_code, start=start)

    def _table(self, paragraphs: Sequence[Paragraph]) -> Element:
        places = [paragraph.block.place for paragraph in paragraphs]
        columns = min(max(place.column + place.width - 1 for place in places), _MOST_COLUMNS)
        sides = ("top", "left", "bottom", "right", "insideH", "insideV")
        borders = make("tblBorders", *(make(side, val="single", sz=4) for side in sides))
        table = make("tbl", make("tblPr", make("tblW", w=5000, type="pct"), borders))
        table.append(make("tblGrid", *(make("gridCol", w=8600 // columns) for _ in range(columns))))
        for _, in_row in groupby(paragraphs, key=lambda paragraph: paragraph.block.place.row):
            table.append(self._row(list(in_row), columns))
        return table

    def _row(self, paragraphs: Sequence[Paragraph], columns: int) -> Element:
        row, reached = make("tr"), 0
        for paragraph in paragraphs:
            place = paragraph.block.place
            column = min(place.column, columns)
            if column > reached:
                width = min(place.width, columns - column + 1)
                row.extend(make("tc", make("p")) for _ in range(column - reached - 1))
                row.append(make("tc", make("tcPr", make("gridSpan", val=width)) if width > 1 else None))
                reached = column + width - 1
            row.findall(qn("w:tc"))[-1].append(self._paragraph(paragraph))
        row.extend(make("tc", make("p")) for _ in range(columns - reached))
        return row


def _raised_run(child: Element) -> Element:
    return make("r", make("rPr", make("vertAlign", val="superscript")), child)


def _style_of(paragraph: Paragraph) -> Element:
    """The properties of a heading or a bullet. Otherwise None."""
    block = paragraph.block
    if block.kind == "heading":
        return make("pPr", make("pStyle", val=f"Heading{min(max(block.level, 1), _DEEPEST_HEADING)}"))
    if block.label == BULLET:
        depth = min(block.level, _DEEPEST_BULLET)
        return make("pPr", make("pStyle", val=f"ListBullet{depth if depth > 1 else ''}"))
    return None
