"""What a drawing in a Word file is, and the bytes that tell it from another."""

from collections.abc import Iterator

from synwmd_core.documents.readers.archive import Element
from synwmd_core.documents.readers.word.package import Part, has_any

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
_SHAPES = (
    "wsp",
    "shape",
    "rect",
    "roundrect",
    "oval",
    "line",
    "polyline",
    "curve",
    "arc",
    "contentPart",
    "w14.contentPart",
)
_GEOMETRY = ("prst", "x", "y", "cx", "cy", "rot", "flipH", "flipV", "val", "type", "style", "from", "to", "path")


def own_elements(element: Element) -> Iterator[Element]:
    """Yields the elements of a drawing, but not those inside its text boxes."""
    yield element
    if element.tag == "txbxContent":
        return
    for child in element:
        if child.tag != "Fallback":
            yield from own_elements(child)


def unread_part(drawing: Element, part: Part) -> tuple[str, bytes] | None:
    """What the drawing is, and its content. None for a text box or a ruled line, which are no more than layout."""
    elements = list(own_elements(drawing))
    tags = {element.tag for element in elements}
    for tag, kind in _KINDS.items():
        if tag in tags:
            return kind, _files_and_crops(elements, part)
    shapes = [element for element in elements if element.tag in _SHAPES and not element.get("hr")]
    if all(has_any(shape, "txbxContent", "textpath") for shape in shapes):
        return None
    geometry = []
    for element in elements:
        values = [element.get(name) for name in _GEOMETRY]
        if any(values):
            geometry.append((element.tag, *values))
    return "drawing", repr(geometry).encode()


def _files_and_crops(elements: list[Element], part: Part) -> bytes:
    files, crops = [], []
    for element in elements:
        files += [part.content_of(value) for key, value in element.items() if key.startswith("r.")]
        if element.tag == "a.srcRect" and element.items():
            crops.append(repr(sorted(element.items())).encode())
    return b"".join([*files, *crops])
