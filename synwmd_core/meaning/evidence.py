"""Gathers what the rules, the itemised method and the inference model say of a pair."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from synwmd_core.differences.analysis import PairAnalysis
from synwmd_core.differences.findings import Finding
from synwmd_core.explanation import Match
from synwmd_core.meaning.edits import find_edits
from synwmd_core.meaning.entailment import CONTRADICTION, ENTAILMENT, Question
from synwmd_core.meaning.questions import Questions
from synwmd_core.support.arrays import Floats

Ask = Callable[[Sequence[Question]], Floats]

MOST_TESTED = 12
"""Differences of one pair that the model tests alone: those that the itemised method charges most."""
_SURE = 8.0
_ARTICLES = frozenset({"a", "an", "the", "that", "of", "'s"})


@dataclass(frozen=True)
class InferenceOdds:
    """The model's answer as log odds, within ±8. The default is that of a text against itself."""

    unsupported: float = -_SURE
    contradicted: float = -_SURE

    @staticmethod
    def worst(answers: Floats) -> "InferenceOdds":
        if not len(answers):
            return InferenceOdds()
        chances = np.clip([1 - answers[:, ENTAILMENT].min(), answers[:, CONTRADICTION].max()], 1e-9, 1 - 1e-9)
        return InferenceOdds(*np.clip(np.log(chances / (1 - chances)), -_SURE, _SURE).tolist())


@dataclass
class Tested:
    """The judge's answers for one finding."""

    edit: Finding
    points: float
    """What the itemised method charges for its words."""
    alone: dict[int, InferenceOdds] = field(default_factory=dict)
    """By side: whether its words follow from the other side's, all else being equal."""
    repaired: dict[int, InferenceOdds] = field(default_factory=dict)
    """By side: whether it follows from the other text once this difference is put back."""
    skipped: bool = False


@dataclass(frozen=True)
class Evidence:
    pair: PairAnalysis
    whole: tuple[InferenceOdds, InferenceOdds]
    """By side: whether it follows from the other text."""
    differences: list[Tested]

    @property
    def open_differences(self) -> list[Tested]:
        """Those that no rule knows to be equal."""
        return [item for item in self.differences if not item.edit.is_equal]


def _differences(pair: PairAnalysis, findings: Sequence[Finding], itemised: Match) -> list[Tested]:
    values = pair.as_given(itemised.a, itemised.b)
    differences = [
        Tested(edit, sum(values[side].share_of(word) for side in edit.sides for word in edit.runs[side]))
        for edit in find_edits(pair, sorted(findings))
    ]
    in_rules = {i for found in findings if found.effect != "equal" for i in found.a}
    points = {(charge.kind, *pair.as_given(charge.a, charge.b)): charge.points for charge in itemised.charges or ()}
    for shift in pair.shifts if points else ():
        if in_rules.isdisjoint(shift.a):
            differences.append(Tested(shift, points[shift.kind, shift.a, shift.b]))
    return sorted(differences, key=lambda item: (-round(item.points, 9), [run.start for run in item.edit.runs]))


def _needs_test(pair: PairAnalysis, edit: Finding) -> bool:
    tokens = [pair.tokens[side][word] for side in edit.sides for word in edit.runs[side]]
    is_grammar = {token.norm for token in tokens if token.is_word} <= _ARTICLES
    return edit.is_compact and not (edit.phrases or edit.strength == "exact" or is_grammar)


def gather(pair: PairAnalysis, findings: Sequence[Finding], itemised: Match, ask: Ask) -> Evidence:
    """``itemised`` is in the user's order."""
    differences = _differences(pair, findings, itemised)
    questions = Questions(pair, [item.edit for item in differences])
    testable = [item for item in differences if _needs_test(pair, item.edit)]
    for item in testable[MOST_TESTED:]:
        item.skipped = True
    tests = [(item, side) for item in testable[:MOST_TESTED] for side in item.edit.sides]
    first, second = questions.whole(0), questions.whole(1)
    answers = ask([*first, *second, *(questions.alone(item.edit, side) for item, side in tests)])
    of_first, of_second, rest = np.split(answers, [len(first), len(first) + len(second)])
    whole = InferenceOdds.worst(of_first), InferenceOdds.worst(of_second)
    for (item, side), answer in zip(tests, rest, strict=True):
        item.alone[side] = InferenceOdds.worst(answer[None])
    # Where a side follows already, no repair can show anything.
    tests = [(item, side) for item, side in tests if whole[side].unsupported > -2 and item.alone[side].unsupported > -3]
    for (item, side), answer in zip(
        tests, ask([questions.repaired(item.edit, side) for item, side in tests]), strict=True
    ):
        item.repaired[side] = InferenceOdds.worst(answer[None])
    return Evidence(pair, whole, differences)
