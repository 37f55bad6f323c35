"""synwmd diff: where the meaning of two documents differs."""

import argparse
import json
import os
import sys
from pathlib import Path

from synwmd_core.cli import file_options
from synwmd_core.cli.file_arguments import reads, writes
from synwmd_core.cli.meaning_options import add_meaning, meaning_from
from synwmd_core.cli.options import Commands, add_settings, settings_from
from synwmd_core.errors import InputError
from synwmd_core.support.atomic import replacing

_NO_FILE = (os.devnull, str(Path("/dev/null")))


def register(commands: Commands) -> None:
    parser = commands.add_parser("diff", help="show where the meaning of two documents differs")
    reads(parser, "first", metavar="FILE_A", type=Path, help="Word, .odt, PDF, Markdown, HTML or text; - reads a pipe")
    reads(parser, "second", metavar="FILE_B", type=Path)
    parser.add_argument(
        "--one-way", action="store_true", help="only ask which claims of FILE_B, an answer, FILE_A backs"
    )
    parser.add_argument("--question", metavar="TEXT", help="with --one-way: what FILE_B answers")
    parser.add_argument("--json", action="store_true", help="print the whole comparison as JSON")
    writes(parser, "--html", help="also write a side-by-side report")
    writes(
        parser,
        "--out",
        help="also write a redline as .docx, or the changes as .xlsx, .csv or .jsonl",
    )
    parser.add_argument(
        "--comments",
        choices=("none", "changes", "review"),
        help="in the redline: none, or one on each change of meaning (default); review adds nothing outside the app",
    )
    parser.add_argument("--author", metavar="NAME", help="of the redline's changes and comments (default: synwmd)")
    parser.add_argument(
        "--exit-code",
        action="store_true",
        help="exit with 1 if the meaning changes, a claim is not backed, or an unread part may differ",
    )
    parser.add_argument(
        "--all", action="store_true", help="also print rewordings, moves and every repeat of a replacement"
    )
    parser.add_argument("--color", "--colour", choices=("auto", "always", "never"), default="auto")
    file_options.add_encoding(parser)
    add_meaning(parser)
    add_settings(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from synwmd_core.documents.readers.any_file import read_document
    from synwmd_core.documents.readers.outline import ABSENT
    from synwmd_core.tables.writing import write_table

    settings, options = settings_from(arguments), meaning_from(arguments, wanted=True)
    paths = arguments.first, arguments.second
    wants_redline = arguments.out is not None and arguments.out.suffix.lower() == ".docx"
    if arguments.question and not arguments.one_way:
        raise InputError("--question belongs to the check of an answer. Add --one-way.")
    if wants_redline and arguments.one_way:
        raise InputError("A redline is for two versions. With --one-way, write the claims as .xlsx, .csv or .jsonl.")
    redline_options = {name: value for name in ("comments", "author") if (value := getattr(arguments, name))}
    if redline_options and not wants_redline:
        raise InputError("--comments and --author belong to the Word redline. Add --out FILE.docx.")
    file_options.check_format(None if wants_redline else arguments.out)
    # For a file that a commit adds or deletes, git names the null device as the other side.
    a, b = (ABSENT if str(path) in _NO_FILE else read_document(path, arguments.encoding) for path in paths)
    from synwmd_core.documents.answers.check import answered, check_answer
    from synwmd_core.documents.compare import compare_texts
    from synwmd_core.figures.documents import changes, claims, terminal
    from synwmd_core.pairs.scoring.scorer import Scorer

    check = check_answer(Scorer(settings), answered(a, b, arguments.question), options) if arguments.one_way else None
    comparison = check or compare_texts(Scorer(settings), a, b, options)
    file_options.warn(comparison.warnings)
    if arguments.html:
        from synwmd_core.figures.documents.views import documents_report

        with replacing(arguments.html) as scratch:
            scratch.write_text(documents_report(comparison, (a.name, b.name)), encoding="utf-8", newline="\n")
    if wants_redline:
        from synwmd_core.documents.redline.writing import word_redline

        with replacing(arguments.out) as scratch:
            scratch.write_bytes(word_redline(comparison, **redline_options))
    elif arguments.out and check:
        write_table(arguments.out, claims.COLUMNS, claims.claim_rows(check))
    elif arguments.out:
        write_table(arguments.out, changes.COLUMNS, changes.change_rows(comparison))
    if arguments.json:
        print(json.dumps(comparison.to_dict(), ensure_ascii=False))
    else:
        wants_colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        coloured = arguments.color == "always" or (arguments.color == "auto" and wants_colour)
        lines = (
            claims.claim_lines(check, coloured, arguments.all)
            if check
            else terminal.lines_of(comparison, coloured, arguments.all)
        )
        print("\n".join(lines))
    return int(arguments.exit_code and comparison.may_differ)
