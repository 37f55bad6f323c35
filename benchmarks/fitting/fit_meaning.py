"""Fits each trained model's calibration and its threshold for "same", on pairs that it was not trained on."""

import argparse
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from benchmarks.fitting.shipping import ship_models
from benchmarks.quality import meaning_data as sets
from benchmarks.quality import rated_data
from benchmarks.quality.meaning_cache import on_all_cores, scorer_of
from benchmarks.quality.meaning_data import Judged
from synwmd_core.models.inference import registry as models
from synwmd_core.pairs.meaning.chances import UNTRAINED, Scale, log_odds, scale_for
from synwmd_core.pairs.meaning.reading import read
from synwmd_core.pairs.meaning.verdict import most_allowed

SOURCE = (
    "Model-labelled revisions and translations; arXivEdits train (Jiang, Xu and Stevens 2022); "
    "REFreSD dev (Briakou and Carpuat 2020)"
)
_MOST_PASSED = {"large": 0.03, "fast": 0.05, models.MULTILINGUAL: 0.03}
"""The share of a set's changed pairs that may reach the threshold."""
_LEAST_THRESHOLD = 0.8
"""The subtlest changes, such as a comma that opens a clause, leave a chance of about 0.7."""
_OF_AN_UNTRAINED_MODEL = Scale(slope=1.0, shift=0.0, same_from=0.95)
"""Its own chances. The threshold is high, since such a model is sure of many changes that they are none."""


def development_pairs(model: str, data: Path) -> list[Judged]:
    if model != models.MULTILINGUAL:
        return sets.revisions("dev")
    held_out = sets.refresd(data, "dev")[: sets.REFRESD_HELD_OUT]
    return (
        sorted([*sets.translated("train"), *sets.interface_strings()], key=lambda pair: str(pair.language)) + held_out
    )


class Judgement(NamedTuple):
    follows: list[float]
    """The model's own chance for each direction."""
    most_allowed: float
    """By the exact rules."""
    kept: bool


def _judgement(model: str, pair: Judged) -> Judgement:
    scorer = scorer_of(pair.language)
    wording = scorer.context.analysis(*scorer.analyse([pair.a, pair.b])).wording()
    return Judgement(read(wording, models.load(model)).follows, most_allowed(wording), pair.kept)


def fit_line(judgements: Sequence[Judgement]) -> Scale:
    """A pair's label is the answer for its lower direction. Kept and changed pairs weigh alike."""
    inputs = [[log_odds(min(own.follows))] for own in judgements]
    line = LogisticRegression(class_weight="balanced").fit(inputs, [own.kept for own in judgements])
    return Scale(round(float(line.coef_[0, 0]), 3), round(float(line.intercept_[0]), 3), _LEAST_THRESHOLD)


def least_threshold(scale: Scale, judgements: Sequence[Judgement], most_passed: float) -> float:
    changed = [min(scale.of_both(own.follows), own.most_allowed) for own in judgements if not own.kept]
    return max(_LEAST_THRESHOLD, float(np.ceil(100 * np.quantile(changed, 1 - most_passed)) / 100))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    rated_data.add_data_option(parser)
    parser.add_argument("--only", nargs="+", choices=list(models.MODELS), default=list(models.MODELS))
    arguments = parser.parse_args()
    data = arguments.data
    scales = {UNTRAINED: _OF_AN_UNTRAINED_MODEL} | {model: scale_for(model) for model in models.MODELS}
    for model in arguments.only:
        judged = partial(on_all_cores, partial(_judgement, model), model=model)
        groups = [judged(development_pairs(model, data))]
        scale = fit_line(groups[0])
        if model != models.MULTILINGUAL:
            # People's revisions hide other changes than ours do. Their labels are too lenient to fit the line on.
            groups.append(judged([pair for pair in sets.arxivedits(data, "train") if not pair.kept]))
        thresholds = [least_threshold(scale, group, _MOST_PASSED[model]) for group in groups]
        scales[model] = scale._replace(same_from=max(thresholds))
        roc_auc = roc_auc_score([own.kept for own in groups[0]], [scale.of_both(own.follows) for own in groups[0]])
        print(f"{model}: ROC AUC {roc_auc:.3f}, thresholds {thresholds}, {scales[model]}")
    ship_models("meaning", {model: {"scale": scale._asdict()} for model, scale in scales.items()}, SOURCE)


if __name__ == "__main__":
    main()
