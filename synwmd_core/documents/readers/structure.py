"""What governs each block, and what a reader would call its place. The same for every format."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from synwmd_core.documents.readers.markers import following, is_first, number_of
from synwmd_core.documents.readers.outline import BULLET, Block
from synwmd_core.documents.readers.tables import TableHeads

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
    tables = _tables(blocks)
    styles = list(_styles(blocks))
    is_title = _titles(blocks, styles)
    done: dict[Block, Block] = {}
    headings, lists = _Headings(), _Lists()
    # Each cell has lists of its own, so those around a table wait here.
    lists_outside = _Lists()
    last = Block("")
    for index, (block, style) in enumerate(zip(blocks, styles, strict=True)):
        place, table = block.place, tables.get(block.place.table)
        if place.part != last.place.part:
            headings, lists, lists_outside = _Headings(), _Lists(), _Lists()
        if table and place.cell != last.place.cell:
            if not last.place.table:
                lists_outside = lists
            lists = _Lists()
        elif last.place.table and not table:
            lists = lists_outside

        if block.kind == "heading" or is_title[index]:
            kind = "heading"
            lists = _Lists()
            above = headings.enter(block, style)
            level = len(above) + 1
            # Of several titles in a row, such as "Adults" and "Two tablets", one may be the other's content.
            is_among_titles = index > 0 and all(is_title[index - 1 : index + 2])
            if is_among_titles and not block.label:
                above.append(last)
        else:
            kind = _kind(block)
            in_lists = lists.enter(block, style)
            items_above = [parent for parent in in_lists if parent.label]
            level = 1 + len(items_above) if kind == "item" else 0
            above = [entry.block for entry in headings.open]
            if table:
                above += [*lists_outside.before_table(), *table.heads_of(block)]
            above += in_lists

        parents = tuple(done.get(parent, parent) for parent in dict.fromkeys(above))
        new = replace(block, kind=kind, level=level, parents=parents, as_read=(block.kind, block.level))
        done[block] = replace(new, where=_where(new, table, index + 1))
        last = block
    return tuple(done.values())


def _tables(blocks: Sequence[Block]) -> dict[int, TableHeads]:
    cells: dict[int, list[Block]] = defaultdict(list)
    for block in blocks:
        if block.place.table:
            cells[block.place.table].append(block)
    return {number: TableHeads(own) for number, own in cells.items()}


def _kind(block: Block) -> str:
    """A paragraph is a cell in a table, and a note outside the body."""
    if block.kind != "paragraph":
        return block.kind
    if block.place.table:
        return "cell"
    return "paragraph" if block.place.part == "body" else "note"


def reads_as_heading(text: str, label: str) -> bool:
    """Whether a text in a heading's style is one. Contracts give that style to whole clauses, for its numbering."""
    if not _has_at_most(text, words=2 * _SHORT_WORDS):
        return False
    is_clause = label and not _has_at_most(text, words=_SHORT_TITLE_WORDS) and text[-1] in ".,:;"
    return not is_clause


def _has_at_most(text: str, *, words: int) -> bool:
    return len(text.split(maxsplit=words)) <= words


def _styles(blocks: Sequence[Block]) -> Iterator[str]:
    """For each block, what the labels of its list have in common: "(a", "1.1", "article 1"."""
    # The last letter that was no Roman numeral: after "(h)", "(i)" is none either.
    letter = ""
    for block in blocks:
        number = number_of(block.label)
        if number.isalpha():
            is_roman = not number.lower().strip("ivx") and number not in following(letter)
            if not is_roman:
                letter = number
            first = "i" if is_roman else "a"
            before = block.label.removesuffix(")").removesuffix(number).lower()
            yield before + (first if number.islower() else first.upper())
        else:
            yield re.sub(r"\d+", "1", block.label.lower())


def _titles(blocks: Sequence[Block], styles: Sequence[str]) -> list[bool]:
    """For each block, whether it reads as a heading: many have no style, and plain text has none."""
    found = []
    for index, block in enumerate(blocks):
        if block.label:
            neighbours = [*styles[max(0, index - 1) : index], *styles[index + 1 : index + 2]]
            is_listed = block.label == BULLET or block.label.endswith(")") or block.level > 1
            is_in_list = is_listed or styles[index] in neighbours
        else:
            follows_lead_in = index > 0 and (blocks[index - 1].text.endswith(":") or _answers(block, blocks[index - 1]))
            is_in_list = block.level > 0 or follows_lead_in
        is_in_body = block.kind in ("paragraph", "item") and block.place.part == "body" and not block.place.table
        found.append(is_in_body and not is_in_list and _has_words_of_a_title(block.text))
    return found


def is_question(text: str) -> bool:
    return text.rstrip('"”’)* ').endswith(("?", "？"))


def has_run_in_title(block: Block) -> bool:
    return _RUN_IN_TITLE.match(block.text) is not None


def _answers(block: Block, before: Block) -> bool:
    """Whether it is a short answer, such as "Yes", which would else be taken for a title."""
    return is_question(before.text) and _has_at_most(block.text, words=_SHORT_TITLE_WORDS)


def _has_words_of_a_title(written: str) -> bool:
    text = _NUMBER_IN_TEXT.sub("", written).rstrip("⁰¹²³⁴⁵⁶⁷⁸⁹ⁱᵛˣ") or written
    return (
        _has_at_most(text, words=_TITLE_WORDS)
        and len(text) > 1
        and text[0].isupper()
        and text[-1] not in ".,:;!?\"”'’"
        and ". " not in text
        and ": " not in text
        and "? " not in text
    )


class _Headings:
    def __init__(self) -> None:
        self.open: list[_Open] = []
        self._before: dict[str, list[_Open]] = {}
        """What was open above the last unstyled heading of each style."""

    def enter(self, block: Block, style: str) -> list[Block]:
        """Opens a heading, closes those that it ends, and returns the ones above it."""
        rank = block.level if block.kind == "heading" and block.level else _UNSTYLED
        if rank < _UNSTYLED:
            self.open = [entry for entry in self.open if entry.rank < rank]
            self._before = {}
        else:
            if not style and block.text.isupper():
                style = "A"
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
        """Takes in the next block, and returns the lead-in and the items above it."""
        if block.label:
            above = self._above_item(block, style)
            self._before[style, block.level] = above
            self._open = [*above[-_DEEPEST:], _Open(block, style, block.level)]
        elif block.level:
            above = [entry for entry in self._open if entry.rank <= block.level]
        else:
            above = self._above_paragraph(block)
            self._open = [*above, _Open(block, style="", rank=0)]
        self._is_next = block.text.endswith(":")
        return [entry.block for entry in above]

    def _above_paragraph(self, block: Block) -> list[_Open]:
        """A paragraph belongs to a lead-in if it follows at once, or is a short item of a list without bullets."""
        if block.text.endswith(":"):
            return []
        is_plain_list = len(self._open) <= 2 and not any(entry.style for entry in self._open)
        if self._is_next:
            lead_in = self._open[-1:]
        elif is_plain_list and _has_at_most(block.text, words=_SHORT_WORDS):
            lead_in = self._open[:1]
        else:
            return []
        return [entry for entry in lead_in if entry.block.text.endswith(":")]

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


def _where(block: Block, table: TableHeads | None, count: int) -> str:
    """The block's ``where``. ``count`` is its number in the document."""
    place = block.place
    page = f"page {place.page}" if place.page else ""
    if place.part in ("footnote", "endnote"):
        return f"{place.part} {block.label}".strip()
    if place.part != "body":
        return f"{place.part}, {page}" if page and not place.is_margin else place.part
    if table:
        return f"Table {place.table}, row {_short(table.row_name(block))}"
    return ", ".join(filter(None, (_clause_name(block), page))) or f"paragraph {count}"


def _clause_name(block: Block) -> str:
    """Such as "4.2(b) Fees", from its own label and title and those above it. Empty if there are none."""
    number = title = ""
    for own in (*block.parents, block):
        if own.kind == "heading":
            if number and own.label.isalnum():
                separator = ", " if " " in number else "."
                number = f"{number}{separator}{own.label}"
            else:
                number = own.label
            title = _short(own.text)
        elif own.label not in ("", BULLET):
            is_whole = not number or "." in own.label or " " in own.label
            number = own.label if is_whole else f"{number}({number_of(own.label)})"
            if run_in := _RUN_IN_TITLE.match(own.text):
                title = run_in[1]
    if number.isalnum() and not title:
        return f"item {number}"
    return f"{number} {title}".strip()


def _short(text: str) -> str:
    text = " ".join(text[: 4 * _NAME_LENGTH].split())
    return text if len(text) <= _NAME_LENGTH else f"{text[:_NAME_LENGTH].rsplit(maxsplit=1)[0]} …"
