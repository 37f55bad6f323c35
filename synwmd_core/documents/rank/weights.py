"""How much an edit matters to a reader: by its kind, and by what its sentence puts at stake."""

from collections import Counter
from math import prod
from typing import NamedTuple

from synwmd_core.pairs.explanation import Change, Meaning
from synwmd_core.text.languages.records import Force
from synwmd_core.text.languages.registry import cue_reader, discourse
from synwmd_core.text.tokens import Parse, Span
from synwmd_core.text.words import is_name

_KINDS = {
    **dict.fromkeys(("quantity", "time", "negation", "opposite", "modal"), 1.0),
    **dict.fromkeys(("roles", "name", "condition"), 0.9),
    **dict.fromkeys(("quantifier", "connective"), 0.8),
}
"""Any other kind is weighed by its words."""
_CERTAIN = 0.8
_BINDING, _VALUE, _QUALIFYING, _NAME = 0.8, 0.7, 0.35, 0.2
_LEAST_STAKE, _UNKNOWN_STAKE = 0.2, 0.6
_LEAST_EDIT, _WORDS_OF_A_LARGE_EDIT = 0.4, 8
_WORDS_OF_A_LONG_SENTENCE = 20
_WHOLE_SENTENCE = 0.7
"""A sentence that comes or goes is easily seen, and often only explains. One word that turns a duty round is not."""


class Stakes(NamedTuple):
    """What one text puts at stake."""

    whole: float
    """From 0 to 1. High for a duty, a right or a value, and low for a courtesy."""
    words: list[tuple[int, str, float]]
    """Each word that carries meaning: its offset, its lemma, and how much an edit of it says on its own."""


def stakes_of(parse: Parse) -> Stakes:
    cues, words, tokens = cue_reader(parse.language)(parse), discourse(parse.language), parse.tokens
    modals = list(cues.modals(cues.negations))
    signs = [
        (_BINDING, [i for x in modals if x.senses[0].force in (Force.DUTY, Force.PERMISSION) for i in x.words]),
        (_BINDING, [i for i, token in enumerate(tokens) if token.lemma.lower() in words.binding]),
        (_VALUE, [i for x in cues.values for i in x.words] or [i for i, x in enumerate(tokens) if x.text[0].isdigit()]),
        (_QUALIFYING, [i for x in modals for i in x.words]),
        (_QUALIFYING, [i for x in cues.negations for i in x.words]),
        (_QUALIFYING, [i for x in cues.subordinates for i in x.words]),
        (_QUALIFYING, [i for i, x in enumerate(tokens) if x.dep == "ROOT" and x.tag == "VB"]),
        (_NAME, [i for i, token in enumerate(tokens) if is_name(token)]),
    ]
    whole = 1 - (1 - (_LEAST_STAKE if cues.covers else _UNKNOWN_STAKE)) * prod(1 - x for x, found in signs if found)
    if any(token.norm in words.courtesies for token in tokens) and not any(found for _, found in signs[:3]):
        whole /= 3
    strongest = {index: strength for strength, found in signs[::-1] for index in found}
    carrying = (i for i, token in enumerate(tokens) if i in strongest or cues.is_content(i) or not cues.covers)
    return Stakes(whole, [(tokens[i].start, tokens[i].lemma or tokens[i].norm, strongest.get(i, 0)) for i in carrying])


def likely_weight(a: Stakes, b: Stakes) -> float:
    """A guess before any judging, from the words that only one side has."""
    first, second = (Counter(word[1:] for word in own.words) for own in (a, b))
    edited = (first - second) + (second - first)
    return max((_LEAST_EDIT + strength for _, strength in edited), default=0) * (1 + max(a.whole, b.whole))


def change_weight(change: Change, meaning: Meaning, a: Stakes, b: Stakes) -> float:
    """``change`` has its offsets in the texts of the stakes."""
    strengths = [_strengths(a, change.a), _strengths(b, change.b)]
    size = min(1, max(map(len, strengths)) / _WORDS_OF_A_LARGE_EDIT)
    by_words = 1 - (1 - _LEAST_EDIT) * (1 - 0.8 * size) * (1 - max([0, *strengths[0], *strengths[1]]))
    kind = max(_KINDS.get(change.kind, _CERTAIN * change.is_certain), by_words)
    return (1 - meaning.same) * (0.7 + 0.3 * change.weight) * kind * (0.3 + 0.7 * max(a.whole, b.whole))


def _strengths(stakes: Stakes, span: Span | None) -> list[float]:
    return [strength for start, _, strength in stakes.words if span and span[0] <= start < span[1]]


def lone_weight(stake: float, words: int, support: float) -> float:
    """Of a sentence that only one side has. It matters less the more the other side says of it elsewhere."""
    length = 0.7 + 0.3 * min(1, words / _WORDS_OF_A_LONG_SENTENCE)
    return _WHOLE_SENTENCE * (0.1 + 0.9 * stake) * length * (1 - 0.8 * support)
