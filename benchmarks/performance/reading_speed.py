"""How the time to read and split a document grows with its length, on prose and on what is not.

    python -m benchmarks.performance.reading_speed [--characters 10000]

Ten times the characters should cost about ten times the processor's time. No model runs.
"""

import argparse
import contextlib
import time

from synwmd_core.documents.readers.any_file import read_document
from synwmd_core.documents.sentences.splitting import split_both
from synwmd_core.errors import InputError
from synwmd_core.tables.sources import Source

REPEATED = (
    "The Tenant shall pay the rent under clause 4.2(b). ",
    *(" ", "\t", "\n", ".", ". ", ": ", "。", "-", "- ", "a-", "a-\n", "1.", "1,", "(a)", "(a) ", "§", "clause 1, "),
    *("Zm9v", "3f ", "¹", "[1]", "[", "*a", "`", "<", "<b>", "&", "|", "a   ", "www.", "a@", "\xad", "e\u0301", "A. "),
)


def seconds(piece: str, characters: int, name: str) -> float:
    text = f"1. It starts.\n2. It goes on {piece * (characters // len(piece))} and ends."
    start = time.process_time()
    with contextlib.suppress(InputError):
        split_both(read_document(Source.uploaded(name, text.encode())), "")
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--characters", type=int, default=10_000, help="of the shorter text")
    characters = parser.parse_args().characters
    rows = []
    for name in ("a.txt", "a.md", "a.html"):
        seconds(REPEATED[0] + "Wrap-\nped.", 1_000, name)
        for piece in REPEATED:
            short, long = (seconds(piece, size, name) for size in (characters, 10 * characters))
            rows.append((long, long / max(short, 1e-3), name, piece[:12]))
    for title, key in (("The slowest", 0), ("The steepest", 1)):
        print(f"{title}, at {10 * characters:,} characters:")
        for long, ratio, name, piece in sorted(rows, key=lambda row: row[key], reverse=True)[:6]:
            print(f"  {name:7} {piece!r:16} {long:6.2f} s, {ratio:5.1f} times that of a tenth")


if __name__ == "__main__":
    main()
