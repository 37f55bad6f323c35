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
from benchmarks.quality.meaning_cache import keep_passes, on_all_cores, scorer_of
from benchmarks.quality.meaning_data import Judged
from benchmarks.quality.writing import percent, share_with_interval, with_bootstrap_interval
from synwmd_core.datasets.evaluation.quality_tables import Figure, Rows
from synwmd_core.models.inference import registry as models
from synwmd_core.pairs.meaning.options import MeaningOptions

SETS = ("revisions", "everyday", "demetr", "summedits", "paws", "arxivedits")
"""The keys of the table's rows. Only the first two need no public data."""
_BAND_EDGES = (0, 10, 50, 80, 95, 100)


class Checked(NamedTuple):
    """What the meaning check and the cosine said of one labelled pair."""

    kept: bool
    """The label: whether the meaning is the same."""
    relation: str
    same: float
    cosine: float
    planted_is_first: bool
    """Whether the heaviest change is the error that was planted in the pair."""
    differences: int


class Figures(NamedTuple):
    """The figures of one set. All but the first are × 100."""

    pairs: int
    roc_auc: float
    unsure: float
    changes_missed: float
    rewordings_recognised: float


def pairs_of(name: str, data: Path) -> list[Judged]:
    """The pairs behind one row of the table."""
    match name:
        case "revisions":
            return sets.revisions("test")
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
    a, b = scorer.analyse([pair.a, pair.b])
    scorer = scorer.for_pair(a, b)
    [meaning] = scorer.check_meaning([(a, b)], MeaningOptions(model))
    return Checked(
        kept=pair.kept,
        relation=meaning.relation,
        same=meaning.same,
        cosine=scorer.context.analysis(a, b).sentence_cosine,
        planted_is_first=bool(meaning.changes) and pair.is_planted(meaning.changes[0]),
        differences=len(meaning.changes),
    )


def check_all(model: str, pairs: Sequence[Judged]) -> list[Checked]:
    """On all cores, and with the model's passes kept on disk."""
    return on_all_cores(partial(checked, model), pairs, model)


def _untrained_chance(model: str, pair: Judged) -> float:
    keep_passes(model, is_trained=False)
    a, b = (sentence.parse.cleaned for sentence in scorer_of(pair.language).analyse([pair.a, pair.b]))
    return min(answer.follows for answer in models.load(model, is_trained=False).answers([(a, b), (b, a)]))


def untrained_chances(model: str, pairs: Sequence[Judged]) -> list[float]:
    """The chance of entailment that the model gives without its adapter, in the direction in which that is lower."""
    return on_all_cores(partial(_untrained_chance, model), pairs, model)


def _share_called(relation: str, results: Iterable[Checked]) -> float:
    return percent(fmean(result.relation == relation for result in results))


def figures_of(results: Sequence[Checked]) -> Figures:
    labels = [result.kept for result in results]
    return Figures(
        pairs=len(results),
        roc_auc=percent(roc_auc_score(labels, [result.same for result in results])),
        unsure=_share_called("unsure", results),
        changes_missed=_share_called("same", (result for result in results if not result.kept)),
        rewordings_recognised=_share_called("same", (result for result in results if result.kept)),
    )


def _row(results: Sequence[Checked], untrained: Sequence[float]) -> list[Figure]:
    labels = [result.kept for result in results]
    return [
        len(results),
        with_bootstrap_interval(roc_auc_score, labels, [result.same for result in results]),
        with_bootstrap_interval(roc_auc_score, labels, untrained),
        _share_called("unsure", results),
        share_with_interval([result.relation == "same" for result in results if not result.kept]),
        share_with_interval([result.relation == "same" for result in results if result.kept]),
    ]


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


def _changes_column(results: dict[str, list[Checked]], shortened: Sequence[Checked]) -> dict[str, Figure]:
    def named_first(name: str) -> str:
        return share_with_interval([result.planted_is_first for result in results[name] if not result.kept])

    return {
        "revised": named_first("revisions"),
        "planted": named_first("demetr"),
        "removed": share_with_interval([result.relation == "a_says_more" for result in shortened]),
        "differences": round(fmean(result.differences for result in results["revisions"]), 1),
    }


def meaning_tables(data: Path) -> dict[str, Rows]:
    pairs = {name: pairs_of(name, data) for name in SETS}
    shortened = sets.sample(sets.demetr(data, "test", ("adj_adv_removed", "pp_removed"), against="translation"), 100)
    tables: dict[str, Rows] = {}
    columns = []
    for model, key in (("large", "meaning"), ("fast", "meaning-fast")):
        results = {name: check_all(model, pairs[name]) for name in SETS}
        tables[key] = {name: _row(results[name], untrained_chances(model, pairs[name])) for name in SETS}
        columns.append(_changes_column(results, check_all(model, shortened)))
        if model == "large":
            tables["reliability"] = _reliability(results.values())
    counts = {
        "revised": sum(not pair.kept for pair in pairs["revisions"]),
        "planted": sum(not pair.kept for pair in pairs["demetr"]),
        "removed": len(shortened),
        "differences": len(pairs["revisions"]),
    }
    tables["changes"] = {key: [count, *(column[key] for column in columns)] for key, count in counts.items()}
    return tables
