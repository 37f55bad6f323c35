"""Walks an OpenDocument text's XML and writes what each element shows, with every tracked change accepted."""

import re
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from synwmd_core.documents.readers.archive import Archive, Element, described, opening_tag, whole_number
from synwmd_core.documents.readers.builder import PAGE_NUMBER, with_tracked_changes
from synwmd_core.documents.readers.characters import capitals, in_font, lowered, raised
from synwmd_core.documents.readers.looks import PROPERTY, Look, LookBuilder, Surface, look_of, points
from synwmd_core.documents.readers.opendocument import drawings
from synwmd_core.documents.readers.opendocument.appearance import background, classified, paragraph_look, text_look
from synwmd_core.documents.readers.opendocument.fields import control_leftover, control_value, property_leftover
from synwmd_core.documents.readers.opendocument.lists import ListLabel, Lists
from synwmd_core.documents.readers.opendocument.parts import file_look, master_pages, page_of
from synwmd_core.documents.readers.opendocument.styles import Properties, Styles
from synwmd_core.documents.readers.outline import HIDDEN, Block, Outline, Place
from synwmd_core.documents.readers.structure import reads_as_heading
from synwmd_core.errors import InputError

_SPACES = re.compile(r"[ \t\r\n]+")
_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
_INERT = {
    *("tracked-changes", "change", "change-start", "change-end", "bookmark", "bookmark-start", "bookmark-end"),
    *("annotation-end", "soft-page-break", "sequence-decls", "number", "forms", "fieldmark-end", "fieldmark-separator"),
    *("reference-mark", "reference-mark-start", "reference-mark-end", "table-of-content-source"),
    *drawings.OF_SHAPES,
}
"""Tracked changes and forms count elsewhere."""
_ATTRIBUTES = {
    **dict.fromkeys(("p", "h"), "style-name id outline-level start-value"),
    **dict.fromkeys(("span", "index-body", "table-header-rows", "table-rows", "table-columns"), "style-name"),
    **dict.fromkeys(("section", "table-of-content", "index-title"), "style-name name id protected"),
    **dict.fromkeys(("list-item", "list-header"), "start-value id"),
    **dict.fromkeys(
        ("table-cell", "covered-table-cell"),
        "style-name number-columns-spanned number-rows-spanned number-columns-repeated value-type protected",
    ),
    "list": "style-name id continue-numbering continue-list",
    "table": "style-name name template-name",
    "table-row": "style-name",
    "table-column": "style-name number-columns-repeated",
    "a": "href type style-name visited-style-name target-frame-name show",
    "note": "id note-class",
    "page-count": "",
    "page-number": "select-page",
    **{"s": "c", "tab": "tab-ref", "line-break": "clear"},
}
"""The elements that are read, with their attributes that are read or inert."""
_KNOWN = {tag: set(names.split()) for tag, names in _ATTRIBUTES.items()}
_DEEPEST_HEADING = 10
_MOST_REPEATS = 1_000


def read_opendocument(archive: Archive) -> Outline:
    if b"encryption-data" in archive.read("META-INF/manifest.xml"):
        raise InputError(f"{archive.name} is encrypted. Open it with its password, and save a copy without one.")
    content = archive.xml("content.xml")
    if (body := content.find("body/text")) is None:
        kinds = [child.tag for child in content.iterfind("body/*")]
        raise archive.other_format(f"an OpenDocument {kinds[0] if kinds else 'file'}")
    outline = _OpenDocumentReader(archive, content).outline(body)
    changes = [
        change.tag + "".join(change.itertext("p")) for change in body.iterfind("tracked-changes/changed-region/*")
    ]
    return with_tracked_changes(outline, "".join(changes)) if changes else outline


class _Where(NamedTuple):
    """What surrounds the blocks that are being read."""

    place: Place
    surface: Surface
    look: Look = Look()
    """What all of them have."""
    lists: tuple[str, ...] = ()
    """The styles of the lists, outermost first."""


class _OpenDocumentReader:
    def __init__(self, archive: Archive, content: Element) -> None:
        self._archive, self._content, self._shared = archive, content, archive.xml("styles.xml")
        self._meta = archive.xml("meta.xml")
        self._styles = Styles(self._shared, content)
        self._out = LookBuilder(archive.name)
        self._controls = {control.get("id"): control for control in content.iterfind("body/text/forms//*[@id]")}
        self._waiting: deque[tuple[Element, _Where, str]] = deque()
        """What is still to be read, each with its label."""
        self._lists, self._label = Lists(), ListLabel()
        """The label is that of the next paragraph."""
        self._page = Surface()
        self._looks: dict[tuple[str, int, Surface], Look] = {}

    def outline(self, body: Element) -> Outline:
        masters = master_pages(self._shared, self._content, self._styles)
        pages = [page_of(master, self._shared) for master in masters or [None]]
        self._page = pages[0][0]
        if drawings.has_backdrop(body, self._styles) or len({surface.colour for surface, _ in pages}) > 1:
            self._page = self._page._replace(colour=None)
        self._waiting.append((body, _Where(Place(), self._page), ""))
        self._read_waiting()
        self._styles, self._looks = Styles(self._shared, self._shared), {}
        self._queue_margins(masters)
        self._read_waiting()
        for look in (*(own for _, own in pages), file_look(self._archive, self._content, self._shared)):
            self._out.leave_look(look, in_file=True)
        if order := drawings.stacking_order(body):
            self._out.leave_in_file("drawing position", f"from the lowest: {', '.join(map(str, order))}")
        return self._out.finished()

    def _queue_margins(self, masters: list[Element]) -> None:
        shown = [own for master in masters for own in master.iterchildren("*") if own.get("display") != "false"]
        for element in shown:
            part = element.tag[:6]
            if part not in ("header", "footer"):
                self._out.leave_in_file("element", described(element))
                continue
            role = f"in the {element.tag} of the pages “{element.getparent().get('name')}”"
            is_on_all_pages = len(masters) == 1 and element.tag == part
            page = self._page._replace(colour=None) if drawings.has_backdrop(element, self._styles) else self._page
            look = look_of([], [] if is_on_all_pages else [(PROPERTY, role)])
            self._waiting.append((element, _Where(Place(part), page, look), ""))

    def _read_waiting(self) -> None:
        while self._waiting:
            element, where, label = self._waiting.popleft()
            self._label = ListLabel(label)
            self._blocks(element, where)
            self._out.end_story(where.place)

    def _account(self, element: Element, start: int) -> None:
        """For an element whose content has been read since ``start``."""
        if element.tag in _KNOWN:
            self._out.leave_attributes(element, _KNOWN[element.tag], start)
        else:
            tag = opening_tag(element, without=("id", "style-name")).partition(">")[0]
            self._out.leave_on(start, "element", f"{tag}>")

    def _blocks(self, element: Element, where: _Where) -> None:
        for child in element.iterchildren("*"):
            tag = child.tag
            if tag in ("p", "h"):
                self._paragraph(child, where)
            elif tag in drawings.SHAPES:
                self._shape(child, where)
            elif tag == "section" and child.get("display") == "none":
                self._out.omit_text(HIDDEN, "".join(child.itertext()))
            elif tag not in _INERT:
                self._account(child, self._out.position)
                if tag == "list":
                    self._list(child, where)
                elif tag == "table":
                    self._table(child, where)
                else:
                    self._blocks(child, self._within(child, where))
                if loose := (child.text or "").strip():
                    self._out.leave("element", loose)

    def _within(self, element: Element, where: _Where) -> _Where:
        """``element`` is a section, a table, a row or a cell, whose style all its paragraphs have."""
        family = element.tag if element.tag.startswith(("table-row", "table-cell")) else "section"
        family = "table" if element.tag == "table" else family
        own = self._styles.of(element.get("style-name"), family)
        if element.tag == "table-of-content":
            where = where._replace(place=where.place._replace(part="contents"))
        key = family, id(own), Surface()
        if key not in self._looks:
            self._looks[key] = classified(own, own)
        surface = where.surface._replace(colour=background(own, family, where.surface.colour))
        return where._replace(surface=surface, look=where.look.joined(self._looks[key]))

    def _list(self, element: Element, where: _Where) -> None:
        style = element.get("style-name") or (where.lists[-1] if where.lists else "")
        if not where.lists and not (element.get("continue-numbering") == "true" or element.get("continue-list")):
            self._lists.restart(style)
        inner = where._replace(lists=(*where.lists, style))
        for item in element.iterchildren("*"):
            if item.tag == "list-item" and len(item) and item[0].tag != "list":
                self._label = self._lists.next(
                    self._styles, style, len(inner.lists), item.get("start-value"), where.surface
                )
            self._account(item, self._out.position)
            self._blocks(item, inner)

    def _table(self, table: Element, where: _Where) -> None:
        parts = list(_parts_of_table(table))
        rows = [part for part in parts if part.tag == "table-row"]
        is_layout = where.place.is_margin or sum(map(len, rows)) == 1
        number = 0 if is_layout else self._out.new_table()
        where = self._within(table, where._replace(lists=()))
        where = where._replace(look=where.look.joined(self._columns_look(table, parts, where.surface)))
        for part in parts:
            if part.tag not in _INERT:
                self._account(part, self._out.position)
        for count, row in enumerate(rows, 1):
            column, in_row = 1, self._within(row, where)
            for cell in row.iterchildren("*"):
                self._account(cell, self._out.position)
                width, height = (whole_number(cell.get(f"number-{own}-spanned"), 1) for own in ("columns", "rows"))
                if cell.tag != "table-cell":
                    self._out.omit_text(HIDDEN, "".join(cell.itertext()))
                for _ in range(min(_MOST_REPEATS, whole_number(cell.get("number-columns-repeated"), 1))):
                    if cell.tag == "table-cell" and len(cell):
                        place = Place(where.place.part, 0, number, count, column, width=width, height=height)
                        inner = self._within(cell, in_row)
                        surface = inner.surface._replace(left=7, right=0)
                        self._blocks(cell, inner._replace(place=where.place if is_layout else place, surface=surface))
                    column += 1

    def _columns_look(self, table: Element, parts: list[Element], around: Surface) -> Look:
        look = Look()
        for number, column in enumerate(part for part in parts if part.tag == "table-column"):
            own = self._styles.of(column.get("style-name"), "table-column")
            of_column = classified(own, own)
            widths = f"{number} {column.get('number-columns-repeated')} {sorted(of_column.formatting)}"
            look = look.joined(look_of([("table layout", widths)], of_column.leftovers)) if number < 64 else look
        own = self._styles.of(table.get("style-name"), "table")
        left, width = (points(own.get(f"table.{key}")) for key in ("margin-left", "width"))
        return look.joined(look_of([], around.table_leftovers(left, width)))

    def _paragraph(self, paragraph: Element, where: _Where) -> None:
        properties = self._styles.of(paragraph.get("style-name"), "paragraph")
        place, depth = where.place, len(where.lists)
        if paragraph.tag == "h":
            heading_level = whole_number(paragraph.get("outline-level"), 1)
            if not depth and properties.get("style.list-style-name") != "":
                level, start = min(heading_level, _DEEPEST_HEADING), paragraph.get("start-value")
                numbered = self._lists.next(self._styles, "outline", level, start, where.surface)
                self._label = numbered if numbered != ListLabel() else self._label
        else:
            heading_level = 1 if "title" in properties else 0
        (label, opening, of_label), self._label = self._label, ListLabel()
        self._out.write(opening)
        self._inline(paragraph, properties, where)
        self._account(paragraph, 0)
        if heading_level and reads_as_heading(self._out.since(0).strip(), label):
            block = Block("", kind="heading", label=label, level=heading_level, place=place)
        else:
            is_item = label and place.part not in ("footnote", "endnote")
            block = Block("", kind="item" if is_item else "paragraph", label=label, level=depth, place=place)
        key = "paragraph", id(properties), where.surface
        if key not in self._looks:
            size = look_of([("font size", f"{properties.get('font-size')} at the end")])
            self._looks[key] = paragraph_look(properties, where.surface).joined(size)
        self._out.end_paragraph(block, self._looks[key].joined(where.look).joined(of_label))

    def _inline(self, element: Element, properties: Properties, where: _Where) -> None:
        self._show(element.text, properties, where)
        for child in element.iterchildren("*"):
            tag = child.tag
            if tag == "annotation":
                self._out.omit("comment", "".join(text for line in child.iter("p") for text in line.itertext()))
            elif tag in ("control", "fieldmark", "fieldmark-start"):
                start, control = self._out.position, self._controls.get(child.get("control"), child)
                self._out.write(control_value(control))
                self._out.leave_on(start, "field", control_leftover(control))
            elif tag in drawings.SHAPES:
                self._shape(child, where)
            elif tag not in _INERT:
                self._piece(child, properties, where)
            is_page = where.place.part == "contents" and tag == "tab" and (child.tail or "").isdigit()
            if is_page:
                self._out.leave("page numbers", child.tail, is_formatting=True)
            else:
                self._show(child.tail, properties, where)

    def _piece(self, element: Element, properties: Properties, where: _Where) -> None:
        """Reads an element of a paragraph that shows text."""
        start, tag = self._out.position, element.tag
        if tag in _CHARACTERS:
            self._out.write(_CHARACTERS[tag])
            if element.get("c", "1") != "1":
                self._out.leave("spaces", element.get("c"), is_formatting=True)
        elif tag in ("page-number", "page-count") and where.place.is_margin:
            self._show(PAGE_NUMBER, properties, where)
            self._out.leave_on(start, "field", f"{tag} {element.get('select-page', 'current')}")
        elif tag == "note":
            label = element.findtext("note-citation", "")
            self._show(raised(label), properties, where)
            for note in element.iterfind("note-body"):
                self._waiting.append((note, _Where(Place(element.get("note-class", "footnote")), self._page), label))
        else:
            self._inline(element, self._styles.within(properties, element.get("style-name")), where)
            if tag == "a" and not element.get("href", "#").startswith("#"):
                self._out.link(start, element.get("href"))
            elif tag == "a" and where.place.part != "contents":
                self._out.leave_on(start, "field", f"link to {element.get('href')}")
            elif value := property_leftover(element, self._meta):
                self._out.leave_on(start, "bound value", value)
        self._account(element, start)

    def _show(self, text: str | None, properties: Properties, where: _Where) -> None:
        if not text:
            return
        text = in_font(_SPACES.sub(" ", text), self._styles.font(properties))
        key = "text", id(properties), where.surface
        if key not in self._looks:
            self._looks[key] = text_look(properties, where.surface, self._styles)
        look = self._looks[key]
        # A space cannot be seen in any colour, and it still parts two words.
        if look.unseen and (text.strip() or properties.get("display") == "none"):
            self._out.omit_text(look.unseen, text)
            self._out.leave_unseen(look)
            return
        position = properties.get("text-position", "0")
        if position.startswith(("sub", "-")):
            text = lowered(text)
        elif not position.startswith("0"):
            text = raised(text)
        self._out.use(look)
        self._out.write(capitals(text) if properties.get("text-transform") == "uppercase" else text)

    def _shape(self, shape: Element, where: _Where) -> None:
        text = drawings.text_of(shape)
        if text is None:
            self._out.omit(*drawings.unread_part(shape, self._archive))
        else:
            place = Place(where.place.part if where.place.is_margin else "text box")
            self._waiting.append((text, _Where(place, drawings.box_surface(shape, self._styles)), ""))
        self._out.leave_look(drawings.shape_look(shape, self._styles))


def _parts_of_table(element: Element) -> Iterator[Element]:
    """Its rows and columns, and what groups them."""
    for child in element.iterchildren("*"):
        yield child
        if child.tag != "table-row":
            yield from _parts_of_table(child)
