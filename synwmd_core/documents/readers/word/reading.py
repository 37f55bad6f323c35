"""Walks a Word file's XML and writes what each element shows, with every tracked change accepted.

To support one more element, follow the steps in this package's ``__init__.py``.
"""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from synwmd_core.documents.readers.archive import Archive, Element, whole_number
from synwmd_core.documents.readers.builder import OutlineBuilder, with_tracked_changes
from synwmd_core.documents.readers.characters import capitals, counter_text, in_font, lowered, raised
from synwmd_core.documents.readers.outline import HIDDEN, STRUCK, Anchor, Block, Outline, Place
from synwmd_core.documents.readers.structure import reads_as_heading
from synwmd_core.documents.readers.word.drawings import DRAWINGS, own_elements, unread_part
from synwmd_core.documents.readers.word.equations import linear
from synwmd_core.documents.readers.word.fields import Field, link_address
from synwmd_core.documents.readers.word.numbering import FORMATS, ListLabel, Numbering
from synwmd_core.documents.readers.word.package import Part, is_on, value_of
from synwmd_core.documents.readers.word.styles import Properties, Styles
from synwmd_core.documents.readers.word.visibility import (
    DELETED,
    is_hidden_drawing,
    is_hidden_in_equation,
    shown_branch,
    shown_margins,
)

_TRACKED = (*DELETED, "ins", "moveTo", "cellDel", "cellIns")
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
"""The children of a run that show one fixed character."""
_DEEPEST_FIELD = 20
_RAISED_BY = 3
"""In half points. Digits that stand higher than this above the line count as raised."""
_MOST_NOTES_IN_FORMAT = 400
"""From this count on, the section's format for the notes' numbers is not looked up, since each look is slow."""
_OTHER_FORMATS = {"workbook": "an Excel workbook", "presentation": "a PowerPoint presentation"}


def read_word(archive: Archive) -> Outline:
    main = Part(archive).related("officeDocument")
    if main.root.tag != "document":
        raise archive.other_format(_OTHER_FORMATS.get(main.root.tag, "a zip archive"))
    return _WordReader(main).outline()._replace(word_file=archive.content)


class _Story(NamedTuple):
    """A flow of text: the body, a header, a footer, a note or a text box."""

    part: Part
    element: Element
    name: str
    """The story's name, which becomes ``Place.part``."""
    label: str = ""


def _children(element: Element) -> Iterator[Element]:
    """Yields the children except properties and deleted ones. Of content stored in two versions, it yields one."""
    for child in element:
        if child.tag == "AlternateContent":
            if (branch := shown_branch(child)) is not None:
                yield from _children(branch)
        elif child.tag not in DELETED and not child.tag.endswith("Pr"):
            yield child


def _inside(element: Element, tag: str) -> Iterator[Element]:
    """Yields a table's rows or a row's cells, even if a content control wraps them."""
    for child in _children(element):
        if child.tag == tag:
            yield child
        else:
            yield from _inside(child, tag)


class _WordReader:
    def __init__(self, main: Part) -> None:
        self._main = self._part = main
        self._styles = Styles(main.related("styles").root)
        self._numbering = Numbering(main.related("numbering").root, self._styles)
        self._settings = main.related("settings").root
        comments = main.related("comments").root
        self._comments = {comment.get("id"): "".join(comment.itertext("t")) for comment in comments}
        self._note_parts = {kind: main.related(f"{kind}s") for kind in ("footnote", "endnote")}
        self._notes = {(kind, note.get("id")): note for kind, part in self._note_parts.items() for note in part.root}
        self._counts = {"footnote": 0, "endnote": 0}
        self._out = OutlineBuilder(main.archive.name)
        self._waiting: deque[_Story] = deque()
        self._fields: list[Field] = []
        """The fields that have begun and not yet ended, the innermost last."""
        self._place = Place()
        self._label = ""
        """The label of the note being read, until its first paragraph ends."""
        self._in_contents = False

    def outline(self) -> Outline:
        self._waiting.append(_Story(self._main, self._main.root, "body"))
        for member, name in shown_margins(self._main).items():
            part = Part(self._main.archive, member)
            self._waiting.append(_Story(part, part.root, name))
        parts_read = []
        # Reading a story adds its notes and text boxes to those that wait.
        while self._waiting:
            story = self._waiting.popleft()
            parts_read.append(story.part)
            self._part, self._label = story.part, story.label
            self._fields = []
            self._blocks(story.element, Place(story.name))
            self._out.end(Block("", place=Place(story.name)))
        outline = self._out.outline()
        changes = [change for part in dict.fromkeys(parts_read) for change in part.root.iter(*_TRACKED)]
        if not changes:
            return outline
        texts = [change.tag + "".join(change.itertext("t", "delText")) for change in changes]
        return with_tracked_changes(outline, "".join(texts))

    def _blocks(self, element: Element, place: Place) -> None:
        """Reads the children of a story or a cell."""
        for child in _children(element):
            if child.tag == "p":
                self._paragraph(child, place)
            elif child.tag == "tbl":
                self._table(child, place)
            elif child.tag in DRAWINGS:
                self._drawing(child)
            elif child.tag in ("m.oMath", "m.oMathPara"):
                self._equation(child)
                self._out.end(Block("", "code", place=place))
            else:
                self._blocks(child, place)

    def _table(self, table: Element, place: Place) -> None:
        rows = [(row, list(_inside(row, "tc"))) for row in _inside(table, "tr") if row.find("trPr/del") is None]
        is_layout = place.is_margin or sum(len(cells) for _, cells in rows) == 1
        number = 0 if is_layout else self._out.new_table()
        for count, (row, cells) in enumerate(rows, 1):
            column = 1 + whole_number(value_of(row, "trPr/gridBefore"), 0)
            for cell in cells:
                if cell.find("tcPr/cellDel") is not None:
                    continue
                width = whole_number(value_of(cell, "tcPr/gridSpan"), 1) or 1
                own = place if is_layout else Place(place.part, table=number, row=count, column=column, width=width)
                self._blocks(cell, own)
                self._out.end(Block("", place=own))
                column += width

    def _paragraph(self, paragraph: Element, place: Place) -> None:
        properties = self._styles.of_paragraph(paragraph)
        # The mark is the paragraph's end. "specVanish" hides only the break after a heading, which keeps its number.
        mark = paragraph.find("pPr/rPr")
        is_mark_hidden = is_on(value_of(mark, "vanish"))
        if is_mark_hidden:
            is_mark_gone = value_of(mark, "specVanish") is None
        else:
            is_mark_gone = any(is_on(value_of(mark, tag)) for tag in DELETED)
        number = ListLabel() if is_mark_gone else self._numbering.next(properties)
        self._in_contents = properties["name"].replace(" ", "").rstrip("123456789") == "toc"
        self._place = place._replace(part="contents") if self._in_contents else place
        self._out.write(number.opening)
        anchor = Anchor(
            start=0, end=0, member=self._part.member, paragraph=self._part.indices[paragraph], run=0, child=0
        )
        self._inline(paragraph, properties, anchor)
        # A field that is never closed must not hide the rest of the document.
        self._fields = [field for field in self._fields if field.start is not None and not field.is_replaced]
        for field in self._fields:
            field.start = 0
        if is_mark_gone and not is_mark_hidden:
            # Its mark is deleted, so it runs on into the next paragraph.
            return
        text = self._out.since(0).strip()
        if is_mark_gone and not text:
            return
        heading_level = _heading_level(properties)
        if heading_level and reads_as_heading(text, number.label):
            block = Block("", kind="heading", label=number.label, level=heading_level, place=self._place)
        elif number.label and not self._label:
            block = Block("", kind="item", label=number.label, level=number.level, place=self._place)
        else:
            block = Block("", kind="paragraph", label=self._label, place=self._place)
        self._out.end(block)
        self._label = ""

    def _inline(self, element: Element, paragraph: Properties, anchor: Anchor) -> None:
        """Reads the children of a paragraph, or of a link or the like inside one."""
        for child in _children(element):
            start = self._out.position
            if child.tag == "r":
                self._run(child, self._styles.of_run(child, paragraph), anchor._replace(run=self._part.indices[child]))
            elif child.tag in ("m.oMath", "m.oMathPara"):
                self._equation(child)
                self._out.literal(start)
            elif child.tag == "fldSimple":
                self._fields.append(Field(child.get("instr", "")))
                self._begin_result(paragraph)
                self._inline(child, paragraph, anchor)
                self._end_field(paragraph)
            else:
                self._inline(child, paragraph, anchor)
                if child.tag == "hyperlink" and (relation := self._part.relations.get(child.get("r.id"))):
                    self._link(start, link_address(relation.target, child.get("anchor")))

    def _run(self, run: Element, properties: Properties, anchor: Anchor) -> None:
        """Reads the children of a run. Text is written with its anchor, by which the redline finds it again."""
        indices = {child: index for index, child in enumerate(run)}
        for child in _children(run):
            tag = child.tag
            own = anchor._replace(child=indices[child]) if child in indices else None
            if tag == "t":
                self._show(in_font((child.text or "").replace("\n", " "), properties.get("font", "")), properties, own)
            elif tag == "sym":
                self._show(in_font(chr(int(child.get("char", "fffd"), 16)), child.get("font", "")), properties, own)
            elif tag in _CHARACTERS:
                self._show(_CHARACTERS[tag], properties, own)
            elif tag == "instrText" and self._fields:
                self._fields[-1].instruction += child.text or ""
            elif tag == "fldChar":
                self._field_character(child, properties)
            elif tag in ("footnoteReference", "endnoteReference"):
                self._note(child, properties)
            elif tag == "commentReference":
                self._out.omit("comment", self._comments.get(child.get("id"), ""))
            elif tag in DRAWINGS:
                self._drawing(child, in_hidden_run=is_on(properties.get("vanish")))
            elif tag == "ruby" and is_on(properties.get("vanish")):
                self._out.omit_text(HIDDEN, "".join(child.itertext("t")))
            elif tag == "ruby":
                self._inline(child, properties, anchor)

    def _show(self, text: str, properties: Properties, anchor: Anchor | None = None) -> None:
        """Writes text as its properties show it, or notes it as hidden or struck out."""
        is_replaced = any(field.is_replaced for field in self._fields)
        is_in_outer_instruction = any(field.start is None for field in self._fields[:-1])
        if is_replaced or is_in_outer_instruction:
            return
        if is_on(properties.get("vanish")):
            self._out.omit_text(HIDDEN, text)
        elif (is_on(properties.get("strike")) or is_on(properties.get("dstrike"))) and text.strip():
            self._out.omit_text(STRUCK, text)
        else:
            is_raised = whole_number(properties.get("position"), 0) > _RAISED_BY and text.isdigit()
            if is_raised or properties.get("vertAlign") == "superscript":
                text = raised(text)
            elif properties.get("vertAlign") == "subscript":
                text = lowered(text)
            self._out.write(capitals(text) if is_on(properties.get("caps")) else text, anchor)

    def _equation(self, equation: Element) -> None:
        self._out.write(linear(equation))
        for run in filter(is_hidden_in_equation, equation.iter("m.r")):
            self._out.omit_text(HIDDEN, "".join(run.itertext("m.t", "t")))

    def _link(self, start: int, address: str) -> None:
        if self._out.since(start).strip():
            self._out.link(start, address)
        else:
            self._out.omit("link without text", address)

    def _field_character(self, character: Element, properties: Properties) -> None:
        kind = character.get("fldCharType")
        if kind == "begin":
            self._fields = [*self._fields[-_DEEPEST_FIELD:], Field(form=character.find("ffData"))]
        elif kind == "separate" and self._fields:
            self._begin_result(properties)
        elif kind == "end":
            self._end_field(properties)

    def _begin_result(self, properties: Properties) -> None:
        field = self._fields[-1]
        field.start = self._out.position
        replacement = field.replacement(self._place, self._in_contents)
        self._show(replacement or "", properties)
        field.is_replaced = replacement is not None

    def _end_field(self, properties: Properties) -> None:
        if self._fields:
            if self._fields[-1].start is None:
                self._begin_result(properties)
            field = self._fields.pop()
            self._link(field.start or 0, field.address)

    def _note(self, reference: Element, properties: Properties) -> None:
        """Writes the mark of a footnote or an endnote. The note's text is queued, and is read only once."""
        kind = reference.tag.removesuffix("Reference")
        key = kind, reference.get("id")
        if is_on(properties.get("vanish")):
            if key in self._notes:
                self._out.omit_text(HIDDEN, "".join(self._notes[key].itertext("t")))
            return
        label = ""
        if not is_on(reference.get("customMarkFollows")):
            label = self._next_note_label(kind)
            self._show(raised(label), properties)
        if key in self._notes:
            self._waiting.append(_Story(self._note_parts[kind], self._notes.pop(key), name=kind, label=label))

    def _next_note_label(self, kind: str) -> str:
        self._counts[kind] += 1
        of_section = None
        if self._counts[kind] < _MOST_NOTES_IN_FORMAT:
            of_section = value_of(self._main.root, f"body/sectPr/{kind}Pr/numFmt")
        usual = "decimal" if kind == "footnote" else "lowerRoman"
        form = of_section or value_of(self._settings, f"{kind}Pr/numFmt") or usual
        return counter_text(self._counts[kind], FORMATS.get(form, "1"))

    def _drawing(self, drawing: Element, *, in_hidden_run: bool = False) -> None:
        if unread := unread_part(drawing, self._part):
            self._out.omit(*unread)
        if in_hidden_run or is_hidden_drawing(drawing):
            self._out.omit_text(HIDDEN, "".join(drawing.itertext("t", "a.t")))
            return
        name = self._place.part if self._place.is_margin else "text box"
        for element in own_elements(drawing):
            if element.tag == "txbxContent":
                self._waiting.append(_Story(self._part, element, name))
            elif element.tag == "textpath" and element.get("string"):
                self._out.write(f"\n{element.get('string')}\n")
            elif element.tag == "a.t":
                self._out.write(f" {element.text or ''} ")


def _heading_level(properties: Properties) -> int:
    """Returns the heading's level, counted from 1, or 0 if the paragraph is not a heading."""
    name = properties["name"].replace(" ", "")
    if name == "title" or name.startswith("heading"):
        return whole_number(name.removeprefix("heading"), 1)
    # Word counts these levels from 0, and 9 stands for ordinary text.
    return (whole_number(properties.get("outlineLvl"), 9) + 1) % 10
