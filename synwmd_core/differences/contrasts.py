"""The rules' findings as differences that the itemised method prices and the other methods warn of."""

from synwmd_core.alignment.pairing import Pairing
from synwmd_core.differences.findings import Finding
from synwmd_core.differences.records import Difference
from synwmd_core.differences.rules import find_findings

_KINDS = {"negation": "negation", "opposite": "opposite", "quantity": "number", "time": "number"}
_KINDS |= dict.fromkeys(("modal", "quantifier", "connective", "condition"), "logic")


def find_contrasts(pairing: Pairing) -> list[Difference]:
    """No word is in two of them. Besides ``_KINDS`` there are "equal", and "agreeing" for two ways to say one thing."""
    found = []
    for finding in find_findings(pairing):
        a = tuple(i for i in finding.a if i in pairing.words_a)
        b = tuple(j for j in finding.b if j in pairing.words_b)
        kind = _kind(finding)
        if kind == "number":
            shared, (a, b) = _trimmed(pairing, a, b)
            found += [Difference("equal", *shared)] * bool(shared[0])
        if kind and (a or b) and not (kind == "opposite" and not (a and b)):
            found.append(Difference(kind, a, b, reason=finding.reason if kind == "logic" else ""))
    return found


def _kind(finding: Finding) -> str | None:
    """None where the words are priced like any others."""
    if finding.effect == "equal":
        return "equal" if finding.is_certain else "agreeing" if finding.kind == "negation" else None
    kind = _KINDS.get(finding.kind)
    # A whole added clause is priced by its words.
    return None if kind == "logic" and (not finding.is_certain or len(finding.a + finding.b) > 8) else kind


Runs = tuple[tuple[int, ...], tuple[int, ...]]


def _trimmed(pairing: Pairing, a: tuple[int, ...], b: tuple[int, ...]) -> tuple[Runs, Runs]:
    """What "15 euros" and "50 euros" share at their ends, and the rest."""
    words_a, words_b = pairing.a.sentence.words, pairing.b.sentence.words
    shared_a, shared_b = [], []
    for end, rest in ((0, slice(1, None)), (-1, slice(-1))):
        while len(a) > 1 and len(b) > 1 and words_a[a[end]] == words_b[b[end]]:
            shared_a.append(a[end])
            shared_b.append(b[end])
            a, b = a[rest], b[rest]
    return (tuple(shared_a), tuple(shared_b)), (a, b)
