"""The flags and the file of commands whose rows may be documents, or answers with their sources."""

import argparse
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from synwmd_core.cli.meaning_options import meaning_from
from synwmd_core.cli.setting_options import settings_from
from synwmd_core.errors import InputError

if TYPE_CHECKING:
    from synwmd_core.datasets.files.pairs import PairFile
    from synwmd_core.pairs.meaning.options import MeaningOptions


def add_documents(parser: argparse.ArgumentParser, *, with_documents: str, with_answers: str) -> None:
    """Adds the flags for rows of long texts. The two sentences tell the user what the command then does."""
    group = parser.add_argument_group("documents and answers")
    group.add_argument(
        "--documents", action="store_true", help=f"Read each row as two long texts, not two sentences. {with_documents}"
    )
    group.add_argument(
        "--one-way",
        action="store_true",
        help=f"With --documents, read the two texts as a source and an answer that it should back. {with_answers}",
    )
    group.add_argument(
        "--question-column", metavar="NAME", help="With --one-way, take each answer's question from this column."
    )


def rows_from(
    arguments: argparse.Namespace, path: Path, gold: str | None = None, others: Sequence[str] = ()
) -> "tuple[PairFile, MeaningOptions | None]":
    """Opens the file, and says which columns it took. Also returns the meaning check's options, if it is to run.

    ``others`` are further columns that the user named.
    """
    from synwmd_core.datasets.files.answers import answers_of
    from synwmd_core.datasets.files.pairs import open_pair_table, pairs_of

    if arguments.one_way and not arguments.documents:
        raise InputError("--one-way checks an answer against a document. Add --documents.")
    if arguments.question_column and not arguments.one_way:
        raise InputError("--question-column belongs to the check of answers. Add --documents --one-way.")
    wanted = list(filter(None, (*(arguments.columns or ()), gold, arguments.question_column, *others)))
    table = open_pair_table(
        path,
        header=arguments.header,
        sheet=arguments.sheet,
        wanted=wanted,
        encoding=arguments.encoding,
        language=settings_from(arguments).language,
    )
    if arguments.one_way:
        file: PairFile = answers_of(table, arguments.columns, arguments.question_column, gold, others)
    else:
        pairs = pairs_of(table, arguments.columns, gold, others=others)
        file = replace(pairs, takes_lists=True, holds_documents=arguments.documents)
    meaning = meaning_from(arguments, wanted=arguments.meaning or arguments.documents)
    if (arguments.one_way or not arguments.columns) and file.columns_taken:
        print(file.columns_taken, file=sys.stderr)
    return file, meaning
