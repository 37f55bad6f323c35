"""The two sentences with lines between their words: the alignment, and a method's pairing."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from synwmd_core.explanation import Explanation, WordPair
from synwmd_core.figures.chart import Chart, ChartTable, shortened
from synwmd_core.figures.pair.words import ShownSentence, sides
from synwmd_core.methods.registry import METHODS


def _word(side: ShownSentence, word: int, linked: Collection[int]) -> dict[str, Any]:
    token = side.parse.tokens[word]
    alone = token.is_word and word not in linked
    return {
        "id": side.id_of(word),
        "text": shortened(token.text),
        "hover": f"{token.text}: no partner" if alone else token.text * (shortened(token.text) != token.text),
        "alone": alone,
        "faint": not token.is_word,
        "marked": side.is_chosen(word),
    }


def alignment_chart(explanation: Explanation, chosen: str = "") -> Chart:
    """The links that a person would draw."""
    a, b = sides(explanation, chosen)
    links = [link for link in explanation.links if a.parse.tokens[link.a].is_word or b.parse.tokens[link.b].is_word]
    linked_a, linked_b = {link.a for link in links}, {link.b for link in links}
    content = {
        "a": [_word(a, word, linked_a) for word in range(len(a.parse.tokens))],
        "b": [_word(b, word, linked_b) for word in range(len(b.parse.tokens))],
        "links": [
            {
                "a": link.a,
                "b": link.b,
                "strength": link.confidence**2,
                "marked": a.is_chosen(link.a) or b.is_chosen(link.b),
                "hover": f"{a.text(link.a)} ↔ {b.text(link.b)}\nconfidence {link.confidence:.0%}",
            }
            for link in links
        ],
    }
    return Chart(
        "alignment",
        "The two sentences with their matched words joined",
        content,
        ChartTable(("A", "B", "Confidence"), [(a.text(link.a), b.text(link.b), link.confidence) for link in links]),
        kind="ribbon",
        note="Lines join counterparts; a dashed word has none. Point at a word to single out its line.",
    )


def pairing_chart(explanation: Explanation, chosen: str = "") -> Chart:
    """A method's own word pairs. Word Mover's Order has one for each word of the longer sentence, with its numbers."""
    a, b = sides(explanation, chosen)
    pairs = explanation.match.pairs or ()
    words_a = {word: _word(a, word, {pair.a for pair in pairs}) for word in a.values.words}
    words_b = {word: _word(b, word, {pair.b for pair in pairs}) for word in b.values.words}
    content: dict[str, Any] = {"a": list(words_a.values()), "b": list(words_b.values())}
    content["links"] = [
        {
            "a": a.values.words.index(pair.a),
            "b": b.values.words.index(pair.b),
            "strength": max(0.0, pair.similarity),
            "dashed": pair.leftover,
            "marked": a.is_chosen(pair.a) or b.is_chosen(pair.b),
            "hover": f"{a.text(pair.a)} ↔ {b.text(pair.b)}\n{_pair_hover(pair)}",
        }
        for pair in pairs
    ]
    note = "A dashed line is a choice that the other word does not return." * any(pair.leftover for pair in pairs)
    if METHODS[explanation.method].discounts_moves:
        a_is_longer = len(words_a) > len(words_b)
        content["notes"] = {
            "side": "a" if a_is_longer else "b",
            "titles": ["similarity", "places moved", "order distance", "discount"],
            "short": ["similarity", "moved", "distance", "discount"],
            "shortest": ["sim.", "moved", "dist.", "disc."],
        }
        for pair in pairs:
            numbers = [
                f"{pair.similarity:.2f}",
                str(pair.places),
                f"{pair.order_distance:.2f}",
                f"×{pair.discount:.2f}",
            ]
            (words_a[pair.a] if a_is_longer else words_b[pair.b])["notes"] = numbers
        note = note and "A dashed line is a leftover word, which shares a partner that was already taken."
    rows = [
        (a.text(p.a), b.text(p.b), p.similarity, p.places, p.relative, p.discount, "leftover" if p.leftover else "")
        for p in pairs
    ]
    return Chart(
        "pairing",
        "The words of both sentences, joined in pairs",
        content,
        ChartTable(("A", "B", "Similarity", "Places moved", "Relative move", "Discount", "Kind"), rows),
        kind="ribbon",
        note=note,
    )


def moves_chart(explanation: Explanation, moves: Collection[WordPair]) -> Chart:
    """For a slide: the pairing without its numbers, and with these pairs marked."""
    chart = pairing_chart(explanation)
    ids = {word_id for pair in moves for word_id in (f"a{pair.a}", f"b{pair.b}")}
    content = {
        side: [word | {"notes": None, "marked": word["id"] in ids} for word in chart.content[side]] for side in "ab"
    }
    pairs = zip(chart.content["links"], explanation.match.pairs or (), strict=True)
    content["links"] = [link | {"marked": pair in moves} for link, pair in pairs]
    return replace(chart, content=content, note="")


def _pair_hover(pair: WordPair) -> str:
    moved = f"moved {pair.places} place{'s' * (pair.places != 1)} ({pair.relative:.0%} of the sentence)"
    return f"similarity {pair.similarity:.3f}\n{moved}\ndiscount ×{pair.discount:.3f}"
