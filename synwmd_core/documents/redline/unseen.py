"""Takes out of the body, a header, the notes or the comments whatever their reader cannot see."""

import re
from collections.abc import Collection, Container, Sequence

from docx.oxml.ns import qn
from lxml import etree

from synwmd_core.documents.readers.archive import Element
from synwmd_core.documents.redline.accepting import accept_changes, remove_row
from synwmd_core.documents.redline.fields import unlink_fields
from synwmd_core.documents.redline.runs import elements, remove, shows_anything, unwrap

_OF_HIDDEN_RUNS = [qn(f"w:{name}") for name in ("rPr", "fldChar", "instrText")]
"""What a hidden run keeps until its field is judged whole."""
_OF_CONTROLS = {
    *("rPr", "id", "alias", "showingPlcHdr", "appearance", "color"),
    *("text", "richText", "date", "dropDownList", "comboBox", "checkbox", "picture", "docPartObj"),
}
"""A content control's look and kind. Not its binding to data, which would also put that data over our changes."""
_UNSHOWN = ("permStart", "permEnd", "control", "printerSettings", "smartTagPr", "customXmlPr")
_TEXTS = {qn("w:t"), qn("w:instrText"), qn("m:t")}
_SECOND_COPY_OF_SHAPE = "{urn:schemas-microsoft-com:office:office}gfxdata"
_NAME = re.compile(r"\w+")


def remove_unseen(root: Element, hidden: Collection[Element], read: Container[Element]) -> None:
    """``hidden`` is what the reader found to be so, and ``read`` has the children of runs whose text was compared."""
    accept_changes(root)
    for element in hidden:
        if element.tag == qn("w:r"):
            element[:] = [child for child in element if child.tag in _OF_HIDDEN_RUNS]
        else:
            remove(element)
    unlink_fields(root, hidden, read)
    for row in elements(root, "tr"):
        if row.find(f"{qn('w:trPr')}/{qn('w:hidden')}") is not None and not shows_anything(row):
            remove_row(row)
    for element in elements(root, *_UNSHOWN):
        remove(element)
    for element in elements(root, "smartTag", "customXml"):
        unwrap(element)
    for link in elements(root, "hyperlink"):
        if not shows_anything(link):
            unwrap(link)
    for control in elements(root, "sdt"):
        _bare_control(control)
    _remove_other_text(root)


def _bare_control(control: Element) -> None:
    content = control.find(qn("w:sdtContent"))
    if content is not None and shows_anything(content):
        for own in control.iterchildren(qn("w:sdtPr")):
            own[:] = [child for child in own if etree.QName(child).localname in _OF_CONTROLS]
    else:
        control[:] = [] if content is None else list(content)
        unwrap(control)


def _remove_other_text(root: Element) -> None:
    """Only a few elements show their text, so any other loses it, whichever program added it."""
    for element in root.iter("*"):
        element.attrib.pop(_SECOND_COPY_OF_SHAPE, None)
    for text in root.xpath(".//text()[normalize-space()]"):
        element = text.getparent()
        # A drawing's position and size are text too.
        is_of_drawing = "drawing" in (etree.QName(element).namespace or "").lower()
        if text.is_tail:
            element.tail = None
        elif element.tag not in _TEXTS and not is_of_drawing:
            # python-docx gives "text" another meaning on some elements.
            etree.ElementBase.text.__set__(element, None)


def remove_unused_bookmarks(roots: Sequence[Element]) -> None:
    """Their names outlast the text that they were made from."""
    instructions = []
    for root in roots:
        for element in elements(root, "instrText", "fldChar", "fldSimple", "hyperlink"):
            # An instruction may be split over runs at any letter.
            if element.tag == qn("w:instrText"):
                instructions.append(element.text or "")
            else:
                instructions.append(f" {element.get(qn('w:instr'), '')} {element.get(qn('w:anchor'), '')} ")
    named = set(_NAME.findall("".join(instructions).lower()))
    for root in roots:
        used = set()
        for start in elements(root, "bookmarkStart"):
            if named.issuperset(_NAME.findall(start.get(qn("w:name"), "").lower())):
                used.add(start.get(qn("w:id")))
        for mark in elements(root, "bookmarkStart", "bookmarkEnd"):
            if mark.get(qn("w:id")) not in used:
                remove(mark)
