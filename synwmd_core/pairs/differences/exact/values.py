"""Quantities, frequencies, dates and times."""

import re
from collections.abc import Iterator
from decimal import Decimal

from synwmd_core.pairs.differences.exact.value_match import ValueMatch, match_of
from synwmd_core.pairs.differences.findings import SAYS_MORE, Effect, Finding
from synwmd_core.pairs.differences.sides import Sides, in_order, take_pairs
from synwmd_core.text.languages.records import Amount, Bound, StatedValue
from synwmd_core.text.tokens import norm_at

_MOST_VALUES = 60
"""A side. Every one is set against every other, so in a longer table of figures only equal spellings are paired."""


def _kind(value: StatedValue) -> str:
    return "time" if value.family in ("date", "clock", "frequency") else "quantity"


def _setting(sides: Sides, side: int, value: StatedValue) -> list[str] | None:
    """The words round a value that say what it is the value of. None for an item of a list."""
    first, last, listing = value.words[0], value.words[-1], {*sides.vocabulary.conjunctions, ",", "&"}
    around = [norm_at(sides.tokens[side], index) for index in (first - 2, first - 1, last + 1, last + 2)]
    is_listed = any(around[near] in listing and any(map(str.isdigit, around[far])) for near, far in ((1, 0), (2, 3)))
    return None if is_listed or (around[2] in listing and around[3] in "$€£" and around[3]) else around[:3]


def _heads(sides: Sides, side: int, value: StatedValue) -> set[int]:
    tokens = sides.tokens[side]
    heads = {tokens[word].head for word in value.words}
    return (heads | {tokens[head].head for head in heads if tokens[head].pos == "ADP"}) - set(value.words)


def _paired(sides: Sides, left: list[StatedValue], right: list[StatedValue]) -> list[tuple[StatedValue, StatedValue]]:
    def are_linked(x: StatedValue, y: StatedValue) -> bool:
        return sides.linked(x.core, y.core)

    def same_place(x: StatedValue, y: StatedValue) -> bool:
        return (setting := _setting(sides, 0, x)) is not None and setting == _setting(sides, 1, y)

    def same_head(x: StatedValue, y: StatedValue) -> bool:
        return sides.linked(_heads(sides, 0, x), _heads(sides, 1, y))

    def anywhere(x: StatedValue, y: StatedValue) -> bool:
        return True

    if max(len(left), len(right)) > _MOST_VALUES:
        pairs = take_pairs(left, right, lambda x, y: x.readings == y.readings)
        return pairs + take_pairs(left, right, lambda x, y: x.family == y.family and are_linked(x, y))
    matches = {(x, y): match for x in left for y in right if (match := match_of(x, y)) is not None}
    pairs = []
    for worst, belong in (
        (ValueMatch.EQUAL, same_place),
        (ValueMatch.OTHER_AMOUNT, same_place),
        (ValueMatch.LIKELY, are_linked),
        (ValueMatch.EQUAL, anywhere),
        (ValueMatch.BY_THE_CALENDAR, anywhere),
        (ValueMatch.OTHER_UNIT, are_linked),
        (ValueMatch.OTHER_AMOUNT, same_head),
        (ValueMatch.OTHER_UNIT, same_place),
    ):
        for (x, y), match in matches.items():
            if match <= worst and x in left and y in right and belong(x, y):
                left.remove(x)
                right.remove(y)
                pairs.append((x, y))
    return pairs


def compare_values(sides: Sides) -> Iterator[Finding]:
    left, right = (sides.free(side, cues.values) for side, cues in enumerate(sides.cues))
    for one, other in _paired(sides, left, right):
        yield from _compared(sides, one, other)
    for side, values in enumerate((left, right)):
        for value in values:
            yield from _unmatched(sides, side, value)


def _compared(sides: Sides, one: StatedValue, other: StatedValue) -> Iterator[Finding]:
    match, kind = match_of(one, other), _kind(one)
    if match not in (ValueMatch.EQUAL, ValueMatch.LIKELY):
        yield _of_unequal(sides, one, other, match)
    elif one.bound != other.bound:
        yield _of_bounds(sides, one, other)
    else:
        typed = ["".join(sides.tokens[side][word].text for word in x.core) for side, x in enumerate((one, other))]
        is_sure = match is ValueMatch.EQUAL and (typed[0] == typed[1] or not _may_differ(*typed))
        yield (sides.exact if is_sure else sides.finding)(kind, "equal", one.core, other.core)
        # "By Friday" and "until Friday" are one bound, but cannot stand in for each other.
        if one.bound:
            are_verbs = {
                any(sides.tokens[s][i].pos == "VERB" for i in x.bound_words) for s, x in enumerate((one, other))
            }
            yield sides.finding(kind, "equal", one.bound_words, other.bound_words, is_clear=len(are_verbs) == 1)


def _may_differ(one: str, other: str) -> bool:
    """ "16 gb" may be bytes or bits, and "twenty four-hour shifts" are not "twenty-four-hour shifts"."""
    is_bytes = one.lower() == other.lower() and one[-1:] in "bB"
    return is_bytes or (one.replace("-", "") == other.replace("-", "") and "-" in one and "-" in other)


def _of_unequal(sides: Sides, one: StatedValue, other: StatedValue, match: ValueMatch | None) -> Finding:
    kind, a, b = _kind(one), one.words, other.words
    if match is ValueMatch.OTHER_DIGITS:
        is_code = (
            one.is_label
            or other.is_label
            or any(re.match(r"0\d", sides.spelling(s, x.core)[0]) for s, x in enumerate((one, other)))
        )
        reason = "" if is_code else "{a} and {b} are one number, but would be two different codes"
        return sides.exact(kind, "conflict" if is_code else "ambiguous", a, b, reason)
    if match is ValueMatch.TWO_READINGS:
        which = "{a}" if (len(one.readings) > 1 or one.is_difference is None) != sides.pair.swapped else "{b}"
        return sides.exact(kind, "ambiguous", a, b, f"{which} can be read two ways, and only one of them agrees")
    if match is ValueMatch.BY_THE_CALENDAR:
        return sides.exact(kind, "ambiguous", a, b, "{a} and {b} are not always the same length of time")
    if match in (ValueMatch.FIRST_FULLER, ValueMatch.SECOND_FULLER):
        if one.bound and other.bound and one.bound != other.bound:
            return _of_bounds(sides, one, other)
        return sides.finding(kind, SAYS_MORE[match is ValueMatch.SECOND_FULLER], a, b, is_clear=False)
    is_rough = Bound.ABOUT in (one.bound, other.bound) and _are_near(one, other)
    # A score or a span of years may be read as a range on one side only.
    is_one_shape = len({len(x.numbers) for x in (one.readings[0], other.readings[0]) if isinstance(x, Amount)}) < 2
    is_related = (sides.shared_part >= 0.4 and is_one_shape) or sides.same_surroundings(one.words, other.words)
    # "The first is wider than the second" is "the second is narrower than the first".
    is_swapped = one.family == "ordinal" and any(x.readings == one.readings for x in sides.cues[1].values)
    return sides.exact(kind, "conflict", a, b, is_clear=not is_swapped and is_related and not is_rough)


def _are_near(one: StatedValue, other: StatedValue) -> bool:
    x, y = one.readings[0], other.readings[0]
    return (
        isinstance(x, Amount)
        and isinstance(y, Amount)
        and 10 * abs(x.numbers[0] - y.numbers[0]) < abs(x.numbers[0]) + abs(y.numbers[0])
    )


def _of_bounds(sides: Sides, one: StatedValue, other: StatedValue) -> Finding:
    """Two equal values with other bounds. Amid other words, the rest of the sentence may make up for that."""
    kind, values = _kind(one), (one, other)
    denials = [
        [x for x in sides.denials_in(side, own.core[0]) if x.words[0] not in own.words]
        for side, own in enumerate(values)
    ]
    if one.bound and other.bound:
        is_alone = not any(set(sides.new_words(side)) - set(x.words) for side, x in enumerate(values))
        found = sides.exact if is_alone and sides.same_surroundings(one.words, other.words, 2) else sides.finding
        if one.bound.direction == -other.bound.direction != 0 and len(denials[0]) != len(denials[1]):
            # "Do not take more than 4" is "take at most 4".
            in_a, in_b = ([*values[side].words, *(word for x in denials[side] for word in x.words)] for side in (0, 1))
            return sides.finding("negation", "equal", in_a, in_b, is_clear=False)
        if one.bound.direction == other.bound.direction != 0:
            includes = "{a}" if one.bound.includes != sides.pair.swapped else "{b}"
            return found(kind, "different", one.words, other.words, f"{{usual}}: only {includes} includes the limit")
        effect: Effect = "conflict" if one.bound.direction * other.bound.direction else "different"
        return found(kind, effect, one.words, other.words, is_clear=sides.shared_part >= 0.4)
    bare = int(other.bound is None)
    if sides.has_new(bare, sides.vocabulary.bounding):
        return sides.exact(kind, "equal", one.core, other.core)
    bound = values[1 - bare].bound
    # "In 30 days" and "within 30 days" differ, but "over 30 years" may well be a span of time.
    is_preposition = [sides.tokens[1 - bare][word].dep for word in values[1 - bare].bound_words] == ["prep"]
    a, b = _with_preposition(sides, 0, one), _with_preposition(sides, 1, other)
    is_plain = not is_preposition or sides.same_surroundings(a, b)
    effect = "conflict" if bound and not bound.includes else "different"
    return sides.finding(kind, effect, a, b, is_clear=bound is not Bound.ABOUT and is_plain)


def _with_preposition(sides: Sides, side: int, value: StatedValue) -> tuple[int, ...]:
    before = value.words[0] - 1
    is_placed = value.bound is None and norm_at(sides.tokens[side], before) in sides.vocabulary.placing
    return (before, *value.words) if is_placed and sides.is_free(side, [before]) else value.words


def _unmatched(sides: Sides, side: int, value: StatedValue) -> Iterator[Finding]:
    """A number without a partner. "A" may stand in its place: "a dog" for "two dogs"."""
    tokens, others = sides.tokens[side], sides.tokens[1 - side]
    last = tokens[value.core[-1]]
    counts_a_noun = last.dep == "nummod" and not sides.cues[side].clauses.children(last.head, "det")
    nouns = sides.partners(side, [last.head]) if counts_a_noun else set()
    article = [j for j, x in enumerate(others) if x.head in nouns and x.norm in sides.vocabulary.indefinite][:1]
    if article:
        is_one = isinstance(amount := value.readings[0], Amount) and set(amount.numbers) == {Decimal(1)}
        a, b = in_order(side, list(value.core), article)
        yield sides.finding("quantity", "equal" if is_one else "conflict", a, b, is_clear=is_one)
    elif any(tokens[word].pos == "NUM" or any(map(str.isdigit, tokens[word].norm)) for word in value.core):
        yield sides.finding(_kind(value), SAYS_MORE[side], *in_order(side, value.core, ()), is_clear=False)
