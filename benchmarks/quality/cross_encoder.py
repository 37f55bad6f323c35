"""A cross-encoder on our runner: its quality, and whether its largest share points at the difference that matters."""

import random
from pathlib import Path
from statistics import fmean

from scipy.stats import spearmanr
from sklearn.metrics import roc_auc_score

from benchmarks.quality.writing import percent
from synwmd_core import compare
from synwmd_core.datasets.evaluation.quality_tables import Rows
from synwmd_core.datasets.files.pairs import Pair, read_pairs
from synwmd_core.models import cross_encoders

_EXPLAINED = 200


def _pairs(path: Path) -> list[Pair]:
    return [pair for pair in read_pairs(path) if not pair.error]


def _scores(pairs: list[Pair]) -> list[float]:
    return cross_encoders.load(cross_encoders.EXAMPLE).scores([(pair.a, pair.b) for pair in pairs])


def stsb_spearman(data: Path) -> float:
    pairs = _pairs(data / "sts" / "stsb" / "sts-test.csv")
    return percent(spearmanr(_scores(pairs), [pair.gold for pair in pairs]).statistic)


def paws_roc_auc(data: Path) -> float:
    pairs = _pairs(data / "paws" / "test-first-4000.tsv")
    return percent(roc_auc_score([pair.gold for pair in pairs], _scores(pairs)))


def undoing_table(data: Path) -> dict[str, Rows]:
    """A pair with one difference offers no choice, and is passed over. A random choice counts as the mean of all."""
    pairs = _pairs(data / "sts" / "stsb" / "sts-test.csv")
    random.Random(0).shuffle(pairs)
    gains: list[list[float]] = []
    for pair in pairs:
        result = compare(pair.a, pair.b, "cross-encoder", cross_encoders.EXAMPLE)
        assert result.match.gap is not None
        if len(result.match.gap.shares) > 1:
            gains.append([share.score_undone - result.similarity for share in result.match.gap.shares])
        if len(gains) == _EXPLAINED:
            break
    largest = fmean(own[0] for own in gains)
    rivals = {"any": fmean(map(fmean, gains)), "other": fmean(fmean(own[1:]) for own in gains)}
    return {
        "undoing": {key: [round(largest, 3), round(gain, 3), round(largest / gain, 2)] for key, gain in rivals.items()}
    }
