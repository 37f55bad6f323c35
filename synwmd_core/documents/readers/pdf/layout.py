"""The paragraphs, headings and tables of a PDF's body, guessed from where its words stand."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, count, pairwise
from typing import NamedTuple

from synwmd_core.documents.readers.markers import Markers
from synwmd_core.documents.readers.outline import BULLET, Block, Place, PrintedWord
from synwmd_core.documents.readers.pdf.margins import text_of
from synwmd_core.documents.readers.structure import reads_as_heading
from synwmd_core.documents.readers.tables import columns_of
from synwmd_core.documents.readers.text import is_last_line
from synwmd_core.text.language import ENGLISH
from synwmd_core.text.languages.registry import layout_words

_BULLETS = frozenset("•◦▪‣⁃∙·➢●○■♣\uf0b7\uf0a7")
_LABEL = re.compile(r"\(?\w{1,4}(?:\.\d{1,3}){0,5}[.)]|\d{1,3}(?:\.\d{1,3}){1,5}|[-–*o☐☑☒]")
_CELL_GAP = 1.1
"""In ems, as are the next two."""
_TALLEST_CELL = 14
_ROW_GAP = 3.5
_LONGEST_ROW = 200
"""In phrases."""
_LARGER = 1.08
"""How many times the usual size of type a heading's exceeds."""
_INDENT = 9
"""Points for each level of a list."""
_NEAR = 6
"""Lines, among which a column's width is looked for."""


class _CellId(NamedTuple):
    """A row and one of its cells, each counted over the whole document."""

    row: int
    number: int


@dataclass
class _Phrase:
    """Words on one line, with no wide gap."""

    words: list[PrintedWord]
    cell: _CellId | None = None
    place: Place = field(default_factory=Place)

    @property
    def left(self) -> float:
        return self.words[0].left

    @property
    def right(self) -> float:
        return self.words[-1].right

    @property
    def base(self) -> float:
        return self.words[-1].base

    @property
    def page(self) -> int:
        return self.words[0].page

    @property
    def size(self) -> float:
        return round(max(self.words, key=lambda word: len(word.text)).size, 1)

    @property
    def is_bold(self) -> bool:
        """The first of several words does not count, since it may be a label."""
        return all(word.is_bold for word in self.words[1:] or self.words)

    @property
    def starts_in_lower_case(self) -> bool:
        return self.words[0].text[0].islower()

    def shares_column(self, other: "_Phrase") -> bool:
        return other.left < self.right and other.right > self.left


_Row = list[list[_Phrase]]
"""The phrases of each of its cells."""


def with_blocks(words: Sequence[PrintedWord], page_width: float) -> Iterator[PrintedWord]:
    """The words in reading order. The first word of each block says in ``opens`` what that is."""
    phrases = [phrase for line in _lines(words) for phrase in _phrases(line)]
    _find_rows(phrases)
    phrases = _with_tables(_with_rows_mended(phrases))
    sizes = Counter(round(word.size, 1) for word in words)
    usual = max(sizes, key=lambda size: sizes[size], default=0)
    blocks = list(_blocks(phrases, page_width))
    heading_sizes = sorted({own[0].size for own in blocks if own[0].size > _LARGER * usual}, reverse=True)
    for own in blocks:
        first = own[0]
        opening, *others = [word for phrase in own for word in phrase.words]
        if opening.text == BULLET and others:
            block = Block("", kind="item", label=BULLET, level=1 + int(first.left // _INDENT), place=first.place)
        elif first.size in heading_sizes and not first.place.table and reads_as_heading(text_of(others), label=""):
            block = Block("", kind="heading", level=1 + heading_sizes.index(first.size))
        else:
            block = Block("", place=first.place)
        yield opening._replace(opens=block)
        yield from others


def _lines(words: Sequence[PrintedWord]) -> list[list[PrintedWord]]:
    """The words that are painted one after another, from left to right at one height."""
    lines: list[list[PrintedWord]] = []
    last = None
    for word in words:
        if last and last.page == word.page and abs(last.base - word.base) < last.size / 2 and word.left >= last.left:
            lines[-1].append(word)
        else:
            lines.append([word._replace(text=BULLET) if word.text in _BULLETS else word])
        last = word
    return lines


def _phrases(line: list[PrintedWord]) -> Iterator[_Phrase]:
    """The line, cut at its wide gaps. The gap after a label does not cut it."""
    gaps = [following.left - word.right for word, following in pairwise(line)]
    # A justified line has wide gaps too, all alike.
    is_justified = len(gaps) > 1 and max(gaps) < min(3 * line[0].size, 1.5 * min(gaps))
    first = 0
    for at, gap in enumerate(gaps, 1):
        is_wide = gap > _CELL_GAP * line[at].size and not is_justified
        if is_wide and not (at == 1 and _starts_with_label(line, gaps)):
            yield _Phrase(line[first:at])
            first = at
    yield _Phrase(line[first:])


def _starts_with_label(line: Sequence[PrintedWord], gaps: Sequence[float]) -> bool:
    first, size = line[0].text, line[1].size
    if first == BULLET or _LABEL.fullmatch(first):
        return gaps[0] < 4 * size
    # A bare number may as well be a row's first cell, but then more wide gaps follow.
    wide_gaps = [gap for gap in gaps[:9] if gap > _CELL_GAP * size]
    return first.isdigit() and gaps[0] < 2 * size and len(wide_gaps) == 1


def _find_rows(phrases: Sequence[_Phrase]) -> None:
    """Gives the phrases of tables their cells.

    A row shows where the text jumps to the right, and not down. Its cells are painted one after another.
    """
    rows, cells = count(), count()
    # The right edge of the cell before the present one.
    edge = 0.0
    for at in range(1, len(phrases)):
        last, phrase = phrases[at - 1], phrases[at]
        if last.page != phrase.page:
            continue
        drop = (phrase.base - last.base) / last.size
        is_next_column = drop < -_TALLEST_CELL or (drop < -3 and phrase.starts_in_lower_case)
        if phrase.left > last.right and drop < 0.7 and not is_next_column:
            # What seemed a further line of the cell above starts a row, if something stands level beside it.
            seemed_further_line = abs(drop) < 0.5 and at > 1 and phrases[at - 2].cell == last.cell
            if last.cell is None or seemed_further_line:
                last.cell = _CellId(next(rows), next(cells))
                if drop <= -0.5:
                    _extend_upwards(last.cell, phrases[max(0, at - _LONGEST_ROW) : at - 1], beside=phrase)
            phrase.cell = _CellId(last.cell.row, next(cells))
            edge = last.right
        elif last.cell and 0 < drop < 2.6 and edge < phrase.left < last.right and phrase.right > last.left:
            phrase.cell = last.cell


def _extend_upwards(cell: _CellId, before: Sequence[_Phrase], beside: _Phrase) -> None:
    """A row's first cell has the earlier lines too that stand to the left of its second, and no higher."""
    for earlier in reversed(before):
        is_higher = earlier.page != beside.page or earlier.base < beside.base - 0.6 * beside.size
        if is_higher or earlier.right > beside.left:
            return
        earlier.cell = cell


def _with_rows_mended(phrases: Sequence[_Phrase]) -> list[_Phrase]:
    """The phrases in an order in which a row that a page break cut in two has its cells whole again."""
    for at, (last, first) in enumerate(pairwise(phrases), 1):
        if last.page != first.page and last.cell and first.starts_in_lower_case:
            before = phrases[max(0, at - _LONGEST_ROW) : at]
            row = [phrase for phrase in before if phrase.cell and phrase.cell.row == last.cell.row]
            _join_to_row(_rest_of_row(phrases[at : at + _LONGEST_ROW]), row)
    together: dict[_CellId | int, list[_Phrase]] = {}
    for at, phrase in enumerate(phrases):
        together.setdefault(phrase.cell or at, []).append(phrase)
    return [phrase for own in together.values() for phrase in own]


def _rest_of_row(phrases: Sequence[_Phrase]) -> list[_Phrase]:
    """The first phrases of a page, as far as they make one row or one cell."""
    first = phrases[0]
    rest = [first]
    for phrase in phrases[1:]:
        if first.cell:
            belongs = phrase.cell is not None and phrase.cell.row == first.cell.row
        else:
            belongs = phrase.cell is None and 0 < phrase.base - rest[-1].base < 1.6 * phrase.size
        if not belongs:
            break
        rest.append(phrase)
    return rest


def _join_to_row(rest: Sequence[_Phrase], row: Sequence[_Phrase]) -> None:
    """Each phrase gets the cell above it, if each has just one and the first of those holds the start of a sentence."""
    cells_above = [{above.cell for above in row if phrase.shares_column(above)} for phrase in rest]
    first_cell = [above for above in row if above.cell in cells_above[0]]
    is_cut = any(len(above.words) > 1 and not above.words[0].text.islower() for above in first_cell)
    if is_cut and all(len(cells) == 1 for cells in cells_above):
        for phrase, cells in zip(rest, cells_above, strict=True):
            phrase.cell = cells.pop()


def _with_tables(phrases: Sequence[_Phrase]) -> list[_Phrase]:
    """Gives the phrases of tables their places. The head that a table repeats on its next page is dropped."""
    dropped: set[int] = set()
    numbers = count(1)
    for table in _tables(phrases):
        rows = [table[0]]
        head = _texts_of(table[0])
        for before, row in pairwise(table):
            if _texts_of(row) == head and row[0][0].page != before[0][0].page:
                dropped.update(id(phrase) for cell in row for phrase in cell)
            else:
                rows.append(row)
        if len(rows) == 1 and all(len(cell) == 1 for cell in rows[0]):
            # One line with wide gaps is no table.
            first, *others = (cell[0] for cell in rows[0])
            first.words += [word for phrase in others for word in phrase.words]
            dropped.update(id(phrase) for phrase in others)
        else:
            _place_cells(rows, table=next(numbers))
    return [phrase for phrase in phrases if id(phrase) not in dropped]


def _tables(phrases: Sequence[_Phrase]) -> list[list[_Row]]:
    """Rows that follow each other make a table. One line may stand between two, if they are close."""
    tables: list[dict[int, dict[int, list[_Phrase]]]] = []
    last: _Phrase | None = None
    between = 0
    for phrase in phrases:
        if not phrase.cell:
            between += 1
            continue
        gap = (phrase.base - last.base) / phrase.size if last and last.page == phrase.page else 0
        if not last or between > 1 or (between and gap > _ROW_GAP) or gap > 3 * _ROW_GAP:
            tables.append({})
        row = tables[-1].setdefault(phrase.cell.row, {})
        row.setdefault(phrase.cell.number, []).append(phrase)
        last = phrase
        between = 0
    return [[list(row.values()) for row in table.values()] for table in tables]


def _texts_of(row: _Row) -> list[str]:
    return [text_of(phrase.words) for cell in row for phrase in cell]


def _place_cells(rows: Sequence[_Row], table: int) -> None:
    def extent(cell: list[_Phrase]) -> tuple[float, float]:
        return min(phrase.left for phrase in cell), max(phrase.right for phrase in cell)

    columns = columns_of([[extent(cell) for cell in row] for row in rows])
    for number, (row, own_columns) in enumerate(zip(rows, columns, strict=True), 1):
        for cell, column in zip(row, own_columns, strict=True):
            for phrase in cell:
                phrase.place = Place(table=table, row=number, column=column)


def _blocks(phrases: Sequence[_Phrase], page_width: float) -> Iterator[list[_Phrase]]:
    """The phrases of each paragraph, heading, item or cell."""
    texts = [text_of(phrase.words) for phrase in phrases]
    words = layout_words(ENGLISH)
    markers = Markers("\n".join(texts), ENGLISH)
    starts = accumulate((len(text) + 1 for text in texts), initial=0)
    lines = [(text, markers.at(start, start + len(text))) for text, start in zip(texts, starts, strict=False)]
    drops = [_drop(phrase, following) for phrase, following in pairwise(phrases)]
    # A line that starts in lower case shows how far apart the lines of one paragraph are.
    wrapped = sorted(drop for drop, text in zip(drops, texts[1:], strict=True) if drop > 0.5 and _runs_on(text))
    leading = wrapped[len(wrapped) // 2] if wrapped else 1.25
    first = 0
    for at, (phrase, following) in enumerate(pairwise(phrases)):
        is_other_size = abs(phrase.size - following.size) > 0.06 * phrase.size
        is_other_type = is_other_size or (phrase.is_bold and not following.is_bold)
        is_apart = drops[at] > 1.2 * leading + 0.1
        room = _right_edge(phrases, texts, at, page_width) - phrase.right
        is_short = room > following.words[0].right - following.left + 1.5 * phrase.size
        # The "(2)" of a sentence that counts its parts starts a line only by chance.
        _, block_marker = lines[first]
        is_counted = texts[at + 1][0] == "(" and not (is_short or block_marker or texts[at][-1] in ".:")
        if (
            phrase.place != following.place
            or is_apart
            or (is_other_type and not _runs_on(texts[at + 1]))
            or (not is_counted and is_last_line(lines[at], lines[at + 1], is_short, words))
        ):
            yield list(phrases[first : at + 1])
            first = at + 1
    if phrases:
        yield list(phrases[first:])


def _drop(phrase: _Phrase, following: _Phrase) -> float:
    """How much lower the next phrase stands, in ems. It is 0 over a page break."""
    return (following.base - phrase.base) / phrase.size if phrase.page == following.page else 0


def _runs_on(line: str) -> bool:
    return line[0].islower() and not _LABEL.fullmatch(line.split(maxsplit=1)[0])


def _right_edge(phrases: Sequence[_Phrase], texts: Sequence[str], at: int, page_width: float) -> float:
    """Of the column of a phrase: where the lines near it were wrapped, or else as far in as its left edge."""
    phrase = phrases[at]
    near = []
    for place in range(max(0, at - _NEAR), min(len(phrases) - 1, at + _NEAR)):
        other = phrases[place]
        is_placed_alike = (other.place.table, other.place.column) == (phrase.place.table, phrase.place.column)
        if is_placed_alike and phrase.shares_column(other):
            near.append(place)
    if phrase.place.table or any(_runs_on(texts[place + 1]) for place in near):
        return max((phrases[place].right for place in near), default=phrase.right)
    return page_width - min((phrases[place].left for place in near), default=phrase.left)
