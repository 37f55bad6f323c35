"""Gives the marks and the unread parts of a PDF their places in its text, by the words beside them.

A place in the text stays the same when the lines and the pages break elsewhere, as a place on a page does not.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from synwmd_core.documents.readers.builder import WHOLE_FILE, digest_of, shortened
from synwmd_core.documents.readers.outline import (
    HIDDEN,
    STRUCK,
    Leftover,
    Outline,
    PrintedGlyph,
    PrintedInk,
    PrintedWord,
    Unread,
)
from synwmd_core.documents.readers.pdf.margins import USUAL_MARGIN
from synwmd_core.documents.readers.pdf.order import WIDE_GAP
from synwmd_core.documents.readers.pdf.pages import Box, Mark, Page

_TALLEST_IN_LINE = 30
"""Points."""


class _Spot(NamedTuple):
    at: int | None
    lengths: tuple[float, ...] = ()
    """What else tells where it stands, in points."""
    described: str = ""


class _PageWords:
    """The words of a page that are in the text, but not its running heads."""

    def __init__(self, words: Sequence[PrintedWord], in_body: Sequence[bool], end_before: int) -> None:
        self._words, self._in_body, self._end_before = words, np.array(in_body, bool), end_before
        self._lefts, _, self._rights, self._bases = np.reshape([Box.of(word) for word in words], (-1, 4)).T
        self._sizes = np.array([word.size for word in words])
        self.end = max((_end(word) for word, own in zip(words, in_body, strict=True) if own), default=end_before)

    def spot_of(self, box: Box, *, is_text: bool = False) -> _Spot:
        """``is_text`` for words that were taken out, which follow the word before them wherever a line breaks."""
        from_left = (box.left,), f", {box.left:.0f} pt from the left"
        middle = (box.top + box.bottom) / 2
        off_line = abs(self._bases - self._sizes / 3 - middle)
        is_level = off_line < 0.6 * self._sizes + box.height / 4
        if box.height > _TALLEST_IN_LINE or not is_level.any():
            return _Spot(self._end_above(box), *from_left)
        is_level &= off_line < off_line[is_level].min() + self._sizes / 2
        is_before = is_level & (self._lefts < (box.left + box.right) / 2)
        if is_text and not is_before.any():
            return _Spot(self._end_above(box))
        gaps = np.maximum(self._lefts - box.right, box.left - self._rights)
        is_close = is_level & (gaps < WIDE_GAP * self._sizes)
        if is_close.any() and not is_text:
            # A bullet belongs to the word after it, and not to the column on its left.
            is_before &= is_close
        candidates = np.flatnonzero(is_before if is_before.any() else is_level)
        number = candidates[gaps[candidates].argmin()]
        word = self._words[number]
        at = _end(word) if is_before.any() else word.start
        if gaps[number] < -1:
            return _Spot(at, (box.left - word.left, word.base - box.top), ", on a word")
        return _Spot(at) if is_close.any() else _Spot(at, *from_left)

    def _end_above(self, box: Box) -> int:
        """That of the last line above the box in its column."""
        is_above = self._in_body & (self._bases < box.top + 2)
        in_column = self._in_body & (self._lefts < box.right)
        # The next column is read later, though it starts higher up.
        is_earlier = in_column | (in_column.cumsum() == 0)
        numbers = np.flatnonzero(is_above & is_earlier)
        if not len(numbers):
            return self._end_before
        number = numbers[-1]
        while number + 1 < len(self._words) and abs(self._bases[number + 1] - self._bases[number]) < 2:
            number += 1
        return _end(self._words[number])

    def has_words_above(self, box: Box) -> bool:
        return bool((self._in_body & (self._bases < box.bottom)).any())


def _end(word: PrintedWord) -> int:
    return (word.start or 0) + len(word.text)


def with_places(outline: Outline, pages: Sequence[Page]) -> Outline:
    """The outline with all that its pages have besides their words."""
    places = _Places(outline, pages)
    leftovers, ink = [], []
    for page in pages:
        for mark in page.marks:
            if spot := places.of_mark(page, mark):
                where = f"page {page.number}" if mark.box else WHOLE_FILE
                content = _described(mark, spot)
                leftovers.append(Leftover(mark.what, content, spot.at, where, mark.is_formatting))
                if mark.lengths:
                    kind = f"{mark.what} {mark.content} {len(mark.lengths)} {len(spot.lengths)}"
                    ink.append(PrintedInk(content, kind, (*mark.lengths, *spot.lengths)))
    glyphs = [
        PrintedGlyph(font, character, shape, places.words[page.number].spot_of(box).at, f"page {page.number}")
        for page in pages
        for font, character, shape, box in page.glyphs
    ]
    unread = [part for page in pages for part in places.unread_of(page)]
    return outline._replace(unread=tuple(unread), leftovers=tuple(leftovers), glyphs=tuple(glyphs), ink=tuple(ink))


def _described(mark: Mark, spot: _Spot) -> str:
    if not (mark.lengths and mark.box):
        return shortened(mark.content)
    measures = digest_of(repr([round(length, 1) for length in (*mark.lengths, *spot.lengths)]))[:8]
    return f"{mark.content}, {mark.box.width:.0f} × {mark.box.height:.0f} pt{spot.described} ({measures})"


class _Places:
    def __init__(self, outline: Outline, pages: Sequence[Page]) -> None:
        on_page: dict[int, tuple[list[PrintedWord], list[bool]]] = defaultdict(lambda: ([], []))
        part = "body"
        for word in outline.printed:
            part = word.opens.place.part if word.opens else part
            if word.start is not None and part not in ("header", "footer", "note", "form field"):
                on_page[word.page][0].append(word)
                on_page[word.page][1].append(part == "body")
        self.words: dict[int, _PageWords] = {}
        end = 0
        for page in pages:
            self.words[page.number] = _PageWords(*on_page[page.number], end_before=end)
            end = self.words[page.number].end
        self._pages = pages
        self._pages_with: dict[Hashable, list[int]] = defaultdict(list)
        for page in pages:
            keys = {_key(mark.what, mark.content, mark.box, mark.lengths) for mark in page.marks}
            for key in keys | {_key(*part) for part in page.unread}:
                self._pages_with[key].append(page.number)
        self._of_file: set[Mark] = set()

    def of_mark(self, page: Page, mark: Mark) -> _Spot | None:
        """None for one that only repeats an earlier one."""
        if mark.box is None:
            is_known = mark in self._of_file
            self._of_file.add(mark)
            return None if is_known else _Spot(None)
        return self._spot(page, mark.what, mark.box, _key(mark.what, mark.content, mark.box, mark.lengths))

    def unread_of(self, page: Page) -> Iterator[Unread]:
        for what, content, box in [*page.unread, *page.struck]:
            is_scan = what == "image" and not page.words
            if spot := self._spot(page, what, box, _key(what, content, box)) if box else _Spot(None):
                yield Unread(f"page {page.number}", "scanned page" if is_scan else what, digest_of(content), spot.at)

    def _spot(self, page: Page, what: str, box: Box, key: Hashable) -> _Spot | None:
        """What each page repeats counts once. Like all in a margin, it keeps its place while the text flows past."""
        words = self.words[page.number]
        numbers = self._pages_with[key]
        is_running = len(numbers) > 1 and numbers[0] <= 2 and len(numbers) == len(self._pages) + 1 - numbers[0]
        if is_running and page.number != numbers[0]:
            return None
        middle = (box.top + box.bottom) / 2
        if page.number == 1 and not words.has_words_above(box) and (is_running or middle < USUAL_MARGIN):
            return _Spot(0, (box.left,), f", {box.left:.0f} pt from the left")
        if is_running or (middle > page.height - USUAL_MARGIN and page.number == 1):
            return _Spot(None, (box.left, box.top, page.number), f", {box.left:.0f} pt from the left")
        return words.spot_of(box, is_text=what in (HIDDEN, STRUCK))


def _key(what: str, content: str | bytes, box: Box | None, lengths: Sequence[float] = ()) -> Hashable:
    """Equal for a thing that several pages have at one place."""
    return what, content, tuple(round(length) for length in (*(box or ()), *lengths))
