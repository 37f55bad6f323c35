"""Scores a pandas frame."""

from collections.abc import Hashable, Iterable, Sequence
from typing import TYPE_CHECKING

from synwmd_core.batch.frame_columns import is_frame, pairs_in_frame
from synwmd_core.batch.output import free_names, wanted_columns
from synwmd_core.batch.pairs import PairScore, Wanted, scores_of
from synwmd_core.errors import InputError
from synwmd_core.meaning.options import meaning_options
from synwmd_core.scoring.scorer import settings_for

if TYPE_CHECKING:
    from pandas import DataFrame

_TEXTS = ("error", "relation", "reason", "warnings")


def score_frame(
    frame: "DataFrame",
    columns: Sequence[Hashable] | None = None,
    *,
    method: str = "synwmd",
    embedding: object = None,
    meaning: bool = False,
    documents: bool = False,
    reasons: bool = False,
    glossary: Iterable[Iterable[str]] | None = None,
    inference_model: str | None = None,
    workers: int = 1,
    scheduler: str | None = None,
    **settings: object,
) -> "DataFrame":
    """A copy of the frame with the columns of ``synwmd score``, whose flags the keywords are.

    ``columns`` names the two that hold the texts, where that is not clear. A row without a score has an ``error``.
    """
    import pandas

    if not is_frame(frame):
        raise InputError(f"The frame is of type {type(frame).__name__}. Pass a pandas DataFrame, or use score_pairs.")
    wanted = Wanted(reasons, meaning_options(meaning or documents, glossary, inference_model), documents)
    scores = scores_of(
        pairs_in_frame(frame, columns), settings_for(method, embedding, settings), wanted, workers, scheduler
    )
    added = {name: [getattr(score, name) for score in scores] for name in PairScore._fields}
    added |= {name: list(map(value_of, scores)) for name, value_of in wanted_columns(wanted).items()}
    scored = frame.set_axis(free_names(frame.columns, list(added)), axis="columns").copy()
    for name, values in added.items():
        scored[name] = pandas.Series(values, scored.index, object if name in _TEXTS else float)
    return scored
