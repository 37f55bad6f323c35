"""The properties of paragraphs and runs as values that can be compared, with those that come from their styles."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from docx.oxml.ns import nsmap, qn

from synwmd_core.documents.readers.archive import Element
from synwmd_core.documents.redline.parts import Parts
from synwmd_core.documents.redline.runs import child_of, make, name_of, value_at

_W = f"{{{nsmap['w']}}}"
_ORDER = {
    "rPr": """rStyle rFonts b bCs i iCs caps smallCaps strike dstrike outline shadow emboss imprint noProof snapToGrid
        vanish webHidden color spacing w kern position sz szCs highlight u effect bdr shd fitText vertAlign rtl cs em
        lang eastAsianLayout specVanish oMath""".split(),  # noqa: SIM905
    "pPr": """pStyle keepNext keepLines pageBreakBefore framePr widowControl numPr suppressLineNumbers pBdr shd tabs
        suppressAutoHyphens kinsoku wordWrap overflowPunct topLinePunct autoSpaceDE autoSpaceDN bidi adjustRightInd
        snapToGrid spacing ind contextualSpacing mirrorIndents suppressOverlap jc textDirection textAlignment
        textboxTightWrap outlineLvl""".split(),  # noqa: SIM905
}
"""That of the schema, on which Word insists."""
_UNSEEN = {"lang", "noProof", "webHidden", "kern", "suppressAutoHyphens", "widowControl", "overflowPunct"}
"""Programs add and drop these as they save a file, so a difference in them is no edit."""
_MERGED = ("rFonts", "spacing", "ind", "numPr", "lang")
"""Each attribute of these is inherited by itself."""
_REPLACES = {"hanging": "firstLine", "firstLine": "hanging"}
_ON = ("1", "true", "on")
_SYNONYMS = {"false": "0", "off": "0", "start": "left", "end": "right"}
_THEME_FONTS = {"asciiTheme": "ascii", "hAnsiTheme": "hAnsi"}
_LONGEST_CHAIN = 20


class Value(NamedTuple):
    """An element without its tag. Only what is in Word's main namespace counts."""

    attributes: tuple[tuple[str, str], ...] = ()
    children: tuple[tuple[str, "Value"], ...] = ()

    def get(self, name: str) -> str | None:
        return dict(self.attributes).get(name)


Properties = dict[str, Value]
"""By their tags. The parts of "numPr" are given as its attributes."""


def value(**attributes: object) -> Value:
    return Value(tuple(sorted((name, str(own)) for name, own in attributes.items())))


_SWITCHES = {
    "rPr": (*_ORDER["rPr"][2:14], "vanish", "rtl", "cs"),
    "pPr": ("keepNext", "keepLines", "pageBreakBefore", "suppressLineNumbers", "bidi", "contextualSpacing"),
}
_NO_SHADING = value(val="clear", color="auto", fill="auto")
_PLAIN = {
    "rPr": dict.fromkeys(_SWITCHES["rPr"], value(val=0))
    | {name: value(val=own) for name, own in (("color", "auto"), ("spacing", 0), ("w", 100), ("position", 0))}
    | {name: value(val=own) for name, own in (("sz", 20), ("szCs", 20), ("highlight", "none"), ("u", "none"))}
    | {"vertAlign": value(val="baseline"), "shd": _NO_SHADING}
    | {"rFonts": value(ascii="Times New Roman", hAnsi="Times New Roman")},
    "pPr": dict.fromkeys(_SWITCHES["pPr"], value(val=0))
    | {"jc": value(val="left"), "outlineLvl": value(val=9), "numPr": value(numId=0, ilvl=0), "shd": _NO_SHADING}
    | {"ind": value(left=0, right=0, firstLine=0), "spacing": value(before=0, after=0, line=240, lineRule="auto")},
}
"""What holds where nothing is set. Written out, it switches off what a style sets."""


def value_of(element: Element) -> Value:
    attributes = [(key.removeprefix(_W), own) for key, own in element.items() if key.startswith(_W)]
    children = tuple((name_of(child), value_of(child)) for child in element.iterchildren(f"{_W}*"))
    return Value(tuple(sorted(pair for pair in attributes if not pair[0].startswith("rsid"))), children)


def element_of(tag: str, given: Value) -> Element:
    element = make(tag, *(element_of(*child) for child in given.children))
    for name, own in given.attributes:
        element.set(f"{_W}{name}", own)
    return element


def own_properties(holder: Element, tag: str) -> Properties:
    """What the "pPr" or "rPr" of a paragraph, a run or a style sets. The holder may be None."""
    form = child_of(holder, tag)
    found = {} if form is None else {name: own for name, own in value_of(form).children if name in _ORDER[tag]}
    if "numPr" in found:
        parts = {name: own.get("val") for name, own in found["numPr"].children if name in ("ilvl", "numId")}
        found["numPr"] = value(**parts)
    return found


def elements_of(properties: Mapping[str, Value], tag: str) -> Iterator[Element]:
    """The children of a "pPr" or an "rPr"."""
    for name in _ORDER[tag]:
        if name == "numPr" and name in properties:
            yield make(name, *(make(part, val=own) for part, own in properties[name].attributes))
        elif name in properties:
            yield element_of(name, properties[name])


class Styles:
    """The styles of one file."""

    def __init__(self, parts: Parts) -> None:
        root, theme = parts.found("styles"), parts.found("theme")
        self.by_id = (
            {} if root is None else {style.get(qn("w:styleId")): style for style in root.findall(qn("w:style"))}
        )
        self._defaults = {tag: own_properties(child_of(root, "docDefaults", f"{tag}Default"), tag) for tag in _ORDER}
        usual = (key for key, style in self.by_id.items() if style.get(qn("w:default")) in _ON)
        self.usual = next((key for key in usual if self.by_id[key].get(qn("w:type")) == "paragraph"), None)
        """The id of the style of paragraphs that name none."""
        fonts = [] if theme is None else theme.iterfind(".//{*}fontScheme/*/{*}latin")
        self._theme_fonts = {name_of(font.getparent())[:5]: font.get("typeface") for font in fonts}
        colours = [] if theme is None else theme.iterfind(".//{*}clrScheme/*/*")
        self.theme_colours = [colour.get("lastClr") or colour.get("val") for colour in colours]
        self._inherited: dict[tuple[str, tuple[str | None, ...]], Properties] = {}

    def style_of(self, paragraph: Properties) -> str | None:
        key = paragraph.get("pStyle", Value()).get("val")
        return key if key in self.by_id else self.usual

    def of_paragraph(self, own: Properties, table_style: str | None = None) -> Properties:
        """All that a paragraph with these properties of its own has. Equal for paragraphs that look the same."""
        return self._over(self._of_styles("pPr", table_style, self.style_of(own)), own, "pPr")

    def of_run(self, own: Properties, paragraph_style: str | None, table_style: str | None) -> Properties:
        run_style = own.get("rStyle", Value()).get("val")
        return self._over(self._of_styles("rPr", table_style, paragraph_style, run_style), own, "rPr")

    def _of_styles(self, tag: str, *keys: str | None) -> Properties:
        """Each style goes over those before it."""
        if (tag, keys) not in self._inherited:
            found = self._over(_PLAIN[tag], self._defaults[tag], tag)
            for style in (style for key in keys for style in self._chain(key)):
                found = self._over(found, own_properties(style, tag), tag)
            self._inherited[tag, keys] = found
        return self._inherited[tag, keys]

    def _chain(self, key: str | None) -> list[Element]:
        """The style, after those that it is based on."""
        chain: list[Element] = []
        while key in self.by_id and len(chain) < _LONGEST_CHAIN:
            chain.insert(0, self.by_id[key])
            key = value_at(chain[0], "basedOn")
        return chain

    def _over(self, inherited: Properties, own: Properties, tag: str) -> Properties:
        found = dict(inherited)
        for name, given in own.items():
            if name in _UNSEEN or name in ("pStyle", "rStyle"):
                continue
            attributes = self._in_one_spelling(name, given, tag)
            if name in _MERGED and name in inherited:
                replaced = {_REPLACES.get(key) for key in attributes}
                attributes = {key: old for key, old in inherited[name].attributes if key not in replaced} | attributes
            found[name] = Value(tuple(sorted(attributes.items())), given.children)
        return found

    def _in_one_spelling(self, name: str, given: Value, tag: str) -> dict[str, str]:
        attributes = dict(given.attributes)
        if name in _SWITCHES[tag] or name == "jc":
            own = attributes.get("val", "1")
            return {} if own in _ON else {"val": _SYNONYMS.get(own, own)}
        if name == "color":
            return {"val": attributes.get("val", "auto")}
        if name == "ind":
            attributes = {_SYNONYMS.get(key, key): own for key, own in attributes.items()}
            if attributes.get("hanging") == "0":
                attributes["firstLine"] = attributes.pop("hanging")
        if name == "rFonts":
            # Two files may have different themes.
            for of_theme, named in _THEME_FONTS.items():
                if font := self._theme_fonts.get(attributes.pop(of_theme, "")[:5]):
                    attributes[named] = font
            attributes.pop("hint", None)
        return attributes
