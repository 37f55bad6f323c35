"""The explanation of one pair as a sequence of blocks, for the Compare page and for its report."""

import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from synwmd_core.figures.chart import Chart
from synwmd_core.figures.markup import part
from synwmd_core.figures.pair.answers import answers_card
from synwmd_core.figures.pair.bars import flow_charts, share_charts
from synwmd_core.figures.pair.formulas import score_card
from synwmd_core.figures.pair.heatmap import cost_charts, terms_chart
from synwmd_core.figures.pair.links import alignment_chart, pairing_chart
from synwmd_core.figures.pair.rating import typical_chart
from synwmd_core.figures.pair.receipt import charged_sentences, has_receipt, waterfall_chart
from synwmd_core.figures.pair.sankey import sankey_chart
from synwmd_core.figures.pair.trees import tree_charts
from synwmd_core.figures.pair.words import is_long, sides, word_count
from synwmd_core.figures.pair.working import working_charts
from synwmd_core.figures.report import Block, html_report, settings_blocks
from synwmd_core.pairs.explanation import Explanation
from synwmd_core.pairs.meaning.options import MeaningOptions
from synwmd_core.pairs.methods.registry import METHODS
from synwmd_core.pairs.scoring.comparison import Comparison, Explanations
from synwmd_core.pairs.scoring.provenance import provenance
from synwmd_core.support.paths import asset

_LARGEST_OPEN_MAP = 30
"""Words a side. A larger heat map is taller than a laptop's window."""


@cache
def _texts() -> dict[str, Any]:
    return tomllib.loads(asset("steps.toml").read_text(encoding="utf-8"))


def _heading(key: str, method: str, number: int = 0) -> Block:
    """A step's words from assets/steps.toml, where a method or a weighting may have words of its own."""
    general = _texts()[key]
    specific = general.get(method) or general.get(METHODS[method].weighting) or {}
    text = general | specific
    return part("heading", text["title"], text["guide"], number=number, details=text.get("details", ()), anchor=key)


def pair_bar(explanation: Explanation) -> Block:
    """Both sentences and both answers in brief, to stay in view."""
    meaning = explanation.meaning
    both = sides(explanation)
    mark_of_word = {}
    # Changes of meaning come last, and so win where a word has both kinds of mark.
    for change in sorted(explanation.changes, key=lambda change: change.material):
        for side, span in zip(both, (change.a, change.b), strict=True):
            for word in side.words_in(span):
                mark_of_word[side.id_of(word)] = "change" if change.material else "differs"
    words = {}
    for side in both:
        tokens = side.browser_tokens(range(len(side.parse.tokens)))
        words[side.name] = [(word_id, text, spaced, mark_of_word.get(word_id)) for word_id, text, spaced in tokens]
    return part(
        "pair_bar",
        words,
        answer=meaning.headline if meaning else "",
        changes=meaning is not None and meaning.is_changed,
        similarity=f"Similarity {explanation.similarity:.3f}",
    )


def _folded(charts: list[Chart], label: str, is_folded: bool) -> list[Chart]:
    return [replace(chart, folded=label if is_folded else "") for chart in charts]


def working_blocks(explanation: Explanation) -> list[Block]:
    """Nothing, unless the meaning was checked."""
    charts = working_charts(explanation)
    return [_heading("working", explanation.method), charts] if charts else []


def receipt_blocks(comparison: Explanations, chosen: str = "") -> Iterator[Block]:
    """Nothing, unless the method is itemised or a cross-encoder."""
    if has_receipt(comparison.main):
        yield _heading("receipt", comparison.main.method)
        yield charged_sentences(comparison.main)
        yield [waterfall_chart(comparison.main, chosen)]


def provenance_blocks(comparison: Explanations) -> list[Block]:
    notes = " ".join(provenance(comparison.scorer)) if isinstance(comparison, Comparison) else ""
    return [part("plain", notes)] if notes else []


def _steps(comparison: Explanations, chosen: str) -> Iterator[tuple[str, str, list[Block]]]:
    """For each step that the method has: its key in steps.toml, the method that it shows, and its content."""
    flows = comparison.with_flows
    scorer = comparison.scorer if isinstance(comparison, Comparison) else None
    long = is_long(flows)
    is_large = word_count(flows) > _LARGEST_OPEN_MAP
    if trees := tree_charts(flows, chosen):
        yield "structure", flows.method, [trees]
    if not METHODS[flows.method].reads_text_as_typed:
        yield "importance", flows.method, [flow_charts(flows, scorer.context if scorer else None, chosen)]
    if flows.match.terms:
        yield "terms", flows.method, [[terms_chart(flows, chosen)]]
    if moved := comparison.with_transport:
        yield "distance", moved.method, [_folded(cost_charts(moved, chosen), "The cost of every two words", is_large)]
        yield "transport", moved.method, [[sankey_chart(moved, chosen)]]
    if paired := comparison.with_pairs:
        yield "order", paired.method, [[pairing_chart(paired, chosen)]]
    cards = [score_card(item, leading=item is comparison.main) for item in comparison.explanations]
    shares = [chart for item in comparison.explanations for chart in share_charts(item, chosen)]
    blocks: list[Block] = [part("cards", cards), _folded(shares, "Each word's share", long)]
    if scorer and comparison.main.rated:
        typical = typical_chart(comparison.main.rated, scorer.typical_ratings(), scorer.rated_by.source)
        blocks.append(_folded([typical], typical.title, long))
    yield "score", comparison.main.method, blocks


def step_blocks(comparison: Explanations, chosen: str = "") -> Iterator[tuple[str, list[Block]]]:
    """Each step's key, and its heading and content."""
    for number, (key, method, blocks) in enumerate(_steps(comparison, chosen), start=1):
        yield key, [_heading(key, method, number), *blocks]


def jump_links(keys: Iterable[str], has_working: bool) -> Block:
    """Links to the first card and to the steps with these keys."""
    titles = {key: f"{number}  {_texts()[key]['title'].partition(':')[0]}" for number, key in enumerate(keys, start=1)}
    working = {"working": "The meaning check"} if has_working else {}
    return part("jump_links", {"answers": "The two answers", **working, **titles})


def corrections_in_words(explanation: Explanation) -> Iterator[tuple[str, str]]:
    for side, word, head in explanation.corrections:
        tokens = (explanation.a if side == "a" else explanation.b).tokens
        place = "is a root" if head == word else f"hangs from token {head + 1}, “{tokens[head].text}”"
        yield "correction", f"In {side.upper()}, token {word + 1}, “{tokens[word].text}”, {place}"


def pair_report(comparison: Explanations, options: MeaningOptions | None = None) -> str:
    """``options`` are those of the meaning check, for the record."""
    extras = list(corrections_in_words(comparison.main))
    if options:
        extras += [("glossary", line) for line in options.glossary.lines()]
    for name, parse in (("A", comparison.main.a), ("B", comparison.main.b)):
        if parse.is_given:
            extras.append(("parse", f"{name} was given as CoNLL-U"))
    if options:
        extras.append(("inference model", options.model))
    blocks = [
        pair_bar(comparison.main),
        answers_card(comparison.main),
        *provenance_blocks(comparison),
        [alignment_chart(comparison.main)],
        *working_blocks(comparison.main),
        *receipt_blocks(comparison),
        *(block for _, step in step_blocks(comparison) for block in step),
        *settings_blocks(comparison.main.settings, extras),
    ]
    return html_report("Two sentences compared", blocks)
