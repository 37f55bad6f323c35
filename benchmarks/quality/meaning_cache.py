"""Keeps the inference model's answers on disk, so that a second run of a benchmark costs almost nothing."""

import os
import sqlite3
from collections.abc import Sequence

import numpy as np

from synwmd_core.meaning import entailment
from synwmd_core.support.arrays import Floats


def keep_passes() -> None:
    """Does nothing unless ``SYNWMD_BENCHMARK_CACHE`` names a file."""
    if not (path := os.environ.get("SYNWMD_BENCHMARK_CACHE")):
        return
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
