"""Conditions, exceptions, causes and the order of events."""

from collections.abc import Iterator

from synwmd_core.differences.exact.sides import Sides, in_order, take_pairs
from synwmd_core.differences.findings import Effect, Finding
from synwmd_core.languages.english.clauses import is_content
from synwmd_core.languages.english.conditions import Subordinate, Tie, find_subordinates

_CLASHES = {
    frozenset(ties)
    for ties in (
        *((Tie.UNLESS, tie) for tie in (Tie.IF, Tie.WHEN, Tie.ONLY_IF, Tie.EVEN_IF, Tie.BECAUSE)),
        (Tie.EXCEPT, Tie.INCLUDING),
        (Tie.BECAUSE, Tie.DESPITE),
        (Tie.BEFORE, Tie.AFTER),
        (Tie.UNTIL, Tie.AFTER),
        (Tie.UNTIL, Tie.WHEN),
    )
}
_DIFFERENT = {
    frozenset(ties)
    for ties in (
        *((tie, other) for tie in (Tie.IF, Tie.WHEN) for other in (Tie.ONLY_IF, Tie.IF_AND_ONLY_IF, Tie.EVEN_IF)),
        (Tie.ONLY_IF, Tie.EVEN_IF),
        (Tie.IF, Tie.BECAUSE),
        (Tie.BEFORE, Tie.WHEN),
    )
}
_ADDED = {Tie.IF: "a condition", Tie.ONLY_IF: "a condition", Tie.UNLESS: "an exception", Tie.EXCEPT: "an exception"}
_DIRECTED = (Tie.IF, Tie.ONLY_IF, Tie.BECAUSE, Tie.BEFORE, Tie.AFTER)


def compare_conditions(sides: Sides) -> Iterator[Finding]:
    left, right = (
        [item for item in find_subordinates(sides.tokens[side], sides.clauses[side]) if sides.is_free(side, item.words)]
        for side in (0, 1)
    )

    def are_turned(x: Subordinate, y: Subordinate) -> bool:
        """Each introduces what the other is tied to."""
        is_crossed = _lies_outside(sides, 0, x, y) and _lies_outside(sides, 1, y, x)
        return is_crossed and x.tie in _DIRECTED and y.tie in _DIRECTED

    for one, other in take_pairs(left, right, are_turned):
        if {one.tie, other.tie} == {Tie.BEFORE, Tie.AFTER}:
            yield sides.finding("condition", "equal", one.words, other.words, is_certain=False)
        elif one.tie == other.tie:
            a, b = (*one.words, *one.body), (*other.words, *other.body)
            yield sides.finding("condition", "conflict", a, b, "{usual}: the two parts have changed places")
    pairs = take_pairs(left, right, lambda x, y: x.tie == y.tie and _share_a_body(sides, x, y))
    for one, other in pairs + take_pairs(left, right, lambda x, y: _share_a_body(sides, x, y)):
        yield from _compared(sides, one, other)
    for side, items in enumerate((left, right)):
        for item in items:
            if item.tie in _ADDED and not any(rival.tie in _ADDED for rival in (left, right)[1 - side]):
                yield from _added(sides, side, item)


def _alike_partners(sides: Sides, side: int, word: int) -> set[int]:
    return {other for other in sides.partners(side, [word]) if sides.are_alike(*in_order(side, word, other))}


def _lies_outside(sides: Sides, side: int, own: Subordinate, other: Subordinate) -> bool:
    """Whether the words of its body are found in the other sentence, and none of them in the other's body."""
    content = [word for word in own.body if is_content(sides.tokens[side][word])]
    partners = {partner for word in content for partner in _alike_partners(sides, side, word)}
    return 2 * len(partners) > len(content) and partners.isdisjoint(other.body)


def _share_a_body(sides: Sides, one: Subordinate, other: Subordinate) -> bool:
    return sides.linked([word for word in one.body if is_content(sides.tokens[0][word])], other.body)


def _compared(sides: Sides, one: Subordinate, other: Subordinate) -> Iterator[Finding]:
    ties = frozenset((one.tie, other.tie))
    if len(ties) == 1:
        if sides.spelling(0, one.words) != sides.spelling(1, other.words):
            can_stand_in = sides.spelling(0, one.body[:2]) == sides.spelling(1, other.body[:2])
            yield sides.finding("condition", "equal", one.words, other.words, is_certain=can_stand_in)
        return
    denials = [[x for x in sides.negations(side) if not x.implied] for side in (0, 1)]
    if ties in _CLASHES and len(denials[0]) != len(denials[1]):
        # "Unless" is "if not", and "not until" is "after".
        side = int(len(denials[1]) > len(denials[0]))
        own, rival = in_order(side, one, other)
        words = (*own.words, *denials[side][0].words)
        yield sides.finding("negation", "equal", *in_order(side, words, rival.words), is_certain=False)
    elif ties in _CLASHES or ties in _DIFFERENT:
        is_plain = not any(map(sides.may_deny_otherwise, (0, 1))) or sides.same_surroundings(one.words, other.words, 2)
        effect: Effect = "conflict" if ties in _CLASHES else "different"
        yield sides.finding("condition", effect, one.words, other.words, is_certain=is_plain)


def _added(sides: Sides, side: int, item: Subordinate) -> Iterator[Finding]:
    content = [word for word in item.body if is_content(sides.tokens[side][word])]
    kept = [word for word in content if _alike_partners(sides, side, word)]
    if content and 3 * len(kept) < len(content) and sides.shared_part >= 0.5:
        words = (*item.words, *item.body)
        is_unlinked = 2 * sum(bool(sides.partners(side, [word])) for word in content) < len(content)
        verb = "adds" if sides.label(side) == "B" else "has"
        reason = f"{sides.label(side)} {verb} {_ADDED[item.tie]}{'' if verb == 'adds' else ' that B drops'}: "
        free = [word for word in words if sides.is_free(side, [word])]
        found = sides.finding("condition", "different", *in_order(side, free, []), is_certain=is_unlinked)
        yield found._replace(reason=reason + sides.quote(side, words))
