"""Dependency trees in pyvis: reading order from left to right, depth downwards."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pyvis.network import Network
from spacy.glossary import GLOSSARY

from synwmd_core.explanation import Explanation
from synwmd_core.figures.chart import Chart, ChartTable, colour, shortened, text_width
from synwmd_core.figures.pair.words import ShownSentence, sides
from synwmd_core.text.tokens import Parse
from synwmd_core.text.trees import Subtree, depths

_WORD_SIZE, _ARC_SIZE = 16, 12
_LEVEL, _ARC_LABEL_RISE, _TOP = 64, 22, 15
_PLAIN_LEVEL = 44
_SIDE_BY_SIDE_WIDTH = 250
_PAGE_WIDTH = 1050
_OPTIONS = {
    "physics": False,
    "autoResize": False,
    "layout": {"improvedLayout": False},
    "interaction": {"dragNodes": False, "dragView": False, "zoomView": False, "selectable": False},
    "edges": {"smooth": {"type": "cubicBezier", "forceDirection": "vertical", "roundness": 0.8}},
}


def dependency_meaning(dep: str, parse: Parse) -> str:
    own = {
        "ROOT": "the root of its sentence",
        "": "a word without a tree",
        **dict(() if parse.is_given else parse.language.labels),
    }
    return str(own.get(dep) or GLOSSARY.get(dep) or GLOSSARY.get(dep.partition(":")[0], dep))


def tree_charts(explanation: Explanation, chosen: str = "", labelled: bool = True) -> list[Chart]:
    """Both trees, drawn alike. Where the larger does not fit, the browser draws both as outlines that fold."""
    transport = explanation.match.transport
    subtrees = (transport.subtrees_a, transport.subtrees_b) if transport else ((), ())
    both = zip(sides(explanation, chosen), subtrees, strict=True)
    charts = [_tree(side, own, labelled) for side, own in both if side.parse.is_given or side.parse.language.pipeline]
    largest = {measure: max((chart.content[measure] for chart in charts), default=0) for measure in ("width", "height")}
    half = not _SIDE_BY_SIDE_WIDTH < largest["width"] < _PAGE_WIDTH
    return [replace(chart, content={**chart.content, "largest": largest}, half=half) for chart in charts]


def _tree(side: ShownSentence, subtrees: Sequence[Subtree], labelled: bool) -> Chart:
    """The chosen word is filled, and the words that share a subtree with it are outlined."""
    tokens, levels = side.parse.tokens, depths(side.parse.heads)
    labels = [shortened(token.text) for token in tokens]
    widths = [
        max(text_width(label, _WORD_SIZE) + 14, labelled * text_width(token.dep, _ARC_SIZE) + 4)
        for label, token in zip(labels, tokens, strict=True)
    ]
    xs = _positions(widths, levels)
    context = {word for tree in subtrees if any(map(side.is_chosen, tree.words)) for word in tree.words}
    network = Network(directed=False)
    rows, step = [], _LEVEL if labelled else _PLAIN_LEVEL
    for index, token in enumerate(tokens):
        y = _TOP + step * levels[index]
        meaning, head = (
            dependency_meaning(token.dep, side.parse),
            None if token.head == index else tokens[token.head].text,
        )
        title = f"{token.text}: {meaning}" if head is None else f"{token.dep}: {meaning}\n{head} → {token.text}"
        shared = {"shape": "box", "x": xs[index], "title": title, "word": side.id_of(index)}
        network.add_node(f"word{index}", labels[index], y=y, **shared, **_word_look(side, index, index in context))
        if head is not None and labelled:
            # A label in the middle of its arc would collide with its siblings', so it sits at the arc's end.
            look = _look(_ARC_SIZE, "muted", "page", "page", (1, 2))
            network.add_node(f"arc{index}", token.dep, y=y - _ARC_LABEL_RISE, **shared, **look)
        rows.append((index, token.text, head, token.dep, meaning))
    for index, token in enumerate(tokens):
        if token.head != index:
            strong = index in context and token.head in context
            line = {"color": colour(side.name if strong else "link")}
            end = f"arc{index}" if labelled else f"word{index}"
            network.add_edge(f"word{token.head}", end, color=line, width=2.4 if strong else 1.1)
    width = max(x + wide / 2 for x, wide in zip(xs, widths, strict=True))
    chosen = next(filter(side.is_chosen, range(len(tokens))), None)
    content = {"nodes": network.nodes, "edges": network.edges, "options": _OPTIONS}
    content |= {"heads": side.parse.heads, "chosen": chosen}
    return Chart(
        f"tree-{side.name}",
        f"Dependency tree of sentence {side.name.upper()}",
        content | {"width": width, "height": 2 * _TOP + step * max(levels)},
        ChartTable(("Token", "Word", "Head", "Label", "Meaning"), rows),
        kind="tree",
        title=side.title,
        side=side.name,
    )


def _positions(widths: list[float], levels: list[int]) -> list[float]:
    """Each word stands right of the one before it, and clear of the last one on its own level."""
    xs: list[float] = []
    free_from: dict[int, float] = {}
    for index, (width, level) in enumerate(zip(widths, levels, strict=True)):
        after_previous = xs[-1] + 0.17 * (widths[index - 1] + width) if xs else 0
        xs.append(round(max(after_previous, free_from.get(level, 0) + width / 2), 1))
        free_from[level] = xs[-1] + width / 2 + 6
    return xs


def _word_look(side: ShownSentence, word: int, in_context: bool) -> dict[str, Any]:
    if side.is_chosen(word):
        return _look(_WORD_SIZE, "page", side.name, "ink", border_width=2)
    if word not in side.values.words:
        return _look(_WORD_SIZE, "muted", "page", "line", dashed=True)
    soft = f"{side.name}-soft"
    return _look(_WORD_SIZE, "ink", soft, side.name if in_context else soft, border_width=2 if in_context else 1)


def _look(
    size: int,
    ink: str,
    fill: str,
    border: str,
    margin: tuple[int, int] = (5, 7),
    border_width: int = 1,
    dashed: bool = False,
) -> dict[str, Any]:
    return {
        "font": {"size": size, "color": colour(ink)},
        "color": {"background": colour(fill), "border": colour(border)},
        "margin": {"top": margin[0], "bottom": margin[0], "left": margin[1], "right": margin[1]},
        "borderWidth": border_width,
        "shapeProperties": {"borderDashes": [3, 3] if dashed else False},
    }
