"""The parts of a Word file, and how they point to each other."""

import posixpath
from functools import cached_property
from typing import NamedTuple
from urllib.parse import unquote

from synwmd_core.documents.readers.archive import Archive, Element


class Relationship(NamedTuple):
    kind: str
    target: str
    """The name of a file in the archive, or a URL if the target is external."""
    is_external: bool


class Part:
    """One XML file in the archive. The part without a name stands for the whole package."""

    def __init__(self, archive: Archive, member: str = "") -> None:
        self.archive, self.member = archive, member

    @cached_property
    def root(self) -> Element:
        return self.archive.xml(self.member)

    @cached_property
    def indices(self) -> dict[Element, int]:
        """The index of each paragraph among the part's paragraphs, and of each run among its runs."""
        return {element: index for tag in ("p", "r") for index, element in enumerate(self.root.iter(tag))}

    @cached_property
    def relations(self) -> dict[str, Relationship]:
        folder, name = posixpath.split(self.member)
        found = {}
        for entry in self.archive.xml(posixpath.join(folder, "_rels", f"{name}.rels")):
            target, is_external = entry.get("Target", ""), entry.get("TargetMode") == "External"
            if not is_external:
                target = posixpath.normpath(posixpath.join("/", folder, unquote(target))).lstrip("/")
            found[entry.get("Id")] = Relationship(entry.get("Type", "").rpartition("/")[2], target, is_external)
        return found

    def related(self, kind: str) -> "Part":
        """Returns the related part of this kind, or an empty part if there is none."""
        for relation in self.relations.values():
            if relation.kind == kind:
                return Part(self.archive, relation.target)
        return Part(self.archive, "absent")

    def content_of(self, identifier: str) -> bytes:
        """Returns the bytes of the relation's target and of that target's own targets, such as a chart's workbook."""
        relation = self.relations.get(identifier)
        if relation is None:
            return identifier.encode()
        if relation.is_external:
            return relation.target.encode()
        further = Part(self.archive, relation.target).relations.values()
        return b"".join(self.archive.read(own.target) for own in (relation, *further))


def value_of(element: Element | None, path: str) -> str | None:
    """Returns the ``val`` of a property. A property without a ``val`` counts as switched on."""
    found = None if element is None else element.find(path)
    return None if found is None else str(found.get("val", "on"))


def is_on(value: str | None) -> bool:
    return value not in (None, "0", "false", "off")


def has_any(element: Element, *tags: str) -> bool:
    """Whether the element, or one anywhere inside it, has one of the tags."""
    return next(element.iter(*tags), None) is not None
