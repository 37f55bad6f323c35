"""What is painted on a page of a PDF: its words in the order of painting, its pictures and its drawings."""

import hashlib
import math
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from pdfminer.converter import PDFLayoutAnalyzer
from pdfminer.layout import LTContainer, LTCurve, LTImage, LTItem, LTPage, LTRect
from pdfminer.pdffont import PDFFont, PDFUnicodeNotDefined
from pdfminer.pdfinterp import PDFResourceManager
from pdfminer.pdftypes import PDFStream, resolve1
from pdfminer.utils import Matrix, apply_matrix_pt

from synwmd_core.documents.outline import STRUCK, PrintedWord
from synwmd_core.files.documents.characters import in_font, lowered, raised

UNKNOWN = "\ufffd"
_SPACE = 0.13
"""The least gap between two words, in ems."""
_THIN = 2.0
_SCAN = 0.4
"""The share of a page that a picture of its text covers at least."""


class Box(NamedTuple):
    """In points from the page's top left."""

    left: float
    top: float
    right: float
    bottom: float

    def holds(self, word: PrintedWord) -> bool:
        return self.left <= (word.left + word.right) / 2 <= self.right and (
            self.top <= word.base - word.size / 4 <= self.bottom
        )


@dataclass
class Page:
    number: int
    width: float
    height: float
    matrix: Matrix
    words: list[PrintedWord] = field(default_factory=list)
    slanted: list[PrintedWord] = field(default_factory=list)
    """A watermark, or a stamp along the edge. Their positions are along their own direction."""
    unread: list[tuple[str, bytes | str]] = field(default_factory=list)

    def box_of(self, corners: Sequence[float]) -> Box:
        """Of an annotation."""
        (x0, y0), (x1, y1) = (apply_matrix_pt(self.matrix, (corners[at], corners[at + 1])) for at in (0, 2))
        return Box(min(x0, x1), self.height - max(y0, y1), max(x0, x1), self.height - min(y0, y1))


def fingerprint(value: Any) -> bytes:
    """Of an object of the file, with the objects that it refers to, however they are numbered or packed."""
    digest, waiting, seen = hashlib.sha256(), [value], set()
    while waiting:
        if id(item := resolve1(waiting.pop())) in seen:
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


class Painter(PDFLayoutAnalyzer):
    """pdfminer's own layout reorders the text. Most programs paint it in reading order, cell by cell."""

    def __init__(self, resources: PDFResourceManager, count: Callable[[], None]) -> None:
        super().__init__(resources)
        self._count = count

    def begin_page(self, page: Any, ctm: Matrix) -> None:
        super().begin_page(page, ctm)
        self.page = Page(self.pageno, self.cur_item.width, self.cur_item.height, ctm)
        self._letters: list[PrintedWord] = []
        self._slanted: list[PrintedWord] = []
        self._unknown: list[int] = []
        self._rules: list[Box] = []

    def render_char(
        self, matrix: Matrix, font: PDFFont, size: float, scaling: float, rise: float, cid: int, *_: Any
    ) -> float:
        self._count()
        name = str(font.fontname)
        try:
            text = font.to_unichr(cid)
        except PDFUnicodeNotDefined:
            text = UNKNOWN
            self._unknown.append(cid)
        if (text.isascii() and text.isalpha()) or "\uf000" <= text < "\uf100":
            text = in_font(text, name.replace("OpenSymbol", "Symbol") if not text.isascii() else name)
        advance = font.char_width(cid) * size * scaling
        a, b, c, d, _e, _f = matrix
        x, y = apply_matrix_pt(matrix, (0, rise))
        scale, name = math.hypot(a, b) or 1, name.lower()
        is_slanted = abs(b) > abs(a) / 10 or a * size < 0
        left, base = ((x * a + y * b) / scale, (x * b - y * a) / scale) if is_slanted else (x, self.page.height - y)
        height = abs(size * (a * d - b * c)) / scale
        # A font that is drawn as pictures has a scale of its own.
        height = height if height > 1 else 10
        is_bold = "bold" in name or "cmbx" in name
        letter = PrintedWord(text, self.pageno, left, left + abs(advance) * scale, base, height, is_bold)
        (self._slanted if is_slanted else self._letters).append(letter)
        return advance

    def receive_layout(self, ltpage: LTPage) -> None:
        page, items = self.page, list(_leaves(ltpage))
        for image in (item for item in items if isinstance(item, LTImage)):
            is_scan = image.width * image.height > _SCAN * page.width * page.height
            page.unread.append(("scanned page" if is_scan else "image", fingerprint(image.stream)))
        curves = [item for item in items if isinstance(item, LTCurve)]
        boxes = [Box(x.x0, page.height - x.y1, x.x1, page.height - x.y0) for x in curves]
        self._rules = [box for box in boxes if box.bottom - box.top < _THIN < box.right - box.left]
        bases = sorted({letter.base for letter in self._letters})
        if drawn := [x for x, box in zip(curves, boxes, strict=True) if _is_drawing(x, box, bases)]:
            origin = drawn[0].pts[0]
            points = [(round(x - origin[0]), round(y - origin[1])) for curve in drawn for x, y in curve.pts]
            page.unread.append(("drawing", repr((points, [curve.non_stroking_color for curve in drawn]))))
        if self._unknown:
            page.unread.append(("characters that the file does not name", repr(self._unknown)))

    def finished(self, strokes: Sequence[Box]) -> Page:
        """``strokes`` are the lines that annotations draw through words."""
        page, kept = self.page, []
        rules = sorted([*self._rules, *strokes], key=lambda box: box.top + box.bottom)
        levels = [(box.top + box.bottom) / 2 for box in rules]
        struck = ""
        for letter in self._letters:
            first, end = (bisect_left(levels, letter.base - share * letter.size) for share in (0.45, 0.15))
            middle = (letter.left + letter.right) / 2
            if letter.text.strip() and any(box.left < middle < box.right for box in rules[first:end]):
                struck += letter.text
                letter = letter._replace(text=" ")
            elif letter.text.strip() and struck:
                page.unread.append((STRUCK, struck))
                struck = ""
            kept.append(letter)
        page.unread += [(STRUCK, struck)] * bool(struck)
        page.words, page.slanted = list(_words(kept)), list(_words(self._slanted))
        if len(page.slanted) > len(page.words) + 20:
            page.words, page.slanted = page.slanted, page.words
        return page


def _leaves(item: LTItem) -> Iterator[LTItem]:
    if isinstance(item, LTContainer):
        for child in item:
            yield from _leaves(child)
    else:
        yield item


def _is_drawing(curve: LTCurve, box: Box, bases: Sequence[float]) -> bool:
    """Ruled lines and what shades a line of text are only layout. A black bar may hide text."""
    if min(curve.width, curve.height) < _THIN or max(curve.width, curve.height) < 2 * _THIN:
        return False
    if not isinstance(curve, LTRect) and len({round(x) for point in curve.pts for x in point}) > 4:
        return True
    if len(curve.pts) < 4:
        return True
    is_white = curve.non_stroking_color in (1, (1,), (1, 1, 1), (0, 0, 0, 0))
    if not curve.fill or is_white:
        return False
    is_black = curve.non_stroking_color in (0, (0,), (0, 0, 0))
    return is_black or bisect_left(bases, box.top) == bisect_left(bases, box.bottom)


def _words(letters: Sequence[PrintedWord]) -> Iterator[PrintedWord]:
    runs: list[tuple[int, str]] = []
    """The word's letters so far, each with 1 if it is raised, -1 if it is lowered, or else 0."""
    word: PrintedWord | None = None
    last: PrintedWord | None = None
    line: PrintedWord | None = None
    """The last letter that was neither raised nor lowered."""
    for letter in letters:
        if not letter.text.strip():
            last = None
            continue
        # Some programs make bold type by painting each letter twice.
        is_again = last and letter.text == last.text and abs(letter.base - last.base) < 1
        if last and is_again and abs(letter.left - last.left) < (last.right - last.left) / 4:
            continue
        shift = (line.base - letter.base) / line.size if line else 1
        is_near = line and -0.3 * line.size < letter.left - (word or line).right < line.size
        is_small = line and is_near and letter.size < 0.9 * line.size and 0.08 < abs(shift) < 0.7
        position = (1 if shift > 0 else -1) if is_small else 0
        goes_on = last and -0.7 * last.size < letter.left - last.right < _SPACE * max(last.size, letter.size)
        if word and goes_on and (is_small or abs(shift) < 0.3):
            word = word._replace(right=letter.right)
        else:
            if word:
                yield word._replace(text=_joined(runs))
            word, runs = letter._replace(base=line.base, size=line.size) if line and is_small else letter, []
        runs.append((position, letter.text))
        last, line = letter, line if is_small else letter
    if word:
        yield word._replace(text=_joined(runs))


def _joined(runs: Sequence[tuple[int, str]]) -> str:
    texts = ((position, "".join(text for _, text in own)) for position, own in groupby(runs, key=itemgetter(0)))
    return "".join(raised(text) if position > 0 else lowered(text) if position else text for position, text in texts)
