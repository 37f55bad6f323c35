"""Bullets and clause numbers, which are no part of what a sentence says. In doubt, a marker is text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from synwmd_core.documents.readers.outline import BULLET
from synwmd_core.text.language import Language
from synwmd_core.text.languages.registry import layout_words, stop_words

_ROMAN_ONES = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN = ["x" * (number // 10) + _ROMAN_ONES[number % 10] for number in range(1, 40)]
_COUNT = r"(?:\d{1,3}|[A-Za-z]|[ivx]{2,7}|[IVX]{2,7})"
_DOTTED = r"\d{1,3}(?:\.\d{1,3}){1,5}"
_MARKER = rf"""(?x)(?:
        (?P<bullet> [•◦▪‣⁃∙·➢\uf0b7\uf0a7] | [-*–—](?=\s++[^\d$£€¥.]) )
      | (?P<sign> [▫■□●○✓✔✗✘☐☑☒] | [-*+–—](?=\s) )
      | (?P<hashes> \#{{1,6}}(?=\s++\D|\s\d++\.) )
      | (?P<named> (?:§|(?i:PART_NAMES))[ \xa0]?(?:{_DOTTED}|\d{{1,3}}|[IVX]{{1,7}}|[A-Z]) )
        (?: [.:](?=\s) | [ ]?[-–—](?=\s) | (?=[ \t]++[A-Z]) )
      | (?P<bracketed> \(?{_COUNT}\) )(?=\s)
      | (?P<stopped> (?:{_DOTTED}|{_COUNT}) )\.(?=\s)
      | (?P<bare> {_DOTTED}|\d{{1,2}} )(?=[ \t\xa0]++["“‘(]?[A-Z])
    )\s*+(?=(?P<next>\S\w{{0,40}}))"""
_LINE_START = re.compile(r"(?:^|(?<=[\r\f]))[^\S\n\r\f]*+(?=\S)", re.MULTILINE)
_STOP = re.compile(r"\.\s++")
_LONGEST_ITEM = 600


class Marker(NamedTuple):
    end: int
    """Where the text after it starts. A sign or a tick starts an item, but is part of its text."""
    label: str
    """Such as "4.2", "(b)" or "Article 3"; BULLET for any bullet, and "##" for a heading typed as in Markdown."""
    in_series: bool
    """Whether the document also has the number before or after it, and a sign that they are a series."""


def number_of(label: str) -> str:
    """A label without its brackets, or the word before it."""
    return re.split(r"[\s§]", label)[-1].strip("()")


def is_first(label: str) -> bool:
    return number_of(label).rpartition(".")[2] in ("0", "1", "a", "A", "i", "I")


def following(label: str, step: int = 1) -> Iterator[str]:
    """The numbers that may come after it, or with a ``step`` of -1 before it. "(i)" has two."""
    number = number_of(label)
    parent, stop, last = number.rpartition(".")
    if last.isdecimal() and len(last) < 9:
        yield f"{parent}{stop}{int(last) + step}"
    elif len(number) == 1 and number.isalpha():
        yield chr(ord(number) + step)
    if number.lower() in _ROMAN:
        place = _ROMAN.index(number.lower()) + step
        if 0 <= place < len(_ROMAN):
            yield _ROMAN[place] if number.islower() else _ROMAN[place].upper()


class Markers:
    """Tells "3.5 GB is the limit" and "A. Smith wrote it" from clauses, by the other numbers of the same text."""

    def __init__(self, text: str, language: Language) -> None:
        self._text, self._language = text, language
        self._pattern = re.compile(_MARKER.replace("PART_NAMES", "|".join(sorted(layout_words(language).part_names))))
        found = (self._pattern.match(text, gap.end()) for gap in _LINE_START.finditer(text))
        matches = [match for match in found if match]
        self._numbers = {number_of(_label(match)) for match in matches}
        self._set_off = {number_of(_label(match)) for match in matches if _is_set_off(match)}
        """Those that are written as no value is: in brackets, or with a stop or a name, and before a capital."""

    def at(self, position: int, end: int, *, in_heading: bool = False) -> Marker | None:
        """The marker at the start of a line, which ends at ``end``."""
        match = self._pattern.match(self._text, position, end)
        if match is None:
            return None
        label, word = _label(match), match["next"]
        if label == BULLET or match["hashes"]:
            return Marker(position if match["sign"] else match.end(), label, in_series=False)
        number = number_of(label)
        parent = number.rpartition(".")[0]
        in_series = self._is_in_series(label)
        opens_sentence = word.istitle() and word.lower() in stop_words(self._language)
        if match["named"] or (match["stopped"] and (parent or (in_heading and number.isdigit()))):
            # No value is written so, and an excerpt may have no other number of the series.
            is_marker = in_series or is_first(label) or bool(parent) or in_heading
        elif match["bare"]:
            may_be_unit = word.isupper() and len(word) < 4
            is_marker = (opens_sentence and bool(parent)) or (in_series and not may_be_unit)
        elif match["stopped"] and number.isalpha():
            is_marker = in_series or (opens_sentence and is_first(label))
        else:
            is_marker = in_series or is_first(label) or (opens_sentence and bool(parent))
        return Marker(match.end(), label, in_series) if is_marker else None

    def _is_in_series(self, label: str) -> bool:
        number = number_of(label)
        parent = number.rpartition(".")[0]
        neighbours = {*following(label), *following(label, step=-1), f"{number}.1"}
        if parent and (is_first(label) or parent in self._set_off):
            neighbours.add(parent)
        # An excerpt starts anywhere.
        may_be_initial = number.isalpha() and not label.startswith("(")
        if not (may_be_initial or self._set_off.isdisjoint(neighbours)) and (parent or number in self._set_off):
            return True
        if parent:
            firsts = {f"{parent}.1", f"{parent}.01"}
        elif number.isdigit():
            firsts = {"1"}
        else:
            firsts = {"a", "A", "i", "I"}
        return not self._numbers.isdisjoint(neighbours) and not self._numbers.isdisjoint(firsts)

    def first_inside(self, position: int, end: int) -> Marker | None:
        """The first marker of a list that was run together, if a sentence soon starts with the second."""
        match = self._pattern.match(self._text, position, end)
        if match and (match["bracketed"] or match["stopped"]) and is_first(_label(match)):
            stops = _STOP.finditer(self._text, match.end(), min(end, position + _LONGEST_ITEM))
            if any(self.inside(stop.end(), end, _label(match)) for stop in stops):
                return Marker(match.end(), _label(match), in_series=True)
        return None

    def inside(self, position: int, end: int, last: str) -> Marker | None:
        """The next marker of a list that was run together on one line, after the label ``last``."""
        match = self._pattern.match(self._text, position, end)
        if match and (match["bracketed"] or match["stopped"]) and number_of(_label(match)) in following(last):
            return Marker(match.end(), _label(match), in_series=True)
        return None


def _is_set_off(match: re.Match[str]) -> bool:
    opens_sentence = match["next"].lstrip('"“‘(')[:1].isupper()
    return _label(match).startswith("(") or (opens_sentence and not match["bare"] and _label(match) != BULLET)


def _label(match: re.Match[str]) -> str:
    return match["hashes"] or match["named"] or match["bracketed"] or match["stopped"] or match["bare"] or BULLET
