"""Works a number of an answer out again. The model says from which numbers and by which operations."""

import math
import operator
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import chain, combinations, islice, permutations, product
from typing import NamedTuple

from synwmd_core.documents.support.numbers import Number

SIGNS = "+-*/"
_OPERATIONS = {
    "+": ("+", operator.add),
    "-": ("−", operator.sub),
    "*": ("×", operator.mul),
    "/": ("÷", operator.truediv),
}
_MOST_OPERANDS = 6
_MOST_IN_A_FORMULA = 4
"""Unless all are added or taken off."""
_MOST_FORMULAS = 400
"""For one set of operands. It keeps the search short where the model is vague."""
_UNIT_FACTORS = (2, 4, 7, 12, 24, 30, 52, 60, 100, 365, 1000)
"""Numbers that go without saying, as in "half", "a quarter" or "a year". A formula may multiply or divide by one."""
_OF_A_STEP = -1.0
"""Log odds, since most formulas are short."""
_SURE = 5.0
"""The most log odds that count for an operand or an operation. One that is as unlikely is not tried."""
_LEAST_CHANCE = 0.01
"""That a formula which gives the number was meant. Below it, the two may agree by accident."""
_SURELY_MEANT = 0.85
_ROUNDED = 0.3
"""What a formula counts for if its value only rounds to the number."""
_EXACTLY = Decimal("1e-9")
_MINUTES_A_DAY = 1440


class Operand(NamedTuple):
    number: Number
    log_odds: float
    """That the result needs it."""


class Formula(NamedTuple):
    value: Decimal
    text: str
    signs: frozenset[str] = frozenset()
    last_sign: str = ""
    has_factor: bool = False


class Recomputed(NamedTuple):
    formula: Formula
    is_right: bool
    """If not, the formula is the one that the model is sure was meant."""


def _joined(left: Formula, sign: str, right: Formula) -> Formula:
    is_sum = sign in "+-"
    first = f"({left.text})" if left.last_sign in ("+", "-") and not is_sum else left.text
    needs_brackets = (right.last_sign in ("+", "-") and sign != "+") or (right.last_sign and sign == "/")
    second = f"({right.text})" if needs_brackets else right.text
    shown, operation = _OPERATIONS[sign]
    signs, has_factor = left.signs | right.signs | {sign}, left.has_factor or right.has_factor
    return Formula(operation(left.value, right.value), f"{first} {shown} {second}", signs, sign, has_factor)


class _Formulas:
    """All that some numbers give. None is used twice, but for a share of it: else a − (a − b) would vouch for b."""

    def __init__(self, numbers: Sequence[Number], signs: str, *, gives_a_share: bool) -> None:
        self._numbers, self._signs, self._gives_a_share = numbers, signs, gives_a_share
        self._known: dict[tuple[tuple[int, ...], bool], list[Formula]] = {}

    def of(self, used: tuple[int, ...], with_factor: bool = False) -> list[Formula]:
        if (used, with_factor) not in self._known:
            found = self._with_factor(used) if with_factor else self._plain(used)
            distinct: dict[object, Formula] = {}
            for formula in islice(found, _MOST_FORMULAS):
                distinct.setdefault((formula.value, formula.signs), formula)
            self._known[used, with_factor] = list(distinct.values())
        return self._known[used, with_factor]

    def _plain(self, used: tuple[int, ...]) -> Iterator[Formula]:
        if len(used) == 1:
            number = self._numbers[used[0]]
            for amount in sorted(number.amounts):
                yield Formula(amount, number.text)
                if number.is_share and "-" in self._signs:
                    yield _joined(Formula(Decimal(1), "100%"), "-", Formula(amount, number.text))
            return
        is_long = len(used) > _MOST_IN_A_FORMULA
        signs = "".join(sign for sign in self._signs if sign in "+-" or not is_long)
        for size in (1,) if is_long else range(1, len(used)):
            for part in reversed(list(combinations(used, size))):
                rest = tuple(index for index in used if index not in part)
                for left, right in product(self.of(rest), self.of(part)):
                    if not is_long or left.signs <= set(signs):
                        yield from self._of_two(left, right, signs, size == 1 and self._numbers[part[0]].is_share)

    def _of_two(self, left: Formula, right: Formula, signs: str, right_is_share: bool) -> Iterator[Formula]:
        yield from (_joined(left, sign, right) for sign in signs if sign != "/" or right.value)
        if right_is_share and not right.signs:
            yield from (_joined(left, sign, _joined(left, "*", right)) for sign in signs if sign in "+-")
        elif self._gives_a_share and "/" in signs and right.value and not (left.signs or right.signs):
            for sign in "+-" if "+" in signs else "-":
                change = _joined(left, sign, right)
                if change.value:
                    yield _joined(change, "/", right) if sign == "-" else _joined(right, "/", change)

    def _with_factor(self, used: tuple[int, ...]) -> Iterator[Formula]:
        factors = [Formula(Decimal(factor), str(factor), has_factor=True) for factor in _UNIT_FACTORS]
        for formula, factor, sign in product(self.of(used), factors, self._signs):
            if sign in "*/":
                yield _joined(formula, sign, factor)
        for first, second in permutations(used) if len(used) == 2 else ():
            for scaled, other in product(self.of((first,), with_factor=True), self.of((second,))):
                yield from (_joined(scaled, sign, other) for sign in self._signs if sign in "+-")


def _fit(formula: Formula, number: Number) -> float:
    """How well the formula's value explains the number."""
    if number.is_clock:
        return float(any((formula.value - value) % _MINUTES_A_DAY == 0 for value in number.values))
    exact = abs(formula.value)
    if any(abs(abs(amount) - exact) < _EXACTLY for amount in number.amounts):
        return 1.0
    return _ROUNDED if number.may_round(exact, may_be_cut=formula.last_sign == "/" and not formula.has_factor) else 0.0


def _likely_formulas(
    operands: Sequence[Operand], signs: Mapping[str, float], *, gives_a_share: bool
) -> list[tuple[Formula, float]]:
    """Each with its chance of being the one that was meant, whatever the answer's number is."""
    formulas = _Formulas([own.number for own in operands], "".join(signs), gives_a_share=gives_a_share)
    found, best = [], sum(max(0, own.log_odds) for own in operands)
    for used in chain.from_iterable(combinations(range(len(operands)), size + 1) for size in range(len(operands))):
        of_operands = sum(operands[index].log_odds for index in used)
        if of_operands < best - 2 * _SURE:
            continue
        of_kind = defaultdict(list)
        for formula in (*formulas.of(used), *(formulas.of(used, with_factor=True) if len(used) < 4 else ())):
            if formula.signs:
                of_kind[formula.signs, formula.has_factor].append(formula)
        for (own_signs, has_factor), alike in of_kind.items():
            odds = of_operands + sum(signs.get(sign, 0) for sign in own_signs)
            steps = max(len(used) + has_factor - 1, len(own_signs))
            # Formulas of the same numbers and operations share one chance.
            weight = math.exp(odds + _OF_A_STEP * steps) / len({abs(formula.value) for formula in alike})
            found += [(formula, weight) for formula in {abs(own.value): own for own in _plainest_last(alike)}.values()]
    total = sum(weight for _, weight in found)
    return [(formula, weight / total) for formula, weight in found]


def _plainest_last(formulas: Sequence[Formula]) -> list[Formula]:
    return sorted(formulas, key=lambda formula: (formula.value >= 0, -len(formula.text)))


def recomputed(number: Number, operands: Sequence[Operand], signs: Mapping[str, float]) -> Recomputed | None:
    """The likeliest formula that gives the number, or else the one that was surely meant. None if there is neither.

    ``signs`` has the log odds of each operation.
    """
    by_values = {own.number.values: own for own in sorted(operands, key=lambda own: own.log_odds)}
    likeliest = sorted(by_values.values(), key=lambda own: -own.log_odds)[:_MOST_OPERANDS]
    chosen = [own._replace(log_odds=min(own.log_odds, _SURE)) for own in likeliest if own.log_odds > -_SURE]
    chosen.sort(key=lambda own: own.number.span)
    found = _likely_formulas(
        chosen, {sign: min(odds, _SURE) for sign, odds in signs.items() if odds > -_SURE}, gives_a_share=number.is_share
    )
    likely = [(formula, chance) for formula, chance in found if chance >= _LEAST_CHANCE / 10]
    fitting = [(formula, chance * fit) for formula, chance in likely if (fit := _fit(formula, number))]
    if sum(chance for _, chance in fitting) >= _LEAST_CHANCE:
        return Recomputed(max(fitting, key=operator.itemgetter(1))[0], is_right=True)
    formula, chance = max(found, key=operator.itemgetter(1), default=(None, 0.0))
    return Recomputed(formula, is_right=False) if formula and chance >= _SURELY_MEANT else None
