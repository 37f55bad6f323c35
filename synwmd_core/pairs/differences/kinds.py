"""The kinds of difference that a pair has, each with its words. Error analysis groups pairs by them."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from synwmd_core.pairs.differences.analysis import PairAnalysis
from synwmd_core.pairs.differences.findings import Finding
from synwmd_core.text.frequencies import has_frequencies, zipf_in_detail
from synwmd_core.text.tokens import Parse
from synwmd_core.text.words import is_name

UNKNOWN = "unknown"
DIFFERENCE_KINDS = {
    "number": "a number differs",
    "time": "a date or time differs",
    "negation": "a negation differs",
    "opposite": "a word becomes its opposite",
    "name": "a name differs",
    "roles": "roles are swapped",
    "order": "a phrase moves",
    "modal": "an obligation or possibility differs",
    "quantifier": "a word such as “all” or “some” differs",
    "condition": "a condition differs",
    "connective": "“and” and “or” differ",
    "replaced": "a word is replaced",
    "added": "only one text has more to say",
    UNKNOWN: "a word is unknown",
}
"""Each completes "The model is wrong where …"."""
_NUMBERS = ("quantity", "bound")


class Words(NamedTuple):
    """Tokens of the user's A and B."""

    a: tuple[int, ...]
    b: tuple[int, ...]


def kinds_of_difference(pair: PairAnalysis) -> dict[str, Words]:
    """By the keys of ``DIFFERENCE_KINDS``. The rules and the links find them, and no inference model."""
    words: dict[str, tuple[set[int], set[int]]] = defaultdict(lambda: (set(), set()))
    for kind, found in _findings(pair):
        for own, side in zip(words[kind], pair.as_given(found.a, found.b), strict=True):
            own.update(side)
    return {kind: Words(tuple(sorted(a)), tuple(sorted(b))) for kind, (a, b) in words.items()}


def _findings(pair: PairAnalysis) -> Iterator[tuple[str, Finding]]:
    for found in (*pair.findings, *pair.shifts):
        if found.effect == "equal":
            continue
        if found.kind in _NUMBERS or (found.kind == "time" and _has_digits(pair, found)):
            yield "number", found
        if found.kind in DIFFERENCE_KINDS:
            yield found.kind, found
    changed = [found for found in pair.changed_words(pair.findings) if _has_content(pair, found)]
    for found in changed:
        if _has_another_name(pair, found):
            yield "name", found
        elif found.a and found.b:
            yield "replaced", found
    unmatched = [found for found in changed if len(found.sides) == 1]
    if len({found.kind for found in unmatched}) == 1:
        yield from (("added", found) for found in unmatched)
    unknown_a, unknown_b = (_unknown_words(cues.parse) for cues in pair.cues)
    if unknown_a or unknown_b:
        yield UNKNOWN, Finding("replaced", "different", unknown_a, unknown_b)


def _unknown_words(parse: Parse) -> tuple[int, ...]:
    """Those that wordfreq's list of the language lacks, such as typing errors and rare names."""
    if not has_frequencies(parse.language):
        return ()
    words = (word for word, token in enumerate(parse.tokens) if token.norm.isalpha())
    return tuple(word for word in words if zipf_in_detail(parse.tokens[word].norm, parse.language) <= 0)


def _has_digits(pair: PairAnalysis, found: Finding) -> bool:
    texts = (pair.tokens[side][word].text for side in (0, 1) for word in found.words(side))
    return any(character.isdigit() for text in texts for character in text)


def _has_content(pair: PairAnalysis, found: Finding) -> bool:
    return any(pair.cues[side].is_content(word) for side in (0, 1) for word in found.words(side))


def _has_another_name(pair: PairAnalysis, found: Finding) -> bool:
    """Whether it has a name that stands nowhere in the other text."""
    names = [[token.norm for i in found.words(side) if is_name(token := pair.tokens[side][i])] for side in (0, 1)]
    if found.kind == "replaced" and all(names):
        # They were found to be related, as "Syria" and "Syrian" are.
        return False
    return any(set(names[side]) - {token.norm for token in pair.tokens[1 - side]} for side in (0, 1))
