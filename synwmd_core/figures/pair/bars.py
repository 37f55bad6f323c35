"""One bar a word, in reading order: flows, shares of the score, and effects of leaving a word out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from synwmd_core.figures.chart import Chart, ChartTable, colour, plot_text
from synwmd_core.figures.pair.words import MAX_WORDS_SHOWN, ShownSentence, cut_note, sides
from synwmd_core.pairs.explanation import Explanation
from synwmd_core.pairs.methods.base import Context
from synwmd_core.pairs.methods.registry import METHODS
from synwmd_core.pairs.methods.transport import word_flow

_ROW = 25


def word_bars(
    name: str, measure: str, both: Sequence[ShownSentence], values: Sequence[Mapping[int, float]], *, number_format: str
) -> list[Chart]:
    """A chart for each sentence, on one scale. ``values`` are by token."""
    numbers = [value for by_word in values for value in by_word.values()] or [0.0]
    low, high = min(0.0, *numbers), max(0.0, *numbers)
    # Room for the number at the end of the longest bar.
    room = 0.3 * (high - low or 1e-3)
    left_end = low - room if low < 0 else low
    span = [left_end, high + room]
    rows = min(both[0].limit, max(len(by_word) for by_word in values))
    return [
        _bars(name, measure, side, by_word, number_format=number_format, span=span, rows=rows)
        for side, by_word in zip(both, values, strict=True)
    ]


def _bars(
    name: str,
    measure: str,
    side: ShownSentence,
    values: Mapping[int, float],
    *,
    number_format: str,
    span: list[float],
    rows: int,
) -> Chart:
    words = [word for word in side.shown({**dict.fromkeys(side.values.words, 0.0), **values}) if word in values]
    places = list(range(len(words)))
    any_chosen = any(map(side.is_chosen, words))
    texts = [format(values[word], number_format).replace("-", "−") for word in words]
    bars = {
        "type": "bar",
        "orientation": "h",
        "name": measure,
        "showlegend": False,
        "x": [values[word] for word in words],
        "y": places,
        "width": 0.68,
        "text": texts,
        "textposition": "outside",
        "textfont": {"size": 12, "color": colour("muted")},
        "constraintext": "none",
        "cliponaxis": False,
        "customdata": [side.id_of(word) for word in words],
        "hovertext": [f"{plot_text(side.text(word), 60)}: {text}" for word, text in zip(words, texts, strict=True)],
        "hoverinfo": "text",
        "marker": {
            "color": colour(side.name),
            "opacity": [0.45 if any_chosen and not side.is_chosen(word) else 1 for word in words],
        },
    }
    layout = {
        "height": _ROW * max(rows, 2) + 12,
        "margin": {"l": 80, "r": 8, "t": 6, "b": 6},
        "hovermode": "y",
        "xaxis": {"range": span, "showticklabels": False, "showgrid": False},
        # Against positions, because bars with the same label would merge.
        "yaxis": {
            "range": [max(rows, 2) - 0.5, -0.5],
            "tickvals": places,
            "ticktext": [side.label(word) for word in words],
            "ticklabelstandoff": 6,
            "showgrid": False,
            "zeroline": False,
        },
    }
    return Chart(
        f"{name}-{side.name}",
        f"{measure} of each word in sentence {side.name.upper()}",
        {"data": [bars], "layout": layout, "rows": rows},
        ChartTable(("Word", measure), [(side.text(word), value) for word, value in values.items()]),
        title=side.title,
        side=side.name,
        note=cut_note(side),
        half=True,
    )


def _by_word(side: ShownSentence, numbers: Sequence[float]) -> dict[int, float]:
    return dict(zip(side.values.words, numbers, strict=True))


def flow_charts(
    explanation: Explanation, context: Context | None, chosen: str = "", limit: int = MAX_WORDS_SHOWN
) -> list[Chart]:
    """The method's word weights; given the context, with uniform and IDF flow to compare."""
    both = sides(explanation, chosen, limit)
    if context is None:
        measure = f"{METHODS[explanation.method].weighting} flow"
        own_flows = [_by_word(side, side.values.flows) for side in both]
        return word_bars("flow", measure, both, own_flows, number_format=".0%")
    flows = []
    for side in both:
        norms = [side.parse.tokens[word].norm for word in side.values.words]
        flows.append(word_flow("idf", norms, context.weights_for(side.parse)).tolist())
    return flow_charts_against(explanation, "IDF", flows, chosen)


def flow_charts_against(
    explanation: Explanation, name: str, others: Sequence[Sequence[float]], chosen: str = ""
) -> list[Chart]:
    """The method's word weights, with uniform flow and with ``others``, one for each sentence, to compare."""
    both = sides(explanation, chosen)
    largest = max(max(flows) for flows in (*others, *(side.values.flows for side in both)))
    plain_charts = flow_charts(explanation, context=None, chosen=chosen)
    return [
        _with_comparisons(chart, side, name=name, other=_by_word(side, flows), largest=largest)
        for chart, side, flows in zip(plain_charts, both, others, strict=True)
    ]


def _with_comparisons(chart: Chart, side: ShownSentence, name: str, other: dict[int, float], largest: float) -> Chart:
    words = side.shown()
    uniform = 1 / len(other)
    bars, layout = chart.content["data"][0], chart.content["layout"]
    hover = [
        f"{text}<br>{name}: {other[word]:.0%}<br>Uniform: {uniform:.0%}"
        for word, text in zip(words, bars["hovertext"], strict=True)
    ]
    points: dict[str, Any] = {"type": "scatter", "hoverinfo": "skip"}
    diamonds = points | {
        "name": name,
        "mode": "markers",
        "x": [other[word] for word in words],
        "y": bars["y"],
        "marker": {
            "symbol": "diamond",
            "size": 9,
            "color": colour("page"),
            "line": {"color": colour("ink"), "width": 1.5},
        },
    }
    uniform_line = points | {
        "name": "Uniform",
        "mode": "lines",
        "x": [uniform, uniform],
        "y": [-0.5, len(words) - 0.5],
        "line": {"dash": "dot", "color": colour("ink"), "width": 1.5},
    }
    # In a column of their own, where the markers cannot cover them.
    numbers = points | {
        "mode": "text",
        "showlegend": False,
        "x": [1.13 * largest] * len(words),
        "y": bars["y"],
        "text": bars["text"],
        "textfont": bars["textfont"],
    }
    data = [bars | {"textposition": "none", "hovertext": hover}, diamonds, uniform_line, numbers]
    legend = {"orientation": "h", "x": 1, "xanchor": "right", "y": 1, "yanchor": "bottom", "font": {"size": 12}}
    layout = layout | {
        "height": layout["height"] + 24,
        "margin": layout["margin"] | {"t": 30},
        "xaxis": layout["xaxis"] | {"range": [0, 1.22 * largest]},
        "legend": legend,
    }
    rows = [(*row, flow, uniform) for row, flow in zip(chart.table.rows, other.values(), strict=True)]
    table = ChartTable((*chart.table.columns, name, "Uniform"), rows)
    return replace(chart, content={**chart.content, "data": data, "layout": layout}, table=table)


def total_of_shares(explanation: Explanation) -> str:
    """What the words' shares add up to."""
    match = explanation.match
    if match.charges is not None:
        return "charges"
    if match.transport:
        return "distance"
    if match.gap:
        return "gap"
    return "similarity before its discount" if match.discount else "similarity"


def share_charts(explanation: Explanation, chosen: str = "") -> list[Chart]:
    """Each word's part of the total. The bars of both sentences together add up to it."""
    both = sides(explanation, chosen)
    total = total_of_shares(explanation)
    values = [_by_word(side, side.values.shares) for side in both]
    charts = word_bars(f"shares-{explanation.method}", f"Share of the {total}", both, values, number_format=".3f")
    tab = f"{METHODS[explanation.method].title}: shares of the {total}"
    return [
        replace(chart, tab=tab, title=f"{side.title}: {sum(side.values.shares):.3f} in all")
        for chart, side in zip(charts, both, strict=True)
    ]
