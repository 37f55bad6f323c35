"""Quantities, frequencies, dates and times."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from synwmd_core.pairs.differences.aligned_pair import in_order
from synwmd_core.pairs.differences.exact.certainty import is_part_of_more
from synwmd_core.pairs.differences.exact.value_certainty import ValuePair, surely_differ
from synwmd_core.pairs.differences.exact.value_match import TWO_CODES, TWO_LENGTHS_OF_TIME, ValueMatch, match_of
from synwmd_core.pairs.differences.findings import SAYS_MORE, Effect, Finding
from synwmd_core.pairs.differences.sides import Sides, take_pairs
from synwmd_core.text.languages.records import Amount, Bound, Negation, StatedValue
from synwmd_core.text.tokens import norm_at

_MOST_VALUES = 60
"""On one side. Every value is set against every other, so in a longer table of figures no unit is converted."""
_RELATED = 0.4
"""The ``shared_part`` from which two sentences are taken to speak of the same thing."""


def _kind(value: StatedValue) -> str:
    return "time" if value.family in ("date", "clock", "frequency") else "quantity"


def _setting(sides: Sides, side: int, value: StatedValue) -> list[str] | None:
    """The words round a value that say what it is the value of. None for an item of a list."""
    tokens, first, last = sides.tokens[side], value.words[0], value.words[-1]
    far_before, before = norm_at(tokens, first - 2), norm_at(tokens, first - 1)
    after, far_after = norm_at(tokens, last + 1), norm_at(tokens, last + 2)
    listing = {*sides.vocabulary.conjunctions, ",", "&"}
    is_currency = far_after != "" and far_after in "$€£"
    follows_an_item = before in listing and _has_digit(far_before)
    precedes_an_item = after in listing and (_has_digit(far_after) or is_currency)
    return None if follows_an_item or precedes_an_item else [far_before, before, after]


def _has_digit(word: str) -> bool:
    return any(character.isdigit() for character in word)


def _heads(sides: Sides, side: int, value: StatedValue) -> set[int]:
    """The words that a value depends on, and beyond a preposition the word that this depends on."""
    tokens = sides.tokens[side]
    heads = {tokens[word].head for word in value.words}
    return (heads | {tokens[head].head for head in heads if tokens[head].pos == "ADP"}) - set(value.words)


def _paired(sides: Sides, left: list[StatedValue], right: list[StatedValue]) -> list[ValuePair]:
    """Pair the values that stand for each other, and remove them from their lists."""

    def are_linked(one: StatedValue, other: StatedValue) -> bool:
        return sides.linked(one.core, other.core)

    def same_place(one: StatedValue, other: StatedValue) -> bool:
        setting = _setting(sides, 0, one)
        return setting is not None and setting == _setting(sides, 1, other)

    def same_head(one: StatedValue, other: StatedValue) -> bool:
        return sides.linked(_heads(sides, 0, one), _heads(sides, 1, other))

    def anywhere(one: StatedValue, other: StatedValue) -> bool:
        return True

    if max(len(left), len(right)) > _MOST_VALUES:
        pairs = take_pairs(left, right, lambda x, y: x.readings == y.readings)
        return pairs + take_pairs(left, right, lambda x, y: x.family == y.family and are_linked(x, y))
    matches = {(one, other): match_of(one, other) for one in left for other in right}
    # From the surest way to pair two values down: the worst match that is allowed, and where the two must stand.
    rounds = (
        (ValueMatch.EQUAL, same_place),
        (ValueMatch.OTHER_AMOUNT, same_place),
        (ValueMatch.LIKELY, are_linked),
        (ValueMatch.EQUAL, anywhere),
        (ValueMatch.BY_THE_CALENDAR, anywhere),
        (ValueMatch.OTHER_UNIT, are_linked),
        (ValueMatch.OTHER_AMOUNT, same_head),
        (ValueMatch.OTHER_UNIT, same_place),
    )
    pairs = []
    for worst, belong_together in rounds:
        for (one, other), match in matches.items():
            if match is not None and match <= worst and one in left and other in right and belong_together(one, other):
                left.remove(one)
                right.remove(other)
                pairs.append((one, other))
    return pairs


def compare_values(sides: Sides) -> Iterator[Finding]:
    left = sides.free(0, sides.cues[0].values)
    right = sides.free(1, sides.cues[1].values)
    pairs = _paired(sides, left, right)
    for one, other in pairs:
        yield from _compared(sides, one, other, pairs)
    for side, values in enumerate((left, right)):
        for value in values:
            yield from _unmatched(sides, side, value)


def _compared(sides: Sides, one: StatedValue, other: StatedValue, pairs: Sequence[ValuePair]) -> Iterator[Finding]:
    match = match_of(one, other)
    if match not in (ValueMatch.EQUAL, ValueMatch.LIKELY):
        yield _of_unequal(sides, one, other, match, is_certain=surely_differ(sides, one, other, pairs))
    elif one.bound != other.bound:
        yield _of_bounds(sides, one, other)
    else:
        yield from _of_equal(sides, one, other, match)


def _of_equal(sides: Sides, one: StatedValue, other: StatedValue, match: ValueMatch) -> Iterator[Finding]:
    """One finding for two values that agree, and one for the words of their bound."""
    kind = _kind(one)
    tokens_a, tokens_b = sides.tokens
    typed_a = "".join(tokens_a[i].text for i in one.core)
    typed_b = "".join(tokens_b[j].text for j in other.core)
    if match is ValueMatch.EQUAL and (typed_a == typed_b or not _may_differ(typed_a, typed_b)):
        is_certain = typed_a == typed_b or _can_stand_in(sides, one, other)
        yield sides.exact(kind, "equal", one.core, other.core, is_certain=is_certain)
    else:
        yield sides.finding(kind, "equal", one.core, other.core)
    # "By Friday" and "until Friday" are one bound, but cannot stand in for each other, so this is never exact.
    if one.bound:
        has_verb_a = any(tokens_a[i].pos == "VERB" for i in one.bound_words)
        has_verb_b = any(tokens_b[j].pos == "VERB" for j in other.bound_words)
        yield sides.finding(kind, "equal", one.bound_words, other.bound_words, is_clear=has_verb_a == has_verb_b)


def _can_stand_in(sides: Sides, one: StatedValue, other: StatedValue) -> bool:
    """Whether either of two equal values can take the other's place."""
    first, second = one.readings[0], other.readings[0]
    if one.family != "frequency" or not (isinstance(first, Amount) and isinstance(second, Amount)):
        return True
    # "Three times a day" need not be "every 8 hours".
    if first.unit != second.unit and max(*first.numbers, *second.numbers) > 1:
        return False
    return not (is_part_of_more(sides, 0, one.core) or is_part_of_more(sides, 1, other.core))


def _may_differ(one: str, other: str) -> bool:
    """Whether two spellings that are read as one value could mean two.

    "16 gb" may be bytes or bits, and "twenty four-hour shifts" are not "twenty-four-hour shifts".
    """
    is_bytes = one.lower() == other.lower() and one[-1:] in "bB"
    return is_bytes or (one.replace("-", "") == other.replace("-", "") and "-" in one and "-" in other)


def _of_unequal(
    sides: Sides, one: StatedValue, other: StatedValue, match: ValueMatch | None, *, is_certain: bool
) -> Finding:
    kind = _kind(one)
    a, b = one.words, other.words
    if match is ValueMatch.OTHER_DIGITS:
        if _is_code(sides, 0, one) or _is_code(sides, 1, other):
            return sides.exact(kind, "conflict", a, b, is_certain=is_certain)
        return sides.exact(kind, "ambiguous", a, b, reason=TWO_CODES, is_certain=is_certain)
    if match is ValueMatch.TWO_READINGS:
        side = 0 if len(one.readings) > 1 or one.is_difference is None else 1
        reason = f"{sides.field(side)} can be read two ways, and only one of them agrees"
        return sides.exact(kind, "ambiguous", a, b, reason=reason, is_certain=is_certain)
    if match is ValueMatch.BY_THE_CALENDAR:
        return sides.exact(kind, "ambiguous", a, b, reason=TWO_LENGTHS_OF_TIME, is_certain=is_certain)
    if match in (ValueMatch.FIRST_FULLER, ValueMatch.SECOND_FULLER):
        if one.bound and other.bound and one.bound != other.bound:
            return _of_bounds(sides, one, other)
        fuller_side = 0 if match is ValueMatch.FIRST_FULLER else 1
        return sides.finding(kind, SAYS_MORE[fuller_side], a, b, is_clear=False)
    is_rough = Bound.ABOUT in (one.bound, other.bound) and _are_near(one, other)
    is_related = (sides.shared_part >= _RELATED and _have_one_shape(one, other)) or sides.same_surroundings(a, b)
    # "The first is wider than the second" is "the second is narrower than the first".
    is_swapped = one.family == "ordinal" and any(value.readings == one.readings for value in sides.cues[1].values)
    is_clear = is_related and not is_swapped and not is_rough
    return sides.exact(kind, "conflict", a, b, is_clear=is_clear, is_certain=is_certain)


def _is_code(sides: Sides, side: int, value: StatedValue) -> bool:
    has_leading_zero = re.match(r"0\d", sides.spelling(side, value.core)[0]) is not None
    return value.is_label or has_leading_zero


def _have_one_shape(one: StatedValue, other: StatedValue) -> bool:
    """False for a range against one number: a score or a span of years may be read as a range on one side only."""
    first, second = one.readings[0], other.readings[0]
    if isinstance(first, Amount) and isinstance(second, Amount):
        return len(first.numbers) == len(second.numbers)
    return True


def _are_near(one: StatedValue, other: StatedValue) -> bool:
    """Whether two amounts differ by less than a fifth of their mean."""
    first, second = one.readings[0], other.readings[0]
    if not (isinstance(first, Amount) and isinstance(second, Amount)):
        return False
    gap = abs(first.numbers[0] - second.numbers[0])
    return 10 * gap < abs(first.numbers[0]) + abs(second.numbers[0])


def _of_bounds(sides: Sides, one: StatedValue, other: StatedValue) -> Finding:
    """Two equal values with different bounds. Amid other new words, the rest of the sentence may make up for that."""
    if not (one.bound and other.bound):
        return _of_one_bound(sides, one, other)
    kind = _kind(one)
    a, b = one.words, other.words
    direction_a, direction_b = one.bound.direction, other.bound.direction
    both_have_a_direction = direction_a != 0 and direction_b != 0
    denials_a, denials_b = _denials_outside(sides, 0, one), _denials_outside(sides, 1, other)
    if both_have_a_direction and direction_a != direction_b and len(denials_a) != len(denials_b):
        # "Do not take more than 4" is "take at most 4".
        denied_a = [*a, *(word for denial in denials_a for word in denial.words)]
        denied_b = [*b, *(word for denial in denials_b for word in denial.words)]
        return sides.finding("negation", "equal", denied_a, denied_b, is_clear=False)
    nothing_else_is_new = set(sides.new_words(0)) <= set(a) and set(sides.new_words(1)) <= set(b)
    # "Nearly 5" may well be "under 5".
    is_rough = Bound.ABOUT in (one.bound, other.bound)
    is_certain = nothing_else_is_new and sides.same_surroundings(a, b, reach=2) and not is_rough
    if both_have_a_direction and direction_a == direction_b:
        including = sides.field(0 if one.bound.includes else 1)
        reason = f"{{usual}}: only {including} includes the limit"
        found = sides.exact(kind, "different", a, b, reason=reason, is_certain=is_certain)
    else:
        effect: Effect = "conflict" if both_have_a_direction else "different"
        found = sides.exact(kind, effect, a, b, is_clear=sides.shared_part >= _RELATED, is_certain=is_certain)
    return found._replace(kind="bound") if found.is_change and kind == "quantity" else found


def _denials_outside(sides: Sides, side: int, value: StatedValue) -> list[Negation]:
    """The negations of the value's clause that are no part of its bound."""
    return [denial for denial in sides.denials_in(side, value.core[0]) if denial.words[0] not in value.words]


def _of_one_bound(sides: Sides, one: StatedValue, other: StatedValue) -> Finding:
    """Two equal values of which only one has a bound."""
    kind = _kind(one)
    side, bounded = (0, one) if other.bound is None else (1, other)
    if sides.has_new(1 - side, sides.vocabulary.bounding):
        is_certain = match_of(one, other) is ValueMatch.EQUAL and _can_stand_in(sides, one, other)
        return sides.exact(kind, "equal", one.core, other.core, is_certain=is_certain)
    # "In 30 days" and "within 30 days" differ, but "over 30 years" may well be a span of time.
    is_preposition = [sides.tokens[side][word].dep for word in bounded.bound_words] == ["prep"]
    a, b = _with_preposition(sides, 0, one), _with_preposition(sides, 1, other)
    is_plain = not is_preposition or sides.same_surroundings(a, b)
    effect: Effect = "conflict" if bounded.bound and not bounded.bound.includes else "different"
    return sides.finding(kind, effect, a, b, is_clear=bounded.bound is not Bound.ABOUT and is_plain)


def _with_preposition(sides: Sides, side: int, value: StatedValue) -> tuple[int, ...]:
    before = value.words[0] - 1
    is_placed = value.bound is None and norm_at(sides.tokens[side], before) in sides.vocabulary.placing
    return (before, *value.words) if is_placed and sides.is_free(side, [before]) else value.words


def _unmatched(sides: Sides, side: int, value: StatedValue) -> Iterator[Finding]:
    """A number without a partner. An article may stand in its place: "a dog" for "two dogs"."""
    tokens = sides.tokens[side]
    article = _article_in_its_place(sides, side, value)
    if article is not None:
        amount = value.readings[0]
        is_one = isinstance(amount, Amount) and set(amount.numbers) == {Decimal(1)}
        a, b = in_order(side, value.core, (article,))
        yield sides.finding("quantity", "equal" if is_one else "conflict", a, b, is_clear=is_one)
    elif any(tokens[word].pos == "NUM" or _has_digit(tokens[word].norm) for word in value.core):
        a, b = in_order(side, value.core, ())
        yield sides.finding(_kind(value), SAYS_MORE[side], a, b, is_clear=False)


def _article_in_its_place(sides: Sides, side: int, value: StatedValue) -> int | None:
    """The indefinite article that the other sentence gives to the noun which this value counts."""
    last = sides.tokens[side][value.core[-1]]
    if last.dep != "nummod" or sides.cues[side].clauses.children(last.head, "det"):
        return None
    nouns = sides.partners(side, [last.head])
    for word, token in enumerate(sides.tokens[1 - side]):
        if token.head in nouns and token.norm in sides.vocabulary.indefinite:
            return word
    return None
