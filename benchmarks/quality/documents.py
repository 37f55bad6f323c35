"""The quality of the comparison of documents."""

import hashlib
import json
import re
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from scipy.stats import spearmanr

from benchmarks.quality.meaning_cache import on_all_cores
from benchmarks.quality.meaning_data import records
from benchmarks.quality.similarity import percent
from synwmd_core import compare_documents
from synwmd_core.datasets.evaluation.quality_tables import Figure, QualityTable
from synwmd_core.documents.compare import compare_texts
from synwmd_core.documents.readers.any_file import read_document
from synwmd_core.documents.records import DocumentComparison
from synwmd_core.models.inference.registry import MULTILINGUAL
from synwmd_core.pairs.meaning.options import model_named
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings

RSD_SUBSETS = {"ists_documents": "in order", "ists_permutations": "shuffled"}
_LICENCE = "You grant us and our legal successors"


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


def rsd_row(data: Path, subset: str, title: str, language: str | None = None) -> list[Figure]:
    pairs = [
        x | {"language": language} for x in records(data / "ists-rsd" / "first-half.jsonl") if x["subset"] == subset
    ]
    return [f"iSTS-RSD, {title}: Spearman of `difference`", *_correlation(pairs)]


def _correlation(pairs: Sequence[dict[str, Any]]) -> list[Figure]:
    found = on_all_cores(_token_differences, pairs, MULTILINGUAL if pairs[0]["language"] else None)
    return [
        len(found),
        percent(spearmanr(*zip(*(token for tokens in found for token in tokens), strict=True)).statistic),
    ]


def swissgov_row(data: Path, code: str, title: str) -> list[Figure]:
    pages = [x | {"language": f"en,{code}"} for x in records(data / "swissgov" / f"{code}-val.jsonl")[::3]]
    return [f"SwissGov, every third page, {title}: Spearman of `difference`", *_correlation(pages)]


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
        "the weight of whole sentences, and what counts as unrelated, were set after reading these two files."
    )
    return {
        "terms-of-service": QualityTable("Two real versions", ("GitHub's terms, 2019 and 2020", "Ours"), rows, note)
    }


def documents_table(data: Path) -> dict[str, QualityTable]:
    rows = [rsd_row(data, subset, f"five sentences {title}") for subset, title in RSD_SUBSETS.items()]
    return {
        "documents": QualityTable("Documents", ("× 100", "Pairs", "Ours"), rows, f"With the {model_named()} model.")
    }
