"""Fits what tells a remark from a claim, and a claim's support, on development files."""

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
from synwmd_core.documents.answers.claims import remarks
from synwmd_core.documents.support.claim_support import BACKED_FROM, ClaimSupport
from synwmd_core.pairs.meaning.options import model_named
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings
from synwmd_core.support.paths import asset

SOURCE = "QAGS dev (Wang, Cho and Lewis 2020); SummEdits dev (Laban et al. 2023); model-labelled claims"

Examples = dict[str, list[tuple[list[ClaimSupport], bool]]]
"""For each set of answers: what was found of an answer's claims, and whether its label says that it is supported."""


def fit_remarks(data: Path) -> None:
    """The multilingual embedding carries what English examples teach over to other languages."""
    rows = [(row["text"], row["remark"]) for row in records(CASES / "remarks.jsonl")]
    # The first sentence of a summary is always a claim.
    rows += [(row["original"].partition(". ")[0], 0) for row in records(data / "summedits" / "dev.jsonl")[::12]]
    labels = np.array([label for _, label in rows])
    weights = {}
    for embedding in ("minilm", "multilingual"):
        sentences = Scorer(Settings(embedding=embedding)).analyse([text for text, _ in rows])
        vectors = np.array([remarks.vector_of(sentence) for sentence in sentences])
        model = LogisticRegression(C=50, max_iter=500)
        folds = StratifiedKFold(10, shuffle=True, random_state=0)
        chances = cross_val_predict(model, vectors, labels, cv=folds, method="predict_proba")[:, 1]
        passes = chances >= remarks.SURELY_A_REMARK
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


def _lack_of_support(claim: ClaimSupport) -> float:
    return claim.features["unsupported by the passage"] + claim.features["unsupported by the nearest"]


def fit_support(examples: Examples) -> dict[str, float]:
    """Each set counts alike, and in each so do both labels. An answer of several claims teaches by its weakest."""
    features, kinds = [], []
    for name, group in examples.items():
        for claims, label in group:
            if claims:
                features.append(max(claims, key=_lack_of_support).features)
                kinds.append((name, label))
    columns = DictVectorizer(sparse=False)
    inputs = columns.fit_transform(features)
    labels = np.array([label for _, label in kinds])
    weight_of_a_kind = len(kinds) / (2 * len(examples))
    weights = np.array([weight_of_a_kind / kinds.count(kind) for kind in kinds])
    model = LogisticRegression(max_iter=500).fit(inputs, labels, sample_weight=weights)
    chances = model.predict_proba(inputs)[:, 1]
    for name in examples:
        own = np.array([of_set == name for of_set, _ in kinds])
        roc_auc = roc_auc_score(labels[own], chances[own])
        accuracy = balanced_accuracy_score(labels[own], chances[own] >= BACKED_FROM)
        print(f"{name}, in the fit: ROC AUC {roc_auc:.3f}, balanced accuracy {accuracy:.3f}")
    values = np.append(model.coef_[0], model.intercept_).round(3).tolist()
    return dict(zip([*columns.feature_names_, "constant"], values, strict=True))


def main() -> None:
    data = rated_data.data_folder(__doc__)
    fit_remarks(data)
    ship_models("answers", {"any": {"backed": fit_support(development_examples(data))}}, SOURCE)


if __name__ == "__main__":
    main()
