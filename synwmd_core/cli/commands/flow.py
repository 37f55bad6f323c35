"""synwmd flow: a flow table from the user's own corpus."""

import argparse
import sys
from itertools import chain

from synwmd_core.cli import file_options
from synwmd_core.cli.file_arguments import writes
from synwmd_core.cli.file_options import add_corpus
from synwmd_core.cli.options import Commands, add_command
from synwmd_core.cli.setting_options import add_settings, settings_from
from synwmd_core.errors import InputError

_MAX_POWER = 4


def register(commands: Commands) -> None:
    parser = add_command(
        commands,
        "flow",
        summary="build SynWMD's word weights from your own sentences",
        operands="CORPUS [CORPUS ...] --out FILE [options]",
        description="Build a flow table, which gives each word its weight, from your own sentences.",
        examples={"Build a table, for use with --flow my-flow.json.gz": "synwmd flow corpus.txt --out my-flow.json.gz"},
    )
    add_corpus(parser)

    output = parser.add_argument_group("output")
    writes(output, "--out", required=True, help="Write the flow table to this .json.gz file.")
    output.add_argument(
        "--power",
        type=float,
        default=1.0,
        metavar="P",
        help="Weigh a word by 1 / PageRank ** P. A lower P makes the weights more even, which suits a general "
        "corpus. Default: 1, as in the paper.",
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
    from synwmd_core.datasets.batch.corpus import one_language, parsed_chunks, with_progress
    from synwmd_core.datasets.batch.workers import runner_for
    from synwmd_core.pairs.methods.flow_files import write_flow_table
    from synwmd_core.pairs.methods.flow_table import FlowRecipe, build_flow_table
    from synwmd_core.text.languages.registry import languages_of

    with runner_for(arguments.workers, arguments.scheduler) as runner:
        chunks = parsed_chunks(corpus.chunks(), languages_of(one_language(settings)), runner)
        parses = chain.from_iterable(with_progress(chunks, "Parsing", corpus.count))
        table = build_flow_table(parses, FlowRecipe.of(settings, arguments.power), corpus.name)
    write_flow_table(table, arguments.out)
    print(f"Flow table {table.id}: {len(table.pageranks):,} words from {table.sentences:,} sentences.")
    print(f"Use it with --flow {arguments.out}, or load it in the app's sidebar.", file=sys.stderr)
