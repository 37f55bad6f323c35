"""Reads what is inside a paragraph: its runs, links, fields, notes' marks and drawings."""

import re
from collections import deque
from typing import NamedTuple

from synwmd_core.documents.readers.archive import Element, described, opening_tag, whole_number
from synwmd_core.documents.readers.characters import capitals, in_font, lowered, raised
from synwmd_core.documents.readers.looks import PROPERTY, Look, LookBuilder, Surface, has_right_to_left_letters, look_of
from synwmd_core.documents.readers.outline import HIDDEN, Anchor, Place
from synwmd_core.documents.readers.word.appearance import Appearance, RunLook
from synwmd_core.documents.readers.word.content import children
from synwmd_core.documents.readers.word.drawings import DRAWINGS, own_elements, unread_part
from synwmd_core.documents.readers.word.equations import linear, unread_markup
from synwmd_core.documents.readers.word.fields import Field, link_address
from synwmd_core.documents.readers.word.markup import MARKS, WRAPPERS
from synwmd_core.documents.readers.word.notes import Notes
from synwmd_core.documents.readers.word.package import Part, is_on
from synwmd_core.documents.readers.word.placement import box_surface, drawing_look
from synwmd_core.documents.readers.word.properties import Properties
from synwmd_core.documents.readers.word.stored import StoredValues
from synwmd_core.documents.readers.word.styles import Styles
from synwmd_core.documents.readers.word.visibility import is_hidden_drawing, is_hidden_in_equation

EQUATIONS = ("m.oMath", "m.oMathPara")
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
"""The children of a run that show one fixed character."""
_INERT_IN_RUNS = ("lastRenderedPageBreak", "annotationRef")
_ATTRIBUTES = {
    "t": ("space",),
    "instrText": ("space",),
    "sym": ("font", "char"),
    "br": ("type", "clear"),
    "ptab": ("alignment", "relativeTo", "leader"),
    "fldChar": ("fldCharType", "fldLock"),
    "commentReference": ("id",),
    **dict.fromkeys(("footnoteReference", "endnoteReference"), ("id", "customMarkFollows")),
}
"""Of the children of a run, those that are read or inert."""
_PAGE = re.compile(r"\d*+|[ivxlc]++", re.IGNORECASE)
_DEEPEST_FIELD = 20
_RAISED_BY = 3
"""In half points. Digits that stand higher than this above the line count as raised."""


class Story(NamedTuple):
    """A flow of text: the body, a header, a footer, a note or a text box."""

    part: Part
    element: Element
    name: str
    """The story's name, which becomes ``Place.part``."""
    surface: Surface
    label: str = ""
    look: Look = Look()
    """What all its paragraphs have."""


class RunReader:
    def __init__(self, body: Story, styles: Styles, appearance: Appearance, notes: Notes, stored: StoredValues) -> None:
        self._styles, self._appearance, self._notes, self._stored = styles, appearance, notes, stored
        comments = body.part.related("comments").root
        self._comments = {comment.get("id"): "".join(comment.itertext("t")) for comment in comments}
        self._page = body.surface
        self.out = LookBuilder(body.part.archive.name)
        self.waiting = deque([body])
        """Reading a story adds its notes and text boxes."""
        self.part, self.place, self.surface = body.part, Place(), body.surface
        self.in_contents = False
        """These four say where the paragraph that is being read stands."""
        self._has_own_mark = False
        """Whether the note that is being read has shown its number."""
        self._fields: list[Field] = []
        """The fields that have begun and not yet ended, the innermost last."""
        self.hidden: list[Anchor] = []
        """Where the text stands that cannot be seen."""
        self._right_to_left: list[str] = []
        self._last_in_entry: Element | None = None

    def paragraph(self, paragraph: Element, properties: Properties) -> None:
        index = self.part.indices[paragraph]
        self._last_in_entry = [None, *paragraph.iter("t")][-1] if self.in_contents else None
        self._inline(paragraph, properties, Anchor(0, 0, self.part.member, paragraph=index, run=0, child=0))
        if self._right_to_left and not has_right_to_left_letters(self.out.since(0)):
            # That is usual for Arabic or Hebrew, but it can reverse "10 - 5".
            self.out.leave_on(0, PROPERTY, f"right to left: {''.join(self._right_to_left)}")
        self._right_to_left = []
        # A field that is never closed must not hide the rest of the document.
        for field in [field for field in self._fields if field.start is None or field.is_replaced]:
            self.out.leave("field", f"without an end: {field.instruction.strip()}")
        self._fields = [field for field in self._fields if field.start is not None and not field.is_replaced]
        for field in self._fields:
            field.start = 0

    def end_story(self) -> None:
        for field in self._fields:
            self.out.leave("field", f"without an end: {field.instruction.strip()}")
        self._fields, self._has_own_mark = [], False

    def _inline(self, element: Element, paragraph: Properties, anchor: Anchor) -> None:
        """Reads the children of a paragraph, or of a link or the like inside one."""
        for child in children(element):
            tag, start = child.tag, self.out.position
            if tag == "r":
                self._run(child, paragraph, anchor)
            elif tag in EQUATIONS:
                self.equation(child, paragraph)
                self.out.literal(start)
            elif tag == "fldSimple":
                self._fields.append(Field(child.get("instr", "")))
                look = self._appearance.of_run(paragraph, self.surface)
                self._begin_result(look)
                self._inline(child, paragraph, anchor)
                self._end_field(look)
                self.out.leave_attributes(child, ("instr", "fldLock"), start)
            elif tag == "hyperlink":
                self._inline(child, paragraph, anchor)
                self._hyperlink(child, start)
            else:
                self._inline(child, paragraph, anchor)
                self.wrapper(child, start)

    def wrapper(self, element: Element, start: int) -> None:
        """Accounts for an element whose children have been read since ``start``."""
        if element.tag in WRAPPERS:
            self.out.leave_attributes(element, WRAPPERS[element.tag], start)
        elif element.tag not in MARKS:
            self.out.leave_on(start, "element", opening_tag(element))
        if element.tag == "sdt":
            for what, content in self._stored.of_control(element, "".join(element.itertext("t"))):
                self.out.leave_on(start, what, content)

    def _hyperlink(self, link: Element, start: int) -> None:
        self.out.leave_attributes(link, ("r.id", "anchor", "history", "tgtFrame"), start)
        bookmark = link.get("anchor")
        if relation := self.part.relations.get(link.get("r.id")):
            self._link(start, link_address(relation.target, bookmark))
        elif bookmark and not self.in_contents and not bookmark.startswith("_Toc"):
            self.out.leave_on(start, "field", f"HYPERLINK \\l {bookmark}")

    def _run(self, run: Element, paragraph: Properties, anchor: Anchor) -> None:
        """Reads the children of a run. Text is written with its anchor, by which the redline finds it again."""
        look = self._appearance.of_run(self._styles.of_run(run, paragraph), self.surface)
        indices = {child: index for index, child in enumerate(run)}
        first, number = self.out.position, self.part.indices[run]
        for child in children(run):
            tag, start = child.tag, self.out.position
            own = Anchor(0, 0, anchor.member, anchor.paragraph, number, indices[child]) if child in indices else None
            if tag == "t":
                self._text(child, look, own)
            elif tag == "sym":
                character = chr(int(child.get("char", "fffd"), 16))
                self._show(shown := in_font(character, child.get("font", "")), look, own)
                if shown == character:
                    self.out.leave_on(start, PROPERTY, f"font {child.get('font')}")
            elif tag in _CHARACTERS:
                self._show(_CHARACTERS[tag], look, own)
                if child.attrib and child.get("type") != "textWrapping":
                    self.out.leave(
                        "page breaks" if tag == "br" else "tab stops", opening_tag(child), is_formatting=True
                    )
            elif tag in DRAWINGS:
                self.drawing(child, in_hidden_run=is_on(look.properties.get("vanish")))
                continue
            elif tag == "ruby" and is_on(look.properties.get("vanish")):
                self.out.omit_text(HIDDEN, "".join(child.itertext("t")))
                continue
            elif tag == "ruby":
                self._inline(child, look.properties, anchor)
                self.out.leave_on(start, "element", f"<ruby>{''.join(child.xpath('rt//t/text()'))}")
                continue
            elif not self._mark(child, look):
                self.out.leave("element", described(child))
                continue
            self.out.leave_attributes(child, _ATTRIBUTES.get(tag, ()), start)
            if len(child) and tag != "fldChar":
                self.out.leave("element", described(child))
        self.out.leave_attributes(run, (), first)

    def _mark(self, element: Element, look: RunLook) -> bool:
        """Reads a child of a run that has no text of its own. Returns whether it is known."""
        tag = element.tag
        if tag in ("instrText", "fldChar") and element.getparent().find("rPr/*") is not None:
            # LibreOffice may give the field's result the look of its code.
            self.out.leave_unseen(look.look)
            if look.look.unseen:
                self.out.leave("field", f"its code is {look.look.unseen}")
        if tag == "instrText" and self._fields and self._fields[-1].start is None:
            self._fields[-1].instruction += element.text or ""
        elif tag == "fldChar":
            return self._field_character(element, look)
        elif tag in ("footnoteReference", "endnoteReference"):
            self._note(element, look)
        elif tag == f"{self.place.part}Ref" and not look.look.unseen:
            is_first = not self._has_own_mark and not self.out.since(0).strip()
            self._has_own_mark = True
            self.out.leave("numbering", str(sorted(look.look.formatting)), is_formatting=True)
            return is_first
        elif tag == "commentReference":
            self.out.omit("comment", self._comments.get(element.get("id"), ""))
        elif tag in ("softHyphen", "separator", "continuationSeparator"):
            self.out.leave("hyphens" if tag == "softHyphen" else "borders", tag, is_formatting=True)
        else:
            return tag in _INERT_IN_RUNS
        return True

    def _text(self, element: Element, look: RunLook, anchor: Anchor | None) -> None:
        text, start = element.text or "", self.out.position
        if self.in_contents and self._is_page_in_contents(element):
            self.out.leave("page numbers", text, is_formatting=True)
            return
        self._show(in_font(text.replace("\n", " "), look.font), look, anchor)
        if text != text.strip(" ") and "preserve" not in (element.get("space"), self.part.root.get("space")):
            # Word drops such spaces, which may join two words.
            follows_word = text[0] == " " and self.out.since(max(start - 1, 0))[: -len(text)].strip()
            if follows_word or (text[-1] == " " and element.getparent().getnext() is not None):
                self.out.leave_on(start, PROPERTY, "a space that Word does not show")
            else:
                self.out.leave("spaces", "not shown", is_formatting=True)

    def _is_page_in_contents(self, element: Element) -> bool:
        """Whether this text is the page number that ends an entry. Only Word makes a field of that."""
        is_number = (element.text or "").isdecimal() and element is self._last_in_entry
        is_after_tab = self.out.since(max(self.out.position - 1, 0)) == "\t"
        is_in_result = all(field.start is not None for field in self._fields)
        return is_number and is_after_tab and is_in_result and any(field.name == "TOC" for field in self._fields)

    def _show(self, text: str, look: RunLook, anchor: Anchor | None = None) -> None:
        """Writes text as its properties show it, or notes it as hidden or struck out."""
        if self._fields:
            if any(field.is_replaced for field in self._fields):
                self.out.leave_unseen(look.look, text if self.in_contents or not text.strip() else "")
                if look.look.unseen and text.strip():
                    self.out.leave("field", f"its result is {look.look.unseen}")
                if self._fields[-1].name == "PAGEREF" and not _PAGE.fullmatch(text.strip()):
                    self.out.leave("field", f"“{text}” in place of a page number")
                return
            if waiting := [field for field in self._fields if field.start is None]:
                waiting[-1].instruction += text
                if waiting != self._fields[-1:]:
                    return
                self.out.leave("field", f"{text!r} in its code")
        properties = look.properties
        # A space cannot be seen in any colour, and it still parts two words.
        if look.look.unseen and (text.strip() or is_on(properties.get("vanish"))):
            self.out.omit_text(look.look.unseen, text)
            if anchor and look.look.unseen == HIDDEN:
                self.hidden.append(anchor)
            if not is_on(properties.get("vanish")):
                self.out.leave_unseen(look.look)
            return
        is_raised = whole_number(properties.get("position"), 0) > _RAISED_BY and text.isdigit()
        if is_raised or properties.get("vertAlign") == "superscript":
            text = raised(text)
        elif properties.get("vertAlign") == "subscript":
            text = lowered(text)
        if is_on(properties.get("rtl")):
            self._right_to_left.append(text)
        if text:
            self.out.use(look.look)
            self.out.write(capitals(text) if is_on(properties.get("caps")) else text, anchor)

    def equation(self, equation: Element, paragraph: Properties) -> None:
        layout, others = unread_markup(equation)
        formatting, leftovers = {("layout", layout)}, [("element", others)] if others else []
        for run in equation.iter("m.r"):
            text = "".join(run.itertext("m.t", "t"))
            look = self._appearance.of_run(self._styles.of_run(run, paragraph), self.surface).look
            if is_hidden_in_equation(run):
                self.out.omit_text(HIDDEN, text)
                continue
            formatting |= look.formatting
            leftovers += look.leftovers
            if look.unseen:
                leftovers.append((PROPERTY, f"{look.unseen}: {text}"))
        self.out.use(look_of(formatting, leftovers))
        self.out.write(linear(equation))

    def _link(self, start: int, address: str) -> None:
        if self.out.since(start).strip():
            self.out.link(start, address)
        else:
            self.out.omit("link without text", address)

    def _field_character(self, character: Element, look: RunLook) -> bool:
        """Returns whether it is in its place."""
        kind = character.get("fldCharType")
        if kind == "begin":
            self._fields = [*self._fields[-_DEEPEST_FIELD:], Field(form=character.find("ffData"))]
        elif kind == "separate" and self._fields and self._fields[-1].start is None:
            self._begin_result(look)
        elif kind == "end" and self._fields:
            self._end_field(look)
        else:
            return False
        return True

    def _begin_result(self, look: RunLook) -> None:
        field = self._fields[-1]
        field.start = self.out.position
        replacement = field.replacement(self.place, self.in_contents)
        self._show(replacement or "", look)
        field.is_replaced = replacement is not None

    def _end_field(self, look: RunLook) -> None:
        if not self._fields:
            return
        if self._fields[-1].start is None:
            self._begin_result(look)
        field = self._fields.pop()
        start = field.start or 0
        leftovers = [("field", content) for content in field.leftovers(self.in_contents)]
        if not self.in_contents:
            leftovers += self._stored.of_field(field, self.out.since(start))
        for what, content in leftovers:
            if field.name == "TOC":
                # Programs end it in different paragraphs.
                self.out.leave_in_file(what, content)
            else:
                self.out.leave_on(start, what, content)
        self._link(start, field.address)

    def _note(self, reference: Element, look: RunLook) -> None:
        """Writes the mark of a footnote or an endnote. The note's text is queued, and is read only once."""
        kind, start = reference.tag.removesuffix("Reference"), self.out.position
        key = kind, reference.get("id")
        if is_on(look.properties.get("vanish")):
            if key in self._notes.unread:
                self.out.omit_text(HIDDEN, "".join(self._notes.unread[key].itertext("t")))
            return
        label = ""
        if not is_on(reference.get("customMarkFollows")):
            if reference.getnext() is not None:
                # LibreOffice then takes that for the mark.
                self.out.leave("element", f"<{reference.getnext().tag}> in the run of a {kind}'s mark")
            label = self._notes.next_label(kind)
            self._show(raised(label), look)
        if key in self._notes.unread:
            self.waiting.append(Story(self._notes.parts[kind], self._notes.unread.pop(key), kind, self._page, label))
        else:
            self.out.leave_on(start, "element", f"a mark without a {kind} of its own")

    def drawing(self, drawing: Element, *, in_hidden_run: bool = False) -> None:
        if unread := unread_part(drawing, self.part):
            self.out.omit(*unread)
        if in_hidden_run or is_hidden_drawing(drawing):
            self.out.omit_text(HIDDEN, "".join(drawing.itertext("t", "a.t")))
            self.out.leave("drawing detail", "hidden")
            return
        theme = self._appearance.theme
        self.out.leave_look(drawing_look(drawing, self.part, theme))
        name = self.place.part if self.place.is_margin else "text box"
        for element in own_elements(drawing):
            if element.tag == "txbxContent":
                self.waiting.append(Story(self.part, element, name, box_surface(element, theme)))
            elif element.tag == "textpath" and element.get("string"):
                self.out.write(f"\n{element.get('string')}\n")
            elif element.tag == "a.t":
                self.out.write(f" {element.text or ''} ")
