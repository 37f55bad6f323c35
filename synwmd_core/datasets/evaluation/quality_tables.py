"""Our measured quality, as the manual and the Benchmarks page show it. ``benchmarks.quality.measure`` writes it."""

from collections.abc import Sequence
from typing import NamedTuple

from synwmd_core.support.paths import asset
from synwmd_core.support.versioned import StoredFormat

QUALITY_FILE = asset("quality.json")
QUALITY_FORMAT = StoredFormat("synwmd-quality", 1, "table of results", "Run: python -m benchmarks.quality.measure")

Figure = str | int | float | None


class QualityTable(NamedTuple):
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Figure]]
    note: str = ""

    def figure(self, row: str, column: str) -> Figure:
        return next(cells for cells in self.rows if cells[0] == row)[self.columns.index(column)]


def read_quality() -> dict[str, QualityTable]:
    with QUALITY_FORMAT.reading(QUALITY_FILE.name):
        stored = QUALITY_FORMAT.decoded(QUALITY_FORMAT.bytes_at(QUALITY_FILE), QUALITY_FILE.name)
        return {key: QualityTable(**table) for key, table in stored["tables"].items()}


def shown(figure: Figure) -> str:
    return "–" if figure is None else f"{figure:,}" if isinstance(figure, int) else str(figure)
