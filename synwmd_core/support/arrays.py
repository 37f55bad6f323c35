"""Array types, and the one vector operation that every layer needs."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]


def row_lengths(rows: Floats) -> Floats:
    lengths: Floats = np.sqrt(np.einsum("ij,ij->i", rows, rows))
    return lengths


def unit_rows(rows: Floats) -> Floats:
    """Each row scaled to length 1; a zero row stays zero."""
    units: Floats = rows / np.maximum(row_lengths(rows), 1e-30)[:, None]
    return units
