"""Our measured quality for a page. The manual names things as programs do; a page names them in words."""

import re

from synwmd_core.datasets.evaluation.paper_tables import EMBEDDING_TITLES
from synwmd_core.datasets.evaluation.quality_tables import QualityTable
from synwmd_core.figures.chart import ChartTable
from synwmd_core.pairs.explanation import RELATIONS

_IN_WORDS = {
    **EMBEDDING_TITLES,
    **{name: f"“{title}”" for name, title in RELATIONS.items()},
    "same": "“the same”",
    "difference": "each word's difference",
    "support": "the share that is backed",
    "grounded": "the chance that all is backed",
    "fast": "the fast model",
    "minor": "lightly reworded",
    "…_removed": "shortened",
}


def in_words(text: str) -> str:
    """Replaces each name in backticks."""
    plain = re.sub(r"`([^`]*)`", lambda name: _IN_WORDS.get(name[1], re.sub("[-_]+", " ", name[1]).strip()), text)
    return plain[:1].upper() + plain[1:] if text.startswith("`") and not plain.startswith("spaCy") else plain


def quality_table(table: QualityTable) -> tuple[ChartTable, int]:
    """With the number of decimals that its figures have."""
    rows = [[in_words(cell) if isinstance(cell, str) else cell for cell in row] for row in table.rows]
    digits = 2 if any(isinstance(cell, float) and cell != round(cell, 1) for row in rows for cell in row) else 1
    return ChartTable(list(map(in_words, table.columns)), rows), digits
