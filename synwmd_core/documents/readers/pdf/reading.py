"""A PDF as it shows, with its form's values and the notes typed on it."""

import logging
from collections.abc import Hashable, Iterator, Sequence
from contextlib import closing
from itertools import count, islice
from typing import BinaryIO

from pdfminer.pdfdocument import PDFDocument, PDFEncryptionError
from pdfminer.pdfpage import PDFPage
from pdfminer.pdfparser import PDFParser
from pdfminer.pdftypes import resolve1

from synwmd_core.documents.limits import check_characters, check_length
from synwmd_core.documents.readers.builder import digest_of
from synwmd_core.documents.readers.outline import HIDDEN, Outline, PrintedWord, Unread
from synwmd_core.documents.readers.pdf import margins
from synwmd_core.documents.readers.pdf.annotations import Annotation, add_annotations, annotations_of, strokes
from synwmd_core.documents.readers.pdf.drawings import add_drawings, level_lines
from synwmd_core.documents.readers.pdf.ink import Ink
from synwmd_core.documents.readers.pdf.layout import with_blocks
from synwmd_core.documents.readers.pdf.order import put_in_reading_order
from synwmd_core.documents.readers.pdf.pages import Page, fingerprint
from synwmd_core.documents.readers.pdf.placing import with_places
from synwmd_core.documents.readers.pdf.printed import printed_outline
from synwmd_core.documents.readers.pdf.recording import PageRecorder
from synwmd_core.documents.readers.pdf.rendering import RenderedPage, opened_for_rendering
from synwmd_core.documents.readers.pdf.visibility import keep_what_shows
from synwmd_core.documents.readers.pdf.words import find_words
from synwmd_core.errors import InputError
from synwmd_core.tables.sources import Source

MAX_PAGES = 500
_WHOLE_FILE = (("AcroForm", "XFA", "XFA form"), ("Names", "EmbeddedFiles", "attached file"))
"""What belongs to no page: its entry in the catalogue, its key there, and its name."""
_PAGES_BETWEEN_CHECKS = 20


def read_pdf(source: Source) -> Outline:
    # It logs each flaw that it then works round.
    logging.getLogger("pdfminer").setLevel(logging.CRITICAL)
    characters = count()
    recorder = PageRecorder(on_character=lambda: check_characters(next(characters), source.name))
    with source.open() as file:
        document = _opened(file, source.name)
        # All pages are within the limits before the first is rendered.
        pages, annotations = _recorded(document, recorder, source.name)
        file.seek(0)
        apart = list(_as_rendered(file.read(), pages, annotations, recorder))
        apart += margins.slanted_text(pages)
        unread_of_file = list(_unread_of_file(document))
    if not (apart or any(page.words for page in pages)):
        if any(part.what == HIDDEN for page in pages for part in page.unread):
            raise InputError(f"{source.name} has text, but none of it can be seen. Check it in a PDF viewer.")
        raise InputError(f"{source.name} holds no text: it is probably a scan. Run text recognition (OCR) on it first.")
    apart += margins.take_running_heads(pages)
    margins.drop_line_numbers(pages)
    apart += margins.take_contents(pages)
    for page in pages:
        put_in_reading_order(page)
        apart += margins.take_footnotes(page)
    body = with_blocks([word for page in pages for word in page.words], min(page.width for page in pages))
    outline = with_places(printed_outline(source.name, [*body, *apart]), pages)
    return outline._replace(unread=(*outline.unread, *unread_of_file), pictures=tuple(page.picture for page in pages))


def _unread_of_file(document: PDFDocument) -> Iterator[Unread]:
    for holder, key, what in _WHOLE_FILE:
        entries = resolve1(document.catalog.get(holder))
        if isinstance(entries, dict) and entries.get(key):
            yield Unread("the whole file", what, digest_of(fingerprint(entries[key])))


def _opened(file: BinaryIO, name: str) -> PDFDocument:
    """Also one that is encrypted with an empty password, as banks and publishers send them."""
    try:
        return PDFDocument(PDFParser(file))
    except PDFEncryptionError as error:
        raise InputError(f"{name} is encrypted. Open it with its password, and save a copy without one.") from error


def _recorded(document: PDFDocument, recorder: PageRecorder, name: str) -> tuple[list[Page], list[list[Annotation]]]:
    """The pages with all their words, seen or not, and the annotations of each."""
    found = list(islice(PDFPage.create_pages(document), MAX_PAGES + 1))
    if len(found) > MAX_PAGES:
        raise InputError(f"{name} has more than {MAX_PAGES} pages; the limit is {MAX_PAGES}. Compare it in parts.")
    pages, annotations = [], []
    for source in found:
        page = recorder.recorded(source)
        pages.append(page)
        annotations.append(annotations_of(source))
        page.rules = level_lines(page)
        find_words(page, list(strokes(annotations[-1], page)))
        if len(pages) % _PAGES_BETWEEN_CHECKS == 0 or len(pages) == len(found):
            check_length(" ".join(margins.text_of(page.words) for page in pages), name)
    return pages, annotations


def _as_rendered(
    content: bytes, pages: Sequence[Page], annotations: Sequence[Sequence[Annotation]], recorder: PageRecorder
) -> Iterator[PrintedWord]:
    """Leaves on each page what it shows. Yields the words that stand apart from the body."""
    known_glyphs: set[Hashable] = set()
    with opened_for_rendering(content) as document:
        if len(document) != len(pages):
            raise ValueError("its list of pages is faulty")
        for page, own in zip(pages, annotations, strict=True):
            with closing(RenderedPage(document, page)) as rendered:
                letters = len(page.letters)
                without_text = keep_what_shows(page, rendered, known_glyphs)
                if len(page.letters) < letters:
                    find_words(page, list(strokes(own, page)))
                ink = Ink(page, rendered, without_text)
                ink.add_to_page()
                add_drawings(page)
                yield from add_annotations(page, own, ink, recorder)
            page.letters, page.curves = [], []
