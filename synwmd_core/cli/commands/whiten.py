"""synwmd whiten: fits a whitening of word vectors on the user's own corpus."""

import argparse
import sys
from pathlib import Path

from synwmd_core.cli import files
from synwmd_core.cli.options import Commands, add_settings, settings_from
from synwmd_core.embeddings import catalogue


def register(commands: Commands) -> None:
    parser = commands.add_parser("whiten", help="fit a whitening of an embedding's vectors on a corpus")
    parser.add_argument("corpus", metavar="CORPUS", type=Path, nargs="+", help="one sentence a line, or a table")
    parser.add_argument("--out", metavar="FILE", type=Path, required=True, help="such as my-whitening.npz")
    files.add_layout(parser, pairs=False)
    files.add_workers(parser)
    add_settings(parser, only=("embedding", "lowercase", "stem"))
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    settings = settings_from(arguments)
    catalogue.describe(settings.embedding)
    files.check_fitted_output(arguments.out, arguments.corpus)
    corpus = files.Corpus(arguments.corpus, arguments)
    from synwmd_core.datasets.fitting import counted, whitening_for
    from synwmd_core.datasets.runners import runner_for

    with runner_for(arguments.workers, arguments.scheduler) as runner:
        whitening = whitening_for(settings, counted(corpus.chunks(), "Encoding", corpus.count), runner)
    whitening.save(arguments.out)
    print(f"Whitening {whitening.id}: {len(whitening.mean)} dimensions from {corpus.count:,} sentences.")
    print(f"Use it with --embedding {settings.embedding} --whitening {arguments.out}", file=sys.stderr)
