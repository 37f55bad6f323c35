"""synwmd calibrate: ratings on the scale of the user's own rated pairs."""

import argparse
import math
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from synwmd_core.cli import file_options
from synwmd_core.cli.options import Commands, add_settings, settings_from
from synwmd_core.errors import InputError
from synwmd_core.methods.registry import method_entry
from synwmd_core.settings import PARAMETERS

if TYPE_CHECKING:
    from synwmd_core.files.pairs import Pair, PairFile

_TOP = 5.0


def register(commands: Commands) -> None:
    parser = commands.add_parser("calibrate", help="fit the rating to your own rated pairs")
    parser.add_argument("file", metavar="FILE", type=Path, help="pairs with ratings, or an STS folder")
    parser.add_argument("--out", metavar="FILE", type=Path, required=True, help="such as my-calibration.json")
    parser.add_argument("--gold", metavar="NAME", help="the column of ratings, by name or number from 1")
    parser.add_argument(
        "--scale",
        nargs=2,
        type=float,
        metavar=("LOW", "HIGH"),
        help="your ratings for unrelated and for identical sentences (default: 0 5)",
    )
    file_options.add_layout(parser, pairs=True)
    file_options.add_workers(parser)
    add_settings(parser, only=tuple(name for name in PARAMETERS if name not in ("calibration", "threshold")))
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    from synwmd_core.files.pairs import read_pairs
    from synwmd_core.files.tables.writing import check_target

    settings = settings_from(arguments).updated({"calibration": "default"})
    if "dataset" in (settings.flow, settings.whitening):
        raise InputError(
            "A calibration holds for one flow table and whitening, and “dataset” changes with every file. Save "
            "them with synwmd flow or synwmd whiten, and name those files."
        )
    check_target(arguments.out)
    if arguments.out.resolve() == arguments.file.resolve():
        raise InputError(f"--out {arguments.out} would overwrite the rated pairs. Give another name.")
    file = read_pairs(
        arguments.file, arguments.columns, arguments.gold, arguments.header, arguments.sheet, arguments.encoding
    )
    rated = _rated_pairs(file, arguments.scale)
    from synwmd_core.batch.pairs import scoring
    from synwmd_core.batch.workers import runner_for
    from synwmd_core.evaluation.rated_pairs import similarities_and_gold
    from synwmd_core.files.tables.cells import LeftOut
    from synwmd_core.rating.curves import Calibration
    from synwmd_core.rating.files import write_calibration
    from synwmd_core.rating.fitting import cross_validated, fit_curve

    unscored = LeftOut()
    with (
        runner_for(arguments.workers, arguments.scheduler) as runner,
        scoring(settings, ((pair.a, pair.b) for pair, _ in rated), len(rated), runner) as (scorer, scores),
    ):
        similarities, ratings = similarities_and_gold(rated, scores, unscored)
    file_options.warn(unscored.notes(file.table.name, "left out for want of a score"))
    calibration = Calibration((fit_curve(scorer.settings, similarities, ratings),), file.table.name)
    accuracy = cross_validated(scorer.settings, similarities, ratings)
    write_calibration(calibration, arguments.out)
    print(f"Calibration {calibration.id}: {settings.method} with {settings.embedding} on {len(ratings):,} pairs")
    print(
        f"Cross-validated: mean error {accuracy.mean_error:.2f} of 5; the 80% interval covers {accuracy.coverage:.0%}"
    )
    if method_entry(settings.method).is_rating:
        file_options.warn(
            ["The itemised rating stays 5 less its charges. Only its interval and the typical pairs are yours."]
        )
    print(f"Use it with the same settings and --calibration {arguments.out}", file=sys.stderr)


def _rated_pairs(file: "PairFile", scale: list[float] | None) -> list[tuple["Pair", float]]:
    """The usable pairs, with their ratings brought to 0–5."""
    from synwmd_core.evaluation.rated_pairs import with_gold
    from synwmd_core.files.tables.cells import LeftOut
    from synwmd_core.rating.fitting import MIN_PAIRS

    low, high = scale or (0.0, _TOP)
    if not math.isfinite(high - low) or low == high:
        raise InputError(f"--scale cannot be {low:g} {high:g}. Give two different numbers, such as --scale 1 7.")
    file.require_gold()
    name, left_out, rated = file.table.name, LeftOut(), []
    for pair, gold in with_gold(file, left_out, "It has no rating."):
        if not min(low, high) <= gold <= max(low, high):
            raise InputError(
                f"Row {pair.line} of {name} has the rating {gold:g}, outside {low:g} to {high:g}. Correct "
                "it, or give your scale's two ends with --scale LOW HIGH."
            )
        rated.append((pair, _TOP * ((gold - low) / (high - low))))
    if len(rated) < MIN_PAIRS:
        cause = f"Calibration needs at least {MIN_PAIRS} rated pairs, and {name} has {len(rated)}."
        raise InputError(" ".join([cause, *left_out.notes(name), "Add more rated pairs."]))
    if not scale and max(rating for _, rating in rated) <= 1:
        raise InputError(f"No rating in {name} is above 1. If 1 is the top of your scale, add --scale 0 1.")
    file_options.warn([*file.notes, *left_out.notes(name)])
    return rated
