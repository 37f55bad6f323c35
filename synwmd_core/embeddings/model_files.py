"""The files of a model in a folder or on huggingface.co."""

import json
from pathlib import Path
from typing import Any

from synwmd_core.support import downloads


def model_file(model: str, name: str) -> Path | None:
    """None if the model has no such file, or it cannot be reached. What is cached is never asked for again."""
    if Path(model).is_dir():
        return path if (path := Path(model) / name).is_file() else None
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    try:
        if try_to_load_from_cache(model, name) is not None:
            return downloads.find_hub_file(model, name)
        return Path(hf_hub_download(model, name))
    except (OSError, ValueError):
        return None


def model_json(model: str, name: str) -> Any:
    """Empty if there is no such file."""
    path = model_file(model, name)
    try:
        return json.loads(path.read_bytes()) if path else {}
    except ValueError as error:
        raise downloads.damaged(Path(model), error) from error
