"""Between two languages: what must carry over unchanged."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from synwmd_core.pairs.differences.findings import SAYS_MORE, Finding
from synwmd_core.pairs.differences.sides import Sides
from synwmd_core.text.placeholders.finding import Placeholder, placeholders_in
from synwmd_core.text.placeholders.matching import Mismatch, mismatches
from synwmd_core.text.tokens import Parse
from synwmd_core.text.words import zipf

_SHORTEST_RUN = 4
_LEAD = 1.0
_LEAD_OF_A_RUN = 4.0
"""On the Zipf scale: the words are 10, or 10,000, times as likely in one of the two languages."""
_RARE = 3.0
"""On the Zipf scale. All rarer words count as this rare."""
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


def _lead(sides: Sides, words: Sequence[str]) -> float:
    """How much likelier the words are in the first side's language."""
    first, second = (cues.parse.language for cues in sides.cues)
    return sum(max(_RARE, zipf(word, first)) - max(_RARE, zipf(word, second)) for word in words)


def untranslated(sides: Sides) -> Iterator[Finding]:
    """The same words on both sides, where they belong to one language. Names, codes and loan words may stay."""
    fixed = [fixed_words(cues.parse) for cues in sides.cues]
    letters_a, letters_b = (list(filter(str.isalnum, cues.parse.text.casefold())) for cues in sides.cues)
    if letters_a == letters_b:
        yield from _whole_text(sides, fixed)
    else:
        yield from _shared_runs(sides, fixed[0])


def _whole_text(sides: Sides, fixed_words: Sequence[set[int]]) -> Iterator[Finding]:
    names_a, names_b = ({token.text for token in tokens if token.pos == "PROPN"} for tokens in sides.tokens)
    names = names_a & names_b
    # A side that is cut by another script's rules has no true words, so both are tried.
    leads = []
    for side, tokens in enumerate(sides.tokens):
        words = [
            token.norm
            for index, token in enumerate(tokens)
            if token.text.isalpha() and token.text not in names and index not in fixed_words[side]
        ]
        leads.append(_lead(sides, words))
    lead = max(leads, key=abs)
    if abs(lead) >= _LEAD:
        yield _left_as_it_was(sides, range(len(sides.tokens[0])), range(len(sides.tokens[1])), lead)


def _shared_runs(sides: Sides, fixed_words: set[int]) -> Iterator[Finding]:
    norms_a, norms_b = ([token.norm for token in tokens] for tokens in sides.tokens)
    for start_a, start_b, size in SequenceMatcher(a=norms_a, b=norms_b, autojunk=False).get_matching_blocks():
        a, b = range(start_a, start_a + size), range(start_b, start_b + size)
        run = [sides.tokens[0][word].text for word in a if word not in fixed_words]
        plain = [text for text in run if text.isalpha() and not text.istitle() and not text.isupper()]
        if len(plain) < max(_SHORTEST_RUN, len(run) / 2):
            continue
        lead = _lead(sides, plain)
        if abs(lead) >= _LEAD_OF_A_RUN:
            yield _left_as_it_was(sides, a, b, lead)


def _left_as_it_was(sides: Sides, a: Sequence[int], b: Sequence[int], lead: float) -> Finding:
    source, target = (1, 0) if lead < 0 else (0, 1)
    language = sides.cues[source].parse.language.title
    reason = f"{sides.label(target)} leaves {sides.field(target)} untranslated, in {language}"
    return sides.exact("untranslated", "different", a, b, reason=reason)
