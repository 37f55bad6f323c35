"""The text of a .txt, .md, .docx or PDF file."""

import io
import logging
import re
import zipfile
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from synwmd_core.documents.limits import MAX_DOCUMENT_CHARACTERS, check_document, check_length
from synwmd_core.errors import InputError
from synwmd_core.files.tables.decoding import Text
from synwmd_core.files.tables.sources import Origin, Source, source_of
from synwmd_core.support.downloads import first_line

MAX_FILE_BYTES = 30 << 20
MAX_UNPACKED_BYTES = 100 << 20
MAX_PAGES = 500
_REMEDY = "Save it as .docx, PDF, Markdown or plain text."
_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_LEFT_OUT = (
    f"{_W}del",
    f"{_W}moveFrom",
    f"{_W}pPr",
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
)
_CHARACTERS = {f"{_W}tab": " ", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}noBreakHyphen": "-"}
_PAGE_NUMBER = re.compile(r"[-–\s]*(?:page )?\d{1,4}(?: ?(?:of|/) ?\d{1,4})?[-–\s]*", re.IGNORECASE)


class DocumentFile(NamedTuple):
    name: str
    text: str
    notes: Sequence[str] = ()


def read_document(origin: Origin, encoding: str | None = None) -> DocumentFile:
    """Word and PDF files are told by their content, and Markdown by its ending."""
    source = source_of(origin, encoding)
    if source.size > MAX_FILE_BYTES:
        raise InputError(
            f"{source.name} is {source.size >> 20:,} MB; the limit is {MAX_FILE_BYTES >> 20} MB. Compare it in parts."
        )
    with source.open() as file:
        start = file.read(1024)
    if start.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"{source.name} is an old .doc file, or has a password. Save it as .docx without one.")
    if start.startswith(b"{\\rtf"):
        raise InputError(f"{source.name} is rich text. {_REMEDY}")
    is_pdf = start.lstrip().startswith(b"%PDF-")
    if is_pdf or start.startswith(b"PK\x03\x04"):
        try:
            text, notes = _pdf(source) if is_pdf else _word(source)
        except InputError:
            raise
        except Exception as error:
            kind = "PDF" if is_pdf else "Word document"
            raise InputError(f"{source.name} is damaged, or is no {kind} ({first_line(error)}). {_REMEDY}") from error
    else:
        plain = Text(source, _REMEDY)
        if source.size > 4 * MAX_DOCUMENT_CHARACTERS:
            check_length(" " * (MAX_DOCUMENT_CHARACTERS + 1), source.name)
        text, notes = plain.read(), plain.notes
        check_length(text, source.name)
        text = _markdown(text) if source.suffix in (".md", ".markdown") else text
    check_document(text, source.name)
    return DocumentFile(source.name, text, notes)


def _markdown(text: str) -> str:
    """Without its marks. A link's address stays, since it may be what changed."""
    from markdown_it import MarkdownIt

    parts, in_row, bullet, address = [], False, "", ""
    for block in MarkdownIt("commonmark").enable("table").parse(text):
        if block.type in ("tr_open", "tr_close"):
            in_row = block.type == "tr_open"
            parts.append("" if in_row else "\n")
        elif block.type == "list_item_open":
            bullet = f"{block.info}. " if block.info else "• "
        elif block.type in ("fence", "code_block", "html_block", "table_close"):
            parts.append(block.content.strip() + "\n\n")
        elif block.type == "inline":
            parts.append(bullet)
            for child in block.children or ():
                address = str(child.attrs["href"]) if child.type == "link_open" else address
                if child.type == "link_close" and address != parts[-1]:
                    parts.append(f" ({address})")
                parts.append(" " if child.type.endswith("break") else child.content)
            parts.append("\t" if in_row else "\n\n")
            bullet = ""
    return "".join(parts).replace("\t\n", "\n").strip() + "\n"


def _word(source: Source) -> tuple[str, list[str]]:
    import docx
    from docx.oxml import parse_xml

    with source.open() as file:
        content = io.BytesIO(file.read())
    with zipfile.ZipFile(content) as archive:
        if (size := sum(member.file_size for member in archive.infolist())) > MAX_UNPACKED_BYTES:
            raise InputError(
                f"{source.name} unpacks to {size >> 20:,} MB; the limit is {MAX_UNPACKED_BYTES >> 20} MB. "
                f"Compare it in parts."
            )
        notes = [
            parse_xml(archive.read(name))
            for name in ("word/footnotes.xml", "word/endnotes.xml")
            if name in archive.namelist()
        ]
    body = docx.Document(content).element.body
    text = "".join(piece for part in (body, *notes) for piece in _word_text(part))
    is_tracked = next(body.iter(f"{_W}ins", f"{_W}del", f"{_W}moveTo"), None) is not None
    tracked = [f"{source.name} has tracked changes. It was read as if all of them were accepted."]
    return re.sub(r"\n{3,}", "\n\n", text).strip() + "\n", tracked * is_tracked


def _word_text(element: Any) -> Iterator[str]:
    """python-docx's own ``text`` leaves out inserted words and content controls."""
    for child in element:
        if child.tag == f"{_W}t":
            yield child.text or ""
        elif child.tag == f"{_W}tr":
            cells = (" ".join("".join(_word_text(cell)).split()) for cell in child)
            yield "\t".join(filter(None, cells)) + "\n"
        elif child.tag not in _LEFT_OUT:
            yield _CHARACTERS.get(child.tag, "")
            yield from _word_text(child)
            # A paragraph whose end was deleted runs on into the next.
            if child.tag == f"{_W}tbl" or (child.tag == f"{_W}p" and child.find(f"{_W}pPr/{_W}rPr/{_W}del") is None):
                yield "\n\n"


def _pdf(source: Source) -> tuple[str, list[str]]:
    from pypdf import PdfReader
    from pypdf.errors import DependencyError

    # It logs each flaw that it then works round.
    logging.getLogger("pypdf").setLevel(logging.ERROR)
    locked = InputError(f"{source.name} is encrypted. Open it with its password, and save a copy without one.")
    pages: list[list[str]] = []
    with source.open() as file:
        try:
            reader = PdfReader(file)
            if reader.is_encrypted and not reader.decrypt(""):
                raise locked
            if len(reader.pages) > MAX_PAGES:
                raise InputError(
                    f"{source.name} has {len(reader.pages):,} pages; the limit is {MAX_PAGES}. Compare it in parts."
                )
            for page in reader.pages:
                pages.append([line.strip() for line in page.extract_text().splitlines() if line.strip()])
                if len(pages) % 20 == 0:
                    check_length("\n".join(line for lines in pages for line in lines), source.name)
        except DependencyError as error:
            raise locked from error
    if not any(pages):
        raise InputError(f"{source.name} holds no text: it is probably a scan. Run text recognition (OCR) on it first.")
    blank = ", ".join(str(number) for number, lines in enumerate(pages, start=1) if not lines)
    notes = [f"These pages of {source.name} hold no text, and may be scans: {blank[:200]}."] if blank else []
    return "\n".join(_without_margins(pages)) + "\n", notes


def _without_margins(pages: list[list[str]]) -> Iterator[str]:
    """Page numbers, and lines that open or close most pages, would cut sentences in two."""

    def shape(line: str) -> str:
        return re.sub(r"\d+", "0", line) if re.search(r"\bpage\b", line, re.IGNORECASE) else line

    counts = Counter(line for lines in pages for line in set(map(shape, lines[:2] + lines[-2:])))
    for lines in pages:
        for place, line in enumerate(lines):
            is_running = counts[shape(line)] > max(1, len(pages) / 2) and (place < 2 or place >= len(lines) - 2)
            if not (is_running or (place in (0, len(lines) - 1) and _PAGE_NUMBER.fullmatch(line))):
                yield line
