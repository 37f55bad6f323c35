"""An HTML page as a browser shows it. Nothing is fetched, and no script runs."""

import codecs
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from synwmd_core.documents.readers.archive import whole_number
from synwmd_core.documents.readers.builder import OutlineBuilder
from synwmd_core.documents.readers.characters import capitals, counter_text, in_font, lowered, raised
from synwmd_core.documents.readers.outline import BULLET, HIDDEN, STRUCK, Block, Outline, Place
from synwmd_core.documents.readers.stylesheets import Properties, Stylesheets
from synwmd_core.errors import InputError
from synwmd_core.tables.sources import Source


def tag_set(tags: str) -> frozenset[str]:
    return frozenset(tags.split())


DEEPEST = 220
BLOCKS = tag_set(
    "address article aside blockquote body caption center dd details dialog dir div dl dt fieldset figcaption figure "
    "footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol p pre section summary table tbody td "
    "tfoot th thead tr ul"
)
_UNSHOWN = tag_set("head script style template datalist rp noembed noframes -comment")
_MEDIA = {
    "svg": "drawing",
    "canvas": "drawing",
    "video": "video",
    "audio": "sound",
    "iframe": "embedded object",
    "object": "embedded object",
    "embed": "embedded object",
    "frameset": "embedded object",
}
_LIST_STYLES = {"lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A", "lower-roman": "i", "upper-roman": "I"}
_FORMULAS = {"mfrac": "/", "msup": "^", "msub": "_", "mroot": "^1/", "msubsup": "_", "munderover": "_", "mtr": ", "}
_SPACES = re.compile(r"[ \t\r\n\f]+")
_CHARSET = re.compile(rb"<meta\b[^<>]{0,200}?charset\s?=\s?[\"']?([\w-]{2,30})", re.IGNORECASE)
_TAG = re.compile(r"<(/?)([A-Za-z][\w:-]*+)[^<>]*+(?<!/)>")
_MAY_STAY_OPEN = tag_set("area br col dd dt embed hr img input li link meta option p source td th tr track wbr")
_MOST_OPEN_TAGS = 5_000
_MOST_TAGS = 500_000
_MOST_COLUMNS = 1_000


class _Inherited(NamedTuple):
    """What an element's text has from the elements around it."""

    block: Block = Block("")
    depth: int = 0
    omitted: str = ""
    """``HIDDEN`` or ``STRUCK``, if its text is not read."""
    position: str = ""
    """Either "sup" or "sub", unless it is on the line."""
    font: str = ""
    is_upper: bool = False
    keeps_lines: bool = False


def with_declared_encoding(source: Source) -> Source:
    with source.open() as file:
        start = file.read(4096)
    found = _CHARSET.search(start)
    if not found or source.encoding or start.startswith(codecs.BOM_UTF8):
        return source
    try:
        name = codecs.lookup(found[1].decode()).name
    except LookupError:
        return source
    # These are found without the label, which is often wrong for them.
    if name.startswith("utf") or name in ("ascii", "iso8859-1", "cp1252"):
        return source
    with source.open() as file:
        return replace(source, content=file.read(), encoding=name)


def too_deep(name: str) -> InputError:
    return InputError(f"{name} nests its lists or elements over {DEEPEST // 2} deep, which is the limit. Flatten it.")


def read_html(markup: str, name: str, notes: Sequence[str] = ()) -> Outline:
    if markup.count("<") > _MOST_TAGS:
        raise InputError(f"{name} has more than {_MOST_TAGS:,} tags, which is the limit. Compare it in parts.")
    # The parser's time grows with the square of the depth.
    steps = (-1 if closes else 1 for closes, tag in _TAG.findall(markup) if tag.lower() not in _MAY_STAY_OPEN)
    if max(accumulate(steps), default=0) > _MOST_OPEN_TAGS:
        raise too_deep(name)
    page = LexborHTMLParser(markup)
    reader = _HtmlReader(name, Stylesheets(page))
    if page.root:
        reader.element(page.root, _Inherited())
    reader.out.omit("text from a style sheet", "".join(reader.styles.generated))
    if any("json" not in (script.attributes.get("type") or "") for script in page.css("script")):
        notes = (*notes, f"{name} has scripts, which were not run. Text that they would add was not compared.")
    return reader.out.outline(notes)


class _HtmlReader:
    def __init__(self, name: str, styles: Stylesheets) -> None:
        self.out, self.styles = OutlineBuilder(name), styles
        self._label = ""
        """Of an item whose text has not begun."""
        self._after_space = True
        self._blocks = 0

    def _end(self, context: _Inherited) -> None:
        """Ends a block. An item's label goes to its first block that has text."""
        block = context.block
        if self.out.since(0).strip():
            self._blocks += 1
            if self._label:
                is_item = block.kind == "paragraph" and block.place.part != "footnote"
                block = replace(block, kind="item" if is_item else block.kind, label=self._label)
                self._label = ""
        self.out.end(block)
        self._after_space = True

    def _show(self, text: str, context: _Inherited) -> None:
        if not context.keeps_lines:
            text = _SPACES.sub(" ", text)
            if self._after_space:
                text = text.lstrip(" ")
        if context.omitted and text.strip():
            self.out.omit_text(context.omitted, text)
        elif text:
            text = in_font(text, context.font)
            if context.position == "sup":
                text = raised(text)
            elif context.position == "sub":
                text = lowered(text)
            self.out.write(capitals(text) if context.is_upper else text)
            self._after_space = text[-1] in " \n"

    def element(self, node: LexborNode, outer: _Inherited) -> None:
        tag = node.tag or ""
        if tag == "-text":
            self._show(node.text_content or "", outer)
            return
        if tag in _UNSHOWN:
            return
        if outer.depth > DEEPEST:
            raise too_deep(self.out.name)
        properties = self.styles.of(node)
        context = _entered(node, properties, outer)
        display = properties.get("display", "block" if tag in BLOCKS else "inline")
        is_block = not display.startswith(("inline", "none", "contents"))
        if is_block:
            self._end(outer)
        start, blocks = self.out.position, self._blocks
        self._content(node, tag, properties, context)
        if self._blocks > blocks:
            # A block has ended inside the element, so all that is being written belongs to it.
            start = 0
        if tag == "a" and not context.omitted:
            self._link(start, node.attributes.get("href") or "#")
        elif tag in ("code", "kbd", "samp", "tt", "math") and context.block.kind != "code":
            self.out.literal(start)
        if is_block:
            self._end(context)

    def _link(self, start: int, address: str) -> None:
        if address.startswith("data:"):
            self.out.omit("embedded object", address)
        elif not address.startswith("#"):
            self.out.link(start, address)

    def _content(self, node: LexborNode, tag: str, properties: Properties, context: _Inherited) -> None:
        if tag == "br":
            self._show("\n", context._replace(keeps_lines=True))
        elif tag == "img":
            given = [node.attributes.get(key) or "" for key in ("src", "srcset", "alt")]
            self.out.omit("image" if given[0].startswith("data:") else "linked image", "\0".join(given))
        elif tag in _MEDIA:
            self.out.omit(_MEDIA[tag], node.html or "")
        elif tag in ("input", "select", "math"):
            self._show(_formula(node) if tag == "math" else _value(node), context)
        elif tag in ("ul", "ol", "menu"):
            self._list(node, properties, context)
        elif tag == "table":
            self._table(node, context)
        else:
            for child in node.iter(include_text=True):
                self.element(child, context)

    def _list(self, node: LexborNode, properties: Properties, context: _Inherited) -> None:
        attributes = node.attributes
        style = _LIST_STYLES.get(properties.get("list-style-type", ""), attributes.get("type") or "1")
        if "reversed" in attributes:
            first, step = len([child for child in node.iter() if child.tag == "li"]), -1
        else:
            first, step = 1, 1
        number = whole_number(attributes.get("start"), first)
        inner = context._replace(block=Block("", level=context.block.level + 1, place=context.block.place))
        for child in node.iter(include_text=True):
            if child.tag == "li":
                self._end(context)
                number = whole_number(child.attributes.get("value"), number)
                self._label = f"{counter_text(number, style)}." if node.tag == "ol" else BULLET
                number += step
            self.element(child, inner)
        self._label = ""

    def _table(self, table: LexborNode, context: _Inherited) -> None:
        rows = [[cell for cell in row.iter() if cell.tag in ("td", "th")] for row in _rows(table)]
        is_layout = table.attributes.get("role") in ("presentation", "none") or len(table.css("table")) > 1
        if is_layout or sum(map(len, rows)) <= 1:
            for child in table.iter():
                self.element(child, context)
            return
        for caption in (child for child in table.iter() if child.tag == "caption"):
            self.element(caption, context)
        number, part = self.out.new_table(), context.block.place.part
        covered: dict[int, int] = {}
        """For each column, the last row that a cell from above reaches."""
        for count, (row, cells) in enumerate(zip(_rows(table), rows, strict=True), 1):
            column, outer = 1, context
            for holder in filter(None, (row.parent, row)):
                outer = _entered(holder, self.styles.of(holder), outer)
            for cell in cells:
                while covered.get(column, 0) >= count:
                    column += 1
                width = min(_MOST_COLUMNS, whole_number(cell.attributes.get("colspan"), 1) or 1)
                height = whole_number(cell.attributes.get("rowspan"), 1)
                if height > 1:
                    covered |= dict.fromkeys(range(column, min(_MOST_COLUMNS, column + width)), count + height - 1)
                place = Place(part, table=number, row=count, column=column, width=width)
                self.element(cell, outer._replace(block=Block("", place=place)))
                column += width


def _entered(node: LexborNode, properties: Properties, outer: _Inherited) -> _Inherited:
    """What the text inside the element has from it and from those around it."""
    tag, attributes, block = node.tag or "", node.attributes, outer.block
    if re.fullmatch("h[1-6]", tag):
        block = Block("", "heading", level=int(tag[1]), place=block.place)
    elif tag == "pre":
        block = replace(block, kind="code")
    if part := attributes.get("data-synwmd-part"):
        block = replace(block, place=Place(part))
    omitted = outer.omitted
    if "hidden" in attributes or properties.get("display") == "none" or properties.get("visibility") == "hidden":
        omitted = HIDDEN
    elif tag in ("s", "strike", "del") or "line-through" in properties.get("text-decoration", ""):
        omitted = omitted or STRUCK
    position = tag if tag in ("sup", "sub") else properties.get("vertical-align", "")[:3]
    fonts = properties.get("font-family") or attributes.get("face") or outer.font
    transform = properties.get("text-transform")
    keeps_lines = tag in ("pre", "textarea") or properties.get("white-space", "").startswith("pre")
    return _Inherited(
        block=block,
        depth=outer.depth + 1,
        omitted=omitted,
        position=position if position in ("sup", "sub") else outer.position,
        font=fonts.partition(",")[0].strip('"'),
        is_upper=outer.is_upper if transform is None else transform == "uppercase",
        keeps_lines=outer.keeps_lines or keeps_lines,
    )


def _rows(table: LexborNode) -> Iterator[LexborNode]:
    return (row for section in table.iter() for row in section.iter() if row.tag == "tr")


def _value(control: LexborNode) -> str:
    attributes, kind = control.attributes, (control.attributes.get("type") or "").lower()
    if control.tag == "select":
        chosen = control.css("option[selected]") or control.css("option")[:1]
        return ", ".join(option.text().strip() for option in chosen)
    if kind in ("checkbox", "radio"):
        return "☑ " if "checked" in attributes else "☐ "
    if kind in ("hidden", "password"):
        return ""
    return attributes.get("value") or attributes.get("placeholder") or ""


def _formula(node: LexborNode, depth: int = 0) -> str:
    """MathML on one line."""
    children = [child for child in node.iter() if not (child.tag or "").startswith("annotation")]
    if depth > DEEPEST // 4 or not children:
        return node.text().strip()
    parts = [_formula(child, depth + 1) for child in children]
    if node.tag in _FORMULAS:
        return _FORMULAS[node.tag].join(part if part.isalnum() else f"({part})" for part in parts)
    return f"√({''.join(parts)})" if node.tag == "msqrt" else "".join(parts)
