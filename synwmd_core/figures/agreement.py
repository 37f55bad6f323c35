"""Agreement as cards and tables, the same on the Review page and in a terminal."""

from collections.abc import Mapping, Sequence

from synwmd_core.annotation.project_settings import Scale
from synwmd_core.annotation.records import ProjectPair
from synwmd_core.annotation.review.against_methods import MethodScores
from synwmd_core.annotation.review.agreement import Agreement
from synwmd_core.annotation.review.pair_answers import PairAnswers
from synwmd_core.evaluation.summary import Evaluation
from synwmd_core.figures.chart import Cell, ChartTable
from synwmd_core.figures.markup import Card
from synwmd_core.methods.registry import METHODS

_EXCERPT = 90


def progress_cards(found: Agreement) -> list[Card]:
    needed = found.rules.annotators
    return [
        Card("Pairs complete", f"{found.complete:,} of {found.pairs:,}", f"Ratings needed for each: {needed}."),
        Card("In dispute", f"{found.disputed:,}", "Ratings far apart, or flagged, and not yet adjudicated."),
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
    return ChartTable(
        ("Annotator", "Shared pairs", "Spearman", "Bias", "Mean gap", "Link F1"),
        [(one.name, one.shared, one.spearman, one.bias, one.mean_gap, one.link_f1) for one in found.annotators],
    )


def couples_table(found: Agreement) -> ChartTable:
    return ChartTable(("Annotator", "With", "Shared pairs", "Alpha", "Link F1", "With possible links"), found.couples)


def methods_table(scores: MethodScores, ratings: Mapping[str, dict[str, float]], binary: bool) -> ChartTable:
    return ChartTable(
        ("Method", *ratings),
        [
            (entry.title, *(scores.fit(own, method, binary) for own in ratings.values()))
            for method, entry in METHODS.items()
        ],
    )


def evaluation_table(evaluations: Mapping[str, Evaluation]) -> ChartTable:
    columns, rows = ["Method", "Pairs"], []
    for method, evaluation in evaluations.items():
        cells: dict[str, Cell] = {"Method": METHODS[method].title, "Pairs": evaluation.count}
        for _, title, value, interval in evaluation.figures:
            cells[title] = value
            if not evaluation.decisions:
                cells[f"{title}, 95% interval"] = interval and f"{interval[0]:.2f} to {interval[1]:.2f}"
        columns = list(cells)
        rows.append(list(cells.values()))
    return ChartTable(columns, rows)


def disputes_table(answered_pairs: Sequence[tuple[PairAnswers, ProjectPair]], scale: Scale) -> ChartTable:
    return ChartTable(
        ("Pair", "State", "Sentences", "Ratings", "Flags", "Link F1", "Gold"),
        [
            (
                pair.id,
                _state(answered, scale),
                f"{_excerpt(pair.a.text)}\n{_excerpt(pair.b.text)}",
                ", ".join(f"{name} {scale.label(rating)}" for name, rating in answered.ratings.items()),
                answered.flags,
                answered.link_f1 if len(answered.links) > 1 and any(map(any, answered.links.values())) else None,
                scale.label(answered.gold.rating) if answered.gold and answered.gold.rating is not None else "",
            )
            for answered, pair in answered_pairs
        ],
    )


def _state(answered: PairAnswers, scale: Scale) -> str:
    if answered.is_adjudicated:
        return "adjudicated"
    return "disputed" if answered.is_disputed(scale) else "agreed" if len(answered.ratings) > 1 else "incomplete"


def _excerpt(text: str) -> str:
    return text if len(text) <= _EXCERPT else f"{text[:_EXCERPT]}…"


def _figure(value: float | None) -> str:
    return "–" if value is None else f"{value:.3f}"
