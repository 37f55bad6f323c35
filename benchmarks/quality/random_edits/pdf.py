"""Random edits to the drawing operators and the annotations of a PDF. PDFium renders both versions."""

import hashlib
import io
import random
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import pypdfium2
from pypdf import PdfWriter
from pypdf.generic import (
    ArrayObject,
    ByteStringObject,
    ContentStream,
    DictionaryObject,
    FloatObject,
    NameObject,
    NumberObject,
    StreamObject,
    TextStringObject,
)

from benchmarks.quality.random_edits.trials import Rendering

_Operation = tuple[list[Any], bytes]
_SCALE = 2
_SHARE_OF_ANNOTATIONS = 0.25
_SHARE_OF_FORMS = 0.2
_ADDED = (
    *("1 g", "0.6 g", "1 0 0 rg", "1 G", "3 Tr", "1 Tr", "7 Tr", "2 Tc", "9 Tw", "60 Tz", "4 Ts", "30 TL", "6 w", "T*"),
    *("q", "Q", "BT", "ET", "W n", "f", "S", "[3 2] 0 d", "(not) Tj", "{dx} {dy} Td", "1 0 0 1 {dx} {dy} cm"),
    *("-1 0 0 1 600 0 cm", "1 0 0 -1 0 800 cm", "{x} {y} {w} {h} re f", "{x} {y} {w} {h} re S"),
    *("q 1 g {x} {y} {w} {h} re f Q", "0 0 {x} {y} re W n", "{x} {y} m {w} {h} l S"),
)
_ADDED_ENTRIES = ("/F 2", "/F 32", "/CA 0", "/C [1 1 1]", "/Contents (Void)", "/V (No)", "/AS /Off", "/Q 2", "/Ff 8192")
_ALIKE = ("f f* S s B b n", "g G w Tc Tw Ts TL Tz Tr", "rg RG", "Td TD m l", "Tj '", "cm Tm c", "q Q BT ET h W T*")
"""Operators that take the same operands."""


def files(data: Path) -> list[Path]:
    return sorted((data / "pdf-files").glob("*.pdf"))


def edited(content: bytes, chance: random.Random) -> tuple[bytes, str]:
    writer = PdfWriter(clone_from=io.BytesIO(content))
    page = chance.choice(writer.pages)
    annotations = [entry.get_object() for entry in page.get("/Annots", ())]
    forms = list(_forms([page.get("/Resources"), *(annotation.get("/AP") for annotation in annotations)]))
    if annotations and chance.random() < _SHARE_OF_ANNOTATIONS:
        edit = _edit_annotation(chance.choice(annotations), chance)
    elif forms and chance.random() < _SHARE_OF_FORMS:
        form = chance.choice(forms)
        stream = ContentStream(form, writer)
        edit = f"in a form, {_edit_operations(stream, chance)}"
        form.set_data(stream.get_data())
    else:
        stream = ContentStream(page.get_contents(), writer)
        edit = _edit_operations(stream, chance)
        page.replace_contents(stream)
    saved = io.BytesIO()
    writer.write(saved)
    return saved.getvalue(), f"page {writer.pages.index(page) + 1}: {edit}"


def _forms(waiting: list[Any]) -> Iterator[StreamObject]:
    """The form XObjects that these objects lead to."""
    seen = set()
    while waiting:
        entry = waiting.pop()
        found = entry.get_object() if entry is not None else None
        if isinstance(found, DictionaryObject) and id(found) not in seen:
            seen.add(id(found))
            waiting += found.values()
            if isinstance(found, StreamObject) and "/BBox" in found:
                yield found


def _edit_operations(stream: ContentStream, chance: random.Random) -> str:
    operations: list[_Operation] = list(stream.operations)
    action = chance.choice(("delete", "duplicate", "swap", "rename", "change", "change", "add", "add"))
    with_operands = [at for at, (operands, _) in enumerate(operations) if operands and isinstance(operands, list)]
    if not with_operands:
        action = "add"
    at = chance.choice(with_operands) if action == "change" else chance.randrange(len(operations) or 1)
    before = operations[at : at + 1]
    if action == "delete":
        del operations[at]
    elif action == "duplicate":
        operations.insert(at, operations[at])
    elif action == "swap":
        operations[at : at + 2] = reversed(operations[at : at + 2])
    elif action == "rename":
        operands, name = operations[at]
        alike = next((group for group in _ALIKE if name.decode() in group.split()), chance.choice(_ALIKE))
        operations[at] = operands, chance.choice([own for own in alike.encode().split() if own != name])
    elif action == "change":
        operands, name = operations[at]
        names = [own for others, same in operations if same == name for own in others if isinstance(own, NameObject)]
        operations[at] = _changed(ArrayObject(operands), chance, names), name
    else:
        operations[at:at] = _new_operations(chance)
    stream.operations = operations
    return f"{action} at {at}: {str(before)[:90]} → {str(operations[at : at + 2])[:120]}"


def _new_operations(chance: random.Random) -> list[_Operation]:
    ranges = {"x": (50, 500), "y": (300, 780), "w": (2, 250), "h": (1, 30), "dx": (-90, 90), "dy": (-30, 30)}
    stream = ContentStream(None, None)
    stream.set_data(chance.choice(_ADDED).format(**{key: chance.randint(*own) for key, own in ranges.items()}).encode())
    return list(stream.operations)


def _changed(value: Any, chance: random.Random, names: Sequence[NameObject]) -> Any:
    """Another plausible value of the same type. Of an array or a dictionary, one item changes."""
    value = value.get_object()
    if isinstance(value, ArrayObject) and value:
        at = chance.randrange(len(value))
        return ArrayObject([*value[:at], _changed(value[at], chance, names), *value[at + 1 :]])
    if isinstance(value, DictionaryObject) and value and not isinstance(value, StreamObject):
        key = chance.choice(sorted(value))
        return DictionaryObject({**value, key: _changed(value[key], chance, names)})
    if isinstance(value, NameObject):
        return chance.choice([name for name in names if name != value] or [NameObject("/Other")])
    if isinstance(value, NumberObject | FloatObject):
        number = chance.choice((0, 1, -value, 2 * value, value / 2, value + 1, value + chance.randint(-60, 60)))
        return NumberObject(number) if number == int(number) else FloatObject(number)
    if isinstance(value, TextStringObject | ByteStringObject):
        codes = bytearray(value.original_bytes or b"0")
        at = chance.randrange(len(codes))
        codes[at : at + 1] = chance.choice((b"", bytes([codes[at] ^ 1]), bytes([chance.choice(codes)] * 2)))
        return ByteStringObject(codes)
    return value


def _edit_annotation(annotation: DictionaryObject, chance: random.Random) -> str:
    action, key = chance.choice(("delete", "change", "change", "add")), chance.choice(sorted(annotation))
    if action == "add":
        entry = f"<< {chance.choice(_ADDED_ENTRIES)} >>"
        annotation.update(DictionaryObject.read_from_stream(io.BytesIO(entry.encode()), None))
        return f"add {entry} to a {annotation.get('/Subtype')}"
    edit = f"{action} {key} of a {annotation.get('/Subtype')}"
    if action == "delete" or key in ("/P", "/Parent"):
        del annotation[key]
    else:
        names = [NameObject(name) for name in ("/Off", "/Yes", "/Square", "/StrikeOut", "/FreeText", "/Tx", "/Btn")]
        annotation[key] = _changed(annotation[key], chance, names)
    return edit


def rendered(paths: Sequence[Path]) -> list[Rendering | None]:
    return [_rendering(path) for path in paths]


def _rendering(path: Path) -> Rendering | None:
    pixels, texts = hashlib.sha256(), []
    try:
        with closing(pypdfium2.PdfDocument(path)) as document:
            document.init_forms()
            for page in document:
                with closing(page), closing(page.render(_SCALE)) as bitmap, closing(page.get_textpage()) as text:
                    pixels.update(bitmap.buffer)
                    # PDFium has a code of its own for a hyphen, if that ends a line.
                    texts.append(text.get_text_range().replace("\ufffe", "-"))
    except pypdfium2.PdfiumError:
        return None
    return Rendering(pixels.hexdigest(), "\n".join(texts))
