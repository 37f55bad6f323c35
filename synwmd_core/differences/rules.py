"""Everything that exact rules can say of two aligned sentences."""

from collections.abc import Iterator

from synwmd_core.alignment.pairing import Pairing
from synwmd_core.differences.contrasts import find_contrasts
from synwmd_core.differences.findings import Effect, Finding
from synwmd_core.differences.glossary import Glossary
from synwmd_core.differences.order import find_shifts
from synwmd_core.differences.reasons import quote, reason_for

_NO_GLOSSARY = Glossary()
_KINDS: dict[str, tuple[str, Effect]] = {
    "negation": ("negation", "conflict"),
    "opposite": ("opposite", "ambiguous"),
    "agreeing": ("negation", "ambiguous"),
    "roles": ("roles", "different"),
}


def _terms(pairing: Pairing, glossary: Glossary) -> Iterator[Finding]:
    sides = (pairing.b, pairing.a) if pairing.swapped else (pairing.a, pairing.b)
    a, b = (side.sentence.parse for side in sides)
    for one in glossary.mentions(a.tokens):
        for other in glossary.mentions(b.tokens):
            if one.groups & other.groups and one.term != other.term:
                reason = f"{quote(a, one.words)} and {quote(b, other.words)} are the same in your glossary"
                yield Finding("replaced", "equal", one.words, other.words, reason)


def find_findings(pairing: Pairing, glossary: Glossary = _NO_GLOSSARY) -> list[Finding]:
    """Indices are in the sentences as the user gave them, and no token is in two findings."""
    sides = (pairing.b, pairing.a) if pairing.swapped else (pairing.a, pairing.b)
    a, b = (side.sentence.parse for side in sides)
    found = list(_terms(pairing, glossary))
    for item in (*find_contrasts(pairing), *(shift.difference for shift in find_shifts(pairing))):
        if item.kind in _KINDS:
            given = item.as_given(pairing)
            found.append(Finding(*_KINDS[item.kind], given.a, given.b, reason_for(given, a, b)))
    kept: list[Finding] = []
    for finding in found:
        if all(set(finding.a).isdisjoint(other.a) and set(finding.b).isdisjoint(other.b) for other in kept):
            kept.append(finding)
    return kept
