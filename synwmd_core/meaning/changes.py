"""A difference as its reader sees it: what it does to the meaning, its kind and a plain reason."""

from synwmd_core.differences.findings import SAYS_MORE, Effect
from synwmd_core.explanation import Change, Span
from synwmd_core.meaning.evidence import Evidence, InferenceOdds, Tested
from synwmd_core.text.tokens import Parse

_ONE_TOPIC = 0.4


def effect_of(evidence: Evidence, item: Tested) -> Effect:
    """What the difference does if it matters, with "a" for the first side of the analysis."""
    edit = item.edit
    if edit.is_change:
        return edit.effect
    # The model also calls two texts about different things a contradiction.
    is_one_topic = evidence.pair.a.sentence_vector.dot(evidence.pair.b.sentence_vector).item() >= _ONE_TOPIC
    contradicted = max(doubt.contradicted for doubt in evidence.whole) if is_one_topic else 0
    if edit.phrases:
        return "conflict" if contradicted > 0 else "different"
    alone = [item.alone.get(side, InferenceOdds()) for side in (0, 1)]
    if contradicted > 0 and max(doubt.contradicted for doubt in alone) > 0:
        return "conflict"
    if len(edit.sides) == 1:
        return SAYS_MORE[edit.sides[0]]
    new = [side for side in (0, 1) if min(alone[side].unsupported, evidence.whole[side].unsupported) > 0]
    return SAYS_MORE[new[0]] if len(new) == 1 else "different"


def _span(parse: Parse, run: range) -> Span | None:
    return (parse.tokens[run[0]].start, parse.tokens[run[-1]].end) if run else None


def describe(evidence: Evidence, item: Tested, weight: float, material: bool) -> Change:
    """In the user's order."""
    pair, edit = evidence.pair, item.edit
    parses = pair.as_given(pair.a.sentence.parse, pair.b.sentence.parse)
    runs = pair.as_given(*edit.runs)
    in_a, in_b = pair.quotes(*edit.runs)
    effect, decided_by = effect_of(evidence, item), "rule" if edit.strength == "exact" else "model"
    # A hint that the check does not share is told like any other difference.
    if edit.phrases or (edit.strength != "wording" and (edit.effect == "equal") != material):
        kind, reason = edit.kind, edit.reason
    elif not (runs[0] and runs[1]):
        kind, reason = ("removed", f"Only A says {in_a}") if runs[0] else ("added", f"Only B says {in_b}")
    elif not material:
        kind, reason = "replaced", f"{in_a} becomes {in_b}"
    elif effect in SAYS_MORE:
        fuller, plainer = (in_a, in_b) if effect == SAYS_MORE[pair.swapped] else (in_b, in_a)
        kind, reason = "replaced", f"{fuller} says more than {plainer}"
    else:
        kind, reason = "replaced", f"A says {in_a} where B says {in_b}"
    return Change(kind, material, weight, _span(parses[0], runs[0]), _span(parses[1], runs[1]), reason, decided_by)
