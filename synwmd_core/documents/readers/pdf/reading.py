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

from synwmd_core.documents.limits import MAX_DOCUMENT_CHARACTERS, check_length
from synwmd_core.documents.readers.builder import digest_of
from synwmd_core.documents.readers.outline import Outline, PrintedWord, Unread
from synwmd_core.documents.readers.pdf import margins
from synwmd_core.documents.readers.pdf.annotations import add_annotations, annotations_of, strokes
from synwmd_core.documents.readers.pdf.drawings import add_drawings, level_lines
from synwmd_core.documents.readers.pdf.layout import with_blocks
from synwmd_core.documents.readers.pdf.pages import Page, Painter, fingerprint
from synwmd_core.documents.readers.pdf.printed import printed_outline
from synwmd_core.errors import InputError
from synwmd_core.tables.sources import Source

MAX_PAGES = 500
_WHOLE_FILE = (("AcroForm", "XFA", "XFA form"), ("Names", "EmbeddedFiles", "attached file"))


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
            if len(pages) % 20 == 0:
                check_length(" ".join(margins.text_of(page.words) for page in pages), source.name)
        unread = [Unread(f"page {x.number}", what, digest_of(content)) for x in pages for what, content in x.unread]
        for holder, key, what in _WHOLE_FILE:
            if isinstance(entries := resolve1(document.catalog.get(holder)), dict) and entries.get(key):
                unread.append(Unread("the whole file", what, digest_of(fingerprint(entries[key]))))
    if not (apart or any(page.words for page in pages)):
        raise InputError(f"{source.name} holds no text: it is probably a scan. Run text recognition (OCR) on it first.")
    apart += margins.take_running_heads(pages)
    margins.drop_line_numbers(pages)
    apart += margins.take_contents(pages)
    apart += (word for page in pages for word in margins.take_footnotes(page))
    bare = {f"page {page.number}" for page in pages if not page.words}
    unread = [x._replace(what="scanned page") if x.what == "image" and x.where in bare else x for x in unread]
    body = with_blocks([word for page in pages for word in page.words], min(page.width for page in pages))
    return printed_outline(source.name, [*body, *apart])._replace(unread=tuple(unread))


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

    def counted() -> None:
        if next(characters) > MAX_DOCUMENT_CHARACTERS:
            check_length(" " * (MAX_DOCUMENT_CHARACTERS + 1), name)

    resources = PDFResourceManager()
    painter = Painter(resources, counted)
    for source in found:
        PDFPageInterpreter(resources, painter).process_page(source)
        annotations = annotations_of(source)
        painter.page.rules = level_lines(painter.curves, painter.page)
        page = painter.finished(list(strokes(annotations, painter.page)))
        add_drawings(page, painter.curves)
        yield page, add_annotations(page, annotations)
