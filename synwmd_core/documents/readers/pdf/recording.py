"""Records the letters, pictures and curves of a page as pdfminer paints them.

pdfminer's own layout reorders the text, but most programs paint it in reading order, cell by cell.
"""

import math
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from pdfminer.converter import PDFLayoutAnalyzer
from pdfminer.layout import LTContainer, LTCurve, LTImage, LTItem, LTPage
from pdfminer.pdffont import PDFFont, PDFType3Font, PDFUnicodeNotDefined
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdftypes import PDFStream, resolve1
from pdfminer.utils import MATRIX_IDENTITY, Matrix, Rect

from synwmd_core.documents.readers.characters import in_font
from synwmd_core.documents.readers.outline import PrintedWord
from synwmd_core.documents.readers.pdf.pages import SCAN, Box, Letter, Page, UnreadPart, fingerprint

UNKNOWN = "\ufffd"
_FOR_SYMBOL = ("OpenSymbol", "StandardSymbolsPS", "StandardSymL")
_BOXES_AND_BULLETS = "\uf0a7\uf0a8\uf0d8\uf0fb\uf0fc\uf0fd\uf0fe"
_USUAL_SIZE = 10
_SUBSET = re.compile(r"^[A-Z]{6}\+")


class _Type(NamedTuple):
    """What the letters of one string share."""

    font_name: str
    is_bold: bool
    look: frozenset[tuple[str, str]]
    height: float
    scale: float
    is_slanted: bool
    axes: tuple[float, float, float, float]
    """Those of ``Letter.frame``."""


class PageRecorder(PDFLayoutAnalyzer):
    def __init__(self, on_character: Callable[[], None]) -> None:
        super().__init__(PDFResourceManager())
        self._on_character = on_character
        self._outer: list[Matrix] = []
        self._characters: dict[tuple[PDFFont, int], tuple[str, float]] = {}
        self._type: _Type | None = None

    def recorded(self, source: PDFPage) -> Page:
        PDFPageInterpreter(self.rsrcmgr, self).process_page(source)
        return self._page

    def appearance(self, stream: PDFStream) -> Page:
        """That of an annotation, as a page of its own."""
        entries = {"MediaBox": stream.get("BBox"), "Resources": resolve1(stream.get("Resources")) or {}}
        source = PDFPage(None, None, entries | {"Contents": stream}, None)  # type: ignore[arg-type]
        return self.recorded(source)

    def begin_page(self, page: Any, ctm: Matrix) -> None:
        super().begin_page(page, ctm)
        self._page = Page(self.pageno, self.cur_item.width, self.cur_item.height, ctm)
        self._unknown: list[int] = []

    def begin_figure(self, name: str, bbox: Rect, matrix: Matrix) -> None:
        self._outer.append(self.ctm or MATRIX_IDENTITY)
        super().begin_figure(name, bbox, matrix)

    def end_figure(self, name: str) -> None:
        """pdfminer would place the text after a form by that form's matrix."""
        super().end_figure(name)
        self.set_ctm(self._outer.pop())

    def render_string(self, textstate: Any, seq: Any, ncs: Any, graphicstate: Any) -> None:
        """pdfminer would leave out the spacing after a string's last letter."""
        before = len(self._page.letters)
        self._type = None
        super().render_string(textstate, seq, ncs, graphicstate)
        if textstate.charspace and len(self._page.letters) > before and not textstate.font.is_vertical():
            x, y = textstate.linematrix
            textstate.linematrix = x + textstate.charspace * textstate.scaling / 100, y

    def render_char(
        self, matrix: Matrix, font: PDFFont, size: float, scaling: float, rise: float, cid: int, _: Any, state: Any
    ) -> float:
        self._on_character()
        text, width = self._characters.get((font, cid)) or self._character(font, cid)
        # The matrix turns the letter's base line into (a, b), and its upright into (c, d).
        a, b, c, d, e, f = matrix
        if self._type is None:
            self._type = _type_of(font, size, scaling, (a, b, c, d), str(state.ncolor))
        name, is_bold, look, height, scale, is_slanted, axes = self._type
        advance = width * size * scaling
        x, y = c * rise + e, d * rise + f
        from_top = self._page.height - y
        left, base = ((x * a + y * b) / scale, (x * b - y * a) / scale) if is_slanted else (x, from_top)
        printed = PrintedWord(text, self.pageno, left, left + abs(advance) * scale, base, height, is_bold, look=look)
        self._page.letters.append(Letter(printed, is_slanted, (*axes, x, from_top), font, name, cid))
        return advance

    def _character(self, font: PDFFont, cid: int) -> tuple[str, float]:
        """Its text and its width."""
        try:
            text = font.to_unichr(cid)
        except PDFUnicodeNotDefined:
            self._unknown.append(cid)
            return UNKNOWN, font.char_width(cid)
        if (text.isascii() and text.isalpha()) or "\uf000" <= text < "\uf100":
            text = in_font(text, _symbol_font(str(font.fontname), text))
        self._characters[font, cid] = text, font.char_width(cid)
        return self._characters[font, cid]

    def receive_layout(self, ltpage: LTPage) -> None:
        page, items = self._page, list(_leaves(ltpage))
        for image in (item for item in items if isinstance(item, LTImage)):
            is_scan = image.width * image.height > SCAN * page.width * page.height
            box = Box(image.x0, page.height - image.y1, image.x1, page.height - image.y0)
            page.unread.append(UnreadPart("scanned page" if is_scan else "image", fingerprint(image.stream), box))
        page.curves = [item for item in items if isinstance(item, LTCurve)]
        if self._unknown:
            page.unread.append(UnreadPart("characters that the file does not name", repr(self._unknown)))


def _type_of(font: PDFFont, size: float, scaling: float, turn: tuple[float, ...], colour: str) -> _Type:
    a, b, c, d = turn
    scale = math.hypot(a, b) or 1
    height = abs(size * (a * d - b * c)) / scale
    if not height or (height <= 1 and isinstance(font, PDFType3Font)):
        # A font that is drawn as pictures has a scale of its own.
        height = _USUAL_SIZE
    name = _SUBSET.sub("", str(font.fontname))
    is_bold = "bold" in name.lower() or "cmbx" in name.lower()
    is_slanted = abs(b) > abs(a) / 10 or a * size < 0
    axes = a * size * scaling, -b * size * scaling, c * size, -d * size
    return _Type(name, is_bold, _look(name, is_bold, round(height, 1), colour), height, scale, is_slanted, axes)


@lru_cache(maxsize=256)
def _look(name: str, is_bold: bool, size: float, colour: str) -> frozenset[tuple[str, str]]:
    family = re.split("[-,]", name)[0]
    # A grey may be given as one number or as three.
    shares = [f"{float(share):.2f}" for share in re.findall(r"\d+\.?\d*", colour)] or ["0.00"]
    look = {
        ("font", family),
        ("font size", str(size)),
        ("colour", " ".join(shares * 3 if len(shares) == 1 else shares)),
    }
    if is_bold:
        look.add(("bold", ""))
    if re.search("italic|oblique", name, re.IGNORECASE):
        look.add(("italic", ""))
    return frozenset(look)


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
