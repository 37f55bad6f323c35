"""Gathers what the rules, the itemised method and the inference model say of a pair."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from synwmd_core.alignment.pairing import Pairing
from synwmd_core.differences.findings import Finding
from synwmd_core.explanation import Charge, Match
from synwmd_core.meaning.edits import TextEdit, covering, find_edits
from synwmd_core.meaning.entailment import CONTRADICTION, ENTAILMENT, Question
from synwmd_core.meaning.questions import Questions
from synwmd_core.support.arrays import Floats

Ask = Callable[[Sequence[Question]], Floats]

MOST_TESTED = 12
"""Differences of one pair that the model tests alone: those that the itemised method charges most."""
_SURE = 8.0
_ARTICLES = frozenset({"a", "an", "the", "that", "of", "'s"})


@dataclass(frozen=True)
class Doubt:
    """The model's answer as log odds, within ±8. The default is that of a text against itself."""

    unsupported: float = -_SURE
    contradicted: float = -_SURE

    @staticmethod
    def worst(answers: Floats) -> "Doubt":
        if not len(answers):
            return Doubt()
        chances = np.clip([1 - answers[:, ENTAILMENT].min(), answers[:, CONTRADICTION].max()], 1e-9, 1 - 1e-9)
        return Doubt(*np.clip(np.log(chances / (1 - chances)), -_SURE, _SURE).tolist())


@dataclass
class Tested:
    """One difference. Everything is in the pairing's order."""

    edit: TextEdit
    points: float
    """What the itemised method charges for its words."""
    moved: Charge | None = None
    alone: dict[int, Doubt] = field(default_factory=dict)
    """By side: whether its words follow from the other side's, all else being equal."""
    repaired: dict[int, Doubt] = field(default_factory=dict)
    """By side: whether it follows from the other text once this difference is put back."""
    skipped: bool = False


@dataclass(frozen=True)
class Evidence:
    pairing: Pairing
    whole: tuple[Doubt, Doubt]
    """By side: whether it follows from the other text."""
    differences: list[Tested]

    @property
    def open_differences(self) -> list[Tested]:
        """Those that no rule knows to be equal."""
        return [item for item in self.differences if not item.edit.is_equal]


def _differences(pairing: Pairing, findings: Sequence[Finding], itemised: Match) -> list[Tested]:
    values = pairing.as_given(itemised.a, itemised.b)
    ruled = sorted(findings)
    differences = [
        Tested(edit, sum(values[side].share_of(word) for side in edit.sides for word in edit.runs[side]))
        for edit in find_edits(pairing, ruled)
    ]
    in_rules = {i for found in ruled if found.effect != "equal" for i in found.a}
    for charge in itemised.charges or ():
        a, b = pairing.as_given(charge.a, charge.b)
        if charge.kind in ("roles", "order") and in_rules.isdisjoint(a):
            differences.append(Tested(TextEdit((covering(a), covering(b))), charge.points, charge))
    return sorted(differences, key=lambda item: (-round(item.points, 9), [run.start for run in item.edit.runs]))


def _needs_test(pairing: Pairing, item: Tested) -> bool:
    edit, tokens = item.edit, (pairing.tokens_a, pairing.tokens_b)
    words = {tokens[side][word].norm for side in edit.sides for word in edit.runs[side] if tokens[side][word].is_word}
    return not (item.moved or edit.is_equal or edit.is_change or words <= _ARTICLES) and Questions.is_compact(edit)


def gather(pairing: Pairing, findings: Sequence[Finding], itemised: Match, ask: Ask) -> Evidence:
    """``itemised`` is in the user's order."""
    differences = _differences(pairing, findings, itemised)
    questions = Questions(pairing, [item.edit for item in differences if not item.moved])
    testable = [item for item in differences if _needs_test(pairing, item)]
    for item in testable[MOST_TESTED:]:
        item.skipped = True
    tests = [(item, side) for item in testable[:MOST_TESTED] for side in item.edit.sides]
    first, second = questions.whole(0), questions.whole(1)
    answers = ask([*first, *second, *(questions.alone(item.edit, side) for item, side in tests)])
    of_first, of_second, rest = np.split(answers, [len(first), len(first) + len(second)])
    whole = Doubt.worst(of_first), Doubt.worst(of_second)
    for (item, side), answer in zip(tests, rest, strict=True):
        item.alone[side] = Doubt.worst(answer[None])
    # Where a side follows already, no repair can show anything.
    tests = [(item, side) for item, side in tests if whole[side].unsupported > -2 and item.alone[side].unsupported > -3]
    for (item, side), answer in zip(
        tests, ask([questions.repaired(item.edit, side) for item, side in tests]), strict=True
    ):
        item.repaired[side] = Doubt.worst(answer[None])
    return Evidence(pairing, whole, differences)
