"""The word links that a person would draw. Unlike a transport plan, they may leave a word alone."""

import numpy as np

from synwmd_core.analysis import Sentence
from synwmd_core.explanation import Link
from synwmd_core.methods.vectors import Vectors, word_vectors

_POSITION_COST = 0.3
_MAX_COST = 0.7


def _units(sentence: Sentence) -> Vectors:
    return word_vectors(sentence, range(len(sentence.words)), sentence.encoded.shallow).units()


def align(a: Sentence, b: Sentence) -> tuple[Link, ...]:
    """Links between all tokens, punctuation included, in order."""
    from scipy.optimize import linear_sum_assignment

    shift = np.linspace(0, 1, len(a.words))[:, None] - np.linspace(0, 1, len(b.words))
    cost = np.minimum(1 - _units(a).dot(_units(b)) + _POSITION_COST * np.abs(shift), _MAX_COST)
    return tuple(
        Link(int(i), int(j), float(min(1, 1 - cost[i, j])))
        for i, j in zip(*linear_sum_assignment(cost), strict=True)
        if cost[i, j] < _MAX_COST
    )
