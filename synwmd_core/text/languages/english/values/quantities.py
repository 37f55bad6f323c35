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
    return [Decimal(number) for number in re.findall(r"\d+(?:\.\d+)?", text or "")] or [Decimal(1)]


def find_frequencies(text: NumeralText) -> Iterator[StatedValue]:
    """As times for each unit, so that "every 12 hours" meets "twice daily"."""
    for found, words in text.find(_FREQUENCY):
        unit, periods = _ADVERBS.get(found["adverb"], "day"), _numbers(found["period"] or found["hours"])
        counts = [Decimal(_TIMES[found["count"]])] if found["count"] in _TIMES else _numbers(found["count"])
        if found["latin"]:
            token = text.tokens[words[0]]
            # "Bid" is also a word.
            if found[0] in ("bid", "bd", "tds") and not (
                token.text.isupper() and re.search(r"\d|tablet|dose", text.text)
            ):
                continue
            counts = [Decimal(_PRESCRIBED[found["latin"].replace(".", "")])]
        unit = (
            unit_named(found["unit"])
            if found["unit"]
            else "hour"
            if found["hours"]
            else "year"
            if found["annum"]
            else unit
        )
        periods = [Decimal(2)] if found["period"] == "other" else periods
        if all(periods):
            rates = sorted(count / period for count in counts for period in periods)
            factors = {"bi": ("2", "0.5"), "semi": ("2",), "half": ("2",)}.get(found["prefix"], ("1",))
            text.claim(found)
            readings = (Amount(tuple(rate * Decimal(factor) for rate in rates), f"1/{unit}") for factor in factors)
            yield StatedValue("frequency", words, tuple(readings))


def _once_a(words: tuple[int, ...], unit: str) -> StatedValue:
    return StatedValue("frequency", words, (Amount((Decimal(1),), f"1/{unit_named(unit)}"),))


def _unit_of(found: re.Match[str]) -> str:
    """Where several are named, as in "5 mg to 1 g" and "$5 CAD", only the same ones agree with it."""
    named = (found[part] for part in ("currency", "low_unit", "high_currency", "unit"))
    units = list(dict.fromkeys(map(unit_named, filter(None, named))))
    return " ".join(units).upper() if units[1:] else "".join(units)


def _stated(tokens: Sequence[Token], words: tuple[int, ...], numbers: Sequence[Decimal], unit: str) -> StatedValue:
    typed, before = "".join(tokens[word].norm for word in words), tokens[words[0] - 1] if words[0] else None
    written = typed.replace(",", "") if re.fullmatch(r"[-+]?[\d.,]+(?:-[\d.]+)?", typed) else ""
    value = StatedValue("quantity", words, (Amount(tuple(numbers), unit, written),))
    if written:
        return value._replace(is_label=before is not None and (before.pos in ("NOUN", "PROPN") or before.norm == "§"))
    is_compared = any(token.tag in ("JJR", "RBR") for token in tokens[words[-1] + 1 : words[-1] + 2])
    leading = norm_at(tokens, words[0] - 1)
    return value._replace(is_difference=None if leading == "of" else is_compared or leading == "by")


def _joined(tokens: Sequence[Token], first: StatedValue, second: StatedValue) -> list[StatedValue]:
    """ "2 hours and 30 minutes" is one value, and "5 mg 30 minutes" two."""
    one, other, between = first.readings[0], second.readings[0], range(first.core[-1] + 1, second.core[0])
    assert isinstance(one, Amount) and isinstance(other, Amount)
    if [tokens[word].norm for word in between] in ([], ["and"]) and len(one.numbers + other.numbers) == 2:
        rest = converted(float(other.numbers[0]), other.unit, one.unit) if one.unit != other.unit else None
        if rest and 0 < rest < 1 <= one.numbers[0] == int(one.numbers[0]):
            whole = Amount((one.numbers[0] + Decimal(f"{rest:.12g}"),), one.unit)
            return [first._replace(core=(*first.core, *between, *second.core), readings=(whole,))]
    return [first, second]


def find_quantities(text: NumeralText) -> Iterator[StatedValue]:
    yield from _without_numerals(text, only_fractions=True)
    ends, values = set(), list[StatedValue]()
    for found, words in text.find(_QUANTITY):
        numbers = [_value(part) for part in (found["low"], found["high"]) if part]
        if len(numbers) == 2 and (scale := _scale_of(text, words)) and 0 < numbers[0] * scale < numbers[1]:
            numbers[0] *= scale
        numbers[-1] += Decimal("0.5") if found["half"] else 0
        text.claim(found)
        ends |= {words[-1], text.tokens[words[-1]].head}
        value = _stated(text.tokens, words, numbers, _unit_of(found))
        values[-1:] = _joined(text.tokens, values[-1], value) if values else [value]
    yield from values
    for found, words in text.find(_RATE):
        if words[0] - 1 in ends:
            text.claim(found)
            yield _once_a(words, found["unit"])
    yield from _without_numerals(text, only_fractions=False)


def _without_numerals(text: NumeralText, only_fractions: bool) -> Iterator[StatedValue]:
    """ "A year and a half", "half an hour", "a week"."""
    for found, words in text.find(_ONE):
        part = found["part"] or "half"
        if only_fractions and not (found["unit"] and (found["half"] or part not in ("a", "an"))):
            continue
        if part in ("a half", "half a") and text.text.endswith(" and ", 0, found.start()):
            continue
        text.claim(found)
        amount = Decimal("0.5" if "half" in part else "0.25" if "quarter" in part else "1.5" if found["half"] else "1")
        yield StatedValue("quantity", words, (Amount((amount,), unit_named(found["unit"] or "")),))


def _scale_of(text: NumeralText, words: tuple[int, ...]) -> int:
    """In "2 to 3 million", the last word counts for both ends."""
    scales = [SCALES[norm] for word in words if (norm := text.tokens[word].norm) in SCALES]
    return scales[0] if len(scales) == 1 else 0
