"""The few operations on WordprocessingML that a redline needs."""

import re
from collections.abc import Iterator
from copy import deepcopy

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
    return None if element is None else deepcopy(element.find(qn(f"w:{tag}")))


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


def write(run: Element, text: str, *, keeps_breaks: bool, start: int = 0, tag: str = "t") -> list[RunText]:
    """Appends the text to the run. Returns where each part went, if the text stands at ``start`` in its document."""
    written = []
    for offset, part in _parts(text, keeps_breaks):
        if part in _BREAKS:
            child = make(_BREAKS[part])
        else:
            child = make(tag)
            child.text = xml_text(part)
            child.set(_SPACE, "preserve")
        run.append(child)
        written.append(RunText(start + offset, start + offset + len(part), child, offset=0))
    return written


def _parts(text: str, keeps_breaks: bool) -> Iterator[tuple[int, str]]:
    """Words, and the white space between them, each with its offset."""
    for piece in _PIECE.finditer(text):
        if not piece[0].isspace():
            yield piece.start(), piece[0]
        elif keeps_breaks:
            yield from ((offset, space) for offset, space in enumerate(piece[0], piece.start()) if space != "\r")
        else:
            yield piece.start(), " "


def cut(child: Element, length: int | None = None) -> Element:
    """End the child's run after ``length`` of its characters, or all. Returns the run of the rest, if there is any.

    The child keeps what stands before the cut, so work from right to left.
    """
    run, rest = child.getparent(), list(child.itersiblings())
    if length is not None and child.tag == qn("w:t") and child.text[length:]:
        tail = make("t")
        rest.insert(0, tail)
        child.text, tail.text = child.text[:length], child.text[length:]
        for element in (child, tail):
            element.set(_SPACE, "preserve")
    if not rest:
        return None
    following = make("r", properties(run, "rPr"), *rest)
    run.addnext(following)
    return following


def isolated(run_text: RunText, start: int, end: int) -> Element:
    """Cuts the run so that these characters of the document have one to themselves, and returns that."""
    child = run_text.child
    first = run_text.offset + start - run_text.start
    cut(child, run_text.offset + end - run_text.start)
    if child.tag == qn("w:t") and first:
        return cut(child, first)
    before = child.getprevious()
    if before is not None and before.tag != qn("w:rPr"):
        cut(before)
    return child.getparent()
