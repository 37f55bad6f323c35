"""The values behind fields and content controls. Word shows them in place of the text that is stored for those."""

import re
from collections import Counter
from functools import cached_property

from lxml import etree

from synwmd_core.documents.readers.archive import Element, described
from synwmd_core.documents.readers.builder import digest_of
from synwmd_core.documents.readers.looks import Named
from synwmd_core.documents.readers.markers import number_of
from synwmd_core.documents.readers.word.fields import Field
from synwmd_core.documents.readers.word.package import Part, is_on, value_of

_INERT = {
    *("rPr", "id", "alias", "tag", "lock", "placeholder", "temporary", "showingPlcHdr", "label", "tabIndex"),
    *("text", "richText", "date", "picture", "group", "citation", "bibliography", "equation", "docPartObj"),
    *("docPartList", "w14.appearance", "w14.color", "w14.repeatingSection", "w14.repeatingSectionItem"),
}
"""Of a content control: its names, its kind and how it is edited."""
_PLAIN_PATH = re.compile(r"(?:/(?:\w++:)?[\w.-]++(?:\[\d{1,4}\])?){1,30}+(?:/@(?:\w++:)?[\w.-]++)?")
"""Word writes only such paths. Any other could take very long to follow."""
_PREFIX = re.compile(r"xmlns:(\w++)=['\"]([^'\"]++)")
_PROPERTY_STORES = {
    "{6C3C8BC8-F283-45AE-878A-BAB7291924A1}": "core-properties",
    "{6668398D-A668-4E3E-A5EB-62B293D839F1}": "extended-properties",
}
_PROPERTY_FIELDS = {"AUTHOR": "creator", "COMMENTS": "description", "LASTSAVEDBY": "lastmodifiedby"}
_PROPERTY_FIELDS |= {name: name.lower() for name in ("TITLE", "SUBJECT", "KEYWORDS")}
_NUMBER_SWITCH = re.compile(r"\\[rnw]\b")
_LONGEST_BOOKMARK = 200
"""In elements."""


class StoredValues:
    def __init__(self, main: Part, settings: Element) -> None:
        self._main, self._settings = main, settings
        self._package = Part(main.archive)
        self._bound: dict[tuple[str, str, str], str | None] = {}
        self.labels: dict[Element, str] = {}
        """Of the paragraphs that have been read."""
        self._references: dict[tuple[str, str, str], None] = {}

    def of_control(self, control: Element, shown: str) -> list[Named]:
        """The leftovers of a content control that shows this text."""
        found = []
        for own in control.iterfind("sdtPr/*"):
            if own.tag in ("dataBinding", "w14.dataBinding"):
                value = self._bound_value(own)
                if value is not None and not _shows(own.getparent(), value, shown):
                    found.append(("bound value", value))
            elif own.tag in ("dropDownList", "comboBox"):
                choices = (entry.get("displayText") or entry.get("value", "") for entry in own)
                found.append(("field", f"choices: {', '.join(choices)}"))
            elif own.tag == "w14.checkbox":
                is_ticked = is_on(value_of(own, "w14.checked"))
                if shown.strip() not in (("☒", "☑") if is_ticked else ("☐",)):
                    found.append(("field", "a box that is ticked" if is_ticked else "a box that is not ticked"))
            elif own.tag == "placeholder" and not shown.strip():
                found.append(("field", f"placeholder {self._placeholders.get(value_of(own, 'docPart'), '')}"))
            elif own.tag not in _INERT:
                found.append(("element", described(own)))
        return found

    @cached_property
    def _placeholders(self) -> dict[str | None, str]:
        parts = self._main.related("glossaryDocument").root.iter("docPart")
        return {value_of(part, "docPartPr/name"): "".join(part.itertext("t")) for part in parts}

    @cached_property
    def _stores(self) -> dict[str, Element]:
        """The XML that controls can be bound to, by its id."""
        archive = self._main.archive
        members = {key: self._package.related(kind).member for key, kind in _PROPERTY_STORES.items()}
        for relation in self._main.relations.values():
            if relation.kind == "customXml":
                key = Part(archive, relation.target).related("customXmlProps").root.get("itemID", relation.target)
                members[key.upper()] = relation.target
        return {key: archive.qualified_xml(member) for key, member in members.items()}

    def _bound_value(self, binding: Element) -> str | None:
        """None if the binding leads nowhere, and the control shows its own text."""
        store, path, prefixes = (binding.get(key, "") for key in ("storeItemID", "xpath", "prefixMappings"))
        if (store, path, prefixes) not in self._bound:
            # If the id is unknown, Word takes the first XML in which the path leads somewhere.
            roots = [self._stores[store.upper()]] if store.upper() in self._stores else self._stores.values()
            values = (_value_at(root, path, dict(_PREFIX.findall(prefixes))) for root in roots)
            self._bound[store, path, prefixes] = next((value for value in values if value is not None), None)
        return self._bound[store, path, prefixes]

    @cached_property
    def _properties(self) -> dict[str, str]:
        """The file's properties and variables, by their lower-case names."""
        found = {own.get("name", "").lower(): own.get("val", "") for own in self._settings.iterfind("docVars/docVar")}
        for kind in (*_PROPERTY_STORES.values(), "extendedProperties", "custom-properties", "customProperties"):
            for own in self._package.related(kind).root.iterchildren("*"):
                found[own.get("name", own.tag).lower()] = "".join(own.itertext())
        return found

    def of_field(self, field: Field, shown: str) -> list[Named]:
        """The value that a field would show in place of this text."""
        argument = field.arguments().get("", "")
        if field.name in ("REF", "PAGEREF", "NOTEREF"):
            is_text = field.name == "REF" and "\\p" not in field.instruction
            kind = "number" if _NUMBER_SWITCH.search(field.instruction) else "text"
            self._references[argument, kind if is_text else "place", shown] = None
        elif field.name in (*_PROPERTY_FIELDS, "DOCPROPERTY", "DOCVARIABLE"):
            name = field.name if field.name in _PROPERTY_FIELDS else argument.upper()
            value = self._properties.get(_PROPERTY_FIELDS.get(name, name.lower()))
            if value is not None and not _is_same(value, shown):
                return [("bound value", value)]
        return []

    def stale_references(self) -> list[str]:
        """The cross-references that will show something else when they are updated."""
        # A bookmark needs one start and one end.
        uses = Counter((mark.tag, mark.get("id")) for mark in self._main.root.iter("bookmarkStart", "bookmarkEnd"))
        starts = {
            start.get("name"): start
            for start in self._main.root.iter("bookmarkStart")
            if uses["bookmarkStart", start.get("id")] == uses["bookmarkEnd", start.get("id")] == 1
        }
        found = []
        for name, kind, shown in self._references:
            if name not in starts:
                found.append(f"“{shown}” refers to {name}, which is no bookmark of the body")
            elif kind == "number":
                label = self.labels.get(next(starts[name].iterancestors("p"), None), "")
                if not label or number_of(label.rstrip(".:")) not in shown:
                    found.append(f"“{shown}” refers to the paragraph numbered “{label}”")
            elif kind == "text" and not _is_same(text := _bookmarked(starts[name]), shown):
                found.append(f"“{shown}” refers to “{text}”")
        return found


def _bookmarked(start: Element) -> str:
    """Its text within its first paragraph."""
    pieces = []
    for _, element in zip(range(_LONGEST_BOOKMARK), start.itersiblings("*"), strict=False):
        if element.tag == "bookmarkEnd" and element.get("id") == start.get("id"):
            break
        pieces += element.itertext("t")
    return "".join(pieces)


def _value_at(root: Element, path: str, prefixes: dict[str, str]) -> str | None:
    if not _PLAIN_PATH.fullmatch(path):
        return None if root.tag == "absent" else f"{path} in {digest_of(etree.tostring(root))[:12]}"
    try:
        found = root.xpath(path, namespaces=prefixes)
    except etree.XPathError:
        return None
    if not found:
        return None
    return str(found[0]) if isinstance(found[0], str) else "".join(found[0].itertext())


def _shows(control: Element, value: str, shown: str) -> bool:
    """Whether the text of a control with these properties stands for this value."""
    if not value.strip() and control.find("showingPlcHdr") is not None:
        return True
    if (box := control.find("w14.checkbox")) is not None:
        return is_on(value) == is_on(value_of(box, "w14.checked"))
    if (date := control.find("date")) is not None and date.get("fullDate", "none")[:10] == value[:10]:
        return True
    texts = [entry.get("displayText", "") for entry in control.iterfind("*/listItem") if entry.get("value") == value]
    return any(_is_same(text, shown) for text in (value, *texts))


def _is_same(one: str, other: str) -> bool:
    return "".join(one.split()) == "".join(other.split())
