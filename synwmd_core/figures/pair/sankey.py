"""The transport plan: width is mass, colour is cost. A long pair opens on phrases, and each opens into its words."""

from typing import Any

from synwmd_core.figures.chart import Cell, Chart, ChartTable, colour, cost_colour, plot_text
from synwmd_core.figures.pair.heatmap import unrelated_cost
from synwmd_core.figures.pair.phrase_plan import phrase_plan
from synwmd_core.figures.pair.words import changed_ids, changed_words, is_long, sides
from synwmd_core.pairs.explanation import Explanation, Flow


def flow_kinds(explanation: Explanation) -> dict[Flow, str]:
    """ "changed" where the meaning changes, or else "linked" between counterparts, or else "forced"."""
    assert explanation.match.transport is not None
    linked = set(explanation.alignment)
    changed = {(i, j) for in_a, in_b in changed_words(explanation) for i in in_a for j in in_b}
    # In a changed stretch, a word that meets its own copy has not changed.
    changed -= {(i, j) for i, j in changed if explanation.a.tokens[i].text == explanation.b.tokens[j].text}
    return {
        flow: "changed" if flow[:2] in changed else "linked" if flow[:2] in linked else "forced"
        for flow in explanation.match.transport.plan
    }


def sankey_chart(explanation: Explanation, chosen: str = "", rows: int = 8) -> Chart:
    """The browser adds up the words' flows for whatever is open. ``rows`` is as for ``phrase_plan``."""
    plan, both, long = phrase_plan(explanation, rows), sides(explanation, chosen), is_long(explanation)
    a, b = both
    kind_of = flow_kinds(explanation)
    flows = []
    table: list[tuple[Cell, ...]] = []
    for link, own in plan.flows.items():
        phrases = [side.stretch(runs[place]) for side, runs, place in zip(both, plan.phrases, link, strict=True)]
        for flow in own:
            kind = kind_of[flow]
            ends = {"words": [a.id_of(flow.a), b.id_of(flow.b)], "phrases": link}
            flows.append(ends | {"mass": flow.mass, "cost": flow.cost, "kind": kind, "pooled": link in plan.pooled})
            table.append((a.text(flow.a), b.text(flow.b), flow.mass, flow.cost, flow.mass * flow.cost, kind, *phrases))
    content = {
        "phrases": [[side.pieces(run) for run in runs] for side, runs in zip(both, plan.phrases, strict=True)],
        "order": plan.order,
        "flows": flows,
        "long": long,
        "unrelated": unrelated_cost(explanation),
        "chosen": chosen,
        "changed": changed_ids(explanation),
    }
    columns = ("From A", "To B", "Mass", "Cost", "Mass × cost", "Kind", *("Phrase of A", "Phrase of B") * long)
    kinds = set(kind_of.values())
    notes = (
        "Dotted: forced, between unlinked words." * ("forced" in kinds),
        "Magenta: the meaning changes." * ("changed" in kinds),
    )
    return Chart(
        "plan",
        "Sankey diagram of the transport plan from sentence A to sentence B",
        content,
        ChartTable(columns, [row[: len(columns)] for row in table]),
        kind="plan",
        note=" ".join(filter(None, notes)),
    )


def plan_figure(explanation: Explanation) -> dict[str, Any]:
    """The plan between phrases as a plain Plotly figure, for a notebook."""
    plan, top = phrase_plan(explanation), unrelated_cost(explanation)
    nodes = [(column, place) for column, order in enumerate(plan.order) for place in order]
    both, masses = sides(explanation), plan.masses(with_pooled=True)
    height = max(200, 44 * max(masses.shape))
    centres = [
        node_centres(dict(enumerate(own[order].tolist())), 0.6 * height, height).values()
        for own, order in zip((masses.sum(axis=1), masses.sum(axis=0)), plan.order, strict=True)
    ]
    costs = [sum(flow.mass * flow.cost for flow in own) / plan.mass(link) for link, own in plan.flows.items()]
    diagram = {
        "type": "sankey",
        "arrangement": "fixed",
        "valueformat": ".1%",
        "node": {
            "pad": 0.4 * height / max(1, max(masses.shape) - 1),
            "label": [plot_text(both[column].stretch(plan.phrases[column][place]), 60) for column, place in nodes],
            "color": [colour(both[column].name) for column, _ in nodes],
            "x": [0.999 if column else 0.001 for column, _ in nodes],
            "y": [centre / height for own in centres for centre in own],
        },
        "link": {
            "source": [nodes.index((0, i)) for i, _ in plan.flows],
            "target": [nodes.index((1, j)) for _, j in plan.flows],
            "value": list(map(plan.mass, plan.flows)),
            "color": [cost_colour(cost / top) for cost in costs],
        },
    }
    return {"data": [diagram], "layout": {"height": height + 40, "margin": dict.fromkeys("lrtb", 20)}}


def node_centres(mass: dict[int, float], band: float, height: float) -> dict[int, float]:
    """Pixels from the top, for nodes that are ``band`` high together and spread evenly over ``height``."""
    gap = (height - band) / (len(mass) - 1) if len(mass) > 1 else 0
    centres, top = {}, 0 if len(mass) > 1 else (height - band) / 2
    for word in sorted(mass):
        size = band * mass[word] / sum(mass.values())
        centres[word] = top + size / 2
        top += size + gap
    return centres
