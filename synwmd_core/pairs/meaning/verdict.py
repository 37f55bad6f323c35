"""From the evidence to the answer: first the chance of the same meaning, then the differences that account for it."""

from collections.abc import Sequence

from scipy.special import expit

from synwmd_core.pairs.differences.findings import SAYS_MORE, Finding
from synwmd_core.pairs.explanation import Meaning
from synwmd_core.pairs.meaning.across import is_quiet
from synwmd_core.pairs.meaning.changes import Weighed, describe, effect_of
from synwmd_core.pairs.meaning.evidence import Ask, Evidence, InferenceOdds
from synwmd_core.pairs.meaning.features import Measured
from synwmd_core.pairs.meaning.formulas import Formulas, probed

CHANGED_BELOW = 0.5
"""From here to the fitted bar for ``same``, the check is unsure."""
MOST_TESTED = 2
_IN_DOUBT = 1.0
"""Log odds. A difference that is further from even odds needs no test of its own."""
_SECOND_ACROSS = 0.5
"""Of the heaviest weight. Between languages, a word with a partner is not listed at all unless it is material."""
_MOST_RIVALS, _CLOSE = 3, 2.0
_MATERIAL = 0.5
_EXACT_WEIGHT = 0.9
_DESPITE_AN_EXACT_RULE = 0.2


def in_doubt(differences: Sequence[Finding], odds: Sequence[float]) -> list[int]:
    """Those that are worth a pass of their own. For a lone difference, the whole texts were the test."""
    places = [
        place
        for place, edit in enumerate(differences)
        if edit.is_compact and not (edit.phrases or edit.is_change) and abs(odds[place]) < _IN_DOUBT
    ]
    return sorted(places, key=lambda place: -odds[place])[:MOST_TESTED] if differences[1:] else []


def rivals(differences: Sequence[Finding], odds: Sequence[float]) -> list[int]:
    """Outside English: those that vie for the first place, unless a rule has settled that."""
    first = sorted(range(len(odds)), key=lambda place: -odds[place])[:_MOST_RIVALS]
    places = [
        x for x in first if differences[x].is_compact and not differences[x].phrases and odds[x] > max(odds) - _CLOSE
    ]
    return places if places[1:] and not any(edit.is_change for edit in differences) else []


def tested_alone(evidence: Evidence, edit: Finding, ask: Ask) -> tuple[InferenceOdds, str]:
    """The worse answer for its sides, and the words that were asked about."""
    questions = [evidence.questions.alone(edit, side) for side in edit.sides]
    answers = ask(questions)
    (_, claim), _ = min(zip(questions, answers, strict=True), key=lambda asked: asked[1].follows)
    return InferenceOdds.worst(answers), claim


def bounded(differences: Sequence[Finding], same: float) -> float:
    """Where values disagree exactly, no other evidence can outweigh that. What can be read two ways is neither."""
    effects = {edit.effect for edit in differences if edit.is_change}
    if effects - {"ambiguous"}:
        return same * _DESPITE_AN_EXACT_RULE
    return CHANGED_BELOW if effects and (same > CHANGED_BELOW or len(differences) == 1) else same


def _weighed(evidence: Evidence, numbers: Measured, formulas: Formulas, is_same: bool, ask: Ask) -> list[Weighed]:
    edits, odds, claims = evidence.differences, formulas.change_odds(numbers, probed(numbers, formulas.probe)), {}
    # Such a test has weights only where it told more than the probe.
    worth_testing = in_doubt if evidence.pair.covers else rivals
    for place in () if is_same or "tested" not in formulas.weights else worth_testing(edits, odds):
        alone, claims[place] = tested_alone(evidence, edits[place], ask)
        odds[place] = formulas.tested_odds(odds[place], alone)
    weights = [
        _EXACT_WEIGHT + (1 - _EXACT_WEIGHT) * weight if edit.is_change else max(weight, overlooked)
        for edit, weight, overlooked in zip(edits, expit(odds).tolist(), formulas.overlooked(numbers), strict=True)
    ]
    # Unless the meaning is the same, something must be named.
    least = 2.0 if is_same else min(_MATERIAL, max(weights) * (_SECOND_ACROSS if evidence.pair.is_across else 1))
    return [
        Weighed(edit, weight, weight >= least, claims.get(place, ""))
        for place, (edit, weight) in enumerate(zip(edits, weights, strict=True))
    ]


def _relation(evidence: Evidence, material: Sequence[Finding]) -> str:
    effects = {effect_of(evidence, edit) for edit in material} - {"ambiguous"}
    if not effects:
        return "unsure"
    if "conflict" in effects:
        return "conflict"
    if len(effects) > 1:
        return "different"
    effect = effects.pop()
    return SAYS_MORE[1 - SAYS_MORE.index(effect)] if effect in SAYS_MORE and evidence.pair.swapped else effect


def verdict(evidence: Evidence, numbers: Measured, same: float, formulas: Formulas, ask: Ask) -> Meaning:
    """``same`` is the chance that the formulas give."""
    equalities = [Weighed(edit, 0.0, False) for edit in evidence.equalities if not is_quiet(evidence.pair, edit)]
    if not evidence.differences:
        return Meaning("same", 1.0, tuple(describe(evidence, equalities)))
    same = bounded(evidence.differences, same)
    items = sorted(_weighed(evidence, numbers, formulas, same >= formulas.same_from, ask), key=lambda x: -x.weight)
    items = [item for item in items if item.material or not is_quiet(evidence.pair, item.edit)]
    relation = "same" if same >= formulas.same_from else "unsure"
    # If all that differs is a phrase that one side lacks, what is in doubt is only how much that matters.
    is_dropped = (
        len(evidence.differences) == len(items) == 1
        and len(items[0].edit.sides) == 1
        and effect_of(evidence, items[0].edit) in SAYS_MORE
    )
    if same < CHANGED_BELOW or (is_dropped and relation == "unsure"):
        relation = _relation(evidence, [item.edit for item in items if item.material])
    a_follows, b_follows = evidence.pair.as_given(*(float(expit(-x.odds.unsupported)) for x in evidence.readings))
    return Meaning(relation, same, tuple(describe(evidence, items + equalities)), "", a_follows, b_follows)
