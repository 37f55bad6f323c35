"""The explanation of one pair as a sequence of blocks, for the Compare page and for its report."""

import tomllib
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from synwmd_core.figures.chart import Chart
from synwmd_core.figures.markup import part
from synwmd_core.figures.pair.bars import flow_charts, share_charts
from synwmd_core.figures.pair.formulas import score_card
from synwmd_core.figures.pair.heatmap import cost_charts
from synwmd_core.figures.pair.links import alignment_chart, pairing_chart
from synwmd_core.figures.pair.rating import typical_chart
from synwmd_core.figures.pair.receipt import charged_sentences, waterfall_chart
from synwmd_core.figures.pair.sankey import sankey_chart
from synwmd_core.figures.pair.trees import tree_chart
from synwmd_core.figures.pair.words import sides
from synwmd_core.figures.report import Block, html_report, settings_blocks
from synwmd_core.methods.registry import METHODS
from synwmd_core.scoring.comparison import Study
from synwmd_core.scoring.narration import why
from synwmd_core.support.paths import asset


@cache
def _texts() -> dict[str, Any]:
    return tomllib.loads(asset("steps.toml").read_text(encoding="utf-8"))


def verdict_blocks(study: Study, chosen: str = "") -> Iterator[Block]:
    main = study.main
    markup = part("verdict", METHODS[main.method].title, main.similarity, main.rated, why(main), bool(main.notices))
    for notice in main.notices:
        markup += part("message", notice.message, "notice")
    for warning in main.warnings:
        markup += part("message", warning, "warning")
    yield markup
    yield [alignment_chart(main, chosen)]


def _heading(key: str, method: str, number: int = 0) -> Block:
    general = _texts()[key]
    text = general | next((general[name] for name in (method, METHODS[method].weighting) if name in general), {})
    return part("heading", text["title"], text["guide"], number, text.get("details", ()))


def receipt_blocks(study: Study, chosen: str = "") -> Iterator[Block]:
    """Nothing, unless the method is itemised."""
    if study.main.match.charges is not None:
        yield _heading("receipt", study.main.method)
        yield charged_sentences(study.main)
        yield [waterfall_chart(study.main, chosen)]


def tree_charts(study: Study, chosen: str = "") -> list[Chart]:
    transport = study.with_flows.match.transport
    subtrees = (transport.subtrees_a, transport.subtrees_b) if transport else ((), ())
    charts = [tree_chart(side, own) for side, own in zip(sides(study.with_flows, chosen), subtrees, strict=True)]
    return [replace(chart, half=all(other.half for other in charts)) for chart in charts]


def _steps(study: Study, chosen: str) -> Iterator[tuple[str, str, list[Block]]]:
    """For each step that the method has: its key in steps.toml, the method that it shows, and its content."""
    flows = study.with_flows
    yield "structure", flows.method, [tree_charts(study, chosen)]
    yield "importance", flows.method, [flow_charts(flows, study.scorer.table, chosen)]
    if moved := study.with_transport:
        yield "distance", moved.method, [cost_charts(moved, chosen)]
        yield "transport", moved.method, [[sankey_chart(moved, chosen)]]
    if paired := study.with_pairs:
        yield "order", paired.method, [[pairing_chart(paired, chosen)]]
    cards = [score_card(item, leading=item is study.main) for item in study.explanations]
    shares = [chart for item in study.explanations for chart in share_charts(item, chosen)]
    blocks: list[Block] = [part("cards", cards), shares]
    if study.main.rated:
        blocks.append(
            [typical_chart(study.main.rated, study.scorer.typical_ratings(), study.scorer.calibration.source)]
        )
    yield "score", study.main.method, blocks


def step_blocks(study: Study, chosen: str = "") -> Iterator[tuple[str, list[Block]]]:
    """Each step's key, and its heading and content."""
    for number, (key, method, blocks) in enumerate(_steps(study, chosen), start=1):
        yield key, [_heading(key, method, number), *blocks]


def pair_report(study: Study) -> str:
    blocks = [
        part("sentences", study.main.a.text, study.main.b.text),
        *verdict_blocks(study),
        *receipt_blocks(study),
        *(block for _, step in step_blocks(study) for block in step),
        *settings_blocks(study.main.settings),
    ]
    return html_report("Why these two sentences are this similar", blocks)
