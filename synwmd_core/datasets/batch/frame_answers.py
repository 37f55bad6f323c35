"""Scores a pandas frame of answers, by reading it as a file of answers is read."""

from collections.abc import Hashable, Sequence
from typing import Any

from synwmd_core.datasets.batch.frame_columns import named_places, table_of
from synwmd_core.datasets.batch.pair_score import PairScore
from synwmd_core.datasets.batch.pairs import Wanted, check_workers
from synwmd_core.datasets.batch.rows import scoring_rows
from synwmd_core.datasets.batch.workers import runner_for
from synwmd_core.datasets.files.answers import AnswerFile, answers_of
from synwmd_core.errors import InputError
from synwmd_core.settings import Settings
from synwmd_core.tables.reading import UnclearColumns


def answers_in_frame(frame: Any, columns: Sequence[Hashable] | None, question: Hashable | None) -> AnswerFile | None:
    """None for a frame without rows."""
    table = table_of(frame)
    texts = None if columns is None else [table.columns[place] for place in named_places(frame, columns)]
    names = list(frame.columns)
    if question is not None and names.count(question) != 1:
        raise InputError(f"The question_column cannot be {question!r}. Name one of the frame's: {table.listing()}.")
    asked = None if question is None else table.columns[names.index(question)]
    if not table.count:
        return None
    try:
        return answers_of(table, texts, asked)
    except UnclearColumns as unclear:
        raise InputError(
            f"{unclear.cause} Name them with columns=(SOURCE, ANSWER), and the question's with question_column=."
        ) from unclear


def scores_of_answers(
    file: AnswerFile, chosen: Settings, wanted: Wanted, workers: int, scheduler: str | None
) -> list[PairScore]:
    check_workers(chosen, workers, scheduler)
    with (
        runner_for(workers, scheduler) as runner,
        scoring_rows(chosen, lambda: file, runner, source="", wanted=wanted) as (_, scored),
    ):
        return [score for _, score in scored]
