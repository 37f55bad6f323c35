"""Writes the way from A to B into B's Word file, as tracked changes."""

import re
from collections import defaultdict
from collections.abc import Sequence
from copy import deepcopy
from datetime import UTC, datetime
from itertools import count

from docx.oxml.ns import qn

from synwmd_core.documents.readers.characters import in_font
from synwmd_core.documents.readers.outline import BULLET, Outline
from synwmd_core.documents.records import opening
from synwmd_core.documents.redline.comments import Note, Tracked
from synwmd_core.documents.redline.lines import Element, Item, Line, aligned, items_of
from synwmd_core.documents.redline.package import WordFile, cell_at, free_paragraph, new_row, new_table
from synwmd_core.documents.redline.runs import ancestor, cut, isolated, make, properties, write
from synwmd_core.documents.word_diff import RAISED, replacements
from synwmd_core.text.tokens import Span

_NOTE_MARK = re.compile(f"[{RAISED}]+")
_NOTE_REFERENCES = qn("w:footnoteReference"), qn("w:endnoteReference")
_FIRST_ID = 1_000_000
"""Above those of the file's own bookmarks."""
_UNTRACKED = "It lies in a link's address, an equation, a form field or the like, which rejecting does not restore."


def _look(line: Line) -> tuple[object, ...]:
    block = line.block
    return block.place.part, block.kind, block.level, bool(block.label), block.label == BULLET


class Tracker:
    def __init__(self, a: Outline, b: Outline, file: WordFile, author: str) -> None:
        self._author = author
        self._a, self._texts, self._file = a, (a.text, b.text), file
        self._outlines = a, b
        self._is_word_to_word = bool(a.anchors) and file.is_original
        self._ids, self._date = count(_FIRST_ID), datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        self._marks: dict[Element, str] = {}
        """The paragraphs that come or go whole."""
        self._models: dict[object, tuple[Line, Element]] = {}
        """For each look, the nearest of B's paragraphs that has it, and the form of its first run."""
        self._columns: dict[int, int] = defaultdict(int)
        for place in (block.place for block in a.blocks):
            self._columns[place.table] = max(self._columns[place.table], place.column)
        self._deleted_tables: dict[int, Element] = {}
        self.tracked: list[Tracked] = []
        self.untracked: list[Note] = []

    def track(self, a: Sequence[Line], b: Sequence[Line]) -> None:
        parts: dict[str, tuple[list[Line], list[Line]]] = defaultdict(lambda: ([], []))
        for side, line in ((side, line) for side, lines in enumerate((a, b)) for line in lines):
            parts[line.block.place.part][side].append(line)
        for line in reversed(b):
            self._take_as_model(line)
        for old, new in parts.values():
            self._track_part(items_of(old), items_of(new))
        self._mark_paragraphs()

    def _take_as_model(self, line: Line) -> None:
        if line.stretches:
            longest = max(line.stretches, key=lambda stretch: stretch.end - stretch.start)
            self._models[_look(line)] = line, properties(longest.child.getparent(), "rPr")

    def _track_part(self, a: Sequence[Item], b: Sequence[Item]) -> None:
        pairs: list[tuple[Item | None, Item | None]] = []
        for old, new in aligned(self._texts, a, b):
            # Word cannot track the removal of a column, so such a table is replaced whole.
            is_narrower = old and new and new[0].block.place.table and not self._fits(old, _element(new))
            pairs += [(old, None), (None, new)] if is_narrower else [(old, new)]
        following = [found for _, item in pairs[::-1] if item and (found := _element(item)) is not None]
        last, last_table = None, 0
        for old, new in pairs:
            if new:
                self._take_as_model(new[0])
            if old and new and new[0].block.place.table and _element(new) is not None:
                self._edit_row(old, new)
            elif old and new:
                self._edit(old[0], new[0])
            elif new:
                self._insert(new)
            elif old:
                if last is None and not following:
                    # What a part held that B lacks, such as a footer, goes to the end.
                    self._file.body.insert(
                        len(self._file.body) - (self._file.body.sectPr is not None), last := make("p")
                    )
                last = self._delete(old, last, following[-1] if following else None, last_table)
            if new and _element(new) is not None:
                last = following.pop()
            last_table = old[0].block.place.table if old else last_table

    def _fits(self, item: Item, row: Element) -> bool:
        if row is None or row.tag != qn("w:tr"):
            return False
        columns = ancestor(row, "tbl").findall(f"{qn('w:tblGrid')}/{qn('w:gridCol')}")
        return self._columns[item[0].block.place.table] <= max(len(columns), len(row.findall(qn("w:tc"))))

    def _change(self, kind: str, *children: Element) -> Element:
        return make(kind, *children, id=next(self._ids), author=self._author, date=self._date)

    def _deletion(self, span: Span, form: Element, is_code: bool) -> Element:
        """None if A's file shows none of these characters as text, as with a link's address."""
        text = self._texts[0][slice(*span)]
        if self._is_word_to_word:
            text = "".join(letter for at, letter in enumerate(text, span[0]) if self._a.anchor_at(at) or letter == "\t")
        if not text:
            return None
        fonts = None if form is None else form.find(qn("w:rFonts"))
        if fonts is not None and any(in_font(text, font) != text for font in fonts.values()):
            # Beside a symbol of B's, A's "mg" would come back in Greek letters.
            form.remove(fonts)
        write(run := make("r", form), text, keeps_breaks=is_code or bool(self._a.anchors), tag="delText")
        self.tracked.append(Tracked(0, span, deletion := self._change("del", run)))
        return deletion

    def _inserted(self, run: Element, span: Span) -> Element:
        run.addprevious(insertion := self._change("ins"))
        insertion.append(run)
        self.tracked.append(Tracked(1, span, insertion))
        return insertion

    def _start_of(self, old: Line, like: Line | None) -> int:
        """A's number is text to delete, unless Word draws it on one side or the other."""
        if self._is_word_to_word:
            return old.label_start if old.is_label_typed else old.block.start
        return old.block.start if like and like.has_drawn_label and self._file.is_original else old.label_start

    def _edit(self, old: Line, new: Line) -> None:
        first, second = self._start_of(old, new), new.label_start if new.is_label_typed else new.block.start
        is_code = new.block.kind == "code"
        found = replacements(self._texts[0][first : old.end], self._texts[1][second : new.end], is_code)
        for (start_a, end_a), (start, end) in reversed(list(found)):
            a, b = (first + start_a, first + end_a), (second + start, second + end)
            inside = [
                (x, max(x.start, b[0]), min(x.end, b[1]))
                for x in new.stretches
                if max(x.start, b[0]) < min(x.end, b[1])
            ]
            insertions = [self._inserted(isolated(*part), part[1:]) for part in reversed(inside)]
            self._note_if_untracked(a, b, new)
            if _NOTE_MARK.search(self._untracked_part(1, b)) and not _NOTE_MARK.search(self._texts[0], *a):
                self._insert_note_marks(new, b)
            if new.stretches:
                self._delete_at(a, new, b[0], insertions[-1] if insertions else None)

    def _delete_at(self, span: Span, line: Line, offset: int, insertion: Element) -> None:
        """Before the insertion that takes its place, or else at this offset of B."""
        before = next((stretch for stretch in reversed(line.stretches) if stretch.start < offset), None)
        run = (before or line.stretches[0]).child.getparent() if insertion is None else insertion[0]
        if (deletion := self._deletion(span, properties(run, "rPr"), line.block.kind == "code")) is None:
            return
        if insertion is not None:
            insertion.addprevious(deletion)
        elif before:
            cut(before.child, before.offset + min(offset, before.end) - before.start)
            run.addnext(deletion)
        else:
            (run.getparent() if run.getparent().tag == qn("w:ins") else run).addprevious(deletion)

    def _untracked_part(self, side: int, span: Span) -> str:
        """The characters that are in no run of their file."""
        if not (self._file.is_original if side else self._is_word_to_word):
            return ""
        letters = enumerate(self._texts[side][slice(*span)], span[0])
        return "".join(x for at, x in letters if not (x.isspace() or self._outlines[side].anchor_at(at)))

    def _note_if_untracked(self, a: Span, b: Span, line: Line) -> None:
        """Word numbers the notes itself."""
        if _NOTE_MARK.sub("", self._untracked_part(0, a) + self._untracked_part(1, b)) or not line.stretches:
            texts = (text[slice(*span)] for text, span in zip(self._texts, (a, b), strict=True))
            old, new = (opening(text) if text.strip() else "nothing" for text in texts)
            said = f"Not tracked: A has {old} where B has {new}. {_UNTRACKED}"
            self.untracked.append(Note((said,), None, (line.block.start, line.end)))

    def _insert_note_marks(self, line: Line, span: Span) -> None:
        """A mark is known by its place among those of its paragraph."""
        marks = [] if line.paragraph is None else list(line.paragraph.iter(*_NOTE_REFERENCES))
        shown = [
            x
            for x in _NOTE_MARK.finditer(self._texts[1], line.block.start, line.end)
            if self._untracked_part(1, x.span())
        ]
        for mark, found in zip(marks, shown, strict=False) if len(marks) == len(shown) else ():
            if span[0] <= found.start() < span[1] and mark.getparent().find(qn("w:t")) is None:
                self._inserted(mark.getparent(), span)

    def _edit_row(self, old: Item, new: Item) -> None:
        row = _element(new)
        for column in sorted({line.block.place.column for line in (*old, *new)}):
            a, b = ([[line] for line in own if line.block.place.column == column] for own in (old, new))
            last = None
            for before, after in aligned(self._texts, a, b, pair_all=True):
                if before and after:
                    self._edit(before[0], after[0])
                elif after:
                    self._insert_line(after[0])
                elif before and not b:
                    self._fill(cell_at(row, column), before[0])
                elif before:
                    last = self._deleted_in_cell(cell_at(row, column), last, before[0])
                last = after[0].paragraph if after and after[0].paragraph is not None else last

    def _deleted_in_cell(self, cell: Element, last: Element, line: Line) -> Element:
        paragraph = self._deleted_paragraph(line)
        if last is None:
            cell.insert(int(cell.find(qn("w:tcPr")) is not None), paragraph)
        else:
            last.addnext(paragraph)
        return paragraph

    def _fill(self, cell: Element, line: Line) -> None:
        """Deleted text, in a cell where B has none."""
        if (deletion := self._deletion((self._start_of(line, None), line.end), None, False)) is not None:
            size = len(cell)
            (paragraph := free_paragraph(cell)).append(deletion)
            if len(cell) > size:
                self._marks[paragraph] = "del"

    def _insert_line(self, line: Line) -> None:
        span = line.label_start, line.end
        if not line.stretches:
            self._note_if_untracked((0, 0), span, line)
        for paragraph in dict.fromkeys(ancestor(stretch.child, "p") for stretch in line.stretches):
            self._marks[paragraph] = "ins"
            for run in [run for run in paragraph.iter(qn("w:r"), qn("m:r")) if ancestor(run, "p") is paragraph]:
                if run.getparent().tag not in (qn("w:ins"), qn("w:del")):
                    self._inserted(run, span)

    def _insert(self, item: Item) -> None:
        for line in item:
            self._insert_line(line)
        row = _element(item)
        if (
            row is not None
            and row.tag == qn("w:tr")
            and all(ancestor(x, "ins") is not None for x in row.iter(qn("w:t")))
        ):
            self._mark_row(row, "ins")

    def _mark_row(self, row: Element, kind: str) -> None:
        if (form := row.find(qn("w:trPr"))) is None:
            row.insert(int(row.find(qn("w:tblPrEx")) is not None), form := make("trPr"))
        form.append(self._change(kind))
        for paragraph in row.iter(qn("w:p")):
            self._marks.pop(paragraph, None)
            self._mark(paragraph, kind)

    def _deleted_paragraph(self, line: Line) -> Element:
        model, font = self._models.get(_look(line), (None, None))
        form = properties(model.paragraph, "pPr") if model else self._file.style_of(line)
        for own in () if form is None else form.findall(qn("w:sectPr")) + form.findall(qn("w:rPr")):
            form.remove(own)
        deletion = self._deletion((self._start_of(line, model), line.end), deepcopy(font), line.block.kind == "code")
        self._marks[paragraph := make("p", form, deletion)] = "del"
        return paragraph

    def _delete(self, item: Item, last: Element, following: Element, last_table: int) -> Element:
        """Puts it between two paragraphs or rows of B, of which one may be None. Returns the new ``last``."""
        if not (number := item[0].block.place.table):
            _put_between(last, following, paragraph := self._deleted_paragraph(item[0]))
            return paragraph
        if (table := self._deleted_tables.get(number)) is not None:
            table.append(row := new_row(table))
        elif number == last_table and self._fits(item, last):
            last.addnext(row := _emptied(last))
            last = row
        elif self._fits(item, following):
            following.addprevious(row := _emptied(following))
            last = row
        else:
            table = self._deleted_tables[number] = new_table(self._columns[number])
            table.append(row := new_row(table))
            _put_between(last, following, table)
            # Word joins tables that no paragraph parts.
            if (before := table.getprevious()) is not None and before.tag == qn("w:tbl"):
                table.addprevious(gap := make("p"))
                self._marks[gap] = "del"
            table.addnext(last := make("p"))
            self._marks[last] = "del"
        for line in item:
            self._fill(cell_at(row, line.block.place.column), line)
        self._mark_row(row, "del")
        return last

    def _mark_paragraphs(self) -> None:
        """The last mark of a cell, a document or before a table cannot go, so its paragraphs take the marks before.

        A mark carries its paragraph's form. Where those differ, an empty paragraph is put last instead.
        """
        marks = self._marks
        for last in [x for x in marks if x.getnext() is None or x.getnext().tag in (qn("w:sectPr"), qn("w:tbl"))]:
            own = [last]
            while own[-1] in marks and (before := own[-1].getprevious()) is not None and before.tag == qn("w:p"):
                own.append(before)
            if own[-1] in marks or len({"" if x.pPr is None else str(x.pPr.xml) for x in own}) > 1:
                last.addnext(make("p"))
            else:
                marks |= zip(own[1:], [marks.pop(paragraph) for paragraph in own[:-1]], strict=True)
        for paragraph, kind in marks.items():
            self._mark(paragraph, kind)

    def _mark(self, paragraph: Element, kind: str) -> None:
        form = paragraph.get_or_add_pPr()
        if (font := form.find(qn("w:rPr"))) is None:
            form.insert_element_before(font := make("rPr"), "w:sectPr")
        font.insert(0, self._change(kind))


def _element(item: Item) -> Element:
    """Its paragraph or row. None if no run holds any of its text."""
    paragraph = next((line.paragraph for line in item if line.paragraph is not None), None)
    return ancestor(paragraph, "tr") if paragraph is not None and item[0].block.place.table else paragraph


def _put_between(last: Element, following: Element, new: Element) -> None:
    """Outside the table, if the neighbour is a row."""
    neighbour = following if last is None else last
    outer = ancestor(neighbour, "tbl") if neighbour.tag == qn("w:tr") else neighbour
    (outer.addprevious if last is None else outer.addnext)(new)


def _emptied(row: Element) -> Element:
    cells = [
        make("tc", properties(cell, "tcPr"), make("p")) for cell in row.iter(qn("w:tc")) if ancestor(cell, "tr") is row
    ]
    for merge in [merge for cell in cells for merge in cell.iter(qn("w:vMerge"))]:
        merge.getparent().remove(merge)
    return make("tr", *cells)
