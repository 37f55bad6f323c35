"""What each difference costs, under the itemised method or a cross-encoder: a waterfall, and the words marked."""

from collections.abc import Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from markupsafe import Markup

from synwmd_core.figures.chart import Chart, ChartTable, colour, plot_text, signed
from synwmd_core.figures.marking import Mark, Piece, cut, without_overlaps
from synwmd_core.figures.markup import part
from synwmd_core.figures.pair.words import ShownSentence, sides
from synwmd_core.pairs.explanation import FULL_MARKS, Charge, Explanation
from synwmd_core.pairs.scoring.narration import difference_in_words

_MAX_LINES = 8
_ROW = 44
_FEW_WORDS = 4
_WORTH_MARKING = 0.5
"""A charge is marked only if it is at least this share of the largest marked one."""


class _Receipt(NamedTuple):
    start: float
    charges: Sequence[Charge]
    start_title: str
    end_title: str
    digits: int


def has_receipt(explanation: Explanation) -> bool:
    return explanation.match.charges is not None or explanation.match.gap is not None


def _receipt(explanation: Explanation) -> _Receipt:
    match = explanation.match
    if match.gap is None:
        return _Receipt(FULL_MARKS, match.charges or (), "Full marks", "Rating", digits=2)
    charges = [
        Charge(difference_in_words(explanation, own), own.share, own.a, own.b, kind="difference")
        for own in match.gap.shares
    ]
    if discount := match.discount:
        charges.append(
            Charge(discount.reason, discount.before - discount.after, discount.a, discount.b, "untranslated")
        )
    return _Receipt(match.gap.perfect, charges, "A against its own copy", "Score", digits=3)


def _largest(explanation: Explanation) -> tuple[list[Charge], list[Charge]]:
    """The charges that get a line of their own, largest first, and the rest."""
    charges = sorted(_receipt(explanation).charges, key=lambda charge: -charge.points)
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
    receipt = _receipt(explanation)
    labels = [receipt.start_title]
    ids = [""]
    for line, charge in enumerate(listed, start=1):
        words = [*map(a.id_of, charge.a), *map(b.id_of, charge.b)]
        label = f"{line}. {plot_text(charge.reason, 160)}"
        labels.append(f"<b>▸ {label}</b>" if chosen in words else label)
        ids.append(words[0] if words else "")
    points = [charge.points for charge in listed]
    if rest:
        labels.append(f"{len(rest)} smaller charges")
        points.append(sum(charge.points for charge in rest))
    levels = list(accumulate((-amount for amount in points), initial=receipt.start))
    start, end = (f"{level:.{receipt.digits}f}".replace("-", "−") for level in (levels[0], levels[-1]))
    labels.append(f"<b>{receipt.end_title}</b>")
    places = list(range(len(labels)))
    waterfall = {
        "type": "waterfall",
        "orientation": "h",
        "measure": ["absolute", *["relative"] * len(points), "total"],
        "x": [receipt.start, *(-amount for amount in points), 0],
        "y": places,
        "width": 0.36,
        "customdata": ids + [""] * (len(labels) - len(ids)),
        "hoverinfo": "none",
        "decreasing": {"marker": {"color": colour("link")}},
        "increasing": {"marker": {"color": colour("band")}},
        "totals": {"marker": {"color": colour("accent")}},
        "connector": {"line": {"color": colour("line"), "width": 1}},
    }
    figures = [start, *(signed(-amount, receipt.digits) for amount in points), f"<b>{end}</b>"]
    caption = {"showarrow": False, "xref": "paper", "x": 0, "xanchor": "left", "yanchor": "bottom", "yshift": 6}
    layout = {
        "height": _ROW * len(labels) + 36,
        "margin": {"l": 4, "r": 64, "t": 4, "b": 28},
        "hovermode": "y",
        "xaxis": {"range": [min(0, *levels), max(1, *levels)]},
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
        f"Waterfall from {start} down to the {receipt.end_title.lower()} of {end}, one bar for each charge",
        {"data": [waterfall], "layout": layout, "wraps_labels": True},
        ChartTable(("Charge", "Kind", "Points"), rows),
        note=_estimate_note(explanation),
    )


def _estimate_note(explanation: Explanation) -> str:
    gap = explanation.match.gap
    if gap is None or gap.is_exact:
        return ""
    return f"With {len(gap.shares)} differences, the shares are an estimate from {gap.passes} passes of the model."
