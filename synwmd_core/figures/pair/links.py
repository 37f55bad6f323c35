"""The two sentences with lines or bands between their words: the alignment, and a method's pairing."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from synwmd_core.figures.chart import Chart, ChartTable, shortened
from synwmd_core.figures.pair.bands import Move, bands, moves, overlap, spans
from synwmd_core.figures.pair.words import ShownSentence, changed_ids, is_long, sides
from synwmd_core.pairs.explanation import Explanation, Link, WordPair
from synwmd_core.pairs.methods.registry import METHODS

_MOST_MOVES = 5
"""More than these would no longer stand out."""


def _words(side: ShownSentence, linked: Collection[int], changed: Collection[str]) -> list[dict[str, Any]]:
    words = []
    for word, (word_id, text, spaced) in enumerate(side.pieces(range(len(side.parse.tokens)))):
        token = side.parse.tokens[word]
        alone = token.is_word and word not in linked
        hover = f"{token.text}: no partner" if alone else token.text * (text != token.text)
        look = {
            "alone": alone,
            "faint": not token.is_word,
            "marked": side.is_chosen(word),
            "changed": word_id in changed,
        }
        words.append({"id": word_id, "text": text, "spaced": spaced, "hover": hover, **look})
    return words


def _band(a: ShownSentence, b: ShownSentence, links: Sequence[Link | WordPair], loud: bool) -> dict[str, Any]:
    both = spans(links)
    hover = " ↔ ".join(shortened(side.stretch(span), 80) for side, span in zip((a, b), both, strict=True))
    return {"spans": [[span[0], span[-1]] for span in both], "loud": loud, "hover": hover}


def alignment_chart(explanation: Explanation, chosen: str = "") -> Chart:
    """The links that a person would draw."""
    a, b = sides(explanation, chosen)
    links = [link for link in explanation.links if a.parse.tokens[link.a].is_word or b.parse.tokens[link.b].is_word]
    content = {
        "a": _words(a, {link.a for link in links}, changed_ids(explanation)),
        "b": _words(b, {link.b for link in links}, changed_ids(explanation)),
        "links": [
            {
                "a": link.a,
                "b": link.b,
                "strength": link.confidence**2,
                "hover": f"{a.text(link.a)} ↔ {b.text(link.b)}\nconfidence {link.confidence:.0%}",
            }
            for link in links
        ],
        "bands": [_band(a, b, band, loud=True) for band in sorted(bands(links), key=len, reverse=True)],
        "long": is_long(explanation),
    }
    return Chart(
        "alignment",
        "The two sentences with their matched words joined",
        content,
        ChartTable(("A", "B", "Confidence"), [(a.text(link.a), b.text(link.b), link.confidence) for link in links]),
        kind="ribbon",
        note="Counterparts are joined, and a dashed word has none.",
        folded="Which words are counterparts" * is_long(explanation),
    )


def largest_moves(explanation: Explanation, most: int = _MOST_MOVES) -> list[Move]:
    """Of words that are not in place, the costliest first."""
    found: list[Move] = []
    for move in moves(explanation.match.pairs or ()):
        if len(found) < most and not move.is_in_place and not any(overlap(move.pairs, x.pairs) for x in found):
            found.append(move)
    return found


def pairing_chart(explanation: Explanation, chosen: str = "", most_moves: int = _MOST_MOVES) -> Chart:
    """A method's own word pairs. Where it discounts moves, the ``most_moves`` costliest stand out."""
    a, b = sides(explanation, chosen)
    pairs, discounts = explanation.match.pairs or (), METHODS[explanation.method].discounts_moves
    every = moves(pairs)
    loud = largest_moves(explanation, most_moves) if discounts else every
    in_loud = {pair for move in loud for pair in move.pairs}
    # A word that takes no part is not one that found no partner.
    words_a, words_b = (
        _words(
            side,
            {(pair.a, pair.b)[place] for pair in pairs} | (set(range(len(side.parse.tokens))) - set(side.values.words)),
            changed_ids(explanation),
        )
        for place, side in enumerate((a, b))
    )
    content: dict[str, Any] = {"a": words_a, "b": words_b, "long": is_long(explanation)}
    content["links"] = [
        {
            "a": pair.a,
            "b": pair.b,
            "strength": max(0.0, pair.similarity),
            "dashed": pair.leftover,
            "quiet": pair not in in_loud,
            "hover": f"{a.text(pair.a)} ↔ {b.text(pair.b)}\n{_pair_hover(pair)}",
        }
        for pair in pairs
    ]
    content["bands"] = [_move_band(a, b, move, move in loud, discounts) for move in every]
    has_leftovers = any(pair.leftover for pair in pairs)
    note = "A dashed line is a choice that the other word does not return." * has_leftovers
    if discounts:
        a_is_longer = len(a.values.words) > len(b.values.words)
        titles = ["similarity", "places moved", "order distance", "discount"]
        content["notes"] = {"side": "a" if a_is_longer else "b", "titles": titles}
        for pair in pairs:
            numbers = (
                f"{pair.similarity:.2f}",
                str(pair.places),
                f"{pair.order_distance:.2f}",
                f"×{pair.discount:.2f}",
            )
            (words_a[pair.a] if a_is_longer else words_b[pair.b])["notes"] = numbers
        note = "Strong: words that moved, with their order distance. Pale: " if loud else "No words moved far. Pale: "
        note += (
            "in place." if all(move.is_in_place or move in loud for move in every) else "in place, or a lesser move."
        )
        note += " Dashed: a leftover word, whose partner was taken." * has_leftovers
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


def _move_band(a: ShownSentence, b: ShownSentence, move: Move, loud: bool, discounts: bool) -> dict[str, Any]:
    band = _band(a, b, move.pairs, loud)
    if not discounts:
        return band
    distance = f"{move.order_distance:.2f}" if move.order_distance < 1 else f"{move.order_distance:.0f}"
    return band | {"label": distance, "hover": f"{band['hover']}\norder distance {distance}"}


def moves_chart(explanation: Explanation, most_moves: int) -> Chart:
    """For a slide: the pairing without its words' numbers, and without the lines of leftover words."""
    chart = pairing_chart(explanation, most_moves=most_moves)
    content = {side: [word | {"notes": None} for word in chart.content[side]] for side in "ab"}
    content["links"] = [link for link in chart.content["links"] if not link["dashed"]]
    return replace(chart, content={**chart.content, **content, "notes": None}, note="")


def _pair_hover(pair: WordPair) -> str:
    moved = f"moved {pair.places} place{'s' * (pair.places != 1)} ({pair.relative:.0%} of the sentence)"
    return f"similarity {pair.similarity:.3f}\n{moved}\ndiscount ×{pair.discount:.3f}"
