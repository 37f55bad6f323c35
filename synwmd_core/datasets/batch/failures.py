"""An unexpected failure on one pair costs that pair alone."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from synwmd_core.errors import SynWMDError
from synwmd_core.support.downloads import first_line

T = TypeVar("T")
R = TypeVar("R")


def isolating_pairs(
    work: Callable[[Sequence[T]], list[R]], chunk: Sequence[T], instead: Callable[[Sequence[T], str], list[R]]
) -> list[R]:
    """``work(chunk)``, where the chunk holds A and B in turn.

    If it fails, each pair is tried alone, and one that fails again gives ``instead(pair, message)``. Our own errors
    pass through: they are about a setting or a model, and so about every pair.
    """
    try:
        return work(chunk)
    except SynWMDError:
        raise
    except Exception as error:
        if len(chunk) <= 2:
            return instead(chunk, _message(error))
    pairs = (chunk[start : start + 2] for start in range(0, len(chunk), 2))
    return [result for pair in pairs for result in isolating_pairs(work, pair, instead)]


def _message(error: Exception) -> str:
    return (
        f"This pair met an unexpected error ({type(error).__name__}: {first_line(error)}). Reword it, and report the "
        "error together with the two texts."
    )
