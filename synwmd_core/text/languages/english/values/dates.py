"""Dates and times of day. dateutil reads what these patterns find."""

import re
from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal

from dateutil import parser

from synwmd_core.text.languages.english.values.numeral_text import NumeralText, whole_tokens
from synwmd_core.text.languages.records import Amount, Day, StatedValue

_NAMES = parser.parserinfo()
_MONTH = "(?:" + "|".join(name.lower() for names in _NAMES.MONTHS for name in names) + r")(?: ?\.(?= \d))?"
_WEEKDAY = "|".join(names[-1].lower() for names in _NAMES.WEEKDAYS)
_DAY = r"[0-3]?\d(?:th)?"
_YEAR = r"[12]\d{3}"
_NOON = 12 * 60
_WHOLE_DAY = 24 * 60
_DATE = whole_tokens(
    rf"(?:(?P<weekday>{_WEEKDAY})(?: ,)? )?(?P<date>(?:the )?{_DAY} (?:day of |of )?{_MONTH}(?:(?: ,)? {_YEAR})?"
    rf"|{_MONTH} (?:the )?{_DAY}(?:(?: ,)? {_YEAR})?|{_MONTH} (?:of |, )?{_YEAR}|{_YEAR} ?[-/] ?[01]?\d ?[-/] ?[0-3]?\d"
    rf"|(?P<numeric>[0-3]?\d(?:/[0-3]?\d/(?:\d\d)?\d\d|(?:\.| ?- ?)[0-3]?\d(?:\.| ?- ?){_YEAR}))|(?P<month>{_MONTH}))"
    rf"|(?P<alone>{_WEEKDAY})"
)
_BARE_YEAR = whole_tokens(r"(?:1[5-9]|20)\d\d")
_CLOCK = whole_tokens(
    r"(?:(?P<hour>[012]?\d)(?:[:.](?P<minute>[0-5]\d))? ?(?:o'clock )?"
    r"(?P<half>[ap]\.?m\.?|in the (?:morning|afternoon|evening))|(?P<full>[012]?\d:[0-5]\d)(?::00)?"
    r"|(?P<about>[01]?\d) o'clock|(?:12 )?(?P<named>noon|midday|midnight))"
    r"(?: (?P<zone>utc|gmt|bst|cet|cest|[ecmp][sd]?t))?"
)
_DEFAULTS = datetime(2000, 1, 1), datetime(2004, 3, 2)
"""What differs between a reading with each is what the text leaves out."""


def _day(text: str, day_first: bool, weekday: int | None) -> Day | None:
    try:
        one, other = (parser.parse(text, default=default, dayfirst=day_first).timetuple()[:3] for default in _DEFAULTS)
    except (ValueError, OverflowError):
        return None
    year, month, day = (part if part == again else None for part, again in zip(one, other, strict=True))
    return Day(year, month, day, weekday)


def _days(found: re.Match[str]) -> tuple[Day, ...]:
    """Each day that the match can mean. One in digits alone may have its month or its day first."""
    weekday = _NAMES.weekday(found["weekday"] or found["alone"] or "")
    plain = " ".join(word for word in (found["date"] or "").split() if word not in ("the", "day", "."))
    plain = plain.replace(" - ", "-")
    if not plain:
        return (Day(year=None, month=None, day=None, weekday=weekday),)
    days = [_day(plain, day_first=False, weekday=weekday)]
    if found["numeric"]:
        days.append(_day(plain, day_first=True, weekday=weekday))
    return tuple(dict.fromkeys(day for day in days if day is not None))


def find_dates(text: NumeralText) -> Iterator[StatedValue]:
    for found, words in text.find(_DATE):
        tokens = [text.tokens[word] for word in words]
        # "May" and "march" are verbs too, and "Jan" is a name.
        is_verb = any(
            token.norm in ("may", "march", "mar") and token.pos in ("AUX", "VERB") and token.text.islower()
            for token in tokens
        )
        if is_verb:
            continue
        if lone_month := found["month"]:
            is_abbreviated = len(lone_month) < 4 and lone_month != "may"
            if is_abbreviated or tokens[-1].pos != "PROPN":
                continue
        if readings := _days(found):
            text.claim(found)
            yield StatedValue("date", words, readings)


def find_years(text: NumeralText) -> Iterator[StatedValue]:
    """Four digits without a comma, after a word that leads to a time."""
    for found, words in text.find(_BARE_YEAR):
        token = text.tokens[words[0]]
        before = text.text[: found.start()].split()[-1:]
        is_dated = bool(before) and before[0] in ("in", "since", "until", "before", "after", "by", "during", "year")
        opens_a_range = text.text.startswith((" -", " to"), found.end())
        if is_dated and token.norm == found[0] and token.dep != "nummod" and not opens_a_range:
            text.claim(found)
            yield StatedValue("date", words, (Day(year=int(found[0]), month=None, day=None),))


def find_clock_times(text: NumeralText) -> Iterator[StatedValue]:
    for found, words in text.find(_CLOCK):
        text.claim(found)
        zone = (found["zone"] or "").upper().replace("GMT", "UTC")
        yield StatedValue("clock", words, tuple(Amount((Decimal(minutes),), zone) for minutes in _times(found)))


def _times(found: re.Match[str]) -> list[int]:
    """Each time that the match can mean, in minutes after midnight."""
    if found["hour"]:
        minutes = 60 * (int(found["hour"]) % 12) + int(found["minute"] or 0)
        is_late = found["half"].startswith("p") or found["half"].endswith(("noon", "evening"))
        return [minutes + _NOON if is_late else minutes]
    if found["named"]:
        return [0 if found["named"] == "midnight" else _NOON]
    hour, _, minute = (found["full"] or found["about"]).partition(":")
    minutes = 60 * (int(hour) % 24) + int(minute or 0)
    may_be_either_half = 0 < int(hour) <= 12 and not hour.startswith("0")
    return [minutes, (minutes + _NOON) % _WHOLE_DAY] if may_be_either_half else [minutes]
