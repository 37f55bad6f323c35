"""The tables of measured quality that the README, the manual and the Benchmarks page show.

Their words are in ``assets/quality.toml``. Their figures are in ``assets/quality.json``, which
``benchmarks.quality.measure`` writes.
"""

import tomllib
from collections.abc import Sequence
from typing import NamedTuple

from synwmd_core.datasets.evaluation.paper_tables import comparisons
from synwmd_core.support.paths import asset
from synwmd_core.support.versioned import StoredFormat

QUALITY_FILE = asset("quality.json")
QUALITY_FORMAT = StoredFormat("synwmd-quality", 2, "table of results", "Run: python -m benchmarks.quality.measure")

Figure = str | int | float | None
Rows = dict[str, list[Figure]]
"""The figures of one table, by the key of each row."""


class QualityTable(NamedTuple):
    title: str
    guide: str
    """What was measured and how to read it. It stands above the table."""
    columns: Sequence[str]
    rows: Sequence[Sequence[Figure]]
    """Each starts with its label."""
    note: str
    """What stands below the table: a paragraph, or lines that start with "- "."""


def read_figures() -> dict[str, Rows]:
    """The figures in ``quality.json``, by the key of each table."""
    with QUALITY_FORMAT.reading(QUALITY_FILE.name):
        stored = QUALITY_FORMAT.decoded(QUALITY_FORMAT.bytes_at(QUALITY_FILE), QUALITY_FILE.name)
        return dict(stored["figures"])


def _six_sets(labels: Sequence[str]) -> Rows:
    """These figures are part of the paper's Table 1 too, so both tables take them from the same runs."""
    table = next(table for table in comparisons() if table.key == "synwmd-table-1")
    return {label: [round(table.find("minilm", label)["Mean"], table.digits)] for label in labels}


def read_quality() -> dict[str, QualityTable]:
    """Every table by its key, with its words and its figures."""
    wordings = tomllib.loads(asset("quality.toml").read_text(encoding="utf-8"))
    figures = read_figures()
    figures["six-sets"] = _six_sets(wordings["six-sets"]["rows"])
    tables = {}
    for key, wording in wordings.items():
        tables[key] = QualityTable(
            title=wording["title"],
            guide=wording["guide"],
            columns=wording["columns"],
            rows=[[label, *figures[key][row]] for row, label in wording["rows"].items()],
            note=wording.get("note", ""),
        )
    return tables
