"""A difference as its reader sees it: what it does to the meaning, its kind and a plain reason."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from synwmd_core.pairs.differences.analysis import PairAnalysis
from synwmd_core.pairs.differences.findings import SAYS_MORE, Effect, Finding, covering
from synwmd_core.pairs.differences.reasons import quote, whole_words
from synwmd_core.pairs.explanation import Change
from synwmd_core.pairs.meaning.across import has_lone_negation
from synwmd_core.pairs.meaning.evidence import Evidence
from synwmd_core.text.tokens import Parse, Span

_ONE_TOPIC = 0.4
_WIDEST_CONTEXT = 6


class Weighed(NamedTuple):
    edit: Finding
    weight: float
    material: bool
    tested: str = ""


def effect_of(evidence: Evidence, edit: Finding) -> Effect:
    """What the difference does if it matters, with "a" for the first side of the analysis."""
    if edit.is_change:
        return edit.effect
    odds = [reading.odds for reading in evidence.readings]
    # The model also calls two texts about different things a contradiction.
    is_one_topic = evidence.pair.a.sentence_vector.dot(evidence.pair.b.sentence_vector).item() >= _ONE_TOPIC
    if is_one_topic and max(x.contradicted for x in odds) > 0:
        return "conflict"
    if edit.phrases or not any(
        evidence.pair.tokens[side][word].is_word for side in edit.sides for word in edit.runs[side]
    ):
        return "different"
    if len(edit.sides) == 1:
        return "conflict" if edit.is_clear and edit.effect == "conflict" else SAYS_MORE[edit.sides[0]]
    new = [side for side in (0, 1) if odds[side].unsupported > 0]
    if len(new) == 1 and not edit.is_clear:
        return SAYS_MORE[new[0]]
    return "conflict" if edit.effect == "conflict" else "different"


def _span(parse: Parse, run: range) -> Span | None:
    return (parse.tokens[run[0]].start, parse.tokens[run[-1]].end) if run else None


def _is_repeated(parse: Parse, run: range) -> bool:
    words = [token.text.lower() for token in parse.tokens]
    wanted = words[run.start : run.stop]
    return sum(words[start : start + len(run)] == wanted for start in range(len(words))) > 1


def _context(pair: PairAnalysis, edit: Finding, reach: int) -> str:
    """The edit among its neighbours, in the first of the user's texts that has words of it."""
    side = min(edit.sides, key=lambda side: side ^ pair.swapped)
    parse, run = pair.cues[side].parse, edit.runs[side]
    return quote(parse, range(max(0, run.start - reach), min(len(parse.tokens), run.stop + reach)))


def _needs_context(pair: PairAnalysis, edit: Finding) -> bool:
    places = [(pair.cues[side].parse, edit.runs[side]) for side in edit.sides]
    are_marks = not any(parse.tokens[word].is_word for parse, run in places for word in run)
    return are_marks or all(_is_repeated(parse, covering(whole_words(parse, run))) for parse, run in places)


def _kind_and_reason(evidence: Evidence, item: Weighed) -> tuple[str, str]:
    pair, edit = evidence.pair, item.edit
    runs, (in_a, in_b) = pair.as_given(*edit.runs), pair.quotes(*edit.runs)
    # A rule's opinion that the check does not share is told like any other difference.
    if edit.phrases or (edit.strength != "wording" and (edit.effect == "equal") != item.material):
        return edit.kind, edit.reason
    if item.material and not pair.covers and has_lone_negation(pair, edit):
        side = int(bool(pair.cues[1].negating_words))
        words = quote(pair.cues[side].parse, edit.runs[side])
        return "negation", f"Only {'AB'[side ^ pair.swapped]} has a negation: {words}"
    if not (runs[0] and runs[1]):
        return ("removed", f"Only A says {in_a}") if runs[0] else ("added", f"Only B says {in_b}")
    if not item.material:
        return "replaced", f"{in_a} becomes {in_b}"
    if (effect := effect_of(evidence, edit)) in SAYS_MORE:
        fuller, plainer = (in_a, in_b) if effect == SAYS_MORE[pair.swapped] else (in_b, in_a)
        return "replaced", f"{fuller} says more than {plainer}"
    return "replaced", f"A says {in_a} where B says {in_b}"


def _brief(pair: PairAnalysis, edit: Finding) -> str:
    in_a, in_b = (text[1:-1] for text in pair.quotes(*edit.runs))
    if edit.phrases:
        return f"{in_a} (moved)"
    in_a, in_b = (x if not x or any(map(str.isalnum, x)) else f"“{x}”" for x in (in_a, in_b))
    return f"{in_a} → {in_b}" if in_a and in_b else f"{in_a} (only A)" if in_a else f"{in_b} (only B)"


def describe(evidence: Evidence, items: Sequence[Weighed]) -> list[Change]:
    """In the user's order. Each reason tells its place from any other with the same words."""
    pair, told = evidence.pair, [_kind_and_reason(evidence, item) for item in items]
    reaches = [0 if item.edit.phrases or not _needs_context(pair, item.edit) else 1 for item in items]
    for _ in range(_WIDEST_CONTEXT):
        reasons = [
            f"{reason}, in {_context(pair, item.edit, reach)}" if reach else reason
            for item, (_, reason), reach in zip(items, told, reaches, strict=True)
        ]
        counts = Counter(reasons)
        reaches = [reach + (counts[reason] > 1) for reach, reason in zip(reaches, reasons, strict=True)]
    changes, parses = [], pair.as_given(*(cues.parse for cues in pair.cues))
    for place, (item, (kind, _), reason) in enumerate(zip(items, told, reasons, strict=True)):
        reason += f" ({reasons[: place + 1].count(reason)} of {counts[reason]})" * (counts[reason] > 1)
        a, b = map(_span, parses, pair.as_given(*item.edit.runs))
        decided_by = "rule" if item.edit.strength == "exact" else "model"
        changes.append(
            Change(kind, item.material, item.weight, a, b, reason, decided_by, item.tested, _brief(pair, item.edit))
        )
    return changes
