"""See why two texts are similar, and whether their meaning differs.

The names in ``__all__`` are the public interface; submodules are internal. They load on first use, so that
importing the package stays instant.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from synwmd_core.errors import SynWMDError

if TYPE_CHECKING:
    from synwmd_core.batch.frames import score_frame
    from synwmd_core.batch.pairs import PairScore, score_pairs
    from synwmd_core.documents.comparing import compare_documents
    from synwmd_core.documents.records import DocumentComparison
    from synwmd_core.explanation import Explanation
    from synwmd_core.scoring.scorer import compare

__all__ = [
    "DocumentComparison",
    "Explanation",
    "PairScore",
    "SynWMDError",
    "compare",
    "compare_documents",
    "score_frame",
    "score_pairs",
]

_HOMES = {
    "DocumentComparison": "documents.records",
    "compare_documents": "documents.comparing",
    "Explanation": "explanation",
    "PairScore": "batch.pairs",
    "compare": "scoring.scorer",
    "score_frame": "batch.frames",
    "score_pairs": "batch.pairs",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
