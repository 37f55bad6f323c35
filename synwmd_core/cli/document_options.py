"""The flags and the file of commands whose rows may be documents, or answers with their sources."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from synwmd_core.cli.meaning_options import meaning_from
from synwmd_core.errors import InputError

if TYPE_CHECKING:
    from synwmd_core.datasets.files.pairs import PairFile
    from synwmd_core.pairs.meaning.options import MeaningOptions


def add_documents(parser: argparse.ArgumentParser, of_documents: str, of_answers: str) -> None:
    group = parser.add_argument_group("documents")
    group.add_argument("--documents", action="store_true", help=f"each row holds two long texts; {of_documents}")
    group.add_argument("--one-way", action="store_true", help=f"they are a source and an answer; {of_answers}")
    group.add_argument("--question-column", metavar="NAME", help="with --one-way: the column of the questions")


def rows_from(
    arguments: argparse.Namespace, path: Path, gold: str | None = None
) -> "tuple[PairFile, MeaningOptions | None]":
    """With the options of the meaning check, if the rows need it."""
    from synwmd_core.datasets.files.answers import answers_of
    from synwmd_core.datasets.files.pairs import open_pair_table, pairs_of

    if arguments.one_way and not arguments.documents:
        raise InputError("--one-way checks an answer against a document. Add --documents.")
    if arguments.question_column and not arguments.one_way:
        raise InputError("--question-column belongs to the check of answers. Add --documents --one-way.")
    wanted = list(filter(None, (*(arguments.columns or ()), gold, arguments.question_column)))
    table = open_pair_table(path, arguments.header, arguments.sheet, wanted, encoding=arguments.encoding)
    if arguments.one_way:
        file: PairFile = answers_of(table, arguments.columns, arguments.question_column, gold)
    else:
        file = replace(pairs_of(table, arguments.columns, gold), takes_lists=True, holds_documents=arguments.documents)
    return file, meaning_from(arguments, arguments.meaning or arguments.documents)
