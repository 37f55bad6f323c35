"""synwmd score: every pair of a file."""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from synwmd_core.cli import file_options
from synwmd_core.cli.meaning_options import add_meaning, meaning_from
from synwmd_core.cli.options import Commands, add_settings, settings_from


def register(commands: Commands) -> None:
    parser = commands.add_parser("score", help="score every pair in a file")
    parser.add_argument(
        "file", metavar="FILE", type=Path, help="CSV, TSV, xlsx, Parquet, JSON or JSON Lines; - reads a pipe"
    )
    file_options.add_output(parser)
    parser.add_argument("--reasons", action="store_true", help="add the columns reason and warnings")
    parser.add_argument(
        "--documents", action="store_true", help="each row holds two long texts; add support, coverage and reason"
    )
    add_meaning(parser, "add the columns relation, same_meaning and reason")
    file_options.add_layout(parser, pairs=True)
    file_options.add_workers(parser)
    add_settings(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    from synwmd_core.files.pairs import read_pairs
    from synwmd_core.files.tables.writing import Value

    settings = settings_from(arguments)
    file = read_pairs(arguments.file, arguments.columns, None, arguments.header, arguments.sheet, arguments.encoding)
    file = replace(file, takes_lists=True, holds_documents=arguments.documents)
    meaning = meaning_from(arguments, arguments.meaning or arguments.documents)
    file_options.check_output(arguments.out, len(file))
    file_options.warn(file.table.notes)
    from synwmd_core.batch.output import extra_columns, original_of, result_columns, result_row
    from synwmd_core.batch.pairs import Wanted
    from synwmd_core.batch.rows import RowNotes, scoring_rows
    from synwmd_core.batch.workers import runner_for

    wanted, notes = Wanted(arguments.reasons, meaning, arguments.documents), RowNotes()
    extras = extra_columns(file, wanted)
    with (
        runner_for(arguments.workers, arguments.scheduler) as runner,
        scoring_rows(settings, lambda: file, runner, file.table.name, wanted) as (scorer, scored),
    ):
        file_options.warn(notice.message for notice in scorer.setting_notices())

        def rows() -> Iterator[list[Value]]:
            for pair, score in scored:
                notes.add(pair, score)
                yield result_row(file, pair, score, extras)

        file_options.write_output(arguments.out, result_columns(file, extras), rows(), original_of(file, extras))
    file_options.warn(notes.notes(file.table.name, "kept without a score, with the reason under “error”"))
