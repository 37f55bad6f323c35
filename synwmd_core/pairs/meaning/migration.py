"""Migrates a team's check of version 1, which was fitted on an untrained model and on features that are gone.

Each of those features is replaced by the linear formula, in today's signals of the untrained model, that predicts it
best. ``benchmarks/fitting/fit_team_migration.py`` fits the formulas.
"""

from functools import lru_cache

import numpy as np

from synwmd_core.pairs.rating.team_head import FirstTeamHead, TeamHead
from synwmd_core.support.paths import asset

FORMULAS = "fitted/team-check-1.npz"
ANY_MODEL = "other"
"""The key of the formulas for a user's own model, which read no state."""


@lru_cache(8)
def _formulas(fingerprint: str) -> dict[str, np.ndarray]:
    """``weights`` is (``old``, ``new`` and then the state and a constant)."""
    with np.load(asset(FORMULAS)) as file:
        key = fingerprint if f"{fingerprint} weights" in file else ANY_MODEL
        return {part: file[f"{key} {part}"] for part in ("old", "new", "weights")}


def migrated(head: FirstTeamHead) -> TeamHead:
    """The same check, for the signals of the same untrained model."""
    formulas = _formulas(head.fingerprint)
    old_weights = np.array([head.features.get(name, 0.0) for name in formulas["old"].tolist()])
    new_names = formulas["new"].tolist()
    of_features, of_state, [constant] = np.split(old_weights @ formulas["weights"], [len(new_names), -1])
    state = np.add(head.state, of_state) if len(of_state) == len(head.state) else np.array(head.state)
    return TeamHead(
        model=head.model,
        fingerprint=head.fingerprint,
        labels=head.labels,
        bias=head.bias + float(constant),
        features=dict(zip(new_names, of_features.tolist(), strict=True)),
        state=tuple(state.tolist()),
        languages=(),
    )
