"""Gathers what the rules, the itemised method and the inference model say of a pair."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from synwmd_core.models.inference.entailment import Answer, Question
from synwmd_core.pairs.differences.analysis import PairAnalysis
from synwmd_core.pairs.differences.findings import Finding
from synwmd_core.pairs.differences.glossary import Glossary
from synwmd_core.pairs.explanation import Match
from synwmd_core.pairs.meaning.questions import PlacedQuestion, Questions
from synwmd_core.support.arrays import Floats

Ask = Callable[[Sequence[Question]], list[Answer]]
"""Has the inference model answer some questions."""

_SURE = 8.0
"""The largest log odds that count."""


def _log_odds(chance: float) -> float:
    odds = math.log(chance + 1e-9) - math.log(1 - chance + 1e-9)
    return max(-_SURE, min(_SURE, odds))


class InferenceOdds(NamedTuple):
    """The model's answer as log odds, within ±8. The default is that of a text against itself."""

    unsupported: float = -_SURE
    contradicted: float = -_SURE

    @staticmethod
    def worst(answers: Sequence[Answer]) -> "InferenceOdds":
        """The least support and the most contradiction among these answers."""
        least_support = min((answer.follows for answer in answers), default=1)
        most_contradiction = max((answer.contradicts for answer in answers), default=0)
        return InferenceOdds(unsupported=_log_odds(1 - least_support), contradicted=_log_odds(most_contradiction))


class SideReading(NamedTuple):
    """What the model made of one side, given the other."""

    odds: InferenceOdds
    state: Floats | None
    """The hidden state from which it read its worst answer. None if it was not asked."""
    tokens: dict[int, Floats]
    """Its states for the pieces of each token."""


@dataclass(frozen=True)
class Evidence:
    """All that the check knows of a pair, with its sides in the order of the analysis."""

    pair: PairAnalysis
    questions: Questions
    readings: tuple[SideReading, SideReading]
    differences: list[Finding]
    """The edits that no rule knows to be equal."""
    points: list[float]
    """What the itemised method charges for each of them."""
    equalities: list[Finding]
    """The edits that certainly say the same, such as "1 g" and "1000 mg"."""


def _reading(claims: Sequence[PlacedQuestion], answers: Sequence[Answer]) -> SideReading:
    tokens = {}
    for claim, answer in zip(claims, answers, strict=True):
        piece_starts, piece_ends = answer.spans[:, 0], answer.spans[:, 1]
        for token, (start, end) in claim.places.items():
            pieces = np.flatnonzero((piece_starts < end) & (piece_ends > start))
            if len(pieces):
                tokens[token] = answer.pieces[pieces]
    state = min(answers, key=lambda answer: answer.follows).state if answers else None
    return SideReading(InferenceOdds.worst(answers), state, tokens)


def _points(pair: PairAnalysis, edits: Sequence[Finding], itemised: Match) -> list[float]:
    """For a move, the points of its own charge. For any other edit, the sum of its words' shares."""
    values = pair.as_given(itemised.a, itemised.b)
    charged = {(charge.kind, *pair.as_given(charge.a, charge.b)): charge.points for charge in itemised.charges or ()}
    points = []
    for edit in edits:
        if edit.phrases:
            points.append(charged.get((edit.kind, edit.a, edit.b), 0.0))
        else:
            points.append(sum(values[side].share_of(word) for side in edit.sides for word in edit.runs[side]))
    return points


def gather(pair: PairAnalysis, glossary: Glossary, itemised: Match, ask: Ask) -> Evidence:
    """Ask the model whether each side follows from the other, unless all that differs is certainly equal.

    ``itemised`` is the itemised method's result for the pair, in the user's order.
    """
    edits = pair.edits(glossary)
    differences = [edit for edit in edits if not edit.is_equal]
    questions = Questions(pair, edits)
    claims_a = questions.whole(0) if differences else []
    claims_b = questions.whole(1) if differences else []
    claims = claims_a + claims_b
    answers = ask([claim.question for claim in claims]) if claims else []
    return Evidence(
        pair=pair,
        questions=questions,
        readings=(_reading(claims_a, answers[: len(claims_a)]), _reading(claims_b, answers[len(claims_a) :])),
        differences=differences,
        points=_points(pair, differences, itemised),
        equalities=[edit for edit in edits if edit.is_equal],
    )
