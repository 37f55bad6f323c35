"""Our measured figures beside the papers' published ones, for the Benchmarks page and the docs."""

import json
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from synwmd_core.errors import InputError
from synwmd_core.pairs.methods.registry import METHODS
from synwmd_core.support.paths import asset

FORMAT_VERSION = 1
RESULTS_FILE = asset("results.json")
OURS, PUBLISHED = "ours", "published"
EMBEDDING_TITLES = {
    "spacy-lg": "spaCy large",
    "word2vec-sample": "word2vec sample",
    "word2vec": "word2vec",
    "bert": "BERT",
    "minilm": "MiniLM",
    "simcse": "SimCSE",
    "other": "other",
}
_LABEL_TITLES = {"ngrams": "n-grams", "tree": "Tree hops", "window": "Sliding window", "spread": "Cosine distance"}


class PaperRow(NamedTuple):
    embedding: str
    label: str
    source: str
    """OURS or PUBLISHED. A published figure never stands in for a run."""
    values: Mapping[str, float]

    @property
    def title(self) -> str:
        method, comma, rest = self.label.partition(",")
        if method in METHODS:
            return METHODS[method].title + comma + rest
        return _LABEL_TITLES.get(self.label, self.label[0].upper() + self.label[1:])


@dataclass(frozen=True)
class PaperTable:
    key: str
    title: str
    guide: str
    columns: Sequence[str]
    digits: int
    rows: Sequence[PaperRow]

    @property
    def header(self) -> list[str]:
        return ["Vectors", "Method", "Source", *self.columns]

    def cells(self, row: PaperRow) -> list[str | float | None]:
        return [EMBEDDING_TITLES[row.embedding], row.title, row.source, *map(row.values.get, self.columns)]

    def find(self, embedding: str, label: str, source: str = OURS) -> Mapping[str, float]:
        """That row's figures by column. Empty if the table has no such row."""
        for row in self.rows:
            if (row.embedding, row.label, row.source) == (embedding, label, source):
                return row.values
        return {}

    @property
    def not_run(self) -> str:
        """Names the embeddings that the paper has figures for and we have none."""
        ran = {row.embedding for row in self.rows if row.source == OURS} | {"other"}
        missing = dict.fromkeys(EMBEDDING_TITLES[row.embedding] for row in self.rows if row.embedding not in ran)
        return f"Not run by us, and shown as published only: {', '.join(missing)}." if missing else ""


def read_results(path: Path = RESULTS_FILE) -> dict[str, Any]:
    """The runs by key, "table/embedding/label"."""
    if not path.is_file():
        return {}
    try:
        stored = json.loads(path.read_text(encoding="utf-8"))
        if stored["version"] <= FORMAT_VERSION:
            return dict(stored["runs"])
    except (ValueError, KeyError, TypeError):
        pass
    raise InputError(f"{path.name} is not a results file that this version can read. Name another file.")


def comparisons(path: Path = RESULTS_FILE) -> list[PaperTable]:
    """Each table of ``published.toml``, with our runs from the results file beside the published rows."""
    runs = read_results(path)
    layouts = tomllib.loads(asset("published.toml").read_text(encoding="utf-8"))
    return [
        PaperTable(
            key=key,
            title=layout["title"],
            guide=layout["guide"],
            columns=layout["columns"],
            digits=layout["digits"],
            rows=list(_rows(key, layout, runs)),
        )
        for key, layout in layouts.items()
    ]


def _rows(table: str, layout: Mapping[str, Any], runs: Mapping[str, Any]) -> Iterator[PaperRow]:
    published = layout.get("published", {})
    others = [key.removeprefix("other/") for key in published if key.startswith("other/")]
    for embedding in EMBEDDING_TITLES:
        for label in others if embedding == "other" else layout["labels"]:
            if values := _our_values(f"{table}/{embedding}/{label}", layout["columns"], runs):
                yield PaperRow(embedding, label, OURS, values)
            if figures := published.get(f"{embedding}/{label}"):
                columns = layout.get("published_columns", layout["columns"])
                yield PaperRow(embedding, label, PUBLISHED, dict(zip(columns, figures, strict=True)))


def _our_values(key: str, columns: Sequence[str], runs: Mapping[str, Any]) -> dict[str, float]:
    """A row is one run, or has a run for each column: a dataset, or a point of a curve."""
    values = dict(runs[key]["values"]) if key in runs else {}
    for column in columns:
        if run := runs.get(f"{key}/{column}"):
            values[column] = run["values"][column]
        elif run := runs.get(f"{key} {column}"):
            values[column] = run["values"]["Mean"]
    return values


def hardware(path: Path = RESULTS_FILE) -> str:
    """The machines that the runs were measured on."""
    return "; ".join(sorted({run["hardware"] for run in read_results(path).values()}))
