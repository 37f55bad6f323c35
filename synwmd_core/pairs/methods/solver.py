"""Exact optimal transport. The only place that calls POT."""

import sys
import threading
from functools import cache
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
_THREADS = 1
_OWN_PACKAGE = "_synwmd_pot"
_loading = threading.Lock()


@cache
def _network_simplex() -> Any:
    """POT's compiled solver, ``ot.lp.emd_wrap.emd_c``. The checks of the public ``ot.emd`` take six times the solve."""
    if "ot" in sys.modules:
        from ot.lp.emd_wrap import emd_c

        return emd_c
    return _load_without_the_rest_of_pot().emd_c


def _load_without_the_rest_of_pot() -> ModuleType:
    """``ot.lp.emd_wrap``, loaded from its file. An import would run ``ot/__init__.py`` first, which takes seconds."""
    # The module imports ``..utils.dist`` for its other solvers. Loaded under a package of ours, it gets ``_dist``.
    utils = ModuleType(f"{_OWN_PACKAGE}.utils")
    vars(utils)["dist"] = _dist
    sys.modules[_OWN_PACKAGE] = ModuleType(_OWN_PACKAGE)
    sys.modules[utils.__name__] = utils
    package = find_spec("ot")
    assert package is not None and package.origin is not None
    spec = PathFinder.find_spec(f"{_OWN_PACKAGE}.lp.emd_wrap", [str(Path(package.origin).parent / "lp")])
    assert spec is not None and spec.loader is not None
    with _loading:
        module = module_from_spec(spec)
        spec.loader.exec_module(module)
    return module


def _dist(*arguments: Any, **options: Any) -> Any:
    from ot.utils import dist

    return dist(*arguments, **options)


def solve(flow_a: Floats, flow_b: Floats, cost: Floats) -> tuple[Floats, float]:
    """The cheapest plan and its cost: min Σ Tᵢⱼ·costᵢⱼ over T ≥ 0 (Eq. 2), with Σⱼ Tᵢⱼ = fᵢ and Σᵢ Tᵢⱼ = f′ⱼ (Eq. 3).

    Args:
        flow_a: (n,) f, which is positive and sums to 1. All three arrays are contiguous float64.
        flow_b: (m,) f′, likewise.
        cost: (n, m) The cost of moving one unit from each word of A to each word of B.

    Returns:
        The plan T, of shape (n, m), and the minimum.
    """
    plan, _, _, _, status = _network_simplex()(flow_a, flow_b, cost, MAX_ITERATIONS, _THREADS)
    # POT reports failure as a cost of zero. This product is NaN if any cell is, used or not.
    total = float(np.vdot(plan, cost))
    is_valid_cost = -1e-6 < total < np.inf
    moves_nothing = total == 0 and not plan.any()
    if status != _OPTIMAL or not is_valid_cost or moves_nothing:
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
