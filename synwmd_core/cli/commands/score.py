"""synwmd score: the score of every row of a file, and an exit status for CI."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from synwmd_core.cli import file_options
from synwmd_core.cli.document_options import add_documents, rows_from
from synwmd_core.cli.file_arguments import reads, writes
from synwmd_core.cli.meaning_options import add_meaning
from synwmd_core.cli.options import Commands, add_command
from synwmd_core.cli.setting_options import add_settings, settings_from
from synwmd_core.errors import InputError

if TYPE_CHECKING:
    from synwmd_core.datasets.batch.findings import Findings
    from synwmd_core.settings import Settings


def register(commands: Commands) -> None:
    parser = add_command(
        commands,
        "score",
        summary="score every row of a file: pairs of sentences, documents, or answers with their sources",
        operands="FILE [options]",
        description="Score every row of a file, and give back its table with the scores added.",
        examples={
            "Check the meaning of pairs or translations, and rank the findings": (
                "synwmd score pairs.csv --meaning --out scored.xlsx --html findings.html"
            ),
            "Gate CI on an assistant's answers: fail if their sources do not back them": (
                "synwmd score runs.jsonl --documents --one-way --fail-under 0.5"
            ),
        },
    )
    reads(
        parser.add_argument_group("what to score"),
        "file",
        metavar="FILE",
        type=Path,
        help="A file with two texts in each row: CSV, TSV, xlsx, Parquet, JSON, JSON Lines, XLIFF, TMX or PO. Give - "
        "to read standard input.",
    )

    output = parser.add_argument_group("output")
    file_options.add_output(output)
    output.add_argument(
        "--reasons", action="store_true", help="Add the columns reason and warnings, which explain each score."
    )
    writes(output, "--html", help="With --meaning, also write a report of the findings, the surest first.")

    gate = parser.add_argument_group("gate for CI")
    gate.add_argument(
        "--fail-under",
        metavar="X",
        type=_share,
        help="Exit with 1 if any row scores under X (0 to 1), or was not judged. The score is the column grounded "
        "with --one-way, support with --documents, same_meaning with --meaning, and otherwise similarity.",
    )
    gate.add_argument(
        "--allow-refusals",
        action="store_true",
        help="With --one-way, let an answer pass that claims nothing, such as a true “the documents do not say”.",
    )

    add_documents(
        parser,
        with_documents="This adds the columns support (how much of the second text the first backs), coverage (the "
        "reverse) and reason.",
        with_answers="This adds the columns grounded (the chance that every claim is backed) and refused.",
    )
    add_meaning(
        parser, "Also check whether each pair means the same. This adds the columns relation, same_meaning and reason."
    )
    file_options.add_layout(parser, pairs=True)
    file_options.add_workers(parser)
    add_settings(parser)
    parser.set_defaults(run=run)


def _share(text: str) -> float:
    with suppress(ValueError):
        if 0 <= float(text) <= 1:
            return float(text)
    raise argparse.ArgumentTypeError("give a number from 0 to 1")


def run(arguments: argparse.Namespace) -> int:
    from synwmd_core.tables.writing import Value

    checks_sentences = arguments.meaning and not arguments.documents
    if arguments.html and not checks_sentences:
        raise InputError("--html reports what the meaning check finds in sentences. Use --meaning without --documents.")
    if arguments.allow_refusals and not arguments.one_way:
        raise InputError("--allow-refusals is for answers. Add --documents --one-way, or leave it out.")
    settings = settings_from(arguments)
    file, meaning = rows_from(arguments, arguments.file)
    settings = file.with_languages(settings)
    file_options.check_format(arguments.out, len(file))
    file_options.warn(file.table.notes)
    from synwmd_core.datasets.batch.findings import MOST_KEPT, Findings
    from synwmd_core.datasets.batch.gate import Gate
    from synwmd_core.datasets.batch.output import extra_columns, original_of, result_columns, result_row
    from synwmd_core.datasets.batch.pairs import Wanted
    from synwmd_core.datasets.batch.rows import RowNotes, scoring_rows
    from synwmd_core.datasets.batch.workers import runner_for

    wanted = Wanted(
        reasons=arguments.reasons, meaning=meaning, documents=arguments.documents, one_way=arguments.one_way
    )
    notes = RowNotes()
    gate = (
        None if arguments.fail_under is None else Gate(arguments.fail_under, allows_refusals=arguments.allow_refusals)
    )
    findings = Findings(file, MOST_KEPT if arguments.html else 0) if checks_sentences else None
    extras = extra_columns(file, wanted)
    with (
        runner_for(arguments.workers, arguments.scheduler) as runner,
        scoring_rows(settings, lambda: file, runner, source=file.table.name, wanted=wanted) as (scorer, scored),
    ):
        file_options.warn(notice.message for notice in scorer.setting_notices())

        def rows() -> Iterator[list[Value]]:
            for pair, score in scored:
                notes.add(pair, score)
                if gate:
                    gate.add(pair, score)
                if findings:
                    findings.add(pair, score)
                yield result_row(file, pair, score, extras)

        file_options.write_output(arguments.out, result_columns(file, extras), rows(), original_of(file, extras))
    file_options.warn(notes.notes(file.table.name, "kept without a score, with the reason under “error”"))
    if gate:
        file_options.warn(gate.notes(file.table.name))
    if findings:
        _report(findings, scorer.settings, arguments.html)
    return 1 if gate and not gate.is_passed else 0


def _report(findings: "Findings", settings: "Settings", html: Path | None) -> None:
    print(*filter(None, (findings.summary, findings.by_kind)), sep="\n", file=sys.stderr)
    if html:
        from synwmd_core.figures.dataset.findings import findings_report
        from synwmd_core.support.atomic import replacing

        with replacing(html) as scratch:
            scratch.write_text(findings_report(findings, settings), encoding="utf-8", newline="\n")
