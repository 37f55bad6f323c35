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
_LOWEST_STROKE, _HIGHEST_STROKE = 0.15, 0.45
"""In ems above a letter's base: where a line strikes it out."""
_USUAL_SIZE = 10


class Box(NamedTuple):
    """In points from the page's top left."""

    left: float
    top: float
    right: float
    bottom: float

    def holds(self, word: PrintedWord) -> bool:
        """Whether the word's middle is inside."""
        x = (word.left + word.right) / 2
        y = word.base - word.size / 4
        return self.left <= x <= self.right and self.top <= y <= self.bottom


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
        x0, y0 = apply_matrix_pt(self.matrix, (corners[0], corners[1]))
        x1, y1 = apply_matrix_pt(self.matrix, (corners[2], corners[3]))
        return Box(min(x0, x1), self.height - max(y0, y1), max(x0, x1), self.height - min(y0, y1))

    def insert(self, box: Box, text: str) -> bool:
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
        new = [neighbour._replace(text=word, left=edge, right=edge, address="") for word in text.split()]
        self.words[place:place] = new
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


class PageRecorder(PDFLayoutAnalyzer):
    """Records a page as pdfminer paints it.

    pdfminer's own layout reorders the text, but most programs paint it in reading order, cell by cell.
    """

    def __init__(self, resources: PDFResourceManager, on_character: Callable[[], None]) -> None:
        super().__init__(resources)
        self._on_character = on_character

    def begin_page(self, page: Any, ctm: Matrix) -> None:
        super().begin_page(page, ctm)
        self.page = Page(self.pageno, self.cur_item.width, self.cur_item.height, ctm)
        self._letters: list[PrintedWord] = []
        self._slanted: list[PrintedWord] = []
        self._unknown: list[int] = []

    def render_char(
        self, matrix: Matrix, font: PDFFont, size: float, scaling: float, rise: float, cid: int, *_: Any
    ) -> float:
        self._on_character()
        name = str(font.fontname)
        try:
            text = font.to_unichr(cid)
        except PDFUnicodeNotDefined:
            text = UNKNOWN
            self._unknown.append(cid)
        if (text.isascii() and text.isalpha()) or "\uf000" <= text < "\uf100":
            text = in_font(text, _symbol_font(name, text))
        advance = font.char_width(cid) * size * scaling
        # The matrix turns the letter's base line into (a, b), and its upright into (c, d).
        a, b, c, d, _e, _f = matrix
        x, y = apply_matrix_pt(matrix, (0, rise))
        scale = math.hypot(a, b) or 1
        is_slanted = abs(b) > abs(a) / 10 or a * size < 0
        if is_slanted:
            left, base = (x * a + y * b) / scale, (x * b - y * a) / scale
        else:
            left, base = x, self.page.height - y
        height = abs(size * (a * d - b * c)) / scale
        # A font that is drawn as pictures has a scale of its own.
        height = height if height > 1 else _USUAL_SIZE
        is_bold = "bold" in name.lower() or "cmbx" in name.lower()
        right = left + abs(advance) * scale
        letter = PrintedWord(text, page=self.pageno, left=left, right=right, base=base, size=height, is_bold=is_bold)
        if is_slanted:
            self._slanted.append(letter)
        else:
            self._letters.append(letter)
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
        page = self.page
        kept = []
        rules = sorted([*page.rules, *strokes], key=lambda box: box.top + box.bottom)
        levels = [(box.top + box.bottom) / 2 for box in rules]
        struck = ""
        for letter in self._letters:
            first = bisect_left(levels, letter.base - _HIGHEST_STROKE * letter.size)
            end = bisect_left(levels, letter.base - _LOWEST_STROKE * letter.size)
            middle = (letter.left + letter.right) / 2
            if letter.text.strip() and any(box.left < middle < box.right for box in rules[first:end]):
                struck += letter.text
                letter = letter._replace(text=" ")
            elif letter.text.strip() and struck:
                page.unread.append((STRUCK, struck))
                struck = ""
            kept.append(letter)
        if struck:
            page.unread.append((STRUCK, struck))
        page.words, page.slanted = list(_words(kept)), list(_words(self._slanted))
        if len(page.slanted) > len(page.words) + 20:
            # The whole page is turned.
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
    runs: list[tuple[str, str]] = []
    """The word's letters so far, each with its position."""
    word: PrintedWord | None = None
    last: PrintedWord | None = None
    """The letter before, unless a space came after it."""
    line: PrintedWord | None = None
    """The last letter that was neither raised nor lowered."""
    for letter in letters:
        if not letter.text.strip():
            last = None
            continue
        if last and _is_painted_again(letter, last):
            continue
        position = _position(letter, line, (word or line).right) if line else ""
        is_on_line = line and (position or abs(_shift(letter, line)) < 0.3)
        adjoins = last and -0.7 * last.size < letter.left - last.right < _SPACE * max(last.size, letter.size)
        if word and adjoins and is_on_line:
            word = word._replace(right=letter.right)
        else:
            if word:
                yield word._replace(text=_joined(runs))
            word = letter._replace(base=line.base, size=line.size) if line and position else letter
            runs = []
        runs.append((position, letter.text))
        last = letter
        if not position:
            line = letter
    if word:
        yield word._replace(text=_joined(runs))


def _is_painted_again(letter: PrintedWord, last: PrintedWord) -> bool:
    """Some programs make bold type by painting each letter twice."""
    is_in_place = abs(letter.base - last.base) < 1 and abs(letter.left - last.left) < (last.right - last.left) / 4
    return letter.text == last.text and is_in_place


def _shift(letter: PrintedWord, line: PrintedWord) -> float:
    """How far the letter stands above the line, in ems."""
    return (line.base - letter.base) / line.size


def _position(letter: PrintedWord, line: PrintedWord, end_of_text: float) -> str:
    """Either "raised" or "lowered" for a small letter just off the line, and else empty."""
    shift = _shift(letter, line)
    is_near = -0.3 * line.size < letter.left - end_of_text < line.size
    is_small = letter.size < 0.9 * line.size
    if not (is_near and is_small and 0.08 < abs(shift) < 0.7):
        return ""
    return "raised" if shift > 0 else "lowered"


def _joined(runs: Sequence[tuple[str, str]]) -> str:
    joined = ""
    for position, own in groupby(runs, key=itemgetter(0)):
        text = "".join(letter for _, letter in own)
        if position == "raised":
            joined += raised(text)
        elif position == "lowered":
            joined += lowered(text)
        else:
            joined += text
    return joined
