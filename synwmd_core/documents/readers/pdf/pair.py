"""What only two PDFs together show: which ink is the same, which glyphs differ, and which values have moved."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from synwmd_core.documents.readers.outline import Leftover, Outline, PrintedInk
from synwmd_core.documents.readers.pdf.drawings import DRAWING
from synwmd_core.documents.readers.pdf.margins import AFTER_DOTS
from synwmd_core.documents.readers.pdf.neighbours import moved_values
from synwmd_core.documents.readers.pdf.pages import PICTURE, SHADED_CELL, SHAPE

_SAME_LENGTH = 0.8
"""Points. It is a little more than a pixel."""
_MOST_TRIED = 100
_PICTURES = ("image", "scanned page")
_FEW_CHARACTERS = 8
_Shapes = dict[str, dict[str, set[str]]]
"""By font and by character."""


def beside_each_other(a: Outline, b: Outline) -> list[Outline]:
    names = _same_ink([*a.ink, *b.ink])
    moved = moved_values(a.printed, b.printed)
    leftovers = [
        [*_explained(own, other, names), *_other_glyphs(own, other), *values]
        for own, other, values in ((a, b, moved[0]), (b, a, moved[1]))
    ]
    unread = [a.unread, b.unread]
    shapes = [{leftover.content for leftover in own if leftover.what in (SHAPE, SHADED_CELL)} for own in leftovers]
    if shapes[0] == shapes[1]:
        # A drawing's digest changes with the page breaks. Its shapes are compared at their places instead.
        drawings = [part for part in a.unread if part.what == DRAWING]
        unread = [(*(part for part in own if part.what != DRAWING), *drawings) for own in unread]
    return [
        outline._replace(leftovers=tuple(own), unread=parts, printed=())
        for outline, own, parts in zip((a, b), leftovers, unread, strict=True)
    ]


def _same_ink(ink: list[PrintedInk]) -> dict[str, str]:
    """For each content, the first whose measures differ only by rounding."""
    names = {}
    firsts: dict[str, list[PrintedInk]] = defaultdict(list)
    for own in sorted(set(ink), key=lambda own: own.lengths):
        near = (
            first
            for first in firsts[own.kind][-_MOST_TRIED:]
            if abs(np.subtract(first.lengths, own.lengths)).max() < _SAME_LENGTH
        )
        same = next(near, own)
        if same is own:
            firsts[own.kind].append(own)
        names[own.content] = same.content
    return names


def _explained(own: Outline, other: Outline, names: dict[str, str]) -> Iterator[Leftover]:
    # A table of contents that was not brought up to date has the numbers that were right in the other file.
    right_there = {one.content for one in other.leftovers if one.what == AFTER_DOTS and one.is_formatting}
    digests = {part.digest for part in other.unread}
    other_pictures = {part.at for part in own.unread if part.what in _PICTURES and part.digest not in digests}
    for leftover in own.leftovers:
        if leftover.what == PICTURE and leftover.at in other_pictures:
            # The picture itself is listed as different.
            continue
        is_stale = leftover.what == AFTER_DOTS and leftover.content in right_there
        content = names.get(leftover.content, leftover.content)
        yield leftover._replace(content=content, is_formatting=leftover.is_formatting or is_stale)


def _shapes(outline: Outline) -> _Shapes:
    found: _Shapes = defaultdict(lambda: defaultdict(set))
    for glyph in outline.glyphs:
        found[glyph.font][glyph.character].add(glyph.shape)
    return found


def _other_glyphs(own: Outline, other: Outline) -> Iterator[Leftover]:
    """Those that show otherwise than the same character of the same font does in the other file."""
    here, there = _shapes(own), _shapes(other)
    other_editions = set()
    for font, shapes in here.items():
        common = shapes.keys() & there[font].keys()
        differing = [character for character in common if shapes[character].isdisjoint(there[font][character])]
        if len(common) >= _FEW_CHARACTERS and 2 * len(differing) > len(common):
            other_editions.add(font)
    known = {(glyph.font, glyph.shape) for glyph in other.glyphs}
    for font, character, shape, at, where in own.glyphs:
        expected = there[font].get(character, {shape})
        # Another edition of a font has its own shapes throughout, but none that stands for another character.
        if shape not in expected and (font not in other_editions or (font, shape) in known):
            yield Leftover("printed character", f"a shape for {character} in {font} ({shape[:8]})", at, where)
