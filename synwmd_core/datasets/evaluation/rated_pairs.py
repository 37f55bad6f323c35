"""The pairs of a file that can be set against their gold values, with an account of those that cannot."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from synwmd_core.datasets.files.pairs import Pair, PairFile
from synwmd_core.tables.cells import LeftOut

if TYPE_CHECKING:
    from synwmd_core.datasets.batch.pair_score import PairScore


def with_gold(file: PairFile, left_out: LeftOut, if_blank: str = "") -> Iterator[tuple[Pair, float]]:
    """Each usable pair and its gold value. A blank one joins ``left_out`` only if ``if_blank`` gives a reason."""
    for pair in file:
        if not pair.error and pair.gold is not None:
            yield pair, pair.gold
        elif problem := pair.error or file.gold_problem(pair) or if_blank:
            left_out.add(pair.line, problem)


def similarities_and_gold(
    rated: Iterable[tuple[Pair, float]], scores: Iterable["PairScore"], left_out: LeftOut
) -> tuple[Sequence[float], Sequence[float]]:
    """For the pairs that got a score; the others join ``left_out``."""
    similarities, gold = array("d"), array("d")
    for (pair, value), score in zip(rated, scores, strict=True):
        if score.similarity is None:
            left_out.add(pair.line, score.error or "")
        else:
            similarities.append(score.similarity)
            gold.append(value)
    return similarities, gold
