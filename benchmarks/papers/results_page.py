"""Writes the tables of the two papers as the manual's page of results."""

from collections.abc import Sequence

from synwmd_core.evaluation.paper_tables import PaperTable, hardware


def as_markdown(tables: Sequence[PaperTable]) -> str:
    lines = [
        "# Results beside the papers'",
        "",
        "`python -m benchmarks.papers.reproduce DATA` writes this page from `assets/results.json`, which holds each",
        "run's settings and data. [Evaluation](evaluation.md) says how to read and repeat them.",
        "",
        f"Measured on {hardware()}.",
    ]
    for table in tables:
        lines += ["", f"## {table.title}", "", f"{table.guide} {table.not_run}".strip(), ""]
        lines += [f"| {' | '.join(table.header)} |", "|---" * 3 + "|--:" * len(table.columns) + "|"]
        for row in table.rows:
            cells = [
                cell if isinstance(cell, str) else "–" if cell is None else f"{cell:.{table.digits}f}"
                for cell in table.cells(row)
            ]
            lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines) + "\n"
