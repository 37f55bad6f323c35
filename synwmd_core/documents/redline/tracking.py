"""Writes the way from A to B into B's Word file, as tracked changes.

A ``Paragraph`` is the record of one, and an ``Element`` is XML of the file. Any element may be None where a docstring
says so. A paragraph's *mark* is its end, which Word tracks like a character.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import deepcopy
from datetime import UTC, datetime
from itertools import count

from docx.oxml.ns import qn

from synwmd_core.documents.readers.archive import Element
from synwmd_core.documents.readers.characters import in_font
from synwmd_core.documents.readers.outline import BULLET, Outline
from synwmd_core.documents.records import opening
from synwmd_core.documents.redline.comments import CommentText, Tracked
from synwmd_core.documents.redline.package import WordFile, cell_at, free_paragraph, new_row, new_table
from synwmd_core.documents.redline.paragraphs import Paragraph, ParagraphOrRow, aligned, paragraphs_and_rows
from synwmd_core.documents.redline.runs import ancestor, content_start, cut, isolated, make, properties, write
from synwmd_core.documents.word_diff import RAISED, replacements
from synwmd_core.text.tokens import Span

_NOTE_MARK = re.compile(f"[{RAISED}]+")
_NOTE_REFERENCES = qn("w:footnoteReference"), qn("w:endnoteReference")
_FIRST_ID = 1_000_000
"""Above those of the file's own bookmarks."""
_UNTRACKED = "It lies in a link's address, an equation, a form field or the like, which rejecting does not restore."


def _look(paragraph: Paragraph) -> tuple[object, ...]:
    """Equal for paragraphs that should be formatted alike."""
    block = paragraph.block
    return block.place.part, block.kind, block.level, bool(block.label), block.label == BULLET


class Tracker:
    def __init__(self, a: Outline, b: Outline, file: WordFile, author: str) -> None:
        self._a, self._b, self._file, self._author = a, b, file, author
        self._texts = a.text, b.text
        self._is_word_to_word = bool(a.anchors) and file.is_original
        self._ids = count(_FIRST_ID)
        self._date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        self._marks: dict[Element, str] = {}
        """The paragraphs that come or go whole, each with "ins" or "del"."""
        self._examples: dict[object, tuple[Paragraph, Element]] = {}
        """For each look, the nearest of B's paragraphs that has it, and the properties of its longest run."""
        self._columns: dict[int, int] = defaultdict(int)
        """How many each of A's tables has."""
        for block in a.blocks:
            self._columns[block.place.table] = max(self._columns[block.place.table], block.place.column)
        self._deleted_tables: dict[int, Element] = {}
        self.tracked: list[Tracked] = []
        self.untracked: list[CommentText] = []
        """A comment for each edit that Word cannot track."""

    def track(self, a: Sequence[Paragraph], b: Sequence[Paragraph]) -> None:
        parts: dict[str, tuple[list[Paragraph], list[Paragraph]]] = defaultdict(lambda: ([], []))
        for side, paragraphs in enumerate((a, b)):
            for paragraph in paragraphs:
                parts[paragraph.block.place.part][side].append(paragraph)
        for paragraph in reversed(b):
            self._take_as_example(paragraph)
        for old, new in parts.values():
            self._track_part(paragraphs_and_rows(old), paragraphs_and_rows(new))
        self._mark_paragraphs()

    def _take_as_example(self, paragraph: Paragraph) -> None:
        if paragraph.run_texts:
            longest = max(paragraph.run_texts, key=lambda run_text: run_text.end - run_text.start)
            self._examples[_look(paragraph)] = paragraph, properties(longest.child.getparent(), "rPr")

    def _track_part(self, a: Sequence[ParagraphOrRow], b: Sequence[ParagraphOrRow]) -> None:
        """The body, the headers, the footnotes or another such part."""
        pairs = list(self._pairs(a, b))
        # B's paragraphs and rows that are still to come, with the next one last.
        to_come = [_element(new) for _, new in reversed(pairs) if new and _element(new) is not None]
        last = None
        last_table = 0
        for old, new in pairs:
            if new:
                self._take_as_example(new[0])
                self._track_into(old, new)
                if _element(new) is not None:
                    last = to_come.pop()
            elif old:
                if last is None and not to_come:
                    # What a part held that B lacks, such as a footer, goes to the end.
                    last = self._paragraph_at_end()
                last = self._delete(old, last=last, following=to_come[-1] if to_come else None, last_table=last_table)
            if old:
                last_table = old[0].block.place.table

    def _pairs(
        self, a: Sequence[ParagraphOrRow], b: Sequence[ParagraphOrRow]
    ) -> Iterator[tuple[ParagraphOrRow | None, ParagraphOrRow | None]]:
        for old, new in aligned(self._texts, a, b):
            if old and new and new[0].block.place.table and not self._fits(old, _element(new)):
                # Word cannot track the removal of a column, so such a table is replaced whole.
                yield old, None
                yield None, new
            else:
                yield old, new

    def _track_into(self, old: ParagraphOrRow | None, new: ParagraphOrRow) -> None:
        if not old:
            self._insert(new)
        elif new[0].block.place.table and _element(new) is not None:
            self._edit_row(old, new)
        else:
            self._edit(old[0], new[0])

    def _paragraph_at_end(self) -> Element:
        body, element = self._file.body, make("p")
        body.insert(len(body) if body.sectPr is None else len(body) - 1, element)
        return element

    def _fits(self, old_row: ParagraphOrRow, element: Element) -> bool:
        """Whether the element, which may be None, is a row of a table with room for all the columns of A's."""
        if element is None or element.tag != qn("w:tr"):
            return False
        columns = ancestor(element, "tbl").findall(f"{qn('w:tblGrid')}/{qn('w:gridCol')}")
        return self._columns[old_row[0].block.place.table] <= max(len(columns), len(element.findall(qn("w:tc"))))

    def _change(self, kind: str, *children: Element) -> Element:
        return make(kind, *children, id=next(self._ids), author=self._author, date=self._date)

    def _deletion(self, span: Span, *, form: Element, is_code: bool) -> Element:
        """A ``w:del`` of this span of A. None if A's file shows none of it as text, as with a link's address."""
        text = self._a.text[slice(*span)]
        if self._is_word_to_word:
            text = "".join(letter for at, letter in enumerate(text, span[0]) if self._a.anchor_at(at) or letter == "\t")
        if not text:
            return None
        fonts = None if form is None else form.find(qn("w:rFonts"))
        if fonts is not None and any(in_font(text, font) != text for font in fonts.values()):
            # Beside a symbol of B's, A's "mg" would come back in Greek letters.
            form.remove(fonts)
        run = make("r", form)
        write(run, text, keeps_breaks=is_code or bool(self._a.anchors), tag="delText")
        deletion = self._change("del", run)
        self.tracked.append(Tracked(side=0, span=span, element=deletion))
        return deletion

    def _insertion(self, run: Element, span: Span) -> Element:
        """Wraps the run, which holds this span of B, in a ``w:ins``."""
        insertion = self._change("ins")
        run.addprevious(insertion)
        insertion.append(run)
        self.tracked.append(Tracked(side=1, span=span, element=insertion))
        return insertion

    def _start_of(self, old: Paragraph, like: Paragraph | None = None) -> int:
        """Where its text starts. A's number is text to delete, unless Word draws it on one side or the other."""
        if self._is_word_to_word:
            return old.label_start if old.is_label_typed else old.block.start
        is_drawn_in_b = like and like.has_drawn_label and self._file.is_original
        return old.block.start if is_drawn_in_b else old.label_start

    def _edit(self, old: Paragraph, new: Paragraph) -> None:
        start_a = self._start_of(old, like=new)
        start_b = new.label_start if new.is_label_typed else new.block.start
        found = replacements(self._a.text[start_a : old.end], self._b.text[start_b : new.end], exact_spaces=new.is_code)
        # From right to left, since a cut leaves the offsets before it as they are.
        for in_old, in_new in reversed(list(found)):
            a = start_a + in_old[0], start_a + in_old[1]
            b = start_b + in_new[0], start_b + in_new[1]
            first_insertion = None
            for run_text in reversed(new.run_texts):
                start, end = max(run_text.start, b[0]), min(run_text.end, b[1])
                if start < end:
                    first_insertion = self._insertion(isolated(run_text, start, end), (start, end))
            self._comment_if_untracked(a, b, new)
            if _NOTE_MARK.search(self._untracked_in_b(b)) and not _NOTE_MARK.search(self._a.text, *a):
                self._insert_note_marks(new, b)
            if new.run_texts:
                self._delete_at(a, new, offset=b[0], insertion=first_insertion)

    def _delete_at(self, span: Span, paragraph: Paragraph, *, offset: int, insertion: Element) -> None:
        """Puts a deletion before the insertion that takes its place or, if that is None, at this offset of B."""
        before = next((run_text for run_text in reversed(paragraph.run_texts) if run_text.start < offset), None)
        run = (before or paragraph.run_texts[0]).child.getparent() if insertion is None else insertion[0]
        deletion = self._deletion(span, form=properties(run, "rPr"), is_code=paragraph.is_code)
        if deletion is None:
            return
        if insertion is not None:
            insertion.addprevious(deletion)
        elif before:
            cut(before.child, before.offset + min(offset, before.end) - before.start)
            run.addnext(deletion)
        elif run.getparent().tag == qn("w:ins"):
            run.getparent().addprevious(deletion)
        else:
            run.addprevious(deletion)

    def _untracked_in_a(self, span: Span) -> str:
        return _outside_runs(self._a, span) if self._is_word_to_word else ""

    def _untracked_in_b(self, span: Span) -> str:
        return _outside_runs(self._b, span) if self._file.is_original else ""

    def _comment_if_untracked(self, a: Span, b: Span, paragraph: Paragraph) -> None:
        # Word numbers the notes itself, so their marks do not count.
        untracked = _NOTE_MARK.sub("", self._untracked_in_a(a) + self._untracked_in_b(b))
        if untracked or not paragraph.run_texts:
            texts = self._a.text[slice(*a)], self._b.text[slice(*b)]
            old, new = (opening(text) if text.strip() else "nothing" for text in texts)
            said = f"Not tracked: A has {old} where B has {new}. {_UNTRACKED}"
            self.untracked.append(CommentText((said,), b=(paragraph.block.start, paragraph.end)))

    def _insert_note_marks(self, paragraph: Paragraph, span: Span) -> None:
        """Tracks the new references to footnotes. Each is known by its place among those of its paragraph."""
        references = [] if paragraph.element is None else list(paragraph.element.iter(*_NOTE_REFERENCES))
        raised = _NOTE_MARK.finditer(self._b.text, paragraph.block.start, paragraph.end)
        marks = [mark for mark in raised if self._untracked_in_b(mark.span())]
        if len(references) != len(marks):
            return
        for reference, mark in zip(references, marks, strict=True):
            run = reference.getparent()
            if span[0] <= mark.start() < span[1] and run.find(qn("w:t")) is None:
                self._insertion(run, span)

    def _edit_row(self, old: ParagraphOrRow, new: ParagraphOrRow) -> None:
        row = _element(new)
        for column in sorted({paragraph.block.place.column for paragraph in (*old, *new)}):
            a = [[paragraph] for paragraph in old if paragraph.block.place.column == column]
            b = [[paragraph] for paragraph in new if paragraph.block.place.column == column]
            last = None
            for before, after in aligned(self._texts, a, b, pair_all=True):
                if before and after:
                    self._edit(before[0], after[0])
                elif after:
                    self._insert_paragraph(after[0])
                elif before and not b:
                    self._fill(cell_at(row, column), before[0])
                elif before:
                    last = self._deleted_in_cell(cell_at(row, column), last, before[0])
                if after and after[0].element is not None:
                    last = after[0].element

    def _deleted_in_cell(self, cell: Element, last: Element, old: Paragraph) -> Element:
        element = self._deleted_paragraph(old)
        if last is None:
            cell.insert(content_start(cell, "tcPr"), element)
        else:
            last.addnext(element)
        return element

    def _fill(self, cell: Element, old: Paragraph) -> None:
        """Puts deleted text in a cell where B has none."""
        deletion = self._deletion((self._start_of(old), old.end), form=None, is_code=False)
        if deletion is None:
            return
        children_before = len(cell)
        element = free_paragraph(cell)
        element.append(deletion)
        if len(cell) > children_before:
            self._marks[element] = "del"

    def _insert_paragraph(self, new: Paragraph) -> None:
        span = new.label_start, new.end
        if not new.run_texts:
            self._comment_if_untracked((0, 0), span, new)
        for element in dict.fromkeys(ancestor(run_text.child, "p") for run_text in new.run_texts):
            self._marks[element] = "ins"
            own_runs = [run for run in element.iter(qn("w:r"), qn("m:r")) if ancestor(run, "p") is element]
            for run in own_runs:
                if run.getparent().tag not in (qn("w:ins"), qn("w:del")):
                    self._insertion(run, span)

    def _insert(self, new: ParagraphOrRow) -> None:
        for paragraph in new:
            self._insert_paragraph(paragraph)
        element = _element(new)
        is_row = element is not None and element.tag == qn("w:tr")
        if is_row and all(ancestor(text, "ins") is not None for text in element.iter(qn("w:t"))):
            self._mark_row(element, "ins")

    def _mark_row(self, row: Element, kind: str) -> None:
        form = row.find(qn("w:trPr"))
        if form is None:
            form = make("trPr")
            row.insert(content_start(row, "tblPrEx"), form)
        form.append(self._change(kind))
        for element in row.iter(qn("w:p")):
            self._marks.pop(element, None)
            self._mark(element, kind)

    def _deleted_paragraph(self, old: Paragraph) -> Element:
        """It is formatted like the nearest of B's that has its look."""
        example, font = self._examples.get(_look(old), (None, None))
        form = properties(example.element, "pPr") if example else self._file.style_of(old)
        if form is not None:
            for unwanted in (*form.findall(qn("w:sectPr")), *form.findall(qn("w:rPr"))):
                form.remove(unwanted)
        deletion = self._deletion(
            (self._start_of(old, like=example), old.end), form=deepcopy(font), is_code=old.is_code
        )
        return self._marked_as_deleted(make("p", form, deletion))

    def _marked_as_deleted(self, paragraph: Element) -> Element:
        self._marks[paragraph] = "del"
        return paragraph

    def _delete(self, old: ParagraphOrRow, *, last: Element, following: Element, last_table: int) -> Element:
        """Puts it between two paragraphs or rows of B, of which one may be None. Returns the new ``last``."""
        number = old[0].block.place.table
        if not number:
            element = self._deleted_paragraph(old[0])
            _put_between(last, following, element)
            return element
        if number in self._deleted_tables:
            row = new_row(self._deleted_tables[number])
            self._deleted_tables[number].append(row)
        elif number == last_table and self._fits(old, last):
            row = _emptied(last)
            last.addnext(row)
            last = row
        elif self._fits(old, following):
            row = _emptied(following)
            following.addprevious(row)
            last = row
        else:
            table = self._deleted_tables[number] = new_table(self._columns[number])
            row = new_row(table)
            table.append(row)
            _put_between(last, following, table)
            # Word joins tables that no paragraph parts.
            before = table.getprevious()
            if before is not None and before.tag == qn("w:tbl"):
                table.addprevious(self._marked_as_deleted(make("p")))
            last = self._marked_as_deleted(make("p"))
            table.addnext(last)
        for paragraph in old:
            self._fill(cell_at(row, paragraph.block.place.column), paragraph)
        self._mark_row(row, "del")
        return last

    def _mark_paragraphs(self) -> None:
        for last in [element for element in self._marks if _has_fixed_mark(element)]:
            self._free_mark_of(last)
        for element, kind in self._marks.items():
            self._mark(element, kind)

    def _free_mark_of(self, last: Element) -> None:
        """Its mark cannot go, so it and the tracked paragraphs before it each take the mark of the one before.

        A mark carries its paragraph's form. Where those differ, an empty paragraph is put last instead.
        """
        marks = self._marks
        chain = [last]
        while chain[-1] in marks:
            before = chain[-1].getprevious()
            if before is None or before.tag != qn("w:p"):
                break
            chain.append(before)
        forms = {"" if element.pPr is None else str(element.pPr.xml) for element in chain}
        if chain[-1] in marks or len(forms) > 1:
            last.addnext(make("p"))
        else:
            kinds = [marks.pop(element) for element in chain[:-1]]
            marks.update(zip(chain[1:], kinds, strict=True))

    def _mark(self, paragraph: Element, kind: str) -> None:
        form = paragraph.get_or_add_pPr()
        font = form.find(qn("w:rPr"))
        if font is None:
            font = make("rPr")
            form.insert_element_before(font, "w:sectPr")
        font.insert(0, self._change(kind))


def _outside_runs(outline: Outline, span: Span) -> str:
    """The characters of the span that are in no run of their Word file."""
    letters = enumerate(outline.text[slice(*span)], span[0])
    return "".join(letter for at, letter in letters if not (letter.isspace() or outline.anchor_at(at)))


def _has_fixed_mark(paragraph: Element) -> bool:
    """Word keeps the last mark of a cell or a document, and the one before a table."""
    following = paragraph.getnext()
    return following is None or following.tag in (qn("w:sectPr"), qn("w:tbl"))


def _element(item: ParagraphOrRow) -> Element:
    """Its ``w:p`` or ``w:tr``. None if no run holds any of its text."""
    for paragraph in item:
        if paragraph.element is not None:
            return ancestor(paragraph.element, "tr") if item[0].block.place.table else paragraph.element
    return None


def _put_between(last: Element, following: Element, new: Element) -> None:
    if last is None:
        _with_its_table(following).addprevious(new)
    else:
        _with_its_table(last).addnext(new)


def _with_its_table(element: Element) -> Element:
    return ancestor(element, "tbl") if element.tag == qn("w:tr") else element


def _emptied(row: Element) -> Element:
    """A new row with cells like this one's, and no text."""
    own_cells = [cell for cell in row.iter(qn("w:tc")) if ancestor(cell, "tr") is row]
    emptied = make("tr", *(make("tc", properties(cell, "tcPr"), make("p")) for cell in own_cells))
    for merge in list(emptied.iter(qn("w:vMerge"))):
        merge.getparent().remove(merge)
    return emptied
