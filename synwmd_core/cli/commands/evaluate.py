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
    name, left_out = file.table.name, LeftOut()
    total = sum(1 for _ in with_gold(file, left_out))
    unrated = len(file) - total - left_out.count
    if total < 2:
        raise InputError(
            f"{name} has {total} usable pair{'s' * (total != 1)} with a gold value, and at least two are needed. "
            + " ".join(left_out.notes(name) or ["Rate more pairs, or name another column with --gold."])
        )
    file_options.warn(file.notes)
    from synwmd_core.datasets.batch.pairs import Wanted
    from synwmd_core.datasets.batch.rows import RowNotes, scoring_rows
    from synwmd_core.datasets.batch.workers import runner_for
    from synwmd_core.datasets.evaluation.summary import evaluate
    from synwmd_core.documents.support.claim_support import BACKED_FROM

    def rated() -> Iterator[Pair]:
        return (pair for pair, _ in with_gold(file, LeftOut()))

    values, gold, notes = array("d"), array("d"), RowNotes()
    relations: Counter[str | None] = Counter()
    with (
        runner_for(arguments.workers, arguments.scheduler) as runner,
        scoring_rows(settings, rated, runner, name, Wanted(False, meaning, arguments.documents, arguments.one_way)) as (
            scorer,
            scored,
        ),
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
    bar, is_check = settings.threshold, meaning is not None and not arguments.documents
    if meaning and bar is None:
        bar = scorer.judge(meaning).same_from if is_check else BACKED_FROM
    result = evaluate(values, gold, bar)
    if arguments.json:
        counts = {"unrated": unrated, "errors": left_out.count}
        about = {"schema": SCHEMA, "method": settings.method, "settings": scorer.settings.to_dict()}
        print(json.dumps(about | result.to_dict() | counts | ({"relations": relations} if is_check else {})))
    else:
        skipped = f"; {unrated:,} without a gold value" if unrated else ""
        judged = "The meaning check" if meaning else f"{settings.method} with {settings.embedding}"
        judged = "Grounded" if arguments.one_way else "Support" if arguments.documents else judged
        print(f"{judged} on {result.count:,} pairs{skipped}")
        print("\n".join(_lines(result, "backed" if arguments.documents else "a paraphrase")))
        if is_check:
            print("Relations: " + ", ".join(f"{count:,} {relation}" for relation, count in relations.most_common()))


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
