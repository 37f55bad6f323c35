"""One pair under many methods: side by side, from WMD to SynWMD one idea at a time, and as a parameter changes."""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from synwmd_core.figures.chart import Chart, ChartTable, colour, signed
from synwmd_core.figures.markup import Card
from synwmd_core.figures.pair.bars import flow_charts, flow_charts_against
from synwmd_core.figures.pair.sankey import sankey_chart
from synwmd_core.figures.pair.words import sides
from synwmd_core.pairs.explanation import Explanation
from synwmd_core.pairs.methods.registry import EMBEDDING_METHODS
from synwmd_core.pairs.scoring.comparison import Comparison
from synwmd_core.settings import PARAMETERS

RUNGS = {
    "wmd-cos": "WMD",
    "wmd-cos-idf": "+ IDF",
    "synwmd-swf": "+ syntax-aware flow",
    "synwmd": "+ syntax-aware distance",
}


class _Sweep(NamedTuple):
    """A parameter that is moved from 0 to ``top``, under the method that it acts on."""

    name: str
    method: str
    top: float
    meaning: str


_SWEEPS = (
    _Sweep("subtree_weight", method="synwmd", top=2.0, meaning="weight of subtrees"),
    _Sweep("kappa", method="hybrid", top=3.0, meaning="discount for moving"),
    _Sweep("iota", method="hybrid", top=1.0, meaning="share of meaning"),
)


def methods_chart(comparison: Comparison, name: str) -> Chart:
    """Every method's similarity on the comparison's embedding. A click reports the method and the embedding."""
    results = [comparison.under(method=method) for method in EMBEDDING_METHODS]
    titles = [EMBEDDING_METHODS[item.method].title for item in results]
    texts = [f"{item.similarity:.2f}" + ("" if item.rating is None else f" ({item.rating:.1f})") for item in results]
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": [item.similarity for item in results],
        "y": titles,
        "width": 0.68,
        "text": texts,
        "textposition": "outside",
        "textfont": {"size": 12},
        "constraintext": "none",
        "cliponaxis": False,
        "marker": {
            "color": [colour("accent" if EMBEDDING_METHODS[item.method].is_main else "link") for item in results]
        },
        "customdata": [f"{item.method} {item.settings.embedding}" for item in results],
        "hoverinfo": "none",
    }
    layout = {
        "height": 25 * len(results) + 34,
        "margin": {"l": 165, "r": 62, "t": 4, "b": 28},
        "hovermode": "y",
        "xaxis": {"range": [0, 1], "dtick": 0.5},
        "yaxis": {"autorange": "reversed", "ticklabelstandoff": 6},
    }
    rows = [
        (title, item.similarity, item.distance, item.rating, EMBEDDING_METHODS[item.method].summary)
        for title, item in zip(titles, results, strict=True)
    ]
    title = comparison.scorer.embedding.title
    is_rated = any(item.rated for item in results)
    return Chart(
        name,
        f"The similarity under each method, with {title}",
        {"data": [bars], "layout": layout},
        ChartTable(("Method", "Similarity", "Distance", "Rating", "Idea"), rows),
        title=title,
        note="In brackets: the rating, 0 to 5." if is_rated else "Not calibrated: no ratings.",
        half=True,
    )


def rerouted(before: Explanation, after: Explanation) -> float:
    """The share of all mass that travels between other words in the second plan."""
    assert before.match.transport and after.match.transport
    earlier = {(flow.a, flow.b): flow.mass for flow in before.match.transport.plan}
    kept = sum(min(flow.mass, earlier.get((flow.a, flow.b), 0)) for flow in after.match.transport.plan)
    return max(0.0, 1 - kept)


def _flow_change(before: Explanation, after: Explanation) -> str:
    changes = [
        (side.values.flow_of(word) - earlier.values.flow_of(word), side.text(word))
        for earlier, side in zip(sides(before), sides(after), strict=True)
        for word in side.values.words
    ]
    _, loser = min(changes)
    gain, winner = max(changes)
    return f"“{winner}” gains most flow and “{loser}” loses most." if gain > 1e-9 else "The flows stay the same."


def ladder(comparison: Comparison) -> tuple[list[Card], list[Chart]]:
    """From plain WMD to SynWMD, one idea a rung."""
    rungs = [comparison.under(method=method) for method in RUNGS]
    cards = [
        Card(
            RUNGS[rungs[0].method],
            f"{rungs[0].similarity:.3f}",
            "The start\nEvery word weighs the same, and stands alone.",
        )
    ]
    flows = [flow_charts(rungs[0], context=None)]
    for before, after in pairwise(rungs):
        note = f"{_flow_change(before, after)} {rerouted(before, after):.0%} of the mass takes another route."
        note = f"{signed(after.similarity - before.similarity, 3)}\n{note}"
        cards.append(Card(RUNGS[after.method], f"{after.similarity:.3f}", note))
        flows.append(flow_charts_against(after, "Rung before", (before.match.a.flows, before.match.b.flows)))
    charts = [
        replace(chart, tab=RUNGS[rung.method], name=f"{rung.method}-{chart.name}")
        for rung, bars in zip(rungs, flows, strict=True)
        for chart in (*bars, sankey_chart(rung))
    ]
    return cards, charts


def sweep_charts(comparison: Comparison) -> list[Chart]:
    return [_sweep_chart(comparison, sweep) for sweep in _SWEEPS]


def _sweep_chart(comparison: Comparison, sweep: _Sweep) -> Chart:
    name, method, top, meaning = sweep
    current = getattr(comparison.scorer.settings, name)
    symbol = PARAMETERS[name].symbol
    values = sorted({*np.linspace(0, max(top, current), 21).round(4).tolist(), current})
    scores = [comparison.under(method=method, **{name: value}).similarity for value in values]
    shared = {"type": "scatter", "hovertemplate": f"{symbol} = %{{x:.3g}}: %{{y:.3f}}<extra></extra>"}
    curve = {"mode": "lines", "x": values, "y": scores, "line": {"color": colour("accent"), "width": 3}}
    ring = {
        "mode": "markers",
        "x": [current],
        "y": [scores[values.index(current)]],
        "cliponaxis": False,
        "marker": {"size": 12, "color": colour("page"), "line": {"color": colour("ink"), "width": 2.5}},
    }
    data = [shared | curve, shared | ring]
    layout = {
        "height": 230,
        "margin": {"l": 40, "r": 16, "t": 10, "b": 46},
        "showlegend": False,
        "xaxis": {"title": {"text": f"{symbol}, {meaning}"}},
        "yaxis": {
            "range": [max(0, min(scores) - 0.1), min(1.01, max(scores) + 0.1)],
            "tickformat": ".2f",
            "ticklabelstandoff": 8,
        },
    }
    title = f"{EMBEDDING_METHODS[method].title} as {symbol} changes"
    table = ChartTable((symbol, "Similarity"), list(zip(values, scores, strict=True)))
    return Chart(f"sweep-{name}", title, {"data": data, "layout": layout}, table, title=title, half=True)
