"""The paragraphs, headings and tables of a PDF's body, guessed from where its words stand."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, count, pairwise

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
"""In pieces."""
_NEAR = 6
"""Lines, among which a column's width is looked for."""


@dataclass
class _Piece:
    """Words on one line, with no wide gap."""

    words: list[PrintedWord]
    cell: tuple[int, int] | None = None
    """The row and its cell, each counted over the whole document."""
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
        return all(word.is_bold for word in self.words[len(self.words) > 1 :])


def with_blocks(words: Sequence[PrintedWord], page_width: float) -> Iterator[PrintedWord]:
    """The first word of each block says what that is."""
    pieces = list(_pieces(words))
    _find_rows(pieces)
    pieces = _with_tables(_with_rows_mended(pieces))
    sizes = Counter(round(word.size, 1) for word in words)
    usual = max(sizes, key=sizes.__getitem__, default=0)
    blocks = list(_blocks(pieces, page_width))
    larger = sorted({own[0].size for own in blocks if own[0].size > 1.08 * usual}, reverse=True)
    for own in blocks:
        first, (opening, *others) = own[0], [word for piece in own for word in piece.words]
        label = BULLET if opening.text == BULLET and others else ""
        if first.size in larger and not (label or first.place.table) and reads_as_heading(text_of(others), ""):
            block = Block("", "heading", level=1 + larger.index(first.size))
        else:
            level = 1 + int(first.left // 9) if label else 0
            block = Block("", "item" if label else "paragraph", label, level, first.place)
        yield from (opening._replace(opens=block), *others)


def _pieces(words: Sequence[PrintedWord]) -> Iterator[_Piece]:
    lines: list[list[PrintedWord]] = []
    for last, word in pairwise([None, *words]):
        assert word
        if last and last.page == word.page and abs(last.base - word.base) < last.size / 2 and word.left >= last.left:
            lines[-1].append(word)
        else:
            lines.append([word._replace(text=BULLET) if word.text in _BULLETS else word])
    for line in lines:
        gaps = [following.left - word.right for word, following in pairwise(line)]
        # A justified line has wide gaps too, all alike.
        is_justified = len(gaps) > 1 and max(gaps) < min(3 * line[0].size, 1.5 * min(gaps))
        piece = _Piece(line[:1])
        for gap, word in zip(gaps, line[1:], strict=True):
            first = piece.words[0].text
            is_label = len(piece.words) == 1 and (first == BULLET or _LABEL.fullmatch(first)) and gap < 4 * word.size
            is_only_gap = sum(x > _CELL_GAP * word.size for x in gaps[:9]) == 1
            is_label = is_label or (first.isdigit() and len(piece.words) == 1 and gap < 2 * word.size and is_only_gap)
            if gap > _CELL_GAP * word.size and not (is_justified or (is_label and piece.words[0] is line[0])):
                yield piece
                piece = _Piece([])
            piece.words.append(word)
        yield piece


def _find_rows(pieces: Sequence[_Piece]) -> None:
    """A row shows where the text jumps to the right, and not down. Its cells are painted one after another."""
    rows, cells, edge = count(), count(), 0.0
    for at in range(1, len(pieces)):
        last, piece = pieces[at - 1], pieces[at]
        if last.page != piece.page:
            continue
        drop = (piece.base - last.base) / last.size
        is_next_column = drop < -_TALLEST_CELL or (drop < -3 and piece.words[0].text[0].islower())
        if piece.left > last.right and drop < 0.7 and not is_next_column:
            is_new = not last.cell or (abs(drop) < 0.5 and at > 1 and pieces[at - 2].cell == last.cell)
            if is_new:
                last.cell = cell = next(rows), next(cells)
                for earlier in reversed(pieces[max(0, at - _LONGEST_ROW) : at - 1]) if drop <= -0.5 else ():
                    if earlier.page != piece.page or earlier.base < piece.base - 0.6 * piece.size:
                        break
                    if earlier.right > piece.left:
                        break
                    earlier.cell = cell
            piece.cell, edge = ((last.cell or (0, 0))[0], next(cells)), last.right
        elif last.cell and 0 < drop < 2.6 and edge < piece.left < last.right and piece.right > last.left:
            piece.cell = last.cell


def _with_rows_mended(pieces: Sequence[_Piece]) -> list[_Piece]:
    """A row that a page break cut in two has its cells whole again."""
    for at, (last, first) in enumerate(pairwise(pieces), 1):
        if last.page == first.page or not last.cell or not first.words[0].text[0].islower():
            continue
        row = [x for x in pieces[max(0, at - _LONGEST_ROW) : at] if x.cell and x.cell[0] == last.cell[0]]
        rest = [first]
        for piece in pieces[at + 1 : at + _LONGEST_ROW]:
            is_in_row = first.cell and piece.cell and piece.cell[0] == first.cell[0]
            if not (
                is_in_row or (not (first.cell or piece.cell) and 0 < piece.base - rest[-1].base < 1.6 * piece.size)
            ):
                break
            rest.append(piece)
        above = [{x.cell for x in row if x.left < piece.right and x.right > piece.left} for piece in rest]
        is_cut = any(x.cell in above[0] and len(x.words) > 1 and not x.words[0].text.islower() for x in row)
        if is_cut and all(len(cells) == 1 for cells in above):
            for piece, (cell,) in zip(rest, above, strict=True):
                piece.cell = cell
    starts: dict[object, int] = {}
    order = [starts.setdefault(piece.cell or at, at) for at, piece in enumerate(pieces)]
    return [pieces[at] for at in sorted(range(len(pieces)), key=order.__getitem__)]


def _with_tables(pieces: Sequence[_Piece]) -> list[_Piece]:
    """Rows that follow each other make a table. The head that a table repeats on its next page is dropped."""
    tables: list[dict[int, dict[int, list[_Piece]]]] = []
    last_row: _Piece | None = None
    between = 0
    for piece in pieces:
        if not piece.cell:
            between += 1
            continue
        gap = (piece.base - last_row.base) / piece.size if last_row and last_row.page == piece.page else 0
        if not last_row or between > 1 or (between and gap > _ROW_GAP) or (gap > 3 * _ROW_GAP):
            tables.append({})
        tables[-1].setdefault(piece.cell[0], {}).setdefault(piece.cell[1], []).append(piece)
        last_row, between = piece, 0
    dropped: set[int] = set()
    numbers = count(1)
    for table in tables:
        rows = [list(cells.values()) for cells in table.values()]
        texts = [[text_of(piece.words) for cell in row for piece in cell] for row in rows]
        for before, row, text in zip(rows, rows[1:], texts[1:], strict=False):
            if text == texts[0] and row[0][0].page != before[0][0].page:
                dropped |= {id(piece) for cell in row for piece in cell}
        rows = [row for row in rows if id(row[0][0]) not in dropped]
        if len(rows) == 1 and all(len(cell) == 1 for cell in rows[0]):
            first, *others = (cell[0] for cell in rows[0])
            first.words += [word for piece in others for word in piece.words]
            dropped |= set(map(id, others))
            continue
        extents = [[(min(x.left for x in cell), max(x.right for x in cell)) for cell in row] for row in rows]
        number = next(numbers)
        for row_number, (row, columns) in enumerate(zip(rows, columns_of(extents), strict=True), 1):
            for cell, column in zip(row, columns, strict=True):
                for piece in cell:
                    piece.place = Place(table=number, row=row_number, column=column)
    return [piece for piece in pieces if id(piece) not in dropped]


def _blocks(pieces: Sequence[_Piece], page_width: float) -> Iterator[list[_Piece]]:
    texts, words = [text_of(piece.words) for piece in pieces], layout_words(ENGLISH)
    markers, starts = Markers("\n".join(texts), ENGLISH), accumulate((len(text) + 1 for text in texts), initial=0)
    lines = [(text, markers.at(start, start + len(text))) for text, start in zip(texts, starts, strict=False)]
    drops = [(y.base - x.base) / x.size if x.page == y.page else 0 for x, y in pairwise(pieces)]
    # A line that starts in lower case shows how far apart the lines of one paragraph are.
    wrapped = sorted(drop for drop, line in zip(drops, lines[1:], strict=True) if drop > 0.5 and _runs_on(line[0]))
    leading = wrapped[len(wrapped) // 2] if wrapped else 1.25
    first = 0
    for at, (piece, following) in enumerate(pairwise(pieces)):
        is_other_type = abs(piece.size - following.size) > 0.06 * piece.size or piece.is_bold > following.is_bold
        is_apart = drops[at] > 1.2 * leading + 0.1
        room = _right_edge(pieces, texts, at, page_width) - piece.right
        is_short = room > following.words[0].right - following.left + 1.5 * piece.size
        # The "(2)" of a sentence that counts its parts starts a line only by chance.
        is_counted = texts[at + 1][0] == "(" and not (is_short or lines[first][1] or texts[at][-1] in ".:")
        if (
            piece.place != following.place
            or is_apart
            or (is_other_type and not _runs_on(texts[at + 1]))
            or (not is_counted and is_last_line(lines[at], lines[at + 1], is_short, words))
        ):
            yield list(pieces[first : at + 1])
            first = at + 1
    if pieces:
        yield list(pieces[first:])


def _runs_on(line: str) -> bool:
    return line[0].islower() and not _LABEL.fullmatch(line.split(None, 1)[0])


def _right_edge(pieces: Sequence[_Piece], texts: Sequence[str], at: int, page_width: float) -> float:
    """Of the column of a piece: where the lines near it were wrapped, or else as far in as its left edge."""
    piece = pieces[at]
    near = [
        place
        for place in range(max(0, at - _NEAR), min(len(pieces) - 1, at + _NEAR))
        if (other := pieces[place]).left < piece.right and other.right > piece.left
        if (other.place.table, other.place.column) == (piece.place.table, piece.place.column)
    ]
    if piece.place.table or any(_runs_on(texts[place + 1]) for place in near):
        return max((pieces[place].right for place in near), default=piece.right)
    return page_width - min((pieces[place].left for place in near), default=piece.left)
