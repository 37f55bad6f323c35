"""Where one pair's rating sits among typical pairs."""

from collections.abc import Sequence

from synwmd_core.figures.chart import Chart, ChartTable, colour
from synwmd_core.pairs.explanation import FULL_MARKS, Rating
from synwmd_core.pairs.rating.curves import Band


def typical_chart(rated: Rating, bands: Sequence[Band], source: str) -> Chart:
    top = max(band.share for band in bands)
    bars = {
        "type": "bar",
        "x": [(band.low + band.high) / 2 for band in bands],
        "y": [band.share for band in bands],
        "width": [0.92 * (band.high - band.low) for band in bands],
        "marker": {"color": colour("line")},
        "hovertext": [f"{band.share:.1%} of pairs: {band.low:g} to {band.high:g}" for band in bands],
        "hoverinfo": "text",
    }
    line = {"type": "line", "line": {"color": colour("accent"), "width": 3}}
    label = {"text": f"<b>this pair: {rated.value:.1f}</b>", "showarrow": False, "yanchor": "bottom"}
    # Near either end, a centred label would be cut off.
    anchor = "center"
    if rated.value < 0.8:
        anchor = "left"
    elif rated.value > 4.2:
        anchor = "right"
    layout = {
        "height": 150,
        "margin": {"l": 44, "r": 44, "t": 4, "b": 44},
        "xaxis": {
            "range": [-0.03, FULL_MARKS + 0.03],
            "tickvals": list(range(6)),
            "ticktext": ["0<br>not similar", "1", "2", "3", "4", "5<br>most similar"],
            "showgrid": False,
            "zeroline": False,
        },
        "yaxis": {"range": [0, 1.5 * top], "visible": False},
        "shapes": [
            line | {"x0": rated.value, "x1": rated.value, "y0": 0, "y1": 1.12 * top},
            line | {"x0": rated.low, "x1": rated.high, "y0": 1.12 * top, "y1": 1.12 * top},
        ],
        "annotations": [label | {"x": rated.value, "y": 1.14 * top, "xanchor": anchor}],
    }
    return Chart(
        "typical",
        "Histogram of the ratings of typical pairs, with this pair marked",
        {"data": [bars], "layout": layout},
        ChartTable(("Rating from", "To", "Share of pairs"), list(bands)),
        title=f"More alike than {rated.percentile:.0%} of typical pairs",
        note=f"Grey: the pairs of {source}. The crossbar is the 80% interval.",
    )
