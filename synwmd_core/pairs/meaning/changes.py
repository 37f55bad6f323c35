"""A difference as its reader sees it: what it does to the meaning, its kind and a plain reason."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from synwmd_core.pairs.differences.analysis import PairAnalysis
from synwmd_core.pairs.differences.findings import SAYS_MORE, Effect, Finding, covering
from synwmd_core.pairs.differences.quoting import quote, whole_words
from synwmd_core.pairs.explanation import Change
from synwmd_core.pairs.meaning.evidence import Evidence
from synwmd_core.pairs.meaning.features import has_unmatched_negation
from synwmd_core.text.tokens import Parse, Span

_ONE_TOPIC = 0.4
"""The cosine from which two texts are taken to be about the same thing."""
_WIDEST_CONTEXT = 6
"""In tokens on either side of an edit."""


class Weighed(NamedTuple):
    """An edit with the check's opinion of it. The last three fields are those of ``Change``."""

    edit: Finding
    weight: float
    material: bool
    tested: str = ""


def effect_of(evidence: Evidence, edit: Finding) -> Effect:
    """What the difference does if it matters, with "a" for side 0 of the analysis."""
    if edit.is_change:
        return edit.effect
    odds = [reading.odds for reading in evidence.readings]
    # The model also calls two texts about different things a contradiction.
    is_one_topic = evidence.pair.sentence_cosine >= _ONE_TOPIC
    if is_one_topic and any(own.contradicted > 0 for own in odds):
        return "conflict"
    if edit.phrases or _is_only_marks(evidence.pair, edit):
        return "different"
    if len(edit.sides) == 1:
        return "conflict" if edit.is_clear and edit.effect == "conflict" else SAYS_MORE[edit.sides[0]]
    unsupported_sides = [side for side in (0, 1) if odds[side].unsupported > 0]
    if len(unsupported_sides) == 1 and not edit.is_clear:
        return SAYS_MORE[unsupported_sides[0]]
    return "conflict" if edit.effect == "conflict" else "different"


def _is_only_marks(pair: PairAnalysis, edit: Finding) -> bool:
    return not any(pair.tokens[side][word].is_word for side in edit.sides for word in edit.runs[side])


def _span(parse: Parse, run: range) -> Span | None:
    return (parse.tokens[run[0]].start, parse.tokens[run[-1]].end) if run else None


def _is_repeated(parse: Parse, run: range) -> bool:
    words = [token.text.lower() for token in parse.tokens]
    wanted = words[run.start : run.stop]
    occurrences = [start for start in range(len(words)) if words[start : start + len(run)] == wanted]
    return len(occurrences) > 1


def _context(pair: PairAnalysis, edit: Finding, reach: int) -> str:
    """The edit among its neighbours, in the first of the user's texts that has words of it."""
    side = pair.first_given if pair.first_given in edit.sides else 1 - pair.first_given
    parse, run = pair.cues[side].parse, edit.runs[side]
    return quote(parse, range(max(0, run.start - reach), min(len(parse.tokens), run.stop + reach)))


def _needs_context(pair: PairAnalysis, edit: Finding) -> bool:
    """Whether the edit's own words would not tell a reader where it is."""
    if edit.phrases:
        return False
    if _is_only_marks(pair, edit):
        return True
    places = [(pair.cues[side].parse, edit.runs[side]) for side in edit.sides]
    return all(_is_repeated(parse, covering(whole_words(parse, run))) for parse, run in places)


def _kind_and_reason(evidence: Evidence, item: Weighed) -> tuple[str, str]:
    pair, edit = evidence.pair, item.edit
    # A rule's opinion that the check does not share is told like any other difference.
    rule_sees_a_change = edit.effect != "equal"
    agrees_with_a_rule = edit.strength != "wording" and rule_sees_a_change == item.material
    if edit.phrases or agrees_with_a_rule:
        return edit.kind, edit.reason
    if item.material and not pair.covers and has_unmatched_negation(pair, edit):
        side = 1 if pair.cues[1].negating_words else 0
        return "negation", f"Only {pair.label(side)} has a negation: {quote(pair.cues[side].parse, edit.runs[side])}"
    run_a, run_b = pair.as_given(*edit.runs)
    in_a, in_b = pair.quotes(*edit.runs)
    if not run_a:
        return "added", f"Only B says {in_b}"
    if not run_b:
        return "removed", f"Only A says {in_a}"
    if not item.material:
        return "replaced", f"{in_a} becomes {in_b}"
    effect = effect_of(evidence, edit)
    if effect in SAYS_MORE:
        fuller, plainer = (in_a, in_b) if effect == SAYS_MORE[pair.first_given] else (in_b, in_a)
        return "replaced", f"{fuller} says more than {plainer}"
    return "replaced", f"A says {in_a} where B says {in_b}"


def _brief(pair: PairAnalysis, edit: Finding) -> str:
    """Only the words, as in "repair → fix"."""
    quoted_a, quoted_b = pair.quotes(*edit.runs)
    if edit.phrases:
        return f"{quoted_a[1:-1]} (moved)"
    in_a, in_b = _unquoted(quoted_a), _unquoted(quoted_b)
    if in_a and in_b:
        return f"{in_a} → {in_b}"
    return f"{in_a} (only A)" if in_a else f"{in_b} (only B)"


def _unquoted(quoted: str) -> str:
    """Mere punctuation keeps its quotation marks, since it could not be seen without them."""
    text = quoted[1:-1]
    is_punctuation = bool(text) and not any(map(str.isalnum, text))
    return quoted if is_punctuation else text


def _told_apart(pair: PairAnalysis, edits: Sequence[Finding], reasons: Sequence[str]) -> list[str]:
    """The reasons with as many neighbouring words as it takes for no two to be equal, or else with a number."""
    reaches = [1 if _needs_context(pair, edit) else 0 for edit in edits]
    for _ in range(_WIDEST_CONTEXT):
        placed = [
            f"{reason}, in {_context(pair, edit, reach)}" if reach else reason
            for edit, reason, reach in zip(edits, reasons, reaches, strict=True)
        ]
        counts = Counter(placed)
        for place, reason in enumerate(placed):
            if counts[reason] > 1:
                reaches[place] += 1
    numbered = []
    seen: Counter[str] = Counter()
    for reason in placed:
        seen[reason] += 1
        numbered.append(f"{reason} ({seen[reason]} of {counts[reason]})" if counts[reason] > 1 else reason)
    return numbered


def describe(evidence: Evidence, items: Sequence[Weighed]) -> list[Change]:
    """One ``Change`` for each item, with A and B as the user gave them."""
    pair = evidence.pair
    told = [_kind_and_reason(evidence, item) for item in items]
    reasons = _told_apart(pair, [item.edit for item in items], [reason for _, reason in told])
    parse_a, parse_b = pair.as_given(pair.cues[0].parse, pair.cues[1].parse)
    changes = []
    for item, (kind, _), reason in zip(items, told, reasons, strict=True):
        run_a, run_b = pair.as_given(*item.edit.runs)
        changes.append(
            Change(
                kind=kind,
                material=item.material,
                weight=item.weight,
                a=_span(parse_a, run_a),
                b=_span(parse_b, run_b),
                reason=reason,
                decided_by="rule" if item.edit.strength == "exact" else "model",
                tested=item.tested,
                brief=_brief(pair, item.edit),
            )
        )
    return changes
