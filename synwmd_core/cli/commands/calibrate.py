"""synwmd calibrate: ratings on the scale of the user's own rated pairs, or a meaning check with their standard."""

import argparse
import json
import math
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from synwmd_core.cli import file_options
from synwmd_core.cli.file_arguments import files_at, reads, writes
from synwmd_core.cli.meaning_options import add_meaning, meaning_from
from synwmd_core.cli.options import Commands, add_command
from synwmd_core.cli.printed_tables import print_table
from synwmd_core.cli.setting_options import add_settings, all_settings_but, settings_from
from synwmd_core.errors import InputError
from synwmd_core.pairs.methods.registry import method_entry

if TYPE_CHECKING:
    from synwmd_core.datasets.files.pairs import Pair, PairFile
    from synwmd_core.datasets.learning.examples import Example
    from synwmd_core.pairs.meaning.options import MeaningOptions

_TOP = 5.0


def register(commands: Commands) -> None:
    parser = add_command(
        commands,
        "calibrate",
        summary="fit the 0 to 5 rating, or the meaning check, to your labelled pairs",
        operands="FILE --out FILE [options]",
        description="Fit the 0 to 5 rating, or the meaning check, to your own labelled pairs.",
        examples={
            "Fit the rating to pairs that you rated from 1 to 7": (
                "synwmd calibrate rated.csv --scale 1 7 --out mine.json"
            ),
            "Teach the meaning check which pairs you call the same": (
                "synwmd calibrate labelled.csv --meaning --same yes --out mine.json"
            ),
        },
    )
    pairs = parser.add_argument_group("what to learn from")
    reads(
        pairs,
        "file",
        files=_pairs_or_project,
        metavar="FILE",
        type=Path,
        help="A file of rated pairs, or a folder of STS benchmark files. With --meaning, the pairs may have labels, "
        "and FILE may be an annotation project.",
    )
    pairs.add_argument(
        "--gold",
        metavar="NAME",
        help="Take the ratings or labels from this column, given by name or by number from 1.",
    )
    pairs.add_argument(
        "--scale",
        nargs=2,
        type=float,
        metavar=("LOW", "HIGH"),
        help="Give your ratings for unrelated and for identical sentences. Default: 0 5.",
    )

    output = parser.add_argument_group("output")
    writes(output, "--out", required=True, help="Write the calibration to this .json file, for use with --calibration.")
    output.add_argument("--json", action="store_true", help="With --meaning, print the report as JSON.")

    meaning = add_meaning(parser, "Fit the meaning check in place of the rating. It learns what you call the same.")
    meaning.add_argument(
        "--same",
        nargs="+",
        metavar="LABEL",
        help="With --meaning, name the labels that say a pair means the same, or the lowest rating that does.",
    )
    file_options.add_layout(parser, pairs=True)
    file_options.add_workers(parser)
    add_settings(parser, only=all_settings_but("calibration", "threshold"))
    parser.set_defaults(run=run)


def _pairs_or_project(path: Path) -> Iterable[Path]:
    from synwmd_core.annotation.storage.folder import project_at

    return files_at(project_at(path) or path)


def run(arguments: argparse.Namespace) -> None:
    if options := meaning_from(arguments):
        _run_for_meaning(arguments, options)
        return
    if arguments.same or arguments.json:
        raise InputError("--same and --json belong to the meaning check. Add --meaning.")
    settings = settings_from(arguments).updated({"calibration": "default"})
    if "dataset" in (settings.flow, settings.whitening):
        raise InputError(
            "A calibration holds for one flow table and whitening, and “dataset” changes with every file. Save "
            "them with synwmd flow or synwmd whiten, and name those files."
        )
    file = file_options.pairs_in(arguments.file, arguments, arguments.sheet)
    rated = _rated_pairs(file, arguments.scale)
    from synwmd_core.datasets.batch.pairs import scoring
    from synwmd_core.datasets.batch.workers import runner_for
    from synwmd_core.datasets.evaluation.rated_pairs import similarities_and_gold
    from synwmd_core.pairs.rating.curves import Calibration
    from synwmd_core.pairs.rating.files import write_calibration
    from synwmd_core.pairs.rating.fitting import cross_validated, fit_curve
    from synwmd_core.tables.cells import LeftOut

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


def _run_for_meaning(arguments: argparse.Namespace, options: "MeaningOptions") -> None:
    from synwmd_core.annotation.figures import learning as figures
    from synwmd_core.annotation.review.gold_examples import put_most_useful_first
    from synwmd_core.annotation.storage.folder import project_at
    from synwmd_core.annotation.storage.project import Project
    from synwmd_core.datasets.learning.examples import Texts, distinct
    from synwmd_core.datasets.learning.validation import learn_from
    from synwmd_core.pairs.rating.curves import Calibration
    from synwmd_core.pairs.rating.files import write_calibration
    from synwmd_core.pairs.rating.team_head import Signals
    from synwmd_core.pairs.scoring.scorer import Scorer
    from synwmd_core.settings import Settings

    if arguments.scale:
        raise InputError("--scale belongs to ratings. With --meaning, give the lowest that means the same: --same 4.")
    notes: list[str] = []
    name, examples, language = _examples(arguments, notes)
    examples = distinct(examples, notes)
    file_options.warn(notes)
    scorer = Scorer(Settings().updated({"language": settings_from(arguments).language or language}))
    known: dict[Texts, Signals] = {}
    found = learn_from(examples, scorer, options, known)
    if path := project_at(arguments.file):
        file_options.warn(put_most_useful_first(Project(path), examples, scorer, options, known))
    calibration = Calibration((), name, found.head) if found.head else None
    if calibration:
        write_calibration(calibration, arguments.out)
    if arguments.json:
        heading = {"schema": 1, "calibration": calibration.id if calibration else None}
        print(json.dumps(heading | found.to_dict(), indent=2))
    else:
        print(figures.verdict(found))
        if found.before:
            print(figures.METHOD, figures.MEASURES)
            print_table(figures.measures_table(found))
            print_table(figures.curve_table(found))
            print(f"\n{figures.advice(found)}")
    usage = f"Use it with --meaning --calibration {arguments.out}"
    print(usage if calibration else f"Nothing was written to {arguments.out}.", file=sys.stderr)


def _examples(arguments: argparse.Namespace, notes: list[str]) -> tuple[str, list["Example"], str | None]:
    """The name of the file or project, its examples, and its language if it is a project."""
    from synwmd_core.annotation.annotating.suggestions import settings_in
    from synwmd_core.annotation.review.gold_examples import gold_examples, named_same
    from synwmd_core.annotation.storage.folder import project_at
    from synwmd_core.annotation.storage.project import Project
    from synwmd_core.datasets.learning.examples import examples_in

    if path := project_at(arguments.file):
        project = Project(path)
        examples = gold_examples(project, named_same(project.rules.rating_scale, arguments.same or ()))
        return project.name, examples, settings_in(project.rules.language).language
    file = file_options.pairs_in(arguments.file, arguments, arguments.sheet)
    notes += [note for note in file.notes if "gold value" not in note]
    return file.table.name, examples_in(file, arguments.same or (), notes), None


def _rated_pairs(file: "PairFile", scale: list[float] | None) -> list[tuple["Pair", float]]:
    """The usable pairs, with their ratings brought to 0–5."""
    from synwmd_core.datasets.evaluation.rated_pairs import with_gold
    from synwmd_core.pairs.rating.fitting import MIN_PAIRS
    from synwmd_core.tables.cells import LeftOut

    low, high = scale or (0.0, _TOP)
    if not math.isfinite(high - low) or low == high:
        raise InputError(f"--scale cannot be {low:g} {high:g}. Give two different numbers, such as --scale 1 7.")
    file.require_gold()
    name = file.table.name
    left_out = LeftOut()
    rated = []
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
