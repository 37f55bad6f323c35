"""Word's automatic numbers and bullets, which a file holds only as rules."""

import re
from collections import defaultdict
from typing import NamedTuple

from synwmd_core.documents.readers.archive import Element, whole_number
from synwmd_core.documents.readers.characters import bullet_or_text, counter_text, in_font
from synwmd_core.documents.readers.word.package import is_on, value_of
from synwmd_core.documents.readers.word.styles import Properties, Styles, own_properties

FORMATS = {"decimalZero": "01", "lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_COUNTER = re.compile(r"%([1-9])")
_DEEPER_LIST = re.compile(r"list (?:bullet|number) (\d)")
_DEEPEST = 9
_LONGEST_LABEL = 3
"""In words."""

Levels = dict[int, Element]
"""The definitions of a list's levels, by their depth from 0."""


class ListLabel(NamedTuple):
    label: str = ""
    level: int = 0
    opening: str = ""
    """A list marker that counts as part of the item's text, such as a tick box."""


class Numbering:
    def __init__(self, root: Element, styles: Styles) -> None:
        definitions = {entry.get("abstractNumId"): entry for entry in root.iterfind("abstractNum")}
        definition_of = {entry.get("numId"): value_of(entry, "abstractNumId") for entry in root.iterfind("num")}
        self._lists: dict[str, tuple[str | None, Levels]] = {}
        """For each list, the id of its abstract definition and its levels."""
        self._restarts: dict[tuple[str, int], int] = {}
        for entry in root.iterfind("num"):
            identifier = entry.get("numId")
            key = definition_of[identifier]
            if link := value_of(definitions.get(key), "numStyleLink"):
                key = definition_of.get(styles.of_style(link).get("numPr/numId"), key)
            levels = definitions[key].findall("lvl") if key in definitions else []
            levels += entry.findall("lvlOverride/lvl")
            self._lists[identifier] = key, {whole_number(level.get("ilvl"), 0): level for level in levels}
            for override in entry.iterfind("lvlOverride"):
                if (start := value_of(override, "startOverride")) is not None:
                    self._restarts[identifier, whole_number(override.get("ilvl"), 0)] = whole_number(start, 1)
        self._counters: dict[str | None, dict[int, int]] = defaultdict(dict)
        """Lists with one abstract definition count on from each other, unless they say where to start."""

    def next(self, paragraph: Properties) -> ListLabel:
        """Counts the paragraph, and returns its label. The label is empty if the paragraph is in no list."""
        identifier = paragraph.get("numPr/numId", "")
        if identifier not in self._lists:
            return ListLabel()
        _, levels = self._lists[identifier]
        of_style = [depth for depth, level in levels.items() if value_of(level, "pStyle") == paragraph["style"]]
        depth = whole_number(paragraph.get("numPr/ilvl"), default=of_style[0] if of_style else 0)
        if depth not in levels:
            return ListLabel()
        counters = self._count(identifier, depth)

        definition = levels[depth]
        pattern = value_of(definition, "lvlText") or ""
        deeper = _DEEPER_LIST.fullmatch(paragraph["name"])
        level = depth + (int(deeper[1]) if deeper else 1)
        if value_of(definition, "numFmt") == "bullet" or (pattern.strip() and not _COUNTER.search(pattern)):
            label, opening = bullet_or_text(in_font(pattern, own_properties(definition).get("font", "")))
            return ListLabel(label, level, opening)

        def shown(found: re.Match[str]) -> str:
            own = int(found[1]) - 1
            form = "decimal" if is_on(value_of(definition, "isLgl")) else value_of(levels.get(own), "numFmt")
            return "" if form == "none" else counter_text(counters.get(own, 1), FORMATS.get(form or "", "1"))

        label = _COUNTER.sub(shown, pattern).strip()
        if len(label.split()) > _LONGEST_LABEL:
            # A label of several words is part of the sentence, and an edit to it must be judged.
            return ListLabel(level=level, opening=f"{label} ")
        return ListLabel(label, level) if label else ListLabel()

    def _count(self, identifier: str, depth: int) -> dict[int, int]:
        """Counts one item, and starts the levels below it again. Returns the list's counters by their depth."""
        key, levels = self._lists[identifier]
        counters = self._counters[key]
        for above in range(min(depth, _DEEPEST)):
            counters.setdefault(above, _start(levels.get(above)))
        following = counters[depth] + 1 if depth in counters else _start(levels[depth])
        counters[depth] = self._restarts.pop((identifier, depth), following)
        for below in list(counters):
            if depth < below and depth < whole_number(value_of(levels.get(below), "lvlRestart"), below):
                del counters[below]
        return counters


def _start(level: Element | None) -> int:
    return whole_number(value_of(level, "start"), 0 if level is not None else 1)
