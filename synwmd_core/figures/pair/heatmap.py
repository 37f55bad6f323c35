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
    # Subtrees are averages, so even unrelated ones are seldom more than half the way apart.
    return entry.unrelated_cost + (explanation.settings.subtree_weight or 0.0) / 2 * entry.has_subtrees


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
    word_part = _heat_map(explanation, chosen, transport.word_cost, 1)
    subtree_part = _heat_map(explanation, chosen, transport.subtree_cost, explanation.settings.subtree_weight or 1)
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
    values, word_part, subtree_part = (
        m[cells].round(4).tolist() for m in (cost, transport.word_cost, transport.subtree_cost)
    )
    mass = {(flow.a, flow.b): flow.mass for flow in transport.plan}
    names_b = [plot_text(b.text(word)) for word in columns]
    hover = [
        [
            f"{plot_text(a.text(i))} → {name}<br>cost {word + subtree:.3f}"
            + (f" = word {word:.3f} + subtrees {subtree:.3f}" if subtree else "")
            + (f"<br>carries {mass[i, j]:.1%} of the meaning" if (i, j) in mass else "")
            for j, name, word, subtree in zip(columns, names_b, word_part[row], subtree_part[row], strict=True)
        ]
        for row, i in enumerate(rows)
    ]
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
        (rows.index(i), columns.index(j), amount) for (i, j), amount in mass.items() if i in rows and j in columns
    ]
    dots = {
        "type": "scatter",
        "mode": "markers",
        "hoverinfo": "skip",
        "cliponaxis": False,
        "x": [column for _, column, _ in marked],
        "y": [row for row, _, _ in marked],
        "marker": {
            "size": [max(3, 0.62 * size * (amount / max(mass.values())) ** 0.5) for _, _, amount in marked],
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


def terms_chart(explanation: Explanation, chosen: str = "") -> Chart:
    """What each two words add to the model's own cosine."""
    a, b = sides(explanation, chosen)
    rows, columns = (side.shown(dict(zip(side.values.words, side.values.shares, strict=True))) for side in (a, b))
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
                f"{plot_text(a.text(i))} × {plot_text(b.text(j))}<br>adds {x:.4f}"
                for j, x in zip(columns, row, strict=True)
            ]
            for i, row in zip(rows, values.tolist(), strict=True)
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
        note=cut_note(a, b) or f"All cells add up to the score, {explanation.similarity:.3f}.",
        max_width=width,
    )


def _cell_size(rows: list[int], columns: list[int]) -> int:
    return min(46, max(17, 420 // max(len(rows), len(columns))))


def _frame(a: ShownSentence, b: ShownSentence, rows: list[int], columns: list[int]) -> tuple[dict[str, Any], int]:
    """The layout with how its columns may wrap, and the greatest width."""
    size = _cell_size(rows, columns)
    left, rise = (
        int(max(text_width(shortened(s.text(w)), 14) for w in words)) + 20 for s, words in ((a, rows), (b, columns))
    )
    layout = {
        "height": size * len(rows) + rise + 52,
        "margin": {"l": left, "r": 20, "t": rise, "b": 52},
        "showlegend": False,
        "xaxis": _axis(b, columns, [-0.5, len(columns) - 0.5])
        | {"side": "top", "tickangle": -75 if size > 24 else -90},
        "yaxis": _axis(a, rows, [len(rows) - 0.5, -0.5]),
        "shapes": [*_outline(a, rows, "y", "x", len(columns)), *_outline(b, columns, "x", "y", len(rows))],
    }
    wrapping = {"count": len(columns), "narrowest": 15}
    ids = {"y": list(map(a.id_of, rows)), "x": list(map(b.id_of, columns))}
    return {"layout": layout, "columns": wrapping, "words": ids}, max(320, int(1.3 * size * len(columns)) + left + 44)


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
    frame = {"type": "rect", f"{along}0": -0.5, f"{along}1": length - 0.5, "line": {"color": colour("ink"), "width": 2}}
    return [
        frame | {f"{across}0": place - 0.5, f"{across}1": place + 0.5}
        for place, word in enumerate(words)
        if side.is_chosen(word)
    ]
