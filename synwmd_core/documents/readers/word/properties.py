"""The properties that are set on one run, paragraph, cell, section or style, as a flat dictionary.

A key is a prefix for the holder and the property's tag, and the value is its ``val``: "sz", "p.jc", "tc.vAlign".
"p.ind/left" is one side of a property whose sides are inherited one by one. "shd+" has the other attributes of "shd".
What has no place in this scheme gets a key that starts with "?".
"""

from synwmd_core.documents.readers.archive import Element, described

Properties = dict[str, str]

HOLDERS = {"p": "paragraph", "tbl": "table", "tr": "row", "tc": "cell", "s": "section"}
"""By their prefixes. A run's properties have none."""
_PREFIXES = {"rPr": "", "pPr": "p.", "tblPr": "tbl.", "tblPrEx": "tbl.", "trPr": "tr.", "tcPr": "tc.", "sectPr": "s."}
_BY_ATTRIBUTE = {"rFonts", "p.spacing", "p.ind", "s.pgSz", "s.pgMar", "s.pgNumType"}
_BY_CHILD = {
    *("p.pBdr", "p.tabs", "p.numPr", "tbl.tblBorders", "tbl.tblCellMar", "tc.tcBorders", "tc.tcMar"),
    *("s.pgBorders", "s.cols"),
}
_WITH_CHILDREN = {
    *("w14.glow", "w14.shadow", "w14.reflection", "w14.textOutline", "w14.textFill", "w14.props3d", "w14.scene3d"),
    "w14.stylisticSets",
}
_APART = {
    *("p.rPr", "p.sectPr", "s.headerReference", "s.footerReference", "s.footnotePr", "s.endnotePr"),
    *("ins", "del", "moveFrom", "moveTo", "tr.ins", "tr.del", "tc.cellIns", "tc.cellDel"),
}
"""These are read elsewhere."""
_ATTRIBUTES = {
    *("color", "fill", "themeColor", "themeTint", "themeShade", "themeFill", "themeFillTint", "themeFillShade"),
    *("sz", "space", "shadow", "frame", "w", "type", "hRule", "pos", "leader", "num", "sep", "equalWidth"),
    *("firstRow", "lastRow", "firstColumn", "lastColumn", "noHBand", "noVBand", "linePitch", "charSpace"),
    *("display", "offsetFrom", "zOrder", "first", "other"),
}
"""Those that the properties of formatting have."""
_INERT = {"lang", "p.cnfStyle", "tr.cnfStyle", "tc.cnfStyle", "p.numPr/ins"}
_NAMES_STYLE = ("p.pStyle", "rStyle", "tbl.tblStyle")
_SYNONYMS = {"start": "left", "end": "right", "startChars": "leftChars", "endChars": "rightChars"}
_EXCLUSIVE = {
    "p.ind/hanging": "p.ind/firstLine",
    "p.ind/firstLine": "p.ind/hanging",
    "rFonts/ascii": "rFonts/asciiTheme",
    "rFonts/hAnsi": "rFonts/hAnsiTheme",
}
"""Setting the first cancels an inherited second."""


def own_properties(holder: Element | None) -> Properties:
    """Those of all the ``rPr``, ``pPr`` and the like among the holder's children."""
    found: Properties = {}
    if holder is not None:
        groups = [group for group in holder.iterchildren(*_PREFIXES) if group.tag != "sectPr"]
        for group in groups:
            found |= properties_in(group)
        if len({group.tag for group in groups}) < len(groups):
            found[f"?{holder.tag}"] = "has its properties twice"
    return found


def properties_in(group: Element | None) -> Properties:
    found: Properties = {}
    if group is None:
        return found
    prefix = _PREFIXES[group.tag]
    for key, value in group.items():
        found[f"?{group.tag}/{key}"] = value
    seen: dict[str, Element] = {}
    for element in group.iterchildren("*"):
        key = prefix + element.tag
        if key in _APART or key in _INERT or key.endswith("Change"):
            continue
        if key in seen and described(seen[key]) != described(element):
            # Programs differ in which of the two they obey.
            found[f"?{key} twice"] = described(seen[key]) + described(element)
        elif key in seen:
            found[f"{prefix}twice"] = key
        seen[key] = element
        _add(found, key, element)
    for key, cancelled in _EXCLUSIVE.items():
        if key in found:
            found.setdefault(cancelled, "")
    return found


def _add(found: Properties, key: str, element: Element) -> None:
    if key in _WITH_CHILDREN:
        found[key] = described(element)
        return
    if key in _BY_ATTRIBUTE:
        for name, value in element.items():
            found[f"{key}/{_SYNONYMS.get(name, name)}"] = value
    else:
        others = sorted(item for item in element.items() if item[0] != "val")
        if key not in _BY_CHILD or others:
            found[key] = element.get("val", "on")
            found[f"{key}+"] = " ".join(f"{name}={value}" for name, value in others if name in _ATTRIBUTES)
        if key in _NAMES_STYLE and "val" not in element.attrib:
            found[f"?{key}"] = "without a name"
        if unknown := [f"{name}={value}" for name, value in others if name not in _ATTRIBUTES]:
            found[f"?{key}"] = " ".join(unknown)
    for number, child in enumerate(element.iterchildren("*")):
        if key not in _BY_CHILD:
            found[f"?{key}/{child.tag}"] = described(child)
            continue
        name = {"tab": child.get("pos"), "col": number}.get(child.tag, _SYNONYMS.get(child.tag, child.tag))
        if f"{key}/{name}" not in _INERT and not child.tag.endswith("Change"):
            _add(found, f"{key}/{name}", child)


def is_of_run(key: str) -> bool:
    return key.lstrip("?").partition(".")[0] not in HOLDERS and key not in ("name", "style")


def attributes_of(properties: Properties, key: str) -> dict[str, str]:
    """Those besides ``val``."""
    return dict(pair.partition("=")[::2] for pair in properties.get(f"{key}+", "").split())


def signature(group: Element | None) -> tuple[object, ...]:
    """Equal for equal properties, and much faster to make than they are."""
    return () if group is None else tuple([(own.tag, *own.items()) for own in group.iter("*")])
