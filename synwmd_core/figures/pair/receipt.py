"""The itemised score as a waterfall, with the charged words marked in both sentences."""

from collections.abc import Sequence
from itertools import groupby

from markupsafe import Markup

from synwmd_core.figures.chart import Chart, ChartTable, colour, plot_text
from synwmd_core.figures.marking import Mark, Piece, cut, without_overlaps
from synwmd_core.figures.markup import part
from synwmd_core.figures.pair.words import ShownSentence, sides
from synwmd_core.pairs.explanation import FULL_MARKS, Charge, Explanation

_MAX_LINES = 8
_ROW = 44
_FEW_WORDS = 4
_WORTH_MARKING = 0.5
"""A charge is marked only if it is at least this share of the largest marked one."""


def _largest(explanation: Explanation) -> tuple[list[Charge], list[Charge]]:
    """The charges that get a line of their own, largest first, and the rest."""
    charges = sorted(explanation.match.charges or (), key=lambda charge: -charge.points)
    # One line for the rest would save nothing if the rest is one charge.
    lines = _MAX_LINES if len(charges) > _MAX_LINES + 1 else len(charges)
    return charges[:lines], charges[lines:]


def charged_sentences(explanation: Explanation) -> Markup:
    """Only the largest charges are marked: if most of a sentence were, nothing would stand out."""
    listed, _ = _largest(explanation)
    room = max(_FEW_WORDS, (len(explanation.a.tokens) + len(explanation.b.tokens)) // 4)
    marked: list[tuple[int, Charge]] = []
    for line, charge in enumerate(listed, start=1):
        least = _WORTH_MARKING * marked[0][1].points if marked else 0
        words = len(charge.a) + len(charge.b)
        if charge.points >= least and words <= room:
            marked.append((line, charge))
            room -= words
    return part("charged_sentences", {side.name: _pieces(side, marked) for side in sides(explanation)})


def _pieces(side: ShownSentence, marked: Sequence[tuple[int, Charge]]) -> list[Piece]:
    """Neighbouring words with the same lines of the receipt share one mark."""
    tokens = side.parse.tokens

    def lines_of(word: int) -> str:
        return ",".join(str(line) for line, charge in marked if word in getattr(charge, side.name))

    marks = []
    for lines, run in groupby(range(len(tokens)), lines_of):
        if lines:
            words = list(run)
            marks.append(Mark((tokens[words[0]].start, tokens[words[-1]].end), "charge", lines))
    # Tokens can share their text, as where a parser splits a contraction.
    return cut(side.parse.text, without_overlaps(marks))


def waterfall_chart(explanation: Explanation, chosen: str = "") -> Chart:
    listed, rest = _largest(explanation)
    a, b = sides(explanation, chosen)
    labels = ["Full marks"]
    ids = [""]
    for line, charge in enumerate(listed, start=1):
        words = [*map(a.id_of, charge.a), *map(b.id_of, charge.b)]
        label = f"{line}. {plot_text(charge.reason, 90)}"
        labels.append(f"<b>▸ {label}</b>" if chosen in words else label)
        ids.append(words[0] if words else "")
    points = [charge.points for charge in listed]
    if rest:
        labels.append(f"{len(rest)} smaller charges")
        points.append(sum(charge.points for charge in rest))
    rating = FULL_MARKS - sum(points)
    labels.append("<b>Rating</b>")
    places = list(range(len(labels)))
    waterfall = {
        "type": "waterfall",
        "orientation": "h",
        "measure": ["absolute", *["relative"] * len(points), "total"],
        "x": [FULL_MARKS, *(-amount for amount in points), 0],
        "y": places,
        "width": 0.36,
        "customdata": ids + [""] * (len(labels) - len(ids)),
        "hoverinfo": "none",
        "decreasing": {"marker": {"color": colour("link")}},
        "totals": {"marker": {"color": colour("accent")}},
        "connector": {"line": {"color": colour("line"), "width": 1}},
    }
    figures = [f"{FULL_MARKS:.2f}", *(f"−{amount:.2f}" for amount in points), f"<b>{rating:.2f}</b>"]
    caption = {"showarrow": False, "xref": "paper", "x": 0, "xanchor": "left", "yanchor": "bottom", "yshift": 6}
    layout = {
        "height": _ROW * len(labels) + 36,
        "margin": {"l": 4, "r": 56, "t": 4, "b": 28},
        "hovermode": "y",
        "xaxis": {"range": [0, FULL_MARKS], "dtick": 1},
        "yaxis": {
            "range": [len(labels) - 0.6, -0.8],
            "side": "right",
            "tickvals": places,
            "ticktext": figures,
            "ticklabelstandoff": 8,
            "showgrid": False,
            "zeroline": False,
        },
        "annotations": [caption | {"y": place, "text": label, "align": "left"} for place, label in enumerate(labels)],
    }
    rows = [(charge.reason, charge.kind, charge.points) for charge in (*listed, *rest)]
    return Chart(
        "receipt",
        f"Waterfall from 5 down to the rating of {rating:.2f}, one bar for each charge",
        {"data": [waterfall], "layout": layout, "wraps_labels": True},
        ChartTable(("Charge", "Kind", "Points"), rows),
    )
