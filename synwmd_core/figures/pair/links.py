"""The two sentences with lines or bands between their words: the alignment, and a method's pairing."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from synwmd_core.figures.chart import Chart, ChartTable, shortened
from synwmd_core.figures.pair.bands import Move, bands, moves, overlap, spans
from synwmd_core.figures.pair.words import ShownSentence, changed_ids, is_long, sides
from synwmd_core.pairs.explanation import Explanation, Link, WordPair
from synwmd_core.pairs.methods.registry import METHODS
from synwmd_core.support.wording import counted

_MOST_MOVES = 5
"""More than these would no longer stand out."""


def _words(side: ShownSentence, linked: Collection[int], changed: Collection[str]) -> list[dict[str, Any]]:
    words = []
    for word, (word_id, text, spaced) in enumerate(side.browser_tokens(range(len(side.parse.tokens)))):
        token = side.parse.tokens[word]
        alone = token.is_word and word not in linked
        hover = ""
        if alone:
            hover = f"{token.text}: no partner"
        elif text != token.text:
            # It is drawn shortened.
            hover = token.text
        look = {
            "alone": alone,
            "faint": not token.is_word,
            "marked": side.is_chosen(word),
            "changed": word_id in changed,
        }
        words.append({"id": word_id, "text": text, "spaced": spaced, "hover": hover, **look})
    return words


def _band(a: ShownSentence, b: ShownSentence, links: Sequence[Link | WordPair], strong: bool) -> dict[str, Any]:
    both = spans(links)
    hover = " ↔ ".join(shortened(side.stretch(span), 80) for side, span in zip((a, b), both, strict=True))
    return {"spans": [[span[0], span[-1]] for span in both], "loud": strong, "hover": hover}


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
        "bands": [_band(a, b, band, strong=True) for band in sorted(bands(links), key=len, reverse=True)],
        "long": is_long(explanation),
    }
    return Chart(
        "alignment",
        "The two sentences with their matched words joined",
        content,
        ChartTable(("A", "B", "Confidence"), [(a.text(link.a), b.text(link.b), link.confidence) for link in links]),
        kind="ribbon",
        note="Counterparts are joined, and any dashed word has none.",
        folded="Which words are counterparts" if is_long(explanation) else "",
    )


def _good_pairs(explanation: Explanation) -> list[WordPair]:
    """A method must pair every word, also "the" with "and". Good are counterparts, and two of the same word."""
    linked = set(explanation.alignment)
    a, b = explanation.a.tokens, explanation.b.tokens
    pairs = explanation.match.pairs or ()
    return [pair for pair in pairs if (pair.a, pair.b) in linked or a[pair.a].norm == b[pair.b].norm]


def largest_moves(explanation: Explanation, most: int = _MOST_MOVES) -> list[Move]:
    """Up to ``most`` moves that do not overlap, the costliest first. Poor pairs and words in place make none."""
    found: list[Move] = []
    for move in moves(_good_pairs(explanation)):
        is_clear = not any(overlap(move.pairs, earlier.pairs) for earlier in found)
        if len(found) < most and is_clear and not move.is_in_place:
            found.append(move)
    return found


def pairing_chart(explanation: Explanation, chosen: str = "", most_moves: int = _MOST_MOVES) -> Chart:
    """A method's own word pairs. Where it discounts moves, the ``most_moves`` costliest stand out."""
    a, b = sides(explanation, chosen)
    pairs = explanation.match.pairs or ()
    discounts = METHODS[explanation.method].discounts_moves
    good = _good_pairs(explanation)
    every = moves(good)
    strong = largest_moves(explanation, most_moves) if discounts else every
    in_strong = {pair for move in strong for pair in move.pairs}
    # A word that takes no part is not one that found no partner.
    words_a = _words(a, {pair.a for pair in pairs} | _taking_no_part(a), changed_ids(explanation))
    words_b = _words(b, {pair.b for pair in pairs} | _taking_no_part(b), changed_ids(explanation))
    content: dict[str, Any] = {"a": words_a, "b": words_b, "long": is_long(explanation)}
    content["links"] = [
        {
            "a": pair.a,
            "b": pair.b,
            "strength": max(0.0, pair.similarity),
            "dashed": pair.leftover,
            "poor": pair not in good,
            "quiet": pair not in in_strong,
            "hover": f"{a.text(pair.a)} ↔ {b.text(pair.b)}\n{_pair_hover(pair)}",
        }
        for pair in pairs
    ]
    content["bands"] = [_move_band(a, b, move, strong=move in strong, discounts=discounts) for move in every]
    has_leftovers = any(pair.leftover for pair in pairs)
    note = "A dashed line is a choice that the other word does not return." if has_leftovers else ""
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
            word = words_a[pair.a] if a_is_longer else words_b[pair.b]
            word["notes"] = numbers
        content["key"] = _key_of_numbers(explanation)
        note = _legend_of_moves(every, strong, has_leftovers)
    if any(pair not in good and not pair.leftover for pair in pairs):
        note = f"{note} Dotted: a poor match.".strip()
    if any(word["alone"] for word in (*words_a, *words_b)):
        note = f"{note} A dashed word has no partner.".strip()
    rows = []
    for pair in pairs:
        kind = "" if pair in good else "poor match"
        if pair.leftover:
            kind = "leftover"
        rows.append((a.text(pair.a), b.text(pair.b), pair.similarity, pair.places, pair.relative, pair.discount, kind))
    return Chart(
        "pairing",
        "The words of both sentences, joined in pairs",
        content,
        ChartTable(("A", "B", "Similarity", "Places moved", "Relative move", "Discount", "Kind"), rows),
        kind="ribbon",
        note=note,
    )


def _key_of_numbers(explanation: Explanation) -> str:
    if explanation.settings.positions == "whole":
        return "Numbers: how many places the words moved"
    return "Numbers: how far the words moved, where 1 is the whole sentence"


def _taking_no_part(side: ShownSentence) -> set[int]:
    return set(range(len(side.parse.tokens))) - set(side.values.words)


def _legend_of_moves(every: Sequence[Move], strong: Sequence[Move], has_leftovers: bool) -> str:
    legend = "Strong: words that moved, with their order distance." if strong else "No matching words moved far."
    if all(move.is_in_place or move in strong for move in every):
        legend += " Pale: in place."
    else:
        legend += " Pale: in place, or a lesser move."
    if has_leftovers:
        legend += " Dashed: a leftover word, whose partner was taken."
    return legend


def _move_band(a: ShownSentence, b: ShownSentence, move: Move, strong: bool, discounts: bool) -> dict[str, Any]:
    band = _band(a, b, move.pairs, strong)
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
    moved = f"moved {counted(pair.places, 'place')} ({pair.relative:.0%} of the sentence)"
    return f"similarity {pair.similarity:.3f}\n{moved}\ndiscount ×{pair.discount:.3f}"
