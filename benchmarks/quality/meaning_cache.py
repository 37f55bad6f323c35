"""Keeps the inference model's answers on disk, so that a second run of a benchmark costs almost nothing."""

import os
import sqlite3
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import TypeVar

import numpy as np

from benchmarks.quality.meaning_data import Judged
from synwmd_core.batch.corpus import chunks_of
from synwmd_core.batch.workers import runner_for
from synwmd_core.meaning import entailment
from synwmd_core.meaning.evidence import Evidence
from synwmd_core.scoring.scorer import Scorer
from synwmd_core.settings import Settings
from synwmd_core.support import progress
from synwmd_core.support.arrays import Floats
from synwmd_core.support.paths import cache_dir

T = TypeVar("T")
P = TypeVar("P")


@cache
def keep_passes() -> None:
    path = Path(os.environ.get("SYNWMD_BENCHMARK_CACHE") or cache_dir() / "benchmarks" / "passes.sqlite")
    path.parent.mkdir(parents=True, exist_ok=True)
    database = sqlite3.connect(path, timeout=120, check_same_thread=False)
    database.execute("PRAGMA journal_mode = WAL")
    database.execute("PRAGMA synchronous = OFF")
    database.execute("CREATE TABLE IF NOT EXISTS passes (a, b, answer, PRIMARY KEY (a, b)) WITHOUT ROWID")
    model = entailment.load()
    run_model = model.run

    def run(questions: Sequence[entailment.Question]) -> list[Floats]:
        rows = (database.execute("SELECT answer FROM passes WHERE a = ? AND b = ?", q).fetchone() for q in questions)
        found: dict[entailment.Question, Floats] = {
            question: np.frombuffer(row[0]) for question, row in zip(questions, rows, strict=True) if row
        }
        missing = [question for question in questions if question not in found]
        found.update(zip(missing, run_model(missing), strict=True))
        with database:
            new = [(*question, found[question].tobytes()) for question in missing]
            database.executemany("INSERT OR IGNORE INTO passes VALUES (?, ?, ?)", new)
        return [found[question] for question in questions]

    model.run = run  # type: ignore[method-assign]


def evidence_of(pair: Judged) -> Evidence:
    scorer = Scorer(Settings())
    a, b = scorer.analyse([pair.a, pair.b])
    return scorer.judge().evidence(a, b)


def _work_on(work: Callable[[P], T], pairs: Sequence[P]) -> list[T]:
    keep_passes()
    # In one batch, which is quicker than a pair at a time.
    Scorer(Settings()).analyse([text for pair in pairs if isinstance(pair, Judged) for text in (pair.a, pair.b)])
    return [work(pair) for pair in pairs]


def on_all_cores(work: Callable[[P], T], pairs: Sequence[P]) -> list[T]:
    results: list[T] = []
    with runner_for(os.cpu_count() or 1) as runner, progress.task("Checking", len(pairs), " pairs") as advance:
        for done in runner.map(_work_on, work, chunks_of(pairs, 16)):
            results += done
            advance(len(done))
    return results
