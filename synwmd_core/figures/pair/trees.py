"""Dependency trees in pyvis. The browser places the nodes, and folds subtrees until a tree fits its room."""

from collections.abc import Collection, Sequence
from typing import Any

import spacy
from pyvis.network import Network

from synwmd_core.figures.chart import Chart, ChartTable, colour, shortened
from synwmd_core.figures.pair.words import ShownSentence, is_long, sides, telling_words
from synwmd_core.pairs.explanation import Explanation
from synwmd_core.pairs.scoring.narration import by_weight
from synwmd_core.text.tokens import Parse
from synwmd_core.text.trees import Subtree

_WORD_SIZE = 15
_ARC_SIZE = 12
_LONGEST_PHRASE = 160
_HEAVIEST = 2
"""A folded tree shows every change of meaning, and this many of the heaviest words if there is room."""
_OPTIONS = {
    "physics": False,
    "autoResize": False,
    "layout": {"improvedLayout": False},
    "interaction": {"dragNodes": False, "selectable": False, "zoomSpeed": 0.6},
    "nodes": {"scaling": {"label": {"maxVisible": 200}}},
}


def dependency_meaning(dep: str, parse: Parse) -> str:
    own = {"ROOT": "the root of its sentence", "": "a word without a tree"}
    if not parse.is_given:
        own.update(parse.language.labels)
    general = spacy.glossary.GLOSSARY
    return str(own.get(dep) or general.get(dep) or general.get(dep.partition(":")[0], dep))


def tree_charts(explanation: Explanation, chosen: str = "", labelled: bool = True) -> list[Chart]:
    """A chart for each sentence that has a tree. With ``labelled``, each word shows its dependency label."""
    transport = explanation.match.transport
    subtrees = (transport.subtrees_a, transport.subtrees_b) if transport else ((), ())
    charts = []
    for side, own_subtrees, changes in zip(
        sides(explanation, chosen), subtrees, telling_words(explanation), strict=True
    ):
        if side.parse.is_given or side.parse.language.pipeline:
            charts.append(_tree(side, own_subtrees, changes, labelled=labelled, long=is_long(explanation)))
    return charts


def _tree(
    side: ShownSentence, subtrees: Sequence[Subtree], changes: Sequence[list[int]], *, labelled: bool, long: bool
) -> Chart:
    """Each token has a node as a word, and each head one for the phrase that it folds into."""
    tokens = side.parse.tokens
    below = _descendants(side.parse.heads)
    context = {word for tree in subtrees if any(map(side.is_chosen, tree.words)) for word in tree.words}
    changed = {word for words in changes for word in words}

    def is_needed(index: int) -> bool:
        is_head = len(below[index]) > 1 or tokens[index].head == index
        stands_out = side.is_chosen(index) or index in changed
        return tokens[index].is_word or is_head or stands_out or index in side.values.words

    # Punctuation that takes no part would crowd a long sentence's tree. Its phrases and its table keep it.
    drawn = [index for index in range(len(tokens)) if not long or is_needed(index)]
    rows = []
    for index, token in enumerate(tokens):
        head = None if token.head == index else tokens[token.head].text
        rows.append((index, token.text, head, token.dep, dependency_meaning(token.dep, side.parse)))

    network = Network(directed=False)
    arc_look = _look(_ARC_SIZE, ink="muted", fill="page", border="page", margin=(0, 1))
    for index in drawn:
        _, text, head, dep, meaning = rows[index]
        title = f"{text}: {meaning}" if head is None else f"{dep}: {meaning}\n{head} → {text}"
        look = _word_look(side, index, context, changed)
        network.add_node(f"word{index}", shortened(text), title=title, **look)
        if len(below[index]) > 1:
            phrase = shortened(_phrase(side, below[index]), _LONGEST_PHRASE)
            stacked = {"enabled": True, "size": 0, "x": 3, "y": 3, "color": colour(f"{side.name}-edge")}
            network.add_node(f"phrase{index}", phrase, title=f"{phrase}\nClick to open.", shadow=stacked, **look)
        if head is not None and labelled:
            network.add_node(f"arc{index}", dep, title=title, **arc_look)

    heads = side.parse.heads
    tops_of_changes = [word for words in changes for word in words if heads[word] == word or heads[word] not in words]
    for index in drawn:
        above = tokens[index].head
        if above == index:
            continue
        if index in context and above in context:
            shade, width = side.name, 2.2
        elif any(top in below[index] for top in tops_of_changes):
            shade, width = "change", 2.2
        else:
            shade, width = "link", 1.1
        network.add_edge(f"word{above}", f"word{index}", color={"color": colour(shade)}, width=width)

    chosen = [index for index in drawn if side.is_chosen(index)]
    content = {
        "nodes": network.nodes,
        "edges": network.edges,
        "options": _OPTIONS,
        "heads": side.parse.heads,
        "long": long,
        "required": chosen + tops_of_changes,
        # Folded, such a word would mark its whole phrase, in whose label it may not even fit.
        "opened": [top for top in tops_of_changes if any(tokens[i].is_word and i not in changed for i in below[top])],
        "wanted": by_weight(side.parse, side.values)[:_HEAVIEST],
    }
    return Chart(
        f"tree-{side.name}",
        f"Dependency tree of sentence {side.name.upper()}",
        content,
        ChartTable(("Token", "Word", "Head", "Label", "Meaning"), rows),
        kind="tree",
        title=side.title,
        side=side.name,
        half=True,
    )


def _descendants(heads: Sequence[int]) -> list[list[int]]:
    """For each token: itself and all that hangs below it, in reading order."""
    below: list[list[int]] = [[] for _ in heads]
    for token in range(len(heads)):
        below[token].append(token)
        above = token
        while heads[above] != above:
            above = heads[above]
            below[above].append(token)
    return below


def _phrase(side: ShownSentence, words: list[int]) -> str:
    """As typed, with "…" where other words stand in between."""
    starts = [word for word in words if word - 1 not in words]
    ends = [word for word in words if word + 1 not in words]
    return " … ".join(side.stretch(range(start, end + 1)) for start, end in zip(starts, ends, strict=True))


def _word_look(side: ShownSentence, word: int, context: Collection[int], changed: Collection[int]) -> dict[str, Any]:
    """The chosen word is filled, and the words that share a subtree with it are outlined."""
    if side.is_chosen(word):
        return _look(_WORD_SIZE, ink="page", fill=side.name, border="ink", border_width=2)
    if word in changed:
        return _look(_WORD_SIZE, ink="ink", fill="change-soft", border="change", border_width=2)
    if word not in side.values.words:
        return _look(_WORD_SIZE, ink="muted", fill="page", border="line", dashed=True)
    if word in context:
        return _look(_WORD_SIZE, ink="ink", fill=f"{side.name}-soft", border=side.name, border_width=2)
    return _look(_WORD_SIZE, ink="ink", fill=f"{side.name}-soft", border=f"{side.name}-edge")


def _look(
    size: int,
    *,
    ink: str,
    fill: str,
    border: str,
    margin: tuple[int, int] = (4, 5),
    border_width: int = 1,
    dashed: bool = False,
) -> dict[str, Any]:
    vertical, horizontal = margin
    return {
        "shape": "box",
        "font": {"size": size, "color": colour(ink)},
        "color": {"background": colour(fill), "border": colour(border)},
        "margin": {"top": vertical, "bottom": vertical, "left": horizontal, "right": horizontal},
        "borderWidth": border_width,
        "shapeProperties": {"borderDashes": [3, 3] if dashed else False},
    }
