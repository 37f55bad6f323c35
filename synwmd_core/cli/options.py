"""The flags that every scoring command shares."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from synwmd_core.methods.registry import METHODS, method_entry
from synwmd_core.settings import PARAMETERS, Settings, read_settings

if TYPE_CHECKING:
    Commands: TypeAlias = argparse._SubParsersAction[Any]
else:
    Commands = Any


def add_settings(parser: argparse.ArgumentParser, only: tuple[str, ...] = (), defaults: Settings | None = None) -> None:
    """Add ``--settings`` and a flag for each setting, or for ``only`` these."""
    group = parser.add_argument_group("settings")
    group.add_argument("--settings", metavar="FILE", type=Path, help="start from a settings file; flags override it")
    for name in only or PARAMETERS:
        parameter, default = PARAMETERS[name], getattr(defaults or Settings, name)
        flags = [f"--{name.replace('_', '-')}"]
        if parameter.symbol.isascii() and parameter.symbol:
            flags += [f"--{parameter.symbol}", f"-{parameter.symbol}"]
        text = ", ".join(METHODS) if name == "method" else parameter.help
        text += "" if default is None else f" (default: {default})"
        if parameter.kind is bool:
            group.add_argument(*flags, dest=name, action=argparse.BooleanOptionalAction, help=text)
        else:
            shape = "|".join(parameter.choices) or ("NAME" if parameter.kind is str else "N")
            group.add_argument(*flags, dest=name, metavar=shape, help=text)


def settings_from(arguments: argparse.Namespace, defaults: Settings | None = None) -> Settings:
    start = read_settings(arguments.settings) if arguments.settings else defaults or Settings()
    given = {name: value for name in PARAMETERS if (value := getattr(arguments, name, None)) is not None}
    settings = start.updated(given)
    method_entry(settings.method)
    return settings
