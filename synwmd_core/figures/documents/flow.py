"""How the sentences of one document flow into those of the other, as a Sankey diagram."""

import math
from collections import Counter
from itertools import product
from typing import NamedTuple

from synwmd_core.documents.records import STATUSES, Document, DocumentComparison
from synwmd_core.figures.chart import Chart, ChartTable, colour
from synwmd_core.figures.pair.sankey import node_centres

_MOST_NODES = 24
_GAP = 16
_COLOURS = {"changed": "change", "added": "b-soft", "removed": "a-soft", "reworded": "link", "identical": "grid"}
_WORDS = {"changed": "changed (magenta)", "reworded": "reworded (dark grey)", "identical": "identical (pale grey)"}
_NO_PARTNER = -1


class _Node(NamedTuple):
    side: str
    run: int
    """Which run of neighbouring sentences it stands for, from 0; or ``_NO_PARTNER``."""


class _Band(NamedTuple):
    source: _Node
    target: _Node
    status: str


def _run_length(document: Document) -> int:
    return math.ceil(len(document.sentences) / _MOST_NODES)


def _label(document: Document, node: _Node) -> str:
    if node.run == _NO_PARTNER:
        return "Only in B" if node.side == "a" else "Only in A"
    size = _run_length(document)
    first = node.run * size + 1
    last = min((node.run + 1) * size, len(document.sentences))
    return f"{node.side.upper()}{first}" if first == last else f"{node.side.upper()}{first}–{last}"


def _nodes_of(side: str, document: Document, sentences: tuple[int, ...]) -> list[_Node]:
    if not sentences:
        return [_Node(side, _NO_PARTNER)]
    return [_Node(side, index // _run_length(document)) for index in sentences]


def _bands(comparison: DocumentComparison) -> tuple[Counter[_Band], dict[_Band, int]]:
    """The words in each band, and the place of its first match."""
    words: Counter[_Band] = Counter()
    first_match: dict[_Band, int] = {}
    for place, match in enumerate(comparison.matches):
        words_in_a = sum(comparison.a.sentences[index].words for index in match.a)
        words_in_b = sum(comparison.b.sentences[index].words for index in match.b)
        ends = list(product(_nodes_of("a", comparison.a, match.a), _nodes_of("b", comparison.b, match.b)))
        for source, target in ends:
            band = _Band(source, target, match.status)
            words[band] += max(1, max(words_in_a, words_in_b) // len(ends))
            first_match.setdefault(band, place)
    return words, first_match


def _centres(nodes: list[_Node], words: Counter[_Band], filled: int, height: int) -> dict[_Node, float]:
    """Each node's middle as a share of ``height``, where the nodes of a side are ``filled`` pixels high together."""
    words_of: Counter[_Node] = Counter()
    for band, count in words.items():
        words_of[band.source] += count
        words_of[band.target] += count
    centres = {}
    for side in "ab":
        column = [node for node in nodes if node.side == side]
        pixels = node_centres([float(words_of[node]) for node in column], filled, height)
        for node, from_top in zip(column, pixels, strict=True):
            centres[node] = from_top / height
    return centres


def flow_chart(comparison: DocumentComparison) -> Chart:
    documents = {"a": comparison.a, "b": comparison.b}
    words, first_match = _bands(comparison)
    ends = {node for band in words for node in (band.source, band.target)}
    nodes = sorted(ends, key=lambda node: (node.side, node.run == _NO_PARTNER, node.run))
    labels = {node: _label(documents[node.side], node) for node in nodes}
    bands = sorted(words, key=lambda band: -STATUSES.index(band.status))
    rows = max(Counter(node.side for node in nodes).values())
    height = max(140, 28 * rows)
    centres = _centres(nodes, words, filled=height - _GAP * (rows - 1), height=height)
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
            "color": [colour("line" if run == _NO_PARTNER else side) for side, run in nodes],
            "hoverinfo": "skip",
        },
        "link": {
            "source": [nodes.index(band.source) for band in bands],
            "target": [nodes.index(band.target) for band in bands],
            "value": [words[band] for band in bands],
            "color": [colour(_COLOURS[band.status]) for band in bands],
            "line": {"color": colour("page"), "width": 0.8},
            "customdata": [
                [f"match:{first_match[band]}", f"{labels[band.source]} → {labels[band.target]}: {band.status}"]
                for band in bands
            ],
            "hovertemplate": "%{customdata[1]}<extra></extra>",
        },
    }
    place_labels = {"xref": "paper", "yref": "paper", "yanchor": "middle", "showarrow": False, "font": {"size": 14}}
    anchors = {"a": {"x": 0, "xanchor": "right", "xshift": -9}, "b": {"x": 1, "xanchor": "left", "xshift": 9}}
    layout = {
        "height": height + 20,
        "margin": {"l": 88, "r": 88, "t": 10, "b": 10},
        "annotations": [
            place_labels | anchors[node.side] | {"y": 1 - centres[node], "text": labels[node]} for node in nodes
        ],
    }
    table = [(labels[band.source], labels[band.target], band.status, words[band]) for band in words]
    return Chart(
        "sentence-flow",
        "Sankey diagram of the sentences of A flowing into those of B",
        {"data": [diagram], "layout": layout},
        ChartTable(("From", "To", "Status", "Words"), table),
        note=f"A band is as wide as its sentences are long: {', '.join(_WORDS.values())}.",
        max_width=860,
    )
