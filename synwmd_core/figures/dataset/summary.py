"""What a scored dataset shows, from top to bottom: the same blocks for the Dataset page and for its report."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from synwmd_core.datasets.scored.dataset import ScoredDataset, similarities
from synwmd_core.datasets.scored.disagreements import CHECK_DISAGREES, check_against_labels
from synwmd_core.figures.dataset import charts
from synwmd_core.figures.dataset.errors import MEASURES, printed_blocks, systems_blocks
from synwmd_core.figures.dataset.pair_list import Linker, scored_list
from synwmd_core.figures.markup import Card, part
from synwmd_core.figures.report import Block, html_report, settings_blocks, styles_block
from synwmd_core.pairs.explanation import RELATIONS
from synwmd_core.pairs.methods.registry import METHODS
from synwmd_core.support.wording import counted

LISTED = 6
_HOW_TO_OPEN = " Click a point, or a similarity in the list, to open that pair."

ALL_PAIRS = "All pairs"
CHECK_LIST = "Where the meaning check and the labels disagree"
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
        others += (
            "\nPrecision is the share of its “yes” that are right, and recall the share of the true “yes” it finds."
        )
        return [
            *cards,
            Card(f"Accuracy at threshold {result.decisions.threshold:g}", shown["accuracy"], others),
            Card("ROC AUC", shown["roc_auc"], MEASURES["roc_auc"]),
        ]
    for figure in result.figures:
        interval = "95% interval {:.3f} to {:.3f}".format(*figure.interval) if figure.interval else ""
        cards.append(
            Card(
                f"{figure.title} with gold, {result.count:,} pairs",
                shown[figure.key],
                f"{interval}\n{MEASURES[figure.key]}".strip(),
            )
        )
    return cards


def opening_blocks(dataset: ScoredDataset) -> list[Block]:
    """What stands above the error analysis."""
    return [part("cards", headline(dataset)), *(part("message", note, "warning") for note in dataset.notes)]


def summary_blocks(dataset: ScoredDataset, link: Linker | None = None) -> list[Block]:
    """What stands below the error analysis. Without ``link``, as in a report, nothing can be clicked."""
    blocks: list[Block] = [
        part("heading", "How the scores are spread", "The number of pairs at each similarity."),
        [charts.distribution(dataset)],
    ]
    if dataset.evaluation:
        blocks += _against_gold(dataset, link)
        blocks += _check_against_labels(dataset, link)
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


def _check_against_labels(dataset: ScoredDataset, link: Linker | None) -> list[Block]:
    """Nothing, unless the file has yes-or-no labels and the meaning was checked."""
    found = check_against_labels(dataset)
    if found is None:
        return []
    guide = (
        f"It calls {found.missed:,} of {found.labelled_no:,} “no” pairs the same, and finds a change in "
        f"{found.flagged:,} of {found.labelled_yes:,} “yes” pairs. It is unsure of {counted(found.unsure, 'pair')}. "
        "Either the check or the label can be wrong."
    )
    listed = found.rows[: 2 * LISTED]
    if len(listed) < len(found.rows):
        guide += f" These are the surest {len(listed)}."
        if link:
            guide += f" For the others, sort the table below by “{CHECK_DISAGREES}”."
    if listed:
        listing = scored_list(dataset, listed, CHECK_LIST, link=link, columns=("gold", "meaning"))
    else:
        listing = part("message", "It contradicts no label.", "success")
    return [part("heading", CHECK_LIST, guide), listing]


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
        *(systems_blocks(dataset.both_against_gold) if dataset.both_against_gold else ()),
        [charts.against_rival(dataset, worst)],
        listing,
    ]


def _heaviest_words(dataset: ScoredDataset, link: Linker | None) -> list[Block]:
    guide = f"Each word's share of the {METHODS[dataset.words_method].title} distance, added up over all pairs."
    if link:
        guide += " Click a bar to filter the table below by that word."
    return [
        part("heading", "The words that add most distance", guide),
        charts.heaviest_words(dataset) or part("message", "No word adds any distance.", "info"),
    ]


def dataset_report(dataset: ScoredDataset, by: Sequence[str] = ()) -> str:
    """``by`` are the names of the columns by which the error analysis also groups."""
    study = dataset.error_study(by)
    blocks = [
        styles_block("dataset.css"),
        *opening_blocks(dataset),
        *(printed_blocks(study) if study else ()),
        *summary_blocks(dataset),
        *settings_blocks(dataset.scorer.settings),
    ]
    return html_report(f"{dataset.scorer.entry.title} on {dataset.file.table.name}", blocks)
