"""Writes the tables of measured quality: as the results file, and into the manual's pages."""

import json
import re
from collections.abc import Mapping

from synwmd_core.datasets.evaluation.quality_tables import QUALITY_FORMAT, QualityTable, shown

_BLOCK = re.compile(r"(?<=<!-- table: )([\w-]+) -->\n.*?(?=<!-- end -->)", re.DOTALL)


def quality_to_json(tables: Mapping[str, QualityTable]) -> str:
    lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(x._asdict(), ensure_ascii=False)}" for key, x in tables.items())
    return f'{json.dumps(QUALITY_FORMAT.heading)[:-1]}, "tables": {{\n{lines}\n}}}}\n'


def with_tables(page: str, tables: Mapping[str, QualityTable]) -> str:
    """The Markdown page with each ``<!-- table: KEY -->`` block filled in."""

    def filled(found: re.Match[str]) -> str:
        table = tables[found[1]]
        lines = ["| " + " | ".join(map(shown, cells)) + " |" for cells in (table.columns, *table.rows)]
        lines.insert(1, "|---|" + "--:|" * (len(table.columns) - 1))
        return f"{found[1]} -->\n" + "\n".join([*lines, *(["", table.note] if table.note else []), ""])

    return _BLOCK.sub(filled, page)
