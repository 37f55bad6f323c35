"""Amounts with their units, ranges and frequencies."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from decimal import Decimal

from synwmd_core.text.languages.conversion import converted
from synwmd_core.text.languages.english.numbers import SCALES
from synwmd_core.text.languages.english.values.numeral_text import NumeralText, whole_tokens
from synwmd_core.text.languages.english.values.units import CURRENCY, SIMPLE_UNIT, TIME_UNIT, unit_named
from synwmd_core.text.languages.records import Amount, StatedValue
from synwmd_core.text.tokens import Token, norm_at

_PARTS = {"half": 2, "halves": 2, "3th": 3, "thirds": 3, "quarter": 4, "quarters": 4, "fifths": 5, "tenths": 10}
_PLAIN = r"-?\d{1,99}(?:\.\d{1,30})?"
_FRACTION = r"\d/[1-9]\d?|[¼-¾⅐-⅞]"
_NUMBER = (
    rf"(?:(?:minus|negative) )?(?:{_PLAIN} and (?:an?|1) (?:- )?(?:half|quarter)|(?:\d{{1,9}} ?)?(?:{_FRACTION})"
    rf"|(?:\d|a) (?:- )?(?:{'|'.join(_PARTS)})(?= of| \W|$)|\d (?:- )?(?:half|thirds)|(?:a (?=100))?{_PLAIN})"
)
_LENGTH = r"(?:kms?|m|miles?|(?:kilo)?met(?:er|re)s?)"
_UNIT = (
    rf"{_LENGTH}(?: ?/ ?| per | an? )(?:hours?|hr?|seconds?|s)|(?:(?:square|sq|cubic) )?{SIMPLE_UNIT}"
    rf"(?:(?: ?/ ?| per )(?!{TIME_UNIT}\b){SIMPLE_UNIT})?(?:/{TIME_UNIT})?|{CURRENCY}"
)
_QUANTITY = whole_tokens(
    rf"(?P<between>between )?(?:(?P<currency>{CURRENCY}) )?(?P<low>{_NUMBER})"
    # Contracts say it twice: "thirty (30) days".
    rf"(?: \( (?P=low) \))?"
    rf"(?:(?: (?P<low_unit>{_UNIT}))? (?(between)and|(?:-|to|through)) (?:(?P<high_currency>{CURRENCY}) )?"
    rf"(?P<high>{_NUMBER}))?"
    rf"(?: (?:- )?(?P<unit>{_UNIT})(?: \( (?:{CURRENCY} )?(?P=low)(?: %)? \))?(?P<half> and a half)?)?"
)
_ONE = whole_tokens(
    rf"(?P<part>half an?|a half|a quarter of an?|an?) "
    rf"(?P<unit>(?!quarter|second){TIME_UNIT}|(?<=half a )(?:{_UNIT}))(?P<half> and a half)?|half(?= of| the)"
)
_ADVERBS = {"hourly": "hour", "daily": "day", "weekly": "week", "fortnightly": "fortnight"}
_ADVERBS |= {"monthly": "month", "quarterly": "quarter", "yearly": "year", "annually": "year", "annual": "year"}
_TIMES = {"once": 1, "twice": 2, "thrice": 3}
_PREFIX_FACTORS = {"bi": ("2", "0.5"), "semi": ("2",), "half": ("2",)}
"""By how much a prefix may multiply a rate. "Biweekly" has two readings."""
_PRESCRIBED = {"qd": 1, "bid": 2, "bd": 2, "tid": 3, "tds": 3, "qid": 4, "qds": 4}
_FREQUENCY = whole_tokens(
    rf"(?:(?P<count>once|twice|thrice|(?:\d{{1,4}} (?:-|to|or) )?\d{{1,4}} times?) (?:- )?)?"
    rf"(?:(?P<prefix>bi|semi|half)?(?: - |-)?(?P<adverb>{'|'.join(_ADVERBS)})"
    rf"|(?:every|each|per|/|(?(count)an?|(?!))) "
    rf"(?:(?P<period>other|(?:{_PLAIN} (?:-|to) )?{_PLAIN}) )?(?P<unit>{TIME_UNIT}))"
    r"|q ?(?P<hours>\d{1,2}) ?h|(?P<annum>p\.a\.?)|(?P<latin>q\.?d|b\.?i?\.?d|t\.?i\.?d|tds|q\.?i\.?d|qds)\.?"
)
_RATE = whole_tokens(rf"(?:an?|/) (?P<unit>{TIME_UNIT})(?! ago| later| earlier| before| after| and a half)")


def _value(text: str) -> Decimal:
    words = text.replace(" - ", " ").split()
    if words[0] in ("minus", "negative"):
        return -_value(" ".join(words[1:]))
    if "and" in words:
        return _value(words[0]) + _value(" ".join(words[2:]))
    if words[-1] in _PARTS:
        return Decimal(1 if words[0].isalpha() else words[0]) / _PARTS[words[-1]]
    if found := re.fullmatch(rf"(\d+)?? ?({_FRACTION})", text):
        above, below = re.split("[/⁄]", unicodedata.normalize("NFKC", found[2]))
        return Decimal(found[1] or 0) + Decimal(above) / Decimal(below)
    return Decimal(words[-1])


def _numbers(text: str | None) -> list[Decimal]:
    """The numbers in the text, or 1 if it has none."""
    return [Decimal(number) for number in re.findall(r"\d+(?:\.\d+)?", text or "")] or [Decimal(1)]


def find_frequencies(text: NumeralText) -> Iterator[StatedValue]:
    """As times for each unit, so that "every 12 hours" meets "twice daily"."""
    for found, words in text.find(_FREQUENCY):
        # "Bid" is also a word.
        if found["latin"] and found[0] in ("bid", "bd", "tds"):
            is_prescription = text.tokens[words[0]].text.isupper() and re.search(r"\d|tablet|dose", text.text)
            if not is_prescription:
                continue
        periods = [Decimal(2)] if found["period"] == "other" else _numbers(found["period"] or found["hours"])
        if not all(periods):
            continue
        rates = sorted(count / period for count in _counts(found) for period in periods)
        unit = f"1/{_period_unit(found)}"
        factors = _PREFIX_FACTORS.get(found["prefix"], ("1",))
        text.claim(found)
        readings = tuple(Amount(tuple(rate * Decimal(factor) for rate in rates), unit) for factor in factors)
        yield StatedValue("frequency", words, readings)


def _counts(found: re.Match[str]) -> list[Decimal]:
    """How many times in each period: one number, or the two ends of a range."""
    if found["latin"]:
        return [Decimal(_PRESCRIBED[found["latin"].replace(".", "")])]
    if found["count"] in _TIMES:
        return [Decimal(_TIMES[found["count"]])]
    return _numbers(found["count"])


def _period_unit(found: re.Match[str]) -> str:
    if found["unit"]:
        return unit_named(found["unit"])
    if found["hours"]:
        return "hour"
    if found["annum"]:
        return "year"
    return _ADVERBS.get(found["adverb"], "day")


def _once_a(words: tuple[int, ...], unit: str) -> StatedValue:
    return StatedValue("frequency", words, (Amount((Decimal(1),), f"1/{unit_named(unit)}"),))


def _unit_of(found: re.Match[str]) -> str:
    """Where several are named, as in "5 mg to 1 g" and "$5 CAD", only the same ones agree with it."""
    named = (found[part] for part in ("currency", "low_unit", "high_currency", "unit"))
    units = list(dict.fromkeys(map(unit_named, filter(None, named))))
    return " ".join(units).upper() if len(units) > 1 else "".join(units)


def _stated(tokens: Sequence[Token], words: tuple[int, ...], numbers: Sequence[Decimal], unit: str) -> StatedValue:
    typed = "".join(tokens[word].norm for word in words)
    before = tokens[words[0] - 1] if words[0] else None
    written = typed.replace(",", "") if re.fullmatch(r"[-+]?[\d.,]+(?:-[\d.]+)?", typed) else ""
    value = StatedValue("quantity", words, (Amount(tuple(numbers), unit, written),))
    if written:
        return value._replace(is_label=before is not None and (before.pos in ("NOUN", "PROPN") or before.norm == "§"))
    is_compared = any(token.tag in ("JJR", "RBR") for token in tokens[words[-1] + 1 : words[-1] + 2])
    leading = norm_at(tokens, words[0] - 1)
    if leading == "of":
        # Either "a rise of 5 °C" or "a temperature of 5 °C".
        return value._replace(is_difference=None)
    return value._replace(is_difference=is_compared or leading == "by")


def _joined(tokens: Sequence[Token], first: StatedValue, second: StatedValue) -> list[StatedValue]:
    """One value for "2 hours and 30 minutes", and two for "5 mg 30 minutes"."""
    one, other = first.readings[0], second.readings[0]
    assert isinstance(one, Amount) and isinstance(other, Amount)
    between = range(first.core[-1] + 1, second.core[0])
    are_adjacent = [tokens[word].norm for word in between] in ([], ["and"])
    has_range = len(one.numbers + other.numbers) > 2
    if are_adjacent and not has_range and one.unit != other.unit:
        whole = one.numbers[0]
        fraction = converted(float(other.numbers[0]), other.unit, one.unit)
        if fraction and 0 < fraction < 1 and whole >= 1 and whole == int(whole):
            total = Amount((whole + Decimal(f"{fraction:.12g}"),), one.unit)
            return [first._replace(core=(*first.core, *between, *second.core), readings=(total,))]
    return [first, second]


def find_quantities(text: NumeralText) -> Iterator[StatedValue]:
    yield from _without_numerals(text, only_fractions=True)
    values: list[StatedValue] = []
    # The tokens after which "a day" is a rate, as in "5 mg a day" and "2 tablets a day".
    ends = set()
    for found, words in text.find(_QUANTITY):
        numbers = [_value(part) for part in (found["low"], found["high"]) if part]
        if len(numbers) == 2:
            scaled_low = numbers[0] * _scale_of(text, words)
            if 0 < scaled_low < numbers[1]:
                numbers[0] = scaled_low
        numbers[-1] += Decimal("0.5") if found["half"] else 0
        text.claim(found)
        ends |= {words[-1], text.tokens[words[-1]].head}
        value = _stated(text.tokens, words, numbers, _unit_of(found))
        if values:
            previous = values.pop()
            values += _joined(text.tokens, previous, value)
        else:
            values.append(value)
    yield from values
    for found, words in text.find(_RATE):
        if words[0] - 1 in ends:
            text.claim(found)
            yield _once_a(words, found["unit"])
    yield from _without_numerals(text, only_fractions=False)


def _without_numerals(text: NumeralText, only_fractions: bool) -> Iterator[StatedValue]:
    """Amounts such as "a year and a half", "half an hour" and "a week"."""
    for found, words in text.find(_ONE):
        part = found["part"] or "half"
        if only_fractions and not (found["unit"] and (found["half"] or part not in ("a", "an"))):
            continue
        if part in ("a half", "half a") and text.text.endswith(" and ", 0, found.start()):
            continue
        text.claim(found)
        if "half" in part:
            amount = Decimal("0.5")
        elif "quarter" in part:
            amount = Decimal("0.25")
        elif found["half"]:
            amount = Decimal("1.5")
        else:
            amount = Decimal(1)
        yield StatedValue("quantity", words, (Amount((amount,), unit_named(found["unit"] or "")),))


def _scale_of(text: NumeralText, words: tuple[int, ...]) -> int:
    """The factor of "million" in "2 to 3 million", which counts for both ends. 0 unless there is one such word."""
    norms = [text.tokens[word].norm for word in words]
    scales = [SCALES[norm] for norm in norms if norm in SCALES]
    return scales[0] if len(scales) == 1 else 0
