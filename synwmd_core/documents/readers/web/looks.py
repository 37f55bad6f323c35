"""How text looks inside its elements, whether it can be seen, and what is left over of their styles."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from synwmd_core.documents.readers.characters import in_font
from synwmd_core.documents.readers.outline import HIDDEN, STRUCK
from synwmd_core.documents.readers.visibility import BLACK, WHITE, Rgb, is_readable
from synwmd_core.documents.readers.web.cascade import Style, Variables
from synwmd_core.documents.readers.web.elements import HEADINGS, LISTS, Left
from synwmd_core.documents.readers.web.properties import (
    COLOURS,
    GEOMETRY,
    PAGE_WIDTH,
    USUAL_SIZE,
    colour,
    first_font,
    font_size,
    formatting_name,
    pixels,
)
from synwmd_core.documents.readers.web.stylesheets import RULE

STYLE = "style"
_POINTS_A_PIXEL = 0.75
_MOST_PROPERTIES = 200
_PAGE_MARGIN, _LIST_INDENT = 8.0, 40.0
_USUAL = {
    *(("font-weight", value) for value in ("normal", "400")),
    *(("font-style", "normal"), ("text-decoration", "none"), ("vertical-align", "baseline"), ("direction", "ltr")),
    *(("background-color", "transparent"), ("background-image", "none"), ("visibility", "visible")),
}
_PLACING = ("overflow", "position", "clip", "transform", "translate", "contain", "mask")


@dataclass(frozen=True, eq=False)
class Look:
    """What text has from the elements around it."""

    variables: Variables = field(default_factory=Variables)
    declared: dict[str, tuple[str, str]] = field(default_factory=dict)
    """For each property, its name for people and its value."""
    is_removed: bool = False
    """Whether it takes no room at all."""
    is_invisible: bool = False
    is_struck: bool = False
    position: str = ""
    """Either "super" or "sub", unless it is on the line."""
    font: str = ""
    size: float = USUAL_SIZE
    root_size: float = USUAL_SIZE
    ink: tuple[Rgb, float] = BLACK, 1.0
    background: Rgb = WHITE
    opacity: float = 1.0
    room: float = _PAGE_MARGIN
    """What is known to lie between the text and the page's left edge."""
    knows_colours: bool = True
    is_clipped: bool = False
    is_upper: bool = False
    is_right_to_left: bool = False
    keeps_lines: bool = False
    list_style: str = "disc"

    @cached_property
    def omitted(self) -> str:
        """``HIDDEN`` or ``STRUCK``, if the text is not read."""
        rgb, alpha = self.ink if self.knows_colours else (BLACK, 1.0)
        background = self.background if self.knows_colours else WHITE
        shown = _blended(rgb, background, alpha * self.opacity)
        if self.is_removed or self.is_invisible or not is_readable(shown, background, self.size * _POINTS_A_PIXEL):
            return HIDDEN
        return STRUCK if self.is_struck else ""

    @cached_property
    def changes_letters(self) -> bool:
        return bool(self.position) or self.is_upper or in_font("a", self.font) != "a"

    @cached_property
    def formatting(self) -> frozenset[tuple[str, str]]:
        return frozenset((title, f"{name}: {value}") for name, (title, value) in self.declared.items())


class Entered(NamedTuple):
    look: Look
    leftovers: tuple[Left, ...]
    if_empty: tuple[Left, ...]
    """Further ones for an element without text. If that is coloured, as a dot or a bar, its look is what it says."""


def entered(outer: Look, style: Style) -> Entered:
    look = _inherited(outer, style)
    described = f"of <{style.tag}>" if style.tag[0] != ":" else f"of {style.tag}"
    left = [Left(STYLE, f"{text} {described}") for text in _not_understood(outer, look, style)]
    rules = dict.fromkeys(rule for own in style.unapplied.values() for rule in own)
    left += [Left(RULE, f"{rule}, which may apply to <{style.tag}>") for rule in rules]
    _, opacity = colour(style.known["background-color"] if "background-color" in style.authored else "") or (WHITE, 0)
    if_empty = (Left(STYLE, f"{style.source} {described}, which has no text"),) if opacity else ()
    return Entered(look, tuple(left), if_empty)


def _inherited(outer: Look, style: Style) -> Look:
    known = style.known
    size = font_size(known.get("font-size", "inherit"), outer.size, outer.root_size) or 0.0
    behind, cover = colour(known.get("background-color", "")) or (WHITE, 0.0)
    ink = colour(known.get("color", ""))
    sets_both = ink is not None and cover == 1
    alignment, transform, spaces = (style.value(name) for name in ("vertical-align", "text-transform", "white-space"))
    direction = style.value("direction")
    indent = _LIST_INDENT if style.tag in LISTS and not {"padding", "padding-left"} & known.keys() else 0
    fades_in = any(name.startswith("animation") for name in style.unknown)
    return replace(
        outer,
        variables=style.variables,
        declared=_declared(outer, style),
        is_removed=outer.is_removed or style.value("display") == "none",
        is_invisible=known["visibility"] == "hidden" if "visibility" in known else outer.is_invisible,
        is_struck=outer.is_struck or "line-through" in style.value("text-decoration"),
        position=alignment if alignment in ("super", "sub") else outer.position,
        font=first_font(style.value("font-family")) or outer.font,
        size=size,
        root_size=size if style.tag == "html" else outer.root_size,
        ink=ink or outer.ink,
        background=_blended(behind, outer.background, cover),
        opacity=outer.opacity * (1 if fades_in else min(float(known.get("opacity", 1)), 1)),
        room=outer.room + _length(style, "margin-left") + _length(style, "padding-left") + indent,
        knows_colours=(outer.knows_colours or sets_both) and not style.hides_background,
        is_clipped=outer.is_clipped or (_is_placed(style) and bool(style.value("height") or style.value("max-height"))),
        is_upper=transform == "uppercase" if transform else outer.is_upper,
        is_right_to_left=direction != "ltr" if direction else outer.is_right_to_left,
        keeps_lines=spaces.startswith(("pre", "break")) if spaces else outer.keeps_lines,
        list_style=style.value("list-style-type") or outer.list_style,
    )


def _declared(outer: Look, style: Style) -> dict[str, tuple[str, str]]:
    """A box's margins and borders count as formatting of the text in it. Those of the whole page do not."""
    declared = dict(outer.declared)
    if style.tag in HEADINGS:
        declared["heading"] = "heading level", style.tag
    for name, value in style.known.items():
        if (name, value) in _USUAL:
            declared.pop(name, None)
        elif len(declared) > _MOST_PROPERTIES:
            break
        elif style.tag == "a" and name not in style.authored:
            declared[name] = "link", value
        elif style.tag not in ("html", "body") and (name != "list-style-type" or name in style.authored):
            is_bold = (name, value) == ("font-weight", "700")
            declared[name] = formatting_name(name, value) or "", "bold" if is_bold else value
    return declared


def _length(style: Style, name: str) -> float:
    return pixels(style.known.get(name, ""), percent_of=PAGE_WIDTH) or 0.0


def _is_placed(style: Style) -> bool:
    return any(word in name for name in style.unknown for word in _PLACING)


def _not_understood(outer: Look, look: Look, style: Style) -> Iterator[str]:
    """The unknown declarations, and the known ones that are not harmless here."""
    unknown = [f"{name}: {value}" for name, values in style.unknown.items() for value in values if name != "content"]
    if not style.tag.startswith("::"):
        unknown += [f"content: {value}" for value in style.unknown.get("content", ())]
    if unknown:
        yield "; ".join(unknown)
    doubtful: tuple[str, ...] = () if look.knows_colours else COLOURS
    if outer.knows_colours and not look.knows_colours:
        (ink, _), background = outer.ink, outer.background
        yield f"the colour #{bytes(ink).hex()} on #{bytes(background).hex()} outside"
    leaves_page = look.room + min(_length(style, "text-indent"), 0) < 0
    if outer.is_clipped or leaves_page or _is_placed(style):
        doubtful += GEOMETRY
    for name, value in style.known.items():
        turns_back = name == "direction" and outer.is_right_to_left
        if name in style.authored and (turns_back or name in style.unknown or formatting_name(name, value) in doubtful):
            yield f"{name}: {value}"
    if style.tag == "del" and not look.is_struck:
        yield "no line through the text"


def _blended(front: Rgb, back: Rgb, opacity: float) -> Rgb:
    red, green, blue = (round(one * opacity + other * (1 - opacity)) for one, other in zip(front, back, strict=True))
    return red, green, blue
