"""Writes what only A has into B's file, as deleted. Only what is named here is copied, so nothing unseen comes too."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import count, groupby
from typing import NamedTuple

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsmap, qn
from lxml import etree

from synwmd_core.documents.readers.archive import Element
from synwmd_core.documents.redline.accepting import NOT_IN_CHANGES
from synwmd_core.documents.redline.atoms import (
    EQUATIONS,
    NOTE_MARKS,
    PICTURES,
    Atom,
    Whole,
    atoms_of,
    field_runs,
    text_boxes,
)
from synwmd_core.documents.redline.looks import OwnLooks
from synwmd_core.documents.redline.marks import Marks, font_of_mark
from synwmd_core.documents.redline.package import WordFile
from synwmd_core.documents.redline.parts import SEPARATORS, DocxPart
from synwmd_core.documents.redline.properties import element_of, elements_of, value_of
from synwmd_core.documents.redline.runs import (
    child_of,
    elements,
    make,
    name_of,
    own_children,
    remove,
    text_element,
    unused,
    value_at,
)

NOT_COPIED = ("tblCaption", "tblDescription", "divId", "printerSettings", *NOT_IN_CHANGES)
"""Of the properties of tables, rows, cells and sections."""
_NAMES = ("name", "descr", "title", "alt", "href", "src")
"""Attributes of a drawing that no page shows. They often hold the name of a file."""
_REFERRING = ("REF", "PAGEREF", "NOTEREF")
_FIRST_DRAWING_ID = 1_000_000


class Story(NamedTuple):
    """The parts of the two files in which a flow of text stands, and to which its pictures and links belong."""

    a: DocxPart
    b: DocxPart


class Deleted:
    def __init__(self, a: WordFile, b: WordFile, looks: OwnLooks, marks: Marks) -> None:
        self._a, self._b, self._looks, self._marks = a, b, looks, marks
        self.notes = a.parts.notes()
        starts = (start for root in b.stories().values() for start in elements(root, "bookmarkStart"))
        self._bookmarks = {start.get(qn("w:name")) for start in starts}
        self._drawing_ids = count(_FIRST_DRAWING_ID)
        self._images: dict[DocxPart, DocxPart] = {}
        self.places: dict[Element, Element] = {}
        """For each of A's paragraphs, where it stands in the redline."""
        self.sections: dict[Element, Element] = {}
        """For each section of the redline that A has, A's own ``w:sectPr``."""

    def blocks(self, holder: Element, story: Story) -> list[Element]:
        """All that a cell, a note or the like holds."""
        written = [self.block(block, story) for block in own_children(holder, "p", "tbl")]
        if not written or name_of(written[-1]) != "p":
            written.append(make("p"))
        for element in written:
            if name_of(element) == "p":
                self._marks.paragraph(element, "del")
        return written

    def block(self, old: Element, story: Story) -> Element:
        """A table, or a paragraph whose mark is not yet tracked."""
        if name_of(old) == "tbl":
            rows = [self.row(row, story) for row in own_children(old, "tr")]
            return make(
                "tbl", *(make(tag, *self.properties(child_of(old, tag))) for tag in ("tblPr", "tblGrid")), *rows
            )
        paragraph = make("p", self._form_of(old))
        font_of_mark(paragraph).extend(elements_of(self._looks.of_run(child_of(old, "pPr"), old), "rPr"))
        if (section := child_of(old, "pPr", "sectPr")) is not None:
            paragraph[0].append(make("sectPr", *self.properties(section)))
            self.sections[paragraph[0][-1]] = section
        paragraph.extend(self.text(self.atoms(old, None, story), old, story))
        self.places[old] = paragraph[-1]
        return paragraph

    def _form_of(self, old: Element) -> Element:
        """The properties of the copy of A's paragraph."""
        return make("pPr", *elements_of(self._looks.of_paragraph(old), "pPr"))

    def row(self, old: Element, story: Story) -> Element:
        row = make("tr", self._form(old, "tblPrEx"), self._form(old, "trPr"))
        row.extend(make("tc", self._form(cell, "tcPr"), *self.blocks(cell, story)) for cell in own_children(old, "tc"))
        self._marks.row(row, "del")
        return row

    def _form(self, old: Element, tag: str) -> Element:
        own = self.properties(child_of(old, tag))
        return make(tag, *own) if own else None

    def properties(self, form: Element) -> list[Element]:
        """The children of the properties of one of A's tables, rows, cells or sections, which may be None."""
        found = []
        for name, own in () if form is None else value_of(form).children:
            if name == "tblStyle":
                style = self._looks.style(own.get("val"))
                found += [make(name, val=style)] if style else []
            elif name not in NOT_COPIED:
                found.append(element_of(name, own))
        return found

    def atoms(self, old: Element, new: Element, story: Story) -> list[Atom]:
        """Those of A's paragraph, without its typed number if Word draws one in its place. ``new`` may be None."""
        atoms = atoms_of(old, self._a, story.a)
        if (paragraph := self._a.paragraph_of.get(old)) and not self._looks.keeps_label(old, new):
            return [atom for atom in atoms if atom.at is None or atom.at >= paragraph.block.start]
        return atoms

    def text(self, atoms: Sequence[Atom], old: Element, story: Story, beside: Element = None) -> list[Element]:
        """One ``w:del`` with these atoms of A's paragraph ``old``, or none if none of them can be copied."""
        deletion = self._marks.change("del")
        for _, group in groupby(atoms, key=lambda atom: atom.elements[0] if atom.is_text else atom):
            own = list(group)
            for run, child in self._children(own, story):
                if name_of(child) in EQUATIONS:
                    deletion.append(child)
                else:
                    font = list(elements_of(self._looks.of_run(run, old, beside), "rPr"))
                    deletion.append(make("r", make("rPr", *font) if font else None, child))
        if len(deletion) == 0:
            return []
        self._marks.locate(deletion, (atom.at for atom in atoms))
        return [deletion]

    def _children(self, atoms: Sequence[Atom], story: Story) -> Iterator[tuple[Element, Element]]:
        """Of a run's characters or of one other atom: A's run, and what its copy holds."""
        first = atoms[0]
        if first.is_text:
            yield first.elements[0], text_element("".join(str(atom.key) for atom in atoms), "delText")
            return
        runs = first.elements
        if first.whole and not runs:
            # No tracked change can hold a w:hyperlink, so it becomes a field, as it does in Word.
            before, after = field_runs(f' HYPERLINK "{first.whole.address.replace(chr(34), "%22")}" ')
            runs = before if isinstance(first.key, tuple) and first.key[0] == "start" else after
        for run in runs:
            child = run[-1] if name_of(run) == "r" else run
            if name_of(child) in ("fldChar", "instrText") and self._refers_to_nothing(first.whole):
                continue
            if (copy := self._copy(child, story)) is not None:
                yield run, copy

    def _refers_to_nothing(self, whole: Whole | None) -> bool:
        """Such a field would show an error once it is updated, so only its text comes back."""
        if whole is None or whole.field.name not in _REFERRING:
            return False
        return self._bookmarks.isdisjoint(whole.field.instruction.split())

    def _copy(self, child: Element, story: Story) -> Element:
        """None for what may not or cannot be copied."""
        name = name_of(child)
        if name in ("t", "instrText"):
            return text_element(child.text or "", "delText" if name == "t" else "delInstrText")
        if name in NOTE_MARKS:
            return self._note(child)
        if name in PICTURES:
            return self._picture(child, story)
        if name == "commentReference":
            return None
        copy = deepcopy(child)
        for unwanted in elements(
            copy, "rStyle", "bookmarkStart", "bookmarkEnd", "commentRangeStart", "commentRangeEnd"
        ):
            remove(unwanted)
        for choices in elements(copy, "ddList"):
            chosen = value_at(choices, "result") or value_at(choices, "default") or "0"
            choices[:] = [entry for place, entry in enumerate(elements(choices, "listEntry")) if str(place) == chosen]
        return copy

    def _note(self, reference: Element) -> Element:
        kind = name_of(reference).removesuffix("Reference")
        note = self.notes.pop((reference.tag, reference.get(qn("w:id"))), None)
        if note is None:
            return None
        lines = {own.get(qn("w:type")): child_of(own, "p") for own in note.getparent()[: len(SEPARATORS)]}
        forms = {line: self._form_of(old) for line, old in lines.items() if line in SEPARATORS and old is not None}
        self._b.parts.start_notes(kind, forms)
        story = Story(self._a.parts.needed(f"{kind}s"), self._b.parts.needed(f"{kind}s"))
        copy = deepcopy(reference)
        copy.set(qn("w:id"), str(self._b.parts.add_note(kind, self.blocks(note, story))))
        return copy

    def _picture(self, old: Element, story: Story) -> Element:
        """None if it holds more than it shows, as an embedded object, a chart or a cropped picture does."""
        # Unlike a deep copy, this keeps the namespaces that only a "Requires" names.
        copy = parse_xml(etree.tostring(old, with_tail=False))
        boxes = text_boxes(copy)
        for box in elements(copy, "txbxContent"):
            box.clear()
            box.append(make("p"))
        links = [(own, key) for own in copy.iter("*") for key in own.attrib if _is_relation(key)]
        relations = [story.a.rels.get(own.get(key)) for own, key in links]
        if _has_unseen_parts(copy) or not all(map(_is_own_image, relations)):
            return None
        for (own, key), relation in zip(links, relations, strict=True):
            own.set(key, story.b.relate_to(self._image(relation.target_part), RELATIONSHIP_TYPE.IMAGE))
        for element in copy.iter("*"):
            self._make_nameless(element)
        for box, in_a in zip(boxes, text_boxes(old), strict=True):
            box[:] = self.blocks(in_a, story)
        return copy

    def _make_nameless(self, element: Element) -> None:
        if name_of(element) in ("docPr", "cNvPr"):
            element.attrib.clear()
            element.attrib.update({"id": str(next(self._drawing_ids)), "name": ""})
        elif "vml" in element.tag:
            for key in [key for key in element.attrib if key.rpartition("}")[2] in _NAMES]:
                del element.attrib[key]

    def _image(self, old: DocxPart) -> DocxPart:
        if old not in self._images:
            package = self._b.parts.main.package
            taken = {part.partname.rpartition(".")[0] for part in package.iter_parts()}
            name = PackURI(f"{unused('/word/media/image', taken)}.{old.partname.ext}")
            self._images[old] = Part(name, old.content_type, old.blob, package)
        return self._images[old]


def _is_relation(attribute: str) -> bool:
    return attribute.startswith(f"{{{nsmap['r']}}}") or attribute.endswith("}relid")


def _is_own_image(relation: DocxPart) -> bool:
    return relation is not None and not relation.is_external and relation.reltype == RELATIONSHIP_TYPE.IMAGE


def _has_unseen_parts(picture: Element) -> bool:
    """Whether it is cropped, or a group with a hidden shape."""
    if any(shape.get("hidden") in ("1", "true") for shape in picture.iter("{*}cNvPr")):
        return True
    for element in picture.iter("{*}srcRect", "{*}imagedata"):
        crops = [own for key, own in element.items() if key in ("l", "t", "r", "b") or key.startswith("crop")]
        if any(own.strip("0f") for own in crops):
            return True
    return False
