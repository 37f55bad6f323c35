"""Pairs each plural form of a catalogue with the source text that it translates, by the numbers that it serves."""

import gettext
import re
from collections.abc import Callable, Sequence
from functools import cached_property

from babel.messages.plurals import PLURALS

from synwmd_core.text.limits import MAX_CHARACTERS
from synwmd_core.text.placeholders.finding import Placeholder, placeholders_in

_NUMBERS = (*range(1001), 1_000_000, 2_000_000)
"""Enough to meet every form of every language. Some have one for whole millions."""
_MOST_FORMS = 20
_COUNT_NAME = re.compile(r"(?<![a-z])(?:n|num|number|count|counter|total)(?![a-z])|^%Ln$", re.IGNORECASE)
_INTEGER = re.compile(r"%.*[diu]|\{.*:.*d\}")
_NEXT_WORDS = re.compile(r"(?: [^\W\d]+){1,3}")


class PluralRule:
    """A catalogue's header ``Plural-Forms``."""

    def __init__(self, header: str, language: str) -> None:
        stated = re.search(r"\bplural\s*=([^;]*)", header)
        # A template's header is still to be filled in.
        self._stated = stated[1].strip() if stated and "EXPRESSION" not in stated[1] else None
        self._language = language

    def numbers(self, forms: int) -> list[list[int]]:
        """For each form, the numbers that it serves. Empty if no rule tells that for an entry with so many forms."""
        if self._stated is not None or len(self._served) == forms:
            return self._served
        return {1: [[1, 2]], 2: [[1], [0, 2]]}.get(forms, [])

    @cached_property
    def _served(self) -> list[list[int]]:
        expression = PLURALS.get(self._language, (0, ""))[1] if self._stated is None else self._stated
        try:
            # This accepts nothing but C's arithmetic on n.
            form_of = gettext.c2py(expression)
            forms = [form_of(number) for number in _NUMBERS]
        except (ValueError, ArithmeticError, SyntaxError):
            return []
        if min(forms) < 0 or max(forms) >= _MOST_FORMS:
            return []
        served: list[list[int]] = [[] for _ in range(max(forms) + 1)]
        for number, form in zip(_NUMBERS, forms, strict=True):
            served[form].append(number)
        return served


def paired_form(singular: str, plural: str, target: str, numbers: Sequence[int]) -> tuple[str, tuple[str, str] | None]:
    """The source text of the form that serves these numbers, and the two texts to compare if they are others.

    A form that serves one number may spell its count out. Then the number is filled in on the other side.
    """
    is_too_long = max(map(len, (singular, plural, target))) > MAX_CHARACTERS
    count = None if is_too_long else _count_in(plural, singular)
    first = numbers[:3]
    # Russian's first form also serves 21, which "One file" does not.
    serves_more = bool(numbers) and numbers[-1] > 1
    is_singular = 1 in first and 2 not in first and not (serves_more and count and not _times(count, singular))
    source = singular if is_singular else plural
    if count is None:
        return source, None
    surplus = _times(count, source) - _times(count, target)
    if surplus > 0 and len(numbers) == 1:
        return source, (_filled(source, count, numbers[0]), target)
    if surplus < 0 and is_singular and _times(count, target) <= _times(count, plural):
        return source, (source, _filled(target, count, 1))
    return source, None


def _count_in(plural: str, singular: str) -> Placeholder | None:
    """The placeholder that shows the number. gettext does not say which it is, so the surest sign decides."""
    found = [one for one in placeholders_in(plural) if one.kind == "placeholder"]
    in_singular = [one for one in placeholders_in(singular) if one.kind == "placeholder"]
    keys = {one.key for one in in_singular}
    counterparts = dict(zip(found, in_singular, strict=False))

    def precedes_a_plural(one: Placeholder) -> bool:
        other = counterparts.get(one)
        words, others = _NEXT_WORDS.match(plural, one.end), other and _NEXT_WORDS.match(singular, other.end)
        if not words or not others:
            return False
        pairs = zip(words[0].split(), others[0].split(), strict=False)
        return any(a != b and a[:3] == b[:3] for a, b in pairs)

    signs: tuple[Callable[[Placeholder], object], ...] = (
        lambda one: one.key not in keys,
        lambda one: _COUNT_NAME.search(one.text),
        precedes_a_plural,
        lambda one: _INTEGER.fullmatch(one.text),
    )
    for sign in signs:
        if len(candidates := list(filter(sign, found))) == 1:
            return candidates[0]
    return None


def _occurrences(count: Placeholder, text: str) -> list[Placeholder]:
    """A translation may number the arguments, as in ``%2$d``."""
    return [one for one in placeholders_in(text) if one.key == count.key]


def _times(count: Placeholder, text: str) -> int:
    return len(_occurrences(count, text))


def _filled(text: str, count: Placeholder, number: int) -> str:
    found = _occurrences(count, text)
    places = [one for one in found if one.position == count.position] or found[:1]
    for one in reversed(places):
        text = f"{text[: one.start]}{number}{text[one.end :]}"
    return text
