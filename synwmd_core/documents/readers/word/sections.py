"""The pages of each section: their size, their numbers, and which headers and footers they show."""

from collections import Counter
from typing import NamedTuple

from synwmd_core.documents.readers.archive import Element, described, whole_number
from synwmd_core.documents.readers.looks import PROPERTY, SMALLEST_TEXT_AREA, Look, Surface, look_of, points
from synwmd_core.documents.readers.visibility import WHITE, Rgb
from synwmd_core.documents.readers.word.colours import Theme
from synwmd_core.documents.readers.word.formatting import TWIPS, classified
from synwmd_core.documents.readers.word.package import Part, is_on, value_of
from synwmd_core.documents.readers.word.properties import Properties, attributes_of, properties_in
from synwmd_core.documents.readers.word.visibility import Margins

_USUAL_PAGE = {"s.pgSz/w": "12240", "s.pgSz/h": "15840"}
_USUAL_PAGE |= {f"s.pgMar/{side}": "1440" for side in ("left", "right", "top", "bottom")}
_NARROWEST_COLUMN = 54
"""In points."""
_PAGES = ("default", "first", "even")


class Section(NamedTuple):
    surface: Surface
    look: Look


def section_of(element: Element | None, colour: Rgb | None, *, is_first: bool) -> Section:
    own = _USUAL_PAGE | properties_in(element)
    if is_first and own.get("s.pgNumType/start") == "1":
        del own["s.pgNumType/start"]
    sides = ("left", "right", "top", "bottom", "gutter", "header", "footer")
    left, right, top, bottom, gutter, header, footer = (points(own.get(f"s.pgMar/{side}"), TWIPS) for side in sides)
    page_width, page_height = (points(own[f"s.pgSz/{side}"], TWIPS) for side in "wh")
    width, height = page_width - left - right - gutter, page_height - max(top, header) - max(bottom, footer)
    column = _column_width(own, width)
    has_room = width >= SMALLEST_TEXT_AREA and height >= SMALLEST_TEXT_AREA and column >= _NARROWEST_COLUMN
    margins = [] if element is None else element.iterchildren("headerReference", "footerReference")
    for (tag, pages), count in Counter((margin.tag, margin.get("type")) for margin in margins).items():
        if count > 1 or pages not in _PAGES:
            own[f"?s.{tag}"] = f"{count} for the pages “{pages}”"
    look = classified(own, own)
    if not has_room or not all(length >= 0 for length in (left, right, top, bottom, gutter, header, footer)):
        area = f"a text area of {column:.0f} by {height:.0f} points, {left:.0f} and {top:.0f} from the corner"
        look = look.joined(look_of([], [(PROPERTY, area)]))
    return Section(Surface(colour, column, left + gutter, right), look)


def _column_width(section: Properties, width: float) -> float:
    """That of the narrowest."""
    columns = attributes_of(section, "s.cols")
    count = whole_number(columns.get("num"), 1) or 1
    if count == 1:
        return width
    given = [attributes_of(section, key) for key in section if key.startswith("s.cols/") and not key.endswith("+")]
    even = (width - (count - 1) * points(columns.get("space", "720"), TWIPS)) / count
    return min((points(column.get("w"), TWIPS) for column in given), default=even)


def page_colour(main: Part, settings: Element, theme: Theme) -> tuple[Rgb | None, Look]:
    """None for a picture or a gradient. Word shows the colour only if a setting says so, and does not print it."""
    background = main.root.find("background")
    if background is None:
        return WHITE, Look()
    colour = theme.colour(background.get("color"), dict(background.items())) or WHITE
    if len(background):
        return None, look_of([], [(PROPERTY, described(background, without=("id", "r.id")))])
    look = look_of([("page colour", str(colour))] if colour != WHITE else [])
    return colour if is_on(value_of(settings, "displayBackgroundShape")) else WHITE, look


def margin_roles(sections: list[Margins], parts: dict[str, Part]) -> tuple[dict[str, str], list[str]]:
    """Tells which pages show which header, unless all show the same. Equal headers count as one, and empty as none.

    Returns a name for each header's and footer's file, such as "header 2", and the names that each section uses.
    """
    texts = {member: "".join("".join(part.root.itertext("t")).split()) for member, part in parts.items()}
    names: dict[str, str] = {}
    uses = []
    for kind in ("header", "footer"):
        numbers = {"": 0}
        rows = []
        for margins in sections:
            members = [margins.get((kind, pages), margins.get((kind, "default"), "")) for pages in _PAGES]
            rows.append([numbers.setdefault(texts.get(member, ""), len(numbers)) for member in members])
            names |= {member: f"{kind} {number}" for member, number in zip(members, rows[-1], strict=True) if number}
        if len({number for row in rows for number in row}) > 1:
            for index, row in enumerate(rows):
                if index == 0 or row != rows[index - 1]:
                    usual, first, even = (f"{kind} {number}" if number else f"no {kind}" for number in row)
                    uses.append(f"from section {index + 1}: {usual}; first page {first}; even pages {even}")
        if len(numbers) <= 2:
            names = {member: name for member, name in names.items() if not name.startswith(kind)}
    return names, uses
