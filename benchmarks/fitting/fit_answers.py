"""Fits what tells a remark from a claim, and the chance that a claim is backed, on development files."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import balanced_accuracy_score, roc_auc_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict

from benchmarks.fitting.shipping import ship_models
from benchmarks.quality import answers, rated_data
from benchmarks.quality.meaning_cache import on_all_cores
from benchmarks.quality.meaning_data import CASES, records
from synwmd_core.documents.answers import remarks
from synwmd_core.documents.support.claim_support import BACKED_FROM, ClaimSupport
from synwmd_core.pairs.meaning.options import model_named
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings
from synwmd_core.support.paths import asset

SOURCE = "QAGS dev (Wang, Cho and Lewis 2020); SummEdits dev (Laban et al. 2023); model-labelled claims"

Examples = dict[str, list[tuple[list[ClaimSupport], bool]]]


def fit_remarks(data: Path) -> None:
    """The multilingual embedding carries what English examples teach over to other languages."""
    rows = [(row["text"], row["remark"]) for row in records(CASES / "remarks.jsonl")]
    rows += [(row["original"].partition(". ")[0], 0) for row in records(data / "summedits" / "dev.jsonl")[::12]]
    labels, weights = np.array([label for _, label in rows]), {}
    for embedding in ("minilm", "multilingual"):
        sentences = Scorer(Settings(embedding=embedding)).analyse([text for text, _ in rows])
        vectors, model = np.array(list(map(remarks.vector_of, sentences))), LogisticRegression(C=50, max_iter=500)
        folds = StratifiedKFold(10, shuffle=True, random_state=0)
        passes = (
            cross_val_predict(model, vectors, labels, cv=folds, method="predict_proba")[:, 1] >= remarks.SURELY_A_REMARK
        )
        print(embedding, f"remarks {passes[labels == 1].mean():.1%}, claims {passes[labels == 0].mean():.1%} pass")
        model.fit(vectors, labels)
        weights[embedding] = np.append(model.coef_[0], model.intercept_).astype(np.float32)
    np.savez(asset(remarks.WEIGHTS), allow_pickle=False, **weights)


def development_examples(data: Path) -> Examples:
    groups = {
        "cnndm": answers.qags(data, "cnndm-dev")[:120],
        "xsum": answers.qags(data, "xsum-dev"),
        "summedits": answers.summedits(data, "dev", 7),
        "everyday": answers.everyday_claims(),
    }
    work = partial(answers.readings_of, model_named())
    return {
        name: list(zip(on_all_cores(work, items), (item.is_backed for item in items), strict=True))
        for name, items in groups.items()
    }


def _weakest(readings: Sequence[ClaimSupport]) -> ClaimSupport:
    return max(
        readings, key=lambda x: x.features["unsupported by the passage"] + x.features["unsupported by the nearest"]
    )


def fit_backing(examples: Examples) -> dict[str, float]:
    """Each set counts alike, and in each so do both labels. An answer of several claims teaches by its weakest."""
    rows = [(name, _weakest(own), label) for name, group in examples.items() for own, label in group if own]
    columns, kinds = DictVectorizer(sparse=False), [(name, label) for name, _, label in rows]
    inputs, labels = columns.fit_transform([x.features for _, x, _ in rows]), np.array([label for _, label in kinds])
    weights = np.array([len(rows) / 8 / kinds.count(kind) for kind in kinds])
    model = LogisticRegression(max_iter=500).fit(inputs, labels, weights)
    chances = model.predict_proba(inputs)[:, 1]
    for name in examples:
        own = np.array([kind[0] == name for kind in kinds])
        figures = (
            roc_auc_score(labels[own], chances[own]),
            balanced_accuracy_score(labels[own], chances[own] >= BACKED_FROM),
        )
        print(f"{name}, in the fit: ROC AUC {figures[0]:.3f}, balanced accuracy {figures[1]:.3f}")
    values = np.append(model.coef_[0], model.intercept_).round(3).tolist()
    return dict(zip([*columns.feature_names_, "constant"], values, strict=True))


def main() -> None:
    data = rated_data.data_folder(__doc__)
    fit_remarks(data)
    ship_models("answers", {"any": {"backed": fit_backing(development_examples(data))}}, SOURCE)


if __name__ == "__main__":
    main()
