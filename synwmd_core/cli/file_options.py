"""The flags and messages of the commands that read whole files."""

import argparse
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from synwmd_core.cli import streams
from synwmd_core.cli.file_arguments import writes
from synwmd_core.errors import InputError

if TYPE_CHECKING:
    from synwmd_core.datasets.files.sentences import NumberedSentence
    from synwmd_core.tables.parquet import Original
    from synwmd_core.tables.writing import Records


def add_layout(parser: argparse.ArgumentParser, pairs: bool) -> None:
    group = parser.add_argument_group("the file's layout, where it is not clear")
    if pairs:
        group.add_argument("--columns", nargs=2, metavar=("A", "B"), help="the sentences' names, or numbers from 1")
    else:
        group.add_argument("--columns", nargs="+", metavar="NAME", help="the sentences' names, or numbers from 1")
    group.add_argument("--header", action=argparse.BooleanOptionalAction, help="whether a row names the columns")
    add_sheet(group)
    add_encoding(group)


def add_sheet(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--sheet", metavar="NAME", help="the sheet of a workbook")


def sheet_in(path: Path, paths: Sequence[Path], sheet: str | None) -> str | None:
    """Where a command reads workbooks and other files together, --sheet is for the workbooks."""
    workbooks = [other for other in paths if other.suffix.lower() in (".xlsx", ".xlsm")]
    return sheet if path in workbooks or not workbooks else None


def add_encoding(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--encoding", metavar="NAME", help="such as windows-1251 (default: Unicode or Windows-1252, whichever fits)"
    )


def add_output(parser: argparse.ArgumentParser) -> None:
    writes(parser, "--out", help=".csv, .tsv, .xlsx, .jsonl or .parquet (default: CSV on standard output)")


def add_workers(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("more than one core or machine").add_mutually_exclusive_group()
    group.add_argument("--workers", type=int, default=1, metavar="N", help="local processes (default: 1)")
    group.add_argument("--scheduler", metavar="ADDRESS", help="run on the Dask cluster with this scheduler")


def warn(notes: Iterable[str]) -> None:
    for note in notes:
        print(f"warning: {note}", file=sys.stderr)


def check_format(path: Path | None, rows: int = 0) -> None:
    from synwmd_core.tables import writing

    if path:
        writing.check_fits(writing.format_of(path), rows)


def write_output(
    path: Path | None, columns: Sequence[str], rows: "Records", original: "Original | None" = None
) -> None:
    """To the file, in the format of its ending, or as CSV to standard output."""
    from synwmd_core.tables import writing

    if path:
        writing.write_table(path, columns, rows, original=original)
        return
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        # Windows would otherwise change the line breaks inside cells.
        reconfigure(newline="")
    lines = writing.text_lines(columns, rows)
    # The header waits for the first row, so that a model that fails to load leaves no output.
    sys.stdout.write(next(lines) + next(lines, ""))
    for line in lines:
        sys.stdout.write(line)
        streams.stop_if_unread()


class Corpus:
    """The usable sentences of some files. Making it counts them, and warns of the rest."""

    def __init__(self, paths: Sequence[Path], arguments: argparse.Namespace) -> None:
        from synwmd_core.datasets.files.sentences import read_sentences
        from synwmd_core.tables.cells import LeftOut

        self._files = [
            read_sentences(
                path, arguments.columns, arguments.header, sheet_in(path, paths, arguments.sheet), arguments.encoding
            )
            for path in paths
        ]
        self.name = ", ".join(file.table.name for file in self._files)
        self.count = 0
        for file in self._files:
            left_out = LeftOut()
            for entry in file:
                if entry.error:
                    left_out.add(entry.line, entry.error)
                else:
                    self.count += 1
            warn([*file.notes, *left_out.notes(file.table.name)])
        if not self.count:
            raise InputError(f"{self.name} has no sentence that can be used. Put one on each line.")

    def __iter__(self) -> Iterator["NumberedSentence"]:
        return (entry for file in self._files for entry in file if not entry.error)

    def chunks(self) -> Iterator[list[str]]:
        from synwmd_core.datasets.batch.corpus import CHUNK, chunks_of

        return chunks_of((entry.text for entry in self), CHUNK)
