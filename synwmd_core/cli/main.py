"""The entry point: reads the arguments, runs a command, and turns our errors into one message."""

import argparse
import atexit
import gc
import pkgutil
import sys
import traceback
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

from synwmd_core.cli import commands, serve, streams
from synwmd_core.cli.file_arguments import check_files
from synwmd_core.errors import SynWMDError
from synwmd_core.serving.stored_files import protect_stored

_BAD_INPUT = 2
_UNEXPECTED = 70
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
    # Loading the models makes a million lasting objects, which the collector would walk again and again.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    with streams.guarding():
        return _run(build_parser().parse_args(argv))


def _run(arguments: argparse.Namespace) -> int:
    # The server prints no text of a user's, and a command with --color strips that text itself, also for a pipe.
    if arguments.run is not serve.run and "color" not in arguments:
        streams.forbid_colours()
    protect_stored()
    try:
        check_files(arguments)
        status: int | None = arguments.run(arguments)
        sys.stdout.flush()
    except SynWMDError as error:
        print(f"synwmd: {error}", file=sys.stderr)
        return _BAD_INPUT
    except KeyboardInterrupt:
        print("synwmd: interrupted.", file=sys.stderr)
        return _INTERRUPTED
    except streams.ReaderLeft:
        return 0
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        print(
            f"synwmd: {place}{error.strerror or error}. Check the path, its permissions and free space.",
            file=sys.stderr,
        )
        return _BAD_INPUT
    except Exception:
        # Python's own status would be 1, which for diff --exit-code means a change.
        traceback.print_exc()
        return _UNEXPECTED
    return status or 0
