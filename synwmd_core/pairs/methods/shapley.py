"""Shapley values from a limited number of coalitions, as the weighted least squares of Lundberg and Lee's KernelSHAP.

With every coalition, that gives the exact values. With fewer it gives an estimate, which still adds up.
"""

from collections.abc import Mapping
from itertools import combinations

import numpy as np

from synwmd_core.support.arrays import Floats

Coalition = frozenset[int]


def coalitions(players: int, most: int) -> list[Coalition]:
    """All of them, if there are at most ``most``. Otherwise that many, and the same ones at each call.

    These are the empty and the full one, each player alone, and random others, each with its complement.
    """
    everyone = frozenset(range(players))
    if 2**players <= most:
        return [frozenset(members) for size in range(players + 1) for members in combinations(everyone, size)]
    chosen: dict[Coalition, None] = {}
    for members in (frozenset[int](), *(frozenset({player}) for player in everyone)):
        chosen |= dict.fromkeys((members, everyone - members))
    sizes = np.arange(2, players - 1)
    chances = 1 / (sizes * (players - sizes))
    random = np.random.default_rng(0)
    while len(chosen) + 2 <= most:
        size = random.choice(sizes, p=chances / chances.sum())
        members = frozenset(random.choice(players, size, replace=False).tolist())
        chosen |= dict.fromkeys((members, everyone - members))
    return list(chosen)


def shapley_values(players: int, worth: Mapping[Coalition, float]) -> Floats:
    """(players,) They sum to the worth of all players less that of none. ``worth`` is of ``coalitions``.

    A coalition of s among n players weighs 1 / (s · (n − s)), which those of its size share.
    """
    nothing = worth[frozenset()]
    whole = worth[frozenset(range(players))] - nothing
    if players < 2:
        return np.full(players, whole)
    partial = [members for members in worth if 0 < len(members) < players]
    sizes = np.array([len(members) for members in partial])
    weights = 1 / (sizes * (players - sizes) * np.bincount(sizes)[sizes])
    takes_part = np.array([[player in members for player in range(players)] for members in partial], float)
    gains = np.array([worth[members] - nothing for members in partial])
    # The last player gets what the others leave, which makes the sum exact.
    last = takes_part[:, -1]
    roots = np.sqrt(weights)
    others, *_ = np.linalg.lstsq((takes_part[:, :-1] - last[:, None]) * roots[:, None], (gains - last * whole) * roots)
    return np.append(others, whole - others.sum())
