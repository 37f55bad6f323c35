"""Gathers what the rules, the itemised method and the inference model say of a pair."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from synwmd_core.models.inference.entailment import Answer, Question
from synwmd_core.pairs.differences.analysis import PairAnalysis
from synwmd_core.pairs.differences.findings import Finding
from synwmd_core.pairs.explanation import Match
from synwmd_core.pairs.meaning.across import find_candidates, swapped_roles
from synwmd_core.pairs.meaning.edits import find_edits
from synwmd_core.pairs.meaning.questions import PlacedQuestion, Questions
from synwmd_core.support.arrays import Floats

Ask = Callable[[Sequence[Question]], list[Answer]]

_SURE = 8.0


def _log_odds(chance: float) -> float:
    return max(-_SURE, min(_SURE, math.log(chance + 1e-9) - math.log(1 - chance + 1e-9)))


class InferenceOdds(NamedTuple):
    """The model's answer as log odds, within ±8. The default is that of a text against itself."""

    unsupported: float = -_SURE
    contradicted: float = -_SURE

    @staticmethod
    def worst(answers: Sequence[Answer]) -> "InferenceOdds":
        return InferenceOdds(
            _log_odds(1 - min((x.follows for x in answers), default=1)),
            _log_odds(max((x.contradicts for x in answers), default=0)),
        )


class SideReading(NamedTuple):
    """What the model made of one side, given the other."""

    odds: InferenceOdds
    state: Floats | None
    """From which it read its worst answer. None if it was not asked."""
    tokens: dict[int, Floats]
    """Its states for the pieces of each token."""


@dataclass(frozen=True)
class Evidence:
    pair: PairAnalysis
    questions: Questions
    readings: tuple[SideReading, SideReading]
    differences: list[Finding]
    """Those that no rule knows to be equal."""
    points: list[float]
    """What the itemised method charges for each of them."""
    equalities: list[Finding]


def _reading(claims: Sequence[PlacedQuestion], answers: Sequence[Answer]) -> SideReading:
    tokens = {}
    for claim, answer in zip(claims, answers, strict=True):
        for token, (start, end) in claim.places.items():
            if len(pieces := np.flatnonzero((answer.spans[:, 0] < end) & (answer.spans[:, 1] > start))):
                tokens[token] = answer.pieces[pieces]
    state = min(answers, key=lambda answer: answer.follows).state if answers else None
    return SideReading(InferenceOdds.worst(answers), state, tokens)


def _points(pair: PairAnalysis, edits: Sequence[Finding], itemised: Match) -> list[float]:
    values = pair.as_given(itemised.a, itemised.b)
    charged = {(charge.kind, *pair.as_given(charge.a, charge.b)): charge.points for charge in itemised.charges or ()}
    return [
        charged.get((edit.kind, edit.a, edit.b), 0.0)
        if edit.phrases
        else sum(values[side].share_of(word) for side in edit.sides for word in edit.runs[side])
        for edit in edits
    ]


def gather(pair: PairAnalysis, findings: Sequence[Finding], itemised: Match, ask: Ask) -> Evidence:
    """One pass each way, or none where all that differs is certainly equal. ``itemised`` is in the user's order."""
    edits = (find_candidates if pair.is_across else find_edits)(pair, sorted(findings))
    if swaps := [] if pair.covers else list(swapped_roles(pair)):
        edits = [*(x for x in edits if not (x.phrases and any(set(x.a) & set(swap.a) for swap in swaps))), *swaps]
    differences, questions = [edit for edit in edits if not edit.is_equal], Questions(pair, edits)
    first, second = (questions.whole(side) if differences else [] for side in (0, 1))
    answers = ask([claim.question for claim in first + second]) if first or second else []
    readings = _reading(first, answers[: len(first)]), _reading(second, answers[len(first) :])
    equalities = [edit for edit in edits if edit.is_equal]
    return Evidence(pair, questions, readings, differences, _points(pair, differences, itemised), equalities)
