"""The words that most likely mislead a method, in a pair whose score is known to be too high or too low."""

from typing import Literal, NamedTuple

from synwmd_core.pairs.differences.kinds import DIFFERENCE_KINDS, UNKNOWN, Words, kinds_of_difference
from synwmd_core.pairs.explanation import WordValues
from synwmd_core.pairs.scoring.comparison import Comparison

_MOST_WORDS = 3
"""In each text."""
_HARMFUL = ("number", "time", "negation", "opposite", "roles", "modal", "quantifier", "condition", "connective")


class Miss(NamedTuple):
    """What error analysis knows of a pair."""

    direction: Literal["high", "low"]
    kind: str = ""
    """A key of ``DIFFERENCE_KINDS``, if the pair's group is defined by one."""


class Misleading(NamedTuple):
    words: Words
    reason: str


def misleading_words(comparison: Comparison, miss: Miss) -> Misleading:
    """The words of the group's own kind. Failing those, the differences that the score weighs most wrongly."""
    pair = comparison.scorer.context.analysis(comparison.a, comparison.b)
    kinds = kinds_of_difference(pair)
    is_high = miss.direction == "high"
    weighed = "too little" if is_high else "too much"
    overlooked = [kind for kind in _HARMFUL if is_high and kind in kinds]
    for kind in (miss.kind, *overlooked):
        if kind in kinds:
            what = "it may misread that word" if kind == UNKNOWN else f"it may take off {weighed} for that"
            return Misleading(kinds[kind], f"Marked: {DIFFERENCE_KINDS[kind]}, and {what}.")
    match = comparison.main.match
    differing = pair.changed_words(())
    in_a, in_b = pair.as_given(
        *([i for found in differing for i in found.words(side) if pair.cues[side].is_content(i)] for side in (0, 1))
    )
    # A large share is a large cost under some methods, and a good match under the others.
    largest_first = match.shares_are_losses != is_high
    words = Words(_first(in_a, match.a, largest_first), _first(in_b, match.b, largest_first))
    if not (words.a or words.b):
        return Misleading(words, "No word that carries meaning differs, so none is marked.")
    return Misleading(words, f"Marked: the differing words for which it takes off {'least' if is_high else 'most'}.")


def _first(words: list[int], values: WordValues, largest_first: bool) -> tuple[int, ...]:
    return tuple(sorted(sorted(words, key=values.share_of, reverse=largest_first)[:_MOST_WORDS]))
