"""The files of a model in a folder or on huggingface.co."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from synwmd_core.errors import ModelError
from synwmd_core.support import downloads, hub


def model_file(model: str, name: str) -> Path | None:
    """None only if the model is known to have no such file. What is cached is never asked for again."""
    if Path(model).is_dir():
        path = Path(model) / name
        return path if path.is_file() else None
    from huggingface_hub import try_to_load_from_cache

    try:
        if try_to_load_from_cache(model, name) is not None:
            return downloads.find_hub_file(model, name)
        return None if _is_missing_from_listing(model, name) else _download(model, name)
    except Exception as error:
        if downloads.is_full_disk(error):
            raise ModelError(
                f"The disk is too full for {name} of {model}. Free some space, or set HF_HOME to a folder on another "
                "disk, and try again."
            ) from error
        raise ModelError(
            f"The model {model} could not be loaded, since huggingface.co did not give its {name} "
            f"({downloads.first_line(error.__cause__ or error)}). Check the name and the connection and try again, or "
            "give a folder that holds the model as hf:FOLDER."
        ) from error


def _is_missing_from_listing(model: str, name: str) -> bool:
    """Newer versions of the library keep the list of files of a model that was downloaded whole."""
    try:
        from huggingface_hub import get_cached_repo_tree

        return all(file.path != name for file in get_cached_repo_tree(model))
    except Exception:
        return False


def _download(model: str, name: str) -> Path | None:
    from huggingface_hub import errors, get_hf_file_metadata, hf_hub_download, hf_hub_url

    try:
        return Path(hf_hub_download(model, name))
    except errors.RemoteEntryNotFoundError:
        return None
    except errors.LocalEntryNotFoundError as error:
        cause = error.__cause__
        if not (isinstance(cause, errors.HfHubHTTPError) and cause.response.status_code == 404):
            raise
    # A mirror answers a bare 404, as a proxy may for every address. It counts if the model's main file is served, and
    # is then noted as the library notes the hub's own answer, so that the model works offline.
    commit = get_hf_file_metadata(hf_hub_url(model, "config.json")).commit_hash or ""
    if not commit.isalnum():
        raise OSError("the answer is not a model hub's")
    with suppress(OSError):
        note = hub.folder_of(model) / ".no_exist" / commit / name
        note.parent.mkdir(parents=True, exist_ok=True)
        note.touch()
    return None


def model_json(model: str, name: str) -> Any:
    """Empty if there is no such file."""
    path = model_file(model, name)
    try:
        return json.loads(path.read_bytes()) if path else {}
    except ValueError as error:
        raise downloads.damaged(Path(model), error) from error
