"""The shipped weights of the fitted models: small JSON files of named numbers."""

import json
from functools import cache

from synwmd_core.support.paths import asset

Weights = dict[str, float]
"""By the feature's name."""
Model = dict[str, Weights]
"""By the name of a round or a term."""


@cache
def shipped_models(name: str) -> dict[str, Model]:
    """One model for each kind of embedding."""
    models: dict[str, Model] = json.loads(asset(f"fitted/{name}.json").read_bytes())["models"]
    return models
