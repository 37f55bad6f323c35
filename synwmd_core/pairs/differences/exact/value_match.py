"""Whether two stated values are the same."""

import math
import re
from decimal import Decimal
from enum import IntEnum

from synwmd_core.text.languages.conversion import converted
from synwmd_core.text.languages.records import Amount, Day, Reading, StatedValue

TWO_CODES = "{a} and {b} are one number, but would be two different codes"
TWO_LENGTHS_OF_TIME = "{a} and {b} are not always the same length of time"
"""The reasons for ``OTHER_DIGITS`` and ``BY_THE_CALENDAR``, as templates for ``Sides.finding``."""

_CALENDAR = ("month", "quarter", "year", "decade", "century")
_SCALES = {"degC", "degF"}


class ValueMatch(IntEnum):
    """How well two values agree, from the best to the worst."""

    EQUAL = 0
    LIKELY = 1
    """Equal after rounding, or in the likelier reading."""
    FIRST_FULLER = 2
    """They agree, and the first says more: it has a unit, or a further part of a date."""
    SECOND_FULLER = 3
    OTHER_DIGITS = 4
    """One number, but two codes: "4.10" and "4.1"."""
    TWO_READINGS = 5
    """One of them can be read two ways, and only one reading agrees."""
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
        return _of_one_unit(one, other)
    units = {one.unit, other.unit}
    bare = other if one.unit else one
    if units == {"", "percent"} and 0 < max(bare.numbers) < 1:
        # "0.25" is "25%".
        one, other = (amount._replace(unit=amount.unit or "one") for amount in (one, other))
    elif one.numbers == other.numbers:
        if "pounds" in units and units & {"GBP", "pound"}:
            return ValueMatch.LIKELY
        if "" in units or ("degree" in units and units & _SCALES):
            return ValueMatch.FIRST_FULLER if other.unit in ("", "degree") else ValueMatch.SECOND_FULLER
    return _of_converted(one, other, has_bare_number="" in units)


def _of_one_unit(one: Amount, other: Amount) -> ValueMatch:
    if one.numbers != other.numbers:
        return ValueMatch.OTHER_AMOUNT
    # ".5" and "0.5" are not two codes.
    codes = {re.sub(r"^(-?)0\.", r"\1.", amount.written) for amount in (one, other)} - {""}
    return ValueMatch.OTHER_DIGITS if len(codes) == 2 else ValueMatch.EQUAL


def _of_converted(one: Amount, other: Amount, *, has_bare_number: bool) -> ValueMatch:
    """The match of two amounts once the first is in the second's unit."""
    results = [converted(float(number), one.unit, other.unit) for number in one.numbers]
    in_other_unit = [result for result in results if result is not None]
    if not in_other_unit:
        return ValueMatch.OTHER_AMOUNT if has_bare_number else ValueMatch.OTHER_UNIT
    if len(in_other_unit) != len(other.numbers):
        return ValueMatch.OTHER_AMOUNT
    forth = list(zip(in_other_unit, other.numbers, strict=True))
    if _is_of_the_calendar(one.unit) != _is_of_the_calendar(other.unit):
        is_near = all(math.isclose(exact, stated, rel_tol=0.09) for exact, stated in forth)
        return ValueMatch.BY_THE_CALENDAR if is_near else ValueMatch.OTHER_AMOUNT
    # 32 °F converts to nearly 0 °C, where no relative tolerance helps.
    near_zero = 1e-11 if {one.unit, other.unit} == _SCALES else 0.0
    if all(math.isclose(exact, stated, rel_tol=1e-11, abs_tol=near_zero) for exact, stated in forth):
        return ValueMatch.EQUAL
    if not has_bare_number and _are_of_one_system(one.unit, other.unit):
        return ValueMatch.OTHER_AMOUNT
    in_first_unit = [converted(float(number), other.unit, one.unit) or 0 for number in other.numbers]
    back = list(zip(in_first_unit, one.numbers, strict=True))
    is_rounded = any(all(_rounds_to(exact, stated) for exact, stated in way) for way in (forth, back))
    return ValueMatch.LIKELY if is_rounded else ValueMatch.OTHER_AMOUNT


def ratio_of(one: Amount, other: Amount, *, is_difference: bool = False) -> float | None:
    """How many times the second goes into the first. None if their units do not convert, or the second is zero."""
    units = [amount.unit or "one" for amount in (one, other)]
    if is_difference and set(units) == _SCALES:
        units = [f"delta_{unit}" for unit in units]
    in_other_unit = converted(float(one.numbers[-1]), *units)
    if in_other_unit is None or not float(other.numbers[-1]):
        return None
    return in_other_unit / float(other.numbers[-1])


def _is_of_the_calendar(unit: str) -> bool:
    return unit.removeprefix("1/") in _CALENDAR


def _are_of_one_system(one: str, other: str) -> bool:
    """Within one system the factor between two units is a whole number, and nothing needs rounding."""
    factor = abs(converted(1, one, other) or 1)
    larger = max(factor, 1 / factor)
    return math.isclose(larger, round(larger), rel_tol=1e-9)


def _of_days(one: Day, other: Day) -> ValueMatch:
    parts = list(zip(one, other, strict=True))
    if any(first is not None and second is not None and first != second for first, second in parts):
        return ValueMatch.OTHER_AMOUNT
    # A weekday adds nothing to a date that has its day.
    is_one_date = (one.year, one.month, one.day) == (other.year, other.month, other.day)
    if is_one_date and (one.day or one == other):
        return ValueMatch.EQUAL
    first_is_fuller = any(first is not None and second is None for first, second in parts)
    second_is_fuller = any(first is None and second is not None for first, second in parts)
    if first_is_fuller and second_is_fuller:
        return ValueMatch.OTHER_UNIT
    return ValueMatch.FIRST_FULLER if first_is_fuller else ValueMatch.SECOND_FULLER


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


def _of_temperatures(one: Amount, other: Amount, are_differences: set[bool | None]) -> ValueMatch:
    """10 °C is 50 °F, but a rise of 10 °C is one of 18 °F. ``are_differences`` has each value's ``is_difference``."""
    as_levels = match_of_amounts(one, other)
    as_differences = match_of_amounts(
        one._replace(unit=f"delta_{one.unit}"), other._replace(unit=f"delta_{other.unit}")
    )
    if True in are_differences:
        return as_differences
    if None not in are_differences:
        return as_levels
    return max(min(as_levels, as_differences), ValueMatch.TWO_READINGS)


def match_of(one: StatedValue, other: StatedValue) -> ValueMatch | None:
    """How well two values agree, whatever their bounds. None if they are of different families."""
    if one.family != other.family:
        is_year = {one.family, other.family} == {"date", "quantity"} and _as_number(one) == _as_number(other)
        return ValueMatch.EQUAL if is_year else None
    first, second = one.readings[0], other.readings[0]
    if isinstance(first, Amount) and isinstance(second, Amount) and {first.unit, second.unit} == _SCALES:
        return _of_temperatures(first, second, {one.is_difference, other.is_difference})
    if len(one.readings) == len(other.readings):
        # Two dates in one format follow one convention.
        return _of_readings(first, second)
    best = min(_of_readings(own, rival) for own in one.readings for rival in other.readings)
    if best > ValueMatch.SECOND_FULLER:
        return best
    return max(best, ValueMatch.LIKELY) if one.family == "clock" else ValueMatch.TWO_READINGS
