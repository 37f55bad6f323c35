"""Finds the content that Word does not display. The reader and the redline must agree on what is hidden."""

from collections.abc import Iterator
from itertools import product

from synwmd_core.documents.readers.archive import Element
from synwmd_core.documents.readers.word.content import DELETED, shown_branch
from synwmd_core.documents.readers.word.drawings import DRAWINGS
from synwmd_core.documents.readers.word.package import Part, has_any, is_on, value_of
from synwmd_core.documents.readers.word.styles import Styles

Margins = dict[tuple[str, str], str]
"""The file names of a section's headers and footers, by "header" or "footer" and by "default", "first" or "even"."""


def margins_by_section(main: Part) -> Iterator[tuple[Element, Margins]]:
    """Each section that has pages. Pages that are to have a header of their own, and have none, get an empty name."""
    settings = main.related("settings").root
    current: Margins = {}
    for section in main.root.iter("sectPr"):
        if section.getparent().tag == "sectPrChange":
            continue
        for entry in section.iterchildren("headerReference", "footerReference"):
            if relation := main.relations.get(entry.get("r.id")):
                current[entry.tag.removesuffix("Reference"), entry.get("type", "default")] = relation.target
        # A section whose break is deleted has no pages, though the next may have its headers from it.
        if any(section.getparent().find(f"rPr/{tag}") is not None for tag in DELETED):
            continue
        switches = {"first": value_of(section, "titlePg"), "even": value_of(settings, "evenAndOddHeaders")}
        shown = {(name, pages): member for (name, pages), member in current.items() if is_on(switches.get(pages, "on"))}
        for name, pages in product(("header", "footer"), switches):
            if is_on(switches[pages]):
                shown.setdefault((name, pages), "")
        yield section, shown


def shown_margins(main: Part) -> dict[str, str]:
    """Maps the file name of each header and footer that some page shows to "header" or "footer"."""
    return {member: name for _, own in margins_by_section(main) for (name, _), member in own.items() if member}


def is_hidden_drawing(drawing: Element) -> bool:
    if any(is_on(properties.get("hidden")) for properties in drawing.iterfind("*/a.docPr")):
        return True
    styles = [style.replace(" ", "") for shape in drawing if (style := shape.get("style"))]
    return bool(styles) and all("visibility:hidden" in style for style in styles)


def is_hidden_in_equation(run: Element) -> bool:
    return is_on(value_of(run, "rPr/vanish"))


def hidden_elements(root: Element, styles: Styles) -> Iterator[Element]:
    """Hidden runs and drawings, and the second copy of a text that is stored in two versions."""
    for paragraph in root.iter("p"):
        properties = styles.of_paragraph(paragraph)
        for run in paragraph.iter("r"):
            if next(run.iterancestors("p")) is paragraph and is_on(styles.of_run(run, properties).get("vanish")):
                yield run
    yield from filter(is_hidden_in_equation, root.iter("m.r"))
    yield from filter(is_hidden_drawing, root.iter(*DRAWINGS))
    for alternatives in root.iter("AlternateContent"):
        shown = shown_branch(alternatives)
        yield from (branch for branch in alternatives if branch is not shown and has_any(branch, "t", "m.t"))
