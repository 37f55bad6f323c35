"""Writes measured figures to ``assets/quality.json``, and the tables into the README and the manual."""

import json
import math
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike
from scipy.stats import binomtest

from synwmd_core.datasets.evaluation.quality_tables import (
    QUALITY_FILE,
    QUALITY_FORMAT,
    Figure,
    QualityTable,
    Rows,
    read_figures,
    read_quality,
)
from synwmd_core.support.arrays import Floats

_RESAMPLES = 1000
_BLOCK = re.compile(r"<!-- table: ([\w-]+) -->\n.*?<!-- end -->", re.DOTALL)


def percent(share: float) -> float:
    """A share or a correlation as the tables give it: × 100, with one decimal."""
    return round(100 * float(share), 1)


def with_bootstrap_interval(measure: Callable[[Floats, Floats], float], labels: ArrayLike, values: ArrayLike) -> str:
    """The measure × 100, with its 95% interval."""
    truth, found = np.asarray(labels), np.asarray(values)
    draws = np.random.default_rng(0).integers(len(truth), size=(_RESAMPLES, len(truth)))
    low, high = np.percentile([measure(truth[rows], found[rows]) for rows in draws], [2.5, 97.5])
    return _with_interval(measure(truth, found), low, high)


def share_with_interval(outcomes: Sequence[bool]) -> str:
    """The percentage that is true, with Wilson's 95% interval."""
    low, high = binomtest(sum(outcomes), len(outcomes)).proportion_ci(method="wilson")
    return _with_interval(sum(outcomes) / len(outcomes), low, high)


def _with_interval(figure: float, low: float, high: float) -> str:
    """The ends are rounded outwards, so that the interval holds its figure."""
    return f"{percent(figure)} ({math.floor(percent(low))} to {math.ceil(percent(high))})"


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
    cells_by_column = list(zip(*table.rows, strict=True))[1:]
    holds_sentences = [any(str(cell).endswith(".") for cell in cells) for cells in cells_by_column]
    rule = "|---|" + "".join("---|" if is_text else "--:|" for is_text in holds_sentences)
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
