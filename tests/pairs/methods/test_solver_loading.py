import subprocess
import sys

import pytest

pytestmark = pytest.mark.release

SCRIPT = """
import sys
import numpy as np
from synwmd_core.pairs.methods.solver import solve

flow, cost = np.full(2, 0.5), np.array([[1.0, 3.0], [4.0, 2.0]])
assert solve(flow, flow, cost)[1] == 1.5
assert "ot" not in sys.modules
import ot
assert ot.emd2(flow, flow, cost) == 1.5
assert ot.emd2_1d([0.0, 1.0], [1.0, 2.0], metric="euclidean") == 1
"""


def test_the_solver_loads_without_the_rest_of_pot_and_leaves_it_usable():
    subprocess.run([sys.executable, "-c", SCRIPT], check=True)
