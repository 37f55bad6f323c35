"""Writes fitted weights into the assets that the package ships."""

import json
from collections.abc import Mapping

from synwmd_core.support.atomic import replacing
from synwmd_core.support.coefficients import Model, shipped_models
from synwmd_core.support.paths import asset

FORMAT_VERSION = 1


def ship_models(name: str, models: Mapping[str, Model], source: str) -> None:
    content = {"format": f"synwmd-{name}", "version": FORMAT_VERSION, "source": source, "models": models}
    with replacing(asset(f"fitted/{name}.json")) as scratch:
        scratch.write_text(json.dumps(content, indent=1) + "\n", encoding="utf-8")
    shipped_models.cache_clear()
