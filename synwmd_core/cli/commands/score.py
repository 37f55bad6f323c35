"""synwmd score: every pair of a file."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from synwmd_core.cli import file_options
from synwmd_core.cli.options import Commands, add_settings, settings_from


def register(commands: Commands) -> None:
    parser = commands.add_parser("score", help="score every pair in a file")
    parser.add_argument("file", metavar="FILE", type=Path, help="CSV, TSV, xlsx, JSON or JSON Lines; - reads a pipe")
    file_options.add_output(parser)
    file_options.add_layout(parser, pairs=True)
    file_options.add_workers(parser)
    add_settings(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    from synwmd_core.files.pairs import read_pairs
    from synwmd_core.files.sentences import LeftOut
    from synwmd_core.files.tables.writing import Value

    settings = settings_from(arguments)
    file = read_pairs(arguments.file, arguments.columns, None, arguments.header, arguments.sheet, arguments.encoding)
    file_options.check_output(arguments.out, len(file))
    file_options.warn(file.table.notes)
    from synwmd_core.batch.output import result_columns, result_row
    from synwmd_core.batch.pairs import PairScore, scoring
    from synwmd_core.batch.workers import runner_for

    sound = ((pair.a, pair.b) for pair in file if not pair.error)
    total = sum(not pair.error for pair in file)
    failed = LeftOut()
    with (
        runner_for(arguments.workers, arguments.scheduler) as runner,
        scoring(settings, sound, total, runner, file.table.name) as (_, scores),
    ):

        def rows() -> Iterator[list[Value]]:
            for pair in file:
                score = PairScore(error=pair.error) if pair.error else next(scores)
                if score.error:
                    failed.add(pair.line, score.error)
                yield result_row(file, pair, score)

        file_options.write_output(arguments.out, result_columns(file), rows())
    file_options.warn(failed.notes(file.table.name, "kept without a score, with the reason under “error”"))
