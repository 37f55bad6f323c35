"""The flags that every scoring command shares."""

import argparse
import os
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from synwmd_core.cli.file_arguments import model_files, reads
from synwmd_core.pairs.methods.registry import METHODS, method_entry
from synwmd_core.settings import PARAMETERS, Settings, read_settings
from synwmd_core.support.paths import data_dir

if TYPE_CHECKING:
    Commands: TypeAlias = argparse._SubParsersAction[Any]
else:
    Commands = Any


def _embedding_files(name: str) -> Iterator[Path]:
    if name.startswith("hf:"):
        yield from model_files(name.removeprefix("hf:"))
    else:
        yield Path(os.path.expanduser(name))  # noqa: PTH111


def _fitted_files(reference: str) -> Iterator[Path]:
    """A file, or what the data directory has under an id."""
    from synwmd_core.pairs.scoring.fitted_store import is_id

    if is_id(reference):
        yield from data_dir().glob(f"*/{reference}*")
    else:
        yield Path(os.path.expanduser(reference))  # noqa: PTH111


_FILES_OF_SETTINGS = {
    "embedding": _embedding_files,
    "flow": _fitted_files,
    "whitening": _fitted_files,
    "calibration": _fitted_files,
}


class _SettingsFile:
    """Read only once, since it may be a pipe."""

    def __init__(self, name: str) -> None:
        self._path = Path(name)

    @cached_property
    def settings(self) -> Settings:
        return read_settings(self._path)

    def files(self) -> Iterator[Path]:
        """Itself, and those that it names."""
        yield self._path
        for name, files in _FILES_OF_SETTINGS.items():
            yield from files(getattr(self.settings, name))


def add_settings(parser: argparse.ArgumentParser, only: tuple[str, ...] = (), defaults: Settings | None = None) -> None:
    """Add ``--settings`` and a flag for each setting, or for ``only`` these."""
    group = parser.add_argument_group("settings")
    reads(
        group,
        "--settings",
        files=_SettingsFile.files,
        metavar="FILE",
        type=_SettingsFile,
        help="start from a settings file; flags override it",
    )
    for name in only or PARAMETERS:
        parameter, default = PARAMETERS[name], getattr(defaults or Settings, name)
        flags = [f"--{name.replace('_', '-')}"]
        if parameter.symbol.isascii() and parameter.symbol:
            flags += [f"--{parameter.symbol}", f"-{parameter.symbol}"]
        text = ", ".join(METHODS) if name == "method" else parameter.help
        text += "" if default is None else f" (default: {default})"
        if parameter.kind is bool:
            group.add_argument(*flags, dest=name, action=argparse.BooleanOptionalAction, help=text)
        elif name in _FILES_OF_SETTINGS:
            reads(group, *flags, files=_FILES_OF_SETTINGS[name], dest=name, metavar="NAME", help=text)
        else:
            shape = "|".join(parameter.choices) or ("NAME" if parameter.kind is str else "N")
            group.add_argument(*flags, dest=name, metavar=shape, help=text)


def settings_from(arguments: argparse.Namespace, defaults: Settings | None = None) -> Settings:
    start = arguments.settings.settings if arguments.settings else defaults or Settings()
    given = {name: value for name in PARAMETERS if (value := getattr(arguments, name, None)) is not None}
    settings = start.updated(given)
    method_entry(settings.method)
    return settings
