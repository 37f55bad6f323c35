"""The values of a text in any language, read by that language's conventions."""

import re
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from synwmd_core.text.languages.conventions import Conventions, conventions_of
from synwmd_core.text.tokens import Span

_LETTER = r"[^\W\d_\u3040-\ud7ff]"
"""Of a script that sets its words apart."""
_START = rf"(?:(?<!{_LETTER})|(?!{_LETTER}))"
_END = rf"(?:(?!{_LETTER})|(?<!{_LETTER}))"
_DIGITS = re.compile(
    r"(?<!\d)(?:(?P<date>\d{1,4}(?P<mark>[./-]) ?\d\d?(?P=mark) ?\d{1,4}(?![.,]?\d))"
    r"|(?P<hour>[012]?\d)(?::|h| h |\.(?=\d\d ?[ap]\.?m\b))(?P<minute>[0-5]\d)(?!\d)"
    r"|\d{1,3}(?:,\d\d){1,6},\d{3}(?!\d)|\d{1,3}(?P<group>[ .,'])\d{3}(?:(?P=group)\d{3}){0,9}(?!\d)(?:[.,]\d{1,30})?"
    r"|\d{1,99}(?:[.,]\d{1,30})?)"
)
_AFTERNOON = re.compile(r" ?p\.?m\b", re.IGNORECASE)
_JOINT = re.compile(r"[ -]?(?P<word>[a-z]{1,3} )?")
_BETWEEN_ENDS = re.compile(r" ?(?:[-–~]|[^\W\d]{1,4}) ?")
_MOST_PARTS = 12


class Numeral(NamedTuple):
    values: frozenset[Decimal]
    """Each way in which it can be read."""
    span: Span
    whole: Span
    """With its unit."""
    units: frozenset[str] = frozenset()
    """What its unit may be."""
    family: str = "number"
    """Or month, weekday, clock, or "date part" where that may be a day or a month."""
    is_spelt: bool = False


class _Patterns(NamedTuple):
    word: re.Pattern[str]
    ordinal: re.Pattern[str]
    calendar: re.Pattern[str]
    unit: re.Pattern[str]
    currency: re.Pattern[str]
    minus: re.Pattern[str]


def _any_of(spellings: Iterable[str]) -> str:
    escaped = (re.escape(text) for text in sorted(spellings, key=lambda text: (-len(text), text)))
    return "|".join(escaped) or "(?!)"


def _value_of(table: Mapping[str, int], text: str) -> int:
    """A match that ignores case can still have a letter whose small form is another."""
    return table.get(text.lower(), 0)


class NumeralReader:
    def __init__(self, known: Conventions) -> None:
        self._known = known
        self._words = {**known.scales, **known.cardinals}
        currencies = [text for text, units in known.symbols.items() if min(units).isupper()]
        names = f"(?i:(?P<name>{_any_of(known.names)})(?:(?<={_LETTER}{{4}}){_LETTER}{{1,2}})?)"
        self._patterns = _Patterns(
            word=re.compile(_any_of(self._words), re.IGNORECASE),
            ordinal=re.compile(f"{_START}(?:{_any_of(known.ordinals)}){_END}", re.IGNORECASE),
            calendar=re.compile(rf"(?<!\d){_START}(?:{_any_of(known.calendar)}){_END}", re.IGNORECASE),
            unit=re.compile(f"[ -]?(?:{names}|(?P<symbol>{_any_of(known.symbols)})){_END}"),
            currency=re.compile(rf"{_START}(?P<symbol>{_any_of(currencies)}) ?$"),
            minus=re.compile(
                rf"(?:(?:^|(?<=[^\d%°] )|(?<=[(\u3040-\ud7ff]))[-−–]|{_START}(?:{_any_of(known.minus)}) ?)$"
            ),
        )

    def read(self, text: str) -> list[Numeral]:
        """In reading order. A date is its day, its month and its year, so that any order and any range compare."""
        found: list[Numeral] = []
        for match in self._patterns.calendar.finditer(text):
            family, number = self._known.calendar.get(match[0].lower(), ("month", 0))
            found.append(
                Numeral(frozenset({Decimal(number)}), match.span(), match.span(), family=family, is_spelt=True)
            )
        for finder in (self._in_digits, self._in_words, self._ordinals):
            taken = {place for numeral in found for place in range(*numeral.whole)}
            for numeral in finder(text):
                if taken.isdisjoint(range(*numeral.span)):
                    found.append(numeral)
                    taken.update(range(*numeral.whole))
        found.sort(key=lambda numeral: numeral.span)
        all_but_last = [self._as_start_of_range(text, numeral, following) for numeral, following in pairwise(found)]
        return all_but_last + found[-1:]

    def _as_start_of_range(self, text: str, numeral: Numeral, following: Numeral) -> Numeral:
        """In "2 to 3 million", the last word may count for both ends."""
        digits = _DIGITS.match(text, following.span[0])
        is_range = _BETWEEN_ENDS.fullmatch(text, numeral.span[1], following.whole[0])
        if not (is_range and digits and digits.end() < following.span[1]):
            return numeral
        # The upper end without the word that multiplies it.
        high = self._number(digits[0])
        if not high:
            return numeral
        return numeral._replace(values=numeral.values | {max(numeral.values) * max(following.values) / high})

    def _in_digits(self, text: str) -> Iterator[Numeral]:
        for match in _DIGITS.finditer(text):
            if match["date"]:
                yield from self._date(match)
            elif match["hour"] or (len(match[0]) < 3 and _AFTERNOON.match(text, match.end())):
                yield from _clock(match)
            else:
                value, end = self._continued(text, self._number(match[0]), match.end())
                yield self._measured(text, match.start(), value, end)

    def _number(self, digits: str) -> Decimal:
        """The last mark in the digits groups thousands or starts the decimals, by its place and the language."""
        parts = re.split(r"[ .,']", digits)
        if len(parts) == 1:
            return Decimal(digits)
        if len(parts[-1]) == 3 and parts[0].strip("0") and len(parts[0]) < 4:
            last_mark = digits[-4]
            if last_mark != self._known.decimal_mark or digits.count(last_mark) > 1:
                return Decimal("".join(parts))
        return Decimal(f"{''.join(parts[:-1])}.{parts[-1]}")

    def _date(self, match: re.Match[str]) -> Iterator[Numeral]:
        """A numeral for each of the date's three parts."""
        parts = list(re.compile(r"\d+").finditer(match.string, *match.span()))
        digits = [part[0] for part in parts]
        usual_orders = ("yMd",) if len(digits[0]) > 2 else self._known.date_orders
        orders = [
            order for order in usual_orders if int(digits[order.index("M")]) <= 12 and len(digits[order.index("y")]) > 1
        ]
        for place, part in enumerate(parts):
            roles = {order[place] for order in orders}
            value = Decimal(part[0])
            if roles == {"M"}:
                family = "month"
            elif "M" in roles:
                family = "date part"
            else:
                family = "number"
            years = {value + 1900, value + 2000} if "y" in roles and value < 100 else set()
            yield Numeral(frozenset({value, *years}), part.span(), part.span(), family=family)

    def _in_words(self, text: str) -> Iterator[Numeral]:
        for match in self._patterns.word.finditer(text):
            if re.compile(_START).match(text, match.start()):
                value, end = self._continued(text, Decimal(_value_of(self._words, match[0])), match.end())
                if re.compile(_END).match(text, end):
                    yield self._measured(text, match.start(), value, end)._replace(is_spelt=True)

    def _ordinals(self, text: str) -> Iterator[Numeral]:
        for match in self._patterns.ordinal.finditer(text):
            value = Decimal(_value_of(self._known.ordinals, match[0]))
            yield Numeral(frozenset({value}), match.span(), match.span(), is_spelt=True)

    def _continued(self, text: str, first: Decimal, end: int) -> tuple[Decimal, int]:
        """The value and the end of a number, with the words that multiply it or add to it.

        Examples are "2,5 Millionen", "two hundred and ten" and "1万2000".
        """
        # The parts add up to the value. A further one must be below ``scale``, the last word such as "hundred".
        parts = [first]
        scale = first if first >= 100 and not text[end - 1].isdigit() else 0
        best = first, end
        while len(parts) < _MOST_PARTS and (joint := _JOINT.match(text, end)):
            start = joint.start("word") if joint["word"] else joint.end()
            following = self._patterns.word.match(text, start)
            if not following and joint["word"] and scale:
                following = self._patterns.word.match(text, joint.end())
            if following:
                value = Decimal(_value_of(self._words, following[0]))
            elif scale and (following := re.compile(r"\d{1,4}").match(text, end)):
                value = Decimal(following[0])
            else:
                break
            is_power_of_ten = value >= 100 and not str(value).strip("10")
            is_scale = following.start() == start and not following[0].isdigit() and is_power_of_ten
            if is_scale and (value > parts[-1] or len(parts) == 1):
                count = max(1, sum(part < value for part in parts))
                parts[-count:] = [sum(parts[-count:], Decimal()) * value]
                scale = value
            elif value < scale:
                parts.append(value)
                if value:
                    scale = value if value >= 100 else 0
            else:
                break
            end = following.end()
            if re.compile(_END).match(text, end):
                best = sum(parts, Decimal()), end
        return best

    def _measured(self, text: str, start: int, value: Decimal, end: int) -> Numeral:
        """The numeral with its unit or currency, and its minus sign."""
        units: frozenset[str] = frozenset()
        whole = start, end
        # "2 millions de dollars"
        joint = re.compile(r" (?:\w{1,2} |\w')").match(text, end) if value >= 10**6 else None
        after = self._patterns.unit.match(text, end) or (joint and self._patterns.unit.match(text, joint.end()))
        if before := self._patterns.currency.search(text, max(0, start - 8), start):
            units = self._known.symbols[before["symbol"]]
            whole = before.start(), end
        elif after:
            name = (after["name"] or "").lower()
            symbol = after["symbol"] or after["name"]
            units = self._known.names.get(name, units) | self._known.symbols.get(symbol, units)
            # The stop may be the sentence's.
            units |= self._known.symbols.get(symbol.removesuffix("."), units)
            whole = start, after.end()
        if minus := self._patterns.minus.search(text, max(0, whole[0] - 12), whole[0]):
            value = -value
            start = minus.start()
            whole = start, whole[1]
        return Numeral(frozenset({value}), (start, end), whole, units)


def _clock(match: re.Match[str]) -> Iterator[Numeral]:
    hour = Decimal(match["hour"] or match[0])
    span = match.span("hour") if match["hour"] else match.span()
    hours = {hour}
    if hour <= 12:
        hours.add(hour % 12 + 12)
        hours.add(hour % 12 or Decimal(12))
    yield Numeral(frozenset(hours), span, span, family="clock")
    if match["hour"] and match["minute"] != "00":
        yield Numeral(frozenset({Decimal(match["minute"])}), match.span("minute"), match.span("minute"), family="clock")


@cache
def reader_for(code: str) -> NumeralReader:
    return NumeralReader(conventions_of(code))
