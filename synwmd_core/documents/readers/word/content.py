"""The children of an element that are its content."""

from collections.abc import Iterator

from synwmd_core.documents.readers.archive import Element, is_office_namespace
from synwmd_core.documents.readers.word.drawings import DRAWINGS
from synwmd_core.documents.readers.word.package import has_any

DELETED = ("del", "moveFrom")
_PROPERTIES = {
    *(("p", "pPr"), ("r", "rPr"), ("tc", "tcPr"), ("tr", "trPr"), ("tr", "tblPrEx"), ("tbl", "tblPr")),
    *(("tbl", "tblGrid"), ("body", "sectPr"), ("sdt", "sdtPr"), ("sdt", "sdtEndPr"), ("ruby", "rubyPr")),
    *(("smartTag", "smartTagPr"), ("customXml", "customXmlPr"), ("document", "background")),
}
"""Each is the tag of an element, and that of a child which holds its properties."""


def children(element: Element) -> Iterator[Element]:
    """Yields the children except properties and deleted ones. Of content stored in two versions, it yields one.

    Properties that stand twice, or after some content, are out of place and are yielded.
    """
    holder = element.tag
    is_before_content, last = True, ""
    for child in element.iterchildren("*"):
        tag = child.tag
        if (holder, tag) in _PROPERTIES and tag != last and _is_in_place(child, is_before_content):
            last = tag
            continue
        is_before_content = False
        if tag == "AlternateContent":
            if (branch := shown_branch(child)) is not None:
                yield from children(branch)
        elif tag not in DELETED:
            yield child


def _is_in_place(properties: Element, is_before_content: bool) -> bool:
    if properties.tag == "sectPr":
        return all(other.tag in ("bookmarkStart", "bookmarkEnd") for other in properties.itersiblings("*"))
    return is_before_content or properties.tag.startswith("tbl")


def shown_branch(alternatives: Element) -> Element | None:
    """Of content stored in several versions, returns the first that Word understands and that has text or a drawing."""
    understood = filter(is_understood, alternatives.iterchildren("Choice", "Fallback"))
    return next((branch for branch in understood if has_any(branch, *DRAWINGS, "t", "m.t")), None)


def is_understood(branch: Element) -> bool:
    return all(is_office_namespace(branch.nsmap.get(prefix, "")) for prefix in branch.get("Requires", "").split())
