"""Turns fields into the text that they show, since an instruction can hold anything and no page shows it."""

from collections.abc import Container
from dataclasses import dataclass, field

from docx.oxml.ns import qn

from synwmd_core.documents.readers.archive import Element
from synwmd_core.documents.readers.word.fields import Field
from synwmd_core.documents.redline.runs import SHOWN, is_shown, remove, shows_anything, unwrap

_NEEDED = {
    *("PAGE", "NUMPAGES", "SECTION", "SECTIONPAGES", "=", "DATE", "TIME"),
    *("TOC", "REF", "PAGEREF", "NOTEREF", "STYLEREF", "SEQ", "LISTNUM", "AUTONUM", "AUTONUMLGL", "AUTONUMOUT"),
    *("FORMTEXT", "FORMCHECKBOX", "FORMDROPDOWN", "EQ", "SYMBOL", "MACROBUTTON", "ADVANCE"),
}
"""Those that number, refer or draw, from nothing but what the document shows."""
_FORM_EXTRAS = [qn(f"w:{name}") for name in ("name", "entryMacro", "exitMacro", "helpText", "statusText")]


@dataclass
class _OpenField:
    """A field whose start has been read, and not yet its end."""

    instruction: str = ""
    code: list[Element] = field(default_factory=list)
    """Its marks, and all that stands before its result."""
    is_in_result: bool = False
    has_result: bool = False
    is_hidden: bool = True


def _stays(instruction: str, has_result: bool) -> bool:
    name = Field(instruction).name
    return name in _NEEDED or (name == "HYPERLINK" and has_result)


def unlink_fields(root: Element, hidden: Container[Element], read: Container[Element]) -> None:
    """``hidden`` has the hidden runs, and ``read`` those children of runs whose text was compared."""
    for simple in list(root.iter(qn("w:fldSimple"))):
        is_hidden = len(simple) > 0 and all(run in hidden for run in simple.iter(qn("w:r")))
        if is_hidden or not _stays(simple.get(qn("w:instr"), ""), shows_anything(simple)):
            unwrap(simple)
    unwanted: list[Element] = []
    opened: list[_OpenField] = []
    for child in root.iter(qn("w:fldChar"), qn("w:instrText"), *SHOWN):
        if child.tag in SHOWN and not is_shown(child):
            continue
        kind = child.get(qn("w:fldCharType"))
        if kind == "begin":
            opened.append(_OpenField())
        if not opened:
            if child.tag not in SHOWN:
                unwanted.append(child)
            continue
        _add(child, opened, is_hidden=child.getparent() in hidden)
        if kind == "separate":
            opened[-1].is_in_result = True
        elif kind == "end":
            ended = opened.pop()
            if ended.is_hidden or not _stays(ended.instruction, ended.has_result):
                unwanted += ended.code
    # A field that never ends is none.
    unwanted += [child for unended in opened for child in unended.code if child.tag not in SHOWN]
    for child in unwanted:
        if child not in read:
            remove(child)
    for form in list(root.iter(qn("w:ffData"))):
        for extra in (*form.iterchildren(*_FORM_EXTRAS), *form.findall(f"{qn('w:textInput')}/{qn('w:default')}")):
            remove(extra)


def _add(child: Element, opened: list[_OpenField], *, is_hidden: bool) -> None:
    """Notes a child of a run in each of the fields around it."""
    innermost = opened[-1]
    if child.tag == qn("w:instrText") and not innermost.is_in_result:
        innermost.instruction += child.text or ""
    for found in opened:
        found.is_hidden = found.is_hidden and is_hidden
        if not found.is_in_result or (found is innermost and child.tag not in SHOWN):
            found.code.append(child)
        elif child.tag in SHOWN:
            found.has_result = True
