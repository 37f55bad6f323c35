"""What a team's own check, a ``TeamHead``, reads of a pair."""

import numpy as np
from scipy.special import logit

from synwmd_core.pairs.meaning.evidence import Evidence
from synwmd_core.pairs.meaning.features import Measurements
from synwmd_core.pairs.meaning.formulas import Formulas, pair_features, probe_odds
from synwmd_core.pairs.meaning.verdict import bounded_by_rules
from synwmd_core.pairs.rating.team_head import SHIPPED, Signals
from synwmd_core.support.arrays import Floats

_SURE = 1e-4


def signals_from(evidence: Evidence, measurements: Measurements, formulas: Formulas) -> Signals:
    """Stored heads know these features by name, so a name must keep its meaning."""
    if not evidence.differences:
        return Signals(same=1.0, is_same=True)
    probed = probe_odds(measurements, formulas.probe)
    unbounded = formulas.same(measurements, probed)
    same = bounded_by_rules(evidence.differences, unbounded)
    features = pair_features(measurements, probed) | {
        SHIPPED: float(logit(np.clip(unbounded, _SURE, 1 - _SURE))),
        "differences": float(np.log(len(evidence.differences))),
        "points": float(np.log(sum(evidence.points) + 0.02)),
    }
    return Signals(
        same=same,
        is_same=same >= formulas.same_from,
        features=features,
        state=_symmetric_state(evidence),
        most=bounded_by_rules(evidence.differences, 1.0),
    )


def _symmetric_state(evidence: Evidence) -> Floats | None:
    """The mean and the gap of the model's states for the two directions, whichever text comes first."""
    states = [reading.state for reading in evidence.readings if reading.state is not None]
    if not states:
        return None
    mean = (states[0] + states[-1]) / 2
    gap = abs(states[0] - states[-1])
    return np.concatenate([mean, gap])
