"""Charts of our benchmark figures beside the published ones."""

from collections.abc import Sequence
from typing import Any

from synwmd_core.datasets.evaluation.paper_tables import EMBEDDING_TITLES, OURS, PUBLISHED, PaperRow, PaperTable
from synwmd_core.figures.chart import Chart, ChartTable, colour
from synwmd_core.figures.markup import Card

# The paper's embedding that ours is set beside.
_COUNTERPARTS = {"spacy-lg": "word2vec", "word2vec-sample": "word2vec", "minilm": "simcse"}
_HEADLINES = (
    ("synwmd-table-1", "spacy-lg", "synwmd", "Mean", "SynWMD, static vectors"),
    ("synwmd-table-1", "bert", "synwmd", "Mean", "SynWMD, BERT"),
    ("synwmd-table-1", "minilm", "synwmd", "Mean", "SynWMD, MiniLM"),
    ("hybrid-table-2", "spacy-lg", "hybrid", "Accuracy", "Hybrid, static vectors"),
)
_LEGEND = {"orientation": "h", "x": 1, "xanchor": "right", "y": 1, "yanchor": "bottom", "font": {"size": 12}}


def result_table(comparison: PaperTable, rows: Sequence[PaperRow] | None = None) -> ChartTable:
    return ChartTable(comparison.header, [comparison.cells(row) for row in (comparison.rows if rows is None else rows)])


def headline_cards(comparisons: Sequence[PaperTable]) -> list[Card]:
    by_key = {comparison.key: comparison for comparison in comparisons}
    cards = []
    for key, embedding, label, column, title in _HEADLINES:
        table, theirs = by_key[key], _COUNTERPARTS.get(embedding, embedding)
        if ours := table.find(embedding, label):
            measure = "Mean Spearman on STS" if column == "Mean" else "Accuracy on MSRP"
            published = f"{table.find(theirs, label, PUBLISHED)[column]:.{table.digits}f}"
            note = f"{measure}.\nPublished: {published} ({EMBEDDING_TITLES[theirs]})"
            cards.append(Card(title, f"{ours[column]:.{table.digits}f}", note))
    return cards


def result_charts(comparison: PaperTable) -> list[Chart]:
    ours = [row for row in comparison.rows if row.source == OURS]
    by_embedding = {row.embedding: [other for other in ours if other.embedding == row.embedding] for row in ours}
    if comparison.key == "synwmd-figure-4":
        return [_curves(comparison, rows) for rows in by_embedding.values()]
    if comparison.key == "synwmd-figure-5":
        return [_dots(comparison, ours, "Mean", [EMBEDDING_TITLES[row.embedding] for row in ours])] if ours else []
    columns = [column for column in ("Mean", "Accuracy", "Pearson, n = 66") if column in comparison.columns]
    return [
        _dots(comparison, rows, column, [row.title for row in rows], tab="" if columns else column)
        for column in columns or comparison.columns
        for rows in by_embedding.values()
    ]


def _dots(comparison: PaperTable, rows: Sequence[PaperRow], column: str, labels: Sequence[str], tab: str = "") -> Chart:
    embedding = rows[0].embedding
    theirs = _COUNTERPARTS.get(embedding, embedding)
    published = [comparison.find(theirs, row.label, PUBLISHED).get(column) for row in rows]
    ours = [row.values.get(column) for row in rows]
    shared = {"type": "scatter", "mode": "markers", "y": labels, "hovertemplate": f"%{{x:.{comparison.digits}f}}"}
    data: list[dict[str, Any]] = [
        shared | {"name": "Ours", "x": ours, "marker": {"size": 12, "color": colour("accent")}}
    ]
    if any(published):
        diamond = {"size": 10, "symbol": "diamond-open", "color": colour("alert"), "line": {"width": 2}}
        data.append(shared | {"name": f"Published ({EMBEDDING_TITLES[theirs]})", "x": published, "marker": diamond})
    everything = [row.values[column] for row in comparison.rows if column in row.values and row.embedding != "other"]
    room = 0.08 * (max(everything) - min(everything)) or 0.1
    layout = {
        "height": 27 * len(rows) + 84,
        "margin": {"l": 170, "r": 10, "t": 30, "b": 46},
        "showlegend": True,
        "legend": _LEGEND,
        "xaxis": {
            "title": {"text": column},
            "range": [min(everything) - room, max(everything) + room],
            "zeroline": False,
        },
        "yaxis": {"range": [len(rows) - 0.5, -0.5], "ticklabelstandoff": 6},
    }
    title = EMBEDDING_TITLES[embedding] if all(row.embedding == embedding for row in rows) else ""
    return Chart(
        f"{comparison.key}-{embedding}{tab and '-'}{tab}",
        f"{comparison.title}. {title} {column}",
        {"data": data, "layout": layout},
        ChartTable(("Row", "Ours", "Published"), list(zip(labels, ours, published, strict=True))),
        title=title,
        tab=tab,
        half=True,
    )


def _curves(comparison: PaperTable, rows: Sequence[PaperRow]) -> Chart:
    data = [
        {
            "type": "scatter",
            "mode": "lines+markers",
            "name": row.title,
            "x": [int(column) for column in comparison.columns],
            "y": [row.values.get(column) for column in comparison.columns],
            "line": {"color": colour(shade), "dash": dash},
        }
        for row, (shade, dash) in zip(rows, (("accent", "solid"), ("alert", "dash")), strict=False)
    ]
    layout = {
        "height": 260,
        "margin": {"l": 56, "r": 10, "t": 30, "b": 46},
        "legend": _LEGEND,
        "xaxis": {"title": {"text": "n"}, "dtick": 1},
        "yaxis": {"title": {"text": "Mean Spearman"}},
    }
    title = EMBEDDING_TITLES[rows[0].embedding]
    content, table = {"data": data, "layout": layout}, result_table(comparison, rows)
    return Chart(
        f"{comparison.key}-{rows[0].embedding}", f"{comparison.title}. {title}", content, table, title=title, half=True
    )
