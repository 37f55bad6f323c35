"""Exact optimal transport. The only place that calls POT."""

import os
from functools import cache
from typing import Any

import numpy as np

from synwmd_core.errors import SolverError
from synwmd_core.support.arrays import Floats

MAX_ITERATIONS = 10_000_000
_OPTIMAL = 1
_TIE_BREAK = 1e-8
_NO_MASS = 1e-12


@cache
def _network_simplex() -> Any:
    for library in ("PYTORCH", "JAX", "TENSORFLOW", "CUPY"):
        os.environ.setdefault(f"POT_BACKEND_DISABLE_{library}", "1")
    # POT's compiled solver, without the checks of ``ot.emd`` that take six times as long as the solve.
    from ot.lp.emd_wrap import emd_c

    return emd_c


def solve(flow_a: Floats, flow_b: Floats, cost: Floats) -> tuple[Floats, float]:
    """The plan T ≥ 0 with these row and column sums that minimises Σ Tᵢⱼ·costᵢⱼ (Eq. 2–3), and that minimum.

    All three are contiguous float64; each flow is positive and sums to 1.
    """
    plan, _, _, _, status = _network_simplex()(flow_a, flow_b, cost, MAX_ITERATIONS, 1)
    # POT reports failure as a cost of zero. This product is NaN if any cell is, used or not.
    total = float(np.vdot(plan, cost))
    if status != _OPTIMAL or not -1e-6 < total < np.inf or (total == 0 and not plan.any()):
        raise SolverError(
            "The transport problem could not be solved, so there is no score. This points to vectors or flows "
            "that are not finite numbers: check the embedding and the flow table."
        )
    return plan, total


def readable_plan(flow_a: Floats, flow_b: Floats, cost: Floats) -> Floats:
    """Of equally cheap plans, the one that keeps words nearest their place, so that repeated words do not cross."""
    shift = np.linspace(0, 1, len(flow_a))[:, None] - np.linspace(0, 1, len(flow_b))
    plan, _ = solve(flow_a, flow_b, cost + _TIE_BREAK * shift**2)
    plan[plan < _NO_MASS] = 0
    return plan
