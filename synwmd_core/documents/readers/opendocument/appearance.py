"""Which of OpenDocument's properties are mere formatting, and whether text can be read where it stands."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache

from synwmd_core.documents.readers.characters import in_font, may_hide_characters
from synwmd_core.documents.readers.looks import LARGEST_SIZE, PROPERTY, Look, Named, Surface, look_of, points, rgb
from synwmd_core.documents.readers.opendocument.styles import USUAL_SIZE, Properties, Styles
from synwmd_core.documents.readers.outline import HIDDEN, STRUCK
from synwmd_core.documents.readers.visibility import BLACK, WHITE, Rgb, is_readable

_EDGES = r"(border|padding|shadow|diagonal|join-border).*"
_PATTERNS = {
    "": r"(language|country|script|rfc-language-tag)(-asian|-complex)?|title|style\.(default-outline-level|auto-update"
    r"|list-style-name|list-level|hidden|data-style-name)|.*\.(editable|protect|cell-protect)|font-name",
    "bold": r"font-weight.*",
    "italics": r"font-style.*",
    "underline": r"text-(underline|overline).*",
    "font": r"font-(name-|family|pitch|charset).*",
    "font size": r"font-size.*",
    "colour": r"color(-lum-mod|-lum-off)?|use-window-font-color|(char-complex|theme)-color",
    "text effect": rf"text-(shadow|outline|emphasize|blinking|line-through-.*)|font-relief|{_EDGES}",
    "raised or lowered text": r"text-position",
    "character spacing": r"letter-(spacing|kerning)|text-scale",
    "hyphens": r"(paragraph\.)?hyphenat.*",
    "style": r"name",
    "alignment": r"paragraph\.(text-align.*|justify-single-word|vertical-align)|table-cell\.vertical-align",
    "indent": r"paragraph\.(margin-left|margin-right|text-indent|auto-text-indent)|list-level\..*",
    "paragraph spacing": r"paragraph\.(margin|margin-top|margin-bottom|contextual-spacing)",
    "line spacing": r"paragraph\.(line-height.*|line-spacing|register-true|snap-to-layout-grid|font-independent-.*)",
    "page breaks": r"[\w-]+\.(keep-.*|break-.*|orphans|widows|may-break-between-rows)|style\.master-page-name",
    "line breaks": r"paragraph\.(line-break|punctuation-wrap|text-autospace)",
    "tab stops": r"paragraph\.tab-stop.*",
    "borders": rf"(paragraph|page-layout|header-footer|graphic)\.{_EDGES}|page-layout\.footnote-.*",
    "shading": r"([\w-]+\.)?background-(color|transparency)|char-shading-value|(graphic|drawing-page)\.fill(-color)?",
    "table borders": rf"table(-cell)?\.{_EDGES}",
    "table layout": r"table\.(width|rel-width|align|margin.*)|table-column\..*"
    r"|table-row\.(min-row-height|use-optimal.*)",
    "page size": r"page-layout\.(page-width|page-height|print-orientation|paper-tray-name)",
    "page margins": r"page-layout\.(margin.*|layout-grid.*)|drawing-page\.background-size"
    r"|header-footer\.(margin.*|min-height|dynamic-spacing)",
    "columns": r"(section|page-layout|graphic)\.(columns|dont-balance-text-columns)|section\.margin-.*",
    "drawing's style": r"graphic\.(stroke.*|margin.*|(start|end)-line-spacing.*|marker-.*|flow-with-text|anchor-type"
    r"|wrap.*|number-wrapped-paragraphs|allow-overlap|textarea-.*|decorative|rel-(width|height)-rel|min-(width|height)"
    r"|(horizontal|vertical)-(pos|rel)|x|y|run-through|auto-grow-(width|height))",
}
"""By the names that people know. The first are inert."""
_COMPILED = {name: re.compile(pattern) for name, pattern in _PATTERNS.items()}
_USUAL = re.compile(
    r"([\w-]+\.)?(writing-mode=(lr-tb|lr|page)|display=true|font-variant=normal|text-transform=none|mirror=none"
    r"|(red|green|blue|luminance|contrast)=0%|(gamma|image-opacity|opacity)=100%|color-mode=standard"
    r"|color-inversion=false|clip=rect\((0[a-z]*,? ?)+\)|background-image=<background-image>|num-format=1"
    r"|page-number=(auto|0)|number-lines=(true|false)|line-number=0|text-rotation-angle=0|print-content=true)"
    # LibreOffice writes this for the automatic colour.
    r"|opacity=0%|display=none"
)
"""Properties with the value that they have if they are absent, or that is read elsewhere."""
_RANGES = {
    "letter-spacing": (-2, 20),
    "text-scale": (50, 300),
    **dict.fromkeys(("paragraph.margin-top", "paragraph.margin-bottom"), (0, 300)),
    **{f"table-cell.padding{side}": (0, 36) for side in ("", "-left", "-right")},
    "table-row.min-row-height": (0, 500),
    "table-column.column-width": (14, 1200),
}
"""In points or percent. Beyond these, text may overlap other text or leave the page."""
_LENGTH = re.compile(r"-?\d{1,9}(?:\.\d{1,20})?(?:in|cm|mm|pt)\b")
_TIGHTEST_LINE = 0.7


@lru_cache(maxsize=1024)
def _name_of(key: str) -> str | None:
    return next((name for name, pattern in _COMPILED.items() if pattern.fullmatch(key)), None)


def in_points(value: str) -> str:
    """Programs write lengths in different units, and round them differently."""
    return _LENGTH.sub(lambda found: f"{points(found[0]):z.1f}pt", value)


def classified(properties: Properties, keys: Iterable[str]) -> Look:
    """Sorts these of the properties into formatting and leftovers."""
    formatting: list[Named] = []
    leftovers: list[Named] = []
    for key in keys:
        value, name = properties[key], _name_of(key)
        if name == "" or _USUAL.fullmatch(f"{key}={value}"):
            continue
        least, most = _RANGES.get(key, (0, 0))
        is_extreme = key in _RANGES and value != "normal" and not least <= points(value.rstrip("%")) <= most
        if name is None or is_extreme:
            leftovers.append((PROPERTY, f"{key.replace('.', ' ')}: {in_points(value)}"))
        else:
            formatting.append((name, f"{key} {in_points(value)}"))
    return look_of(formatting, leftovers)


def background(properties: Properties, group: str, under: Rgb | None) -> Rgb | None:
    """The colour that this group of the properties paints, or else the one ``under`` it. None if it is not plain."""
    for prefix in ("graphic", "drawing-page") if group in ("paragraph", "graphic", "page-layout") else ():
        fill = properties.get(f"{prefix}.fill", "none")
        if fill != "none":
            return rgb(properties.get(f"{prefix}.fill-color")) if fill == "solid" else None
    if properties.get(f"{group}.background-image", "<background-image>") != "<background-image>":
        return None
    return rgb(properties.get(f"{group}.background-color")) or under


def text_look(properties: Properties, surface: Surface, styles: Styles) -> Look:
    size, font = points(properties.get("font-size", USUAL_SIZE)), styles.font(properties)
    colour = None if properties.get("use-window-font-color") == "true" else rgb(properties.get("color"))
    behind = rgb(properties.get("background-color")) or background(properties, "paragraph", surface.colour)
    leftovers = []
    face = styles.faces.get(properties.get("font-name"))
    is_of_signs = may_hide_characters(font) or (face is not None and face.get("font-charset") == "x-symbol")
    if is_of_signs and in_font("m", font) == "m":
        leftovers.append((PROPERTY, f"font {font}"))
    if not size <= LARGEST_SIZE:
        leftovers.append((PROPERTY, f"font size {properties.get('font-size')}"))
    line = properties.get("paragraph.line-height", "normal").replace("normal", "100%")
    height = points(line[:-1], 100) * size if line.endswith("%") else points(line)
    if not height >= _TIGHTEST_LINE * size:
        leftovers.append((PROPERTY, f"lines of {height:g} points for a font of {size:g}"))
    if colour and behind is None and not is_readable(colour, WHITE, LARGEST_SIZE):
        leftovers.append((PROPERTY, f"colour {properties['color']} on a picture or a pattern"))
    if colour and properties.get("opacity") == "0%" and properties.get("color") != "#000000":
        leftovers.append((PROPERTY, "no opacity"))

    # The automatic colour is white on a dark background.
    is_seen = is_readable(colour, behind, size) if colour and behind else is_readable(BLACK, WHITE, size)
    unseen = ""
    if properties.get("display") == "none" or not (is_seen or math.isnan(size)):
        unseen = HIDDEN
    elif properties.get("text-line-through-style", "none") != "none":
        unseen = STRUCK
    own = look_of([("font", font)], leftovers, unseen)
    return own.joined(classified(properties, (key for key in properties if "." not in key)))


def paragraph_look(properties: Properties, surface: Surface) -> Look:
    sides = ("margin-left", "margin-right", "text-indent")
    left, right, first_line = (points(properties.get(f"paragraph.{side}", "0").replace("100%", "0")) for side in sides)
    look = classified(properties, (key for key in properties if "." in key))
    return look.joined(look_of([], surface.indent_leftovers(left, right, first_line)))
