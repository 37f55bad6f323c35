"""The transport plan: width is mass, colour is cost. A long pair opens on phrases, and each opens into its words."""

from collections.abc import Sequence
from typing import Any

from synwmd_core.figures.chart import Cell, Chart, ChartTable, colour, cost_colour, plot_text
from synwmd_core.figures.pair.heatmap import unrelated_cost
from synwmd_core.figures.pair.phrase_plan import phrase_plan
from synwmd_core.figures.pair.words import change_in_words, changed_ids, is_long, sides, telling_words
from synwmd_core.pairs.explanation import Explanation, Flow
from synwmd_core.pairs.scoring.narration import quoted


def flow_kinds(explanation: Explanation) -> dict[Flow, str]:
    """Each flow's kind: "changed" where the meaning changes, else "linked" between counterparts, else "forced".

    A change has the flows between its two sides, and from its words to their counterparts. A word without any, such as
    a "not" that only one sentence has, adds the widest flow that it is forced into.
    """
    assert explanation.match.transport is not None
    plan = explanation.match.transport.plan
    linked = set(explanation.alignment)
    kinds = {flow: "linked" if (flow.a, flow.b) in linked else "forced" for flow in plan}
    for in_a, in_b in zip(*telling_words(explanation), strict=True):
        of_words = [[flow for flow in plan if flow.a == word] for word in in_a]
        of_words += [[flow for flow in plan if flow.b == word] for word in in_b]
        for touching in of_words:
            own = [flow for flow in touching if (flow.a, flow.b) in linked or (flow.a in in_a and flow.b in in_b)]
            kinds |= dict.fromkeys(own or sorted(touching, key=lambda flow: flow.mass)[-1:], "changed")
    return kinds


def unseen_changes(explanation: Explanation) -> str:
    """A sentence on the changes whose words take no part in the score, and so have no ribbon. Empty without any."""
    a, b = sides(explanation)
    unseen = []
    for in_a, in_b in zip(*telling_words(explanation), strict=True):
        if set(in_a).isdisjoint(a.values.words) and set(in_b).isdisjoint(b.values.words):
            unseen += [*map(a.text, in_a), *map(b.text, in_b)]
    return f"This score leaves out {quoted(unseen)}, where {change_in_words(explanation)}." if unseen else ""


def sankey_chart(explanation: Explanation, chosen: str = "", rows: int = 8) -> Chart:
    """The browser adds up the words' flows for whatever is open. ``rows`` is as for ``phrase_plan``."""
    plan = phrase_plan(explanation, rows)
    long = is_long(explanation)
    both = sides(explanation, chosen)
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
        "phrases": [[side.browser_tokens(run) for run in runs] for side, runs in zip(both, plan.phrases, strict=True)],
        "order": plan.order,
        "flows": flows,
        "long": long,
        "unrelated": unrelated_cost(explanation),
        "chosen": chosen,
        "changed": changed_ids(explanation),
        "change": change_in_words(explanation),
    }
    columns: tuple[str, ...] = ("From A", "To B", "Mass", "Cost", "Mass × cost", "Kind")
    if long:
        columns += ("Phrase of A", "Phrase of B")
    notes = []
    if "forced" in kind_of.values():
        notes.append("Any dotted ribbon is forced, between unlinked words.")
    if "changed" in kind_of.values() or (long and content["changed"]):
        notes.append(f"Magenta: {change_in_words(explanation)}.")
        if long:
            notes.append("Pale magenta: the rest of that phrase.")
    if unseen := unseen_changes(explanation):
        notes.append(unseen)
    return Chart(
        "plan",
        "Sankey diagram of the transport plan from sentence A to sentence B",
        content,
        ChartTable(columns, [row[: len(columns)] for row in table]),
        kind="plan",
        note=" ".join(notes),
    )


def plan_figure(explanation: Explanation) -> dict[str, Any]:
    """The plan between phrases as a plain Plotly figure, for a notebook."""
    plan = phrase_plan(explanation)
    top = unrelated_cost(explanation)
    both = sides(explanation)
    masses = plan.masses(with_pooled=True)
    nodes = [(column, place) for column, order in enumerate(plan.order) for place in order]
    height = max(200, 44 * max(masses.shape))
    centres = []
    for totals, order in zip((masses.sum(axis=1), masses.sum(axis=0)), plan.order, strict=True):
        centres += node_centres(totals[order].tolist(), filled=0.6 * height, height=height)
    costs = [sum(flow.mass * flow.cost for flow in own) / plan.mass(link) for link, own in plan.flows.items()]
    kinds = flow_kinds(explanation)
    holds_a_change = [any(kinds[flow] == "changed" for flow in own) for own in plan.flows.values()]
    diagram = {
        "type": "sankey",
        "arrangement": "fixed",
        "valueformat": ".1%",
        "node": {
            "pad": 0.4 * height / max(1, max(masses.shape) - 1),
            "label": [plot_text(both[column].stretch(plan.phrases[column][place]), 60) for column, place in nodes],
            "color": [colour(both[column].name) for column, _ in nodes],
            "x": [0.999 if column else 0.001 for column, _ in nodes],
            "y": [centre / height for centre in centres],
        },
        "link": {
            "source": [nodes.index((0, in_a)) for in_a, _ in plan.flows],
            "target": [nodes.index((1, in_b)) for _, in_b in plan.flows],
            "value": list(map(plan.mass, plan.flows)),
            "color": [
                colour("change") if changes else cost_colour(cost / top)
                for cost, changes in zip(costs, holds_a_change, strict=True)
            ],
        },
    }
    return {"data": [diagram], "layout": {"height": height + 40, "margin": dict.fromkeys("lrtb", 20)}}


def node_centres(masses: Sequence[float], filled: float, height: float) -> list[float]:
    """Pixels from the top, for nodes that are ``filled`` pixels high together and spread evenly over ``height``."""
    free = height - filled
    if len(masses) > 1:
        top, gap = 0.0, free / (len(masses) - 1)
    else:
        top, gap = free / 2, 0.0
    centres = []
    for mass in masses:
        size = filled * mass / sum(masses)
        centres.append(top + size / 2)
        top += size + gap
    return centres
