"""The elements and attributes of HTML that are known. Any other is a leftover."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

Attributes = Mapping[str, str | None]


class Left(NamedTuple):
    """A leftover that has no place yet."""

    what: str
    content: str


def name_set(names: str) -> frozenset[str]:
    return frozenset(names.split())


BLOCKS = name_set(
    "address article aside blockquote body caption center dd details dialog dir div dl dt fieldset figcaption figure "
    "footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol p pre section summary table tbody td "
    "tfoot th thead tr ul"
)
HEADINGS = name_set("h1 h2 h3 h4 h5 h6")
LISTS = name_set("dir menu ol ul")
TABLE_PARTS = name_set("caption col colgroup tbody td tfoot th thead tr")
LITERALS = name_set("code kbd math samp tt")
UNSHOWN = name_set("base datalist head link meta noembed noframes rp script style template title")
MEDIA = {
    "svg": "drawing",
    "canvas": "drawing",
    "video": "video",
    "audio": "sound",
    "iframe": "embedded object",
    "object": "embedded object",
    "embed": "embedded object",
    "frameset": "embedded object",
}
_KNOWN_INLINE = name_set(
    "a abbr acronym b big br button cite data del dfn em font html i img ins label mark nobr o:p picture s small "
    "span strike strong sub sup time u var wbr"
)
KNOWN = (BLOCKS | TABLE_PARTS | LITERALS | _KNOWN_INLINE | set(MEDIA)) - {"details", "dialog", "summary"}
"""The elements that do nothing but what the reader takes from them."""

_DEFAULTS = {
    "b strong th h1 h2 h3 h4 h5 h6": ("font-weight", "bold"),
    "address cite dfn em i var": ("font-style", "italic"),
    "ins u": ("text-decoration", "underline"),
    "del s strike": ("text-decoration", "line-through"),
    "small sub sup": ("font-size", "smaller"),
    "big": ("font-size", "larger"),
    "sub": ("vertical-align", "sub"),
    "sup": ("vertical-align", "super"),
    "code kbd pre samp tt": ("font-family", "monospace"),
    "pre textarea": ("white-space", "pre"),
    "nobr": ("white-space", "nowrap"),
    "center": ("text-align", "center"),
    "mark": ("background-color", "yellow"),
    "button input mark select textarea": ("color", "black"),
    "button input select textarea": ("background-color", "white"),
    "blockquote dd figure": ("margin-left", "40px"),
    "button fieldset": ("border", "2px"),
    "ol": ("list-style-type", "decimal"),
    "dir menu ul": ("list-style-type", "disc"),
}
LIST_TYPES = {"1": "decimal", "a": "lower-alpha", "A": "upper-alpha", "i": "lower-roman", "I": "upper-roman"}
_AS_STYLE = {
    "align": ("text-align", BLOCKS | TABLE_PARTS | {"img"}),
    "background": ("background-image", TABLE_PARTS | {"body", "table"}),
    "bgcolor": ("background-color", TABLE_PARTS | {"body", "table"}),
    "color": ("color", {"font", "hr"}),
    "face": ("font-family", {"font"}),
    "height": ("height", TABLE_PARTS | {"img", "table"}),
    "size": ("font-size", {"font"}),
    "text": ("color", {"body"}),
    "type": ("list-style-type", LISTS | {"li"}),
    "valign": ("vertical-align", TABLE_PARTS),
    "width": ("width", TABLE_PARTS | {"hr", "img", "table"}),
}
"""The attributes that stand for a declaration, each with its property and the elements on which it does so."""
FORMATTING_ATTRIBUTES = {
    attribute: name
    for name, attributes in {
        "language": "lang xml:lang hreflang translate spellcheck",
        "borders": "border bordercolor frame rules noshade",
        "table layout": "cellpadding cellspacing nowrap scope",
        "margins": "hspace vspace clear compact",
        "link settings": "target rel alink vlink accesskey tabindex",
        "picture settings": "loading decoding",
    }.items()
    for attribute in attributes.split()
}
_FONT_SIZES = ("x-small", "small", "medium", "large", "x-large", "xx-large", "xxx-large")
_NUMBER = re.compile(r"\s*+([-+]?\d{1,9})")


def integer(text: str | None, default: int) -> int:
    """As a browser reads one: whatever follows the digits is ignored."""
    found = _NUMBER.match(text or "")
    return int(found[1]) if found else default


def default_declarations(tag: str) -> list[tuple[str, str]]:
    """What a browser declares for the element."""
    return [declaration for tags, declaration in _DEFAULTS.items() if tag in tags.split()]


def stands_for_style(tag: str, attribute: str) -> bool:
    return attribute in ("dir", "hidden") or (attribute in _AS_STYLE and tag in _AS_STYLE[attribute][1])


def attribute_declarations(tag: str, attributes: Attributes) -> Iterator[tuple[str, str]]:
    if tag == "dialog" and "open" not in attributes:
        yield "display", "none"
    for attribute, value in attributes.items():
        if stands_for_style(tag, attribute):
            yield _as_declaration(attribute, (value or "").strip())


def _as_declaration(attribute: str, value: str) -> tuple[str, str]:
    if attribute == "hidden":
        return "display", "none"
    if attribute == "dir":
        return "direction", value.lower()
    name = _AS_STYLE[attribute][0]
    if attribute == "type":
        return name, LIST_TYPES.get(value, value.lower())
    if attribute == "size":
        size = integer(value, 3) + (3 if value.startswith(("+", "-")) else 0)
        return name, _FONT_SIZES[min(max(size, 1), len(_FONT_SIZES)) - 1]
    if name.endswith("color") and re.fullmatch("[0-9a-fA-F]{6}", value):
        value = f"#{value}"
    elif value.isdecimal():
        value = f"{value}px"
    return name, value if attribute == "background" else value.lower()
