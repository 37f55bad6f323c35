"""What a scored dataset shows, from top to bottom: the same blocks for the Dataset page and for its report."""

from collections import Counter

import numpy as np
from markupsafe import Markup

from synwmd_core.datasets.scored.dataset import ScoredDataset, similarities
from synwmd_core.figures.chart import ChartTable
from synwmd_core.figures.dataset import charts
from synwmd_core.figures.dataset.pair_list import Linker, scored_list
from synwmd_core.figures.markup import Card, part
from synwmd_core.figures.report import Block, html_report, settings_blocks
from synwmd_core.figures.scripts import web_text
from synwmd_core.pairs.explanation import RELATIONS
from synwmd_core.pairs.methods.registry import METHODS

LISTED = 6
_HOW_TO_OPEN = " Click a point, or a similarity in the list, to open that pair."

ALL_PAIRS = "All pairs"
LISTS_OF_CHARTS = {"gold": "Furthest from gold", "methods": "Where the methods disagree most"}


def headline(dataset: ScoredDataset) -> list[Card]:
    scored, total = len(dataset.scored), len(dataset.rows)
    count = f"{scored:,} of {total:,}" if scored < total else f"{scored:,}"
    middle = f"Median similarity {np.median(similarities(dataset.scored)):.3f}" if scored else ""
    cards = [Card("Pairs scored", count, middle)]
    relations = Counter(row.score.relation for row in dataset.scored if row.score.relation)
    if relations:
        lines = [f"{RELATIONS[name]}: {relations[name]:,}" for name in RELATIONS if relations[name]]
        changed = relations.total() - relations["same"] - relations["unsure"]
        note = "\n".join([*lines, *dataset.scorer.standard_notes])
        cards.append(Card("The meaning changes in", f"{changed:,}", note))
    result = dataset.evaluation
    if result is None:
        return cards
    shown = {figure.key: "–" if figure.value is None else f"{figure.value:.3f}" for figure in result.figures}
    if result.decisions:
        others = ", ".join(f"{figure.title} {shown[figure.key]}" for figure in result.figures[1:-1])
        return [
            *cards,
            Card(f"Accuracy at threshold {result.decisions.threshold:g}", shown["accuracy"], others),
            Card("ROC AUC", shown["roc_auc"], "The chance that a “yes” pair scores above a “no” pair"),
        ]
    for figure in result.figures:
        interval = "95% interval {:.3f} to {:.3f}".format(*figure.interval) if figure.interval else ""
        cards.append(Card(f"{figure.title} with gold, {result.count:,} pairs", shown[figure.key], interval))
    return cards


def summary_blocks(dataset: ScoredDataset, link: Linker | None = None) -> list[Block]:
    """Without ``link``, as in a report, nothing can be clicked."""
    blocks: list[Block] = [
        part("cards", headline(dataset)),
        *(part("message", note, "warning") for note in dataset.notes),
        part("heading", "How the scores are spread", "The number of pairs at each similarity, from 0 to 1."),
        [charts.distribution(dataset)],
    ]
    if dataset.evaluation:
        blocks += _against_gold(dataset, link)
    if not dataset.wanted.documents:
        blocks += _against_rival(dataset, link)
        blocks += _heaviest_words(dataset, link)
    return blocks


def _against_gold(dataset: ScoredDataset, link: Linker | None) -> list[Block]:
    worst = dataset.widest(dataset.gold_gaps, LISTED)
    if dataset.evaluation and dataset.evaluation.decisions:
        guide = "The gap is how far a pair lies on the wrong side of the threshold; the widest come first."
    else:
        guide = "The gap is a pair's percentile by score less its percentile by gold; the widest come first."
    if link:
        guide += _HOW_TO_OPEN
    if worst:
        listing = scored_list(dataset, worst, LISTS_OF_CHARTS["gold"], link=link, columns=("gold", "gold gap"))
    else:
        listing = part("message", "They agree on every pair.", "success")
    return [
        part("heading", "Where the score and the gold value disagree", guide),
        [charts.against_gold(dataset, worst)],
        listing,
    ]


def _against_rival(dataset: ScoredDataset, link: Linker | None) -> list[Block]:
    worst = dataset.widest(dataset.rival_gaps, LISTED)
    main, rival = dataset.title_of(dataset.scorer), dataset.title_of(dataset.rival)
    guide = f"The gap is a pair's percentile under {main} less that under {rival}; the widest come first."
    if link:
        guide += _HOW_TO_OPEN
    if worst:
        listing = scored_list(dataset, worst, LISTS_OF_CHARTS["methods"], link=link, columns=("rival", "rival gap"))
    else:
        listing = part("message", "Both put the pairs in the same order.", "success")
    return [
        part("heading", f"Where two {'models' if dataset.has_two_models else 'methods'} disagree", guide),
        *_both_against_gold(dataset),
        [charts.against_rival(dataset, worst)],
        listing,
    ]


def _both_against_gold(dataset: ScoredDataset) -> list[Block]:
    """A table of only those figures that need no threshold, since each method has its own scale."""
    if not (dataset.evaluation and dataset.rival_evaluation):
        return []
    keys = ("spearman", "pearson", "roc_auc")
    titles = [figure.title for figure in dataset.evaluation.figures if figure.key in keys]
    rows = []
    for scorer, evaluation in ((dataset.scorer, dataset.evaluation), (dataset.rival, dataset.rival_evaluation)):
        values = [figure.value for figure in evaluation.figures if figure.key in keys]
        rows.append((dataset.title_of(scorer), *values))
    return [part("table", ChartTable(("Against gold", *titles), rows), "Both against gold")]


def _heaviest_words(dataset: ScoredDataset, link: Linker | None) -> list[Block]:
    guide = f"Each word's share of the {METHODS[dataset.words_method].title} distance, added up over all pairs."
    if link:
        guide += " Click a bar to filter the table below by that word."
    return [
        part("heading", "The words that add most distance", guide),
        charts.heaviest_words(dataset) or part("message", "No word adds any distance.", "info"),
    ]


def dataset_report(dataset: ScoredDataset) -> str:
    styles = Markup("<style>{}</style>").format(Markup(web_text("dataset.css")))
    blocks = [styles, *summary_blocks(dataset), *settings_blocks(dataset.scorer.settings)]
    return html_report(f"{dataset.scorer.entry.title} on {dataset.file.table.name}", blocks)
