"""The outline of a Word, OpenDocument, PDF, Markdown, HTML or plain text file."""

import math
import re
from collections.abc import Callable

from synwmd_core.documents.limits import check_characters, check_document
from synwmd_core.documents.readers.archive import REMEDY, Archive
from synwmd_core.documents.readers.outline import Outline
from synwmd_core.errors import InputError
from synwmd_core.support.downloads import first_line
from synwmd_core.tables.decoding import Text
from synwmd_core.tables.sources import Origin, Source, source_of

MAX_FILE_BYTES = 30 << 20
_OLD_OFFICE_START = b"\xd0\xcf\x11\xe0"
_ZIP_START = b"PK\x03\x04"
_MOST_BYTES_A_CHARACTER = 4
_MARKDOWN = (".md", ".markdown", ".mdown", ".mkd", ".mdx")
_HTML = (".html", ".htm", ".xhtml")
_HTML_START = re.compile(r"\s*+(?:<\?xml[^>]*+>\s*+)?<(?:!doctype\s++html|html)\b", re.IGNORECASE)


def read_document(origin: Origin, encoding: str | None = None) -> Outline:
    """Markdown is told by its ending, HTML by its ending or its start, and the other formats by their content."""
    source = source_of(origin, encoding)
    if source.size > MAX_FILE_BYTES:
        raise InputError(
            f"{source.name} is {source.size >> 20:,} MB; the limit is {MAX_FILE_BYTES >> 20} MB. Compare it in parts."
        )
    with source.open() as file:
        start = file.read(1024)
    if start.startswith(_OLD_OFFICE_START):
        raise InputError(f"{source.name} is an old .doc file, or has a password. Save it as .docx without one.")
    if start.lstrip().startswith(b"%PDF-") or (source.suffix == ".pdf" and b"%PDF-" in start):
        outline = _unless_damaged(_pdf, source, "PDF")
    elif start.startswith(_ZIP_START):
        outline = _unless_damaged(_office, source, "Word document")
    else:
        outline = _text(source)
    # A file of nothing but a picture can still be told from another.
    if outline.blocks or not outline.unread:
        check_document(outline.text, source.name)
    return outline


def _unless_damaged(read: Callable[[Source], Outline], source: Source, kind: str) -> Outline:
    try:
        return read(source)
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"{source.name} is damaged, or is no {kind} ({first_line(error)}). {REMEDY}") from error


def _pdf(source: Source) -> Outline:
    from synwmd_core.documents.readers.pdf.reading import read_pdf

    return read_pdf(source)._replace(format="pdf")


def _office(source: Source) -> Outline:
    from synwmd_core.documents.readers.opendocument.reading import read_opendocument
    from synwmd_core.documents.readers.word.reading import read_word

    archive = Archive(source)
    if "content.xml" in archive:
        return read_opendocument(archive)._replace(format="opendocument")
    return read_word(archive)._replace(format="word")


def _text(source: Source) -> Outline:
    from synwmd_core.documents.readers.web.markdown import read_markdown
    from synwmd_core.documents.readers.web.reading import read_html
    from synwmd_core.documents.readers.web.source import with_declared_encoding

    plain = Text(with_declared_encoding(source) if source.suffix in _HTML else source, REMEDY)
    is_markdown = source.suffix in _MARKDOWN
    if source.suffix in _HTML or (not is_markdown and _HTML_START.match(plain.start)):
        return read_html(plain.read(), source.name, plain.notes)._replace(format="html")
    if is_markdown:
        return read_markdown(plain.read(), source.name, plain.notes)._replace(format="markdown")
    # A file that must be too long is refused before it is decoded.
    check_characters(math.ceil(source.size / _MOST_BYTES_A_CHARACTER), source.name)
    return Outline(source.name, plain.read(), notes=tuple(plain.notes))
