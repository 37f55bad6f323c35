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
from synwmd_core.documents.readers.outline import TextOrOutline
from synwmd_core.documents.records import DocumentComparison
from synwmd_core.models.inference.registry import MULTILINGUAL
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings

Record = dict[str, Any]
"""Two texts, and for each a label for every word between spaces: from 0 (same) to 1 (different), or −1 for none."""

_ENGLISH_MODEL = "fast"
_LICENCE = "You grant us and our legal successors"
_DISCLAIMER = "GitHub is not responsible for any delays"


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


def _compared(pair: tuple[TextOrOutline, TextOrOutline]) -> DocumentComparison:
    return compare_texts(Scorer(Settings()), *pair)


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


def _rank_of(comparison: DocumentComparison, words: str) -> Figure:
    """Of the first entry that has these words in B."""
    for rank, entry in enumerate(comparison.entries, 1):
        if any(words in comparison.b.text_of(comparison.matches[place].b) for place in entry.matches):
            return f"{rank} of {len(comparison.entries)}"
    return "not found"


def terms_table(data: Path) -> dict[str, Rows]:
    names = ("github-2019", "github-2020"), ("sponsors-1", "sponsors-2"), ("sponsors-excerpt-1", "sponsors-excerpt-2")
    folder = data / "terms-of-service"
    pairs = [(read_document(folder / f"{a}.md"), read_document(folder / f"{b}.md")) for a, b in names]
    terms, sponsors, excerpts = on_all_cores(_compared, pairs)
    rows: Rows = {"changed": [], "changed-or-address": [], "reworded": []}
    for comparisons in ([terms], [sponsors], [terms, sponsors]):
        changed, reworded = (
            [label for own in comparisons for label in _labels_of(own, status)] for status in ("changed", "reworded")
        )
        rows["changed"].append(f"{changed.count('change')} of {len(changed)}")
        rows["changed-or-address"].append(f"{changed.count('change') + changed.count('address')} of {len(changed)}")
        rows["reworded"].append(f"{len(reworded) - reworded.count('rewording')} of {len(reworded)}")
    ranks: Rows = {"licence": [_rank_of(terms, _LICENCE)], "disclaimer": [_rank_of(excerpts, _DISCLAIMER)]}
    return {"terms-of-service": rows, "ranks": ranks}


def _alarms(comparison: DocumentComparison) -> int:
    return sum(entry.status != "moved" for entry in comparison.entries)


def _is_found(comparison: DocumentComparison, record: Record) -> bool:
    """Whether a change, an addition or a removal has the words at fault."""
    side = "ab".index(record["side"])
    document = (comparison.a, comparison.b)[side]
    passages = (document.text_of(comparison.matches[place].members[side]) for place in comparison.material)
    return any(record["words"] in passage for passage in passages)


def paragraphs_table(_: Path) -> dict[str, Rows]:
    rows: Rows = {}
    for name in ("test", "dev"):
        own = records(CASES / f"paragraphs-{name}.jsonl")
        faithful = on_all_cores(_compared, [(record["a"], record["b"]) for record in own])
        faulty = on_all_cores(_compared, [(record["a"], record["faulty"]) for record in own])
        found = sum(map(_is_found, faulty, own))
        rows[name] = [f"{found} of {len(own)}", f"{sum(map(_alarms, faithful))} in {len(own)}"]
    return {"paragraphs": rows}
