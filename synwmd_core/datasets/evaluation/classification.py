"""k-nearest-neighbour classification on the pruned search."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from synwmd_core.datasets.search.index import SearchIndex
from synwmd_core.errors import InputError
from synwmd_core.support import progress
from synwmd_core.support.arrays import Ints

MAX_K = 30


@dataclass(frozen=True)
class CrossValidation:
    count: int
    folds: int
    accuracies: tuple[float, ...]
    """For k = 1, 2, …"""
    majority: float
    """The accuracy of always naming the commonest class."""

    @property
    def best_k(self) -> int:
        """Picked on the very folds that it is judged on, as in the SynWMD paper, which flatters a little."""
        return 1 + int(np.argmax(self.accuracies))

    @property
    def accuracy(self) -> float:
        return max(self.accuracies)


def votes(labels: Sequence[str]) -> list[str]:
    """The winner among the first 1, 2, … neighbours' labels. Of tied classes, that of the nearest neighbour wins."""
    counts: Counter[str] = Counter()
    winners = []
    for label in labels:
        counts[label] += 1
        winners.append(max(counts, key=counts.__getitem__))
    return winners


def stratified_folds(labels: Sequence[str], folds: int, seed: int = 0) -> Ints:
    """Each example's fold. Every class is dealt evenly over the folds, in a seeded random order."""
    shuffled = np.random.default_rng(seed).permutation(len(labels))
    dealt = shuffled[np.argsort(np.array(labels)[shuffled], kind="stable")]
    fold_of = np.empty(len(labels), np.int64)
    fold_of[dealt] = np.arange(len(labels)) % folds
    return fold_of


def check_classes(labels: Sequence[str], folds: int) -> None:
    classes = len(set(labels))
    if classes < 2:
        raise InputError("Every sentence has the same label. Classification needs at least two classes.")
    if classes == len(labels):
        raise InputError(
            "No two sentences share a label. Check the label column, or name it with --columns TEXT LABEL."
        )
    if not 2 <= folds <= len(labels):
        raise InputError(f"{len(labels)} sentences cannot be split into {folds} folds. Use --folds 2 to {len(labels)}.")


def cross_validate(index: SearchIndex, labels: Sequence[str], folds: int = 10, max_k: int = MAX_K) -> CrossValidation:
    """Label each indexed sentence by its neighbours in the other folds. One search serves every k."""
    check_classes(labels, folds)
    fold_of = stratified_folds(labels, folds)
    max_k = min(max_k, len(labels) - int(np.bincount(fold_of).max()))
    right = np.zeros(max_k)
    with progress.task("Finding neighbours", len(labels), unit=" sentences") as advance:
        for sentence, label, fold in zip(index.sentences, labels, fold_of, strict=True):
            hits = index.nearest(sentence, max_k, allowed=fold_of != fold)
            right += [winner == label for winner in votes([labels[hit.place] for hit in hits])]
            advance(1)
    majority = max(Counter(labels).values()) / len(labels)
    accuracies = tuple((right / len(labels)).tolist())
    return CrossValidation(len(labels), folds, accuracies, majority)
