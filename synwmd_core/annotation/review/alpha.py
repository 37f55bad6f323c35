"""Krippendorff's alpha with the interval metric. On one axis for each label, that equals the nominal one."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from synwmd_core.support.arrays import Floats

RESAMPLES = 2_000
MIN_UNITS_FOR_INTERVAL = 5

_CHUNK = 100
_ROUNDING_ERROR = 1e-12


class Alpha(NamedTuple):
    value: float | None
    """None where it is undefined: no pair has two ratings, or all ratings are equal."""
    interval: tuple[float, float] | None
    """95%, by resampling pairs."""
    units: int
    """Pairs with two ratings or more; the others take no part."""


def alpha(units: Iterable[Sequence[float]], resamples: int = RESAMPLES, labels: int = 0) -> Alpha:
    """α = 1 − Do / De, from each unit's ratings; missing ones are simply absent. ``labels`` counts a nominal scale.

    With m, S and Q a unit's count, sum and sum of squares, and n, ΣS and ΣQ those of all units:
    Do = (2 / n) Σ (m Q − S²) / (m − 1), and De = 2 (n ΣQ − (ΣS)²) / (n (n − 1)).
    """
    # Units with the same ratings are counted, not repeated, so resampling costs the same at any size.
    patterns = Counter(tuple(sorted(unit)) for unit in units if len(unit) > 1)
    total = patterns.total()
    if len({rating for pattern in patterns for rating in pattern}) < 2:
        return Alpha(None, None, total)
    ordered = sorted(patterns)
    terms = np.array([_terms(pattern, labels) for pattern in ordered])
    counts = np.array([patterns[pattern] for pattern in ordered], dtype=float)
    value = _alphas(counts[None] @ terms)
    if not len(value):
        return Alpha(None, None, total)
    if total < MIN_UNITS_FOR_INTERVAL or not resamples:
        return Alpha(float(value[0]), None, total)
    random = np.random.default_rng(0)
    draws = (random.multinomial(total, counts / total, _CHUNK) for _ in range(0, resamples, _CHUNK))
    low, high = np.quantile(np.concatenate([_alphas(draw @ terms) for draw in draws]), [0.025, 0.975])
    return Alpha(float(value[0]), (float(low), float(high)), total)


def _terms(ratings: Sequence[float], labels: int) -> list[float]:
    """One unit's m, Q, its term of Do, and S on each axis. Summed over units, they give alpha."""
    points = np.eye(labels)[list(map(int, ratings))] if labels else np.array(ratings)[:, None]
    count = len(ratings)
    totals = points.sum(axis=0)
    squares = (points**2).sum()
    within = (count * squares - totals @ totals) / (count - 1)
    return [count, squares, within, *totals]


def _alphas(sums: Floats) -> Floats:
    """One for each row of summed terms, less the rows in which all ratings are equal."""
    count, squares, within = sums.T[:3]
    spread = count * squares - (sums[:, 3:] ** 2).sum(axis=1)
    varied = spread > _ROUNDING_ERROR * count * squares
    values: Floats = 1 - (count - 1)[varied] * within[varied] / spread[varied]
    return values
