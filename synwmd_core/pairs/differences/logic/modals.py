"""Duties, rights and possibilities."""

from collections.abc import Iterator

from synwmd_core.pairs.differences.aligned_pair import in_order
from synwmd_core.pairs.differences.findings import Effect, Finding
from synwmd_core.pairs.differences.sides import Sides, take_pairs
from synwmd_core.text.languages.records import Force, Modal, Sense

_WEAK = (Force.PERMISSION, Force.POSSIBILITY, Force.ATTEMPT)


def compare_modals(sides: Sides) -> Iterator[Finding]:
    left = sides.free(0, sides.cues[0].modals(sides.negations(0)))
    right = sides.free(1, sides.cues[1].modals(sides.negations(1)))
    pairs = take_pairs(left, right, lambda x, y: sides.linked([x.verb], [y.verb]) and sides.linked(x.words, y.words))
    pairs += take_pairs(left, right, lambda x, y: sides.linked([x.verb], [y.verb]))
    pairs += take_pairs(left, right, lambda x, y: sides.linked(x.words, y.words))
    for one, other in pairs:
        yield from _compared(sides, one, other)
    for side, unpaired, rivals in ((0, left, right), (1, right, left)):
        if not rivals:
            for modal in unpaired:
                yield from _unmatched(sides, side, modal)


def _likeliest_sense(own: Modal, rival: Modal) -> Sense:
    """The rival decides: "may" is a permission beside "shall", and a possibility beside "will"."""
    if rival.senses[0].force in (Force.FORECAST, Force.POSSIBILITY):
        for sense in own.senses:
            if sense.force is Force.POSSIBILITY:
                return sense
    return own.senses[0]


def _in_words(sense: Sense) -> str:
    """What a modal does to an action, such as "requires" or "forbids"."""
    to_the_action, to_the_denied_action = sense.force.value
    return to_the_denied_action if sense.denied else to_the_action


def _can_stand_in(sides: Sides, one: Modal, other: Modal) -> bool:
    """Whether either of two modals that share a sense could take the other's place."""
    names = {one.name, other.name}
    is_one_sense = one.senses[0] == other.senses[0] or not names.isdisjoint(sides.vocabulary.flexible_modals)
    return one.takes == other.takes == "infinitive" and is_one_sense and names not in sides.vocabulary.modal_tense_pairs


def _compared(sides: Sides, one: Modal, other: Modal) -> Iterator[Finding]:
    if one.name == other.name:
        # Whatever differs then is a negation.
        return
    if set(one.senses) & set(other.senses):
        yield sides.finding("modal", "equal", one.words, other.words, is_clear=_can_stand_in(sides, one, other))
        return
    in_a, in_b = sides.pair.as_given(_likeliest_sense(one, other), _likeliest_sense(other, one))
    is_plain = sides.are_alike(one.verb, other.verb) and not sides.either_may_deny_otherwise()
    if in_a.denied != in_b.denied and not is_plain:
        return
    # A contract's "will" is a duty.
    may_both_be_duties = {in_a.force, in_b.force} == {Force.DUTY, Force.FORECAST}
    may_follow_the_tense = not sides.vocabulary.past_modals.isdisjoint((one.name, other.name))
    is_loose = in_a.denied == in_b.denied and (may_both_be_duties or may_follow_the_tense)
    effect: Effect = "conflict" if in_a.denied or in_b.denied else "different"
    reason = f"{{b}} {_in_words(in_b)} what {{a}} {_in_words(in_a)}"
    is_clear = not is_loose and sides.shared_part >= 0.4
    yield sides.finding("modal", effect, one.words, other.words, reason=reason, is_clear=is_clear)


def _unmatched(sides: Sides, side: int, modal: Modal) -> Iterator[Finding]:
    """A fact or an order in one sentence is only a possibility or a right in the other."""
    sense = modal.senses[0]
    if sense.force not in _WEAK or sense.denied or sides.has_new(1 - side, sides.vocabulary.hedging):
        return
    if any(sides.cues[1 - side].clauses.is_finite(verb) for verb in sides.alike_partners(side, modal.verb)):
        a, b = in_order(side, modal.words, ())
        reason = f"{{usual}}, where {sides.label(1 - side)} leaves no choice or doubt"
        yield sides.finding("modal", "different", a, b, reason=reason, is_clear=sides.shared_part >= 0.6)
