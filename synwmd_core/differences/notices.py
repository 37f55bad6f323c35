"""Warnings of the differences that turn a meaning round while most scores hardly move."""

from collections.abc import Iterator

from synwmd_core.differences.contrasts import find_contrasts
from synwmd_core.differences.pairing import Difference, Pairing
from synwmd_core.differences.reasons import quote, reason_for
from synwmd_core.differences.structure import find_shifts
from synwmd_core.explanation import Notice
from synwmd_core.text.tokens import Parse

_TOPICS = {"negation": "negation", "number": "numbers", "opposite": "opposites", "roles": "who does what"}
_MOST_OF_A_KIND = 3
_ENOUGH_IN_COMMON = 1 / 3
"""Of the shorter sentence. With fewer words linked, the score is low anyway and a warning would be noise."""


def _statement(difference: Difference, a: Parse, b: Parse) -> str:
    in_a, in_b = quote(a, difference.a), quote(b, difference.b)
    if difference.kind in ("number", "negation") and difference.a and difference.b:
        return f"A says {in_a} where B says {in_b}"
    return f"{in_a} and {in_b} are opposites" if difference.kind == "opposite" else reason_for(difference, a, b)


def find_notices(pairing: Pairing, a: Parse, b: Parse) -> Iterator[Notice]:
    if len(pairing.partners) < _ENOUGH_IN_COMMON * min(len(pairing.words_a), len(pairing.words_b)):
        return
    found = [*find_contrasts(pairing), *(shift.difference for shift in find_shifts(pairing))]
    for kind, topic in _TOPICS.items():
        # A number that only one sentence gives is extra detail, not a contradiction.
        of_kind = [item for item in found if item.kind == kind and (kind != "number" or (item.a and item.b))]
        for difference in map(pairing.as_given, of_kind[:_MOST_OF_A_KIND]):
            message = f"{_statement(difference, a, b)}. This score barely notices {topic}; the itemised method does."
            yield Notice(message, difference.a, difference.b, kind)
