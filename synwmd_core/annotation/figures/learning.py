"""What the check learned from a team's labels, the same on the Review page and in a terminal."""

from synwmd_core.datasets.learning.validation import FOLDS, REPEATS, Learned
from synwmd_core.figures.chart import Chart, ChartTable, colour

METHOD = f"Each pair was judged by a fit that had not seen it: {FOLDS} folds, {REPEATS} times over."
MEASURES = (
    "ROC AUC is how often a pair that means the same gets a higher chance than a changed one: 1 is always, and 0.5 is "
    "guessing. Balanced accuracy is the share of right answers, with both kinds of pair counting alike. The Brier "
    "score is the mean squared error of the chances: 0 is perfect, and always saying 50% gives 0.25."
)


def verdict(found: Learned) -> str:
    labels = f"{found.same + found.changed:,} labels ({found.same:,} the same, {found.changed:,} changed)"
    if found.head is None:
        return f"The default check stays. {found.declined} It had {labels}."
    return f"The check has learned your standard from {labels}."


def advice(found: Learned) -> str:
    if found.more_would_help:
        return "More labels would probably help."
    return "The curve is flat, or below the default: more labels like these would probably change little."


def measures_table(found: Learned) -> ChartTable:
    if found.before is None or found.after is None:
        return ChartTable((), ())
    both = found.before, found.after
    return ChartTable(
        ("Measure", "The default check", "After learning"),
        [
            ("ROC AUC", *(f"{one.roc_auc:.3f}" for one in both)),
            ("Balanced accuracy", *(f"{one.balanced_accuracy:.3f}" for one in both)),
            ("Changed pairs called the same", *(f"{one.changed_called_same:.0f} of {found.changed:,}" for one in both)),
            ("Error of its chances (Brier)", *(f"{one.error:.3f}" for one in both)),
        ],
    )


def curve_table(found: Learned) -> ChartTable:
    return ChartTable(("Labels fitted on", "ROC AUC"), found.curve)


def curve_chart(found: Learned) -> Chart:
    assert found.before is not None
    counts = [count for count, _ in found.curve]
    values = [roc_auc for _, roc_auc in found.curve]
    shared = {"type": "scatter", "x": counts, "hovertemplate": "%{y:.3f} with %{x} labels<extra></extra>"}
    data = [
        shared | {"name": "After learning", "y": values, "mode": "lines+markers", "line": {"color": colour("accent")}},
        shared
        | {
            "name": "The default check",
            "y": [found.before.roc_auc] * len(counts),
            "mode": "lines",
            "line": {"color": colour("muted"), "dash": "dash"},
        },
    ]
    layout = {
        "height": 300,
        "margin": {"l": 60, "r": 20, "t": 40, "b": 50},
        "xaxis": {"title": {"text": "Labels fitted on"}, "rangemode": "tozero"},
        "yaxis": {
            "title": {"text": "ROC AUC (1 is perfect)"},
            "range": [min([found.before.roc_auc, *values]) - 0.05, 1.005],
        },
        "showlegend": True,
        "legend": {"orientation": "h", "y": 1.02, "yanchor": "bottom"},
    }
    description = "ROC AUC by the number of labels, beside the default check's"
    content = {"data": data, "layout": layout}
    return Chart("learning-curve", description, content, curve_table(found), note=advice(found), max_width=720)
