"""A Word file as it shows with every tracked change accepted."""

from collections import deque
from collections.abc import Iterator

from synwmd_core.documents.readers.archive import Archive, Element, whole_number
from synwmd_core.documents.readers.builder import Composer, digest_of
from synwmd_core.documents.readers.characters import capitals, counted, in_font, lowered, raised
from synwmd_core.documents.readers.outline import HIDDEN, STRUCK, Anchor, Block, Outline, Place, Unread
from synwmd_core.documents.readers.structure import reads_as_heading
from synwmd_core.documents.readers.word.drawings import DRAWINGS, own_elements, unread_part
from synwmd_core.documents.readers.word.equations import linear
from synwmd_core.documents.readers.word.fields import Field, link_address
from synwmd_core.documents.readers.word.numbering import FORMATS, Number, Numbering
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
_DEEPEST_FIELD = 20
_OTHER_FORMATS = {"workbook": "an Excel workbook", "presentation": "a PowerPoint presentation"}


def read_word(archive: Archive) -> Outline:
    main = Part(archive).related("officeDocument")
    if main.root.tag != "document":
        raise archive.other_format(_OTHER_FORMATS.get(main.root.tag, "a zip archive"))
    return _Reader(main).outline()._replace(word_file=archive.content)


def tracked(outline: Outline, changes: str) -> Outline:
    """With the warning about tracked changes. ``changes`` is their text."""
    note = f"{outline.name} has tracked changes. It was read as if all of them were accepted."
    unread = Unread("the whole file", "tracked changes", digest_of(changes))
    return outline._replace(notes=(*outline.notes, note), unread=(*outline.unread, unread))


def _children(element: Element) -> Iterator[Element]:
    for child in element:
        if child.tag == "AlternateContent":
            if (branch := shown_branch(child)) is not None:
                yield from _children(branch)
        elif child.tag not in DELETED and not child.tag.endswith("Pr"):
            yield child


def _inside(element: Element, tag: str) -> Iterator[Element]:
    """Rows or cells, also where a content control wraps them."""
    for child in _children(element):
        yield from [child] if child.tag == tag else _inside(child, tag)


class _Reader:
    def __init__(self, main: Part) -> None:
        self._main = self._part = main
        self._styles = Styles(main.related("styles").root)
        self._numbering = Numbering(main.related("numbering").root, self._styles)
        self._settings = main.related("settings").root
        self._comments = {x.get("id"): "".join(x.itertext("t")) for x in main.related("comments").root}
        self._note_parts = {kind: main.related(f"{kind}s") for kind in ("footnote", "endnote")}
        self._notes = {(kind, x.get("id")): x for kind, part in self._note_parts.items() for x in part.root}
        self._counts = {"footnote": 0, "endnote": 0}
        self._out = Composer(main.archive.name)
        self._waiting: deque[tuple[Part, Element, str, str]] = deque()
        """What stands outside the body, each with the name of its place and its label."""
        self._fields: list[Field] = []
        self._place, self._label, self._in_contents = Place(), "", False

    def outline(self) -> Outline:
        self._waiting += [(self._main, self._main.root, "body", ""), *self._margins()]
        parts: dict[Part, None] = {}
        while self._waiting:
            self._part, element, name, self._label = self._waiting.popleft()
            self._fields, parts[self._part] = [], None
            self._blocks(element, Place(name))
            self._out.end(Block("", place=Place(name)))
        changes = [x.tag + "".join(x.itertext("t", "delText")) for part in parts for x in part.root.iter(*_TRACKED)]
        return tracked(self._out.outline(), "".join(changes)) if changes else self._out.outline()

    def _margins(self) -> Iterator[tuple[Part, Element, str, str]]:
        """The headers and footers that some page shows."""
        for member, name in shown_margins(self._main).items():
            part = Part(self._main.archive, member)
            yield part, part.root, name, ""

    def _blocks(self, element: Element, place: Place) -> None:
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
        is_layout = place.part in ("header", "footer") or sum(len(cells) for _, cells in rows) == 1
        number = 0 if is_layout else self._out.new_table()
        for count, (row, cells) in enumerate(rows, 1):
            column = 1 + whole_number(value_of(row, "trPr/gridBefore"), 0)
            for cell in (cell for cell in cells if cell.find("tcPr/cellDel") is None):
                width = whole_number(value_of(cell, "tcPr/gridSpan"), 1) or 1
                own = place if is_layout else Place(place.part, 0, number, count, column, width)
                self._blocks(cell, own)
                self._out.end(Block("", place=own))
                column += width

    def _paragraph(self, paragraph: Element, place: Place) -> None:
        properties = self._styles.of_paragraph(paragraph)
        # A paragraph whose end is deleted or hidden runs on into the next.
        mark = paragraph.find("pPr/rPr")
        runs_on = mark is not None and any(is_on(value_of(mark, tag)) for tag in (*DELETED, "vanish"))
        is_gone = runs_on and (not is_on(value_of(mark, "vanish")) or mark.find("specVanish") is None)
        number = Number() if is_gone else self._numbering.next(properties)
        self._in_contents = properties["name"].replace(" ", "").rstrip("123456789") == "toc"
        self._place = place._replace(part="contents") if self._in_contents else place
        self._out.write(number.opening)
        self._inline(paragraph, properties, Anchor(0, 0, self._part.member, self._part.indices[paragraph], 0, 0))
        # A field that is never closed must not hide the rest of the document.
        self._fields = [x for x in self._fields if x.start is not None and not x.is_replaced]
        for field in self._fields:
            field.start = 0
        if is_gone and not is_on(value_of(mark, "vanish")):
            return
        text = self._out.since(0).strip()
        if is_gone and not text:
            return
        rank = _heading_level(properties)
        if rank and reads_as_heading(text, number.label):
            block = Block("", "heading", number.label, rank, self._place)
        elif number.label and not self._label:
            block = Block("", "item", number.label, number.level, self._place)
        else:
            block = Block("", "paragraph", self._label, 0, self._place)
        self._out.end(block)
        self._label = ""

    def _inline(self, element: Element, paragraph: Properties, anchor: Anchor) -> None:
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
        indices = {child: index for index, child in enumerate(run)}
        for child in _children(run):
            tag, own = child.tag, anchor._replace(child=indices[child]) if child in indices else None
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
                self._drawing(child, is_on(properties.get("vanish")))
            elif tag == "ruby" and is_on(properties.get("vanish")):
                self._out.omit_text(HIDDEN, "".join(child.itertext("t")))
            elif tag == "ruby":
                self._inline(child, properties, anchor)

    def _show(self, text: str, properties: Properties, anchor: Anchor | None = None) -> None:
        if any(x.is_replaced for x in self._fields) or any(x.start is None for x in self._fields[:-1]):
            return
        if is_on(properties.get("vanish")):
            self._out.omit_text(HIDDEN, text)
        elif (is_on(properties.get("strike")) or is_on(properties.get("dstrike"))) and text.strip():
            self._out.omit_text(STRUCK, text)
        else:
            is_raised = whole_number(properties.get("position"), 0) > 3 and text.isdigit()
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
        replacement = field.replacement(self._place.part, self._in_contents)
        self._show(replacement or "", properties)
        field.is_replaced = replacement is not None

    def _end_field(self, properties: Properties) -> None:
        if self._fields:
            if self._fields[-1].start is None:
                self._begin_result(properties)
            field = self._fields.pop()
            self._link(field.start or 0, field.address)

    def _note(self, reference: Element, properties: Properties) -> None:
        kind, label = reference.tag.removesuffix("Reference"), ""
        if is_on(properties.get("vanish")):
            if (hidden := self._notes.get((kind, reference.get("id")))) is not None:
                self._out.omit_text(HIDDEN, "".join(hidden.itertext("t")))
            return
        if not is_on(reference.get("customMarkFollows")):
            self._counts[kind] += 1
            form = value_of(self._main.root, f"body/sectPr/{kind}Pr/numFmt") if self._counts[kind] < 400 else ""
            form = form or value_of(self._settings, f"{kind}Pr/numFmt") or ("" if kind == "footnote" else "lowerRoman")
            label = counted(self._counts[kind], FORMATS.get(form, "1"))
            self._show(raised(label), properties)
        if (note := self._notes.pop((kind, reference.get("id")), None)) is not None:
            self._waiting.append((self._note_parts[kind], note, kind, label))

    def _drawing(self, drawing: Element, in_hidden_run: bool = False) -> None:
        if unread := unread_part(drawing, self._part):
            self._out.omit(*unread)
        if in_hidden_run or is_hidden_drawing(drawing):
            self._out.omit_text(HIDDEN, "".join(drawing.itertext("t", "a.t")))
            return
        name = self._place.part if self._place.part in ("header", "footer") else "text box"
        for element in own_elements(drawing):
            if element.tag == "txbxContent":
                self._waiting.append((self._part, element, name, ""))
            elif element.tag == "textpath" and element.get("string"):
                self._out.write(f"\n{element.get('string')}\n")
            elif element.tag == "a.t":
                self._out.write(f" {element.text or ''} ")


def _heading_level(properties: Properties) -> int:
    name = properties["name"].replace(" ", "")
    if name == "title" or name.startswith("heading"):
        return whole_number(name.removeprefix("heading"), 1)
    return (whole_number(properties.get("outlineLvl"), 9) + 1) % 10
