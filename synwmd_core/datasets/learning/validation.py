"""Fits a team's head, measures it by cross-validation, and declines it unless it is clearly better."""

from collections.abc import MutableMapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy.stats import rankdata
from sklearn.model_selection import RepeatedStratifiedKFold

from synwmd_core.datasets.learning.examples import Example, Texts, signals_of
from synwmd_core.datasets.learning.fitting import Design
from synwmd_core.pairs.meaning.options import MeaningOptions
from synwmd_core.pairs.rating.team_head import SAME_FROM, FirstTeamHead, ModelIdentity, Signals, TeamHead
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.support.arrays import Floats, Ints

LEAST_OF_A_CLASS = 8
FOLDS, REPEATS = 5, 3
_SHARES = (0.25, 0.5, 0.75)
"""Of a fold's training pairs, for the learning curve."""
_ABOVE_CHANCE, _BEYOND_NOISE = 2.58, 1.64
"""In standard errors: one-sided 0.5% and 5%."""
_STILL_RISING = 0.005


class Measures(NamedTuple):
    roc_auc: float
    balanced_accuracy: float
    """Of "same" against every other answer."""
    changed_called_same: float
    """A count, averaged over the repeats."""
    error: float
    """The Brier score, with both classes weighing alike."""


@dataclass(frozen=True)
class Learned:
    same: int
    changed: int
    head: TeamHead | FirstTeamHead | None = None
    declined: str = ""
    """Why there is no head."""
    before: Measures | None = None
    after: Measures | None = None
    curve: tuple[tuple[int, float], ...] = ()
    """ROC AUC by the number of labels that were fitted on."""

    @property
    def more_would_help(self) -> bool:
        """Whether the second half of the labels still raised ROC AUC, to above the shipped check's."""
        if self.before is None:
            return True
        _, with_half = self.curve[len(self.curve) // 2 - 1]
        _, with_all = self.curve[-1]
        expected_with_double = 2 * with_all - with_half
        return with_all - with_half >= _STILL_RISING and expected_with_double > self.before.roc_auc

    def to_dict(self) -> dict[str, Any]:
        return {
            "same": self.same,
            "changed": self.changed,
            "declined": self.declined or None,
            "before": self.before and self.before._asdict(),
            "after": self.after and self.after._asdict(),
            "curve": [{"labels": count, "roc_auc": value} for count, value in self.curve],
            "more_would_help": self.more_would_help,
        }


def learn_from(
    examples: Sequence[Example], scorer: Scorer, options: MeaningOptions, known: MutableMapping[Texts, Signals]
) -> Learned:
    """``known`` keeps the signals of the pairs that were checked, so that a refit checks only new ones."""
    signals = signals_of([(example.a, example.b) for example in examples], scorer, options, known)
    return learn(signals, [example.is_same for example in examples], scorer.judge(options).model_identity())


def learn(signals: Sequence[Signals], are_same: Sequence[bool], model: ModelIdentity) -> Learned:
    labels = np.array(are_same, dtype=int)
    same = int(labels.sum())
    changed = len(labels) - same
    usable = [label for one, label in zip(signals, are_same, strict=True) if one.state is not None]
    for title, count in (("the same", sum(usable)), ("changed", len(usable) - sum(usable))):
        if count < LEAST_OF_A_CLASS:
            return Learned(
                same,
                changed,
                declined=f"There are too few examples: it needs {LEAST_OF_A_CLASS} pairs labelled {title} that the "
                f"model has to judge, and has {count}.",
            )
    design = Design(signals)
    curve = []
    for share in _SHARES:
        size, chances = _held_out(design, labels, share)
        curve.append((size, measures(chances, labels).roc_auc))
    size, chances = _held_out(design, labels, share=1.0)
    after = measures(chances, labels)
    curve.append((size, after.roc_auc))
    declined = _objection(design.shipped[np.newaxis], chances, labels, design.is_open)
    return Learned(
        same,
        changed,
        head=None if declined else design.head(labels, model),
        declined=declined,
        before=shipped_measures(signals, labels),
        after=after,
        curve=tuple(curve),
    )


def _held_out(design: Design, labels: Ints, share: float) -> tuple[int, Floats]:
    """How many pairs a fit had, and (repeats, pairs) each pair's chance from a fit that had not seen it."""
    chances = np.tile(design.shipped, (REPEATS, 1))
    sizes = []
    random = np.random.default_rng(0)
    rows = np.flatnonzero(design.is_open)
    folds = RepeatedStratifiedKFold(n_splits=FOLDS, n_repeats=REPEATS, random_state=0).split(rows, labels[rows])
    for turn, (train, test) in enumerate(folds):
        training = rows[train]
        classes = [random.permutation(training[labels[training] == label]) for label in (0, 1)]
        used = np.concatenate([members[: max(2, round(share * len(members)))] for members in classes])
        chances[turn // FOLDS, rows[test]] = design.chances(design.fit(used, labels), rows[test])
        sizes.append(len(used))
    return round(float(np.mean(sizes))), chances


def _by_class(values: Floats, labels: Ints) -> tuple[float, float]:
    """The mean of the two classes' means, and its standard error."""
    classes = [values[labels == label] for label in (0, 1)]
    variance = sum(own.var(ddof=1) / len(own) for own in classes)
    return float(np.mean([own.mean() for own in classes])), float(np.sqrt(variance)) / 2


def _placements(chances: Floats, labels: Ints) -> Floats:
    """For each pair, the share of the other class that it is ranked rightly against (DeLong et al. 1988)."""
    shares = np.empty(len(labels))
    ranks = rankdata(chances, axis=1)
    for label in (0, 1):
        own = labels == label
        below = (ranks[:, own] - rankdata(chances[:, own], axis=1)).mean(axis=0) / (~own).sum()
        shares[own] = below if label else 1 - below
    return shares


def _errors(chances: Floats, labels: Ints) -> Floats:
    errors: Floats = ((chances - labels) ** 2).mean(axis=0)
    return errors


def shipped_measures(signals: Sequence[Signals], labels: Ints) -> Measures:
    return measures(np.array([[one.same for one in signals]]), labels, [one.is_same for one in signals])


def measures(chances: Floats, labels: Ints, verdicts: Sequence[bool] | None = None) -> Measures:
    """``chances`` is (repeats, pairs). By default the verdicts follow from a head's bar."""
    is_called_same = chances >= SAME_FROM if verdicts is None else np.array([verdicts])
    roc_auc, _ = _by_class(_placements(chances, labels), labels)
    balanced_accuracy, _ = _by_class((is_called_same == labels).mean(axis=0), labels)
    changed_called_same = float(is_called_same[:, labels == 0].sum(axis=1).mean())
    error, _ = _by_class(_errors(chances, labels), labels)
    return Measures(roc_auc, balanced_accuracy, changed_called_same, error)


def _objection(before: Floats, after: Floats, labels: Ints, is_open: Ints) -> str:
    """A head must rank better than chance, no worse than the check, and beat the check beyond the noise."""
    own = labels[is_open]
    same = own.sum()
    changed = len(own) - same
    # The standard error of the ROC AUC of a random ranking.
    by_chance = np.sqrt((same + changed + 1) / (12 * same * changed))
    if measures(after[:, is_open], own).roc_auc < 0.5 + _ABOVE_CHANCE * by_chance:
        return "What it learned from these labels is not clearly better than chance."
    ranking, half_noise = _by_class(_placements(after, labels) - _placements(before, labels), labels)
    # Each class's placements average to the whole area, so its error is the sum of theirs, not their mean.
    ranking_noise = 2 * half_noise
    closeness, noise = _by_class(_errors(before, labels) - _errors(after, labels), labels)
    if ranking < -ranking_noise:
        return "It ranks these pairs worse than the default check does."
    if ranking <= _BEYOND_NOISE * ranking_noise and closeness <= _BEYOND_NOISE * noise:
        return "Its gain over the default check is within the noise."
    return ""
