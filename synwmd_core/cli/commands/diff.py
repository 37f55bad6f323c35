"""synwmd diff: where the meaning of two documents differs, or which claims of an answer its source backs."""

import argparse
import json
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from synwmd_core.cli import file_options
from synwmd_core.cli.file_arguments import reads, writes
from synwmd_core.cli.meaning_options import add_meaning, meaning_from
from synwmd_core.cli.options import Commands, add_command
from synwmd_core.cli.setting_options import add_settings, settings_from
from synwmd_core.errors import InputError
from synwmd_core.support.atomic import replacing

if TYPE_CHECKING:
    from synwmd_core.documents.readers.outline import Outline
    from synwmd_core.documents.records import DocumentComparison

_NO_FILE = (os.devnull, str(Path("/dev/null")))


def register(commands: Commands) -> None:
    parser = add_command(
        commands,
        "diff",
        summary="show where the meaning of two documents differs, or check one answer against its source",
        operands="FILE_A FILE_B [options]",
        description="Show where the meaning of two documents differs, most important first.",
        examples={
            "Compare two versions, and write a report": "synwmd diff old.docx new.docx --html changes.html",
            "Fail in CI if an answer says something that its source does not back": (
                "synwmd diff source.pdf answer.md --one-way --exit-code"
            ),
        },
    )
    texts = parser.add_argument_group("what to compare")
    reads(
        texts,
        "first",
        metavar="FILE_A",
        type=Path,
        help="The old version, or the source: a Word, OpenDocument, PDF, Markdown, HTML or text file. Give - to "
        "read standard input.",
    )
    reads(texts, "second", metavar="FILE_B", type=Path, help="The new version, or the answer, in any such format.")
    texts.add_argument(
        "--one-way",
        action="store_true",
        help="Read FILE_B as an answer or a summary, and ask only which of its claims FILE_A backs. What it leaves "
        "out is no fault.",
    )
    texts.add_argument("--question", metavar="TEXT", help="With --one-way, give the question that FILE_B answers.")

    output = parser.add_argument_group("output")
    output.add_argument(
        "--all",
        action="store_true",
        help="Also print rewordings, moves and every repeat of a replacement. With --one-way, also print the claims "
        "that are backed.",
    )
    output.add_argument("--json", action="store_true", help="Print the whole comparison as JSON.")
    writes(output, "--html", help="Also write a report that shows the two texts side by side.")
    writes(
        output,
        "--out",
        help="Also write the changes to this file: .docx for a Word redline with tracked changes, or .xlsx, .csv or "
        ".jsonl for a table.",
    )
    output.add_argument(
        "--comments",
        choices=("none", "changes", "review"),
        help="Choose the redline's comments: none, or one on each change of meaning. Outside the app, review is the "
        "same as changes. Default: changes.",
    )
    output.add_argument(
        "--author", metavar="NAME", help="Sign the redline's changes and comments with this name. Default: synwmd."
    )
    output.add_argument(
        "--color",
        "--colour",
        choices=("auto", "always", "never"),
        default="auto",
        help="Say when to print in colour. Without colour, [ ] marks a change of meaning and { } another edit. "
        "Default: auto, which is on a terminal.",
    )

    gate = parser.add_argument_group("gate for CI")
    gate.add_argument(
        "--exit-code",
        action="store_true",
        help="Exit with 1 if the meaning differs, if a claim is not backed, or if a part that could not be compared, "
        "such as an image, may differ. Bad input always exits with 2.",
    )

    add_meaning(parser)
    file_options.add_encoding(parser.add_argument_group("reading the files"))
    add_settings(parser, scoring_note="Most uses need none of these. The meaning check of a sentence ignores them.")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    settings = settings_from(arguments)
    options = meaning_from(arguments, wanted=True)
    _check_flags(arguments)
    a = _read(arguments.first, arguments.encoding)
    b = _read(arguments.second, arguments.encoding)
    from synwmd_core.documents.answers.check import answered, check_answer
    from synwmd_core.documents.compare import compare_texts
    from synwmd_core.pairs.scoring.scorer import Scorer

    comparison: DocumentComparison
    if arguments.one_way:
        comparison = check_answer(Scorer(settings), answered(a, b, arguments.question), options)
    else:
        comparison = compare_texts(Scorer(settings), a, b, options)
    file_options.warn(comparison.warnings)
    if arguments.html:
        from synwmd_core.figures.documents.views import documents_report

        with replacing(arguments.html) as scratch:
            scratch.write_text(documents_report(comparison, (a.name, b.name)), encoding="utf-8", newline="\n")
    if _wants_redline(arguments):
        from synwmd_core.documents.redline.writing import word_redline

        with replacing(arguments.out) as scratch:
            scratch.write_bytes(word_redline(comparison, **_redline_options(arguments)))
    elif arguments.out:
        _write_table(comparison, arguments.out)
    _print(comparison, arguments)
    return 1 if arguments.exit_code and comparison.may_differ else 0


def _wants_redline(arguments: argparse.Namespace) -> bool:
    return arguments.out is not None and arguments.out.suffix.lower() == ".docx"


def _redline_options(arguments: argparse.Namespace) -> dict[str, Any]:
    given = {"comments": arguments.comments, "author": arguments.author}
    return {name: value for name, value in given.items() if value}


def _check_flags(arguments: argparse.Namespace) -> None:
    wants_redline = _wants_redline(arguments)
    if arguments.question and not arguments.one_way:
        raise InputError("--question belongs to the check of an answer. Add --one-way.")
    if wants_redline and arguments.one_way:
        raise InputError("A redline is for two versions. With --one-way, write the claims as .xlsx, .csv or .jsonl.")
    if _redline_options(arguments) and not wants_redline:
        raise InputError("--comments and --author belong to the Word redline. Add --out FILE.docx.")
    if not wants_redline:
        file_options.check_format(arguments.out)


def _read(path: Path, encoding: str | None) -> "Outline":
    from synwmd_core.documents.readers.any_file import read_document
    from synwmd_core.documents.readers.outline import ABSENT

    # For a file that a commit adds or deletes, git names the null device as the other side.
    return ABSENT if str(path) in _NO_FILE else read_document(path, encoding)


def _write_table(comparison: "DocumentComparison", path: Path) -> None:
    from synwmd_core.documents.answers.records import AnswerCheck
    from synwmd_core.figures.documents import changes, claims
    from synwmd_core.tables.writing import write_table

    if isinstance(comparison, AnswerCheck):
        write_table(path, claims.COLUMNS, claims.claim_rows(comparison))
    else:
        write_table(path, changes.COLUMNS, changes.change_rows(comparison))


def _print(comparison: "DocumentComparison", arguments: argparse.Namespace) -> None:
    from synwmd_core.documents.answers.records import AnswerCheck
    from synwmd_core.figures.documents import claims, terminal

    if arguments.json:
        print(json.dumps(comparison.to_dict(), ensure_ascii=False))
        return
    shows_colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    coloured = arguments.color == "always" or (arguments.color == "auto" and shows_colour)
    if isinstance(comparison, AnswerCheck):
        lines = claims.claim_lines(comparison, coloured, everything=arguments.all)
    else:
        lines = terminal.lines_of(comparison, coloured, everything=arguments.all)
    print("\n".join(lines))
