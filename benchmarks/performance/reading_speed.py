"""How the time to read and split a document grows with its length, on prose and on what is not.

    python -m benchmarks.performance.reading_speed [--characters 10000]

Ten times the characters should cost about ten times the processor's time. No model runs.
"""

import argparse
import contextlib
from typing import NamedTuple

from benchmarks.performance.timing import PROCESSOR_CLOCK, Stopwatch
from synwmd_core.documents.readers.any_file import read_document
from synwmd_core.documents.sentences.splitting import split_both
from synwmd_core.errors import InputError
from synwmd_core.tables.sources import Source

REPEATED = (
    "The Tenant shall pay the rent under clause 4.2(b). ",
    *(" ", "\t", "\n", ".", ". ", ": ", "。", "-", "- ", "a-", "a-\n", "1.", "1,", "(a)", "(a) ", "§", "clause 1, "),
    *("Zm9v", "3f ", "¹", "[1]", "[", "*a", "`", "<", "<b>", "&", "|", "a   ", "www.", "a@", "\xad", "e\u0301", "A. "),
)


class Growth(NamedTuple):
    file_name: str
    piece: str
    seconds: float
    """For the longer text."""
    ratio: float
    """To the time for a tenth of it."""


def seconds_to_read(piece: str, characters: int, file_name: str) -> float:
    text = f"1. It starts.\n2. It goes on {piece * (characters // len(piece))} and ends."
    with Stopwatch(PROCESSOR_CLOCK) as watch, contextlib.suppress(InputError):
        split_both(read_document(Source.uploaded(file_name, text.encode())), "")
    return watch.seconds


def _print_worst(title: str, rows: list[Growth]) -> None:
    print(title)
    for row in rows[:6]:
        print(f"  {row.file_name:7} {row.piece[:12]!r:16} {row.seconds:6.2f} s, {row.ratio:5.1f} times that of a tenth")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--characters", type=int, default=10_000, help="of the shorter text")
    characters = parser.parse_args().characters
    rows = []
    for file_name in ("a.txt", "a.md", "a.html"):
        # Loads this format's reader and the word list for hyphens, which is not to be timed.
        seconds_to_read(REPEATED[0] + "Wrap-\nped.", 1_000, file_name)
        for piece in REPEATED:
            short = seconds_to_read(piece, characters, file_name)
            long = seconds_to_read(piece, 10 * characters, file_name)
            rows.append(Growth(file_name, piece, seconds=long, ratio=long / max(short, 1e-3)))
    _print_worst(f"The slowest, at {10 * characters:,} characters:", sorted(rows, key=lambda row: -row.seconds))
    _print_worst(f"The steepest, at {10 * characters:,} characters:", sorted(rows, key=lambda row: -row.ratio))


if __name__ == "__main__":
    main()
