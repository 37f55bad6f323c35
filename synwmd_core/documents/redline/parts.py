"""The parts of a Word file, of which only those stay that something shown leads to."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from typing import Any

from docx.opc.constants import NAMESPACE
from docx.opc.oxml import serialize_part_xml
from docx.opc.packuri import PackURI
from docx.opc.part import XmlPart
from docx.oxml import parse_xml
from docx.oxml.ns import nsmap, qn
from lxml import etree

from synwmd_core.documents.readers.archive import Element
from synwmd_core.documents.redline.accepting import accept_changes
from synwmd_core.documents.redline.opening import content_type
from synwmd_core.documents.redline.runs import elements, make, remove, unused

DocxPart = Any
"""Of python-docx."""

NOTES = ("footnote", "endnote")
SEPARATORS = ("separator", "continuationSeparator")
"""The lines between the text and its notes."""
_NOTES = (*NOTES, "comment")
STORIES = ("header", "footer", *(f"{note}s" for note in _NOTES))
"""The kinds of part that hold text, beside the main one."""
_NEEDED = {
    "styles",
    "numbering",
    "settings",
    "fontTable",
    "theme",
    "footnotes",
    "endnotes",
    "comments",
    "themeOverride",
    "commentsExtended",
    "chartStyle",
    "chartColorStyle",
}
"""Kinds of part that act without being referred to. Any other stays only if the part that has it names it."""
_SETTINGS = {
    *("zoom", "embedTrueTypeFonts", "saveSubsetFonts", "mirrorMargins", "gutterAtTop", "trackRevisions"),
    *("alignBordersAndEdges", "bordersDoNotSurroundHeader", "bordersDoNotSurroundFooter", "displayBackgroundShape"),
    *("defaultTabStop", "autoHyphenation", "consecutiveHyphenLimit", "hyphenationZone", "doNotHyphenateCaps"),
    *("evenAndOddHeaders", "bookFoldPrinting", "bookFoldRevPrinting", "bookFoldPrintingSheets", "printTwoOnOne"),
    *("noPunctuationKerning", "characterSpacingControl", "strictFirstAndLastChars", "noLineBreaksAfter"),
    *("noLineBreaksBefore", "footnotePr", "endnotePr", "compat", "mathPr", "themeFontLang", "clrSchemeMapping"),
    *("decimalSymbol", "listSeparator"),
}
"""Those that decide how the pages look. Others hold variables, a mail merge's source or a template's path."""
_FIRST_NEW_NOTE = 1_000_000
_OLD_REFERENCE = "{urn:schemas-microsoft-com:office:office}relid"
_THREADS = "{http://schemas.microsoft.com/office/word/2012/wordml}"


def _kind(relation: Any) -> str:
    return str(relation.reltype).rpartition("/")[2]


def add_margin(section: Element, kind: str, pages: str, relation: str) -> None:
    """Gives the section a header or a footer on its "default", "first" or "even" pages."""
    reference = make(f"{kind}Reference", type=pages)
    reference.set(qn("r:id"), relation)
    section.insert(0, reference)


class Parts:
    def __init__(self, main: DocxPart) -> None:
        self.main = main
        self._parsed: dict[DocxPart, Element] = {}
        """Those that python-docx keeps as bytes, such as the footnotes."""
        self._note_numbers = count(_FIRST_NEW_NOTE)

    def related(self, *kinds: str) -> list[DocxPart]:
        found = [
            relation.target_part
            for relation in self.main.rels.values()
            if _kind(relation) in kinds and not relation.is_external
        ]
        return list(dict.fromkeys(found))

    def root(self, part: DocxPart) -> Element:
        if isinstance(part, XmlPart):
            return part.element
        if part not in self._parsed:
            self._parsed[part] = parse_xml(part.blob)
        return self._parsed[part]

    def found(self, kind: str) -> Element:
        """The root of the only part of a kind, such as "styles". None if there is none."""
        return next((self.root(part) for part in self.related(kind)), None)

    def needed(self, kind: str) -> DocxPart:
        """The only part of a kind. It is made if there is none."""
        return next(iter(self.related(kind)), None) or self._new_part(kind, make(kind))

    def start_notes(self, kind: str, lines: Mapping[str, Element]) -> None:
        """Makes the part for footnotes or endnotes, unless there is one.

        It gets these of the ``SEPARATORS``, each with the properties of its paragraph or None.
        """
        if not self.related(f"{kind}s"):
            root = self.root(self.needed(f"{kind}s"))
            for number, (line, form) in enumerate(lines.items(), -1):
                root.append(make(kind, make("p", form, make("r", make(line))), type=line, id=number))

    def new_margin(self, kind: str) -> DocxPart:
        """An empty header or footer."""
        return self._new_part(kind, make("hdr" if kind == "header" else "ftr"))

    def _new_part(self, kind: str, root: Element) -> DocxPart:
        taken = {part.partname.lower().removesuffix(".xml") for part in self.main.package.iter_parts()}
        name = (
            f"/word/{kind}" if kind.endswith("s") and f"/word/{kind}" not in taken else unused(f"/word/{kind}", taken)
        )
        part = XmlPart(PackURI(f"{name}.xml"), content_type(kind), root, self.main.package)
        self.relation_to(part, kind)
        return part

    def relation_to(self, part: DocxPart, kind: str) -> str:
        return str(self.main.relate_to(part, f"{NAMESPACE.OFC_RELATIONSHIPS}/{kind}"))

    def notes(self) -> dict[tuple[str, str], Element]:
        """The footnotes and endnotes, by the tag and the id of their marks."""
        roots = ((kind, self.root(part)) for kind in NOTES for part in self.related(f"{kind}s"))
        return {(qn(f"w:{kind}Reference"), note.get(qn("w:id"))): note for kind, root in roots for note in root}

    def add_note(self, kind: str, blocks: Iterable[Element]) -> int:
        """Returns its id, which holds until ``order_notes``."""
        number = next(self._note_numbers)
        self.root(self.needed(f"{kind}s")).append(make(kind, *blocks, id=number))
        return number

    def order_notes(self) -> None:
        """Puts them in the order of their marks, and numbers them so: LibreOffice finds a note by its position."""
        notes = self.notes()
        for kind in NOTES:
            root = self.found(f"{kind}s")
            if root is None:
                continue
            taken = {note.get(qn("w:id")) for note in root if note.get(qn("w:type"), "normal") != "normal"}
            free = (str(number) for number in count(1) if str(number) not in taken)
            numbers: dict[Element, str] = {}
            for reference in elements(self.main.element, f"{kind}Reference"):
                if (note := notes.get((reference.tag, reference.get(qn("w:id"))))) is not None:
                    reference.set(qn("w:id"), numbers.setdefault(note, next(free)))
            for note, number in numbers.items():
                note.set(qn("w:id"), number)
                root.append(note)

    def store(self) -> None:
        """Before the document is saved."""
        for part, root in self._parsed.items():
            part._blob = serialize_part_xml(root)

    def remove_unreached(self) -> None:
        """After all that is unseen has left the text."""
        package = self.main.package
        for key, relation in list(package.rels.items()):
            if relation.is_external or relation.target_part is not self.main:
                del package.rels[key]
        self._remove_unnamed(self.main)
        self._remove_unreached_notes()
        self._remove_lost_threads()
        for part in self.related("settings"):
            root = self.root(part)
            root[:] = [setting for setting in root.findall("*") if etree.QName(setting).localname in _SETTINGS]
        for part in self.related("styles", "numbering"):
            accept_changes(self.root(part))
        # Lazily, so that a part is visited only if it is still related when its turn comes.
        for part in package.iter_parts():
            if part is not self.main and part.rels:
                self._remove_unnamed(part)

    def _remove_unnamed(self, part: DocxPart) -> None:
        named = set(self._named_by(part))
        if part is self.main:
            # A diagram's data names its picture by a relation of the main part.
            diagrams = [
                relation for key, relation in part.rels.items() if _kind(relation) == "diagramData" and key in named
            ]
            for diagram in diagrams:
                named.update(picture.get("relId") for picture in self.root(diagram.target_part).iter("{*}dataModelExt"))
        for key, relation in list(part.rels.items()):
            if key not in named and _kind(relation) not in _NEEDED:
                del part.rels[key]

    def _named_by(self, part: DocxPart) -> Iterator[str]:
        if not part.content_type.endswith("xml"):
            return
        root = self.root(part)
        # A chart is drawn from its own copy of the values, and its workbook may hold far more.
        for workbook in list(root.iter("{*}externalData")):
            remove(workbook)
        for element in root.iter("*"):
            for name, value in element.items():
                if name.startswith(f"{{{nsmap['r']}}}") or name == _OLD_REFERENCE:
                    yield value

    def _remove_unreached_notes(self) -> None:
        shown = [self.root(part) for part in (self.main, *self.related("header", "footer"))]
        unreached = {
            (qn(f"w:{kind}Reference"), note.get(qn("w:id"))): note
            for kind in _NOTES
            for part in self.related(f"{kind}s")
            for note in self.root(part)
        }
        # The list grows as it is read: a note may have a comment.
        for holder in shown:
            for reference in elements(holder, *(f"{kind}Reference" for kind in _NOTES)):
                key = reference.tag, reference.get(qn("w:id"))
                if key in unreached:
                    shown.append(unreached.pop(key))
        reached = set(shown)
        for part in self.related(*(f"{kind}s" for kind in _NOTES)):
            root = self.root(part)
            # Those with a type of their own are the lines between the text and its notes.
            root[:] = [note for note in root if note in reached or note.get(qn("w:type"), "normal") != "normal"]
        self._remove_lost_ranges(shown)

    def _remove_lost_ranges(self, shown: Iterable[Element]) -> None:
        """Our own comments may be given the numbers that have become free."""
        kept = {comment.get(qn("w:id")) for part in self.related("comments") for comment in self.root(part)}
        for holder in shown:
            for mark in elements(holder, "commentRangeStart", "commentRangeEnd", "commentReference"):
                if mark.get(qn("w:id")) not in kept:
                    remove(mark)

    def _remove_lost_threads(self) -> None:
        """Of the list that says which comment answers which."""
        paragraphs = [paragraph for part in self.related("comments") for paragraph in elements(self.root(part), "p")]
        kept = {paragraph.get(qn("w14:paraId")) for paragraph in paragraphs}
        for part in self.related("commentsExtended"):
            for entry in self.root(part).findall("*"):
                if entry.get(f"{_THREADS}paraId") not in kept:
                    remove(entry)
                elif entry.get(f"{_THREADS}paraIdParent") not in kept:
                    entry.attrib.pop(f"{_THREADS}paraIdParent", None)
