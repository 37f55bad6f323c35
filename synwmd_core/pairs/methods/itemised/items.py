"""The findings as the itemised method charges them, and as the other methods warn of them."""

from collections.abc import Iterator

from synwmd_core.pairs.differences.analysis import PairAnalysis
from synwmd_core.pairs.differences.findings import Finding
from synwmd_core.pairs.explanation import Charge

# From the kind of a finding to the kind of its charge.
_OF_RULES = {
    "negation": "negation",
    "opposite": "opposite",
    "quantity": "number",
    "bound": "number",
    "time": "number",
    "modal": "logic",
    "quantifier": "logic",
    "connective": "logic",
    "condition": "logic",
}
_OF_WORDING = {"replaced": "meaning", "added": "unmatched", "removed": "unmatched"}
_NOTES = {"negation": "negation", "opposite": "opposites", "name": "another name", "number": "another number"}
_LONGEST_LOGIC = 8
"""In tokens. A whole added clause is priced by its words."""


def price_kind(found: Finding) -> str:
    """How a finding is priced: as a kind of ``Charge``, or in one of three other ways.

    "equal" is free. "agreeing" is two ways to deny one thing, which cost as little as a change of form. An empty
    string means that the finding is passed over, and its words are priced like any others.
    """
    if found.strength == "wording":
        return _OF_WORDING.get(found.kind, found.kind)
    if found.effect == "equal":
        if found.is_clear:
            return "equal"
        return "agreeing" if found.kind == "negation" else ""
    kind = _OF_RULES.get(found.kind, "")
    if kind == "logic" and (not found.is_clear or len(found.a + found.b) > _LONGEST_LOGIC):
        return ""
    return kind


def charge_for(pair: PairAnalysis, found: Finding, points: float = 0.0) -> Charge:
    """The finding as a charge, with A and B as the user gave them."""
    kind = price_kind(found)
    a, b = pair.as_given(found.a, found.b)
    in_a, in_b = pair.quotes(found.a, found.b)
    if found.phrases or kind == "logic":
        reason = found.reason
    elif a and b:
        note = f" ({_NOTES[kind]})" if kind in _NOTES else ""
        reason = f"{in_a} ↔ {in_b}{note}"
    elif kind == "unmatched":
        reason = f"{in_a} has no partner in B" if a else f"{in_b} has no partner in A"
    else:
        reason = f"{in_a} appears only in A" if a else f"{in_b} appears only in B"
    return Charge(reason, points, a=a, b=b, kind="meaning" if kind == "agreeing" else kind)


def priced_findings(pair: PairAnalysis) -> Iterator[Finding]:
    """The rules' findings that have a price, cut to the words that take part."""
    spellings_a, spellings_b = pair.a.sentence.words, pair.b.sentence.words
    for found in pair.findings:
        kind = price_kind(found)
        a = [i for i in found.a if i in pair.words_a]
        b = [j for j in found.b if j in pair.words_b]
        if kind == "number":
            # The "euros" that "15 euros" and "50 euros" share are free.
            for end in (0, -1):
                while len(a) > 1 and len(b) > 1 and spellings_a[a[end]] == spellings_b[b[end]]:
                    yield Finding(found.kind, "equal", (a.pop(end),), (b.pop(end),), strength="exact")
        has_its_words = bool(a and b) if kind == "opposite" else bool(a or b)
        if kind and has_its_words:
            yield found._replace(a=tuple(a), b=tuple(b))
