"""Which charts a result saves, each with the title and the legend that it needs outside its page."""

import tomllib
from collections.abc import Iterator
from functools import cache

from synwmd_core.documents.answers.records import AnswerCheck
from synwmd_core.documents.records import DocumentComparison
from synwmd_core.errors import InputError
from synwmd_core.figures.chart import Chart
from synwmd_core.figures.documents.flow import flow_chart
from synwmd_core.figures.pair.bars import total_of_shares
from synwmd_core.figures.pair.links import alignment_chart
from synwmd_core.figures.pair.steps import receipt_blocks, step_blocks, working_blocks
from synwmd_core.figures.pair.words import change_in_words, changed_ids, is_long
from synwmd_core.figures.saving import Figure
from synwmd_core.pairs.explanation import Explanation
from synwmd_core.pairs.methods.registry import METHODS
from synwmd_core.pairs.scoring.comparison import Explanations, beside_the_papers
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.support.paths import asset


@cache
def _captions() -> dict[str, dict[str, str]]:
    return tomllib.loads(asset("captions.toml").read_text(encoding="utf-8"))


def _figure(chart: Chart, *more: str, **names: str) -> Figure:
    caption = _captions()[max((key for key in _captions() if chart.name.startswith(key)), key=len)]
    title, legend = (caption[part].format(side=chart.side.upper(), **names) for part in ("title", "legend"))
    return Figure(chart, title, " ".join(filter(None, (legend, chart.note, *more))))


def _charts(comparison: Explanations) -> Iterator[Chart]:
    yield alignment_chart(comparison.main)
    steps = (block for _, blocks in step_blocks(comparison) for block in blocks)
    for block in (*working_blocks(comparison.main), *receipt_blocks(comparison), *steps):
        if not isinstance(block, str):
            yield from block


def _shown_in(chart: Chart, comparison: Explanations) -> Explanation:
    """A main method's page also has steps of the two papers' methods."""
    of_shares = {f"shares-{own.method}-{chart.side}": own for own in comparison.explanations}
    step = chart.name.partition("-")[0]
    if step in ("flow", "cost", "plan"):
        return comparison.with_flows
    if step == "pairing" and comparison.with_pairs:
        return comparison.with_pairs
    return of_shares.get(chart.name, comparison.main)


def pair_figures(comparison: Explanations) -> list[Figure]:
    figures = []
    for chart in _charts(comparison):
        shown = _shown_in(chart, comparison)
        marked = changed_ids(shown)
        is_marked = chart.kind in ("tree", "ribbon") and any(word.startswith(chart.side) for word in marked)
        key = f"Magenta: {change_in_words(shown)}." if is_marked else ""
        if chart.kind == "plan" and any(order != sorted(order) for order in chart.content["order"]) and is_long(shown):
            key = "The phrases are reordered, so that few ribbons cross."
        figures.append(_figure(chart, key, method=METHODS[shown.method].title, total=total_of_shares(shown)))
    return figures


def figures_of_result(result: Explanation | DocumentComparison) -> list[Figure]:
    """A pair gets the same figures as from ``synwmd compare``, and so those of both papers under a main method."""
    if isinstance(result, AnswerCheck):
        raise InputError("The check of an answer has no chart. Save its marked claims with to_html().")
    if isinstance(result, DocumentComparison):
        return [_figure(flow_chart(result))]
    scorer = Scorer(result.settings)
    a, b = scorer.analyse_parses([result.a, result.b])
    return pair_figures(beside_the_papers(result, scorer, a, b))
