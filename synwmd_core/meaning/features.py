"""The evidence as named numbers, for the two fitted formulas. Each treats the two texts alike."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scipy.special import expit

from synwmd_core.meaning.evidence import Doubt, Evidence, Tested

Features = dict[str, float]

CERTAIN = "rule: certain"
_CONTENT = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM"})


def log_odds(features: Features, weights: Mapping[str, float]) -> float:
    return math.fsum(weights.get(name, 0.0) * value for name, value in features.items())


def _rule(item: Tested) -> str | None:
    found = item.edit.finding
    if found is None or item.edit.is_equal:
        return None
    if found.is_certain:
        return CERTAIN
    if found.effect == "equal":
        return "hint: agreeing"
    return f"hint: {found.kind if found.kind in ('negation', 'opposite', 'name') else 'other'}"


def change_features(evidence: Evidence, item: Tested) -> Features:
    """For the chance that this difference alone changes the meaning."""
    edit, whole = item.edit, evidence.whole
    alone = [item.alone.get(side, Doubt()) for side in (0, 1)]
    gains = [whole[side].unsupported - doubt.unsupported for side, doubt in item.repaired.items()]
    features = {
        "constant": 1.0,
        "points": math.log(item.points + 0.02),
        "whole doubt": max(whole[side].unsupported for side in edit.sides),
    }
    if item.alone:
        features |= {
            "tested": 1.0,
            "doubt alone": max(doubt.unsupported for doubt in alone),
            "lesser doubt alone": min(doubt.unsupported for doubt in alone),
            "contradiction alone": max(doubt.contradicted for doubt in alone),
            "doubt alone and whole": max(min(alone[side].unsupported, whole[side].unsupported) for side in (0, 1)),
            "gain by repair": max(0.0, *gains) if gains else 0.0,
        }
    if item.moved:
        features["roles" if item.moved.kind == "roles" else "moved"] = 1.0
    elif len(edit.sides) == 1:
        features["one side"] = 1.0
    features["lone content"] = math.log1p(max(_lone_words(evidence, [item])))
    if rule := _rule(item):
        features[rule] = 1.0
    return features


def _lone_words(evidence: Evidence, differences: Sequence[Tested]) -> list[int]:
    """By side: content words with no link, in differences that no rule calls equal."""
    pairing = evidence.pairing
    counts = []
    for side, tokens in enumerate((pairing.tokens_a, pairing.tokens_b)):
        linked = {link[side] for link in pairing.all_links}
        edits = [item.edit for item in differences if not item.moved and not item.edit.is_equal]
        words = {word for edit in edits if side in edit.sides for word in edit.runs[side]}
        counts.append(sum(tokens[word].pos in _CONTENT for word in words - linked))
    return counts


class Measured(NamedTuple):
    """All that the two formulas read."""

    changes: list[Features]
    """For each of the evidence's open differences."""
    pair: Features

    def with_changes(self, change_odds: Sequence[float]) -> Features:
        """For the chance that the meaning is the same."""
        heaviest, second = (min(6.0, odds) for odds in sorted([-6.0, -6.0, *change_odds], reverse=True)[:2])
        total = math.log1p(sum(expit(odds) for odds in change_odds))
        return self.pair | {"heaviest change": heaviest, "second change": second, "all changes": total}


def measured(evidence: Evidence) -> Measured:
    return Measured([change_features(evidence, item) for item in evidence.open_differences], _pair_features(evidence))


def _pair_features(evidence: Evidence) -> Features:
    doubts = [doubt.unsupported for doubt in evidence.whole]
    lone = _lone_words(evidence, evidence.differences)
    features = {
        "constant": 1.0,
        "doubt": max(doubts),
        "lesser doubt": min(doubts),
        "contradiction": max(doubt.contradicted for doubt in evidence.whole),
        "moved": math.log(sum(item.points for item in evidence.differences if item.moved) + 0.05),
        "roles": float(any(item.moved and item.moved.kind == "roles" for item in evidence.differences)),
        "places": math.log1p(len(evidence.open_differences)),
        "lone words": math.log1p(max(lone)),
        "lone words on one side": math.log1p(max(lone) - min(lone)),
    }
    return features | {rule: 1.0 for item in evidence.differences if (rule := _rule(item))}
