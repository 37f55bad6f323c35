"""The quality of the meaning check, with each shipped model."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from sklearn.metrics import roc_auc_score

from benchmarks.quality import meaning_data as sets
from benchmarks.quality.meaning_cache import on_all_cores, scorer_of
from benchmarks.quality.meaning_data import Judged
from benchmarks.quality.similarity import percent
from synwmd_core.datasets.evaluation.quality_tables import Figure, QualityTable
from synwmd_core.pairs.explanation import Meaning
from synwmd_core.pairs.meaning.options import MeaningOptions

EVERYDAY = "Everyday pairs (model-labelled)"
_DEMETR = "DEMETR test, six critical kinds"
_BANDS = (0, 0.1, 0.5, 0.8, 0.95, 1.01)
_COLUMNS = (
    "× 100",
    "Pairs",
    "ROC AUC",
    "Inference model alone",
    "Unsure",
    "Changed, but called same",
    "Kept, and called same",
)


class Checked(NamedTuple):
    pair: Judged
    meaning: Meaning
    model_alone: float
    """The lesser chance of entailment, of the two directions."""
    cosine: float


def checked(model: str, pair: Judged) -> Checked:
    scorer, options = scorer_of(pair.language), MeaningOptions(model)
    a, b = scorer.analyse([pair.a, pair.b])
    texts = a.parse.cleaned, b.parse.cleaned
    alone = min(answer.follows for answer in scorer.judge(options).ask([texts, texts[::-1]]))
    sides = scorer.context.analysis(a, b)
    cosine = sides.a.sentence_vector.dot(sides.b.sentence_vector).item()
    return Checked(pair, scorer.check_meaning([(a, b)], options)[0], alone, cosine)


def _share(results: Sequence[Checked], relation: str) -> float:
    return percent(fmean(result.meaning.relation == relation for result in results))


def row_of(title: str, results: Sequence[Checked]) -> list[Figure]:
    labels = [result.pair.kept for result in results]
    kept, changed = ([result for result in results if result.pair.kept == label] for label in (True, False))
    aucs = (
        percent(roc_auc_score(labels, values))
        for values in zip(*((x.meaning.same, x.model_alone) for x in results), strict=True)
    )
    return [title, len(results), *aucs, _share(results, "unsure"), _share(changed, "same"), _share(kept, "same")]


def _reliability(groups: Sequence[Sequence[Checked]]) -> list[list[Figure]]:
    """Each set counts alike, and in each so do the kept and the changed pairs."""
    weighted = []
    for group in groups:
        counts = Counter(result.pair.kept for result in group)
        weighted += [(result.meaning.same, result.pair.kept, 1 / counts[result.pair.kept]) for result in group]
    rows: list[list[Figure]] = []
    for low, high in pairwise(_BANDS):
        chances, kept, weights = zip(*(entry for entry in weighted if low <= entry[0] < high), strict=True)
        band = f"{100 * low:.0f} to {min(100, 100 * high):.0f}"
        rows.append([band, len(kept), percent(fmean(chances, weights)), percent(fmean(kept, weights))])
    return rows


def planted_first(results: Sequence[Checked]) -> float:
    changed = [x for x in results if not x.pair.kept]
    return percent(fmean(bool(x.meaning.changes) and x.pair.is_planted(x.meaning.changes[0]) for x in changed))


def meaning_tables(data: Path) -> dict[str, QualityTable]:
    public = {
        _DEMETR: sets.by_label(sets.demetr_critical(data, "test"), 200, 300),
        "SummEdits test": sets.sample(sets.summedits(data, "test"), 250),
        "PAWS test": sets.sample(sets.paws(data, "test"), 400),
        "arXivEdits dev": sets.arxivedits(data, "dev"),
    }
    removed = sets.sample(sets.demetr(data, "test", ("adj_adv_removed", "pp_removed"), "translation"), 100)
    results, says_more = {}, []
    for model, step in (("large", 1), ("fast", 2)):
        groups = {EVERYDAY: sets.everyday("test")} | {title: pairs[::step] for title, pairs in public.items()}
        results[model] = {title: on_all_cores(partial(checked, model), x, model) for title, x in groups.items()}
        says_more.append(_share(on_all_cores(partial(checked, model), removed[::step], model), "a_says_more"))
    large, fast = ([row_of(*item) for item in own.items()] for own in results.values())
    return {
        "meaning": QualityTable(
            "The meaning check",
            _COLUMNS,
            large,
            "No pair here is in the fit, but the dev files of DEMETR, SummEdits and PAWS and other everyday pairs are; "
            "the model alone had no such data. Those three are seeded samples, so a ROC AUC is good to about ±2.",
        ),
        "meaning-fast": QualityTable(
            "The meaning check with the fast model",
            _COLUMNS,
            fast,
            "The same everyday pairs, and every second one of the others.",
        ),
        "changes": QualityTable(
            "The changes that it names",
            ("DEMETR test, %", "Pairs", "Default model", "Fast model"),
            [
                [
                    "The heaviest change is the planted error",
                    300,
                    *(planted_first(x[_DEMETR]) for x in results.values()),
                ],
                ["A removed word or phrase is called `a_says_more`", len(removed), *says_more],
            ],
            "The first row is against the human reference, and the second against the unchanged translation. The fast "
            "model had every second pair.",
        ),
        "reliability": QualityTable(
            "The chance of the same meaning",
            ("`same` × 100", "Pairs", "Its mean", "Pairs that do keep their meaning, %"),
            _reliability(list(results["large"].values())),
            "The five sets above, each counting alike, with as much weight on kept pairs as on changed ones.",
        ),
    }
