"""Which of Word's properties are mere formatting. Any other is left over, and so is one with an extreme value."""

from collections.abc import Iterable

from synwmd_core.documents.readers.looks import PROPERTY, Look, Named, look_of, points
from synwmd_core.documents.readers.word.package import is_on
from synwmd_core.documents.readers.word.properties import HOLDERS, Properties, attributes_of

TWIPS = 20
"""To a point."""
_KEYS = {
    "bold": "b bCs",
    "italics": "i iCs",
    "underline": "u",
    "font": "rFonts/eastAsia rFonts/eastAsiaTheme rFonts/cs rFonts/cstheme rFonts/hint cs w14.ligatures w14.numForm "
    "w14.numSpacing w14.cntxtAlts w14.stylisticSets",
    "font size": "szCs",
    "text effect": "outline shadow emboss imprint effect em bdr w14.glow w14.shadow w14.reflection w14.textOutline "
    "w14.props3d w14.scene3d webHidden",
    "raised or lowered text": "vertAlign position",
    "character spacing": "spacing kern w snapToGrid",
    "style": "rStyle name twice p.twice tbl.twice tr.twice tc.twice s.twice",
    "alignment": "p.jc p.textAlignment tc.vAlign s.vAlign",
    "indent": "p.ind/left p.ind/right p.ind/firstLine p.ind/hanging p.ind/leftChars p.ind/rightChars "
    "p.ind/firstLineChars p.ind/hangingChars p.mirrorIndents p.adjustRightInd",
    "line spacing": "p.spacing/line p.spacing/lineRule p.snapToGrid s.docGrid",
    "paragraph spacing": "p.spacing/before p.spacing/after p.spacing/beforeLines p.spacing/afterLines "
    "p.spacing/beforeAutospacing p.spacing/afterAutospacing p.contextualSpacing",
    "page breaks": "p.keepNext p.keepLines p.pageBreakBefore p.widowControl tr.cantSplit tr.tblHeader s.type",
    "line breaks": "p.suppressAutoHyphens p.kinsoku p.wordWrap p.overflowPunct p.topLinePunct p.autoSpaceDE "
    "p.autoSpaceDN p.textboxTightWrap p.suppressOverlap tc.noWrap",
    "tab stops": "p.tabs",
    "borders": "p.pBdr s.pgBorders",
    "shading": "shd highlight p.shd tbl.shd tc.shd",
    "table borders": "tbl.tblBorders tc.tcBorders",
    "table layout": "tbl.tblW tbl.jc tbl.tblInd tbl.tblLayout tbl.tblOverlap tbl.tblCellSpacing tbl.tblCellMar tr.jc "
    "tr.tblCellSpacing tr.trHeight tr.gridBefore tr.gridAfter tr.wBefore tr.wAfter tc.tcW tc.tcMar tc.hideMark "
    "tc.gridSpan tc.vMerge tc.hMerge",
    "page size": "s.pgSz/w s.pgSz/h s.pgSz/orient",
    "page margins": "s.pgMar/top s.pgMar/bottom s.pgMar/left s.pgMar/right s.pgMar/header s.pgMar/footer "
    "s.pgMar/gutter s.rtlGutter",
    "columns": "s.cols",
}
_NAMES = {key: name for name, keys in _KEYS.items() for key in keys.split()}
_READ = {
    *("sz", "color", "vanish", "strike", "dstrike", "rtl", "rFonts/ascii", "rFonts/asciiTheme", "rFonts/hAnsi"),
    *("rFonts/hAnsiTheme", "style", "p.pStyle", "p.numPr/numId", "p.numPr/ilvl", "p.outlineLvl", "s.titlePg"),
    *("tbl.tblStyle", "tbl.tblLook", "tbl.tblStyleRowBandSize", "tbl.tblStyleColBandSize"),
}
"""Other modules work out what these do."""
_INERT = {
    *("noProof", "oMath", "p.divId", "tr.divId", "p.w14.collapsed", "s.w14.footnoteColumns"),
    *("s.formProt", "s.paperSrc", "s.printerSettings", "?s.printerSettings", "s.pgSz/code"),
}
_SWITCHES = {
    "caps": "capitals",
    "smallCaps": "small capitals",
    "specVanish": "hidden paragraph mark",
    "p.bidi": "right-to-left paragraph",
    "p.suppressLineNumbers": "no line numbers",
    "tbl.bidiVisual": "right-to-left table",
    "tr.hidden": "hidden row",
    "tc.tcFitText": "text squeezed into its cell",
    "s.bidi": "right-to-left section",
    "s.noEndnote": "no endnotes after the section",
}
"""These may change a reading if they are on: capitals turn "mW" into "MW"."""
_ON_IF_ABSENT = {
    *("snapToGrid", "p.snapToGrid", "p.widowControl", "p.kinsoku", "p.wordWrap", "p.overflowPunct", "p.autoSpaceDE"),
    *("p.autoSpaceDN", "p.adjustRightInd"),
}
_IF_ABSENT = {
    **dict.fromkeys(("p.textDirection", "tc.textDirection", "s.textDirection"), ("lrTb", "tb")),
    **dict.fromkeys(("p.jc", "tbl.jc", "tr.jc"), ("left", "start")),
    **dict.fromkeys(("tc.vAlign", "s.vAlign"), ("top",)),
    "w": ("100",),
    "vertAlign": ("baseline",),
    "p.spacing/line": ("240",),
    "p.spacing/lineRule": ("auto",),
    "s.type": ("nextPage",),
    "s.pgSz/orient": ("portrait",),
    "s.pgNumType/fmt": ("decimal",),
}
_SPACES = ("p.spacing/before", "p.spacing/after", "p.spacing/beforeLines", "p.spacing/afterLines")
_RANGES = {
    "spacing": (-40, 400),
    "w": (50, 300),
    "position": (-24, 24),
    "szCs": (8, 192),
    **dict.fromkeys(_SPACES, (0, 6000)),
    **dict.fromkeys(("p.ind/leftChars", "p.ind/rightChars"), (-200, 2000)),
    **dict.fromkeys(("p.ind/firstLineChars", "p.ind/hangingChars"), (-200, 600)),
}
"""In the file's own units. Beyond these, text may overlap other text or leave the page."""
_PADDING = ("tbl.tblCellMar", "tc.tcMar", "tbl.tblCellSpacing", "tr.tblCellSpacing")
_WIDEST_PADDING, _HIGHEST_ROW = 36, 500
"""In points."""


def classified(properties: Properties, keys: Iterable[str]) -> Look:
    """Sorts these of the properties into formatting and leftovers. One that is as if it were absent is neither."""
    formatting: list[Named] = []
    leftovers: list[Named] = []
    for key in keys:
        value = properties[key]
        if key.endswith("+") or key in _READ or key in _INERT or value in _IF_ABSENT.get(key, ()):
            continue
        whole = f"{value} {properties.get(f'{key}+', '')}".strip()
        name = _NAMES.get(key) or _NAMES.get(key.partition("/")[0])
        if key in _SWITCHES:
            if is_on(value):
                leftovers.append((PROPERTY, _SWITCHES[key]))
        elif name is None or _is_extreme(properties, key):
            leftovers.append((PROPERTY, _spelled(key, whole)))
        elif key in _ON_IF_ABSENT:
            if not is_on(value):
                formatting.append((name, f"{key} off"))
        elif is_on(value) and value not in ("", "none", "nil"):
            formatting.append((name, f"{key} {'on' if whole in ('true', '1') else whole}"))
    return look_of(formatting, leftovers)


def _spelled(key: str, value: str) -> str:
    holder, _, name = key.lstrip("?").partition(".")
    text = f"{name} of the {HOLDERS[holder]}" if holder in HOLDERS else key.lstrip("?")
    return f"{text}: {value.removeprefix('on ')}"


def _is_extreme(properties: Properties, key: str) -> bool:
    value = properties[key]
    if key in _RANGES:
        least, most = _RANGES[key]
        per_point = 2 if key in ("position", "szCs") else TWIPS
        return not least <= points(value.rstrip("%"), per_point) * per_point <= most
    if key.startswith(_PADDING):
        return not 0 <= points(attributes_of(properties, key).get("w"), TWIPS) <= _WIDEST_PADDING
    if key == "tr.trHeight":
        # A row of an exact height cuts off what does not fit.
        is_exact = attributes_of(properties, key).get("hRule") == "exact"
        return is_exact or not points("0" if value == "on" else value, TWIPS) <= _HIGHEST_ROW
    return False
