"""synwmd whiten: fits a whitening of word vectors on the user's own corpus."""

import argparse
import sys

from synwmd_core.cli import file_options
from synwmd_core.cli.file_arguments import writes
from synwmd_core.cli.file_options import add_corpus
from synwmd_core.cli.options import Commands, add_command
from synwmd_core.cli.setting_options import add_setting, add_settings, settings_from
from synwmd_core.models.embeddings import registry


def register(commands: Commands) -> None:
    parser = add_command(
        commands,
        "whiten",
        summary="fit a whitening of the word vectors to your own sentences",
        operands="CORPUS [CORPUS ...] --out FILE [options]",
        description="Fit a whitening, which centres and decorrelates word vectors, to your sentences.",
        examples={
            "Fit one for BERT, for use with --whitening mine.npz": (
                "synwmd whiten corpus.txt --embedding bert --out mine.npz"
            )
        },
    )
    corpus = add_corpus(parser)
    add_setting(corpus, "embedding")

    output = parser.add_argument_group("output")
    writes(output, "--out", required=True, help="Write the whitening to this .npz file.")
    file_options.add_layout(parser, pairs=False)
    file_options.add_workers(parser)
    add_settings(parser, only=("language", "lowercase", "stem"))
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    settings = settings_from(arguments)
    registry.describe(settings.embedding)
    corpus = file_options.Corpus(arguments.corpus, arguments)
    from synwmd_core.datasets.batch.corpus import one_language, whitening_for, with_progress
    from synwmd_core.datasets.batch.workers import runner_for

    with runner_for(arguments.workers, arguments.scheduler) as runner:
        whitening = whitening_for(
            one_language(settings), with_progress(corpus.chunks(), "Encoding", corpus.count), runner
        )
    whitening.save(arguments.out)
    print(f"Whitening {whitening.id}: {len(whitening.mean)} dimensions from {corpus.count:,} sentences.")
    print(f"Use it with --embedding {settings.embedding} --whitening {arguments.out}", file=sys.stderr)
