"""The properties of a paragraph, a run or a cell, with those that it has from its styles."""

import re

from synwmd_core.documents.readers.archive import Element, described, whole_number
from synwmd_core.documents.readers.word.package import is_on, value_of
from synwmd_core.documents.readers.word.properties import (
    Properties,
    attributes_of,
    is_of_run,
    own_properties,
    properties_in,
    signature,
)
from synwmd_core.documents.readers.word.tables import Cell, cells_of
from synwmd_core.errors import InputError

_LONGEST_CHAIN = 20
_MOST_PROPERTIES = 1_500_000
"""Over all the different formats of a file, which have about 20 each. It bounds time and memory."""
_AROUND_RUNS = ("style", "p.shd", "p.shd+", "p.spacing/line", "p.spacing/lineRule")
"""The properties of a paragraph that bear on how its runs show."""
_TOGGLES = ("b", "i", "caps", "smallCaps", "strike", "vanish")
"""If a paragraph's style and a run's style both switch one of these on, it is off."""
_PARTS_OF_STYLES = {
    *("name", "aliases", "basedOn", "next", "link", "autoRedefine", "hidden", "uiPriority", "semiHidden"),
    *("unhideWhenUsed", "qFormat", "locked", "personal", "personalCompose", "personalReply", "rsid"),
    *("pPr", "rPr", "tblPr", "trPr", "tcPr", "tblStylePr"),
}
_TABLE_LOOK = {"firstRow": 0x20, "lastRow": 0x40, "firstColumn": 0x80, "lastColumn": 0x100, "noHBand": 0x200}
_TABLE_LOOK["noVBand"] = 0x400
_REGION = re.compile(r"wholeTable|band[12](?:Vert|Horz)|(?:first|last)(?:Row|Col)|[ns][we]Cell")
_NOTHING: Properties = {}


class Styles:
    """Equal properties are returned as one dictionary, so that what follows from them is worked out once."""

    def __init__(self, root: Element, name: str = "The Word file") -> None:
        self._name, self._size = name, 0
        self._styles = {style.get("styleId"): style for style in root.iterfind("style")}
        self._defaults = own_properties(root.find("docDefaults/rPrDefault"))
        self._defaults |= own_properties(root.find("docDefaults/pPrDefault"))
        self._usual = {style.get("type"): key for key, style in self._styles.items() if is_on(style.get("default"))}
        self._resolved: dict[tuple[str | None, str], Properties] = {}
        self._known: dict[tuple[object, ...], Properties] = {}
        self._cells: dict[Element, Properties] = {}
        self._inherited: dict[int, Properties] = {}
        """By the identity of a paragraph's properties, those that its runs have from it."""

    def _keep(self, known: tuple[object, ...], properties: Properties) -> Properties:
        self._size += len(properties)
        if self._size > _MOST_PROPERTIES:
            raise InputError(
                f"{self._name} has too many different formats; the limit is {_MOST_PROPERTIES:,} properties over all "
                f"of them. Clear its direct formatting, or compare it in parts."
            )
        return self._known.setdefault(known, properties)

    def of_paragraph(self, paragraph: Element) -> Properties:
        """Returns the paragraph's properties, plus its style's id as "style" and lower-case name as "name"."""
        holder = next(paragraph.iterancestors("tc", "txbxContent"), None)
        of_cell = self.of_cell(holder) if holder is not None and holder.tag == "tc" else _NOTHING
        group = next(paragraph.iterchildren("pPr"), None)
        known = "p", id(of_cell), signature(group)
        if known not in self._known:
            own = properties_in(group)
            key = own.get("p.pStyle") or self._usual.get("paragraph") or ""
            name = (value_of(self._styles.get(key), "name") or key).lower()
            of_style = self.of_style(key if key in self._styles else self._usual.get("paragraph"), "paragraph")
            if self._styles and key not in self._styles and "p.pStyle" in own and "p.numPr/numId" in own:
                # LibreOffice then shows no label.
                own["?p.pStyle"] = f"{key}, which is not defined"
            found = self._keep(known, self._defaults | of_cell | of_style | own | {"style": key, "name": name})
            of_runs = {key: value for key, value in found.items() if is_of_run(key) or key in _AROUND_RUNS}
            self._inherited[id(found)] = self._keep(tuple(of_runs.items()), of_runs)
        return self._known[known]

    def of_run(self, run: Element, paragraph: Properties) -> Properties:
        """``run`` may also be a ``pPr``, for the paragraph's mark. ``paragraph`` must come from this object."""
        group = next(run.iterchildren("rPr"), None)
        paragraph = self._inherited.get(id(paragraph), paragraph)
        known = "r", id(paragraph), signature(group)
        if known not in self._known:
            own = properties_in(group)
            of_style = self.of_style(own.get("rStyle") or self._usual.get("character"), "character")
            of_paragraph = self.of_style(paragraph.get("style"), "paragraph")
            toggled = {key: "off" for key in _TOGGLES if is_on(of_style.get(key)) and is_on(of_paragraph.get(key))}
            if "rStyle" in own:
                own["rStyle"] = (value_of(self._styles.get(own["rStyle"]), "name") or own["rStyle"]).lower()
            self._keep(known, paragraph | of_style | toggled | own)
        return self._known[known]

    def of_style(self, key: str | None, kind: str = "", region: str = "") -> Properties:
        """A style of another ``kind`` has no effect. ``region`` is a part of a table, such as "firstRow"."""
        style = self._styles.get(key)
        if style is None or (kind and style.get("type", kind) != kind):
            return _NOTHING
        if (key, region) not in self._resolved:
            found: Properties = {}
            for _ in range(_LONGEST_CHAIN):
                found = _of_one_style(style, region) | found
                style = self._styles.get(value_of(style, "basedOn") or "")
                if style is None:
                    break
            else:
                found["?style"] = "based on itself, or on too many others"
            self._resolved[key, region] = found
        return self._resolved[key, region]

    def of_cell(self, cell: Element) -> Properties:
        """Those of the cell, its row and its table, and those that the table's style gives to its text."""
        if cell not in self._cells:
            table = next(cell.iterancestors("tbl"), None)
            if table is not None and table not in self._cells:
                self._cells[table] = own_properties(table)
                self._resolve_cells(table, self._cells[table])
        return self._cells.get(cell, _NOTHING)

    def _resolve_cells(self, table: Element, direct: Properties) -> None:
        key = direct.get("tbl.tblStyle") or self._usual.get("table")
        of_style = self.of_style(key, "table")
        rows = cells_of(table)
        of_table = signature(table.find("tblPr"))
        for row, cells in rows:
            of_row = tuple(signature(group) for group in row.iterchildren("tblPrEx", "trPr"))
            for cell in cells:
                regions = _regions(of_style | direct, cell, len(rows), is_last_in_row=cell is cells[-1])
                known = "tc", of_table, of_row, regions, signature(cell.element.find("tcPr"))
                if known not in self._known:
                    found = dict(of_style)
                    for region in regions:
                        found |= self.of_style(key, "table", region)
                    self._keep(known, found | direct | own_properties(row) | own_properties(cell.element))
                self._cells[cell.element] = self._known[known]


def _of_one_style(style: Element, region: str) -> Properties:
    found: Properties = {}
    if region:
        for holder in style.iterfind("tblStylePr"):
            if holder.get("type") == region:
                found |= own_properties(holder)
        return found
    unknown = {f"?style/{child.tag}": "" for child in style.iterchildren("*") if child.tag not in _PARTS_OF_STYLES}
    for holder in style.iterfind("tblStylePr"):
        if not _REGION.fullmatch(holder.get("type", "")):
            unknown["?style/tblStylePr"] = described(holder)
    if "type" not in style.attrib:
        unknown["?style"] = "of no kind"
    return own_properties(style) | unknown


def _regions(table: Properties, cell: Cell, rows: int, *, is_last_in_row: bool) -> tuple[str, ...]:
    """The parts of the table's style that apply to the cell. A later one overrides an earlier one."""
    flags = attributes_of(table, "tbl.tblLook")
    try:
        bits = int(table.get("tbl.tblLook", "04A0"), 16)
    except ValueError:
        bits = 0
    has = {name: is_on(flags[name]) if name in flags else bool(bits & bit) for name, bit in _TABLE_LOOK.items()}
    top, bottom = has["firstRow"] and cell.row == 1, has["lastRow"] and cell.row == rows
    left, right = has["firstColumn"] and cell.column == 1, has["lastColumn"] and is_last_in_row
    row_band = (cell.row - 1 - has["firstRow"]) // (whole_number(table.get("tbl.tblStyleRowBandSize"), 1) or 1)
    column_band = (cell.column - 1 - has["firstColumn"]) // (whole_number(table.get("tbl.tblStyleColBandSize"), 1) or 1)
    applies = {
        "wholeTable": True,
        f"band{column_band % 2 + 1}Vert": not (has["noVBand"] or left or right),
        f"band{row_band % 2 + 1}Horz": not (has["noHBand"] or top or bottom),
        "firstCol": left,
        "lastCol": right,
        "firstRow": top,
        "lastRow": bottom,
        "nwCell": top and left,
        "neCell": top and right,
        "swCell": bottom and left,
        "seCell": bottom and right,
    }
    return tuple(region for region, is_applied in applies.items() if is_applied)
