"""An OpenDocument text (.odt) as it shows with every tracked change accepted."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator

from synwmd_core.documents.readers.archive import Archive, Element, whole_number
from synwmd_core.documents.readers.builder import PAGE_NUMBER, Composer
from synwmd_core.documents.readers.characters import bullet_or_text, capitals, counted, in_font, lowered, raised
from synwmd_core.documents.readers.outline import HIDDEN, STRUCK, Block, Outline, Place
from synwmd_core.documents.readers.structure import reads_as_heading
from synwmd_core.documents.readers.word.reading import tracked
from synwmd_core.errors import InputError

Properties = dict[str, str]
_SPACES = re.compile(r"[ \t\r\n]+")
_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
_SHAPES = (
    "frame",
    "custom-shape",
    "g",
    "rect",
    "line",
    "ellipse",
    "circle",
    "polygon",
    "polyline",
    "path",
    "connector",
)
_UNSHOWN = ("tracked-changes", "forms", "title", "desc", "number", "table-of-content-source")
_LONGEST_CHAIN = 20
_MOST_REPEATS = 1_000


def read_opendocument(archive: Archive) -> Outline:
    if b"encryption-data" in archive.read("META-INF/manifest.xml"):
        raise InputError(f"{archive.name} is encrypted. Open it with its password, and save a copy without one.")
    content = archive.xml("content.xml")
    if (body := content.find("body/text")) is None:
        kinds = [child.tag for child in content.iterfind("body/*")]
        raise archive.other_format(f"an OpenDocument {kinds[0] if kinds else 'file'}")
    outline = _Reader(archive, content).outline(body)
    changes = [x.tag + "".join(x.itertext("p")) for x in body.iterfind("tracked-changes/changed-region/*")]
    return tracked(outline, "".join(changes)) if changes else outline


class _Reader:
    def __init__(self, archive: Archive, content: Element) -> None:
        self._archive, self._content, self._shared = archive, content, archive.xml("styles.xml")
        self._styles: dict[str, Element] = {}
        faces = (face for root in (self._shared, content) for face in root.iter("font-face"))
        self._fonts = {face.get("name"): face.get("font-family", "") for face in faces}
        self._out = Composer(archive.name)
        self._controls = {x.get("id"): x for x in content.iterfind("body/text/forms//*[@id]")}
        self._waiting: deque[tuple[Element, str, str]] = deque()
        self._counters: dict[str, list[int]] = defaultdict(list)
        self._place, self._label = Place(), ""

    def outline(self, body: Element) -> Outline:
        margins = [
            (x, x.tag[:6], "")
            for x in self._shared.iterfind("master-styles/master-page/*")
            if x.tag.startswith(("header", "footer")) and x.get("display") != "false"
        ]
        for root, parts in ((self._content, [(body, "body", "")]), (self._shared, margins)):
            found = (*self._shared.iterfind("styles/*"), *root.iterfind("automatic-styles/*"))
            self._styles = {x.get("name") if x.tag != "outline-style" else "outline": x for x in found}
            self._waiting += parts
            while self._waiting:
                element, name, self._label = self._waiting.popleft()
                self._blocks(element, Place(name))
                self._out.end(Block("", place=Place(name)))
        return self._out.outline()

    def _properties(self, element: Element) -> Properties:
        found: Properties = {}
        style = self._styles.get(element.get("style-name"))
        for _ in range(_LONGEST_CHAIN):
            if style is not None:
                own = dict(x.attrib) if (x := style.find("text-properties")) is not None else {}
                found = own | dict(style.attrib) | ({"title": "on"} if style.get("name") == "Title" else {}) | found
                style = self._styles.get(style.get("parent-style-name"))
        return found

    def _blocks(self, element: Element, place: Place, lists: tuple[str, ...] = ()) -> None:
        for child in element:
            if child.tag in ("p", "h"):
                self._paragraph(child, place, len(lists))
            elif child.tag == "list":
                self._list(child, place, lists)
            elif child.tag == "table":
                self._table(child, place)
            elif child.tag in _SHAPES:
                self._shape(child)
            elif child.tag == "section" and child.get("display") == "none":
                self._out.omit_text(HIDDEN, "".join(child.itertext()))
            elif child.tag not in _UNSHOWN:
                self._blocks(
                    child, place._replace(part="contents") if child.tag == "table-of-content" else place, lists
                )

    def _list(self, element: Element, place: Place, lists: tuple[str, ...]) -> None:
        style = element.get("style-name") or "".join(lists[-1:])
        if not lists and not (element.get("continue-numbering") == "true" or element.get("continue-list")):
            self._counters[style] = []
        for item in element:
            if item.tag == "list-item" and len(item) and item[0].tag != "list":
                self._count(style, len(lists) + 1, item.get("start-value"))
            self._blocks(item, place, (*lists, style))

    def _count(self, style: str, depth: int, start: str | None) -> None:
        """Sets the label of the next paragraph."""
        levels = {whole_number(x.get("level"), 0): x for x in self._styles.get(style, ())}
        if (level := levels.get(depth)) is None:
            return
        counters = self._counters[style]
        following = counters[depth - 1] + 1 if len(counters) >= depth else whole_number(level.get("start-value"), 1)
        counters[:] = [*(counters + [1] * depth)[: depth - 1], whole_number(start, following)]
        if level.tag in ("list-level-style-bullet", "list-level-style-image"):
            font = "".join(self._fonts.get(x.get("font-name"), "") for x in level.iterfind("text-properties"))
            self._label, opening = bullet_or_text(in_font(level.get("bullet-char", ""), font))
            self._out.write(opening)
        elif level.get("num-format"):
            shown = range(max(1, depth + 1 - whole_number(level.get("display-levels"), 1)), depth + 1)
            numbers = (counted(counters[x - 1], levels.get(x, level).get("num-format")) for x in shown)
            self._label = f"{level.get('num-prefix', '')}{'.'.join(numbers)}{level.get('num-suffix', '')}".strip()

    def _table(self, table: Element, place: Place) -> None:
        rows = list(_rows(table))
        is_layout = place.part in ("header", "footer") or sum(map(len, rows)) == 1
        number = 0 if is_layout else self._out.new_table()
        for count, row in enumerate(rows, 1):
            column = 1
            for cell in row:
                width = whole_number(cell.get("number-columns-spanned"), 1)
                for _ in range(min(_MOST_REPEATS, whole_number(cell.get("number-columns-repeated"), 1))):
                    if cell.tag == "table-cell" and len(cell):
                        self._blocks(cell, place if is_layout else Place(place.part, 0, number, count, column, width))
                    column += 1

    def _paragraph(self, paragraph: Element, place: Place, depth: int) -> None:
        properties, self._place = self._properties(paragraph), place
        rank = whole_number(paragraph.get("outline-level"), 1) if paragraph.tag == "h" else int("title" in properties)
        if paragraph.tag == "h" and not depth and properties.get("list-style-name") != "":
            self._count("outline", min(rank, 10), paragraph.get("start-value"))
        self._inline(paragraph, properties)
        text, label, self._label = self._out.since(0).strip(), self._label, ""
        if rank and reads_as_heading(text, label):
            self._out.end(Block("", "heading", label, rank, place))
        else:
            is_item = label and place.part not in ("footnote", "endnote")
            self._out.end(Block("", "item" if is_item else "paragraph", label, depth, place))

    def _inline(self, element: Element, properties: Properties) -> None:
        self._show(element.text, properties)
        for child in element:
            start, tag = self._out.position, child.tag
            if tag in _CHARACTERS:
                self._out.write(_CHARACTERS[tag])
            elif tag in ("page-number", "page-count") and self._place.part in ("header", "footer"):
                self._out.write(PAGE_NUMBER)
            elif tag == "note":
                label = child.findtext("note-citation", "")
                self._show(raised(label), properties)
                self._waiting += [(x, child.get("note-class", "footnote"), label) for x in child.iterfind("note-body")]
            elif tag == "annotation":
                self._out.omit("comment", "".join(text for x in child.iter("p") for text in x.itertext()))
            elif tag in ("control", "fieldmark", "fieldmark-start"):
                self._out.write(_value(self._controls.get(child.get("control"), child)))
            elif tag in _SHAPES:
                self._shape(child)
            else:
                self._inline(child, properties | self._properties(child))
                if tag == "a" and not child.get("href", "#").startswith("#"):
                    self._out.link(start, child.get("href"))
            is_page = self._place.part == "contents" and tag == "tab" and (child.tail or "").isdigit()
            self._show("" if is_page else child.tail, properties)

    def _show(self, text: str | None, properties: Properties) -> None:
        text = in_font(_SPACES.sub(" ", text or ""), self._fonts.get(properties.get("font-name"), ""))
        if properties.get("display") == "none":
            self._out.omit_text(HIDDEN, text)
        elif properties.get("text-line-through-style", "none") != "none" and text.strip():
            self._out.omit_text(STRUCK, text)
        elif text:
            position = properties.get("text-position", "0")
            text = lowered(text) if position.startswith(("sub", "-")) else text if position[:1] == "0" else raised(text)
            self._out.write(capitals(text) if properties.get("text-transform") == "uppercase" else text)

    def _shape(self, shape: Element) -> None:
        name = self._place.part if self._place.part in ("header", "footer") else "text box"
        held = next(shape.iterchildren("text-box", "object", "object-ole", "image", "plugin"), None)
        if held is not None and held.tag != "text-box":
            member = held.get("href", "").removeprefix("./")
            content = self._archive.read(member) or self._archive.read(f"{member}/content.xml")
            self._out.omit("image" if held.tag == "image" else "embedded object", content or member)
        elif held is not None or "".join(shape.itertext()).strip():
            self._waiting.append((shape if held is None else held, name, ""))
        else:
            self._out.omit("drawing", repr([sorted(x.items()) for x in shape.iter()]))


def _rows(element: Element) -> Iterator[Element]:
    for child in element:
        yield from [child] if child.tag == "table-row" else _rows(child)


def _value(control: Element) -> str:
    """Of a form's control, or of a field that came from Word."""
    given = {x.get("name"): x.get("value", "") for x in control.iterfind("param")}
    if control.tag in ("checkbox", "radio") or control.get("type", "").endswith("FORMCHECKBOX"):
        states = (control.get("current-state"), control.get("current-selected"), given.get("Checkbox_Checked"))
        return "☒" if {"checked", "true"}.intersection(states) else "☐"
    if entries := [x.get("value", "") for x in control.iterfind("param[@name='Dropdown_ListEntry']")]:
        return "".join(entries[whole_number(given.get("Dropdown_Selected"), 0) :][:1])
    chosen = (x.get("label", "") for x in control.iterfind("option[@current-selected='true']"))
    return str(control.get("current-value") or ", ".join(chosen))
