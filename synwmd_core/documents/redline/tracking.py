"""Writes the way from A to B into B's Word file, as tracked changes.

It walks both files together: the body, its tables, and the notes and text boxes that it meets. ``old`` is an element of
A's file and ``new`` one of B's.
"""

from collections.abc import Hashable, Iterator, Sequence

from docx.oxml.ns import qn

from synwmd_core.documents.readers.archive import Element
from synwmd_core.documents.redline.alignment import Key, aligned
from synwmd_core.documents.redline.atoms import NOTE_MARKS, PICTURES, Atom, text_boxes
from synwmd_core.documents.redline.deleted import NOT_COPIED, Deleted, Story
from synwmd_core.documents.redline.endings import Ending, write_endings
from synwmd_core.documents.redline.inline import Inline
from synwmd_core.documents.redline.looks import BorrowedLooks, OwnLooks
from synwmd_core.documents.redline.margins import paired_margins
from synwmd_core.documents.redline.marks import Marks, form_of
from synwmd_core.documents.redline.package import WordFile
from synwmd_core.documents.redline.properties import value_of
from synwmd_core.documents.redline.runs import (
    child_of,
    elements,
    make,
    name_of,
    own_children,
    shows_anything,
    unwrap,
    value_at,
)

_VALUE_CONTROLS = ("text", "date", "dropDownList", "comboBox", "checkbox")


class Tracker:
    def __init__(self, a: WordFile, b: WordFile, author: str) -> None:
        self._a, self._b = a, b
        self._is_of_one_kind = a.is_original == b.is_original
        self._looks = OwnLooks(a, b) if self._is_of_one_kind else BorrowedLooks(a, b)
        self.marks = Marks(author)
        self._deleted = Deleted(a, b, self._looks, self.marks)
        self._inline = Inline(a, b, self._looks, self.marks, self._deleted)
        self._notes = b.parts.notes()
        self.places = self._deleted.places

    def track(self) -> None:
        a, b = self._a, self._b
        self._blocks(a.body, b.body, Story(a.parts.main, b.parts.main))
        if b.body.sectPr is None:
            b.body.append(make("sectPr"))
        self._section(a.body.sectPr, b.body.sectPr)
        for story in paired_margins(a, b, self._deleted.sections):
            self._blocks(None if story.a is None else a.parts.root(story.a), b.parts.root(story.b), story)
        b.parts.order_notes()
        for root in b.stories().values():
            _unwrap_edited_controls(root)

    def _blocks(self, holder_a: Element, holder_b: Element, story: Story) -> None:
        """Of a cell, a note or the like. ``holder_a`` is None if A lacks it."""
        if next(own_children(holder_b, "p"), None) is None and name_of(holder_b) != "body":
            holder_b.append(make("p"))
        a = [] if holder_a is None else self._compared_children(self._a, holder_a, "p", "tbl")
        b = self._compared_children(self._b, holder_b, "p", "tbl")
        written: dict[Element, Ending] = {}
        last = None
        for old, new in self._pairs(a, b):
            if new is None:
                block = Ending(self._deleted.block(old, story), "del")
                _put_after(last, block.element, holder_b)
            elif name_of(new) == "tbl":
                self._table(old, new, story)
                block = Ending(new, "ins" if old is None else None)
            else:
                block = self._paragraph(old, new, story)
            written[block.element] = block
            last = block.element
        blocks = [written.get(element) or Ending(element) for element in own_children(holder_b, "p", "tbl")]
        write_endings(
            blocks, self.marks, self._looks, comes_whole=holder_a is None and name_of(holder_b) not in ("hdr", "ftr")
        )

    def _compared_children(self, file: WordFile, holder: Element, *tags: str) -> list[Element]:
        """Between two formats, what has no text is left as it is: only Word has empty paragraphs and rows."""
        found = own_children(holder, *tags)
        return [own for own in found if self._is_of_one_kind or _text_of(file, own) or self._is_new_picture(own)]

    def _is_new_picture(self, element: Element) -> bool:
        has_picture = any(name_of(own) in (*PICTURES, "oMath") for own in element.iter("*"))
        return has_picture and not self._a.outline.unread

    def _pairs(self, a: Sequence[Element], b: Sequence[Element]) -> Iterator[tuple[Element, Element]]:
        keys_a = [Key(self._kind(old), _text_of(self._a, old)) for old in a]
        keys_b = [Key(self._kind(new), _text_of(self._b, new)) for new in b]
        # The last paragraph cannot come or go whole, and the last row can.
        for i, j in aligned(keys_a, keys_b, ends_together=bool(a) and name_of(a[-1]) == "p"):
            yield None if i is None else a[i], None if j is None else b[j]

    def _kind(self, element: Element) -> Hashable:
        """Word cannot track a new column or a merge of cells, so such a table or row is replaced whole."""
        name = name_of(element)
        if name == "tbl":
            return name, len(element.findall(f"{qn('w:tblGrid')}/{qn('w:gridCol')}"))
        if name == "p":
            return name, self._is_of_one_kind and child_of(element, "pPr", "sectPr") is not None
        cells = list(own_children(element, "tc"))
        merges = [child_of(cell, "tcPr", "vMerge") for cell in cells] if self._is_of_one_kind else []
        starts = (None if merge is None else merge.get(qn("w:val")) == "restart" for merge in merges)
        return *(value_at(cell, "tcPr", "gridSpan") or "1" for cell in cells), *starts

    def _table(self, old: Element, new: Element, story: Story) -> None:
        a = [] if old is None else self._compared_children(self._a, old, "tr")
        b = list(own_children(new, "tr")) if old is None else self._compared_children(self._b, new, "tr")
        if old is not None:
            self._form(child_of(old, "tblPr"), new, "tblPr")
            self._form(child_of(old, "tblGrid"), new, "tblGrid")
        last = None
        for old_row, row in self._pairs(a, b):
            if row is None:
                deleted = self._deleted.row(old_row, story)
                _put_after(last, deleted, new)
                last = deleted
            else:
                self._row(old_row, row, story)
                last = row

    def _row(self, old: Element, new: Element, story: Story) -> None:
        cells = list(own_children(new, "tc"))
        if old is None:
            self.marks.row(new, "ins")
        else:
            self._form(child_of(old, "trPr"), new, "trPr")
        for old_cell, cell in zip([None] * len(cells) if old is None else own_children(old, "tc"), cells, strict=True):
            if old_cell is not None:
                self._form(child_of(old_cell, "tcPr"), cell, "tcPr")
            self._blocks(old_cell, cell, story)

    def _form(self, old_form: Element, new: Element, tag: str) -> None:
        """Tracks a change of the properties of a table, a row or a cell."""
        former = self._former(old_form, child_of(new, tag))
        if former is not None and (tag != "tblGrid" or child_of(new, tag) is not None):
            self.marks.former(form_of(new, tag), former)

    def _section(self, old: Element, new: Element) -> None:
        self._deleted.sections[new] = old
        if (former := self._former(old, new)) is not None:
            self.marks.former(new, former)

    def _former(self, old_form: Element, form: Element) -> list[Element] | None:
        """None if they are the same, or if A has no look of its own."""
        if not (self._a.is_original and self._b.is_original):
            return None
        former = self._deleted.properties(old_form)
        own = [] if form is None else [child for child in value_of(form).children if child[0] not in NOT_COPIED]
        return None if own == [(name_of(child), value_of(child)) for child in former] else former

    def _paragraph(self, old: Element, new: Element, story: Story) -> Ending:
        self._looks.pass_by(new)
        for atom in self._inline.track(old, new, story):
            if not atom.is_text:
                self._inner_blocks(atom, story)
        if old is None:
            return Ending(new, "ins")
        self.places[old] = new
        if self._is_of_one_kind and (section := child_of(new, "pPr", "sectPr")) is not None:
            self._section(child_of(old, "pPr", "sectPr"), section)
        return Ending(new, former=self._looks.former_paragraph(old, new))

    def _inner_blocks(self, atom: Atom, story: Story) -> None:
        """Those of the note that the atom cites, or of its text boxes."""
        child, in_a = atom.child, atom.partner.child if atom.partner else None
        if name_of(child) in PICTURES:
            boxes = text_boxes(child)
            for old, new in zip([None] * len(boxes) if in_a is None else text_boxes(in_a), boxes, strict=True):
                self._blocks(old, new, story)
        elif name_of(child) in NOTE_MARKS:
            note = self._notes.pop((child.tag, child.get(qn("w:id"))), None)
            old = None if in_a is None else self._deleted.notes.pop((in_a.tag, in_a.get(qn("w:id"))), None)
            if note is not None:
                kind = f"{name_of(note)}s"
                self._blocks(
                    old, note, Story(None if old is None else self._a.parts.needed(kind), self._b.parts.needed(kind))
                )


def _text_of(file: WordFile, element: Element) -> str:
    """The words by which a paragraph, a row or a table is recognised."""
    words = []
    for own in element.iter(qn("w:p")) if name_of(element) != "p" else [element]:
        if paragraph := file.paragraph_of.get(own):
            words += file.outline.text[paragraph.block.start : paragraph.end].split()
        elif shows_anything(own):
            words += "".join(text.text or "" for text in own.iter(qn("w:t"), qn("m:t"))).split()
    return " ".join(words)


def _put_after(last: Element, new: Element, holder: Element) -> None:
    """At the holder's start if ``last`` is None. It stays out of a content control that ends with ``last``."""
    if last is None:
        first = next((child for child in holder if name_of(child) in ("p", "tbl", "tr", "sdt", "sectPr")), None)
        holder.insert(len(holder) if first is None else holder.index(first), new)
        return
    while name_of(last.getparent()) == "sdtContent" and last.getnext() is None:
        last = last.getparent().getparent()
    last.addnext(new)


def _unwrap_edited_controls(root: Element) -> None:
    """A control for a single value would show the deleted and the inserted text as one, and track neither."""
    for control in elements(root, "sdt"):
        is_for_value = any(name_of(own) in _VALUE_CONTROLS for own in control.iterfind(f"{qn('w:sdtPr')}/*"))
        if is_for_value and elements(control, "ins", "del"):
            control[:] = list(child_of(control, "sdtContent"))
            unwrap(control)
