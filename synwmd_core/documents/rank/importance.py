"""How much a sentence says: a duty, a right or a value is important, and a courtesy is not."""

from math import prod
from typing import NamedTuple

from synwmd_core.text.languages.records import Force
from synwmd_core.text.languages.registry import cue_reader, discourse
from synwmd_core.text.tokens import Parse, Span
from synwmd_core.text.words import is_name

# A sign is something in a sentence that makes it important, such as "must" or a date. These are the signs' strengths.
_BINDING = 0.8
_VALUE = 0.7
_QUALIFYING = 0.35
_NAME = 0.2

_WITHOUT_SIGNS = 0.2
_WITHOUT_RULES = 0.6
"""The least importance in a language that has no rules to find the signs."""
_COURTESY_DIVISOR = 3


class WeighedWord(NamedTuple):
    start: int
    lemma: str
    strength: float
    """How much an edit of it says on its own: that of its strongest sign, or 0."""


class Importance(NamedTuple):
    whole: float
    """The importance of the whole text, from 0 to 1."""
    words: list[WeighedWord]
    """The words of the text that carry meaning."""
    is_binding: bool = False
    """Whether it states a duty, a right, a disclaimer or a value."""

    def strengths_in(self, span: Span | None) -> list[float]:
        if span is None:
            return []
        return [word.strength for word in self.words if span[0] <= word.start < span[1]]


def importance_of(parse: Parse) -> Importance:
    """Each sign that the text has closes a share of the gap to 1: 1 − (1 − least) × Π (1 − strength)."""
    tokens = parse.tokens
    cues = cue_reader(parse.language)(parse)
    vocabulary = discourse(parse.language)
    modals = list(cues.modals(cues.negations))

    binding_modals = [modal for modal in modals if modal.senses[0].force in (Force.DUTY, Force.PERMISSION)]
    duties_and_rights = [index for modal in binding_modals for index in modal.words]
    binding_words = [index for index, token in enumerate(tokens) if token.lemma.lower() in vocabulary.binding]
    values = [index for value in cues.values for index in value.words]
    if not values:
        values = [index for index, token in enumerate(tokens) if token.text[0].isdigit()]
    modal_words = [index for modal in modals for index in modal.words]
    negations = [index for negation in cues.negations for index in negation.words]
    negated = {tokens[index].head for index in negations}
    disclaimers = [index for index in binding_words if index in negated or tokens[index].head in negated]
    subordinates = [index for subordinate in cues.subordinates for index in subordinate.words]
    commands = [index for index, token in enumerate(tokens) if token.dep == "ROOT" and token.tag == "VB"]
    names = [index for index, token in enumerate(tokens) if is_name(token)]
    # Each sign's strength and the tokens that show it, strongest first.
    signs = [
        (_BINDING, duties_and_rights),
        (_BINDING, binding_words),
        (_BINDING, disclaimers),
        (_VALUE, values),
        (_QUALIFYING, modal_words),
        (_QUALIFYING, negations),
        (_QUALIFYING, subordinates),
        (_QUALIFYING, commands),
        (_NAME, names),
    ]

    least = _WITHOUT_SIGNS if cues.covers else _WITHOUT_RULES
    whole = 1 - (1 - least) * prod(1 - strength for strength, found in signs if found)
    is_courtesy = any(token.norm in vocabulary.courtesies for token in tokens)
    is_binding = bool(duties_and_rights or binding_words or values)
    if is_courtesy and not is_binding:
        whole /= _COURTESY_DIVISOR

    strengths: dict[int, float] = {}
    for strength, found in signs:
        for index in found:
            strengths.setdefault(index, strength)
    words = [
        WeighedWord(token.start, token.lemma or token.norm, strengths.get(index, 0))
        for index, token in enumerate(tokens)
        if index in strengths or cues.is_content(index) or not cues.covers
    ]
    return Importance(whole, words, is_binding)
