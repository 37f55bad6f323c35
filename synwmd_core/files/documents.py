"""The outline of a .txt, .md, .docx or PDF file."""

import io
import logging
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from synwmd_core.documents.limits import MAX_DOCUMENT_CHARACTERS, check_document, check_length
from synwmd_core.documents.markers import Markers
from synwmd_core.documents.outline import Block, Outline
from synwmd_core.documents.structure import structured
from synwmd_core.errors import InputError
from synwmd_core.files.tables.decoding import Text
from synwmd_core.files.tables.sources import Origin, Source, source_of
from synwmd_core.support.downloads import first_line
from synwmd_core.text.language import ENGLISH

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
DocumentFile = Outline


def read_document(origin: Origin, encoding: str | None = None) -> Outline:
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
            outline = _pdf(source) if is_pdf else _word(source)
        except InputError:
            raise
        except Exception as error:
            kind = "PDF" if is_pdf else "Word document"
            raise InputError(f"{source.name} is damaged, or is no {kind} ({first_line(error)}). {_REMEDY}") from error
    else:
        plain = Text(source, _REMEDY)
        if source.size > 4 * MAX_DOCUMENT_CHARACTERS:
            check_length(" " * (MAX_DOCUMENT_CHARACTERS + 1), source.name)
        outline = Outline(source.name, plain.read(), notes=tuple(plain.notes))
        check_length(outline.text, source.name)
        if source.suffix in (".md", ".markdown"):
            outline = _written(source.name, _markdown(outline.text), outline.notes)
    check_document(outline.text, source.name)
    return outline


def _written(name: str, found: Iterable[tuple[str, Block]], notes: tuple[str, ...]) -> Outline:
    """Each block after what goes before it. A number that was typed at its start becomes its label."""
    text, blocks = "", list[Block]()
    for before, block in ((before, block) for before, block in found if block.text.strip()):
        text += ("\n" if block.kind == blocks[-1].kind == "row" else "\n\n") + before if blocks else before
        blocks.append(replace(block, text=block.text.strip(), start=len(text)))
        text += blocks[-1].text
    markers = Markers(text, ENGLISH)
    for place, block in enumerate(blocks):
        if not block.label and (marker := markers.at(block.start, block.end)):
            blocks[place] = replace(block, text=text[marker.end : block.end], label=marker.label, start=marker.end)
    return Outline(name, text + "\n", structured(blocks), notes)


def _markdown(text: str) -> Iterator[tuple[str, Block]]:
    """Without its marks. A link's address stays, since it may be what changed."""
    from markdown_it import MarkdownIt

    parts, kind, bullet, address = list[str](), "paragraph", "", ""
    for block in MarkdownIt("commonmark").enable("table").parse(text):
        kind = {"tr_open": "row", "heading_open": "heading", "paragraph_open": "paragraph"}.get(block.type, kind)
        if block.type == "list_item_open":
            bullet = f"{block.info}. " if block.info else "• "
        elif block.type in ("fence", "code_block", "html_block"):
            yield "", Block(block.content)
        elif block.type == "inline":
            parts.append("\t")
            for child in block.children or ():
                address = str(child.attrs["href"]) if child.type == "link_open" else address
                if child.type == "link_close" and address != parts[-1]:
                    parts.append(f" ({address})")
                parts.append(" " if child.type.endswith("break") else child.content)
        elif block.type in ("tr_close", "heading_close", "paragraph_close"):
            yield bullet, Block("".join(parts), "item" if bullet else kind, bullet.rstrip(". "))
            parts, bullet = [], ""


def _word(source: Source) -> Outline:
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
    is_tracked = next(body.iter(f"{_W}ins", f"{_W}del", f"{_W}moveTo"), None) is not None
    tracked = (f"{source.name} has tracked changes. It was read as if all of them were accepted.",)
    return _written(source.name, (("", x) for part in (body, *notes) for x in _word_blocks(part)), tracked * is_tracked)


def _word_blocks(element: Any) -> Iterator[Block]:
    text = ""
    for child in element:
        if child.tag == f"{_W}tr":
            cells = (" ".join("".join(_word_text(cell)).split()) for cell in child)
            yield Block("\t".join(filter(None, cells)), "row")
        elif child.tag == f"{_W}p":
            text += "".join(_word_text([child]))
            if text.endswith("\n"):
                is_heading = (getattr(child, "style", None) or "").startswith(("Heading", "Title"))
                yield Block(text, "heading" if is_heading else "paragraph")
                text = ""
        elif child.tag not in _LEFT_OUT:
            yield from _word_blocks(child)
    yield Block(text)


def _word_text(element: Any) -> Iterator[str]:
    """python-docx's own ``text`` leaves out inserted words and content controls."""
    for child in element:
        if child.tag == f"{_W}t":
            yield child.text or ""
        elif child.tag not in _LEFT_OUT:
            yield _CHARACTERS.get(child.tag, "")
            yield from _word_text(child)
            # A paragraph whose end was deleted runs on into the next.
            if child.tag == f"{_W}p" and child.find(f"{_W}pPr/{_W}rPr/{_W}del") is None:
                yield "\n"


def _pdf(source: Source) -> Outline:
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
    notes = (f"These pages of {source.name} hold no text, and may be scans: {blank[:200]}.",) if blank else ()
    return Outline(source.name, "\n".join(_without_margins(pages)) + "\n", notes=notes)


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
