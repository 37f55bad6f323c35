"""See why two texts are similar, and whether their meaning differs.

The names in ``__all__`` are the public interface, and ``api.py`` defines them. Everything else is internal.

Each package imports only those below it in this list, and its own docstring says in which order to read it.

- ``cli``: the ``synwmd`` command, one module for each subcommand.
- ``serving``: the web server around the pages.
- ``annotation``: projects in which people rate pairs.
- ``figures``: charts and reports, made from records.
- ``datasets``: many pairs at once: their files, batches, search and evaluation.
- ``documents``: two long texts: reading, matching, judging and ranking; and answers against their sources.
- ``tables``: CSV, Excel, JSON and other files as rows of cells.
- ``pairs``: two sentences: SynWMD, the hybrid and the other methods, and the meaning check. Start here.
- ``models``: embeddings and inference models, and what runs them.
- ``text``: tokens, dependency trees and languages.
- ``support``: downloads, caches and safe writing.
"""

from typing import TYPE_CHECKING

from synwmd_core.errors import SynWMDError

if TYPE_CHECKING:
    from synwmd_core.api import (
        AnswerCheck,
        DocumentComparison,
        Explanation,
        PairScore,
        compare,
        compare_documents,
        score_frame,
        score_pairs,
    )

__all__ = [
    "AnswerCheck",
    "DocumentComparison",
    "Explanation",
    "PairScore",
    "SynWMDError",
    "compare",
    "compare_documents",
    "score_frame",
    "score_pairs",
]


def __getattr__(name: str) -> object:
    """Loads the interface on first use, so that ``synwmd --help`` imports no NumPy."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from synwmd_core import api

    return getattr(api, name)
