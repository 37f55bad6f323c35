"""Word's automatic numbers and bullets, which a file holds only as rules."""

import re
from collections import defaultdict
from typing import NamedTuple

from synwmd_core.documents.readers.archive import Element, whole_number
from synwmd_core.documents.readers.characters import bullet_or_text, counted, in_font
from synwmd_core.documents.readers.word.package import is_on, value_of
from synwmd_core.documents.readers.word.styles import Properties, Styles, own_properties

FORMATS = {"decimalZero": "01", "lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_COUNTER = re.compile(r"%([1-9])")
_DEEPER_LIST = re.compile(r"list (?:bullet|number) (\d)")


class Number(NamedTuple):
    label: str = ""
    level: int = 0
    opening: str = ""
    """What the list shows that belongs to the text, such as a tick box."""


class Numbering:
    def __init__(self, root: Element, styles: Styles) -> None:
        abstract = {x.get("abstractNumId"): x for x in root.iterfind("abstractNum")}
        named = {x.get("numId"): value_of(x, "abstractNumId") for x in root.iterfind("num")}
        self._lists: dict[str, tuple[str | None, dict[int, Element]]] = {}
        self._restarts: dict[tuple[str, int], int] = {}
        for entry in root.iterfind("num"):
            identifier = entry.get("numId")
            key = named[identifier]
            if link := value_of(abstract.get(key), "numStyleLink"):
                key = named.get(styles.of_style(link).get("numPr/numId"), key)
            found = [*(abstract[key].iterfind("lvl") if key in abstract else ()), *entry.iterfind("lvlOverride/lvl")]
            self._lists[identifier] = key, {whole_number(level.get("ilvl"), 0): level for level in found}
            for override in entry.iterfind("lvlOverride"):
                if (start := value_of(override, "startOverride")) is not None:
                    self._restarts[identifier, whole_number(override.get("ilvl"), 0)] = whole_number(start, 1)
        self._counters: dict[str | None, dict[int, int]] = defaultdict(dict)
        """Lists with one abstract definition count on from each other, unless they say where to start."""

    def next(self, paragraph: Properties) -> Number:
        """Counts the paragraph."""
        identifier = paragraph.get("numPr/numId", "")
        key, levels = self._lists.get(identifier, (None, {}))
        of_style = (depth for depth, level in levels.items() if value_of(level, "pStyle") == paragraph["style"])
        depth = whole_number(paragraph.get("numPr/ilvl"), next(of_style, 0))
        if (level := levels.get(depth)) is None:
            return Number()
        counters = self._counters[key]
        for above in range(min(depth, 9)):
            counters.setdefault(above, _start(levels.get(above)))
        following = counters[depth] + 1 if depth in counters else _start(level)
        counters[depth] = self._restarts.pop((identifier, depth), following)
        for below in list(counters):
            if depth < below and depth < whole_number(value_of(levels.get(below), "lvlRestart"), below):
                del counters[below]

        def shown(found: re.Match[str]) -> str:
            own = int(found[1]) - 1
            form = "decimal" if is_on(value_of(level, "isLgl")) else value_of(levels.get(own), "numFmt") or ""
            return "" if form == "none" else counted(counters.get(own, 1), FORMATS.get(form, "1"))

        pattern = value_of(level, "lvlText") or ""
        deeper = _DEEPER_LIST.fullmatch(paragraph["name"])
        rank = depth + (int(deeper[1]) if deeper else 1)
        if value_of(level, "numFmt") == "bullet" or (pattern.strip() and not _COUNTER.search(pattern)):
            label, opening = bullet_or_text(in_font(pattern, own_properties(level).get("font", "")))
            return Number(label, rank, opening)
        label = _COUNTER.sub(shown, pattern).strip()
        # A label of several words is part of the sentence, and an edit to it must be judged.
        return Number("", rank, f"{label} ") if len(label.split()) > 3 else Number(label, rank if label else 0)


def _start(level: Element | None) -> int:
    return whole_number(value_of(level, "start"), 0 if level is not None else 1)
