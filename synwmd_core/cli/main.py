"""The entry point: reads the arguments, runs a command, and turns our errors into one message."""

import argparse
import atexit
import gc
import sys
import traceback
from collections.abc import Sequence

from synwmd_core.cli import serve, streams
from synwmd_core.cli.commands import (
    align,
    calibrate,
    classify,
    compare,
    diff,
    evaluate,
    flow,
    models,
    project,
    score,
    search,
    tune,
    whiten,
)
from synwmd_core.cli.file_arguments import check_files
from synwmd_core.cli.options import BAD_INPUT, Parser, add_unlisted_help, listed_examples
from synwmd_core.errors import SynWMDError
from synwmd_core.serving.stored_files import protect_stored

# In the order of synwmd --help: everyday use, then fitting to one's own data, then upkeep.
_COMMANDS = (compare, diff, score, evaluate, search, align, classify, tune, calibrate, flow, whiten, project, models)
_DESCRIPTION = "See why two texts are similar, and whether their meaning differs."
_COMMON_TASKS = {
    "Start the app in a browser": "synwmd",
    "See why two sentences are similar, and whether they mean the same": (
        'synwmd compare "Rent is due monthly." "Rent is due weekly." --meaning'
    ),
    "See what changed in meaning between two versions of a document": "synwmd diff old.docx new.docx",
    "Gate CI on an assistant's answers: fail if their sources do not back them": (
        "synwmd score runs.jsonl --documents --one-way --fail-under 0.5"
    ),
    "Do the same for a single answer": "synwmd diff source.pdf answer.md --one-way --exit-code",
    "Score every pair of sentences in a file": "synwmd score pairs.csv --out scored.csv",
}

_UNEXPECTED = 70
_INTERRUPTED = 130
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def build_parser() -> argparse.ArgumentParser:
    parser = Parser(
        prog="synwmd",
        usage="%(prog)s [COMMAND] [options]",
        description=f"{_DESCRIPTION}\n\n{listed_examples('common tasks', _COMMON_TASKS)}",
        add_help=False,
    )
    add_unlisted_help(parser)
    commands = parser.add_subparsers(
        title="commands", metavar="COMMAND", prog="synwmd", help="For its flags and examples: synwmd COMMAND --help"
    )
    for command in _COMMANDS:
        command.register(commands)
    serve.add_arguments(parser)
    parser.set_defaults(run=serve.run)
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
        return BAD_INPUT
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
        return BAD_INPUT
    except Exception:
        # Python's own status would be 1, which for diff --exit-code means a change.
        traceback.print_exc()
        return _UNEXPECTED
    return status or 0
