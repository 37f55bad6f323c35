"""The itemised score as a waterfall, with the charged words marked in both sentences."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from synwmd_core.explanation import FULL_MARKS, Charge, Explanation
from synwmd_core.figures.chart import Chart, ChartTable, colour, plot_text, text_width
from synwmd_core.figures.markup import part
from synwmd_core.figures.pair.words import ShownSentence, sides

_MAX_LINES = 8
_ROW = 44


class Piece(NamedTuple):
    """A stretch of a sentence as typed, with the numbers of the receipt's lines that charge it."""

    text: str
    lines: str = ""


def _largest(explanation: Explanation) -> tuple[list[Charge], list[Charge]]:
    charges = sorted(explanation.match.charges or (), key=lambda charge: -charge.points)
    cut = _MAX_LINES if len(charges) > _MAX_LINES + 1 else len(charges)
    return charges[:cut], charges[cut:]


def _pieces(side: ShownSentence, charges: Sequence[Charge]) -> Iterator[Piece]:
    text, done = side.parse.text, 0
    for word, token in enumerate(side.parse.tokens):
        if lines := [str(line) for line, charge in enumerate(charges, start=1) if word in getattr(charge, side.name)]:
            yield Piece(text[done : token.start])
            yield Piece(token.text, ",".join(lines))
            done = token.end
    yield Piece(text[done:])


def charged_sentences(explanation: Explanation) -> Markup:
    listed, _ = _largest(explanation)
    return part("marked_sentences", {side.name: list(_pieces(side, listed)) for side in sides(explanation)})


def waterfall_chart(explanation: Explanation, chosen: str = "") -> Chart:
    listed, rest = _largest(explanation)
    a, b = sides(explanation, chosen)
    labels, ids = ["Full marks"], [""]
    for line, charge in enumerate(listed, start=1):
        words = [*map(a.id_of, charge.a), *map(b.id_of, charge.b)]
        label = f"{line}. {plot_text(charge.reason, 70)}"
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
        "decreasing": {"marker": {"color": colour("alert")}},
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
        "annotations": [caption | {"y": place, "text": label} for place, label in enumerate(labels)],
    }
    rows = [(charge.reason, charge.kind, charge.points) for charge in (*listed, *rest)]
    longest = max((text_width(charge.reason[:70], 13) for charge in listed), default=0)
    return Chart(
        "receipt",
        f"Waterfall from 5 down to the rating of {rating:.2f}, one bar for each charge",
        {"data": [waterfall], "layout": layout},
        ChartTable(("Charge", "Kind", "Points"), rows),
        min_width=int(longest) + 50,
    )
