"""The quality of the comparison of documents."""

import hashlib
import json
import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any

from scipy.stats import spearmanr

from benchmarks.quality.meaning_cache import on_all_cores
from benchmarks.quality.meaning_data import CASES, records
from benchmarks.quality.writing import percent
from synwmd_core import compare_documents
from synwmd_core.datasets.evaluation.quality_tables import Figure, Rows
from synwmd_core.documents.compare import compare_texts
from synwmd_core.documents.readers.any_file import read_document
from synwmd_core.documents.records import DocumentComparison
from synwmd_core.models.inference.registry import MULTILINGUAL
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings

Record = dict[str, Any]
"""Two texts, and for each a label for every word between spaces: from 0 (same) to 1 (different), or −1 for none."""

_ENGLISH_MODEL = "fast"
_LICENCE = "You grant us and our legal successors"


def _word_differences(language: str | None, record: Record) -> list[tuple[float, float]]:
    """Our difference and people's, for each labelled word."""
    comparison = compare_documents(
        record["text_a"], record["text_b"], language=language, inference_model=_ENGLISH_MODEL
    )
    found = []
    for document, labels in ((comparison.a, record["labels_a"]), (comparison.b, record["labels_b"])):
        if max(labels) < 0:  # A translation has no labels, and in Chinese not even one for each word.
            continue
        for word, label in zip(re.finditer(r"\S+", document.text), labels, strict=True):
            if label >= 0:
                tokens = [token for token in document.tokens if token.start < word.end() and word.start() < token.end]
                difference = fmean(token.difference for token in tokens) if tokens else 0.0
                found.append((difference, label))
    return found


def _agreement(texts: Sequence[Record], language: str | None = None) -> list[Figure]:
    """The number of pairs, and one Spearman correlation over all their words."""
    model = MULTILINGUAL if language else _ENGLISH_MODEL
    by_pair = on_all_cores(partial(_word_differences, language), texts, model)
    ours, peoples = zip(*(word for words in by_pair for word in words), strict=True)
    return [len(texts), percent(spearmanr(ours, peoples).statistic)]


def _ists(data: Path, subset: str) -> list[Record]:
    return [record for record in records(data / "ists-rsd" / "first-half.jsonl") if record["subset"] == subset]


def documents_table(data: Path) -> dict[str, Rows]:
    return {"documents": {"shuffled": _agreement(_ists(data, "ists_permutations"))}}


def translated_documents_table(data: Path) -> dict[str, Rows]:
    rows = {"ists-de": _agreement(_ists(data, "ists_de"), "en,de")}
    for code in ("de", "fr"):
        every_third_page = records(data / "swissgov" / f"{code}-val.jsonl")[::3]
        rows[f"swissgov-{code}"] = _agreement(every_third_page, f"en,{code}")
    return {"documents-translated": rows}


def _terms_compared(folder: Path) -> DocumentComparison:
    a, b = (read_document(folder / f"github-{year}.md") for year in (2019, 2020))
    return compare_texts(Scorer(Settings()), a, b)


def _labels_of(comparison: DocumentComparison, status: str) -> list[str]:
    """The label of each match with this status: "change", "address" or "rewording".

    A label is stored under a hash of both sides' first characters. A match without one gets "", and counts against us.
    """
    labels = json.loads((CASES / "terms-of-service.json").read_bytes())
    found = []
    for match in comparison.matches:
        if match.status == status:
            a, b = comparison.a.text_of(match.a), comparison.b.text_of(match.b)
            key = hashlib.sha256(f"{a[:30]}\n{b[:30]}".encode()).hexdigest()[:12]
            found.append(labels.get(key, ""))
    return found


def _rank_of_licence(comparison: DocumentComparison) -> Figure:
    for rank, entry in enumerate(comparison.entries, 1):
        passages = (comparison.a.text_of(comparison.matches[place].a) for place in entry.matches)
        if any(passage.startswith(_LICENCE) for passage in passages):
            return rank
    return "not found"


def terms_table(data: Path) -> dict[str, Rows]:
    [comparison] = on_all_cores(_terms_compared, [data / "terms-of-service"])
    changed, reworded = _labels_of(comparison, "changed"), _labels_of(comparison, "reworded")
    real_changes = changed.count("change")
    hidden_changes = len(reworded) - reworded.count("rewording")
    rows: Rows = {
        "changed": [f"{real_changes} of {len(changed)}"],
        "changed-or-address": [f"{real_changes + changed.count('address')} of {len(changed)}"],
        "reworded": [f"{hidden_changes} of {len(reworded)}"],
        "entries": [len(comparison.entries)],
        "licence": [_rank_of_licence(comparison)],
    }
    return {"terms-of-service": rows}
