"""What a team's labels teach the meaning check: ten seeded draws from one file, measured on another.

python -m benchmarks.quality.learning DATA [--inference-model fast] [--pool 300 --test 300]
"""

import argparse
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean

import numpy as np

from benchmarks.quality.meaning_cache import keep_passes
from benchmarks.quality.meaning_data import Judged, arxivedits, sample
from synwmd_core.datasets.files.pairs import read_pairs
from synwmd_core.datasets.learning.examples import signals_of
from synwmd_core.datasets.learning.fitting import Design
from synwmd_core.datasets.learning.validation import Measures, learn, measures, shipped_measures
from synwmd_core.pairs.meaning.options import MeaningOptions
from synwmd_core.pairs.rating.team_head import Signals, TeamHead
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings
from synwmd_core.support.arrays import Ints

DRAWS, SIZES = 10, (50, 200)
_FIRST, _STEP = 20, 10
"""In order of usefulness, the first labels are random, and the head is refitted after every few more."""

Checked = tuple[Sequence[Signals], Ints]


def msrp(data: Path, split: str) -> list[Judged]:
    [file] = (data / "msrp").glob(f"*{split}*")
    return [Judged(pair.a, pair.b, pair.gold == 1) for pair in read_pairs(file) if not pair.error]


SETS: dict[str, tuple[Callable[[Path, str], list[Judged]], str]] = {
    "MSRP": (msrp, "test"),
    "arXivEdits": (arxivedits, "dev"),
}


def checked(pairs: Sequence[Judged], options: MeaningOptions) -> Checked:
    signals = signals_of([(pair.a, pair.b) for pair in pairs], Scorer(Settings()), options, {})
    return signals, np.array([pair.kept for pair in pairs], dtype=int)


def measured(head: TeamHead | None, test: Checked) -> Measures:
    if head is None:
        return shipped_measures(*test)
    return measures(np.array([[head.chance_of_same(one) for one in test[0]]]), test[1])


def learned(pool: Checked, rows: Sequence[int], labels: Ints | None = None) -> TeamHead | None:
    given = pool[1][list(rows)] if labels is None else labels
    return learn([pool[0][row] for row in rows], list(given == 1), "", "").head


def least_sure_first(pool: Checked, design: Design, order: Sequence[int], count: int) -> list[int]:
    rows = list(order[:_FIRST])
    while len(rows) < count:
        rest = np.array([row for row in order if row not in rows])
        rows += design.least_sure(np.array(rows), pool[1], rest)[:_STEP].tolist()
    return rows


def _line(title: str, heads: Sequence[TeamHead | None], test: Checked) -> str:
    results, shipped = [measured(head, test) for head in heads], measured(None, test)
    auc, accuracy, missed, _ = map(fmean, zip(*results, strict=True))
    gains = [100 * (result.roc_auc - shipped.roc_auc) for result in results]
    return (
        f"{title:<28} ROC AUC {100 * auc:.1f} ({fmean(gains):+.1f}, from {min(gains):+.1f} to {max(gains):+.1f}), "
        f"balanced accuracy {100 * accuracy:.1f}, changed called same {missed:.0f} of {(test[1] == 0).sum()}, "
        f"declined {heads.count(None)} of {len(heads)}"
    )


def report(pool: Checked, test: Checked) -> None:
    """A draw that is declined counts with the shipped check's figures."""
    print(_line("shipped", [None], test))
    design = Design(pool[0])
    orders = [np.random.default_rng(seed).permutation(len(pool[1])).tolist() for seed in range(DRAWS)]
    for size in SIZES:
        print(_line(f"{size} at random", [learned(pool, order[:size]) for order in orders], test))
        useful = [learned(pool, least_sure_first(pool, design, order, size)) for order in orders]
        print(_line(f"{size} least sure first", useful, test))
        shuffled = [
            learned(pool, order[:size], np.random.default_rng(DRAWS + seed).permutation(pool[1][order[:size]]))
            for seed, order in enumerate(orders)
        ]
        print(_line(f"{size} shuffled", shuffled, test), flush=True)


def time_refit(pairs: Sequence[Judged], options: MeaningOptions) -> None:
    """Without the cache of passes."""
    first = checked(pairs[:-10], options)
    start = time.perf_counter()
    checked(pairs[-10:], options)
    middle = time.perf_counter()
    learned(first, range(len(pairs) - 10))
    print(f"Ten pairs: {middle - start:.2f} s. A refit on {len(first[1])}: {time.perf_counter() - middle:.2f} s.")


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
        pool, test = (
            sample(read(arguments.data, "train"), arguments.pool),
            sample(read(arguments.data, other), arguments.test),
        )
        print(f"{name}: labels from {len(pool)} train pairs, measured on {len(test)} {other} pairs")
        report(checked(pool, options), checked(test, options))


if __name__ == "__main__":
    main()
