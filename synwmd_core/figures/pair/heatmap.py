"""The cost of moving each word to each other word, with the plan marked on it."""

from dataclasses import replace
from typing import Any

import numpy as np

from synwmd_core.figures.chart import (
    COST_SCALE,
    Chart,
    ChartTable,
    colour,
    cost_colour,
    plot_text,
    shortened,
    text_width,
)
from synwmd_core.figures.pair.words import ShownSentence, cut_note, sides
from synwmd_core.pairs.explanation import Explanation
from synwmd_core.pairs.methods.registry import METHODS
from synwmd_core.support.arrays import Floats


def unrelated_cost(explanation: Explanation) -> float:
    """What two words with nothing in common cost: the top of the colour scale, whatever the pair."""
    entry = METHODS[explanation.method]
    if not entry.has_subtrees:
        return entry.unrelated_cost
    # Subtrees are averages, so even unrelated ones are seldom more than half the way apart.
    return entry.unrelated_cost + (explanation.settings.subtree_weight or 0.0) / 2


def cost_bar(top: float) -> dict[str, Any]:
    """The legend of the cost scale."""
    return {
        "orientation": "h",
        "thickness": 9,
        "len": 180,
        "lenmode": "pixels",
        "y": 0,
        "yanchor": "top",
        "outlinewidth": 0,
        "tickvals": [0, top],
        "ticktext": ["cost 0: same", f"{top:.3g}+: unrelated"],
        "tickangle": 0,
        "tickfont": {"size": 12, "color": colour("muted")},
    }


def cost_charts(explanation: Explanation, chosen: str = "") -> list[Chart]:
    """The whole cost and, where subtrees count, its two parts."""
    transport = explanation.match.transport
    assert transport is not None
    top = unrelated_cost(explanation)
    whole = _heat_map(explanation, chosen, transport.cost, top)
    if not transport.subtree_cost.any():
        return [whole]
    word_part = _heat_map(explanation, chosen, transport.word_cost, top=1)
    subtree_part = _heat_map(explanation, chosen, transport.subtree_cost, top=explanation.settings.subtree_weight or 1)
    return [
        replace(whole, tab="Whole cost"),
        replace(word_part, tab="Word part", name="cost-words"),
        replace(subtree_part, tab="Subtree part", name="cost-subtrees"),
    ]


def _heat_map(explanation: Explanation, chosen: str, cost: Floats, top: float) -> Chart:
    transport = explanation.match.transport
    assert transport is not None
    a, b = sides(explanation, chosen)
    rows, columns = a.shown(), b.shown()
    cells = np.ix_([a.values.words.index(word) for word in rows], [b.values.words.index(word) for word in columns])
    values = cost[cells].round(4).tolist()
    word_part = transport.word_cost[cells].round(4).tolist()
    subtree_part = transport.subtree_cost[cells].round(4).tolist()
    mass = {(flow.a, flow.b): flow.mass for flow in transport.plan}
    names_b = [plot_text(b.text(word)) for word in columns]
    hover = []
    for row, word_a in enumerate(rows):
        name_a = plot_text(a.text(word_a))
        texts = []
        for column, word_b in enumerate(columns):
            facts = _cell_facts(word_part[row][column], subtree_part[row][column], mass.get((word_a, word_b)))
            texts.append(f"{name_a} → {names_b[column]}<br>{facts}")
        hover.append(texts)
    size = _cell_size(rows, columns)
    heat = {
        "type": "heatmap",
        "z": values,
        "zmin": 0,
        "zmax": top,
        "xgap": 1.5,
        "ygap": 1.5,
        "colorscale": COST_SCALE,
        "colorbar": cost_bar(top),
        "hovertext": hover,
        "hoverinfo": "text",
        "customdata": [[a.id_of(word)] * len(columns) for word in rows],
    }
    marked = [
        (rows.index(flow.a), columns.index(flow.b), flow.mass)
        for flow in transport.plan
        if flow.a in rows and flow.b in columns
    ]
    # A dot's area shows its mass.
    largest_mass = max(mass.values(), default=1.0)
    diameters = [max(3, 0.62 * size * (amount / largest_mass) ** 0.5) for _, _, amount in marked]
    dots = {
        "type": "scatter",
        "mode": "markers",
        "hoverinfo": "skip",
        "cliponaxis": False,
        "x": [column for _, column, _ in marked],
        "y": [row for row, _, _ in marked],
        "marker": {
            "size": diameters,
            "color": colour("page"),
            "opacity": 1,
            "line": {"color": colour("ink"), "width": 1.3},
        },
    }
    frame, width = _frame(a, b, rows, columns)
    return Chart(
        "cost",
        "Heat map of the cost between each word of A and each word of B",
        {"data": [heat, dots], **frame},
        ChartTable(
            ("A \\ B", *map(b.text, columns)), [(a.text(word), *row) for word, row in zip(rows, values, strict=True)]
        ),
        note=cut_note(a, b),
        max_width=width,
    )


def _cell_facts(word_cost: float, subtree_cost: float, mass: float | None) -> str:
    facts = f"cost {word_cost + subtree_cost:.3f}"
    if subtree_cost:
        facts += f" = word {word_cost:.3f} + subtrees {subtree_cost:.3f}"
    if mass is not None:
        facts += f"<br>carries {mass:.1%} of the meaning"
    return facts


def terms_chart(explanation: Explanation, chosen: str = "") -> Chart:
    """What each two words add to the model's own cosine."""
    a, b = sides(explanation, chosen)
    rows = a.shown(dict(zip(a.values.words, a.values.shares, strict=True)))
    columns = b.shown(dict(zip(b.values.words, b.values.shares, strict=True)))
    values = np.array(explanation.match.terms)[np.ix_(rows, columns)].round(5)
    top = float(values.max())
    heat = {
        "type": "heatmap",
        "z": values.tolist(),
        "zmin": 0,
        "zmax": max(top, 1e-5),
        "xgap": 1.5,
        "ygap": 1.5,
        "colorscale": [[level, cost_colour(1 - level)] for level in (0, 0.5, 1)],
        "colorbar": cost_bar(top) | {"ticktext": ["adds 0 or less", f"adds {top:.2g}"]},
        "hovertext": [
            [
                f"{plot_text(a.text(word_a))} × {plot_text(b.text(word_b))}<br>adds {term:.4f}"
                for word_b, term in zip(columns, row, strict=True)
            ]
            for word_a, row in zip(rows, values.tolist(), strict=True)
        ],
        "hoverinfo": "text",
        "customdata": [[a.id_of(word)] * len(columns) for word in rows],
    }
    frame, width = _frame(a, b, rows, columns)
    table = [(a.text(word), *row) for word, row in zip(rows, values.tolist(), strict=True)]
    return Chart(
        "terms",
        "Heat map of what each word of A and each word of B add to the score together",
        {"data": [heat], **frame},
        ChartTable(("A \\ B", *map(b.text, columns)), table),
        note=cut_note(a, b) or _total_of_terms(explanation),
        max_width=width,
    )


def _total_of_terms(explanation: Explanation) -> str:
    if discount := explanation.match.discount:
        return f"All cells add up to {discount.before:.3f}. {discount.message}"
    return f"All cells add up to the score, {explanation.similarity:.3f}."


def _cell_size(rows: list[int], columns: list[int]) -> int:
    return min(46, max(17, 420 // max(len(rows), len(columns))))


def _frame(a: ShownSentence, b: ShownSentence, rows: list[int], columns: list[int]) -> tuple[dict[str, Any], int]:
    """What a heat map's content has besides its data, and the map's greatest width."""
    size = _cell_size(rows, columns)
    left = _room_for_labels(a, rows)
    rise = _room_for_labels(b, columns)
    layout = {
        "height": size * len(rows) + rise + 52,
        "margin": {"l": left, "r": 20, "t": rise, "b": 52},
        "showlegend": False,
        "xaxis": _axis(b, columns, [-0.5, len(columns) - 0.5])
        | {"side": "top", "tickangle": -75 if size > 24 else -90},
        "yaxis": _axis(a, rows, [len(rows) - 0.5, -0.5]),
        "shapes": [
            *_outline(a, rows, across="y", along="x", length=len(columns)),
            *_outline(b, columns, across="x", along="y", length=len(rows)),
        ],
    }
    wrapping = {"count": len(columns), "narrowest": 15}
    ids = {"y": list(map(a.id_of, rows)), "x": list(map(b.id_of, columns))}
    width = max(320, int(1.3 * size * len(columns)) + left + 44)
    return {"layout": layout, "columns": wrapping, "words": ids}, width


def _room_for_labels(side: ShownSentence, words: list[int]) -> int:
    return int(max(text_width(shortened(side.text(word)), size=14) for word in words)) + 20


def _axis(side: ShownSentence, words: list[int], span: list[float]) -> dict[str, Any]:
    return {
        "range": span,
        "tickvals": list(range(len(words))),
        "ticktext": [side.label(word) for word in words],
        "tickfont": {"color": colour(side.name), "size": 14},
        "ticklabelstandoff": 4,
        "showgrid": False,
        "zeroline": False,
    }


def _outline(side: ShownSentence, words: list[int], across: str, along: str, length: int) -> list[dict[str, Any]]:
    """A frame around the chosen word's row or column, if this side has that word."""
    frame = {"type": "rect", f"{along}0": -0.5, f"{along}1": length - 0.5, "line": {"color": colour("ink"), "width": 2}}
    return [
        frame | {f"{across}0": place - 0.5, f"{across}1": place + 0.5}
        for place, word in enumerate(words)
        if side.is_chosen(word)
    ]
