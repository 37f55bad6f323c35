"""The members of a .docx or an .odt file."""

import io
import re
import zipfile
from collections.abc import Container
from functools import lru_cache
from typing import Any

from lxml import etree

from synwmd_core.errors import InputError
from synwmd_core.tables.sources import Source

MAX_UNPACKED_BYTES = 100 << 20
MAX_XML_BYTES = 25 << 20
MAX_XML_ELEMENTS = 750_000
"""These two bound the XML that is parsed, which takes over ten times its size in memory. Pictures do not count."""
MAX_XML_DEPTH = 256
"""That of lxml. A table takes three levels."""
REMEDY = "Save it as .docx, .odt, PDF, Markdown, HTML or plain text."
Element = Any
"""Of lxml."""

_OFFICE_SPACE = re.compile(
    r"\{(?:http://(?:schemas\.openxmlformats\.org|purl\.oclc\.org|schemas\.microsoft\.com|openoffice\.org"
    r"|www\.w3\.org|purl\.org)/|urn:(?:schemas-microsoft-com|oasis|org:documentfoundation|openoffice):)"
)
_LATER_WORD_SPACE = re.compile(r"/office/word/\d{4}/wordml")
_REVISION_ID = re.compile(r"(?:paragraph-)?rsid.*|paraId|textId|anchorId|editId")


class Archive:
    def __init__(self, source: Source) -> None:
        self.name = source.name
        with source.open() as file:
            self.content = file.read()
        self._zip = zipfile.ZipFile(io.BytesIO(self.content))
        self._members = {member.filename.replace("\\", "/").lower(): member for member in self._zip.infolist()}
        self._parsed: set[str] = set()
        self._xml_bytes = self._xml_elements = 0
        size = sum(member.file_size for member in self._zip.infolist())
        if size > MAX_UNPACKED_BYTES:
            raise self._too_large(f"unpacks to {size >> 20:,} MB; the limit is {MAX_UNPACKED_BYTES >> 20} MB")

    def __contains__(self, member: str) -> bool:
        return member.lower() in self._members

    def read(self, member: str) -> bytes:
        return self._zip.read(self._members[member.lower()]) if member in self else b""

    def members(self) -> list[str]:
        """The names of all files, in lower case."""
        return sorted(name for name in self._members if not name.endswith("/"))

    def xml(self, member: str) -> Element:
        """The member's root. Tags and attributes lose their namespaces, which differ between versions of a format.

        The ids of revisions and paragraphs are left out: they show nothing, and change with each save.
        """
        root = self.qualified_xml(member)
        for element in root.iter("*"):
            element.tag = _short_tag(element.tag)
            if attributes := element.items():
                element.attrib.clear()
                for key, value in attributes:
                    if name := _short_attribute(key):
                        element.set(name, value)
        return root

    def qualified_xml(self, member: str) -> Element:
        """The member's root, as it is in the file."""
        if member not in self:
            return etree.Element("absent")
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        try:
            return etree.fromstring(self._within_limits(member.lower()), parser)
        except etree.XMLSyntaxError as error:
            if "Excessive depth" not in str(error):
                raise
            raise InputError(
                f"{self.name} nests its tables, lists or text boxes too deeply; the limit is {MAX_XML_DEPTH} levels "
                f"of XML, or about 80 tables inside each other. Turn the inner tables into text."
            ) from error

    def _within_limits(self, member: str) -> bytes:
        if member in self._parsed:
            return self.read(member)
        self._parsed.add(member)
        self._xml_bytes += self._members[member].file_size
        if self._xml_bytes > MAX_XML_BYTES:
            raise self._too_large(
                f"unpacks to {self._xml_bytes / (1 << 20):,.1f} MB of text and markup; "
                f"the limit is {MAX_XML_BYTES >> 20} MB, without pictures"
            )
        content = self.read(member)
        self._xml_elements += content.count(b"<") - content.count(b"</")
        if self._xml_elements > MAX_XML_ELEMENTS:
            raise self._too_large(f"has {self._xml_elements:,} XML elements; the limit is {MAX_XML_ELEMENTS:,}")
        return content

    def _too_large(self, cause: str) -> InputError:
        return InputError(f"{self.name} {cause}. Compare it in parts.")

    def other_format(self, kind: str) -> InputError:
        return InputError(f"{self.name} is {kind}, not a text document. {REMEDY}")


def is_office_namespace(space: str) -> bool:
    return bool(_OFFICE_SPACE.match("{" + space))


@lru_cache(maxsize=4096)
def _short_tag(qualified: str) -> str:
    """Formulas, drawings, later versions of Word and other programs reuse Word's names, so their tags get a prefix."""
    space, _, tag = qualified.rpartition("}")
    if space and not _OFFICE_SPACE.match(space):
        return f"other.{tag}"
    if space.endswith("/math"):
        return f"m.{tag}"
    if "/drawingml/" in space:
        return f"a.{tag}"
    return f"w14.{tag}" if _LATER_WORD_SPACE.search(space) else tag


@lru_cache(maxsize=4096)
def _short_attribute(qualified: str) -> str:
    """Empty for one that is left out."""
    space, _, name = qualified.rpartition("}")
    if space and not _OFFICE_SPACE.match(space):
        return f"other.{name}"
    if _REVISION_ID.fullmatch(name):
        return ""
    return f"r.{name}" if space.endswith("/relationships") else name


def opening_tag(element: Element, without: Container[str] = ()) -> str:
    """Such as '<lnNumType countBy="5">', with any text that follows it. Equal for any order of the attributes."""
    attributes = "".join(f' {key}="{value}"' for key, value in sorted(element.items()) if key not in without)
    return f"<{element.tag}{attributes}>{(element.text or '').strip()}"


def described(element: Element, without: Container[str] = ()) -> str:
    """The element and all that is in it, for the content of a leftover."""
    inside = (opening_tag(own, without) + (own.tail or "").strip() for own in element.iterdescendants("*"))
    return opening_tag(element, without) + "".join(inside)


def whole_number(text: str | None, default: int) -> int:
    return int(text) if text and len(text) < 10 and text.isdecimal() else default
