"""Word's automatic numbers and bullets, which a file holds only as rules."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable
from typing import NamedTuple

from synwmd_core.documents.readers.archive import Element, described, whole_number
from synwmd_core.documents.readers.characters import bullet_or_text, counter_text, in_font, is_only_label
from synwmd_core.documents.readers.word.package import is_on, value_of
from synwmd_core.documents.readers.word.properties import Properties
from synwmd_core.documents.readers.word.styles import Styles

FORMATS = {"decimalZero": "01", "lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_COUNTER = re.compile(r"%([1-9])")
_DEEPER_LIST = re.compile(r"list (?:bullet|number) (\d)")
_DEEPEST = 9
_OF_LEVELS = {"start", "numFmt", "lvlRestart", "pStyle", "isLgl", "lvlText", "pPr", "rPr", "suff", "lvlJc", "legacy"}
_OF_LISTS = {
    "lvl",
    "nsid",
    "multiLevelType",
    "tmpl",
    "name",
    "styleLink",
    "numStyleLink",
    "abstractNumId",
    "lvlOverride",
}

Levels = dict[int, Element]
"""The definitions of a list's levels, by their depth from 0."""


class ListLabel(NamedTuple):
    label: str = ""
    level: int = 0
    opening: str = ""
    """A list marker that counts as part of the item's text, such as a tick box or "Day 1"."""
    rule: str = ""
    """How the items of its list are labelled. It does not depend on how many there are."""
    definition: Element | None = None


_UNDEFINED = ListLabel(rule="a list without a definition")


class Numbering:
    def __init__(self, root: Element, styles: Styles) -> None:
        definitions = {entry.get("abstractNumId"): entry for entry in root.iterfind("abstractNum")}
        definition_of = {entry.get("numId"): value_of(entry, "abstractNumId") for entry in root.iterfind("num")}
        self._lists: dict[str, tuple[str | None, Levels]] = {}
        """For each list, the id of its abstract definition and its levels."""
        self._restarts: dict[tuple[str, int], int] = {}
        self._unknown: dict[str | Element, str] = {}
        """For each list and each level, its markup that is not read."""
        for entry in root.iterfind("num"):
            identifier = entry.get("numId")
            key = definition_of[identifier]
            if link := value_of(definitions.get(key), "numStyleLink"):
                key = definition_of.get(styles.of_style(link).get("p.numPr/numId"), key)
            levels = definitions[key].findall("lvl") if key in definitions else []
            levels += entry.findall("lvlOverride/lvl")
            self._lists[identifier] = key, {whole_number(level.get("ilvl"), 0): level for level in levels}
            self._unknown[identifier] = _unknown([*entry, *definitions.get(key, ())], _OF_LISTS)
            for override in entry.iterfind("lvlOverride"):
                if (start := value_of(override, "startOverride")) is not None:
                    self._restarts[identifier, whole_number(override.get("ilvl"), 0)] = whole_number(start, 1)
        self._counters: dict[str | None, dict[int, int]] = defaultdict(dict)
        """Lists with one abstract definition count on from each other, unless they say where to start."""
        self._firsts: dict[str | None, dict[int, int]] = defaultdict(dict)
        """The numbers with which those counters last started."""

    def next(self, paragraph: Properties) -> ListLabel:
        """Counts the paragraph, and returns its label. The label is empty if the paragraph is in no list."""
        identifier = paragraph.get("p.numPr/numId", "0")
        if identifier not in self._lists:
            return ListLabel() if identifier == "0" else _UNDEFINED
        key, levels = self._lists[identifier]
        of_style = [depth for depth, level in levels.items() if value_of(level, "pStyle") == paragraph["style"]]
        depth = whole_number(paragraph.get("p.numPr/ilvl"), default=of_style[0] if of_style else 0)
        if depth not in levels:
            return _UNDEFINED
        counters = self._count(identifier, depth)

        definition = levels[depth]
        pattern = value_of(definition, "lvlText") or ""
        deeper = _DEEPER_LIST.fullmatch(paragraph["name"])
        level = depth + (int(deeper[1]) if deeper else 1)
        if definition not in self._unknown:
            self._unknown[definition] = _unknown(definition, _OF_LEVELS)
        unknown = self._unknown[identifier] + self._unknown[definition]
        if value_of(definition, "numFmt") == "bullet" or (pattern.strip() and not _COUNTER.search(pattern)):
            fonts = definition.find("rPr/rFonts")
            sign = in_font(pattern, "" if fonts is None else fonts.get("ascii") or fonts.get("hAnsi", ""))
            label, opening = bullet_or_text(sign)
            rule = "a word or a tick" if opening else f"bullet {sign}"
            return ListLabel(label, level, opening, rule + unknown, definition)

        forms = {own: _format(levels, own, definition) for own in (int(x) - 1 for x in _COUNTER.findall(pattern))}
        label = _filled(pattern, counters, forms)
        unknown += "".join(f" as {form}" for form in forms.values() if form not in (*FORMATS, "decimal", "none"))
        if label and not is_only_label(_filled(pattern, {}, {})):
            # Its words are part of the sentence, and an edit to them must be judged.
            return ListLabel("", level, f"{label} ", f"words and a number{unknown}", definition)
        rule = f"from {_filled(pattern, self._firsts[key], forms)}" if label else ""
        return ListLabel(label, level if label else 0, "", rule + unknown, definition)

    def _count(self, identifier: str, depth: int) -> dict[int, int]:
        """Counts one item, and starts the levels below it again. Returns the list's counters by their depth."""
        key, levels = self._lists[identifier]
        counters = self._counters[key]
        for above in range(min(depth, _DEEPEST)):
            counters.setdefault(above, _start(levels.get(above)))
        if depth in counters and (identifier, depth) not in self._restarts:
            counters[depth] += 1
        else:
            counters[depth] = self._restarts.pop((identifier, depth), _start(levels[depth]))
            self._firsts[key][depth] = counters[depth]
        for below in list(counters):
            if depth < below and depth < whole_number(value_of(levels.get(below), "lvlRestart"), below):
                del counters[below]
        return counters


def _start(level: Element | None) -> int:
    return whole_number(value_of(level, "start"), 0 if level is not None else 1)


def _format(levels: Levels, depth: int, definition: Element) -> str:
    """That of the counter at this depth, within a label of the level ``definition``."""
    if is_on(value_of(definition, "isLgl")):
        return "decimal"
    return value_of(levels.get(depth), "numFmt") or "decimal"


def _filled(pattern: str, counters: dict[int, int], forms: dict[int, str]) -> str:
    def shown(found: re.Match[str]) -> str:
        form = forms.get(int(found[1]) - 1, "")
        return "" if form == "none" else counter_text(counters.get(int(found[1]) - 1, 1), FORMATS.get(form, "1"))

    return _COUNTER.sub(shown, pattern).strip()


def _unknown(elements: Iterable[Element], known: Container[str]) -> str:
    return "".join(f" {described(element)}" for element in elements if element.tag not in known)
