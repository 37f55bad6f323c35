"""What a Word file has besides its text: its settings, and the parts that are not read."""

from collections.abc import Iterator

from synwmd_core.documents.readers.archive import Element, described
from synwmd_core.documents.readers.builder import digest_of
from synwmd_core.documents.readers.looks import Look, Named, look_of, points
from synwmd_core.documents.readers.word.formatting import TWIPS
from synwmd_core.documents.readers.word.package import Part, is_on

_READ_PARTS = {
    *("officeDocument", "styles", "numbering", "settings", "theme", "fontTable", "header", "footer", "footnotes"),
    *("endnotes", "comments"),
}
_INERT_PARTS = {
    *("core-properties", "extended-properties", "extendedProperties", "custom-properties", "customProperties"),
    *("thumbnail", "classificationlabels", "stylesWithEffects", "webSettings", "printerSettings", "customXml"),
    *("glossaryDocument", "attachedTemplate", "people", "commentsExtended", "commentsIds", "commentsExtensible"),
    *("intelligence", "documenttasks", "keyMapCustomizations", "webextensiontaskpanes"),
}
"""Properties, custom XML and the glossary count only where a field or a content control shows them."""
_SHOWN_PARTS = {
    *("hyperlink", "image", "hdphoto", "chart", "chartEx", "oleObject", "package", "control", "aFChunk", "subDocument"),
    *("diagramData", "diagramLayout", "diagramQuickStyle", "diagramColors", "diagramDrawing"),
}
"""These count where a link or a drawing shows them."""
_INERT_FOLDERS = ("[trash]/", "docprops/", "customxml/")
_SCRAMBLED_BYTES = 32
"""At the start of an embedded font. Their key changes with each save."""
_READ_SETTINGS = {
    "evenAndOddHeaders",
    "footnotePr",
    "endnotePr",
    "clrSchemeMapping",
    "displayBackgroundShape",
    "docVars",
}
_INERT_SETTINGS = {
    *("zoom", "view", "rsids", "proofState", "activeWritingStyle", "hideSpellingErrors", "hideGrammaticalErrors"),
    *("themeFontLang", "decimalSymbol", "listSeparator", "w14.docId", "w14.chartTrackingRefBased", "attachedTemplate"),
    *("shapeDefaults", "hdrShapeDefaults", "w14.defaultImageDpi", "w14.discardImageEditingData", "savePreviewPicture"),
    *("doNotAutoCompressPictures", "stylePaneFormatFilter", "stylePaneSortMethod", "defaultTableStyle", "captions"),
    *("trackRevisions", "doNotTrackMoves", "doNotTrackFormatting", "revisionView", "removePersonalInformation"),
    *("removeDateAndTime", "documentProtection", "writeProtection", "styleLockTheme", "styleLockQFSet"),
    *("embedSystemFonts", "embedTrueTypeFonts", "saveSubsetFonts", "doNotIncludeSubdocsInStats", "clickAndTypeStyle"),
    *("drawingGridHorizontalSpacing", "drawingGridVerticalSpacing", "displayHorizontalDrawingGridEvery"),
    *("displayVerticalDrawingGridEvery", "doNotUseMarginsForDrawingGridOrigin", "drawingGridHorizontalOrigin"),
    *("drawingGridVerticalOrigin", "doNotShadeFormData", "doNotDisplayPageBoundaries", "smartTagType"),
    *("doNotEmbedSmartTags", "attachedSchema", "schemaLibrary", "autoFormatOverride", "documentType"),
}
_LAYOUT_SETTINGS = {
    **dict.fromkeys(("autoHyphenation", "consecutiveHyphenLimit", "hyphenationZone", "doNotHyphenateCaps"), "hyphens"),
    **dict.fromkeys(("mirrorMargins", "gutterAtTop"), "page margins"),
    **dict.fromkeys(("bordersDoNotSurroundHeader", "bordersDoNotSurroundFooter", "alignBordersAndEdges"), "borders"),
    **dict.fromkeys(("compat", "characterSpacingControl", "noPunctuationKerning", "m.mathPr"), "layout"),
    **dict.fromkeys(("strictFirstAndLastChars", "noLineBreaksAfter", "noLineBreaksBefore"), "line breaks"),
    "defaultTabStop": "tab stops",
}
_WIDEST_TAB = 144
"""In points."""


def settings_look(settings: Element) -> Look:
    formatting: list[Named] = []
    leftovers: list[Named] = []
    for setting in settings.iterchildren("*"):
        tag = setting.tag
        is_extreme = tag == "defaultTabStop" and not points(setting.get("val"), TWIPS) <= _WIDEST_TAB
        if tag in _LAYOUT_SETTINGS and not is_extreme:
            if is_on(setting.get("val", "on")):
                formatting.append((_LAYOUT_SETTINGS[tag], described(setting)))
        elif tag not in _READ_SETTINGS and tag not in _INERT_SETTINGS:
            leftovers.append(("setting", described(setting)))
    return look_of(formatting, leftovers)


def other_parts(package: Part) -> Iterator[str]:
    """Describes each part that is neither read nor inert, such as macros, fonts and files that nothing points to."""
    archive = package.archive
    reached = {"", "[content_types].xml"}
    waiting = [(package, True)]
    while waiting:
        part, is_read = waiting.pop()
        for relation in part.relations.values():
            is_known = relation.kind in _READ_PARTS or relation.kind in _INERT_PARTS or relation.kind in _SHOWN_PARTS
            # No drawing of the text shows the pictures that serve as bullets.
            is_bullet = relation.kind == "image" and "numbering" in part.member
            is_new = relation.target.lower() not in reached
            if is_read and is_new and (is_bullet or not is_known):
                content = archive.read(relation.target)[_SCRAMBLED_BYTES if relation.kind == "font" else 0 :]
                yield f"{relation.kind} {relation.target} ({digest_of(content)[:12]})"
            if is_new and not relation.is_external:
                reached.add(relation.target.lower())
                waiting.append((Part(archive, relation.target), is_read and relation.kind in _READ_PARTS))
    for member in archive.members():
        if member not in reached and not member.endswith(".rels") and not member.startswith(_INERT_FOLDERS):
            yield f"{member} ({digest_of(archive.read(member))[:12]})"
