"""The quality of the meaning check in English, with each shipped model."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from sklearn.metrics import roc_auc_score

from benchmarks.quality import meaning_data as sets
from benchmarks.quality.meaning_cache import on_all_cores, scorer_of
from benchmarks.quality.meaning_data import Judged
from benchmarks.quality.writing import percent
from synwmd_core.datasets.evaluation.quality_tables import Rows
from synwmd_core.pairs.meaning.options import MeaningOptions

SETS = ("everyday", "demetr", "summedits", "paws", "arxivedits")
"""The keys of the table's rows. Only the first needs no public data."""
_BAND_EDGES = (0, 10, 50, 80, 95, 100)


class Checked(NamedTuple):
    """What the meaning check and its two baselines said of one labelled pair."""

    kept: bool
    """The label: whether the meaning is the same."""
    relation: str
    same: float
    model_alone: float
    """The inference model's chance of entailment, in the direction in which that is lower."""
    cosine: float
    planted_is_first: bool
    """Whether the heaviest change is the error that was planted in the pair."""


class Figures(NamedTuple):
    """One row of the table. All but the first are × 100."""

    pairs: int
    roc_auc: float
    roc_auc_of_model: float
    unsure: float
    changes_missed: float
    rewordings_recognised: float


def pairs_of(name: str, data: Path) -> list[Judged]:
    """The pairs behind one row of the table."""
    match name:
        case "everyday":
            return sets.everyday("test")
        case "demetr":
            return sets.by_label(sets.demetr_critical(data, "test"), kept=200, changed=300)
        case "summedits":
            return sets.sample(sets.summedits(data, "test"), 250)
        case "paws":
            return sets.sample(sets.paws(data, "test"), 400)
        case "arxivedits":
            return sets.arxivedits(data, "dev")
    raise KeyError(name)


def checked(model: str, pair: Judged) -> Checked:
    scorer = scorer_of(pair.language)
    options = MeaningOptions(model)
    a, b = scorer.analyse([pair.a, pair.b])
    directions = [(a.parse.cleaned, b.parse.cleaned), (b.parse.cleaned, a.parse.cleaned)]
    model_alone = min(answer.follows for answer in scorer.judge(options).ask(directions))
    analysis = scorer.context.analysis(a, b)
    [meaning] = scorer.check_meaning([(a, b)], options)
    return Checked(
        kept=pair.kept,
        relation=meaning.relation,
        same=meaning.same,
        model_alone=model_alone,
        cosine=analysis.a.sentence_vector.dot(analysis.b.sentence_vector).item(),
        planted_is_first=bool(meaning.changes) and pair.is_planted(meaning.changes[0]),
    )


def check_all(model: str, pairs: Sequence[Judged]) -> list[Checked]:
    """On all cores, and with the model's passes kept on disk."""
    return on_all_cores(partial(checked, model), pairs, model)


def _share_called(relation: str, results: Iterable[Checked]) -> float:
    return percent(fmean(result.relation == relation for result in results))


def figures_of(results: Sequence[Checked]) -> Figures:
    labels = [result.kept for result in results]
    return Figures(
        pairs=len(results),
        roc_auc=percent(roc_auc_score(labels, [result.same for result in results])),
        roc_auc_of_model=percent(roc_auc_score(labels, [result.model_alone for result in results])),
        unsure=_share_called("unsure", results),
        changes_missed=_share_called("same", (result for result in results if not result.kept)),
        rewordings_recognised=_share_called("same", (result for result in results if result.kept)),
    )


def planted_first(results: Sequence[Checked]) -> tuple[int, float]:
    """The number of changed pairs, and the percentage of them whose heaviest change is the planted error."""
    found = [result.planted_is_first for result in results if not result.kept]
    return len(found), percent(fmean(found))


def _reliability(groups: Iterable[Sequence[Checked]]) -> Rows:
    """Each set has the same weight, and within it so have the kept and the changed pairs."""
    weighted = []
    for group in groups:
        counts = Counter(result.kept for result in group)
        weighted += [(result, 1 / counts[result.kept]) for result in group]
    rows: Rows = {}
    for low, high in pairwise(_BAND_EDGES):
        is_last = high == _BAND_EDGES[-1]
        chances, labels, weights = [], [], []
        for result, weight in weighted:
            if result.same >= low / 100 and (is_last or result.same < high / 100):
                chances.append(result.same)
                labels.append(result.kept)
                weights.append(weight)
        rows[f"{low}-{high}"] = [len(chances), percent(fmean(chances, weights)), percent(fmean(labels, weights))]
    return rows


def meaning_tables(data: Path) -> dict[str, Rows]:
    """The fast model gets every second pair of the public sets."""
    pairs = {name: pairs_of(name, data) for name in SETS}
    shortened = sets.sample(sets.demetr(data, "test", ("adj_adv_removed", "pp_removed"), against="translation"), 100)

    large = {name: check_all("large", pairs[name]) for name in SETS}
    large_says_more = _share_called("a_says_more", check_all("large", shortened))
    fast = {name: check_all("fast", pairs[name] if name == "everyday" else pairs[name][::2]) for name in SETS}
    fast_says_more = _share_called("a_says_more", check_all("fast", shortened[::2]))

    planted, large_finds = planted_first(large["demetr"])
    _, fast_finds = planted_first(fast["demetr"])
    return {
        "meaning": {name: list(figures_of(results)) for name, results in large.items()},
        "meaning-fast": {name: list(figures_of(results)) for name, results in fast.items()},
        "changes": {
            "planted": [planted, large_finds, fast_finds],
            "removed": [len(shortened), large_says_more, fast_says_more],
        },
        "reliability": _reliability(large.values()),
    }
