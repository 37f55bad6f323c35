"""Moves text that was typed onto a page afterwards to where it stands. All other text keeps the order of painting."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Container, Sequence
from itertools import pairwise

from synwmd_core.documents.readers.outline import PrintedWord
from synwmd_core.documents.readers.pdf.pages import Box, Page

Phrase = list[PrintedWord]
CROSSES = frozenset("Xx×✓✔✗✘")
WIDE_GAP = 1.1
"""In ems, as are the next two."""
_CLOSE_GAP = 3
_LINE_SPACING = 1.6
_LABEL = re.compile(r"(?:[:?_…]|\.\.)$")
_MOST_PHRASES = 1_000
"""A page with more is no form."""
_SHORT = 4
"""Words."""


def is_label(word: PrintedWord) -> bool:
    """Whether it ends as the text before a blank does."""
    return bool(_LABEL.search(word.text))


def put_in_reading_order(page: Page) -> None:
    phrases = _phrases(page.words)
    if len(phrases) > _MOST_PHRASES:
        return
    boxes = [Box.around(map(Box.of, phrase)) for phrase in phrases]
    by_height = sorted(range(len(phrases)), key=lambda at: boxes[at].bottom)
    bases = [boxes[at].bottom for at in by_height]
    moved: dict[int, int] = {}
    """Each with the phrase that it now follows or precedes."""
    lowest = 0.0
    for at, phrase in enumerate(phrases):
        box, reach = boxes[at], 0.6 * phrase[0].size
        could_be_late = box.bottom < lowest + reach
        lowest = max(lowest, box.bottom)
        if not could_be_late or _is_running_text(phrases, boxes, at):
            continue
        level = by_height[bisect_left(bases, box.bottom - reach) : bisect_right(bases, box.bottom + reach)]
        joined = [moved[other] for other in level if other in moved]
        level = [other for other in level if other < at and other not in moved]
        left = max((other for other in level if boxes[other].left < box.left), key=boxes.__getitem__, default=None)
        right = min((other for other in level if boxes[other].left >= box.left), key=boxes.__getitem__, default=None)
        if left is not None and (right is not None or _is_late_beside(phrases, boxes, at, left)):
            moved[at] = left
        elif right is not None and _is_just_before(phrase, boxes[right]):
            moved[at] = right
        elif not level and (above := joined[0] if joined else _line_above(boxes, at, moved)) is not None:
            moved[at] = above
    guests: dict[int, list[Phrase]] = defaultdict(list)
    for at, host in moved.items():
        guests[host].append(phrases[at])
    page.words = []
    for at in (at for at in range(len(phrases)) if at not in moved):
        page.words += _joined(phrases[at], guests[at])


def _phrases(words: Sequence[PrintedWord]) -> list[Phrase]:
    phrases: list[Phrase] = []
    for word in words:
        last = phrases[-1][-1] if phrases else None
        is_level = last and abs(last.base - word.base) < last.size / 2
        if last and is_level and last.left <= word.left < last.right + WIDE_GAP * word.size:
            phrases[-1].append(word)
        else:
            phrases.append([word])
    return phrases


def _is_running_text(phrases: Sequence[Phrase], boxes: Sequence[Box], at: int) -> bool:
    """Whether the phrase is a line of a paragraph, or in a script that runs from right to left."""
    for first in (first for first in (at - 1, at) if 0 <= first < len(phrases) - 1):
        upper, lower, following = boxes[first], boxes[first + 1], phrases[first + 1][0]
        is_next_line = 0.5 < (lower.bottom - upper.bottom) / following.size < _LINE_SPACING
        runs_on = len(phrases[first]) > _SHORT or (following.text[0].islower() and following.text not in CROSSES)
        if is_next_line and runs_on and lower.left < upper.right and upper.left < lower.right:
            return True
    return any(unicodedata.bidirectional(word.text[0]) in ("R", "AL") for word in phrases[at])


def _is_late_beside(phrases: Sequence[Phrase], boxes: Sequence[Box], at: int, left: int) -> bool:
    """Whether it belongs to the phrase on its left. It could also be the next cell or column after that one's."""
    box = boxes[at]
    lower = [other for other in boxes[left + 1 : at] if other.top > box.bottom]
    if left == at - 1:
        return box.left < boxes[left].right - phrases[at][0].size
    is_answer = is_label(phrases[left][-1]) or phrases[at][0].text in CROSSES or box.left < boxes[left].right
    if is_answer and not _is_running_text(phrases, boxes, left):
        return True
    return box.left < boxes[left].right or any(other.left < box.left < other.right for other in lower)


def _is_just_before(phrase: Phrase, right: Box) -> bool:
    return len(phrase) <= _SHORT and right.left - phrase[-1].right < _CLOSE_GAP * phrase[0].size


def _line_above(boxes: Sequence[Box], at: int, moved: Container[int]) -> int | None:
    """The upper of two lines that were painted one after the other, if the phrase was put between them."""
    box = boxes[at]
    for upper, lower in pairwise(other for other in range(at) if other not in moved):
        is_between = boxes[upper].bottom <= box.top and box.bottom <= boxes[lower].top
        if is_between and box.left < boxes[upper].right and boxes[upper].left < box.right:
            return upper
    return None


def _joined(host: Phrase, guests: Sequence[Phrase]) -> list[PrintedWord]:
    """The phrase with those that were typed on its line, and then with those under it."""
    line, under = list(host), []
    for guest in sorted(guests, key=lambda guest: guest[0].left):
        first = guest[0]
        if first.base - host[0].base > 0.6 * first.size:
            under.append(guest)
            continue
        place = sum((word.left if word.drawn_at is None else word.drawn_at) < first.left for word in line)
        neighbour = line[max(0, place - 1)]
        edge = neighbour.right if place else neighbour.left
        line[place:place] = [
            word._replace(left=edge, right=edge, base=neighbour.base, drawn_at=first.left, is_typed_on=True)
            for word in guest
        ]
    under.sort(key=lambda guest: round(guest[0].base))
    return [*line, *(word._replace(is_typed_on=True) for guest in under for word in guest)]
