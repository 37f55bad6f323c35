"""The tables of measured quality, prepared for the Benchmarks page."""

import re

from synwmd_core.datasets.evaluation.paper_tables import EMBEDDING_TITLES
from synwmd_core.datasets.evaluation.quality_tables import QualityTable
from synwmd_core.figures.chart import ChartTable
from synwmd_core.pairs.explanation import RELATIONS

_TITLES = EMBEDDING_TITLES | {name: f"“{title}”" for name, title in RELATIONS.items()}


def in_words(text: str) -> str:
    """Replaces each name in backticks, such as ``a_says_more``, with the words that the app uses for it."""

    def title_of(found: re.Match[str]) -> str:
        name = found[1]
        return _TITLES.get(name, name.replace("_", " "))

    return re.sub(r"`([^`]*)`", title_of, text)


def quality_table(table: QualityTable) -> tuple[ChartTable, int]:
    """The table for a page, and the number of decimals that its figures need."""
    rows = [[in_words(str(label)), *figures] for label, *figures in table.rows]
    decimals = [cell for row in rows for cell in row if isinstance(cell, float)]
    digits = 1 if all(figure == round(figure, 1) for figure in decimals) else 2
    return ChartTable([in_words(column) for column in table.columns], rows), digits


def note_text(table: QualityTable) -> str:
    """The table's note as plain text, with one line for each item of a list."""
    return "\n".join(in_words(line.removeprefix("- ")) for line in table.note.splitlines())
