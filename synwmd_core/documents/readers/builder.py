"""An outline, written from the blocks that a reader finds in its file."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from urllib.parse import unquote

from synwmd_core.documents.limits import MAX_DOCUMENT_CHARACTERS, check_length, check_sentences
from synwmd_core.documents.readers.markers import Markers
from synwmd_core.documents.readers.outline import BULLET, Anchor, Block, Outline, Place, Unread
from synwmd_core.documents.readers.structure import structured
from synwmd_core.text.language import ENGLISH, Language

_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_MOST_COLUMNS = 1_000
_SCHEME = re.compile(r"^(?:https?://|mailto:|tel:)", re.IGNORECASE)
PAGE_NUMBER = "#"
"""What stands for the page's number, and for the count of pages, in a header or a footer."""
_ONLY_PAGE_NUMBER = re.compile(
    r"[-–—|\[(\s]*+(?:(?:page|p\.)\s*+)?#(?:\s*+(?:of|/)\s*+#)?[-–—|\]).\s]*+", re.IGNORECASE
)


def digest_of(content: bytes | str) -> str:
    """Of a text, only the characters count, and not how they are spaced."""
    data = "".join(content.split()).encode(errors="replace") if isinstance(content, str) else content
    return hashlib.sha256(data).hexdigest()


def address_after(text: str, address: str) -> str:
    """What follows a link's text, unless that spells the address itself."""
    shown, target = (_SCHEME.sub("", "".join(x.split())).rstrip("/.,") for x in (text, address))
    return f" ({address.strip()})" if target and unquote(shown) != unquote(target) else ""


class Composer:
    """A reader writes a block's text piece by piece, and then ends it."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._found: list[tuple[Block, Sequence[Anchor]]] = []
        self._pieces: list[str] = []
        self._anchors: list[Anchor] = []
        self._literals: list[str] = []
        self._omitted: list[tuple[str, bytes | list[str]]] = []
        self._unread: list[tuple[Block | str, str, bytes | list[str]]] = []
        self._unshown: tuple[str, list[str]] | None = None
        self._links: set[str] = set()
        self._margins: set[tuple[str, str]] = set()
        self._length = self._characters = self._tables = 0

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
            self._unshown = None
        self._pieces.append(text)
        self._length += len(text)
        if self._characters + self._length > MAX_DOCUMENT_CHARACTERS:
            check_length(" " * (MAX_DOCUMENT_CHARACTERS + 1), self.name)

    def link(self, position: int, address: str) -> None:
        """Ends a link whose text began at ``position``."""
        text = self.since(position)
        if after := address_after(text, address):
            self.write(f"{after[1:]} " if text[-1:] == " " else after)
            self._literals.append(address.strip())
            self._links.add(after)

    def literal(self, position: int) -> None:
        """Ends a piece of code or a formula that began at ``position``."""
        if text := self.since(position).strip():
            self._literals.append(text)

    def omit(self, what: str, content: bytes | str) -> None:
        """Something unread in the block that is being written, even if that has no text."""
        if content.strip():
            self._omitted.append((what, content if isinstance(content, bytes) else [content]))

    def omit_text(self, what: str, text: str) -> None:
        """Such text is one part for as long as nothing shows in between."""
        if self._unshown and self._unshown[0] == what:
            self._unshown[1].append(text)
        elif text.strip():
            self._unshown = what, [text]
            self._omitted.append(self._unshown)

    def end(self, block: Block) -> None:
        """``block`` has all but the text. Its label is given as shown, with its stop."""
        written = self.since(0).rstrip()
        text = written.lstrip("\n" if block.kind == "code" else None)
        cut, part = len(written) - len(text), block.place.part
        if not text and block.label not in ("", BULLET):
            text, block = block.label, replace(block, kind="paragraph", label="", level=0)
        if text and not self._is_repeated(part, text):
            kept = [
                x._replace(start=max(0, x.start - cut), end=end, offset=x.offset + max(0, cut - x.start))
                for x in self._anchors
                if (end := min(len(written), x.end) - cut) > max(0, x.start - cut)
            ]
            self._found.append((replace(block, text=text, literals=tuple(self._literals)), kept))
            self._characters += len(text)
            check_sentences(len(self._found), self.name)
        last = self._found[-1][0] if self._found else None
        near = last if last and last.place.part == part else part.replace("body", "the start")
        self._unread += [(near, what, content) for what, content in self._omitted]
        self._pieces, self._anchors, self._literals, self._omitted, self._length = [], [], [], [], 0

    def _is_repeated(self, part: str, text: str) -> bool:
        """A header or a footer counts once, and one of nothing but the page's number not at all."""
        if part not in ("header", "footer"):
            return False
        key = part, " ".join(text.split())
        is_known = key in self._margins
        self._margins.add(key)
        return is_known or bool(_ONLY_PAGE_NUMBER.fullmatch(text))

    def outline(self, notes: Sequence[str] = (), language: Language = ENGLISH, is_wrapped: bool = False) -> Outline:
        """Unless the lines are only ``is_wrapped``, a line break may end a block."""
        self.end(Block(""))
        pieces: list[str] = []
        written: dict[Block, Block] = {}
        anchors: list[Anchor] = []
        length, last = 0, None
        for block, own in sorted(self._found, key=lambda x: "" if x[0].place.part == "body" else x[0].place.part):
            before = _gap(last, block.place) + f"{block.label} " * bool(block.label)
            start, last = length + len(before), block.place
            pieces += [before, block.text]
            length = start + len(block.text)
            written[block] = replace(block, label=block.label.rstrip(".:"), start=start)
            anchors += [x._replace(start=x.start + start, end=x.end + start) for x in own]
        text = "".join(pieces) + "\n"
        markers = Markers(text, language)
        parts = (part for block in written.values() for part in _with_typed_labels(block, markers, is_wrapped))
        blocks = structured(list(parts))
        places = {block.end: block.where for block in blocks}
        unread = (
            Unread(
                near if isinstance(near, str) else places[written[near].end],
                what,
                digest_of(own if isinstance(own, bytes) else "".join(own)),
            )
            for near, what, own in self._unread
        )
        return Outline(
            self.name, text, blocks, tuple(notes), tuple(unread), tuple(anchors), links=frozenset(self._links)
        )


def _gap(last: Place | None, place: Place) -> str:
    if last and place.table and (last.table, last.row) == (place.table, place.row):
        return "\t" * min(place.column - last.column, _MOST_COLUMNS) or " "
    lines = 0 if last is None else 1 if place.table and place.table == last.table else 2
    return "\n" * lines + "\t" * min(place.column - 1, _MOST_COLUMNS)


def _with_typed_labels(block: Block, markers: Markers, is_wrapped: bool) -> Iterator[Block]:
    """A number that was typed becomes a label, and a line that starts an item or a sentence becomes a block."""
    if block.kind == "code":
        yield block
        return
    lines = [(0, len(block.text))] if is_wrapped else [line.span() for line in _LINE.finditer(block.text)]
    own, first, done = block, 0, 0
    for start, end in lines:
        marker = None if block.label and not start else markers.at(block.start + start, block.start + end)
        # In a table, "1 Laptop" above "2 Monitors" is no list.
        if marker and (marker.label.startswith("#") or (block.place.table and marker.label[-1] not in (")", BULLET))):
            marker = None
        is_new = marker or (block.text[start].isupper() and block.text[done - 1] != ",")
        if start and is_new and block.kind != "heading":
            yield replace(own, text=block.text[first:done], start=block.start + first)
            own, first = replace(block, kind="paragraph", label="", level=block.level), start
        if marker and first == start:
            kind = "heading" if block.kind == "heading" else "item"
            own, first = replace(own, kind=kind, label=marker.label), marker.end - block.start
        done = end
    yield replace(own, text=block.text[first:], start=block.start + first)
