"""synwmd flow: a flow table from the user's own corpus."""

import argparse
import sys
from itertools import chain
from pathlib import Path

from synwmd_core.cli import file_options
from synwmd_core.cli.file_arguments import reads, writes
from synwmd_core.cli.options import Commands, add_settings, settings_from
from synwmd_core.errors import InputError

_MAX_POWER = 4


def register(commands: Commands) -> None:
    parser = commands.add_parser("flow", help="build a flow table from a corpus")
    reads(parser, "corpus", metavar="CORPUS", type=Path, nargs="+", help="one sentence a line, or a table")
    writes(parser, "--out", required=True, help="such as my-flow.json.gz")
    parser.add_argument(
        "--power",
        type=float,
        default=1.0,
        metavar="P",
        help="flow is PageRank to the minus this power (default: 1, as in the paper; less suits a general corpus)",
    )
    file_options.add_layout(parser, pairs=False)
    file_options.add_workers(parser)
    add_settings(parser, only=("language", "flow_hops", "damping", "flow_context"))
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    settings = settings_from(arguments)
    if not 0 <= arguments.power <= _MAX_POWER:
        raise InputError(f"--power cannot be {arguments.power:g}. Use a number from 0 to {_MAX_POWER}.")
    corpus = file_options.Corpus(arguments.corpus, arguments)
    from synwmd_core.datasets.batch.corpus import counted, one_language, parsed_chunks
    from synwmd_core.datasets.batch.workers import runner_for
    from synwmd_core.pairs.methods.flow_files import write_flow_table
    from synwmd_core.pairs.methods.flow_table import FlowRecipe, build_flow_table
    from synwmd_core.text.languages.registry import languages_of

    with runner_for(arguments.workers, arguments.scheduler) as runner:
        chunks = parsed_chunks(corpus.chunks(), languages_of(one_language(settings)), runner)
        parses = chain.from_iterable(counted(chunks, "Parsing", corpus.count))
        table = build_flow_table(parses, FlowRecipe.of(settings, arguments.power), corpus.name)
    write_flow_table(table, arguments.out)
    print(f"Flow table {table.id}: {len(table.pageranks):,} words from {table.sentences:,} sentences.")
    print(f"Use it with --flow {arguments.out}, or load it in the app's sidebar.", file=sys.stderr)
