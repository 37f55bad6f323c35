"""An OpenDocument text (.odt) as it shows with every tracked change accepted."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator

from synwmd_core.documents.readers.archive import Archive, Element, whole_number
from synwmd_core.documents.readers.builder import PAGE_NUMBER, OutlineBuilder, with_tracked_changes
from synwmd_core.documents.readers.characters import bullet_or_text, capitals, counter_text, in_font, lowered, raised
from synwmd_core.documents.readers.outline import HIDDEN, STRUCK, Block, Outline, Place
from synwmd_core.documents.readers.structure import reads_as_heading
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


class _OpenDocumentReader:
    def __init__(self, archive: Archive, content: Element) -> None:
        self._archive, self._content, self._shared = archive, content, archive.xml("styles.xml")
        self._styles: dict[str, Element] = {}
        faces = (face for root in (self._shared, content) for face in root.iter("font-face"))
        self._fonts = {face.get("name"): face.get("font-family", "") for face in faces}
        self._out = OutlineBuilder(archive.name)
        self._controls = {control.get("id"): control for control in content.iterfind("body/text/forms//*[@id]")}
        self._waiting: deque[tuple[Element, str, str]] = deque()
        """What is still to be read, each with the name of its part and its label."""
        self._counters: dict[str, list[int]] = defaultdict(list)
        self._place, self._label = Place(), ""

    def outline(self, body: Element) -> Outline:
        self._waiting.append((body, "body", ""))
        self._read_waiting(automatic_styles_of=self._content)
        for element in self._shared.iterfind("master-styles/master-page/*"):
            for part in ("header", "footer"):
                if element.tag.startswith(part) and element.get("display") != "false":
                    self._waiting.append((element, part, ""))
        self._read_waiting(automatic_styles_of=self._shared)
        return self._out.outline()

    def _read_waiting(self, automatic_styles_of: Element) -> None:
        """The body and the margins have automatic styles of their own, which may share names."""
        styles = (*self._shared.iterfind("styles/*"), *automatic_styles_of.iterfind("automatic-styles/*"))
        self._styles = {"outline" if style.tag == "outline-style" else style.get("name"): style for style in styles}
        while self._waiting:
            element, part, self._label = self._waiting.popleft()
            self._blocks(element, Place(part))
            self._out.end(Block("", place=Place(part)))

    def _properties(self, element: Element) -> Properties:
        """Those of its style, and of the styles that this is based on."""
        found: Properties = {}
        style = self._styles.get(element.get("style-name"))
        for _ in range(_LONGEST_CHAIN):
            if style is None:
                break
            of_text = style.find("text-properties")
            own = {} if of_text is None else dict(of_text.attrib)
            own.update(style.attrib)
            if style.get("name") == "Title":
                own["title"] = "on"
            found = own | found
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
            elif child.tag == "table-of-content":
                self._blocks(child, place._replace(part="contents"), lists)
            elif child.tag not in _UNSHOWN:
                self._blocks(child, place, lists)

    def _list(self, element: Element, place: Place, lists: tuple[str, ...]) -> None:
        style = element.get("style-name") or (lists[-1] if lists else "")
        if not lists and not (element.get("continue-numbering") == "true" or element.get("continue-list")):
            self._counters[style] = []
        for item in element:
            if item.tag == "list-item" and len(item) and item[0].tag != "list":
                self._count(style, len(lists) + 1, item.get("start-value"))
            self._blocks(item, place, (*lists, style))

    def _count(self, style: str, depth: int, start: str | None) -> None:
        """Counts an item, and sets the label of the next paragraph."""
        levels = {whole_number(level.get("level"), 0): level for level in self._styles.get(style, ())}
        if depth not in levels:
            return
        level, counters = levels[depth], self._counters[style]
        following = counters[depth - 1] + 1 if len(counters) >= depth else whole_number(level.get("start-value"), 1)
        # A level above that was skipped counts as 1, and those below start again.
        padded = counters + [1] * depth
        counters[:] = [*padded[: depth - 1], whole_number(start, following)]
        if level.tag in ("list-level-style-bullet", "list-level-style-image"):
            font = "".join(self._fonts.get(own.get("font-name"), "") for own in level.iterfind("text-properties"))
            self._label, opening = bullet_or_text(in_font(level.get("bullet-char", ""), font))
            self._out.write(opening)
        elif level.get("num-format"):
            first_shown = max(1, depth + 1 - whole_number(level.get("display-levels"), 1))
            numbers = []
            for shown in range(first_shown, depth + 1):
                numbers.append(counter_text(counters[shown - 1], levels.get(shown, level).get("num-format")))
            self._label = f"{level.get('num-prefix', '')}{'.'.join(numbers)}{level.get('num-suffix', '')}".strip()

    def _table(self, table: Element, place: Place) -> None:
        rows = list(_rows(table))
        is_layout = place.is_margin or sum(map(len, rows)) == 1
        number = 0 if is_layout else self._out.new_table()
        for count, row in enumerate(rows, 1):
            column = 1
            for cell in row:
                width = whole_number(cell.get("number-columns-spanned"), 1)
                for _ in range(min(_MOST_REPEATS, whole_number(cell.get("number-columns-repeated"), 1))):
                    if cell.tag == "table-cell" and len(cell):
                        in_table = Place(place.part, table=number, row=count, column=column, width=width)
                        self._blocks(cell, place if is_layout else in_table)
                    column += 1

    def _paragraph(self, paragraph: Element, place: Place, depth: int) -> None:
        properties = self._properties(paragraph)
        self._place = place
        if paragraph.tag == "h":
            heading_level = whole_number(paragraph.get("outline-level"), 1)
            if not depth and properties.get("list-style-name") != "":
                self._count("outline", min(heading_level, _DEEPEST_HEADING), paragraph.get("start-value"))
        else:
            heading_level = 1 if "title" in properties else 0
        self._inline(paragraph, properties)
        label = self._label
        self._label = ""
        if heading_level and reads_as_heading(self._out.since(0).strip(), label):
            self._out.end(Block("", kind="heading", label=label, level=heading_level, place=place))
        else:
            is_item = label and place.part not in ("footnote", "endnote")
            self._out.end(Block("", kind="item" if is_item else "paragraph", label=label, level=depth, place=place))

    def _inline(self, element: Element, properties: Properties) -> None:
        self._show(element.text, properties)
        for child in element:
            start, tag = self._out.position, child.tag
            if tag in _CHARACTERS:
                self._out.write(_CHARACTERS[tag])
            elif tag in ("page-number", "page-count") and self._place.is_margin:
                self._out.write(PAGE_NUMBER)
            elif tag == "note":
                label = child.findtext("note-citation", "")
                self._show(raised(label), properties)
                for note in child.iterfind("note-body"):
                    self._waiting.append((note, child.get("note-class", "footnote"), label))
            elif tag == "annotation":
                self._out.omit("comment", "".join(text for line in child.iter("p") for text in line.itertext()))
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
            if position.startswith(("sub", "-")):
                text = lowered(text)
            elif not position.startswith("0"):
                text = raised(text)
            self._out.write(capitals(text) if properties.get("text-transform") == "uppercase" else text)

    def _shape(self, shape: Element) -> None:
        name = self._place.part if self._place.is_margin else "text box"
        held = next(shape.iterchildren("text-box", "object", "object-ole", "image", "plugin"), None)
        if held is not None and held.tag != "text-box":
            member = held.get("href", "").removeprefix("./")
            content = self._archive.read(member) or self._archive.read(f"{member}/content.xml")
            self._out.omit("image" if held.tag == "image" else "embedded object", content or member)
        elif held is not None or "".join(shape.itertext()).strip():
            self._waiting.append((shape if held is None else held, name, ""))
        else:
            self._out.omit("drawing", repr([sorted(element.items()) for element in shape.iter()]))


def _rows(element: Element) -> Iterator[Element]:
    for child in element:
        if child.tag == "table-row":
            yield child
        else:
            yield from _rows(child)


def _value(control: Element) -> str:
    """Of a form's control, or of a field that came from Word."""
    given = {param.get("name"): param.get("value", "") for param in control.iterfind("param")}
    if control.tag in ("checkbox", "radio") or control.get("type", "").endswith("FORMCHECKBOX"):
        states = (control.get("current-state"), control.get("current-selected"), given.get("Checkbox_Checked"))
        return "☒" if {"checked", "true"}.intersection(states) else "☐"
    if entries := control.findall("param[@name='Dropdown_ListEntry']"):
        selected = whole_number(given.get("Dropdown_Selected"), 0)
        return str(entries[selected].get("value", "")) if selected < len(entries) else ""
    chosen = (option.get("label", "") for option in control.iterfind("option[@current-selected='true']"))
    return str(control.get("current-value") or ", ".join(chosen))
