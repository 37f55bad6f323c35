"""The properties of a paragraph or a run, with those that it has from its styles."""

from synwmd_core.documents.readers.archive import Element
from synwmd_core.documents.readers.word.package import is_on, value_of

Properties = dict[str, str]
_OF_RUNS = ("strike", "dstrike", "vanish", "caps", "vertAlign", "position")
_OF_PARAGRAPHS = ("outlineLvl", "numPr/numId", "numPr/ilvl")
_LONGEST_CHAIN = 20


def own_properties(holder: Element | None) -> Properties:
    """Returns the font and the properties listed above, as set on a run, a paragraph, a style or a list level."""
    found: Properties = {}
    for tag, names in (("rPr", _OF_RUNS), ("pPr", _OF_PARAGRAPHS)):
        properties = None if holder is None else holder.find(tag)
        if properties is None or len(properties) == 0:
            continue
        for name in names:
            if (value := value_of(properties, name)) is not None:
                found[name] = value
        for fonts in properties.iterfind("rFonts"):
            if font := fonts.get("asciiTheme") or fonts.get("ascii") or fonts.get("hAnsi"):
                found["font"] = font
    return found


class Styles:
    def __init__(self, root: Element) -> None:
        self._styles = {style.get("styleId"): style for style in root.iter("style")}
        self._resolved: dict[str | None, Properties] = {}
        self._defaults = own_properties(root.find("docDefaults/rPrDefault"))
        plain = (
            key
            for key, style in self._styles.items()
            if style.get("type") == "paragraph" and is_on(style.get("default"))
        )
        self._plain = next(plain, None)

    def of_paragraph(self, paragraph: Element) -> Properties:
        """Returns the paragraph's properties, plus its style's id as "style" and lower-case name as "name"."""
        key = value_of(paragraph, "pPr/pStyle") or self._plain or ""
        name = (value_of(self._styles.get(key), "name") or key).lower()
        return self._defaults | self.of_style(key) | own_properties(paragraph) | {"style": key, "name": name}

    def of_run(self, run: Element, paragraph: Properties) -> Properties:
        return paragraph | self.of_style(value_of(run, "rPr/rStyle")) | own_properties(run)

    def of_style(self, key: str | None) -> Properties:
        if key not in self._resolved:
            found: Properties = {}
            style = self._styles.get(key)
            for _ in range(_LONGEST_CHAIN):
                found = own_properties(style) | found
                style = self._styles.get(value_of(style, "basedOn"))
            self._resolved[key] = found
        return self._resolved[key]
