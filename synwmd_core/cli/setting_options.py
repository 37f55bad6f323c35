"""A flag for each setting, and the ``Settings`` that the flags give."""

import argparse
import os
from collections.abc import Collection, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from synwmd_core.cli.file_arguments import model_files, reads
from synwmd_core.cli.options import Group, paragraph
from synwmd_core.pairs.methods.registry import METHODS, method_entry
from synwmd_core.settings import PARAMETERS, Settings, read_settings
from synwmd_core.support.paths import data_dir

PAPERS_TITLE = "the papers' parameters"
_PAPERS_NOTE = (
    "These tune SynWMD and the hybrid method, and most uses need none of them. They do not set the meaning check, "
    "which has fixed values."
)
# A setting that is in neither list is one of the papers' parameters.
_GENERAL = ("language", "calibration")
_SCORING = (
    "method",
    "embedding",
    "threshold",
    "prompt",
    "prompt_b",
    "lowercase",
    "drop_punctuation",
    "drop_stop_words",
    "stem",
)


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
    """The value of ``--settings``. The file is read only once, since it may be a pipe."""

    def __init__(self, name: str) -> None:
        self._path = Path(name)

    @cached_property
    def settings(self) -> Settings:
        return read_settings(self._path)

    def files(self) -> Iterator[Path]:
        """The settings file, and the files that its settings name."""
        yield self._path
        for name, files in _FILES_OF_SETTINGS.items():
            yield from files(getattr(self.settings, name))


class _Once(argparse.Action):
    """Refuses a second value, which a user may expect to be compared with the first."""

    def __call__(
        self, parser: argparse.ArgumentParser, given: argparse.Namespace, value: Any, flag: Any = None
    ) -> None:
        if getattr(given, self.dest) not in (None, value):
            parser.error(f"{flag} is given twice. Give it once; only synwmd evaluate compares several")
        setattr(given, self.dest, value)


class InOrder(argparse.Action):
    """Collects a flag's values, and also lists them with those of other such flags in ``in_order``."""

    def __call__(
        self, parser: argparse.ArgumentParser, given: argparse.Namespace, value: Any, flag: Any = None
    ) -> None:
        setattr(given, self.dest, [*(getattr(given, self.dest) or ()), value])
        given.in_order = [*getattr(given, "in_order", ()), (self.dest, value)]


def all_settings_but(*left_out: str) -> list[str]:
    return [name for name in PARAMETERS if name not in left_out]


def add_settings(
    parser: argparse.ArgumentParser, only: Collection[str] = PARAMETERS, scoring_note: str | None = None
) -> None:
    """Adds ``--settings`` and the settings' flags. Call it last, since the papers' parameters end the help.

    Args:
        parser: A command's parser.
        only: The names of the settings that get a flag here.
        scoring_note: What the help says above the flags for the method, the word vectors and the words.
    """
    general = parser.add_argument_group("language and saved settings")
    for name in _GENERAL:
        if name in only:
            add_setting(general, name)
    reads(
        general,
        "--settings",
        files=_SettingsFile.files,
        metavar="FILE",
        type=_SettingsFile,
        help="Start from the settings in this file, saved by synwmd tune or the app. Flags override it.",
    )
    _add_group(parser, "scoring and word vectors", scoring_note, [name for name in _SCORING if name in only])
    of_papers = [name for name in all_settings_but(*_GENERAL, *_SCORING) if name in only]
    _add_group(parser, PAPERS_TITLE, _PAPERS_NOTE, of_papers)


def _add_group(parser: argparse.ArgumentParser, title: str, note: str | None, names: list[str]) -> None:
    if not names:
        return
    group = parser.add_argument_group(title, paragraph(note) if note else None)
    for name in names:
        add_setting(group, name)


def add_setting(group: Group, name: str, defaults: Settings | None = None, *, repeats: bool = False) -> None:
    """Adds one setting's flag. With this, a command lists a setting that matters to it among its own flags.

    If it ``repeats``, its value is a list, and ``settings_from`` takes the first.
    """
    parameter = PARAMETERS[name]
    flags = [f"--{name.replace('_', '-')}"]
    if parameter.symbol and parameter.symbol.isascii():
        flags += [f"--{parameter.symbol}", f"-{parameter.symbol}"]
    text = _help_of(name, default=getattr(defaults or Settings, name))
    action: type[argparse.Action] | str = _Once if name in ("method", "embedding") else "store"
    if repeats:
        action = InOrder
        text += " Give it several times to compare."
    if parameter.kind is bool:
        group.add_argument(*flags, dest=name, action=argparse.BooleanOptionalAction, help=text)
    elif name in _FILES_OF_SETTINGS:
        reads(group, *flags, files=_FILES_OF_SETTINGS[name], dest=name, action=action, metavar="NAME", help=text)
    elif parameter.choices:
        group.add_argument(*flags, dest=name, metavar="|".join(parameter.choices), help=text)
    else:
        group.add_argument(
            *flags, dest=name, action=action, metavar="NAME" if parameter.kind is str else "N", help=text
        )


def _help_of(name: str, default: object) -> str:
    text = PARAMETERS[name].help
    if name == "method":
        text += f" The methods are {', '.join(METHODS)}."
    if isinstance(default, bool):
        return f"{text} Default: {'on' if default else 'off'}."
    # These have a default that depends on other settings, which their own text explains.
    if default in (None, "default") or name == "embedding":
        return text
    return f"{text} Default: {default}."


def settings_from(arguments: argparse.Namespace, defaults: Settings | None = None) -> Settings:
    """The flags' values, over those of ``--settings`` or else over ``defaults``."""
    start = defaults or Settings()
    if arguments.settings:
        start = arguments.settings.settings
    given = {name: getattr(arguments, name, None) for name in PARAMETERS}
    given = {name: value[0] if isinstance(value, list) else value for name, value in given.items()}
    settings = start.updated({name: value for name, value in given.items() if value is not None})
    # Refuses an unknown method before any file is read.
    method_entry(settings.method)
    return settings
