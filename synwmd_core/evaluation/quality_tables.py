"""Our measured quality, as the manual and the Benchmarks page show it. ``benchmarks.quality.measure`` writes it."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from synwmd_core.support.paths import asset
from synwmd_core.support.versioned import StoredFormat

QUALITY_FILE = asset("quality.json")
_FILE = StoredFormat("synwmd-quality", 1, "table of results", "Run: python -m benchmarks.quality.measure")
_BLOCK = re.compile(r"(?<=<!-- table: )([\w-]+) -->\n.*?(?=<!-- end -->)", re.DOTALL)

Figure = str | int | float | None


class QualityTable(NamedTuple):
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Figure]]
    note: str = ""

    def figure(self, row: str, column: str) -> Figure:
        return next(cells for cells in self.rows if cells[0] == row)[self.columns.index(column)]


def read_quality() -> dict[str, QualityTable]:
    with _FILE.reading(QUALITY_FILE.name):
        stored = _FILE.decoded(_FILE.bytes_at(QUALITY_FILE), QUALITY_FILE.name)
        return {key: QualityTable(**table) for key, table in stored["tables"].items()}


def quality_to_json(tables: Mapping[str, QualityTable]) -> str:
    lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(x._asdict(), ensure_ascii=False)}" for key, x in tables.items())
    return f'{json.dumps(_FILE.heading)[:-1]}, "tables": {{\n{lines}\n}}}}\n'


def shown(figure: Figure) -> str:
    return "–" if figure is None else f"{figure:,}" if isinstance(figure, int) else str(figure)


def with_tables(page: str, tables: Mapping[str, QualityTable]) -> str:
    """The Markdown page with each ``<!-- table: KEY -->`` block filled in."""

    def filled(found: re.Match[str]) -> str:
        table = tables[found[1]]
        lines = ["| " + " | ".join(map(shown, cells)) + " |" for cells in (table.columns, *table.rows)]
        lines.insert(1, "|---|" + "--:|" * (len(table.columns) - 1))
        return f"{found[1]} -->\n" + "\n".join([*lines, *(["", table.note] if table.note else []), ""])

    return _BLOCK.sub(filled, page)
