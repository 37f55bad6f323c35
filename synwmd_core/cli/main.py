"""The entry point: reads the arguments, runs a command, and turns our errors into one message."""

import argparse
import atexit
import gc
import io
import os
import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

from synwmd_core.cli import commands, serve
from synwmd_core.errors import SynWMDError
from synwmd_core.serving.stored_files import protect_stored

_BAD_INPUT = 2
_INTERRUPTED = 130
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # Otherwise --a could be read as the start of --alpha, and a new flag could break a script.
        super().__init__(**{**options, "allow_abbrev": False})

    def error(self, message: str) -> NoReturn:
        self.exit(_BAD_INPUT, f"{self.prog}: {message}. See: {self.prog} --help\n")


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="synwmd", description="See why two sentences are similar. With no command, start the app.")
    serve.add_arguments(parser)
    parser.set_defaults(run=serve.run)
    subcommands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for module in pkgutil.iter_modules(commands.__path__):
        import_module(f"{commands.__name__}.{module.name}").register(subcommands)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A Windows pipe would otherwise refuse most of Unicode.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Loading the models makes a million lasting objects, which the collector would walk again and again.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    arguments = build_parser().parse_args(argv)
    protect_stored()
    try:
        status: int | None = arguments.run(arguments)
        sys.stdout.flush()
    except SynWMDError as error:
        print(f"synwmd: {error}", file=sys.stderr)
        return _BAD_INPUT
    except KeyboardInterrupt:
        print("synwmd: interrupted.", file=sys.stderr)
        return _INTERRUPTED
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        print(
            f"synwmd: {place}{error.strerror or error}. Check the path, its permissions and free space.",
            file=sys.stderr,
        )
        return _BAD_INPUT
    return status or 0
