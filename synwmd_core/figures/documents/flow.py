"""How the sentences of one document flow into those of the other, as a Sankey diagram."""

from collections import Counter

from synwmd_core.documents.records import STATUSES, Document, DocumentComparison
from synwmd_core.figures.chart import Chart, ChartTable, colour
from synwmd_core.figures.pair.sankey import node_centres

_MOST_NODES = 24
_GAP = 16
_COLOURS = {"changed": "change", "added": "b-soft", "removed": "a-soft", "reworded": "link", "identical": "grid"}
_WORDS = {"changed": "changed (magenta)", "reworded": "reworded (dark grey)", "identical": "identical (pale grey)"}

Node = tuple[str, int]
"""A side, and a run of its sentences; -1 stands for no partner."""


def _run_length(document: Document) -> int:
    return -(-len(document.sentences) // _MOST_NODES)


def _label(document: Document, node: Node) -> str:
    side, run = node
    if run < 0:
        return "Only in B" if side == "a" else "Only in A"
    size = _run_length(document)
    first, last = run * size + 1, min((run + 1) * size, len(document.sentences))
    return f"{side.upper()}{first}" if first == last else f"{side.upper()}{first}–{last}"


def flow_chart(comparison: DocumentComparison) -> Chart:
    documents = {"a": comparison.a, "b": comparison.b}
    words: Counter[tuple[Node, Node, str]] = Counter()
    first_match: dict[tuple[Node, Node, str], int] = {}
    for place, match in enumerate(comparison.matches):
        sides = (("a", match.a), ("b", match.b))
        size = max(sum(documents[side].sentences[index].words for index in members) for side, members in sides)
        sources, targets = (
            [(side, index // _run_length(documents[side])) for index in members] or [(side, -1)]
            for side, members in sides
        )
        for band in ((source, target, match.status) for source in sources for target in targets):
            words[band] += max(1, size // (len(sources) * len(targets)))
            first_match.setdefault(band, place)
    nodes = sorted({node for band in words for node in band[:2]}, key=lambda node: (node[0], node[1] < 0, node[1]))
    labels = {node: _label(documents[node[0]], node) for node in nodes}
    bands = sorted(words, key=lambda band: -STATUSES.index(band[2]))
    rows = max(Counter(side for side, _ in nodes).values())
    height = max(140, 28 * rows)
    band_height = height - _GAP * (rows - 1)
    centres: dict[tuple[str, int], float] = {}
    for column, name in enumerate("ab"):
        own = [node for node in nodes if node[0] == name]
        mass = {
            place: float(sum(n for band, n in words.items() if band[column] == node)) for place, node in enumerate(own)
        }
        centres |= {own[place]: y / height for place, y in node_centres(mass, band_height, height).items()}
    diagram = {
        "type": "sankey",
        "arrangement": "fixed",
        "meta": {"edgecolor": [None] * len(bands)},
        "node": {
            "sort": "input",
            "pad": _GAP,
            "thickness": 12,
            "line": {"width": 0},
            "x": [0.001 if side == "a" else 0.999 for side, _ in nodes],
            "y": [centres[node] for node in nodes],
            "color": [colour(side if run >= 0 else "line") for side, run in nodes],
            "hoverinfo": "skip",
        },
        "link": {
            "source": [nodes.index(band[0]) for band in bands],
            "target": [nodes.index(band[1]) for band in bands],
            "value": [words[band] for band in bands],
            "color": [colour(_COLOURS[band[2]]) for band in bands],
            "line": {"color": colour("page"), "width": 0.8},
            "customdata": [
                [f"match:{first_match[band]}", f"{labels[band[0]]} → {labels[band[1]]}: {band[2]}"] for band in bands
            ],
            "hovertemplate": "%{customdata[1]}<extra></extra>",
        },
    }
    place_labels = {"xref": "paper", "yref": "paper", "yanchor": "middle", "showarrow": False, "font": {"size": 14}}
    anchors = {"a": {"x": 0, "xanchor": "right", "xshift": -9}, "b": {"x": 1, "xanchor": "left", "xshift": 9}}
    layout = {
        "height": height + 20,
        "margin": {"l": 88, "r": 88, "t": 10, "b": 10},
        "annotations": [place_labels | anchors[x[0]] | {"y": 1 - centres[x], "text": labels[x]} for x in nodes],
    }
    table = [(labels[band[0]], labels[band[1]], band[2], words[band]) for band in words]
    return Chart(
        "sentence-flow",
        "Sankey diagram of the sentences of A flowing into those of B",
        {"data": [diagram], "layout": layout},
        ChartTable(("From", "To", "Status", "Words"), table),
        note=f"A band is as wide as its sentences are long: {', '.join(_WORDS.values())}.",
        max_width=860,
    )
