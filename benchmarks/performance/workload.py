"""The sentences that the speed and scaling benchmarks run on."""

import argparse
import os
import random
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise
from pathlib import Path

from synwmd_core.datasets.files.pairs import read_pairs
from synwmd_core.support.paths import app_root, asset

_STAND_IN_SENTENCES = 12_000


@dataclass(frozen=True)
class Workload:
    name: str
    pairs: list[tuple[str, str]]
    sentences: list[str]
    """Distinct, and including those of the pairs."""
    further_pairs: list[tuple[str, str]]

    def spread(self, count: int) -> list[tuple[str, str]]:
        """Pairs from all over the set, which is ordered by genre."""
        return random.Random(0).sample(self.pairs, count)


def add_data_argument(options: argparse.ArgumentParser) -> None:
    default = os.environ.get("SYNWMD_BENCHMARK_DATA", app_root().parent / "shared" / "data")
    options.add_argument("--data", type=Path, default=default, help="the folder of public data, with sts/stsb")


def spliced(sentences: list[str]) -> Iterator[str]:
    """An endless supply of distinct sentences: the start of one, and the end of another."""
    chance, seen = random.Random(0), set()
    while True:
        first, second = (chance.choice(sentences).split() for _ in range(2))
        text = " ".join(first[: chance.randint(1, len(first))] + second[-chance.randint(1, len(second)) :])
        if text not in seen:
            seen.add(text)
            yield text


def load_workload(data: Path) -> Workload:
    folder = data / "sts" / "stsb"
    if folder.is_dir():
        test, train = ([(p.a, p.b) for p in read_pairs(folder / f"sts-{part}.csv")] for part in ("test", "train"))
        return Workload("STS-B", test, list(dict.fromkeys(text for pair in test + train for text in pair)), train)
    print(f"There is no STS-B in {data}, so sentences are spliced from the bundled samples.", file=sys.stderr)
    own = [text for path in sorted(asset("samples").glob("*.csv")) for p in read_pairs(path) for text in (p.a, p.b)]
    texts = list(islice(spliced(own), _STAND_IN_SENTENCES))
    return Workload(
        "spliced samples", list(zip(texts[:1400], texts[1400:2800], strict=True)), texts, list(pairwise(texts[2800:]))
    )
