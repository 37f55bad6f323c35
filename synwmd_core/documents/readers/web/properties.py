"""The declarations of CSS that are known: those that the reader applies, and those that are mere formatting.

A property is known only with harmless values. A margin is formatting, but not one that moves text off the screen.
"""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import tinycss2
from tinycss2.color3 import parse_color

from synwmd_core.documents.readers.visibility import Rgb
from synwmd_core.documents.readers.web.elements import name_set

USUAL_SIZE = 16.0
"""In pixels, as all lengths here."""
PAGE_WIDTH = 1_000.0
_PIXELS = {"px": 1, "pt": 4 / 3, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}
_IN_FONT_SIZES = {"em": 1, "rem": 1, "ex": 0.5, "ch": 0.5}
_SIZES = {
    **{"xx-small": 9, "x-small": 10, "small": 13, "medium": 16, "initial": 16},
    **{"large": 18, "x-large": 24, "xx-large": 32, "xxx-large": 48},
}
_RELATIVE_SIZES = {"smaller": 1 / 1.2, "larger": 1.2, "inherit": 1.0}
_LENGTH = re.compile(r"([-+]?(?:\d{1,9}(?:\.\d{1,20})?|\.\d{1,20}))([a-z]{0,4}|%)")
_COLOUR_FUNCTION = re.compile(r"(?:rgb|hsl)a?\([^()]*+\)")
_SYMBOL_FONT = re.compile(r"symbol|ding|awesome|icon|marlett|barcode")
_COLOUR_NAMES = {"windowtext": "black", "window": "white"}
NUMBER_STYLES = {
    **{"decimal": "1", "decimal-leading-zero": "01", "lower-roman": "i", "upper-roman": "I"},
    **{"lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A", "upper-latin": "A"},
}
_BULLETS = name_set("disc circle square none")
_SMALLEST_SURE_SIZE = 8


class Declaration(NamedTuple):
    name: str
    value: str
    is_important: bool = False

    def __str__(self) -> str:
        return f"{self.name}: {self.value}{' !important' if self.is_important else ''}"


def written(tokens: Iterable[Any]) -> str:
    """CSS on one line, without comments."""
    return " ".join(tinycss2.serialize(token for token in tokens if token.type != "comment").split())


def declaration_of(parsed: Any) -> Declaration:
    value = written(parsed.value)
    if parsed.name.startswith("--"):
        return Declaration(parsed.name, value, parsed.important)
    keeps_case = parsed.lower_name not in ("font", "font-family") and ('"' in value or "url(" in value.lower())
    return Declaration(parsed.lower_name, value if keeps_case or "var(" in value else value.lower(), parsed.important)


def longhands(name: str, value: str) -> Iterator[tuple[str, str]]:
    """The parts of a shorthand that the reader applies. One that cannot be taken apart stays whole."""
    words = value.split()
    if name == "background" and (value == "none" or colour(value)):
        yield "background-color", "transparent" if value == "none" else value
        yield "background-image", "none"
    elif name == "text-decoration-line":
        yield "text-decoration", value
    elif name == "list-style" and len(types := [word for word in words if word not in ("inside", "outside")]) == 1:
        yield "list-style-type", types[0]
    elif name == "font" and (font := _font(words)):
        yield from font
    else:
        yield name, value


def _font(words: list[str]) -> list[tuple[str, str]]:
    for place, word in enumerate(words[:-1]):
        size, _, line_height = word.partition("/")
        if not size.isdecimal() and font_size(size, USUAL_SIZE, USUAL_SIZE) is not None:
            weights = [word for word in words[:place] if word.startswith("bold") or word.isdecimal()]
            return [
                ("font-weight", weights[0] if weights else "normal"),
                ("font-style", " ".join(word for word in words[:place] if word not in weights) or "normal"),
                ("font-size", size),
                ("line-height", line_height or "normal"),
                ("font-family", " ".join(words[place + 1 :])),
            ]
    return []


def pixels(word: str, *, percent_of: float, size: float = USUAL_SIZE) -> float | None:
    found = _LENGTH.fullmatch(word)
    if not found:
        return None
    number, unit = float(found[1]), found[2]
    if unit in ("%", "vw", "vh"):
        return number * percent_of / 100
    if unit in _IN_FONT_SIZES:
        return number * _IN_FONT_SIZES[unit] * size
    return number * _PIXELS[unit or "px"] if not unit or unit in _PIXELS else None


def font_size(value: str, outer: float, root: float) -> float | None:
    if value in _SIZES:
        return _SIZES[value]
    if value in _RELATIVE_SIZES:
        return outer * _RELATIVE_SIZES[value]
    if value.endswith(("vw", "vh")) or value.startswith("-"):
        return None
    return pixels(value, percent_of=outer, size=root if value.endswith("rem") else outer)


@lru_cache(maxsize=256)
def colour(value: str) -> tuple[Rgb, float] | None:
    """With its opacity."""
    try:
        found = parse_color(_COLOUR_NAMES.get(value, value))
        if found is None or isinstance(found, str):
            return None
        red, green, blue = (round(255 * min(max(channel, 0), 1)) for channel in found[:3])
    except (ValueError, OverflowError):
        return None
    return (red, green, blue), found.alpha


def first_font(families: str) -> str:
    return families.partition(",")[0].strip("\"' ")


_Check = Callable[[str], bool]


def _any(value: str) -> bool:
    return "(" not in _COLOUR_FUNCTION.sub("", value)


def _one_of(words: str) -> _Check:
    return name_set(words).__contains__


def _lengths(least: float, most: float, percent_of: float = PAGE_WIDTH) -> _Check:
    def check(value: str) -> bool:
        words = _COLOUR_FUNCTION.sub("", value).replace(",", " ").split()
        found = (pixels(word, percent_of=percent_of) for word in words if not word[0].isalpha() and word[0] != "#")
        return _any(value) and all(length is not None and least <= length <= most for length in found)

    return check


def _is_line_height(value: str) -> bool:
    is_factor = value.replace(".", "", 1).isdecimal()
    return _lengths(10, 160, USUAL_SIZE)(f"{value}em" if is_factor else value)


_SIDES = "(-(top|bottom|left|right|inline|block))?(-(start|end))?"
_KNOWN: tuple[tuple[str, str, _Check], ...] = (
    ("bold", "font-weight", _any),
    ("italic", "font-style", _any),
    ("underline", "text-decoration(-(color|style|skip-ink))?|text-underline-(offset|position)", _lengths(0, 3)),
    ("font", "font-family", lambda value: _any(value) and not _SYMBOL_FONT.search(first_font(value))),
    ("font", "font-(stretch|kerning|variant-ligatures)|text-rendering|.*font-smoothing|.*text-size-adjust", _any),
    ("small capitals", "font-variant(-caps)?", _one_of("normal small-caps inherit")),
    ("font size", "font-size", lambda value: font_size(value, USUAL_SIZE, USUAL_SIZE) is not None),
    ("colour", "color", lambda value: value == "inherit" or colour(value) is not None),
    ("background", "background-color", lambda value: colour(value) is not None),
    ("background", "background-image", _one_of("none")),
    ("transparency", "opacity", lambda value: bool(re.fullmatch(r"[01]|[01]?\.\d+", value))),
    ("line spacing", "line-height", _is_line_height),
    ("letter spacing", "(letter|word)-spacing", _lengths(-2, 16)),
    ("alignment", "text-align(-last)?|text-justify|(align|justify)-(items|content|self)|caption-side", _any),
    ("raised or lowered type", "vertical-align", _one_of("sub super")),
    ("alignment", "vertical-align", _one_of("baseline top middle bottom text-top text-bottom")),
    ("indent", "text-indent", _lengths(-72, 400)),
    ("margins", "margin-(left|right)", _lengths(-72, 500)),
    ("margins", f"(margin|padding){_SIDES}|(row-|column-)?gap|border-spacing", _lengths(-8, 500)),
    ("borders", "border(-[a-z]+)*-radius|border-collapse", _any),
    ("borders", f"(border|outline){_SIDES}(-(width|style|color|offset))?|box-shadow", _lengths(-16, 16)),
    ("size", "min-(width|height)", _lengths(0, 2000)),
    ("size", "(max-)?(width|height)", _lengths(10, math.inf)),
    ("bullets", "list-style-type", lambda value: value in _BULLETS or value in NUMBER_STYLES),
    ("bullets", "list-style-position", _any),
    ("line breaks", "white-space", _one_of("normal nowrap pre pre-wrap pre-line break-spaces")),
    ("line breaks", "(word|overflow|text)-wrap|(word|line)-break|(-[a-z]+-)?hyphens|tab-size", _any),
    ("page breaks", "(page-)?break-(before|after|inside)|orphans|widows|page", _any),
    ("layout", "display", _one_of("none block flex grid flow-root table list-item")),
    ("layout", "display", _one_of("contents inline inline-block inline-flex inline-grid inline-table")),
    ("layout", "visibility", _one_of("visible hidden")),
    ("layout", "direction", _one_of("ltr")),
    ("layout", "position", _one_of("static relative")),
    ("layout", "float|text-shadow", _one_of("none")),
    ("layout", "overflow(-[xy])?", _one_of("visible auto scroll")),
    ("layout", "flex-(direction|wrap)", _one_of("row column wrap nowrap")),
    ("layout", "clear|(-[a-z]+-)?box-sizing|table-layout|empty-cells|flex(-grow|-shrink)?|scroll-[a-z-]+", _any),
    ("pointer effects", "cursor|(-[a-z]+-)?(user-select|transition[a-z-]*)", _any),
    # Word and LibreOffice write these for themselves, and browsers ignore them.
    ("word processor settings", "mso-(?!hide)[a-z-]+|so-language|tab-stops|tab-interval|text-autospace", _any),
)
"""Each is a name for people, the properties that it covers, and their harmless values."""
_PATTERNS = [(title, re.compile(names), check) for title, names, check in _KNOWN]
GEOMETRY = ("indent", "margins", "size", "line spacing", "line breaks", "alignment")
"""The formatting that decides what is seen of a box that is clipped, or taken out of the flow of the text."""
COLOURS = ("colour", "background", "transparency")


@lru_cache(maxsize=4096)
def formatting_name(name: str, value: str) -> str | None:
    """None unless the declaration is known."""
    return next((title for title, names, check in _PATTERNS if names.fullmatch(name) and check(value)), None)


def may_change_reading(name: str, value: str) -> bool:
    """Whether a declaration may do so if the reader cannot tell where or when it applies."""
    if formatting_name(name, value) in (None, "raised or lowered type", *COLOURS):
        return True
    if name == "font-size":
        return (font_size(value, USUAL_SIZE, USUAL_SIZE) or 0) < _SMALLEST_SURE_SIZE
    return name in ("display", "visibility", "list-style-type", "direction") or "line-through" in value
