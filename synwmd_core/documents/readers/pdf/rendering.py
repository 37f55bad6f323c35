"""A PDF as PDFium draws it: the objects on a page, and its pixels with or without some of them."""

import ctypes
import math
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any, NamedTuple

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium
from numpy.typing import NDArray
from pdfminer.utils import Matrix, Point, apply_matrix_pt, apply_matrix_rect, mult_matrix

from synwmd_core.documents.readers.pdf.pages import Box, Page

Picture = NDArray[np.uint8]
"""Rows × columns × (blue, green, red, unused)."""
Floats = NDArray[np.float64]
_LOCK = threading.Lock()
"""PDFium must not be called from two threads at once, even for different files."""
_SCALE = 1.5
"""Pixels to a point."""
_MOST_PIXELS = 12_000_000
_LONGEST_SIDE = 12_000
_POINTS_OF_A_GLYPH = 6
_KINDS = {pdfium.FPDF_PAGEOBJ_TEXT: "text", pdfium.FPDF_PAGEOBJ_PATH: "path", pdfium.FPDF_PAGEOBJ_IMAGE: "image"}


class Painted(NamedTuple):
    """An object on a page."""

    kind: str
    """text, path, image or gradient."""
    box: Box
    handle: Any
    outer: Matrix
    """From the page or the form that holds it, to points from the page's top left."""

    @property
    def matrix(self) -> Matrix:
        return mult_matrix(_matrix_of(self.handle), self.outer)


class Path(NamedTuple):
    parts: list[list[Point]]
    """The points of each connected part, with those that steer its curves."""
    is_curved: bool
    fill: str
    """A colour such as "#ff0000", or empty. So is ``stroke``."""
    stroke: str
    line_width: float


class Characters(NamedTuple):
    """All but the spaces."""

    texts: list[str]
    indices: list[int]
    origins: Floats
    boxes: Floats
    """Each as a ``Box``, tight around its ink."""


@contextmanager
def opened_for_rendering(content: bytes) -> Iterator[Any]:
    with _LOCK, closing(pypdfium2.PdfDocument(content)) as document:
        document.init_forms()
        if document.formenv:
            # A viewer's tint on the fields is no part of the file.
            pdfium.FPDF_RemoveFormFieldHighlight(document.formenv)
        yield document


class RenderedPage:
    """All positions are those of the ``Page``. It must be closed."""

    def __init__(self, document: Any, page: Page) -> None:
        self._page = document[page.number - 1]
        self._text = self._page.get_textpage()
        width, height = self._page.get_size()
        self.scale = min(_SCALE, math.sqrt(_MOST_PIXELS / (width * height)), _LONGEST_SIDE / max(width, height))
        self._to_page = mult_matrix(page.matrix, (1, 0, 0, -1, 0, page.height))
        shown = Box(*apply_matrix_rect(self._to_page, self._page.get_bbox()))
        self._size = np.array([math.ceil(width * self.scale), math.ceil(height * self.scale)] * 2)
        self._corner = np.array([shown.left, shown.top] * 2)
        self._stretch = self._size / np.array([width, height] * 2)
        count = pdfium.FPDFPage_CountObjects(self._page.raw)
        handles = [pdfium.FPDFPage_GetObject(self._page.raw, at) for at in range(count)]
        self.objects = list(_painted(handles, self._to_page))
        """In the order of painting."""

    def close(self) -> None:
        self._text.close()
        self._page.close()

    def picture(self, without: Sequence[Painted] = (), *, with_annotations: bool = True) -> Picture:
        for painted in without:
            pdfium.FPDFPageObj_SetIsActive(painted.handle, False)
        options = {"draw_annots": with_annotations, "may_draw_forms": with_annotations, "prefer_bgrx": True}
        with closing(self._page.render(self.scale, **options)) as bitmap:
            # The buffer is Python's, and outlasts the bitmap.
            picture: Picture = bitmap.to_numpy()
        for painted in without:
            pdfium.FPDFPageObj_SetIsActive(painted.handle, True)
        return picture

    def in_pixels(self, boxes: Floats) -> Floats:
        """They may lie outside the picture."""
        return np.asarray((np.nan_to_num(boxes) - self._corner) * self._stretch)

    def region(self, box: Box) -> tuple[slice, slice]:
        """The rows and the columns of a picture that the box touches."""
        left, top, right, bottom = self.in_pixels(np.array(box)).clip(0, self._size).tolist()
        return slice(int(top), math.ceil(bottom)), slice(int(left), math.ceil(right))

    def characters(self) -> Characters:
        text_page = self._text.raw
        x, y, left, right, bottom, top = (ctypes.c_double() for _ in range(6))
        texts, indices, rows = [], [], []
        for index in range(pdfium.FPDFText_CountChars(text_page)):
            text = chr(min(pdfium.FPDFText_GetUnicode(text_page, index), 0x10FFFF))
            if not text.isspace():
                pdfium.FPDFText_GetCharOrigin(text_page, index, x, y)
                pdfium.FPDFText_GetCharBox(text_page, index, left, right, bottom, top)
                # PDFium has this code for a hyphen at the end of a line.
                texts.append("-" if text == "\x02" else text)
                indices.append(index)
                rows.append((x.value, y.value, left.value, bottom.value, right.value, top.value))
        matrix = np.reshape(self._to_page, (3, 2))
        points = np.nan_to_num(np.reshape(rows, (-1, 3, 2))) @ matrix[:2] + matrix[2]
        corners = points[:, 1], points[:, 2]
        return Characters(texts, indices, points[:, 0], np.hstack([np.minimum(*corners), np.maximum(*corners)]))

    def object_of(self, index: int) -> int:
        """The ``address`` of the object that has this character."""
        return address(pdfium.FPDFText_GetTextObject(self._text.raw, index))

    def outline_of(self, index: int, text: str) -> tuple[float, ...]:
        """Enough of the outline of this character's glyph to tell it from others: its length, and a few points."""
        font = pdfium.FPDFTextObj_GetFont(pdfium.FPDFText_GetTextObject(self._text.raw, index))
        path = pdfium.FPDFFont_GetGlyphPath(font, ord(text), 1)
        count = pdfium.FPDFGlyphPath_CountGlyphSegments(path) if path else 0
        x, y = ctypes.c_float(), ctypes.c_float()
        found: list[float] = [count]
        for at in range(0, count, 1 + count // _POINTS_OF_A_GLYPH):
            pdfium.FPDFPathSegment_GetPoint(pdfium.FPDFGlyphPath_GetGlyphPathSegment(path, at), x, y)
            found += [round(x.value, 3), round(y.value, 3)]
        return tuple(found)


def address(handle: Any) -> int:
    return ctypes.addressof(handle.contents) if handle else 0


def contrast(first: Picture, second: Picture) -> Picture:
    """For each pixel, how far the two differ in the colour in which they differ most."""
    apart = np.maximum(first, second) - np.minimum(first, second)
    return np.asarray(np.maximum(np.maximum(apart[..., 0], apart[..., 1]), apart[..., 2]))


def _painted(handles: Sequence[Any], outer: Matrix) -> Iterator[Painted]:
    """PDFium bounds how deep forms are nested."""
    left, bottom, right, top = (ctypes.c_float() for _ in range(4))
    for handle in handles:
        kind = pdfium.FPDFPageObj_GetType(handle)
        if kind == pdfium.FPDF_PAGEOBJ_FORM:
            inner = [pdfium.FPDFFormObj_GetObject(handle, at) for at in range(pdfium.FPDFFormObj_CountObjects(handle))]
            yield from _painted(inner, mult_matrix(_matrix_of(handle), outer))
        elif pdfium.FPDFPageObj_GetBounds(handle, left, bottom, right, top):
            box = Box(*apply_matrix_rect(outer, (left.value, bottom.value, right.value, top.value)))
            if math.isfinite(sum(box)):
                yield Painted(_KINDS.get(kind, "gradient"), box, handle, outer)


def _matrix_of(handle: Any) -> Matrix:
    found = pdfium.FS_MATRIX(1, 0, 0, 1, 0, 0)
    pdfium.FPDFPageObj_GetMatrix(handle, found)
    return found.a, found.b, found.c, found.d, found.e, found.f


def path_of(painted: Painted) -> Path:
    handle, matrix = painted.handle, painted.matrix
    x, y, width = ctypes.c_float(), ctypes.c_float(), ctypes.c_float()
    parts: list[list[Point]] = []
    is_curved = False
    for at in range(pdfium.FPDFPath_CountSegments(handle)):
        segment = pdfium.FPDFPath_GetPathSegment(handle, at)
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        kind = pdfium.FPDFPathSegment_GetType(segment)
        if kind == pdfium.FPDF_SEGMENT_MOVETO or not parts:
            parts.append([])
        parts[-1].append(apply_matrix_pt(matrix, (x.value, y.value)))
        is_curved |= kind == pdfium.FPDF_SEGMENT_BEZIERTO
    is_filled, is_stroked = ctypes.c_int(), ctypes.c_int()
    pdfium.FPDFPath_GetDrawMode(handle, is_filled, is_stroked)
    pdfium.FPDFPageObj_GetStrokeWidth(handle, width)
    a, b, c, d, _, _ = matrix
    return Path(
        parts=[part for part in parts if len(part) > 1],
        is_curved=is_curved,
        fill=_colour(pdfium.FPDFPageObj_GetFillColor, handle) if is_filled.value else "",
        stroke=_colour(pdfium.FPDFPageObj_GetStrokeColor, handle) if is_stroked.value else "",
        line_width=width.value * math.sqrt(abs(a * d - b * c)) if is_stroked.value else 0,
    )


def _colour(read: Any, handle: Any) -> str:
    """Its opacity follows, unless that is full."""
    channels = [ctypes.c_uint() for _ in range(4)]
    read(handle, *channels)
    return "#" + bytes(channel.value % 256 for channel in channels).hex().removesuffix("ff")
