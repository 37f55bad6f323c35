"""synwmd evaluate: how well scores agree with a file's gold values, and on which kinds of pair they do not."""

import argparse
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import starmap
from pathlib import Path
from typing import TYPE_CHECKING

from synwmd_core.cli import file_options
from synwmd_core.cli.document_options import add_documents, rows_from
from synwmd_core.cli.file_arguments import reads, writes
from synwmd_core.cli.meaning_options import add_meaning
from synwmd_core.cli.options import Commands, add_command
from synwmd_core.cli.printed_tables import print_table
from synwmd_core.cli.setting_options import InOrder, add_setting, add_settings, all_settings_but, settings_from
from synwmd_core.errors import InputError
from synwmd_core.settings import Settings
from synwmd_core.support.atomic import replacing

if TYPE_CHECKING:
    from synwmd_core.datasets.evaluation.summary import Evaluation
    from synwmd_core.datasets.evaluation.systems import SystemResult
    from synwmd_core.datasets.files.pairs import PairFile
    from synwmd_core.datasets.weaknesses.study import ErrorStudy
    from synwmd_core.tables.cells import LeftOut

SCHEMA = 1
_ROWS_NAMED = 5


def register(commands: Commands) -> None:
    parser = add_command(
        commands,
        "evaluate",
        summary="measure how well the scores agree with your ratings or labels",
        operands="PATH [options]",
        description="Measure how well the scores agree with a file's own ratings or labels.",
        examples={
            "Compare your own scores with a method, and see where each goes wrong": (
                "synwmd evaluate pairs.csv --scores my_model --method hybrid --errors"
            ),
            "Test the check of answers on answers that you have labelled": (
                "synwmd evaluate labelled.jsonl --documents --one-way"
            ),
        },
    )
    pairs = parser.add_argument_group("what to evaluate")
    reads(
        pairs,
        "path",
        metavar="PATH",
        type=Path,
        help="A file of pairs, each with a rating or a yes-or-no label, or a folder of STS benchmark files.",
    )
    pairs.add_argument(
        "--gold",
        metavar="NAME",
        help="Take the ratings or labels from this column, given by name or by number from 1.",
    )
    add_setting(pairs, "method", repeats=True)
    add_setting(pairs, "embedding", repeats=True)
    pairs.add_argument(
        "--scores",
        action=InOrder,
        metavar="COLUMN",
        help="Evaluate the scores in this column, on any scale. Give it several times, or with --method, to compare.",
    )
    add_setting(pairs, "threshold")

    errors = parser.add_argument_group("error analysis")
    errors.add_argument("--errors", action="store_true", help="Also find the kinds of pair on which the scores err.")
    errors.add_argument(
        "--by", action="append", default=[], metavar="COLUMN", help="Also group the pairs by this column's values."
    )
    writes(errors, "--html", help="Also write a report with a chart of all groups, and their worst pairs.")

    output = parser.add_argument_group("output")
    output.add_argument("--json", action="store_true", help="Print the figures as JSON.")

    add_documents(
        parser,
        with_documents="What is evaluated is then support: how much of the second text the first backs.",
        with_answers="What is evaluated is then grounded: the chance that every claim of the answer is backed.",
    )
    add_meaning(parser, "Evaluate the chance that a pair means the same, in place of its similarity.")
    file_options.add_layout(parser, pairs=True)
    file_options.add_workers(parser)
    add_settings(parser, only=all_settings_but("method", "embedding", "threshold"))
    parser.set_defaults(run=run, in_order=())


def run(arguments: argparse.Namespace) -> None:
    from synwmd_core.tables.cells import LeftOut

    settings = settings_from(arguments)
    file, meaning = rows_from(arguments, arguments.path, arguments.gold, [*(arguments.scores or ()), *arguments.by])
    settings = file.with_languages(settings)
    by = [file.table.column(name) for name in arguments.by]
    left_out = LeftOut()
    unrated = _count_unrated(file, left_out)
    file_options.warn(file.notes)
    import numpy as np

    from synwmd_core.cli.evaluated_systems import Scoring, systems_asked
    from synwmd_core.datasets.batch.pairs import Wanted
    from synwmd_core.datasets.batch.workers import runner_for
    from synwmd_core.datasets.evaluation.metrics import are_distances
    from synwmd_core.datasets.evaluation.systems import measure_systems
    from synwmd_core.datasets.weaknesses.study import study_errors
    from synwmd_core.datasets.weaknesses.traits import lengths_alone, traits_of_pairs

    asked = systems_asked(arguments, settings, file)
    wanted = Wanted(meaning=meaning, documents=arguments.documents, one_way=arguments.one_way)
    study = None
    with runner_for(arguments.workers, arguments.scheduler) as runner:
        scoring = Scoring(file, wanted, runner)
        systems = [
            scoring.of_method(own) if isinstance(own, Settings) else scoring.of_column(own, settings.threshold)
            for own in asked
        ]
        gold = np.fromiter((pair.gold for pair in scoring.scored_by_all(left_out)), float)
        if not len(gold):
            raise InputError(" ".join(left_out.notes(file.table.name)))
        systems = [system._replace(scores=np.delete(system.scores, list(scoring.failures))) for system in systems]
        if arguments.errors or by or arguments.html:
            pairs = list(scoring.scored_by_all(LeftOut()))
            texts = [(pair.a, pair.b) for pair in pairs]
            traits = (
                list(starmap(lengths_alone, texts)) if wanted.documents else traits_of_pairs(texts, settings, runner)
            )
            study = study_errors(pairs, traits, systems, file.table, by)
    notes = [*left_out.notes(file.table.name), *scoring.notes]
    notes += [
        f"The scores of {system.title} fall as the gold value rises. If they are distances, negate them: the figures "
        "take a higher score for a more similar pair."
        for system in systems
        if are_distances(system.scores, gold)
    ]
    file_options.warn(notes)
    results = measure_systems(systems, gold)
    relations = scoring.relations if meaning and not wanted.documents else None
    if study and arguments.html:
        from synwmd_core.figures.dataset.errors import errors_report

        with replacing(arguments.html) as scratch:
            scratch.write_text(errors_report(file.table.name, results, study, notes), encoding="utf-8", newline="\n")
    if arguments.json:
        report = _as_json(results, study) | {"unrated": unrated, "errors": left_out.count}
        print(json.dumps(report | ({"relations": relations} if relations else {})))
    else:
        _print_figures(results, unrated, relations, positive="backed" if wanted.documents else "a paraphrase")
        if study:
            print("\n".join(_error_lines(study)))


def _count_unrated(file: "PairFile", left_out: "LeftOut") -> int:
    """The rows with a blank gold cell. Refuses a file with too few gold values; faulty rows join ``left_out``."""
    from synwmd_core.datasets.evaluation.rated_pairs import with_gold

    file.require_gold()
    name = file.table.name
    total = sum(1 for _ in with_gold(file, left_out))
    if total < 2:
        pairs = "pair" if total == 1 else "pairs"
        cause = f"{name} has {total} usable {pairs} with a gold value, and at least two are needed."
        remedies = left_out.notes(name) or ["Rate more pairs, or name another column with --gold."]
        raise InputError(" ".join([cause, *remedies]))
    return len(file) - total - left_out.count


def _as_json(results: "Sequence[SystemResult]", study: "ErrorStudy | None") -> dict[str, object]:
    """The first system's keys stand at the top too."""
    systems = [result.to_dict() for result in results]
    if study:
        for system, analysis in zip(systems, study.analyses, strict=True):
            system["errors_by"] = analysis.to_list(study.rows)
            system["errors_notes"] = [*study.notes, *analysis.notes]
    first = {key: value for key, value in systems[0].items() if key != "difference"}
    return {"schema": SCHEMA, **first, **({"systems": systems} if len(systems) > 1 else {})}


def _print_figures(
    results: "Sequence[SystemResult]", unrated: int, relations: Counter[str | None] | None, positive: str
) -> None:
    skipped = f"; {unrated:,} without a gold value" if unrated else ""
    for place, result in enumerate(results):
        if place:
            print()
        print(f"{result.system.title} on {result.evaluation.count:,} pairs{skipped}")
        print("\n".join(_lines(result.evaluation, positive)))
        if relations and result.system.settings:
            print("Relations: " + ", ".join(f"{count:,} {relation}" for relation, count in relations.most_common()))
    if len(results) > 1:
        from synwmd_core.figures.dataset.errors import systems_table

        print_table(systems_table(results))


def _error_lines(study: "ErrorStudy") -> Iterator[str]:
    rows = study.rows
    of_all = [note for note in study.analyses[0].notes if all(note in own.notes for own in study.analyses)]
    for system, analysis in zip(study.systems, study.analyses, strict=True):
        yield f"\nErrors of {system.title}: {analysis.headline}"
        for group in analysis.weaknesses:
            yield f"  {analysis.sentence(group)}"
            yield f"    Worst rows: {', '.join(str(rows[place]) for place in group.worst[:_ROWS_NAMED])}"
        yield from (f"  {note}" for note in analysis.notes if note not in of_all)
    yield from (*study.notes, *of_all)


def _lines(result: "Evaluation", positive: str) -> Iterator[str]:
    for figure in result.figures:
        if figure.value is None:
            yield f"{figure.title:<10} undefined: one side has the same value for every pair"
        else:
            interval = "  (95%: {:.3f} to {:.3f})".format(*figure.interval) if figure.interval else ""
            yield f"{figure.title:<10}{figure.value:6.3f}{interval}"
    if result.decisions and result.best:
        yield (
            f"A pair counts as {positive} from --threshold {result.decisions.threshold:g}. The best on these "
            f"very pairs is {result.best.threshold:.4f} (accuracy {result.best.accuracy:.3f}); check it on others."
        )
