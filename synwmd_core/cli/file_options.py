"""The flags and messages of the commands that read whole files."""

import argparse
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from synwmd_core.cli import streams
from synwmd_core.cli.file_arguments import reads, writes
from synwmd_core.cli.options import Group
from synwmd_core.errors import InputError

if TYPE_CHECKING:
    from synwmd_core.datasets.files.pairs import PairFile
    from synwmd_core.datasets.files.sentences import NumberedSentence
    from synwmd_core.tables.parquet import Original
    from synwmd_core.tables.writing import Records

_SENTENCE_COLUMNS = "Take the sentences from these columns, given by name or by number from 1."


def add_corpus(parser: argparse.ArgumentParser) -> Group:
    """The files that a flow table or a whitening is fitted on. Returns their group in the help."""
    corpus = parser.add_argument_group("what to learn from")
    reads(
        corpus,
        "corpus",
        metavar="CORPUS",
        type=Path,
        nargs="+",
        help="A text file with one sentence on each line, or a table.",
    )
    return corpus


def add_layout(parser: argparse.ArgumentParser, pairs: bool, columns_help: str = _SENTENCE_COLUMNS) -> Group:
    """Adds the flags that say how to read a table. With ``pairs``, ``--columns`` takes exactly two names."""
    group = parser.add_argument_group("reading the file (only where its layout is not recognised)")
    if pairs:
        group.add_argument("--columns", nargs=2, metavar=("A", "B"), help=columns_help)
    else:
        group.add_argument("--columns", nargs="+", metavar="NAME", help=columns_help)
    group.add_argument(
        "--header", action=argparse.BooleanOptionalAction, help="Say whether the file has a row of column names."
    )
    add_sheet(group)
    add_encoding(group)
    return group


def add_sheet(group: Group) -> None:
    group.add_argument("--sheet", metavar="NAME", help="Read this sheet of an Excel workbook.")


def sheet_in(path: Path, paths: Sequence[Path], sheet: str | None) -> str | None:
    """Where a command reads workbooks and other files together, --sheet is for the workbooks."""
    workbooks = [other for other in paths if other.suffix.lower() in (".xlsx", ".xlsm")]
    return sheet if path in workbooks or not workbooks else None


def add_encoding(group: Group) -> None:
    group.add_argument(
        "--encoding",
        metavar="NAME",
        help="Read text files in this encoding, such as windows-1251. Default: Unicode or Windows-1252, whichever "
        "fits.",
    )


def pairs_in(path: Path, arguments: argparse.Namespace, sheet: str | None) -> "PairFile":
    """Opens a file of pairs as ``--gold`` and the flags of ``add_layout`` say."""
    from synwmd_core.datasets.files.pairs import read_pairs

    return read_pairs(
        path,
        columns=arguments.columns,
        gold=arguments.gold,
        header=arguments.header,
        sheet=sheet,
        encoding=arguments.encoding,
    )


def add_output(group: Group) -> None:
    writes(
        group,
        "--out",
        help="Write the table to this .csv, .tsv, .xlsx, .jsonl or .parquet file. Default: CSV on standard output.",
    )


def add_workers(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("more than one core or machine").add_mutually_exclusive_group()
    group.add_argument(
        "--workers", type=int, default=1, metavar="N", help="Work in this many processes on this machine. Default: 1."
    )
    group.add_argument("--scheduler", metavar="ADDRESS", help="Work on the Dask cluster whose scheduler is here.")


def warn(notes: Iterable[str]) -> None:
    for note in notes:
        print(f"warning: {note}", file=sys.stderr)


def check_format(path: Path | None, rows: int = 0) -> None:
    """Refuses, before any work, an output whose ending is unknown or whose format cannot hold this many rows."""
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
                path,
                columns=arguments.columns,
                header=arguments.header,
                sheet=sheet_in(path, paths, arguments.sheet),
                encoding=arguments.encoding,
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
