"""Duties, rights and possibilities."""

from collections.abc import Iterator

from synwmd_core.pairs.differences.findings import Effect, Finding
from synwmd_core.pairs.differences.sides import Sides, in_order, take_pairs
from synwmd_core.text.languages.records import Force, Modal, Sense

_WEAK = (Force.PERMISSION, Force.POSSIBILITY, Force.ATTEMPT)


def compare_modals(sides: Sides) -> Iterator[Finding]:
    left, right = (sides.free(side, cues.modals(sides.negations(side))) for side, cues in enumerate(sides.cues))
    pairs = take_pairs(left, right, lambda x, y: sides.linked([x.verb], [y.verb]) and sides.linked(x.words, y.words))
    pairs += take_pairs(left, right, lambda x, y: sides.linked([x.verb], [y.verb]))
    pairs += take_pairs(left, right, lambda x, y: sides.linked(x.words, y.words))
    for one, other in pairs:
        yield from _compared(sides, one, other)
    for side, modals in enumerate((left, right)):
        for modal in modals:
            yield from _lone(sides, side, modal, has_rival=bool((left, right)[1 - side]))


def _senses(one: Modal, other: Modal) -> tuple[Sense, Sense]:
    """ "May" is a permission beside "shall", and a possibility beside "will"."""

    def likeliest(own: Modal, rival: Modal) -> Sense:
        is_of_facts = rival.senses[0].force in (Force.FORECAST, Force.POSSIBILITY)
        return next((x for x in own.senses if is_of_facts and x.force is Force.POSSIBILITY), own.senses[0])

    return likeliest(one, other), likeliest(other, one)


def _compared(sides: Sides, one: Modal, other: Modal) -> Iterator[Finding]:
    if one.name == other.name:
        # Whatever differs then is a negation.
        return
    is_plain = sides.are_alike(one.verb, other.verb) and not any(map(sides.may_deny_otherwise, (0, 1)))
    if set(one.senses) & set(other.senses):
        can_stand_in = one.takes == other.takes == "infinitive" and (
            one.senses[0] == other.senses[0] or "may" in (one.name, other.name)
        )
        yield sides.finding(
            "modal",
            "equal",
            one.words,
            other.words,
            is_clear=can_stand_in and {one.name, other.name} != {"will", "would"},
        )
        return
    first, second = sides.pair.as_given(*_senses(one, other))
    forces = {first.force, second.force}
    reason = f"{{b}} {second.force.value[second.denied]} what {{a}} {first.force.value[first.denied]}"
    effect: Effect = "conflict" if first.denied or second.denied else "different"
    # A contract's "will" is a duty, and "would" and "could" often only follow the tense.
    is_loose = first.denied == second.denied and (
        forces == {Force.DUTY, Force.FORECAST} or bool({"would", "could"} & {one.name, other.name})
    )
    if is_plain or first.denied == second.denied:
        yield sides.finding("modal", effect, one.words, other.words, reason, not is_loose and sides.shared_part >= 0.4)


def _lone(sides: Sides, side: int, modal: Modal, has_rival: bool) -> Iterator[Finding]:
    """A fact or an order in one sentence is only a possibility or a right in the other."""
    sense = modal.senses[0]
    if sense.force not in _WEAK or sense.denied or has_rival or sides.has_new(1 - side, sides.vocabulary.hedging):
        return
    verbs = [verb for verb in sides.partners(side, [modal.verb]) if sides.are_alike(*in_order(side, modal.verb, verb))]
    if any(sides.cues[1 - side].clauses.is_finite(verb) for verb in verbs):
        reason = f"{{usual}}, where {sides.label(1 - side)} leaves no choice or doubt"
        yield sides.finding("modal", "different", *in_order(side, modal.words, ()), reason, sides.shared_part >= 0.6)
