"""Which of A's headers and footers go with which of the redline's."""

from collections.abc import Iterator, Mapping

from docx.oxml.ns import qn

from synwmd_core.documents.readers.archive import Element
from synwmd_core.documents.redline.deleted import Story
from synwmd_core.documents.redline.package import WordFile
from synwmd_core.documents.redline.parts import DocxPart, add_margin
from synwmd_core.documents.redline.runs import ancestor, child_of, name_of

_Slot = tuple[str, str]
"""Such as ("header", "first")."""
_Margins = dict[_Slot, DocxPart]


def paired_margins(a: WordFile, b: WordFile, sections: Mapping[Element, Element]) -> Iterator[Story]:
    """Each of the redline's once, with A's or with None. Those that only A has are added, empty.

    ``sections`` gives A's section for each of the redline's that A has.
    """
    in_a, in_b = _margins(a), _margins(b)
    partners: dict[DocxPart, DocxPart] = {}
    """For each of the redline's, the one of A's."""
    kept = [section for section in in_b if section in sections and not _is_deleted(section)]
    for section in kept:
        for slot, old in in_a.get(sections[section], {}).items():
            if slot in in_b[section]:
                partners.setdefault(in_b[section][slot], old)
    taken = {old: new for new, old in partners.items()}
    of_b = {part for own in in_b.values() for part in own.values()}
    inherited: _Margins = {}
    for section, own in in_b.items():
        wanted = {} if _is_deleted(section) else dict(own)
        for slot, old in in_a.get(sections.get(section), {}).items():
            if slot not in wanted:
                if old not in taken or (taken[old] in of_b and not _is_deleted(section)):
                    taken[old] = b.parts.new_margin(slot[0])
                    partners[taken[old]] = old
                wanted[slot] = taken[old]
        named = _named(section, b)
        for slot, part in wanted.items():
            if slot not in named and inherited.get(slot) is not part:
                add_margin(section, *slot, b.parts.relation_to(part, slot[0]))
        inherited |= wanted
    for new in b.parts.related("header", "footer"):
        yield Story(partners.get(new), new)


def _is_deleted(section: Element) -> bool:
    return child_of(ancestor(section, "pPr"), "rPr", "del") is not None


def _margins(file: WordFile) -> dict[Element, _Margins]:
    """Of each section, with those that it has from the sections before it."""
    found: dict[Element, _Margins] = {}
    current: _Margins = {}
    for section in file.body.iter(qn("w:sectPr")):
        if name_of(section.getparent()) != "sectPrChange":
            current = found[section] = current | _named(section, file)
    return found


def _named(section: Element, file: WordFile) -> _Margins:
    relations = file.parts.main.rels
    return {
        (name_of(reference).removesuffix("Reference"), reference.get(qn("w:type"), "default")): relation.target_part
        for reference in section.iterchildren(qn("w:headerReference"), qn("w:footerReference"))
        if (relation := relations.get(reference.get(qn("r:id")))) and not relation.is_external
    }
