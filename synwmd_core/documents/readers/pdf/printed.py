"""The outline of a PDF's words. Beside a file that has a structure, they take that structure where they agree.

A PDF has only words at positions. Its paragraphs, headings and cells are guesses, and a wrong guess would show as a
change. Only the structure is taken over: the words are always the PDF's own.
"""

import re
import unicodedata
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

from synwmd_core.documents.readers.builder import Composer
from synwmd_core.documents.readers.outline import BULLET, HIDDEN, STRUCK, Block, Outline, Place, PrintedWord

_LABEL = re.compile(r"\(?\w{1,4}(?:\.\d{1,3}){0,5}[.)]|\d{1,3}(?:\.\d{1,3}){1,5}")
_BULLETS = (BULLET, "-", "–", "o", "*")
_OF_TEXT = (STRUCK, HIDDEN, "comment", "tracked changes")
_PREFIX = 12
_SURE_LENGTH = 20
"""A block of fewer characters may be the same by chance."""
_APART = 0.45
"""The gap, in ems, that may lie between two cells."""


def printed_outline(name: str, words: Sequence[PrintedWord]) -> Outline:
    out, block, last, count = Composer(name), Block(""), None, 0
    for word in words:
        if word.opens:
            out.end(block)
            block, last = replace(word.opens, place=word.opens.place._replace(page=word.page)), None
            count = len(block.label.split())
        if count:
            count -= 1
            continue
        if last:
            out.write(" " if _on_one_line(last, word) else "\n")
        text, stops = _split_at_link(word)
        out.write(text)
        out.link(out.position, word.address)
        out.write(stops)
        last = word
    out.end(block)
    return out.outline(is_wrapped=True)._replace(printed=tuple(words))


def _split_at_link(word: PrintedWord) -> tuple[str, str]:
    """The stop after a link is not part of it."""
    text = word.text.rstrip(".,;:!?)") if word.address else word.text
    return text, word.text[len(text) :]


def _on_one_line(word: PrintedWord, following: PrintedWord) -> bool:
    return word.page == following.page and abs(word.base - following.base) < word.size / 2


def beside_pdf(pdf: Outline, other: Outline) -> list[Outline]:
    """Both as they are, unless only the first is a PDF."""
    if not pdf.printed or other.printed or not other.blocks:
        return [pdf, other]
    if other.links and not pdf.links:
        note = f"{pdf.name} has no links, so the addresses of those in {other.name} were not compared."
        other = _without_links(other)._replace(notes=(*other.notes, note))
    taken = printed_outline(pdf.name, _restructured(pdf.printed, other))
    taken = taken._replace(notes=pdf.notes, unread=pdf.unread, printed=())
    # A PDF packs its pictures anew, so their bytes say nothing.
    return [
        own._replace(unread=tuple(x if x.what in _OF_TEXT else x._replace(digest=None) for x in own.unread))
        for own in (taken, other)
    ]


def _without_links(outline: Outline) -> Outline:
    """Printing to a PDF often loses them."""
    cuts = sorted(
        (block.start + found.start(), block.start + found.end())
        for block in outline.blocks
        for link in outline.links.intersection(f" ({literal})" for literal in block.literals)
        for found in re.finditer(re.escape(link), block.text)
    )
    ends, lost = [end for _, end in cuts], [0, *accumulate(end - start for start, end in cuts)]
    text = "".join(outline.text[a:b] for a, b in zip([0, *ends], [*(start for start, _ in cuts), None], strict=True))

    def moved(offset: int) -> int:
        return offset - lost[bisect_right(ends, offset)]

    new: dict[Block, Block] = {}
    for block in outline.blocks:
        new[block] = replace(
            block,
            text=text[moved(block.start) : moved(block.end)],
            start=moved(block.start),
            parents=tuple(new.get(parent, parent) for parent in block.parents),
            literals=tuple(x for x in block.literals if f" ({x})" not in outline.links),
        )
    anchors = tuple(x._replace(start=moved(x.start), end=moved(x.start) + x.end - x.start) for x in outline.anchors)
    return outline._replace(text=text, blocks=tuple(new.values()), anchors=anchors, links=frozenset())


def _key(text: str) -> str:
    """Without what printing changes: spaces, hyphens at the ends of lines, ligatures and capitals."""
    letters = "".join(unicodedata.normalize("NFKC", text).casefold().split())
    return letters.replace("-", "").replace("\xad", "") or letters


class _Found(NamedTuple):
    """The words from ``first`` up to ``end`` are the other document's block of that ``index``."""

    first: int
    end: int
    index: int  # type: ignore[assignment]
    label: str


def _restructured(words: Sequence[PrintedWord], other: Outline) -> list[PrintedWord]:
    found = list(_same_blocks(words, other.blocks))
    found = sorted([*found, *_edited_blocks(words, found, other.blocks)])
    doubted = _doubted_tables(words, found, other.blocks)
    shift = max(block.place.table for block in other.blocks)
    guessed = [Block("")] * len(words)
    for at, word in enumerate(words):
        guessed[at] = guess = word.opens or guessed[at - 1]
        # The guessed tables keep numbers of their own.
        if word.opens and guess.place.table:
            guessed[at] = replace(guess, place=guess.place._replace(table=guess.place.table + shift))
    opens = [word.opens and block for word, block in zip(words, guessed, strict=True)]
    for first, end, index, label in found:
        block = other.blocks[index]
        if block.place.table not in doubted:
            kind, level = block.as_read
            opens[first:end] = [
                Block("", "paragraph" if kind == "code" else kind, label, level, block.place),
                *[None] * (end - first - 1),
            ]
            if end < len(words) and not opens[end]:
                opens[end] = replace(guessed[end], label="")
    return [word._replace(opens=block) for word, block in zip(words, opens, strict=True)]


def _same_blocks(words: Sequence[PrintedWord], blocks: Sequence[Block]) -> Iterator[_Found]:
    keys = [_key((word.address and f"({word.address})").join(_split_at_link(word))) for word in words]
    text, starts = "".join(keys), [0, *accumulate(map(len, keys))]
    is_apart = [
        True,
        *(bool(y.opens) or not _on_one_line(x, y) or y.left - x.right > _APART * x.size for x, y in pairwise(words)),
        True,
    ]
    ends = {start: place for place, start in enumerate(starts) if is_apart[place]}
    waiting: dict[str, list[int]] = defaultdict(list)
    lengths: dict[str, set[int]] = defaultdict(set)
    for index, block in enumerate(blocks):
        waiting[key := _key(block.text)].append(index)
        lengths[key[:_PREFIX]].add(len(key))

    def candidates(first: int, expected: int) -> Iterator[_Found]:
        for skipped in range(min(4, len(words) - first)):
            start, before = starts[first + skipped], [word.text for word in words[first : first + skipped]]
            for length in {*range(1, _PREFIX), *lengths.get(text[start : start + _PREFIX], ())}:
                end = ends.get(start + length, 0)
                own = waiting.get(text[start : start + length], []) if end else []
                for index in [expected] if expected in own[:100] else own[:1]:
                    is_guessed = words[first].opens and (end == len(words) or words[end].opens)
                    label = _label(" ".join(before), blocks[index].label)
                    if label is not None and (index == expected or length >= _SURE_LENGTH or is_guessed):
                        yield _Found(first, end, index, label)

    first = expected = 0
    while first < len(words):
        found = candidates(first, expected) if is_apart[first] else ()
        if best := max(found, key=lambda x: (x.index == expected, x.end), default=None):
            waiting[_key(blocks[best.index].text)].remove(best.index)
            yield best
        first, expected = (best.end, best.index + 1) if best else (first + 1, expected)


def _label(before: str, label: str) -> str | None:
    """The label that the words before a block are. None if they are more, and "" if its text must tell."""
    if not before:
        return ""
    if label == BULLET:
        return BULLET if before in _BULLETS else None
    if _key(before).rstrip(".:") == _key(label):
        return before
    return "" if label and _LABEL.fullmatch(before) else None


def _edited_blocks(words: Sequence[PrintedWord], found: Sequence[_Found], blocks: Sequence[Block]) -> Iterator[_Found]:
    """Between two that were found, where both documents have as many."""
    used = {x.index for x in found}
    for before, after in pairwise([_Found(0, 0, -1, ""), *found, _Found(len(words), 0, len(blocks), "")]):
        if before.end == after.first:
            continue
        starts = [at for at in range(before.end, after.first) if at == before.end or words[at].opens]
        missing = range(before.index + 1, after.index)
        starts = starts[:1] if len(missing) == 1 and blocks[missing[0]].place.table else starts
        if len(starts) == len(missing) and used.isdisjoint(missing):
            for (first, end), index in zip(pairwise([*starts, after.first]), missing, strict=True):
                guess, block = words[first].opens or Block(""), blocks[index]
                if guess.place.part == block.place.part:
                    yield _Found(first, end, index, _label(words[first].text, block.label) or guess.label)


def _doubted_tables(words: Sequence[PrintedWord], found: Sequence[_Found], blocks: Sequence[Block]) -> set[int]:
    """Those that the PDF has with other cells, or with a cell in another column or row than the other document."""
    cells: dict[int, list[tuple[Place, _Found]]] = defaultdict(list)
    for own in found:
        cells[blocks[own.index].place.table].append((blocks[own.index].place, own))
    cells.pop(0, None)
    return {number for number, own in cells.items() if not _is_laid_out_so(words, own)}


def _is_laid_out_so(words: Sequence[PrintedWord], cells: Sequence[tuple[Place, _Found]]) -> bool:
    if any(x.index > y.index for (_, x), (_, y) in pairwise(cells)):
        return False
    lefts: dict[int, float] = {}
    rights: dict[int, float] = {}
    for place, own in cells:
        last = place.column + place.width - 1
        lefts[place.column] = min(lefts.get(place.column, 1e9), *(x.left for x in words[own.first : own.end]))
        rights[last] = max(rights.get(last, 0), *(x.right for x in words[own.first : own.end]))
    if any(right > left + 1 for x, right in rights.items() for y, left in lefts.items() if x < y):
        return False
    # The next cell of a row starts no lower than the one before it ends, and the next row does.
    for (place, own), (following, after) in pairwise(cells):
        end, start = words[own.end - 1], words[after.first]
        is_lower = start.base > end.base + end.size / 2
        if end.page == start.page and own.end == after.first and following.column > place.column:
            guesses = [words[x.first].opens for x in (own, after)]
            rows = {guess.place[2:4] for guess in guesses if guess and guess.place.table}
            if (place.row != following.row and not is_lower) or (place.row == following.row and len(rows) > 1):
                return False
    return True
