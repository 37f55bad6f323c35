"""What an OpenDocument text has besides its body: its pages, its settings, and the members that are not read."""

import re
from collections.abc import Iterator

from synwmd_core.documents.readers.archive import Archive, Element, described
from synwmd_core.documents.readers.builder import digest_of
from synwmd_core.documents.readers.looks import PROPERTY, SMALLEST_TEXT_AREA, Look, Named, Surface, look_of, points
from synwmd_core.documents.readers.opendocument.appearance import background, classified, in_points
from synwmd_core.documents.readers.opendocument.styles import Styles, own_properties
from synwmd_core.documents.readers.visibility import WHITE

_KNOWN_MEMBERS = re.compile(
    r"(content|styles|meta|settings)\.xml|mimetype|manifest\.rdf|layout-cache|meta-inf/manifest\.xml"
    r"|(thumbnails|configurations2|pictures|objectreplacements)/.*"
)
"""Pictures count where a frame shows them."""
_PARTS_OF_ROOTS = ("font-face-decls", "styles", "automatic-styles", "master-styles", "body")
_INERT_SETTINGS = re.compile(r"Rsid.*|Print.*|.*Printer.*|Protect.*|Save.*|Embed.*|LoadReadonly|.*Protection.*")
_USUAL_NOTES = {"start-value": "0", "footnotes-position": "page", "start-numbering-at": "document"}
_FORMAT_OF_NOTES = {"footnote": "1", "endnote": "i"}


def master_pages(shared: Element, content: Element, styles: Styles) -> list[Element]:
    """Those that some page may use, starting with the usual one."""
    masters = {master.get("name"): master for master in shared.iterfind("master-styles/master-page")}
    names = ["Standard" if "Standard" in masters else next(iter(masters), "")]
    for element in content.iter("p", "h", "table"):
        family = "table" if element.tag == "table" else "paragraph"
        names.append(styles.of(element.get("style-name"), family).get("style.master-page-name", ""))
    used: dict[str, Element] = {}
    for name in names:
        while name in masters and name not in used:
            used[name] = masters[name]
            name = masters[name].get("next-style-name")
    return list(used.values())


def page_of(master: Element | None, shared: Element) -> tuple[Surface, Look]:
    layouts = {own.get("name"): own for own in shared.iterfind("automatic-styles/*")}
    layout = None if master is None else layouts.get(master.get("page-layout-name"))
    if master is None or layout is None:
        return Surface(), Look()
    own = {key: value for key, value in own_properties(layout).items() if not key.startswith("style.")}
    own |= own_properties(layouts.get(master.get("style-name")))
    sides = ("margin-left", "margin-right", "margin-top", "margin-bottom", "page-width", "page-height")
    left, right, top, bottom, width, height = (points(own.get(f"page-layout.{side}")) for side in sides)
    look = classified(own, own)
    for margin in layout.iterchildren("header-style", "footer-style"):
        of_margin = own_properties(margin)
        look = look.joined(classified(of_margin, of_margin))
    width, height = width - left - right, height - top - bottom
    if not (width >= SMALLEST_TEXT_AREA and height >= SMALLEST_TEXT_AREA and min(left, right, top, bottom) >= 0):
        look = look.joined(look_of([], [(PROPERTY, f"a text area of {width:.0f} by {height:.0f} points")]))
    return Surface(background(own, "page-layout", WHITE), width, left, right), look


def file_look(archive: Archive, content: Element, shared: Element) -> Look:
    """What belongs to no place in the text."""
    settings = archive.xml("settings.xml").iterfind("*/config-item-set[@name='ooo:configuration-settings']/config-item")
    formatting = [
        ("layout", f"{item.get('name')}={item.text}")
        for item in settings
        if item.text and not _INERT_SETTINGS.fullmatch(item.get("name", ""))
    ]
    leftovers = [*_numbering(content, shared), *(("part", own) for own in _other_members(archive, content, shared))]
    for root in (content, shared):
        others = (child for child in root.iterchildren("*") if child.tag not in _PARTS_OF_ROOTS)
        leftovers += [("element", described(child)) for child in others if len(child) or child.attrib]
    return look_of(formatting, leftovers)


def _numbering(content: Element, shared: Element) -> Iterator[Named]:
    """Of lines and of notes. A note's mark is not compared, since new notes change the marks."""
    for lines in shared.iterfind("styles/linenumbering-configuration"):
        if lines.get("number-lines") != "false":
            yield PROPERTY, in_points(described(lines))
    kinds = {note.get("note-class") for note in content.iter("note")}
    for notes in shared.iterfind("styles/notes-configuration"):
        if (kind := notes.get("note-class")) in kinds:
            usual = _USUAL_NOTES | {"note-class": kind, "num-format": _FORMAT_OF_NOTES.get(kind)}
            for key, value in notes.items():
                if not key.endswith("-name") and usual.get(key) != value:
                    yield "numbering", f"{key} of {kind}s: {value}"
            yield from (("element", described(notice)) for notice in notes.iterchildren("*"))


def _other_members(archive: Archive, content: Element, shared: Element) -> Iterator[str]:
    """Such as macros and fonts."""
    objects = (own for root in (content, shared) for own in root.iter("object", "object-ole", "image", "plugin"))
    shown = {own.get("href", "").removeprefix("./").lower() for own in objects}
    for member in archive.members():
        if not _KNOWN_MEMBERS.fullmatch(member) and shown.isdisjoint((member, member.partition("/")[0])):
            yield f"{member} ({digest_of(archive.read(member))[:12]})"
