"""An HTML page as a browser shows it. Nothing is fetched, and no script runs."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from synwmd_core.documents.readers.characters import TICKS
from synwmd_core.documents.readers.outline import NUMBERING, Block, Outline, Place
from synwmd_core.documents.readers.web import controls
from synwmd_core.documents.readers.web.accounts import Accounts
from synwmd_core.documents.readers.web.attributes import (
    ELEMENT,
    LINK,
    link_within_page,
    of_comment,
    of_unshown,
    start_tag,
)
from synwmd_core.documents.readers.web.cascade import Style
from synwmd_core.documents.readers.web.elements import (
    HEADINGS,
    LISTS,
    LITERALS,
    MEDIA,
    TABLE_PARTS,
    UNSHOWN,
    Attributes,
    Left,
)
from synwmd_core.documents.readers.web.grids import Grid, is_for_layout, parts_as_shown
from synwmd_core.documents.readers.web.lists import Counter
from synwmd_core.documents.readers.web.looks import STYLE, Look
from synwmd_core.documents.readers.web.properties import formatting_name
from synwmd_core.documents.readers.web.source import DEEPEST, check_tags, too_deep
from synwmd_core.documents.readers.web.stylesheets import Stylesheets
from synwmd_core.documents.readers.web.writing import PageWriter
from synwmd_core.errors import InputError

PART, TYPED, LEFTOVER = "data-synwmd-part", "data-synwmd-typed", "data-synwmd-leftover"
"""What rendered Markdown says of an element: its part, that its numbers are typed, or that its title is left over."""
_WITHOUT_PARTS = frozenset(("br", "img", "input", "select", "math", *MEDIA))
"""The elements whose content is not walked."""
_WITH_OWN_CONTENT = _WITHOUT_PARTS | LITERALS | {"a", "table"}
_SPECIAL = _WITHOUT_PARTS | HEADINGS | LISTS | TABLE_PARTS | {"a", "body", "html", "li", "pre", "table"}
"""Any other element has only its style and its attributes."""


class _Around(NamedTuple):
    """The structure that an element stands in."""

    block: Block
    counter: Counter
    grid: Grid | None = None


def read_html(
    markup: str, name: str, notes: Sequence[str] = (), *, of_markdown: Sequence[Left] | None = None
) -> Outline:
    """If the markup is rendered Markdown, ``of_markdown`` is what the rendering has dropped."""
    check_tags(markup, name)
    try:
        return _read_page(LexborHTMLParser(markup), name, notes, of_markdown)
    except RecursionError as error:
        raise InputError(f"{name} nests the brackets of its styles too deeply to be read. Flatten them.") from error


def _read_page(page: LexborHTMLParser, name: str, notes: Sequence[str], of_markdown: Sequence[Left] | None) -> Outline:
    # Whatever shows Markdown has a style sheet of its own.
    sheets = Stylesheets(page, has_outside_sheet=of_markdown is not None)
    reader = _PageReader(name, page, sheets, is_markdown=of_markdown is not None)
    writer = reader.writer
    if page.root:
        # The doctype decides between two ways of laying a page out.
        writer.layout += [node.html or "" for node in _before(page.root) if node.tag == "-doctype"]
        look = Look(knows_colours=not sheets.has_outside_sheet)
        reader.children([*reversed(_before(page.root)), page.root], look, _Around(Block(""), Counter()), 0)
    for what, content in (*sheets.leftovers, *(of_markdown or ())):
        writer.out.leave_in_file(what, content)
    for what, content in sheets.formatting:
        writer.out.leave_in_file(what, content, is_formatting=True)
    if sheets.has_scripts:
        notes = (*notes, f"{name} has scripts, which were not run. Text that they would add was not compared.")
    return writer.outline(notes)


def _before(node: LexborNode) -> list[LexborNode]:
    found = [node]
    while earlier := found[-1].prev:
        found.append(earlier)
    return found[1:]


class _PageReader:
    def __init__(self, name: str, page: LexborHTMLParser, sheets: Stylesheets, *, is_markdown: bool) -> None:
        self.writer, self._sheets, self._is_markdown = PageWriter(name), sheets, is_markdown
        self._accounts = Accounts(page, sheets, name, (PART, TYPED) if is_markdown else ())

    def children(self, nodes: Iterable[LexborNode], look: Look, around: _Around, depth: int) -> None:
        for node in nodes:
            tag = node.tag
            if tag == "-text":
                self.writer.show(node.text_content or "", look)
            elif not tag or tag[0] == "-":
                self._leave_unshown(node, of_comment(node))
            elif depth > DEEPEST:
                raise too_deep(self.writer.out.name)
            elif tag in UNSHOWN:
                self._unshown(node, tag, look, around, depth)
            else:
                self._element(node, tag, look, around, depth)

    def _unshown(self, node: LexborNode, tag: str, look: Look, around: _Around, depth: int) -> None:
        self._leave_unshown(node, of_unshown(node, tag))
        style = self._accounts.cascade.style(node, tag, node.attributes, look.variables)
        if style.value("display") not in ("", "none") or "display" in style.unapplied:
            self._leave_unshown(node, Left(STYLE, f"{style.source} of <{tag}>{node.text()}"))
        if tag == "head":
            self.children(node.iter(), look, around, depth + 1)

    def _leave_unshown(self, node: LexborNode, left: Left | None) -> None:
        if left and node.parent and node.parent.tag in ("head", "-document"):
            self.writer.out.leave_in_file(*left)
        elif left:
            self.writer.leave([left])

    def _element(self, node: LexborNode, tag: str, outer_look: Look, outer: _Around, depth: int) -> None:
        writer, attributes = self.writer, node.attributes
        if self._is_markdown and LEFTOVER in attributes and not node.child:
            writer.leave([Left(attributes[LEFTOVER] or "", attributes.get("title") or "")])
            return
        style, look, leftovers, if_empty, formatting = self._accounts.of(node, tag, attributes, outer_look)
        if style.is_block:
            writer.end(outer.block)
        for name, content in formatting:
            writer.leave_formatting(name, content)
        around = outer
        if tag in _SPECIAL:
            around = outer if tag == "a" else self._inside(node, tag, attributes, outer)
            leftovers = (*leftovers, *self._further_leftovers(node, tag, attributes, look, around))
            if tag == "li":
                self._start_item(*outer.counter.next_label(attributes, style, look))
            elif tag in ("html", "body"):
                self._leave_of_page(leftovers, style)
                leftovers = if_empty = ()
        writer.layout.append(style.edges[0])
        start, pieces, unread = (writer.blocks, writer.length), writer.pieces, writer.unread

        if tag in _WITH_OWN_CONTENT or style.before or style.after:
            self._content(node, tag, attributes, style, look, around, depth)
        else:
            self.children(node.iter(include_text=True), look, around, depth + 1)

        writer.layout.append(style.edges[1])
        if writer.pieces > pieces:
            if leftovers:
                writer.leave_since(start, leftovers)
        else:
            writer.leave(leftovers)
            self._without_text(tag, around, if_empty, has_unread=writer.unread > unread)
        if style.is_block:
            writer.end(around.block)
        if tag == "li" and not look.is_removed:
            self._start_item("", "")
        elif tag == "tr":
            writer.place_waiting()

    def _inside(self, node: LexborNode, tag: str, attributes: Attributes, outer: _Around) -> _Around:
        block, counter, grid = outer
        if tag in HEADINGS:
            block = Block("", "heading", level=int(tag[1]), place=block.place)
        elif tag == "pre":
            block = replace(block, kind="code")
        elif tag in LISTS:
            block = Block("", level=block.level + 1, place=block.place)
            counter = Counter(node, is_typed=self._is_markdown and TYPED in attributes)
        elif tag == "table":
            grid = None if is_for_layout(node) else Grid(self.writer.out.new_table(), block.place.part)
        elif grid and tag in ("thead", "tbody", "tfoot"):
            grid.start_group(node)
        elif grid and tag == "tr":
            grid.start_row()
        elif grid and tag in ("td", "th"):
            block = Block("", place=grid.next_cell(attributes))
        if self._is_markdown and (part := attributes.get(PART)):
            block = replace(block, place=Place(part))
        return _Around(block, counter, grid)

    def _further_leftovers(
        self, node: LexborNode, tag: str, attributes: Attributes, look: Look, around: _Around
    ) -> list[Left]:
        """Those that depend on what the element holds."""
        found: list[Left] = []
        if tag == "a" and (address := attributes.get("href")):
            if address.startswith("#"):
                found += link_within_page(node, address)
            elif look.omitted:
                found.append(Left(LINK, f"a link to {address} in {look.omitted}"))
        elif tag in ("td", "th") and not around.grid:
            spans = {name: value for name, value in attributes.items() if name.endswith("span") and value != "1"}
            if spans or not node.text().strip():
                found.append(Left(ELEMENT, f"{start_tag(tag, spans)} in a table that is read as paragraphs"))
        elif tag in _WITHOUT_PARTS and tag != "br":
            found += self._of_closed_element(node, tag, look)
        return found

    def _of_closed_element(self, node: LexborNode, tag: str, look: Look) -> list[Left]:
        """What is left over of an element whose content is not walked."""
        found = [Left(ELEMENT, f"<{tag}> among {look.omitted}")] if look.is_removed or look.is_invisible else []
        if look.opacity < 1:
            found.append(Left(STYLE, f"opacity: {look.opacity:.2g} of <{tag}>"))
        if tag == "select":
            found.append(controls.options(node))
        elif tag == "math":
            found += controls.unread_in_formula(node)
            self.writer.layout.append(node.html or "")
        for number, inner in enumerate(node.traverse()):
            if number and inner.mem_id in self._sheets.rules:
                style = self._accounts.cascade.style(inner, inner.tag or "", inner.attributes, look.variables)
                found.append(Left(STYLE, f"{style.source} of part {number} of <{tag}>"))
        return found

    def _leave_of_page(self, leftovers: Iterable[Left], style: Style) -> None:
        for what, content in leftovers:
            self.writer.out.leave_in_file(what, content)
        for name, value in sorted(style.known.items()):
            title = formatting_name(name, value) or ""
            self.writer.out.leave_in_file(title, f"{name}: {value} of <{style.tag}>", is_formatting=True)

    def _start_item(self, label: str, numbering: str) -> None:
        """An item whose label found no text still shows its number."""
        if self.writer.numbering:
            self.writer.leave([Left(NUMBERING, "an item without text of its own")])
        self.writer.label, self.writer.numbering = label, numbering

    def _without_text(self, tag: str, around: _Around, if_empty: Sequence[Left], *, has_unread: bool) -> None:
        self.writer.leave(if_empty)
        if tag in ("td", "th") and around.grid and (has_unread or if_empty):
            # An empty cell has no offset of its own in the text.
            self.writer.leave([Left("table cell", f"a cell without text in column {around.block.place.column}")])
        elif tag == "hr":
            self.writer.leave_formatting("horizontal rule", "<hr>")

    def _content(
        self, node: LexborNode, tag: str, attributes: Attributes, style: Style, look: Look, around: _Around, depth: int
    ) -> None:
        writer = self.writer
        if style.before:
            self._generated(style.before, attributes, look)
        start, blocks = writer.out.position, writer.blocks
        if tag in _WITHOUT_PARTS:
            self._closed_element(node, tag, attributes, look)
        else:
            nodes = parts_as_shown(node) if tag == "table" else node.iter(include_text=True)
            self.children(nodes, look, around, depth + 1)
        if writer.blocks > blocks:
            # A block has ended inside the element, so all that is being written belongs to it.
            start = 0
        if tag == "a" and not look.omitted:
            address = attributes.get("href") or "#"
            if address.startswith("data:"):
                writer.omit("embedded object", address)
            elif not address.startswith("#"):
                writer.link(start, address)
        elif tag in LITERALS and around.block.kind != "code":
            writer.out.literal(start)
        if style.after:
            self._generated(style.after, attributes, look)

    def _closed_element(self, node: LexborNode, tag: str, attributes: Attributes, look: Look) -> None:
        writer = self.writer
        if tag == "br":
            if not look.is_removed:
                writer.show_as_written("\n", look)
        elif tag == "img":
            given = [attributes.get(key) or "" for key in ("src", "srcset", "alt")]
            writer.omit("image" if given[0].startswith("data:") else "linked image", "\0".join(given))
        elif tag in MEDIA:
            writer.omit(MEDIA[tag], node.html or "")
        elif tag == "input":
            writer.show(controls.input_text(attributes)[0], look)
        else:
            writer.show(controls.formula(node) if tag == "math" else controls.chosen_options(node), look)

    def _generated(self, style: Style, attributes: Attributes, outer: Look) -> None:
        """The content of ::before or ::after. Words and ticks are text, and anything else is left over whole."""
        look, of_style, _ = self._accounts.entered(outer, style)
        text = controls.generated_text(style.value("content"), attributes) or ""
        leftovers = list(of_style)
        says_something = text in ("“", "”") or any(letter.isalnum() or letter in TICKS for letter in text)
        if not says_something or len(style.unknown["content"]) > 1:
            leftovers.append(Left(STYLE, f"{style.source} of {style.tag}"))
        self.writer.layout.append(style.source)
        self.writer.leave(leftovers)
        if says_something:
            self.writer.show(f" {text} " if style.is_block else text, look)
