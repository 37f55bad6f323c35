"""Error analysis, for the Dataset page and for reports. A click on a group reports ``group:SYSTEM:NAME``."""

import html
import textwrap
from collections.abc import Callable, Sequence
from typing import Any

from markupsafe import Markup

from synwmd_core.datasets.evaluation.systems import SystemResult
from synwmd_core.datasets.weaknesses.analysis import ErrorAnalysis, GroupError
from synwmd_core.datasets.weaknesses.study import ErrorStudy
from synwmd_core.figures.chart import Cell, Chart, ChartTable, colour, plot_text, signed
from synwmd_core.figures.dataset.pair_list import LONGEST_TEXT, Line, ListedNumber, pair_list
from synwmd_core.figures.marking import Piece, cut_at_words
from synwmd_core.figures.markup import part
from synwmd_core.figures.report import Block, html_report, settings_blocks, styles_block

WORST_PAIRS = "The worst pairs of a group"
TITLE = "The kinds of pair that it gets wrong"
GUIDE = (
    "Each group is set against the other pairs with the same gold value. It stands out if the score is more wrong "
    "there, by more than chance would give among this many groups."
)
MEASURES = {
    "pearson": "Pearson is 1 if the scores and the gold values lie on one straight line.",
    "spearman": "Spearman is 1 if both put the pairs in the same order.",
    "roc_auc": "ROC AUC is the chance that a “yes” pair scores above a “no” pair: 0.5 is guessing.",
}
_SENTENCES = 6
_ROW = 26


def pick_of(system: int, group: GroupError) -> str:
    return f"group:{system}:{group.name}"


def findings_block(study: ErrorStudy, system: int) -> Markup:
    analysis = study.analyses[system]
    sentences = [analysis.sentence(group) for group in analysis.weaknesses[:_SENTENCES]]
    if more := analysis.weaknesses[_SENTENCES:]:
        sentences.append(f"The chart has {len(more)} more.")
    return part("findings", f"{study.systems[system].title}: {analysis.headline}", sentences)


def groups_charts(study: ErrorStudy, system: int) -> list[Chart]:
    """One chart with every group, or none if there are no groups."""
    analysis = study.analyses[system]
    groups = analysis.groups
    if not groups:
        return []
    labels = []
    for group in groups:
        label = f"{plot_text(group.name, 70)} · {group.pairs:,}"
        labels.append(label + " · errs both ways" if group.weakness == "both" else label)
    reach = 1.05 * max(1e-3, *(abs(end) for group in groups for end in group.interval))
    unit = "share with further errors" if analysis.is_of_labels else analysis.unit
    layout = {
        "height": _ROW * len(groups) + 100,
        "margin": {"l": 8, "r": 12, "t": 34, "b": 66},
        "hovermode": "closest",
        "legend": {"orientation": "h", "x": 1, "xanchor": "right", "y": 1, "yanchor": "bottom", "font": {"size": 12}},
        "showlegend": True,
        "xaxis": {
            "range": [-reach, reach],
            "tickformat": ".0%" if analysis.is_of_labels else "~g",
            "title": {"text": f"← too low · too high →<br>{unit}", "font": {"size": 13}},
            "zerolinewidth": 2,
        },
        "yaxis": {
            "range": [len(groups) - 0.5, -0.5],
            "tickvals": list(range(len(groups))),
            "ticktext": labels,
            "ticklabelstandoff": 6,
            "zeroline": False,
        },
    }
    data = [_points(analysis, system, stands_out) for stands_out in (True, False)]
    rows: list[tuple[Cell, ...]] = [
        (own.name, own.pairs, own.bias, *own.interval, own.error, own.error_elsewhere, "yes" if own.weakness else "no")
        for own in groups
    ]
    chart = Chart(
        f"errors-{system + 1}",
        f"How much too high or too low {study.systems[system].title} rates each group of pairs",
        {"data": data, "layout": layout, "wraps_ticks": True},
        ChartTable(("Where", "Pairs", "Bias", "From", "To", "Error", "Error elsewhere", "Stands out"), rows),
        note="After each group stands its number of pairs. The lines are 99% intervals, for all groups together. A "
        "group stands out only if it has more error that way, and not just less the other way. "
        "Click a point for its worst pairs.",
    )
    return [chart]


def _points(analysis: ErrorAnalysis, system: int, stands_out: bool) -> dict[str, Any]:
    own = {place: group for place, group in enumerate(analysis.groups) if bool(group.weakness) == stands_out}
    shade = colour("alert" if stands_out else "link")
    margins = {
        "array": [group.interval[1] - group.bias for group in own.values()],
        "arrayminus": [group.bias - group.interval[0] for group in own.values()],
    }
    hovers = (textwrap.wrap(analysis.sentence(group), 44) for group in own.values())
    return {
        "type": "scatter",
        "mode": "markers",
        "name": "Stands out" if stands_out else "No clear weakness",
        "x": [group.bias for group in own.values()],
        "y": list(own),
        "error_x": {"type": "data", **margins, "color": shade, "thickness": 2 if stands_out else 1, "width": 0},
        "marker": {"color": shade, "size": 13 if stands_out else 9, "symbol": "diamond" if stands_out else "circle"},
        "customdata": [pick_of(system, group) for group in own.values()],
        "hovertext": ["<br>".join(html.escape(line, quote=False) for line in lines) for lines in hovers],
        "hoverinfo": "text",
    }


def worst_pairs(
    study: ErrorStudy,
    system: int,
    group: GroupError,
    link: Callable[[int], str] = lambda place: "",
    opened: int | None = None,
) -> Markup:
    """``link`` gives the address of the pair at a place in the study. ``opened`` is the place last opened."""
    analysis = study.analyses[system]
    if not group.worst:
        return part("message", "It is right on every pair of this group.", "success")
    lines = []
    for place in group.worst:
        pair = study.pairs[place]
        marks = study.traits[place].marks.get(group.kind, ((), ()))
        texts = {}
        for side, text, spans in zip("ab", (pair.a, pair.b), marks, strict=True):
            texts[side] = cut_at_words(text, spans, within=(0, LONGEST_TEXT))
            if len(text) > LONGEST_TEXT:
                texts[side].append(Piece("…"))
        error = analysis.errors[place]
        if analysis.is_of_labels:
            gold, how_wrong = "yes" if pair.gold == 1 else "no", "too high" if error > 0 else "too low"
        else:
            gold, how_wrong = f"{pair.gold:.3g}", analysis.amount(error, "+")
        score = f"{study.systems[system].scores[place]:.3f}".replace("-", "−")
        figures = [ListedNumber(score, link(place)), ListedNumber(gold), ListedNumber(how_wrong)]
        lines.append(Line(pair.line, texts, figures, is_opened=place == opened))
    return pair_list(WORST_PAIRS, ("Score", "Gold", "Error"), lines)


def notes_blocks(study: ErrorStudy, system: int) -> list[Block]:
    return [part("plain", note) for note in (*study.notes, *study.analyses[system].notes)]


def printed_blocks(study: ErrorStudy) -> list[Block]:
    """For a report: every system, with each group's pairs behind a disclosure."""
    blocks: list[Block] = [part("heading", TITLE, GUIDE)]
    for system, analysis in enumerate(study.analyses):
        blocks += [findings_block(study, system), groups_charts(study, system)]
        blocks += [
            part("disclosure", analysis.sentence(group), worst_pairs(study, system, group), pick_of(system, group))
            for group in analysis.groups
        ]
        blocks += notes_blocks(study, system)
    return blocks


def systems_table(results: Sequence[SystemResult]) -> ChartTable:
    """The figures that need no threshold. With several systems, each has its difference from the first."""
    columns = ["System"]
    rows: list[list[Cell]] = [[result.system.title] for result in results]
    for key, title, *_ in results[0].evaluation.figures:
        if key not in MEASURES:
            continue
        columns += [title, "Less the first (95%)"] if len(results) > 1 else [title]
        for row, result in zip(rows, results, strict=True):
            row.append(next(figure.value for figure in result.evaluation.figures if figure.key == key))
            if len(results) > 1:
                row.append(_difference(result, key))
    return ChartTable(columns, rows)


def _difference(result: SystemResult, key: str) -> str | None:
    for measure in result.differences:
        if measure.key == key and measure.value is not None:
            ends = [signed(end, 3) for end in measure.interval or ()]
            return signed(measure.value, 3) + (f" ({' to '.join(ends)})" if ends else "")
    return None


def systems_blocks(results: Sequence[SystemResult]) -> list[Block]:
    guide = [MEASURES[figure.key] for figure in results[0].evaluation.figures if figure.key in MEASURES]
    if len(results) > 1:
        guide.append("A difference whose interval holds 0 could be chance.")
    return [part("table", systems_table(results), "Against gold"), part("plain", " ".join(guide))]


def errors_report(name: str, results: Sequence[SystemResult], study: ErrorStudy, notes: Sequence[str]) -> str:
    """The report of ``evaluate --html`` on the file of this name."""
    blocks = [
        styles_block("dataset.css"),
        *(part("message", note, "warning") for note in notes),
        part("heading", "Against the gold values", f"On {len(study.pairs):,} pairs."),
        *systems_blocks(results),
        *printed_blocks(study),
    ]
    scored_here = [system for system in study.systems if system.settings]
    if scored_here and (settings := scored_here[0].settings):
        blocks += settings_blocks(settings, [("also evaluated", system.title) for system in scored_here[1:]])
    return html_report(f"Errors on {name}", blocks)
