"""The quality of the comparison of documents."""

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from scipy.stats import spearmanr
from sklearn.metrics import balanced_accuracy_score

from benchmarks.quality.meaning_cache import on_all_cores
from benchmarks.quality.similarity import percent
from synwmd_core import compare_documents
from synwmd_core.evaluation.quality_tables import Figure, QualityTable

RSD_SUBSETS = {"ists_documents": "in order", "ists_permutations": "shuffled"}
_SUMMEDITS_EVERY = 6


def _records(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def _token_differences(row: dict[str, Any]) -> list[tuple[float, float]]:
    """Ours and people's, for each labelled word between spaces."""
    comparison, found = compare_documents(row["text_a"], row["text_b"], language=row["language"]), []
    for document, labels in ((comparison.a, row["labels_a"]), (comparison.b, row["labels_b"])):
        if max(labels) < 0:  # A translation has no labels, and in Chinese not even one for each word.
            continue
        for word, label in zip(re.finditer(r"\S+", document.text), labels, strict=True):
            if label >= 0:
                inside = [x.difference for x in document.tokens if x.start < word.end() and word.start() < x.end]
                found.append((fmean(inside or [0]), label))
    return found


def _support(texts: tuple[str, str]) -> float:
    return compare_documents(*texts).support


def _balanced_accuracy(rows: Sequence[tuple[str, int, float]], threshold: float) -> float:
    """The mean over the domains."""
    domains = defaultdict(list)
    for domain, label, support in rows:
        domains[domain].append((label, support >= threshold))
    return fmean(balanced_accuracy_score(*zip(*pairs, strict=True)) for pairs in domains.values())


def _summedits(data: Path) -> list[Figure]:
    sources = {row["source"]: row["text"] for row in _records(data / "summedits" / "sources.jsonl")}
    scored = {}
    for split, every in (("dev", 3), ("test", _SUMMEDITS_EVERY)):
        rows = _records(data / "summedits" / f"{split}.jsonl")[::every]
        supports = on_all_cores(_support, [(sources[row["source"]], row["edited"]) for row in rows])
        scored[split] = [(row["domain"], row["consistent"], x) for row, x in zip(rows, supports, strict=True)]
    threshold = max(sorted({x for _, _, x in scored["dev"]}), key=lambda x: _balanced_accuracy(scored["dev"], x))
    title = "SummEdits test, summary against source: balanced accuracy of `support`"
    return [title, len(scored["test"]), percent(_balanced_accuracy(scored["test"], threshold))]


def rsd_row(data: Path, subset: str, title: str, language: str | None = None) -> list[Figure]:
    pairs = [
        x | {"language": language} for x in _records(data / "ists-rsd" / "first-half.jsonl") if x["subset"] == subset
    ]
    found = on_all_cores(_token_differences, pairs)
    correlation = spearmanr(*zip(*(token for tokens in found for token in tokens), strict=True)).statistic
    return [f"iSTS-RSD, {title}: Spearman of `difference`", len(found), percent(correlation)]


def documents_table(data: Path) -> dict[str, QualityTable]:
    rows = [rsd_row(data, subset, f"five sentences {title}") for subset, title in RSD_SUBSETS.items()]
    note = (
        "SummEdits takes every sixth test pair, with one threshold from every third dev pair, and is the mean of four "
        "domains. Published for those domains: SummaC 58, QAFactEval 70, GPT-4 84."
    )
    return {"documents": QualityTable("Documents", ("× 100", "Pairs", "Ours"), [*rows, _summedits(data)], note)}
