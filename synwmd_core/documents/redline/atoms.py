"""A paragraph as a row of atoms, which are kept, inserted or deleted whole: characters, pictures, marks of notes."""

import hashlib
import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field

from docx.oxml.ns import nsmap, qn

from synwmd_core.documents.readers.archive import Element
from synwmd_core.documents.readers.word.drawings import DRAWINGS
from synwmd_core.documents.readers.word.fields import Field, link_address
from synwmd_core.documents.redline.package import WordFile
from synwmd_core.documents.redline.parts import DocxPart
from synwmd_core.documents.redline.properties import value_of
from synwmd_core.documents.redline.runs import elements, make, name_of, properties, text_element, unwrap

PICTURES = (*DRAWINGS, "AlternateContent")
EQUATIONS = ("oMath", "oMathPara")
NOTE_MARKS = ("footnoteReference", "endnoteReference")
OWN_MARKS = ("footnoteRef", "endnoteRef")
"""A note's number before its own text."""
PAGE_FIELDS = ("PAGE", "NUMPAGES", "SECTIONPAGES", "PAGEREF")
_CHARACTERS = {"tab": "\t", "cr": "\v"}
_OTHERS = ("sym", "br", "ptab", "noBreakHyphen", "softHyphen", "ruby", "pgNum", *OWN_MARKS)
_WRAPPERS = ("sdt", "sdtContent", "dir", "bdo", "hyperlink", "AlternateContent", "Choice")
_BOOKMARK = re.compile(r"\b_(?:Ref|Toc|Hlk)\d+|__RefHeading\w+|\\\*\s*\w+")
"""With the switches that programs add to an instruction as they save it."""
_IDENTITIES = ("id", "name", "anchorId", "editId", "spid", "relativeHeight", "ShapeID", "ObjectID")
"""Attributes of a drawing that change when its file is saved."""


@dataclass(eq=False, slots=True)
class Atom:
    key: Hashable
    """The character, or something else that is equal for equal things."""
    elements: list[Element]
    """Runs with one child each, or an equation. The characters of a run share it. The two ends of a link have none."""
    at: int | None = None
    """Its offset in the outline's text."""
    whole: "Whole | None" = None
    partner: "Atom | None" = None
    """Of an atom of B's that is kept, the one of A's."""
    is_inserted: bool = False

    @property
    def is_text(self) -> bool:
        return isinstance(self.key, str) and name_of(self.child) == "t"

    @property
    def child(self) -> Element:
        """What its last run holds. None if it has no element."""
        if not self.elements:
            return None
        return self.elements[-1][-1] if self.elements[-1].tag == qn("w:r") else self.elements[-1]


@dataclass(eq=False)
class Whole:
    """A field or a link. Word tracks its code only together with all its text."""

    field: Field = field(default_factory=Field)
    link: Element = None
    """Its ``w:hyperlink``, if it is one."""
    address: str = ""


def atoms_of(paragraph: Element, file: WordFile, part: DocxPart) -> list[Atom]:
    """The paragraph's runs are split on the way. What has no atom is never tracked, as with a comment's mark."""
    for simple in elements(paragraph, "fldSimple"):
        _as_complex_field(simple)
    reader = _Reader(file, part)
    reader.read(paragraph)
    return reader.finished()


def field_runs(instruction: str) -> tuple[list[Element], list[Element]]:
    """Those before a field's result, and those after it."""
    begin, separate, end = (make("r", make("fldChar", fldCharType=kind)) for kind in ("begin", "separate", "end"))
    return [begin, make("r", text_element(instruction, "instrText")), separate], [end]


def _as_complex_field(simple: Element) -> None:
    """No tracked change can hold a ``w:fldSimple``."""
    before, after = field_runs(simple.get(qn("w:instr"), ""))
    simple[:] = [*before, *simple, *after]
    unwrap(simple)


def _split(run: Element) -> list[Element]:
    """Into runs with one child each."""
    children = [child for child in run if child.tag != qn("w:rPr")]
    runs = [run] if children else []
    run.extend(children[:1])
    for child in children[1:]:
        runs.append(make("r", properties(run, "rPr"), child))
        runs[-2].addnext(runs[-1])
    return runs


class _Reader:
    def __init__(self, file: WordFile, part: DocxPart) -> None:
        self._file, self._part = file, part
        self._atoms: list[Atom] = []
        self._begun: list[tuple[int, Whole]] = []
        """For each field that has not ended, the place of its first atom."""
        self._in_code: list[bool] = []

    def read(self, holder: Element) -> None:
        for child in list(holder):
            name = name_of(child)
            if name == "r":
                for run in _split(child):
                    self._run(run)
            elif name in EQUATIONS:
                self._atoms.append(Atom(("equation", _digest(child, self._part)), [child]))
            elif name == "hyperlink" and (relation := self._part.rels.get(child.get(qn("r:id")))):
                whole = Whole(link=child, address=link_address(relation.target_ref, child.get(qn("w:anchor"))))
                first = len(self._atoms)
                self._atoms.append(Atom(None, []))
                self.read(child)
                self._close(first, whole, [])
            elif name in _WRAPPERS:
                self.read(child)

    def _run(self, run: Element) -> None:
        child = run[-1]
        name, kind = name_of(child), child.get(qn("w:fldCharType"))
        is_in_code = any(self._in_code)
        if kind == "begin":
            self._begun.append((len(self._atoms), Whole()))
            self._in_code.append(True)
            self._atoms.append(Atom(None, [run]))
        elif kind == "end" and self._begun:
            self._in_code.pop()
            self._close(*self._begun.pop(), [run])
        elif is_in_code:
            if name == "instrText":
                self._begun[-1][1].field.instruction += child.text or ""
            if kind == "separate":
                self._in_code[-1] = False
            self._atoms[-1].elements.append(run)
        elif name == "t":
            self._characters(run)
        elif (key := self._key(child)) is not None:
            run_texts = self._file.run_texts.get(child)
            self._atoms.append(Atom(key, [run], at=run_texts[0].start if run_texts else None))

    def _characters(self, run: Element) -> None:
        atoms = [Atom(character, [run]) for character in run[-1].text or ""]
        for start, end, _, offset in self._file.run_texts.get(run[-1], ()):
            for at, atom in zip(range(start, end), atoms[offset:], strict=False):
                atom.at = at
        self._atoms += atoms

    def _key(self, child: Element) -> Hashable:
        name = name_of(child)
        if name == "br" and not child.attrib:
            name = "cr"
        if name in _CHARACTERS:
            return _CHARACTERS[name]
        if name in NOTE_MARKS:
            return name, child.get(qn("w:customMarkFollows"))
        if name in PICTURES:
            return "picture", _digest(child, self._part)
        if name in _OTHERS:
            return name, value_of(child), "".join(text.text or "" for text in child.iter(qn("w:t")))
        return None

    def _close(self, first: int, whole: Whole, last_runs: list[Element]) -> None:
        whole.address = whole.address or whole.field.address
        opening = self._atoms[first]
        forms = [value_of(form) for run in opening.elements for form in elements(run, "checkBox", "ddList")]
        code = whole.address or " ".join(_BOOKMARK.sub("", whole.field.instruction).split())
        opening.key = "start", code, *forms
        if whole.field.name in PAGE_FIELDS:
            # Its result is only that of the page on which it was last drawn.
            opening.elements += dict.fromkeys(run for atom in self._atoms[first + 1 :] for run in atom.elements)
            del self._atoms[first + 1 :]
        self._atoms.append(Atom(("end", code), last_runs))
        for atom in self._atoms[first:]:
            atom.whole = whole

    def finished(self) -> list[Atom]:
        """A field that runs on over several paragraphs, as a table of contents does, keeps its code untracked."""
        return [atom for atom in self._atoms if atom.key is not None]


def outside_text_boxes(element: Element) -> Iterator[Element]:
    """The element and those in it, down to each ``w:txbxContent``. Of two versions of a drawing, only the first."""
    yield element
    if element.tag != qn("w:txbxContent"):
        for child in element.iterchildren("*"):
            if name_of(child) != "Fallback":
                yield from outside_text_boxes(child)


def text_boxes(picture: Element) -> list[Element]:
    return [element for element in outside_text_boxes(picture) if element.tag == qn("w:txbxContent")]


def _digest(drawn: Element, part: DocxPart) -> str:
    """Of an equation or a drawing, without the text of its text boxes."""
    digest = hashlib.sha256()
    for element in outside_text_boxes(drawn):
        digest.update(f"<{element.tag}>{(element.text or '').strip() if len(element) == 0 else ''}".encode())
        for key, own in sorted(element.items()):
            if key.startswith(f"{{{nsmap['r']}}}") and (relation := part.rels.get(own)):
                digest.update(relation.target_ref.encode() if relation.is_external else relation.target_part.blob)
            elif key.rpartition("}")[2] not in _IDENTITIES:
                digest.update(f"{key}={own}".encode())
    return digest.hexdigest()
