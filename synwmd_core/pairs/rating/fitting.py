"""Fits a curve to pairs that people rated. Throughout, ``x`` holds the similarities and ``y`` the ratings."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import isotonic_regression

from synwmd_core.errors import InputError
from synwmd_core.pairs.explanation import FULL_MARKS
from synwmd_core.pairs.methods.registry import method_entry
from synwmd_core.pairs.rating.curves import Curve, scope_of
from synwmd_core.settings import Settings
from synwmd_core.support.arrays import Floats

MIN_PAIRS = 20
COVERAGE = 0.8
_MAX_KNOTS = 30
_MIN_WINDOW = 60
_BANDS = 20
_FOLDS = 5
_DECIMALS = 5


class Accuracy(NamedTuple):
    mean_error: float
    coverage: float
    """The share of ratings inside the 80% interval."""


def fit_curve(
    settings: Settings, similarities: Sequence[float], ratings: Sequence[float], level: float = COVERAGE
) -> Curve:
    """``settings`` are those of the Scorer that gave the similarities; ``ratings`` run from 0 to 5.

    The interval covers ``level`` of these pairs.
    """
    x, y = np.array(similarities, float), np.array(ratings, float)
    are_similarities = ((x >= -1) & (x <= 1)).all()
    are_ratings = ((y >= 0) & (y <= FULL_MARKS)).all()
    if len(x) != len(y) or not are_similarities or not are_ratings:
        raise InputError("Calibration needs a similarity from 0 to 1 and a rating from 0 to 5 for every pair.")
    if len(x) < MIN_PAIRS:
        raise InputError(f"Calibration needs at least {MIN_PAIRS} rated pairs, and there are {len(x)}. Rate more.")
    if np.ptp(x) < 1e-3 or np.ptp(y) == 0:
        what = "rating" if np.ptp(y) == 0 else "similarity"
        raise InputError(f"All pairs have the same {what}. Include both similar and dissimilar pairs.")
    if np.corrcoef(x, y)[0, 1] <= 0:
        raise InputError(
            "The ratings do not rise with the similarity, so no curve can be fitted. Check that the right column "
            "is read, and that a higher rating means more alike; --scale 5 0 turns a scale round."
        )
    return _fit(settings, x, y, level)


def accuracy_of(curve: Curve, similarities: Sequence[float], ratings: Sequence[float]) -> Accuracy:
    rated = [(curve.rate(similarity), gold) for similarity, gold in zip(similarities, ratings, strict=True)]
    total_error = sum(abs(rating.value - gold) for rating, gold in rated)
    covered = [gold for rating, gold in rated if rating.low <= gold <= rating.high]
    return Accuracy(mean_error=total_error / len(rated), coverage=len(covered) / len(rated))


def cross_validated(settings: Settings, similarities: Sequence[float], ratings: Sequence[float]) -> Accuracy:
    """How a curve fitted to these pairs does on pairs that it has not seen."""
    x, y = np.array(similarities, float), np.array(ratings, float)
    folds = np.random.default_rng(0).permutation(len(x)) % _FOLDS
    results = []
    sizes = []
    for fold in range(_FOLDS):
        held_out = folds == fold
        curve = _fit(settings, x[~held_out], y[~held_out])
        results.append(accuracy_of(curve, x[held_out].tolist(), y[held_out].tolist()))
        sizes.append(held_out.sum())
    mean_error, coverage = np.average(results, axis=0, weights=sizes).tolist()
    return Accuracy(mean_error, coverage)


def _fit(settings: Settings, x: Floats, y: Floats, level: float = COVERAGE) -> Curve:
    order = np.lexsort((y, x))
    # A model's own cosine can be negative, which rates as 0 does.
    x, y = x[order].clip(0), y[order]
    knots, means = _rising_means(x, y)
    if method_entry(settings.method).is_rating:
        means = FULL_MARKS * knots
    expected = np.interp(x, knots, means)
    lows, highs = _interval(x, y, knots, means, level=level)
    counts, _ = np.histogram(expected.clip(0, FULL_MARKS), bins=_BANDS, range=(0, FULL_MARKS))
    return Curve(
        scope_of(settings),
        similarities=_stored(knots),
        ratings=_stored(means),
        lows=_stored(lows),
        highs=_stored(highs),
        quantiles=_stored(np.quantile(x, np.linspace(0, 1, 101))),
        counts=tuple(counts.tolist()),
    )


def _stored(values: Floats) -> tuple[float, ...]:
    return tuple(values.round(_DECIMALS).tolist())


def _rising_means(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Isotonic regression on bins of equal count. Each flat stretch becomes one knot, so that nothing ties."""
    count = min(_MAX_KNOTS, max(2, math.isqrt(len(x)) // 2))
    # Equal similarities share a bin.
    _, bins = np.unique(np.searchsorted(x, x) * count // len(x), return_inverse=True)
    sizes = np.bincount(bins)
    sums_of_x, sums_of_y = np.bincount(bins, weights=x), np.bincount(bins, weights=y)
    # The first bin of each flat stretch.
    starts = isotonic_regression(sums_of_y / sizes, weights=sizes).blocks[:-1]
    stretch_sizes = np.add.reduceat(sizes, starts)
    knots = np.add.reduceat(sums_of_x, starts) / stretch_sizes
    means = np.add.reduceat(sums_of_y, starts) / stretch_sizes
    # Identical sentences rate 5. The curve falls to 0, unless many pairs have no similarity and yet rate higher.
    floor = means[0] if knots[0] < 1e-3 else 0.0
    knots = knots.round(_DECIMALS)
    inner = (knots >= 1e-3) & (knots <= 1 - 1e-3) & (np.diff(knots, prepend=-1) > 0)
    return np.concatenate([[0], knots[inner], [1]]), np.concatenate([[floor], means[inner], [FULL_MARKS]])


def _interval(x: Floats, y: Floats, knots: Floats, means: Floats, level: float) -> tuple[Floats, Floats]:
    """Quantiles of the errors near each knot, wide enough to cover ``level`` of all pairs.

    That is not simply 10% and 90%, because many ratings are exactly 0 or 5.
    """
    errors = y - np.interp(x, knots, means)
    window = min(len(x), max(_MIN_WINDOW, len(x) // 8))
    starts = np.clip(np.searchsorted(x, knots) - window // 2, 0, len(x) - window)
    nearby = np.sort(errors[starts[:, None] + np.arange(window)])
    # A curve fits its own pairs better than new ones, the more so the fewer they are.
    wanted = min(0.98, level + 2 / len(x) + 0.1 * len(knots) / len(x))
    for tail in np.linspace(0.25, 0, 251):
        lows, highs = (means + np.quantile(nearby, [tail, 1 - tail], axis=1)).clip(0, FULL_MARKS)
        lows, highs = np.minimum(lows, means), np.maximum(highs, means)
        is_covered = (np.interp(x, knots, lows) <= y) & (y <= np.interp(x, knots, highs))
        if is_covered.mean() >= wanted:
            break
    return lows, highs
