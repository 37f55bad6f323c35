"""The outline of a PDF's words. Beside a file that has a structure, they take that structure where they agree.

A PDF has only words at positions. Its paragraphs, headings and cells are guesses, and a wrong guess would show as a
change. Only the structure is taken over: the words are always the PDF's own.
"""

import math
import re
import unicodedata
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

from synwmd_core.documents.readers.builder import OutlineBuilder
from synwmd_core.documents.readers.outline import BULLET, HIDDEN, STRUCK, Block, Formatting, Outline, Place, PrintedWord
from synwmd_core.documents.readers.pdf.pair import beside_each_other

_LABEL = re.compile(r"\(?\w{1,4}(?:\.\d{1,3}){0,5}[.)]|\d{1,3}(?:\.\d{1,3}){1,5}")
_BULLETS = (BULLET, "-", "–", "o", "*")
_OF_TEXT = (STRUCK, HIDDEN, "comment", "tracked changes")
"""The unread parts whose digests are of text, and so can be compared between formats."""
_PREFIX = 12
"""Characters, by which blocks are looked up."""
_LONGEST_LABEL = 3
"""Words."""
_SURE_LENGTH = 20
"""A block of fewer characters may be the same by chance."""
_APART = 0.45
"""The gap, in ems, that may lie between two cells."""


def printed_outline(name: str, words: Sequence[PrintedWord]) -> Outline:
    builder = OutlineBuilder(name)
    block = Block("")
    last = None
    words_of_label = 0
    for number, word in enumerate(words):
        if word.opens:
            builder.end(block)
            block = replace(word.opens, place=word.opens.place._replace(page=word.page))
            last = None
            words_of_label = len(block.label.split())
        if words_of_label:
            # The builder writes the label itself.
            words_of_label -= 1
            continue
        if last:
            builder.write(" " if _on_one_line(last, word) else "\n")
        text, stops = _split_at_link(word)
        position = builder.position
        builder.write(text)
        builder.link(builder.position, word.address)
        builder.write(stops)
        # The builder finds where each stretch of formatting ends up, so each word is given as one.
        builder.format(position, frozenset([("word", str(number))]))
        last = word
    builder.end(block)
    outline = builder.outline(is_wrapped=True)
    placed = [word._replace(start=None) if word.start is not None else word for word in words]
    formatting: list[Formatting] = []
    for start, end, ((_, index),) in outline.formatting:
        word = placed[int(index)] = words[int(index)]._replace(start=start)
        if formatting and formatting[-1].properties == word.look and formatting[-1].end + 1 == start:
            start = formatting.pop().start
        formatting.append(Formatting(start, end, word.look))
    return outline._replace(printed=tuple(placed), formatting=tuple(formatting))


def _split_at_link(word: PrintedWord) -> tuple[str, str]:
    """The stop after a link is not part of it."""
    text = word.text.rstrip(".,;:!?)") if word.address else word.text
    return text, word.text[len(text) :]


def _on_one_line(word: PrintedWord, following: PrintedWord) -> bool:
    return word.page == following.page and abs(word.base - following.base) < word.size / 2


def beside_pdf(pdf: Outline, other: Outline) -> list[Outline]:
    """Both as they are, unless the first is a PDF."""
    if pdf.printed and other.printed:
        return beside_each_other(pdf, other)
    if not pdf.printed or not other.blocks:
        return [pdf, other]
    if other.links and not pdf.links:
        note = f"{pdf.name} has no links, so the addresses of those in {other.name} were not compared."
        other = _without_links(other)._replace(notes=(*other.notes, note))
    taken = printed_outline(pdf.name, _restructured(pdf.printed, other))
    # The offsets were those of the text as it was guessed.
    unread = tuple(part._replace(at=None) for part in pdf.unread)
    taken = taken._replace(notes=pdf.notes, unread=unread, printed=(), format=pdf.format)
    return [_without_digests(taken), _without_digests(other)]


def _without_digests(outline: Outline) -> Outline:
    """A PDF packs its pictures anew, so their bytes say nothing."""
    unread = [part if part.what in _OF_TEXT else part._replace(digest=None) for part in outline.unread]
    return outline._replace(unread=tuple(unread))


def _without_links(outline: Outline) -> Outline:
    """The outline without the addresses of its links, which printing to a PDF often loses."""
    cuts = []
    for block in outline.blocks:
        for link in outline.links.intersection(f" ({literal})" for literal in block.literals):
            for found in re.finditer(re.escape(link), block.text):
                cuts.append((block.start + found.start(), block.start + found.end()))
    cuts.sort()
    starts, ends = [start for start, _ in cuts], [end for _, end in cuts]
    kept = zip([0, *ends], [*starts, len(outline.text)], strict=True)
    text = "".join(outline.text[start:end] for start, end in kept)
    lost = [0, *accumulate(end - start for start, end in cuts)]

    def moved(offset: int) -> int:
        return offset - lost[bisect_right(ends, offset)]

    new: dict[Block, Block] = {}
    for block in outline.blocks:
        new[block] = replace(
            block,
            text=text[moved(block.start) : moved(block.end)],
            start=moved(block.start),
            parents=tuple(new.get(parent, parent) for parent in block.parents),
            literals=tuple(literal for literal in block.literals if f" ({literal})" not in outline.links),
        )
    anchors = []
    for anchor in outline.anchors:
        start = moved(anchor.start)
        anchors.append(anchor._replace(start=start, end=start + anchor.end - anchor.start))
    unread = [part._replace(at=part.at and min(moved(part.at), len(text))) for part in outline.unread]
    return outline._replace(
        text=text,
        blocks=tuple(new.values()),
        anchors=tuple(anchors),
        links=frozenset(),
        unread=tuple(unread),
        # They are not compared with a PDF's.
        formatting=(),
        leftovers=(),
    )


def _key(text: str) -> str:
    """Without what printing changes: spaces, hyphens at the ends of lines, ligatures and capitals."""
    letters = "".join(unicodedata.normalize("NFKC", text).casefold().split())
    return letters.replace("-", "").replace("\xad", "") or letters


class _Located(NamedTuple):
    """The words from ``first`` up to ``end`` are the other document's block of that ``number``."""

    first: int
    end: int
    number: int
    label: str


def _restructured(words: Sequence[PrintedWord], other: Outline) -> list[PrintedWord]:
    """The words with the other document's blocks wherever those are found, and with the guessed ones elsewhere."""
    found = list(_same_blocks(words, other.blocks))
    found = sorted([*found, *_edited_blocks(words, found, other.blocks)])
    doubted = _doubted_tables(words, found, other.blocks)
    guessed = _guessed_blocks(words, tables_before=max(block.place.table for block in other.blocks))
    opens = [guess if word.opens else None for word, guess in zip(words, guessed, strict=True)]
    for first, end, number, label in found:
        block = other.blocks[number]
        if block.place.table in doubted:
            continue
        kind, level = block.as_read
        opens[first] = Block(
            "", kind="paragraph" if kind == "code" else kind, label=label, level=level, place=block.place
        )
        for at in range(first + 1, end):
            opens[at] = None
        if end < len(words) and not opens[end]:
            opens[end] = replace(guessed[end], label="")
    return [word._replace(opens=block) for word, block in zip(words, opens, strict=True)]


def _guessed_blocks(words: Sequence[PrintedWord], tables_before: int) -> list[Block]:
    """For each word, the guessed block that it is in. The guessed tables are numbered after the other document's."""
    guessed = []
    block = Block("")
    for word in words:
        if word.opens:
            block = word.opens
            if block.place.table:
                block = replace(block, place=block.place._replace(table=block.place.table + tables_before))
        guessed.append(block)
    return guessed


def _key_of_word(word: PrintedWord) -> str:
    text, stops = _split_at_link(word)
    return _key(f"{text}({word.address}){stops}" if word.address else word.text)


def _may_part_blocks(word: PrintedWord, following: PrintedWord) -> bool:
    return (
        bool(following.opens) or not _on_one_line(word, following) or following.left - word.right > _APART * word.size
    )


def _same_blocks(words: Sequence[PrintedWord], blocks: Sequence[Block]) -> Iterator[_Located]:
    """Finds the blocks that the PDF has letter for letter, each at most once."""
    keys = [_key_of_word(word) for word in words]
    text = "".join(keys)
    starts = [0, *accumulate(map(len, keys))]
    # For each word, and for the end: whether a block may start there.
    is_boundary = [True, *(_may_part_blocks(word, following) for word, following in pairwise(words)), True]
    word_at_boundary = {start: at for at, start in enumerate(starts) if is_boundary[at]}
    waiting: dict[str, list[int]] = defaultdict(list)
    lengths: dict[str, set[int]] = defaultdict(set)
    for number, block in enumerate(blocks):
        key = _key(block.text)
        waiting[key].append(number)
        lengths[key[:_PREFIX]].add(len(key))

    def candidates(first: int, expected: int) -> Iterator[_Located]:
        """The blocks that start at this word, or after a label there. ``expected`` is the one that would be next."""
        for after_label in range(first, min(first + _LONGEST_LABEL + 1, len(words))):
            start = starts[after_label]
            before = " ".join(word.text for word in words[first:after_label])
            for length in {*range(1, _PREFIX), *lengths.get(text[start : start + _PREFIX], ())}:
                end = word_at_boundary.get(start + length)
                if not end or not (numbers := waiting.get(text[start : start + length])):
                    continue
                number = expected if expected in numbers[:100] else numbers[0]
                is_guessed_too = words[first].opens and (end == len(words) or words[end].opens)
                label = _label(before, blocks[number].label)
                if label is not None and (number == expected or length >= _SURE_LENGTH or is_guessed_too):
                    yield _Located(first, end, number, label)

    first = expected = 0
    while first < len(words):
        found = candidates(first, expected) if is_boundary[first] else ()
        best = max(found, key=lambda candidate: (candidate.number == expected, candidate.end), default=None)
        if best:
            waiting[_key(blocks[best.number].text)].remove(best.number)
            yield best
            first, expected = best.end, best.number + 1
        else:
            first += 1


def _label(before: str, label: str) -> str | None:
    """The label that the words before a block are. None if they are more, and "" if its text must tell."""
    if not before:
        return ""
    if label == BULLET:
        return BULLET if before in _BULLETS else None
    if _key(before).rstrip(".:") == _key(label):
        return before
    return "" if label and _LABEL.fullmatch(before) else None


def _edited_blocks(
    words: Sequence[PrintedWord], found: Sequence[_Located], blocks: Sequence[Block]
) -> Iterator[_Located]:
    """Pairs off the blocks between two that were found, where both documents have as many."""
    used = {located.number for located in found}
    at_start = _Located(first=0, end=0, number=-1, label="")
    at_end = _Located(first=len(words), end=0, number=len(blocks), label="")
    for before, after in pairwise([at_start, *found, at_end]):
        if before.end == after.first:
            continue
        starts = [at for at in range(before.end, after.first) if at == before.end or words[at].opens]
        missing = range(before.number + 1, after.number)
        if len(missing) == 1 and blocks[missing[0]].place.table:
            # The lines of one cell may have been guessed to be several blocks.
            starts = starts[:1]
        if len(starts) == len(missing) and used.isdisjoint(missing):
            for (first, end), number in zip(pairwise([*starts, after.first]), missing, strict=True):
                guess, block = words[first].opens or Block(""), blocks[number]
                if guess.place.part == block.place.part:
                    yield _Located(first, end, number, _label(words[first].text, block.label) or guess.label)


def _doubted_tables(words: Sequence[PrintedWord], found: Sequence[_Located], blocks: Sequence[Block]) -> set[int]:
    """Those that the PDF has with other cells, or with a cell in another column or row than the other document."""
    cells: dict[int, list[tuple[Place, _Located]]] = defaultdict(list)
    for located in found:
        place = blocks[located.number].place
        if place.table:
            cells[place.table].append((place, located))
    return {number for number, own in cells.items() if not _is_laid_out_so(words, own)}


def _is_laid_out_so(words: Sequence[PrintedWord], cells: Sequence[tuple[Place, _Located]]) -> bool:
    numbers = [located.number for _, located in cells]
    return numbers == sorted(numbers) and _has_these_columns(words, cells) and _has_these_rows(words, cells)


def _has_these_columns(words: Sequence[PrintedWord], cells: Sequence[tuple[Place, _Located]]) -> bool:
    """Whether no column reaches into a later one."""
    lefts: dict[int, float] = {}
    rights: dict[int, float] = {}
    for place, located in cells:
        own = words[located.first : located.end]
        last = place.column + place.width - 1
        lefts[place.column] = min(lefts.get(place.column, math.inf), *(word.left for word in own))
        rights[last] = max(rights.get(last, 0), *(word.right for word in own))
    for column, right in rights.items():
        if any(right > left + 1 for later, left in lefts.items() if later > column):
            return False
    return True


def _has_these_rows(words: Sequence[PrintedWord], cells: Sequence[tuple[Place, _Located]]) -> bool:
    """The next cell of a row starts no lower than the one before it ends, and the next row does."""
    for (place, located), (next_place, following) in pairwise(cells):
        end, start = words[located.end - 1], words[following.first]
        if end.page != start.page or located.end != following.first or next_place.column <= place.column:
            continue
        if place.row == next_place.row:
            guesses = words[located.first].opens, start.opens
            guessed_rows = {(guess.place.table, guess.place.row) for guess in guesses if guess and guess.place.table}
            if len(guessed_rows) > 1:
                return False
        elif start.base <= end.base + end.size / 2:
            return False
    return True
