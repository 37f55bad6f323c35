"""What a team's head reads of a pair."""

import numpy as np
from scipy.special import logit

from synwmd_core.pairs.meaning.evidence import Evidence
from synwmd_core.pairs.meaning.features import Measured
from synwmd_core.pairs.meaning.formulas import Formulas, pair_features, probed
from synwmd_core.pairs.meaning.verdict import bounded
from synwmd_core.pairs.rating.team_head import SHIPPED, Signals

_SURE = 1e-4


def signals_from(evidence: Evidence, numbers: Measured, formulas: Formulas) -> Signals:
    """Stored heads know these features by name, so a name must keep its meaning."""
    if not evidence.differences:
        return Signals(1.0, True)
    probes = probed(numbers, formulas.probe)
    unbounded = formulas.same(numbers, probes)
    same = bounded(evidence.differences, unbounded)
    features = pair_features(numbers, probes) | {
        SHIPPED: float(logit(np.clip(unbounded, _SURE, 1 - _SURE))),
        "differences": float(np.log(len(evidence.differences))),
        "points": float(np.log(sum(evidence.points) + 0.02)),
    }
    states = [reading.state for reading in evidence.readings if reading.state is not None]
    # The mean and the gap of the two directions, which are the same whichever text comes first.
    state = np.concatenate([(states[0] + states[-1]) / 2, abs(states[0] - states[-1])]) if states else None
    return Signals(same, same >= formulas.same_from, features, state, bounded(evidence.differences, 1.0))
