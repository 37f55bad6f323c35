"""Conditions, exceptions, causes and the order of events."""

from collections.abc import Iterator

from synwmd_core.pairs.differences.findings import Effect, Finding
from synwmd_core.pairs.differences.sides import Sides, in_order, take_pairs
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
_ADDED = {
    Relation.IF: "a condition",
    Relation.ONLY_IF: "a condition",
    Relation.UNLESS: "an exception",
    Relation.EXCEPT: "an exception",
}
_DIRECTED = (Relation.IF, Relation.ONLY_IF, Relation.BECAUSE, Relation.BEFORE, Relation.AFTER)


def compare_conditions(sides: Sides) -> Iterator[Finding]:
    left, right = (sides.free(side, cues.subordinates) for side, cues in enumerate(sides.cues))

    def are_turned(x: Subordinate, y: Subordinate) -> bool:
        """Each introduces what the other depends on."""
        is_crossed = _lies_outside(sides, 0, x, y) and _lies_outside(sides, 1, y, x)
        return is_crossed and x.relation in _DIRECTED and y.relation in _DIRECTED

    for one, other in take_pairs(left, right, are_turned):
        if {one.relation, other.relation} == {Relation.BEFORE, Relation.AFTER}:
            yield sides.finding("condition", "equal", one.words, other.words, is_clear=False)
        elif one.relation == other.relation:
            a, b = (*one.words, *one.body), (*other.words, *other.body)
            yield sides.finding("condition", "conflict", a, b, "{usual}: the two parts have changed places")
    pairs = take_pairs(left, right, lambda x, y: x.relation == y.relation and _share_a_body(sides, x, y))
    for one, other in pairs + take_pairs(left, right, lambda x, y: _share_a_body(sides, x, y)):
        yield from _compared(sides, one, other)
    for side, items in enumerate((left, right)):
        for item in items:
            if item.relation in _ADDED and not any(rival.relation in _ADDED for rival in (left, right)[1 - side]):
                yield from _added(sides, side, item)


def _alike_partners(sides: Sides, side: int, word: int) -> set[int]:
    return {other for other in sides.partners(side, [word]) if sides.are_alike(*in_order(side, word, other))}


def _lies_outside(sides: Sides, side: int, own: Subordinate, other: Subordinate) -> bool:
    """Whether the words of its body are found in the other sentence, and none of them in the other's body."""
    content = [word for word in own.body if sides.cues[side].is_content(word)]
    partners = {partner for word in content for partner in _alike_partners(sides, side, word)}
    return 2 * len(partners) > len(content) and partners.isdisjoint(other.body)


def _share_a_body(sides: Sides, one: Subordinate, other: Subordinate) -> bool:
    return sides.linked([word for word in one.body if sides.cues[0].is_content(word)], other.body)


def _compared(sides: Sides, one: Subordinate, other: Subordinate) -> Iterator[Finding]:
    relations = frozenset((one.relation, other.relation))
    if len(relations) == 1:
        if sides.spelling(0, one.words) != sides.spelling(1, other.words):
            can_stand_in = sides.spelling(0, one.body[:2]) == sides.spelling(1, other.body[:2])
            yield sides.finding("condition", "equal", one.words, other.words, is_clear=can_stand_in)
        return
    denials = [[x for x in sides.negations(side) if not x.implied] for side in (0, 1)]
    if relations in _CLASHES and len(denials[0]) != len(denials[1]):
        # "Unless" is "if not", and "not until" is "after".
        side = int(len(denials[1]) > len(denials[0]))
        own, rival = in_order(side, one, other)
        words = (*own.words, *denials[side][0].words)
        yield sides.finding("negation", "equal", *in_order(side, words, rival.words), is_clear=False)
    elif relations in _CLASHES or relations in _DIFFERENT:
        is_plain = not any(map(sides.may_deny_otherwise, (0, 1))) or sides.same_surroundings(one.words, other.words, 2)
        effect: Effect = "conflict" if relations in _CLASHES else "different"
        yield sides.finding("condition", effect, one.words, other.words, is_clear=is_plain)


def _added(sides: Sides, side: int, item: Subordinate) -> Iterator[Finding]:
    content = [word for word in item.body if sides.cues[side].is_content(word)]
    kept = [word for word in content if _alike_partners(sides, side, word)]
    if content and 3 * len(kept) < len(content) and sides.shared_part >= 0.5:
        words = (*item.words, *item.body)
        is_unlinked = 2 * sum(bool(sides.partners(side, [word])) for word in content) < len(content)
        verb = "adds" if sides.label(side) == "B" else "has"
        reason = f"{sides.label(side)} {verb} {_ADDED[item.relation]}{'' if verb == 'adds' else ' that B drops'}: "
        free = [word for word in words if sides.is_free(side, [word])]
        found = sides.finding("condition", "different", *in_order(side, free, []), is_clear=is_unlinked)
        yield found._replace(reason=reason + sides.quote(side, words))
