"""The evidence as named numbers, for the fitted formulas. Each treats the two texts alike."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from synwmd_core.pairs.differences.analysis import PairAnalysis
from synwmd_core.pairs.differences.findings import Finding
from synwmd_core.pairs.meaning.across import PARTNERED, has_lone_negation
from synwmd_core.pairs.meaning.evidence import Evidence
from synwmd_core.support.arrays import Floats

Features = dict[str, float]

_FULLY_REWORDED = 0.3
"""The share of changed words from which a pair counts as a rewording rather than an edit."""
_LOGIC = ("modal", "condition", "quantifier", "connective")
_STEM = 5
_FEW = 3
"""Among more differences than this, one that the model overlooks is more often a part of the rewording."""


class Difference(NamedTuple):
    features: Features
    overlooked: Features
    """Signs of a change that inference models take for none."""
    pieces: Floats
    """(pieces, width) The model's states for its words. There may be none."""


class Measured(NamedTuple):
    """All that the formulas read."""

    pair: Features
    differences: list[Difference]


def _content(pair: PairAnalysis, edit: Finding, side: int) -> list[int]:
    return [] if edit.phrases else list(filter(pair.cues[side].is_content, (edit.a, edit.b)[side]))


def _mark(pair: PairAnalysis, edit: Finding) -> str:
    """What sort of punctuation the edit is, if it is nothing else."""
    places = [(pair.tokens[side], word) for side, words in enumerate((edit.a, edit.b)) for word in words]
    if edit.phrases or any(tokens[word].is_word for tokens, word in places):
        return ""
    marks, (tokens, word) = {tokens[word].norm for tokens, word in places}, places[0]
    if marks == {","}:
        return "comma after a noun" if tokens[word - 1].pos in ("NOUN", "PROPN", "PRON") else "other comma"
    return "question mark" if "?" in marks else "other mark"


def _overlooked(pair: PairAnalysis, edit: Finding, related: Sequence[Floats]) -> list[str]:
    if edit.phrases:
        return ["moved adverb"] * all(pair.tokens[0][word].pos == "ADV" for word in edit.a)
    if mark := _mark(pair, edit):
        return [mark]
    if edit.strength == "clear" and edit.effect != "equal" and edit.kind in _LOGIC:
        return ["other logic"]
    new = [any(not related[side][word] for word in _content(pair, edit, side)) for side in (0, 1)]
    is_added = new[0] != new[1] and len(_content(pair, edit, new[1])) > len(_content(pair, edit, new[0]))
    return [name for name, _ in edit.signs if name == "look-alike"] + ["new word on one side"] * is_added


def _overlooked_without_cues(pair: PairAnalysis, edit: Finding, related: Sequence[Floats]) -> list[str]:
    if edit.phrases:
        return ["swapped roles"] * (edit.kind == "roles")
    if mark := _mark(pair, edit):
        return [mark] * (mark == "question mark")
    words = edit.a, edit.b
    has_number = any(x.isdigit() for side in (0, 1) for word in words[side] for x in pair.tokens[side][word].norm)
    return [
        *["look-alike"] * (not pair.is_across and _look_alike(pair, edit)),
        *["negation on one side"] * has_lone_negation(pair, edit),
        *["number without its like"] * (has_number and PARTNERED not in dict(edit.signs)),
        *["phrase on one side"] * (abs(len(_content(pair, edit, 0)) - len(_content(pair, edit, 1))) > 1),
    ]


def _look_alike(pair: PairAnalysis, edit: Finding) -> bool:
    """Two words with one beginning or one end, as the two parties of a contract often have."""
    if not len(edit.a) == len(edit.b) == 1:
        return False
    one, other = pair.tokens[0][edit.a[0]], pair.tokens[1][edit.b[0]]
    is_alike = one.norm[:_STEM] == other.norm[:_STEM] or one.norm[-_STEM:] == other.norm[-_STEM:]
    return is_alike and one.lemma != other.lemma and one.pos == other.pos


def _of_partners(pair: PairAnalysis, edit: Finding) -> Features:
    cosine = float(pair.cosines[np.ix_(edit.a, edit.b)].max()) if edit.a and edit.b else 0.0
    content = max(len(_content(pair, edit, side)) for side in (0, 1))
    return {"cosine": cosine, "content words": math.log1p(content), PARTNERED: dict(edit.signs).get(PARTNERED, 0.0)}


def _of_whole_without_cues(pair: PairAnalysis) -> Features:
    """What the multilingual embedding sees, which its inference model needs more than the English one does."""
    words = [[i for i, token in enumerate(tokens) if token.is_word] or [0] for tokens in pair.tokens]
    cosines = pair.cosines[np.ix_(words[0], words[1])]
    nearest = pair.cosines.max(axis=1), pair.cosines.max(axis=0)
    poorest = [float(nearest[side][i]) for side in (0, 1) for i in words[side] if pair.cues[side].is_content(i)]
    return {
        "across": float(pair.is_across),
        "cosine": 4 * float(pair.a.sentence_vector.dot(pair.b.sentence_vector).item() - 1),
        "least covered": 4 * float(min(cosines.max(axis=axis).mean() for axis in (0, 1)) - 1),
        "poorest word": 4 * (min(poorest, default=1.0) - 1),
    }


def _of_difference(evidence: Evidence, edit: Finding, points: float, related: Sequence[Floats]) -> Difference:
    pair, count = evidence.pair, len(evidence.differences)
    signs = (_overlooked if pair.covers else _overlooked_without_cues)(pair, edit, related)
    features = {
        "points": math.log(points + 0.02),
        "differences": math.log(count),
        "unsupported": max(evidence.readings[side].odds.unsupported for side in edit.sides),
        "moved": float(bool(edit.phrases)),
        "on one side": float(len(edit.sides) == 1),
        "rule sees a change": float(edit.is_clear and edit.effect != "equal"),
        "rule sees none": float(edit.effect == "equal"),
    }
    if not pair.covers:
        features |= _of_partners(pair, edit)
    own = dict.fromkeys(signs, 1.0)
    states = [evidence.readings[side].tokens.get(word) for side, words in enumerate((edit.a, edit.b)) for word in words]
    pieces = [state for state in states if state is not None]
    return Difference(
        features | own,
        own and own | {"many differences": math.log(max(1, count / _FEW))},
        np.concatenate(pieces) if pieces else np.zeros((0, 0)),
    )


def measured(evidence: Evidence) -> Measured:
    pair, edits = evidence.pair, list(zip(evidence.differences, evidence.points, strict=True))
    odds = [reading.odds for reading in evidence.readings]
    changed = min(
        sum(tokens[word].is_word for edit, _ in edits if not edit.phrases for word in (edit.a, edit.b)[side])
        / len(tokens)
        for side, tokens in enumerate(pair.tokens)
    )
    features = {
        "unsupported": max(x.unsupported for x in odds),
        "less unsupported": min(x.unsupported for x in odds),
        "contradicted": max(x.contradicted for x in odds),
        "moves": min(2.0, sum(points for edit, points in edits if edit.phrases)),
        "only the same logic": float(all(x.is_clear and x.effect == "equal" and x.kind in _LOGIC for x, _ in edits)),
        "reworded": min(1.0, changed / _FULLY_REWORDED),
    }
    if not pair.covers:
        features |= _of_whole_without_cues(pair)
    related = pair.relations.max(axis=1), pair.relations.max(axis=0)
    return Measured(features, [_of_difference(evidence, edit, points, related) for edit, points in edits])
