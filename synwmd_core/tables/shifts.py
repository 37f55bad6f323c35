"""Finds the rows of a text file whose cells may have been shifted by a separator inside a sentence."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import mode

from synwmd_core.tables.cells import Row, excerpt, is_phrase, number
from synwmd_core.tables.delimited import Dialect

_SEPARATOR_NAMES = {"\t": "tab", ",": "comma", ";": "semicolon"}


@dataclass(frozen=True)
class Shape:
    """What the table's rows are usually like."""

    separator: str
    width: int
    named: int
    """The width without the nameless columns at the header's end."""
    usual: int
    """The commonest number of cells in a row."""
    numeric: tuple[int, ...]
    """The columns after the first that mostly hold numbers."""
    spaces_tell: bool
    """Whether a space after the separator is rare enough to mark it as part of a sentence."""

    @staticmethod
    def of(titles: Sequence[str], rows: Sequence[Row], dialect: Dialect) -> "Shape":
        width = len(titles) or dialect.width
        named = max((place for place, title in enumerate(titles, start=1) if title), default=width)
        usual = mode(len(row.cells) for row in rows) if rows else width
        numbers = Counter(place for row in rows for place, cell in enumerate(row.cells) if number(cell) is not None)
        numeric = tuple(place for place, count in numbers.items() if place and 2 * count >= len(rows))
        spaced = [row for row in rows if _split_sentence(row.cells)]
        spaces_tell = dialect.separator in ",;" and len(spaced) <= max(1, len(rows) / 2)
        return Shape(dialect.separator, width=width, named=named, usual=usual, numeric=numeric, spaces_tell=spaces_tell)

    def checked(self, row: Row) -> Row:
        """The row with a problem where a shift is certain, and with a warning where there is one sign of it."""
        cells = row.cells
        if len(cells) < self.named:
            row = row._replace(missing=self.named - len(cells))
        split = _split_sentence(cells) if self.spaces_tell or len(cells) > self.width else ""
        words = next((cells[place] for place in self.numeric if place < len(cells) and is_phrase(cells[place])), "")
        # An empty last cell can hide the shift, but the space after a comma in running text gives it away.
        too_wide = len(cells) > self.width and (
            any(map(str.strip, cells[self.named :])) or (len(cells) > self.usual and split)
        )
        if row.problem or not (too_wide or split or words):
            return row
        name = _SEPARATOR_NAMES.get(self.separator, self.separator)
        if too_wide:
            cause = f"has {len(cells)} cells where the table has {self.width}"
        elif words:
            cause = f"has {excerpt(words)} where a number belongs"
        else:
            cause = f"may be split at the {name} after {excerpt(split[-20:])}"
        message = f"Row {row.line} {cause}. Put quotes round any cell with a {name} in it."
        if too_wide or (split and words):
            return row._replace(problem=message)
        return row._replace(warning=message)


def _split_sentence(cells: Sequence[str]) -> str:
    """A cell that stops without ending a sentence, before one that starts with a space."""
    for before, after in pairwise(cells):
        if after[:1] == " " and before[-1:].isalnum() and after.strip() and number(after) is None:
            return before
    return ""
