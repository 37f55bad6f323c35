"""Tracks the changes inside a paragraph: of its words, and of their look."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from docx.oxml.ns import qn

from synwmd_core.documents.readers.archive import Element
from synwmd_core.documents.redline.atoms import Atom, atoms_of
from synwmd_core.documents.redline.deleted import Deleted, Story
from synwmd_core.documents.redline.edits import Deletion, as_read, as_stored, compared
from synwmd_core.documents.redline.looks import OwnLooks
from synwmd_core.documents.redline.marks import Marks, font_of_mark, form_of
from synwmd_core.documents.redline.package import WordFile
from synwmd_core.documents.redline.properties import Properties, elements_of
from synwmd_core.documents.redline.runs import child_of, make, name_of, properties, remove, text_element


class Inline:
    def __init__(self, a: WordFile, b: WordFile, looks: OwnLooks, marks: Marks, deleted: Deleted) -> None:
        self._a, self._b, self._looks, self._marks, self._deleted = a, b, looks, marks, deleted

    def track(self, old: Element, new: Element, story: Story) -> list[Atom]:
        """From A's paragraph, or from None, to B's. Returns the atoms of B's."""
        atoms = atoms_of(new, self._b, story.b)
        if old is None:
            for atom in atoms:
                atom.is_inserted = True
            self._write(old, new, atoms, [], story)
            return atoms
        # The look of a mark shows in its number, and in the height of its line.
        former = self._looks.former_run(child_of(old, "pPr"), old, child_of(new, "pPr"))
        if former is not None:
            self._marks.former(font_of_mark(new), elements_of(former, "rPr"))
        self._write(old, new, atoms, self._compare(self._deleted.atoms(old, new, story), atoms, new), story)
        return atoms

    def _compare(self, a: Sequence[Atom], b: Sequence[Atom], new: Element) -> list[Deletion]:
        if self._a.is_original:
            return compared(as_stored(a), as_stored(b), exact_spaces=True)
        outline_a, outline_b = self._a.outline, self._b.outline
        paragraph = self._b.paragraph_of.get(new)
        units = as_read(a, outline_a, outline_b), as_read(b, outline_b, outline_a)
        return compared(*units, exact_spaces=paragraph is not None and paragraph.is_code)

    def _write(self, old: Element, new: Element, atoms: list[Atom], deletions: list[Deletion], story: Story) -> None:
        """Cuts the paragraph's runs wherever their atoms fare differently, and tracks each piece."""
        before: dict[Atom | None, list[Element]] = {}
        for deleted, following, beside in deletions:
            run = beside.elements[0] if beside else None
            before.setdefault(following, []).extend(self._deleted.text(deleted, old, story, run))
        for _, group in groupby(atoms, key=lambda atom: atom.elements[0] if atom.is_text else atom):
            pieces = self._pieces(old, list(group), before)
            if len(pieces) > 1:
                _cut(pieces)
            for piece in pieces:
                first = piece[0]
                start = first.whole.link if first.whole and not first.elements else first.elements[0]
                for deletion in before.get(first, ()):
                    start.addprevious(deletion)
                self._track_piece(old, piece)
        new.extend(before.get(None, ()))

    def _pieces(self, old: Element, atoms: list[Atom], before: dict[Atom | None, list[Element]]) -> list[list[Atom]]:
        pieces = [[atoms[0]]]
        for last, atom in pairwise(atoms):
            is_alike = last.is_inserted == atom.is_inserted and atom not in before
            if is_alike and last.partner and atom.partner and last.partner.elements != atom.partner.elements:
                is_alike = self._former_font(old, last) == self._former_font(old, atom)
            if is_alike:
                pieces[-1].append(atom)
            else:
                pieces.append([atom])
        return pieces

    def _former_font(self, old: Element, atom: Atom) -> Properties | None:
        runs = [own.elements[-1] for own in (atom.partner, atom) if own and own.elements]
        if len(runs) < 2 or name_of(atom.child) in ("fldChar", "oMath", "oMathPara"):
            return None
        return self._looks.former_run(runs[0], old, runs[1])

    def _track_piece(self, old: Element, piece: Sequence[Atom]) -> None:
        first = piece[0]
        if not first.is_inserted:
            if (former := self._former_font(old, first)) is not None:
                self._marks.former(form_of(first.elements[-1], "rPr"), elements_of(former, "rPr"))
            return
        for element in first.elements:
            insertion = element.getprevious()
            if insertion is None or insertion.tag != qn("w:ins"):
                insertion = self._marks.change("ins")
                element.addprevious(insertion)
            insertion.append(element)
            self._marks.locate(insertion, (atom.at for atom in piece))


def _cut(pieces: Sequence[Sequence[Atom]]) -> None:
    """Gives each piece of a run's characters a run of its own."""
    run = pieces[0][0].elements[0]
    for piece in pieces:
        own = make("r", properties(run, "rPr"), text_element("".join(str(atom.key) for atom in piece)))
        run.addprevious(own)
        for atom in piece:
            atom.elements = [own]
    remove(run)
