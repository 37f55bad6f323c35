"""A pandas frame with the columns of ``synwmd score`` added."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from synwmd_core.datasets.batch.output import free_names, wanted_columns
from synwmd_core.datasets.batch.pair_score import PairScore
from synwmd_core.datasets.batch.pairs import Wanted

if TYPE_CHECKING:
    from pandas import DataFrame

_TEXTS = ("error", "relation", "reason", "warnings")


def with_scores(frame: "DataFrame", scores: Sequence[PairScore], wanted: Wanted) -> "DataFrame":
    """A copy. A column that already has the name of an added one becomes ``input_NAME``."""
    import pandas

    added = {name: [getattr(score, name) for score in scores] for name in PairScore._fields}
    added |= {name: list(map(value_of, scores)) for name, value_of in wanted_columns(wanted).items()}
    scored = frame.set_axis(free_names(frame.columns, list(added)), axis="columns").copy()
    for name, values in added.items():
        scored[name] = pandas.Series(values, scored.index, object if name in _TEXTS else float)
    return scored
