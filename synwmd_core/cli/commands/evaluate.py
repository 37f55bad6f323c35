"""synwmd evaluate: how well the scores agree with a file's gold values."""

import argparse
import json
from array import array
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from synwmd_core.cli import file_options
from synwmd_core.cli.document_options import add_documents, rows_from
from synwmd_core.cli.file_arguments import reads
from synwmd_core.cli.meaning_options import add_meaning
from synwmd_core.cli.options import Commands, add_command
from synwmd_core.cli.setting_options import add_setting, add_settings, all_settings_but, settings_from
from synwmd_core.errors import InputError
from synwmd_core.settings import Settings

if TYPE_CHECKING:
    from synwmd_core.datasets.evaluation.summary import Evaluation

SCHEMA = 1


def register(commands: Commands) -> None:
    parser = add_command(
        commands,
        "evaluate",
        summary="measure how well the scores agree with your ratings or labels",
        operands="PATH [options]",
        description="Measure how well the scores agree with a file's own ratings or labels.",
        examples={
            "Correlate a method's similarity with human ratings": "synwmd evaluate pairs.csv --method hybrid",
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
    add_setting(pairs, "threshold")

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
    add_settings(parser, only=all_settings_but("threshold"))
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    from synwmd_core.datasets.evaluation.rated_pairs import with_gold
    from synwmd_core.datasets.files.pairs import Pair
    from synwmd_core.tables.cells import LeftOut

    settings = settings_from(arguments)
    file, meaning = rows_from(arguments, arguments.path, arguments.gold)
    settings = file.with_languages(settings)
    file.require_gold()
    name = file.table.name
    left_out = LeftOut()
    total = sum(1 for _ in with_gold(file, left_out))
    unrated = len(file) - total - left_out.count
    if total < 2:
        pairs = "pair" if total == 1 else "pairs"
        cause = f"{name} has {total} usable {pairs} with a gold value, and at least two are needed."
        remedies = left_out.notes(name) or ["Rate more pairs, or name another column with --gold."]
        raise InputError(" ".join([cause, *remedies]))
    file_options.warn(file.notes)
    from synwmd_core.datasets.batch.pairs import Wanted
    from synwmd_core.datasets.batch.rows import RowNotes, scoring_rows
    from synwmd_core.datasets.batch.workers import runner_for
    from synwmd_core.datasets.evaluation.summary import evaluate
    from synwmd_core.documents.answers.records import BACKED_FROM

    def rated() -> Iterator[Pair]:
        return (pair for pair, _ in with_gold(file, LeftOut()))

    wanted = Wanted(meaning=meaning, documents=arguments.documents, one_way=arguments.one_way)
    values, gold = array("d"), array("d")
    notes = RowNotes()
    relations: Counter[str | None] = Counter()
    with (
        runner_for(arguments.workers, arguments.scheduler) as runner,
        scoring_rows(settings, rated, runner, source=name, wanted=wanted) as (scorer, scored),
    ):
        file_options.warn(notice.message for notice in scorer.setting_notices())
        for pair, score in scored:
            value = score.verdict
            if value is None or pair.gold is None:
                left_out.add(pair.line, score.error or "")
                continue
            notes.add(pair, score)
            values.append(value)
            gold.append(pair.gold)
            relations[score.relation] += 1
    if not gold:
        raise InputError(" ".join(left_out.notes(name)))
    file_options.warn([*left_out.notes(name), *notes.notes(name, "left out")])
    is_meaning_check = meaning is not None and not arguments.documents
    threshold = settings.threshold
    if meaning and threshold is None:
        threshold = scorer.judge(meaning).same_from if is_meaning_check else BACKED_FROM
    result = evaluate(values, gold, threshold)
    if arguments.json:
        report: dict[str, object] = {"schema": SCHEMA, "method": settings.method, "settings": scorer.settings.to_dict()}
        report |= result.to_dict()
        report |= {"unrated": unrated, "errors": left_out.count}
        if is_meaning_check:
            report["relations"] = relations
        print(json.dumps(report))
        return
    skipped = f"; {unrated:,} without a gold value" if unrated else ""
    print(f"{_subject(arguments, settings)} on {result.count:,} pairs{skipped}")
    print("\n".join(_lines(result, positive="backed" if arguments.documents else "a paraphrase")))
    if is_meaning_check:
        print("Relations: " + ", ".join(f"{count:,} {relation}" for relation, count in relations.most_common()))


def _subject(arguments: argparse.Namespace, settings: Settings) -> str:
    """What was evaluated."""
    if arguments.one_way:
        return "Grounded"
    if arguments.documents:
        return "Support"
    if arguments.meaning:
        return "The meaning check"
    return f"{settings.method} with {settings.embedding}"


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
