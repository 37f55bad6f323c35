"""Dependency trees in pyvis. The browser places the nodes, and folds subtrees until a tree fits its room."""

from collections.abc import Collection, Sequence
from typing import Any

from pyvis.network import Network
from spacy.glossary import GLOSSARY

from synwmd_core.figures.chart import Chart, ChartTable, colour, shortened
from synwmd_core.figures.pair.words import ShownSentence, changed_words, is_long, sides
from synwmd_core.pairs.explanation import Explanation
from synwmd_core.pairs.scoring.narration import by_weight
from synwmd_core.text.tokens import Parse
from synwmd_core.text.trees import Subtree, depths

_WORD_SIZE, _ARC_SIZE = 15, 12
_LONGEST_PHRASE = 160
_MOST_CHANGES, _HEAVIEST = 4, 2
_OPTIONS = {
    "physics": False,
    "autoResize": False,
    "layout": {"improvedLayout": False},
    "interaction": {"dragNodes": False, "selectable": False, "zoomSpeed": 0.6},
    "nodes": {"scaling": {"label": {"maxVisible": 200}}},
}


def dependency_meaning(dep: str, parse: Parse) -> str:
    own = {
        "ROOT": "the root of its sentence",
        "": "a word without a tree",
        **dict(() if parse.is_given else parse.language.labels),
    }
    return str(own.get(dep) or GLOSSARY.get(dep) or GLOSSARY.get(dep.partition(":")[0], dep))


def tree_charts(explanation: Explanation, chosen: str = "", labelled: bool = True) -> list[Chart]:
    """A chart for each sentence that has a tree. With ``labelled``, each word shows its dependency label."""
    transport, changes = explanation.match.transport, _telling_words(explanation)
    subtrees = (transport.subtrees_a, transport.subtrees_b) if transport else ((), ())
    return [
        _tree(side, subtrees[place], [words[place] for words in changes], labelled, is_long(explanation))
        for place, side in enumerate(sides(explanation, chosen))
        if side.parse.is_given or side.parse.language.pipeline
    ]


def _telling_words(explanation: Explanation) -> list[tuple[list[int], ...]]:
    """Each change without the words that both sides share: of "within thirty days", only "thirty"."""
    found = []
    for change in changed_words(explanation):
        both = zip((explanation.a, explanation.b), change, strict=True)
        a, b = ({word: parse.tokens[word].text for word in words} for parse, words in both)
        found.append(
            tuple([x for x in own if own[x] not in other.values()] or list(own) for own, other in ((a, b), (b, a)))
        )
    return found


def _tree(
    side: ShownSentence, subtrees: Sequence[Subtree], changes: Sequence[list[int]], labelled: bool, long: bool
) -> Chart:
    """Each token has a node as a word, and each head one for the phrase that it folds into."""
    tokens, levels, below = side.parse.tokens, depths(side.parse.heads), _descendants(side.parse.heads)
    context = {word for tree in subtrees if any(map(side.is_chosen, tree.words)) for word in tree.words}
    changed = {word for words in changes for word in words}
    # Marks that take no part would crowd a long sentence's tree. Its phrases and its table keep them.
    drawn = [
        index
        for index, token in enumerate(tokens)
        if not long or token.is_word or len(below[index]) > 1 or token.head == index or side.is_chosen(index)
        or index in changed or index in side.values.words
    ]  # fmt: skip
    network, rows = Network(directed=False), []
    for index, token in enumerate(tokens):
        head = None if token.head == index else tokens[token.head].text
        rows.append((index, token.text, head, token.dep, dependency_meaning(token.dep, side.parse)))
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
            network.add_node(f"arc{index}", dep, title=title, **_look(_ARC_SIZE, "muted", "page", "page", (0, 1)))
    tops = [min(words, key=levels.__getitem__) for words in changes[:_MOST_CHANGES] if words]
    chosen = [index for index in drawn if side.is_chosen(index)]
    for index in drawn:
        if (above := tokens[index].head) != index:
            strong = index in context and above in context
            shade = side.name if strong else "change" if set(tops).intersection(below[index]) else "link"
            width = 1.1 if shade == "link" else 2.2
            network.add_edge(f"word{above}", f"word{index}", color={"color": colour(shade)}, width=width)
    content = {"nodes": network.nodes, "edges": network.edges, "options": _OPTIONS, "heads": side.parse.heads}
    content |= {"long": long, "required": chosen + tops, "wanted": by_weight(side.parse, side.values)[:_HEAVIEST]}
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
        below[above := token].append(token)
        while heads[above] != above:
            below[above := heads[above]].append(token)
    return below


def _phrase(side: ShownSentence, words: list[int]) -> str:
    """As typed, with "…" where other words stand in between."""
    starts = [word for word in words if word - 1 not in words]
    ends = [word for word in words if word + 1 not in words]
    return " … ".join(side.stretch(range(start, end + 1)) for start, end in zip(starts, ends, strict=True))


def _word_look(side: ShownSentence, word: int, context: Collection[int], changed: Collection[int]) -> dict[str, Any]:
    """The chosen word is filled, and the words that share a subtree with it are outlined."""
    if side.is_chosen(word):
        return _look(_WORD_SIZE, "page", side.name, "ink", border_width=2)
    if word in changed:
        return _look(_WORD_SIZE, "ink", "change-soft", "change", border_width=2)
    if word not in side.values.words:
        return _look(_WORD_SIZE, "muted", "page", "line", dashed=True)
    if word in context:
        return _look(_WORD_SIZE, "ink", f"{side.name}-soft", side.name, border_width=2)
    return _look(_WORD_SIZE, "ink", f"{side.name}-soft", f"{side.name}-edge")


def _look(
    size: int,
    ink: str,
    fill: str,
    border: str,
    margin: tuple[int, int] = (4, 5),
    border_width: int = 1,
    dashed: bool = False,
) -> dict[str, Any]:
    return {
        "shape": "box",
        "font": {"size": size, "color": colour(ink)},
        "color": {"background": colour(fill), "border": colour(border)},
        "margin": {"top": margin[0], "bottom": margin[0], "left": margin[1], "right": margin[1]},
        "borderWidth": border_width,
        "shapeProperties": {"borderDashes": [3, 3] if dashed else False},
    }
