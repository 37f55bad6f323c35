"""Walks a Word file's stories, tables and paragraphs, with every tracked change accepted.

To support one more element, follow the steps in this package's ``__init__.py``.
"""

from synwmd_core.documents.readers.archive import Archive, Element, described, opening_tag, whole_number
from synwmd_core.documents.readers.builder import with_tracked_changes
from synwmd_core.documents.readers.looks import PROPERTY, Look, Surface, look_of
from synwmd_core.documents.readers.outline import HIDDEN, NUMBERING, Anchor, Block, Outline, Place
from synwmd_core.documents.readers.structure import reads_as_heading
from synwmd_core.documents.readers.word.appearance import Appearance
from synwmd_core.documents.readers.word.colours import Theme
from synwmd_core.documents.readers.word.content import DELETED, children
from synwmd_core.documents.readers.word.drawings import DRAWINGS
from synwmd_core.documents.readers.word.grid import Grid
from synwmd_core.documents.readers.word.markup import defined_twice, other_versions
from synwmd_core.documents.readers.word.notes import Notes
from synwmd_core.documents.readers.word.numbering import ListLabel, Numbering
from synwmd_core.documents.readers.word.package import Part, is_on, value_of
from synwmd_core.documents.readers.word.parts import other_parts, settings_look
from synwmd_core.documents.readers.word.placement import has_backdrop, stacking_order
from synwmd_core.documents.readers.word.properties import Properties, own_properties
from synwmd_core.documents.readers.word.runs import EQUATIONS, RunReader, Story
from synwmd_core.documents.readers.word.sections import margin_roles, page_colour, section_of
from synwmd_core.documents.readers.word.stored import StoredValues
from synwmd_core.documents.readers.word.styles import Styles
from synwmd_core.documents.readers.word.tables import Cell, cells_of
from synwmd_core.documents.readers.word.visibility import margins_by_section, shown_margins

_TRACKED = (*DELETED, "ins", "moveTo", "cellDel", "cellIns")
_TRACKED_FORMATTING = tuple(f"{name}Change" for name in ("rPr", "pPr", "tblPr", "trPr", "tcPr", "sectPr"))
_DEFINITIONS = {
    "settings": "settings",
    "styles": "styles",
    "numbering": "numbering",
    "theme": "a.theme",
    "fontTable": "fonts",
}
"""The kinds of part that define how the text shows, with the tags of their roots."""
_STORIES = {"body": "document", "header": "hdr", "footer": "ftr", "footnote": "footnotes", "endnote": "endnotes"}
_OTHER_FORMATS = {"workbook": "an Excel workbook", "presentation": "a PowerPoint presentation"}


def read_word(archive: Archive) -> Outline:
    main = Part(archive).related("officeDocument")
    if main.root.tag != "document":
        raise archive.other_format(_OTHER_FORMATS.get(main.root.tag, "a zip archive"))
    return _WordReader(main).outline()._replace(word_file=archive.content)


def hidden_text(main: Part) -> list[Anchor]:
    """Where the file has text that cannot be seen, also for its colour or size. The redline leaves that out."""
    reader = _WordReader(main)
    reader.outline()
    return reader.hidden


class _WordReader:
    def __init__(self, main: Part) -> None:
        self._main = main
        self._roots = {kind: main.related(kind).root for kind in _DEFINITIONS}
        self._settings = self._roots["settings"]
        self._styles = Styles(self._roots["styles"], main.archive.name)
        self._numbering = Numbering(self._roots["numbering"], self._styles)
        theme = Theme(self._roots["theme"], self._settings)
        self._appearance = Appearance(theme, self._roots["fontTable"])
        self._stored = StoredValues(main, self._settings)
        self._margins = dict(margins_by_section(main))
        self._notes = Notes(main, self._settings, list(self._margins))
        colour, self._page_look = page_colour(main, self._settings, theme)
        colour = None if has_backdrop(main.root) else colour
        elements = [own for own in self._margins if own.getparent().tag == "pPr"] + [main.root.find("body/sectPr")]
        self._sections = [section_of(own, colour, is_first=own is elements[0]) for own in elements]
        self._section_ends = {own: index for index, own in enumerate(elements[:-1])}
        self._section = 0
        """The index of the one that is being read."""
        self._story = Story(main, main.root, "body", self._sections[0].surface)
        self._runs = RunReader(self._story, self._styles, self._appearance, self._notes, self._stored)
        self._out, self.hidden = self._runs.out, self._runs.hidden
        self._label = ""
        """The label of the note being read, until its first paragraph ends."""
        self._looks: dict[tuple[object, ...], Look] = {}

    def outline(self) -> Outline:
        self._queue_margins()
        parts_read = self._read_waiting()
        for part, separator in self._notes.separators():
            self._runs.waiting.append(Story(part, separator, separator.tag, self._sections[0].surface))
        self._read_waiting()
        self._leave_the_rest(parts_read)
        outline = self._out.finished()
        changes = [change for part in parts_read for change in part.root.iter(*_TRACKED)]
        if not changes:
            return outline
        texts = [change.tag + "".join(change.itertext("t", "delText")) for change in changes]
        return with_tracked_changes(outline, "".join(texts))

    def _queue_margins(self) -> None:
        kinds = shown_margins(self._main)
        parts = {member: Part(self._main.archive, member) for member in kinds}
        names, uses = margin_roles(list(self._margins.values()), parts)
        for use in uses:
            self._out.leave_in_file(PROPERTY, use)
        page = self._sections[0].surface
        for member, part in parts.items():
            surface = page._replace(colour=None) if has_backdrop(part.root) else page
            look = look_of([], [(PROPERTY, f"in {names[member]}")] if member in names else [])
            self._runs.waiting.append(Story(part, part.root, kinds[member], surface, look=look))

    def _read_waiting(self) -> list[Part]:
        """Returns the parts that were read."""
        parts = []
        while self._runs.waiting:
            self._story = story = self._runs.waiting.popleft()
            parts.append(story.part)
            self._runs.part, self._label = story.part, story.label
            self._blocks(story.element, Place(story.name), None if story.name == "body" else story.surface, story.look)
            if story.part.root.tag != _STORIES.get(story.name, story.part.root.tag):
                self._out.leave("element", f"<{story.part.root.tag}> as the root of {story.part.member}")
            if story.label and (story.element.tag, story.element.get("type", "normal")) != (story.name, "normal"):
                self._out.leave("element", opening_tag(story.element, without=("id",)))
            self._runs.end_story()
            self._out.end_story(Place(story.name))
        return list(dict.fromkeys(parts))

    def _leave_the_rest(self, parts_read: list[Part]) -> None:
        """What belongs to no place in the text."""
        for look in (self._sections[-1].look, self._page_look, settings_look(self._settings)):
            self._out.leave_look(look, in_file=True)
        leftovers = [
            *(("part", content) for content in sorted(other_parts(Part(self._main.archive)))),
            *((NUMBERING, rule) for rule in self._notes.unusual_rules()),
            *(("field", reference) for reference in self._stored.stale_references()),
            *(own for part in parts_read for own in other_versions(part.root)),
        ]
        for root in (*self._roots.values(), *(part.root for part in parts_read)):
            leftovers += defined_twice(root)
        for kind, root in self._roots.items():
            if root.tag not in (_DEFINITIONS[kind], "absent"):
                leftovers.append(("element", f"<{root.tag}> as the root of the {kind}"))
        if order := stacking_order(self._main.root):
            leftovers.append(("drawing position", f"from the lowest: {', '.join(map(str, order))}"))
        for what, content in dict.fromkeys(leftovers):
            self._out.leave_in_file(what, content)
        if count := sum(1 for part in parts_read for _ in part.root.iter(*_TRACKED_FORMATTING)):
            self._out.leave_in_file("tracked formatting", str(count), is_formatting=True)

    def _blocks(self, element: Element, place: Place, surface: Surface | None, shared: Look) -> None:
        """Reads the children of a story or a cell. Without a ``surface`` they stand on their section's page."""
        for child in children(element):
            own = surface or self._sections[self._section].surface
            self._runs.place, self._runs.surface = place, own
            if child.tag == "p":
                self._paragraph(child, place, own, shared)
            elif child.tag == "tbl":
                self._table(child, place, own, shared)
            elif child.tag in DRAWINGS:
                self._runs.drawing(child)
            elif child.tag in EQUATIONS:
                self._runs.equation(child, self._styles.of_paragraph(child))
                self._out.end(Block("", "code", place=place))
            else:
                self._blocks(child, place, surface, shared)
                self._runs.wrapper(child, self._out.position)

    def _table(self, table: Element, place: Place, surface: Surface, shared: Look) -> None:
        rows = cells_of(table)
        cells = [cell for _, own in rows for cell in own]
        is_layout = place.is_margin or len(cells) == 1
        number = 0 if is_layout else self._out.new_table()
        grid = Grid(table, rows, self._styles, surface)
        self._around_cells(table, {row for row, _ in rows} | {cell.element for cell in cells})
        for cell in cells:
            own = place
            if not is_layout:
                own = Place(place.part, 0, number, cell.row, cell.column, width=cell.width, height=cell.height)
            inner, look = grid.of_cell(cell, self._appearance.theme)
            if cell.is_covered:
                self._covered(cell, inner)
            else:
                self._blocks(cell.element, own, inner, shared.joined(look))
            self._out.end(Block("", place=own))

    def _around_cells(self, element: Element, read: set[Element]) -> None:
        """Accounts for what a table holds besides the content of its cells."""
        if element.tag in ("tbl", "tr", "tc"):
            self._out.leave_attributes(element, ())
        else:
            self._runs.wrapper(element, self._out.position)
        for child in () if element.tag == "tc" else children(element):
            if child in read or child.tag not in ("tbl", "tr", "tc"):
                self._around_cells(child, read)
            elif child.find("trPr/del") is None and child.find("tcPr/cellDel") is None:
                self._out.leave("element", described(child))

    def _covered(self, cell: Cell, surface: Surface) -> None:
        """The merged cell that covers it shows in its place, though with some of this one's borders."""
        self._out.omit_text(HIDDEN, "".join(cell.element.itertext("t")))
        look = self._appearance.of_paragraph(self._styles.of_cell(cell.element), surface)
        self._out.leave_look(Look(look.formatting))
        for drawing in cell.element.iter(*DRAWINGS):
            self._runs.drawing(drawing, in_hidden_run=True)

    def _paragraph(self, paragraph: Element, place: Place, surface: Surface, shared: Look) -> None:
        properties = self._styles.of_paragraph(paragraph)
        own = next(paragraph.iterchildren("pPr"), None)
        # The mark is the paragraph's end. "specVanish" hides only the break after a heading, which keeps its number.
        mark = None if own is None else next(own.iterchildren("rPr"), None)
        of_mark = {} if mark is None else {child.tag: child.get("val", "on") for child in mark}
        is_mark_hidden = is_on(of_mark.get("vanish"))
        is_mark_gone = "specVanish" not in of_mark if is_mark_hidden else any(tag in of_mark for tag in DELETED)
        number = ListLabel() if is_mark_gone else self._numbering.next(properties)
        self._runs.in_contents = properties["name"].replace(" ", "").rstrip("123456789") == "toc"
        self._runs.place = place = place._replace(part="contents") if self._runs.in_contents else place
        self._out.write(number.opening)
        self._runs.paragraph(paragraph, properties)
        self._out.leave_attributes(paragraph, ("noSpellErr",), 0)
        if is_mark_gone and not is_mark_hidden:
            # Its mark is deleted, so it runs on into the next paragraph.
            return
        if own is not None and (section := next(own.iterchildren("sectPr"), None)) in self._section_ends:
            self._section = self._section_ends[section] + 1
            self._out.leave_look(self._sections[self._section - 1].look)
        text = self._out.since(0).strip()
        if is_mark_gone and not text:
            return
        heading_level = _heading_level(properties)
        if heading_level and reads_as_heading(text, number.label):
            block = Block("", kind="heading", label=number.label, level=heading_level, place=place)
        elif number.label and not self._label:
            block = Block("", kind="item", label=number.label, level=number.level, place=place)
        else:
            block = Block("", kind="paragraph", label=self._label, place=place)
        self._stored.labels[paragraph] = number.label or number.opening.strip()
        of_label = self._styles.of_run(paragraph if own is None else own, properties)
        key = id(properties), id(of_label), surface, shared, number.rule, number.definition
        if key not in self._looks:
            look = self._appearance.of_paragraph(properties, surface).joined(shared)
            self._looks[key] = look.joined(self._mark_look(of_label, number, surface))
        self._out.end_paragraph(block, self._looks[key])
        self._label = ""

    def _mark_look(self, mark: Properties, number: ListLabel, surface: Surface) -> Look:
        """The paragraph's mark adds to the height of its last line, and its label has the mark's properties."""
        look = self._appearance.of_run(mark, surface).look
        formatting = [(name, f"{value} at the end") for name, value in look.formatting if name in ("font", "font size")]
        formatting += [("layout", f"{key} at the end") for key in ("vanish", "specVanish") if is_on(mark.get(key))]
        rule = number.rule
        if number.definition is not None:
            of_level = own_properties(number.definition)
            of_label = mark | self._styles.of_style(of_level.get("rStyle"), "character") | of_level
            label = self._appearance.of_run(of_label, surface).look
            indents = self._appearance.of_paragraph(of_level, surface)
            layout = [value_of(number.definition, name) for name in ("suff", "lvlJc", "legacy")]
            formatting += [("numbering", str(own)) for own in (*label.formatting, *indents.formatting, layout)]
            doubts = [label.unseen, *(content for _, content in (*label.leftovers, *indents.leftovers))]
            if number.label or number.opening:
                rule = ", ".join(filter(None, [rule, *doubts]))
        return look_of(formatting, [(NUMBERING, rule)] if rule else [])


def _heading_level(properties: Properties) -> int:
    """Returns the heading's level, counted from 1, or 0 if the paragraph is not a heading."""
    name = properties["name"].replace(" ", "")
    if name == "title" or name.startswith("heading"):
        return whole_number(name.removeprefix("heading"), 1)
    # Word counts these levels from 0, and 9 stands for ordinary text.
    return (whole_number(properties.get("p.outlineLvl"), 9) + 1) % 10
