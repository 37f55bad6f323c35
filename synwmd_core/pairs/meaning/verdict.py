"""From the chance of the same meaning to the answer: the relation, and the differences that account for it.

A pair is ``unsure`` for one of six causes, in the order of the table in ``docs/meaning.md``. The first two, about
language, are detected in ``pairs/meaning/judge.py``, and this module only builds their answers.

1. The language is set to English, and a text does not look like it (``not_english``). The test is ``looks_english`` in
   ``text/languages/detection.py``. The ``note`` says which text.
2. Nothing shows that the inference model works in the pair's language, and no exact rule found a change
   (``in_untested_language``). The ``note`` names the language.
3. An exact rule found something ``ambiguous``, such as "30 days" against "one month", or a date that can be read two
   ways. The change's ``reason`` says what. ``bounded_by_rules`` then sets the chance to ``CHANGED_BELOW``. If other
   differences have made it lower, the pair is unsure only if every difference that matters is ``ambiguous``
   (``_relation_of_changes``).

In the other three, the chance lies from ``CHANGED_BELOW`` up to the threshold for ``same`` (``_relation``), and there
is no ``note``. That threshold is fitted for each model (``Formulas.same_from``).

4. A team's calibration gives the chance, and its threshold is ``team_head.SAME_FROM``.
5. The model doubts that one text follows from the other (``Formulas.same``).
6. Each text seems to follow from the other, but one difference lowers the chance (often ``Formulas.overlooked``).

The rules that find something ambiguous are in ``pairs/differences/exact``:

- ``value_match``: decides how well two values agree. "30 days" against "one month" is its ``BY_THE_CALENDAR``, whose
  reason is "not always the same length of time".
- ``values`` and ``numerals``: turn such a match into an ``ambiguous`` finding.
- ``written``: an amount in brackets, a mark that may be a footnote's, and the capitals inside a name.

Where the chance is under the threshold, the heaviest difference is always ``material``. In an ``unsure`` pair that
marks the difference in doubt, and does not say that the meaning has changed.
"""

from collections.abc import Sequence
from dataclasses import replace

from scipy.special import expit

from synwmd_core.pairs.differences.analysis import PairAnalysis
from synwmd_core.pairs.differences.findings import PARTNERED, SAYS_MORE, Finding
from synwmd_core.pairs.explanation import Meaning
from synwmd_core.pairs.meaning.changes import Weighed, describe, effect_of
from synwmd_core.pairs.meaning.evidence import Ask, Evidence, InferenceOdds
from synwmd_core.pairs.meaning.features import Measurements
from synwmd_core.pairs.meaning.formulas import Formulas, probe_odds

CHANGED_BELOW = 0.5
"""From here to the fitted threshold for ``same``, the check is unsure."""
_DESPITE_AN_EXACT_RULE = 0.2
"""What remains of the chance of the same meaning when an exact rule has found a change."""
_EXACT_WEIGHT = 0.9
"""The least weight of a change that an exact rule found."""
_MATERIAL = 0.5
"""The weight from which a difference always matters, unless the meaning is the same."""
_SECOND_ACROSS = 0.5
"""Between languages, this share of the heaviest weight is enough, since other translated words are not listed."""
_MOST_TESTED = 2
_IN_DOUBT = 1.0
"""Log odds. A difference that is further from even odds needs no test of its own."""
_MOST_RIVALS = 3
_CLOSE = 2.0
"""Log odds. A difference that is further behind the first is no rival."""


def verdict(evidence: Evidence, measurements: Measurements, same: float, formulas: Formulas, ask: Ask) -> Meaning:
    """The answer for a pair. ``same`` is the chance of the same meaning before the exact rules have their say."""
    pair = evidence.pair
    equalities = [
        Weighed(edit, weight=0.0, material=False)
        for edit in evidence.equalities
        if not _is_usual_in_translation(pair, edit)
    ]
    if not evidence.differences:
        return Meaning("same", same=1.0, changes=tuple(describe(evidence, equalities)))
    same = bounded_by_rules(evidence.differences, same)
    weighed = _weighed(evidence, measurements, formulas, ask, is_same=same >= formulas.same_from)
    weighed.sort(key=lambda item: -item.weight)
    listed = [item for item in weighed if item.material or not _is_usual_in_translation(pair, item.edit)]
    follows = [float(expit(-reading.odds.unsupported)) for reading in evidence.readings]
    a_follows, b_follows = pair.as_given(follows[0], follows[1])
    return Meaning(
        relation=_relation(evidence, listed, same, formulas.same_from),
        same=same,
        changes=tuple(describe(evidence, listed + equalities)),
        a_follows=a_follows,
        b_follows=b_follows,
    )


def not_english(labels: Sequence[str]) -> Meaning:
    """The answer where the texts with these labels, "A" or "B" or both, should be English and do not look it."""
    which = f"{labels[0]} does not look" if len(labels) == 1 else "Neither text looks"
    note = f"{which} like English, so the check cannot judge the meaning."
    return Meaning("unsure", same=CHANGED_BELOW, note=note, is_foreign=True)


def in_untested_language(found: Meaning, warning: str) -> Meaning:
    """Where the model is not known to work, a relation stands only if an exact rule found a change."""
    relation = found.relation if any(change.is_certain for change in found.changes) else "unsure"
    return replace(found, relation=relation, note=warning, is_foreign=True)


def bounded_by_rules(differences: Sequence[Finding], same: float) -> float:
    """The chance of the same meaning once the exact rules have had their say, which no other evidence outweighs."""
    effects = {edit.effect for edit in differences if edit.is_change}
    if not effects:
        return same
    if effects != {"ambiguous"}:
        return same * _DESPITE_AN_EXACT_RULE
    # What can be read two ways is neither the same nor changed. Only another difference can make the pair changed.
    if len(differences) == 1:
        return CHANGED_BELOW
    return min(same, CHANGED_BELOW)


def _relation(evidence: Evidence, listed: Sequence[Weighed], same: float, same_from: float) -> str:
    if same >= same_from:
        return "same"
    if same >= CHANGED_BELOW and not _is_only_an_addition(evidence, listed):
        return "unsure"
    return _relation_of_changes(evidence, [item.edit for item in listed if item.material])


def _is_only_an_addition(evidence: Evidence, listed: Sequence[Weighed]) -> bool:
    """If all that differs is a phrase that one side lacks, what is in doubt is only how much that matters."""
    if not len(evidence.differences) == len(listed) == 1:
        return False
    edit = listed[0].edit
    return len(edit.sides) == 1 and effect_of(evidence, edit) in SAYS_MORE


def _relation_of_changes(evidence: Evidence, material: Sequence[Finding]) -> str:
    effects = {effect_of(evidence, edit) for edit in material} - {"ambiguous"}
    if not effects:
        return "unsure"
    if "conflict" in effects:
        return "conflict"
    if len(effects) > 1:
        return "different"
    effect = effects.pop()
    if effect in SAYS_MORE:
        fuller_side = SAYS_MORE.index(effect)
        return "a_says_more" if evidence.pair.label(fuller_side) == "A" else "b_says_more"
    return effect


def _is_usual_in_translation(pair: PairAnalysis, edit: Finding) -> bool:
    """Every translation has such edits, so they are listed only if they change the meaning."""
    if not pair.is_across:
        return False
    has_content = any(pair.cues[side].is_content(word) for side in (0, 1) for word in edit.words(side))
    return edit.is_equal or edit.has_sign(PARTNERED) or not has_content


def _weighed(
    evidence: Evidence, measurements: Measurements, formulas: Formulas, ask: Ask, *, is_same: bool
) -> list[Weighed]:
    """Each difference with how surely it changes the meaning, and whether it matters."""
    edits = evidence.differences
    odds = formulas.change_odds(measurements, probe_odds(measurements, formulas.probe))
    tested: dict[int, str] = {}
    # A test of one difference has weights only for the models with which it told more than the probe.
    if not is_same and "tested" in formulas.weights:
        for place in in_doubt(edits, odds) if evidence.pair.covers else rivals(edits, odds):
            alone, claim = _tested_alone(evidence, edits[place], ask)
            odds[place] = formulas.tested_odds(odds[place], alone)
            tested[place] = claim
    weights = []
    for edit, chance, overlooked in zip(edits, expit(odds).tolist(), formulas.overlooked(measurements), strict=True):
        if edit.is_change:
            weights.append(_EXACT_WEIGHT + (1 - _EXACT_WEIGHT) * chance)
        else:
            weights.append(max(chance, overlooked))
    # Unless the meaning is the same, something must be named: at least the heaviest difference matters.
    enough = max(weights) * _SECOND_ACROSS if evidence.pair.is_across else max(weights)
    material_from = min(_MATERIAL, enough)
    return [
        Weighed(edit, weight, material=not is_same and weight >= material_from, tested=tested.get(place, ""))
        for place, (edit, weight) in enumerate(zip(edits, weights, strict=True))
    ]


def in_doubt(differences: Sequence[Finding], odds: Sequence[float]) -> list[int]:
    """The places of the differences that are worth a test of their own in English: those near even odds."""
    if len(differences) < 2:
        # The whole texts were the test.
        return []
    places = [
        place
        for place, edit in enumerate(differences)
        if _can_be_tested(edit) and not edit.is_change and abs(odds[place]) < _IN_DOUBT
    ]
    return sorted(places, key=lambda place: -odds[place])[:_MOST_TESTED]


def rivals(differences: Sequence[Finding], odds: Sequence[float]) -> list[int]:
    """The same outside English: those that are close to being the heaviest, unless a rule has settled which is."""
    if any(edit.is_change for edit in differences):
        return []
    heaviest = sorted(range(len(odds)), key=lambda place: -odds[place])[:_MOST_RIVALS]
    places = [place for place in heaviest if _can_be_tested(differences[place]) and odds[place] > max(odds) - _CLOSE]
    return places if len(places) > 1 else []


def _can_be_tested(edit: Finding) -> bool:
    return edit.is_compact and not edit.phrases


def _tested_alone(evidence: Evidence, edit: Finding, ask: Ask) -> tuple[InferenceOdds, str]:
    """The model's worse answer for the edit's two sides, and the claim that got it."""
    questions = [evidence.questions.alone(edit, side) for side in edit.sides]
    answers = ask(questions)
    worst = min(range(len(answers)), key=lambda place: answers[place].follows)
    _, claim = questions[worst]
    return InferenceOdds.worst(answers), claim
