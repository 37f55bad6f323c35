"""Charts of a whole dataset. A click on a point reports ``CHART:PLACE``, and one on a word ``word:TEXT``."""

import html
import math
import random
import textwrap
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from synwmd_core.datasets.scored.dataset import Scored, ScoredDataset, WordTotal, similarities
from synwmd_core.figures.chart import Chart, ChartTable, colour, plot_text, shortened
from synwmd_core.support.wording import counted

MAX_POINTS = 2_000
_BINS = 20
_WORDS = 15
_HEIGHT = 340
_LEGEND = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "font": {"size": 12}}


def _axis(title: str, **more: object) -> dict[str, object]:
    return {"title": {"text": title, "font": {"size": 13}, "standoff": 8}, "zeroline": False, **more}


def _layout(x: dict[str, object], y: dict[str, object]) -> dict[str, Any]:
    margin = {"l": 52, "r": 12, "t": 30, "b": 48}
    return {"height": _HEIGHT, "margin": margin, "xaxis": x, "yaxis": y, "legend": _LEGEND, "hovermode": "closest"}


def distribution(dataset: ScoredDataset) -> Chart:
    """With binary labels, one series for each, so that their overlap shows."""
    groups = {"Pairs": dataset.scored}
    if dataset.evaluation and dataset.evaluation.decisions:
        groups = {
            "Gold: yes": [row for row in dataset.rated if row.pair.gold == 1],
            "Gold: no": [row for row in dataset.rated if row.pair.gold != 1],
            "No gold": [row for row in dataset.scored if row.pair.gold is None],
        }
    # A cosine can be negative, and a cross-encoder can have a scale of its own.
    values = similarities(dataset.scored)
    lowest, highest = math.floor(values.min(initial=0)), math.ceil(values.max(initial=1))
    edges = np.linspace(lowest, highest, _BINS + 1)
    spans = [f"{low:.2f} to {high:.2f}" for low, high in pairwise(edges)]
    counts = {name: np.histogram(similarities(rows), edges)[0].tolist() for name, rows in groups.items() if rows}
    looks = (("accent", ""), ("line", "/"), ("grid", "."))
    bars = [
        {
            "type": "bar",
            "name": name,
            "x": ((edges[:-1] + edges[1:]) / 2).tolist(),
            "y": heights,
            "hovertext": [f"{span}: {height:,}" for span, height in zip(spans, heights, strict=True)],
            "hoverinfo": "text",
            "marker": {"color": colour(fill), "pattern": {"shape": shape, "fillmode": "overlay"}},
        }
        for (name, heights), (fill, shape) in zip(counts.items(), looks, strict=False)
    ]
    tallest = max(sum(stack) for stack in zip(*counts.values(), strict=True))
    # Plotly would otherwise put ticks at half a pair.
    tick_step = 1 if tallest < 8 else None
    layout = _layout(
        _axis(f"{dataset.scorer.entry.title} similarity", range=[lowest, highest]), _axis("Pairs", dtick=tick_step)
    )
    return Chart(
        "distribution",
        "The number of pairs at each similarity",
        {"data": bars, "layout": layout | {"barmode": "stack", "bargap": 0.08, "height": 260}},
        ChartTable(("Similarity", *counts), list(zip(spans, *counts.values(), strict=True))),
    )


def against_gold(dataset: ScoredDataset, marked: Sequence[Scored]) -> Chart:
    rows, note = _shown(dataset.rated, marked)
    gold = [row.pair.gold or 0.0 for row in rows]
    decisions = dataset.evaluation.decisions if dataset.evaluation else None
    axis, places = _axis("Gold rating"), gold
    if decisions:
        places = [_scattered_label(row) for row in rows]
        axis = _axis("Gold label", tickvals=[0, 1], ticktext=["No", "Yes"], range=[-0.5, 1.5], showgrid=False)
    content = _scatter("gold", dataset, rows, xs=places, axis=axis, marked=marked)
    if decisions:
        line = {"type": "scatter", "mode": "lines", "name": "Threshold", "hoverinfo": "skip", "x": [-0.5, 1.5]}
        style = {"dash": "dot", "color": colour("ink"), "width": 1.5}
        content["data"].append(line | {"y": [decisions.threshold] * 2, "line": style})
    return Chart(
        "gold", "Each pair's similarity against its gold value", content, _table(rows, "Gold", gold), note=note
    )


def _scattered_label(row: Scored) -> float:
    """Near 0 for no and 1 for yes. Without the scatter, all points would lie on two lines."""
    centre = 1 if row.pair.gold == 1 else 0
    return centre + random.Random(row.place).uniform(-0.3, 0.3)


def against_rival(dataset: ScoredDataset, marked: Sequence[Scored]) -> Chart:
    rows, note = _shown([row for row in dataset.scored if row.rival is not None], marked)
    values = [row.rival or 0.0 for row in rows]
    title = dataset.title_of(dataset.rival)
    content = _scatter("methods", dataset, rows, xs=values, axis=_axis(f"{title} similarity"), marked=marked)
    return Chart(
        "methods", "Each pair's similarity under both methods", content, _table(rows, title, values), note=note
    )


def _shown(rows: Sequence[Scored], marked: Sequence[Scored]) -> tuple[Sequence[Scored], str]:
    if len(rows) <= MAX_POINTS:
        return rows, ""
    chosen = {row.place: row for row in (*random.Random(0).sample(rows, MAX_POINTS), *marked)}
    note = f"A random {MAX_POINTS:,} of {len(rows):,} pairs, and those listed below."
    return [chosen[place] for place in sorted(chosen)], note


def _table(rows: Sequence[Scored], title: str, values: Sequence[float]) -> ChartTable:
    cells = [(row.pair.line, row.score.similarity, value) for row, value in zip(rows, values, strict=True)]
    return ChartTable(("Row", "Similarity", title), cells)


def _hover(row: Scored) -> str:
    lines = [f"Row {row.pair.line}: {row.score.similarity:.3f}"]
    for side, text in (("A", row.pair.a), ("B", row.pair.b)):
        lines += textwrap.wrap(f"{side}: {shortened(text, 110)}", 40)
    return "<br>".join(html.escape(line, quote=False) for line in lines)


def _scatter(
    name: str,
    dataset: ScoredDataset,
    rows: Sequence[Scored],
    xs: Sequence[float],
    axis: dict[str, object],
    marked: Sequence[Scored],
) -> dict[str, Any]:
    listed = {row.place for row in marked}
    crowded = len(rows) > 300
    markers = {
        False: {"color": colour("accent"), "size": 6 if crowded else 9, "opacity": 0.4 if crowded else 0.7},
        True: {"color": colour("alert"), "size": 11, "symbol": "diamond"},
    }
    data = []
    for is_listed, marker in markers.items():
        points = [(x, row) for x, row in zip(xs, rows, strict=True) if (row.place in listed) == is_listed]
        data.append(
            {
                "type": "scatter",
                "mode": "markers",
                "name": "Listed below" if is_listed else "A pair",
                "x": [x for x, _ in points],
                "y": [row.score.similarity for _, row in points],
                "customdata": [f"{name}:{row.place}" for _, row in points],
                "hovertext": [_hover(row) for _, row in points],
                "hoverinfo": "text",
                "marker": marker,
            }
        )
    return {"data": data, "layout": _layout(axis, _axis(f"{dataset.scorer.entry.title} similarity"))}


def heaviest_words(dataset: ScoredDataset) -> list[Chart]:
    """Words such as "the" lead by their sheer number, so the first tab leaves them out."""
    tabs = {"Without stop words": [word for word in dataset.words if not word.is_stop], "All words": dataset.words}
    return [_word_bars(tab, words) for tab, words in tabs.items() if words]


def _word_bars(tab: str, totals: Sequence[WordTotal]) -> Chart:
    words = totals[:_WORDS]
    places = list(range(len(words)))
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": [word.distance for word in words],
        "y": places,
        "width": 0.68,
        "text": [f"{word.distance:.2f} in {counted(word.uses, 'use')}" for word in words],
        "textposition": "outside",
        "textfont": {"size": 12, "color": colour("muted")},
        "cliponaxis": False,
        "customdata": [f"word:{word.word}" for word in words],
        "hoverinfo": "none",
        "marker": {"color": colour("accent")},
    }
    labels = {"tickvals": places, "ticktext": [plot_text(word.word) for word in words], "ticklabelstandoff": 6}
    layout = {
        "height": 25 * len(words) + 20,
        "margin": {"l": 80, "r": 125, "t": 6, "b": 6},
        "xaxis": {"visible": False},
        "yaxis": labels | {"range": [len(words) - 0.5, -0.5], "showgrid": False, "zeroline": False},
    }
    rows = [(word.word, word.distance, word.uses, word.distance / word.uses) for word in totals]
    return Chart(
        f"words-{tab.split()[0].lower()}",
        "The words that add most distance over all pairs",
        {"data": [bars], "layout": layout},
        ChartTable(("Word", "Distance added", "Uses", "For each use"), rows),
        tab=tab,
    )
