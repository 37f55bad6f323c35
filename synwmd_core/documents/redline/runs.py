"""The few operations on WordprocessingML that a redline needs."""

import re
from copy import deepcopy

from docx.oxml import OxmlElement
from docx.oxml.ns import qn

from synwmd_core.documents.readers.word.drawings import DRAWINGS
from synwmd_core.documents.redline.lines import Element, Stretch

_PIECE = re.compile(r"\S++(?: \S++)*+|\s++")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_SPACE = qn("xml:space")
_SHOWN_IN_RUNS = ("t", "sym", "tab", "ptab", "br", "cr", "noBreakHyphen", "footnoteReference", "endnoteReference")
SHOWN = frozenset({*(qn(f"w:{name}") for name in (*_SHOWN_IN_RUNS, *DRAWINGS)), qn("m:t")})
"""The children of runs that put something on the page."""


def make(tag: str, *children: Element, **attributes: object) -> Element:
    element = OxmlElement(f"w:{tag}", {qn(f"w:{name}"): str(value) for name, value in attributes.items()})
    element.extend(child for child in children if child is not None)
    return element


def xml_text(text: str) -> str:
    return _NOT_IN_XML.sub("\ufffd", text)


def properties(element: Element, tag: str) -> Element:
    """A copy, or None."""
    return None if element is None else deepcopy(element.find(qn(f"w:{tag}")))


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
    return any(is_shown(x) or x.tag in (qn("w:fldChar"), qn("w:fldSimple")) for x in element.iterdescendants())


def write(run: Element, text: str, start: int = 0, keeps_breaks: bool = False, tag: str = "t") -> list[Stretch]:
    """Returns where each part went, if the text stands at ``start`` in its document."""
    stretches = []
    for piece in _PIECE.finditer(text):
        parts = [(piece.start(), piece[0])]
        if piece[0].isspace():
            parts = list(enumerate(piece[0], piece.start())) if keeps_breaks else [(piece.start(), " ")]
        for at, part in (entry for entry in parts if entry[1] != "\r"):
            run.append(child := make({"\n": "br", "\t": "tab"}.get(part, tag)))
            if part not in ("\n", "\t"):
                child.text = xml_text(part)
                child.set(_SPACE, "preserve")
            stretches.append(Stretch(start + at, start + at + len(part), child, 0))
    return stretches


def cut(child: Element, length: int | None = None) -> Element:
    """End the child's run after ``length`` of its characters, or all. Returns the run of the rest, if there is any.

    The child keeps what stands before the cut, so work from right to left.
    """
    run, rest = child.getparent(), list(child.itersiblings())
    if length is not None and child.tag == qn("w:t") and child.text[length:]:
        rest.insert(0, tail := make("t"))
        child.text, tail.text = child.text[:length], child.text[length:]
        for element in (child, tail):
            element.set(_SPACE, "preserve")
    if not rest:
        return None
    run.addnext(following := make("r", properties(run, "rPr"), *rest))
    return following


def isolated(stretch: Stretch, start: int, end: int) -> Element:
    """A run that holds these characters of the stretch, and nothing else."""
    child, first = stretch.child, stretch.offset + start - stretch.start
    cut(child, stretch.offset + end - stretch.start)
    if child.tag == qn("w:t") and first:
        return cut(child, first)
    if (before := child.getprevious()) is not None and before.tag != qn("w:rPr"):
        cut(before)
    return child.getparent()
