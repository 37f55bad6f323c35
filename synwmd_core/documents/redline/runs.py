"""The few operations on WordprocessingML that a redline needs."""

import re
from collections.abc import Container, Iterator
from copy import deepcopy
from itertools import count

from docx.oxml import OxmlElement
from docx.oxml.ns import qn

from synwmd_core.documents.readers.archive import Element
from synwmd_core.documents.readers.word.drawings import DRAWINGS
from synwmd_core.documents.redline.paragraphs import RunText

_PIECE = re.compile(r"\S++(?: \S++)*+|\s++")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_SPACE = qn("xml:space")
_BREAKS = {"\n": "br", "\t": "tab"}
_SHOWN_IN_RUNS = ("t", "sym", "tab", "ptab", "br", "cr", "noBreakHyphen", "footnoteReference", "endnoteReference")
SHOWN = frozenset({*(qn(f"w:{name}") for name in (*_SHOWN_IN_RUNS, *DRAWINGS)), qn("m:t")})
"""The children of runs that put something on the page."""


def make(tag: str, *children: Element, **attributes: object) -> Element:
    """A new ``w:`` element. Children that are None are left out."""
    element = OxmlElement(f"w:{tag}", {qn(f"w:{name}"): str(value) for name, value in attributes.items()})
    element.extend(child for child in children if child is not None)
    return element


def xml_text(text: str) -> str:
    return _NOT_IN_XML.sub("\ufffd", text)


def properties(element: Element, tag: str) -> Element:
    """A copy of the element's properties, such as its "rPr". None if it has none."""
    return deepcopy(child_of(element, tag))


def content_start(element: Element, properties_tag: str) -> int:
    """The first place among its children at which anything may be put: Word wants the properties first."""
    return 0 if element.find(qn(f"w:{properties_tag}")) is None else 1


def ancestor(element: Element, tag: str) -> Element:
    return next(element.iterancestors(qn(f"w:{tag}")), None)


def elements(root: Element, *tags: str) -> list[Element]:
    """As a list, so that the tree can be changed on the way."""
    return list(root.iter(*(qn(f"w:{tag}") for tag in tags)))


def remove(element: Element) -> None:
    if (parent := element.getparent()) is not None:
        parent.remove(element)


def unwrap(element: Element) -> None:
    """Its children take its place."""
    for child in list(element):
        element.addprevious(child)
    remove(element)


def is_shown(element: Element) -> bool:
    """Whether it puts something on the page, which a tab stop or an empty text does not."""
    if element.tag == qn("w:t"):
        return bool(element.text)
    return element.tag in SHOWN and element.getparent().tag != qn("w:tabs")


def shows_anything(element: Element) -> bool:
    """A field that is still there draws something, such as a tick box."""
    fields = qn("w:fldChar"), qn("w:fldSimple")
    return any(is_shown(inner) or inner.tag in fields for inner in element.iterdescendants())


def write(run: Element, text: str, *, keeps_breaks: bool, start: int) -> list[RunText]:
    """Appends the text to the run. Returns where each part went, if the text stands at ``start`` in its document."""
    written = []
    for offset, part in _parts(text, keeps_breaks):
        child = make(_BREAKS[part]) if part in _BREAKS else text_element(part)
        run.append(child)
        written.append(RunText(start + offset, start + offset + len(part), child, offset=0))
    return written


def _parts(text: str, keeps_breaks: bool) -> Iterator[tuple[int, str]]:
    """Words, and the white space between them, each with its offset: that of its line break, if it has one."""
    for piece in _PIECE.finditer(text):
        if not piece[0].isspace():
            yield piece.start(), piece[0]
        elif keeps_breaks:
            yield from ((offset, space) for offset, space in enumerate(piece[0], piece.start()) if space != "\r")
        else:
            yield piece.start() + max(piece[0].find("\n"), 0), " "


def text_element(text: str, tag: str = "t") -> Element:
    element = make(tag)
    element.text = xml_text(text)
    element.set(_SPACE, "preserve")
    return element


def own_children(element: Element, *tags: str) -> Iterator[Element]:
    """Such as a table's rows, even if a content control wraps them."""
    for child in element:
        if name_of(child) in tags:
            yield child
        elif name_of(child) in ("sdt", "sdtContent"):
            yield from own_children(child, *tags)


def name_of(element: Element) -> str:
    """Its tag without the namespace. Empty for None."""
    return "" if element is None else str(element.tag).rpartition("}")[2]


def child_of(element: Element, *path: str) -> Element:
    """None if there is none, or if the element is None."""
    return None if element is None else element.find("/".join(qn(f"w:{tag}") for tag in path))


def value_at(element: Element, *path: str) -> str | None:
    found = child_of(element, *path)
    return None if found is None else found.get(qn("w:val"))


def unused(prefix: str, taken: Container[str], start: int = 1) -> str:
    """The first name of a prefix and a number that is not taken."""
    return next(name for number in count(start) if (name := f"{prefix}{number}") not in taken)
