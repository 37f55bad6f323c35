"""Frames and shapes: what they hold, and where they stand. One that can cover text is no mere formatting."""

from synwmd_core.documents.readers.archive import Archive, Element, described
from synwmd_core.documents.readers.looks import Look, Named, Surface, look_of, out_of_order, points
from synwmd_core.documents.readers.opendocument.appearance import background, classified, in_points
from synwmd_core.documents.readers.opendocument.styles import Properties, Styles

SHAPES = ("frame", "custom-shape", "g", "rect", "line", "ellipse", "circle", "polygon", "polyline", "path", "connector")
OF_SHAPES = ("title", "desc", "enhanced-geometry", "contour-polygon", "glue-point")
"""The children of a shape that ``shape_look`` accounts for."""
_HELD = ("text-box", "object", "object-ole", "image", "plugin")
_NAMES = ("name", "id", "style-name", "text-style-name")
_GEOMETRY = ("anchor-type", "x", "y", "width", "height", "rel-width", "rel-height", "z-index")
_PLACING = ("horizontal-pos", "horizontal-rel", "vertical-pos", "vertical-rel", "run-through", "auto-grow-height")
_FARTHEST, _SMALLEST = 800, 4
"""In points."""


def held_by(shape: Element) -> Element | None:
    return next(shape.iterchildren(*_HELD), None)


def text_of(shape: Element) -> Element | None:
    """The element that has the paragraphs of a text box, or of a shape with text."""
    held = held_by(shape)
    if held is not None:
        return held if held.tag == "text-box" else None
    return shape if "".join(shape.itertext()).strip() else None


def unread_part(shape: Element, archive: Archive) -> tuple[str, bytes | str]:
    """What a shape without text is, and its content."""
    held = held_by(shape)
    if held is None:
        return "drawing", repr([sorted(element.items()) for element in shape.iter()])
    member = held.get("href", "").removeprefix("./")
    content = archive.read(member) or archive.read(f"{member}/content.xml")
    return "image" if held.tag == "image" else "embedded object", content or member or described(held)


def shape_look(shape: Element, styles: Styles) -> Look:
    properties = styles.of(shape.get("style-name"), "graphic")
    geometry = [f"{key} {in_points(shape.get(key))}" for key in _GEOMETRY if key in shape.attrib and key != "z-index"]
    leftovers: list[Named] = []
    if _position_matters(shape, properties):
        placing = [f"{key} {properties[f'graphic.{key}']}" for key in _PLACING if f"graphic.{key}" in properties]
        fill = background(properties, "graphic", None)
        said = [*geometry, *placing, f"filled {bytes(fill).hex()}" if fill else "no plain fill"]
        leftovers.append(("drawing position", ", ".join(said)))
    others = [f'{key}="{value}"' for key, value in sorted(shape.items()) if key not in (*_NAMES, *_GEOMETRY)]
    held = held_by(shape)
    for child in shape.iterchildren("*"):
        if child.tag in ("title", "desc"):
            leftovers += [("alternative text", child.text)] if child.text else []
        elif child.tag in OF_SHAPES or (held is not None and child.tag not in _HELD):
            others.append(in_points(described(child)))
        elif child.tag in _HELD and child.tag != "text-box":
            others += (text for line in child.iter("p") if (text := "".join(line.itertext()).strip()))
    if others:
        leftovers.append(("drawing detail", " ".join(others)))
    own = look_of([("drawing's position", ", ".join(geometry))], leftovers)
    return own.joined(classified(properties, (key for key in properties if key.startswith("graphic."))))


def _is_over_text(shape: Element, properties: Properties) -> bool:
    return shape.get("anchor-type") != "as-char" and properties.get("graphic.wrap", "run-through") == "run-through"


def _position_matters(shape: Element, properties: Properties) -> bool:
    is_on_page = all(-_FARTHEST / 10 <= points(shape.get(key)) <= _FARTHEST for key in "xy")
    has_usual_size = all(_SMALLEST <= points(shape.get(key)) <= _FARTHEST for key in ("width", "height"))
    return _is_over_text(shape, properties) or text_of(shape) is not None or not (is_on_page and has_usual_size)


def box_surface(shape: Element, styles: Styles) -> Surface:
    colour = background(styles.of(shape.get("style-name"), "graphic"), "graphic", None)
    return Surface(colour, points(shape.get("width")) or Surface().width, left=7, right=0)


def has_backdrop(root: Element, styles: Styles) -> bool:
    """Whether some drawing lies behind the text, which may then stand on any colour."""
    for shape in root.iter(*SHAPES):
        properties = styles.of(shape.get("style-name"), "graphic")
        if _is_over_text(shape, properties) and properties.get("graphic.run-through") == "background":
            return True
    return False


def stacking_order(root: Element) -> list[int]:
    """The drawings that may cover each other, from the lowest, by their order in the file. Empty if that is kept."""
    floating = (shape for shape in root.iter(*SHAPES) if shape.get("anchor-type", "as-char") != "as-char")
    return out_of_order([shape.get("z-index", "") for shape in floating])
