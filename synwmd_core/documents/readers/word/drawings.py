"""What a drawing in a Word file is, and the bytes that tell it from another."""

from collections.abc import Iterator

from synwmd_core.documents.readers.archive import Element
from synwmd_core.documents.readers.word.package import Part

DRAWINGS = ("drawing", "pict", "object", "altChunk", "subDoc", "contentPart")
_KINDS = {
    "OLEObject": "embedded object",
    "control": "embedded object",
    "altChunk": "embedded document",
    "subDoc": "embedded document",
    "a.chart": "chart",
    "chart": "chart",
    "a.relIds": "diagram",
    "a.blip": "image",
    "imagedata": "image",
}
_SHAPES = ("wsp", "shape", "rect", "roundrect", "oval", "line", "polyline", "curve", "arc", "contentPart")
_GEOMETRY = ("prst", "x", "y", "cx", "cy", "rot", "flipH", "flipV", "val", "type", "style", "from", "to", "path")


def own_elements(element: Element) -> Iterator[Element]:
    """Those of a drawing, down to its text boxes but not into them."""
    yield element
    for child in () if element.tag == "txbxContent" else element:
        if child.tag != "Fallback":
            yield from own_elements(child)


def unread_part(drawing: Element, part: Part) -> tuple[str, bytes] | None:
    """None for a text box or a ruled line, which are no more than layout."""
    elements = list(own_elements(drawing))
    tags = {element.tag for element in elements}
    if kind := next((kind for tag, kind in _KINDS.items() if tag in tags), None):
        files = (part.content_of(value) for x in elements for key, value in x.items() if key.startswith("r."))
        crops = (repr(sorted(x.items())).encode() for x in elements if x.tag == "a.srcRect" and x.items())
        return kind, b"".join([*files, *crops])
    shapes = [x for x in elements if x.tag in _SHAPES and not x.get("hr")]
    if all(next(shape.iter("txbxContent", "textpath"), None) is not None for shape in shapes):
        return None
    return "drawing", repr([(x.tag, *map(x.get, _GEOMETRY)) for x in elements if any(map(x.get, _GEOMETRY))]).encode()
