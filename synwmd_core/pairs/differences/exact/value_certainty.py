"""Whether two unequal values in English certainly make the texts differ. If not, the inference model decides."""

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import product

from synwmd_core.pairs.differences.exact import certainty
from synwmd_core.pairs.differences.exact.value_match import ValueMatch, match_of, ratio_of
from synwmd_core.pairs.differences.sides import Sides
from synwmd_core.text.languages.records import Amount, Bound, Day, StatedValue

ValuePair = tuple[StatedValue, StatedValue]

_SHARING_A_SIGN = {"USD": {"AUD", "CAD", "HKD", "MXN", "NZD", "SGD"}, "JPY": {"CNY"}}
"""The currency that a bare "$" or "¥" is read as, and the others that it may mean."""


def surely_differ(sides: Sides, one: StatedValue, other: StatedValue, pairs: Sequence[ValuePair]) -> bool:
    """Both must be read whole and measure one thing, and nothing else may make up for their difference.

    ``pairs`` has all the values that stand for each other, these two among them.
    """
    if not _are_comparable(sides, one, other):
        return False
    if _differ_only_in_unit(one, other):
        return True
    if one.bound != other.bound and not _are_far_apart(one, other):
        return False
    if certainty.is_all_else_the_same(sides, one.words, other.words):
        return True
    return (
        _have_one_role(sides, one, other)
        and not certainty.have_other_modifiers(sides, one.words, other.words)
        and not _has_unpaired_neighbour(sides, one, other, pairs)
        and not any(_make_up_for((one, other), pair) for pair in pairs if pair != (one, other))
        and not _follow_from_a_third(sides, one, other)
    )


def _differ_only_in_unit(one: StatedValue, other: StatedValue) -> bool:
    """No rewording keeps a number and changes its unit. But "a day" may be any part of "a week"."""
    first, second = one.readings[0], other.readings[0]
    if not (isinstance(first, Amount) and isinstance(second, Amount)) or one.family != "quantity":
        return False
    return (
        first.unit != second.unit
        and first.numbers == second.numbers != (Decimal(1),)
        and not _has_fuller_unit(first, second)
    )


def _has_fuller_unit(one: Amount, other: Amount) -> bool:
    """Whether one unit is a part of the other. Words can say the rest: "5 mg for each kilo" is "5 mg/kg"."""
    parts_a, parts_b = (set(re.findall(r"[a-zA-Z]+|\d", amount.unit)) for amount in (one, other))
    return parts_a < parts_b or parts_b < parts_a


def _are_far_apart(one: StatedValue, other: StatedValue) -> bool:
    """Whether no change of bound could close the gap, as it does between "under 18" and "17 or younger"."""
    first, second = one.readings[0], other.readings[0]
    if not (isinstance(first, Amount) and isinstance(second, Amount)) or one.family != "quantity":
        return False
    if first.unit != second.unit or Bound.ABOUT in (one.bound, other.bound):
        return False
    ends = [(float(own), float(rival)) for own, rival in product(first.numbers, second.numbers)]
    return all(abs(own - rival) > 1 and not certainty.are_roughly_equal(own, rival) for own, rival in ends)


def _are_comparable(sides: Sides, one: StatedValue, other: StatedValue) -> bool:
    """Whether the two are written in ways that can be set against each other."""
    first, second = one.readings[0], other.readings[0]
    if isinstance(first, Day) and isinstance(second, Day):
        # "February" may be a part of "the last day of February".
        return (first.day is None) == (second.day is None)
    if isinstance(first, str) and isinstance(second, str):
        return _are_two_codes(first, second)
    if not (isinstance(first, Amount) and isinstance(second, Amount)):
        return False
    if _is_cut_short(first) or _is_cut_short(second):
        return False
    if first.unit == second.unit:
        return first.numbers != second.numbers or _are_two_numberings(first.written, second.written)
    if match_of(one, other) in (ValueMatch.TWO_READINGS, ValueMatch.BY_THE_CALENDAR):
        return True
    if not (first.unit and second.unit):
        return _is_share(first) and _is_share(second)
    shorter, longer = sorted((sides.tokens[0][one.core[-1]].norm, sides.tokens[1][other.core[-1]].norm), key=len)
    if len(longer) > 2 and shorter.rstrip(".") == longer[0]:
        # "30 m" may be minutes, miles or months.
        return False
    ratio = _ratio(one, other)
    if ratio is None or one.family == "clock":
        # No rate of exchange or offset of a time zone is known, so the unit alone must differ.
        may_be_one_currency = _may_mean(sides, 0, one, second.unit) or _may_mean(sides, 1, other, first.unit)
        return first.numbers == second.numbers and not may_be_one_currency
    return not certainty.are_roughly_equal(ratio, 1)


def _are_two_codes(one: str, other: str) -> bool:
    """Whether they follow one pattern, as "B6" and "B12" do, and neither shortens a year, as "FY24" does."""
    pattern_a, pattern_b = (re.sub(r"\d+", "0", re.sub(r"[^\W\d]+", "a", code)) for code in (one, other))
    short_a, short_b = (re.sub(r"(?<!\d)(?:19|20)(?=\d\d(?!\d))", "", code) for code in (one, other))
    return pattern_a == pattern_b and short_a != short_b


def _is_cut_short(amount: Amount) -> bool:
    """As the range "2019-20" is."""
    return len(amount.numbers) == 2 and 0 <= amount.numbers[1] < amount.numbers[0]


def _are_two_numberings(one: str, other: str) -> bool:
    """Version 2.10 is not version 2.1, but version 2.0 is version 2, and +2 is 2."""
    plain_a, plain_b = (re.sub(r"^\+|\.0+$", "", written) for written in (one, other))
    return plain_a != plain_b


def _is_share(amount: Amount) -> bool:
    return amount.unit == "percent" or (not amount.unit and 0 < max(amount.numbers) < 1)


def _may_mean(sides: Sides, side: int, value: StatedValue, currency: str) -> bool:
    """Whether the value's currency is only a sign or a name that this other currency has too."""
    amount = value.readings[0]
    assert isinstance(amount, Amount)
    is_named = amount.unit.lower() in sides.spelling(side, value.core)
    return not is_named and not _SHARING_A_SIGN.get(amount.unit, set()).isdisjoint(currency.split())


def _ratio(one: StatedValue, other: StatedValue) -> float | None:
    first, second = one.readings[0], other.readings[0]
    if not (isinstance(first, Amount) and isinstance(second, Amount)):
        return None
    return ratio_of(first, second, is_difference=bool(one.is_difference or other.is_difference))


def _have_one_role(sides: Sides, one: StatedValue, other: StatedValue) -> bool:
    """False for "fell by a third" and "fell to two thirds", and for "3 pairs" and "6 socks"."""
    if bool(one.is_difference) != bool(other.is_difference) or _have_rival_prepositions(sides, one, other):
        return False
    first, second = one.readings[0], other.readings[0]
    if not (isinstance(first, Amount) and isinstance(second, Amount)):
        return True
    if one.family == "clock":
        return not _may_count_from_the_hour(first.numbers[0], second.numbers[0])
    if first.numbers[0] == -second.numbers[0] != 0:
        # Words can give a sign, as in "a loss of" and "plus or minus".
        return False
    if first.unit and second.unit:
        return not _has_fuller_unit(first, second)
    if _is_share(first) or _is_share(second):
        return _is_share(first) == _is_share(second) or sides.same_surroundings(one.words, other.words)
    if one.family == "quantity" and any(
        amount.numbers == (Decimal(1),) and not amount.written for amount in (first, second)
    ):
        # "One" often counts nothing, as in "from one site to another".
        return False
    noun_a, noun_b = certainty.counted(sides, 0, one.core), certainty.counted(sides, 1, other.core)
    if noun_a is None or noun_b is None:
        return noun_a is None and noun_b is None
    return sides.are_alike(noun_a, noun_b)


def _may_count_from_the_hour(one: Decimal, other: Decimal) -> bool:
    """Whether, of two times in minutes, one is the full hour of "half past seven" or "a quarter to eight"."""
    return abs(one - other) < 60 and 0 in (one % 60, other % 60)


def _have_rival_prepositions(sides: Sides, one: StatedValue, other: StatedValue) -> bool:
    """Whether one word leads to the two values by two different prepositions."""
    i, j = one.words[0] - 1, other.words[0] - 1
    if min(i, j) < 0:
        return False
    before_a, before_b = sides.tokens[0][i], sides.tokens[1][j]
    are_rivals = before_a.pos == before_b.pos == "ADP" and before_a.norm != before_b.norm
    return are_rivals and sides.are_alike(before_a.head, before_b.head)


def _has_unpaired_neighbour(sides: Sides, one: StatedValue, other: StatedValue, pairs: Sequence[ValuePair]) -> bool:
    """A value that only one text has may be the rest of this one, as in "nine in ten", or turn it into a rate."""
    for side, own in enumerate((one, other)):
        for value in set(sides.cues[side].values).difference(pair[side] for pair in pairs):
            is_rate = value.family == "frequency" and certainty.is_nearby(sides, side, own.words, value.words)
            if is_rate or certainty.is_beside(own.words, value.words):
                return True
    return False


def _make_up_for(pair: ValuePair, further: ValuePair) -> bool:
    """Whether the difference between two further values could undo that between these."""
    if match_of(*further) in (ValueMatch.EQUAL, ValueMatch.LIKELY):
        return False
    ratio, further_ratio = _ratio(*pair), _ratio(*further)
    if pair[0].family == further[0].family and (pair[0].family != "quantity" or None in (ratio, further_ratio)):
        # "Open Monday to Friday" is "closed Saturday and Sunday".
        return True
    return certainty.cancel_out(ratio, further_ratio)


def _follow_from_a_third(sides: Sides, one: StatedValue, other: StatedValue) -> bool:
    first, second = one.readings[0], other.readings[0]
    if not (isinstance(first, Amount) and isinstance(second, Amount)) or one.family != "quantity":
        return False
    if _is_share(first) and _is_share(second):
        # To the nearest percent, since a third is given as 33%.
        low, high = sorted(amount.numbers[0] * (1 if amount.unit else 100) for amount in (first, second))
        if abs(low + high - 100) < Decimal("0.5") or high - low == 100:
            return True
    stated = [
        float(number)
        for side, own in enumerate((one, other))
        for value in sides.cues[side].values
        if value != own and certainty.is_nearby(sides, side, own.words, value.words)
        if isinstance(amount := value.readings[0], Amount)
        for number in amount.numbers
        if number > 1
    ]
    return certainty.follow_from_each_other(float(first.numbers[0]), float(second.numbers[0]), stated)
