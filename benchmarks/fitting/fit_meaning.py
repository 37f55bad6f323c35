"""Fits the meaning check's two formulas on development files, and prints cross-validated figures.

The first gives each difference its weight, from DEMETR's planted errors and from pairs that keep their meaning or have
only one difference. The second gives the chance of the same meaning. In each set, both labels count alike.
"""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from benchmarks.fitting.fit_itemised import PAWS_FITTED
from benchmarks.fitting.shipping import ship_models
from benchmarks.quality import meaning_data as sets
from benchmarks.quality import rated_data
from benchmarks.quality.meaning_cache import evidence_of, on_all_cores
from benchmarks.quality.meaning_data import Judged
from synwmd_core.meaning.changes import describe
from synwmd_core.meaning.features import Features, Measured, measured
from synwmd_core.meaning.judge import chance_of_same, change_odds
from synwmd_core.support.coefficients import Model, Weights

SOURCE = (
    "DEMETR dev (Karpinska et al. 2022); SummEdits dev (Laban et al. 2023); PAWS-Wiki dev (Zhang, Baldridge and He "
    "2019); model-labelled clauses"
)
_FOLDS = 4
_SET_WEIGHTS = {"clauses": 0.5, "demetr, small edits": 0.4, "paws": 1.5}


class MeasuredPair(NamedTuple):
    pair: Judged
    numbers: Measured
    is_planted: list[bool]
    """For each of ``numbers.changes``."""


def example_of(pair: Judged) -> MeasuredPair:
    evidence = evidence_of(pair)
    planted = [pair.is_planted(describe(evidence, item, 0, False)) for item in evidence.open_differences]
    return MeasuredPair(pair, measured(evidence), planted)


def development_sets(data: Path) -> dict[str, list[Judged]]:
    return {
        "clauses": sets.clauses("clauses") + sets.clauses("more-clauses"),
        "demetr": sets.demetr_critical(data, "dev"),
        "demetr, small edits": sets.demetr(data, "dev", ("minor", "adj_adv_removed", "pp_removed"), "translation", 3),
        "summedits": sets.summedits(data, "dev"),
        # Pairs that the itemised method was not fitted on, since its charges are among the evidence.
        "paws": sets.paws(data, "dev")[PAWS_FITTED : PAWS_FITTED + 1000],
    }


def _regression(rows: Sequence[Features], labels: Sequence[bool], weights: Sequence[float], c: float) -> Weights:
    columns = DictVectorizer(sparse=False)
    table = columns.fit_transform(rows)
    fitted = LogisticRegression(C=c, fit_intercept=False, solver="newton-cholesky")
    fitted.fit(table, labels, np.array(weights) / np.mean(weights))
    return dict(zip(columns.feature_names_, fitted.coef_[0].round(3).tolist(), strict=True))


def _labelled_changes(example: MeasuredPair) -> list[tuple[Features, bool]]:
    changes = example.numbers.changes
    if example.pair.kept or len(changes) == 1:
        return [(features, not example.pair.kept) for features in changes]
    return list(zip(changes, example.is_planted, strict=True)) if any(example.is_planted) else []


def fit(examples: dict[str, list[MeasuredPair]]) -> Model:
    changes = [row for group in examples.values() for example in group for row in _labelled_changes(example)]
    model = {"change": _regression([x for x, _ in changes], [y for _, y in changes], [1.0] * len(changes), 0.3)}
    rows, labels, weights = [], [], []
    for name, group in examples.items():
        kept = sum(example.pair.kept for example in group)
        for example in group:
            rows.append(example.numbers.with_changes(change_odds(example.numbers, model)))
            labels.append(example.pair.kept)
            weights.append(_SET_WEIGHTS.get(name, 1) / (kept if example.pair.kept else len(group) - kept))
    return model | {"same": _regression(rows, labels, weights, 0.3)}


def cross_validated(examples: dict[str, list[MeasuredPair]]) -> dict[str, float]:
    """ROC AUC × 100. Pairs with one first text stay in one fold."""
    texts = sorted({example.pair.a for group in examples.values() for example in group})
    fold_of = {text: place % _FOLDS for place, text in enumerate(texts)}
    models = [
        fit({name: [x for x in group if fold_of[x.pair.a] != fold] for name, group in examples.items()})
        for fold in range(_FOLDS)
    ]
    return {
        name: round(
            100
            * roc_auc_score(
                [x.pair.kept for x in group], [chance_of_same(x.numbers, models[fold_of[x.pair.a]]) for x in group]
            ),
            1,
        )
        for name, group in examples.items()
    }


def main() -> None:
    data = rated_data.data_folder(__doc__)
    examples = {name: on_all_cores(example_of, pairs) for name, pairs in development_sets(data).items()}
    model = fit(examples)
    ship_models("meaning", {"default": model}, SOURCE)
    # arXivEdits has no licence that allows fitting, so it only helps to choose.
    chosen_on = on_all_cores(example_of, sets.arxivedits(data, "train"))
    auc = roc_auc_score([x.pair.kept for x in chosen_on], [chance_of_same(x.numbers, model) for x in chosen_on])
    print(json.dumps(cross_validated(examples) | {"arxivedits train": round(100 * auc, 1)}))


if __name__ == "__main__":
    main()
