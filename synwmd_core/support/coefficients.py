"""The shipped weights of the fitted models: small JSON files of named numbers."""

import json
from collections.abc import Mapping
from functools import cache

from synwmd_core.support.atomic import replacing
from synwmd_core.support.paths import asset

FORMAT_VERSION = 1

Weights = dict[str, float]
"""By the feature's name."""
Model = dict[str, Weights]
"""By the name of a round or a term."""


@cache
def shipped_models(name: str) -> dict[str, Model]:
    """One model for each kind of embedding."""
    models: dict[str, Model] = json.loads(asset(f"fitted/{name}.json").read_bytes())["models"]
    return models


def ship_models(name: str, models: Mapping[str, Model], source: str) -> None:
    content = {"format": f"synwmd-{name}", "version": FORMAT_VERSION, "source": source, "models": models}
    with replacing(asset(f"fitted/{name}.json")) as scratch:
        scratch.write_text(json.dumps(content, indent=1) + "\n", encoding="utf-8")
    shipped_models.cache_clear()
