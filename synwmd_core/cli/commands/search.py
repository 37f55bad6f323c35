"""synwmd search: the sentences of a file that are nearest to a query."""

import argparse
from pathlib import Path

from synwmd_core.cli import file_options
from synwmd_core.cli.file_arguments import reads
from synwmd_core.cli.options import Commands, add_command
from synwmd_core.cli.setting_options import add_settings, settings_from
from synwmd_core.datasets.search import index_folder
from synwmd_core.errors import InputError
from synwmd_core.support import progress
from synwmd_core.text.limits import check_sentence

_COLUMNS = ("rank", "row", "sentence", "similarity", "distance", "rating")


def register(commands: Commands) -> None:
    parser = add_command(
        commands,
        "search",
        summary="find the sentences in a file that are most similar to a query",
        operands="QUERY FILE [options]",
        description="List the sentences in a file that are most similar to a query, best first.",
        examples={"Find the five nearest questions": 'synwmd search "How do I reset my password?" faq.txt --top 5'},
    )
    texts = parser.add_argument_group("what to search")
    texts.add_argument("query", metavar="QUERY", help="The sentence to look for.")
    reads(texts, "file", metavar="FILE", type=Path, help="A text file with one sentence on each line, or a table.")

    output = parser.add_argument_group("output")
    output.add_argument("--top", type=int, default=10, metavar="K", help="List this many sentences. Default: 10.")
    file_options.add_output(output)
    output.add_argument(
        "--no-index",
        action="store_true",
        help="Do not keep an index on disk, which would make the next search of this file faster.",
    )
    file_options.add_layout(parser, pairs=False)
    file_options.add_workers(parser)
    add_settings(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    check_sentence(arguments.query, "query")
    if arguments.top < 1:
        raise InputError(f"--top cannot be {arguments.top}. Ask for at least 1 sentence.")
    settings = settings_from(arguments)
    file_options.check_format(arguments.out)
    corpus = _corpus(arguments)
    from synwmd_core.datasets.batch.corpus import fitted_on
    from synwmd_core.datasets.batch.workers import runner_for
    from synwmd_core.datasets.search.streaming import Neighbour, nearest_in_stream
    from synwmd_core.pairs.scoring.warnings import language_warnings
    from synwmd_core.text.parser import parse_texts

    best: list[Neighbour] = []
    fits = corpus.count <= index_folder.MOST_SENTENCES
    index_folder.keep_only(arguments.file, corpus.chunks() if fits else ())
    # What a cluster's machines kept could not be deleted from here.
    keeps_index = fits and not arguments.no_index and not arguments.scheduler
    key = index_folder.begin(arguments.file) if keeps_index else None
    with (
        runner_for(arguments.workers, arguments.scheduler) as runner,
        fitted_on(settings, corpus.chunks(), corpus.count, corpus.name, runner=runner, side=1) as (scorer, chunks),
        progress.task("Searching", corpus.count, unit=" sentences") as advance,
    ):
        file_options.warn(notice.message for notice in scorer.setting_notices())
        file_options.warn(language_warnings(parse_texts([arguments.query], scorer.languages[0])[0], "QUERY"))
        found = nearest_in_stream(scorer, arguments.query, chunks, top=arguments.top, runner=runner, key=key)
        for size, so_far in found:
            best = so_far
            advance(size)
    wanted = {neighbour.place for neighbour in best}
    lines = {place: entry.line for place, entry in enumerate(corpus) if place in wanted}
    rows = []
    for rank, (place, text, similarity, distance) in enumerate(best, start=1):
        rated = scorer.rating(similarity)
        rows.append((rank, lines[place], text, similarity, distance, rated.value if rated else None))
    file_options.write_output(arguments.out, _COLUMNS, rows)


def _corpus(arguments: argparse.Namespace) -> file_options.Corpus:
    try:
        return file_options.Corpus([arguments.file], arguments)
    except InputError:
        # The file may have been emptied or deleted.
        index_folder.keep_only(arguments.file, ())
        raise
