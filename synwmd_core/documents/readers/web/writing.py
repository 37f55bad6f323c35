"""Puts a page's text into the outline, and the look and the leftovers of each element onto the text that it holds."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from synwmd_core.documents.readers.builder import OutlineBuilder, shortened
from synwmd_core.documents.readers.characters import capitals, in_font, lowered, raised
from synwmd_core.documents.readers.outline import NUMBERING, Block, Formatting, Leftover, Outline
from synwmd_core.documents.readers.web.elements import Left
from synwmd_core.documents.readers.web.looks import Look

_SPACES = re.compile(r"[\t\r\f][ \t\r\f]*+| [ \t\r\f]++")
_BLOCK = "\0block"
"""The ``what`` of a leftover that only finds out where a block stands in the whole text. An element may span many."""

Point = tuple[int, int]
"""The index of a block among those that have text, and an offset from its first character that is not blank."""


class PageWriter:
    def __init__(self, name: str) -> None:
        self.out = OutlineBuilder(name)
        self.label, self.numbering = "", ""
        """Of an item whose text has not begun, and the rule behind it."""
        self.pieces = 0
        """How many were written that are not blank."""
        self.blocks = 0
        self.length = 0
        """Of the block that is being written, from its first character that is not blank."""
        self.unread = 0
        """How many things were omitted, or left over without text."""
        self.layout: list[str] = []
        """The text with all the boxes and styles around it. Pages that have the same look the same."""
        self._is_started = False
        self._after_space = True
        self._last_end: Point = 0, 0
        self._looks: list[tuple[int, int, frozenset[tuple[str, str]]]] = []
        """Each holds from its point until the next, or to the end of its block."""
        self._stretches: list[tuple[Point, Point, Sequence[Left]]] = []
        self._waiting: list[Left] = []

    def show(self, text: str, look: Look) -> None:
        if not look.keeps_lines:
            if self._after_space:
                text = text.lstrip(" \t\r\n\f")
            text = text.replace("\n", " ")
            if "  " in text or "\t" in text or "\r" in text or "\f" in text:
                text = _SPACES.sub(" ", text)
        if text:
            self.show_as_written(text, look)

    def show_as_written(self, text: str, look: Look) -> None:
        self._is_started = True
        self.layout.append(text)
        if text.isspace():
            self.length += len(text) if self.length else 0
        else:
            if self._waiting:
                self.place_waiting()
            if look.omitted:
                self.unread += 1
                self.out.omit_text(look.omitted, text)
                return
            start = self.length
            self._count(text)
            # Only where the look changes, since most elements leave it as it is.
            if not start or look.formatting != self._looks[-1][2]:
                self._looks.append((self.blocks, start, look.formatting))
        self.out.write(_as_shown(text, look) if look.changes_letters else text)
        self._after_space = text[-1] in " \n"

    def _count(self, text: str) -> None:
        self.pieces += 1
        self.length += len(text if self.length else text.lstrip())
        self._last_end = self.blocks, self.length

    def link(self, position: int, address: str) -> None:
        before = self.out.position
        self.out.link(position, address)
        if after := self.out.since(before):
            self._is_started = True
            if not self.length:
                self._looks.append((self.blocks, 0, frozenset()))
            self._count(after)

    def omit(self, what: str, content: str) -> None:
        self.place_waiting()
        self.out.omit(what, content)
        self.layout.append(f"<{what}>")
        self._is_started = True
        self.unread += 1

    def leave(self, leftovers: Sequence[Left]) -> None:
        """At this point. Before a block has text they wait for it, so that they come and go with that text."""
        self._waiting += leftovers
        self.unread += len(leftovers)
        if self.length:
            self.place_waiting()

    def place_waiting(self) -> None:
        for what, content in self._waiting:
            self.out.leave(what, content)
            self._is_started = True
        self._waiting = []

    def leave_since(self, start: Point, leftovers: Sequence[Left]) -> None:
        """As properties of the text that was written since, which must not be blank."""
        self._stretches.append((start, self._last_end, leftovers))

    def leave_formatting(self, name: str, content: str) -> None:
        self.out.leave(name, content, is_formatting=True)
        self._is_started = True

    def end(self, block: Block) -> None:
        """Ends a block. An item's label goes to its first block that has text."""
        self._after_space = True
        if not self._is_started:
            return
        if self.length:
            self.out.leave_on(0, _BLOCK, "")
            self.blocks += 1
            if self.label:
                is_item = block.kind == "paragraph" and block.place.part != "footnote"
                block = Block("", "item" if is_item else block.kind, self.label, block.level, block.place)
                if self.numbering:
                    self.out.leave_on(0, NUMBERING, self.numbering)
                self.label = self.numbering = ""
        self.out.end(block)
        self.length, self._is_started = 0, False

    def outline(self, notes: Sequence[str]) -> Outline:
        self.place_waiting()
        outline = self.out.outline(notes)
        blocks = [(own.at or 0, own.end or 0, own.where) for own in outline.leftovers if own.what == _BLOCK]
        at_points = (own for own in outline.leftovers if own.what != _BLOCK)
        layout = "".join(self.layout).replace(" \0", "\0")
        return outline._replace(
            formatting=tuple(self._formatting(blocks)),
            leftovers=(*at_points, *self._on_text(blocks)),
            pictures=(hashlib.sha256(layout.encode(errors="replace")).hexdigest(),),
        )

    def _formatting(self, blocks: Sequence[tuple[int, int, str]]) -> Iterator[Formatting]:
        for (block, start, properties), (next_block, end, _) in pairwise([*self._looks, (-1, 0, frozenset())]):
            if properties:
                first, last, _ = blocks[block]
                yield Formatting(first + start, first + end if next_block == block else last, properties)

    def _on_text(self, blocks: Sequence[tuple[int, int, str]]) -> Iterator[Leftover]:
        for (first_block, start), (last_block, end), leftovers in self._stretches:
            at, limit, where = blocks[first_block]
            at = min(at + start, limit)
            first, limit, _ = blocks[last_block]
            stop = min(first + end, limit)
            for what, content in leftovers:
                yield Leftover(what, shortened(content), at, where, end=stop)


def _as_shown(text: str, look: Look) -> str:
    """Characters go one to one."""
    text = in_font(text, look.font)
    if look.position:
        text = raised(text) if look.position == "super" else lowered(text)
    return capitals(text) if look.is_upper else text
