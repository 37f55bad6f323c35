"""The members of a .docx or an .odt file."""

import io
import zipfile
from typing import Any

from lxml import etree

from synwmd_core.errors import InputError
from synwmd_core.tables.sources import Source

MAX_UNPACKED_BYTES = 100 << 20
REMEDY = "Save it as .docx, .odt, PDF, Markdown, HTML or plain text."
Element = Any
"""Of lxml."""


class Archive:
    def __init__(self, source: Source) -> None:
        self.name = source.name
        with source.open() as file:
            self.content = file.read()
        self._zip = zipfile.ZipFile(io.BytesIO(self.content))
        self._members = {member.filename.replace("\\", "/").lower(): member for member in self._zip.infolist()}
        size = sum(member.file_size for member in self._zip.infolist())
        if size > MAX_UNPACKED_BYTES:
            raise InputError(
                f"{self.name} unpacks to {size >> 20:,} MB; the limit is {MAX_UNPACKED_BYTES >> 20} MB. "
                f"Compare it in parts."
            )

    def __contains__(self, member: str) -> bool:
        return member.lower() in self._members

    def read(self, member: str) -> bytes:
        return self._zip.read(self._members[member.lower()]) if member in self else b""

    def under(self, folder: str) -> list[str]:
        return sorted(name for name in self._members if name.startswith(f"{folder.lower()}/"))

    def xml(self, member: str) -> Element:
        """The member's root. Tags and attributes lose their namespaces, which differ between versions of a format."""
        if member not in self:
            return etree.Element("absent")
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        root = etree.fromstring(self.read(member), parser)
        for element in root.iter("*"):
            element.tag = _short_tag(element.tag)
            for key in list(element.attrib):
                if key[0] == "{":
                    space, _, name = key.rpartition("}")
                    element.set(f"r.{name}" if space.endswith("/relationships") else name, element.attrib.pop(key))
        return root

    def other_format(self, kind: str) -> InputError:
        return InputError(f"{self.name} is {kind}, not a text document. {REMEDY}")


def _short_tag(qualified: str) -> str:
    """Formulas and drawings have a "p", an "r" and a "t" of their own, so their tags get a prefix."""
    space, _, tag = qualified.rpartition("}")
    if space.endswith("/math"):
        return f"m.{tag}"
    if "/drawingml/" in space:
        return f"a.{tag}"
    return tag


def whole_number(text: str | None, default: int) -> int:
    return int(text) if text and len(text) < 10 and text.isdecimal() else default
