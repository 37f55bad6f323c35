"""The sentences that the speed and scaling benchmarks run on."""

import random
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from synwmd_core.datasets.files.pairs import read_pairs
from synwmd_core.support.paths import asset

_STAND_IN_SENTENCES = 12_000
_STAND_IN_PAIRS = 1_400


@dataclass(frozen=True)
class Workload:
    name: str
    pairs: list[tuple[str, str]]
    sentences: list[str]
    """Distinct, and including those of the pairs."""

    def spread(self, count: int) -> list[tuple[str, str]]:
        """Pairs from all over the set, which is ordered by genre."""
        return random.Random(0).sample(self.pairs, count)


def spliced(sentences: list[str]) -> Iterator[str]:
    """An endless supply of distinct sentences: the start of one, and the end of another."""
    chance = random.Random(0)
    seen = set()
    while True:
        first = chance.choice(sentences).split()
        second = chance.choice(sentences).split()
        start = first[: chance.randint(1, len(first))]
        end = second[-chance.randint(1, len(second)) :]
        text = " ".join(start + end)
        if text not in seen:
            seen.add(text)
            yield text


def _pairs_in(path: Path) -> list[tuple[str, str]]:
    return [(pair.a, pair.b) for pair in read_pairs(path)]


def distinct_sentences(pairs: Iterable[tuple[str, str]]) -> list[str]:
    return list(dict.fromkeys(chain.from_iterable(pairs)))


def load_workload(data: Path) -> Workload:
    """STS-B if the folder of public data has it, and otherwise sentences that are spliced from our samples."""
    folder = data / "sts" / "stsb"
    if folder.is_dir():
        test, train = _pairs_in(folder / "sts-test.csv"), _pairs_in(folder / "sts-train.csv")
        return Workload("STS-B", test, distinct_sentences(test + train))
    print(f"There is no STS-B in {data}, so sentences are spliced from the bundled samples.", file=sys.stderr)
    samples: list[str] = []
    for path in sorted(asset("samples").glob("*.csv")):
        samples += chain.from_iterable(_pairs_in(path))
    texts = list(islice(spliced(samples), _STAND_IN_SENTENCES))
    pairs = list(zip(texts[:_STAND_IN_PAIRS], texts[_STAND_IN_PAIRS : 2 * _STAND_IN_PAIRS], strict=True))
    return Workload("spliced samples", pairs, texts)
