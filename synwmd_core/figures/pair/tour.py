"""The Tour's slides. Every caption is made from the pair's own numbers."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from synwmd_core.figures.markup import part
from synwmd_core.figures.pair.answers import answers_card
from synwmd_core.figures.pair.bars import flow_charts
from synwmd_core.figures.pair.links import pairing_chart
from synwmd_core.figures.pair.sankey import sankey_chart
from synwmd_core.figures.pair.steps import tree_charts
from synwmd_core.figures.report import Block
from synwmd_core.scoring.comparison import Comparison
from synwmd_core.scoring.narration import by_weight, listed, quote
from synwmd_core.text.tokens import Parse

_HALF_SLIDE = 700


class Slide(NamedTuple):
    caption: str
    blocks: list[Block]


def _question(comparison: Comparison) -> Slide:
    a, b = ({token.norm for token in parse.tokens if token.is_word} for parse in (comparison.main.a, comparison.main.b))
    caption = f"They share {len(a & b) or 'none'} of their {len(a | b)} different words. Does that tell us enough?"
    return Slide(caption, [part("sentences", comparison.main.a.text, comparison.main.b.text)])


def _weights(comparison: Comparison) -> Slide:
    main, parts = comparison.main, []
    for name, parse, values in (("A", main.a, main.match.a), ("B", main.b, main.match.b)):
        heaviest = by_weight(parse, values)[:2]
        verb = "carry" if heaviest[1:] else "carries"
        share = sum(map(values.flow_of, heaviest))
        parts.append(
            f"In {name}, {listed([quote(parse, word) for word in heaviest])} {verb} {share:.0%} of the weight."
        )
    return Slide(" ".join(parts), [flow_charts(main, None)])


def _skeleton(name: str, parse: Parse) -> str:
    if not (parse.is_given or parse.language.pipeline):
        return f"There is no parser for {parse.language.title}, so {name} has no tree."
    roots = [index for index, token in enumerate(parse.tokens) if token.head == index]
    subjects = [
        quote(parse, index)
        for index, token in enumerate(parse.tokens)
        if token.head == roots[0] and token.dep.startswith("nsubj")
    ]
    subject = f", with {subjects[0]} as its subject" if subjects and not roots[1:] else ""
    return f"{name} is built around {listed([quote(parse, root) for root in roots[:3]])}{subject}."


def _structure(comparison: Comparison) -> Slide:
    caption = f"{_skeleton('A', comparison.main.a)} {_skeleton('B', comparison.main.b)}"
    charts = tree_charts(comparison)
    both_fit = all(chart.content["width"] < _HALF_SLIDE for chart in charts)
    return Slide(caption, [[replace(chart, half=both_fit) for chart in charts]])


def _transport(comparison: Comparison) -> Slide:
    main = comparison.main
    transport = main.match.transport
    assert transport is not None
    if not transport.corrected:
        return Slide("Every word finds its exact copy, so moving the meaning costs nothing.", [[sankey_chart(main)]])
    matched = sum(flow.mass for flow in transport.plan if (flow.a, flow.b) in main.alignment)
    dearest = max(transport.plan, key=lambda flow: flow.paid)
    caption = (
        f"{matched:.0%} of the meaning moves between words that match. The dearest move is from "
        f"{quote(main.a, dearest.a)} to {quote(main.b, dearest.b)}: "
        f"{dearest.paid / transport.corrected:.0%} of the cost."
    )
    return Slide(caption, [[sankey_chart(main)]])


def _order(comparison: Comparison) -> Slide:
    paired = comparison.under(method="hybrid")
    farthest = max(paired.match.pairs or (), key=lambda pair: pair.similarity * (1 - pair.discount))
    unmoved = comparison.under(method="hybrid", kappa=0).similarity
    if unmoved - paired.similarity < 0.0005:
        caption = f"The words stay so near their places that order costs nothing: the hybrid score is {unmoved:.3f}."
    else:
        caption = (
            f"The move of {quote(paired.a, farthest.a)} costs most. In all, order "
            f"takes the hybrid score from {unmoved:.3f} to {paired.similarity:.3f}."
        )
    return Slide(caption, [[pairing_chart(paired)]])


def _verdict(comparison: Comparison) -> Slide:
    main = comparison.main
    return Slide("", [answers_card(main, "" if main.meaning else "The meaning check's model is not downloaded.")])


SLIDES: dict[str, Callable[[Comparison], Slide]] = {
    "Do these say the same thing?": _question,
    "The words that matter": _weights,
    "The structure": _structure,
    "How meaning moves": _transport,
    "What order costs": _order,
    "The verdict": _verdict,
}
"""Each takes a comparison under SynWMD."""
