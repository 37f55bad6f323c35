"""From evidence to one relation, its probability and the changes that decide it."""

from collections.abc import Sequence

from scipy.special import expit

from synwmd_core.differences.exact.sides import SAYS_MORE
from synwmd_core.explanation import Meaning
from synwmd_core.meaning.changes import describe, effect_of
from synwmd_core.meaning.evidence import MOST_TESTED, Evidence, Tested
from synwmd_core.meaning.features import CERTAIN, Measured, log_odds, measured
from synwmd_core.support.coefficients import Model

SAME_FROM = 0.6
CHANGED_BELOW = 0.4
"""Between the two, the check is unsure."""
_MATERIAL = 0.5
_CERTAIN_WEIGHT = 0.9
_MOST_DESPITE_A_RULE = 0.35


def change_odds(numbers: Measured, model: Model) -> list[float]:
    return [log_odds(features, model["change"]) for features in numbers.changes]


def chance_of_same(numbers: Measured, model: Model) -> float:
    """Where a rule is certain of a change, no other evidence can outweigh it."""
    chance = float(expit(log_odds(numbers.with_changes(change_odds(numbers, model)), model["same"])))
    return chance * _MOST_DESPITE_A_RULE if CERTAIN in numbers.pair else chance


def _relation(evidence: Evidence, material: Sequence[Tested]) -> str:
    effects = {effect_of(evidence, item) for item in material} - {"ambiguous"}
    if not effects:
        return "unsure"
    if "conflict" in effects:
        return "conflict"
    if len(effects) > 1:
        return "different"
    effect = effects.pop()
    return SAYS_MORE[1 - SAYS_MORE.index(effect)] if effect in SAYS_MORE and evidence.pairing.swapped else effect


def judge(evidence: Evidence, model: Model) -> Meaning:
    numbers, differences = measured(evidence), evidence.open_differences
    same = chance_of_same(numbers, model)
    weights = [
        _CERTAIN_WEIGHT + (1 - _CERTAIN_WEIGHT) * weight if item.edit.is_change else weight
        for item, weight in zip(differences, expit(change_odds(numbers, model)).tolist(), strict=True)
    ]
    # Unless the meaning is the same, something must be named.
    least = min(_MATERIAL, max(weights, default=0)) if same < SAME_FROM else 2.0
    material = [item for item, weight in zip(differences, weights, strict=True) if weight >= least]
    relation = "same" if same >= SAME_FROM else _relation(evidence, material) if same < CHANGED_BELOW else "unsure"
    changes = [describe(evidence, item, w, w >= least) for item, w in zip(differences, weights, strict=True)]
    changes += [describe(evidence, item, 0.0, False) for item in evidence.differences if item.edit.is_equal]
    skipped = any(item.skipped for item in differences)
    note = f"Only the {MOST_TESTED} largest differences were tested one by one." if skipped else ""
    if relation == "unsure" and numbers.pair.get(CERTAIN) and same < CHANGED_BELOW:
        # What can be read two ways is neither the same nor changed.
        same = 0.5
    return Meaning(relation, same, tuple(sorted(changes, key=lambda change: -change.weight)), note)
