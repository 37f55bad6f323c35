"""The quality of the check of answers against their sources."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.metrics import balanced_accuracy_score, roc_auc_score

from benchmarks.quality.meaning_cache import on_all_cores, scorer_of
from benchmarks.quality.meaning_data import CASES, records
from benchmarks.quality.writing import with_bootstrap_interval
from synwmd_core.datasets.evaluation.quality_tables import Figure, Rows
from synwmd_core.documents.answers.check import answered, claim_judge
from synwmd_core.documents.support import claim_support
from synwmd_core.pairs.meaning.options import MeaningOptions
from synwmd_core.support.arrays import Floats

_LEAST_LOG_ODDS = -8
"""The log odds of being unsupported that an answer without a claim gets."""

Measure = Callable[[Floats, Floats], float]
"""From the labels and the chances to one figure."""


class Labelled(NamedTuple):
    source: str | list[str]
    answer: str
    is_backed: bool


def _claims(path: Path) -> list[Labelled]:
    labelled = []
    for row in records(path):
        labelled += [Labelled(row["source"], claim["text"], bool(claim["supported"])) for claim in row["claims"]]
    return labelled


def qags(data: Path, name: str) -> list[Labelled]:
    return _claims(data / "qags" / f"{name}.jsonl")


def everyday_claims() -> list[Labelled]:
    """Model-labelled."""
    return _claims(CASES / "answers-train.jsonl")


def summedits(data: Path, split: str, every: int) -> list[Labelled]:
    sources = {row["source"]: row["text"] for row in records(data / "summedits" / "sources.jsonl")}
    rows = records(data / "summedits" / f"{split}.jsonl")[::every]
    return [Labelled(sources[row["source"]], row["edited"], bool(row["consistent"])) for row in rows]


def readings_of(model: str, item: Labelled) -> list[claim_support.ClaimSupport]:
    """How well each claim of an answer is backed, without the passes that only find which part is not."""
    judge = claim_judge(scorer_of(None), answered(item.source, item.answer), MeaningOptions(model))
    statements = [x for index in range(len(judge.segments)) for x in judge.statements.of(index) if x.text]
    sentences = judge.scorer.analyse([x.text for x in statements], 1)
    return [
        claim_support.read(sentence, is_denied=False, source=judge.source, judge=judge.judge) for sentence in sentences
    ]


def _balanced_accuracy(labels: Floats, values: Floats) -> float:
    return float(balanced_accuracy_score(labels, values >= claim_support.BACKED_FROM))


def _row(items: Sequence[Labelled], model: str, measure: Measure) -> list[Figure]:
    """The number of answers, the check's figure and the inference model's. An answer scores as its weakest claim."""
    ours, model_alone = [], []
    for claims in on_all_cores(partial(readings_of, model), items, model):
        ours.append(min((claim.backed for claim in claims), default=1))
        unsupported = max((claim.features["unsupported by the passage"] for claim in claims), default=_LEAST_LOG_ODDS)
        model_alone.append(1 / (1 + np.exp(unsupported)))
    labels = np.array([item.is_backed for item in items])
    return [
        len(items),
        *(with_bootstrap_interval(measure, labels, np.array(chances)) for chances in (ours, model_alone)),
    ]


def answers_table(data: Path) -> dict[str, Rows]:
    xsum = qags(data, "xsum-test")
    summaries = summedits(data, "test", every=14)
    rows = {
        "cnndm": _row(qags(data, "cnndm-test"), "fast", roc_auc_score),
        "xsum": _row(xsum, "fast", roc_auc_score),
        "xsum-large": _row(xsum, "large", roc_auc_score),
        "summedits": _row(summaries, "fast", roc_auc_score),
        "summedits-balanced": _row(summaries, "fast", _balanced_accuracy),
    }
    return {"answers": rows}
