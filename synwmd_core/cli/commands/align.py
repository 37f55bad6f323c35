"""synwmd align: word links in the Pharaoh format, or their agreement with gold links."""

import argparse
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from synwmd_core.cli import file_options, streams
from synwmd_core.cli.file_arguments import reads
from synwmd_core.cli.options import Commands, add_command
from synwmd_core.cli.setting_options import add_settings, settings_from
from synwmd_core.errors import InputError
from synwmd_core.support import progress
from synwmd_core.text.links import IndexPair, link_score, read_links, write_links

if TYPE_CHECKING:
    from synwmd_core.datasets.files.pairs import PairFile
    from synwmd_core.settings import Settings

SCHEMA = 1
_PAIRS_AT_ONCE = 128


class _Aligned(NamedTuple):
    links: list[IndexPair]
    lengths: tuple[int, int]


def register(commands: Commands) -> None:
    parser = add_command(
        commands,
        "align",
        summary="link the words that correspond in each pair of sentences",
        operands="FILE [options]",
        description="Print which words correspond in each pair, as Pharaoh links such as 0-0 1-2.",
        examples={
            "Print one line of links for each pair": "synwmd align pairs.csv",
            "Measure those links against your own": "synwmd align pairs.csv --tokenised --gold links.txt",
        },
    )
    pairs = parser.add_argument_group("what to align")
    reads(pairs, "file", metavar="FILE", type=Path, help="A file of sentence pairs, or a file of the MTRef benchmark.")
    pairs.add_argument(
        "--tokenised",
        "--tokenized",
        action="store_true",
        help="Split the sentences only at spaces, so that the links count the file's own tokens.",
    )

    scoring = parser.add_argument_group("measuring against links that are known to be right")
    scoring.add_argument(
        "--score",
        action="store_true",
        help="In place of the links, print their precision, recall and F1 against the links in FILE.",
    )
    scoring.add_argument(
        "--gold", metavar="NAME", help="Do the same against the links in this column, or in this Pharaoh file."
    )
    scoring.add_argument("--json", action="store_true", help="Print those figures as JSON.")
    file_options.add_layout(parser, pairs=True)
    add_settings(parser, only=("language", "embedding"))
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    from synwmd_core.datasets.files.gold_links import gold_lines, is_mtref, line_numbers, read_pairs_to_align
    from synwmd_core.tables.cells import LeftOut

    settings = settings_from(arguments)
    scoring = arguments.score or arguments.gold is not None
    if arguments.json and not scoring:
        raise InputError("--json prints a score, which needs gold links. Add --score or --gold, or leave it out.")
    file = read_pairs_to_align(
        arguments.file,
        columns=arguments.columns,
        header=arguments.header,
        sheet=arguments.sheet,
        encoding=arguments.encoding,
    )
    left_out = LeftOut()
    for pair in file:
        if pair.error:
            left_out.add(pair.line, pair.error)
    if left_out.count == len(file):
        raise InputError(" ".join(left_out.notes(file.table.name)))
    gold = gold_lines(file, arguments.gold, arguments.encoding) if scoring else []
    for place, line in gold:
        read_links(line, place=place)
    file_options.warn([*file.notes, *left_out.notes(file.table.name, "left out" if scoring else "given no links")])
    # MTRef's gold links count its own tokens.
    keeps_tokens = arguments.tokenised or (scoring and is_mtref(file.table))
    results = _align(file, settings, keeps_tokens)
    if scoring:
        _print_score(results, gold, arguments.json)
    else:
        _print_links(results, *line_numbers(file))


def _print_links(results: Iterator[_Aligned | None], line_numbers: Sequence[int], total_lines: int) -> None:
    """Each pair's links stand on the line with its number, and all other lines are empty."""
    printed = 0
    for number, result in zip(line_numbers, results, strict=False):
        empty_lines = "\n" * (number - printed - 1)
        print(empty_lines + (write_links(result.links) if result else ""))
        printed = number
        streams.stop_if_unread()
    print(end="\n" * (total_lines - printed))


def _align(file: "PairFile", settings: "Settings", tokenised: bool) -> Iterator[_Aligned | None]:
    """The links of each row, or None for a row that cannot be used."""
    from synwmd_core.datasets.batch.corpus import chunks_of
    from synwmd_core.pairs.alignment.aligner import align
    from synwmd_core.pairs.scoring.scorer import Scorer
    from synwmd_core.text.parser import parse_texts, parse_tokenised

    scorer = Scorer(settings)
    with progress.task("Aligning", len(file), unit=" pairs") as advance:
        for pairs in chunks_of(file, _PAIRS_AT_ONCE):
            sides = []
            for side, language in enumerate(scorer.languages):
                texts = list(dict.fromkeys((pair.a, pair.b)[side] for pair in pairs if not pair.error))
                if tokenised:
                    parses = parse_tokenised([text.split() for text in texts], language)
                else:
                    parses = parse_texts(texts, language)
                sides.append(dict(zip(texts, scorer.analyse_parses(parses), strict=True)))
            for pair in pairs:
                if pair.error:
                    yield None
                    continue
                a, b = sides[0][pair.a], sides[1][pair.b]
                yield _Aligned([(link.a, link.b) for link in align(a, b)], (len(a.words), len(b.words)))
            advance(len(pairs))


def _print_score(results: Iterator[_Aligned | None], gold: list[tuple[str, str]], as_json: bool) -> None:
    scored = [
        (result.links, read_links(line, result.lengths, place).sure)
        for result, (place, line) in zip(results, gold, strict=True)
        if result
    ]
    score = link_score(scored)
    shifted = link_score([(links, {(i - 1, j - 1) for i, j in sure}) for links, sure in scored])
    gold_has_a_zero = any(0 in link for _, sure in scored for link in sure)
    if shifted.f1 > score.f1 and not gold_has_a_zero:
        file_options.warn(
            [
                "The gold links seem to count words from 1, and Pharaoh links count from 0. With 1 taken off every "
                f"number, F1 would be {shifted.f1:.3f}."
            ]
        )
    figures = {"precision": score.precision, "recall": score.recall, "f1": score.f1}
    if as_json:
        print(json.dumps({"schema": SCHEMA, "pairs": len(scored)} | score._asdict() | figures))
        return
    print(f"{len(scored):,} pairs: {score.predicted:,} links found, {score.gold:,} gold, {score.shared:,} in both")
    print("\n".join(f"{name.capitalize():<10}{value:6.3f}" for name, value in figures.items()))
