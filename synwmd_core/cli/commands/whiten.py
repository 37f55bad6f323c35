"""synwmd whiten: fits a whitening of word vectors on the user's own corpus."""

import argparse
import sys
from pathlib import Path

from synwmd_core.cli import file_options
from synwmd_core.cli.file_arguments import reads, writes
from synwmd_core.cli.options import Commands, add_settings, settings_from
from synwmd_core.models.embeddings import registry


def register(commands: Commands) -> None:
    parser = commands.add_parser("whiten", help="fit a whitening of an embedding's vectors on a corpus")
    reads(parser, "corpus", metavar="CORPUS", type=Path, nargs="+", help="one sentence a line, or a table")
    writes(parser, "--out", required=True, help="such as my-whitening.npz")
    file_options.add_layout(parser, pairs=False)
    file_options.add_workers(parser)
    add_settings(parser, only=("language", "embedding", "lowercase", "stem"))
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    settings = settings_from(arguments)
    registry.describe(settings.embedding)
    corpus = file_options.Corpus(arguments.corpus, arguments)
    from synwmd_core.datasets.batch.corpus import counted, one_language, whitening_for
    from synwmd_core.datasets.batch.workers import runner_for

    with runner_for(arguments.workers, arguments.scheduler) as runner:
        whitening = whitening_for(one_language(settings), counted(corpus.chunks(), "Encoding", corpus.count), runner)
    whitening.save(arguments.out)
    print(f"Whitening {whitening.id}: {len(whitening.mean)} dimensions from {corpus.count:,} sentences.")
    print(f"Use it with --embedding {settings.embedding} --whitening {arguments.out}", file=sys.stderr)
