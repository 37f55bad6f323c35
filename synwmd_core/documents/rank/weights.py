"""The weight of a change, of a match and of a part that was not compared: from 0 to 1, how much it matters.

A term such as ``0.3 + 0.7 * x`` runs from 0.3 to 1, so that no one term can bring a weight to nothing.

``docs/documents.md`` quotes these numbers, so change it with them. ``benchmarks/quality/documents.py`` measures the
ranking, though only by the ranks of two changes in GitHub's terms.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from synwmd_core.documents.context.as_written import is_address
from synwmd_core.documents.rank.importance import Importance
from synwmd_core.documents.records import NotCompared, Segment
from synwmd_core.pairs.explanation import Change, Meaning

_KINDS = {
    "quantity": 1.0,
    "bound": 1.0,
    "time": 1.0,
    "negation": 1.0,
    "opposite": 1.0,
    "modal": 1.0,
    "roles": 0.9,
    "name": 0.9,
    "condition": 0.9,
    "list": 0.9,
    "quantifier": 0.8,
    "connective": 0.8,
    "certainty": 0.8,
    "causation": 0.8,
}
"""The factor for each kind of change. The keys are from ``CHANGE_KINDS`` in ``pairs/explanation.py``.

``time`` covers dates, times and frequencies. No factor may exceed 1, since ``combined`` needs weights of at most 1. So
to favour a kind that has 1, lower the others. ``of_change`` says how far lowering can go.
"""
_OTHER_KIND_BY_RULE = 0.8
"""The factor for a kind that is not listed above, if an exact rule found the change."""
_LEAST_EDIT = 0.4
"""The least factor for the kind: that of a very small edit of ordinary words."""
_WORDS_OF_A_LARGE_EDIT = 8
_IN_OTHER_CONTEXT = 0.7
"""The least weight of a sure change under another heading: its few words say more than they would in a sentence."""

_AS_WRITTEN = 0.7
"""An edit that no model reads."""
_ADDRESS = _AS_WRITTEN / 2
"""Most links change because their page has moved."""

_WHOLE_DUTY = 0.9
"""The factor for a duty, right, disclaimer or value that comes or goes: as for a part of a list that does."""
_DESCRIPTION = 0.7
"""Any other sentence that comes or goes often only explains."""
_WORDS_OF_A_LONG_SENTENCE = 20
_UNKNOWN_IMPORTANCE = 0.7
"""The importance of a sentence that no model has read."""
_LEAST_IMPORTANCE_IN_A_LIST = 0.6
"""The duty or value of an item or a cell may stand in its lead-in, or in its row and column headers."""

_REPEAT = 0.2
"""The share of its weight that a match keeps if it only repeats a heavier one."""
_UNREAD_AND_DIFFERENT = 0.6
_UNREAD_AND_PERHAPS_DIFFERENT = 0.4


class MatchWeight(NamedTuple):
    whole: float
    changes: tuple[float, ...]
    """The weight of each material change, the certain ones first."""


def of_change(change: Change, verdict: Meaning, a: Importance, b: Importance) -> float:
    """One change that the meaning check found. Its offsets are into the texts of ``a`` and ``b``.

    The factor for its kind is the greater of ``_by_kind`` and ``_by_words``. So the words put a floor under it,
    whatever ``_KINDS`` says: about 0.84 for a changed value, and about 0.89 for a word of duty such as "must".
    """
    chance_changed = 1 - verdict.same
    confidence = 0.7 + 0.3 * change.weight
    kind = max(_by_kind(change), _by_words(change, a, b))
    importance = 0.3 + 0.7 * max(a.whole, b.whole)
    return chance_changed * confidence * kind * importance


def _by_kind(change: Change) -> float:
    if change.kind in _KINDS:
        return _KINDS[change.kind]
    return _OTHER_KIND_BY_RULE if change.is_certain else 0.0


def _by_words(change: Change, a: Importance, b: Importance) -> float:
    """From ``_LEAST_EDIT`` to 1. It grows with the number of changed words, and with the strongest of them."""
    in_a, in_b = a.strengths_in(change.a), b.strengths_in(change.b)
    size = 0.8 * min(1, max(len(in_a), len(in_b)) / _WORDS_OF_A_LARGE_EDIT)
    strongest_word = max([*in_a, *in_b], default=0)
    return 1 - (1 - _LEAST_EDIT) * (1 - size) * (1 - strongest_word)


def _of_certain_change(change: Change) -> float:
    return _ADDRESS if is_address(change) else _AS_WRITTEN


def combined(changes: Sequence[float]) -> float:
    """The weight of a match from those of its changes. The heaviest decides, and the next adds a little."""
    heaviest, *others = sorted(changes, reverse=True)
    next_heaviest = others[0] if others else 0.0
    room_left = 1 - heaviest
    return round(heaviest + room_left * next_heaviest / 3, 4)


def of_judged_match(
    verdict: Meaning, a: Importance, b: Importance, *, certain: Sequence[Change], has_other_context: bool
) -> MatchWeight:
    """A match that the meaning check has read. ``certain`` are the changes that it could not see."""
    changes = [_of_certain_change(change) for change in certain]
    changes += [of_change(change, verdict, a, b) for change in verdict.material]
    chance_changed = 1.0 if certain else 1 - verdict.same
    if has_other_context:
        least = _IN_OTHER_CONTEXT * chance_changed
        changes = [max(weight, least) for weight in changes]
    if changes:
        return MatchWeight(combined(changes), tuple(changes))
    # The check doubts that the meaning is the same, but names no change.
    importance = max(a.whole, b.whole)
    return MatchWeight(round(chance_changed * importance / 2, 4), ())


def of_match_by_rule(certain: Sequence[Change]) -> MatchWeight:
    """A match that no model reads, since its only changes are certain."""
    changes = tuple(_of_certain_change(change) for change in certain)
    return MatchWeight(max(changes), changes)


def of_unmatched(segment: Segment, own: Importance | None, *, is_said_elsewhere: bool) -> float:
    """A sentence that only one side has. That the other side has something similar takes nothing from it."""
    own_importance = own.whole if own else _UNKNOWN_IMPORTANCE
    if segment.block.kind in ("item", "cell"):
        own_importance = max(own_importance, _LEAST_IMPORTANCE_IN_A_LIST)
    if own and own.is_binding:
        weight = _WHOLE_DUTY * (0.3 + 0.7 * own_importance)
    else:
        length = 0.7 + 0.3 * min(1, segment.words / _WORDS_OF_A_LONG_SENTENCE)
        weight = _DESCRIPTION * (0.1 + 0.9 * own_importance) * length
    return round(weight * (_REPEAT if is_said_elsewhere else 1), 4)


def of_repeat(own_weight: float) -> float:
    """A match whose only changes are the same replacements as those of a heavier match."""
    return round(_REPEAT * own_weight, 4)


def of_unread(part: NotCompared) -> float:
    """A picture or the like that is not known to be the same in both documents."""
    return _UNREAD_AND_DIFFERENT if part.differs else _UNREAD_AND_PERHAPS_DIFFERENT


def of_unsupported_claim(support: float) -> float:
    """A sentence of an answer, by the support of its weakest claim."""
    return round(1 - support, 4)


def judging_priority(a: Importance, b: Importance, *, has_other_context: bool) -> float:
    """A guess at a match's weight from the words that only one side has, so that the heaviest are judged first."""
    in_a, in_b = (Counter((word.lemma, word.strength) for word in own.words) for own in (a, b))
    edited = (in_a - in_b) + (in_b - in_a)
    strongest_edit = max((_LEAST_EDIT + strength for _, strength in edited), default=0)
    importance = 1 + max(a.whole, b.whole)
    for_context = 1 if has_other_context else 0
    return strongest_edit * importance + for_context
