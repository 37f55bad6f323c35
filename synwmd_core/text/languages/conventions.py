"""How a language writes numbers, units, currencies and dates, from Unicode's CLDR data."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from babel import Locale, UnknownLocaleError
from babel.numbers import get_decimal_symbol, get_territory_currencies, list_currencies
from unicode_rbnf import FormatPurpose, RbnfEngine
from unicode_rbnf.engine import RbnfError

_MEASURES = re.compile(
    "(?:mass|length|volume|area|duration|temperature|digital|speed|power|energy|electric|frequency|pressure)-.*"
    "|concentr-(?:percent|permille|mole)|angle-degree"
)
_NOT_MEASURES = re.compile("-person$|-point$|-quarter$|-night$|-generic$|-imperial$")
_FOR_PINT = {"celsius": "degC", "fahrenheit": "degF", "tonne": "metric_ton", "millimeter-ofhg": "mmHg"}
_ALSO = {"degree": {"degC", "degF"}, "ton": {"metric_ton"}, "calorie": {"kilocalorie"}}
"""What people also mean by a unit's name."""
_VARIANTS = {"en": ("en", "en_GB"), "pt": ("pt", "pt_PT"), "zh": ("zh", "zh_Hant")}
_SPELT = (*range(100), *range(100, 1001, 100))
_ORDINALS = range(1, 32)

Meanings = Mapping[str, frozenset[str]]


class Conventions(NamedTuple):
    """Keys are in lower case, but for ``symbols``."""

    decimal_mark: str
    cardinals: Mapping[str, int]
    """Up to a thousand, in every case and gender."""
    ordinals: Mapping[str, int]
    scales: Mapping[str, int]
    """Such as "Mio." and "万"."""
    minus: tuple[str, ...]
    symbols: Meanings
    """The units, by pint's names, and the currencies, by their codes, that each may stand for."""
    names: Meanings
    calendar: Mapping[str, tuple[str, int]]
    """For the name of a month or a weekday: which of the two, and its number."""
    date_orders: tuple[str, ...]
    """Such as "dMy", for dates in digits."""


def _locales(code: str) -> list[Any]:
    try:
        return [Locale.parse(variant) for variant in _VARIANTS.get(code, (code,))]
    except (UnknownLocaleError, ValueError):
        return []


def _plain(text: str) -> str:
    return " ".join(text.replace("\u00ad", "").replace("’", "'").split())


def _spelt(code: str, numbers: Iterable[int], purpose: FormatPurpose) -> dict[str, int]:
    """Empty where CLDR has no rules for the language."""
    found: dict[str, int] = {}
    with suppress(ValueError, RbnfError):
        engine = RbnfEngine.for_language("no" if code == "nb" else code)
        for number in numbers:
            for text in engine.format_number(number, purpose).text_by_ruleset.values():
                found.setdefault(_plain(text).lower(), number)
    return {text: number for text, number in found.items() if text and not re.search(r"\d", text)}


def _cardinals(code: str) -> dict[str, int]:
    found = _spelt(code, _SPELT, FormatPurpose.CARDINAL)
    ones = [text for text, number in found.items() if number == 1]
    # "Hundred" and "百" also stand without their "one".
    bare = {}
    for text, number in found.items():
        if number in (100, 1000):
            for one in ones:
                bare[text.removeprefix(one).strip()] = number
    return bare | found


def _scales(locales: Iterable[Any]) -> Iterator[tuple[str, int]]:
    """Words such as "Mio.", each with its factor, from patterns such as "00 Mio." for 10,000,000."""
    for locale in locales:
        for by_plural_form in locale.compact_decimal_formats.values():
            for by_size in by_plural_form.values():
                for size, pattern in by_size.items():
                    positive = pattern.pattern.partition(";")[0]
                    word = _plain(re.sub("[0']", "", positive)).lower()
                    # A lone letter is more often a unit.
                    if "0" in pattern.pattern and (len(word) > 1 or word >= "\u3040"):
                        yield word, int(size) // 10 ** (positive.count("0") - 1)


def _unit_name(key: str) -> str:
    """pint's name for CLDR's: "meter**2" for "area-square-meter"."""
    name = key.partition("-")[2]
    name = _FOR_PINT.get(name, name)
    name = re.sub("cubic-(.*)", r"\1**3", name)
    name = re.sub("square-(.*)", r"\1**2", name)
    return name.replace("-per-", "/").replace("-", "_")


def _units(locale: Any, length: str) -> Iterator[tuple[str, str]]:
    # Babel has no public way to list a locale's patterns.
    for key, lengths in locale._data["unit_patterns"].items():
        if _MEASURES.fullmatch(key) and not _NOT_MEASURES.search(key):
            for form, pattern in lengths.get(length, {}).items():
                if form != "per" and pattern.startswith("{0}"):
                    name = _unit_name(key)
                    yield from ((_plain(pattern[3:]), unit) for unit in (name, *_ALSO.get(name, ())))


def _currency_words(locale: Any) -> Iterator[tuple[str, str]]:
    """Whole names and their single words, since "dollars" is written far more often than "US dollars"."""
    home = Locale.parse(f"{locale.language}_ZZ").territory or ""
    symbols: Any = Locale("en").currency_symbols
    with_a_sign = [code for code in symbols if symbols[code] != code and not code.startswith("X")]
    for code in {"CHF", *get_territory_currencies(home), *with_a_sign}:
        plurals = locale._data["currency_names_plural"].get(code) or {}
        for name in map(_plain, (locale.currencies.get(code, code), *plurals.values())):
            yield from ((word, code) for word in (name, *re.findall(r"\w{3,}", name)))


def _currency_symbols(locales: Iterable[Any]) -> Iterator[tuple[str, str]]:
    yield from ((code, code) for code in list_currencies())
    for locale in locales:
        for code, symbol in locale.currency_symbols.items():
            # A bare "$" is any dollar.
            yield from ((sign, code) for sign in (_plain(symbol), *re.findall("[$£¥]", symbol)))


def _meanings(entries: Iterable[tuple[str, str]], stop_words: frozenset[str]) -> Meanings:
    """What each spelling may stand for. Stop words are left out: the "in" of "5 in the box" is no inch."""
    found: dict[str, set[str]] = defaultdict(set)
    for spelling, meaning in entries:
        found[spelling].add(meaning)
    return {spelling: frozenset(found[spelling]) for spelling in found.keys() - stop_words - {""}}


def _calendar(locales: Iterable[Any]) -> Iterator[tuple[str, tuple[str, int]]]:
    for locale in locales:
        for context in ("format", "stand-alone"):
            for width in ("wide", "abbreviated"):
                for number, name in locale.months[context][width].items():
                    yield name.lower(), ("month", number)
            for number, name in locale.days[context]["wide"].items():
                yield name.lower(), ("weekday", number)


def _date_order(locale: Any) -> str:
    letters = re.findall("[dMy]", locale.date_formats["short"].pattern)
    return "".join(dict.fromkeys(letters))


def conventions_of(code: str) -> Conventions:
    """A language that CLDR lacks has only digits and the international symbols."""
    import spacy

    locales = _locales(code)
    stop_words = spacy.util.get_lang_class(code).Defaults.stop_words
    with_english = [*locales, Locale("en")]
    symbols = [entry for locale in with_english for entry in _units(locale, "short")]
    symbols += _currency_symbols(with_english)
    symbols += [(text.replace("L", "l"), unit) for text, unit in symbols if unit.endswith("liter")]
    symbols += [(text.replace("°", "° "), unit) for text, unit in symbols if unit in _ALSO["degree"]]
    names = [
        (text.lower(), unit) for locale in locales for text, unit in (*_units(locale, "long"), *_currency_words(locale))
    ]
    cardinals = _cardinals(code)
    ones = [text for text, number in cardinals.items() if number == 1]
    minus_ones = _spelt(code, [-1], FormatPurpose.CARDINAL)
    return Conventions(
        decimal_mark=get_decimal_symbol(locales[0]) if locales else ".",
        cardinals=cardinals,
        ordinals=_spelt(code, _ORDINALS, FormatPurpose.ORDINAL),
        scales=dict(_scales(locales)),
        minus=tuple({text.removesuffix(one).strip() for text in minus_ones for one in ones if text.endswith(one)}),
        symbols=_meanings(symbols, frozenset(word for word in stop_words if word not in "gml")),
        names=_meanings(names, frozenset(word for word in stop_words if len(word) < 4 and word.isascii())),
        calendar=dict(_calendar(locales)),
        date_orders=tuple(dict.fromkeys(map(_date_order, locales))),
    )
