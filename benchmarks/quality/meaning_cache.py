"""Keeps the inference models' answers on disk, so that a second run of a benchmark costs almost nothing."""

import os
import pickle
import sqlite3
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import groupby
from pathlib import Path
from typing import TypeVar

from benchmarks.quality.meaning_data import Judged
from synwmd_core.datasets.batch.corpus import chunks_of
from synwmd_core.datasets.batch.workers import runner_for
from synwmd_core.models.inference import registry as models
from synwmd_core.models.inference.entailment import Answer, Question
from synwmd_core.pairs.meaning.options import model_named
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings
from synwmd_core.support import progress
from synwmd_core.support.paths import cache_dir

T = TypeVar("T")
P = TypeVar("P")


@cache
def keep_passes(name: str | None = None, *, is_trained: bool = True) -> None:
    """Make a model look its answers up on disk first. ``name`` is a key of ``MODELS``; by default the default model."""
    path = Path(os.environ.get("SYNWMD_BENCHMARK_CACHE") or cache_dir() / "benchmarks" / "passes.sqlite")
    path.parent.mkdir(parents=True, exist_ok=True)
    database = sqlite3.connect(path, timeout=120, check_same_thread=False)
    database.execute("PRAGMA journal_mode = WAL")
    database.execute("PRAGMA synchronous = OFF")
    database.execute("CREATE TABLE IF NOT EXISTS answers (weights, a, b, answer, PRIMARY KEY (weights, a, b))")
    model = models.load(model_named(name), is_trained=is_trained)
    run_model = model.run
    query = "SELECT answer FROM answers WHERE weights = ? AND a = ? AND b = ?"

    def run(questions: Sequence[Question]) -> list[Answer]:
        rows = (database.execute(query, (model.fingerprint, *question)).fetchone() for question in questions)
        found = {question: pickle.loads(row[0]) for question, row in zip(questions, rows, strict=True) if row}
        missing = [question for question in questions if question not in found]
        found.update(zip(missing, run_model(missing), strict=True))
        with database:
            new = [(model.fingerprint, *question, pickle.dumps(found[question])) for question in missing]
            database.executemany("INSERT OR IGNORE INTO answers VALUES (?, ?, ?, ?)", new)
        return [found[question] for question in questions]

    model.run = run  # type: ignore[method-assign]


def scorer_of(language: str | None) -> Scorer:
    return Scorer(Settings().updated({"language": language}))


def _work_on(model: str | None, work: Callable[[P], T], pairs: Sequence[P]) -> list[T]:
    keep_passes(model)
    # In one batch, which is quicker than a pair at a time.
    judged = [pair for pair in pairs if isinstance(pair, Judged)]
    for language, own in groupby(judged, key=lambda pair: pair.language):
        scorer_of(language).analyse([text for pair in own for text in (pair.a, pair.b)])
    return [work(pair) for pair in pairs]


def on_all_cores(work: Callable[[P], T], pairs: Sequence[P], model: str | None = None) -> list[T]:
    """The results of ``work`` for each pair, in order. ``SYNWMD_BENCHMARK_WORKERS`` can leave some cores free."""
    results: list[T] = []
    workers = int(os.environ.get("SYNWMD_BENCHMARK_WORKERS") or os.cpu_count() or 1)
    with runner_for(workers) as runner, progress.task("Checking", len(pairs), " pairs") as advance:
        for done in runner.map(partial(_work_on, model), work, chunks_of(pairs, 16)):
            results += done
            advance(len(done))
    return results
