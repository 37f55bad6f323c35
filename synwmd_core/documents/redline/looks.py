"""The properties that A's paragraphs and runs need in B's file to look as they did."""

from collections.abc import Hashable

from docx.oxml.ns import qn

from synwmd_core.documents.readers.archive import Element
from synwmd_core.documents.readers.characters import in_font
from synwmd_core.documents.readers.outline import BULLET
from synwmd_core.documents.redline.lists import NO_LIST, Lists
from synwmd_core.documents.redline.package import WordFile
from synwmd_core.documents.redline.paragraphs import Paragraph
from synwmd_core.documents.redline.properties import (
    Properties,
    Styles,
    Value,
    element_of,
    elements_of,
    own_properties,
    value,
    value_of,
)
from synwmd_core.documents.redline.runs import ancestor, child_of, make, name_of, unused, value_at

_CHANGES_READING = ("vertAlign", "position", "caps", "strike", "dstrike", "vanish")
_COLOURED = {"color", "shd", "u"}
_OF_TABLE_STYLES = ("tblPr", "trPr", "tcPr", "tblStylePr")


class OwnLooks:
    """For two files that both have a look of their own. What B's styles lack or set otherwise is set directly."""

    def __init__(self, a: WordFile, b: WordFile) -> None:
        self._a, self._b = a, b
        self._styles_a, self._styles_b = Styles(a.parts), Styles(b.parts)
        self._lists = Lists(a, self._styles_a, b, self._styles_b)
        self._by_name: dict[tuple[str, str], str] = {_name(style): key for key, style in self._styles_b.by_id.items()}
        self._has_other_theme = self._styles_a.theme_colours != self._styles_b.theme_colours
        self._runs: dict[Hashable, Properties] = {}
        self._is_same: dict[Hashable, bool] = {}

    def style(self, key: str | None) -> str | None:
        """The id in the redline of one of A's styles. It is added if B has none of its name."""
        old = self._styles_a.by_id.get(key)
        if key is None or old is None or key == self._styles_a.usual:
            return None
        if _name(old) not in self._by_name:
            new = unused(key, self._styles_b.by_id) if key in self._styles_b.by_id else key
            # Before the style that it is based on is looked up, which may be based on it in turn.
            self._by_name[_name(old)] = new
            name = _name(old)[0], value_at(old, "name") or key
            base = value_at(old, "basedOn")
            based_on = self._styles_b.usual if base and base == self._styles_a.usual else self.style(base)
            style = self._new_style(name, new, based_on)
            for tag in ("pPr", "rPr"):
                if own := self._for_redline(own_properties(old, tag)):
                    style.append(make(tag, *elements_of(own, tag)))
            style.extend(element_of(name_of(own), value_of(own)) for own in old if name_of(own) in _OF_TABLE_STYLES)
        return self._by_name[_name(old)]

    def _new_style(self, name: tuple[str, str], key: str, based_on: str | None) -> Element:
        style = make("style", make("name", val=name[1]), type=name[0], styleId=key)
        if based_on:
            style.append(make("basedOn", val=based_on))
        self._styles_b.by_id[key], self._by_name[_name(style)] = style, key
        self._b.parts.root(self._b.parts.needed("styles")).append(style)
        return style

    def _for_redline(self, own: Properties) -> Properties:
        """With the redline's ids of styles and lists."""
        found = dict(own)
        for name in found.keys() & {"pStyle", "rStyle"}:
            if key := self.style(found.pop(name).get("val")):
                found[name] = value(val=key)
        if list_id := found.get("numPr", Value()).get("numId"):
            found["numPr"] = value(**dict(found["numPr"].attributes) | {"numId": self._lists.in_redline(list_id)})
        for name in found.keys() & _COLOURED if self._has_other_theme else ():
            # The colour itself is written beside its name in the theme.
            found[name] = Value(tuple(pair for pair in found[name].attributes if not pair[0].startswith("theme")))
        return found

    def of_paragraph(self, old: Element) -> Properties:
        own, table_style = own_properties(old, "pPr"), _table_style(old)
        wanted = self._for_redline(self._styles_a.of_paragraph(own, table_style))
        found = self._for_redline(own)
        missing = _missing(wanted, self._styles_b.of_paragraph(found, self.style(table_style)))
        if wanted["numPr"].get("numId") != NO_LIST:
            # The list's own indent goes before a style's, but not before the paragraph's.
            missing.pop("ind", None)
        return found | missing

    def former_paragraph(self, old: Element, new: Element) -> Properties | None:
        """None if the two look the same."""
        former, own = self.of_paragraph(old), own_properties(new, "pPr")
        styles, table_style = self._styles_b, self.style(_table_style(old))
        in_a, in_b = ((styles.style_of(form), styles.of_paragraph(form, table_style)) for form in (former, own))
        return None if in_a == in_b else former

    def of_run(self, run: Element, old: Element, beside: Element = None) -> Properties:
        """Of a run of A's paragraph ``old``, or of its mark. ``beside`` is a run of B's near its copy."""
        own, styles = own_properties(run, "rPr"), self._styles_around(old)
        key = *own.items(), styles
        if key not in self._runs:
            found = self._for_redline(own)
            self._runs[key] = found | _missing(self._styles_a.of_run(own, *styles), self._shown(found, *styles))
        return self._runs[key]

    def former_run(self, run: Element, old: Element, new: Element) -> Properties | None:
        """None if A's run and B's, which is ``new``, look the same."""
        former, own, styles = self.of_run(run, old), own_properties(new, "rPr"), self._styles_around(old)
        key = tuple(former.items()), tuple(own.items()), styles
        if key not in self._is_same:
            self._is_same[key] = self._shown(former, *styles) == self._shown(own, *styles)
        return None if self._is_same[key] else former

    def _styles_around(self, old: Element) -> tuple[str | None, str | None]:
        """Those of A's paragraph, and of its table."""
        key = value_at(old, "pPr", "pStyle")
        return key if key in self._styles_a.by_id else self._styles_a.usual, _table_style(old)

    def _shown(self, run: Properties, paragraph_style: str | None, table_style: str | None) -> Properties:
        """How it looks once its paragraph and its table have these styles of A's again."""
        return self._styles_b.of_run(run, self.style(paragraph_style) or self._styles_b.usual, self.style(table_style))

    def _list_of(self, own: Properties) -> Value | None:
        numbering = self._styles_b.of_paragraph(own)["numPr"]
        return None if numbering.get("numId") == NO_LIST else numbering

    def with_own_list(self, former: Properties) -> Properties:
        """On rejecting, LibreOffice takes a list only from the paragraph, and its level only from a style."""
        numbering = self._list_of(former)
        if numbering is None:
            return former
        style = self._styles_b.style_of(former)
        of_style = self._list_of({"pStyle": value(val=style)})
        if numbering.get("ilvl") != ("0" if of_style is None else of_style.get("ilvl")):
            former = former | {"pStyle": value(val=self._level_style(style, numbering))}
        return former | {"numPr": numbering}

    def _level_style(self, based_on: str | None, numbering: Value) -> str:
        """The id of a style that adds only this place in a list."""
        name = f"Level {numbering.get('ilvl')} of list {numbering.get('numId')} in {based_on or 'text'}"
        if ("paragraph", name.lower()) not in self._by_name:
            style = self._new_style(("paragraph", name), unused("ListLevel", self._styles_b.by_id), based_on)
            style.extend([make("semiHidden"), make("pPr", *elements_of({"numPr": numbering}, "pPr"))])
        return self._by_name["paragraph", name.lower()]

    def keeps_label(self, old: Element, new: Element) -> bool:
        """Whether a number that is typed before A's paragraph is text in the redline. ``new`` may be None."""
        return True

    def pass_by(self, new: Element) -> None:
        """Is told of each of B's paragraphs, in their order."""


class BorrowedLooks(OwnLooks):
    """For an A without a look of its own: what is deleted looks like what stands near it in B."""

    def __init__(self, a: WordFile, b: WordFile) -> None:
        super().__init__(a, b)
        self._examples: dict[Hashable, tuple[Properties, Properties]] = {}
        """For each kind of paragraph, the properties of the nearest of B's, and those of its longest run."""
        self._of_example = {own.element: self._example(own) for own in b.paragraphs}
        self._numbered = {own.element for own in b.paragraphs if self._list_of(own_properties(own.element, "pPr"))}
        for paragraph in reversed(b.paragraphs):
            self.pass_by(paragraph.element)

    def _example(self, paragraph: Paragraph) -> tuple[Properties, Properties]:
        longest = max(paragraph.run_texts, key=lambda run_text: run_text.end - run_text.start)
        return own_properties(paragraph.element, "pPr"), own_properties(ancestor(longest.child, "r"), "rPr")

    def pass_by(self, new: Element) -> None:
        if new in self._of_example:
            self._examples[_kind(self._b.paragraph_of[new])] = self._of_example[new]

    def of_paragraph(self, old: Element) -> Properties:
        if example := self._examples.get(_kind(self._a.paragraph_of.get(old))):
            return example[0]
        return self._for_redline(own_properties(old, "pPr"))

    def former_paragraph(self, old: Element, new: Element) -> Properties | None:
        """Only where a number or a bullet comes or goes."""
        in_a, in_b = self._a.paragraph_of.get(old), self._b.paragraph_of.get(new)
        if in_a and in_b and new in self._numbered and in_b.block.label and not in_a.block.label:
            return own_properties(new, "pPr") | {"numPr": value(numId=NO_LIST)}
        is_bullet = in_a is not None and in_a.block.label == BULLET
        if is_bullet and not (in_b and in_b.block.label == BULLET):
            return self.of_paragraph(old)
        return None

    def of_run(self, run: Element, old: Element, beside: Element = None) -> Properties:
        own = own_properties(run, "rPr")
        if beside is None:
            near = self._examples.get(_kind(self._a.paragraph_of.get(old)), ({}, {}))[1]
        else:
            near = own_properties(beside, "rPr")
        found = {name: given for name, given in near.items() if name not in (*_CHANGES_READING, "rStyle")}
        # Beside a symbol of B's, A's "mg" would come back in Greek letters.
        if any(in_font("mg", font) != "mg" for _, font in found.get("rFonts", Value()).attributes):
            del found["rFonts"]
        return found | own

    def former_run(self, run: Element, old: Element, new: Element) -> Properties | None:
        return None

    def keeps_label(self, old: Element, new: Element) -> bool:
        if new is None:
            return self._list_of(self.of_paragraph(old)) is None
        return new not in self._numbered or self._b.paragraph_of[new].block.label == BULLET


def _name(style: Element) -> tuple[str, str]:
    """A style's id differs between Word's languages, and its name does not."""
    name = style.get(qn("w:styleId"), "") if child_of(style, "name") is None else value_at(style, "name")
    return style.get(qn("w:type"), "paragraph"), (name or "").lower()


def _table_style(paragraph: Element) -> str | None:
    return value_at(ancestor(paragraph, "tbl"), "tblPr", "tblStyle")


def _missing(wanted: Properties, found: Properties) -> Properties:
    return {name: own for name, own in wanted.items() if found.get(name) != own}


def _kind(paragraph: Paragraph | None) -> Hashable:
    """Equal for paragraphs that should be formatted alike."""
    if paragraph is None:
        return None
    block = paragraph.block
    return block.place.part, block.kind, block.level, bool(block.label), block.label == BULLET
