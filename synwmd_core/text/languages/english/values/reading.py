"""Every value of a sentence, with the words that bound it."""

from collections.abc import Sequence

from synwmd_core.text.languages.english.phrases import PhraseTable, word_set
from synwmd_core.text.languages.english.values.dates import find_clock_times, find_dates, find_years
from synwmd_core.text.languages.english.values.numeral_text import NumeralText
from synwmd_core.text.languages.english.values.quantities import find_frequencies, find_quantities
from synwmd_core.text.languages.records import Amount, Bound, Number, StatedValue
from synwmd_core.text.tokens import Token

_MORE = "more|greater|higher|larger|longer|older|later|heavier"
_LESS = "less|fewer|lower|smaller|shorter|younger|earlier|sooner"
_BEFORE = PhraseTable(
    {
        Bound.AT_MOST: f"at most, up to, no|not {_MORE} than, not to? EXCEED, a? maximum|max of?, within, ≤, "
        f"{_LESS} than or equal to, on|at or before|below, not over|above|after, not in excess of",
        Bound.UNDER: f"{_LESS} than, under|below|before|<, prior to",
        Bound.AT_LEAST: f"at least, no|not {_LESS} than, a? minimum of?, ≥, {_MORE} than or equal to, "
        "on|at or after|above, not under|below|before",
        Bound.OVER: f"{_MORE} than, over|above|after|beyond|>, EXCEED, in excess of, upwards of",
        Bound.ABOUT: "about|around|approximately|approx|approx.|roughly|nearly|almost|circa|≈, close to, an estimated",
        Bound.OTHER_THAN: "!=, other than, not equal to",
    }
)
_BEFORE_A_TIME = PhraseTable({Bound.AT_MOST: "by|until|till|through", Bound.AT_LEAST: "from|since, as of|from"})
_AFTER = PhraseTable(
    {
        Bound.AT_MOST: f"or|and {_LESS}|under|below|before, at the? most|latest, maximum|max",
        Bound.AT_LEAST: f"or|and {_MORE}|over|above|after|up, at the? least|earliest, minimum, onwards",
    }
)
_BETWEEN = word_set("the age of aged =")
BOUNDING_WORDS = word_set(
    "cap ceiling deadline exceed floor limit maximum minimum threshold most least top reach surpass only up due"
)
"""Lemmas that can bound a value from a distance, as in "the maximum dose is 4 g"."""


def _bounded(tokens: Sequence[Token], value: StatedValue, taken: set[int]) -> StatedValue:
    """The value with a bound such as "at least" or "or more", if one stands beside it and is not ``taken``."""
    first, last = value.core[0], value.core[-1]
    tables = (_BEFORE, _BEFORE_A_TIME) if value.family in ("date", "clock") else (_BEFORE,)
    near = first
    while near and tokens[near - 1].norm in _BETWEEN:
        near -= 1
    for start in range(max(0, near - 6), near):
        for table in tables:
            found = table.longest_at(tokens, start)
            if found:
                phrase, bound = found
                words = tuple(range(start, first))
                if phrase[-1] >= near - 1 and taken.isdisjoint(words):
                    return value._replace(bound=bound, bound_words=words)
    end = last + 1
    # "18 years of age or older", "ten people or more".
    while end < min(len(tokens), last + 4) and (tokens[end].norm in ("of", "age", "old") or end == tokens[last].head):
        end += 1
    if found := _AFTER.longest_at(tokens, end):
        phrase, bound = found
        if taken.isdisjoint(phrase):
            return value._replace(bound=bound, bound_words=phrase)
    return value


def find_values(tokens: Sequence[Token], numbers: Sequence[Number]) -> list[StatedValue]:
    """In reading order. No token is in two of them."""
    text = NumeralText(tokens, numbers)
    finders = (find_clock_times, find_dates, find_frequencies, find_years, find_quantities)
    values = [value for find in finders for value in find(text)]
    taken = {word for value in values for word in value.core}
    for number in numbers:
        if taken.isdisjoint(number.words):
            reading = number.value if isinstance(number.value, str) else Amount((number.value,), "")
            values.append(StatedValue("ordinal" if number.is_ordinal else "code", number.words, (reading,)))
            taken.update(number.words)
    bounded = []
    for value in sorted(values, key=lambda value: value.core):
        bounded.append(_bounded(tokens, value, taken))
        taken.update(bounded[-1].bound_words)
    return bounded
