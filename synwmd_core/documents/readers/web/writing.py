"""Puts a page's text into the outline, and the leftovers of each element onto the text that it holds."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from synwmd_core.documents.readers.builder import OutlineBuilder, shortened
from synwmd_core.documents.readers.characters import capitals, in_font, lowered, raised
from synwmd_core.documents.readers.outline import NUMBERING, Block, Leftover, Outline
from synwmd_core.documents.readers.web.elements import Left
from synwmd_core.documents.readers.web.looks import Look

_SPACES = re.compile(r"[\t\r\n\f][ \t\r\n\f]*+| [ \t\r\n\f]++")
_EDGE = "edge"
"""The ``what`` of two leftovers that mark the first and the last block of an element, until the text is joined."""


@dataclass(slots=True)
class Stretch:
    """An open element that has leftovers."""

    leftovers: Sequence[Left]
    position: int
    """Where it starts in the block that is being written."""
    pieces_before: int
    number: int | None = None
    """Set once a block has ended in it."""


class PageWriter:
    def __init__(self, name: str) -> None:
        self.out = OutlineBuilder(name)
        self.label, self.numbering = "", ""
        """Of an item whose text has not begun, and the rule behind it."""
        self.pieces = 0
        """How many were written that are not blank."""
        self.blocks = 0
        self.unread = 0
        """How many things were omitted, or left over without text."""
        self.layout: list[str] = []
        """The text with all the boxes and styles around it. Pages that have the same look the same."""
        self._has_text = self._is_started = False
        self._after_space = True
        self._unmarked: list[Stretch] = []
        self._long_stretches: list[Sequence[Left]] = []
        self._waiting: list[Left] = []

    def show(self, text: str, look: Look) -> None:
        if not look.keeps_lines:
            if "  " in text or not text.isprintable():
                text = _SPACES.sub(" ", text)
            if self._after_space:
                text = text.lstrip(" ")
        if text:
            self.show_as_written(text, look)

    def show_as_written(self, text: str, look: Look) -> None:
        self._is_started = True
        self.layout.append(text)
        is_blank = text.isspace()
        if not is_blank:
            if self._waiting:
                self.place_waiting()
            if look.omitted:
                self.unread += 1
                self.out.omit_text(look.omitted, text)
                return
            self.pieces += 1
            self._has_text = True
        self.out.write(_as_shown(text, look) if look.changes_letters else text)
        if look.formatting and not is_blank:
            self.out.format(self.out.position - 1, look.formatting)
        self._after_space = text[-1] in " \n"

    def link(self, position: int, address: str) -> None:
        before = self.out.position
        self.out.link(position, address)
        if self.out.position > before:
            self._has_text = self._is_started = True
            self.pieces += 1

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
        if self._has_text:
            self.place_waiting()

    def place_waiting(self) -> None:
        for what, content in self._waiting:
            self.out.leave(what, content)
            self._is_started = True
        self._waiting = []

    def leave_formatting(self, name: str, content: str) -> None:
        self.out.leave(name, content, is_formatting=True)
        self._is_started = True

    def open(self, leftovers: Sequence[Left]) -> Stretch:
        stretch = Stretch(leftovers, self.out.position, self.pieces)
        self._unmarked.append(stretch)
        return stretch

    def close(self, stretch: Stretch) -> None:
        if stretch.number is not None:
            self.out.leave(_EDGE, str(stretch.number))
            self._is_started = True
            return
        self._unmarked.pop()
        if self.pieces == stretch.pieces_before:
            self.leave(stretch.leftovers)
        else:
            for what, content in stretch.leftovers:
                self.out.leave_on(stretch.position, what, content)

    def end(self, block: Block) -> None:
        """Ends a block. An item's label goes to its first block that has text."""
        self._after_space = True
        if not self._is_started:
            return
        if self._has_text:
            self.blocks += 1
            if self.label:
                is_item = block.kind == "paragraph" and block.place.part != "footnote"
                block = replace(block, kind="item" if is_item else block.kind, label=self.label)
                if self.numbering:
                    self.out.leave_on(0, NUMBERING, self.numbering)
                self.label = self.numbering = ""
        self._mark_open_stretches()
        self.out.end(block)
        self._has_text = self._is_started = False

    def _mark_open_stretches(self) -> None:
        without_text = []
        for stretch in self._unmarked:
            if self.pieces > stretch.pieces_before:
                stretch.number = len(self._long_stretches)
                self._long_stretches.append(stretch.leftovers)
                self.out.leave_on(stretch.position, _EDGE, str(stretch.number))
            else:
                stretch.position = 0
                without_text.append(stretch)
        self._unmarked = without_text

    def outline(self, notes: Sequence[str]) -> Outline:
        self.place_waiting()
        outline = self.out.outline(notes)
        starts: dict[str, Leftover] = {}
        leftovers = []
        for leftover in outline.leftovers:
            if leftover.what != _EDGE:
                leftovers.append(leftover)
            elif (start := starts.setdefault(leftover.content, leftover)) is not leftover:
                end = max(leftover.at or 0, start.end or 0)
                own = self._long_stretches[int(leftover.content)]
                leftovers += [Leftover(what, shortened(text), start.at, start.where, end=end) for what, text in own]
        layout = "".join(self.layout).replace(" \0", "\0")
        picture = hashlib.sha256(layout.encode(errors="replace")).hexdigest()
        return outline._replace(leftovers=tuple(leftovers), pictures=(picture,))


def _as_shown(text: str, look: Look) -> str:
    text = in_font(text, look.font)
    if look.position:
        text = raised(text) if look.position == "super" else lowered(text)
    return capitals(text) if look.is_upper else text
