"""The transport plan: reading order on both sides, width is mass, colour is cost."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from synwmd_core.explanation import Explanation, Flow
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
from synwmd_core.figures.pair.heatmap import cost_bar, unrelated_cost
from synwmd_core.figures.pair.words import MAX_WORDS_SHOWN, ShownSentence, sides

_GAP = 14
_MASS_PIXELS_PER_WORD = 16
_LEGEND = 56
_LONGEST_LABEL = 16
"""Two of them leave room for the bands on a phone."""


def sankey_chart(explanation: Explanation, chosen: str = "", limit: int = MAX_WORDS_SHOWN) -> Chart:
    """At most ``limit`` words a side: those of the chosen word's flows, then of the heaviest."""
    transport = explanation.match.transport
    assert transport is not None
    a, b = sides(explanation, chosen)
    matched = set(explanation.alignment)

    def is_chosen(flow: Flow) -> bool:
        return a.is_chosen(flow.a) or b.is_chosen(flow.b)

    plan = sorted(_within(sorted(transport.plan, key=lambda flow: (not is_chosen(flow), -flow.mass)), limit))
    note = f"Only the {len(plan)} heaviest of {len(transport.plan)} flows are drawn. " * (
        len(plan) < len(transport.plan)
    )
    masses: list[dict[int, float]] = [defaultdict(float), defaultdict(float)]
    for flow in plan:
        masses[0][flow.a] += flow.mass
        masses[1][flow.b] += flow.mass
    most = max(map(len, masses))
    band = max(150, _MASS_PIXELS_PER_WORD * most)
    height = band + _GAP * (most - 1)
    nodes = [
        (side, word, centre / height)
        for side, mass in zip((a, b), masses, strict=True)
        for word, centre in node_centres(mass, band, height).items()
    ]
    node_of = {side.id_of(word): node for node, (side, word, _) in enumerate(nodes)}
    top, any_chosen = unrelated_cost(explanation), any(map(is_chosen, plan))
    is_forced = [(flow.a, flow.b) not in matched for flow in plan]

    def edge(flow: Flow, forced: bool) -> str:
        if not forced or (any_chosen and not is_chosen(flow)):
            return ""
        return colour("ink" if any_chosen else "muted")

    diagram = {
        "type": "sankey",
        "arrangement": "fixed",
        "meta": {"edgecolor": [edge(flow, forced) for flow, forced in zip(plan, is_forced, strict=True)]},
        "node": {
            "sort": "input",
            "pad": _GAP,
            "thickness": 12,
            "line": {"width": 0},
            "x": [0.001 if side is a else 0.999 for side, _, _ in nodes],
            "y": [centre for _, _, centre in nodes],
            "color": [colour("ink" if side.is_chosen(word) else side.name) for side, word, _ in nodes],
            "customdata": [
                [side.id_of(word), f"{plot_text(side.text(word), 60)}: {side.values.flow_of(word):.1%}"]
                for side, word, _ in nodes
            ],
            "hovertemplate": "%{customdata[1]}<extra></extra>",
        },
        "link": {
            "source": [node_of[a.id_of(flow.a)] for flow in plan],
            "target": [node_of[b.id_of(flow.b)] for flow in plan],
            "value": [flow.mass for flow in plan],
            # Keeps crossing bands of one colour apart.
            "line": {"color": colour("page"), "width": 0.8},
            "color": [
                colour("veil") if any_chosen and not is_chosen(flow) else cost_colour(flow.cost / top) for flow in plan
            ],
            "customdata": [
                [a.id_of(flow.a), _hover(flow, a, b, forced)] for flow, forced in zip(plan, is_forced, strict=True)
            ],
            "hovertemplate": "%{customdata[1]}<extra></extra>",
        },
    }
    scale = {"color": [0], "cmin": 0, "cmax": top, "colorscale": COST_SCALE, "colorbar": cost_bar(top)}
    legend = {"type": "scatter", "mode": "markers", "x": [None], "y": [None], "marker": scale, "hoverinfo": "skip"}
    left, right = (
        int(max(text_width(shortened(side.text(word), _LONGEST_LABEL), 14) for word in mass)) + 30
        for side, mass in zip((a, b), masses, strict=True)
    )
    layout = {
        "height": height + 10 + _LEGEND,
        "margin": {"l": left, "r": right, "t": 10, "b": _LEGEND},
        "showlegend": False,
        "xaxis": {"visible": False},
        "yaxis": {"visible": False},
        "annotations": [_label(*node) for node in nodes],
    }
    rows = [
        (a.text(f.a), b.text(f.b), f.mass, f.cost, f.mass * f.cost, "match" if (f.a, f.b) in matched else "forced")
        for f in transport.plan
    ]
    return Chart(
        "plan",
        "Sankey diagram of the transport plan from sentence A to sentence B",
        {"data": [diagram, legend], "layout": layout},
        ChartTable(("From A", "To B", "Mass", "Cost", "Mass × cost", "Kind"), rows),
        note=note + ("A band with a dotted edge is forced: its words are not linked." if any(is_forced) else ""),
        max_width=860,
    )


def _within(flows: Sequence[Flow], limit: int) -> list[Flow]:
    """As many of the first flows as need at most ``limit`` words a side."""
    words_a, words_b = set(), set()
    for count, flow in enumerate(flows):
        words_a.add(flow.a)
        words_b.add(flow.b)
        if max(len(words_a), len(words_b)) > limit:
            return list(flows[:count])
    return list(flows)


def node_centres(mass: dict[int, float], band: float, height: float) -> dict[int, float]:
    """Pixels from the top. Plotly would label nodes on top of the bands, so we place both ourselves."""
    gap = (height - band) / (len(mass) - 1) if len(mass) > 1 else 0
    centres, top = {}, 0 if len(mass) > 1 else (height - band) / 2
    for word in sorted(mass):
        size = band * mass[word] / sum(mass.values())
        centres[word] = top + size / 2
        top += size + gap
    return centres


def _label(side: ShownSentence, word: int, centre: float) -> dict[str, Any]:
    on_left = side.name == "a"
    return {
        "name": side.id_of(word),
        "text": side.label(word, _LONGEST_LABEL),
        "xref": "paper",
        "yref": "paper",
        "x": 0 if on_left else 1,
        "y": 1 - centre,
        "xanchor": "right" if on_left else "left",
        "yanchor": "middle",
        "xshift": -9 if on_left else 9,
        "showarrow": False,
        "captureevents": True,
        "font": {"size": 14},
    }


def _hover(flow: Flow, a: ShownSentence, b: ShownSentence, forced: bool) -> str:
    text = f"{plot_text(a.text(flow.a))} → {plot_text(b.text(flow.b))}<br>mass {flow.mass:.1%} at cost {flow.cost:.3f}"
    return f"{text}<br>forced: this mass had to go somewhere" if forced else text
