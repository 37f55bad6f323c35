"""How the text of a .docx or an .odt looks, and a builder that records it."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from functools import lru_cache
from typing import NamedTuple

from synwmd_core.documents.readers.archive import Element
from synwmd_core.documents.readers.builder import OutlineBuilder
from synwmd_core.documents.readers.outline import Block, Leftover, Outline, Place
from synwmd_core.documents.readers.visibility import WHITE, Rgb
from synwmd_core.errors import InputError

PROPERTY = "property"
LARGEST_SIZE, SMALLEST_TEXT_AREA, _NARROWEST_LINE = 96, 144, 12
"""In points. Beyond these, text may be cut off."""
_MOST_LEFTOVERS = 100_000
_POINTS = {"pt": 1.0, "pc": 12.0, "pi": 12.0, "in": 72.0, "cm": 72 / 2.54, "mm": 7.2 / 2.54, "px": 0.75}
_LENGTH = re.compile(r"(-?\d{1,9}(?:\.\d{1,20})?)(pt|pc|pi|in|cm|mm|px)?")
_COLOUR = re.compile(r"#?([\da-fA-F]{6})")
_UNUSUAL_SPACE = re.compile(r"\A\s++|\s{2,}+|[^\S ]")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")

Named = tuple[str, str]
"""A name for people and a value: of formatting, or the ``what`` and ``content`` of a leftover."""


class Look(NamedTuple):
    """What the properties of a run or a paragraph come to, with those from its styles."""

    formatting: frozenset[Named] = frozenset()
    leftovers: tuple[Named, ...] = ()
    """The properties that are unknown, or that may change a reading."""
    unseen: str = ""
    """HIDDEN or STRUCK, if the text counts as absent."""

    def joined(self, other: "Look") -> "Look":
        return Look(self.formatting | other.formatting, self.leftovers + other.leftovers, self.unseen)


def look_of(formatting: Iterable[Named], leftovers: Iterable[Named] = (), unseen: str = "") -> Look:
    """Values of one name become one, so that each name occurs once."""
    values: dict[str, list[str]] = defaultdict(list)
    for name, value in formatting:
        values[name].append(value)
    joined = frozenset((name, " ".join(sorted(own))) for name, own in values.items())
    return Look(joined, tuple(sorted(set(leftovers))), unseen)


class Surface(NamedTuple):
    """What text is written on: a page, a cell or a text box. Lengths are in points."""

    colour: Rgb | None = WHITE
    """None if it is not one known colour."""
    width: float = 468
    left: float = 72
    right: float = 72
    """How far text may stand out on each side before it is cut off."""

    def indent_leftovers(self, left: float, right: float, first_line: float) -> list[Named]:
        """Nothing if a paragraph with these indents shows whole."""
        starts = left, left + first_line
        is_inside = all(start >= -self.left for start in starts) and right >= -self.right
        if is_inside and max(starts) + right <= max(self.width - _NARROWEST_LINE, 0):
            return []
        return [
            (PROPERTY, f"indents of {left:z.0f}, {right:z.0f} and {first_line:z.0f} points, which may cut text off")
        ]

    def table_leftovers(self, left: float, width: float) -> list[Named]:
        """Nothing if a table of this indent and width shows whole."""
        if left >= -self.left - _NARROWEST_LINE and left + width <= self.width + self.right + _NARROWEST_LINE:
            return []
        return [(PROPERTY, f"a table from {left:z.0f} to {left + width:.0f} points, which may cut text off")]


def points(length: str | None, per_point: float = 1) -> float:
    """A length without a unit has ``per_point`` units to a point. What is no length is NaN, which is in no range."""
    found = _LENGTH.fullmatch(length or "0")
    if found is None:
        return float("nan")
    return float(found[1]) * (_POINTS[found[2]] if found[2] else 1 / per_point)


def rgb(colour: str | None) -> Rgb | None:
    found = _COLOUR.fullmatch(colour or "")
    if found is None:
        return None
    red, green, blue = bytes.fromhex(found[1])
    return red, green, blue


def out_of_order(heights: list[str]) -> list[int]:
    """The numbers, from 1, of drawings at these heights, from the lowest. Empty if each is above those before it."""
    order = sorted(range(1, len(heights) + 1), key=lambda number: heights[number - 1].zfill(10))
    return [] if order == sorted(order) else order


def has_right_to_left_letters(text: str) -> bool:
    return bool(_RIGHT_TO_LEFT.search(text))


class LookBuilder(OutlineBuilder):
    """Call ``use`` before each piece of text, and ``end_paragraph`` in place of ``end``."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._look, self._look_start = Look(), 0
        self._used: list[Look] = []
        """The looks of the text of this block."""
        self._unseen: dict[str, None] = {}
        self._unseen_leftovers: dict[Named, None] = {}
        self._in_margin: Counter[str] = Counter()
        """The paragraphs of the header or footer that is being read."""

    def use(self, look: Look) -> None:
        """Gives this look to what is written from now on. Neighbours that look alike become one stretch."""
        if look is self._look or look == self._look:
            return
        text = self.since(self._look_start)
        if text.isspace():
            self.leave("spaces", _spelled(self._look.formatting), is_formatting=True)
        elif text:
            self._used.append(self._look)
            self.format(self._look_start, self._look.formatting)
        if text:
            for what, content in self._look.leftovers:
                self.leave_on(self._look_start, what, content)
            self._check_size()
        self._look, self._look_start = look, self.position

    def leave_attributes(self, element: Element, known: Container[str], position: int | None = None) -> None:
        """Those of the element's attributes that are not ``known``, for the text that it wrote since ``position``."""
        for key, value in element.items():
            if key not in known:
                start = self.position if position is None else position
                self.leave_on(start, "attribute", f'{key}="{value}" of <{element.tag}>')

    def leave_look(self, look: Look, *, in_file: bool = False) -> None:
        """The look of something that has no text, such as a page."""
        leave = self.leave_in_file if in_file else self.leave
        for name, value in sorted(look.formatting):
            leave(name, value, is_formatting=True)
        for what, content in look.leftovers:
            leave(what, content)

    def leave_unseen(self, look: Look, text: str = "") -> None:
        """The look of text that takes up room although it is not written, such as struck-out text."""
        is_after_space = self.since(max(self.position - 1, 0))[-1:].isspace()
        self._unseen[f"{_spelled(look.formatting)} {is_after_space} {text!r}"] = None
        for what, content in look.leftovers:
            self._unseen_leftovers[what, content] = None

    def end_paragraph(self, block: Block, look: Look) -> None:
        self.use(Look())
        for content in self._unseen:
            self.leave("look of unread text", content, is_formatting=True)
        for what, content in self._unseen_leftovers:
            self.leave_on(0, what, f"{content}, of text that is not read")
        text = self.since(0)
        spaces = _UNUSUAL_SPACE.findall(text)
        spaces += ["at the end"] if text[-1:].isspace() else []
        self.format(0, look.formatting | {("spaces", repr(spaces))} if spaces else look.formatting)
        for what, content in look.leftovers:
            self.leave_on(0, what, content)
        if block.place.is_margin and (line := text.strip()):
            # The outline has each line of a margin once, which is meant for the copies on other pages.
            self._in_margin[line] += 1
            if self._in_margin[line] > 1:
                self.leave("repeated line", f"{line} ({self._in_margin[line]} times)")
        used, blocks = self._used, len(self._found)
        self.end(block)
        if len(self._found) == blocks or not text.strip():
            # The outline has no text for it, but it takes up room.
            content = "; ".join(_spelled(own.formatting) for own in (look, *used))
            self.leave("blank line", f"{block.place.column} {spaces} {content}", is_formatting=True)
            self.end(Block("", place=block.place))

    def end_story(self, place: Place) -> None:
        """Ends the body, a header, a footer, a note or a text box."""
        self.end(Block("", place=place))
        self._in_margin.clear()

    def end(self, block: Block) -> None:
        self.use(Look())
        super().end(block)
        self._check_size()
        self._look_start, self._used, self._unseen, self._unseen_leftovers = 0, [], {}, {}

    def _check_size(self) -> None:
        if len(self._placed) + len(self._omitted) > _MOST_LEFTOVERS:
            raise InputError(
                f"{self.name} has more than {_MOST_LEFTOVERS:,} blank lines, empty cells and other things besides its "
                f"text, which is the limit. Compare it in parts."
            )

    def finished(self) -> Outline:
        """Programs differ in how many copies of one header they store, so what those leave over counts once."""
        outline = self.outline()
        others: list[Leftover] = []
        of_margins: set[Leftover] = set()
        for leftover in outline.leftovers:
            if leftover.end is None and leftover.where in ("header", "footer"):
                of_margins.add(leftover._replace(at=None))
            else:
                others.append(leftover)
        return outline._replace(leftovers=(*others, *sorted(of_margins, key=repr)))


@lru_cache(maxsize=256)
def _spelled(formatting: frozenset[Named]) -> str:
    return ", ".join(f"{name} {value}" for name, value in sorted(formatting))
