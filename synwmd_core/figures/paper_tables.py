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
_MEASURES = {"Mean": "Agreement with people's ratings", "Accuracy": "Share of paraphrase decisions right"}
_HEADLINE_COLUMNS = ("Mean", "Accuracy", "Pearson, n = 66")
_LEGEND = {"orientation": "h", "x": 1, "xanchor": "right", "y": 1, "yanchor": "bottom", "font": {"size": 12}}


def result_table(comparison: PaperTable, rows: Sequence[PaperRow] | None = None) -> ChartTable:
    return ChartTable(comparison.header, [comparison.cells(row) for row in (comparison.rows if rows is None else rows)])


def headline_cards(comparisons: Sequence[PaperTable]) -> list[Card]:
    """One card for each of our main figures, with the paper's figure for the nearest embedding that it has."""
    by_key = {comparison.key: comparison for comparison in comparisons}
    cards = []
    for key, embedding, label, column, title in _HEADLINES:
        table = by_key[key]
        ours = table.find(embedding, label)
        if not ours:
            continue
        theirs = _COUNTERPARTS.get(embedding, embedding)
        published = table.find(theirs, label, PUBLISHED)
        note = f"{_MEASURES[column]}.\nPublished: {published[column]:.{table.digits}f} ({EMBEDDING_TITLES[theirs]})"
        cards.append(Card(title, f"{ours[column]:.{table.digits}f}", note))
    return cards


def result_charts(comparison: PaperTable) -> list[Chart]:
    ours = [row for row in comparison.rows if row.source == OURS]
    by_embedding = {row.embedding: [other for other in ours if other.embedding == row.embedding] for row in ours}
    if comparison.key == "synwmd-figure-4":
        return [_curves(comparison, rows) for rows in by_embedding.values()]
    if comparison.key == "synwmd-figure-5":
        labels = [EMBEDDING_TITLES[row.embedding] for row in ours]
        return [_dots(comparison, ours, column="Mean", labels=labels)] if ours else []
    # A table without a column that sums it up gets a tab for each of its columns.
    headline_columns = [column for column in _HEADLINE_COLUMNS if column in comparison.columns]
    charts = []
    for column in headline_columns or comparison.columns:
        tab = "" if headline_columns else column
        for rows in by_embedding.values():
            charts.append(_dots(comparison, rows, column=column, labels=[row.title for row in rows], tab=tab))
    return charts


def _dots(comparison: PaperTable, rows: Sequence[PaperRow], column: str, labels: Sequence[str], tab: str = "") -> Chart:
    """One column of the table: a dot for each of our figures, and a diamond for the published one."""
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
    name = f"{comparison.key}-{embedding}"
    return Chart(
        name=f"{name}-{tab}" if tab else name,
        description=f"{comparison.title}. {title} {column}",
        content={"data": data, "layout": layout},
        table=ChartTable(("Row", "Ours", "Published"), list(zip(labels, ours, published, strict=True))),
        title=title,
        tab=tab,
        half=True,
    )


def _curves(comparison: PaperTable, rows: Sequence[PaperRow]) -> Chart:
    """A line for each row of a table whose columns are the values of a parameter."""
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
    return Chart(
        name=f"{comparison.key}-{rows[0].embedding}",
        description=f"{comparison.title}. {title}",
        content={"data": data, "layout": layout},
        table=result_table(comparison, rows),
        title=title,
        half=True,
    )
