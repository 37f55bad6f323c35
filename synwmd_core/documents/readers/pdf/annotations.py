"""What lies on top of a PDF's page: links, the values of a form, typed notes and marks."""

import codecs
from collections.abc import Iterator, Sequence
from typing import Any

from pdfminer.pdfpage import PDFPage
from pdfminer.pdftypes import PDFStream, resolve1
from pdfminer.psparser import PSLiteral
from pdfminer.utils import decode_text

from synwmd_core.documents.readers.builder import address_after, digest_of
from synwmd_core.documents.readers.outline import PrintedWord
from synwmd_core.documents.readers.pdf.drawings import has_drawing
from synwmd_core.documents.readers.pdf.ink import Ink
from synwmd_core.documents.readers.pdf.margins import as_part, lines_of
from synwmd_core.documents.readers.pdf.order import is_label
from synwmd_core.documents.readers.pdf.pages import Box, Mark, Page, UnreadPart, fingerprint
from synwmd_core.documents.readers.pdf.recording import PageRecorder

Annotation = dict[str, Any]
_HIDDEN = 0b100010
_PUSH_BUTTON = 1 << 16
_ONLY_EMPHASIS = ("Link", "Popup", "Widget", "Text", "FreeText", "Highlight", "Underline", "Squiggly", "StrikeOut")
_LONGEST_CHAIN = 20
_STROKE_HEIGHT = 0.46
"""Where the line runs through a box that is struck out, as a share of its height from the bottom."""
_NOTE_SIZE = 10
_LONGEST_ANSWER = 6
"""Words."""
_BORDER = 2.5
"""Points along the edge of a field, in which its frame lies."""
_EMPHASIS = ("Highlight", "Underline", "Squiggly", "StrikeOut", "Link", "Text")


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


def add_annotations(
    page: Page, annotations: Sequence[Annotation], ink: Ink, recorder: PageRecorder
) -> list[PrintedWord]:
    """Links and values go among the page's words. Returns the words of what stands apart from them."""
    apart: list[PrintedWord] = []
    _add_links(page, annotations)
    for annotation in annotations:
        kind, box = _text(annotation.get("Subtype")), _boxes(annotation, page)[0]
        text = _value(annotation) if kind == "Widget" else _text(annotation.get("Contents"))
        if kind != "Popup":
            page.marks += _appearance_marks(annotation, text, page, ink, recorder)
        if kind == "Widget":
            apart += _add_value(page, annotation, text, box)
        elif kind not in ("Link", "Popup"):
            if not (kind == "FreeText" and _is_answer(text, page, box) and page.insert(box, text, is_typed_on=True)):
                apart += _as_words(text, page, box, "note")
            if kind not in _ONLY_EMPHASIS or (kind == "FreeText" and not text):
                what = "embedded object" if kind in ("FileAttachment", "RichMedia", "Screen") else "stamp or mark"
                page.unread.append(UnreadPart(what, fingerprint(annotation), box))
    return apart


def _is_answer(text: str, page: Page, box: Box) -> bool:
    """Whether typed text is part of the line that it stands on. A long note in the margin is not."""
    lines = lines_of([word for word in page.words if box._replace(left=0, right=page.width).holds(word)])
    if len(lines) != 1:
        return False
    before = [word for word in lines[0] if word.left < box.left]
    return len(text.split()) <= _LONGEST_ANSWER or (bool(before) and is_label(before[-1]))


def _appearance_marks(
    annotation: Annotation, text: str, page: Page, ink: Ink, recorder: PageRecorder
) -> Iterator[Mark]:
    """All that an annotation shows besides the text that is read from it, and that text if it does not show."""
    kind, box = _text(annotation.get("Subtype")), page.box_of(_numbers(annotation["Rect"]))
    appearances = resolve1(annotation.get("AP"))
    normal = resolve1(appearances.get("N")) if isinstance(appearances, dict) else None
    if kind not in ("Widget", "FreeText") or _text(_inherited(annotation, "FT")) in ("Btn", "Sig"):
        yield from _drawn_marks(annotation, normal, box, ink, recorder)
        return
    if text.strip() and (normal or kind == "Widget") and not ink.has_contrast(box.grown(-_BORDER)):
        yield Mark("annotation", "its text does not show", box)
    if isinstance(normal, PDFStream):
        drawn = recorder.appearance(normal)
        within = Box(0, 0, drawn.width, drawn.height)
        shown = "".join(letter.printed.text for letter in drawn.letters if within.meets(letter.box))
        if shown.strip() and "".join(shown.split()) != "".join(text.split()):
            yield Mark("annotation", f"shows {shown}", box)
        if drawn.unread or has_drawing(drawn):
            yield Mark("annotation", f"a drawn appearance ({digest_of(fingerprint(normal))[:8]})", box)


def _drawn_marks(annotation: Annotation, appearance: Any, box: Box, ink: Ink, recorder: PageRecorder) -> Iterator[Mark]:
    kind = _text(annotation.get("Subtype"))
    digest = digest_of(fingerprint(appearance))[:8]
    if kind == "Widget":
        # A tick box has one appearance for each state, and the text has its state.
        yield Mark("annotation", f"a button or a signature ({digest})", box=None)
        state, value = _text(annotation.get("AS")), _text(_inherited(annotation, "V"))
        if "T" in annotation and state and value and state != value:
            yield Mark("annotation", f"shows {state}, but holds {value}", box)
        is_drawn = isinstance(appearance, dict) and state in appearance
        if is_drawn and state != "Off" and not ink.has_contrast(box.grown(-min(_BORDER, box.height / 5))):
            yield Mark("annotation", "a tick does not show", box)
    elif kind in _EMPHASIS and (appearance is None or ("QuadPoints" in annotation and _is_plain(appearance, recorder))):
        yield Mark("highlighting or links", kind, box=None, is_formatting=True)
    elif measures := ink.measured(box):
        yield Mark("annotation", f"{kind} {digest}", box, (box.width, box.height, *measures))


def _is_plain(appearance: Any, recorder: PageRecorder) -> bool:
    """Whether it has neither letters nor pictures."""
    drawn = recorder.appearance(appearance) if isinstance(appearance, PDFStream) else None
    return drawn is not None and not (drawn.letters or drawn.unread)


def _as_words(text: str, page: Page, box: Box, part: str) -> list[PrintedWord]:
    base = min(box.bottom, box.top + _NOTE_SIZE)
    words = [
        PrintedWord(word, page.number, box.left, box.right, base, _NOTE_SIZE, drawn_at=box.left, is_typed_on=True)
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
            linked = {at: address for at, word in enumerate(page.words) if any(box.holds(word) for box in boxes)}
            addresses |= linked
            if not linked:
                page.marks.append(Mark("link", address, box=None))
        elif isinstance(action, dict) and _text(action.get("S")) != "GoTo":
            page.marks.append(Mark("link", f"{_text(action.get('S'))} ({digest_of(fingerprint(action))[:8]})", None))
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


def _value(field: Annotation) -> str:
    kind, value = _text(_inherited(field, "FT")), _inherited(field, "V")
    if kind == "Sig" or (kind == "Btn" and (_inherited(field, "Ff") or 0) & _PUSH_BUTTON):
        return ""
    if kind == "Btn":
        return "☐" if _text(field.get("AS") or value) in ("", "Off") else "☒"
    options = (resolve1(option) for option in _inherited(field, "Opt") or ())
    # An option may be a pair of what is stored and what is shown.
    shown = {_text(pair[0]): _text(pair[1]) for pair in options if isinstance(pair, list) and len(pair) == 2}
    return shown.get(_text(value), _text(value))


def _add_value(page: Page, field: Annotation, text: str, box: Box) -> list[PrintedWord]:
    """Beside the words on its line, which say what it is. If there are none, it stands apart under its name."""
    if _text(_inherited(field, "FT")) == "Sig" and (signature := _inherited(field, "V")):
        page.unread.append(UnreadPart("signature", fingerprint(signature), box))
    if not text.strip() or page.insert(box, text):
        return []
    name = _text(_inherited(field, "TU") or _inherited(field, "T"))
    return _as_words(f"{name}: {text}", page, box, "form field")
