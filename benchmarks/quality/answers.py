"""The quality of the check of answers against their sources."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.metrics import balanced_accuracy_score, roc_auc_score

from benchmarks.quality.meaning_cache import on_all_cores, scorer_of
from benchmarks.quality.meaning_data import CASES, records
from benchmarks.quality.similarity import percent
from synwmd_core.datasets.evaluation.quality_tables import Figure, QualityTable
from synwmd_core.documents.answers.check import answered, claim_judge
from synwmd_core.documents.support import claim_support
from synwmd_core.pairs.meaning.options import MeaningOptions
from synwmd_core.support.arrays import Floats

_RESAMPLES = 1000


class Labelled(NamedTuple):
    source: str | list[str]
    answer: str
    is_backed: bool


def _claims(path: Path) -> list[Labelled]:
    return [Labelled(row["source"], x["text"], bool(x["supported"])) for row in records(path) for x in row["claims"]]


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
    """Of each claim in it, without the passes that only find which part is not backed."""
    judge = claim_judge(scorer_of(None), answered(item.source, item.answer), MeaningOptions(model))
    statements = [x for index in range(len(judge.segments)) for x in judge.statements.of(index) if x.text]
    sentences = judge.scorer.analyse([x.text for x in statements], 1)
    return [claim_support.read(sentence, False, judge.source, judge.judge) for sentence in sentences]


def _with_interval(measure: Callable[[Floats, Floats], float], labels: Floats, values: Floats) -> str:
    draws = np.random.default_rng(0).integers(len(labels), size=(_RESAMPLES, len(labels)))
    low, high = np.percentile([measure(labels[rows], values[rows]) for rows in draws], [2.5, 97.5])
    return f"{percent(measure(labels, values))} ({100 * low:.0f} to {100 * high:.0f})"


def _balanced(labels: Floats, values: Floats) -> float:
    return float(balanced_accuracy_score(labels, values >= claim_support.BACKED_FROM))


def _rows(title: str, items: Sequence[Labelled], model: str) -> list[list[Figure]]:
    found = on_all_cores(partial(readings_of, model), items, model)
    labels = np.array([item.is_backed for item in items])
    ours = np.array([min((x.backed for x in own), default=1) for own in found])
    odds = np.array([max((x.features["unsupported by the passage"] for x in own), default=-8) for own in found])
    return [
        [f"{title}, {name}", len(items), *(_with_interval(measure, labels, x) for x in (ours, 1 / (1 + np.exp(odds))))]
        for name, measure in (("ROC AUC", roc_auc_score), ("balanced accuracy", _balanced))
    ]


def answers_table(data: Path) -> dict[str, QualityTable]:
    model = "fast"
    rows = [
        _rows("QAGS CNN/DailyMail test", qags(data, "cnndm-test"), model)[0],
        _rows("QAGS XSum test", qags(data, "xsum-test"), model)[0],
        _rows("… with the default model", qags(data, "xsum-test"), "large")[0],
        *_rows("SummEdits test, every 14th", summedits(data, "test", 14), model),
    ]
    note = (
        "With the fast model but for one row, and 95% bootstrap intervals. One set of weights and the threshold come "
        "from the dev files; the model alone had no such data, and reads as much of the source as fits. Published "
        "balanced accuracy on SummEdits: GPT-4 82 to 84, people 90.9."
    )
    columns = ("× 100", "Answers", "`grounded`", "Inference model alone")
    return {"answers": QualityTable("Answers against sources", columns, rows, note)}
