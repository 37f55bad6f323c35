"""synwmd evaluate: how well the scores agree with a file's gold values."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from synwmd_core.cli import file_options
from synwmd_core.cli.options import Commands, add_settings, settings_from
from synwmd_core.errors import InputError

if TYPE_CHECKING:
    from synwmd_core.evaluation.summary import Evaluation

SCHEMA = 1


def register(commands: Commands) -> None:
    parser = commands.add_parser("evaluate", help="compare the scores with a file's ratings or labels")
    parser.add_argument("path", metavar="PATH", type=Path, help="a file of pairs with gold values, or an STS folder")
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    parser.add_argument("--gold", metavar="NAME", help="the column of gold values, by name or number from 1")
    file_options.add_layout(parser, pairs=True)
    file_options.add_workers(parser)
    add_settings(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    from synwmd_core.evaluation.rated_pairs import similarities_and_gold, with_gold
    from synwmd_core.files.pairs import read_pairs
    from synwmd_core.files.sentences import LeftOut

    settings = settings_from(arguments)
    file = read_pairs(
        arguments.path, arguments.columns, arguments.gold, arguments.header, arguments.sheet, arguments.encoding
    )
    file.require_gold()
    name, left_out = file.table.name, LeftOut()
    total = sum(1 for _ in with_gold(file, left_out))
    unrated = len(file) - total - left_out.count
    if total < 2:
        raise InputError(
            f"{name} has {total} usable pair{'s' * (total != 1)} with a gold value, and at least two are needed. "
            + " ".join(left_out.notes(name) or ["Rate more pairs, or name another column with --gold."])
        )
    file_options.warn(file.notes)
    from synwmd_core.batch.pairs import scoring
    from synwmd_core.batch.workers import runner_for
    from synwmd_core.evaluation.summary import evaluate

    # The file is read again, not held in memory. Its unusable rows are counted already.
    to_score, to_compare = with_gold(file, LeftOut()), with_gold(file, LeftOut())
    with (
        runner_for(arguments.workers, arguments.scheduler) as runner,
        scoring(settings, ((pair.a, pair.b) for pair, _ in to_score), total, runner, name) as (scorer, scores),
    ):
        similarities, gold = similarities_and_gold(to_compare, scores, left_out)
    if not gold:
        raise InputError(" ".join(left_out.notes(name)))
    file_options.warn(left_out.notes(name))
    result = evaluate(similarities, gold, settings.threshold)
    if arguments.json:
        counts = {"unrated": unrated, "errors": left_out.count}
        about = {"schema": SCHEMA, "method": settings.method, "settings": scorer.settings.to_dict()}
        print(json.dumps(about | result.to_dict() | counts))
    else:
        skipped = f"; {unrated:,} without a gold value" if unrated else ""
        print(f"{settings.method} with {settings.embedding} on {result.count:,} pairs{skipped}")
        print("\n".join(_lines(result)))


def _lines(result: "Evaluation") -> Iterator[str]:
    for figure in result.figures:
        if figure.value is None:
            yield f"{figure.title:<10} undefined: one side has the same value for every pair"
        else:
            interval = "  (95%: {:.3f} to {:.3f})".format(*figure.interval) if figure.interval else ""
            yield f"{figure.title:<10}{figure.value:6.3f}{interval}"
    if result.decisions and result.best:
        yield (
            f"A pair counts as a paraphrase from --threshold {result.decisions.threshold:g}. The best on these "
            f"very pairs is {result.best.threshold:.4f} (accuracy {result.best.accuracy:.3f}); check it on others."
        )
