"""The quality of the meaning check."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from scipy.special import logit
from sklearn.metrics import roc_auc_score

from benchmarks.quality import meaning_data as sets
from benchmarks.quality.meaning_cache import on_all_cores
from benchmarks.quality.meaning_data import Judged
from benchmarks.quality.similarity import percent
from synwmd_core.evaluation.quality_tables import Figure, QualityTable
from synwmd_core.explanation import Meaning
from synwmd_core.meaning.entailment import ENTAILMENT, load
from synwmd_core.scoring.scorer import Scorer
from synwmd_core.settings import Settings

CLAUSES = "80 clauses, in the fit (model-labelled)"
_BANDS = (0, 0.1, 0.4, 0.6, 0.8, 0.95, 1.01)


class Checked(NamedTuple):
    pair: Judged
    meaning: Meaning
    model_alone: float
    """The mean log odds of entailment, in both directions."""


def checked(pair: Judged) -> Checked:
    scorer = Scorer(Settings())
    a, b = scorer.analyse([pair.a, pair.b])
    texts = a.parse.cleaned, b.parse.cleaned
    alone = logit(load().probabilities([texts, texts[::-1]])[:, ENTAILMENT]).mean()
    return Checked(pair, scorer.check_meaning([(a, b)])[0], float(alone))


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


def meaning_tables(data: Path) -> dict[str, QualityTable]:
    public = {
        "DEMETR test, six critical kinds": sets.demetr_critical(data, "test"),
        "SummEdits test": sets.summedits(data, "test"),
        "PAWS test": sets.paws(data, "test"),
        "arXivEdits dev": sets.arxivedits(data, "dev"),
    }
    own = {
        CLAUSES: sets.clauses("clauses"),
        "40 clauses, not in the fit (model-labelled)": sets.clauses("unseen-clauses"),
    }
    results = {title: on_all_cores(checked, pairs) for title, pairs in (own | public).items()}
    planted = [x for x in results["DEMETR test, six critical kinds"] if not x.pair.kept]
    first = [bool(x.meaning.changes) and x.pair.is_planted(x.meaning.changes[0]) for x in planted]
    found: list[list[Figure]] = [["The heaviest change is the planted error", len(first), percent(fmean(first)), None]]
    for title, kinds, relation in (
        ("`…_removed` pairs called `a_says_more`", ("adj_adv_removed", "pp_removed"), "a_says_more"),
        ("`minor` pairs called `same`", ("minor",), "same"),
    ):
        groups = [
            on_all_cores(checked, sets.demetr(data, "test", kinds, against, 3))
            for against in ("reference", "translation")
        ]
        found.append([title, len(groups[0]), *(_share(group, relation) for group in groups)])
    return {
        "meaning": QualityTable(
            "The meaning check",
            (
                "× 100",
                "Pairs",
                "ROC AUC",
                "Inference model alone",
                "Unsure",
                "Changed, but called same",
                "Kept, and called same",
            ),
            [row_of(title, group) for title, group in results.items()],
            "The check's weights were fitted on 180 clauses and the dev files of DEMETR, SummEdits and PAWS; the "
            "model alone had no such data.",
        ),
        "changes": QualityTable(
            "The changes that it names",
            ("DEMETR test, %", "Pairs", "Against the human reference", "Against the unchanged translation"),
            found,
            "The last two rows take every third pair. A human reference often differs from the translation in other "
            "ways too.",
        ),
        "reliability": QualityTable(
            "The chance of the same meaning",
            ("`same` × 100", "Pairs", "Its mean", "Pairs that do keep their meaning, %"),
            _reliability([results[title] for title in public]),
            "The four public sets above, each counting alike, with as much weight on kept pairs as on changed ones.",
        ),
    }
