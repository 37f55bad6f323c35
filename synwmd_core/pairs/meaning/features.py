"""The evidence as named numbers, for the fitted formulas. Each treats the two texts alike.

The names are stored with the weights, and a name without a weight counts as zero. So none may change without a refit.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from synwmd_core.pairs.differences.analysis import PairAnalysis
from synwmd_core.pairs.differences.findings import LOOK_ALIKE, PARTNERED, Finding
from synwmd_core.pairs.meaning.evidence import Evidence
from synwmd_core.support.arrays import Floats

Features = dict[str, float]

_FULLY_REWORDED = 0.3
"""The share of changed words from which a pair counts as a rewording rather than an edit."""
_LOGIC = ("modal", "condition", "quantifier", "connective")
_STEM = 5
"""In letters."""
_FEW = 3
"""Among more differences than this, one that the model overlooks is more often a part of the rewording."""


class DifferenceMeasurements(NamedTuple):
    features: Features
    overlooked: Features
    """Signs of a change that inference models take for none."""
    pieces: Floats
    """(pieces, width) The model's states for its words. There may be none."""


class Measurements(NamedTuple):
    """All that the formulas read: the features of the whole pair, and those of each difference."""

    pair: Features
    differences: list[DifferenceMeasurements]


def measure(evidence: Evidence) -> Measurements:
    relations = evidence.pair.relations
    # By side and token: whether any token of the other side is related to it.
    is_related = ((relations.max(axis=1) > 0).tolist(), (relations.max(axis=0) > 0).tolist())
    differences = [
        _of_difference(evidence, edit, points, is_related)
        for edit, points in zip(evidence.differences, evidence.points, strict=True)
    ]
    return Measurements(_of_pair(evidence), differences)


def _log_points(points: float) -> float:
    """Itemised points as a feature. The floor keeps it finite at zero."""
    return math.log(points + 0.02)


def has_unmatched_negation(pair: PairAnalysis, edit: Finding) -> bool:
    """Whether the edit holds a negation, and the other text has none although its language's negations are known."""
    are_known = all(cues.covers or cues.parse.language.negations for cues in pair.cues)
    negations_a, negations_b = (cues.negating_words for cues in pair.cues)
    if not are_known or (negations_a and negations_b):
        return False
    return not (negations_a.isdisjoint(edit.a) and negations_b.isdisjoint(edit.b))


def _of_pair(evidence: Evidence) -> Features:
    pair, edits = evidence.pair, evidence.differences
    odds = [reading.odds for reading in evidence.readings]
    points_of_moves = sum(points for edit, points in zip(edits, evidence.points, strict=True) if edit.phrases)
    is_same_logic = all(edit.is_clear and edit.effect == "equal" and edit.kind in _LOGIC for edit in edits)
    changed_share = min(_changed_share(pair, edits, side) for side in (0, 1))
    features = {
        "unsupported": max(own.unsupported for own in odds),
        "less unsupported": min(own.unsupported for own in odds),
        "contradicted": max(own.contradicted for own in odds),
        "moves": min(2.0, points_of_moves),
        "only the same logic": float(is_same_logic),
        "reworded": min(1.0, changed_share / _FULLY_REWORDED),
    }
    if not pair.covers:
        features |= _of_vectors(pair)
    return features


def _changed_share(pair: PairAnalysis, edits: Sequence[Finding], side: int) -> float:
    tokens = pair.tokens[side]
    changed = [word for edit in edits if not edit.phrases for word in edit.words(side) if tokens[word].is_word]
    return len(changed) / len(tokens)


def _of_vectors(pair: PairAnalysis) -> Features:
    """What the multilingual embedding sees, which its inference model needs more than the English one does."""
    words = [[index for index, token in enumerate(tokens) if token.is_word] or [0] for tokens in pair.tokens]
    between_words = pair.cosines[np.ix_(words[0], words[1])]
    least_covered = min(between_words.max(axis=0).mean(), between_words.max(axis=1).mean())
    nearest = (pair.cosines.max(axis=1), pair.cosines.max(axis=0))
    nearest_to_content = [
        float(nearest[side][word]) for side in (0, 1) for word in words[side] if pair.cues[side].is_content(word)
    ]
    return {
        "across": float(pair.is_across),
        "cosine": _scaled(pair.sentence_cosine),
        "least covered": _scaled(least_covered),
        "poorest word": _scaled(min(nearest_to_content, default=1.0)),
    }


def _scaled(cosine: float) -> float:
    """Zero for a cosine of 1, and about as large as the other features."""
    return 4 * float(cosine - 1)


def _of_difference(
    evidence: Evidence, edit: Finding, points: float, is_related: Sequence[Sequence[bool]]
) -> DifferenceMeasurements:
    pair = evidence.pair
    count = len(evidence.differences)
    features = {
        "points": _log_points(points),
        "differences": math.log(count),
        "unsupported": max(evidence.readings[side].odds.unsupported for side in edit.sides),
        "moved": float(bool(edit.phrases)),
        "on one side": float(len(edit.sides) == 1),
        "rule sees a change": float(edit.is_clear and edit.effect != "equal"),
        "rule sees none": float(edit.effect == "equal"),
    }
    if pair.covers:
        signs = _overlooked_signs(pair, edit, is_related)
    else:
        signs = _overlooked_signs_without_cues(pair, edit)
        features |= _of_partners(pair, edit)
    overlooked = dict.fromkeys(signs, 1.0)
    features |= overlooked
    if overlooked:
        overlooked["many differences"] = math.log(max(1, count / _FEW))
    return DifferenceMeasurements(features, overlooked, _pieces(evidence, edit))


def _pieces(evidence: Evidence, edit: Finding) -> Floats:
    states = [
        reading.tokens[word]
        for side, reading in enumerate(evidence.readings)
        for word in edit.words(side)
        if word in reading.tokens
    ]
    return np.concatenate(states) if states else np.zeros((0, 0))


def _of_partners(pair: PairAnalysis, edit: Finding) -> Features:
    cosine = float(pair.cosines[np.ix_(edit.a, edit.b)].max()) if edit.a and edit.b else 0.0
    content = max(len(_content(pair, edit, side)) for side in (0, 1))
    return {"cosine": cosine, "content words": math.log1p(content), PARTNERED: float(edit.has_sign(PARTNERED))}


def _content(pair: PairAnalysis, edit: Finding, side: int) -> list[int]:
    """The content words that the edit changes on this side. A move changes none."""
    if edit.phrases:
        return []
    return [word for word in edit.words(side) if pair.cues[side].is_content(word)]


def _overlooked_signs(pair: PairAnalysis, edit: Finding, is_related: Sequence[Sequence[bool]]) -> list[str]:
    """The names of what this edit has that inference models tend to miss."""
    if edit.phrases:
        is_adverb = all(pair.tokens[0][word].pos == "ADV" for word in edit.a)
        return ["moved adverb"] if is_adverb else []
    if mark := _mark(pair, edit):
        return [mark]
    if edit.strength == "clear" and edit.effect != "equal" and edit.kind in _LOGIC:
        return ["other logic"]
    signs = []
    if edit.has_sign(LOOK_ALIKE):
        signs.append(LOOK_ALIKE)
    content = [_content(pair, edit, side) for side in (0, 1)]
    with_new_words = [side for side in (0, 1) if not all(is_related[side][word] for word in content[side])]
    if len(with_new_words) == 1:
        [side] = with_new_words
        if len(content[side]) > len(content[1 - side]):
            signs.append("new word on one side")
    return signs


def _overlooked_signs_without_cues(pair: PairAnalysis, edit: Finding) -> list[str]:
    if edit.phrases:
        return ["swapped roles"] if edit.kind == "roles" else []
    if mark := _mark(pair, edit):
        return [mark] if mark == "question mark" else []
    signs = []
    if not pair.is_across and _share_a_stem(pair, edit):
        signs.append(LOOK_ALIKE)
    if has_unmatched_negation(pair, edit):
        signs.append("negation on one side")
    characters = "".join(pair.tokens[side][word].norm for side in (0, 1) for word in edit.words(side))
    if any(map(str.isdigit, characters)) and not edit.has_sign(PARTNERED):
        signs.append("number without its like")
    if abs(len(_content(pair, edit, 0)) - len(_content(pair, edit, 1))) > 1:
        signs.append("phrase on one side")
    return signs


def _mark(pair: PairAnalysis, edit: Finding) -> str:
    """What sort of punctuation the edit is. Empty if it holds a word."""
    tokens = [pair.tokens[side][word] for side in (0, 1) for word in edit.words(side)]
    if any(token.is_word for token in tokens):
        return ""
    marks = {token.norm for token in tokens}
    if marks == {","}:
        side = edit.sides[0]
        before = pair.tokens[side][edit.words(side)[0] - 1]
        return "comma after a noun" if before.pos in ("NOUN", "PROPN", "PRON") else "other comma"
    return "question mark" if "?" in marks else "other mark"


def _share_a_stem(pair: PairAnalysis, edit: Finding) -> bool:
    """Whether the edit is two words with one beginning or one end, as the two parties of a contract often have."""
    if not len(edit.a) == len(edit.b) == 1:
        return False
    one, other = pair.tokens[0][edit.a[0]], pair.tokens[1][edit.b[0]]
    is_alike = one.norm[:_STEM] == other.norm[:_STEM] or one.norm[-_STEM:] == other.norm[-_STEM:]
    return is_alike and one.lemma != other.lemma and one.pos == other.pos
