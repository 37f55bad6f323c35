"""Joins the letters on a page into words, without those that a line strikes out."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from synwmd_core.documents.readers.characters import lowered, raised
from synwmd_core.documents.readers.outline import STRUCK, PrintedWord
from synwmd_core.documents.readers.pdf.pages import Box, Page, UnreadPart

_SPACE = 0.13
"""The least gap between two words, in ems."""
_LOWEST_STROKE, _HIGHEST_STROKE = 0.15, 0.45
"""In ems above a letter's base: where a line strikes it out."""


def find_words(page: Page, strokes: Sequence[Box]) -> None:
    """``strokes`` are the lines that annotations draw through words."""
    rules = sorted([*page.rules, *strokes], key=lambda box: box.top + box.bottom)
    levels = [(box.top + box.bottom) / 2 for box in rules]
    kept = []
    struck: list[list[PrintedWord]] = [[]]
    for letter in (letter.printed for letter in page.letters if not letter.is_slanted):
        first = bisect_left(levels, letter.base - _HIGHEST_STROKE * letter.size)
        end = bisect_left(levels, letter.base - _LOWEST_STROKE * letter.size)
        middle = (letter.left + letter.right) / 2
        if first < end and letter.text.strip() and any(box.left < middle < box.right for box in rules[first:end]):
            struck[-1].append(letter)
            letter = letter._replace(text=" ")
        elif struck[-1] and letter.text.strip():
            struck.append([])
        kept.append(letter)
    page.struck = [UnreadPart(STRUCK, "".join(each.text for each in own), Box.of(own[0])) for own in struck if own]
    page.words = list(_words(kept))
    page.slanted = list(_words([letter.printed for letter in page.letters if letter.is_slanted]))
    if len(page.slanted) > len(page.words) + 20:
        # The whole page is turned.
        page.words, page.slanted = page.slanted, page.words


def _words(letters: Sequence[PrintedWord]) -> Iterator[PrintedWord]:
    runs: list[tuple[str, str]] = []
    """The word's letters so far, each with its position."""
    word: PrintedWord | None = None
    last: PrintedWord | None = None
    """The letter before, unless a space came after it."""
    line: PrintedWord | None = None
    """The last letter that was neither raised nor lowered."""
    right = 0.0
    """Where the word ends so far."""
    for letter in letters:
        if not letter.text.strip():
            last = None
            continue
        if last and _is_painted_again(letter, last):
            continue
        position = _position(letter, line, right) if line else ""
        is_on_line = line and (position or abs(_shift(letter, line)) < 0.3)
        adjoins = last and -0.7 * last.size < letter.left - last.right < _SPACE * max(last.size, letter.size)
        if word and adjoins and is_on_line:
            right = letter.right
        else:
            if word:
                yield word._replace(text=_joined(runs), right=right)
            word = letter._replace(base=line.base, size=line.size) if line and position else letter
            right = letter.right
            runs = []
        runs.append((position, letter.text))
        last = letter
        if not position:
            line = letter
    if word:
        yield word._replace(text=_joined(runs), right=right)


def _is_painted_again(letter: PrintedWord, last: PrintedWord) -> bool:
    """Some programs make bold type by painting each letter twice."""
    is_in_place = abs(letter.base - last.base) < 1 and abs(letter.left - last.left) < (last.right - last.left) / 4
    return letter.text == last.text and is_in_place


def _shift(letter: PrintedWord, line: PrintedWord) -> float:
    """How far the letter stands above the line, in ems."""
    return (line.base - letter.base) / line.size


def _position(letter: PrintedWord, line: PrintedWord, end_of_text: float) -> str:
    """Either "raised" or "lowered" for a small letter just off the line, and else empty."""
    shift = _shift(letter, line)
    is_near = -0.3 * line.size < letter.left - end_of_text < line.size
    is_small = letter.size < 0.9 * line.size
    if not (is_near and is_small and 0.08 < abs(shift) < 0.7):
        return ""
    return "raised" if shift > 0 else "lowered"


def _joined(runs: Sequence[tuple[str, str]]) -> str:
    joined = ""
    for position, own in groupby(runs, key=itemgetter(0)):
        text = "".join(letter for _, letter in own)
        if position == "raised":
            joined += raised(text)
        elif position == "lowered":
            joined += lowered(text)
        else:
            joined += text
    return joined
