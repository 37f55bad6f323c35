"""Fits the meaning check's probes, formulas and bars on development files, and prints cross-validated figures.

The formulas are fitted on what a probe says of pairs that it never saw, and the bar on what it says of a whole source
that it never saw. In each set, both labels count alike.
"""

import argparse
import json
import zlib
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from benchmarks.fitting.fit_itemised import PAWS_FITTED
from benchmarks.fitting.shipping import ship_models
from benchmarks.quality import meaning_data as sets
from benchmarks.quality import rated_data
from benchmarks.quality.meaning_cache import keep_passes, on_all_cores, scorer_of
from benchmarks.quality.meaning_data import Judged
from synwmd_core.models.inference.entailment import Question
from synwmd_core.models.inference.registry import MODELS, MULTILINGUAL, load
from synwmd_core.pairs.differences.findings import Finding
from synwmd_core.pairs.meaning import formulas
from synwmd_core.pairs.meaning.changes import Weighed, describe
from synwmd_core.pairs.meaning.evidence import InferenceOdds
from synwmd_core.pairs.meaning.features import Features, Measurements, measure
from synwmd_core.pairs.meaning.formulas import ANY_MODEL, PROBES, Formulas, probe_odds
from synwmd_core.pairs.meaning.options import MeaningOptions
from synwmd_core.pairs.meaning.verdict import bounded_by_rules, in_doubt, rivals
from synwmd_core.support.arrays import Floats
from synwmd_core.support.coefficients import Model, Weights, shipped_models
from synwmd_core.support.paths import asset

SOURCE = (
    "DEMETR dev (Karpinska et al. 2022); SummEdits dev (Laban et al. 2023); PAWS-Wiki dev (Zhang, Baldridge and He "
    "2019); REFreSD dev (Briakou and Carpuat 2020); model-labelled everyday pairs, clauses and translations"
)
MOST_PASSING = 0.05
"""The bar for ``same`` is the lowest at which no more of the changed pairs pass."""
_SET_WEIGHTS = {"everyday": 1.5, "everyday, clauses": 0.5, "demetr, small edits": 0.25, "summedits": 0.8}
_FOLDS = 4


class Example(NamedTuple):
    pair: Judged
    measurements: Measurements
    edits: list[Finding]
    is_planted: list[bool]
    alone: list[list[Question]]
    """The questions that would test each difference."""
    set_name: str = ""
    weight: float = 0.0

    @property
    def labels(self) -> dict[int, bool]:
        """Whether each difference is a change, as far as that is known."""
        if self.pair.kept or len(self.edits) == 1:
            return dict.fromkeys(range(len(self.edits)), not self.pair.kept)
        return dict(enumerate(self.is_planted)) if any(self.is_planted) else {}


States = Sequence[Sequence[float]]
"""For each example, what a probe says of each difference."""


def example_of(model: str, pair: Judged) -> Example:
    scorer = scorer_of(pair.language)
    evidence = scorer.judge(MeaningOptions(model)).evidence(*scorer.analyse([pair.a, pair.b]))
    edits = evidence.differences
    changes = describe(evidence, [Weighed(edit, weight=0, material=False) for edit in edits])
    planted = [pair.is_planted(change) for change in changes]
    alone = [[evidence.questions.alone(edit, side) for side in edit.sides if not edit.phrases] for edit in edits]
    return Example(pair, measure(evidence), edits=edits, is_planted=planted, alone=alone)


def development_sets(data: Path) -> dict[str, list[Judged]]:
    """What stands before a name's comma is its source."""
    small_edits = (("minor",), ("adj_adv_removed", "pp_removed"))
    return {
        "everyday": sets.everyday("train"),
        "everyday, clauses": sets.clauses("clauses") + sets.clauses("more-clauses"),
        "demetr": sets.by_label(sets.demetr_critical(data, "dev"), 220, 300),
        "demetr, small edits": [
            pair for kinds in small_edits for pair in sets.sample(sets.demetr(data, "dev", kinds, "translation"), 40)
        ],
        "summedits": sets.by_label(sets.summedits(data, "dev"), 100, 120),
        # Pairs that the itemised method was not fitted on, since its charges are among the evidence.
        "paws": sets.sample(sets.paws(data, "dev")[PAWS_FITTED:], 400),
    }


def multilingual_sets(data: Path) -> dict[str, list[Judged]]:
    groups = {
        "demetr": sets.by_label(sets.demetr_sources(data, "dev"), 200, 260),
        "refresd": sets.sample(sets.refresd(data, "dev"), 180),
        "translated": sets.translated("train"),
    }
    return {name: sorted(pairs, key=lambda pair: str(pair.language)) for name, pairs in groups.items()}


def examples_of(model: str, groups: dict[str, list[Judged]]) -> list[Example]:
    found = []
    for name, pairs in groups.items():
        counts = Counter(pair.kept for pair in pairs)
        for example in on_all_cores(partial(example_of, model), pairs, model):
            if example.edits:
                weight = 200 * _SET_WEIGHTS.get(name, 1) / counts[example.pair.kept]
                found.append(example._replace(set_name=name, weight=weight))
    return found


def fit_probe(examples: Sequence[Example]) -> Floats:
    """In a second round, a changed pair that names no place teaches through its likeliest difference."""
    first = _probe_from(examples, [example.labels for example in examples])
    guessed = [
        example.labels or {int(np.argmax(probe_odds(example.measurements, first))): True} for example in examples
    ]
    return _probe_from(examples, guessed)


def _probe_from(examples: Sequence[Example], labels: Sequence[dict[int, bool]]) -> Floats:
    states = []
    are_changes = []
    for example, own in zip(examples, labels, strict=True):
        for place, is_change in own.items():
            pieces = example.measurements.differences[place].pieces
            if len(pieces):
                states.append(pieces.mean(axis=0, dtype=np.float32))
                are_changes.append(is_change)
    fitted = LogisticRegression(C=0.003, tol=1e-3).fit(np.array(states), are_changes)
    return np.append(fitted.coef_[0], fitted.intercept_).astype(np.float32)


def held_out_states(examples: Sequence[Example], part_of: Callable[[Example], Hashable]) -> States:
    """What a probe says of each example that was fitted without that example's part."""
    probes = {
        part: fit_probe([example for example in examples if part_of(example) != part])
        for part in set(map(part_of, examples))
    }
    return [probe_odds(example.measurements, probes[part_of(example)]) for example in examples]


def _regression(rows: Sequence[tuple[Features, bool]]) -> Weights:
    columns = DictVectorizer(sparse=False)
    fitted = LogisticRegression(solver="newton-cholesky")
    fitted.fit(columns.fit_transform([features for features, _ in rows]), [label for _, label in rows])
    names, values = [*columns.feature_names_, "constant"], np.append(fitted.coef_[0], fitted.intercept_)
    return dict(zip(names, values.round(3).tolist(), strict=True))


def _product(examples: Sequence[Example], states: States) -> Model:
    """The likeliest weights of both factors of ``Formulas.same``."""
    constant = {"constant": 1.0}
    pair_rows = []
    overlooked_rows = []
    places = []
    for place, (example, probed) in enumerate(zip(examples, states, strict=True)):
        pair_rows.append(formulas.pair_features(example.measurements, probed) | constant)
        for difference in example.measurements.differences:
            if difference.overlooked:
                overlooked_rows.append(difference.overlooked | constant)
                places.append(place)
    pair_columns, overlooked_columns = DictVectorizer(sparse=False), DictVectorizer(sparse=False)
    pairs = pair_columns.fit_transform(pair_rows)
    overlooked = overlooked_columns.fit_transform(overlooked_rows)
    # For each row of ``overlooked``, the example that it belongs to.
    owners = np.array(places)
    kept = np.array([example.pair.kept for example in examples])
    weights = np.array([example.weight for example in examples])
    split = pairs.shape[1]
    ridge = np.repeat([0.5, 0.05], [split, overlooked.shape[1]])

    def loss(values: Floats) -> tuple[float, Floats]:
        seen = pairs @ values[:split]
        unseen = overlooked @ values[split:]
        log_nothing_overlooked = np.bincount(owners, weights=log_expit(-unseen), minlength=len(kept))
        log_same = np.clip(log_expit(seen) + log_nothing_overlooked, -50, -1e-9)
        log_changed = np.log(-np.expm1(log_same))
        total = -weights @ np.where(kept, log_same, log_changed)
        slopes = weights * np.where(kept, -1, 1 / np.expm1(-log_same))
        gradient = np.append((slopes * expit(-seen)) @ pairs, -(slopes[owners] * expit(unseen)) @ overlooked)
        return total + ridge @ values**2, gradient + 2 * ridge * values

    values = minimize(loss, np.zeros(len(ridge)), jac=True, method="L-BFGS-B").x.round(3).tolist()
    return {
        "same": dict(zip(pair_columns.feature_names_, values[:split], strict=True)),
        "overlooked": dict(zip(overlooked_columns.feature_names_, values[split:], strict=True)),
    }


def chances(examples: Sequence[Example], states: States, weights: Model) -> Floats:
    """For each example, the chance of the same meaning."""
    fitted = Formulas(weights, probe=None)
    return np.array(
        [
            bounded_by_rules(example.edits, fitted.same(example.measurements, probed))
            for example, probed in zip(examples, states, strict=True)
        ]
    )


def fit(examples: Sequence[Example], by_source: States, by_fold: States) -> Model:
    weights = _product(examples, by_fold)
    labelled = []
    for example, probed in zip(examples, by_fold, strict=True):
        features = formulas.change_features(example.measurements, probed)
        labelled += [(features[place], label) for place, label in example.labels.items()]
    weights["change"] = _regression(labelled)
    same = chances(examples, by_source, weights)
    of_changed = [0.0 if example.pair.kept else example.weight for example in examples]
    bars = np.arange(0.6, 1, 0.01).round(2).tolist()
    weights["bars"] = {"same": next(bar for bar in bars if np.average(same >= bar, weights=of_changed) <= MOST_PASSING)}
    return weights


def with_tests(model: str, examples: Sequence[Example], states: States, weights: Model) -> Model:
    """With the weights for the differences that are tested alone."""
    worth_testing = rivals if model == MULTILINGUAL else in_doubt
    tests = []
    for example, probed, same in zip(examples, states, chances(examples, states, weights), strict=True):
        if not example.labels or same >= weights["bars"]["same"]:
            continue
        odds = Formulas(weights, probe=None).change_odds(example.measurements, probed)
        for place in worth_testing(example.edits, odds):
            alone = InferenceOdds.worst(load(model).answers(example.alone[place]))
            tests.append((formulas.tested_features(odds[place], alone), example.labels[place]))
    return weights | {"tested": _regression(tests)}


def report(examples: Sequence[Example], states: States, weights: Model) -> dict[str, str]:
    """For each set: ROC AUC, and the changed and the kept pairs that are called the same, × 100."""
    same = chances(examples, states, weights)
    passes = same >= weights["bars"]["same"]
    kept = np.array([example.pair.kept for example in examples])
    found = {}
    for name in dict.fromkeys(example.set_name for example in examples):
        own = np.array([example.set_name == name for example in examples])
        figures = roc_auc_score(kept[own], same[own]), passes[own & ~kept].mean(), passes[own & kept].mean()
        found[name] = " ".join(f"{100 * figure:.1f}" for figure in figures)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    rated_data.add_data_option(parser)
    parser.add_argument("--only", nargs="+", choices=MODELS, default=list(MODELS))
    arguments = parser.parse_args()
    data = arguments.data
    models = dict(shipped_models("meaning"))
    with np.load(asset(PROBES)) as shipped:
        probes = dict(shipped)
    for name in arguments.only:
        keep_passes(name)
        examples = examples_of(name, multilingual_sets(data) if name == MULTILINGUAL else development_sets(data))
        by_source = held_out_states(examples, lambda example: example.set_name.partition(",")[0])
        # Pairs with one first text stay in one fold.
        by_fold = held_out_states(examples, lambda example: zlib.crc32(example.pair.a.encode()) % _FOLDS)
        models[name] = fit(examples, by_source, by_fold)
        probes[name] = fit_probe(examples)
        figures = {
            "probe without the source": report(examples, by_source, models[name]),
            "probe without the fold": report(examples, by_fold, models[name]),
        }
        if name == MULTILINGUAL:
            models[name] = with_tests(name, examples, by_fold, models[name])
        else:
            # arXivEdits has no licence that allows fitting, so it only helps to choose.
            papers = examples_of(name, {"arxivedits train": sets.sample(sets.arxivedits(data, "train"), 140)})
            figures["not in the fit"] = report(
                papers, [probe_odds(example.measurements, probes[name]) for example in papers], models[name]
            )
        if name == "large":
            no_states = [probe_odds(example.measurements, probe=None) for example in examples]
            models[ANY_MODEL] = with_tests(name, examples, no_states, fit(examples, no_states, no_states))
            figures["without a probe"] = report(examples, no_states, models[ANY_MODEL])
        print(name, json.dumps(figures | {"bar": models[name]["bars"]}))
    ship_models("meaning", models, SOURCE)
    np.savez(asset(PROBES), allow_pickle=False, **probes)


if __name__ == "__main__":
    main()
