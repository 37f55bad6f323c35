"""Where a drawing stands and how it looks. A drawing that can cover text, or cut its own off, is no mere formatting."""

import re
from collections.abc import Iterator

from synwmd_core.documents.readers.archive import Element, described
from synwmd_core.documents.readers.builder import digest_of
from synwmd_core.documents.readers.looks import Look, Named, Surface, look_of, out_of_order, points, rgb
from synwmd_core.documents.readers.visibility import WHITE, Rgb
from synwmd_core.documents.readers.word.colours import Theme
from synwmd_core.documents.readers.word.drawings import own_elements
from synwmd_core.documents.readers.word.package import Part, has_any, is_on

_EMUS = 12700
"""To a point."""
_DISTANCES = "distT distB distL distR"
_KNOWN = {
    **dict.fromkeys(("drawing", "pict", "object", "graphic", "pic", "nvPicPr", "wsp", "txbxContent", "extLst"), ""),
    **dict.fromkeys(("stretch", "fillRect", "srcRect", "avLst", "noFill", "xfrm", "prstGeom", "cNvGraphicFramePr"), ""),
    **dict.fromkeys(("wrapNone", "spAutoFit", "noAutofit", "altChunk", "subDoc", "chart", "relIds"), ""),
    **dict.fromkeys(("docPr", "cNvPr"), "id name descr title"),
    "inline": _DISTANCES,
    "anchor": f"{_DISTANCES} relativeHeight behindDoc locked layoutInCell allowOverlap",
    "graphicData": "uri",
    "blip": "cstate",
    "blipFill": "rotWithShape dpi",
    "spPr": "bwMode",
    "ext": "uri",
    "txbx": "",
    "bodyPr": "lIns tIns rIns bIns anchor anchorCtr compatLnSpc upright spcCol",
    "prstTxWarp": "",
}
"""The elements that say no more than ``_position`` and ``unread_part`` do, with their harmless attributes."""
_INERT = {
    *("graphicFrameLocks", "cNvPicPr", "cNvSpPr", "cNvCnPr", "useLocalDpi", "creationId", "decorative", "simplePos"),
    *("hiddenFill", "hiddenLine", "hiddenEffects", "shadowObscured", "lock"),
}
_POSITION = {"positionH", "positionV", "extent", "sizeRelH", "sizeRelV"}
_DECORATION = {
    *("ln", "effectLst", "effectExtent", "style", "solidFill", "gradFill", "pattFill"),
    *("wrapSquare", "wrapTight", "wrapThrough", "wrapTopAndBottom"),
}
_USUAL = {
    *(("vert", "horz"), ("wrap", "square"), ("prst", "rect"), ("prst", "textNoShape"), ("numCol", "1")),
    *(("vertOverflow", "overflow"), ("horzOverflow", "overflow")),
}
_NAMES = ("id", "ID", "spid", "gfxdata", "ShapeID", "ObjectID", "title")
"""Attributes that only name an older kind of shape, or repeat it."""
_FARTHEST, _SMALLEST, _WIDEST_EDGE = 800, 4, 24
"""In points."""
_BEHIND = re.compile(r"z-index:\s*-")


def drawing_look(drawing: Element, part: Part, theme: Theme) -> Look:
    tags = (_name(element) for element in _outer_elements(drawing))
    formatting: list[Named] = [("drawing's style", " ".join(tag for tag in tags if tag not in _INERT))]
    others: list[str] = []
    for element in _outer_elements(drawing):
        tag = _name(element)
        if tag in _DECORATION and not _is_wide_line(element):
            formatting.append(("drawing's style", described(element) + _colours(element, theme)))
        elif tag in _POSITION or _is_own_size(element):
            formatting.append(("drawing's position", described(element)))
        elif tag not in _INERT:
            harmless = _KNOWN.get(tag, "").split()
            formatting += [("drawing's style", f"{key}={element.get(key)}") for key in _layout(element, harmless)]
            unknown = _unknown_attributes(element, harmless, part)
            if unknown or tag not in _KNOWN or (element.text or "").strip():
                others.append(f"<{tag}{unknown}>{(element.text or '').strip()}")
    leftovers = [("drawing detail", "".join(others))] if others else []
    for frame in drawing.iterchildren("a.anchor", "a.inline"):
        if _position_matters(frame):
            leftovers.append(("drawing position", _position(frame, theme)))
        for names in frame.iterchildren("a.docPr"):
            if text := f"{names.get('title', '')} {names.get('descr', '')}".strip():
                leftovers.append(("alternative text", text))
    return look_of(formatting, leftovers)


def _name(element: Element) -> str:
    return str(element.tag.removeprefix("a."))


def _outer_elements(element: Element) -> Iterator[Element]:
    """As ``own_elements``, without the insides of those that are taken whole."""
    yield element
    tag = _name(element)
    if tag not in _INERT and tag not in _POSITION and tag not in _DECORATION and tag != "txbxContent":
        for child in element.iterchildren("*"):
            if child.tag != "Fallback":
                yield from _outer_elements(child)


def _is_wide_line(element: Element) -> bool:
    return element.tag == "a.ln" and not points(element.get("w"), _EMUS) <= _WIDEST_EDGE


def _is_own_size(element: Element) -> bool:
    """Outside a group, a shape's offset and size only repeat those of its frame."""
    return element.getparent().tag == "a.xfrm" and next(element.iterancestors("wgp", "wpc"), None) is None


def _layout(element: Element, harmless: list[str]) -> list[str]:
    """Those of the harmless attributes that show."""
    if _name(element) not in ("anchor", "inline", "bodyPr"):
        return []
    return [key for key in harmless if key in element.attrib and key not in ("relativeHeight", "locked")]


def _unknown_attributes(element: Element, harmless: list[str], part: Part) -> str:
    found = []
    for key, value in sorted(element.items()):
        if key.startswith("r."):
            # ``unread_part`` has the pictures, but not a link's address.
            if _name(element).startswith("hlink") or element.tag == "fill":
                found.append(f' {key}="{digest_of(part.content_of(value))[:12]}"')
        elif key in harmless:
            if key.endswith("Ins") and not 0 <= points(value, _EMUS) <= _WIDEST_EDGE:
                found.append(f' {key}="{value}"')
        elif key not in _NAMES and value not in ("0", "false", "") and (key, value) not in _USUAL:
            found.append(f' {key}="{value}"')
    return "" if element.tag == "a.srcRect" else "".join(found)


def _colours(element: Element, theme: Theme) -> str:
    return "".join(str(theme.named(colour.get("val", ""))) for colour in element.iter("a.schemeClr"))


def _size(frame: Element) -> list[float]:
    return [points(extent.get(key), _EMUS) for extent in frame.iterchildren("a.extent") for key in ("cx", "cy")]


def _is_over_text(frame: Element) -> bool:
    """Whether the text does not flow around it."""
    return frame.tag == "a.anchor" and not any(
        _name(child) in _DECORATION and _name(child).startswith("wrap") for child in frame.iterchildren("*")
    )


def _position_matters(frame: Element) -> bool:
    offsets = [points(offset.text, _EMUS) for offset in frame.iterfind("*/a.posOffset")]
    size = _size(frame)
    is_on_page = all(-_FARTHEST / 10 <= offset <= _FARTHEST for offset in offsets)
    has_usual_size = len(size) == 2 and all(_SMALLEST <= length <= _FARTHEST for length in size)
    return _is_over_text(frame) or has_any(frame, "txbxContent") or not (is_on_page and has_usual_size)


def _position(frame: Element, theme: Theme) -> str:
    """Programs round lengths differently, and each stores the size at which it drew a box that adapts its size."""
    lengths = [f"{length:.0f} pt" for length in _size(frame)] or ["none", "none"]
    for side, path in enumerate(("sizeRelH/pctWidth", "sizeRelV/pctHeight")):
        if (share := frame.find(path)) is not None and share.text not in ("0", "0%"):
            lengths[side] = f"{share.text}/100000 of the {share.getparent().get('relativeFrom')}"
    if any(element.tag == "a.spAutoFit" for element in own_elements(frame)):
        lengths[1] = "the height of its text"
    said = [" by ".join(lengths)]
    for axis in frame.iterchildren("a.positionH", "a.positionV"):
        direction = "across" if axis.tag == "a.positionH" else "down"
        said.append(f"{direction} {' '.join(map(_offset, axis))} from the {axis.get('relativeFrom')}")
    if _is_over_text(frame):
        said.append("behind the text" if is_on(frame.get("behindDoc")) else "in front of the text")
    for shape in (element for element in own_elements(frame) if element.tag == "wsp"):
        fill = _fill(shape, theme)
        if _is_over_text(frame) or fill is None:
            said.append(f"filled {bytes(fill).hex()}" if fill else _other_fill(shape))
        said += [f"text in {colour.get('val')}" for colour in shape.iterfind("style/a.fontRef/*")]
    return ", ".join(said)


def _offset(element: Element) -> str:
    if element.tag == "a.posOffset":
        return f"{points(element.text, _EMUS):z.0f} pt"
    return described(element).removeprefix("<a.align>")


def _other_fill(shape: Element) -> str:
    fills = [described(own) for own in shape.iterfind("spPr/*") if own.tag.endswith("Fill")]
    return "".join(fills or map(described, shape.iterfind("style/a.fillRef"))).replace("<a.noFill>", "not filled")


def _fill(shape: Element, theme: Theme) -> Rgb | None:
    """None unless it is one plain colour."""
    if shape.tag != "wsp":
        is_plain = shape.get("filled", "t") in ("t", "true") and shape.find("fill") is None
        return rgb(shape.get("fillcolor", bytes(WHITE).hex())[:7]) if is_plain else None
    colour = shape.find("spPr/a.solidFill/*")
    if colour is None or len(colour):
        return None
    return theme.named(colour.get("val", "")) or rgb(colour.get("lastClr") or colour.get("val"))


def box_surface(content: Element, theme: Theme) -> Surface:
    """``content`` is the ``txbxContent`` of a text box."""
    shape = content.getparent().getparent()
    frame = next(shape.iterancestors("a.anchor", "a.inline"), None)
    size = [] if frame is None else _size(frame)
    return Surface(_fill(shape, theme), width=size[0] if size else Surface().width, left=7, right=0)


def has_backdrop(root: Element) -> bool:
    """Whether some drawing lies behind the text, which may then stand on any colour."""
    if any(is_on(frame.get("behindDoc")) and _is_over_text(frame) for frame in root.iter("a.anchor")):
        return True
    shapes = (shape for drawing in root.iter("pict") if drawing.getparent().tag == "r" for shape in drawing)
    return any(_BEHIND.search(shape.get("style", "")) for shape in shapes)


def stacking_order(root: Element) -> list[int]:
    """The drawings that may cover each other, from the lowest, by their order in the file. Empty if that is kept."""
    return out_of_order([frame.get("relativeHeight", "") for frame in root.iter("a.anchor")])
