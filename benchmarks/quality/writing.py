"""Writes measured figures to ``assets/quality.json``, and the tables into the README and the manual."""

import json
import re
from collections.abc import Mapping
from pathlib import Path

from synwmd_core.datasets.evaluation.quality_tables import (
    QUALITY_FILE,
    QUALITY_FORMAT,
    Figure,
    QualityTable,
    Rows,
    read_figures,
    read_quality,
)

_BLOCK = re.compile(r"<!-- table: ([\w-]+) -->\n.*?<!-- end -->", re.DOTALL)


def percent(share: float) -> float:
    """A share or a correlation as the tables give it: × 100, with one decimal."""
    return round(100 * float(share), 1)


def save_figures(measured: Mapping[str, Rows]) -> None:
    """Replaces these tables' figures and keeps the others. Each table has a line, so that a diff shows which moved."""
    figures = read_figures() | dict(measured)
    heading = json.dumps(QUALITY_FORMAT.heading).removesuffix("}")
    lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(rows)}" for key, rows in figures.items())
    QUALITY_FILE.write_text(heading + ', "figures": {\n' + lines + "\n}}\n", encoding="utf-8")


def _cell(figure: Figure) -> str:
    if figure is None:
        return "–"
    if isinstance(figure, int):
        return f"{figure:,}"
    return str(figure)


def _markdown(table: QualityTable) -> str:
    header, *body = ("| " + " | ".join(map(_cell, cells)) + " |" for cells in (table.columns, *table.rows))
    rule = "|---|" + "--:|" * (len(table.columns) - 1)
    paragraphs = [table.guide, "\n".join([header, rule, *body])]
    if table.note:
        paragraphs.append(table.note)
    return "\n\n".join(paragraphs)


def with_tables(page: str, tables: Mapping[str, QualityTable]) -> str:
    """The Markdown page with each ``<!-- table: KEY -->`` block filled in."""

    def filled(found: re.Match[str]) -> str:
        key = found[1]
        return f"<!-- table: {key} -->\n\n{_markdown(tables[key])}\n\n<!-- end -->"

    return _BLOCK.sub(filled, page)


def fill_page(page: Path) -> None:
    page.write_text(with_tables(page.read_text(encoding="utf-8"), read_quality()), encoding="utf-8")
