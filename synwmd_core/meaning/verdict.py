"""From evidence to one relation, its probability and the changes that decide it."""

from collections.abc import Sequence

from scipy.special import expit

from synwmd_core.explanation import Meaning
from synwmd_core.meaning.changes import SAYS_MORE, describe, effect_of
from synwmd_core.meaning.evidence import MOST_TESTED, Evidence, Tested
from synwmd_core.meaning.features import change_features, log_odds, pair_features
from synwmd_core.support.coefficients import Model

SAME_FROM = 0.6
CHANGED_BELOW = 0.4
"""Between the two, the check is unsure."""
_MATERIAL = 0.5
_NO_CHANGE = -9.0


def change_odds(evidence: Evidence, model: Model) -> list[float]:
    return [
        _NO_CHANGE if item.edit.is_equal else log_odds(change_features(evidence, item), model["change"])
        for item in evidence.differences
    ]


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
    differences, odds = evidence.differences, change_odds(evidence, model)
    same = float(expit(log_odds(pair_features(evidence, odds), model["same"])))
    weighed = sorted(zip(expit(odds).tolist(), differences, strict=True), key=lambda entry: -entry[0])
    candidates = [(weight, item) for weight, item in weighed if not item.edit.is_equal]
    least = min(_MATERIAL, candidates[0][0]) if candidates and same < SAME_FROM else 2.0
    material = [item for weight, item in candidates if weight >= least]
    relation = "same" if same >= SAME_FROM else _relation(evidence, material) if same < CHANGED_BELOW else "unsure"
    changes = [describe(evidence, item, weight, any(item is one for one in material)) for weight, item in weighed]
    skipped = any(item.skipped for item in differences)
    note = f"Only the {MOST_TESTED} largest differences were tested one by one." if skipped else ""
    return Meaning(relation, same, tuple(changes), note)
