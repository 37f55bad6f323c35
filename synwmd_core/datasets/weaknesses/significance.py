"""How far groups of pairs differ from the other pairs with about the same gold value, and whether beyond chance.

A group with low gold values would seem to be rated too high by any noisy model, whose errors there can only point
upwards. So pairs are compared only within strata of the gold value, and chance is found by shuffling them there.
"""

from typing import NamedTuple

import numpy as np
from scipy.stats import norm

from synwmd_core.support.arrays import Flags, Floats, Ints

FALSE_ALARMS = 0.01
"""The chance that anything stands out for a model that is only noisy, however many groups are tried."""
_SHUFFLES = 3_000
_PAIRS_IN_A_STRATUM = 30
_MOST_STRATA = 20
_CELLS_AT_ONCE = 2_000_000


class Contrasts(NamedTuple):
    """An effect is a group's mean less that of the other pairs, within the strata."""

    overshoot: Floats
    """(groups,) The effect on the errors that are too high, where any other counts as 0."""
    undershoot: Floats
    """(groups,) The same for those that are too low. The bias is the difference of the two."""
    clearness: Floats
    """(groups,) Above 1 where the one, the other or their sum is beyond chance."""
    bias_margin: Floats
    """(groups,) Half of the bias's interval, which allows for the number of groups."""
    one_way_margin: Floats
    """(groups,) The same for the larger of overshoot and undershoot. If neither is above 0, the wider of the two."""


def strata_of(gold: Floats) -> Ints:
    """(pairs,) Each label is a stratum. Ratings fall into ranges with about as many pairs each."""
    values, places = np.unique(gold, return_inverse=True)
    count = int(np.clip(len(gold) // _PAIRS_IN_A_STRATUM, 3, _MOST_STRATA))
    if len(values) > count:
        edges = np.quantile(gold, np.arange(1, count) / count)
        _, places = np.unique(np.searchsorted(edges, gold), return_inverse=True)
    return np.asarray(places)


def centred(values: Floats, strata: Ints) -> Floats:
    """(pairs, columns) Each value less the mean of its stratum."""
    result = values.astype(float)
    for stratum in np.unique(strata):
        result[strata == stratum] -= result[strata == stratum].mean(axis=0)
    return result


def comparable_pairs(members: Flags, strata: Ints) -> Floats:
    """(groups,) About the number of a group's pairs, or of the others if fewer, that have a counterpart to meet."""
    return np.asarray((centred(members.astype(float), strata) ** 2).sum(axis=0))


def contrasts(errors: Floats, members: Flags, strata: Ints) -> Contrasts:
    """The regression of the errors on each group, with a term for each stratum. ``members`` is (pairs, groups).

    Chance is Westfall and Young's maximum statistic: the largest standardised effect over all groups and measures,
    which is exceeded in ``FALSE_ALARMS`` of the shuffles. Only larger errors count, so a group on which the model is
    right is no finding, although it too differs from the rest.
    """
    groups = centred(members.astype(float), strata)
    weights = groups / (groups**2).sum(axis=0)
    measures = centred(np.column_stack([errors.clip(min=0), (-errors).clip(min=0), np.abs(errors)]), strata)
    counts = np.bincount(strata)[strata, None]
    squares = measures**2
    variances = (squares - centred(squares, strata)) * counts / np.maximum(counts - 1, 1)
    # (groups, measures) For a model without errors, the floor keeps every quotient at 0.
    by_chance = np.maximum(np.sqrt((weights**2).T @ variances), 1e-9)
    effects = weights.T @ measures
    limit = _limit(measures, weights, by_chance, strata)
    residuals = (measures[:, 0] - measures[:, 1])[:, None] - groups * (effects[:, 0] - effects[:, 1])
    # A group's own spread counts if it is the larger. A few pairs that happen to agree would claim too much.
    spread = np.maximum((weights**2 * residuals**2).sum(axis=0), (weights**2).sum(axis=0) * residuals.var(axis=0))
    one_way = np.where(effects[:, 0] > effects[:, 1], by_chance[:, 0], by_chance[:, 1])
    one_way = np.where(effects[:, :2].max(axis=1) > 1e-9, one_way, by_chance[:, :2].max(axis=1))
    return Contrasts(
        overshoot=effects[:, 0],
        undershoot=effects[:, 1],
        clearness=(effects / by_chance).max(axis=1) / limit,
        bias_margin=norm.isf(FALSE_ALARMS / 2 / members.shape[1]) * np.sqrt(spread),
        one_way_margin=limit * one_way,
    )


def _limit(measures: Floats, weights: Floats, by_chance: Floats, strata: Ints) -> float:
    """In standard errors."""
    random = np.random.default_rng(0)
    largest = []
    batch = max(1, _CELLS_AT_ONCE // len(strata))
    for start in range(0, _SHUFFLES, batch):
        order = np.tile(np.arange(len(strata)), (min(batch, _SHUFFLES - start), 1))
        for stratum in np.unique(strata):
            order[:, strata == stratum] = random.permuted(order[:, strata == stratum], axis=1)
        effects = [measure[order] @ weights / spread for measure, spread in zip(measures.T, by_chance.T, strict=True)]
        largest.append(np.max(effects, axis=(0, 2)))
    # No less than one test alone would ask for, as where so few pairs are wrong that all shuffles look alike.
    return max(
        float(norm.isf(FALSE_ALARMS)),
        float(np.quantile(np.concatenate(largest), 1 - FALSE_ALARMS, method="higher")) * (1 + 1e-9),
    )
