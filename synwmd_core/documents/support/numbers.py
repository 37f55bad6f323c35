"""The numbers of a text, as far as one can calculate with them."""

import math
import re
from decimal import Decimal
from itertools import product
from typing import NamedTuple

from synwmd_core.text.language import Language
from synwmd_core.text.languages.conversion import converted
from synwmd_core.text.languages.numerals import Numeral, reader_for
from synwmd_core.text.tokens import Span

_LONGEST_JOINT = len(", and ")
_SCALES = {"k": 10**3, "m": 10**6, "bn": 10**9}
_SCALE = re.compile(r"(?:k|m|bn)\b", re.IGNORECASE | re.ASCII)
"""After an amount of money, as in "£85m"."""
_NEARLY = Decimal("0.025")
"""How far a round number, such as 9,000, may be from the amount that it stands for."""
_ROUGHLY = Decimal("0.1")
"""The same where only decimals are left out."""


class Number(NamedTuple):
    values: frozenset[Decimal]
    """Each way in which it can be read. A time of day is in minutes since midnight."""
    span: Span
    """With its unit."""
    text: str
    units: frozenset[str] = frozenset()
    """What its unit may be."""
    is_spelt: bool = False
    is_clock: bool = False

    @property
    def is_share(self) -> bool:
        return "percent" in self.units

    @property
    def amounts(self) -> frozenset[Decimal]:
        """What it may count as in a formula."""
        if self.is_share:
            return frozenset(value / 100 for value in self.values)
        return self.values | {60 * value for value in self.values if "hour" in self.units}

    def moved(self, by: int) -> "Number":
        return self._replace(span=(self.span[0] + by, self.span[1] + by))

    def may_round(self, exact: Decimal, *, may_be_cut: bool = False) -> bool:
        """Whether it is the exact amount, to the digits that it shows. If cut, it may be rounded either way."""
        for amount in self.amounts:
            written = abs(amount)
            last_place, last_digit = Decimal(10) ** int(written.as_tuple().exponent), _last_digit(written)
            if self.is_share and last_place > Decimal("0.01"):
                last_place = Decimal("0.01")
            gap = abs(written - exact)
            if gap <= min(last_place / 2, exact * _ROUGHLY) or (may_be_cut and gap < min(last_place, exact / 2)):
                return True
            is_round = last_digit >= 100 or exact != exact.to_integral_value()
            if is_round and gap <= min(last_digit / 2, exact * _NEARLY):
                return True
        return False

    def restates(self, other: "Number") -> bool:
        """Whether it is the other number, perhaps rounded or in another unit."""
        if self.is_clock != other.is_clock:
            clock, plain = (self, other) if self.is_clock else (other, self)
            return any(60 * value in clock.values for value in plain.values)
        if not self.values.isdisjoint(other.values):
            return True
        if self.is_clock:
            return False
        # As in "more than 100". Whether that is fair is for the model to say.
        steps = {own: _last_digit(own) for own in map(abs, self.amounts) if own >= 10}
        exact = list(map(abs, other.amounts))
        is_near = any(abs(own - amount) < step for own, step in steps.items() if step > 1 for amount in exact)
        return is_near or any(map(self.may_round, exact)) or self.converts(other)

    def converts(self, other: "Number") -> bool:
        """Whether it is the other number in another unit."""
        pairs = product(other.units - self.units, self.units, other.values)
        amounts = (converted(float(value), unit, wanted) for unit, wanted, value in pairs)
        return any(self.may_round(abs(Decimal(amount))) for amount in amounts if amount and math.isfinite(amount))

    def shown(self, amount: Decimal) -> str:
        """Another amount in its place, as a time, a share or a plain number."""
        if self.is_clock:
            return f"{int(amount) // 60 % 24}:{int(amount) % 60:02}"
        digits = f"{100 * amount if self.is_share else amount:,.2f}".rstrip("0").removesuffix(".")
        return f"{digits}%" if self.is_share else digits


def _last_digit(amount: Decimal) -> Decimal:
    """What its last digit but zeros counts: 100 for 8,900."""
    return Decimal(10) ** int(amount.normalize().as_tuple().exponent)


def numbers_of(text: str, language: Language) -> list[Number]:
    numerals = [own for own in reader_for(language.code).read(text) if own.family in ("number", "clock", "date part")]
    numbers = []
    while numerals:
        first = numerals.pop(0)
        values, (start, end) = first.values, first.whole
        has_minutes = bool(numerals) and _are_hours_and_minutes(first, numerals[0])
        if has_minutes or first.family == "clock":
            minutes = numerals.pop(0) if has_minutes else None
            values = frozenset(60 * hours + (min(minutes.values) if minutes else 0) for hours in first.values)
            end = minutes.whole[1] if minutes else end
        if has_minutes and first.family != "clock":
            values |= {value / 60 for value in values}
        if not text[start].isdigit() and not first.is_spelt and (scale := _SCALE.match(text, first.span[1])):
            values, end = frozenset(value * _SCALES[scale[0].lower()] for value in values), scale.end()
        units = frozenset() if has_minutes else first.units
        numbers.append(Number(values, (start, end), text[start:end], units, first.is_spelt, first.family == "clock"))
    return numbers


def _are_hours_and_minutes(first: Numeral, second: Numeral) -> bool:
    gap = second.whole[0] - first.whole[1]
    if first.family == second.family == "clock":
        # "3-4 pm" are two times, and minutes have two digits.
        return gap == 1 and second.span[1] - second.span[0] == 2 and len(second.values) == 1
    return gap <= _LONGEST_JOINT and "hour" in first.units and "minute" in second.units
