"""What a scored dataset shows, from top to bottom: the same blocks for the Dataset page and for its report."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from synwmd_core.datasets.scored.dataset import Scored, ScoredDataset, similarities
from synwmd_core.figures.chart import ChartTable
from synwmd_core.figures.dataset import charts
from synwmd_core.figures.marking import Stretch, stretches
from synwmd_core.figures.markup import Card, part, templates
from synwmd_core.figures.pair.model_gap import gap_in_words
from synwmd_core.figures.report import Block, html_report, settings_blocks
from synwmd_core.figures.scripts import web_text
from synwmd_core.pairs.explanation import RELATIONS
from synwmd_core.pairs.methods.registry import METHODS
from synwmd_core.settings import Settings

LISTED = 6
_LONGEST_TEXT = 600

ALL_PAIRS = "All pairs"
LISTS_OF_CHARTS = {"gold": "Furthest from gold", "methods": "Where the methods disagree most"}


class RowPlace(NamedTuple):
    """Where on the page a row stands."""

    label: str
    """Its list's."""
    place: int


class Linker(NamedTuple):
    address: Callable[[Scored, Settings, str], str]
    """Opens a row of the list with this label."""
    opened: RowPlace | None = None
    """The row that the visitor has just come back from."""


class Headline(NamedTuple):
    text: str
    link: str = ""


class Line(NamedTuple):
    """One row of a list of pairs."""

    row: int
    texts: Mapping[str, Sequence[Stretch]]
    """By side; the side of a lone sentence is empty."""
    figures: Sequence[Headline]
    error: str = ""
    remark: str = ""
    is_opened: bool = False


def pair_list(label: str, columns: Sequence[str], lines: Sequence[Line], subject: str = "Sentences") -> Markup:
    return Markup(
        templates().get_template("pair-list.html").render(label=label, subject=subject, columns=columns, lines=lines)
    )


def scored_list(
    dataset: ScoredDataset, rows: Sequence[Scored], label: str, link: Linker | None, columns: Sequence[str]
) -> Markup:
    """``columns`` follow the similarity, and are keys of ``cells`` below."""
    binary = bool(dataset.evaluation and dataset.evaluation.decisions)
    decimals = next((n for n in (0, 1) if all(round(row.pair.gold or 0, n) == (row.pair.gold or 0) for row in rows)), 2)

    def similarity(row: Scored, value: float | None, settings: Settings) -> Headline:
        if value is None:
            return Headline("–")
        return Headline(f"{value:.3f}", link.address(row, settings, label) if link else "")

    def gold(row: Scored) -> Headline:
        value = row.pair.gold
        return Headline(
            "–" if value is None else ("yes" if value == 1 else "no") if binary else f"{value:.{decimals}f}"
        )

    def share(value: float | None) -> Headline:
        return Headline("–" if value is None else f"{value:.0%}")

    def gap(value: float, digits: int) -> Headline:
        return Headline(f"{value:+.{digits}f}".replace("-", "−"))

    cells: dict[str, tuple[str, Callable[[Scored], Headline]]] = {
        "main": (
            dataset.title_of(dataset.scorer),
            lambda row: similarity(row, row.score.similarity, dataset.scorer.settings),
        ),
        "rival": (dataset.title_of(dataset.rival), lambda row: similarity(row, row.rival, dataset.rival.settings)),
        "rating": ("Rating", lambda row: Headline("–" if row.score.rating is None else f"{row.score.rating:.1f}")),
        "gold": ("Gold", gold),
        "meaning": (
            "Same meaning",
            lambda row: Headline(row.score.meaning.chance_in_words if row.score.meaning else "–"),
        ),
        "support": ("Support", lambda row: share(row.score.support)),
        "coverage": ("Coverage", lambda row: share(row.score.coverage)),
        "gold gap": ("Gap", lambda row: gap(dataset.gold_gaps[row.place], 3 if binary else 0)),
        "rival gap": ("Gap", lambda row: gap(dataset.rival_gaps[row.place], 0)),
    }
    chosen = [cells[name] for name in ("main", *columns)]
    lines = [
        Line(
            row.pair.line,
            _texts(row),
            [figure(row) for _, figure in chosen],
            row.score.error or "",
            "\n".join(filter(None, (_remark(row), _model_gap(dataset, row) if "rival gap" in columns else ""))),
            link is not None and link.opened == (label, row.place),
        )
        for row in rows
    ]
    return pair_list(label, [title for title, _ in chosen], lines)


def _texts(row: Scored) -> dict[str, list[Stretch]]:
    changes = row.score.meaning.material if row.score.meaning else ()
    return {
        side: stretches(text, changes, side, (0, _LONGEST_TEXT)) + [Stretch("…")] * (len(text) > _LONGEST_TEXT)
        for side, text in (("a", row.pair.a), ("b", row.pair.b))
    }


def _model_gap(dataset: ScoredDataset, row: Scored) -> str:
    if not dataset.has_two_models or "embedding" not in dataset.scorer.entry.parameters:
        return ""
    return gap_in_words(*(scorer.compare(row.pair.a, row.pair.b) for scorer in (dataset.scorer, dataset.rival)))


def _remark(row: Scored) -> str:
    meaning = row.score.meaning
    return (
        f"{meaning.headline}. {meaning.reason}"
        if meaning and meaning.reason != meaning.headline
        else row.score.reason or ""
    )


def headline(dataset: ScoredDataset) -> list[Card]:
    scored, total = len(dataset.scored), len(dataset.rows)
    middle = f"Median similarity {np.median(similarities(dataset.scored)):.3f}" if scored else ""
    cards = [Card("Pairs scored", f"{scored:,}" + (f" of {total:,}" if scored < total else ""), middle)]
    if relations := Counter(row.score.relation for row in dataset.scored if row.score.relation):
        lines = [(RELATIONS[name], f"{relations[name]:,}") for name in RELATIONS if relations[name]]
        changed = relations.total() - relations["same"] - relations["unsure"]
        note = "\n".join([*(f"{title}: {count}" for title, count in lines), *dataset.scorer.standard_notes])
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
    opens = " Click a point, or a similarity in the list, to open that pair." if link else ""
    blocks: list[Block] = [
        part("cards", headline(dataset)),
        *(part("message", note, "warning") for note in dataset.notes),
        part("heading", "How the scores are spread", "The number of pairs at each similarity, from 0 to 1."),
        [charts.distribution(dataset)],
    ]
    if dataset.evaluation:
        worst = dataset.widest(dataset.gold_gaps, LISTED)
        if dataset.evaluation.decisions:
            guide = "The gap is how far a pair lies on the wrong side of the threshold; the widest come first."
        else:
            guide = "The gap is a pair's percentile by score less its percentile by gold; the widest come first."
        blocks += [
            part("heading", "Where the score and the gold value disagree", guide + opens),
            [charts.against_gold(dataset, worst)],
            scored_list(dataset, worst, LISTS_OF_CHARTS["gold"], link, ("gold", "gold gap"))
            if worst
            else part("message", "They agree on every pair.", "success"),
        ]
    if dataset.wanted.documents:
        return blocks
    worst = dataset.widest(dataset.rival_gaps, LISTED)
    main, rival = map(dataset.title_of, (dataset.scorer, dataset.rival))
    guide = f"The gap is a pair's percentile under {main} less that under {rival}; the widest come first."
    blocks += [
        part("heading", f"Where two {'models' if dataset.has_two_models else 'methods'} disagree", guide + opens),
        *_both_against_gold(dataset),
        [charts.against_rival(dataset, worst)],
        scored_list(dataset, worst, LISTS_OF_CHARTS["methods"], link, ("rival", "rival gap"))
        if worst
        else part("message", "Both put the pairs in the same order.", "success"),
    ]
    guide = f"Each word's share of the {METHODS[dataset.words_method].title} distance, added up over all pairs."
    guide += " Click a bar to filter the table below by that word." if link else ""
    return [
        *blocks,
        part("heading", "The words that add most distance", guide),
        charts.heaviest_words(dataset) or part("message", "No word adds any distance.", "info"),
    ]


def _both_against_gold(dataset: ScoredDataset) -> list[Block]:
    """Only figures that need no threshold, since each has its own scale."""
    if not (dataset.evaluation and dataset.rival_evaluation):
        return []
    both = {dataset.scorer: dataset.evaluation, dataset.rival: dataset.rival_evaluation}
    figures = [[x for x in found.figures if x.key in ("spearman", "pearson", "roc_auc")] for found in both.values()]
    rows = [(dataset.title_of(scorer), *(x.value for x in own)) for scorer, own in zip(both, figures, strict=True)]
    return [part("table", ChartTable(("Against gold", *(x.title for x in figures[0])), rows), "Both against gold")]


def dataset_report(dataset: ScoredDataset) -> str:
    styles = Markup("<style>{}</style>").format(Markup(web_text("dataset.css")))
    blocks = [styles, *summary_blocks(dataset), *settings_blocks(dataset.scorer.settings)]
    return html_report(f"{dataset.scorer.entry.title} on {dataset.file.table.name}", blocks)
