"""Which placeholders, tags and addresses a text and its translation do not share."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from typing import Literal, NamedTuple

from synwmd_core.text.placeholders.finding import Placeholder, placeholders_in

_PERCENT_SIGN_FIRST = {"tr", "eu", "ku"}
"""The languages in which "%50" is fifty percent."""
_DOLLARS = re.compile(r"\d\s\$|\bUS\s?[D$]|\$\s?US|\bd[oóô]l+[aá]r|дол+ар|ドル|美元|달러|دولار", re.IGNORECASE)

_Sides = tuple[list[Placeholder], list[Placeholder]]


class Mismatch(NamedTuple):
    fault: Literal["changed", "broken", "order", "nesting", "alone"]
    a: Placeholder | None
    b: Placeholder | None
    """Only one that is ``alone`` lacks a side."""


def mismatches(texts: tuple[str, str], languages: tuple[str, str]) -> list[Mismatch]:
    """``languages`` are the texts' codes."""
    found = _read(texts[0], languages[0], texts[1]), _read(texts[1], languages[1], texts[0])
    rest = list(found[0]), list(found[1])
    _take(rest, lambda one: (one.key, one.position))
    moved = _take(rest, lambda one: one.key)
    rest = _without_stand_ins(rest[0], found[1]), _without_stand_ins(rest[1], found[0])
    rest = _without_repeats(rest, found)
    faults = [Mismatch("changed", *pair) for pair in _take(rest, lambda one: one.kind)]
    for one in rest[0]:
        other = _broken(one, texts[1], found[1])
        faults.append(Mismatch("broken" if other else "alone", one, other))
    for other in rest[1]:
        broken = _broken(other, texts[0], found[0])
        faults.append(Mismatch("broken" if broken else "alone", broken, other))
    # One that is missing shifts the others, which is no fault of theirs.
    return faults or [*_out_of_order(moved, found), *_badly_nested(found)]


def _read(text: str, language: str, other_text: str) -> list[Placeholder]:
    def may_be_an_amount(one: Placeholder) -> bool:
        if re.fullmatch(r"%\d+", one.text):
            return language in _PERCENT_SIGN_FIRST
        return bool(re.fullmatch(r"\$\d", one.text)) and has_dollars

    has_dollars = bool(_DOLLARS.search(other_text))
    found = [one._replace(is_sure=False) if may_be_an_amount(one) else one for one in placeholders_in(text)]
    if "{0" in other_text:
        # Python's "{} of {}" may be translated as "{1} … {0}".
        found = [_numbered(one) for one in found]
    return found


def _numbered(one: Placeholder) -> Placeholder:
    if one.position is None or not one.key.startswith("{"):
        return one
    return one._replace(key=f"{{{one.position - 1}{one.key[1:]}", position=None)


def _take(sides: _Sides, identity: Callable[[Placeholder], Hashable]) -> list[tuple[Placeholder, Placeholder]]:
    """Pair those with the same identity, the sure ones first, and remove them from both lists."""
    waiting: dict[Hashable, list[Placeholder]] = {}
    for other in sorted(sides[1], key=lambda one: (one.is_sure, -one.start)):
        waiting.setdefault(identity(other), []).append(other)
    pairs = [
        (one, waiting[identity(one)].pop())
        for one in sorted(sides[0], key=lambda one: not one.is_sure)
        if waiting.get(identity(one))
    ]
    for side, found in enumerate(sides):
        taken = {pair[side] for pair in pairs}
        found[:] = [one for one in found if one not in taken]
    return pairs


def _without_stand_ins(rest: list[Placeholder], others: list[Placeholder]) -> list[Placeholder]:
    """Without those that may be prose, and those that the other text has in another style."""
    keys, alternatives = {other.key for other in others}, {other.also for other in others if other.position}
    return [one for one in rest if one.is_sure and one.also not in keys and one.key not in alternatives]


def _without_repeats(rest: _Sides, found: _Sides) -> _Sides:
    """A language may name an argument more often or less. But one in the place of another is a fault."""
    in_branches = any(one.is_in_branches for side in found for one in side)
    if rest[0] and rest[1] and not in_branches:
        return rest

    def new(own: list[Placeholder], others: list[Placeholder]) -> list[Placeholder]:
        known = {(other.key, other.position) for other in others}
        may_repeat = (one for one in own if in_branches or one.kind == "placeholder")
        repeats = {one for one in may_repeat if (one.key, one.position) in known and not _is_inline_code(one)}
        return [one for one in own if one not in repeats]

    return new(rest[0], found[1]), new(rest[1], found[0])


def _is_inline_code(one: Placeholder) -> bool:
    """Whether it stands for a code of XLIFF or TMX, each of which is needed."""
    return bool(re.match(r"\{(?:code:|(?:x|ph|it|ut)(?![a-z]))", one.text))


def _broken(one: Placeholder, text: str, found: list[Placeholder]) -> Placeholder | None:
    """The same characters in the other text, but with spaces between them or in their wide forms."""
    if len(one.text) > 100 or one.is_in_branches:
        return None
    narrow = "".join(unicodedata.normalize("NFKC", character)[0] for character in text)
    for match in re.finditer(r"\s*".join(map(re.escape, "".join(one.text.split()))), narrow):
        written = text[match.start() : match.end()]
        if written != one.text and not any(other.start == match.start() for other in found):
            return one._replace(start=match.start(), end=match.end(), text=written)
    return None


def _out_of_order(moved: list[tuple[Placeholder, Placeholder]], found: _Sides) -> Iterator[Mismatch]:
    """Arguments without names are filled in by their order, so "%s %d" cannot become "%d %s"."""
    for one, other in moved:
        if one.position and other.position:
            in_its_place = (rival for rival in found[1] if rival.position == one.position and rival.key != one.key)
            are_numbered = "$" in one.text and "$" in other.text
            yield Mismatch("changed" if are_numbered else "order", one, next(in_its_place, other))
            return


def _badly_nested(found: _Sides) -> Iterator[Mismatch]:
    first, second = map(_closed_too_early, found)
    if first and not second:
        yield from [Mismatch("nesting", first, one) for one in found[1] if one.key == first.key][:1]
    elif second and not first:
        yield from [Mismatch("nesting", one, second) for one in found[0] if one.key == second.key][:1]


def _closed_too_early(found: list[Placeholder]) -> Placeholder | None:
    """The first closing tag that comes before its opening tag."""
    opened: Counter[str] = Counter()
    for tag in (one for one in found if one.kind == "tag"):
        name = tag.key.strip("</>").split()[0]
        opened[name] += -1 if tag.key.startswith("</") else 1
        if opened[name] < 0:
            return tag
    return None
