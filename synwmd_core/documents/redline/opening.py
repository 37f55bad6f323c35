"""Opens any Word file with python-docx, which takes only a plain .docx that lacks none of its parts."""

import io
import posixpath
import zipfile
from urllib.parse import unquote

import docx
from docx.document import Document
from docx.opc.constants import CONTENT_TYPE, NAMESPACE
from lxml import etree

from synwmd_core.documents.readers.archive import Element

_STRICT, _USUAL = b"http://purl.oclc.org/ooxml/", b"http://schemas.openxmlformats.org/"
_RENAMED = {
    b"officeDocument/relationships/extendedProperties": b"officeDocument/2006/relationships/extended-properties",
    b"officeDocument/extendedProperties": b"officeDocument/2006/extended-properties",
    **{name + b"/": name + b"/2006/" for name in (b"wordprocessingml", b"drawingml", b"officeDocument")},
}
_TYPES = "[Content_Types].xml"
_KINDS_OF_XML = (
    "styles",
    "numbering",
    "settings",
    "fontTable",
    "header",
    "footer",
    "footnotes",
    "endnotes",
    "comments",
)


def content_type(kind: str) -> str:
    """Of a part such as "footnotes"."""
    return f"application/vnd.openxmlformats-officedocument.wordprocessingml.{kind}+xml"


def open_word_file(content: bytes) -> Document:
    """A template or a file with macros becomes a plain document, and a strict one gets the usual namespaces."""
    with zipfile.ZipFile(io.BytesIO(content)) as given:
        members = {name.replace("\\", "/"): given.read(name) for name in given.namelist()}
    if _STRICT in members.get("_rels/.rels", b""):
        members = {name: _with_usual_namespaces(name, member) for name, member in members.items()}
    types = _parsed(members.get(_TYPES) or f'<Types xmlns="{NAMESPACE.OPC_CONTENT_TYPES}"/>'.encode())
    names = {unquote(name).lower(): name for name in members}
    kinds: dict[str, str] = {}
    for name in names.values():
        if name.endswith(".rels"):
            relations = _parsed(members[name])
            kinds |= _mend_relations(relations, posixpath.dirname(posixpath.dirname(name)), names)
            members[name] = etree.tostring(relations)
    _mend_types(types, kinds)
    members[_TYPES] = etree.tostring(types)
    plain = io.BytesIO()
    with zipfile.ZipFile(plain, "w") as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return docx.Document(plain)


def _parsed(member: bytes) -> Element:
    return etree.fromstring(member, etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True))


def _with_usual_namespaces(name: str, member: bytes) -> bytes:
    if name.endswith((".xml", ".rels")):
        for old, new in _RENAMED.items():
            member = member.replace(_STRICT + old, _USUAL + new)
        return member.replace(b' w:conformance="strict"', b"")
    return member


def _mend_relations(relations: Element, folder: str, names: dict[str, str]) -> dict[str, str]:
    """Drops those to parts that are missing, as macros are once a mail filter has seen them.

    Returns the kind of each part that the others lead to.
    """
    kinds = {}
    for relation in list(relations):
        if relation.get("TargetMode") == "External":
            continue
        target = posixpath.normpath(posixpath.join("/", folder, unquote(relation.get("Target", ""))))
        if name := names.get(target.lstrip("/").lower()):
            relation.set("Target", f"/{name}")
            kinds[f"/{name}"] = relation.get("Type", "").rpartition("/")[2]
        else:
            relations.remove(relation)
    return kinds


def _mend_types(types: Element, kinds: dict[str, str]) -> None:
    """Every part gets a type, and those that hold the text get the one that they have in a .docx."""
    types[:] = [entry for entry in types if entry.get("ContentType") and len(entry.attrib) > 1]
    overrides = {entry.get("PartName", "").lower(): entry for entry in types}
    extensions = {entry.get("Extension", "").lower() for entry in types}
    for name, kind in kinds.items():
        if kind == "officeDocument":
            wanted = CONTENT_TYPE.WML_DOCUMENT_MAIN
        elif kind in _KINDS_OF_XML:
            wanted = content_type(kind)
        elif name.lower() in overrides or name.rpartition(".")[2].lower() in extensions:
            continue
        else:
            wanted = "application/octet-stream"
        if name.lower() in overrides:
            types.remove(overrides[name.lower()])
        etree.SubElement(types, f"{{{NAMESPACE.OPC_CONTENT_TYPES}}}Override", PartName=name, ContentType=wanted)
