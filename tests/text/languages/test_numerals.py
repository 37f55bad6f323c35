import random
from decimal import Decimal

import pytest

from synwmd_core.text.languages.numerals import reader_for


@pytest.mark.parametrize(
    ("code", "text", "value", "unit"),
    [
        ("en", "two hundred and fifty people", "250", None),
        ("en", "$2.5 million", "2500000", "USD"),
        ("en", "5 in the box", "5", None),
        ("en", "50 square metres", "50", "meter**2"),
        ("en", "1,250", "1250", None),
        ("de", "1,250", "1.25", None),
        ("de", "1.250,50 €", "1250.5", "EUR"),
        ("de", "dreitausendfünfhundert Metern", "3500", "meter"),
        ("de", "minus 20 Grad", "-20", "degC"),
        ("fr", "à −20 °C", "-20", "degC"),
        ("fr", "quatre-vingt-dix-sept", "97", None),
        ("fr", "2 millions de dollars", "2000000", "USD"),
        ("es", "2 mil millones de euros", "2000000000", "EUR"),
        ("pl", "trzysta dwadzieścia złotych", "320", "PLN"),
        ("zh", "有三百零五人", "305", None),
        ("zh", "两千五百美元", "2500", "USD"),
        ("ja", "1万1000店舗", "11000", None),
        ("xx", "5 mg", "5", "milligram"),
    ],
)
def test_a_value_is_read_by_its_own_languages_conventions(code, text, value, unit):
    [found] = reader_for(code).read(text)
    assert found.values == {Decimal(value)}
    assert unit in found.units if unit else not found.units


@pytest.mark.parametrize(
    ("code", "text", "month"), [("de", "03.04.2027", 4), ("zh", "2027年4月3日", 4), ("fr", "3 avril 2027", 4)]
)
def test_a_date_is_its_parts(code, text, month):
    parts = {(x.family, *x.values) for x in reader_for(code).read(text)}
    assert parts == {("number", 3), ("month", month), ("number", 2027)}


@pytest.mark.parametrize("code", ["en", "de", "zh"])
def test_no_run_of_values_raises(code):
    pieces = ("9" * 120 + " 0 00 7 1.000 2,5 - − . , : / h pm $ € Mio. million hundred zero 万 零 十 İ ſ ½ ٣").split()
    chance = random.Random(0)
    for _ in range(400):
        text = "".join(chance.choice(pieces) + chance.choice(("", " ")) for _ in range(8))
        assert all(0 <= x.whole[0] < x.whole[1] <= len(text) for x in reader_for(code).read(text))
