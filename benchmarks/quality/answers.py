"""The quality of the check of answers against their sources."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks.quality.meaning_cache import on_all_cores, scorer_of
from benchmarks.quality.meaning_data import CASES, records
from benchmarks.quality.writing import percent, with_bootstrap_interval
from synwmd_core.datasets.evaluation.quality_tables import Figure, Rows
from synwmd_core.documents.answers.check import answered, claim_judge, judged_claims
from synwmd_core.documents.answers.records import BACKED_FROM, UNBACKED
from synwmd_core.documents.answers.verdicts import JudgedClaim
from synwmd_core.pairs.meaning.options import MeaningOptions

_EVERY_SUMMARY = 7


class Labelled(NamedTuple):
    source: str | list[str]
    answer: str
    is_backed: bool
    question: str | None = None
    fault: str = ""
    """The words that are not backed, if they are known."""
    kind: str = ""
    language: str | None = None


def qags(data: Path, name: str) -> list[Labelled]:
    rows = records(data / "qags" / f"{name}.jsonl")
    return [Labelled(row["source"], claim["text"], bool(claim["supported"])) for row in rows for claim in row["claims"]]


def summedits(data: Path, split: str) -> list[Labelled]:
    sources = {row["source"]: row["text"] for row in records(data / "summedits" / "sources.jsonl")}
    rows = records(data / "summedits" / f"{split}.jsonl")
    return [Labelled(sources[row["source"]], row["edited"], bool(row["consistent"])) for row in rows]


def assistants() -> list[Labelled]:
    """Model-labelled."""
    return [
        Labelled(
            row["contexts"], row["answer"], bool(row["label"]), row["question"], row["unbacked"] or "", row["kind"]
        )
        for row in records(CASES / "assistant-answers.jsonl")
    ]


def judged(model: str, item: Labelled) -> list[JudgedClaim]:
    given = answered(item.source, item.answer, item.question)
    return judged_claims(claim_judge(scorer_of(item.language), given, MeaningOptions(model)))


def grounded(claims: Sequence[JudgedClaim]) -> float:
    """An answer that claims nothing counts as backed, as with --allow-refusals."""
    return min(own.claim.backed for own in claims)


def is_pointed_at(item: Labelled, claims: Sequence[JudgedClaim]) -> bool:
    """Whether the words that are marked in the weakest claim overlap the fault. False for an answer that passes."""
    weakest = min((own.claim for own in claims), key=lambda claim: claim.backed)
    start = item.answer.find(item.fault)
    return (
        weakest.verdict in UNBACKED and start >= 0 and weakest.b[0] < start + len(item.fault) and start < weakest.b[1]
    )


def _row(items: Sequence[Labelled], model: str) -> list[Figure]:
    found = on_all_cores(partial(judged, model), items, model)
    labels, chances = np.array([item.is_backed for item in items]), np.array(list(map(grounded, found)))
    passes = chances >= BACKED_FROM
    pointed = [is_pointed_at(item, claims) for item, claims in zip(items, found, strict=True) if item.fault]
    return [
        len(items),
        with_bootstrap_interval(roc_auc_score, labels, chances),
        percent(passes[~labels].mean()),
        percent(passes[labels].mean()),
        percent(sum(pointed) / len(pointed)) if pointed else None,
    ]


def answers_table(data: Path) -> dict[str, Rows]:
    sets = {
        "assistants": assistants(),
        "cnndm": qags(data, "cnndm-test"),
        "xsum": qags(data, "xsum-test"),
        "summedits": summedits(data, "test")[::_EVERY_SUMMARY],
    }
    return {
        "answers": {
            f"{name}-{model}": _row(items, model) for model in ("large", "fast") for name, items in sets.items()
        }
    }
