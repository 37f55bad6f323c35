"""What lies on top of a PDF's page: links, the values of a form, typed notes and marks."""

from collections.abc import Iterator, Sequence
from typing import Any

from pdfminer.pdfpage import PDFPage
from pdfminer.pdftypes import PDFStream, resolve1
from pdfminer.psparser import PSLiteral
from pdfminer.utils import decode_text

from synwmd_core.documents.readers.builder import address_after
from synwmd_core.documents.readers.outline import Block, Place, PrintedWord
from synwmd_core.documents.readers.pdf.pages import Box, Page, fingerprint

Annotation = dict[str, Any]
_HIDDEN = 0b100010
_PUSH_BUTTON = 1 << 16
_ONLY_EMPHASIS = ("Link", "Popup", "Widget", "Text", "FreeText", "Highlight", "Underline", "Squiggly", "StrikeOut")
_LONGEST_CHAIN = 20


def annotations_of(page: PDFPage) -> list[Annotation]:
    found = (resolve1(entry) for entry in resolve1(page.annots) or ())
    return [x for x in found if isinstance(x, dict) and "Rect" in x and not resolve1(x.get("F", 0)) & _HIDDEN]


def _text(value: Any) -> str:
    value = resolve1(value)
    if isinstance(value, list):
        return ", ".join(map(_text, value))
    value = value.name if isinstance(value, PSLiteral) else value.get_data() if isinstance(value, PDFStream) else value
    if isinstance(value, bytes):
        return value[3:].decode(errors="replace") if value.startswith(b"\xef\xbb\xbf") else decode_text(value)
    return value if isinstance(value, str) else ""


def _boxes(annotation: Annotation, page: Page) -> list[Box]:
    """One for each line that it covers."""
    points = [float(resolve1(x)) for x in resolve1(annotation.get("QuadPoints")) or ()]
    quads = [(points[at : at + 8 : 2], points[at + 1 : at + 8 : 2]) for at in range(0, len(points) - 7, 8)]
    corners = [[min(xs), min(ys), max(xs), max(ys)] for xs, ys in quads]
    return [page.box_of(own) for own in corners or [[float(resolve1(x)) for x in resolve1(annotation["Rect"])]]]


def strokes(annotations: Sequence[Annotation], page: Page) -> Iterator[Box]:
    """The lines that strike words out."""
    for annotation in annotations:
        for box in _boxes(annotation, page) if _text(annotation.get("Subtype")) == "StrikeOut" else ():
            level = box.bottom - (box.bottom - box.top) * 0.46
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
    words = [PrintedWord(word, page.number, box.left, box.right, box.bottom, 10) for word in text.split()]
    return [word._replace(opens=Block("", place=Place(part))) for word in words[:1]] + words[1:]


def _add_links(page: Page, annotations: Sequence[Annotation]) -> None:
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
        page.unread += [("signature", fingerprint(value))] * bool(value)
        return []
    if kind == "Btn":
        if (_inherited(field, "Ff") or 0) & _PUSH_BUTTON:
            return []
        text = "☐" if _text(field.get("AS") or value) in ("", "Off") else "☒"
    else:
        options = (resolve1(option) for option in _inherited(field, "Opt") or ())
        shown = {_text(x[0]): _text(x[1]) for x in options if isinstance(x, list) and len(x) == 2}
        text = shown.get(_text(value), _text(value))
    if not text.strip() or page.insert(box, text):
        return []
    return _as_words(f"{_text(_inherited(field, 'TU') or _inherited(field, 'T'))}: {text}", page, box, "form field")
