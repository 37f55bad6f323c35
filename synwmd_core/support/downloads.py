"""Finds models on this machine, and downloads those that are missing: whole or not at all."""

import errno
import importlib.util
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from synwmd_core.errors import ModelError
from synwmd_core.support import conda, hub
from synwmd_core.support.checksums import is_intact
from synwmd_core.support.paths import cache_dir

PARSER = "en_core_web_sm"
LARGE_VECTORS = "en_core_web_lg"
_SPACY_VERSION = "3.8.0"
_FOLDER_VARIABLES = {PARSER: "SYNWMD_PARSER", LARGE_VECTORS: "SYNWMD_SPACY_LG"}

os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")


def first_line(error: BaseException) -> str:
    """A library's error, short enough to quote as the cause."""
    return (str(error).strip().splitlines() or [type(error).__name__])[0][:200]


def find_spacy(name: str) -> Path | None:
    """The folder of a spaCy pipeline: the user's own, an installed one or our download."""
    if chosen := os.environ.get(_FOLDER_VARIABLES.get(name, "")):
        return Path(chosen)
    installed = importlib.util.find_spec(name)
    if installed and installed.origin:
        for config in Path(installed.origin).parent.glob("*/config.cfg"):
            return config.parent
    downloaded = cache_dir() / f"{name}-{_SPACY_VERSION}"
    return downloaded if downloaded.is_dir() else None


def _changed(path: Path, model: str) -> ModelError:
    return ModelError(
        f"{path} is damaged: it does not match its checksum. Repair it with: synwmd models download {model}"
    )


def fetch_spacy(name: str, repair: bool = False) -> Path:
    """The folder of a spaCy pipeline, which is downloaded if it is missing.

    With ``repair`` our own download is read in full, and fetched again unless it is known to be sound.
    """
    folder = find_spacy(name)
    target = cache_dir() / f"{name}-{_SPACY_VERSION}"
    if folder and folder != target:
        return folder
    if folder:
        recorded = conda.checksum_file(target)
        if recorded.is_file():
            if is_intact(target, recorded.read_text("latin-1"), reread=repair):
                return target
        elif not repair:
            return target
        if not repair:
            language_code = name[:2]
            raise _changed(target, {PARSER: "parser", LARGE_VECTORS: "spacy-lg"}.get(name, language_code))
    try:
        conda.fetch_conda(
            f"spacy-model-{name}",
            _SPACY_VERSION,
            marker=f"**/{target.name}/config.cfg",
            target=target,
            again=bool(folder),
        )
    except Exception as error:
        if is_full_disk(error):
            raise ModelError(
                f"The disk is too full for the spaCy model {name} in {target.parent}. Free some space, or set "
                "SYNWMD_CACHE to a folder on another disk, and try again."
            ) from error
        raise ModelError(
            f"The spaCy model {name} could not be downloaded ({first_line(error)}). Check the connection and try "
            f"again, or install it with: python -m spacy download {name}"
        ) from error
    return target


def damaged(folder: Path, error: BaseException) -> ModelError:
    return ModelError(
        f"The model in {folder} cannot be loaded ({first_line(error)}). If that is a download, delete it and it "
        "will be fetched again; otherwise check the path."
    )


def load_spacy(name: str, exclude: list[str]) -> Any:
    folder = fetch_spacy(name)
    import spacy

    try:
        return spacy.load(folder, exclude=exclude)
    except Exception as error:
        raise damaged(folder, error) from error


def find_hub_file(repository: str, name: str, revision: str | None = None) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    found = try_to_load_from_cache(repository, name, revision=revision)
    return Path(found) if isinstance(found, str) else None


class PinnedModel(NamedTuple):
    """Files on huggingface.co whose content is known."""

    name: str
    """As ``synwmd models download`` takes it."""
    repository: str
    revision: str
    files: Mapping[str, tuple[int, str]]
    """Each one's size and SHA-256."""

    def is_downloaded(self) -> bool:
        return all(find_hub_file(self.repository, file, self.revision) for file in self.files)

    def fetch(self, repair: bool = False) -> list[Path]:
        """The paths of the files. Those in the cache are taken from there, without touching the network."""
        return [self._fetch(file, repair) for file in self.files]

    def _fetch(self, file: str, repair: bool) -> Path:
        size, expected = self.files[file]
        found = find_hub_file(self.repository, file, self.revision)
        if found and is_intact(found, expected, reread=repair):
            return found
        if found and not repair:
            raise _changed(found, self.name)
        remedy = f"synwmd models download {self.name}"
        try:
            return hub.download(self.repository, self.revision, file, size=size, sha256=expected)
        except Exception as error:
            if is_full_disk(error):
                raise ModelError(
                    f"The disk is too full for {file} of {self.repository}, which takes {size / 1e6:,.0f} MB in "
                    f"{hub.folder_of(self.repository)}. Free some space, or set HF_HOME to a folder on another disk. "
                    f"Then run: {remedy}"
                ) from error
            raise ModelError(
                f"{file} of {self.repository} could not be downloaded from huggingface.co ({first_line(error)}). Check "
                f"the connection, then go on from where it stopped with: {remedy}"
            ) from error


def is_full_disk(error: Exception) -> bool:
    """Told by the error's text, since the unpacker of conda's packages raises errors of its own."""
    return any(os.strerror(code) in str(error) for code in (errno.ENOSPC, errno.EDQUOT))
