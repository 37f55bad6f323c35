"""The evidence as named numbers, for the two fitted formulas. Each treats the two texts alike."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scipy.special import expit

from synwmd_core.meaning.evidence import Evidence, InferenceOdds, Tested

Features = dict[str, float]

CERTAIN = "rule: certain"
_FULLY_REWORDED = 0.3
"""The share of changed words from which a pair counts as a rewording rather than an edit."""
_OTHERWISE_IN_A_REWORDING = ("constant", "doubt", "lesser doubt", "heaviest change", "moved", "moves", "lone words")


class Measured(NamedTuple):
    """All that the two formulas read."""

    changes: list[Features]
    """For each of the evidence's open differences."""
    pair: Features
    reworded: float
    """From 0 for an edit to 1 for a rewording, in which a moved or a lone word means less."""

    def with_changes(self, change_odds: Sequence[float]) -> Features:
        """For the chance that the meaning is the same."""
        total = math.log1p(sum(expit(odds) for odds in change_odds))
        features = self.pair | {"heaviest change": min(6.0, max([-6.0, *change_odds])), "all changes": total}
        return features | {f"{name}, reworded": self.reworded * features[name] for name in _OTHERWISE_IN_A_REWORDING}


def log_odds(features: Features, weights: Mapping[str, float]) -> float:
    return math.fsum(weights.get(name, 0.0) * value for name, value in features.items())


def _rule(item: Tested) -> Features:
    found = item.edit
    if found.strength == "wording":
        return {}
    if found.strength == "exact":
        return {CERTAIN: 1.0}
    kind = (
        "agreeing"
        if found.effect == "equal"
        else found.kind
        if found.kind in ("negation", "opposite", "name")
        else "other"
    )
    return {f"hint: {kind}": 1.0}


class _Words:
    """How new each word is to the other text."""

    def __init__(self, evidence: Evidence) -> None:
        pair = evidence.pair
        self.tokens, self._cues = pair.tokens, pair.cues
        self._linked = [{link[side] for link in pair.all_links} for side in (0, 1)]
        shallow = pair.a.shallow.dot(pair.b.shallow)
        self._nearest = shallow.max(axis=1), shallow.max(axis=0)
        self._related = pair.relations.max(axis=1), pair.relations.max(axis=0)

    def content(self, item: Tested, side: int) -> list[int]:
        is_own = side in item.edit.sides and not item.edit.phrases
        return [word for word in item.edit.runs[side] if is_own and self._cues[side].is_content(word)]

    def lone(self, item: Tested, side: int) -> int:
        return sum(word not in self._linked[side] for word in self.content(item, side))

    def unrelated(self, item: Tested, side: int) -> int:
        return sum(not self._related[side][word] for word in self.content(item, side))

    def distance(self, item: Tested, side: int) -> float:
        return max((1 - float(self._nearest[side][word]) for word in self.content(item, side)), default=0.0)


def _gain(evidence: Evidence, item: Tested) -> float:
    return max([0.0, *(evidence.whole[side].unsupported - doubt.unsupported for side, doubt in item.repaired.items())])


def _change_features(evidence: Evidence, item: Tested, words: _Words) -> Features:
    """For the chance that this difference alone changes the meaning."""
    differences = evidence.open_differences
    counts = [len(words.content(item, side)) for side in (0, 1)]
    features = {
        "constant": 1.0,
        "points": math.log(item.points + 0.02),
        "share of points": item.points / (0.01 + sum(other.points for other in differences)),
        "differences": math.log(len(differences)),
        "doubt": max(evidence.whole[side].unsupported for side in item.edit.sides),
        "lone words": math.log1p(max(words.lone(item, side) for side in (0, 1))),
        "unrelated words": math.log1p(max(words.unrelated(item, side) for side in (0, 1))),
        "distance": max(words.distance(item, side) for side in (0, 1)),
        "more words on one side": math.log1p(abs(counts[0] - counts[1])),
    }
    if item.alone:
        alone = [item.alone.get(side, InferenceOdds()) for side in (0, 1)]
        features |= {
            "tested": 1.0,
            "doubt alone": max(doubt.unsupported for doubt in alone),
            "contradiction alone": max(doubt.contradicted for doubt in alone),
            "gain by repair": math.log1p(gain := _gain(evidence, item)),
            "share of gains": gain / (0.3 + sum(_gain(evidence, other) for other in differences)),
        }
    if item.edit.phrases:
        features["roles" if item.edit.kind == "roles" else "moved"] = 1.0
    elif not all(item.edit.runs):
        features["inserted content" if any(counts) else "inserted"] = 1.0
    return features | _rule(item)


def measured(evidence: Evidence) -> Measured:
    differences, words = evidence.open_differences, _Words(evidence)
    edits, moves = ([item for item in differences if bool(item.edit.phrases) == is_move] for is_move in (False, True))
    doubts = [doubt.unsupported for doubt in evidence.whole]
    lone = [sum(words.lone(item, side) for item in edits) for side in (0, 1)]
    pair = {
        "constant": 1.0,
        "doubt": max(doubts),
        "lesser doubt": min(doubts),
        "contradiction": max(doubt.contradicted for doubt in evidence.whole),
        "moved": math.log(sum(item.points for item in moves) + 0.05),
        "moves": min(2.0, sum(item.points for item in moves)),
        "roles": float(any(item.edit.phrases and item.edit.kind == "roles" for item in moves)),
        "differences": math.log1p(len(differences)),
        "lone words": math.log1p(max(lone)),
        "lone words on one side": math.log1p(max(lone) - min(lone)),
    }
    for item in differences:
        pair |= _rule(item)
    changed = min(
        sum(len(item.edit.runs[side]) for item in edits if side in item.edit.sides) / len(words.tokens[side])
        for side in (0, 1)
    )
    changes = [_change_features(evidence, item, words) for item in differences]
    return Measured(changes, pair, min(1.0, changed / _FULLY_REWORDED))
