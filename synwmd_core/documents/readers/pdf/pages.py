"""The records of what is on a page of a PDF."""

import hashlib
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pdfminer.layout import LTCurve
from pdfminer.pdffont import PDFFont, PDFType3Font
from pdfminer.pdftypes import PDFStream, resolve1
from pdfminer.utils import Matrix, apply_matrix_pt, apply_matrix_rect

from synwmd_core.documents.readers.outline import PrintedWord

SHAPE, SHADED_CELL, PICTURE = "shape", "shaded cell", "placed picture"
"""Kinds of marks."""
SCAN = 0.4
"""The share of a page that a picture of its text covers at least."""


class Box(NamedTuple):
    """In points from the page's top left."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def of(cls, word: PrintedWord) -> "Box":
        return cls(word.left, word.base - 0.7 * word.size, word.right, word.base)

    @classmethod
    def around(cls, boxes: Iterable["Box"]) -> "Box":
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def grown(self, margin: float) -> "Box":
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def meets(self, other: "Box") -> bool:
        is_level = self.top <= other.bottom and other.top <= self.bottom
        return is_level and self.left <= other.right and other.left <= self.right

    def holds(self, word: PrintedWord) -> bool:
        """Whether the word's middle is inside."""
        x = (word.left + word.right) / 2
        y = word.base - word.size / 4
        return self.left <= x <= self.right and self.top <= y <= self.bottom


class Letter(NamedTuple):
    printed: PrintedWord
    is_slanted: bool
    """If so, the position in ``printed`` is along its own direction."""
    frame: Matrix
    """From ems in its glyph, to points from the page's top left."""
    font: PDFFont
    font_name: str
    """Without the prefix of a subset."""
    code: int

    @property
    def box(self) -> Box:
        """Where its ink must be, whatever its shape."""
        width = self.font.char_width(self.code)
        if self.font.is_vertical():
            return Box(*apply_matrix_rect(self.frame, (-0.5, -1, 0.5, 0)))
        # An accent may have no width of its own.
        left, right = (0, width) if width > 0 else (-0.6, 0.6)
        # A font that is drawn as pictures has a scale of its own, which may be upside down.
        up = math.copysign(self.printed.size / (math.hypot(*self.frame[2:4]) or 1), self.font.vscale)
        return Box(*apply_matrix_rect(self.frame, (left, -0.2 * up, right, 0.8 * up)))

    @property
    def has_own_font(self) -> bool:
        """Whether the file holds its glyph."""
        return isinstance(self.font, PDFType3Font) or any(key.startswith("FontFile") for key in self.font.descriptor)


class UnreadPart(NamedTuple):
    what: str
    content: bytes | str
    box: Box | None = None


class Mark(NamedTuple):
    """What becomes a leftover, once its place in the text is known."""

    what: str
    content: str
    box: Box | None
    """None if it belongs to the file as a whole."""
    lengths: tuple[float, ...] = ()
    """Of ink: those that give its shape, in points. They do not depend on where it stands."""
    is_formatting: bool = False


@dataclass
class Page:
    number: int
    width: float
    height: float
    matrix: Matrix
    letters: list[Letter] = field(default_factory=list)
    """In the order of painting, as are the words at first."""
    curves: list[LTCurve] = field(default_factory=list)
    words: list[PrintedWord] = field(default_factory=list)
    slanted: list[PrintedWord] = field(default_factory=list)
    """A watermark, or a stamp along the edge. Their positions are along their own direction."""
    rules: list[Box] = field(default_factory=list)
    """Level lines."""
    unread: list[UnreadPart] = field(default_factory=list)
    struck: list[UnreadPart] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    glyphs: list[tuple[str, str, str, Box]] = field(default_factory=list)
    """Those that no earlier page has: the font, the character, a digest of the shape, and where it first shows."""
    is_scan: bool = False
    """Whether its words are the invisible ones of text recognition."""
    picture: str = ""
    """A digest of how it looks."""

    def box_of(self, corners: Sequence[float]) -> Box:
        """Of an annotation."""
        x0, y0 = apply_matrix_pt(self.matrix, (corners[0], corners[1]))
        x1, y1 = apply_matrix_pt(self.matrix, (corners[2], corners[3]))
        return Box(min(x0, x1), self.height - max(y0, y1), max(x0, x1), self.height - min(y0, y1))

    def insert(self, box: Box, text: str, *, is_typed_on: bool = False) -> bool:
        """Puts the text among the words on the line of ``box``, which say what it is. False if there are none."""
        line = box._replace(left=0, right=self.width)
        on_line = [at for at, word in enumerate(self.words) if line.holds(word)]
        if not on_line:
            return False
        before = [at for at in on_line if self.words[at].left < box.left]
        if before:
            place = 1 + max(before, key=lambda at: self.words[at].left)
            neighbour = self.words[place - 1]
            edge = neighbour.right
        else:
            place = on_line[0]
            neighbour = self.words[place]
            edge = neighbour.left
        first = neighbour._replace(left=edge, right=edge, address="", drawn_at=box.left, is_typed_on=is_typed_on)
        self.words[place:place] = [first._replace(text=word) for word in text.split()]
        return True


def fingerprint(value: Any) -> bytes:
    """Of an object of the file, with the objects that it refers to, however they are numbered or packed."""
    digest = hashlib.sha256()
    waiting = [value]
    seen = set()
    while waiting:
        item = resolve1(waiting.pop())
        if id(item) in seen:
            continue
        if isinstance(item, PDFStream):
            digest.update(item.data or item.get_rawdata() or b"")
            waiting += [item.get("SMask"), item.get("Resources"), item.get("Decode")]
        elif isinstance(item, dict):
            waiting += [item[key] for key in sorted(item) if key not in ("P", "Parent", "Popup", "M", "NM", "Font")]
        elif isinstance(item, list):
            waiting += item
        else:
            digest.update(repr(item).encode())
            continue
        seen.add(id(item))
    return digest.digest()
