"""Automatic numbers and bullets, which a file holds only as rules."""

import re
from collections import defaultdict
from typing import NamedTuple

from synwmd_core.documents.readers.archive import Element, whole_number
from synwmd_core.documents.readers.characters import bullet_or_text, counter_text, in_font, is_only_label
from synwmd_core.documents.readers.looks import Look, Surface, look_of
from synwmd_core.documents.readers.opendocument.appearance import classified, text_look
from synwmd_core.documents.readers.opendocument.styles import Styles, own_properties
from synwmd_core.documents.readers.outline import NUMBERING

_READ = {
    *("level", "style-name", "bullet-char", "num-format", "num-prefix", "num-suffix", "start-value", "display-levels"),
    *("num-list-format", "num-letter-sync", "bullet-relative-size"),
}
_FORMATS = ("1", "a", "A", "i", "I", "", None)
_COUNTER = re.compile(r"%\d++%")


class ListLabel(NamedTuple):
    label: str = ""
    opening: str = ""
    """A list marker that counts as part of the item's text, such as a tick box or "Day 1"."""
    look: Look = Look()
    """It has the list's rule, which does not depend on how many items there are."""


class Lists:
    def __init__(self) -> None:
        self._counters: dict[str, list[int]] = defaultdict(list)
        self._firsts: dict[tuple[str, int], int] = {}
        """The number with which each counter last started."""
        self._looks: dict[tuple[Element, str, Surface], Look] = {}

    def restart(self, style: str) -> None:
        self._counters[style] = []

    def next(self, styles: Styles, style: str, depth: int, start: str | None, surface: Surface) -> ListLabel:
        """Counts an item, and returns its label."""
        definition = styles.list_style(style)
        levels = {} if definition is None else {whole_number(own.get("level"), 0): own for own in definition}
        if depth not in levels:
            return ListLabel()
        level, counters = levels[depth], self._counters[style]
        is_first = start is not None or len(counters) < depth
        following = counters[depth - 1] + 1 if len(counters) >= depth else whole_number(level.get("start-value"), 1)
        # A level above that was skipped counts as 1, and those below start again.
        padded = counters + [1] * depth
        counters[:] = [*padded[: depth - 1], whole_number(start, following)]
        if is_first:
            self._firsts[style, depth] = counters[-1]

        if level.tag in ("list-level-style-bullet", "list-level-style-image"):
            sign = in_font(level.get("bullet-char", ""), styles.font(own_properties(level)))
            label, opening = bullet_or_text(sign)
            rule = "a word or a tick" if opening else f"bullet {sign}"
        else:
            label, opening = _label(levels, depth, counters), ""
            pattern = _label(levels, depth, None)
            rule = f"from {_label(levels, depth, [self._firsts.get((style, own + 1), 1) for own in range(depth)])}"
            if label and not is_only_label(pattern):
                label, opening, rule = "", f"{label} ", "words and a number"
            # LibreOffice has a pattern of its own, and obeys that.
            if (given := _COUNTER.sub("1", level.get("num-list-format", pattern)).strip()) != pattern:
                rule += f" or {given}"
        if not label and not opening:
            return ListLabel()
        if (level, rule, surface) not in self._looks:
            self._looks[level, rule, surface] = _look(level, rule, styles, surface)
        return ListLabel(label, opening, self._looks[level, rule, surface])


def _label(levels: dict[int, Element], depth: int, counters: list[int] | None) -> str:
    """Without ``counters`` it is the pattern, in which each is "1"."""
    level = levels[depth]
    forms: dict[int, str] = {shown: own.get("num-format") for shown, own in levels.items()}
    first_shown = max(1, depth + 1 - whole_number(level.get("display-levels"), 1))
    numbers = [
        counter_text(counters[shown - 1], forms.get(shown, level.get("num-format"))) if counters else "1"
        for shown in range(first_shown, depth + 1)
        if level.get("num-format")
    ]
    return f"{level.get('num-prefix', '')}{'.'.join(numbers)}{level.get('num-suffix', '')}".strip()


def _look(level: Element, rule: str, styles: Styles, surface: Surface) -> Look:
    properties = styles.of(level.get("style-name"), "text") | own_properties(level)
    text = text_look(properties, surface, styles)
    whole = text.joined(classified(properties, (key for key in properties if "." in key)))
    doubts = [whole.unseen, *(content for _, content in whole.leftovers)]
    doubts += [f"{key} {value}" for key, value in sorted(level.items()) if key not in _READ]
    if level.get("num-format") not in _FORMATS:
        doubts.append(f"as {level.get('num-format')}")
    return look_of(
        (("numbering", str(own)) for own in whole.formatting), [(NUMBERING, ", ".join(filter(None, [rule, *doubts])))]
    )
