"""The ink on a page that is not its text. Rules, frames and shading behind text are formatting; all else is a mark."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np
from pdfminer.utils import Point

from synwmd_core.documents.readers.builder import digest_of
from synwmd_core.documents.readers.outline import PrintedWord
from synwmd_core.documents.readers.pdf.pages import PICTURE, SHADED_CELL, SHAPE, Box, Mark, Page
from synwmd_core.documents.readers.pdf.rendering import Painted, Path, Picture, RenderedPage, contrast, path_of

_THICKEST_RULE = 3.2
_LONGEST_SIGN = 16
"""Points, as are the next three. A shorter line may be a minus, and a smaller patch a tick."""
_WIDEST_PADDING = 8
_NEAR = 8
_LEVEL = 0.3
"""How far the ends of a level or an upright line may differ."""
_LEAST_CONTRAST = 8
_MOST_PIXELS = 60_000_000
"""That are measured on one page. Further marks are compared by their outlines and colours alone."""
_WHITE = "#ffffff"
_PALE = 150
"""The least that each colour of a pale shading has, of 255."""


class _Boxes:
    """Tells which of many boxes meet another."""

    def __init__(self, boxes: Sequence[Box]) -> None:
        self._sides = np.reshape(boxes, (-1, 4)).T.copy()

    def meeting(self, box: Box) -> list[int]:
        left, top, right, bottom = self._sides
        meets = (left < box.right) & (right > box.left) & (top < box.bottom) & (bottom > box.top)
        return np.flatnonzero(meets).tolist()


class _Area:
    """The part of a page that some boxes cover."""

    def __init__(self, rendered: RenderedPage, picture: Picture) -> None:
        self._region = rendered.region
        self._pixels = np.zeros(picture.shape[:2], bool)

    def add(self, box: Box) -> None:
        self._pixels[self._region(box)] = True

    def meets(self, box: Box) -> bool:
        return bool(self._pixels[self._region(box)].any())


class _Straight(NamedTuple):
    """A path of nothing but level and upright lines, perhaps with round corners."""

    rules: list[Box]
    patches: list[Box]
    """Filled rectangles that are too thick for a rule."""
    is_frame: bool


class Ink:
    """Sorts and measures what a page shows besides its text."""

    def __init__(self, page: Page, rendered: RenderedPage, without_text: Picture) -> None:
        self._page, self._rendered, self._drawn = page, rendered, without_text
        self._objects = [painted for painted in rendered.objects if painted.kind != "text"]
        self._paths = {at: path_of(painted) for at, painted in enumerate(self._objects) if painted.kind == "path"}
        self._words = _Boxes([_core(word) for word in page.words] if self._objects else [])
        self._plain = self._find_plain()
        self._ground: Picture | None = None
        self._pixels_left = _MOST_PIXELS

    def add_to_page(self) -> None:
        page = self._page
        page.marks += _joined(list(dict.fromkeys(self._marks())))
        for at, straight in self._plain.items():
            path = self._paths[at]
            if straight.rules and (path.stroke or path.fill) != _WHITE:
                page.marks.append(Mark("rules", path.stroke or path.fill, box=None, is_formatting=True))
            for rule in straight.rules:
                self._add_look(self._underlined_by(rule), ("underline", ""))
            for patch in straight.patches if path.fill != _WHITE else ():
                self._add_look(self._words.meeting(patch), ("shading", path.fill))
        # A change can be too fine for our pixels, and still show in a larger view.
        geometry = [(painted.box, self._paths.get(at)) for at, painted in enumerate(self._objects)]
        page.picture = digest_of(page.picture + repr(geometry))

    def measured(self, box: Box) -> tuple[float, ...]:
        """How thickly marks and annotations ink the box, and where that ink's middle is. Empty if none shows."""
        if self._ground is None:
            others = {id(self._objects[at]) for at in self._plain}
            without = [painted for painted in self._rendered.objects if id(painted) not in others]
            self._ground = self._rendered.picture(without, with_annotations=False)
        region, scale = self._rendered.region(box.grown(1)), self._rendered.scale
        self._pixels_left -= self._drawn[region].size // 4
        if self._pixels_left < 0:
            return 0, 0, 0
        ink = contrast(self._drawn[region], self._ground[region])
        if ink.max(initial=0) < _LEAST_CONTRAST:
            return ()
        by_column, by_row = ink.sum(axis=0, dtype=float), ink.sum(axis=1, dtype=float)
        thickness = by_row.sum() / 255 / scale / sum(ink.shape)
        middle = (np.average(np.arange(len(sums)), weights=sums) / scale for sums in (by_column, by_row))
        # Pixels give the middle less exactly than the file gives other lengths.
        return float(thickness), *(float(length) / 2 for length in middle)

    def has_contrast(self, box: Box) -> bool:
        """Whether anything but the page's own text stands out within the box."""
        inside = self._drawn[self._rendered.region(box)]
        return bool(inside.size) and contrast(inside, inside[:1, :1]).max() > 2 * _LEAST_CONTRAST

    def _add_look(self, numbers: Sequence[int], look: tuple[str, str]) -> None:
        words = self._page.words
        for number in numbers:
            words[number] = words[number]._replace(look=words[number].look | {look})

    def _underlined_by(self, rule: Box) -> list[int]:
        words = self._page.words
        near = self._words.meeting(rule._replace(top=rule.top - _NEAR)) if rule.width > rule.height else []
        return [number for number in near if -0.05 < (rule.top - words[number].base) / words[number].size < 0.22]

    def _find_plain(self) -> dict[int, _Straight]:
        """The objects that only rule, frame or shade the text, by their indices."""
        straight = {at: found for at, path in self._paths.items() if (found := _straight(path))}
        if not straight:
            return {}
        ruled, shaded, pictures, drawings = (_Area(self._rendered, self._drawn) for _ in range(4))
        shaded_rows = set()
        for at, (rules, patches, is_frame) in straight.items():
            for rule in rules:
                if is_frame or _is_long(rule):
                    ruled.add(rule.grown(1))
            for patch in patches:
                if self._paths[at].fill != _WHITE and self._words.meeting(patch):
                    shaded.add(patch.grown(1))
                    shaded_rows.add(_row_of(patch, self._paths[at].fill))

        def is_plain_rule(rule: Box) -> bool:
            is_layout = _is_long(rule) or ruled.meets(rule) or shaded.meets(rule) or bool(self._underlined_by(rule))
            return is_layout and not self._words.meeting(rule)

        def is_plain_patch(patch: Box, fill: str) -> bool:
            if numbers := self._words.meeting(patch):
                return any(patch.holds(self._page.words[number]) for number in numbers)
            if fill == _WHITE:
                return not drawings.meets(patch)
            is_padding = min(patch.width, patch.height) < _WIDEST_PADDING and shaded.meets(patch)
            # A page break may leave the end of a shaded row, without any text, on the next page.
            row = patch._replace(left=0, right=self._page.width)
            is_end_of_row = _is_pale(fill) and patch.height < patch.width / 2 and not self._words.meeting(row)
            return _is_long(patch) and (is_padding or is_end_of_row or _row_of(patch, fill) in shaded_rows)

        plain = {}
        for at, painted in enumerate(self._objects):
            if at in straight:
                rules, patches, is_frame = straight[at]
                # A line on a picture may strike out what that shows.
                is_on_picture = any(map(pictures.meets, [*rules, *patches]))
                are_plain = all(is_plain_patch(patch, self._paths[at].fill) for patch in patches)
                is_choice = is_frame and self._picks_out_words(painted.box)
                if are_plain and not (is_on_picture or is_choice) and all(map(is_plain_rule, rules)):
                    plain[at] = straight[at]
            elif painted.kind == "path":
                drawings.add(painted.box.grown(-1))
            elif self._page.is_scan or not self._words.meeting(painted.box):
                pictures.add(painted.box.grown(-2))
        return plain

    def _picks_out_words(self, frame: Box) -> bool:
        """Whether it fits closely round a word or two of a line, as one that marks a choice does."""
        words = [self._page.words[number] for number in self._words.meeting(frame)]
        if not 0 < len(words) <= 2:
            return False
        inside = Box.around(map(Box.of, words))
        is_close = max(frame.width - inside.width, frame.height - inside.height) < 2 * words[0].size
        return is_close and len(self._words.meeting(frame._replace(left=0, right=self._page.width))) > len(words)

    def _marks(self) -> Iterator[Mark]:
        inked = _Area(self._rendered, self._drawn)
        for at, painted in enumerate(self._objects):
            if at in self._plain:
                continue
            box, path = painted.box, self._paths.get(at)
            ink = self.measured(box)
            # White paint has no ink of its own, and shows by what it covers.
            if not (ink or (path and _WHITE in (path.fill, path.stroke) and inked.meets(box))):
                continue
            yield self._shape(box, path, ink) if path else _picture(painted, ink)
            if not self._words.meeting(box) or self._page.is_scan:
                inked.add(box.grown(-1))

    def _shape(self, box: Box, path: Path, ink: tuple[float, ...]) -> Mark:
        paints = [f"{name} in {colour}" for name, colour in (("filled", path.fill), ("drawn", path.stroke)) if colour]
        straight = _straight(path)
        is_pale_patch = straight and straight.patches and not straight.rules and _is_pale(path.fill)
        if is_pale_patch and box.width > _LONGEST_SIGN and self._words.meeting(box._replace(left=0)):
            # An empty cell is as high as its row happens to be.
            line = Box.of(self._page.words[self._words.meeting(box._replace(left=0))[0]])
            return Mark(
                SHADED_CELL, f"a cell {paints[0]}", box._replace(top=line.top, bottom=line.bottom), (box.width,)
            )
        points = [length for part in path.parts for x, y in part for length in (x - box.left, y - box.top)]
        content = f"{'a curve' if path.is_curved else 'lines'} {' and '.join(paints)}"
        return Mark(SHAPE, content, box, (box.width, box.height, path.line_width, *ink, *points))


def _picture(painted: Painted, ink: tuple[float, ...]) -> Mark:
    box = painted.box
    if painted.kind == "gradient":
        return Mark(SHAPE, "a gradient", box, (box.width, box.height, *ink))
    return Mark(PICTURE, "a picture", box, (box.width, box.height, *painted.matrix[:4], *ink))


def _core(word: PrintedWord) -> Box:
    """The part of a word that no rule touches without striking it."""
    inset = min(0.15 * word.size, (word.right - word.left) / 3)
    return Box(word.left + inset, word.base - 0.6 * word.size, word.right - inset, word.base - 0.08 * word.size)


def _row_of(patch: Box, fill: str) -> tuple[int, int, str]:
    return round(patch.top), round(patch.bottom), fill


def _is_pale(colour: str) -> bool:
    return min(bytes.fromhex(colour[1:7])) > _PALE


def _is_long(box: Box) -> bool:
    return max(box.width, box.height) > _LONGEST_SIGN


def _straight(path: Path) -> _Straight | None:
    parts = path.parts
    if path.is_curved:
        parts = [corners for part in path.parts if (corners := _with_sharp_corners(part))]
    if len(parts) < len(path.parts) or path.line_width > _WIDEST_PADDING:
        return None
    rules, patches, is_frame = [], [], False
    for part in parts:
        sides = [Box(min(x, u), min(y, v), max(x, u), max(y, v)) for (x, y), (u, v) in pairwise(part)]
        whole = Box.around(sides)
        is_rule = min(whole.width, whole.height) + path.line_width < _THICKEST_RULE
        if any(min(side.width, side.height) > _LEVEL for side in sides) and not is_rule:
            return None
        if is_rule:
            rules.append(whole.grown(path.line_width / 2))
            continue
        if path.fill:
            patches.append(whole)
        if path.stroke:
            rules.extend(side.grown(path.line_width / 2) for side in sides)
            is_frame = len(sides) >= 4
    return _Straight(rules, patches, is_frame)


def _with_sharp_corners(points: Sequence[Point]) -> list[Point]:
    """Of a rounded rectangle, whose points are all near its corners. Empty for any other curve, such as an oval."""
    box = Box.around(Box(x, y, x, y) for x, y in points)
    radius = min(_LONGEST_SIGN, 0.4 * min(box.width, box.height))
    insets = [(min(x - box.left, box.right - x), min(y - box.top, box.bottom - y)) for x, y in points]
    if not _is_long(box) or any(max(inset) >= radius for inset in insets):
        return []
    corners = (
        (box.left if x - box.left < radius else box.right, box.top if y - box.top < radius else box.bottom)
        for x, y in points
    )
    return [corner for corner, _ in groupby(corners)]


def _joined(marks: Sequence[Mark]) -> Iterator[Mark]:
    """Shapes that are painted one after another and close together are one drawing."""
    groups: list[list[Mark]] = []
    around = Box(0, 0, 0, 0)
    for mark in marks:
        box = mark.box or around
        is_beside = around._replace(left=around.left - _NEAR, right=around.right + _NEAR).meets(box)
        if groups and mark.what == groups[-1][0].what == SHAPE and is_beside:
            groups[-1].append(mark)
            around = Box.around([around, box])
        else:
            groups.append([mark])
            around = box
    for group in groups:
        if len(group) == 1:
            yield group[0]
            continue
        boxes = [mark.box for mark in group if mark.box]
        around = Box.around(boxes)
        lengths = [around.width, around.height]
        for mark, box in zip(group, boxes, strict=True):
            lengths += [box.left - around.left, box.top - around.top, *mark.lengths]
        paints = digest_of(repr([mark.content for mark in group]))[:6]
        yield Mark(SHAPE, f"a drawing of {len(group)} parts in the colours {paints}", around, tuple(lengths))
