"""Between two languages: what must carry over unchanged."""

from collections.abc import Iterator

from synwmd_core.pairs.differences.findings import SAYS_MORE, Finding
from synwmd_core.pairs.differences.sides import Sides
from synwmd_core.text.placeholders.finding import Placeholder, placeholders_in
from synwmd_core.text.placeholders.matching import Mismatch, mismatches
from synwmd_core.text.tokens import Parse

_REASONS = {
    "changed": "The {kind} {a} must carry over unchanged, and B has {b}",
    "broken": "The {kind} is broken on one side: A has {a} and B has {b}",
    "order": "The {kind}s are in an order that does not work: A has {a} where B has {b}",
    "nesting": "The {kind} {a} closes before it opens, on one side",
}


def carried_over(sides: Sides) -> Iterator[Finding]:
    """Placeholders, tags and addresses that changed, or that only one side has.

    They are read from the texts as typed, since cleaning spaces signs out.
    """
    a, b = (cues.parse for cues in sides.cues)
    for mismatch in mismatches((a.text, b.text), (a.language.code, b.language.code)):
        yield _finding(sides, mismatch)
    for side, parse in enumerate((a, b)):
        # The digits of "%1" or "{0}" are no values.
        for word in _inside_placeholders(parse):
            sides.claim([word] if side == 0 else [], [word] if side == 1 else [])


def fixed_words(parse: Parse) -> set[int]:
    """The tokens of the placeholders, tags and addresses."""
    return {word for one in placeholders_in(parse.text) if one.is_sure for word in _words(parse, one)}


def _finding(sides: Sides, mismatch: Mismatch) -> Finding:
    a, b = _words(sides.cues[0].parse, mismatch.a), _words(sides.cues[1].parse, mismatch.b)
    # These texts may hold braces, so the reason is set afterwards and not given as a template.
    if mismatch.a and mismatch.b:
        in_a, in_b = sides.pair.as_given(_shown(mismatch.a), _shown(mismatch.b))
        reason = _REASONS[mismatch.fault].format(kind=mismatch.a.kind, a=in_a, b=in_b)
        return sides.exact("replaced", "conflict", a, b)._replace(reason=reason)
    side, alone = (0, mismatch.a) if mismatch.a else (1, mismatch.b)
    assert alone is not None
    reason = f"Only {sides.label(side)} has the {alone.kind} {_shown(alone)}"
    return sides.exact("replaced", SAYS_MORE[side], a, b)._replace(reason=reason)


def _words(parse: Parse, one: Placeholder | None) -> list[int]:
    return [i for i, token in enumerate(parse.tokens) if one and token.start < one.end and one.start < token.end]


def _inside_placeholders(parse: Parse) -> Iterator[int]:
    """The tokens with digits, all of which belong to placeholders."""
    found = [one for one in placeholders_in(parse.text) if one.is_sure and one.kind == "placeholder"]
    inside = {place for one in found for place in range(one.start, one.end)}
    for word, token in enumerate(parse.tokens):
        digits = [place for place in range(token.start, token.end) if parse.text[place].isdigit()]
        if digits and inside.issuperset(digits):
            yield word


def _shown(one: Placeholder) -> str:
    return f"“{one.text[:80]}”"
