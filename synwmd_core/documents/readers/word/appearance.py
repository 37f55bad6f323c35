"""How a run or a paragraph looks where it stands, and whether its text can be read there."""

import math
from typing import NamedTuple

from synwmd_core.documents.readers.archive import Element
from synwmd_core.documents.readers.characters import in_font, may_hide_characters
from synwmd_core.documents.readers.looks import LARGEST_SIZE, PROPERTY, Look, Named, Surface, look_of, points, rgb
from synwmd_core.documents.readers.outline import HIDDEN, STRUCK
from synwmd_core.documents.readers.visibility import BLACK, WHITE, Rgb, is_readable
from synwmd_core.documents.readers.word.colours import HIGHLIGHTS, Theme
from synwmd_core.documents.readers.word.formatting import TWIPS, classified
from synwmd_core.documents.readers.word.package import is_on, value_of
from synwmd_core.documents.readers.word.properties import Properties, attributes_of, is_of_run

_USUAL_SIZE = "20"
_TIGHTEST_LINE = 0.7
"""Of the font's size. Lines that are closer run into each other."""
_WIDEST_LINE = 200
_SYMBOL_CHARSET = "02"
_INDENTS = ("left", "right", "firstLine", "hanging")


class RunLook(NamedTuple):
    look: Look
    font: str
    properties: Properties


class Appearance:
    """It is given the dictionaries of ``Styles``, and knows each again by its identity."""

    def __init__(self, theme: Theme, font_table: Element) -> None:
        self.theme = theme
        self._odd_fonts = {
            font.get("name")
            for font in font_table
            if value_of(font, "charset") == _SYMBOL_CHARSET or _maps_characters(value_of(font, "altName") or "")
        }
        self._runs: dict[tuple[int, Surface], RunLook] = {}
        self._paragraphs: dict[tuple[int, Surface], tuple[Look, Properties]] = {}

    def of_run(self, properties: Properties, surface: Surface) -> RunLook:
        key = id(properties), surface
        if key not in self._runs:
            self._runs[key] = self._run(properties, surface)
        return self._runs[key]

    def _run(self, properties: Properties, surface: Surface) -> RunLook:
        font, other_font = (self._font(properties, script) for script in ("ascii", "hAnsi"))
        font = font or other_font
        size = points(properties.get("sz", _USUAL_SIZE), 2)
        colour = self.theme.colour(properties.get("color"), attributes_of(properties, "color"))
        background = surface.colour
        for key in ("p.shd", "shd"):
            background = self.theme.shaded(properties, key, background)
        if highlight := rgb(HIGHLIGHTS.get(properties.get("highlight", ""))):
            # Word turns the automatic colour white on dark shading, but not on a dark highlight.
            colour, background = colour or BLACK, highlight

        written = properties.get("color", "auto")
        formatting = [("font", f"{font} {other_font or font}"), ("font size", str(size))]
        formatting += [("colour", f"{colour} {rgb(written)}"), ("shading", str(background))]
        leftovers = self._odd_type(properties, size, font, other_font)
        if background is None:
            is_seen = is_readable(BLACK, WHITE, size)
            if colour and not is_readable(colour, WHITE, LARGEST_SIZE):
                leftovers.append((PROPERTY, f"colour {_hex(colour)} on a picture or a pattern"))
        else:
            is_seen = is_readable(colour, background, size) if colour else is_readable(BLACK, WHITE, size)
            # Other programs than Word take the colour as it is written, and not from the theme.
            if is_seen and (plain := rgb(written)) and not is_readable(plain, background, size):
                leftovers.append((PROPERTY, f"colour {written} on {_hex(background)}"))
        if written != "auto" and not rgb(written):
            leftovers.append((PROPERTY, f"colour {written}"))

        unseen = ""
        if is_on(properties.get("vanish")) or not (is_seen or math.isnan(size)):
            unseen = HIDDEN
        elif is_on(properties.get("strike")) or is_on(properties.get("dstrike")):
            unseen = STRUCK
        look = look_of(formatting, leftovers, unseen).joined(classified(properties, filter(is_of_run, properties)))
        return RunLook(look, font, properties)

    def _font(self, properties: Properties, script: str) -> str:
        named = properties.get(f"rFonts/{script}Theme")
        return self.theme.font(named) if named else properties.get(f"rFonts/{script}", "")

    def _odd_type(self, properties: Properties, size: float, font: str, other_font: str) -> list[Named]:
        """What may show other characters than the text has, or cut them off."""
        found = []
        for name in {font, other_font}:
            is_read = in_font("m", name) != "m" and (other_font or font) == font
            if not is_read and (name in self._odd_fonts or _maps_characters(name)):
                found.append((PROPERTY, f"font {name}"))
        if not size <= LARGEST_SIZE:
            found.append((PROPERTY, f"font size {size:g}"))
        rule, line = (
            properties.get("p.spacing/lineRule", "auto"),
            points(properties.get("p.spacing/line", "240"), TWIPS),
        )
        height = {"exact": line, "atLeast": max(line, size) if line >= 0 else line}.get(rule, size * line / 12)
        if not _TIGHTEST_LINE * size <= height <= max(_WIDEST_LINE, 3 * size):
            found.append((PROPERTY, f"lines of {height:g} points for a font of {size:g}"))
        return found

    def of_paragraph(self, properties: Properties, surface: Surface) -> Look:
        """With the properties of its cell, row and table."""
        key = id(properties), surface
        if key not in self._paragraphs:
            look = classified(properties, (own for own in properties if not is_of_run(own)))
            shading = ("shading", str(self.theme.shaded(properties, "p.shd", surface.colour)))
            own = look_of([shading, ("text width", f"{surface.width:.0f}")], _beyond_the_edge(properties, surface))
            self._paragraphs[key] = look.joined(own), properties
        return self._paragraphs[key][0]


def _maps_characters(font: str) -> bool:
    return may_hide_characters(font) or in_font("m", font) != "m"


def _beyond_the_edge(properties: Properties, surface: Surface) -> list[Named]:
    left, right, first_line, hanging = (points(properties.get(f"p.ind/{side}"), TWIPS) for side in _INDENTS)
    found = surface.indent_leftovers(left, right, -hanging if hanging else first_line)
    for key, kind in properties.items():
        if key.startswith("p.tabs/") and not key.endswith("+") and kind != "clear":
            stop = points(key.removeprefix("p.tabs/"), TWIPS)
            if (leader := attributes_of(properties, key).get("leader", "none")) != "none":
                found.append((PROPERTY, f"a tab that is filled with signs: {leader}"))
            if surface.right and not stop <= surface.width + surface.right:
                found.append((PROPERTY, f"a tab stop at {stop:g} points, beyond the page"))
    return found


def _hex(colour: Rgb) -> str:
    return bytes(colour).hex().upper()
