"""Which letters can be seen: those without which the page's picture would be another.

That one test finds text that is covered, clipped, off the page, transparent, in the colour of its ground, in an
invisible mode or in a layer that is switched off.
"""

import hashlib
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby, pairwise
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from synwmd_core.documents.readers.builder import digest_of
from synwmd_core.documents.readers.outline import HIDDEN
from synwmd_core.documents.readers.pdf.pages import SCAN, Box, Letter, Mark, Page, UnreadPart
from synwmd_core.documents.readers.pdf.rendering import (
    Characters,
    Floats,
    Painted,
    Picture,
    RenderedPage,
    address,
    contrast,
)

Numbers = NDArray[np.intp]
_WHOLE, _FAINT, _CUT, _UNSEEN, _DOUBTFUL = range(5)
_FLAWS = {_FAINT: "can hardly be seen", _CUT: "shows only in part"}
_LEAST_CONTRAST, _CLEAR_CONTRAST = 20, 48
"""Of 255."""
_FULL_AREA = 25
"""Pixels. A smaller sign, such as a full stop, may fill none of its own, and so be pale in the picture."""
_SMALLEST_TYPE, _SMALLEST_CLEAR_TYPE = 2, 4
_SAME_ORIGIN = 1.2
"""Points, as are the two before. PDFium rounds the widths of letters, which adds up along a line."""
_MOST_LAYERS = 6
_ACCENTS = frozenset("`^~_")
_SAMPLES = np.linspace(0.04, 0.96, 6)
"""Where a letter's box is tried at first, across and down."""


def keep_what_shows(page: Page, rendered: RenderedPage, known_glyphs: set[Hashable]) -> Picture:
    """Takes the hidden letters off the page, and notes what else is odd. Returns the picture without any text."""
    full = rendered.picture()
    layers = _layers(rendered, full)
    # Each picture has one more layer of text than the one before.
    later = ([painted for layer in layers[first:] for painted in layer] for first in range(len(layers)))
    pictures = [*(rendered.picture(without) for without in later), full]
    letters = [letter for letter in page.letters if letter.printed.text.strip()]
    characters = rendered.characters()
    layer_of = np.zeros(len(characters.texts), np.intp)
    if len(layers) > 1:
        numbers = {address(painted.handle): number for number, layer in enumerate(layers) for painted in layer}
        layer_of[:] = [numbers.get(rendered.object_of(index), 0) for index in characters.indices]

    partners = _partners(letters, characters, layer_of)
    is_alone = partners < 0
    boxes = np.vstack([characters.boxes, np.zeros(4)])[partners]
    for at in np.flatnonzero(is_alone):
        boxes[at] = letters[at].box
    pixels = rendered.in_pixels(boxes)
    states = np.zeros(len(letters), np.intp)
    states[is_alone] = _states(pixels[is_alone], pictures[0], full, are_tight=False)
    for number in range(len(layers)):
        own = np.append(layer_of, -1)[partners] == number
        states[own] = _states(pixels[own], pictures[number], pictures[number + 1], are_tight=True)
    # Some fonts have a scale of their own, so that their size alone says nothing.
    sizes = np.maximum([letter.printed.size for letter in letters], (boxes[:, 2:] - boxes[:, :2]).max(axis=1))
    states[(sizes < _SMALLEST_CLEAR_TYPE) & (states != _UNSEEN)] = _FAINT
    states[sizes < _SMALLEST_TYPE] = _UNSEEN
    states[_without_font(rendered, letters, characters, partners, states)] = _WHOLE
    for at in np.flatnonzero(states == _DOUBTFUL):
        states[at] = states[at - 1] if at else _FAINT

    _note_glyphs(page, rendered, letters, characters, np.where(states == _UNSEEN, -1, partners), known_glyphs)
    page.marks += _unread_characters(letters, characters, partners)
    _spare_recognised_text(page, rendered, boxes, states)
    seen = np.flatnonzero(states != _UNSEEN).tolist()
    page.marks += _overprinted([letters[at] for at in seen])
    if len(layers) > 1 and not page.is_scan:
        page.marks += _overprinted_lines([letters[at] for at in seen], boxes[seen])
    _take_out(page, letters, states)
    page.picture = hashlib.sha256(full.data).hexdigest() + digest_of(boxes.round(2).tobytes())
    return pictures[0]


def _layers(rendered: RenderedPage, full: Picture) -> list[list[Painted]]:
    """The text objects, so that each is in a later layer than the text that it is painted over.

    Otherwise a word that was covered would seem to show by the ink of the word that was typed in its place.
    """
    texts = [painted for painted in rendered.objects if painted.kind == "text"]
    boxes = rendered.in_pixels(np.reshape([painted.box for painted in texts], (-1, 4)))
    # Neighbouring letters and lines may touch.
    inset = np.minimum((boxes[:, 2:] - boxes[:, :2]) / 3, (1.5, 3))
    cores = np.hstack([boxes[:, :2] + inset, boxes[:, 2:] - inset + 1]).clip(0, max(full.shape)).astype(int)
    depths = np.zeros(full.shape[:2], np.uint8)
    layers: list[list[Painted]] = [[] for _ in range(_MOST_LAYERS)]
    for painted, (left, top, right, bottom) in zip(texts, cores.tolist(), strict=True):
        under = depths[top:bottom, left:right]
        depth = min(int(under.max(initial=0)), _MOST_LAYERS - 1)
        under[:] = depth + 1
        layers[depth].append(painted)
    return [layer for layer in layers if layer]


def _partners(letters: Sequence[Letter], characters: Characters, layer_of: Numbers) -> Numbers:
    """For each letter, the same character of PDFium's at the same point, or -1."""
    count = len(characters.texts)
    if not (letters and count):
        return np.full(len(letters), -1)
    origins = np.nan_to_num([letter.frame[4:] for letter in letters])
    most = 1 + 2 * int(layer_of.max())
    _, near = KDTree(characters.origins).query(origins, k=range(1, most + 1), distance_upper_bound=_SAME_ORIGIN)
    near = np.take_along_axis(near, np.append(layer_of, _MOST_LAYERS)[near].argsort(axis=1), axis=1)
    free: list[str | None] = [*characters.texts, None]
    partners = []
    for letter, candidates in zip(letters, near.tolist(), strict=True):
        for candidate in candidates:
            if free[candidate] == letter.printed.text:
                free[candidate] = None
                partners.append(candidate)
                break
        else:
            partners.append(-1)
    return np.array(partners)


def _states(boxes: Floats, without: Picture, drawn: Picture, *, are_tight: bool) -> Numbers:
    """How well the ink in each box shows. A few pixels settle that for most, and the others are looked at in full."""
    height, width = drawn.shape[:2]
    xs = boxes[:, [0]] + (boxes[:, [2]] - boxes[:, [0]]) * _SAMPLES
    ys = boxes[:, [1]] + (boxes[:, [3]] - boxes[:, [1]]) * _SAMPLES
    is_on_page = (xs[:, 0] >= 0) & (ys[:, 0] >= 0) & (xs[:, -1] < width) & (ys[:, -1] < height)
    rows, columns = ys.clip(0, height - 1).astype(np.intp), xs.clip(0, width - 1).astype(np.intp)
    greens = 4 * (rows[:, :, None] * width + columns[:, None, :]) + 1
    inked = abs(drawn.ravel()[greens].astype(np.int16) - without.ravel()[greens]) >= _CLEAR_CONTRAST
    # The outermost columns may have a neighbour's ink.
    parts = inked[:, :2, 1:-1], inked[:, -2:, 1:-1], inked[:, :, :2], inked[:, :, -2:], inked[:, :, 2:-2]
    is_clear = np.logical_and.reduce([is_on_page, *(part.any(axis=(1, 2)) for part in parts)])
    states = np.full(len(boxes), _WHOLE)
    for at in np.flatnonzero(~is_clear):
        states[at] = _state(Box(*boxes[at].tolist()), without, drawn, are_tight)
    return states


def _state(box: Box, without: Picture, drawn: Picture, is_tight: bool) -> int:
    # Letters are set on whole rows of pixels, so that one may stand a little higher or lower than its box.
    rows = slice(max(0, int(box.top - 0.5)), max(0, int(box.bottom + 1.5)))
    columns = slice(max(0, int(box.left)), max(0, int(box.right + 1)))
    ink = contrast(drawn[rows, columns], without[rows, columns])
    inset = min(2, (ink.shape[1] - 1) // 2)
    strongest = ink[:, inset : ink.shape[1] - inset].max(initial=0)
    if strongest < _LEAST_CONTRAST:
        is_small = not is_tight or box.width * box.height < _FULL_AREA
        return _DOUBTFUL if is_small and strongest > 3 else _UNSEEN
    if not is_tight or min(box.width, box.height) < 4:
        return _WHOLE
    if ink.max() < _CLEAR_CONTRAST:
        return _FAINT
    down, across = (np.flatnonzero(ink.max(axis=axis) >= _LEAST_CONTRAST / 2) for axis in (1, 0))
    is_cut = down[-1] - down[0] + 2 < 0.75 * box.height or across[-1] - across[0] + 2 < 0.7 * box.width
    return _CUT if is_cut else _WHOLE


def _without_font(
    rendered: RenderedPage, letters: Sequence[Letter], characters: Characters, partners: Numbers, states: Numbers
) -> list[int]:
    """The letters that do not show only because neither the file nor this computer has a font for them."""
    lacking: dict[Hashable, bool] = {}
    found = []
    for at in np.flatnonzero(states == _UNSEEN).tolist():
        letter, partner = letters[at], partners[at]
        key = letter.font, letter.code
        if key not in lacking:
            text = letter.printed.text
            is_foreign = not (text.isascii() or letter.has_own_font)
            lacking[key] = is_foreign and (partner < 0 or not rendered.outline_of(characters.indices[partner], text)[0])
        if lacking[key]:
            found.append(at)
    return found


def _note_glyphs(
    page: Page,
    rendered: RenderedPage,
    letters: Sequence[Letter],
    characters: Characters,
    partners: Numbers,
    known: set[Hashable],
) -> None:
    """The shape of each glyph where it first shows upright. A font may claim any character for it."""
    for letter, partner in zip(letters, partners.tolist(), strict=True):
        across, skew, slant, up, _, _ = letter.frame
        key = letter.font, letter.code, across > 0, up > 0
        if key in known or partner < 0 or abs(skew) + abs(slant) > 1e-3 or not across * up:
            continue
        known.add(key)
        extent = (characters.boxes[partner] - np.tile(characters.origins[partner], 2)) / np.abs([across, up] * 2)
        outline = rendered.outline_of(characters.indices[partner], letter.printed.text)
        shape = (*((1000 * extent).round() + 0).tolist(), *outline)
        page.glyphs.append((letter.font_name, letter.printed.text, digest_of(repr(shape)), letter.box))


def _unread_characters(letters: Sequence[Letter], characters: Characters, partners: Numbers) -> Iterator[Mark]:
    """What PDFium finds where no letter was read. The two libraries mend a faulty file in different ways."""
    spare = np.setdiff1d(np.arange(len(characters.texts)), partners)
    alone = np.flatnonzero(partners < 0).tolist()
    if letters and len(spare):
        origins = np.nan_to_num([letters[at].frame[4:] for at in alone]).reshape(-1, 2)
        distances, _ = KDTree(origins).query(characters.origins[spare])
        spare = spare[distances > _SAME_ORIGIN]
    read_elsewhere = Counter(normalize("NFKC", "".join(letters[at].printed.text for at in alone)))
    unread = []
    for at in spare.tolist():
        read_elsewhere[characters.texts[at]] -= 1
        if read_elsewhere[characters.texts[at]] < 0:
            unread.append(at)
    if unread:
        text = "".join(characters.texts[at] for at in unread).encode(errors="replace").decode()
        yield Mark("printed character", f"{text}, which could not be read", Box(*characters.boxes[unread[0]].tolist()))


def _overprinted(letters: Sequence[Letter]) -> Iterator[Mark]:
    """Letters that are painted over the one before, or just behind it. The same letter twice is bold type."""
    for before, letter in pairwise(letters):
        last, own = before.printed, letter.printed
        if own.left >= last.right - 1 or abs(own.base - last.base) >= 1:
            continue
        overlap = min(own.right, last.right) - max(own.left, last.left)
        both = last.text + own.text
        # A stop may be tucked under the letter before it, and an accent is painted over its letter.
        most = 0.5 if both.isalnum() else 0.7
        is_over = overlap > most * min(own.right - own.left, last.right - last.left) > 0
        steps_back = last.left - 0.6 * last.size < own.left < last.left - 1
        if (steps_back or (is_over and own.text != last.text)) and both.isascii() and _ACCENTS.isdisjoint(both):
            yield Mark("printed character", f"{own.text} is painted over {last.text}", letter.box)


def _overprinted_lines(letters: Sequence[Letter], boxes: Floats) -> Iterator[Mark]:
    """The first letter of each line that is painted over other text. A watermark is slanted, or far larger."""
    if len(letters) < 2:
        return
    middles = (boxes[:, :2] + boxes[:, 2:]) / 2
    distances, nearest = KDTree(middles).query(middles, k=2)
    done = set()
    for at in np.flatnonzero(nearest.min(axis=1) < np.arange(len(letters)) - 2).tolist():
        letter, under = letters[at], letters[nearest[at].min()]
        own, other = letter.printed, under.printed
        is_over = distances[at, 1] < 0.25 * other.size and own.size < 2 * other.size and other.size < 2 * own.size
        is_text = (own.text + other.text).isalnum() and not (letter.is_slanted or under.is_slanted)
        if is_over and is_text and own.text != other.text and round(own.base) not in done:
            done.add(round(own.base))
            yield Mark("printed character", f"{own.text} is painted over {other.text}", letter.box)


def _spare_recognised_text(page: Page, rendered: RenderedPage, boxes: Floats, states: Numbers) -> None:
    """Text recognition lays invisible words over a scan, or under it. They stand for the words in the picture."""
    images = [painted.box for painted in rendered.objects if painted.kind == "image"]
    if sum(box.width * box.height for box in images) <= SCAN * page.width * page.height:
        return
    scan = Box.around(images)
    middles = (boxes[:, :2] + boxes[:, 2:]) / 2
    is_on_scan = ((middles >= scan[:2]) & (middles <= scan[2:])).all(axis=1)
    if 2 * (states[is_on_scan] == _UNSEEN).sum() > is_on_scan.sum():
        states[is_on_scan] = _WHOLE
        page.is_scan = True
        page.marks.append(Mark("scanned page", "read by its invisible text", box=None))


def _take_out(page: Page, letters: Sequence[Letter], states: Numbers) -> None:
    hidden: set[int] = set()
    for state, group in groupby(zip(states.tolist(), letters, strict=True), key=lambda pair: pair[0]):
        if state == _WHOLE:
            continue
        own = [letter for _, letter in group]
        text = "".join(letter.printed.text for letter in own)
        if state == _UNSEEN:
            hidden.update(map(id, own))
            page.unread.append(UnreadPart(HIDDEN, text, own[0].box))
        else:
            page.marks.append(Mark("printed character", f"{text} {_FLAWS[state]}", own[0].box))
    page.letters = [letter for letter in page.letters if id(letter) not in hidden]
