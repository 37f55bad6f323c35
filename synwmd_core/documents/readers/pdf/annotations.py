"""What lies on top of a PDF's page: links, the values of a form, typed notes and marks."""

import codecs
from collections.abc import Iterator, Sequence
from typing import Any

from pdfminer.pdfpage import PDFPage
from pdfminer.pdftypes import PDFStream, resolve1
from pdfminer.psparser import PSLiteral
from pdfminer.utils import decode_text

from synwmd_core.documents.readers.builder import address_after
from synwmd_core.documents.readers.outline import PrintedWord
from synwmd_core.documents.readers.pdf.margins import as_part
from synwmd_core.documents.readers.pdf.pages import Box, Page, fingerprint

Annotation = dict[str, Any]
_HIDDEN = 0b100010
_PUSH_BUTTON = 1 << 16
_ONLY_EMPHASIS = ("Link", "Popup", "Widget", "Text", "FreeText", "Highlight", "Underline", "Squiggly", "StrikeOut")
_LONGEST_CHAIN = 20
_STROKE_HEIGHT = 0.46
"""Where the line runs through a box that is struck out, as a share of its height from the bottom."""
_NOTE_SIZE = 10


def annotations_of(page: PDFPage) -> list[Annotation]:
    """Those that show."""
    shown = []
    for entry in resolve1(page.annots) or ():
        annotation = resolve1(entry)
        if isinstance(annotation, dict) and "Rect" in annotation and not resolve1(annotation.get("F", 0)) & _HIDDEN:
            shown.append(annotation)
    return shown


def _text(value: Any) -> str:
    value = resolve1(value)
    if isinstance(value, list):
        return ", ".join(map(_text, value))
    if isinstance(value, PSLiteral):
        value = value.name
    elif isinstance(value, PDFStream):
        value = value.get_data()
    if isinstance(value, bytes):
        return value.decode("utf-8-sig", errors="replace") if value.startswith(codecs.BOM_UTF8) else decode_text(value)
    return value if isinstance(value, str) else ""


def _boxes(annotation: Annotation, page: Page) -> list[Box]:
    """One for each line that it covers."""
    # Each line has four points, as x, y, x, y and so on.
    points = _numbers(annotation.get("QuadPoints"))
    boxes = []
    for first in range(0, len(points) - 7, 8):
        xs, ys = points[first : first + 8 : 2], points[first + 1 : first + 8 : 2]
        boxes.append(page.box_of([min(xs), min(ys), max(xs), max(ys)]))
    return boxes or [page.box_of(_numbers(annotation["Rect"]))]


def _numbers(array: Any) -> list[float]:
    return [float(resolve1(number)) for number in resolve1(array) or ()]


def strokes(annotations: Sequence[Annotation], page: Page) -> Iterator[Box]:
    """The lines that strike words out."""
    for annotation in annotations:
        if _text(annotation.get("Subtype")) != "StrikeOut":
            continue
        for box in _boxes(annotation, page):
            level = box.bottom - (box.bottom - box.top) * _STROKE_HEIGHT
            yield box._replace(top=level, bottom=level)


def add_annotations(page: Page, annotations: Sequence[Annotation]) -> list[PrintedWord]:
    """Links and values go among the page's words. Returns the words of what stands apart from them."""
    apart: list[PrintedWord] = []
    _add_links(page, annotations)
    for annotation in annotations:
        kind, box = _text(annotation.get("Subtype")), _boxes(annotation, page)[0]
        if kind == "Widget":
            apart += _add_value(page, annotation, box)
        elif kind not in ("Link", "Popup"):
            text = _text(annotation.get("Contents"))
            apart += _as_words(text, page, box, "note")
            if kind not in _ONLY_EMPHASIS or (kind == "FreeText" and not text):
                what = "embedded object" if kind in ("FileAttachment", "RichMedia", "Screen") else "stamp or mark"
                page.unread.append((what, fingerprint(annotation)))
    return apart


def _as_words(text: str, page: Page, box: Box, part: str) -> list[PrintedWord]:
    words = [
        PrintedWord(word, page=page.number, left=box.left, right=box.right, base=box.bottom, size=_NOTE_SIZE)
        for word in text.split()
    ]
    return as_part(words, part)


def _add_links(page: Page, annotations: Sequence[Annotation]) -> None:
    """Gives its address to the last word of each link, unless the link's text spells that."""
    addresses: dict[int, str] = {}
    for annotation in annotations:
        action = resolve1(annotation.get("A"))
        if isinstance(action, dict) and (address := _text(action.get("URI"))):
            boxes = _boxes(annotation, page)
            addresses |= {at: address for at, word in enumerate(page.words) if any(box.holds(word) for box in boxes)}
    shown = ""
    for at, address in sorted(addresses.items()):
        shown += page.words[at].text
        if addresses.get(at + 1) != address:
            if address_after(shown.strip("()<>;:"), address):
                page.words[at] = page.words[at]._replace(address=address)
            shown = ""


def _inherited(field: Any, key: str) -> Any:
    for _ in range(_LONGEST_CHAIN):
        if not isinstance(field, dict) or key in field:
            break
        field = resolve1(field.get("Parent"))
    return resolve1(field.get(key)) if isinstance(field, dict) else None


def _add_value(page: Page, field: Annotation, box: Box) -> list[PrintedWord]:
    """Beside the words on its line, which say what it is. If there are none, it stands apart under its name."""
    kind, value = _text(_inherited(field, "FT")), _inherited(field, "V")
    if kind == "Sig":
        if value:
            page.unread.append(("signature", fingerprint(value)))
        return []
    if kind == "Btn":
        if (_inherited(field, "Ff") or 0) & _PUSH_BUTTON:
            return []
        text = "☐" if _text(field.get("AS") or value) in ("", "Off") else "☒"
    else:
        options = (resolve1(option) for option in _inherited(field, "Opt") or ())
        # An option may be a pair of what is stored and what is shown.
        shown = {_text(pair[0]): _text(pair[1]) for pair in options if isinstance(pair, list) and len(pair) == 2}
        text = shown.get(_text(value), _text(value))
    if not text.strip() or page.insert(box, text):
        return []
    name = _text(_inherited(field, "TU") or _inherited(field, "T"))
    return _as_words(f"{name}: {text}", page, box, "form field")
