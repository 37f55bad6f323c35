"""The quality of the comparison of documents."""

import hashlib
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
from synwmd_core.documents.comparing import compare_texts
from synwmd_core.documents.records import DocumentComparison
from synwmd_core.evaluation.quality_tables import Figure, QualityTable
from synwmd_core.files.documents import read_document
from synwmd_core.scoring.scorer import Scorer
from synwmd_core.settings import Settings

RSD_SUBSETS = {"ists_documents": "in order", "ists_permutations": "shuffled"}
_SUMMEDITS_EVERY = 6
_LICENCE = "You grant us and our legal successors"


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


def _terms_compared(folder: Path) -> DocumentComparison:
    a, b = (read_document(folder / f"github-{year}.md") for year in (2019, 2020))
    return compare_texts(Scorer(Settings()), a, b)


def terms_table(data: Path) -> dict[str, QualityTable]:
    """A pair is known by a hash of both sides' first characters. One without a label counts against us."""
    [found] = on_all_cores(_terms_compared, [data / "terms-of-service"])
    labels = json.loads((Path(__file__).parent / "cases" / "terms-of-service.json").read_bytes())

    def labels_of(status: str) -> list[str]:
        texts = ((found.a.text_of(x.a), found.b.text_of(x.b)) for x in found.matches if x.status == status)
        return [labels.get(hashlib.sha256(f"{a[:30]}\n{b[:30]}".encode()).hexdigest()[:12], "") for a, b in texts]

    changed, reworded = labels_of("changed"), labels_of("reworded")
    licence = (
        rank
        for rank, entry in enumerate(found.entries, 1)
        if any(found.a.text_of(found.matches[place].a).startswith(_LICENCE) for place in entry.matches)
    )
    rows: list[list[Figure]] = [
        ["`changed` that are real", f"{changed.count('change')} of {len(changed)}"],
        [
            "… if another address of a link counts",
            f"{changed.count('change') + changed.count('address')} of {len(changed)}",
        ],
        ["`reworded` that hide a change", f"{len(reworded) - reworded.count('rewording')} of {len(reworded)}"],
        ["Entries", len(found.entries)],
        ["Rank of the wider licence to users' content", next(licence, "not found")],
    ]
    note = (
        "The pairs are model-labelled, before the verdicts were seen. The handling of links and of tables of contents, "
        "and the weight of whole sentences, were set after reading these two files."
    )
    return {
        "terms-of-service": QualityTable("Two real versions", ("GitHub's terms, 2019 and 2020", "Ours"), rows, note)
    }


def documents_table(data: Path) -> dict[str, QualityTable]:
    rows = [rsd_row(data, subset, f"five sentences {title}") for subset, title in RSD_SUBSETS.items()]
    note = (
        "SummEdits takes every sixth test pair, with one threshold from every third dev pair, and is the mean of four "
        "domains. Published for those domains: SummaC 58, QAFactEval 70, GPT-4 84."
    )
    return {"documents": QualityTable("Documents", ("× 100", "Pairs", "Ours"), [*rows, _summedits(data)], note)}
