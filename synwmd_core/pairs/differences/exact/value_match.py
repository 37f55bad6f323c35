"""Whether two stated values are the same."""

import math
import re
from decimal import Decimal
from enum import IntEnum

from synwmd_core.text.languages.conversion import converted
from synwmd_core.text.languages.records import Amount, Day, Reading, StatedValue

_CALENDAR = ("month", "quarter", "year", "decade", "century")
_SCALES = {"degC", "degF"}


class ValueMatch(IntEnum):
    """From the best."""

    EQUAL = 0
    LIKELY = 1
    """Equal after rounding, or in the likelier reading."""
    FIRST_FULLER = 2
    SECOND_FULLER = 3
    OTHER_DIGITS = 4
    """One number, but two codes: "4.10" and "4.1"."""
    TWO_READINGS = 5
    BY_THE_CALENDAR = 6
    """As "30 days" and "one month" are."""
    OTHER_AMOUNT = 7
    OTHER_UNIT = 8


def _rounds_to(exact: float, stated: Decimal) -> bool:
    """Between systems of units people round: 5 miles is 8 km."""
    place = Decimal(1).scaleb(int(stated.as_tuple().exponent))
    return abs(exact - float(stated)) <= min(float(place) / 2, 0.02 * abs(exact))


def match_of_amounts(one: Amount, other: Amount) -> ValueMatch:
    if one.unit == other.unit:
        if one.numbers != other.numbers:
            return ValueMatch.OTHER_AMOUNT
        codes = {re.sub(r"^(-?)0\.", r"\1.", amount.written) for amount in (one, other)} - {""}
        return ValueMatch.OTHER_DIGITS if len(codes) == 2 else ValueMatch.EQUAL
    units = {one.unit, other.unit}
    if units == {"", "percent"} and 0 < max(min((one, other), key=lambda amount: amount.unit).numbers) < 1:
        one, other = (amount._replace(unit=amount.unit or "one") for amount in (one, other))
    elif one.numbers == other.numbers:
        if "pounds" in units and units & {"GBP", "pound"}:
            return ValueMatch.LIKELY
        if "" in units or ("degree" in units and units & _SCALES):
            return ValueMatch.FIRST_FULLER if other.unit in ("", "degree") else ValueMatch.SECOND_FULLER
    there = [value for number in one.numbers if (value := converted(float(number), one.unit, other.unit)) is not None]
    if not there:
        return ValueMatch.OTHER_AMOUNT if "" in units else ValueMatch.OTHER_UNIT
    if len(there) != len(other.numbers):
        return ValueMatch.OTHER_AMOUNT
    pairs = list(zip(there, other.numbers, strict=True))
    if sum(unit.removeprefix("1/") in _CALENDAR for unit in units) == 1:
        is_near = all(math.isclose(x, y, rel_tol=0.09) for x, y in pairs)
        return ValueMatch.BY_THE_CALENDAR if is_near else ValueMatch.OTHER_AMOUNT
    if all(math.isclose(x, y, rel_tol=1e-11, abs_tol=1e-11 * (units == _SCALES)) for x, y in pairs):
        return ValueMatch.EQUAL
    # Within one system the factor is a whole number, and nothing needs rounding.
    factor = converted(1, one.unit, other.unit) or 1
    if "" not in units and math.isclose(whole := max(abs(factor), 1 / abs(factor)), round(whole), rel_tol=1e-9):
        return ValueMatch.OTHER_AMOUNT
    back = [
        (converted(float(y), other.unit, one.unit) or 0, x) for x, y in zip(one.numbers, other.numbers, strict=True)
    ]
    is_rounded = any(all(_rounds_to(*pair) for pair in way) for way in (pairs, back))
    return ValueMatch.LIKELY if is_rounded else ValueMatch.OTHER_AMOUNT


def _of_days(one: Day, other: Day) -> ValueMatch:
    shared = [(x, y) for x, y in zip(one, other, strict=True) if x is not None and y is not None]
    if any(x != y for x, y in shared):
        return ValueMatch.OTHER_AMOUNT
    if one[:3] == other[:3] and (one.day or one == other):
        return ValueMatch.EQUAL
    fuller = [
        any(x is not None and y is None for x, y in zip(*pair, strict=True)) for pair in ((one, other), (other, one))
    ]
    return ValueMatch.OTHER_UNIT if all(fuller) else ValueMatch.FIRST_FULLER if fuller[0] else ValueMatch.SECOND_FULLER


def _of_readings(one: Reading, other: Reading) -> ValueMatch:
    if isinstance(one, Day) and isinstance(other, Day):
        return _of_days(one, other)
    if isinstance(one, Amount) and isinstance(other, Amount):
        return match_of_amounts(one, other)
    return ValueMatch.EQUAL if one == other else ValueMatch.OTHER_AMOUNT


def _as_number(value: StatedValue) -> tuple[Reading, ...]:
    """A year that one sentence gives as a date may be a bare number in the other."""
    day = value.readings[0]
    if isinstance(day, Day) and day.year and not day.month:
        return (Amount((Decimal(day.year),), "", str(day.year)),)
    return value.readings


def _of_temperatures(x: Amount, y: Amount, are_differences: set[bool | None]) -> ValueMatch:
    """10 °C is 50 °F, but a rise of 10 °C is one of 18 °F."""
    levels = match_of_amounts(x, y)
    differences = match_of_amounts(x._replace(unit=f"delta_{x.unit}"), y._replace(unit=f"delta_{y.unit}"))
    if True in are_differences or None not in are_differences:
        return differences if True in are_differences else levels
    return max(min(levels, differences), ValueMatch.TWO_READINGS)


def match_of(one: StatedValue, other: StatedValue) -> ValueMatch | None:
    """None if they are of different families. Bounds are left aside."""
    if one.family != other.family:
        is_year = {one.family, other.family} == {"date", "quantity"} and _as_number(one) == _as_number(other)
        return ValueMatch.EQUAL if is_year else None
    x, y = one.readings[0], other.readings[0]
    if isinstance(x, Amount) and isinstance(y, Amount) and {x.unit, y.unit} == _SCALES:
        return _of_temperatures(x, y, {one.is_difference, other.is_difference})
    if len(one.readings) == len(other.readings):
        # Two dates in one format follow one convention.
        return _of_readings(x, y)
    best = min(_of_readings(x, y) for x in one.readings for y in other.readings)
    if best > ValueMatch.SECOND_FULLER:
        return best
    return max(best, ValueMatch.LIKELY) if one.family == "clock" else ValueMatch.TWO_READINGS
