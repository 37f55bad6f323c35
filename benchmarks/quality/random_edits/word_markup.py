"""One random edit to a part of a Word file. The properties that it adds are those of ECMA-376, part 1, chapter 17."""

import copy
import random
import re
from collections.abc import Callable
from typing import Any

from lxml import etree

Element = Any
_LENGTHS = "0 20 120 720 2880 9000 20000 -720 -4000"
_COLOURS = "FFFFFF 000000 FF0000 F8F8F8 1F3864 808080 auto"
_BORDER = f"val=single,double,nil sz=4,24,96 color={_COLOURS.replace(' ', ',')}"
_SHADING = f"shd val=clear,solid,pct50 fill={_COLOURS.replace(' ', ',')} color=auto,000000,FFFFFF"
_ANY = _LENGTHS.replace(" ", ",")
_PROPERTIES = {
    "rPr": [
        *["b", "i", "caps", "smallCaps", "strike", "dstrike", "outline", "shadow", "emboss", "imprint", "noProof"],
        *["vanish", "webHidden", "specVanish", "rtl", "cs", _SHADING, f"bdr {_BORDER}", "u val=single,wave,none"],
        *[f"color val={_COLOURS.replace(' ', ',')}", "color val=FFFFFF themeColor=background1,text1,accent1"],
        *["sz val=1,6,16,40,144,800", "spacing val=-200,-20,40,600", "w val=1,33,150,600", "kern val=2"],
        *["position val=-400,-6,6,400", "highlight val=yellow,black,white", "vertAlign val=superscript,subscript"],
        *["rFonts ascii=Symbol,Wingdings,Arial,OpenSymbol hAnsi=Symbol,Arial", "lang val=de-DE,ar-SA", "em val=dot"],
        *["fitText val=20,2000", "eastAsianLayout combine=1 vert=0,1", "rStyle val=Strong,Hyperlink,FootnoteReference"],
    ],
    "pPr": [
        *["keepNext", "keepLines", "pageBreakBefore", "widowControl", "bidi", "contextualSpacing", "mirrorIndents"],
        *["suppressLineNumbers", "suppressAutoHyphens", _SHADING, f"pBdr/bottom {_BORDER}", "outlineLvl val=0,3"],
        *["jc val=center,right,both,distribute", f"ind left={_ANY}", f"ind right={_ANY}", f"ind hanging={_ANY}"],
        *[f"ind firstLine={_ANY}", f"spacing before={_ANY}", f"spacing line={_ANY} lineRule=auto,exact,atLeast"],
        *[f"tabs/tab val=left,right pos={_ANY} leader=none,dot", "numPr/numId val=0,1,2,90", "textDirection val=tbRl"],
        *[f"framePr w=200,3000 h=100,2000 hRule=exact,auto x={_ANY} y={_ANY}", "pStyle val=Heading1,Title,ListBullet"],
    ],
    "tcPr": [
        *["noWrap", "tcFitText", "hideMark", _SHADING, f"tcW w={_ANY} type=dxa,pct", "gridSpan val=2,3", "vMerge"],
        *["vMerge val=restart", "hMerge val=restart,continue", "textDirection val=btLr,tbRl", "vAlign val=bottom"],
        *[f"tcBorders/top {_BORDER}", f"tcMar/left w={_ANY} type=dxa"],
    ],
    "trPr": ["hidden", "cantSplit", "tblHeader", "gridBefore val=1", f"trHeight val={_ANY} hRule=exact,atLeast"],
    "tblPr": [
        *["bidiVisual", _SHADING, f"tblInd w={_ANY} type=dxa", f"tblW w={_ANY} type=dxa,pct", "jc val=center,right"],
        *["tblLayout type=fixed", f"tblCellSpacing w={_ANY} type=dxa", f"tblpPr tblpX={_ANY} tblpY={_ANY}"],
    ],
    "sectPr": [
        *["titlePg", "bidi", "lnNumType countBy=1,5", "pgNumType start=0,7 fmt=decimal,lowerRoman", "cols num=2,9"],
        *["vAlign val=center", "textDirection val=tbRl", f"pgBorders/top {_BORDER}", "footnotePr/numStart val=5"],
    ],
    "lvl": ["isLgl", "suff val=space,nothing", "lvlRestart val=0"],
    "settings": ["evenAndOddHeaders", "mirrorMargins", "autoHyphenation", "trackRevisions", "displayBackgroundShape"],
    "r": ["br", "br type=page,column", "tab", "softHyphen", "noBreakHyphen", "sym font=Symbol char=F0B3", "pgNum"],
}
"""By the element that takes them. Each is a path of tags, and attributes with the values to choose from."""
_HOLDERS = {"r": "rPr", "p": "pPr", "tc": "tcPr", "tr": "trPr", "tbl": "tblPr", "style": "rPr", "lvl": "rPr"}
_ALIKE = [
    _COLOURS,
    "left center right both",
    "decimal lowerLetter upperRoman bullet none ordinal",
    "default first even",
    "begin separate end",
    "auto exact atLeast",
    "page margin paragraph column",
    "true false",
]
"""Values that stand for each other."""


def edit_markup(root: Element, chance: random.Random) -> str:
    """Returns the edit in words."""
    elements = list(root.iter("*"))
    while True:
        element = chance.choice(elements)
        place = re.sub(r"\w+:", "", root.getroottree().getpath(element))
        if done := chance.choice(_EDITS)(element, elements, chance):
            return f"{place} {done}"


def _name(qualified: str) -> str:
    return qualified.rpartition("}")[2]


def _delete(element: Element, _elements: list[Element], _chance: random.Random) -> str:
    if element.getparent() is None:
        return ""
    element.getparent().remove(element)
    return "deleted"


def _duplicate(element: Element, _elements: list[Element], _chance: random.Random) -> str:
    if element.getparent() is None:
        return ""
    element.addnext(copy.deepcopy(element))
    return "duplicated"


def _swap(element: Element, _elements: list[Element], _chance: random.Random) -> str:
    if element.getparent() is None or element.getnext() is None:
        return ""
    element.addprevious(element.getnext())
    return "swapped with the next"


def _rename(element: Element, elements: list[Element], chance: random.Random) -> str:
    tag = chance.choice(sorted({other.tag for other in elements}))
    if tag == element.tag:
        return ""
    element.tag = tag
    return f"renamed to {_name(tag)}"


def _delete_attribute(element: Element, _elements: list[Element], chance: random.Random) -> str:
    if not element.attrib:
        return ""
    key = chance.choice(element.keys())
    return f"loses {_name(key)}={element.attrib.pop(key)}"


def _add_attribute(element: Element, elements: list[Element], chance: random.Random) -> str:
    alike = [other for other in elements if other.tag == element.tag]
    lacking = [item for other in chance.choice([alike, elements]) for item in other.items()]
    lacking = [(key, value) for key, value in lacking if key not in element.attrib]
    if not lacking:
        return ""
    key, value = chance.choice(lacking)
    element.set(key, value)
    return f"gains {_name(key)}={value}"


def _change_value(element: Element, elements: list[Element], chance: random.Random) -> str:
    if not element.attrib:
        return ""
    key, old = chance.choice(element.items())
    used = sorted({other.get(key) for other in elements if key in other.attrib})
    element.set(key, _other_value(old, used, chance))
    return f"{_name(key)}: {old} becomes {element.get(key)}" if element.get(key) != old else ""


def _change_text(element: Element, elements: list[Element], chance: random.Random) -> str:
    words = (element.text or "").split()
    if not words:
        return ""
    old = chance.choice(words)
    new = _other_value(old, sorted({word for other in elements for word in (other.text or "").split()}), chance)
    element.text = element.text.replace(old, new, 1)
    return f"text: {old} becomes {new}" if new != old else ""


def _other_value(old: str, used: list[str], chance: random.Random) -> str:
    for values in _ALIKE:
        if old in values.split():
            return chance.choice(values.split())
    if re.fullmatch(r"[\dA-F]{6}", old) and not old.isdecimal():
        return chance.choice(_COLOURS.split())
    if re.fullmatch(r"-?\d+", old):
        number = int(old)
        return str(chance.choice([0, 1, number + 1, number // 2, number // 10, number * 2, number * 10, -number]))
    return chance.choice(used)


def _add_property(element: Element, _elements: list[Element], chance: random.Random) -> str:
    name = _name(element.tag)
    kinds = [kind for kind in (name, _HOLDERS.get(name)) if kind in _PROPERTIES]
    if not kinds or "wordprocessingml" not in element.tag:
        return ""
    space, kind = element.tag.removesuffix(name), chance.choice(kinds)
    holder = element if kind == name else element.find(space + kind)
    if holder is None:
        holder = etree.SubElement(element, space + kind)
        if name not in ("style", "lvl"):
            element.insert(0, holder)
    path, *attributes = chance.choice(_PROPERTIES[kind]).split()
    if kind != "r":
        holder[:] = [child for child in holder if _name(child.tag) != path.partition("/")[0]]
    for tag in path.split("/"):
        holder = etree.SubElement(holder, space + tag)
    for key, values in (attribute.split("=") for attribute in attributes):
        holder.set(space + key, chance.choice(values.split(",")))
    return f"gains {path} {' '.join(f'{_name(key)}={value}' for key, value in holder.items())}"


_EDITS: list[Callable[[Element, list[Element], random.Random], str]] = [
    *(_delete, _duplicate, _swap, _rename, _delete_attribute, _add_attribute, _change_text),
    *[_change_value] * 3,
    *[_add_property] * 8,
]
"""The last two apply to few elements, so they are tried more often."""
