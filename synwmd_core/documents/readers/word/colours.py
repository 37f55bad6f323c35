"""The colours and fonts of a Word file, with those that its theme names."""

import colorsys
import re

from synwmd_core.documents.readers.archive import Element
from synwmd_core.documents.readers.looks import rgb
from synwmd_core.documents.readers.visibility import BLACK, WHITE, Rgb
from synwmd_core.documents.readers.word.properties import Properties, attributes_of

HIGHLIGHTS = {
    **{"black": "000000", "white": "FFFFFF", "lightGray": "C0C0C0", "darkGray": "808080"},
    **{"red": "FF0000", "green": "00FF00", "blue": "0000FF", "cyan": "00FFFF", "magenta": "FF00FF", "yellow": "FFFF00"},
    **{"darkRed": "800000", "darkGreen": "008000", "darkBlue": "000080"},
    **{"darkCyan": "008080", "darkMagenta": "800080", "darkYellow": "808000"},
}
_SLOTS = {"dark1": "dk1", "light1": "lt1", "dark2": "dk2", "light2": "lt2"}
_SLOTS |= {"hyperlink": "hlink", "followedHyperlink": "folHlink"}
_ROLES = {"text1": "t1", "text2": "t2", "background1": "bg1", "background2": "bg2", "tx1": "t1", "tx2": "t2"}
_USUAL_MAPPING = {"t1": "dark1", "t2": "dark2", "bg1": "light1", "bg2": "light2"}
_BYTE = re.compile(r"[\da-fA-F]{2}")
_SHARE = re.compile(r"pct(\d\d?)")


class Theme:
    def __init__(self, theme: Element, settings: Element) -> None:
        self._colours = {
            slot.tag.removeprefix("a."): rgb(colour.get("lastClr") or colour.get("val"))
            for slot in theme.iterfind("*/a.clrScheme/*")
            for colour in slot
        }
        self._mapping = dict(_USUAL_MAPPING)
        for mapping in settings.iterfind("clrSchemeMapping"):
            self._mapping.update(mapping.items())
        self._fonts = {
            (face.getparent().tag[2:7], face.tag): face.get("typeface", "")
            for face in theme.iterfind("*/a.fontScheme/*/*")
        }

    def font(self, name: str) -> str:
        """``name`` is such as "minorHAnsi". It stands for itself in a file without a theme."""
        script = {"EastAsia": "a.ea", "Bidi": "a.cs"}.get(name[5:], "a.latin")
        return str(self._fonts.get((name[:5], script), name))

    def named(self, name: str) -> Rgb | None:
        role = _ROLES.get(name, name)
        slot = self._mapping.get(role, role)
        return self._colours.get(_SLOTS.get(slot, slot))

    def colour(self, value: str | None, attributes: dict[str, str], *, is_fill: bool = False) -> Rgb | None:
        """None for the automatic colour. As in Word, a colour of the theme overrides the value beside it."""
        keys = (
            ("themeFill", "themeFillTint", "themeFillShade") if is_fill else ("themeColor", "themeTint", "themeShade")
        )
        name, tint, shade = (attributes.get(key, "") for key in keys)
        named = self.named(name)
        if named is None:
            return rgb(value)
        hue, light, saturation = colorsys.rgb_to_hls(*(channel / 255 for channel in named))
        if _BYTE.fullmatch(tint):
            light = 1 - (1 - light) * int(tint, 16) / 255
        elif _BYTE.fullmatch(shade):
            light *= int(shade, 16) / 255
        red, green, blue = (round(255 * channel) for channel in colorsys.hls_to_rgb(hue, light, saturation))
        return red, green, blue

    def shaded(self, properties: Properties, key: str, under: Rgb | None) -> Rgb | None:
        """The colour of the shading ``key``, or else the colour ``under`` it. None for stripes and the like."""
        pattern = properties.get(key, "nil")
        if pattern == "nil":
            return under
        attributes = attributes_of(properties, key)
        fill = self.colour(attributes.get("fill"), attributes, is_fill=True)
        if pattern in ("clear", "on"):
            return fill or under
        found = _SHARE.fullmatch(pattern)
        if not found and pattern != "solid":
            return None
        share = int(found[1]) / 100 if found else 1
        ink = self.colour(attributes.get("color"), attributes) or BLACK
        red, green, blue = (round(share * a + (1 - share) * b) for a, b in zip(ink, fill or WHITE, strict=True))
        return red, green, blue
