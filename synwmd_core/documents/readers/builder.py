"""An outline, written from the blocks that a reader finds in its file."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import unquote

from synwmd_core.documents.limits import check_characters, check_sentences
from synwmd_core.documents.readers.markers import Marker, Markers
from synwmd_core.documents.readers.outline import BULLET, Anchor, Block, Formatting, Leftover, Outline, Place, Unread
from synwmd_core.documents.readers.structure import structured
from synwmd_core.text.language import ENGLISH

_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_MOST_COLUMNS = 1_000
_LONGEST_CONTENT = 120
WHOLE_FILE = "the whole file"
_SCHEME = re.compile(r"^(?:https?://|mailto:|tel:)", re.IGNORECASE)
_SLASH_AFTER_SITE = re.compile(r"\A(https?://[^/?#]++)/\Z", re.IGNORECASE)
PAGE_NUMBER = "#"
"""What stands for the page's number, and for the count of pages, in a header or a footer."""
_ONLY_PAGE_NUMBER = re.compile(
    r"[-–—|\[(\s]*+(?:(?:page|p\.)\s*+)?#(?:\s*+(?:of|/)\s*+#)?[-–—|\]).\s]*+", re.IGNORECASE
)


def digest_of(content: bytes | str) -> str:
    """Of a text, only the characters count, and not how they are spaced."""
    data = "".join(content.split()).encode(errors="replace") if isinstance(content, str) else content
    return hashlib.sha256(data).hexdigest()


def shortened(content: str) -> str:
    """The ``content`` of a leftover: its start, and a digest that tells the rest from any other."""
    if len(content) <= _LONGEST_CONTENT:
        return content or "nothing"
    return f"{content[:_LONGEST_CONTENT]} … ({digest_of(content.encode(errors='replace'))[:12]})"


def address_after(text: str, address: str) -> str:
    """What follows a link's text, unless that spells the address itself."""
    shown, target = _bare_address(text), _bare_address(address)
    return f" ({_usual_address(address)})" if target and unquote(shown) != unquote(target) else ""


def _usual_address(address: str) -> str:
    """Some programs add a slash after a site's name, which leads to the same page."""
    return _SLASH_AFTER_SITE.sub(r"\1", address.strip())


def _bare_address(text: str) -> str:
    return _SCHEME.sub("", "".join(text.split())).rstrip("/.,")


def with_tracked_changes(outline: Outline, changes: str) -> Outline:
    """The outline with the warning that its file has tracked changes. ``changes`` is their text."""
    note = f"{outline.name} has tracked changes. It was read as if all of them were accepted."
    unread = Unread(WHOLE_FILE, "tracked changes", digest_of(changes))
    return outline._replace(notes=(*outline.notes, note), unread=(*outline.unread, unread))


class _Omitted(NamedTuple):
    what: str
    content: bytes | list[str]
    """Text comes in pieces, to which more may be added."""


class _Left(NamedTuple):
    what: str
    content: str
    is_formatting: bool
    length: int = 0
    """Of the text that it is a property of."""


class _Spot(NamedTuple):
    """A place in the outline whose offset is not known yet."""

    near: Block | str
    """The block that holds it or stands before it, or else the name of its part."""
    offset: int
    """In that block's text."""


class OutlineBuilder:
    """A reader calls ``write`` for each piece of a block's text, ``end`` for each block, and at last ``outline``."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._found: list[tuple[Block, Sequence[Anchor]]] = []
        self._formatting: dict[Block, list[Formatting]] = {}
        self._placed: list[tuple[_Spot, _Omitted | _Left]] = []
        self._of_whole_file: list[Leftover] = []
        self._open_omission: tuple[str, list[str]] | None = None
        self._links: set[str] = set()
        self._margins: set[tuple[str, str]] = set()
        self._characters = 0
        self._tables = 0
        self._start_block()

    def _start_block(self) -> None:
        self._pieces: list[str] = []
        self._anchors: list[Anchor] = []
        self._literals: list[str] = []
        self._looks: list[Formatting] = []
        self._omitted: list[tuple[int, _Omitted | _Left]] = []
        self._length = 0

    @property
    def position(self) -> int:
        """In the block that is being written, for ``since``."""
        return len(self._pieces)

    def since(self, position: int) -> str:
        return "".join(self._pieces[position:])

    def new_table(self) -> int:
        self._tables += 1
        return self._tables

    def write(self, text: str, anchor: Anchor | None = None) -> None:
        if anchor and text:
            self._anchors.append(anchor._replace(start=self._length, end=self._length + len(text)))
        if text.strip():
            self._open_omission = None
        self._pieces.append(text)
        self._length += len(text)
        check_characters(self._characters + self._length, self.name)

    def link(self, position: int, address: str) -> None:
        """Ends a link whose text began at ``position``."""
        text = self.since(position)
        if after := address_after(text, address):
            self.write(f"{after[1:]} " if text[-1:] == " " else after)
            self._literals.append(_usual_address(address))
            self._links.add(after)

    def literal(self, position: int) -> None:
        """Ends a piece of code or a formula that began at ``position``."""
        if text := self.since(position).strip():
            self._literals.append(text)

    def format(self, position: int, properties: frozenset[tuple[str, str]]) -> None:
        """Gives its look to what was written since ``position``. A position of 0 stands for the whole block."""
        if properties:
            self._looks.append(Formatting(self._length - len(self.since(position)), self._length, properties))

    def leave(self, what: str, content: str, *, is_formatting: bool = False) -> None:
        """A leftover at this point of the block that is being written, even if that has no text."""
        self._omitted.append((self._length, _Left(what, shortened(content), is_formatting)))

    def leave_on(self, position: int, what: str, content: str) -> None:
        """A leftover that is a property of what was written since ``position``, or of this point if that is blank."""
        text = self.since(position).lstrip()
        left = _Left(what, shortened(content), is_formatting=False, length=len(text.rstrip()))
        self._omitted.append((self._length - len(text), left))

    def leave_in_file(self, what: str, content: str, *, is_formatting: bool = False) -> None:
        """A leftover that belongs to no place in the text."""
        self._of_whole_file.append(Leftover(what, shortened(content), None, WHOLE_FILE, is_formatting))

    def omit(self, what: str, content: bytes | str) -> None:
        """Something unread in the block that is being written, even if that has no text."""
        if content.strip():
            self._omitted.append((self._length, _Omitted(what, content if isinstance(content, bytes) else [content])))

    def omit_text(self, what: str, text: str) -> None:
        """Text that is hidden or struck out. It is one part for as long as nothing shows in between."""
        if self._open_omission and self._open_omission[0] == what:
            self._open_omission[1].append(text)
        elif text.strip():
            self._open_omission = what, [text]
            self._omitted.append((self._length, _Omitted(*self._open_omission)))

    def end(self, block: Block) -> None:
        """Ends the block that is being written. ``block`` has all but the text, and its label has its stop."""
        written = self.since(0).rstrip()
        text = written.lstrip("\n") if block.kind == "code" else written.lstrip()
        first = len(written) - len(text)
        anchors = list(self._anchors_within(first, len(written)))
        if not text and block.label not in ("", BULLET):
            # A number with nothing after it is text.
            text = block.label
            block = replace(block, kind="paragraph", label="", level=0)
        is_kept = bool(text) and not self._is_repeated(block.place, text)
        if is_kept:
            block = replace(block, text=text, literals=tuple(self._literals))
            self._found.append((block, anchors))
            self._formatting[block] = [
                Formatting(max(start - first, 0), min(end - first, len(text)), properties)
                for start, end, properties in self._looks
            ]
            self._characters += len(text)
            check_sentences(len(self._found), self.name)
        near = self._last_block_in(block.place.part)
        length = 0 if isinstance(near, str) else len(near.text)
        for offset, omitted in self._omitted:
            if not is_kept and isinstance(omitted, _Left) and omitted.length:
                omitted = omitted._replace(length=0)
            self._placed.append((_Spot(near, min(max(offset - first, 0), length) if is_kept else length), omitted))
        self._start_block()

    def _anchors_within(self, first: int, end: int) -> Iterator[Anchor]:
        """The anchors of what is left of the written text after trimming, with offsets from its new start."""
        for anchor in self._anchors:
            start, stop = max(first, anchor.start), min(end, anchor.end)
            if start < stop:
                yield anchor._replace(
                    start=start - first, end=stop - first, offset=anchor.offset + start - anchor.start
                )

    def _last_block_in(self, part: str) -> Block | str:
        """If the part has none yet, the name of the place."""
        if self._found:
            last, _ = self._found[-1]
            if last.place.part == part:
                return last
        return part.replace("body", "the start")

    def _is_repeated(self, place: Place, text: str) -> bool:
        """A header or a footer counts once, and one of nothing but the page's number not at all."""
        if not place.is_margin:
            return False
        key = place.part, " ".join(text.split())
        is_known = key in self._margins
        self._margins.add(key)
        return is_known or bool(_ONLY_PAGE_NUMBER.fullmatch(text))

    def outline(self, notes: Sequence[str] = (), *, is_wrapped: bool = False) -> Outline:
        """Joins the blocks into one text. Unless the lines are only ``is_wrapped``, a line break may end a block."""
        self.end(Block(""))
        pieces: list[str] = []
        written: dict[Block, Block] = {}
        anchors: list[Anchor] = []
        formatting: list[Formatting] = []
        length = 0
        last = None
        for block, own_anchors in sorted(self._found, key=lambda found: _order_of_part(found[0])):
            before = _gap(last, block.place)
            if block.label:
                before += f"{block.label} "
            start = length + len(before)
            pieces += [before, block.text]
            written[block] = replace(block, label=block.label.rstrip(".:"), start=start)
            anchors += [anchor._replace(start=anchor.start + start, end=anchor.end + start) for anchor in own_anchors]
            looks = self._formatting[block]
            formatting += [Formatting(start + first, start + end, own) for first, end, own in looks if first < end]
            length = start + len(block.text)
            last = block.place
        text = "".join(pieces) + "\n"
        markers = Markers(text, ENGLISH)
        blocks = structured(
            [part for block in written.values() for part in _with_typed_labels(block, markers, is_wrapped)]
        )
        places = {block.end: block.where for block in blocks}
        unread, leftovers = [], []
        for (near, offset), item in self._placed:
            if isinstance(near, str):
                where, at = near, 0 if near == "the start" else None
            else:
                where, at = places[written[near].end], written[near].start + offset
            if isinstance(item, _Left):
                end = at + item.length if at is not None and item.length else None
                leftovers.append(Leftover(item.what, item.content, at, where, item.is_formatting, end))
            else:
                content = item.content if isinstance(item.content, bytes) else "".join(item.content)
                unread.append(Unread(where, item.what, digest_of(content), at))
        return Outline(
            name=self.name,
            text=text,
            blocks=blocks,
            notes=tuple(notes),
            unread=tuple(unread),
            anchors=tuple(anchors),
            links=frozenset(self._links),
            formatting=tuple(formatting),
            leftovers=(*leftovers, *self._of_whole_file),
        )


def _order_of_part(block: Block) -> tuple[bool, str]:
    """The body comes first, and the other parts follow by their names."""
    return block.place.part != "body", block.place.part


def _gap(last: Place | None, place: Place) -> str:
    """What stands before a block: tabs between cells, a line break between rows, and else a blank line."""
    indent = "\t" * min(place.column - 1, _MOST_COLUMNS)
    if last is None:
        return indent
    if not place.table or place.table != last.table:
        return f"\n\n{indent}"
    if place.row != last.row:
        return f"\n{indent}"
    return "\t" * min(place.column - last.column, _MOST_COLUMNS) or " "


def _typed_marker(block: Block, markers: Markers, start: int, end: int) -> Marker | None:
    """The marker that starts this line of the block."""
    if block.label and start == 0:
        return None
    marker = markers.at(block.start + start, block.start + end, in_heading=block.kind == "heading")
    if not marker or marker.label.startswith("#"):
        return None
    # In a table, "1 Laptop" above "2 Monitors" is no list.
    if block.place.table and marker.label[-1] not in (")", BULLET):
        return None
    return marker


def _with_typed_labels(block: Block, markers: Markers, is_wrapped: bool) -> Iterator[Block]:
    """A number that was typed becomes a label, and a line that starts an item or a sentence becomes a block."""
    if block.kind == "code":
        yield block
        return
    lines = [(0, len(block.text))] if is_wrapped else [line.span() for line in _LINE.finditer(block.text)]
    # The part that is being collected, where its text starts, and where its last line has ended.
    own, first, done = block, 0, 0
    for start, end in lines:
        marker = _typed_marker(block, markers, start, end)
        is_new = marker or (block.text[start].isupper() and block.text[done - 1] != ",")
        if start and is_new and block.kind != "heading":
            yield replace(own, text=block.text[first:done], start=block.start + first)
            own = replace(block, kind="paragraph", label="")
            first = start
        if marker and first == start:
            kind = "heading" if block.kind == "heading" else "item"
            own = replace(own, kind=kind, label=marker.label)
            first = marker.end - block.start
        done = end
    yield own if own is block else replace(own, text=block.text[first:], start=block.start + first)
