"""Footnotes and endnotes: their numbers, and the rules that those follow."""

from collections import Counter
from collections.abc import Iterator

from synwmd_core.documents.readers.archive import Element, described, whole_number
from synwmd_core.documents.readers.characters import counter_text
from synwmd_core.documents.readers.word.numbering import FORMATS
from synwmd_core.documents.readers.word.package import Part

_USUAL = {
    "footnote": {"numFmt": "decimal", "numStart": "1", "numRestart": "continuous", "pos": "pageBottom"},
    "endnote": {"numFmt": "lowerRoman", "numStart": "1", "numRestart": "continuous", "pos": "docEnd"},
}


class Notes:
    def __init__(self, main: Part, settings: Element, sections: list[Element]) -> None:
        self.parts = {kind: main.related(f"{kind}s") for kind in _USUAL}
        self.unread = {(kind, note.get("id")): note for kind, part in self.parts.items() for note in part.root}
        self._counts: Counter[str] = Counter()
        self._rules = {
            kind: [usual | _rule(settings, kind) | _rule(section, kind) for section in sections or [None]]
            for kind, usual in _USUAL.items()
        }
        """For each section."""

    def next_label(self, kind: str) -> str:
        rule = self._rules[kind][-1]
        self._counts[kind] += 1
        number = self._counts[kind] - 1 + whole_number(rule["numStart"], 1)
        return counter_text(number, FORMATS.get(rule["numFmt"], "1"))

    def unusual_rules(self) -> Iterator[str]:
        """For the kinds of note that the text has. A note's mark is not compared, since new notes change the marks."""
        for kind in self._counts:
            rules = (own for rule in self._rules[kind] for own in rule.items())
            for key, value in dict.fromkeys(own for own in rules if own not in _USUAL[kind].items()):
                yield f"{key} of {kind}s: {value}"

    def separators(self) -> Iterator[tuple[Part, Element]]:
        """What stands between the text and its notes."""
        for kind in self._counts:
            for note in self.parts[kind].root:
                if note.get("type", "normal") != "normal":
                    yield self.parts[kind], note


def _rule(holder: Element | None, kind: str) -> dict[str, str]:
    entries = [] if holder is None else holder.iterfind(f"{kind}Pr/*")
    return {entry.tag: entry.get("val") or described(entry) for entry in entries if entry.tag != kind}
