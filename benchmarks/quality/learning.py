"""What a team's labels teach the meaning check: ten seeded draws from one file, measured on another.

python -m benchmarks.quality.learning DATA [--inference-model fast] [--pool 300 --test 300]
"""

import argparse
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np

from benchmarks.performance.timing import Stopwatch
from benchmarks.quality.meaning_cache import keep_passes
from benchmarks.quality.meaning_data import Judged, arxivedits, sample
from synwmd_core.datasets.files.pairs import read_pairs
from synwmd_core.datasets.learning.examples import signals_of
from synwmd_core.datasets.learning.fitting import Design
from synwmd_core.datasets.learning.validation import Measures, learn, measures, shipped_measures
from synwmd_core.pairs.meaning.options import MeaningOptions
from synwmd_core.pairs.rating.team_head import ModelIdentity, Signals, TeamHead
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings
from synwmd_core.support.arrays import Ints

DRAWS = 10
SIZES = (50, 200)
_FIRST_AT_RANDOM = 20
"""When the most useful pairs are labelled first, this many are still drawn at random to start from."""
_LABELS_A_REFIT = 10


class Labelled(NamedTuple):
    """What the check saw in each pair, and each pair's label: 1 if the meaning is kept."""

    signals: Sequence[Signals]
    labels: Ints


def msrp(data: Path, split: str) -> list[Judged]:
    [file] = (data / "msrp").glob(f"*{split}*")
    return [Judged(pair.a, pair.b, pair.gold == 1) for pair in read_pairs(file) if not pair.error]


SETS: dict[str, tuple[Callable[[Path, str], list[Judged]], str]] = {
    "MSRP": (msrp, "test"),
    "arXivEdits": (arxivedits, "dev"),
}


def checked(pairs: Sequence[Judged], options: MeaningOptions) -> Labelled:
    signals = signals_of([(pair.a, pair.b) for pair in pairs], Scorer(Settings()), options, {})
    return Labelled(signals, np.array([pair.kept for pair in pairs], dtype=int))


def measured(head: TeamHead | None, test: Labelled) -> Measures:
    """Without a head, the figures are those of the shipped check."""
    if head is None:
        return shipped_measures(test.signals, test.labels)
    return measures(np.array([[head.chance_of_same(signals) for signals in test.signals]]), test.labels)


def learned(pool: Labelled, rows: Sequence[int], labels: Ints | None = None) -> TeamHead | None:
    """The head fitted to these rows of the pool, or None if it is declined. ``labels`` replace the true ones."""
    given = pool.labels[list(rows)] if labels is None else labels
    head = learn([pool.signals[row] for row in rows], list(given == 1), ModelIdentity("", "", ())).head
    return head if isinstance(head, TeamHead) else None


def least_sure_first(pool: Labelled, design: Design, order: Sequence[int], count: int) -> list[int]:
    rows = list(order[:_FIRST_AT_RANDOM])
    while len(rows) < count:
        rest = np.array([row for row in order if row not in rows])
        rows += design.least_sure(np.array(rows), pool.labels, rest)[:_LABELS_A_REFIT].tolist()
    return rows


def _line(title: str, heads: Sequence[TeamHead | None], test: Labelled) -> str:
    results = [measured(head, test) for head in heads]
    shipped = measured(None, test)
    auc, accuracy, missed, _ = map(fmean, zip(*results, strict=True))
    gains = [100 * (result.roc_auc - shipped.roc_auc) for result in results]
    return (
        f"{title:<28} ROC AUC {100 * auc:.1f} ({fmean(gains):+.1f}, from {min(gains):+.1f} to {max(gains):+.1f}), "
        f"balanced accuracy {100 * accuracy:.1f}, changed called same {missed:.0f} of {(test.labels == 0).sum()}, "
        f"declined {heads.count(None)} of {len(heads)}"
    )


def report(pool: Labelled, test: Labelled) -> None:
    """A draw that is declined counts with the shipped check's figures."""
    print(_line("shipped", [None], test))
    design = Design(pool.signals)
    orders = [np.random.default_rng(seed).permutation(len(pool.labels)).tolist() for seed in range(DRAWS)]
    for size in SIZES:
        at_random, useful, shuffled = [], [], []
        for seed, order in enumerate(orders):
            rows = order[:size]
            wrong_labels = np.random.default_rng(DRAWS + seed).permutation(pool.labels[rows])
            at_random.append(learned(pool, rows))
            useful.append(learned(pool, least_sure_first(pool, design, order, size)))
            shuffled.append(learned(pool, rows, wrong_labels))
        print(_line(f"{size} at random", at_random, test))
        print(_line(f"{size} least sure first", useful, test))
        print(_line(f"{size} shuffled", shuffled, test), flush=True)


def time_refit(pairs: Sequence[Judged], options: MeaningOptions) -> None:
    """Times the check of the last ten pairs, and a refit on all the others. No pass is taken from the disk."""
    pool = checked(pairs[:-10], options)
    with Stopwatch() as checking:
        checked(pairs[-10:], options)
    with Stopwatch() as refitting:
        learned(pool, range(len(pool.labels)))
    print(f"Ten pairs: {checking.seconds:.2f} s. A refit on {len(pool.labels)}: {refitting.seconds:.2f} s.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--inference-model", default=MeaningOptions().model)
    parser.add_argument("--pool", type=int, default=300, help="pairs of the train file that labels are drawn from")
    parser.add_argument("--test", type=int, default=300, help="pairs of the other file")
    parser.add_argument("--time", type=int, metavar="LABELS", help="only time a refit, beside checking ten pairs")
    arguments = parser.parse_args()
    options = MeaningOptions(arguments.inference_model)
    if arguments.time:
        time_refit(sample(msrp(arguments.data, "train"), arguments.time + 10), options)
        return
    keep_passes(options.model)
    for name, (read, other) in SETS.items():
        pool = sample(read(arguments.data, "train"), arguments.pool)
        test = sample(read(arguments.data, other), arguments.test)
        print(f"{name}: labels from {len(pool)} train pairs, measured on {len(test)} {other} pairs")
        report(checked(pool, options), checked(test, options))


if __name__ == "__main__":
    main()
