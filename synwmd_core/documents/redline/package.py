"""One version as a Word file: what its own file shows, or one that is written from its outline."""

import io
from bisect import bisect_left, bisect_right
from collections import defaultdict
from urllib.parse import unquote

import docx
from docx.oxml.ns import qn
from lxml import etree

from synwmd_core.documents.readers.archive import Archive, Element
from synwmd_core.documents.readers.outline import HIDDEN, Outline
from synwmd_core.documents.readers.word.package import Part
from synwmd_core.documents.readers.word.reading import hidden_text
from synwmd_core.documents.readers.word.styles import Styles
from synwmd_core.documents.readers.word.visibility import hidden_elements, shown_margins
from synwmd_core.documents.redline.opening import open_word_file
from synwmd_core.documents.redline.paragraphs import RunText, paragraphs_of
from synwmd_core.documents.redline.parts import STORIES, Parts
from synwmd_core.documents.redline.plain import write_plain
from synwmd_core.documents.redline.runs import ancestor, elements, make, remove
from synwmd_core.documents.redline.unseen import remove_unseen, remove_unused_bookmarks
from synwmd_core.errors import InputError
from synwmd_core.tables.sources import Source


def member_key(name: str) -> str:
    """One spelling for the reader's name of a part and python-docx's."""
    return unquote(name).lower()


class WordFile:
    """It ``is_original`` if it is the version's own file, and not one that was written from its outline."""

    def __init__(self, outline: Outline, *, is_original: bool) -> None:
        self.outline, self.is_original = outline, is_original
        self.document = open_word_file(outline.word_file) if is_original else docx.Document()
        self.parts = Parts(self.document.part)
        self.body = self.document.element.body
        if self.body is None:
            raise InputError(f"{outline.name} is damaged: it has no body. Open it in Word, and save it again.")
        self.paragraphs = paragraphs_of(outline if is_original else outline._replace(anchors=()))
        if is_original:
            self._find_paragraphs(self._keep_what_is_shown())
        else:
            write_plain(self.paragraphs, outline.text, self.parts)
        self.parts.remove_unreached()
        if self.body.find(f".//{qn('w:p')}") is None:
            self.body.insert(0, make("p"))
        self.paragraphs = [paragraph for paragraph in self.paragraphs if paragraph.element is not None]
        self.paragraph_of = {paragraph.element: paragraph for paragraph in reversed(self.paragraphs)}
        self.run_texts: dict[Element, list[RunText]] = defaultdict(list)
        """For each child of a run, where its characters stand in the outline's text."""
        for paragraph in self.paragraphs:
            for run_text in paragraph.run_texts:
                self.run_texts[run_text.child].append(run_text)

    def _keep_what_is_shown(self) -> list[RunText]:
        """Returns where the outline's text is. The reader's places count elements, so they are looked up first."""
        archive = Archive(Source(self.outline.name, self.outline.word_file))
        main = Part(archive).related("officeDocument")
        styles = Styles(main.related("styles").root)
        roots = self.stories()
        for root in roots.values():
            etree.strip_tags(root, etree.Comment, etree.ProcessingInstruction)
        runs = {member: elements(root, "r") for member, root in roots.items()}
        run_texts = []
        for anchor in self.outline.anchors:
            run = runs[member_key(anchor.member)][anchor.run]
            run_texts.append(RunText(anchor.start, anchor.end, child=run[anchor.child], offset=anchor.offset))
        read = {run_text.child for run_text in run_texts}
        has_hidden = any(part.what == HIDDEN for part in self.outline.unread)
        hidden = {runs[member_key(anchor.member)][anchor.run] for anchor in (hidden_text(main) if has_hidden else ())}
        for member, root in roots.items():
            as_read = archive.xml(member)
            same = dict(zip(as_read.iter("*"), root.iter("*"), strict=True))
            own = hidden.intersection(runs[member]) | {same[element] for element in hidden_elements(as_read, styles)}
            remove_unseen(root, own, read)
        margins = shown_margins(main)
        for reference in elements(self.body, "headerReference", "footerReference"):
            relation = main.relations.get(reference.get(qn("r:id")))
            if relation is None or relation.target not in margins:
                remove(reference)
        remove_unused_bookmarks(list(roots.values()))
        return run_texts

    def _find_paragraphs(self, run_texts: list[RunText]) -> None:
        for paragraph in self.paragraphs:
            first = bisect_left(run_texts, paragraph.label_start + 1, key=lambda run_text: run_text.end)
            end = bisect_left(run_texts, paragraph.end, key=lambda run_text: run_text.start)
            paragraph.run_texts = run_texts[first:end]
            if paragraph.run_texts:
                paragraph.element = ancestor(paragraph.run_texts[0].child, "p")

    def stories(self) -> dict[str, Element]:
        """The root of each part that holds text, by its ``member_key``."""
        parts = self.parts.main, *self.parts.related(*STORIES)
        return {member_key(part.partname.membername): self.parts.root(part) for part in parts}

    def paragraph_at(self, offset: int) -> Element:
        """The ``w:p`` that holds this offset of the outline's text, or else the one before. None if there is none."""
        place = bisect_right(self.paragraphs, offset, key=lambda paragraph: paragraph.label_start)
        return self.paragraphs[max(place - 1, 0)].element if self.paragraphs else None

    def content(self) -> bytes:
        self.parts.store()
        file = io.BytesIO()
        self.document.save(file)
        return file.getvalue()
