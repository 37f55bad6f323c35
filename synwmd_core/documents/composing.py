"""An outline, written from the blocks that a reader finds in its file."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from synwmd_core.documents.limits import MAX_DOCUMENT_CHARACTERS, check_length, check_sentences
from synwmd_core.documents.markers import Markers
from synwmd_core.documents.outline import BULLET, Anchor, Block, Outline, Place, Unread
from synwmd_core.documents.structure import structured
from synwmd_core.text.language import ENGLISH, Language

_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_MOST_COLUMNS = 1_000


def digest_of(content: bytes | str) -> str:
    """Of a text, only the characters count, and not how they are spaced."""
    data = "".join(content.split()).encode(errors="replace") if isinstance(content, str) else content
    return hashlib.sha256(data).hexdigest()


class Composer:
    def __init__(self, name: str) -> None:
        self.name = name
        self._found: list[tuple[Block, Sequence[Anchor]]] = []
        self._omitted: list[tuple[str, str]] = []
        self._unread: list[tuple[Block | str, str, str]] = []
        self._characters = self._tables = 0

    def new_table(self) -> int:
        self._tables += 1
        return self._tables

    def omit(self, what: str, content: bytes | str) -> None:
        """Something unread in the block that is added next, even if that has no text."""
        if content.strip():
            self._omitted.append((what, digest_of(content)))

    def add(self, block: Block, anchors: Sequence[Anchor] = ()) -> None:
        """``anchors`` count from the start of the block's text. A label is given as shown, with its stop."""
        text = block.text.rstrip().lstrip("\n" if block.kind == "code" else None)
        cut = len(block.text.rstrip()) - len(text)
        if not text and block.label not in ("", BULLET):
            text, block = block.label, replace(block, kind="paragraph", label="", level=0)
        if text:
            kept = [
                x._replace(start=max(0, x.start - cut), end=end, offset=x.offset + max(0, cut - x.start))
                for x in anchors
                if (end := min(len(text), x.end - cut)) > max(0, x.start - cut)
            ]
            self._found.append((replace(block, text=text), kept))
            self._characters += len(text)
            check_sentences(len(self._found), self.name)
            if self._characters > MAX_DOCUMENT_CHARACTERS:
                check_length(" " * self._characters, self.name)
        last = self._found[-1][0] if self._found else None
        near = last if last and last.place.part == block.place.part else block.place.part.replace("body", "the start")
        self._unread += [(near, what, digest) for what, digest in self._omitted]
        self._omitted = []

    def outline(self, notes: Sequence[str] = (), language: Language = ENGLISH, is_wrapped: bool = False) -> Outline:
        """Unless the lines are only ``is_wrapped``, a line break may end a block."""
        self.add(Block(""))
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
            Unread(near if isinstance(near, str) else places[written[near].end], what, digest)
            for near, what, digest in self._unread
        )
        return Outline(self.name, text, blocks, tuple(notes), tuple(unread), tuple(anchors))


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
