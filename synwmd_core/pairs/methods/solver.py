"""Exact optimal transport. The only place that calls POT."""

import sys
import threading
from functools import cache
from importlib import import_module
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from synwmd_core.errors import SolverError
from synwmd_core.support.arrays import Floats

MAX_ITERATIONS = 10_000_000
_OPTIMAL = 1
_TIE_BREAK = 1e-8
_NO_MASS = 1e-12
_OWN_PACKAGE = "_synwmd_pot"
_loading = threading.Lock()


@cache
def _network_simplex() -> Any:
    """POT's compiled solver alone. The rest of POT takes seconds to import, and its checks six times the solve."""
    if "ot" in sys.modules:
        return import_module("ot.lp.emd_wrap").emd_c
    # Its one import from POT is ``..utils.dist``, for other solvers. Under a package of ours, that can wait.
    utils = ModuleType(f"{_OWN_PACKAGE}.utils")
    vars(utils)["dist"] = lambda *arguments, **options: import_module("ot.utils").dist(*arguments, **options)
    sys.modules.update({_OWN_PACKAGE: ModuleType(_OWN_PACKAGE), utils.__name__: utils})
    package = find_spec("ot")
    assert package is not None and package.origin is not None
    spec = PathFinder.find_spec(f"{_OWN_PACKAGE}.lp.emd_wrap", [str(Path(package.origin).parent / "lp")])
    assert spec is not None and spec.loader is not None
    with _loading:
        module = module_from_spec(spec)
        spec.loader.exec_module(module)
    return module.emd_c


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
