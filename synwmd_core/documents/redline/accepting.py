"""Accepts or rejects all tracked changes.

Those that a file came with are accepted: it was read as if they were, and rejecting ours must not undo them.
"""

from copy import deepcopy
from itertools import pairwise

from docx.oxml.ns import nsmap, qn

from synwmd_core.documents.readers.archive import Element
from synwmd_core.documents.redline.runs import (
    ancestor,
    content_start,
    elements,
    name_of,
    remove,
    shows_anything,
    unwrap,
)

_RANGES = [
    f"{kind}Range{end}"
    for kind in ("moveFrom", "moveTo", "customXmlMoveFrom", "customXmlMoveTo", "customXmlIns", "customXmlDel")
    for end in ("Start", "End")
]
_OPPOSITES = {"ins": "del", "del": "ins", "delText": "t", "delInstrText": "instrText"}
NOT_IN_CHANGES = ("rPr", "sectPr", "ins", "del", "headerReference", "footerReference")
"""The children of properties that a tracked change of those properties leaves as they are."""


def accept_changes(root: Element) -> None:
    _remove_deleted_sections(root)
    # Every element that holds former properties has a name such as rPrChange.
    former = [element for element in root.iter(f"{{{nsmap['w']}}}*") if element.tag.endswith("Change")]
    for element in (*former, *elements(root, *_RANGES, "cellIns", "cellMerge", "delText", "delInstrText")):
        remove(element)
    for mark in elements(root, "cellDel"):
        _remove_cell(ancestor(mark, "tc"))
    joined = []
    for element in elements(root, "del", "moveFrom"):
        parent = element.getparent()
        parent.remove(element)
        if parent.tag == qn("w:trPr"):
            remove_row(parent.getparent())
        elif parent.tag == qn("w:rPr") and parent.getparent().tag == qn("w:pPr"):
            joined.append(ancestor(parent, "p"))
    # A paragraph whose end is deleted runs on into the next.
    for paragraph in joined:
        following = next(paragraph.itersiblings(qn("w:p"), qn("w:tbl"), qn("w:sdt")), None)
        if following is not None and following.tag == qn("w:p"):
            first = content_start(following, "pPr")
            following[first:first] = paragraph[1:]
            remove(paragraph)
        elif not shows_anything(paragraph) and (
            following is not None or name_of(paragraph.getparent()) == "sdtContent"
        ):
            remove(paragraph)
    for element in elements(root, "ins", "moveTo"):
        unwrap(element)


def reject_changes(root: Element) -> None:
    """Only of the kinds that a redline writes."""
    for change in [element for element in root.iter(f"{{{nsmap['w']}}}*") if element.tag.endswith("Change")]:
        holder = change.getparent()
        kept = [child for child in holder if name_of(child) in NOT_IN_CHANGES]
        holder[:] = [*kept, *change[0]] if name_of(holder) == "sectPr" else [*change[0], *kept]
    opposites = {qn(f"w:{old}"): qn(f"w:{new}") for old, new in _OPPOSITES.items()}
    for element in list(root.iter(*opposites)):
        element.tag = opposites[element.tag]
    accept_changes(root)


def remove_row(row: Element) -> None:
    """With its table, if it was the last."""
    table = ancestor(row, "tbl")
    remove(row)
    if table is not None and not elements(table, "tr"):
        remove(table)


def _remove_cell(cell: Element) -> None:
    row = ancestor(cell, "tr")
    remove(cell)
    if row is not None and not elements(row, "tc"):
        remove_row(row)


def _remove_deleted_sections(root: Element) -> None:
    """The next section keeps the headers and footers that it had from the deleted one."""
    sections = [section for section in elements(root, "sectPr") if section.getparent().tag != qn("w:sectPrChange")]
    for section, following in pairwise(sections):
        mark = section.getparent().find(qn("w:rPr"))
        if mark is None or not elements(mark, "del", "moveFrom"):
            continue
        own = {(child.tag, child.get(qn("w:type"))) for child in following}
        for reference in section.iterchildren(qn("w:headerReference"), qn("w:footerReference")):
            if (reference.tag, reference.get(qn("w:type"))) not in own:
                following.insert(0, deepcopy(reference))
        remove(section)
