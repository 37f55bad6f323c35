"""The parts of a Word file, and how they point to each other."""

import posixpath
from functools import cached_property
from typing import NamedTuple
from urllib.parse import unquote

from synwmd_core.documents.readers.archive import Archive, Element


class Relationship(NamedTuple):
    kind: str
    target: str
    """A member of the archive, or else an address."""
    is_external: bool


class Part:
    """The package itself is the part without a name."""

    def __init__(self, archive: Archive, member: str = "") -> None:
        self.archive, self.member = archive, member

    @cached_property
    def root(self) -> Element:
        return self.archive.xml(self.member)

    @cached_property
    def indices(self) -> dict[Element, int]:
        """Of each paragraph among the paragraphs, and of each run among the runs."""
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
        """An empty part if there is none of the kind."""
        for relation in self.relations.values():
            if relation.kind == kind:
                return Part(self.archive, relation.target)
        return Part(self.archive, "absent")

    def content_of(self, identifier: str) -> bytes:
        """What the relation points to, with what that points to in turn, as a chart does to its workbook."""
        relation = self.relations.get(identifier)
        if relation is None:
            return identifier.encode()
        if relation.is_external:
            return relation.target.encode()
        further = Part(self.archive, relation.target).relations.values()
        return b"".join(self.archive.read(own.target) for own in (relation, *further))


def value_of(element: Element | None, path: str) -> str | None:
    """The ``val`` of a property. One that has none is switched on."""
    found = None if element is None else element.find(path)
    return None if found is None else str(found.get("val", "on"))


def is_on(value: str | None) -> bool:
    return value not in (None, "0", "false", "off")


def has_any(element: Element, *tags: str) -> bool:
    """Whether it, or an element anywhere inside it, has one of the tags."""
    return next(element.iter(*tags), None) is not None
