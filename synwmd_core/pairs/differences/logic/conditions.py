"""Conditions, exceptions, causes and the order of events."""

from collections.abc import Iterator
from functools import partial

from synwmd_core.pairs.differences.aligned_pair import in_order
from synwmd_core.pairs.differences.findings import Effect, Finding
from synwmd_core.pairs.differences.sides import Sides, take_pairs
from synwmd_core.text.languages.records import ClauseRelation as Relation
from synwmd_core.text.languages.records import Subordinate

_CLASHES = {
    frozenset(relations)
    for relations in (
        *(
            (Relation.UNLESS, relation)
            for relation in (Relation.IF, Relation.WHEN, Relation.ONLY_IF, Relation.EVEN_IF, Relation.BECAUSE)
        ),
        (Relation.EXCEPT, Relation.INCLUDING),
        (Relation.BECAUSE, Relation.DESPITE),
        (Relation.BEFORE, Relation.AFTER),
        (Relation.UNTIL, Relation.AFTER),
        (Relation.UNTIL, Relation.WHEN),
    )
}
"""Pairs of relations that contradict each other."""
_DIFFERENT = {
    frozenset(relations)
    for relations in (
        *(
            (relation, other)
            for relation in (Relation.IF, Relation.WHEN)
            for other in (Relation.ONLY_IF, Relation.IF_AND_ONLY_IF, Relation.EVEN_IF)
        ),
        (Relation.ONLY_IF, Relation.EVEN_IF),
        (Relation.IF, Relation.BECAUSE),
        (Relation.BEFORE, Relation.WHEN),
    )
}
"""Pairs of relations that differ without a contradiction."""
_ADDED = {
    Relation.IF: "a condition",
    Relation.ONLY_IF: "a condition",
    Relation.UNLESS: "an exception",
    Relation.EXCEPT: "an exception",
}
"""The relations that matter when only one sentence has them, each with its name in a reason."""
_DIRECTED = (Relation.IF, Relation.ONLY_IF, Relation.BECAUSE, Relation.BEFORE, Relation.AFTER)
"""The relations that say something else when their two parts change places."""


def compare_conditions(sides: Sides) -> Iterator[Finding]:
    left = sides.free(0, sides.cues[0].subordinates)
    right = sides.free(1, sides.cues[1].subordinates)
    for one, other in take_pairs(left, right, partial(_are_turned, sides)):
        if {one.relation, other.relation} == {Relation.BEFORE, Relation.AFTER}:
            yield sides.finding("condition", "equal", one.words, other.words, is_clear=False)
        elif one.relation == other.relation:
            a, b = (*one.words, *one.body), (*other.words, *other.body)
            yield sides.finding("condition", "conflict", a, b, reason="{usual}: the two parts have changed places")
    pairs = take_pairs(left, right, lambda x, y: x.relation == y.relation and _share_a_body(sides, x, y))
    pairs += take_pairs(left, right, partial(_share_a_body, sides))
    for one, other in pairs:
        yield from _compared(sides, one, other)
    for side, unpaired, rivals in ((0, left, right), (1, right, left)):
        if any(rival.relation in _ADDED for rival in rivals):
            continue
        for item in unpaired:
            if item.relation in _ADDED:
                yield from _added(sides, side, item)


def _are_turned(sides: Sides, one: Subordinate, other: Subordinate) -> bool:
    """Whether each introduces what the other depends on."""
    is_crossed = _lies_outside(sides, 0, one, other) and _lies_outside(sides, 1, other, one)
    return is_crossed and one.relation in _DIRECTED and other.relation in _DIRECTED


def _lies_outside(sides: Sides, side: int, own: Subordinate, other: Subordinate) -> bool:
    """Whether most words of its body are found in the other sentence, and none of them in the other's body."""
    content = sides.content_words(side, own.body)
    partners = {partner for word in content for partner in sides.alike_partners(side, word)}
    return 2 * len(partners) > len(content) and partners.isdisjoint(other.body)


def _share_a_body(sides: Sides, one: Subordinate, other: Subordinate) -> bool:
    return sides.linked(sides.content_words(0, one.body), other.body)


def _compared(sides: Sides, one: Subordinate, other: Subordinate) -> Iterator[Finding]:
    if one.relation == other.relation:
        if sides.spelling(0, one.words) != sides.spelling(1, other.words):
            can_stand_in = sides.spelling(0, one.body[:2]) == sides.spelling(1, other.body[:2])
            yield sides.finding("condition", "equal", one.words, other.words, is_clear=can_stand_in)
        return
    relations = frozenset((one.relation, other.relation))
    denials = [[negation for negation in sides.negations(side) if not negation.implied] for side in (0, 1)]
    if relations in _CLASHES and len(denials[0]) != len(denials[1]):
        # "Unless" is "if not", and "not until" is "after".
        denying_side = 0 if len(denials[0]) > len(denials[1]) else 1
        own, rival = in_order(denying_side, one, other)
        a, b = in_order(denying_side, (*own.words, *denials[denying_side][0].words), rival.words)
        yield sides.finding("negation", "equal", a, b, is_clear=False)
    elif relations in _CLASHES or relations in _DIFFERENT:
        is_plain = not sides.either_may_deny_otherwise() or sides.same_surroundings(one.words, other.words, reach=2)
        effect: Effect = "conflict" if relations in _CLASHES else "different"
        yield sides.finding("condition", effect, one.words, other.words, is_clear=is_plain)


def _added(sides: Sides, side: int, item: Subordinate) -> Iterator[Finding]:
    """A condition or an exception of which the other sentence has next to nothing."""
    content = sides.content_words(side, item.body)
    kept = [word for word in content if sides.alike_partners(side, word)]
    is_new = 3 * len(kept) < len(content)
    if not (is_new and sides.shared_part >= 0.5):
        return
    words = (*item.words, *item.body)
    if sides.label(side) == "B":
        reason = f"B adds {_ADDED[item.relation]}: {sides.quote(side, words)}"
    else:
        reason = f"A has {_ADDED[item.relation]} that B drops: {sides.quote(side, words)}"
    linked = [word for word in content if sides.partners(side, [word])]
    a, b = in_order(side, [word for word in words if sides.is_free(side, [word])], [])
    found = sides.finding("condition", "different", a, b, is_clear=2 * len(linked) < len(content))
    # The quoted words may hold braces, so this reason cannot serve as a template.
    yield found._replace(reason=reason)
