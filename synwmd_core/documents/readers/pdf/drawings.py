"""What the lines and shapes on a PDF's page are: mere layout, tick boxes, or a drawing."""

from bisect import bisect_left
from collections.abc import Sequence

from pdfminer.layout import LTCurve

from synwmd_core.documents.readers.builder import digest_of
from synwmd_core.documents.readers.pdf.pages import SHAPE, Box, Mark, Page, UnreadPart

DRAWING = "drawing"
_THIN = 2.0
_SMALLEST_TICK_BOX, _LARGEST_TICK_BOX = 6, 16
"""Points a side."""
_MOST_TICK_BOXES = 300
_WHITE = (1, (1,), (1, 1, 1), (0, 0, 0, 0))
_BLACK = (0, (0,), (0, 0, 0))


def box_of(curve: LTCurve, page: Page) -> Box:
    return Box(curve.x0, page.height - curve.y1, curve.x1, page.height - curve.y0)


def level_lines(page: Page) -> list[Box]:
    return [box_of(curve, page) for curve in page.curves if curve.height < _THIN < curve.width]


def has_drawing(page: Page) -> bool:
    """Whether it has more than frames and plain ground."""
    return any(min(curve.width, curve.height) > 2 * _THIN and not _is_rectangle(curve) for curve in page.curves)


def add_drawings(page: Page) -> None:
    """Tick boxes go among the page's words. All else that is drawn is one unread part."""
    curves = page.curves
    bases = sorted({word.base for word in page.words})
    drawn = [curve for curve in curves if _is_drawing(curve, box_of(curve, page), bases)]
    squares = {tuple(map(round, curve.bbox)): curve for curve in curves if _is_tick_box(curve)}
    if len(squares) > _MOST_TICK_BOXES:
        squares = {}
    for square in squares.values():
        outside = [curve for curve in drawn if not _is_inside(curve, square)]
        box = box_of(square, page)
        ticks = [mark for mark in page.marks if _is_tick(mark, box)]
        is_ticked = len(outside) < len(drawn) and bool(ticks)
        if page.insert(box, "☒" if is_ticked else "☐"):
            drawn = outside
            _account_for(page, ticks if is_ticked else [], box)
    if drawn:
        # Other page breaks move a drawing up or down. The words beside a small one, such as a tick, say what it means.
        points = [(round(x), round(y - drawn[0].y0)) for curve in drawn for x, y in curve.pts]
        first = box_of(drawn[0], page)
        line = first._replace(left=0, right=page.width)
        beside = [word.text for word in page.words if drawn[0].height < _LARGEST_TICK_BOX and line.holds(word)]
        page.unread.append(UnreadPart(DRAWING, repr((points, beside, [curve.non_stroking_color for curve in drawn]))))


def _is_tick(mark: Mark, square: Box) -> bool:
    around = square.grown(2 * _THIN + 1)
    return mark.what == SHAPE and mark.box is not None and Box.around([mark.box, around]) == around


def _account_for(page: Page, ticks: Sequence[Mark], square: Box) -> None:
    """The text now has them, so they are no marks. As with a glyph, their shape may differ: a cross is no tick."""
    page.marks = [mark for mark in page.marks if mark not in ticks]
    if ticks:
        page.glyphs.append(("a drawn box", "☒", digest_of(repr([len(mark.lengths) for mark in ticks])), square))


def _is_rectangle(curve: LTCurve) -> bool:
    return len(curve.pts) >= 4 and all(len({round(point[axis]) for point in curve.pts}) <= 2 for axis in (0, 1))


def _is_tick_box(curve: LTCurve) -> bool:
    is_small = _SMALLEST_TICK_BOX <= curve.width <= _LARGEST_TICK_BOX
    is_square = abs(curve.width - curve.height) < _THIN
    return is_small and is_square and curve.stroke and _is_rectangle(curve)


def _is_inside(curve: LTCurve, box: LTCurve) -> bool:
    return min(curve.x0 - box.x0, curve.y0 - box.y0, box.x1 - curve.x1, box.y1 - curve.y1) > -2 * _THIN


def _is_drawing(curve: LTCurve, box: Box, bases: Sequence[float]) -> bool:
    """Ruled lines, frames and what shades a line of text are only layout. A black bar may hide text."""
    if min(curve.width, curve.height) < _THIN or max(curve.width, curve.height) < 2 * _THIN:
        return False
    if not _is_rectangle(curve):
        return True
    if not curve.fill or curve.non_stroking_color in _WHITE:
        return False
    shades_text = bisect_left(bases, box.top) != bisect_left(bases, box.bottom)
    return curve.non_stroking_color in _BLACK or not shades_text
