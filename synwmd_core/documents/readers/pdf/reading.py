"""A PDF as it shows, with its form's values and the notes typed on it."""

import logging
from collections.abc import Iterator
from itertools import count, islice
from typing import BinaryIO

from pdfminer.pdfdocument import PDFDocument, PDFEncryptionError
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdfparser import PDFParser
from pdfminer.pdftypes import resolve1

from synwmd_core.documents.limits import check_characters, check_length
from synwmd_core.documents.readers.builder import digest_of
from synwmd_core.documents.readers.outline import Outline, PrintedWord, Unread
from synwmd_core.documents.readers.pdf import margins
from synwmd_core.documents.readers.pdf.annotations import add_annotations, annotations_of, strokes
from synwmd_core.documents.readers.pdf.drawings import add_drawings, level_lines
from synwmd_core.documents.readers.pdf.layout import with_blocks
from synwmd_core.documents.readers.pdf.pages import Page, PageRecorder, fingerprint
from synwmd_core.documents.readers.pdf.printed import printed_outline
from synwmd_core.errors import InputError
from synwmd_core.tables.sources import Source

MAX_PAGES = 500
_WHOLE_FILE = (("AcroForm", "XFA", "XFA form"), ("Names", "EmbeddedFiles", "attached file"))
"""What belongs to no page: its entry in the catalogue, its key there, and its name."""
_PAGES_BETWEEN_CHECKS = 20


def read_pdf(source: Source) -> Outline:
    # It logs each flaw that it then works round.
    logging.getLogger("pdfminer").setLevel(logging.CRITICAL)
    pages: list[Page] = []
    apart: list[PrintedWord] = []
    with source.open() as file:
        document = _opened(file, source.name)
        for page, own in _pages(document, source.name):
            pages.append(page)
            apart += [*own, *margins.as_part(page.slanted, "header")]
            if len(pages) % _PAGES_BETWEEN_CHECKS == 0:
                check_length(" ".join(margins.text_of(page.words) for page in pages), source.name)
        unread_of_file = list(_unread_of_file(document))
    if not (apart or any(page.words for page in pages)):
        raise InputError(f"{source.name} holds no text: it is probably a scan. Run text recognition (OCR) on it first.")
    apart += margins.take_running_heads(pages)
    margins.drop_line_numbers(pages)
    apart += margins.take_contents(pages)
    apart += (word for page in pages for word in margins.take_footnotes(page))
    unread = [part for page in pages for part in _unread_of_page(page)] + unread_of_file
    body = with_blocks([word for page in pages for word in page.words], min(page.width for page in pages))
    return printed_outline(source.name, [*body, *apart])._replace(unread=tuple(unread))


def _unread_of_page(page: Page) -> Iterator[Unread]:
    for what, content in page.unread:
        is_scan = what == "image" and not page.words
        yield Unread(f"page {page.number}", "scanned page" if is_scan else what, digest_of(content))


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


def _pages(document: PDFDocument, name: str) -> Iterator[tuple[Page, list[PrintedWord]]]:
    """Each with the words of its notes."""
    found = list(islice(PDFPage.create_pages(document), MAX_PAGES + 1))
    if len(found) > MAX_PAGES:
        raise InputError(f"{name} has more than {MAX_PAGES} pages; the limit is {MAX_PAGES}. Compare it in parts.")
    characters = count()
    resources = PDFResourceManager()
    recorder = PageRecorder(resources, on_character=lambda: check_characters(next(characters), name))
    for source in found:
        PDFPageInterpreter(resources, recorder).process_page(source)
        annotations = annotations_of(source)
        recorder.page.rules = level_lines(recorder.curves, recorder.page)
        page = recorder.finished(list(strokes(annotations, recorder.page)))
        add_drawings(page, recorder.curves)
        yield page, add_annotations(page, annotations)
