"""Whether two stated values are the same."""

import math
from decimal import Decimal
from enum import IntEnum

from synwmd_core.languages.conversion import converted
from synwmd_core.languages.records import Amount, Day, Reading, StatedValue

_CALENDAR = ("month", "quarter", "year", "decade", "century")


class ValueMatch(IntEnum):
    """From the best."""

    EQUAL = 0
    FIRST_FULLER = 1
    SECOND_FULLER = 2
    TWO_READINGS = 3
    BY_THE_CALENDAR = 4
    """As "30 days" and "one month" are."""
    OTHER_AMOUNT = 5
    OTHER_UNIT = 6


def _rounds_to(exact: float, stated: Decimal) -> bool:
    """Between systems of units people round: 5 miles is 8 km."""
    place = Decimal(1).scaleb(int(stated.as_tuple().exponent))
    return abs(exact - float(stated)) <= min(float(place) / 2, 0.02 * abs(exact))


def _of_amounts(one: Amount, other: Amount) -> ValueMatch:
    if one.unit == other.unit:
        return ValueMatch.EQUAL if one.numbers == other.numbers else ValueMatch.OTHER_AMOUNT
    units = {one.unit, other.unit}
    if one.numbers == other.numbers:
        if units == {"pound", "GBP"}:
            return ValueMatch.EQUAL
        if "" in units or ("degree" in units and units & {"degC", "degF"}):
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
    if all(math.isclose(x, y, rel_tol=1e-9, abs_tol=1e-9) for x, y in pairs):
        return ValueMatch.EQUAL
    # Within one system the factor is a whole number, and nothing needs rounding.
    factor = converted(1, one.unit, other.unit) or 1
    if math.isclose(whole := max(abs(factor), 1 / abs(factor)), round(whole), rel_tol=1e-9):
        return ValueMatch.OTHER_AMOUNT
    back = [
        (converted(float(y), other.unit, one.unit) or 0, x) for x, y in zip(one.numbers, other.numbers, strict=True)
    ]
    is_rounded = any(all(_rounds_to(*pair) for pair in way) for way in (pairs, back))
    return ValueMatch.EQUAL if is_rounded else ValueMatch.OTHER_AMOUNT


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
        return _of_amounts(one, other)
    return ValueMatch.EQUAL if one == other else ValueMatch.OTHER_AMOUNT


def _as_number(value: StatedValue) -> tuple[Reading, ...]:
    """A year that one sentence gives as a date may be a bare number in the other."""
    day = value.readings[0]
    return (
        (Amount((Decimal(day.year),), ""),) if isinstance(day, Day) and day.year and not day.month else value.readings
    )


def match_of(one: StatedValue, other: StatedValue) -> ValueMatch | None:
    """None if they are of different families. Bounds are left aside."""
    if one.family != other.family:
        is_year = {one.family, other.family} == {"date", "quantity"} and _as_number(one) == _as_number(other)
        return ValueMatch.EQUAL if is_year else None
    if len(one.readings) == len(other.readings):
        # Two dates in one format follow one convention.
        return _of_readings(one.readings[0], other.readings[0])
    best = min(_of_readings(x, y) for x in one.readings for y in other.readings)
    if best > ValueMatch.SECOND_FULLER:
        return best
    return best if one.family == "clock" else ValueMatch.TWO_READINGS
