"""The evidence as named numbers, for the two fitted formulas. Each treats the two texts alike."""

import math
from collections.abc import Mapping, Sequence

from scipy.special import expit

from synwmd_core.meaning.evidence import Doubt, Evidence, Tested

Features = dict[str, float]

_CONTENT = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM"})


def log_odds(features: Features, weights: Mapping[str, float]) -> float:
    return math.fsum(weights.get(name, 0.0) * value for name, value in features.items())


def _rule(item: Tested) -> str | None:
    found = item.edit.finding
    if found is None or found.effect == "equal":
        return None
    return "rule: " + ("says more" if found.effect.endswith("more") else found.effect)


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
        features["moved"] = 1.0
    if rule := _rule(item):
        features[rule] = 1.0
    return features


def _lone_words(evidence: Evidence) -> list[int]:
    """By side: content words with no link, in differences that no rule calls equal."""
    pairing = evidence.pairing
    counts = []
    for side, tokens in enumerate((pairing.tokens_a, pairing.tokens_b)):
        linked = {link[side] for link in pairing.all_links}
        edits = [item.edit for item in evidence.differences if not item.moved and not item.edit.is_equal]
        words = {word for edit in edits if side in edit.sides for word in edit.runs[side]}
        counts.append(sum(tokens[word].pos in _CONTENT for word in words - linked))
    return counts


def pair_features(evidence: Evidence, change_odds: Sequence[float]) -> Features:
    """For the chance that the meaning is the same. ``change_odds`` are the log odds of the differences."""
    doubts = [doubt.unsupported for doubt in evidence.whole]
    lone = _lone_words(evidence)
    features = {
        "constant": 1.0,
        "doubt": max(doubts),
        "lesser doubt": min(doubts),
        "contradiction": max(doubt.contradicted for doubt in evidence.whole),
        "heaviest change": min(6.0, max([-6.0, *change_odds])),
        "all changes": math.log1p(sum(expit(odds) for odds in change_odds)),
        "moved": math.log(sum(item.points for item in evidence.differences if item.moved or _is_swap(item)) + 0.05),
        "lone words": math.log1p(max(lone)),
        "lone words on one side": math.log1p(max(lone) - min(lone)),
    }
    return features | {rule: 1.0 for item in evidence.differences if (rule := _rule(item))}


def _is_swap(item: Tested) -> bool:
    found = item.edit.finding
    return found is not None and found.kind in ("roles", "order") and found.effect != "equal"
