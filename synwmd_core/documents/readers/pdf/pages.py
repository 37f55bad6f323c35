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
from pdfminer.layout import LTContainer, LTCurve, LTImage, LTItem, LTPage
from pdfminer.pdffont import PDFFont, PDFUnicodeNotDefined
from pdfminer.pdfinterp import PDFResourceManager
from pdfminer.pdftypes import PDFStream, resolve1
from pdfminer.utils import Matrix, apply_matrix_pt

from synwmd_core.documents.readers.characters import in_font, lowered, raised
from synwmd_core.documents.readers.outline import STRUCK, PrintedWord

UNKNOWN = "\ufffd"
_SPACE = 0.13
"""The least gap between two words, in ems."""
_FOR_SYMBOL = ("OpenSymbol", "StandardSymbolsPS", "StandardSymL")
_BOXES_AND_BULLETS = "\uf0a7\uf0a8\uf0d8\uf0fb\uf0fc\uf0fd\uf0fe"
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
    rules: list[Box] = field(default_factory=list)
    """Level lines."""
    unread: list[tuple[str, bytes | str]] = field(default_factory=list)

    def box_of(self, corners: Sequence[float]) -> Box:
        """Of an annotation."""
        (x0, y0), (x1, y1) = (apply_matrix_pt(self.matrix, (corners[at], corners[at + 1])) for at in (0, 2))
        return Box(min(x0, x1), self.height - max(y0, y1), max(x0, x1), self.height - min(y0, y1))

    def insert(self, box: Box, text: str) -> bool:
        """Among the words on the line of ``box``, which say what it is. False if there are none."""
        line = box._replace(left=0, right=self.width)
        if not (level := [at for at, word in enumerate(self.words) if line.holds(word)]):
            return False
        before = [at for at in level if self.words[at].left < box.left]
        near = self.words[at := max(before, key=lambda at: self.words[at].left) if before else level[0]]
        edge, place = (near.right, at + 1) if before else (near.left, at)
        self.words[place:place] = [near._replace(text=word, left=edge, right=edge, address="") for word in text.split()]
        return True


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
            text = in_font(text, _symbol_font(name, text))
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
        self.curves = [item for item in items if isinstance(item, LTCurve)]
        if self._unknown:
            page.unread.append(("characters that the file does not name", repr(self._unknown)))

    def finished(self, strokes: Sequence[Box]) -> Page:
        """``strokes`` are the lines that annotations draw through words."""
        page, kept = self.page, []
        rules = sorted([*page.rules, *strokes], key=lambda box: box.top + box.bottom)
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


def _symbol_font(name: str, text: str) -> str:
    """LibreOffice paints both Symbol and Wingdings in a font of its own, and keeps their codes."""
    if not name.endswith(_FOR_SYMBOL):
        return name
    return "Wingdings" if text in _BOXES_AND_BULLETS else "Symbol"


def _leaves(item: LTItem) -> Iterator[LTItem]:
    if isinstance(item, LTContainer):
        for child in item:
            yield from _leaves(child)
    else:
        yield item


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
