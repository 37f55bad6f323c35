"""Agreement as cards and tables, the same on the Review page and in a terminal."""

from collections.abc import Mapping, Sequence

from synwmd_core.annotation.project_settings import ProjectSettings
from synwmd_core.annotation.records import ProjectPair
from synwmd_core.annotation.review.against_methods import MethodScores
from synwmd_core.annotation.review.agreement import Agreement
from synwmd_core.annotation.review.gold import gold_rating
from synwmd_core.annotation.review.pair_answers import PairAnswers
from synwmd_core.datasets.evaluation.summary import Evaluation
from synwmd_core.figures.chart import Cell, ChartTable
from synwmd_core.figures.markup import Card
from synwmd_core.pairs.methods.registry import EMBEDDING_METHODS

_EXCERPT = 90
_DISPUTES = {"ratings": "Ratings differ", "marks": "Marks differ", "flag": "Flagged"}


def progress_cards(found: Agreement) -> list[Card]:
    needed = found.rules.annotators
    return [
        Card("Pairs complete", f"{found.complete:,} of {found.pairs:,}", f"Ratings needed for each: {needed}."),
        Card("In dispute", f"{found.disputed:,}", "Ratings or marks differ, or flagged, and not yet settled."),
        Card("Gold answers", f"{found.gold:,}", "Adjudicated, or complete without a dispute."),
    ]


def agreement_cards(found: Agreement) -> list[Card]:
    value, interval, units = found.alpha
    note = found.alpha_note
    if interval:
        note = f"95% interval {interval[0]:.3f} to {interval[1]:.3f}, on {units:,} pairs. 1 is perfect, 0 is chance."
    cards = [Card("Krippendorff's alpha for ratings", _figure(value), note, leading=True)]
    if found.link_f1_with_possible is not None:
        note = f"On sure links; {found.link_f1_with_possible:.3f} with possible links too."
        if any(one.suggestions_kept for one in found.annotators):
            note += " Suggestions that were kept unchanged raise it."
        cards.append(Card("Link F1", _figure(found.link_f1), note))
    elif found.rules.links:
        cards.append(Card("Link F1", _figure(None), "No pair has links and two annotators yet."))
    if found.mark_f1 is not None:
        cards.append(
            Card(
                "F1 of marked words",
                _figure(found.mark_f1),
                f"{_figure(found.mark_f1_with_kinds)} with their kinds too.",
            )
        )
    return cards


def progress_table(found: Agreement) -> ChartTable:
    return ChartTable(
        (
            "Annotator",
            "Rated",
            "Skipped",
            "Flagged",
            "Not blind",
            "Suggestions unchanged",
            "Check questions right",
            "Seconds a pair",
            "Last active (UTC)",
        ),
        [
            (
                one.name,
                one.rated,
                one.skipped,
                one.flagged,
                one.assisted,
                one.suggestions_kept,
                None if one.check_accuracy is None else f"{one.check_accuracy:.0%} of {one.checks}",
                None if one.median_seconds is None else round(one.median_seconds),
                one.last_active[:16].replace("T", " "),
            )
            for one in found.annotators
        ],
    )


def against_others_table(found: Agreement) -> ChartTable:
    return _without_empty_columns(
        ("Annotator", "Shared pairs", "Spearman", "Bias", "Mean gap", "Link F1", "Mark F1"),
        [
            (one.name, one.shared, one.spearman, one.bias, one.mean_gap, one.link_f1, one.mark_f1)
            for one in found.annotators
        ],
    )


def couples_table(found: Agreement) -> ChartTable:
    figures = ("Alpha", "Link F1", "With possible links", "Mark F1", "With their kinds")
    return _without_empty_columns(("Annotator", "With", "Shared pairs", *figures), found.couples)


def labels_table(found: Agreement) -> ChartTable:
    labels = found.labels if found.alpha.units else ()
    rows = [(label.title, label.given, label.agreement, label.alpha) for label in labels]
    return ChartTable(("Answer", "Times given", "A second annotator agrees", "Alpha against the rest"), rows)


def kinds_table(found: Agreement) -> ChartTable:
    return ChartTable(
        ("Kind of change", "Words marked", "Mark F1"), [(kind.title, kind.given, kind.f1) for kind in found.kinds]
    )


def _without_empty_columns(columns: Sequence[str], rows: Sequence[Sequence[Cell]]) -> ChartTable:
    """A project without links has no use for their columns."""
    kept = [place for place in range(len(columns)) if not rows or any(row[place] is not None for row in rows)]
    return ChartTable([columns[place] for place in kept], [[row[place] for place in kept] for row in rows])


def methods_table(scores: MethodScores, ratings: Mapping[str, dict[str, float]], binary: bool) -> ChartTable:
    return ChartTable(
        ("Method", *ratings),
        [
            (entry.title, *(scores.fit(own, method, binary) for own in ratings.values()))
            for method, entry in EMBEDDING_METHODS.items()
        ],
    )


def evaluation_table(evaluations: Mapping[str, Evaluation]) -> ChartTable:
    columns = ["Method", "Pairs"]
    rows = []
    for method, evaluation in evaluations.items():
        cells: dict[str, Cell] = {"Method": EMBEDDING_METHODS[method].title, "Pairs": evaluation.count}
        for _, title, value, interval in evaluation.figures:
            cells[title] = value
            if not evaluation.decisions:
                cells[f"{title}, 95% interval"] = f"{interval[0]:.2f} to {interval[1]:.2f}" if interval else None
        columns = list(cells)
        rows.append(list(cells.values()))
    return ChartTable(columns, rows)


def disputes_table(answered_pairs: Sequence[tuple[PairAnswers, ProjectPair]], rules: ProjectSettings) -> ChartTable:
    return _without_empty_columns(
        ("Pair", "State", "Sentences", "Ratings", "Marked words", "Flags", "Link F1", "Gold"),
        [_dispute_row(answered, pair, rules) for answered, pair in answered_pairs],
    )


def _dispute_row(answered: PairAnswers, pair: ProjectPair, rules: ProjectSettings) -> tuple[Cell, ...]:
    scale = rules.rating_scale
    ratings = [f"{name}: {scale.in_words(rating)}" for name, rating in answered.ratings.items()]
    marked = [f"{name} – {pair.marked_words(marks) or 'none'}" for name, marks in answered.marks.items()]
    has_links = any(links.sure or links.possible for links in answered.links.values())
    gold = gold_rating(answered, rules)
    return (
        pair.id,
        _state(answered, rules),
        f"{_excerpt(pair.a.text)}\n{_excerpt(pair.b.text)}",
        "\n".join(ratings),
        "\n".join(marked) or None,
        answered.flags or None,
        answered.link_f1 if has_links and len(answered.links) > 1 else None,
        None if gold is None else scale.in_words(round(gold, 2)),
    )


def _state(answered: PairAnswers, rules: ProjectSettings) -> str:
    if answered.is_adjudicated:
        return "Adjudicated"
    if disputes := answered.disputes(rules):
        return "\n".join(_DISPUTES[what] for what in disputes)
    if len(answered.ratings) < rules.annotators:
        return "Incomplete"
    return "Corrected" if answered.is_corrected else "Agreed"


def _excerpt(text: str) -> str:
    return text if len(text) <= _EXCERPT else f"{text[:_EXCERPT]}…"


def _figure(value: float | None) -> str:
    return "–" if value is None else f"{value:.3f}"
