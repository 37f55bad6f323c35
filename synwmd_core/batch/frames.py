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
    distinct: Iterable[Iterable[str]] | None = None,
    inference_model: str | None = None,
    workers: int = 1,
    scheduler: str | None = None,
    **settings: object,
) -> "DataFrame":
    """Score each row of a pandas frame, as ``synwmd score`` does for a file.

    Args:
        frame: One pair of texts in each row. It is not changed.
        columns: The names of the two columns that hold the texts. None finds them, where that is clear.
        method: How similarity is measured, as for ``compare``.
        embedding: A model's name, ``hf:NAME``, a file of vectors or a loaded model. None is the language's default.
        meaning: Whether to check the meaning too, which adds ``relation``, ``same_meaning`` and ``reason``.
        documents: Whether the texts are documents, which adds ``support``, ``coverage`` and ``reason``.
        reasons: Whether to add ``reason`` and ``warnings``.
        glossary: Groups of terms that the check takes as the same, such as ``[["Buyer", "Purchaser"]]``.
        distinct: Groups of terms that are never the same, such as ``[["warrants", "believes"]]``.
        inference_model: ``"fast"``, or another model for the check, as for ``compare``.
        workers: The number of local processes. Above 1, a script must call under ``if __name__ == "__main__":``.
        scheduler: The address of a Dask cluster to use in place of ``workers``.
        **settings: Any setting of ``compare``. ``flow="dataset"`` builds the word flow from these rows.

    Returns:
        A copy of the frame with ``similarity``, ``distance``, ``rating`` and ``error``, as in ``PairScore``. A
        column that already had the name of an added one becomes ``input_NAME``.

    Raises:
        SynWMDError: The columns are not clear, a setting or a model cannot be used, or a worker stopped.
    """
    import pandas

    if not is_frame(frame):
        raise InputError(f"The frame is of type {type(frame).__name__}. Pass a pandas DataFrame, or use score_pairs.")
    wanted = Wanted(reasons, meaning_options(meaning or documents, glossary, inference_model, distinct), documents)
    scores = scores_of(
        pairs_in_frame(frame, columns), settings_for(method, embedding, settings), wanted, workers, scheduler
    )
    added = {name: [getattr(score, name) for score in scores] for name in PairScore._fields}
    added |= {name: list(map(value_of, scores)) for name, value_of in wanted_columns(wanted).items()}
    scored = frame.set_axis(free_names(frame.columns, list(added)), axis="columns").copy()
    for name, values in added.items():
        scored[name] = pandas.Series(values, scored.index, object if name in _TEXTS else float)
    return scored
