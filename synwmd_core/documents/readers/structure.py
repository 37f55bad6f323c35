"""What governs each block, and what a reader would call its place. The same for every format."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from synwmd_core.documents.readers.markers import following, is_first, number_of
from synwmd_core.documents.readers.outline import BULLET, Block
from synwmd_core.documents.readers.tables import Table

_RUN_IN_TITLE = re.compile(r"([A-Z][a-z]{2,20}(?: [A-Za-z]{3,20})?)\.\s[A-Z]")
"""As in "3. Warranty. The goods are"."""
_TITLE_WORDS = 12
_SHORT_TITLE_WORDS = 3
_SHORT_WORDS = 20
"""A paragraph of no more words may be an item of a list that has no bullets."""
_NUMBER_IN_TEXT = re.compile(r"\A\d{1,3}(?:(?:\.\d{1,3}){1,5}\.?|\.) (?=[A-Z](?:[a-z]|[A-Z]{3}))")
"""A number without neighbours stays text, but may still start a title."""
_NAME_LENGTH = 40
_DEEPEST = 30
_UNSTYLED = 100
"""The rank of a heading that only looks like one, below that of every heading that the file names."""


class _Open(NamedTuple):
    """A heading, lead-in or item that still governs what follows."""

    block: Block
    style: str
    rank: int


def structured(blocks: Sequence[Block]) -> tuple[Block, ...]:
    """The blocks with their parents, levels and names of places. A paragraph that reads as a title becomes one."""
    cells: dict[int, list[Block]] = defaultdict(list)
    for block in blocks:
        cells[block.place.table].append(block)
    tables = {number: Table(own) for number, own in cells.items() if number}
    done: dict[Block, Block] = {}
    headings, lists, outside = _Headings(), _Lists(), _Lists()
    last, titles = Block(""), list(_titles(blocks))
    for index, (block, style) in enumerate(zip(blocks, _styles(blocks), strict=True)):
        place, table = block.place, tables.get(block.place.table)
        if place.part != last.place.part:
            headings, lists, outside = _Headings(), _Lists(), _Lists()
        if table and place[2:5] != last.place[2:5]:
            outside, lists = (outside if last.place.table else lists), _Lists()
        elif last.place.table and not table:
            lists = outside
        if block.kind == "heading" or titles[index]:
            kind, lists, above = "heading", _Lists(), headings.enter(block, style)
            level = len(above) + 1
            # Of several titles in a row, such as "Adults" and "Two tablets", one may be the other's content.
            if index and titles[index - 1] and titles[index] and not block.label and all(titles[index + 1 : index + 2]):
                above = [*above, last]
        else:
            own = lists.enter(block, style)
            kind, above = block.kind, [entry.block for entry in headings.open]
            level = 1 + sum(bool(parent.label) for parent in own) if kind == "item" else 0
            above += [*outside.before_table(), *table.heads_of(block), *own] if table else own
        if kind == "paragraph":
            kind = "cell" if table else "paragraph" if place.part == "body" else "note"
        parents = tuple(done.get(parent, parent) for parent in dict.fromkeys(above))
        new = replace(block, kind=kind, level=level, parents=parents, as_read=(block.kind, block.level))
        done[block], last = replace(new, where=_where(new, table, index + 1)), block
    return tuple(done.values())


def reads_as_heading(text: str, label: str) -> bool:
    """Contracts give a heading's style to whole clauses, for the sake of its numbering."""
    words = len(text.split(None, 2 * _SHORT_WORDS))
    return words <= 2 * _SHORT_WORDS and not (label and words > _SHORT_TITLE_WORDS and text[-1] in ".,:;")


def _styles(blocks: Sequence[Block]) -> Iterator[str]:
    """What the labels of one list have in common: "(a)", "1.1", "article 1"."""
    letter = ""
    for block in blocks:
        number = number_of(block.label)
        if number.isalpha():
            is_roman = not number.lower().strip("ivx") and number not in following(letter)
            letter = letter if is_roman else number
            first = "i" if is_roman else "a"
            yield block.label.removesuffix(")").removesuffix(number).lower() + (
                first if number.islower() else first.upper()
            )
        else:
            yield re.sub(r"\d+", "1", block.label.lower())


def _titles(blocks: Sequence[Block]) -> Iterator[bool]:
    """Many headings have no style, and plain text has none. A numbered one has no neighbour of its own list."""
    styles = ["", *_styles(blocks), ""]
    for index, block in enumerate(blocks):
        text = _NUMBER_IN_TEXT.sub("", block.text).rstrip("⁰¹²³⁴⁵⁶⁷⁸⁹ⁱᵛˣ") or block.text
        is_listed = block.label and (block.label == BULLET or block.label.endswith(")") or block.level > 1)
        yield (
            block.kind in ("paragraph", "item")
            and block.place.part == "body"
            and not (block.place.table or is_listed or (block.level and not block.label))
            and not (block.label and styles[index + 1] in (styles[index], styles[index + 2]))
            and not (index and not block.label and blocks[index - 1].text.endswith(":"))
            and len(text.split(None, _TITLE_WORDS)) <= _TITLE_WORDS
            and text[0].isupper()
            and text[-1] not in ".,:;!?\"”'’"
            and ". " not in text
            and ": " not in text
        )


class _Headings:
    def __init__(self) -> None:
        self.open: list[_Open] = []
        self._before: dict[str, list[_Open]] = {}
        """What was open above the last unstyled heading of each style."""

    def enter(self, block: Block, style: str) -> list[Block]:
        """The headings above it."""
        rank = block.level if block.kind == "heading" and block.level else _UNSTYLED
        if rank < _UNSTYLED:
            self.open, self._before = [entry for entry in self.open if entry.rank < rank], {}
        else:
            style = style or "A" * block.text.isupper()
            if block.label and not is_first(block.label) and style in self._before:
                self.open = self._before[style]
            else:
                self.open = _until(self.open, style, rank)
            self._before[style] = self.open
        above = [entry.block for entry in self.open]
        self.open = [*self.open[-_DEEPEST:], _Open(block, style, rank)]
        return above


class _Lists:
    def __init__(self) -> None:
        self._open: list[_Open] = []
        self._before: dict[tuple[str, int], list[_Open]] = {}
        self._is_next = False
        """Whether nothing has followed the lead-in yet."""

    def before_table(self) -> list[Block]:
        return [entry.block for entry in self._open[-1:] if entry.block.text.endswith(":")]

    def enter(self, block: Block, style: str) -> list[Block]:
        """The lead-in and the items above it."""
        if block.label:
            above = self._above_item(block, style)
            self._before[style, block.level] = above
            self._open = [*above[-_DEEPEST:], _Open(block, style, block.level)]
        elif block.level:
            above = [entry for entry in self._open if entry.rank <= block.level]
        else:
            lead_in = self._open[-1:] if self._is_next else self._open[:1]
            is_item = self._is_next or (len(self._open) <= 2 and not any(entry.style for entry in self._open))
            is_item &= self._is_next or len(block.text.split(None, _SHORT_WORDS)) <= _SHORT_WORDS
            above = [x for x in lead_in if is_item and x.block.text.endswith(":") and not block.text.endswith(":")]
            self._open = [*above, _Open(block, "", 0)]
        self._is_next = block.text.endswith(":")
        return [entry.block for entry in above]

    def _above_item(self, block: Block, style: str) -> list[_Open]:
        above = [entry for entry in self._open if entry.rank <= block.level or not block.level]
        above = _until(above, style, block.level)
        is_sibling = any((entry.style, entry.rank) == (style, block.level) for entry in self._open)
        # Numbered clauses that are whole sentences do not continue a paragraph that has ended.
        is_clause = block.label[0].isdigit() and block.text[0].isupper() and block.text.count(" ") >= _SHORT_TITLE_WORDS
        if is_clause and above and not above[-1].style and above[-1].block.text.endswith("."):
            above = above[:-1]
        if is_sibling or block.label == BULLET or is_first(block.label) or self._is_next:
            return above
        # The list goes on after a paragraph, which is no lead-in.
        return self._before.get((style, block.level), [entry for entry in above if entry.style])


def _until(opened: list[_Open], style: str, rank: int) -> list[_Open]:
    """Those before the first of the same style, or of a longer number: "2" closes "1.4"."""
    for place, entry in enumerate(opened):
        if entry.rank == rank and (entry.style == style or (style and entry.style.startswith(f"{style}."))):
            return opened[:place]
    return opened


def _where(block: Block, table: Table | None, count: int) -> str:
    place = block.place
    page = f"page {place.page}" if place.page else ""
    if place.part in ("footnote", "endnote"):
        return f"{place.part} {block.label}".strip()
    if place.part != "body":
        return f"{place.part}, {page}" if page and place.part not in ("header", "footer") else place.part
    if table:
        return f"Table {place.table}, row {_short(table.row_name(block))}"
    number = title = ""
    for own in (*block.parents, block):
        if own.kind == "heading":
            is_part = number and own.label.isalnum()
            number = f"{number}{', ' if ' ' in number else '.'}{own.label}" if is_part else own.label
            title = _short(own.text)
        elif own.label not in ("", BULLET):
            is_whole = not number or "." in own.label or " " in own.label
            number = own.label if is_whole else f"{number}({number_of(own.label)})"
            title = found[1] if (found := _RUN_IN_TITLE.match(own.text)) else title
    name = f"item {number}" if number and not title and number.isalnum() else f"{number} {title}".strip()
    return ", ".join(filter(None, (name, page))) or f"paragraph {count}"


def _short(text: str) -> str:
    text = " ".join(text[: 4 * _NAME_LENGTH].split())
    return text if len(text) <= _NAME_LENGTH else f"{text[:_NAME_LENGTH].rsplit(None, 1)[0]} …"
