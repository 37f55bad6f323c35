"""From the chance of the same meaning to the answer: the relation, and the differences that account for it.

A pair is ``unsure`` for one of five causes, in the order of the table in ``docs/meaning.md``. The first two, about
language, are detected in ``pairs/meaning/judge.py``, and this module only builds their answers.

1. The language is set to English, and a text does not look like it (``not_english``). The test is ``looks_english`` in
   ``text/languages/detection.py``. The ``note`` says which text.
2. Nothing shows that the inference model works in the pair's language, and no exact rule found a change
   (``in_untested_language``). The ``note`` names the language.
3. An exact rule found something ``ambiguous``, such as "30 days" against "one month", and the model marks no other
   change. The change's ``reason`` says what is ambiguous, and the chance is ``CHANGED_BELOW``.

In the other two, the chance lies from ``CHANGED_BELOW`` up to the threshold for ``same``, and there is no ``note``.

4. A team's calibration gives the chance, and its threshold is ``team_head.SAME_FROM``.
5. The model doubts that one text follows from the other. Its threshold is ``chances.Scale.same_from``.

The rules that find something ambiguous are in ``pairs/differences/exact``:

- ``value_match``: decides how well two values agree. "30 days" against "one month" is its ``BY_THE_CALENDAR``, whose
  reason is "not always the same length of time".
- ``values`` and ``numerals``: turn such a match into an ``ambiguous`` finding.
- ``written``: an amount in brackets, a mark that may be a footnote's, and the capitals inside a name.

Where the chance is under the threshold, the first difference is always ``material``. In an ``unsure`` pair that marks
the difference in doubt, and does not say that the meaning has changed.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from synwmd_core.pairs.differences.phrases import has_content, phrases_of
from synwmd_core.pairs.differences.runs import Difference
from synwmd_core.pairs.differences.wording import Wording
from synwmd_core.pairs.explanation import CHANGED_BELOW, Meaning
from synwmd_core.pairs.meaning.marked import MARKED_FROM, marked_phrases
from synwmd_core.pairs.meaning.reading import Reading
from synwmd_core.pairs.meaning.reasons import Weighed, describe

_DESPITE_AN_EXACT_RULE = 0.01
"""What remains of the chance of the same meaning when an exact rule has found a change."""
_ONE_TOPIC = 0.4
"""The cosine from which two texts are taken to be about the same thing."""


class Chances(NamedTuple):
    follows: Sequence[float]
    """For each side, the calibrated chance that it follows from the other."""
    same: float
    """Before the exact rules have their say: the product of those two, or what a team's own check makes of the pair."""
    same_from: float
    is_a_team_s: bool = False


def most_allowed(wording: Wording) -> float:
    """The highest chance of the same meaning that the exact rules leave."""
    effects = {found.effect for found in wording.changes}
    if not effects:
        return 1.0
    return CHANGED_BELOW if effects == {"ambiguous"} else _DESPITE_AN_EXACT_RULE


def certainly_the_same(wording: Wording) -> Meaning:
    changes = describe(wording.pair, _equalities(wording, ()), "same")
    return Meaning("same", same=1.0, changes=tuple(changes))


def verdict(wording: Wording, reading: Reading, chances: Chances) -> Meaning:
    pair = wording.pair
    by_rule = [Difference.of(found) for found in wording.changes]
    is_doubted = chances.same < chances.same_from
    needs_one = not by_rule or _doubt_lies_elsewhere(wording, reading, chances)
    marked = marked_phrases(wording, reading, by_rule, needs_one=needs_one) if is_doubted else []
    same = min(chances.same, most_allowed(wording))
    if by_rule and not marked and most_allowed(wording) == CHANGED_BELOW:
        # What can be read two ways is neither the same nor changed. Only another difference can make the pair changed.
        same = CHANGED_BELOW
    others = sorted(_other_phrases(wording, [*by_rule, *marked]), key=lambda own: -reading.mark_of(own))
    if is_doubted and not (by_rule or marked or others):
        others = [Difference(range(len(pair.tokens[0])), range(len(pair.tokens[1])))]

    # The first difference carries all of the doubt, so that the weights add up to the verdict.
    items = [
        Weighed(difference, CHANGED_BELOW if found.effect == "ambiguous" else 1 - same, material=True, rule=found)
        for found, difference in zip(wording.changes, by_rule, strict=True)
    ]
    for place, difference in enumerate([*marked, *others]):
        is_first = place == 0 and (not by_rule or (bool(marked) and same == chances.same))
        weight = 1 - same if is_first else min(1 - same, 1 - chances.same, reading.mark_of(difference))
        material = is_doubted and (is_first or weight >= MARKED_FROM)
        kind, tested = reading.kind_of(difference), reading.sentence_with(difference)
        items.append(Weighed(difference, weight, material, kind=kind, tested=tested))
    items.sort(key=lambda item: -item.weight)

    relation = _relation(wording, reading, chances, same)
    equalities = _equalities(wording, [item.difference for item in items])
    a_follows, b_follows = pair.as_given(chances.follows[0], chances.follows[1])
    return Meaning(
        relation=relation,
        same=same,
        changes=tuple(describe(pair, items + equalities, relation)),
        a_follows=a_follows,
        b_follows=b_follows,
        same_from=chances.same_from,
        before_rules=chances.same,
    )


def _doubt_lies_elsewhere(wording: Wording, reading: Reading, chances: Chances) -> bool:
    """Whether a pair with an ambiguous value is found changed for another of its edits. A team's check cannot say."""
    if chances.same >= CHANGED_BELOW or most_allowed(wording) != CHANGED_BELOW:
        return False
    of_values = max(reading.mark_of(Difference.of(found)) for found in wording.changes)
    return chances.is_a_team_s or any(marks.max() > of_values for marks in reading.marks)


def not_english(labels: Sequence[str]) -> Meaning:
    """The answer where the texts with these labels, "A" or "B" or both, should be English and do not look it."""
    which = f"{labels[0]} does not look" if len(labels) == 1 else "Neither text looks"
    note = f"{which} like English, so the check cannot judge the meaning."
    return Meaning("unsure", same=CHANGED_BELOW, note=note, is_foreign=True)


def in_untested_language(found: Meaning, warning: str) -> Meaning:
    """Where the model is not known to work, a relation stands only if an exact rule found a change."""
    relation = found.relation if any(change.is_certain for change in found.changes) else "unsure"
    return replace(found, relation=relation, note=warning, is_foreign=True)


def _other_phrases(wording: Wording, taken: Sequence[Difference]) -> list[Difference]:
    """Every translation has small words without a partner, so between languages those are not listed."""
    pair = wording.pair
    phrases = phrases_of(wording, taken)
    if not pair.is_across:
        return phrases
    return [phrase for phrase in phrases if any(has_content(pair, side, phrase[side]) for side in (0, 1))]


def _equalities(wording: Wording, listed: Sequence[Difference]) -> list[Weighed]:
    """What certainly says the same, unless it is a part of a longer difference. Between languages that is usual."""
    return [
        Weighed(Difference.of(found), rule=found)
        for found in wording.equalities
        if not wording.pair.is_across and not any(difference.covers(found.a, found.b) for difference in listed)
    ]


def _relation(wording: Wording, reading: Reading, chances: Chances, same: float) -> str:
    if same >= chances.same_from:
        return "same"
    if same >= CHANGED_BELOW:
        return "unsure"
    effects = {found.effect for found in wording.changes} - {"ambiguous"}
    if effects:
        return "conflict" if "conflict" in effects else "different"
    unsupported = [side for side in (0, 1) if chances.follows[side] < CHANGED_BELOW]
    if not unsupported and math.prod(chances.follows) < CHANGED_BELOW:
        unsupported = [side for side in (0, 1) if chances.follows[side] == min(chances.follows)]
    if len(unsupported) == 1:
        return "a_says_more" if wording.pair.label(unsupported[0]) == "A" else "b_says_more"
    # An untrained model also calls two texts about different things a contradiction.
    return "conflict" if reading.contradicts > 0.5 and wording.pair.sentence_cosine >= _ONE_TOPIC else "different"
