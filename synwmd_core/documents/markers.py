"""Bullets and clause numbers, which are no part of what a sentence says."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from synwmd_core.languages.registry import layout_words, stop_words
from synwmd_core.text.language import Language

_ROMAN = [
    f"{'x' * tens}{ones}" for tens in range(4) for ones in ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
][1:]
_COUNT = r"(?:\d{1,3}|[A-Za-z]|[ivx]{2,7}|[IVX]{2,7})"
_DOTTED = r"\d{1,3}(?:\.\d{1,3}){1,5}"
_MARKER = rf"""(?x)(?:
        (?P<bullet> [•◦▪▫■●○‣⁃∙·➢✓\uf0b7\uf0a7] | [-*+–—>](?=\s) | \#{{1,6}}(?=\s) )
      | (?P<named> (?:§|(?i:PART_NAMES))[ \xa0]?(?:{_DOTTED}|\d{{1,3}}|[IVX]{{1,7}}|[A-Z]) )
        (?: [.:](?=\s) | [ ]?[-–—](?=\s) | (?=[ \t]+[A-Z]) )
      | (?P<bracketed> \(?{_COUNT}\) )(?=\s)
      | (?P<stopped> (?:{_DOTTED}|{_COUNT}) )\.(?=\s)
      | (?P<bare> {_DOTTED}|\d{{1,2}} )(?=[ \t\xa0]+["“‘(]?[A-Z])
    )\s*(?=(?P<next>\S\w*))"""
_SENTENCE_GAP = re.compile(r"(?:^|(?<=[.:;!?]\s))[^\S\n]*(?=\S)", re.MULTILINE)


class Marker(NamedTuple):
    end: int
    """Where the text after it starts."""
    label: str
    """Such as "4.2", "(b)" or "Article 3"; "•" for any bullet, and "#" for a Markdown heading."""
    in_series: bool
    """Whether the document also has the number before or after it."""


def number_of(label: str) -> str:
    """A label without its brackets, or the word before it."""
    return re.split(r"[\s§]", label)[-1].strip("()")


class Markers:
    """Tells "3.5 GB is the limit" and "A. Smith wrote it" from clauses, by the other numbers of the same text."""

    def __init__(self, text: str, language: Language) -> None:
        self._text, self._language = text, language
        self._pattern = re.compile(_MARKER.replace("PART_NAMES", "|".join(sorted(layout_words(language).part_names))))
        found = (self._pattern.match(text, gap.end()) for gap in _SENTENCE_GAP.finditer(text))
        self._numbers = {number_of(_label(match)) for match in found if match}

    def at(self, position: int, end: int) -> Marker | None:
        match = self._pattern.match(self._text, position, end)
        if match is None:
            return None
        label, following = _label(match), match["next"]
        number = number_of(label)
        in_series = not self._numbers.isdisjoint(_neighbours(number))
        opens_sentence = following.istitle() and following.lower() in stop_words(self._language)
        if match["bare"] and number.isdigit():
            is_marker = in_series and "1" in self._numbers
        elif match["bare"]:
            is_marker = opens_sentence or (in_series and not (following.isupper() and len(following) < 4))
        else:
            is_marker = not (match["stopped"] and number.isalpha()) or in_series or opens_sentence
        return Marker(match.end(), label, in_series) if is_marker else None


def _label(match: re.Match[str]) -> str:
    if match["bullet"]:
        return "#" if match["bullet"].startswith("#") else "•"
    return match["named"] or match["bracketed"] or match["stopped"] or match["bare"]


def _neighbours(number: str) -> Iterable[str]:
    parent, stop, last = number.rpartition(".")
    if last.isdecimal():
        yield from (f"{parent}{stop}{int(last) + step}" for step in (-1, 1))
        yield f"{number}.1"
        if last == "1" and parent:
            yield parent
    elif len(number) == 1:
        yield from (chr(ord(number) + step) for step in (-1, 1))
    if number.lower() in _ROMAN:
        place = _ROMAN.index(number.lower())
        for other in _ROMAN[max(0, place - 1) : place] + _ROMAN[place + 1 : place + 2]:
            yield other if number.islower() else other.upper()
