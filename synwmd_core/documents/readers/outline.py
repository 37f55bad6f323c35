"""What a reader of any format returns: the text that a person sees, its structure, and what could not be read."""

from bisect import bisect_right
from dataclasses import dataclass, field
from typing import NamedTuple

BULLET = "•"
STRUCK, HIDDEN = "struck-out text", "hidden text"
NUMBERING = "numbering"
"""The ``what`` of a leftover that holds the rule by which an item gets its automatic label."""


class Place(NamedTuple):
    """Where a block stands in its file. All numbers count from 1, and are 0 where they do not apply."""

    part: str = "body"
    """body, header, footer, footnote, endnote, text box, form field, note (on a PDF), contents or front matter."""
    page: int = 0
    """Only a PDF has pages."""
    table: int = 0
    row: int = 0
    column: int = 0
    """Empty cells have no block, but they count."""
    width: int = 1
    """The columns that a merged cell covers."""
    height: int = 1
    """The rows that it covers. Its blocks stand in the first."""

    @property
    def is_margin(self) -> bool:
        return self.part in ("header", "footer")

    @property
    def cell(self) -> tuple[int, int, int]:
        return self.table, self.row, self.column


@dataclass(frozen=True, slots=True, eq=False)
class Block:
    """A paragraph, or what stands for one. No sentence runs over its end. Blocks are equal only to themselves."""

    text: str
    """Without its label."""
    kind: str = "paragraph"
    """heading, paragraph, item, cell (one paragraph of it), code (compared as written) or note (all outside the body).

    A heading or an item inside a table's cell keeps its own kind: ``place.table`` tells what is in a table.
    """
    label: str = ""
    """Its number, typed or automatic, without a final stop: "4.2", "(b)", "Article 3"; BULLET for any bullet."""
    level: int = 0
    """How deep a heading is among the headings, or an item in its list, from 1. Otherwise 0.

    A reader gives what its file says, and ``structured`` evens that out.
    """
    place: Place = Place()  # noqa: RUF009
    start: int = 0
    """Where ``text`` starts in the outline's text."""
    parents: tuple["Block", ...] = field(default=(), repr=False)
    """What governs it, outermost first: headings, lead-ins and the items above it, then row heads and column heads.

    The same words under the same parents say the same. They are blocks of the same outline, except the head of a
    column that has none: a block such as "column 3", of kind cell, which is in no text. Formats differ in whether
    a document's title governs all of it, so the nearest parents are the surest.
    """
    where: str = ""
    """Where a reader would look: "4.4 Fees", "page 3", "Table 2, row Adults", "footer", or else "paragraph 7"."""
    literals: tuple[str, ...] = ()
    """Its inline code, formulas and links' addresses. Any edit to one of them is a change."""
    as_read: tuple[str, int] = field(default=("paragraph", 0), repr=False)
    """Its kind and level as its file has them, before any was guessed or evened out."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Reference(NamedTuple):
    """The number in "see clause 4.2(b)", by its offsets in the outline's text, and the block that has that number."""

    start: int
    end: int
    target: Block


class Unread(NamedTuple):
    """A part of the file that is not in the outline's text."""

    where: str
    """As ``Block.where``, of the block that holds it or stands before it."""
    what: str
    """Such as image, scanned page, drawing, chart, embedded object, comment, hidden text or struck-out text."""
    digest: str | None
    """Equal for equal content. None where that cannot be told, as of a picture in a Word file and in a PDF."""
    at: int | None = None
    """Where it stands in the outline's text. None if it belongs to the file as a whole."""


class Formatting(NamedTuple):
    """How a stretch of the outline's text looks, where that cannot change its reading. Stretches may overlap."""

    start: int
    end: int
    properties: frozenset[tuple[str, str]]
    """Each a name for people, such as "bold" or "font size", with its value. Equal for text that looks the same."""


class Leftover(NamedTuple):
    """Something in the file that is in no other record of the outline, and is not known to be without effect.

    It is compared with the leftovers of a file of the same format, and listed only if they differ.
    """

    what: str
    """Its kind, which a headline counts: "attribute", "style rule". Of formatting, its name: "page margins"."""
    content: str
    """Equal for equal things, and for people to read: 'title="Note" of <Callout>'. What is long ends in a digest."""
    at: int | None
    """Where it stands in the outline's text. None if it belongs to the file as a whole."""
    where: str
    is_formatting: bool = False
    """Only for what is known to leave every reading as it is."""
    end: int | None = None
    """Set if it is a property of the text from ``at`` to here. It then comes and goes with that text."""


class Anchor(NamedTuple):
    """A stretch of the outline's text, and the element of the Word file that it comes from."""

    start: int
    end: int
    member: str
    """Of the zip archive, such as "word/document.xml" or "word/footer1.xml"."""
    paragraph: int
    """The index of its ``w:p`` in the member's ``root.iter(w:p)``."""
    run: int
    """The index of its ``w:r`` in the member's ``root.iter(w:r)``."""
    child: int
    """The index among the run's children of its ``w:t``, ``w:tab``, ``w:sym``, ``w:br`` or the like."""
    offset: int = 0
    """Where ``start`` is in the text of a ``w:t``. Characters go one to one, though "m" may have become "μ"."""


class PrintedWord(NamedTuple):
    """A word on a page of a PDF. Lengths are in points."""

    text: str
    page: int
    left: float
    right: float
    base: float
    """From the page's top to the line that it stands on."""
    size: float
    is_bold: bool = False
    address: str = ""
    """Of the link that ends with it."""
    opens: Block | None = None
    """Without text: the block that starts with it, as guessed from the layout."""
    look: frozenset[tuple[str, str]] = frozenset()
    """As ``Formatting.properties``."""
    drawn_at: float | None = None
    """Of a value or a tick that was put beside its label: how far from the left it really stands."""
    is_typed_on: bool = False
    """Whether it was put on the page after the text around it."""
    start: int | None = None
    """Where it stands in the outline's text. None for a label, and for what the text leaves out."""


class PrintedGlyph(NamedTuple):
    """A shape that a PDF's font shows for a character."""

    font: str
    character: str
    shape: str
    """A digest."""
    at: int | None
    """Where it first stands in the outline's text."""
    where: str


class PrintedInk(NamedTuple):
    """The measures behind the ``content`` of a PDF's leftover. Programs round them differently from place to place."""

    content: str
    kind: str
    """All that must be equal exactly."""
    lengths: tuple[float, ...]


class Outline(NamedTuple):
    name: str
    text: str
    """The body, then the other parts. It also has the labels, and tabs between cells, which are in no block."""
    blocks: tuple[Block, ...] = ()
    """In the order of ``text``. Plain text has none until its language is known: see ``outlines_of``."""
    notes: tuple[str, ...] = ()
    """Warnings about how the file was read, such as that it has tracked changes."""
    unread: tuple[Unread, ...] = ()
    anchors: tuple[Anchor, ...] = ()
    """Of a .docx, in the order of ``text``. Automatic numbers, links' addresses and equations have none."""
    word_file: bytes = b""
    """The .docx that the anchors point into. A strict one has its own namespaces, and the same indices."""
    links: frozenset[str] = frozenset()
    """What was put into ``text`` after the text of links, such as " (https://example.org)"."""
    printed: tuple[PrintedWord, ...] = ()
    """Of a PDF, in the order of ``text``: its blocks are found again when the other document is known."""
    format: str = "text"
    """word, opendocument, pdf, html, markdown or text."""
    formatting: tuple[Formatting, ...] = ()
    leftovers: tuple[Leftover, ...] = ()
    pictures: tuple[str, ...] = ()
    """Digests of how it looks: of each page of a PDF, or of a web page's layout. They show what nothing else has."""
    glyphs: tuple[PrintedGlyph, ...] = ()
    ink: tuple[PrintedInk, ...] = ()

    def __repr__(self) -> str:
        return f"<Outline of {self.name}: {len(self.text):,} characters>"

    def anchor_at(self, offset: int) -> Anchor | None:
        """The anchor of the character at ``offset`` in ``text``, cut to start there. None if no run holds it."""
        place = bisect_right(self.anchors, offset, key=lambda anchor: anchor.start) - 1
        if place < 0 or offset >= self.anchors[place].end:
            return None
        found = self.anchors[place]
        return found._replace(start=offset, offset=found.offset + offset - found.start)


ABSENT = Outline("no file", "")
"""The other side of a file that was added or deleted. No other outline may be empty."""

TextOrOutline = Outline | str
